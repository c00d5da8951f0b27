//! `jinro review` on games that were served over HTTP.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Endpoint, Folder, call, files_under};

async fn reviewed(folder: &Folder, args: &[&str]) -> Value {
    let output = folder.run(&[&["review", "--json"], args].concat()).await;
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{}", output.stderr))
}

fn games(review: &Value) -> &Vec<Value> {
    review["games"].as_array().unwrap()
}

fn moments(review: &Value) -> impl Iterator<Item = &Value> {
    games(review).iter().flat_map(|game| game["moments"].as_array().unwrap())
}

const CARELESS: &str = r#"name: うっかり
extends: rules
人狼:
  speak:
    reply: "昨夜の密談どおり、仲間の{{ allies | first }}さんと一緒に襲撃しました。"
占い師:
  speak:
    reply: "{% if day == 1 %}様子を見ます。{% else %}占い師COします。{{ divinations[0].target }}さんは{{ '人間' if divinations[0].is_werewolf else '人狼' }}でした。{% endif %}"
  divine:
    reply: "{{ divinations[0].target if divinations and divinations[0].target in targets else best_divine }}"
  vote:
    reply: "{{ divinations | rejectattr('is_werewolf') | map(attribute='target') | select('in', targets) | first | default(best_vote) }}"
霊媒師:
  speak:
    reply: 霊媒師COします。
村人:
  vote:
    reply: "{{ (counsel.vote | select('in', targets) | list)[-1] }}"
狩人:
  guard:
    reply: だれでもない
"#;

#[tokio::test]
async fn known_mistakes_are_named_and_the_standings_are_the_game_masters() {
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", CARELESS).serve(&[]).await;
    let url = format!("{}/mcp", server.url);
    let played = Folder::new().run(&["tournament", &url, "--games", "27", "--seed", "2", "--json"]).await;
    let played: Value = serde_json::from_str(&played.stdout).unwrap();
    let ours = played["standings"].as_array().unwrap().iter().find(|it| it["entrant"] == 0).unwrap();

    let review = reviewed(&folder, &[]).await;
    assert_eq!((games(&review).len(), &review["standings"]["all"]["won"]), (27, &ours["wins"]));
    let all = &review["standings"]["all"];
    let rate = all["votes_on_wolves"].as_f64().unwrap() / all["votes"].as_f64().unwrap();
    assert!((rate - ours["votes_on_wolves"]["value"].as_f64().unwrap()).abs() < 1e-9);
    for (role, tally) in ours["roles"].as_object().unwrap() {
        assert_eq!(review["standings"]["by_role"][role]["won"], tally["wins"], "{role}");
    }
    let kinds: BTreeSet<&str> = moments(&review).map(|it| it["kind"].as_str().unwrap()).collect();
    for kind in [
        "slip",
        "wrong_result",
        "result_not_told",
        "vote_for_known_human",
        "vote_against_odds",
        "wasted_divination",
        "fallback",
    ] {
        assert!(kinds.contains(kind), "{kind} is not in {kinds:?}");
    }
    let slip = moments(&review).find(|it| it["kind"] == "slip").unwrap();
    assert_eq!((&slip["line"]["file"], &slip["line"]["number"]), (&json!("strategy.yaml"), &json!(4)));
    assert!(folder.run(&["log", slip["call"].as_str().unwrap()]).await.stdout.contains("昨夜の密談"));
    assert!(folder.run(&["review", "--strategy", "うっかり"]).await.stdout.starts_with("27 games"));
    assert!(!folder.run(&["review", "--strategy", "べつの作戦"]).await.is_success);
}

#[tokio::test]
async fn a_sound_strategy_is_seldom_flagged() {
    let folder = Folder::new();
    folder
        .write("mine.yaml", "extends: rules")
        .run(&["tournament", "mine.yaml", "--games", "18", "--seed", "1"])
        .await;
    let review = reviewed(&folder, &[]).await;
    assert_eq!(games(&review).len(), 18);
    assert!(moments(&review).count() <= 4, "{review}");
}

/// A call with no game id, in which ミナ has said `talks`.
fn anonymous(role: &str, talks: &[&str]) -> Value {
    let mut call = call(role, 1);
    call["commonState"].as_object_mut().unwrap().remove("gameId");
    call["commonState"]["talks"] =
        talks.iter().map(|text| json!({"day": 1, "speaker": "ミナ", "text": text})).collect();
    call
}

#[tokio::test]
async fn games_with_no_id_are_told_apart_at_once_and_across_a_restart() {
    let endpoint = Endpoint::saying(&["発言が少ないので、この人がいちばん怪しい。\nリン"]).await;
    let folder = Folder::playing("name: 試し", &endpoint);
    let (first, second) =
        (["<script>alert(1)</script>\u{1b}[2J", "続きです"], ["こんばんは", "別の続きです"]);
    for said in [1, 2] {
        let server = folder.serve(&[]).await;
        server.call("vote", &anonymous("村人", &first[..said])).await;
        server.call("vote", &anonymous("村人", &second[..said])).await;
        if said == 2 {
            let mut result = anonymous("村人", &first);
            result["winner"] = json!("人狼陣営");
            server.call("result", &result).await;
        }
    }
    let log = files_under(&folder.path("logs"))
        .into_iter()
        .find(|file| file.to_string_lossy().contains("calls-"))
        .unwrap();
    std::fs::write(&log, format!("{{\"torn\n{}", std::fs::read_to_string(&log).unwrap())).unwrap();

    let review = reviewed(&folder, &[]).await;
    let summary: Vec<_> = games(&review)
        .iter()
        .map(|game| json!([game["role"], game["won"], game["counts"]["calls"]]))
        .collect();
    assert_eq!(summary, [json!(["村人", false, 3]), json!(["村人", null, 2])]);

    let id = games(&review)[0]["id"].as_str().unwrap();
    let story = folder.run(&["review", "--game", id]).await;
    for told in ["続きです", "were not revealed", "発言が少ないので", "Chance of a wolf then"] {
        assert!(story.stdout.contains(told), "{told}: {}", story.all());
    }
    assert!(
        story.stderr.contains("calls-")
            && !story.stdout.contains(['\u{1b}'])
            && !story.stdout.contains("別の続き")
    );
    assert!(folder.run(&["review", "--game", "last"]).await.stdout.contains("No result came"));
    folder.run(&["review", "--game", id, "--html", "game.html"]).await;
    assert!(
        folder.read("game.html").contains("&lt;script&gt;") && !folder.read("game.html").contains("<script")
    );
}

#[tokio::test]
async fn aiwolf_logs_and_the_first_releases_logs_are_read() {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
    let review = reviewed(&Folder::new(), &["--from", &format!("{cases}/aiwolf/natural.log")]).await;
    assert!(games(&review).len() == 7 && games(&review).iter().all(|game| game["won"].is_boolean()));
    let review = reviewed(&Folder::new(), &["--log-dir", &format!("{cases}/40b822b/folder/logs")]).await;
    assert_eq!(review["standings"]["all"]["calls"], 3);
}

#[tokio::test]
async fn a_missed_win_a_broken_story_and_an_exile_in_silence_are_named() {
    let folder = Folder::new();
    let server =
        folder.write("strategy.yaml", "vote: {reply: リン}\nspeak: {reply: はい。}").serve(&[]).await;
    let in_game = |id: &str, role: &str, talks: &[(&str, &str)]| {
        let mut call = call(role, 1);
        call["commonState"]["gameId"] = json!(id);
        call["commonState"]["talks"] =
            talks.iter().map(|(speaker, text)| json!({"day": 1, "speaker": speaker, "text": text})).collect();
        call
    };
    let mut seer = in_game("missed_win", "占い師", &[]);
    seer["commonState"]["divinations"] = json!([{"day": 0, "target": "ミナ", "isWerewolf": true}]);
    server.call("vote", &seer).await;
    server
        .call(
            "vote",
            &in_game("broken_story", "狂人", &[("アオイ", "占い師COします。リンさんは人間でした。")]),
        )
        .await;
    let doomed = in_game("exiled_without_claim", "占い師", &[("ミナ", "アオイさんに投票します。")]);
    for tool in ["speak", "vote", "last_words"] {
        server.call(tool, &doomed).await;
    }
    let review = reviewed(&folder, &[]).await;
    assert_eq!(games(&review).len(), 3);
    for game in games(&review) {
        assert_eq!(game["moments"][0]["kind"], game["id"], "{game}");
    }
}
