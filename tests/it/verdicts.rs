//! What a drill's verdict covers, and what it must not rest on.

use std::future::ready;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::drills::json;
use crate::support::obedient::{Obedient, answer, edited};
use crate::support::*;

const DRILL: &str = "drill a.yaml b.yaml --from games --tool vote";

fn last_of(tool: &str) -> String {
    format!(
        "extends: rules\n{tool}:\n  reply: '{{{{ counsel.{tool} | select(\"in\", targets) | list | last }}}}'"
    )
}

fn remarks(report: &Value) -> String {
    report["remarks"].to_string()
}

#[tokio::test]
async fn a_mixed_edit_is_judged_whole_with_its_parts_beside_it_and_within_its_scope() {
    let folder = Folder::new();
    folder.write("a.yaml", last_of("guard")).write("b.yaml", last_of("vote"));
    let report = json(&folder, "drill a.yaml b.yaml --players 9 --role 狩人").await;
    let parts: Vec<_> =
        report["clear_parts"].as_array().unwrap().iter().map(|it| [&it["tool"], &it["verdict"]]).collect();
    assert_eq!(parts, [["vote", "worse"], ["guard", "better"]]);
    let gaps: Vec<f64> =
        report["parts"].as_array().unwrap().iter().map(|it| it["gap"].as_f64().unwrap()).collect();
    let whole = report["comparison"]["gap"]["value"].as_f64().unwrap();
    // Spread over all nine seats, neither part would be over 0.3.
    assert!(
        gaps.iter().all(|gap| gap.abs() > 0.6) && (gaps.iter().sum::<f64>() - whole).abs() < 1e-9,
        "{gaps:?}"
    );
    assert!(remarks(&report).contains("a game as the bodyguard"), "{}", remarks(&report));
}

#[tokio::test]
async fn an_edit_that_no_scene_shows_is_called_untested_and_never_the_same() {
    let endpoint = Endpoint::saying(&["アオイ"]).await;
    let folder = Folder::playing("name: x", &endpoint).with_games(1).await;
    let thinking =
        |prompt: &str, more: &str| format!("vote:\n  think: 考える。\n  prompt: '{prompt}'\n  {more}");
    folder.write("a.yaml", thinking("選ぶ。", ""));
    for (b, untested) in [
        (thinking("選ぶ。", "fallback: '{{ targets | last }}'"), json!(["fallback"])),
        (thinking("選ぶ。", "remember_days: 2"), json!(["remember_days"])),
        (thinking("選ぶ。{% if 記憶 %}急ぐ。{% endif %}", ""), json!(["memory"])),
        (thinking("選ぶ。{% if \"黒\" in analysis %}急ぐ。{% endif %}", ""), json!([])),
    ] {
        let report = json(folder.write("b.yaml", &b), DRILL).await;
        assert_eq!(
            (&report["comparison"]["verdict"], &report["untested"]),
            (&json!("not_known_yet"), &untested),
            "{b}"
        );
        assert!(remarks(&report).contains("was not tested") && endpoint.seen().is_empty(), "{b}");
    }
    folder.write("b.yaml", thinking("選ぶ。{% if analysis %}急ぐ。{% endif %}", ""));
    assert_eq!(json(&folder, DRILL).await["ties"], 0);
    assert!(endpoint.seen().iter().any(|seen| seen.prompt().contains("急ぐ。")));
}

#[tokio::test]
async fn a_scene_that_met_an_outage_is_left_out_counted_and_asked_again_later() {
    type Trouble = fn(&Seen) -> Option<Response>;
    fn long_wait() -> Response {
        ([("retry-after", "300")], failure(429, json!({}))).into_response()
    }
    let troubles: [(&str, &str, Trouble); 4] = [
        ("rate limit", "", |_| Some(long_wait())),
        ("gateway", "", |_| Some(says("Error: 503 Service Unavailable"))),
        ("backup", "backup_model: spare\n", |seen| (seen.body["model"] != "spare").then(long_wait)),
        ("think", "村人: {vote: {think: まず考える。}}\n", |seen| {
            seen.prompt().contains("まず考える。").then(|| says("Error: 503"))
        }),
    ];
    for (name, more, trouble) in troubles {
        let is_down = Arc::new(AtomicBool::new(true));
        let down = is_down.clone();
        let endpoint = Endpoint::start(move |seen| {
            let prompt = seen.prompt();
            let is_hit =
                down.load(Ordering::Relaxed) && prompt.contains("落ち着いて") && prompt.contains("今は2日目");
            let reply = || {
                if prompt.contains("まず考える。") {
                    says("考えた。")
                } else {
                    says(&answer(&prompt))
                }
            };
            ready(is_hit.then(|| trouble(&seen)).flatten().unwrap_or_else(reply))
        })
        .await;
        let folder = Folder::playing("name: x", &endpoint).with_games(5).await;
        let strategy = |sentence| edited("policy", sentence).replace("村人: 根拠を示す。\n", "") + more;
        folder.write("a.yaml", strategy("")).write("b.yaml", strategy("落ち着いて話す。"));

        let during = json(&folder, DRILL).await;
        let (left_out, scenes) = (during["left_out"].as_u64().unwrap(), during["scenes"].as_array().unwrap());
        assert!(left_out > 0 && remarks(&during).contains("left out"), "{name}");
        assert!(scenes.iter().all(|it| it["answers"][1]["is_fallback"] == false), "{name}");

        is_down.store(false, Ordering::Relaxed);
        endpoint.take();
        let after = json(&folder, DRILL).await;
        assert_eq!(after["left_out"], 0, "{name}");
        assert!(after["scenes"].as_array().unwrap().len() as u64 >= scenes.len() as u64 + left_out, "{name}");
        assert!(endpoint.seen().iter().any(|seen| seen.prompt().contains("今は2日目")), "{name}");
    }
}

#[tokio::test]
async fn points_off_are_shown_apart_from_the_gap() {
    let model = Obedient::start().await;
    let folder = model.folder().with_games(20).await;
    folder.write("b.yaml", edited("占い師", "結果を逆に言う。"));
    let report = json(&folder, "drill a.yaml b.yaml --from games --tool speak").await;
    let (gap, faults) = (&report["comparison"]["gap"], &report["comparison"]["faults"]);
    // The check stops each false result, and the fallback tells the true one.
    assert!(faults["high"].as_f64() < Some(0.0) && gap["high"].as_f64() > Some(0.0), "{gap} {faults}");
    assert!(remarks(&report).contains("B has clearly more faults"));
}

#[tokio::test]
async fn a_users_own_scene_is_shown_and_paid_for_once_even_where_the_edit_leaves_it_alone() {
    let endpoint = Endpoint::saying(&["<say>違います。</say>"]).await;
    let folder = Folder::playing("name: x", &endpoint);
    folder.write("mine.yaml", "役職: 人狼\n期待: 占い師を名乗る\n").write("b.yaml", "狩人: 黙って守る。");
    let printed = folder.run(&["drill", "strategy.yaml", "b.yaml", "--from", "mine.yaml"]).await.stdout;
    assert!(
        ["Your scenes:", "× mine.yaml", "was not tested"].iter().all(|it| printed.contains(it)),
        "{printed}"
    );
    assert_eq!(endpoint.seen().len(), 1);
}
