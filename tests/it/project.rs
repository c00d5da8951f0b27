//! What holds of the tree itself: messages have two languages, the docs are true.

use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::Value;

use crate::support::*;

/// Each file at or under `path` whose name ends so, and its text.
pub fn files(path: &str, ending: &str) -> Vec<(PathBuf, String)> {
    let found: Vec<_> = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
        .into_iter()
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")))
        .collect();
    assert!(!found.is_empty(), "nothing at {path}");
    found
}

fn text(path: &str) -> String {
    files(path, "").remove(0).1
}

fn docs() -> Vec<(PathBuf, String)> {
    [files("README.md", ".md"), files("docs", ".md")].concat()
}

#[test]
fn every_message_is_in_both_languages() {
    let literal = r#""((?:[^"\\]|\\[\s\S])*)""#;
    let pair = Regex::new(&format!(r"\b(?:tr!|t)\(\s*{literal},\s*{literal}")).unwrap();
    let is_japanese =
        |text: &str| text.chars().any(|c| matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}'));
    let mut count = 0;
    for (path, text) in [files("src", ".rs"), files("src", ".js")].concat() {
        for (_, [english, japanese]) in pair.captures_iter(&text).map(|found| found.extract()) {
            let is_translated = is_japanese(japanese) && english != japanese && !english.is_empty();
            assert!(is_translated, "{}: {english} / {japanese}", path.display());
            count += 1;
        }
    }
    assert!(count > 300, "only {count} messages were found");
}

#[tokio::test]
async fn the_published_schema_is_the_one_that_the_code_gives() {
    let current = Folder::new().run(&["schema"]).await.stdout;
    assert!(
        text("docs/strategy.schema.json") == current,
        "run: cargo run -- schema > docs/strategy.schema.json"
    );
}

/// A block that is some other YAML says so after the language, as in `yaml rules`.
#[tokio::test]
async fn every_strategy_in_the_docs_loads_and_renders() {
    let (block, folder) = (Regex::new(r"(?s)```yaml\n(.*?)```").unwrap(), Folder::new());
    folder.run(&["init"]).await;
    let mut count = 0;
    for (path, text) in docs() {
        for (_, [strategy]) in block.captures_iter(&text).map(|found| found.extract()) {
            let checked = folder.write("shown.yaml", strategy).run(&["check", "shown.yaml"]).await;
            assert!(checked.stdout.starts_with("OK"), "{}:\n{strategy}\n{}", path.display(), checked.all());
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn every_link_in_the_docs_leads_to_a_file() {
    let link = Regex::new(r"\]\(([^)#:]+)[)#]").unwrap();
    for (path, text) in docs() {
        for (_, [target]) in link.captures_iter(&text).map(|found| found.extract()) {
            assert!(path.with_file_name(target).exists(), "{}: {target}", path.display());
        }
    }
}

#[tokio::test]
async fn the_reference_covers_every_key_variable_setting_command_and_flag() {
    let all = |pattern: &str, text: &str| -> Vec<String> {
        let found: Vec<_> =
            Regex::new(pattern).unwrap().captures_iter(text).map(|it| it[1].to_owned()).collect();
        assert!(!found.is_empty(), "{pattern}");
        found
    };
    let source: String = files("src", ".rs").into_iter().map(|(_, text)| text).collect();
    let mut names = all(r#""(JINRO_[A-Z_]+)""#, &source);
    names.retain(|name| name != "JINRO_FUZZ_CASES");
    names.extend(all(r#"\bkey\("(\w+)", "#, &text("src/strategy/keys.rs")));
    names.extend(all(r#""(\w+)""#, &all(r"const (?:LATER_)?VARIABLES: [^=]*=([^;]*);", &source).concat()));
    let base: Value = serde_yaml::from_str(&text("strategies/base.ja.yaml")).unwrap();
    names.extend(base["texts"].as_object().unwrap().keys().cloned());
    let folder = Folder::new();
    for command in all(r"(?m)^  ([a-z]+)  ", &folder.run(&["--help"]).await.stdout) {
        names.extend(all(r"(?m)^ +(?:-\w, )?(--[a-z-]+)", &folder.run(&[&command, "--help"]).await.stdout));
        names.push(format!("jinro {command}"));
    }

    let pages = ["reference", "commands", "table", "arena", "aiwolf", "review", "drills", "coach", "reader"]
        .map(|page| text(&format!("docs/{page}.md")))
        .concat();
    names.retain(|name| !["`", " "].iter().any(|end| pages.contains(&format!("`{name}{end}"))));
    assert_eq!(names, [""; 0], "these are not documented");
}
