//! A game master's own shape, as a user meets it: the prompt, the console and `doctor`.

use serde_json::{Value, json};

use crate::support::{Endpoint, Folder, eventually};

const CALL: &str = include_str!("../cases/calls/seer.japanese_enums.json");
const WHOLE: &str = "正しく読めています";

async fn play(folder: &Folder, call: &Value, verdict: &str) {
    let (server, before) = (folder.serve(&[]).await, folder.records().len());
    server.call("vote", call).await;
    server.call("result", &json!({"commonState": {"gameId": "g1"}, "winner": "村人陣営"})).await;
    server.prints(verdict, 1).await;
    eventually(|| (folder.records().len() == before + 2).then_some(())).await.unwrap();
}

#[tokio::test]
async fn missed_results_hold_back_the_odds_until_a_line_says_where_they_are() {
    let endpoint = Endpoint::saying(&["リン"]).await;
    let folder = Folder::playing("extends: hybrid\n", &endpoint);
    folder.set("JINRO_LANG=ja");
    let call: Value = serde_json::from_str(&CALL.replace("fortuneResults", "zzz")).unwrap();
    play(&folder, &call, "自分の占い結果").await;
    let prompt = endpoint.last_prompt();
    assert!(!prompt.contains('%') && !prompt.contains("計算上の候補"), "{prompt}");
    assert!(prompt.split_once("## 未確認の情報").unwrap().1.contains("人狼ではない"));

    let advice = folder.run(&["doctor"]).await.stdout;
    let lines = "input:\n  divinations: input.commonState.myInfo.zzz\n";
    assert!(advice.contains("jinro adapt") && !advice.contains(WHOLE), "{advice}");
    folder.write("strategy.yaml", format!("extends: hybrid\n{lines}"));
    assert!(folder.run(&["doctor"]).await.stdout.contains(WHOLE));
    play(&folder, &call, WHOLE).await;
    assert!(endpoint.last_prompt().contains("計算上の候補はリン"));
}

#[tokio::test]
async fn input_takes_a_list_of_places_and_the_names_of_fields() {
    let folder = Folder::new();
    let lines = "input:\n  talks:\n    from:\n      - input.old\n      - input[\"今日\"]\n    speaker: a\n    text：b\n  votes: input.none\n";
    let said = |text| json!([{"a": "ミナ", "b": text, "day": 1}]);
    folder
        .write("strategy.yaml", lines)
        .write("call.json", json!({"old": said("one"), "今日": said("two")}).to_string());
    let preview = folder.run(&["preview", "speak", "--input", "call.json"]).await.all();
    assert!(preview.contains("ミナ: \"one\"\nミナ: \"two\""), "{preview}");
    assert!(
        folder
            .run(&["check", "--input", "call.json"])
            .await
            .stdout
            .contains("`votes: input.none` under `input:` reads nothing")
    );
}
