//! The studio's routes. `tests/clients/studio.test.mjs` drives the page itself.

use serde_json::{Value, json};

use crate::support::*;

const TOKEN: &str = "studio-token-0123456789";
const KEY: &str = "sk-test-0123456789abcdef";

async fn open(folder: &Folder) -> Server {
    folder.set(&format!("JINRO_STUDIO_TOKEN={TOKEN}\nJINRO_TOKEN=for-the-game-master")).serve(&[]).await
}

async fn api(request: reqwest::RequestBuilder) -> Value {
    request.bearer_auth(TOKEN).send().await.unwrap().json().await.unwrap()
}

async fn status(request: reqwest::RequestBuilder) -> u16 {
    request.send().await.unwrap().status().as_u16()
}

#[tokio::test]
async fn every_route_needs_the_studios_own_token() {
    let folder = Folder::new();
    let server = open(&folder).await;
    let routes: Vec<&str> = include_str!("../../src/studio/mod.rs").split(".route(\"").skip(1).collect();
    assert!(routes.len() > 10);
    for route in routes {
        let (path, handlers) = route.split_once("\", ").unwrap();
        let request = || if handlers.starts_with("get") { server.get(path) } else { server.post(path) };
        assert_eq!(status(request()).await, 401, "{path}");
        assert_eq!(status(request().bearer_auth("for-the-game-master")).await, 401, "{path}");
        assert_ne!(status(request().bearer_auth(TOKEN)).await, 401, "{path}");
    }
    assert_eq!(status(server.post("/mcp").bearer_auth(TOKEN)).await, 401);
}

#[tokio::test]
async fn other_sites_are_refused_even_with_the_token() {
    let folder = Folder::new();
    let server = open(&folder).await;
    for (name, value, expected) in [
        ("origin", &*server.url, 200),
        ("origin", "https://elsewhere.example", 403),
        ("origin", "http://127.0.0.1:1", 403),
        ("sec-fetch-site", "cross-site", 403),
    ] {
        assert_eq!(
            status(server.get("/api/state").bearer_auth(TOKEN).header(name, value)).await,
            expected,
            "{value}"
        );
    }
}

#[tokio::test]
async fn no_studio_turns_it_off() {
    let folder = Folder::new();
    let server = folder.set(&format!("JINRO_STUDIO_TOKEN={TOKEN}")).serve(&["--no-studio"]).await;
    assert_eq!(status(server.get("/").bearer_auth(TOKEN)).await, 404);
    assert!(!server.console().contains(TOKEN));
}

#[tokio::test]
async fn a_save_goes_live_unless_it_is_broken_or_would_hide_another() {
    let folder = Folder::new();
    let server = open(folder.write("strategy.yaml", "name: first\n")).await;
    let seen = api(server.get("/api/state")).await["files"][0]["mark"].take();
    let save = async |text: &str, seen: &Value| {
        api(server.post("/api/save").json(&json!({"text": text, "seen": seen}))).await
    };

    assert_eq!(save("霊媒士: a\n", &seen).await["problems"][0]["line"], 1);
    assert_eq!(folder.read("strategy.yaml"), "name: first\n");

    folder.write("strategy.yaml", "name: elsewhere\n");
    let refused = save("name: mine\n", &seen).await;
    assert_eq!([&refused["outcome"], &refused["file"]["text"]], ["changed", "name: elsewhere\n"]);
    assert_eq!(folder.read("strategy.yaml"), "name: elsewhere\n");

    assert_eq!(save("name: mine\n", &refused["file"]["mark"]).await["outcome"], "saved");
    assert_eq!(api(server.get("/api/state")).await["name"], "mine");
    assert!(api(server.get("/api/versions?file=0")).await.to_string().contains("name: first"));
}

#[tokio::test]
async fn a_key_is_never_read_back_and_never_follows_a_new_url() {
    let (first, second) = (Endpoint::saying(&["2"]).await, Endpoint::saying(&["2"]).await);
    let folder = Folder::new();
    let server = open(&folder).await;
    let save = async |url: &str, model: &str, key: &str| {
        api(server.post("/api/model").json(&json!({"url": url, "model": model, "key": key}))).await
    };
    assert!(save(&first.url, "small", KEY).await["message"].is_string());
    assert!(save(&first.url, "large", "").await["message"].is_string());
    assert_eq!(first.seen()[1].headers["authorization"], format!("Bearer {KEY}"));
    let settings = folder.read(".env");
    assert!([KEY, "OPENAI_MODEL=large", TOKEN].iter().all(|kept| settings.contains(kept)), "{settings}");

    assert!(save(&second.url, "large", "").await["error"].as_str().unwrap().contains("key again"));
    assert!(save(&second.url, "large\nJINRO_TOKEN=", "none").await["error"].is_string());
    assert!(second.seen().is_empty() && folder.read(".env") == settings);

    folder.write("strategy.yaml", format!("policy: {KEY}\n"));
    for path in ["/api/model", "/api/state", "/api/calls"] {
        assert!(!api(server.get(path)).await.to_string().contains(KEY), "{path}");
    }
}
