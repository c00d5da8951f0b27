//! A model's reply as a reader, and a strategy's text with that reader in it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use itertools::Itertools;

use crate::lab::unsaved;
use crate::lang::Lang;
use crate::player::Player;
use crate::problem::Problem;
use crate::secrets::holds_key;
use crate::strategy::keys::Section;
use crate::strategy::{DEFAULT_FILE, ReaderTemplate};
use crate::text::is_unprintable;

/// What a draft's lines are counted in, where the model is told of one.
const DRAFT_FILE: &str = "reader";

/// The last fenced block of a reply, or else all of it.
pub fn in_reply(reply: &str) -> String {
    let lines = reply.lines().collect_vec();
    let fences = lines.iter().positions(|line| line.trim_start().starts_with("```")).collect_vec();
    let block = match fences[..] {
        [.., start, end] if fences.len() % 2 == 0 => &lines[start + 1..end],
        [.., start] => &lines[start + 1..],
        [] => &lines[..],
    };
    let printable = |line: &&str| line.replace('\t', "  ").replace(is_unprintable, "").trim_end().to_owned();
    block.iter().map(printable).join("\n").trim().to_owned() + "\n"
}

/// Its errors count the reader's own lines.
pub fn compile(reader: &str) -> Result<ReaderTemplate, String> {
    if holds_key(reader) {
        return Err(tr!("it holds what looks like an API key", "API キーのようなものが入っています"));
    }
    let lines = (1..=reader.lines().count()).collect();
    ReaderTemplate::new(reader, DRAFT_FILE.to_owned(), lines)
        .map_err(|it| format!("{DRAFT_FILE}:{}: {}", it.line, it.message))
}

/// `text` with `reader` in the place of any that it has.
fn with_reader(text: &str, reader: &str, language: Lang) -> String {
    let is_reader_key = |line: &&str| {
        let key =
            line.split([':', '：']).next().filter(|key| !key.starts_with(char::is_whitespace) && key != line);
        key.and_then(|key| Section::Root.key(key)).is_some_and(|key| key.name == "reader")
    };
    let before = text.lines().take_while(|line| !is_reader_key(line)).join("\n");
    let after = text.lines().skip_while(|line| !is_reader_key(line)).skip(1);
    let after = after.skip_while(|line| line.is_empty() || line.starts_with(char::is_whitespace)).join("\n");
    let key = if language == Lang::Ja { "読み取り" } else { "reader" };
    let body = reader
        .lines()
        .map(|line| if line.is_empty() { String::new() } else { format!("  {line}") })
        .join("\n");
    let block = format!("{key}: |\n{body}");
    [before.trim_end(), &block, &after].iter().filter(|part| !part.is_empty()).join("\n\n") + "\n"
}

/// The file that a new reader goes in, and its text with it: the one that has the reader now, or the strategy's own.
pub fn placed(reader: &str, player: &Player) -> Result<(PathBuf, String)> {
    let strategy = player.live().setup().strategy;
    let (origin, text) = &strategy.sources[strategy.reader.as_ref().map_or(0, |it| it.file)];
    let path = origin.path().unwrap_or(Path::new(DEFAULT_FILE)).to_owned();
    let text = with_reader(text, reader, strategy.language);
    let entry = strategy.sources[0].0.path().unwrap_or(&path);
    let opened = unsaved::open(entry, [(&*path, &*text)], player.folder())
        .map_err(|it| anyhow!(Problem::list(&it)))?;
    // What was proved is what must run.
    let loaded = opened.live().setup().strategy;
    anyhow::ensure!(
        loaded.reader.as_ref().is_some_and(|it| it.source.trim() == reader.trim()),
        tr!(
            "the reader cannot be put in {} as it is.",
            "「読み取り」を {} にそのまま書き込めません。",
            path.display()
        )
    );
    Ok((path, text))
}
