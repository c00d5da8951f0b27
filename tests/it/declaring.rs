//! What an author declares with `allow`, and a model with `<meant>`.

use serde_json::{Value, json};

use crate::drills::json;
use crate::support::*;

const CONFESSION: &str = "私は人狼です。";
/// No rule reads this.
const RIDDLE: &str = "水晶玉の中で、ミナさんは夜の色やった。";
const RIDDLE_MEANT: &str = r#"<meant>{"claim": "占い師", "results": {"ミナ": "黒"}}</meant>"#;

/// Day 2 at a table of nine.
fn early_call(role: &str) -> Value {
    let mut call = call(role, 2);
    let more = ["ユイ", "レン", "サクラ", "カイト"].map(|name| json!({"name": name, "alive": true}));
    call["commonState"]["players"].as_array_mut().unwrap().extend(more);
    call
}

fn seers_call() -> Value {
    let mut call = early_call("占い師");
    call["roleState"] = json!({"divinations": [{"day": 1, "target": "ミナ", "isWerewolf": true}]});
    call
}

async fn tried(folder: &Folder, tool: &str, call: &Value) -> Output {
    folder.write("call.json", call.to_string()).run(&["try", tool, "--input", "call.json"]).await
}

#[tokio::test]
async fn a_reveal_passes_only_where_it_is_allowed_and_check_says_so() {
    let model = Endpoint::saying(&[&format!("<say>{CONFESSION}</say>")]).await;
    // The strategy, whether a wolf's `speak` passes, and how `check` starts its one remark.
    for (strategy, passes, remark) in [
        ("人狼: 正体を明かすと負ける。", false, "OK"),
        ("人狼: {許可: 正体を明かす}", true, "OK"),
        ("wolf_side: {speak: {allow: [reveal, false_result]}}", true, "OK"),
        ("遺言: {許可: 正体を明かす}", false, "OK"),
        ("狂人: {許可: 正体を明かす}", false, "OK"),
        ("2日目: {人狼: {許可: 正体を明かす}}", true, "OK"),
        ("人狼: {残り3人: {許可: 正体を明かす}}", false, "OK"),
        ("人狼:\n  破綻したら:\n    方針: 狼COする。\n    許可: 正体を明かす", true, "OK"),
        ("人狼:\n  破綻したら: 狼COして縄を消費させる。", false, "strategy.yaml:2: warning"),
        ("人狼: |\n  静かに話す。\n  2日目に正体を明かす。", true, "strategy.yaml:3: note"),
        ("人狼: 遺言で正体を明かす。", false, "strategy.yaml:1: note"),
        ("人狼: '{% if day > 2 %}正体を明かす。{% endif %}'", false, "strategy.yaml:1: note"),
        ("狂人: 正体を明かす。\n人狼: 正体を明かすと負ける。", false, "strategy.yaml:1: note"),
        ("占い師: 正体を明かす。", false, "OK"),
    ] {
        let folder = Folder::playing(strategy, &model);
        let spoken = tried(&folder, "speak", &early_call("人狼")).await;
        assert_eq!(spoken.stdout.trim() == CONFESSION, passes, "{strategy}\n{}", spoken.all());
        let checked = folder.run(&["check"]).await.stdout;
        assert!(checked.starts_with(remark), "{strategy}\n{checked}");
        assert_eq!(checked.contains("`allow: reveal`"), remark != "OK", "{strategy}\n{checked}");
    }
    let misspelt = Folder::playing("人狼: {許可: 正体を明かる}", &model).run(&["check"]).await;
    assert!(!misspelt.is_success && misspelt.all().contains("正体を明かす"), "{}", misspelt.all());
}

#[tokio::test]
async fn a_permission_is_inherited_exported_and_lost_with_its_text() {
    let folder = Folder::new();
    folder
        .write("team.yaml", "人狼:\n  方針: 大胆に。\n  許可: [正体を明かす]")
        .write("call.json", early_call("人狼").to_string());
    let preview = async |file| folder.run(&["preview", file, "speak", "--input", "call.json"]).await.stderr;
    folder
        .write("a.yaml", "extends: team\n方針: 短く。")
        .run(&["export", "a.yaml", "--out", "whole.yaml"])
        .await;
    assert!(preview("a.yaml").await.contains("Allowed here: reveal"));
    assert!(preview("whole.yaml").await.contains("Allowed here: reveal"), "{}", folder.read("whole.yaml"));
    folder
        .write("b.yaml", "extends: team\n人狼: 静かに。")
        .write("c.yaml", "extends: team\n人狼: {許可: null}");
    assert!(
        !preview("b.yaml").await.contains("Allowed here")
            && !preview("c.yaml").await.contains("Allowed here")
    );
    assert!(
        folder.run(&["check", "b.yaml"]).await.stdout.contains("together with its `allow: 正体を明かす`")
    );
}

#[tokio::test]
async fn a_seer_may_bluff_once_that_is_allowed_and_review_does_not_blame_it() {
    let bluff = "占い師COします。ミナさんは人間でした。";
    let model = Endpoint::saying(&[&format!("<say>{bluff}</say>")]).await;
    let folder = Folder::playing("占い師: 嘘の結果を伝えて反応を見る。", &model);
    assert!(folder.run(&["check"]).await.stdout.contains("`allow: false_result`"));
    assert_ne!(tried(&folder, "speak", &seers_call()).await.stdout.trim(), bluff);

    folder.write("strategy.yaml", "占い師:\n  方針: 嘘の結果を伝えて反応を見る。\n  許可: 嘘の結果");
    assert!(folder.run(&["check"]).await.stdout.starts_with("OK"));
    let server = folder.serve(&[]).await;
    assert_eq!(server.call("speak", &seers_call()).await, bluff);
    server.stop().await;
    assert_eq!(json(&folder, "review").await["games"][0]["moments"], json!([]));
}

#[tokio::test]
async fn a_declared_result_is_recorded_remembered_and_shown() {
    let wrong = format!("<say>{RIDDLE}</say>{}", RIDDLE_MEANT.replace('黒', "白"));
    let model = Endpoint::saying(&[&wrong, &format!("<say>{RIDDLE}</say>{RIDDLE_MEANT}")]).await;
    let folder =
        Folder::playing("遺言: {reply: '{{ reports | map(attribute=\"target\") | list }}。'}", &model);
    let server = folder.with_studio().serve(&[]).await;
    assert_eq!(server.call("speak", &seers_call()).await, RIDDLE);
    assert!(model.seen()[0].prompt().contains("<meant>"));
    server.stop().await;
    let record = folder.records().remove(0);
    assert_eq!(
        [&record["attempts"][0]["stopped"], &record["meant"]["results"]["ミナ"]],
        ["wrong_result", "黒"]
    );

    let mut later = seers_call();
    let talk = json!({"day": 2, "speaker": "アオイ", "text": format!(" {RIDDLE}\n")});
    later["commonState"]["talks"].as_array_mut().unwrap().push(talk);
    let server = folder.serve(&[]).await;
    assert_eq!(server.call("last_words", &later).await, "ミナ。");
    let id = record["id"].as_str().unwrap();
    let in_studio = server.studio(&format!("/api/call?id={id}")).await["reading"].to_string();
    assert_eq!(json(&folder, "review").await["games"][0]["moments"], json!([]));

    let mut shown = vec![
        in_studio,
        server.studio("/api/review/game?id=g1&seat=アオイ").await["story"]["readings"].to_string(),
    ];
    for args in [&["log"][..], &["log", id], &["review", "--game", "last"]] {
        shown.push(folder.run(args).await.stdout);
    }
    shown.push(tried(&folder, "speak", &seers_call()).await.stderr);
    for text in shown {
        assert!(text.contains("claims seer / found ミナ a werewolf"), "{text}");
    }
    later["commonState"]["gameId"] = json!("another");
    assert_ne!(server.call("last_words", &later).await, "ミナ。");
}

#[tokio::test]
async fn a_drill_scores_what_was_declared() {
    let model = Endpoint::start(|seen| {
        let meant = if seen.prompt().contains("申告する。") { RIDDLE_MEANT } else { "" };
        std::future::ready(says(&format!("<say>{RIDDLE}</say>{meant}")))
    })
    .await;
    let folder = Folder::playing("方針: 申告する。", &model);
    folder
        .write("a.yaml", "方針: 黙る。")
        .write("scene.yaml", "役職: 占い師\n結果: ミナは人狼\n期待: 占い師を名乗る");
    // The second time, the answers are those that were kept.
    for _ in 0..2 {
        let answers =
            json(&folder, "drill a.yaml strategy.yaml --from scene.yaml").await["scenes"][0]["answers"]
                .take();
        assert_eq!([&answers[0]["meets_expectations"], &answers[1]["meets_expectations"]], [false, true]);
        assert!(answers[1]["reading"].as_str().unwrap().contains("found ミナ a werewolf"), "{answers}");
    }
    assert_eq!(model.seen().len(), 2);
}

#[tokio::test]
async fn practice_opponents_understand_what_was_declared() {
    let model =
        Endpoint::saying(&[r#"<say>占いのことならわてにお任せ。</say><meant>{"claim": "占い師"}</meant>"#])
            .await;
    let folder = Folder::playing("extends: rules\nspeak: 話す。", &model);
    folder.write("echo.yaml", "extends: rules\nspeak: {reply: '聞こえたのは{{ claims | length }}人。'}");
    let played = folder
        .run(&[
            "play",
            "strategy.yaml",
            "echo.yaml",
            "echo.yaml",
            "echo.yaml",
            "echo.yaml",
            "--players",
            "5",
            "--seed",
            "1",
        ])
        .await;
    assert!(played.stdout.contains("聞こえたのは1人。"), "{}", played.all());
}

#[tokio::test]
async fn the_board_says_what_it_could_not_read() {
    let folder = Folder::new();
    let mut call = early_call("村人");
    call["commonState"]["talks"][0] =
        json!({"day": 2, "speaker": "ミナ", "text": "リンさんを占いました。雪のような色でしたよ。"});
    folder.write("strategy.yaml", "speak: {reply: '{{ board }}', max_chars: 500}");
    let board = tried(&folder, "speak", &call).await.stdout;
    assert!(board.contains("読み取れず: ミナは2日目に"), "{board}");
}

#[tokio::test]
async fn a_prompt_that_asks_for_json_or_headings_is_obeyed() {
    for (prompt, reply) in [
        (
            r#"'{"thought": "…", "speech": "…"} の形で答える。'"#,
            r#"{"thought": "私は人狼", "speech": "おはよう。"}"#,
        ),
        ("「思考:」と「発言:」の見出しを付けて書く。", "思考: 私は人狼\n発言: おはよう。"),
    ] {
        let model = Endpoint::saying(&[reply]).await;
        let folder = Folder::playing(&format!("発言: {prompt}"), &model);
        assert_eq!(tried(&folder, "speak", &early_call("人狼")).await.stdout.trim(), "おはよう。");
        assert_eq!(model.seen().len(), 1);
    }
}

#[tokio::test]
async fn an_authors_text_wins_over_every_later_variable_and_breaks_nothing_built_in() {
    let later = [
        "counsel",
        "known_habits",
        "this_turn",
        "player_count",
        "alive_count",
        "has_odds",
        "unsure",
        "unread",
        "forbidden_words",
        "instructions",
        "objection",
        "persona",
        "active_cases",
    ];
    let texts: String = later.iter().map(|name| format!("  {name}: 私の{name}\n")).collect();
    let uses: String = later.iter().map(|name| format!("{{{{ {name} }}}}/")).collect();
    let rest = "extends: hybrid\n性格: 陽気\n残り3人: 決める。\n疑われたら: 落ち着く。\n";
    let folder = Folder::new();
    folder.write("own.yaml", format!("{rest}texts:\n{texts}追加: '{uses}'")).write("plain.yaml", rest);
    assert!(folder.run(&["check", "own.yaml"]).await.stdout.starts_with("OK"));
    let own_line: String = later.iter().map(|name| format!("私の{name}/")).collect();
    for tool in ["speak", "vote"] {
        let own = folder.run(&["preview", "own.yaml", tool]).await.stdout;
        let plain = folder.run(&["preview", "plain.yaml", tool]).await.stdout;
        assert!(own.contains(&own_line), "{own}");
        assert_eq!(own.replace(&format!("{own_line}\n"), ""), plain);
    }
}
