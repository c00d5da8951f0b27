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
async fn a_fake_tells_one_lie_a_night_keeps_to_it_and_spares_whom_it_cleared() {
    let probe = "whisper: {reply: \"{{ reports | selectattr('name', 'eq', me) | list | tojson }}\"}";
    let (player, _folder) = serve(&format!("extends: rules\n{probe}")).await;
    for game in 0..8 {
        let mut call = call(["狂人", "人狼"][game % 2], json!({}));
        call["commonState"]["gameId"] = game.to_string().into();
        call["commonState"]["todayStatus"]["day"] = 1.into();
        say(&mut call, "占い師COします。");
        let mut told: Vec<Value> = Vec::new();
        for day in [1, 1, 2, 2, 3] {
            call["commonState"]["todayStatus"]["day"] = day.into();
            let speech = player.call("speak", &call).await;
            say(&mut call, &speech);
            let results: Vec<Value> = serde_json::from_str(&player.call("whisper", &call).await).unwrap();
            assert!(results.len() == day && results.starts_with(&told), "{speech}");
            told = results;
            let vote = player.call("vote", &call).await;
            assert!(!told.iter().any(|result| result["target"] == vote && result["is_werewolf"] == false));
        }
    }
}

#[tokio::test]
async fn every_wording_of_rules_is_read_as_it_is_meant() {
    let rules: Value = serde_yaml::from_str(include_str!("../../strategies/rules.yaml")).unwrap();
    let probe = "{% for it in stances if it.name == me %}{{ it.kind }} {{ it.target }};{% endfor %}{{ counsel.shown }}.";
    let (player, _folder) = serve(&format!("language: en\nwhisper: {{reply: '{probe}'}}")).await;
    let mut misread = Vec::new();
    for words in rules["vars"]["words"].as_object().unwrap().values() {
        let manners = words["temperaments"].as_object().unwrap().values();
        for (kind, wordings) in
            manners.chain([&words["claims"], &words["reasons"]]).flat_map(|group| group.as_object().unwrap())
        {
            let allowed = match kind.as_str() {
                "vote" | "same_vote" => vec!["vote ユイ;.".to_owned()],
                "trust" => vec!["support ユイ;.".to_owned()],
                role if words["claims"].get(role).is_some() => vec![format!("{role}.")],
                reason if words["reasons"].get(reason).is_some() => {
                    vec![".".to_owned(), "suspect ユイ;.".to_owned()]
                }
                _ => vec![".".to_owned()],
            };
            for wording in wordings.as_array().into_iter().flatten() {
                let mut call = call("村人", json!({}));
                let (who, other) = if words["gap"] == "" { ("ユイ", "カイ") } else { ("Yui", "Kai") };
                say(&mut call, &wording.as_str().unwrap().replace("$who", who).replace("$other", other));
                let call =
                    serde_json::from_str(&call.to_string().replace("ユイ", who).replace("カイ", other))
                        .unwrap();
                let read = player.call("whisper", &call).await.replace(who, "ユイ");
                if !allowed.contains(&read) {
                    misread.push(format!("{wording}: {read}"));
                }
            }
        }
    }
    assert_eq!(misread, [""; 0]);
}

#[tokio::test]
async fn rules_punishes_a_slip_and_says_why_in_the_tables_language() {
    let (player, _folder) = serve("extends: rules").await;
    for (slip, reason) in [
        ("昨夜の密談どおり、一緒に襲撃しました。", ["口を滑", "失言"]),
        ("We will attack ミナ tonight.", ["slip", "gave it away"]),
    ] {
        let mut call = call("村人", json!({}));
        call["commonState"]["talks"] = json!([{"day": 2, "speaker": "ユイ", "text": slip}]);
        let call = if slip.contains("attack") {
            call.to_string().replace("ミナ", "Mina").parse().unwrap()
        } else {
            call
        };
        assert_eq!(player.call("vote", &call).await, "ユイ");
        let speech = player.call("speak", &call).await;
        assert!(reason.iter().any(|word| speech.contains(word)), "{speech}");
    }
}

#[tokio::test]
async fn with_three_left_the_wolfs_side_finds_itself_and_votes_as_one() {
    let (player, _folder) = serve("extends: rules").await;
    let mut call = call("狂人", json!({}));
    call["commonState"]["players"] =
        (0..5).map(|seat| json!({"name": NAMES[seat], "alive": seat < 3})).collect();
    call["commonState"]["exiles"] = json!([{"day": 1, "name": "リン"}]);
    call["commonState"]["attacks"] = json!([{"day": 1, "name": "ソウタ"}]);
    call["commonState"]["talks"] = json!([]);
    let seat = |call: &mut Value, name: &str, role: &str| {
        call["commonState"]["me"] = json!({"name": name, "role": role})
    };
    for (name, role) in [("アオイ", "狂人"), ("ハルト", "人狼")] {
        seat(&mut call, name, role);
        let speech = player.call("speak", &call).await;
        call["commonState"]["talks"]
            .as_array_mut()
            .unwrap()
            .push(json!({"day": 2, "speaker": name, "text": speech}));
    }
    for (name, role) in [("アオイ", "狂人"), ("ハルト", "人狼")] {
        seat(&mut call, name, role);
        assert_eq!(player.call("vote", &call).await, "ミナ", "{}", call["commonState"]["talks"]);
    }
}

/// アオイ's call at a table of five. On day 2 リン has been exiled and ソウタ attacked.
fn at_five(role: &str, day: usize, talks: &[(usize, &str, &str)]) -> Value {
    let mut call = call(role, json!({}));
    let common = &mut call["commonState"];
    common["todayStatus"]["day"] = day.into();
    common["players"] =
        (0..5).map(|seat| json!({"name": NAMES[seat], "alive": day < 2 || seat < 3})).collect();
    common["talks"] = talks
        .iter()
        .map(|(day, speaker, text)| json!({"day": day, "speaker": speaker, "text": text}))
        .collect();
    let deaths = |name| if day < 2 { json!([]) } else { json!([{"day": 1, "name": name}]) };
    common["exiles"] = deaths("リン");
    common["attacks"] = deaths("ソウタ");
    call
}

#[tokio::test]
async fn with_three_left_a_human_poses_as_the_wolf_whatever_the_possessed_came_out_as() {
    let (player, _folder) = serve("extends: protocol").await;
    for confession in ["私は狂人です。", "私は人狼です。"] {
        let talks = [(1, "アオイ", "占い師COします。"), (2, "ミナ", confession)];
        assert_eq!(player.call("speak", &at_five("占い師", 2, &talks)).await, "COMINGOUT アオイ WEREWOLF");
    }
}

#[tokio::test]
async fn the_wolfs_side_tells_the_true_seer_from_its_partner() {
    let (player, _folder) = serve("extends: protocol").await;
    let wrong_result = [
        (1, "ミナ", "占い師COします。アオイさんは人間でした。"),
        (1, "ハルト", "占い師COします。リンさんは人間でした。"),
    ];
    assert_eq!(player.call("attack", &at_five("人狼", 1, &wrong_result)).await, "ハルト");
    let rival = [
        (1, "アオイ", "占い師COします。リンさんは人間でした。"),
        (1, "ミナ", "占い師COします。リンさんは人間でした。"),
    ];
    assert_eq!(player.call("vote", &at_five("狂人", 1, &rival)).await, "ミナ");
}

#[tokio::test]
async fn fakes_claim_on_day_zero_as_the_true_seer_does_and_a_lone_wolf_mostly_claims() {
    let (player, _folder) = serve("extends: protocol").await;
    for (role, expected) in [("占い師", 40..=40), ("狂人", 30..=39), ("人狼", 21..=35), ("村人", 0..=0)]
    {
        let mut claims = 0;
        for game in 0..40 {
            let mut call = at_five(role, 0, &[]);
            call["commonState"]["gameId"] = format!("game-{game}").into();
            claims += usize::from(player.call("speak", &call).await == "COMINGOUT アオイ SEER");
        }
        assert!(expected.contains(&claims), "{role}: {claims}");
    }
}

/// A game in which only the wolf opens with a suspicion.
fn game_with_a_tell(number: usize, id: &str) -> Value {
    let (mut call, wolf) = (call("村人", json!({})), 1 + number % 4);
    let talk = |seat: usize| json!({"day": 1, "speaker": NAMES[seat], "text": if seat == wolf { "アオイさんが怪しい。" } else { "おはよう。" }});
    let common = &mut call["commonState"];
    common["gameId"] = id.replace('#', &number.to_string()).into();
    common["players"] = (0..5).map(|seat| json!({"name": NAMES[seat], "alive": true})).collect();
    common["talks"] = (1..5).map(talk).collect();
    common["exiles"] = json!([]);
    call
}

#[tokio::test]
async fn habits_are_learnt_kept_apart_and_can_be_turned_off() {
    let probe =
        "speak: {reply: '{{ odds[\"ハルト\"] > 0.5 and known_habits[\"ハルト\"].role == \"人狼\" }}'}";
    let (player, folder) = serve(&format!("name: one\n{probe}")).await;
    let ask = async |player: &Server, id| player.call("speak", &game_with_a_tell(40, id)).await;
    for number in 0..16 {
        if number == 2 {
            assert_eq!(ask(&player, "real-#").await, "false", "too few games");
        }
        let mut result = game_with_a_tell(number, "real-#");
        let roles: serde_json::Map<_, _> = (0..5)
            .map(|seat| (NAMES[seat].to_owned(), json!(if seat == 1 + number % 4 { "人狼" } else { "村人" })))
            .collect();
        result["result"] = json!({"winner": "村人陣営", "roles": roles});
        player.call("result", &result).await;
    }
    assert_eq!(ask(&player, "g#-s1").await, "false", "in a practice game");
    player.stop().await;
    assert_eq!(ask(&folder.serve(&[]).await, "real-#").await, "true", "after a restart");
    let report = folder.run(&["review"]).await.stdout;
    assert!(report.contains("Learnt from 16 real games") && report.contains("In use:"), "{report}");
    assert!(report.contains("ハルト  says \"") && report.contains("が怪しい。\": in 4 of 4"), "{report}");
    for other in ["name: two", "name: one\nvars: {learn_habits: false}"] {
        folder.write("other.yaml", format!("{other}\n{probe}"));
        assert_eq!(ask(&folder.serve(&["other.yaml"]).await, "real-#").await, "false", "{other}");
    }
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
