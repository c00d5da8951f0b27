//! The `crowd` strategy, and the manners of the seats that need no model.

use serde_json::{Value, json};

use crate::drills::json;
use crate::support::*;

#[tokio::test]
async fn against_the_crowd_every_other_seat_is_of_it() {
    let folder = Folder::new();
    json(&folder, "compare random rules --against crowd --games 2").await;
    for game in LoggedGame::practised_in(&folder).await {
        assert_eq!(
            game.results().filter(|call| call.strategy == "crowd").count() * 9,
            game.results().count() * 8
        );
    }
}

#[tokio::test]
async fn what_the_crowd_says_is_read_as_what_it_decided_in_both_languages() {
    let probe = r#"whisper: {reply: '{{ {"crowd": crowd, "shown": counsel.shown, "reports": reports, "stances": stances} | tojson }}', max_chars: 50000}"#;
    for language in ["ja", "en"] {
        let folder = Folder::new();
        folder.write("own.yaml", format!("extends: crowd\nlanguage: {language}"));
        let report = json(&folder, "tournament own.yaml crowd --games 4").await;
        assert!(report["standings"].as_array().unwrap().iter().all(|it| it["faults"] == 0));
        let server = folder.write("strategy.yaml", probe).serve(&[]).await;
        let read =
            async |call: &Value| serde_json::from_str::<Value>(&server.call("whisper", call).await).unwrap();
        let mut told = 0;
        for game in LoggedGame::practised_in(&folder).await {
            for LoggedCall { seat, day, answer, mut arguments, .. } in
                game.calls.into_iter().filter(|it| it.tool == "speak")
            {
                assert_eq!(answer.is_ascii(), language == "en", "{answer}");
                let meant = read(&arguments).await["crowd"].take();
                let talks = arguments["commonState"]["talks"].as_array_mut().unwrap();
                talks.push(json!({"day": day, "speaker": seat, "text": answer}));
                let heard = read(&arguments).await;
                let has = |list: &str, wanted: Value| {
                    let mut own = heard[list].as_array().unwrap().iter().filter(|it| it["name"] == *seat);
                    own.any(|it| wanted.as_object().unwrap().iter().all(|(key, value)| it[key] == *value))
                };
                assert_eq!(heard["shown"], meant["claim"], "{answer}");
                assert!(
                    meant["stance"] == ""
                        || has("stances", json!({"kind": meant["stance"], "target": meant["against"]})),
                    "{answer}"
                );
                for result in meant["results"].as_array().unwrap() {
                    assert!(has("reports", result.clone()), "{answer}");
                    told += 1;
                }
            }
        }
        assert!(told > 4);
    }
}

#[tokio::test]
async fn nobody_trusts_the_seer_who_has_called_it_a_wolf() {
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", "speak: {reply: '[{{ counsel.trusted }}]'}").serve(&[]).await;
    for (result, is_trusted) in [("人間", true), ("人狼", false)] {
        let mut arguments = call("狂人", 1);
        arguments["commonState"]["talks"] = json!([
            {"day": 1, "speaker": "ミナ", "text": format!("占い師COします。アオイさんを占い、{result}でした。")},
            {"day": 1, "speaker": "リン", "text": "占い師COします。ミナさんを占い、人間でした。"},
        ]);
        let said = server.call("speak", &arguments).await;
        assert_eq!(said == "[ミナ]", is_trusted, "{said}");
    }
}
