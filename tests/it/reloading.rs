//! Saves of every kind, and what happens when one is broken.

use std::fs;
use std::io::Write;

use serde_json::json;

use crate::support::*;

fn saying(text: &str) -> String {
    format!("speak: {{reply: {text}}}\n")
}

async fn comes_to_say(server: &Server, reloads: usize, text: &str) {
    server.prints("Reloaded", reloads).await;
    assert_eq!(server.call("speak", &json!({})).await, text);
}

#[tokio::test]
async fn every_kind_of_save_is_noticed() {
    let folder = Folder::new();
    let path = folder.path("strategy.yaml");
    let server = folder.write("strategy.yaml", saying("a")).serve(&[]).await;

    let time = fs::metadata(&path).unwrap().modified().unwrap();
    fs::write(&path, saying("b")).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    comes_to_say(&server, 1, "b").await;

    fs::rename(folder.write("draft", saying("c")).path("draft"), &path).unwrap();
    comes_to_say(&server, 2, "c").await;

    fs::remove_file(&path).unwrap();
    server.prints("no such file", 1).await;
    folder.write("sub/parent.yaml", saying("d")).write("strategy.yaml", "extends: sub/parent.yaml");
    comes_to_say(&server, 3, "d").await;

    folder.write("sub/parent.yaml", saying("e"));
    comes_to_say(&server, 4, "e").await;
}

#[cfg(unix)]
#[tokio::test]
async fn a_symlink_is_followed_wherever_it_points() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    elsewhere.write("real.yaml", saying("a"));
    std::os::unix::fs::symlink(elsewhere.path("real.yaml"), folder.path("strategy.yaml")).unwrap();
    let server = folder.serve(&[]).await;
    elsewhere.write("real.yaml", saying("b"));
    comes_to_say(&server, 1, "b").await;
}

#[tokio::test]
async fn a_new_env_file_brings_the_model_in() {
    let (folder, endpoint) = (Folder::new(), Endpoint::saying(&["はい。"]).await);
    let server = folder.serve(&[]).await;
    folder.set(&format!("OPENAI_BASE_URL={}", endpoint.url));
    comes_to_say(&server, 1, "はい。").await;
}

#[tokio::test]
async fn a_broken_save_keeps_the_last_good_strategy_and_says_why() {
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", saying("a")).serve(&[]).await;
    for (count, (broken, why)) in
        (1..).zip([("name: x\nspeek: b", "strategy.yaml:2: error"), ("", "the file is empty")])
    {
        folder.write("strategy.yaml", broken);
        server.prints(why, 1).await;
        server.prints("Still playing with the last good version", count).await;
        assert_eq!(server.call("speak", &json!({})).await, "a");
    }
}

/// Only Linux says that a writer still has a file open.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_file_written_in_two_halves_is_loaded_whole() {
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", saying("a")).serve(&[]).await;
    let mut file = fs::File::create(folder.path("strategy.yaml")).unwrap();
    file.write_all(b"speak:\n  reply: half").unwrap();
    // Several times as long as a save takes to be in use.
    tokio::time::sleep(std::time::Duration::from_millis(400)).await;
    assert!(!server.console().contains("Reloaded"), "{}", server.console());
    file.write_all(b" and whole\n").unwrap();
    drop(file);
    comes_to_say(&server, 1, "half and whole").await;
}

#[tokio::test]
async fn one_call_sees_one_version() {
    let released = tokio_util::sync::CancellationToken::new();
    let gate = released.clone();
    let endpoint = Endpoint::start(move |_| {
        futures::FutureExt::map(gate.clone().cancelled_owned(), |()| says("はい。"))
    })
    .await;
    let folder = Folder::playing("speak: {think: 考える, prompt: 古い指示}", &endpoint);
    let (server, arguments) = (folder.serve(&[]).await, json!({}));
    let edit = async {
        eventually(|| endpoint.seen().pop()).await.unwrap();
        folder.write("strategy.yaml", "speak: 新しい指示");
        server.prints("Reloaded", 1).await;
        released.cancel();
    };
    tokio::join!(server.call("speak", &arguments), edit);
    assert!(endpoint.last_prompt().contains("古い指示"));
}
