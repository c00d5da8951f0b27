//! What jinro keeps for itself: a file that cannot be read is set aside and reported, and nothing is lost.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::*;

async fn finish_game(server: &Server, game: usize) {
    let mut call = call("村人", 2);
    call["commonState"]["gameId"] = json!(format!("g{game}"));
    call["result"] = json!({"winner": "村人陣営", "roles": {"アオイ": "村人", "ミナ": "人狼"}});
    server.call("result", &call).await;
}

async fn serve_one_game(folder: &Folder, game: usize) -> Server {
    let server = folder.serve(&[]).await;
    finish_game(&server, game).await;
    server.prints("result", 1).await;
    server
}

fn files_named(folder: &Folder, part: &str) -> Vec<PathBuf> {
    let mut files = files_under(&folder.path("logs"));
    files.retain(|path| path.file_name().unwrap().to_str().unwrap().contains(part));
    files
}

fn habits_file(folder: &Folder) -> PathBuf {
    files_named(folder, "habits-").remove(0)
}

fn games_learnt(folder: &Folder) -> u64 {
    let habits: Value = fs::read_to_string(habits_file(folder)).unwrap().parse().unwrap();
    habits["circles"][0]["games_seen"].as_u64().unwrap()
}

#[tokio::test]
async fn habits_that_cannot_be_read_are_kept_and_reported() {
    let folder = Folder::new();
    serve_one_game(folder.with_studio(), 0).await.stop().await;
    let file = habits_file(&folder);
    let whole = fs::read_to_string(&file).unwrap();

    fs::write(&file, format!("\u{feff}{whole}")).unwrap();
    serve_one_game(&folder, 1).await.stop().await;
    assert_eq!(games_learnt(&folder), 2);

    let cut_short = whole[..20].to_owned();
    let newer = whole.replace("\"version\":2", "\"version\":99");
    for unreadable in [cut_short, newer] {
        fs::write(&file, &unreadable).unwrap();
        let server = serve_one_game(&folder, 2).await;
        server.prints("set aside", 1).await;
        let aside = files_named(&folder, ".unreadable-").pop().unwrap();
        assert_eq!(fs::read_to_string(&aside).unwrap(), unreadable);
        let state = server.studio("/api/state").await.to_string();
        assert!(state.contains(aside.file_name().unwrap().to_str().unwrap()), "{state}");
        server.stop().await;
    }
}

#[tokio::test]
async fn two_servers_on_one_strategy_keep_every_game() {
    let folder = Folder::new();
    let play = async |games| {
        let server = folder.serve(&[]).await;
        for game in games {
            finish_game(&server, game).await;
        }
        server.stop().await;
    };
    folder.write("strategy.yaml", "extends: rules");
    tokio::join!(play(0..20), play(20..40));
    assert_eq!(games_learnt(&folder), 40);
}

#[tokio::test]
async fn a_bad_byte_in_the_days_count_does_not_lift_the_limit() {
    let model = Endpoint::saying(&["ミナ"]).await;
    let folder = Folder::playing("方針: 慎重に。", &model);
    // The server's date may differ from ours, at midnight or where `TZ` is set.
    for days in -1..=1 {
        let date = chrono::Local::now().date_naive() + chrono::TimeDelta::days(days);
        folder.write(&format!("logs/tokens-{date}.txt"), b"600\n60\xff0\n");
    }
    let server = folder.set("JINRO_DAILY_TOKENS=1000").serve(&[]).await;
    server.call("vote", &call("村人", 1)).await;
    server.prints("not a plain number", 1).await;
    assert!(model.seen().is_empty());
}

#[tokio::test]
async fn a_damaged_draft_is_kept_and_reported() {
    let damaged = r#"{"version":1,"text":"方針: 書きかけ"#;
    let folder = Folder::new();
    let server = folder.write("logs/drafts/0123456789ab.json", damaged).with_studio().serve(&[]).await;
    assert_eq!(server.studio("/api/shelf").await, json!([]));
    assert!(server.studio("/api/state").await.to_string().contains("0123456789ab.json.unreadable-"));
    assert_eq!(fs::read_to_string(&files_named(&folder, ".unreadable-")[0]).unwrap(), damaged);
}
