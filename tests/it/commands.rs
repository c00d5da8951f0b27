//! The author's loop: `init`, `check`, `preview`, `try`, `log` and `replay`.

use serde_json::{Value, json};

use crate::support::*;

fn holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[tokio::test]
async fn init_writes_a_working_pair_in_either_language_and_overwrites_nothing() {
    for (language, verdict) in [("en", "rendered in"), ("ja", "通りの場面")] {
        let folder = Folder::new();
        assert!(folder.run(&["init", "--lang", language]).await.is_success);
        let checked = folder.run(&["check"]).await;
        assert!(checked.is_success && checked.stdout.starts_with("OK"), "{}", checked.all());
        holds(&checked.stdout, &[verdict]);

        folder.write("strategy.yaml", "name: mine\n").write(".env", "OPENAI_MODEL=mine\n");
        assert!(folder.run(&["init"]).await.is_success);
        assert_eq!(
            [folder.read("strategy.yaml"), folder.read(".env")],
            ["name: mine\n", "OPENAI_MODEL=mine\n"]
        );
    }
}

#[tokio::test]
async fn a_hidden_txt_ending_is_noticed() {
    let folder = Folder::new();
    folder.write("strategy.yaml.txt", "name: メモ帳\n");
    holds(&folder.run(&["check"]).await.all(), &["OK: メモ帳", "Notepad"]);
    holds(&folder.run(&["check", "strategy.yaml"]).await.all(), &["strategy.yaml.txt"]);
}

#[tokio::test]
async fn a_mistyped_command_is_not_taken_for_a_file() {
    holds(&Folder::new().run(&["chekc"]).await.stderr, &["`check`"]);
}

#[tokio::test]
async fn check_gives_every_problem_with_its_line_and_never_the_key() {
    let folder = Folder::new();
    let key = format!("sk-proj-{}", "a1B2".repeat(10));
    folder.write(
        "s.yaml",
        format!("name: a\n霊媒士: b\nspeak: '{{% if day > 9 %}}{{{{ mee }}}}{{% endif %}}'\npolicy: {key}\n"),
    );
    let checked = folder.run(&["check", "s.yaml"]).await;
    assert!(!checked.is_success && !checked.all().contains(&key));
    holds(&checked.stdout, &["s.yaml:2:", "`霊媒師`", "s.yaml:3:", "`me`", "s.yaml:4:"]);
}

#[tokio::test]
async fn check_finds_a_template_that_fails_in_only_one_scene() {
    let folder = Folder::new();
    folder.write(
        "strategy.yaml",
        "name: a\n狩人:\n  guard: '{% if day == 3 %}{{ talks[999].text }}{% endif %}'\n",
    );
    let checked = folder.run(&["check"]).await;
    assert!(!checked.is_success);
    holds(&checked.stdout, &["strategy.yaml:3:", "guard, bodyguard, day 3"]);
}

#[tokio::test]
async fn a_name_set_in_each_branch_is_known_after_them() {
    let folder = Folder::new();
    let reply = "{% if day == 1 %}{% set 挨拶 = '初めまして' %}{% else %}{%- set 挨拶='おはよう' %}{% endif %}{{ 挨拶 }}";
    folder.write("strategy.yaml", format!("speak:\n  reply: |\n    {reply}\n"));
    assert_eq!(folder.run(&["try", "speak"]).await.stdout, "おはよう\n");
}

#[tokio::test]
async fn check_prices_a_game_and_thinking_costs_more() {
    let folder = Folder::new();
    folder.set("JINRO_YEN_INPUT=1000\nJINRO_YEN_OUTPUT=1000");
    let mut totals = Vec::new();
    for strategy in ["simple", "two-stage"] {
        let text = folder.run(&["check", strategy]).await.stdout;
        let line = text.lines().find(|line| line.contains("A game of 9")).unwrap();
        let numbers: Vec<f64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        let [tokens, yen] = numbers[..] else { panic!("{line}") };
        assert!((tokens / 1000.0 - yen).abs() <= 1.0, "{line}");
        totals.push(tokens);
    }
    assert!(totals[1] > 1.5 * totals[0], "{totals:?}");
}

#[tokio::test]
async fn preview_prints_exactly_what_try_sends() {
    let endpoint = Endpoint::saying(&["こんにちは。"]).await;
    let folder = Folder::playing("狂人: 嘘をつく。\n", &endpoint);
    let scene = ["strategy.yaml", "発言", "--role", "裏切り者", "--day", "3"];
    let preview = folder.run(&[&["preview"], &scene[..]].concat()).await.stdout;
    assert!(endpoint.seen().is_empty());
    assert_eq!(folder.run(&[&["try"], &scene[..]].concat()).await.stdout, "こんにちは。\n");
    let sent = &endpoint.seen()[0].body["messages"];
    let [system, user] = [0, 1].map(|at| sent[at]["content"].as_str().unwrap());
    assert_eq!(preview, format!("[system]\n{system}\n\n[user]\n{user}\n"));
    holds(&preview, &["嘘をつく。", "3日目"]);
}

#[tokio::test]
async fn call_files_and_settings_open_in_any_encoding() {
    let endpoint = Endpoint::saying(&["ミナ"]).await;
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let shift_jis = |text: &str| encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    let with_bom = |text: &str| format!("\u{feff}{text}").into_bytes();
    for encode in [&utf16 as &dyn Fn(&str) -> Vec<u8>, &shift_jis, &with_bom] {
        let folder = Folder::new();
        folder.write(
            "call.json",
            encode(&format!("```json\n{:#}\n```", call("村人", 1)).replace('\n', "\r\n")),
        );
        folder.write(".env", encode(&format!("# 設定\r\nOPENAI_BASE_URL={}\r\n", endpoint.url)));
        let tried = folder.run(&["try", "simple", "vote", "--input", "call.json"]).await;
        assert_eq!(tried.stdout, "ミナ\n", "{}", tried.stderr);
        holds(&endpoint.last_prompt(), &["おはようございます。"]);
    }
}

/// A folder in which a speech and a vote have been served.
async fn after_two_calls(speech: &str) -> Folder {
    let folder = Folder::playing("vote: 迷ったらミナ。\n", &Endpoint::saying(&[speech, "ミナ"]).await);
    let server = folder.serve(&[]).await;
    server.call("speak", &call("占い師", 1)).await;
    server.call("vote", &call("占い師", 2)).await;
    folder
}

#[tokio::test]
async fn log_shows_selects_and_exports() {
    let folder = after_two_calls("こんにちは。").await;
    let records = folder.records();
    let vote = records[1]["id"].as_str().unwrap();
    holds(&folder.run(&["log"]).await.stdout, &["Game g1", "こんにちは。", vote]);
    assert!(!folder.run(&["log", "--tool", "投票"]).await.stdout.contains("こんにちは。"));
    holds(&folder.run(&["log", vote]).await.stdout, &["迷ったらミナ。", "Answer\nミナ"]);
    holds(&folder.run(&["log", "--games"]).await.stdout, &["g1: 2 calls, 0 fallbacks, 220 tokens"]);

    let exported = folder.run(&["log", "--jsonl"]).await.stdout;
    let arguments =
        exported.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["arguments"].take());
    assert_eq!(arguments.collect::<Vec<_>>(), [call("占い師", 1), call("占い師", 2)]);

    assert!(folder.run(&["log", vote, "--save", "scene.json"]).await.is_success);
    assert_eq!(serde_json::from_str::<Value>(&folder.read("scene.json")).unwrap(), call("占い師", 2));
    assert!(!folder.run(&["log", "--csv", "scene.json"]).await.is_success, "an export replaces nothing");
}

#[tokio::test]
async fn the_csv_opens_in_excel_with_formulas_as_text() {
    let folder = after_two_calls("=SUM(1,2)").await;
    folder.run(&["log", "--csv", "calls.csv"]).await;
    let text = folder.read("calls.csv");
    assert!(text.starts_with('\u{feff}') && text.ends_with("\r\n"));
    let answers =
        csv::Reader::from_reader(text.as_bytes()).into_records().map(|row| row.unwrap()[7].to_owned());
    assert_eq!(answers.collect::<Vec<_>>(), ["'=SUM(1,2)", "ミナ"]);
}

#[tokio::test]
async fn replay_sets_the_new_answer_beside_the_old_and_records_nothing() {
    let folder = after_two_calls("こんにちは。").await;
    folder.write("strategy.yaml", "speak: {reply: こんにちは。}\nvote: {reply: リン}\n");
    let replayed = folder.run(&["replay"]).await.stdout;
    holds(&replayed, &["speak: same", "vote: changed", "1 of 2 answers changed"]);
    assert!(replayed.lines().any(|line| line.split_whitespace().eq(["ミナ", "|", "リン"])), "{replayed}");
    assert_eq!(folder.records().len(), 2);
}

#[tokio::test]
async fn a_damaged_or_newer_record_hides_no_other() {
    let folder = after_two_calls("こんにちは。").await;
    let [first, second] = &folder.records()[..] else { panic!() };
    folder.write(
        "old.jsonl",
        format!("{first}\n{{\"version\": 1, \"id\n{}\n{second}\n", json!({"version": 99})),
    );
    let shown = folder.run(&["log", "--from", "old.jsonl"]).await;
    holds(&shown.stdout, &["こんにちは。", "vote → ミナ"]);
    holds(&shown.stderr, &["old.jsonl:2:", "old.jsonl:3: skipped a record from a newer jinro"]);
}

/// The files in `tests/cases/v1` were written by the first release, and must never be changed.
#[tokio::test]
async fn records_of_format_1_open_whole() {
    let (folder, stored) = (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/v1"));
    let calls = format!("{stored}/calls.jsonl");
    let exported = folder.run(&["log", "--from", &calls, "--jsonl"]).await.stdout;
    let (before, now): (Value, Value) =
        (serde_json::from_str(&std::fs::read_to_string(&calls).unwrap()).unwrap(), exported.parse().unwrap());
    for (field, value) in before.as_object().unwrap().iter().filter(|(field, _)| *field != "time") {
        assert_eq!(&now[field], value, "{field}");
    }
    let game =
        folder.run(&["log", "--from", &format!("{stored}/game.jsonl"), "--tool", "result", "--jsonl"]).await;
    let results: Vec<Value> = game.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(results.len(), 5, "{}", game.stderr);
    assert_eq!(results[0]["arguments"]["result"]["winner"], "村人陣営");
}

#[tokio::test]
async fn replay_spends_nothing_on_the_seats_that_filled_a_table() {
    let folder = Folder::new();
    folder.run(&["play", "random", "--players", "5", "--seed", "1"]).await;
    let own = folder.run(&["log", "--tool", "vote"]).await.stdout.matches(" random |").count();
    assert!(own > 0);
    holds(&folder.run(&["replay", "rules", "--tool", "vote"]).await.stdout, &[&format!(" of {own} answers")]);
}

#[tokio::test]
async fn a_call_of_ones_own_does_not_hide_what_fails_in_the_scenes() {
    let folder = Folder::new();
    folder.write("call.json", call("村人", 1).to_string());
    for own_shape in ["", "\nvote: '{{ input.commonState.todayStatus.day }}日目'"] {
        folder.write("strategy.yaml", format!("人狼: 私は{{{{ me.name }}}}。{own_shape}"));
        for args in [&["check"][..], &["check", "--input", "call.json"]] {
            let checked = folder.run(args).await;
            assert!(!checked.is_success && checked.stdout.contains("strategy.yaml:1:"), "{}", checked.all());
        }
    }
}

#[tokio::test]
async fn the_env_beside_a_strategy_sets_the_language_and_may_hold_an_aiwolf_token() {
    let folder = Folder::new();
    folder
        .write("team/a.yaml", "extends: random")
        .write("team/.env", "JINRO_LANG=ja\nJINRO_AIWOLF_TOKEN=abc");
    for (args, expected) in [
        (&["preview", "team/a.yaml", "vote"][..], "モデルは使いません"),
        (&["play", "rules", "team/a.yaml", "--players", "5"], "記録:"),
        (&["check", "team/a.yaml"], "場面で確かめました"),
    ] {
        let printed = folder.run(args).await.all();
        assert!(printed.contains(expected) && !printed.contains("JINRO_AIWOLF_TOKEN"), "{printed}");
    }
}

#[tokio::test]
async fn the_calls_of_two_processes_in_one_folder_are_read_in_order() {
    let (folder, token) = (Folder::new(), "studio-token-0123456789");
    folder
        .write("strategy.yaml", "speak: {reply: 'no.{{ input.n }}'}")
        .set(&format!("JINRO_STUDIO_TOKEN={token}"));
    let servers = [folder.serve(&[]).await, folder.serve(&[]).await];
    for n in 0..5 {
        servers[n % 2].call("speak", &json!({"n": n})).await;
        for server in &servers {
            let watched: Value =
                server.get("/api/calls").bearer_auth(token).send().await.unwrap().json().await.unwrap();
            assert_eq!(
                (watched.as_array().unwrap().len(), &watched[0]["answer"]),
                (n + 1, &json!(format!("no.{n}")))
            );
        }
    }
    for (flags, expected) in [(&["--last", "1"][..], "4"), (&["--last", "3"], "234"), (&[], "01234")] {
        let printed = folder.run(&[&["log", "--jsonl"], flags].concat()).await.stdout;
        let numbers =
            printed.lines().map(|line| line.parse::<Value>().unwrap()["arguments"]["n"].to_string());
        assert_eq!(numbers.collect::<String>(), expected);
    }
}

#[tokio::test]
async fn an_aiwolf_log_is_read_as_calls_however_it_was_saved() {
    let (folder, log) = (Folder::new(), include_str!("../cases/aiwolf/natural.log").replace('\n', "\r\n"));
    let utf16: Vec<u8> = format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("games/a.log", &log).write("games/b.log", utf16).write("games/console.log", "Reloaded");
    let shown = folder.run(&["log", "--from", "games", "--role", "seer", "--tool", "divine"]).await;
    holds(&shown.stdout, &["games/a", "games/b"]);
    assert_eq!(shown.stdout.matches("day 1 アオイ (seer) divine → カイ").count(), 2, "{}", shown.all());
    assert!(!shown.stderr.contains("skipped"), "{}", shown.stderr);
}
