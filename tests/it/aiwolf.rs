//! `jinro join`, against loopback servers that follow the two AIWolf protocols.

use std::sync::Arc;

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::Notify;

use crate::support::aiwolf::{Connection, Lobby, Transport};
use crate::support::{Endpoint, Folder, eventually, says, self_signed};

const NAMES: [&str; 5] = ["アオイ", "ハルト", "ミナ", "ミナト", "リン"];

/// The natural-language server's side of アオイ's game.
struct Game {
    seat: Connection,
    info: Value,
    setting: Value,
}

impl Game {
    async fn start(mut seat: Connection, roles: Value, timeout_ms: u64) -> Game {
        assert!(seat.ask(&json!({"request": "NAME"})).await.starts_with("team"));
        let status: serde_json::Map<_, _> =
            NAMES.iter().map(|name| (name.to_string(), "ALIVE".into())).collect();
        let info =
            json!({"game_id": "g1", "day": 0, "agent": "アオイ", "status_map": status, "role_map": roles});
        let talk =
            json!({"max_count": {"per_agent": 2}, "max_length": {"base_length": 30}, "duration": 600_000});
        let setting = json!({
            "role_num_map": {"WEREWOLF": 1, "POSSESSED": 1, "SEER": 1, "VILLAGER": 2, "MEDIUM": 0},
            "talk": talk, "whisper": talk, "timeout": {"action": timeout_ms, "response": 120_000},
        });
        let mut game = Game { seat, info, setting };
        let mut packet = game.packet("INITIALIZE", json!({"setting": game.setting}));
        packet["info"]["profile"] = "性格: のんびり屋".into();
        game.seat.tell(&packet).await;
        game
    }

    async fn as_seer(lobby: &Lobby) -> Game {
        Game::start(lobby.accept().await, json!({"アオイ": "SEER"}), 60_000).await
    }

    fn packet(&self, request: &str, mut packet: Value) -> Value {
        (packet["request"], packet["info"]) = (request.into(), self.info.clone());
        packet
    }

    async fn tell(&mut self, request: &str, more: Value) {
        self.seat.tell(&self.packet(request, more)).await;
    }

    async fn ask(&mut self, request: &str, more: Value) -> String {
        self.seat.ask(&self.packet(request, more)).await
    }

    async fn morning(&mut self, day: u32, news: Value) {
        self.info["day"] = day.into();
        self.info.as_object_mut().unwrap().extend(news.as_object().unwrap().clone());
        self.tell("DAILY_INITIALIZE", json!({"setting": self.setting})).await;
    }

    /// A stray frame would come before the name.
    async fn assert_silent(&mut self) {
        assert!(self.seat.ask(&json!({"request": "NAME"})).await.starts_with("team"));
    }

    async fn finish(mut self) {
        self.info["status_map"]["リン"] = "DEAD".into();
        self.info["role_map"] = json!({"アオイ": "SEER", "ハルト": "VILLAGER", "ミナ": "VILLAGER", "ミナト": "POSSESSED", "リン": "WEREWOLF"});
        self.tell("FINISH", json!({})).await;
    }
}

fn talk(idx: u32, day: u32, agent: &str, text: &str) -> Value {
    json!({"idx": idx, "day": day, "turn": 0, "agent": agent, "text": text, "skip": false, "over": text == "Over"})
}

/// A model that answers only when it is released.
async fn slow_model(release: Arc<Notify>) -> Endpoint {
    Endpoint::start(move |_| {
        let release = release.clone();
        async move {
            release.notified().await;
            says("遅れた返事です。")
        }
    })
    .await
}

#[tokio::test]
async fn a_game_is_gathered_into_the_usual_variables() {
    let replies = [
        "おはよう,\nございます。これは三十文字の上限を超えてしまう、二つ目の長い文です。",
        "ミナトさんを占います。",
        "over.",
        "リンさんに投票します。",
        "アオイ",
    ];
    let (model, lobby) = (Endpoint::saying(&replies).await, Lobby::open("ws").await);
    let folder = Folder::playing("name: test", &model);
    let player = lobby.invite(&folder, &["strategy.yaml", "--name", "team", "--games", "1"]);
    let mut game = Game::as_seer(&lobby).await;

    let greeting = talk(0, 0, "ミナ", "よろしく。");
    assert_eq!(game.ask("TALK", json!({"talk_history": [greeting]})).await, "おはよう、ございます。");
    assert!(["のんびり屋", "30文字"].iter().all(|part| model.last_prompt().contains(part)));
    game.tell("DAILY_FINISH", json!({"talk_history": [greeting, talk(1, 0, "リン", "Over")]})).await;
    assert_eq!(game.ask("DIVINE", json!({})).await, "ミナト");

    game.morning(
        1,
        json!({"divine_result": {"day": 0, "agent": "アオイ", "target": "ミナト", "result": "HUMAN"}}),
    )
    .await;
    assert_eq!(game.ask("TALK", json!({"talk_history": null})).await, "Over");
    game.tell("SOMETHING_NEW", json!({})).await;
    assert_eq!(game.ask("VOTE", json!({})).await, "リン");
    game.info["status_map"]["ハルト"] = "DEAD".into();
    let divined = game.ask("DIVINE", json!({})).await;
    assert!(["ミナ", "リン"].contains(&&*divined), "the model names its own seat, so the fallback answers");
    game.assert_silent().await;
    game.morning(
        2,
        json!({"executed_agent": "ハルト", "vote_list": [{"day": 1, "agent": "ミナ", "target": "ハルト"}]}),
    )
    .await;
    game.finish().await;

    assert!(player.await.unwrap().is_success);
    let records = folder.records();
    let (night, result) = (&records[4]["arguments"], &records[5]["arguments"]);
    assert_eq!(night["availableTargets"], json!(["ミナ", "ミナト", "リン"]));
    assert_eq!(night["commonState"]["exiles"], json!([{"day": 1, "name": "ハルト"}]));
    assert_eq!(result["commonState"]["talks"], json!([{"day": 0, "speaker": "ミナ", "text": "よろしく。"}]));
    assert_eq!(result["commonState"]["votes"], json!([{"day": 1, "voter": "ミナ", "target": "ハルト"}]));
    assert_eq!(
        result["roleState"]["divinations"],
        json!([{"day": 0, "target": "ミナト", "isWerewolf": false}])
    );
    assert_eq!(result["result"]["winner"], "村人陣営");
}

#[tokio::test]
async fn a_wolf_keeps_both_of_the_first_days_whispers_and_spares_its_ally() {
    let (folder, lobby) = (Folder::new(), Lobby::open("ws").await);
    folder.write(
        "echo.yaml",
        "whisper: {reply: \"{{ whispers | map(attribute='text') | list }}\"}\nattack: {reply: ハルト}",
    );
    let _player = lobby.invite(&folder, &["echo.yaml", "--name", "team"]);
    let mut game =
        Game::start(lobby.accept().await, json!({"アオイ": "WEREWOLF", "ハルト": "WEREWOLF"}), 60_000).await;
    game.tell("DAILY_FINISH", json!({"whisper_history": [talk(0, 0, "ハルト", "朝")]})).await;
    assert_eq!(game.ask("WHISPER", json!({"whisper_history": [talk(0, 0, "ハルト", "夜")]})).await, "朝、夜");
    assert!(NAMES[2..].contains(&game.ask("ATTACK", json!({})).await.as_str()));

    folder.write("echo.yaml", "attack: {reply: リン}");
    while game.ask("ATTACK", json!({})).await != "リン" {
        assert!(folder.records().len() < 2000, "the saved strategy was never taken up");
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
}

#[tokio::test]
async fn a_silent_model_gives_way_to_the_fallback_at_the_servers_limit() {
    let (model, lobby) = (slow_model(Arc::default()).await, Lobby::open("ws").await);
    let folder = Folder::playing("name: test", &model);
    let _player = lobby.invite(&folder, &["--name", "team"]);
    let mut game = Game::start(lobby.accept().await, json!({"アオイ": "SEER"}), 400).await;
    game.morning(
        1,
        json!({"divine_result": {"day": 0, "agent": "アオイ", "target": "リン", "result": "WEREWOLF"}}),
    )
    .await;
    assert_eq!(game.ask("TALK", json!({})).await, "占い師COします。リンさんを占い、人狼でした。");
    assert_eq!(game.ask("VOTE", json!({})).await, "リン");
}

#[tokio::test]
async fn a_name_probe_or_the_end_of_a_phase_drops_the_pending_answer() {
    let release = Arc::<Notify>::default();
    let (model, lobby) = (slow_model(release.clone()).await, Lobby::open("ws").await);
    let folder = Folder::playing("vote: {reply: ミナ}", &model);
    let _player = lobby.invite(&folder, &["--name", "team"]);
    let mut game = Game::as_seer(&lobby).await;
    for (asked, (request, withdrawal)) in
        [("TALK", None), ("TALK_PHASE_START", Some("TALK_PHASE_END"))].into_iter().enumerate()
    {
        game.tell(request, json!({})).await;
        eventually(|| (model.seen().len() > asked).then_some(())).await.unwrap();
        match withdrawal {
            Some(request) => game.tell(request, json!({})).await,
            None => game.assert_silent().await,
        }
        assert_eq!(game.ask("VOTE", json!({})).await, "ミナ");
        release.notify_waiters();
        game.assert_silent().await;
    }
}

#[tokio::test]
async fn freeform_talk_answers_others_within_its_turns() {
    let (model, lobby) =
        (Endpoint::saying(&["一言目です。", "二言目です。", "Skip"]).await, Lobby::open("ws").await);
    let folder = Folder::playing("name: test", &model);
    let _player = lobby.invite(&folder, &["--name", "team"]);
    let mut game = Game::as_seer(&lobby).await;
    game.info["remain_count"] = 2.into();
    assert_eq!(game.ask("TALK_PHASE_START", json!({})).await, "一言目です。");
    game.tell("TALK_BROADCAST", json!({"new_talk": talk(0, 0, "アオイ", "一言目です。")})).await;
    let question = talk(1, 0, "ミナ", "どう思う？");
    assert_eq!(game.ask("TALK_BROADCAST", json!({"new_talk": question})).await, "二言目です。");
    game.tell("TALK_BROADCAST", json!({"new_talk": talk(2, 0, "リン", "まだある？")})).await;
    game.tell("TALK_PHASE_END", json!({})).await;
    game.tell("DAILY_FINISH", json!({"talk_history": [question]})).await;

    game.info["remain_count"] = 1.into();
    assert_eq!(game.ask("TALK_PHASE_START", json!({})).await, "Over", "a seat that passes must still say so");
    assert_eq!(model.last_prompt().matches("どう思う？").count(), 1);
}

#[tokio::test]
async fn spaces_count_only_where_the_server_counts_them() {
    let speech = "I am a seer and I say it is so. Yes.";
    for (counts, sent) in [(false, speech), (true, "I am a seer and I say it is")] {
        let (folder, lobby) = (Folder::new(), Lobby::open("ws").await);
        folder.write("strategy.yaml", format!("speak: {{reply: {speech}}}"));
        let _player = lobby.invite(&folder, &["--name", "team"]);
        let mut game = Game::as_seer(&lobby).await;
        game.setting["talk"]["max_length"]["count_spaces"] = counts.into();
        assert_eq!(game.ask("TALK", json!({"setting": game.setting})).await, sent);
    }
}

#[tokio::test]
async fn several_seats_rejoin_for_the_next_game() {
    let (folder, lobby) = (Folder::new(), Lobby::open("ws").await);
    let player = lobby.invite(&folder, &["rules", "--name", "team", "--seats", "2", "--games", "2"]);
    for _ in 0..2 {
        let (mut first, mut second) = (lobby.accept().await, lobby.accept().await);
        let probe = json!({"request": "NAME"});
        let mut names = [first.ask(&probe).await, second.ask(&probe).await];
        names.sort();
        assert_eq!(names, ["team1", "team2"]);
        for seat in [first, second] {
            Game::start(seat, json!({"アオイ": "SEER"}), 60_000).await.finish().await;
        }
    }
    assert!(player.await.unwrap().is_success);
    assert_eq!(folder.records().len(), 4);
}

#[tokio::test]
async fn a_token_is_sent_over_tls_and_never_shown() {
    let (acceptor, certificate) = self_signed();
    let (folder, mut lobby) = (Folder::new(), Lobby::open("wss").await);
    folder.write("certificate.pem", certificate).set("JINRO_AIWOLF_TOKEN=secret-in-env");
    lobby.url += "?token=secret-in-url";
    let player = lobby.invite(&folder, &["rules", "--name", "team"]);

    let stream = acceptor.accept(lobby.next_stream().await).await.unwrap();
    let (mut seat, opening) = Connection::upgrade(stream).await;
    assert_eq!(opening.uri(), "/ws?token=secret-in-url");
    assert_eq!(opening.headers()["authorization"], "Bearer secret-in-env");
    assert_eq!(seat.ask(&json!({"request": "NAME"})).await, "team");
    drop(seat);
    let stream = acceptor.accept(lobby.next_stream().await).await.unwrap();
    answer_with_status(stream, "401 Unauthorized").await;

    let output = player.await.unwrap();
    assert!(!output.is_success && output.stderr.contains("HTTP 401"), "{}", output.all());
    assert!(output.stderr.contains("JINRO_AIWOLF_TOKEN"), "{}", output.all());
    assert!(!output.all().contains("secret-in"), "{}", output.all());
}

async fn answer_with_status(mut stream: impl Transport, status: &str) {
    let mut request = Vec::new();
    while !request.ends_with(b"\r\n\r\n") {
        request.push(stream.read_u8().await.unwrap());
    }
    stream.write_all(format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\n\r\n").as_bytes()).await.unwrap();
    stream.flush().await.unwrap();
}

#[tokio::test]
async fn a_server_that_closes_before_the_first_game_is_waited_for_with_one_hint() {
    let (folder, lobby) = (Folder::new(), Lobby::open("ws").await);
    let player = lobby.invite(&folder, &["rules", "--name", "team", "--games", "1"]);
    drop(lobby.next_stream().await);
    answer_with_status(lobby.next_stream().await, "503 Service Unavailable").await;
    for _ in 0..2 {
        assert_eq!(lobby.accept().await.ask(&json!({"request": "NAME"})).await, "team");
    }
    Game::as_seer(&lobby).await.finish().await;
    let output = player.await.unwrap();
    assert!(output.is_success, "{}", output.all());
    assert_eq!(output.stderr.matches("closed the connection").count(), 1, "{}", output.all());
    assert_eq!(output.stderr.matches("JINRO_AIWOLF_TOKEN").count(), 1, "{}", output.all());
}

#[tokio::test]
async fn a_protocol_server_that_closes_before_the_first_game_is_waited_for_too() {
    let (folder, lobby) = (Folder::new(), Lobby::open("tcp").await);
    let player = lobby.invite(&folder, &["protocol", "--name", "team"]);
    for _ in 0..2 {
        assert_eq!(lobby.accept().await.ask(&json!({"request": "NAME"})).await, "team");
    }
    let mut seat = lobby.accept().await;
    for request in ["INITIALIZE", "FINISH"] {
        seat.tell(&json!({"request": request, "gameInfo": classic_info(1, "SEER", Value::Null)})).await;
    }
    drop(seat);
    let output = player.await.unwrap();
    assert!(output.is_success, "{}", output.all());
}

#[tokio::test]
async fn an_address_with_no_game_server_stops_at_once() {
    let (folder, lobby) = (Folder::new(), Lobby::open("ws").await);
    let player = lobby.invite(&folder, &["rules"]);
    answer_with_status(lobby.next_stream().await, "404 Not Found").await;
    let output = player.await.unwrap();
    assert!(!output.is_success && output.stderr.contains("Check the address"), "{}", output.all());
}

#[tokio::test]
async fn the_words_after_a_mention_keep_to_their_own_limit() {
    let (folder, lobby) = (Folder::new(), Lobby::open("ws").await);
    folder.write("strategy.yaml", "speak: {reply: おはよう。@リン なぜですか。理由を教えてください。}");
    let _player = lobby.invite(&folder, &["--name", "team"]);
    let mut game = Game::as_seer(&lobby).await;
    for (limit, sent) in
        [(-1, "おはよう。@リン なぜですか。理由を教えてください。"), (10, "おはよう。@リン なぜですか。")]
    {
        game.setting["talk"]["max_length"]["mention_length"] = limit.into();
        assert_eq!(game.ask("TALK", json!({"setting": game.setting})).await, sent);
    }
}

#[tokio::test]
async fn an_address_of_another_kind_is_refused() {
    let output = Folder::new().run(&["join", "ftp://127.0.0.1/?token=secret-in-url", "rules"]).await;
    assert!(!output.is_success && output.stderr.contains("ws://") && !output.all().contains("secret-in"));
}

fn classic_info(day: u32, role: &str, divined: Value) -> Value {
    json!({
        "agent": 2, "day": day, "roleMap": {"2": role}, "divineResult": divined, "executedAgent": -1,
        "statusMap": {"1": "ALIVE", "2": "ALIVE", "3": "ALIVE", "4": "ALIVE", "5": "ALIVE"},
        "lastDeadAgentList": [], "voteList": [], "talkList": [],
    })
}

/// Gives the seat turns, echoing each sentence to it, until it says `Over`.
async fn classic_talk(seat: &mut Connection) -> Vec<String> {
    let (mut said, mut history) = (Vec::new(), json!([]));
    for idx in 0..10 {
        let text = seat.ask(&json!({"request": "TALK", "gameInfo": null, "talkHistory": history})).await;
        if text == "Over" {
            break;
        }
        history = json!([{"idx": idx, "day": 1, "turn": idx, "agent": 2, "text": text}]);
        said.push(text);
    }
    said
}

#[tokio::test]
async fn the_classic_protocol_plays_a_set_on_one_connection() {
    let (folder, lobby) = (Folder::new(), Lobby::open("tcp").await);
    let player = lobby.invite(&folder, &["protocol", "--name", "team"]);
    let mut seat = lobby.accept().await;
    assert_eq!(seat.ask(&json!({"request": "NAME"})).await, "team");
    assert_eq!(seat.ask(&json!({"request": "ROLE"})).await, "none");
    let setting = json!({"timeLimit": -1, "roleNumMap": {"SEER": 1, "VILLAGER": 2, "POSSESSED": 1, "WEREWOLF": 1, "FOX": 0}});
    for role in ["SEER", "POSSESSED", "VILLAGER"] {
        let found =
            (role == "SEER").then(|| json!({"agent": 2, "day": 1, "target": 4, "result": "WEREWOLF"}));
        let (night, morning) = (classic_info(0, role, Value::Null), classic_info(1, role, json!(found)));
        seat.tell(&json!({"request": "INITIALIZE", "gameInfo": night, "gameSetting": setting})).await;
        seat.tell(&json!({"request": "DAILY_INITIALIZE", "gameInfo": morning})).await;
        let said = classic_talk(&mut seat).await;
        let verbs: Vec<_> = said.iter().map(|sentence| sentence.split(' ').next().unwrap()).collect();
        // The possessed's opening is drawn anew in each game.
        let claims = role == "SEER" || role == "POSSESSED" && verbs.len() > 1;
        assert_eq!(verbs, if claims { &["COMINGOUT", "DIVINED", "VOTE"][..] } else { &["VOTE"] });
        let vote = seat.ask(&json!({"request": "VOTE"})).await;
        let target = serde_json::from_str::<Value>(&vote).unwrap()["agentIdx"].clone();
        assert_eq!(said.last().unwrap(), &format!("VOTE Agent[0{target}]"));
        if role == "SEER" {
            assert_eq!(said[..2], ["COMINGOUT Agent[02] SEER", "DIVINED Agent[04] WEREWOLF"]);
            assert_eq!(vote, r#"{"agentIdx":4}"#);
        }
        seat.tell(&json!({"request": "FINISH", "gameInfo": morning})).await;
    }
    drop(seat);
    assert!(player.await.unwrap().is_success);
    assert!(folder.records().iter().all(|record| record["source"] != "fallback"));
}

#[tokio::test]
async fn a_lost_seat_leaves_the_others_playing_and_prose_is_not_sent_as_protocol() {
    let (folder, lobby) = (Folder::new(), Lobby::open("tcp").await);
    let player = lobby.invite(&folder, &["rules", "--name", "team", "--seats", "2"]);
    let mut lost = lobby.accept().await;
    let mut seat = lobby.accept().await;
    lost.tell(&json!({"request": "INITIALIZE", "gameInfo": classic_info(1, "SEER", Value::Null)})).await;
    drop(lost);
    seat.tell(&json!({"request": "INITIALIZE", "gameInfo": classic_info(1, "SEER", Value::Null)})).await;
    assert_eq!(classic_talk(&mut seat).await, [""; 0]);
    assert!(seat.ask(&json!({"request": "VOTE"})).await.contains("agentIdx"));
    drop(seat);
    let output = player.await.unwrap();
    assert!(!output.is_success && output.stderr.contains("`protocol`"), "{}", output.all());
}
