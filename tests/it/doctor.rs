//! `jinro doctor` tells the usual faults apart.

use std::future::ready;

use serde_json::json;
use tokio::net::{TcpListener, TcpSocket};

use crate::support::*;

const KEY: &str = "sk-test-0123456789abcdef";

/// An address that is ours, and on which nothing listens.
fn closed_port() -> (String, TcpSocket) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    (socket.local_addr().unwrap().to_string(), socket)
}

async fn doctor(settings: &str) -> Output {
    let ((player, _held), folder) = (closed_port(), Folder::new());
    let output = folder
        .set(&format!("JINRO_LISTEN={player}\nOPENAI_API_KEY={KEY}\n{settings}"))
        .run(&["doctor"])
        .await;
    assert!(!output.all().contains(KEY));
    output
}

async fn finds(settings: &str, cure: &str) {
    let output = doctor(settings).await;
    let faults: Vec<&str> = output.stdout.lines().filter(|line| line.starts_with("NG")).collect();
    assert!(!output.is_success && faults.len() == 1 && faults[0].contains(cure), "{}", output.all());
}

#[tokio::test]
async fn a_sound_endpoint_costs_one_tiny_call_and_one_game_prompt() {
    let endpoint = Endpoint::saying(&["2"]).await;
    assert!(doctor(&format!("OPENAI_BASE_URL={}", endpoint.url)).await.is_success);
    let [seen, game] = &endpoint.seen()[..] else { panic!("not two calls") };
    assert!(game.prompt().contains("人狼"));
    assert!(seen.prompt().len() < 20 && seen.body["max_tokens"] == 16);
}

#[tokio::test]
async fn a_model_that_only_takes_notes_is_tested_too() {
    let endpoint = Endpoint::start(|_| ready(failure(401, json!("")))).await;
    let ((player, _held), folder) = (closed_port(), Folder::new());
    let output = folder
        .write("strategy.yaml", "extends: rules\nresult:\n  learn: Note each player's habits.\n")
        .set(&format!("JINRO_LISTEN={player}\nOPENAI_API_KEY={KEY}\nOPENAI_BASE_URL={}", endpoint.url))
        .run(&["doctor"])
        .await;
    assert!(!output.is_success && output.stdout.contains("Check OPENAI_API_KEY"), "{}", output.all());
}

#[tokio::test]
async fn key_model_and_quota_are_told_apart() {
    for (status, code, cure) in [
        (401, "invalid_api_key", "Check OPENAI_API_KEY"),
        (404, "model_not_found", "Check OPENAI_MODEL"),
        (429, "insufficient_quota", "Add credit"),
    ] {
        let body = json!({"error": {"code": code, "message": format!("about {KEY}")}});
        let endpoint = Endpoint::start(move |_| ready(failure(status, body.clone()))).await;
        finds(&format!("OPENAI_BASE_URL={}", endpoint.url), cure).await;
    }
}

#[tokio::test]
async fn a_missing_or_doubled_v1_gets_the_line_to_write() {
    let is_right = |seen: Seen| seen.uri == "/v1/chat/completions";
    let endpoint =
        Endpoint::start(move |seen| ready(if is_right(seen) { says("2") } else { failure(404, json!("")) }))
            .await;
    for url in [endpoint.url.replace("/v1", ""), format!("{}/v1", endpoint.url)] {
        finds(&format!("OPENAI_BASE_URL={url}"), &format!("Write OPENAI_BASE_URL={}", endpoint.url)).await;
    }
}

#[tokio::test]
async fn a_dead_server_and_a_dead_proxy_are_told_apart() {
    let (address, _held) = closed_port();
    finds(&format!("OPENAI_BASE_URL=http://{address}/v1"), "cannot connect").await;
    finds(&format!("OPENAI_BASE_URL=http://model.invalid/v1\nHTTP_PROXY=http://{address}"), "the proxy")
        .await;
}

/// The setting for a server that answers over TLS.
async fn served_over(acceptor: tokio_rustls::TlsAcceptor) -> String {
    let plain = Endpoint::saying(&["2"]).await.url.replace("http://", "").replace("/v1", "");
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            if let Ok(mut stream) = acceptor.accept(stream).await {
                let mut behind = tokio::net::TcpStream::connect(&plain).await.unwrap();
                let _ = tokio::io::copy_bidirectional(&mut stream, &mut behind).await;
            }
        }
    });
    format!("OPENAI_BASE_URL=https://{address}/v1")
}

#[tokio::test]
async fn a_certificate_file_is_taken_as_people_save_it_and_each_fault_has_its_own_advice() {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let (pem, der) = (made.cert.pem(), made.cert.der().to_vec());
    let url = served_over(tls_with(made)).await;
    finds(&url, "set SSL_CERT_FILE").await;

    let files = Folder::new();
    let naming = |name: &str| format!("{url}\nSSL_CERT_FILE={}", files.path(name).display());
    files
        .write("ca.pem", &pem)
        .write("bom.pem", format!("\u{feff}{}", pem.replace('\n', "\r\n")))
        .write("ca.der", der);
    for name in ["ca.pem", "bom.pem", "ca.der"] {
        let output = doctor(&naming(name)).await;
        assert!(output.is_success, "{name}: {}", output.all());
    }
    files.write("other.pem", self_signed().1).write("notes.txt", "メモ");
    finds(&naming("other.pem"), "holds no CA that signed it").await;
    for name in ["notes.txt", "missing.pem"] {
        finds(&naming(name), "no certificate can be read").await;
    }
}

#[tokio::test]
async fn a_server_that_shows_an_authoritys_certificate_is_told_to_make_another() {
    let mut wanted = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    wanted.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    let signing_key = rcgen::KeyPair::generate().unwrap();
    let cert = wanted.self_signed(&signing_key).unwrap();
    let files = Folder::new();
    let path = files.write("server.pem", cert.pem()).path("server.pem");
    let url = served_over(tls_with(rcgen::CertifiedKey { cert, signing_key })).await;
    finds(&format!("{url}\nSSL_CERT_FILE={}", path.display()), "basicConstraints=CA:FALSE").await;
}

#[tokio::test]
async fn a_running_player_is_called_with_its_token() {
    let folder = Folder::new();
    let server =
        folder.write("strategy.yaml", "extends: rules\n").set("JINRO_TOKEN=a-long-secret").serve(&[]).await;
    let own = folder.set(&format!("JINRO_LISTEN={}", &server.url["http://".len()..])).run(&["doctor"]).await;
    assert!(own.is_success && own.stdout.contains("voted for"), "{}", own.all());
    assert!(!own.all().contains("a-long-secret"));
    let tokenless = folder.run(&["doctor", "--url", &format!("{}/mcp", server.url)]).await;
    assert!(!tokenless.is_success && tokenless.stdout.contains("did not vote"), "{}", tokenless.all());
}
