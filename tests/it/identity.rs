//! Two games with one id, and two entries with one file name, are still two.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::drills::json;
use crate::support::*;

fn different(list: &Value, field: &str) -> BTreeSet<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn a_tournament_that_is_played_twice_is_twice_as_many_games() {
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", "extends: rules").with_studio().serve(&[]).await;
    let tournament = format!("tournament {}/mcp --games 5 --players 5 --seed 1", server.url);
    json(&Folder::new(), &tournament).await;
    json(&Folder::new(), &tournament).await;
    let results = || folder.records().iter().filter(|record| record["tool"] == "result").count();
    eventually(|| (results() == 10).then_some(())).await.unwrap();

    let review = json(&folder, "review").await;
    let ids = different(&review["games"], "id");
    let given_ids = different(&review["games"], "given_id");
    assert_eq!([ids.len(), given_ids.len()], [10, 5]);
    assert_eq!(different(&server.studio("/api/calls").await, "game"), ids);
    assert_eq!(different(&server.studio("/api/review").await["games"], "id"), ids);

    let listed = folder.run(&["log", "--games"]).await.stdout;
    for id in &ids {
        assert!(listed.contains(id), "{id}: {listed}");
        let one = json(&folder, &format!("review --game {id}")).await;
        assert_eq!(different(&one["games"], "id"), BTreeSet::from([id.clone()]));
    }
    let namesakes = json(&folder, &format!("review --game {}", given_ids.first().unwrap())).await;
    assert!(!different(&namesakes["games"], "id").is_empty());
    assert_eq!(different(&namesakes["games"], "given_id").first(), given_ids.first());
}

#[tokio::test]
async fn undo_never_takes_the_text_of_a_namesake() {
    let folder = Folder::new();
    let serve = async |file: &str, policy: &str| {
        folder.write(file, format!("方針: {policy}\n")).serve(&[file]).await.stop().await;
    };
    serve("a/strategy.yaml", "甲の前。").await;
    serve("a/strategy.yaml", "甲の今。").await;
    serve("b/strategy.yaml", "乙。").await;

    assert!(folder.run(&["coach", "a/strategy.yaml", "--undo"]).await.is_success);
    assert_eq!(folder.read("a/strategy.yaml"), "方針: 甲の前。\n");
    assert!(!folder.run(&["coach", "b/strategy.yaml", "--undo"]).await.is_success);
    assert_eq!(folder.read("b/strategy.yaml"), "方針: 乙。\n");
}

#[tokio::test]
async fn one_games_faults_are_not_held_against_another() {
    let whole = include_str!("../cases/calls/seer.japanese_enums.json");
    let in_game =
        |call: &str, game: &str| -> Value { call.replace("\"g1\"", &format!("\"{game}\"")).parse().unwrap() };
    let folder = Folder::new();
    let server = folder.set("JINRO_LANG=ja").serve(&[]).await;
    server.call("vote", &in_game(&whole.replace("fortuneResults", "zzz"), "faulty")).await;
    server.call("vote", &in_game(whole, "sound")).await;
    server.call("result", &json!({"commonState": {"gameId": "sound"}, "winner": "村人陣営"})).await;
    server.prints("正しく読めています", 1).await;
}
