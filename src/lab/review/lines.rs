//! The lines of a strategy that applied to a call, in the version that answered it.
//!
//! A line applied if it is for the call's role and tool, and its words are in the prompt that was sent.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::call::ReviewedCall;
use crate::authoring::{self, Outline, PlanText, preview};
use crate::files::Files;
use crate::game::Game;
use crate::pattern::Pattern;
use crate::player::{Source, Stage};
use crate::records::Archive;
use crate::secrets::mask;
use crate::strategy::{Origin, Strategy, keys};
use crate::text::excerpt;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

static JINJA_TAG: Pattern = Pattern::new(r"\{[{%#].*?[}%#]\}");
const SHOWN_CHARS: usize = 200;
const MOST_FILES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StrategyLine {
    pub file: String,
    pub number: usize,
    /// As it was typed.
    pub text: String,
}

impl std::fmt::Display for StrategyLine {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}:{}  {}", self.file, self.number, self.text)
    }
}

pub struct AppliedLine {
    pub line: StrategyLine,
    /// Its role, tool and conditions.
    pub place: PlanText,
    /// The line of the prompt that holds it.
    pub as_sent: String,
    /// The file's place in the chain, or `None` for a shipped parent.
    own_depth: Option<usize>,
    /// It is under a condition that only the model could judge.
    may_not_have_held: bool,
}

struct OutlinedFile {
    name: String,
    text: String,
    outline: Outline,
    is_own: bool,
}

struct VersionFiles {
    /// Its own first.
    files: Vec<OutlinedFile>,
    /// Where the version is a file's name, as in a practice game, which keeps no prompts.
    strategy: OnceLock<Option<Arc<Strategy>>>,
}

pub struct Lines {
    archive: Archive,
    known: Mutex<HashMap<String, Arc<VersionFiles>>>,
}

impl Lines {
    pub fn new(log_folder: &Path) -> Lines {
        Lines { archive: Archive::new(log_folder), known: Mutex::default() }
    }

    /// The most particular of the author's lines that surely applied. With none, the line that names the parent.
    pub fn governing(&self, call: &ReviewedCall, role: Option<Role>) -> Option<StrategyLine> {
        let version = self.version(call);
        let own_files = || version.files.iter().filter(|file| file.is_own);
        let answering = || own_files().find_map(|file| file.answering_line(role, call.tool));
        let has_replied = call.record.usage.completion_tokens > 0;
        let blamed = match call.record.source {
            source if source == Source::Model || source == Source::Fallback && has_replied => {
                let sure = self.sent(call, role).into_iter().filter(|it| !it.may_not_have_held);
                let own = sure.filter(AppliedLine::is_own);
                own.min_by_key(|it| (std::cmp::Reverse(it.particularity(call.tool)), it.own_depth))
                    .map(|it| it.line)
            }
            Source::Reply => answering(),
            // The endpoint's failure is no line's doing, but a failed `reply` is.
            _ => return answering().filter(|_| call.record.messages.is_empty()),
        };
        blamed.or_else(|| own_files().rev().find_map(|file| file.line_at(&["extends"])))
    }

    /// In the order of the files.
    pub fn applied(&self, call: &ReviewedCall, role: Option<Role>) -> Vec<AppliedLine> {
        if call.record.source == Source::Model { self.sent(call, role) } else { Vec::new() }
    }

    fn sent(&self, call: &ReviewedCall, role: Option<Role>) -> Vec<AppliedLine> {
        let version = self.version(call);
        let prompt = version.prompt_of(call);
        let of_file =
            |(depth, file): (usize, &OutlinedFile)| file.sent_lines(depth, &prompt, role, call.tool);
        version.files.iter().enumerate().flat_map(of_file).collect()
    }

    fn version(&self, call: &ReviewedCall) -> Arc<VersionFiles> {
        let version = &call.record.strategy_version;
        let read =
            || Arc::new(VersionFiles { files: files_of(&self.archive, version), strategy: OnceLock::new() });
        self.known.lock().entry(version.clone()).or_insert_with(read).clone()
    }
}

impl AppliedLine {
    /// Otherwise it is a shipped parent's.
    pub fn is_own(&self) -> bool {
        self.own_depth.is_some()
    }

    /// What to say is mostly a matter of the role, and whom to choose of the tool.
    fn particularity(&self, tool: Tool) -> impl Ord + use<> {
        let PlanText { audience, conditions, .. } = &self.place;
        let is_for_tool = self.place.tool.is_some();
        let is_on_the_choice = !tool.takes_speech() && (is_for_tool || self.speaks_of(tool));
        (is_on_the_choice, conditions.len(), audience.is_some(), is_for_tool)
    }

    fn speaks_of(&self, tool: Tool) -> bool {
        authoring::speaks_of_choice(&Werewolf.vocabulary(), tool.name(), &self.as_sent)
    }
}

impl VersionFiles {
    fn prompt_of(&self, ReviewedCall { record, .. }: &ReviewedCall) -> String {
        let rendered = || {
            let origin = Origin::find(Path::new(&record.strategy_version), &Werewolf);
            let load = || authoring::load(&origin, &Werewolf, &mut Files::default()).0.map(Arc::new);
            let requests = preview(&Werewolf, self.strategy.get_or_init(load).as_ref()?, record.request())
                .ok()?
                .requests;
            requests
                .into_iter()
                .find(|(stage, _)| *stage == Stage::Answer)
                .map(|(_, messages)| Arc::new(messages))
        };
        let is_kept = !record.messages.is_empty() || self.files.is_empty();
        let messages = if is_kept { record.messages.clone() } else { rendered().unwrap_or_default() };
        messages.iter().map(|message| &message.content).join("\n")
    }
}

impl OutlinedFile {
    fn new(name: String, text: String, is_own: bool) -> OutlinedFile {
        OutlinedFile { name, outline: Outline::new(&text, &Werewolf.vocabulary()), text, is_own }
    }

    fn sent_lines(&self, depth: usize, prompt: &str, role: Option<Role>, tool: Tool) -> Vec<AppliedLine> {
        let persona = self.outline.top_text("persona").map(|(text, line)| PlanText {
            audience: None,
            tool: None,
            conditions: Vec::new(),
            text: text.to_owned(),
            line,
        });
        let texts = self.outline.texts().into_iter().chain(persona.filter(|_| tool.takes_speech()));
        let mut sent = Vec::new();
        for place in texts.filter(|it| is_for(it, role, tool) && is_case_listed(it, prompt)) {
            for written in place.text.lines() {
                let Some(words) = JINJA_TAG.split(written).map(str::trim).max_by_key(|words| words.len())
                else {
                    continue;
                };
                let holder = prompt.lines().find(|line| words.chars().count() > 1 && line.contains(words));
                let Some(holder) = holder else { continue };
                let mut below = (1..).zip(self.text.lines()).skip(place.line.saturating_sub(1));
                let number =
                    below.find(|(_, line)| line.contains(words)).map_or(place.line, |(number, _)| number);
                sent.extend(self.line(number).map(|line| AppliedLine {
                    line,
                    as_sent: excerpt(if words == written.trim() { words } else { holder }, 2 * SHOWN_CHARS),
                    own_depth: self.is_own.then_some(depth),
                    may_not_have_held: !place.conditions.iter().all(|it| self.outline.decides(it)),
                    place: place.clone(),
                }));
            }
        }
        sent
    }

    /// The entry that answers with no model.
    fn answering_line(&self, role: Option<Role>, tool: Tool) -> Option<StrategyLine> {
        let entries: [&[&str]; 2] =
            [&["roles", role.map_or("", Role::japanese), "tools", tool.name()], &["tools", tool.name()]];
        let answers = |entry: &&[&str]| {
            ["reply", "auto"]
                .into_iter()
                .any(|key| self.outline.line(&[entry, &[key][..]].concat()).is_some())
        };
        self.line_at(entries.into_iter().find(answers)?)
    }

    fn line_at(&self, path: &[&str]) -> Option<StrategyLine> {
        self.line(self.outline.line(path)?)
    }

    /// A line that only opens an entry is shown with the next.
    fn line(&self, number: usize) -> Option<StrategyLine> {
        let mut lines = self.text.lines().skip(number.checked_sub(1)?).map(str::trim);
        let first = lines.next()?;
        let goes_on = first.ends_with(['|', ':', '：', '｜', '>']);
        let second = if goes_on { lines.next().unwrap_or_default() } else { "" };
        let text = excerpt(&mask(&format!("{first} {second}")), SHOWN_CHARS);
        Some(StrategyLine { file: self.name.clone(), number, text })
    }
}

fn is_for(text: &PlanText, role: Option<Role>, tool: Tool) -> bool {
    let audience = text.audience.and_then(|spellings| keys::audience(&Werewolf.vocabulary(), spellings[0]));
    let is_for_role = audience.is_none_or(|it| role.is_some_and(|role| it.roles.contains(&(role as usize))));
    is_for_role && text.tool.as_deref().is_none_or(|own| own == tool.name())
}

/// Two cases may share their words, so the condition must be in the prompt too.
fn is_case_listed(text: &PlanText, prompt: &str) -> bool {
    text.conditions.is_empty() || text.conditions.iter().any(|typed| prompt.contains(&format!("{typed}: ")))
}

/// The number of the line in `text` at which to write of such a call.
pub fn line_in(text: &str, role: Option<Role>, tool: Tool) -> Option<usize> {
    let outline = Outline::new(text, &Werewolf.vocabulary());
    let role = role.map_or("", Role::japanese);
    let of_role: &[&str] = &["roles", role, "policy"];
    let of_tool: &[&str] = &["tools", tool.name()];
    let next = if tool.takes_speech() { [of_role, of_tool] } else { [of_tool, of_role] };
    let paths = [
        &["roles", role, "tools", tool.name()],
        next[0],
        next[1],
        &["roles", role],
        &["policy"],
        &["extends"],
    ];
    paths.into_iter().find_map(|path| outline.line(path))
}

/// A practice game names a file or a shipped strategy in place of a version.
fn files_of(archive: &Archive, version: &str) -> Vec<OutlinedFile> {
    let mut texts = archive.texts(version).into_iter();
    let mut name = archive.file_name_of(version).unwrap_or_else(|| version.to_owned());
    let named = || match Werewolf.shipped(version) {
        Some(shipped) => Some(shipped.to_owned()),
        None => Files::default().read(Some(Path::new(version)).filter(|_| version.ends_with(".yaml"))?).ok(),
    };
    let mut next = texts.next().or_else(named).map(|text| (text, true));
    let mut files = Vec::new();
    while let Some((text, is_own)) = next.filter(|_| files.len() < MOST_FILES) {
        let file = OutlinedFile::new(name, text, is_own);
        let parent = file.outline.top_text("extends").map_or("", |(parent, _)| parent.trim());
        let shipped = || Some((Werewolf.shipped(parent.trim_end_matches(".yaml"))?.to_owned(), false));
        next = texts.next().map(|text| (text, true)).or_else(shipped);
        name = format!("{}.yaml", excerpt(parent.trim_end_matches(".yaml"), 80));
        files.push(file);
    }
    files
}
