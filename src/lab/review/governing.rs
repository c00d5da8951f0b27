//! Finds the line of a strategy that governed a call, in the version that answered it.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;

use crate::authoring::Outline;
use crate::files::Files;
use crate::game::Game;
use crate::records::Archive;
use crate::secrets::mask;
use crate::text::excerpt;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StrategyLine {
    pub file: String,
    pub number: usize,
    pub text: String,
}

struct OutlinedFile {
    name: String,
    text: String,
    outline: Outline,
}

pub struct Lines {
    archive: Archive,
    /// By version: its own file, then its parents.
    known: HashMap<String, Vec<OutlinedFile>>,
}

impl Lines {
    pub fn new(log_folder: &Path) -> Lines {
        Lines { archive: Archive::new(log_folder), known: HashMap::new() }
    }

    /// The most particular entry, in the nearest file that has one.
    pub fn governing(&mut self, version: &str, role: Option<Role>, tool: Tool) -> Option<StrategyLine> {
        let files = self.known.entry(version.to_owned()).or_insert_with(|| files_of(&self.archive, version));
        governing(files, role, tool)
    }
}

/// The number of the line in `text` that would govern such a call now.
pub fn line_in(text: &str, role: Option<Role>, tool: Tool) -> Option<usize> {
    let file = OutlinedFile {
        name: String::new(),
        text: text.to_owned(),
        outline: Outline::new(text, &Werewolf.vocabulary()),
    };
    governing(&[file], role, tool).map(|line| line.number)
}

fn governing(files: &[OutlinedFile], role: Option<Role>, tool: Tool) -> Option<StrategyLine> {
    let role = role.map_or("", Role::japanese);
    let of_role: &[&str] = &["roles", role, "policy"];
    let of_tool: &[&str] = &["tools", tool.name()];
    // What to say is mostly a matter of the role, and whom to choose of the tool.
    let next = if tool.takes_speech() { [of_role, of_tool] } else { [of_tool, of_role] };
    let paths = [
        &["roles", role, "tools", tool.name()],
        next[0],
        next[1],
        &["roles", role],
        &["policy"],
        &["extends"],
    ];
    paths.iter().find_map(|path| {
        files.iter().find_map(|OutlinedFile { name, text, outline }| {
            let number = outline.line(path)?;
            let mut lines = text.lines().skip(number.checked_sub(1)?).map(str::trim);
            let first = lines.next()?;
            let goes_on = first.ends_with(['|', ':', '：', '｜', '>']);
            let second = if goes_on { lines.next().unwrap_or_default() } else { "" };
            let text = format!("{first} {second}");
            Some(StrategyLine { file: name.clone(), number, text: excerpt(&mask(&text), 80) })
        })
    })
}

/// A practice game names a file or a shipped strategy in place of a version.
fn files_of(archive: &Archive, version: &str) -> Vec<OutlinedFile> {
    let mut texts = archive.texts(version);
    let own = archive.file_name_of(version).unwrap_or_else(|| version.to_owned());
    if texts.is_empty() {
        if let Some(shipped) = Werewolf.shipped(version) {
            texts.push(shipped.to_owned());
        } else if version.ends_with(".yaml") {
            texts.extend(Files::default().read(Path::new(version)).ok());
        }
    }
    let file = |(depth, text): (usize, String)| OutlinedFile {
        name: if depth == 0 { own.clone() } else { format!("{version}.{depth}.yaml") },
        outline: Outline::new(&text, &Werewolf.vocabulary()),
        text,
    };
    texts.into_iter().enumerate().map(file).collect()
}
