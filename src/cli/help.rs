//! clap's own words, in both languages.

use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, Parser};

use crate::lang::{self, Lang};

/// The arguments, or the exit code once help or a mistake has been printed.
pub fn parse<Args: Parser>() -> Result<Args, ExitCode> {
    let parsed = command::<Args>().try_get_matches().and_then(|matches| Args::from_arg_matches(&matches));
    parsed.map_err(|error| {
        if lang::current() == Lang::Ja
            && let Some(message) = in_japanese(&error)
        {
            anstream::eprintln!("{}", crate::text::printable(&message));
        } else {
            let _ = error.print();
        }
        ExitCode::from(error.exit_code() as u8)
    })
}

fn command<Args: Parser>() -> Command {
    let version = Arg::new("version").short('V').long("version").action(ArgAction::Version);
    let command = Args::command().version(env!("CARGO_PKG_VERSION")).disable_version_flag(true);
    localise(command.arg(version.help(tr!("Print the version", "バージョンを表示する"))))
}

fn localise(command: Command) -> Command {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help);
    let command = command
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .arg(help.help(tr!("Print this help", "この説明を表示する")))
        .help_template(format!("{{about}}\n\n{} {{usage}}\n\n{{all-args}}", tr!("Usage:", "使い方:")))
        .subcommand_help_heading(tr!("Commands", "コマンド"));
    let headed = |arg: Arg| {
        let heading =
            if arg.is_positional() { tr!("Arguments", "引数") } else { tr!("Options", "オプション") };
        arg.help_heading(heading)
    };
    command.mut_args(headed).mut_subcommands(localise)
}

fn in_japanese(error: &clap::Error) -> Option<String> {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let arg = part(ContextKind::InvalidArg) + &part(ContextKind::InvalidSubcommand);
    let value = part(ContextKind::InvalidValue);
    let what = match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return None,
        ErrorKind::MissingRequiredArgument => format!("{arg} を指定してください。"),
        ErrorKind::InvalidValue if value.is_empty() => format!("{arg} に値を指定してください。"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            format!("{arg} に「{value}」は指定できません。")
        }
        ErrorKind::ArgumentConflict => {
            format!("{arg} と {} は同時に指定できません。", part(ContextKind::PriorArg))
        }
        _ => format!("「{arg}」というコマンドや指定はありません。"),
    };
    let near = part(ContextKind::SuggestedArg)
        + &part(ContextKind::SuggestedSubcommand)
        + &part(ContextKind::ValidValue);
    let near = if near.is_empty() { near } else { format!("候補: {near}。") };
    let why = std::error::Error::source(error).map(|why| format!("（{why}）")).unwrap_or_default();
    Some(format!("エラー: {what}{why}{near}\n使い方は --help を付けると表示されます。"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(command: &Command) -> Vec<(String, String)> {
        let own =
            (command.get_name().to_owned(), command.get_about().map(ToString::to_string).unwrap_or_default());
        let args = command.get_arguments().map(|arg| {
            (arg.get_id().to_string(), arg.get_help().map(ToString::to_string).unwrap_or_default())
        });
        [own].into_iter().chain(args).chain(command.get_subcommands().flat_map(texts)).collect()
    }

    #[test]
    fn every_command_and_flag_has_help_in_both_languages() {
        let [english, japanese] =
            [Lang::En, Lang::Ja].map(|lang| lang::with(lang, || texts(&command::<crate::cli::Cli>())));
        assert!(english.len() > 40);
        for ((name, english), (_, japanese)) in english.iter().zip(&japanese) {
            assert!(!english.is_empty() && !japanese.is_ascii() && english != japanese, "{name}");
        }
    }
}
