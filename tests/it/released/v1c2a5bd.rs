//! What release 1c2a5bd stored and accepted.
//!
//! In `folder`, a user served `strategy.yaml` with the policies 最初, 二番目, 最初 again and 今, in that order, and
//! then `twin.yaml`, which has the same `name`. They then drilled `drilled.yaml`, had `strategy.yaml` coached,
//! finished one practice run and interrupted another. The model was a scripted one on loopback.

use std::collections::BTreeSet;
use std::fs::File;
use std::time::{Duration, SystemTime};

use chrono::{Local, TimeDelta};
use regex::Regex;
use serde_json::{Value, json};

use super::{Release, assert_call_logs_open_whole, keeps, lines_of_json};
use crate::support::*;

const RELEASE: Release = Release("1c2a5bd");

/// These two are in the stored `.env`, as is `STUDIO_TOKEN`. Nothing is ever sent to this URL.
const STORED_URL: &str = "http://127.0.0.1:18924/v1";
const GAME_MASTER_TOKEN: &str = "master-token-4711";

/// The version of `strategy.yaml` with the policy 最初. It played last before the present one, though 二番目 is newer.
const VERSION_BEFORE: &str = "e96eb233e146";
const NOTES: &str = "ミナは人狼のとき誰かをかばう。";
const TWINS_NOTES: &str = "リンは人狼のとき口数が減る。";
/// The answer that was paid for when `drilled.yaml` was drilled on `one-scene.yaml`.
const KEPT_ANSWER: &str = "folder/logs/drills/answer-e891d79facb3.json";

/// A copy of the user's folder, whose model is now at `endpoint`.
fn stored_folder(endpoint: &Endpoint) -> Folder {
    let folder = RELEASE.copy_of("folder");
    // Git keeps no times, and the order of versions and drafts rests on them.
    let mut time = SystemTime::now() - Duration::from_secs(3600);
    for name in RELEASE.text("oldest-first.txt").lines() {
        File::options().write(true).open(folder.path(name)).unwrap().set_modified(time).unwrap();
        time += Duration::from_secs(10);
    }
    // Git ignores a file that is named `.env`.
    folder.write(".env", folder.read("dot-env").replace(STORED_URL, &endpoint.url));
    folder
}

/// For a test that does not look at what the model is asked.
async fn any_stored_folder() -> Folder {
    stored_folder(&Endpoint::saying(&["<say>こんにちは。</say>"]).await)
}

/// Runs a command that must succeed, and gives what it printed.
async fn run(folder: &Folder, command: &str) -> String {
    let output = folder.run(&command.split(' ').collect::<Vec<_>>()).await;
    assert!(output.is_success, "jinro {command}: {}", output.all());
    output.stdout
}

async fn run_for_json(folder: &Folder, command: &str) -> Value {
    run(folder, command).await.parse().unwrap()
}

/// Calls a tool as the game master, with the arguments in `calls/NAME.json`.
async fn call_tool(server: &Server, tool: &str, name: &str) -> String {
    let request = tool_call(1, tool, &RELEASE.json(&format!("calls/{name}.json")));
    let response = server.post("/mcp").bearer_auth(GAME_MASTER_TOKEN).json(&request).send().await.unwrap();
    let response: Value = response.json().await.unwrap();
    response["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{response}")).to_owned()
}

/// The `field` of each item of a list.
fn each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap_or_else(|| panic!("{list}")).iter().map(|item| item[field].clone()).collect()
}

#[tokio::test]
async fn its_call_logs_open_whole() {
    assert_call_logs_open_whole(&any_stored_folder().await, 15).await;
}

#[tokio::test]
async fn its_games_are_reviewed_under_the_game_masters_ids() {
    let folder = any_stored_folder().await;
    let mut games: Vec<Value> =
        (1..=8).map(|night| json!({"id": format!("night-{night}"), "role": "村人", "won": true})).collect();
    games.extend([
        json!({"id": "wolf-game", "role": "人狼", "won": false, "counts": {"calls": 3, "fallbacks": 1}}),
        // Its calls are not in our own shape. The line is that of the version that answered.
        json!({"id": "guessed-game", "role": "占い師", "won": false, "strategy_version": VERSION_BEFORE, "moments": [
            {"kind": "vote_for_known_human", "line": {"file": "strategy.yaml", "text": "方針: 最初の方針。"}},
        ]}),
        json!({"id": "open-game", "role": "狩人", "won": null}),
        json!({"id": "twin-game", "role": "村人", "won": true}),
    ]);
    let review = run_for_json(&folder, "review --json").await;
    assert!(keeps(&review["games"], &json!(games)), "{review}");

    let one = run_for_json(&folder, "review --game guessed-game --json").await;
    assert_eq!(each(&one["games"], "id"), ["guessed-game"]);
    assert_eq!(lines_of_json(&run(&folder, "log --game wolf-game --jsonl").await).len(), 3);
}

/// Its habits held counts, which the learner cannot use. The games behind them are in its logs.
#[tokio::test]
async fn its_habits_are_learnt_again_from_its_logs_and_a_new_game_adds_to_them() {
    let folder = any_stored_folder().await;
    let games_learnt =
        async || run_for_json(&folder, "review --json").await["scouting"][0]["learnt"][0]["games"].clone();
    let server = folder.serve(&[]).await;
    server.prints("learnt again from the 11 games", 1).await;
    server.stop().await;
    assert_eq!(games_learnt().await, 11);
    let kept = files_under(&folder.path("logs/memory"));
    let kept = kept.iter().find(|file| file.extension().is_some_and(|it| it == "outdated")).unwrap();
    let stored = format!("folder/logs/memory/{}.json", kept.file_stem().unwrap().display());
    assert_eq!(std::fs::read_to_string(kept).unwrap(), RELEASE.text(&stored));

    let server = folder.serve(&[]).await;
    call_tool(&server, "result", "result").await;
    server.stop().await;
    assert_eq!(games_learnt().await, 12);
}

#[tokio::test]
async fn two_of_its_files_with_one_name_keep_their_own_notes() {
    let endpoint = Endpoint::saying(&["ハルト"]).await;
    let folder = stored_folder(&endpoint);
    // Only a strategy that writes notes is given them.
    folder.write("strategy.yaml", folder.read("strategy.yaml") + "結果:\n  learn: 癖をメモする。\n");
    // The twin goes first: were the list of files lost, it would take the notes of the other.
    for (file, own, others) in [("twin.yaml", TWINS_NOTES, NOTES), ("strategy.yaml", NOTES, TWINS_NOTES)] {
        call_tool(&folder.serve(&[file]).await, "vote", "vote").await;
        let prompt = endpoint.last_prompt();
        assert!(prompt.contains(own) && !prompt.contains(others), "{file}: {prompt}");
    }
}

#[tokio::test]
async fn its_memory_of_an_open_game_reaches_the_next_prompt() {
    let endpoint = Endpoint::saying(&["ハルト"]).await;
    let folder = stored_folder(&endpoint);
    call_tool(&folder.serve(&[]).await, "vote", "next-day").await;
    assert!(endpoint.last_prompt().contains("今夜はリンが狙われそうだ。"), "{}", endpoint.last_prompt());
}

#[tokio::test]
async fn its_settings_are_read() {
    let endpoint = Endpoint::saying(&["ハルト"]).await;
    let folder = stored_folder(&endpoint);
    let server = folder.serve(&[]).await;
    let stranger = server.post("/mcp").json(&tool_call(1, "vote", &call("村人", 1))).send().await.unwrap();
    assert_eq!(stranger.status(), 401);

    call_tool(&server, "vote", "vote").await;
    let request = &endpoint.seen()[0];
    assert_eq!(request.body["model"], "small");
    assert_eq!(request.headers["authorization"], "Bearer not-a-real-key");
    assert_eq!(request.headers["x-team"], "owls");
    assert_eq!(request.headers["x-table"], "nine");
}

#[tokio::test]
async fn its_token_count_is_held_against_the_daily_limit() {
    let count = RELEASE.text("folder/logs/tokens-2026-12-26.txt");
    let spent: u64 = count.lines().map(|line| line.parse::<u64>().unwrap()).sum();
    for (limit, requests) in [(spent, 0), (spent + 1, 1)] {
        let endpoint = Endpoint::saying(&["ハルト"]).await;
        let folder = stored_folder(&endpoint);
        folder.write(".env", folder.read(".env").replace("TOKENS=1000000", &format!("TOKENS={limit}")));
        // The server's date may differ from ours, at midnight or where `TZ` is set.
        for days in -1..=1 {
            let date = Local::now().date_naive() + TimeDelta::days(days);
            folder.write(&format!("logs/tokens-{date}.txt"), &count);
        }
        call_tool(&folder.serve(&[]).await, "vote", "vote").await;
        assert_eq!(endpoint.seen().len(), requests, "with a limit of {limit}");
    }
}

#[tokio::test]
async fn its_archived_versions_are_listed_by_when_they_last_played() {
    let folder = any_stored_folder().await;
    let present = folder.read("strategy.yaml");
    let parent = folder.read("parent.yaml");
    let [first, second] = [VERSION_BEFORE, "a52ee9f8d48a"]
        .map(|version| RELEASE.text(&format!("folder/logs/strategies/{version}.yaml")));
    folder.write("strategy.yaml", "extends: parent").write("parent.yaml", "name: edited");
    let server = folder.serve(&[]).await;

    // The versions of `twin.yaml` and `drilled.yaml` are not among them.
    let versions = server.studio("/api/versions?file=0").await;
    assert_eq!(each(&versions, "text"), ["extends: parent", &present, &first, &second]);
    let versions = server.studio("/api/versions?file=1").await;
    assert_eq!(each(&versions, "text"), ["name: edited", &parent]);
}

#[tokio::test]
async fn undo_puts_back_the_version_that_it_played_before() {
    let folder = any_stored_folder().await;
    run(&folder, "coach --undo").await;
    let before = RELEASE.text(&format!("folder/logs/strategies/{VERSION_BEFORE}.yaml"));
    assert_eq!(folder.read("strategy.yaml"), before);
}

#[tokio::test]
async fn a_bare_drill_compares_with_the_version_that_it_played_before() {
    let endpoint = Endpoint::saying(&["<say>こんにちは。</say>"]).await;
    run(&stored_folder(&endpoint), "drill --from one-scene.yaml").await;
    let prompts: Vec<String> = endpoint.seen().iter().map(Seen::prompt).collect();
    assert_eq!(prompts.len(), 2, "{prompts:?}");
    for policy in ["最初の方針。", "今の方針。"] {
        assert!(prompts.iter().any(|prompt| prompt.contains(policy)), "{prompts:?}");
    }
}

#[tokio::test]
async fn its_draft_and_named_version_are_listed_and_can_be_deleted() {
    let folder = any_stored_folder().await;
    let server = folder.serve(&[]).await;
    let mut expected = RELEASE.json("drafts.json");
    let listed = server.studio("/api/shelf").await;
    for (now, before) in listed.as_array().unwrap().iter().zip(expected.as_array_mut().unwrap()) {
        // A time is given in the server's own zone.
        let before = before.as_object_mut().unwrap().remove("time").unwrap();
        let [now, before] = [&now["time"], &before]
            .map(|time| chrono::DateTime::parse_from_rfc3339(time.as_str().unwrap()).unwrap());
        assert_eq!(now, before);
    }
    assert!(keeps(&listed, &expected), "{listed}");

    let deletion = json!({"id": expected[1]["id"], "keep": null});
    server.post("/api/shelf").bearer_auth(STUDIO_TOKEN).json(&deletion).send().await.unwrap();
    assert_eq!(each(&server.studio("/api/shelf").await, "label"), ["大会用"]);
}

/// An answer is kept under its endpoint's address, so this needs the stored one. An estimate sends nothing.
#[tokio::test]
async fn its_kept_answer_is_found_and_costs_nothing() {
    let folder = RELEASE.copy_of("folder");
    folder.write(".env", folder.read("dot-env"));
    let estimate = "drill drilled.yaml --from one-scene.yaml --estimate --json";
    let cost = run_for_json(&folder, estimate).await;
    assert!(keeps(&cost, &json!({"scenes": 1, "tokens": 0})), "{cost}");

    std::fs::remove_dir_all(folder.path("logs/drills")).unwrap();
    assert_ne!(run_for_json(&folder, estimate).await["tokens"], 0);
}

#[tokio::test]
async fn its_kept_answer_is_read() {
    let endpoint = Endpoint::saying(&["<say>こんにちは。</say>"]).await;
    let folder = stored_folder(&endpoint);
    let drill = "drill drilled.yaml --from one-scene.yaml --json";
    // One drill shows which file holds the answer of this endpoint. The stored answer then takes its place.
    std::fs::remove_dir_all(folder.path("logs/drills")).unwrap();
    run(&folder, drill).await;
    for path in files_under(&folder.path("logs/drills")) {
        if path.extension().is_some_and(|extension| extension == "json") {
            std::fs::copy(RELEASE.path(KEPT_ANSWER), path).unwrap();
        }
    }
    let report = run_for_json(&folder, drill).await;
    assert_eq!(report["scenes"][0]["answers"][0]["text"], "今日もよろしくお願いします。");
    assert_eq!(report["tokens"], 0);
    assert_eq!(endpoint.seen().len(), 1);
}

#[tokio::test]
async fn its_kept_and_typed_scenes_are_drilled() {
    let folder = any_stored_folder().await;
    folder.write("yes.yaml", "発言: {reply: 占い師COします。}\n投票: {reply: Mina}\n");
    folder.write("no.yaml", "発言: {reply: こんにちは。}\n投票: {reply: Bob}\n");
    let report = run_for_json(&folder, "drill no.yaml yes.yaml --from scenes --json").await;
    let judged = json!([{"meets_expectations": false}, {"meets_expectations": true}]);
    let expected = [
        json!({"id": "scenes/typed.yaml:1", "role": "人狼", "tool": "speak", "day": 1, "seat": "アオイ",
            "turning_point": "called_wolf", "answers": judged}),
        json!({"id": "scenes/typed.yaml:7", "role": "占い師", "tool": "vote", "day": 2, "seat": "Alice",
            "last_talks": ["Bob: Good morning.", "Mina: I trust Bob."], "answers": judged}),
        // Kept by `jinro log --save`.
        json!({"id": "scenes/kept.yaml:3", "role": "人狼", "last_talks": ["ミナ: おはようございます。"]}),
    ];
    for scene in expected {
        assert!(
            report["scenes"].as_array().unwrap().iter().any(|now| keeps(now, &scene)),
            "{scene}\n{report}"
        );
    }

    // Kept by the studio, from a call that is not in our own shape.
    let prompt = run(&folder, "preview hybrid --input scenes/e779580391ad.yaml").await;
    assert!(prompt.contains("アオイ（占い師）") && prompt.contains("様子を見ます。"), "{prompt}");
}

#[tokio::test]
async fn its_coaching_can_still_be_applied() {
    for edit in 1..=2 {
        let folder = any_stored_folder().await;
        run(&folder, &format!("coach --apply {edit}")).await;
        assert_eq!(folder.read("strategy.yaml"), RELEASE.text(&format!("applied-{edit}.yaml")));
    }
}

#[tokio::test]
async fn its_finished_run_gives_back_every_call_to_the_letter() {
    RELEASE.assert_finished_run_gives_back_its_calls(&any_stored_folder().await).await;
}

#[tokio::test]
async fn its_interrupted_run_goes_on_to_the_games_that_it_would_have_played() {
    let command = "tournament fixed.yaml fixed.yaml fixed.yaml fixed.yaml fixed.yaml --players 5 --games 10 --seed 7 --json";
    let played = any_stored_folder().await.run(&command.split(' ').collect::<Vec<_>>()).await;
    assert!(played.stderr.contains("Resuming with 2 of 10 games played"), "{}", played.stderr);
    let report: Value = played.stdout.parse().unwrap();
    assert!(keeps(&report["games"], &RELEASE.json("uninterrupted-games.json")));
}

/// Those that 40b822b had too, to the letter, are in its folder.
#[tokio::test]
async fn its_shipped_and_documented_strategies_load_and_render() {
    let folder = Folder::new();
    let strategies = files_under(&RELEASE.path("strategies"));
    assert!(strategies.len() > 20);
    folder.run(&["init"]).await;
    for path in strategies {
        folder.write("old.yaml", std::fs::read(&path).unwrap());
        let shown = folder.run(&["preview", "old.yaml"]).await;
        assert!(shown.is_success, "{}: {}", path.display(), shown.all());
    }
}

/// Each text in `conditions/*.yaml` is a `<<label>>`. A line of `conditions-sent.txt` is a command, and the labels
/// that it printed. The strategies use every wording in the reference's table, with sides and additions.
#[tokio::test]
async fn its_conditional_texts_are_sent_where_they_were_and_nowhere_else() {
    let folder = RELEASE.copy_of("conditions");
    let label = Regex::new("<<(.*?)>>").unwrap();
    for line in RELEASE.text("conditions-sent.txt").lines() {
        let (command, expected) = line.split_once(':').unwrap();
        let prompt = run(&folder, command).await;
        let sent: BTreeSet<&str> =
            label.captures_iter(&prompt).map(|it| it.get(1).unwrap().as_str()).collect();
        assert_eq!(sent, expected.trim().split_terminator(", ").collect(), "jinro {command}");
    }
}

#[tokio::test]
async fn its_commands_keep_their_flags() {
    RELEASE.assert_flags_are_kept().await;
}

/// The requests are empty, so most are refused for that. None may be refused for its path, method or token.
#[tokio::test]
async fn its_routes_are_served() {
    let folder = any_stored_folder().await;
    let server = folder.serve(&[]).await;
    for route in RELEASE.text("routes.txt").lines() {
        let (method, path) = route.split_once(' ').unwrap();
        let request = if method == "GET" { server.get(path) } else { server.post(path) };
        let is_studio = path == "/" || path.starts_with("/api/");
        let token = if is_studio { STUDIO_TOKEN } else { GAME_MASTER_TOKEN };
        let status = request.bearer_auth(token).send().await.unwrap().status().as_u16();
        assert!(![401, 404, 405].contains(&status), "{route}: {status}");
    }
}

/// Adds `PATH TYPE` for `value` and all that is in it, such as `$.games[].won boolean`. A field that was
/// frozen as `null` may have any type, so every path is added with `null` too.
fn add_fields(value: &Value, path: &str, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            for item in items {
                add_fields(item, &format!("{path}[]"), fields);
            }
            "array"
        }
        Value::Object(entries) => {
            for (key, item) in entries {
                add_fields(item, &format!("{path}.{key}"), fields);
            }
            "object"
        }
    };
    fields.extend([format!("{path} {kind}"), format!("{path} null")]);
}

/// A file in `fields` is a command, and then the path and the type of each field that it printed.
#[tokio::test]
async fn its_json_outputs_keep_their_fields() {
    // The coach needs this reply. As a player's speech it is a poor one, which gives the coach something to mend.
    let endpoint = Endpoint::saying(&[&RELEASE.text("coach-reply.json")]).await;
    let files = files_under(&RELEASE.path("fields"));
    assert_eq!(files.len(), 10);
    for file in files {
        let frozen = std::fs::read_to_string(file).unwrap();
        let (command, expected) = frozen.strip_prefix("jinro ").unwrap().split_once('\n').unwrap();
        let printed = run(&stored_folder(&endpoint), command).await;
        let mut fields = BTreeSet::new();
        for value in serde_json::Deserializer::from_str(&printed).into_iter() {
            add_fields(&value.unwrap(), "$", &mut fields);
        }
        let missing: Vec<&str> = expected.lines().filter(|field| !fields.contains(*field)).collect();
        assert!(missing.is_empty(), "jinro {command} no longer prints {missing:#?}");
    }
}
