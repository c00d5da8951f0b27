//! Scenes that an author types in a few lines, or keeps from a recorded call.

mod fields;
mod staging;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use serde_json::Value;

use self::fields::{Fields, LineError, SceneKey};
use super::expectation::Expectation;
use super::scene::{DrillScene, SceneOrigin};
use crate::files::{is_yaml, read_text};
use crate::game::Speech;
use crate::lang;
use crate::player::{CallRecord, Request};
use crate::strategy::Strategy;
use crate::text::excerpt;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::tool::Tool;
use crate::werewolf::view_of;

/// Of a game's calls, how many one typed scene is taken to stand for.
const WEIGHT: f64 = 0.1;
const MOST_SCENES: usize = 200;

pub struct TypedScene(DrillScene);

/// Tells a scene file from a strategy file: only a scene has a `role` key.
pub fn holds_scenes(path: &Path) -> bool {
    let gives_role = |text: String| {
        Fields::read(&text).is_ok_and(|all| all.iter().any(|it| !it.lines(SceneKey::Role).is_empty()))
    };
    is_yaml(path) && read_text(path).is_ok_and(gives_role)
}

/// The scenes in a scene file, or in those of a folder.
pub(super) fn read_all(path: &Path, reader: &Strategy) -> Result<Vec<DrillScene>> {
    files_in(path).iter().map(|file| read(file, reader)).flatten_ok().map_ok(|scene| scene.0).collect()
}

/// The scene files in a folder, or the one that `path` is.
pub fn files_in(path: &Path) -> Vec<PathBuf> {
    let inside =
        path.read_dir().map(|entries| entries.flatten().map(|entry| entry.path()).sorted().collect());
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~']));
    let files: Vec<_> = inside.unwrap_or_else(|_| vec![path.to_owned()]);
    files.into_iter().filter(|file| is_yaml(file) && !is_hidden(file)).collect()
}

/// At least one scene. Calls are read with the `input:` lines of `reader`.
pub fn read(path: &Path, reader: &Strategy) -> Result<Vec<TypedScene>> {
    of_text(&read_text(path).map_err(anyhow::Error::msg)?, &path.display().to_string(), reader)
}

/// `file` names the text in messages.
pub fn of_text(text: &str, file: &str, reader: &Strategy) -> Result<Vec<TypedScene>> {
    let scenes =
        parse(text, file, reader).map_err(|LineError(line, message)| anyhow!("{file}:{line}: {message}"))?;
    ensure!(
        !scenes.is_empty(),
        tr!(
            "{file}:1: there is no scene here. Start with `role: werewolf`",
            "{file}:1: 場面が書かれていません。「役職: 人狼」のような行から書き始めてください"
        )
    );
    Ok(scenes)
}

fn parse(text: &str, file: &str, reader: &Strategy) -> Result<Vec<TypedScene>, LineError> {
    let all = Fields::read(text)?;
    if let Some(extra) = all.get(MOST_SCENES) {
        return Err(LineError(
            extra.line,
            tr!(
                "a file holds at most {MOST_SCENES} scenes",
                "1つのファイルに書ける場面は {MOST_SCENES} までです"
            ),
        ));
    }
    all.iter().map(|fields| scene(fields, format!("{file}:{}", fields.line), reader)).collect()
}

fn scene(fields: &Fields, id: String, reader: &Strategy) -> Result<TypedScene, LineError> {
    let role = fields.parsed(SceneKey::Role, |name| Role::try_from(name.to_owned()))?;
    let named_tool = fields.parsed(SceneKey::Tool, Tool::asked)?;
    let recorded = fields.parsed(SceneKey::Call, |json| {
        let call = serde_json::from_str(json).ok().filter(Value::is_object);
        call.ok_or_else(|| {
            tr!(
                "the call is not whole JSON. Save it again with `jinro log`",
                "呼び出しの JSON が壊れています。jinro log で保存し直してください"
            )
        })
    })?;
    let view_in =
        |arguments: &Value| view_of("", arguments, &reader.evaluate_inputs(arguments), reader.reader());
    let recorded_view = recorded.as_ref().map(view_in);
    let role = role.or_else(|| recorded_view.as_ref()?.role);
    let role = role.ok_or_else(|| {
        LineError(
            fields.line,
            tr!("a scene needs a line such as `role: werewolf`", "「役職: 人狼」のような行が必要です"),
        )
    })?;
    let names = match &recorded_view {
        Some(view) => view.players.iter().map(|it| &it.name).chain(&view.targets).unique().cloned().collect(),
        None => staging::names(fields)?,
    };

    let mut expectations = Vec::new();
    for (line, typed) in fields.items(SceneKey::Expect) {
        let expectation = Expectation::read(&typed, &names).map_err(|message| LineError(line, message))?;
        expectations.push((line, expectation));
    }
    let may_be_asked = |tool: &Tool| role.is_asked(*tool);
    let implied =
        expectations.iter().map(|(_, it)| it.tool()).all_equal_value().ok().flatten().filter(may_be_asked);
    let tool = named_tool.or(implied).unwrap_or(Tool::Speak);
    let label = tool.label();
    let role_name = role.name(lang::current());
    if !may_be_asked(&tool) {
        return Err(LineError(
            fields.line,
            tr!("a {role_name} is never asked to {label}", "{role_name}に{label}の場面はありません"),
        ));
    }
    if let Some((line, _)) = expectations.iter().find(|(_, it)| !it.suits(tool)) {
        return Err(LineError(
            *line,
            tr!(
                "the answer to {label} is only a name",
                "{label}の答えは名前だけなので、この期待は確かめられません"
            ),
        ));
    }
    let arguments = Arc::new(recorded.map_or_else(|| staging::arguments(fields, &names, role, tool), Ok)?);
    let view = Arc::new(recorded_view.unwrap_or_else(|| view_in(&arguments)));
    Ok(TypedScene(DrillScene {
        game: id.clone(),
        id,
        origin: SceneOrigin::Typed,
        role,
        tool,
        claimed: Vec::new(),
        truth: Arc::default(),
        expectations: expectations.into_iter().map(|(_, it)| it).collect(),
        weight: WEIGHT,
        call: Arc::new(move || (arguments.clone(), view.clone())),
    }))
}

impl TypedScene {
    pub fn request(&self) -> Request {
        self.0.request()
    }

    /// The role, the day and the tool. It holds no word from the file, so it can name one.
    pub fn title(&self) -> String {
        let (role, tool) = (self.0.role.name(lang::current()), self.0.tool.label());
        let day = (self.0.call)().1.day;
        tr!("{role}-day-{day}-{tool}", "{role}-{day}日目-{tool}").replace(' ', "-")
    }

    /// Each expectation with how it was understood.
    pub fn expectations(&self) -> impl Iterator<Item = String> {
        self.0.expectations.iter().map(Expectation::to_string)
    }

    /// The same, and whether `answer` meets it.
    pub fn check(&self, answer: &Speech) -> Vec<(String, bool)> {
        let table = Table::standard((self.0.call)().1);
        self.0
            .expectations
            .iter()
            .map(|it| (it.to_string(), it.is_met(&table, self.0.tool, answer)))
            .collect()
    }
}

/// A recorded call as a scene file, with room for what should have been answered.
pub fn keep(record: &CallRecord) -> String {
    let id = excerpt(&record.id, 60);
    let answer = excerpt(&record.answer, 200);
    let remark = tr!(
        "# Call {id}, which was answered: {answer}\n# Say what you expect, such as: claim seer, avoid Mina, never say \"AI\"",
        "# 呼び出し {id}。そのときの答え: {answer}\n# 期待することを書いてください。例: 占い師を名乗る、ミナを選ばない、「AI」と言わない"
    );
    let tool = Tool::named(&record.tool).unwrap_or(Tool::Speak).label();
    let role = record.role.as_deref().and_then(Role::parse).map_or("", |role| role.name(lang::current()));
    let call = record.arguments.to_string();
    let fields = [
        (SceneKey::Expect, ""),
        (SceneKey::Role, role),
        (SceneKey::Tool, tool),
        (SceneKey::Version, fields::VERSION),
        (SceneKey::Call, &call),
    ];
    format!(
        "{remark}\n{}\n",
        fields.iter().map(|(key, value)| format!("{}: {value}", key.label())).join("\n")
    )
}
