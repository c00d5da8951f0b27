//! `jinro review --explain`, and the coach's use of what it and `review` found.

use serde_json::{Value, json};

use crate::drills::json;
use crate::support::{Endpoint, Folder, says};
use crate::why::{lost, scene};

const STRATEGY: &str = "村人: |\n  占い師の結果を信じる。\n  質問を多くする。\n狂人: 騙る。\n投票:\n  初日: 急がない。\n  3日目: 急ぐ。\n";

/// A folder with two lost games as a villager. `advise` gives the reply to each request that is not a game's.
async fn after_two_games(advise: impl Fn(usize) -> String + Send + Sync + 'static) -> (Folder, Endpoint) {
    let asked = std::sync::atomic::AtomicUsize::new(0);
    let model = Endpoint::start(move |seen| {
        let is_advice = seen.prompt().contains("JSON だけ");
        let count = || asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        std::future::ready(says(&if is_advice { advise(count()) } else { "リン".to_owned() }))
    })
    .await;
    let folder = Folder::playing(STRATEGY, &model);
    let server = folder.serve(&[]).await;
    for id in ["g1", "g2"] {
        let vote = scene(id, "村人", 1, &[("ハルト", "占い師COします。ミナさんは人狼でした。")]);
        server.call("vote", &vote).await;
        server.call("result", &lost(vote, "ミナ")).await;
    }
    server.stop().await;
    model.take();
    (folder, model)
}

fn account() -> String {
    let account = json!({
        "points": [
            {"text": "<b>結果を無視した。</b>\u{1b}[2J", "cites": ["S1", "ｃ１"]},
            {"text": "ない発言を引く。", "cites": ["S1", "S99"]},
            {"text": "何も引かない。", "cites": []},
        ],
        "lines": [
            {"line": "L1", "verdict": "ignored", "cites": ["C1"], "note": "黒に入れなかった。"},
            {"line": "L2", "verdict": "ignored", "cites": ["S1"]},
            {"line": "L3", "verdict": "followed", "cites": "C1"},
            {"line": "L9", "verdict": "ignored", "cites": ["C1"]},
        ],
    });
    format!("[感想戦] です。\n```json\n{account}\n```")
}

#[tokio::test]
async fn a_game_is_explained_at_a_quoted_cost_once_and_only_real_citations_stand() {
    let (folder, model) = after_two_games(|_| account()).await;
    assert!(json(&folder, "review --explain --estimate").await["tokens"].as_u64() > Some(0));
    assert!(!folder.run(&["review", "--explain", "--max-tokens", "5"]).await.is_success);
    assert!(model.take().is_empty());

    let told = folder.run(&["review", "--explain", "--game", "g1"]).await;
    let prompt = model.last_prompt();
    for part in ["S1 ハルト", "ミナは人狼。", "1日目の朝", "L1 [村人] 占い師の結果を信じる。", "急がない。"]
    {
        assert!(prompt.contains(part), "{part}: {prompt}");
    }
    assert!(!prompt.contains("騙る。") && !prompt.contains(" 急ぐ。"), "{prompt}");
    for part in
        ["The opinion of", "結果を無視した。", "strategy.yaml:2", "黒に入れなかった。", "4 more remarks"]
    {
        assert!(told.stdout.contains(part), "{part}: {}", told.all());
    }
    assert!(
        !told.stdout.contains(['\u{1b}'])
            && !told.stdout.contains("引く。")
            && !told.stdout.contains("引かない")
    );

    model.take();
    assert_eq!(json(&folder, "review --explain --game g1 --estimate").await["tokens"], 0);
    folder.run(&["review", "--explain", "--game", "g1", "--html", "g.html"]).await;
    assert!(model.take().is_empty() && folder.read("g.html").contains("&lt;b&gt;結果を無視した。"));

    assert_eq!(json(&folder, "review --explain").await["games"][0]["id"], "g2");
    let ignored = &json(&folder, "review").await["ignored_lines"];
    let counted =
        json!([ignored[0]["line"]["text"], ignored[0]["ignored"], ignored[0]["applied"], ignored[1]]);
    assert_eq!(counted, json!(["占い師の結果を信じる。", 2, 2, null]));
}

#[tokio::test]
async fn a_reply_that_cannot_be_read_is_asked_again_and_never_kept() {
    let (folder, model) =
        after_two_games(|asked| if asked < 3 { "考え中です。".into() } else { account() }).await;
    let advice =
        |model: &Endpoint| model.take().iter().filter(|it| it.prompt().contains("JSON だけ")).count();
    assert!(!folder.run(&["review", "--explain"]).await.is_success);
    assert_eq!(
        (advice(&model), &json(&folder, "review").await["games"][1]["explanation"]),
        (2, &Value::Null)
    );
    assert!(folder.run(&["review", "--explain"]).await.is_success);
    assert_eq!(advice(&model), 2);
}

#[tokio::test]
async fn the_coach_is_sent_whole_games_the_costliest_choices_and_the_ignored_lines() {
    let reply = |asked| match asked {
        0 => account(),
        1 | 2 => "考え中です。".to_owned(),
        _ => r#"[全体の方針] を見直しました。{"edits": []}"#.to_owned(),
    };
    let (folder, model) = after_two_games(reply).await;
    folder.run(&["review", "--explain"]).await;
    let command = "coach --players 5 --wish 村人のときに弱い";
    assert!(json(&folder, command).await["remark"].as_str().unwrap().contains("could not be read"));
    let coaching = json(&folder, command).await;
    assert!(
        coaching["remark"].as_str().unwrap().contains("proposed nothing") && coaching["games"] == 2,
        "{coaching}"
    );
    let prompt = model.last_prompt();
    for part in
        ["# 対戦 2", "追放: ハルト", "ミナのほうがよかった", "- 占い師の結果を信じる。（1試合中1試合）"]
    {
        assert!(prompt.contains(part), "{part}: {prompt}");
    }
}

#[tokio::test]
async fn undo_takes_back_just_what_was_applied_or_refuses() {
    let original = "\u{feff}extends: team\r\n狂人: 騙る。\r\n村人: 探す。";
    let folder = Folder::new();
    let offers = json!({"version": 1, "strategy": "strategy.yaml", "applied": [], "edits": [{"old": "騙る。", "new": "騙る。早めに。"}]});
    folder
        .write("team.yaml", "方針: 丁寧に。")
        .write("strategy.yaml", original)
        .write("logs/coach.json", offers.to_string());
    let coach = async |flags: &[&str]| folder.run(&[&["coach"], flags].concat()).await.is_success;
    let edit =
        |from: &str, to: &str| folder.write("strategy.yaml", folder.read("strategy.yaml").replace(from, to));

    assert!(!coach(&["--undo"]).await && coach(&["--apply", "1"]).await && !coach(&["--apply", "1"]).await);
    assert_eq!(folder.read("strategy.yaml"), original.replace("騙る。", "騙る。早めに。"));
    folder.write("team.yaml", "方針: 元気に。");
    assert!(coach(&["--undo"]).await && !coach(&["--undo"]).await);
    assert_eq!(folder.read("strategy.yaml"), original);

    coach(&["--apply", "1"]).await;
    edit("探す。", "よく探す。");
    assert!(coach(&["--undo"]).await);
    assert_eq!(folder.read("strategy.yaml").trim_end(), original.replace("探す。", "よく探す。"));

    coach(&["--apply", "1"]).await;
    edit("早めに。", "すぐに。");
    assert!(!coach(&["--undo"]).await && folder.read("strategy.yaml").contains("すぐに。"));
}
