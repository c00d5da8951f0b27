//! One small game, sent in many shapes.

mod disguises;
mod doubts;
mod neighbours;
mod veiling;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::werewolf::role::Role;
use crate::werewolf::view::{Naming, NightResult, Talk, View};

/// The parts of a view that are set, one to a line.
fn outline(view: &View) -> String {
    let talks =
        |list: &[Talk]| list.iter().map(|it| format!("{}/{}/{}", it.day, it.speaker, it.text)).collect();
    let namings = |list: &[Naming]| {
        list.iter().map(|it| format!("{}/{}", it.day, it.name.as_deref().unwrap_or("-"))).collect()
    };
    let findings = |list: &[NightResult]| {
        list.iter().map(|it| format!("{}/{}/{}", it.day, it.target, it.is_werewolf)).collect()
    };
    let parts: [(&str, Vec<String>); 15] = [
        ("me", view.me.iter().cloned().collect()),
        ("role", view.role.iter().map(|role| role.english().to_owned()).collect()),
        ("day", (view.day > 0).then(|| view.day.to_string()).into_iter().collect()),
        ("targets", view.targets.clone()),
        (
            "players",
            view.players.iter().map(|it| format!("{}{}", it.name, if it.alive { "" } else { "†" })).collect(),
        ),
        ("talks", talks(&view.talks)),
        ("votes", view.votes.iter().map(|it| format!("{}/{}/{}", it.day, it.voter, it.target)).collect()),
        ("exiles", namings(&view.exiles)),
        ("attacks", namings(&view.attacks)),
        ("divinations", findings(&view.divinations)),
        ("medium", findings(&view.medium_results)),
        ("guards", namings(&view.guards)),
        ("allies", view.allies.clone()),
        ("whispers", talks(&view.whispers)),
        ("rest", (!view.rest.is_empty()).then(|| json!(view.rest).to_string()).into_iter().collect()),
    ];
    let set = parts.iter().filter(|(_, items)| !items.is_empty());
    set.map(|(name, items)| format!("{name} {}", items.join(" "))).collect::<Vec<_>>().join("; ")
}

fn read_with(call: &Value, lines: &[(&str, &str)]) -> Reading {
    let environment = minijinja::Environment::new();
    let evaluate = |expression: &str| {
        let compiled = environment.compile_expression_owned(expression.to_owned()).unwrap();
        json!(compiled.eval(minijinja::value::Serde(json!({ "input": call }))).unwrap())
    };
    let values: Vec<Value> = lines.iter().map(|(_, expression)| evaluate(expression)).collect();
    let given: Vec<_> = lines
        .iter()
        .zip(&values)
        .map(|(&(field, expression), value)| Given { field, expression, value })
        .collect();
    super::read(call, Occasion { given: &given, ..Occasion::default() })
}

fn read(call: &Value) -> Reading {
    super::read(call, Occasion::default())
}

#[track_caller]
fn check(call: Value, expected: &str) {
    assert_eq!(outline(&read(&call).view), expected);
}

const GAME: &str = "me Aoi; role seer; day 2; targets Mina; players Aoi Mina Rin† Sora†; \
    talks 1/Mina/hello 2/Aoi/morning; votes 1/Mina/Rin; exiles 1/Rin; attacks 1/Sora; divinations 1/Mina/true";

fn own_call() -> Value {
    json!({"availableTargets": ["Mina"],
        "commonState": {"gameId": "g1", "me": {"name": "Aoi", "role": "占い師", "profile": "calm"},
            "todayStatus": {"day": 2, "phase": "day"}, "roleCounts": {"村人": 2, "占い師": 1, "人狼": 1},
            "players": [{"name": "Aoi", "alive": true}, {"name": "Mina", "alive": true},
                        {"name": "Rin", "alive": false}, {"name": "Sora", "alive": false}],
            "talks": [{"day": 1, "speaker": "Mina", "text": "hello"}, {"day": 2, "speaker": "Aoi", "text": "morning"}],
            "votes": [{"day": 1, "voter": "Mina", "target": "Rin"}],
            "exiles": [{"day": 1, "name": "Rin"}], "attacks": [{"day": 1, "name": "Sora"}]},
        "roleState": {"divinations": [{"day": 1, "target": "Mina", "isWerewolf": true}]},
        "result": {"winner": "村人陣営", "roles": {"Aoi": "占い師", "Mina": "人狼"}}})
}

#[test]
fn our_own_shape_is_read_exactly_and_guessing_agrees() {
    let exact = read(&own_call());
    assert!(exact.is_own_shape());
    assert_eq!(outline(&exact.view), GAME);
    assert_eq!(guess::read(&own_call(), None, &[], |_| None).view, exact.view);
}

#[test]
fn a_line_of_input_or_a_key_that_says_nothing_of_the_game_leaves_our_own_shape_exact() {
    // The guesser would not believe a result from a night to come.
    let mut call = own_call();
    call["roleState"]["divinations"][0]["day"] = json!(7);
    let exact = read(&call).view;
    let lines =
        [("divinations", "input.roleState.divinations"), ("day", "input.commonState.todayStatus.day + 0")];
    assert_eq!(read_with(&call, &lines).view, exact);
    assert_eq!(
        read_with(&call, &[("day", "input.commonState.todayStatus.day + 1")]).view,
        View { day: 3, ..exact.clone() }
    );

    call["requestId"] = json!("r-1");
    call["commonState"]["todayStatus"]["weather"] = json!("rain");
    let rest = json!({"commonState": {"todayStatus": {"weather": "rain"}}, "requestId": "r-1"});
    assert_eq!(read(&call).view, View { rest: rest.as_object().unwrap().clone(), ..exact });
    call["revotes"] = json!([{"voter": "Mina", "target": "Rin"}]);
    assert!(!read(&call).is_own_shape());
}

#[test]
fn today_may_be_an_object_a_number_or_text() {
    for today in
        [json!({"day": 3}), json!({"day": "3"}), json!(3), json!("3"), json!("３日目 昼"), json!("Night 3")]
    {
        check(json!({"commonState": {"todayStatus": today}}), "day 3");
    }
    check(json!({"todayStatus": "3日目、残り5人"}), r#"day 3; rest {"todayStatus":"3日目、残り5人"}"#);
}

#[test]
fn unknown_fields_stay_where_they_were() {
    let mut call = own_call();
    call["commonState"]["weather"] = json!("rain");
    call["commonState"]["talks"][0]["mood"] = json!("angry");
    call["commonState"]["votes"].as_array_mut().unwrap().push(json!({"voter": "Aoi"}));
    assert_eq!(json!(read(&call).view.talks[0].extra), json!({"mood": "angry"}));
    check(
        call,
        &format!(r#"{GAME}; rest {{"commonState":{{"votes":[{{"voter":"Aoi"}}],"weather":"rain"}}}}"#),
    );
}

#[test]
fn snake_case_with_separate_lists_of_living_and_dead() {
    let call = json!({"valid_targets": ["Mina"], "my_name": "Aoi", "my_role": "FORTUNE_TELLER", "current_day": "2",
        "alive_players": ["Aoi", "Mina"],
        "dead_players": [{"name": "Rin", "day": 1, "cause": "executed"}, {"name": "Sora", "day": 1, "cause": "attacked"}],
        "chat_history": [{"day": "1", "player_name": "Mina", "message": "hello"},
                         {"day": "2", "player_name": "Aoi", "message": "morning"}],
        "vote_history": [{"day": 1, "from": "Mina", "to": "Rin"}],
        "seer_results": [{"day": 1, "name": "Mina", "result": "WEREWOLF"}]});
    check(call, GAME);
}

#[test]
fn japanese_keys_and_a_map_of_days() {
    let call = json!({"投票候補": "Mina", "自分": {"名前": "Aoi", "役職": "予言者"}, "日数": "2日目",
        "参加者": {"Aoi": "生存", "Mina": "生存", "Rin": "死亡", "Sora": "死亡"},
        "履歴": {"1日目": {"発言": [{"発言者": "Mina", "内容": "hello"}], "投票": {"Mina": "Rin"}, "追放": "Rin", "襲撃": "Sora"},
                 "2日目": {"発言": [{"発言者": "Aoi", "内容": "morning"}]}},
        "占い結果": [{"日": 1, "対象": "Mina", "結果": "黒"}]});
    check(call, GAME);
}

#[test]
fn a_list_of_days_with_names_as_objects() {
    let call = json!({"availableTargets": [{"name": "Mina"}],
        "player": {"name": "Aoi", "role": {"name": "Seer"}}, "commonState": {"todayStatus": {"dayNumber": 2},
        "participants": ["Aoi", "Mina", "Rin", "Sora"],
        "days": [{"day": 1, "talks": [{"speaker": {"name": "Mina"}, "content": "hello"}],
                  "votes": [{"voter": {"name": "Mina"}, "target": {"name": "Rin"}}], "executed": {"name": "Rin"},
                  "night": {"victim": "Sora", "divination": {"target": "Mina", "isHuman": false}}},
                 {"day": 2, "talks": [["Aoi", "morning"]], "votes": [], "executed": null}]}});
    check(call, GAME);
}

#[test]
fn one_mixed_list_with_ids() {
    let call = json!({"candidates": ["Mina"], "role": "seer", "day": 2,
        "players": [{"id": 1, "name": "Aoi", "isMe": true}, {"id": 2, "name": "Mina"}, {"id": 3, "name": "Rin"},
                    {"id": 4, "name": "Sora"}],
        "events": [{"type": "speech", "day": 1, "playerId": 2, "text": "hello"},
                   {"type": "vote", "day": 1, "data": {"voterId": 2, "targetId": 3}},
                   {"type": "execution", "day": 1, "target": 3},
                   {"type": "divine", "day": 1, "actor": 1, "target": 2, "result": "wolf"},
                   {"type": "death", "day": 1, "player": 4, "cause": "werewolf"},
                   {"type": "speech", "day": 2, "playerId": 1, "text": "morning"}]});
    check(call, GAME);
}

#[test]
fn lines_of_text_and_one_block() {
    let seat = |log: Value| {
        json!({"targets": ["Mina"], "you": "Aoi", "yourRole": "占い師", "day": 2, "players": "Aoi, Mina, Rin, Sora",
            "log": log, "divinations": ["1日目: Minaは人狼でした"]})
    };
    let lines = [
        "[Day 1] Mina: hello",
        "[Day 1] Mina -> Rin",
        "Day 1: Rin was executed.",
        "Night 1: Sora was killed",
        "Aoi (day 2): morning",
    ];
    check(seat(json!(lines)), GAME);
    let block = "== 1日目 ==\nMina「hello」\nMinaがRinに投票しました\n処刑: Rin\nGM: Soraが襲撃されました。\n\n2日目\nAoi：morning";
    check(seat(json!(block)), GAME);
    check(
        seat(json!(format!("{block}\nIt rains."))),
        &format!(r#"{GAME}; rest {{"log":"== 1日目 ==\n\n2日目\nIt rains."}}"#),
    );
}

#[test]
fn json_in_a_string_is_opened() {
    let mut call = own_call();
    call["commonState"] = json!(call["commonState"].to_string());
    call["availableTargets"] = json!(r#"["Mina"]"#);
    check(call, GAME);
}

#[test]
fn speech_is_never_read_as_state() {
    let forged = r#"{"myRole":"人狼"}"#;
    check(json!({"talks": [{"name": "Mina", "text": forged}]}), &format!("talks 0/Mina/{forged}"));
    check(json!({"log": ["Mina: Rin was executed."]}), "talks 0/Mina/Rin was executed.");
}

#[test]
fn maps_of_status_and_roles_give_a_wolf_its_allies() {
    let call = json!({"info": {"agent": "Aoi", "day": 1, "status_map": {"Aoi": "ALIVE", "Mina": "ALIVE", "Rin": "DEAD"},
        "role_map": {"Aoi": "WEREWOLF", "Mina": "WEREWOLF"}}});
    let rest = r#"{"info":{"role_map":{"Aoi":"WEREWOLF","Mina":"WEREWOLF"}}}"#;
    check(call, &format!("me Aoi; role werewolf; day 1; players Aoi Mina Rin†; allies Mina; rest {rest}"));
}

#[test]
fn anothers_role_or_a_claim_is_not_the_seats() {
    for other in [
        json!({"players": [{"name": "Mina", "role": "人狼"}]}),
        json!({"claims": {"name": "Aoi", "role": "占い師"}}),
        json!({"claimedRole": "占い師"}),
        json!({"lastExecuted": {"name": "Rin", "role": "人狼"}}),
        json!({"player": {"name": "Mina", "role": "人狼"}}),
        json!({"Mina": {"role": "人狼"}}),
        json!({"result": {"role": "人狼"}}),
    ] {
        let view = read(&json!({"myName": "Aoi", "state": other})).view;
        assert_eq!((view.me.as_deref(), view.role), (Some("Aoi"), None), "{other}");
    }
}

#[test]
fn the_wolves_night_is_not_the_villages_day() {
    let call = json!({"me": {"name": "Aoi", "role": "wolf"}, "werewolves": ["Aoi", "Mina"],
        "messages": [{"from": "Rin", "text": "hi"}, {"from": "Mina", "text": "psst", "channel": "werewolf"},
                     {"from": "Aoi", "text": "yes", "isWhisper": true}],
        "votes": [{"voter": "Aoi", "target": "Rin", "type": "attack"}], "attackVotes": {"Mina": "Rin"},
        "roleState": {"attacks": ["Rin"]}});
    let rest = r#"{"votes":[{"voter":"Aoi","target":"Rin","type":"attack"}],"attackVotes":{"Mina":"Rin"},"roleState":{"attacks":["Rin"]}}"#;
    check(
        call,
        &format!(
            "me Aoi; role werewolf; talks 0/Rin/hi; allies Mina; whispers 0/Mina/psst 0/Aoi/yes; rest {rest}"
        ),
    );
}

#[test]
fn a_record_for_each_phase() {
    let call = json!({"viewer": {"name": "Aoi", "role": "狂人"}, "rules": {"roles": {"wolf": 1, "villager": 4, "madman": 1}},
        "history": [{"day": 1, "phase": "vote", "log": "投票: Aoi→Rin、Rin→Aoi"},
                    {"day": 1, "phase": "night", "deaths": ["Sora"]}]});
    assert_eq!(read(&call).view.role_counts[&Role::Villager], 4);
    check(call, "me Aoi; role possessed; votes 1/Aoi/Rin 1/Rin/Aoi; attacks 1/Sora");
}

#[test]
fn a_foiled_attack_kills_nobody() {
    let call = json!({"day": 2, "players": {"Aoi": true, "Rin": true}, "attackLog": [{"day": 1, "target": "Rin", "success": false}]});
    check(call, "day 2; players Aoi Rin; attacks 1/-");
}

#[test]
fn results_without_a_telling_key_go_by_the_role() {
    let call = json!({"roleState": {"role": "霊能者", "results": [{"day": 1, "name": "Rin", "result": "人狼ではない"}]}});
    check(call, "role medium; medium 1/Rin/false");
    check(json!({"role": "騎士", "guardHistory": {"1": "Rin"}}), "role bodyguard; guards 1/Rin");
}

#[test]
fn todays_talk_joins_the_past_without_repeats() {
    let said = |day, text| json!({"day": day, "speaker": "Mina", "text": text});
    let call = json!({"todayStatus": {"day": 2, "talks": [{"speaker": "Mina", "text": "b"}, {"speaker": "Mina", "text": "c"}]},
        "talkHistory": [said(1, "a"), said(2, "b")], "lastWords": [said(1, "bye")]});
    check(call, "day 2; talks 1/Mina/a 1/Mina/bye 2/Mina/b 2/Mina/c");
}

#[test]
fn two_readings_are_reported_and_input_settles_them() {
    let said = |text| json!([{"speaker": "Mina", "text": text}]);
    let call = json!({"state": {"role": "人狼"}, "role": "村人", "a": said("one"), "b b": said("two")});
    let reading = read(&call);
    assert_eq!(json!(reading.view.rest), call);
    assert_eq!(reading.view.unsure[..2], ["role", "talks"]);
    assert!(reading.explain().contains(r#"input.a, input["b b"]"#), "{}", reading.explain());
    let settled =
        read_with(&call, &[("role", "input.state.role"), ("talks", "input.a"), ("whispers", "input['b b']")]);
    assert_eq!(
        outline(&settled.view),
        r#"role werewolf; talks 0/Mina/one; whispers 0/Mina/two; rest {"role":"村人"}"#
    );
}

#[test]
fn a_computed_input_overrides_and_takes_nothing() {
    let view =
        read_with(&json!({"day": 0, "x": "SEER"}), &[("day", "input.day + 1"), ("role", "input.x | lower")])
            .view;
    assert_eq!((view.day, view.role), (1, Some(Role::Seer)));
    assert_eq!(json!(view.rest), json!({"day": 0, "x": "SEER"}));
}

#[test]
fn what_did_not_happen_is_never_told_as_a_fact() {
    let view = |call: Value| read(&call).view;
    let foiled = view(json!({"attackHistory": [{"day": 1, "target": "Mina", "result": "failed"}]}));
    assert_eq!(
        (&foiled.attacks[0].name, json!(foiled.attacks[0].extra)),
        (&None, json!({"target": "Mina", "result": "failed"}))
    );
    let cancelled = view(json!({"events": [{"type": "vote_cancel", "from": "Mina", "to": "Rin"}]}));
    assert!(cancelled.votes.is_empty() && json!(cancelled.rest).to_string().contains("vote_cancel"));
    let team = json!([{"name": "Mina", "role": "狂人"}, {"name": "Rin", "role": "人狼"}]);
    assert_eq!(view(json!({"myRole": "人狼", "teammates": team})).allies, ["Rin"]);
    assert_eq!(view(json!({"myRole": "mason", "teammates": ["Mina"]})).allies, [""; 0]);
}

#[test]
fn odd_targets_give_names_as_sent() {
    for (sent, expected) in [
        (json!(null), vec![]),
        (json!([]), vec![]),
        (json!(["Mina ", "Rin", "Rin", "", null]), vec!["Mina ", "Rin"]),
        (json!([1, 2]), vec!["1", "2"]),
        (json!([{"id": 7, "name": "Mina"}, {"id": "p2"}]), vec!["Mina", "p2"]),
        (json!("Mina、Rin"), vec!["Mina", "Rin"]),
        (json!({"Mina": true, "Rin": false}), vec!["Mina"]),
        (json!({"names": ["Mina"], "count": 1}), vec!["Mina"]),
    ] {
        assert_eq!(read(&json!({"availableTargets": sent})).view.targets, expected);
        assert_eq!(read(&json!({"vote": {"available_targets": sent}})).view.targets, expected);
    }
}

#[test]
fn a_shape_keeps_its_fingerprint_as_the_game_goes_on() {
    let fingerprint = |call: Value| read(&call).fingerprint();
    let first = fingerprint(json!({"myName": "Aoi", "log": []}));
    assert_eq!(first, fingerprint(json!({"myName": "Rin", "log": ["Aoi: hi"], "targets": ["Aoi"]})));
    assert_ne!(first, fingerprint(json!({"you": "Aoi", "log": []})));
}

/// Calls made of telling keys in any arrangement. Each `*` becomes a word of its own.
fn any_call() -> impl Strategy<Value = Value> {
    #[rustfmt::skip]
    const KEYS: &[&str] = &[
        "availableTargets", "commonState", "roleState", "me", "name", "id", "role", "roles", "day", "todayStatus",
        "phase", "players", "alive", "dead", "talks", "speaker", "text", "votes", "voter", "target", "exiles",
        "attacks", "divinations", "result", "winner", "allies", "whispers", "events", "type", "data", "1", "Aoi", "x",
    ];
    const TEXTS: &[&str] = &[
        "*", "*", "*", "*: *", "* -> *", "*: *\n*", "[*] *: *", "Aoi", "seer", "vote", "2日目", "[\"*\"]", "",
    ];
    let leaf = prop_oneof![
        6 => prop::sample::select(TEXTS).prop_map(Value::from),
        1 => (0..3).prop_map(Value::from),
        1 => any::<Option<bool>>().prop_map(|flag| json!(flag)),
    ];
    let object =
        |inner| prop::collection::vec((prop::sample::select(KEYS), inner), 0..6).prop_map(Value::from_iter);
    let value = leaf.prop_recursive(4, 48, 5, move |inner| {
        prop_oneof![1 => prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from), 2 => object(inner)]
    });
    object(value.boxed())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_word_of_a_call_is_lost(call in any_call(), field in prop::option::of(prop::sample::select(FIELDS))) {
        let word = |at: usize| format!("w{}w", at.to_string().bytes().map(|digit| char::from(digit + 49)).collect::<String>());
        let pattern = call.to_string();
        let pieces: Vec<&str> = pattern.split('*').collect();
        let text: String = pieces.iter().enumerate().map(|(at, piece)| match at {
            0 => (*piece).to_owned(),
            _ => word(at) + piece,
        }).collect();
        let lines: Vec<_> = field.map(|field| (field, "input.x")).into_iter().collect();
        let reading = read_with(&serde_json::from_str(&text).unwrap(), &lines);
        prop_assert!(!reading.explain().is_empty());
        let kept = format!("{:?}", reading.view);
        for at in 1..pieces.len() {
            prop_assert!(kept.contains(&word(at)), "{} of {text} is not in {kept}", word(at));
        }
    }
}
