//! The shipped strategies, and the fallbacks that answer when no model does.

use serde_json::{Value, json};

use crate::support::{Endpoint, Folder, Server};

const NAMES: [&str; 9] = ["アオイ", "ハルト", "ミナ", "リン", "ソウタ", "ユイ", "カイ", "レン", "メイ"];

/// アオイ's call on day 2. ミナ, the only seer, has found リン a wolf, and ソウタ is the only medium.
fn call(role: &str, role_state: Value) -> Value {
    let talks = [("ミナ", "占い師COします。リンさんを占い、人狼でした。"), ("ソウタ", "霊媒師COします。")];
    json!({
        "commonState": {
            "me": {"name": "アオイ", "role": role},
            "todayStatus": {"day": 2},
            "players": NAMES.map(|name| json!({"name": name, "alive": true})),
            "talks": talks.map(|(speaker, text)| json!({"day": 2, "speaker": speaker, "text": text})),
            "exiles": [{"day": 1, "name": "メイ"}],
        },
        "roleState": role_state,
    })
}

fn say(call: &mut Value, text: &str) {
    let day = call["commonState"]["todayStatus"]["day"].clone();
    call["commonState"]["talks"]
        .as_array_mut()
        .unwrap()
        .push(json!({"day": day, "speaker": "アオイ", "text": text}));
}

async fn serve(strategy: &str) -> (Server, Folder) {
    let folder = Folder::new();
    (folder.write("strategy.yaml", strategy).serve(&[]).await, folder)
}

#[tokio::test]
async fn fallbacks_choose_well_in_both_languages() {
    for language in ["ja", "en"] {
        let (player, _folder) = serve(&format!("language: {language}")).await;
        assert_eq!(player.call("vote", &call("村人", json!({}))).await, "リン");
        assert_eq!(player.call("guard", &call("狩人", json!({}))).await, "ミナ");
        let mut wolf = call("人狼", json!({"allies": ["リン"]}));
        assert_ne!(player.call("vote", &wolf).await, "リン");
        assert_eq!(player.call("attack", &wolf).await, "ミナ");
        wolf["commonState"]["attacks"] = json!([{"day": 1, "name": null}]);
        assert_eq!(player.call("attack", &wolf).await, "ソウタ", "ミナ is likely to be guarded again");
        let mut seer =
            call("占い師", json!({"divinations": [{"day": 1, "target": "ミナ", "isWerewolf": true}]}));
        seer["availableTargets"] = json!(["ミナ", "ユイ"]);
        assert_eq!(player.call("divine", &seer).await, "ユイ");
        assert_eq!(player.call("vote", &seer).await, "ミナ");
    }
}

#[tokio::test]
async fn what_the_fallbacks_say_is_read_back_as_it_was_meant() {
    let probe = "whisper: {reply: \"{{ reports[1:] | map(attribute='target') | list }} {{ reports[-1].is_werewolf }}\"}";
    for language in ["ja", "en"] {
        let (player, _folder) = serve(&format!("language: {language}\n{probe}")).await;
        for (role, results, target) in
            [("占い師", "divinations", "ユイ"), ("霊媒師", "mediumResults", "メイ")]
        {
            let mut call = call(role, json!({results: [{"day": 1, "target": target, "isWerewolf": false}]}));
            let speech = player.call("speak", &call).await;
            say(&mut call, &speech);
            assert_eq!(player.call("whisper", &call).await, format!("{target} false"), "{speech}");
        }
    }
}

#[tokio::test]
async fn the_possessed_tells_one_lie_a_night_and_keeps_to_it() {
    let (player, _folder) = serve("extends: rules").await;
    let mut call = call("狂人", json!({}));
    let mut told: Vec<String> = Vec::new();
    for day in [1, 1, 2, 2, 3] {
        call["commonState"]["todayStatus"]["day"] = day.into();
        let speech = player.call("speak", &call).await;
        let results: Vec<String> =
            speech.split('。').filter(|it| it.contains("を占い")).map(String::from).collect();
        assert!(
            speech.starts_with("占い師CO") && results.len() == day && results.ends_with(&told),
            "{speech}"
        );
        say(&mut call, &speech);
        told = results;
    }
    assert_eq!(told.iter().filter(|result| result.contains("人狼")).count(), 1);
}

#[tokio::test]
async fn no_shipped_template_fails_on_an_empty_call() {
    for strategy in ["extends: rules", "extends: protocol", "language: en"] {
        let (player, _folder) = serve(strategy).await;
        for tool in ["speak", "last_words", "whisper"] {
            assert!(!player.call(tool, &json!({})).await.is_empty());
        }
        // The first target is also what is answered when every template has failed.
        for tool in ["vote", "divine", "guard", "attack"] {
            let call = json!({"availableTargets": ["ミナ", "リン"], "commonState": {"me": {"name": "ミナ"}}});
            assert_eq!(player.call(tool, &call).await, "リン", "{strategy}: {tool}");
        }
    }
}

#[tokio::test]
async fn hybrid_shows_the_board_and_two_stage_thinks_first() {
    for (strategy, requests) in [("hybrid", 1), ("two-stage", 2)] {
        let model = Endpoint::saying(&["リンさんが怪しいです。"]).await;
        let folder = Folder::playing(&format!("extends: {strategy}"), &model);
        folder.serve(&[]).await.call("speak", &call("村人", json!({}))).await;
        let seen = model.seen();
        assert_eq!(seen.len(), requests);
        assert!(seen[0].prompt().contains("占い師を名乗る／結果: リンは人狼"), "{}", seen[0].prompt());
    }
}
