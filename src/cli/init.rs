//! `jinro init`: a starter strategy and `.env`. It overwrites nothing.

use std::fs::OpenOptions;
use std::io::{ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::common::print;
use crate::game::Game;
use crate::lang::{self, Lang};
use crate::model::OFFERED_MODEL;
use crate::strategy::DEFAULT_FILE;
use crate::text::suggestion;
use crate::werewolf::Werewolf;
use crate::werewolf::shipped::STRATEGIES;

#[derive(clap::Args)]
pub struct InitArgs {
    #[arg(help = tr!("The folder to write in (default: this one)", "作る場所のフォルダー（省くと今のフォルダー）"))]
    dir: Option<PathBuf>,
    #[arg(long, value_name = "NAME", help = tr!("Start from a copy of this shipped strategy, such as recommended or simple", "この内蔵の作戦の写しから始める（recommended、simple など）"))]
    from: Option<String>,
    #[arg(long, value_name = "ja|en", help = tr!("The language of the files and of messages", "ファイルとメッセージの言語"))]
    lang: Option<String>,
}

pub fn run(args: &InitArgs) -> Result<()> {
    lang::with(args.lang.as_deref().map_or_else(lang::current, Lang::parse), || {
        let name = args.from.clone().unwrap_or_else(|| format!("starter.{}", lang::current().code()));
        let strategy = Werewolf.shipped(name.trim_end_matches(".yaml")).with_context(|| {
            let names: Vec<&str> = STRATEGIES.iter().map(|(name, _)| *name).collect();
            let near = suggestion(&name, names.clone());
            let all = names.join(", ");
            tr!(
                "no strategy `{name}` is shipped.{near} There are: {all}",
                "「{name}」という内蔵の作戦はありません。{near}あるのは {all} です"
            )
        })?;
        let folder = args.dir.clone().unwrap_or_default();
        create(&folder.join(DEFAULT_FILE), strategy)?;
        create(&folder.join(".env"), &env_file())?;
        print(&tr!(
            "Next: put your key in .env, run `jinro doctor` to test it, and `jinro try speak` for a first answer.",
            "次は .env に API キーを書き、jinro doctor で接続を確かめて、jinro try speak で最初の答えを見てみましょう。"
        ))?;
        if lang::current() == Lang::En && args.lang.is_none() && std::io::stdout().is_terminal() {
            print("日本語で使うには、この二つのファイルを消して jinro init --lang ja を実行してください。")?;
        }
        Ok(())
    })
}

fn create(path: &Path, text: &str) -> Result<()> {
    let mut options = OpenOptions::new();
    // `.env` will hold a key, and a server has other users.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if path.ends_with(".env") { 0o600 } else { 0o666 });
    let file = path.display();
    let written = std::fs::create_dir_all(crate::disk::folder_of(path))
        .and_then(|()| {
            if path.with_added_extension("txt").exists() {
                Err(ErrorKind::AlreadyExists.into())
            } else {
                Ok(())
            }
        })
        .and_then(|()| options.write(true).create_new(true).open(path)?.write_all(text.as_bytes()));
    match written {
        Ok(()) => print(&tr!("Wrote {file}", "{file} を作りました")),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => print(&tr!(
            "Kept the {file} that is already there",
            "{file} はすでにあるので、そのままにしました"
        )),
        Err(error) => Err(error).with_context(|| tr!("cannot write {file}", "{file} を書けません")),
    }
}

fn env_file() -> String {
    tr!(
        "# Settings and keys. Never share this file. A change takes effect when you save.

# The language of messages: en or ja
JINRO_LANG=en

# Your API key
OPENAI_API_KEY=
# The endpoint. Leave it empty for OpenAI itself. For Ollama: http://localhost:11434/v1
OPENAI_BASE_URL=
# The model. `jinro doctor` lists the endpoint's models if it has none of this name
OPENAI_MODEL={OFFERED_MODEL}

# To let a game master on another machine in, remove the # from both lines, make up a long token, and restart
# JINRO_LISTEN=0.0.0.0:8000
# JINRO_TOKEN=

# The most tokens to spend in a day. Past that, the fallbacks answer
# JINRO_DAILY_TOKENS=2000000
# Yen per million tokens, for the estimate in `jinro check`
# JINRO_YEN_INPUT=
# JINRO_YEN_OUTPUT=
",
        "# 設定と API キーのファイルです。人には渡さないでください。保存するとすぐに反映されます。

# メッセージの言語（ja か en）
JINRO_LANG=ja

# API キー。「=」のすぐあとに貼り付けます
OPENAI_API_KEY=
# 接続先。OpenAI なら空のままにします。Ollama なら http://localhost:11434/v1
OPENAI_BASE_URL=
# モデル名。この名前がない接続先では、jinro doctor が使える名前を表示します
OPENAI_MODEL={OFFERED_MODEL}

# 別のマシンのゲームマスターを入れるときは、次の2行の # を消し、長い合言葉（半角英数字）を決めて起動し直します
# JINRO_LISTEN=0.0.0.0:8000
# JINRO_TOKEN=

# 1日に使ってよいトークン数。超えると予備の答え（fallback）で対戦します
# JINRO_DAILY_TOKENS=2000000
# 100万トークンあたりの価格（円）。jinro check の見積もりに使います
# JINRO_YEN_INPUT=
# JINRO_YEN_OUTPUT=
"
    )
}
