//! One odd field does not spoil its neighbours, and the verdict on it is true.

use serde_json::{Value, json};

use super::super::{Occasion, Reading, read};
use super::{outline, read_with};
use crate::werewolf::tool::Tool;

/// A villager's call on day 2, after 伊藤 was exiled and 田中 was killed, with `more` in it.
fn call(more: Value) -> Value {
    let player = |name: &str| json!({"name": name, "isAlive": !["伊藤", "田中"].contains(&name)});
    let mut call = json!({"myName": "佐藤", "myRole": "村人", "day": 2,
        "players": (["佐藤", "鈴木", "高橋", "伊藤", "田中"].map(player))});
    call.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    call
}

fn said(day: u32, speaker: &str) -> Value {
    json!({"day": day, "speaker": speaker, "text": "おはよう。"})
}

fn read_for(tool: Tool, call: &Value) -> Reading {
    read(call, Occasion { tool: Some(tool), ..Occasion::default() })
}

#[track_caller]
fn has(reading: &Reading, parts: &[&str]) {
    let outline = outline(&reading.view) + ";";
    parts
        .iter()
        .for_each(|part| assert!(outline.contains(&format!("{part};")), "{part} is not in {outline}"));
    assert_eq!(reading.faults, [], "{outline}");
}

#[test]
fn a_text_beside_a_days_lists_leaves_them_read() {
    let day = json!({"day": 1, "lastWords": "さようなら", "talks": [said(1, "鈴木")], "executedPlayer": "伊藤",
        "votes": [{"voter": "鈴木", "target": "伊藤"}], "attackedPlayer": "田中"});
    for (key, extra) in [("pastStatuses", "note"), ("history", "comment"), ("days", "message")] {
        let mut day = day.clone();
        day[extra] = json!("晴れでした。");
        let parts = [
            "talks 1/鈴木/おはよう。 1/伊藤/さようなら",
            "votes 1/鈴木/伊藤",
            "exiles 1/伊藤",
            "attacks 1/田中",
        ];
        has(&read_for(Tool::Speak, &call(json!({key: [day]}))), &parts);
    }
}

#[test]
fn last_words_kept_with_an_exile_complete_the_talk() {
    let more = json!({"speechHistory": [said(1, "鈴木"), said(2, "高橋")], "attackHistory": [{"day": 1, "victim": "田中"}],
        "executionHistory": [{"day": 1, "playerName": "伊藤", "lastWords": "さようなら"}]});
    let mut call = call(more);
    has(
        &read_for(Tool::Speak, &call),
        &["talks 1/鈴木/おはよう。 1/伊藤/さようなら 2/高橋/おはよう。", "exiles 1/伊藤"],
    );
    call["executionHistory"][0].as_object_mut().unwrap().remove("day");
    has(&read_for(Tool::Speak, &call), &["talks 1/鈴木/おはよう。 2/高橋/おはよう。 0/伊藤/さようなら"]);
}

#[test]
fn a_result_is_read_or_is_said_not_to_be() {
    let roles = json!({"佐藤": "村人", "伊藤": "人狼"});
    let result =
        read_for(Tool::Result, &json!({"result": "勝利", "winnerCamp": "村人陣営", "allRoles": roles}));
    let outcome = result.view.outcome.unwrap();
    assert_eq!((&*outcome.winner, outcome.roles.len(), result.faults.len()), ("村人陣営", 2, 0));
    for unread in [json!({"zzz": "村人陣営"}), json!({"winner": "TEAM_2"})] {
        assert_eq!(read_for(Tool::Result, &unread).faults[0].part, "result");
    }
}

#[test]
fn events_of_any_type_are_read_or_are_said_not_to_be() {
    let events = |kind: &str| {
        let vote = |kind, to| json!({"type": kind, "day": 1, "from": "鈴木", "to": to});
        call(
            json!({"events": [{"type": "talk", "day": 1, "from": "鈴木", "text": "おはよう。"}, vote("vote", "高橋"),
            vote(kind, "伊藤"), {"type": "execution", "day": 1, "target": "伊藤"}, {"type": "attack", "day": 1, "target": "田中"}]}),
        )
    };
    has(&read_for(Tool::Speak, &events("revote")), &["votes 1/鈴木/高橋 1/鈴木/伊藤"]);
    let faults = read_for(Tool::Speak, &events("zzz")).faults;
    assert!(faults[0].describe(false).starts_with("input.events "), "{faults:?}");
}

#[test]
fn a_seer_may_have_a_result_from_the_last_night() {
    let names = ["A1", "A2", "A3", "A4", "A5"];
    let results: Vec<_> = (0..)
        .zip(names)
        .map(|(day, name)| json!({"day": day, "target": name, "isWerewolf": false}))
        .collect();
    let call = json!({"myName": "Me", "myRole": "seer", "day": 4, "players": ([&names[..], &["Me"]].concat()),
        "divineResults": results, "winner": "wolves"});
    has(
        &read_for(Tool::Result, &call),
        &["divinations 0/A1/false 1/A2/false 2/A3/false 3/A4/false 4/A5/false"],
    );
}

#[test]
fn a_wolf_hears_the_days_talk_when_only_its_ally_has_spoken() {
    let talk = json!([{"speaker": "鈴木", "text": "おはよう。"}]);
    let wolf = |place: &str| {
        json!({"myName": "佐藤", "myRole": "人狼", "teammates": ["鈴木"], "day": 1,
            "players": ["佐藤", "鈴木", "高橋", "伊藤", "田中"], place: {"discussion": talk}})
    };
    assert_eq!(read_for(Tool::Speak, &wolf("dayPhase")).view.talks.len(), 1);
    for secret in ["nightPhase", "den"] {
        assert_eq!(read_for(Tool::Speak, &wolf(secret)).view.talks, []);
    }
}

#[test]
fn what_stands_on_every_entry_is_not_printed_with_each() {
    let talks = (0..5).map(|at| {
        json!({"day": 1, "speaker": "鈴木", "message": "おはよう。", "content": null, "timestamp": 1_700_000_000 + at,
            "sentAt": format!("2026-01-01T10:00:0{at}Z"), "locale": "ja", "mood": (at == 2).then_some("angry")})
    });
    let view = read_for(Tool::Speak, &call(json!({"talks": talks.collect::<Vec<_>>()}))).view;
    let extras: Vec<_> = view.talks.iter().map(|it| &it.extra).collect();
    assert_eq!(json!(extras), json!([{"locale": "ja"}, {}, {"mood": "angry"}, {}, {}]));
}

#[test]
fn one_vote_may_decide_a_revote_and_a_night_needs_its_day() {
    let names = ["佐藤", "鈴木", "高橋", "伊藤", "田中"];
    let targets = [[1, 0, 1, 0, 2], [1, 2, 3, 4, 0]];
    let votes = targets.iter().flat_map(|round| names.iter().zip(round));
    let votes: Vec<_> =
        votes.map(|(voter, at)| json!({"day": 1, "voter": voter, "target": names[*at]})).collect();
    let mut call =
        call(json!({"talks": [said(1, "鈴木")], "votes": votes, "exiles": [{"day": 1, "name": "伊藤"}],
        "attacks": [{"day": 1, "name": "田中"}]}));
    assert_eq!(read_for(Tool::Speak, &call).faults, []);
    call["myRole"] = json!("狩人");
    assert_eq!(read_for(Tool::Guard, &call).view.unsure, ["day"]);
}

#[test]
fn a_named_field_is_obeyed() {
    let call = call(json!({"log": [{"day": 1, "executedPlayer": "伊藤", "attackedPlayer": "田中"}]}));
    let named = |exiled, attacked| {
        let lines = [
            ("exiles", "input.log"),
            ("exiles.name", exiled),
            ("attacks", "input.log"),
            ("attacks.name", attacked),
        ];
        read_with(&call, &lines)
    };
    let deaths = |reading: Reading| outline(&reading.view).split_once("; exiles").unwrap().1.to_owned();
    assert_eq!(deaths(named("'executedPlayer'", "'attackedPlayer'")), " 1/伊藤; attacks 1/田中");
    assert_eq!(deaths(named("'attackedPlayer'", "'executedPlayer'")), " 1/田中; attacks 1/伊藤");
    let alone = read_with(&call, &[("exiles", "input.log"), ("exiles.name", "'executedPlayer'")]);
    assert_eq!(deaths(alone), " 1/伊藤; attacks 1/田中");
}
