//! How large prompts are in real games, and how much of each a cache can hold from the seat's previous prompt:
//! as repeated text, and up to a breakpoint.
//!
//! `cargo bench --bench prefix -- FOLDER [URL]`, where the folder holds AIWolf logs. With the `/v1` URL
//! of a llama.cpp server of your own, one seat's prompts are also sent to it.

#[path = "../tests/it/support/mod.rs"]
mod support;

use std::collections::HashMap;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use support::{Endpoint, Folder, LoggedCall, LoggedGame, breakpoints_in, http, percentile, prompt_in};

/// Games of five end before this day.
const LATE: u32 = 3;
const PLAYERS: [&str; 2] = ["jinro", "JSON dump"];

/// One call, as each of `PLAYERS` puts it to a model.
struct Turn {
    seat: String,
    day: u32,
    tool: String,
    requests: [Value; 2],
}

/// A turn beside the same seat's turn before it.
struct Repeat {
    day: u32,
    is_new_tool: bool,
    is_new_day: bool,
    /// For each of `PLAYERS`.
    sizes: [Size; 2],
}

/// A prompt's characters.
#[derive(Clone, Copy)]
struct Size {
    all: usize,
    repeated: usize,
    to_breakpoint: usize,
}

async fn turns(game: &LoggedGame) -> Vec<Turn> {
    let is_english = game.results().all(|call| call.seat.is_ascii());
    let endpoint = Endpoint::saying(&["…"]).await;
    let folder =
        Folder::playing(if is_english { "extends: simple.en" } else { "extends: simple" }, &endpoint);
    let server = folder.set("OPENAI_MODEL=gpt-6-luna").serve(&[]).await;
    let mut turns = Vec::new();
    for LoggedCall { seat, day, tool, arguments: call, .. } in
        game.calls.iter().filter(|call| call.tool != "result")
    {
        server.call(tool, call).await;
        let ours = endpoint.take().remove(0).body;
        // What the players in `peers/` send, less their one line of instruction on each side.
        let dump = json!({"messages": [{"role": "system", "content": call.to_string()}, {"role": "user", "content": tool}]});
        turns.push(Turn { seat: seat.clone(), day: *day, tool: tool.clone(), requests: [ours, dump] });
    }
    turns
}

fn repeats(turns: &[Turn]) -> Vec<Repeat> {
    let mut latest = HashMap::new();
    let pairs = turns.iter().filter_map(|turn| Some((latest.insert(&turn.seat, turn)?, turn)));
    let repeat = |(before, now): (&Turn, &Turn)| Repeat {
        day: now.day,
        is_new_tool: before.tool != now.tool,
        is_new_day: before.day != now.day,
        sizes: [0, 1].map(|player| size(&before.requests[player], &now.requests[player])),
    };
    pairs.map(repeat).collect()
}

fn size(before: &Value, now: &Value) -> Size {
    let [text_before, text] = [before, now].map(prompt_in);
    // The provider writes at most four breakpoints and looks at the latest 80. One of each is its own.
    let written = breakpoints_in(before).into_iter().rev().take(3).collect::<Vec<_>>();
    let held = breakpoints_in(now).into_iter().rev().take(79).find(|prefix| written.contains(prefix));
    Size {
        all: text.chars().count(),
        repeated: text_before.chars().zip(text.chars()).take_while(|(a, b)| a == b).count(),
        to_breakpoint: held.map_or(0, |prefix| prefix.chars().count()),
    }
}

fn show<'a>(name: &str, repeats: impl Iterator<Item = &'a Repeat>) {
    let repeats: Vec<&Repeat> = repeats.collect();
    if repeats.is_empty() {
        return;
    }
    for (at, player) in PLAYERS.iter().enumerate() {
        let sizes = || repeats.iter().map(|repeat| repeat.sizes[at]);
        let all: usize = sizes().map(|it| it.all).sum();
        let share_of = |part: fn(Size) -> usize| 100.0 * sizes().map(part).sum::<usize>() as f64 / all as f64;
        let (share, marked) = (share_of(|it| it.repeated), share_of(|it| it.to_breakpoint));
        let shares: Vec<f64> = sizes().map(|it| 100.0 * it.repeated as f64 / it.all as f64).collect();
        let lowest = percentile(&shares, 0);
        let met = 100.0 * shares.iter().filter(|&&share| share >= 90.0).count() as f64 / repeats.len() as f64;
        println!(
            "{name:<22}{player:<10}{:>6}{:>12}{share:>9.1}%{lowest:>8.1}%{met:>13.1}%{marked:>16.1}%",
            repeats.len(),
            all / repeats.len()
        );
    }
}

/// Sends the prompts of the seat that acts last, in order, and asks for one token each.
async fn send(turns: &[Turn], url: &str) -> Result<()> {
    let seat = &turns.last().context("the game has no turn")?.seat;
    let own: Vec<&Turn> = turns.iter().filter(|turn| turn.seat == *seat).collect();
    for (at, player) in PLAYERS.iter().enumerate() {
        let started = Instant::now();
        let mut tokens = 0;
        let mut cached = 0;
        for turn in &own {
            let request = http().post(format!("{url}/chat/completions"));
            let reply = request
                .json(&json!({"messages": turn.requests[at]["messages"], "max_tokens": 1}))
                .send()
                .await?;
            let usage = reply.error_for_status()?.json::<Value>().await?["usage"].take();
            tokens += usage["prompt_tokens"].as_u64().context("no usage")?;
            cached += usage["prompt_tokens_details"]["cached_tokens"].as_u64().context("no cached_tokens")?;
        }
        println!(
            "{player}: {} calls in {:.1?}, {tokens} prompt tokens, {cached} cached",
            own.len(),
            started.elapsed()
        );
    }
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let Some(folder) = arguments.next() else {
        println!("Give a folder of AIWolf logs: cargo bench --bench prefix -- FOLDER");
        return Ok(());
    };
    let logs = LoggedGame::all_in(Path::new(&folder)).await;
    let mut all = Vec::new();
    for log in &logs {
        all.extend(repeats(&turns(log).await));
    }
    println!(
        "{:<32}{:>6}{:>12}{:>10}{:>9}{:>14}{:>17}",
        format!("{} games", logs.len()),
        "calls",
        "characters",
        "repeated",
        "lowest",
        "calls at 90%",
        "to a breakpoint"
    );
    let late = || all.iter().filter(|repeat| repeat.day >= LATE);
    show("all days", all.iter());
    show(&format!("from day {LATE}"), late());
    show("  and a new tool", late().filter(|repeat| repeat.is_new_tool));
    show("  and after a night", late().filter(|repeat| repeat.is_new_day));
    if let Some((url, log)) = arguments.next().zip(logs.first()) {
        println!("One seat of {}", log.path.display());
        send(&turns(log).await, &url).await?;
    }
    Ok(())
}
