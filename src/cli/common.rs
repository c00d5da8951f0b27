//! What several commands take and do.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;
use serde_json::Value;

use crate::authoring;
use crate::files::{Files, is_yaml, read_text};
use crate::game::Game;
use crate::lab::cases::{Wanted, scene_when};
use crate::lab::drill::typed::{self, TypedScene};
use crate::player::{Mode, Player, Request};
use crate::problem::Problem;
use crate::strategy::{DEFAULT_FILE, Origin, Strategy, keys};
use crate::text::{printable, repair_json};
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::script::{self, Staging};

#[derive(clap::Args, Clone)]
pub struct StrategyArg {
    #[arg(help = tr!("A strategy file, or a shipped strategy's name (default: strategy.yaml, else simple)", "作戦ファイルか、内蔵の作戦名（省くと strategy.yaml、なければ simple）"))]
    pub file: Option<PathBuf>,
}

#[derive(clap::Args, Clone)]
pub struct LogDirArg {
    #[arg(long, value_name = "DIR", default_value = "logs", hide_default_value = true)]
    #[arg(help = tr!("The folder of records (default: logs)", "記録を置くフォルダー（省くと logs）"))]
    pub log_dir: PathBuf,
}

impl StrategyArg {
    pub fn origin(&self) -> Origin {
        if let Some(file) = &self.file {
            return Origin::find(file, &Werewolf);
        }
        let usual = [DEFAULT_FILE, "strategy.yml", "strategy.yaml.txt", "strategies/simple.yaml"];
        let found = usual.into_iter().find(|file| Path::new(file).is_file());
        if found.is_some_and(|file| file.ends_with(".txt")) {
            note(&tr!(
                "Using strategy.yaml.txt: Notepad added `.txt` to the name.",
                "名前に「.txt」が付いた strategy.yaml.txt を使います。"
            ));
        }
        found.map_or_else(|| Origin::Shipped("simple".to_owned()), |file| Origin::File(file.into()))
    }
}

/// A player of `origin`. Its notes and warnings go to stderr, and its errors are the failure.
pub fn open(origin: Origin, game: Arc<dyn Game>, log_dir: &Path, mode: Mode) -> Result<Arc<Player>> {
    let player = authoring::open(origin, game, Files::default(), log_dir, mode)
        .map_err(|problems| anyhow!(Problem::list(&problems)))?;
    player.live().problems().iter().for_each(|problem| note(&problem.to_string()));
    Ok(player)
}

/// Writes a line of the command's result, less any control characters that game text could put in it.
pub fn print(text: &str) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", printable(text))?)
}

/// Writes a line beside the result, on stderr.
pub fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(text));
}

/// Whether this looks like a double-click on Windows: no arguments, and no shell around us.
pub fn is_double_click() -> bool {
    use std::io::IsTerminal;
    let is_in_shell = ["PROMPT", "SHELL"].iter().any(|name| std::env::var_os(name).is_some());
    cfg!(windows) && std::env::args_os().len() == 1 && !is_in_shell && std::io::stdin().is_terminal()
}

/// After a double-click the window closes with the process, and the message with it.
pub fn keep_window_open() {
    if is_double_click() {
        note(&tr!("Press Enter to close.", "Enter キーを押すと閉じます。"));
        let _ = std::io::stdin().read_line(&mut String::new());
    }
}

#[derive(clap::Args)]
pub struct CallArgs {
    #[arg(value_name = "FILE", help = tr!("A strategy file, or a shipped strategy's name", "作戦ファイルか、内蔵の作戦名"))]
    pub first: Option<String>,
    #[arg(help = tr!("speak, vote, last_words, whisper, divine, guard, attack or result (default: speak)", "speak、vote、last_words、whisper、divine、guard、attack、result のどれか（省くと speak）"))]
    tool: Option<String>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["role", "day", "players", "when"])]
    #[arg(help = tr!("A call's arguments (.json) or a typed scene (.yaml), in place of the bundled scene", "内蔵の場面のかわりに使う、呼び出しの引数（.json）か、自分で書いた場面（.yaml）"))]
    input: Option<PathBuf>,
    #[arg(long, value_parser = |name: &str| Role::try_from(name.to_owned()), help = tr!("Your role in the scene", "場面での自分の役職"))]
    role: Option<Role>,
    #[arg(long, help = tr!("The scene's day (default: 2)", "場面の日付（省くと 2）"))]
    day: Option<u32>,
    #[arg(long, help = tr!("The scene's table: 9 or 13 (default: 9)", "場面の人数。9 か 13（省くと 9）"))]
    players: Option<usize>,
    #[arg(long, value_name = "CONDITION", help = tr!("A scene in which this condition of the strategy holds", "作戦に書いたこの条件が成り立つ場面にする"))]
    when: Option<String>,
    #[command(flatten)]
    logs: LogDirArg,
}

impl CallArgs {
    /// A practice player, the call to put to it, and the typed scene that the call is from.
    pub fn open(&self) -> Result<(Arc<Player>, Request, Option<TypedScene>)> {
        let vocabulary = Werewolf.vocabulary();
        let (file, second) = match (self.first.as_deref(), self.tool.as_deref()) {
            (Some(tool), None) if keys::tool(&vocabulary, tool).is_some() => (None, Some(tool)),
            (Some(scene), None) if typed::holds_scenes(Path::new(scene)) => (None, Some(scene)),
            given => given,
        };
        let origin = StrategyArg { file: file.map(PathBuf::from) }.origin();
        let player = open(origin, Arc::new(Werewolf), &self.logs.log_dir, Mode::Practice)?;
        let strategy = player.live().setup().strategy;
        let mut paths = self.input.as_deref().into_iter().chain(second.map(Path::new));
        let tool = second
            .filter(|tool| !is_yaml(Path::new(tool)))
            .map(|tool| keys::tool(&vocabulary, tool).unwrap_or(tool));
        // A `.yaml` file is a typed scene, unless what it holds is a call in JSON.
        if let Some(path) = paths.find(|path| is_yaml(path) && read_call(path).is_err()) {
            let mut scenes = typed::read(path, &strategy)?;
            if scenes.len() > 1 {
                note(&tr!(
                    "This is the first scene. `jinro drill --from` asks them all.",
                    "最初の場面を使います。すべて試すには jinro drill --from を使ってください。"
                ));
            }
            let scene = scenes.swap_remove(0);
            let request = scene.request();
            return Ok((
                player,
                Request { tool: tool.map_or(request.tool.clone(), str::to_owned), ..request },
                Some(scene),
            ));
        }
        if let Some(condition) = &self.when {
            let wanted = Wanted { tool, role: self.role, day: self.day, players: self.players };
            return Ok((player, scene_when(&strategy, condition, wanted).map_err(anyhow::Error::msg)?, None));
        }
        let tool = tool.unwrap_or("speak");
        Ok((player, Request::new(tool, self.arguments(tool, &strategy)?), None))
    }

    fn arguments(&self, tool: &str, strategy: &Strategy) -> Result<Value> {
        if let Some(path) = &self.input {
            return read_call(path);
        }
        let usual = Staging::new(tool, strategy.language);
        let players = self.players.unwrap_or(usual.players);
        if !script::SIZES.contains(&players) {
            bail!(tr!("the bundled scenes have 9 or 13 players", "内蔵の場面は 9 人か 13 人です"));
        }
        Ok(Staging {
            role: self.role.unwrap_or(usual.role),
            day: self.day.unwrap_or(usual.day),
            players,
            ..usual
        }
        .arguments())
    }
}

/// The arguments in a call file, which may also be a whole MCP request or a line of the log.
pub fn read_call(path: &Path) -> Result<Value> {
    let text = read_text(path).map_err(anyhow::Error::msg)?;
    let file = path.display();
    // A pasted code fence is blanked, so that an error's line is still the file's.
    let text = text.lines().map(|line| if line.starts_with("```") { "" } else { line }).join("\n");
    let mut call: Value = serde_json::from_str(&repair_json(text.as_bytes())).map_err(|error| {
        anyhow!(tr!(
            "{file}:{}: this is not JSON: {error}",
            "{file}:{}: JSON として読めません。引用符、カンマ、かっこが半角か確かめてください（{error}）",
            error.line().max(1)
        ))
    })?;
    for (key, pointer) in [("jsonrpc", "/params/arguments"), ("strategy_version", "/arguments")] {
        if call.get(key).is_some() {
            call = call.pointer(pointer).cloned().unwrap_or(call);
        }
    }
    Some(call).filter(Value::is_object).with_context(|| {
        tr!(
            "{file}:1: a call is a JSON object, {{…}}",
            "{file}:1: 呼び出しは {{…}} の形の JSON で書いてください"
        )
    })
}

/// Messages as `preview` and `log` show them.
pub fn show_messages(messages: &[crate::model::Message]) -> String {
    messages.iter().map(|message| format!("[{}]\n{}", message.role, message.content)).join("\n\n")
}

/// Writes to stdout for `-`, else to a new file: an export never replaces anything.
pub fn export(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if path == Path::new("-") {
        return write(&mut io::stdout().lock());
    }
    let name = path.display();
    let _ = std::fs::create_dir_all(crate::disk::folder_of(path));
    let file = File::create_new(path).with_context(|| {
        tr!(
            "cannot make a new file {name}",
            "{name} を新しく作れません。同じ名前のファイルがないか確かめてください"
        )
    })?;
    let mut out = BufWriter::new(file);
    write(&mut out).and_then(|()| Ok(out.flush()?)).inspect_err(|_| drop(std::fs::remove_file(path)))?;
    note(&tr!("Wrote {name}", "{name} に書き出しました"));
    Ok(())
}

/// The line that the user types, in half-width. `None` where nobody is at a terminal.
pub fn ask_at_terminal(question: &str) -> Option<String> {
    use std::io::IsTerminal;
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        return None;
    }
    note(question);
    Some(crate::text::fold(std::io::stdin().lines().next()?.ok()?.trim()))
}
