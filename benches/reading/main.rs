//! How many of the results and promised votes in real speeches are read, and how many readings are invented.
//!
//! `cargo bench --bench reading -- FOLDER`, where the folder holds the contests' sets of AIWolf logs by their names.
//! `labels.jsonl` is model-labelled. A speech of its games that it does not list has no result and no promise.

#[path = "../../tests/it/support/mod.rs"]
mod support;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;
use support::{Folder, LoggedGame};

#[derive(Default, Deserialize)]
struct Label {
    file: String,
    line: usize,
    results: Vec<(String, bool)>,
    vote: Option<String>,
    /// Careful readers could disagree, so it is not counted.
    unsure: bool,
}

#[derive(Default)]
struct Tally {
    labelled: usize,
    found: usize,
    read: usize,
}

impl Label {
    /// In the words of `jinro log`.
    fn acts(&self) -> Vec<String> {
        let result = |(name, is_wolf): &(String, bool)| {
            format!("found {name} {}", if *is_wolf { "a werewolf" } else { "human" })
        };
        self.results
            .iter()
            .map(result)
            .chain(self.vote.iter().map(|name| format!("will vote for {name}")))
            .collect()
    }
}

/// Each speech's line in the log, and how it was read.
async fn readings(path: &Path) -> Vec<(usize, String)> {
    let game = LoggedGame::all_in(path).await.remove(0);
    let command = ["log", "--tool", "speak", "--last", "9999", "--from", game.path.to_str().unwrap()];
    let printed = Folder::new().run(&command).await.stdout;
    let read = printed.lines().filter_map(|line| line.trim().strip_prefix("Read as: "));
    let log = std::fs::read_to_string(path).unwrap();
    let mut talks = (1..).zip(log.lines()).filter(|(_, line)| line.split(',').nth(1) == Some("talk"));
    let speeches = game.calls.iter().filter(|call| call.tool == "speak");
    let lines = speeches.map(|call| talks.find(|(_, line)| line.contains(&call.answer)).unwrap().0);
    lines.zip_eq(read.map(str::to_owned)).collect()
}

#[tokio::main]
async fn main() {
    let Some(logs) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        return println!("Give the folder of AIWolf log sets: cargo bench --bench reading -- FOLDER");
    };
    let labels: Vec<Label> =
        include_str!("labels.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let act = regex::Regex::new(r"found \S+ (?:a werewolf|human)|will vote for [^\s,;.]+").unwrap();
    let blank = Label::default();
    let mut tallies = BTreeMap::<(&str, &str), Tally>::new();
    for file in labels.iter().map(|it| &it.file).unique() {
        for (line, reading) in readings(&Path::new(&logs).join(file)).await {
            let label = labels.iter().find(|it| it.file == *file && it.line == line).unwrap_or(&blank);
            if label.unsure {
                continue;
            }
            let read: HashSet<_> = act.find_iter(&reading).map(|it| it.as_str().to_owned()).collect();
            let labelled = HashSet::from_iter(label.acts());
            for (kind, start) in [("results", "found"), ("votes", "will")] {
                let count = |acts: &HashSet<String>| acts.iter().filter(|it| it.starts_with(start)).count();
                let tally = tallies.entry((file.split('_').next().unwrap(), kind)).or_default();
                tally.labelled += count(&labelled);
                tally.found += count(&(&labelled & &read));
                tally.read += count(&read);
            }
        }
    }
    for ((contest, kind), Tally { labelled, found, read }) in tallies {
        println!("{contest} {kind}: {found} of {labelled} found, {} of {read} invented", read - found);
    }
}
