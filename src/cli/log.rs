//! `jinro log`: recorded calls to read, to export, or to keep as a scene.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use chrono::{DateTime, Local};
use indexmap::IndexMap;

use super::common::{StrategyArg, export, note, print, show_messages};
use super::selection::SelectionArgs;
use crate::authoring::load;
use crate::files::{Files, is_yaml};
use crate::lab::drill::typed;
use crate::lab::review::{reading, reasoning};
use crate::player::{CallRecord, Source};
use crate::records::{CallSummary, GameCounts, GameId, GameSorter, ViewedCall, view_at};
use crate::strategy::Strategy;
use crate::text::{excerpt, printable};
use crate::werewolf::Werewolf;
use crate::werewolf::table::Table;

const USUAL_CALLS: usize = 50;
/// Excel refuses a cell of more than 32,767 UTF-16 units.
const MAX_CELL_CHARS: usize = 16_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("output").args(["games", "full", "csv", "jsonl", "save"]))]
pub struct LogArgs {
    #[arg(value_name = "CALL", help = tr!("A call's id: show its prompt, analysis and replies", "呼び出しの ID。プロンプト、分析、返事をすべて表示する"))]
    id: Option<String>,
    #[arg(long, help = tr!("List the games, one a line", "対戦を1行ずつ一覧する"))]
    games: bool,
    #[arg(long, help = tr!("Show every selected call in full", "選んだ呼び出しをすべて詳しく表示する"))]
    full: bool,
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-", help = tr!("Export a CSV that Excel opens", "Excel で開ける CSV を書き出す"))]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-", help = tr!("Export whole records as JSON Lines", "記録をそのまま JSON Lines で書き出す"))]
    jsonl: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = tr!("Save the last selected call as a scene: .json for --input, or .yaml for drills too", "選んだ最後の呼び出しを場面として保存する（.json は --input 用、.yaml は drill にも使える）"))]
    save: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(mut args: LogArgs) -> Result<()> {
    args.selection.call = args.id.take().or(args.selection.call);
    let (strategy, _) = load(&StrategyArg { file: None }.origin(), &Werewolf, &mut Files::default());
    let reader = strategy.as_ref();
    let selection = &args.selection;
    if let Some(path) = &args.csv {
        export(path, |out| write_csv(selection, out))
    } else if let Some(path) = &args.jsonl {
        export(path, |out| {
            selection.each(None, |record| Ok(writeln!(out, "{}", serde_json::to_string(&record)?)?))
        })
    } else if let Some(path) = &args.save {
        let mut last = CallRecord::default();
        selection.each(None, |record| {
            last = record;
            Ok(())
        })?;
        let text = if is_yaml(path) { typed::keep(&last) } else { format!("{:#}\n", last.arguments) };
        export(path, |out| Ok(out.write_all(text.as_bytes())?))
    } else if args.games {
        list_games(selection, reader)
    } else if args.full || selection.call.is_some() {
        selection.each(Some(USUAL_CALLS), |record| print(&in_full(&record, reader)))
    } else {
        list_calls(selection, reader)
    }
}

/// The name to show for a call's game. `Err` holds the game id in a call that was sorted into no game.
fn game_name(game: &Result<GameId, Option<String>>, counts: &GameCounts) -> String {
    match game {
        Ok(game) => excerpt(&counts.shortest(game), 100),
        Err(named) => excerpt(named.as_deref().unwrap_or("-"), 100),
    }
}

fn list_calls(selection: &SelectionArgs, reader: Option<&Strategy>) -> Result<()> {
    let mut sorter = GameSorter::<()>::default();
    let mut lines = Vec::new();
    selection.each(selection.game.is_none().then_some(USUAL_CALLS), |record| {
        let read = reading(&record, reader).map(|reading| format!("\n    {reading}")).unwrap_or_default();
        let call = ViewedCall::new(record, &Arc::default(), reader);
        let record = call.as_ref().map_or_else(|record| &**record, |call| &call.record);
        let line = format!("{} {}{read}", record.id, record.line());
        let date = record.time.date_naive();
        let game = call.map(|call| sorter.place(&call).game.clone()).map_err(|record| record.game);
        sorter.take_ended();
        lines.push((game, date, line));
        Ok(())
    })?;
    for of_one_game in lines.chunk_by(|(one, ..), (other, ..)| one == other) {
        let (game, date, _) = &of_one_game[0];
        print(&tr!("== Game {} ({date})", "== 対戦 {}（{date}）", game_name(game, &sorter.counts)))?;
        of_one_game.iter().try_for_each(|(_, _, line)| print(line))?;
    }
    note(&tr!(
        "For the prompt and the reasons behind a call: jinro log ID",
        "プロンプトと判断の理由を見るには: jinro log 行頭のID"
    ));
    Ok(())
}

#[derive(Default)]
struct GameTotals {
    started: DateTime<Local>,
    calls: u32,
    fallbacks: u32,
    tokens: u64,
}

fn list_games(selection: &SelectionArgs, reader: Option<&Strategy>) -> Result<()> {
    let mut calls = Vec::new();
    let counts = selection.selection().each_with_game(reader, |record, game| {
        calls.push((game.ok_or(record.game.clone()), CallSummary::new(record, None)));
        Ok(())
    })?;
    let mut games = IndexMap::new();
    let skipped = selection.last.map_or(0, |last| calls.len().saturating_sub(last));
    for (game, call) in calls.into_iter().skip(skipped) {
        let totals = games.entry(game).or_insert(GameTotals { started: call.time, ..GameTotals::default() });
        totals.calls += 1;
        totals.fallbacks += u32::from(call.source == Source::Fallback);
        totals.tokens = totals.tokens.saturating_add(call.usage.total());
    }
    games.iter().try_for_each(|(game, GameTotals { started, calls, fallbacks, tokens })| {
        let time = started.format("%Y-%m-%d %H:%M");
        let game = game_name(game, &counts);
        print(&tr!(
            "{time} {game}: {calls} calls, {fallbacks} fallbacks, {tokens} tokens",
            "{time} {game}: 呼び出し {calls} 回、予備の答え {fallbacks} 回、{tokens} トークン"
        ))
    })
}

fn in_full(record: &CallRecord, reader: Option<&Strategy>) -> String {
    let mut parts = vec![format!("{} {}", record.id, record.line())];
    let mut add = |title: String, text: &str| {
        if !text.is_empty() {
            parts.push(format!("===== {title}\n{text}"));
        }
    };
    add(tr!("Prompt", "プロンプト"), &show_messages(&record.messages));
    if record.messages.is_empty() {
        add(tr!("Arguments", "引数"), &record.arguments.to_string());
    }
    add(tr!("Analysis", "分析"), &record.analysis);
    for attempt in &record.attempts {
        let reply = if attempt.raw.contains("\"reasoning") || attempt.reply.is_empty() {
            &attempt.raw
        } else {
            &attempt.reply
        };
        let text = format!("{reply}\n{}", attempt.failure.as_deref().unwrap_or_default());
        add(
            tr!(
                "Reply of {} ({}, {:.1} s)",
                "{} の返事（{}、{:.1} 秒）",
                attempt.model,
                attempt.stage,
                attempt.seconds
            ),
            text.trim(),
        );
    }
    if !record.attempts.is_empty() && record.analysis.is_empty() {
        add(tr!("The model's reasoning", "モデルの考え"), &reasoning(record));
    }
    let board = Table::standard(view_at(record, reader)).board_line();
    add(tr!("Chance of a wolf then", "そのときの人狼の確率"), &board);
    add(tr!("Answer", "答え"), &record.answer);
    parts.extend(reading(record, reader));
    parts.join("\n\n") + "\n"
}

fn write_csv(selection: &SelectionArgs, out: &mut dyn Write) -> Result<()> {
    // Without the BOM, Japanese Excel reads the file as Shift_JIS.
    out.write_all("\u{feff}".as_bytes())?;
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    let header = tr!(
        "id,time,game,day,seat,role,tool,answer,source,cause,seconds,tokens,strategy,version,analysis",
        "ID,時刻,対戦,日,席,役職,ツール,答え,答えた者,原因,秒,トークン,作戦,版,分析"
    );
    csv.write_record(header.split(','))?;
    selection.each(None, |record| {
        let CallRecord { game, seat, role, cause, .. } = record.clone();
        let [game, seat, role, cause] = [game, seat, role, cause].map(Option::unwrap_or_default);
        #[rustfmt::skip]
        let row = [
            record.id, record.time.format("%Y-%m-%d %H:%M:%S").to_string(), game, record.day.to_string(), seat, role,
            record.tool, record.answer, record.source.label(), cause, format!("{:.2}", record.seconds),
            record.usage.total().to_string(), record.strategy, record.strategy_version, record.analysis,
        ];
        Ok(csv.write_record(row.map(|text| cell(&text)))?)
    })?;
    Ok(csv.flush()?)
}

/// Text that a spreadsheet shows as it is, and never runs as a formula.
fn cell(text: &str) -> String {
    let text: String = printable(text).chars().take(MAX_CELL_CHARS).collect();
    let is_formula =
        text.starts_with('\t') || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}
