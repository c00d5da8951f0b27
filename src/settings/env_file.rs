//! `.env` as people type it. The usual parsers refuse an IME's `＝` and expand a `$` inside a key.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::path::Path;

use ipnet::IpNet;
use unicode_normalization::UnicodeNormalization;

use super::address::is_http_url;
use crate::files::Files;
use crate::problem::{Finding, Problem};
use crate::text::{nearest, number};

#[rustfmt::skip]
const NUMBERS: [&str; 6] = [
    "JINRO_DAILY_TOKENS", "JINRO_LOG_MB", "JINRO_YEN_INPUT", "JINRO_YEN_OUTPUT", "JINRO_YEN_CACHED", "JINRO_YEN_CACHE_WRITE",
];
#[rustfmt::skip]
const WORDS: [&str; 11] = [
    "OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_MODEL", "OPENAI_HEADERS",
    "JINRO_LANG", "JINRO_LISTEN", "JINRO_TOKEN", "JINRO_STUDIO_TOKEN", "JINRO_AIWOLF_TOKEN", "JINRO_ALLOW_FROM",
    "JINRO_PUBLIC_URL",
];
const ENDPOINT_ENDINGS: [&str; 4] = ["_BASE_URL", "_API_KEY", "_MODEL", "_HEADERS"];

/// The settings in `path`; none if it is missing. Problems never show the line, which may hold a key.
pub fn read_env(path: &Path, files: &mut Files) -> (BTreeMap<String, String>, Vec<Problem>) {
    let mut settings = BTreeMap::new();
    let mut findings = Vec::new();
    let text = if files.exists(path) { files.read(path) } else { Ok(String::new()) };
    let text = text.unwrap_or_else(|why| {
        findings.push(Finding::error(1, why));
        String::new()
    });
    if files.bytes(path).is_some_and(is_in_two_encodings) && findings.is_empty() {
        let message = tr!(
            "part of this file is in another encoding, as after PowerShell's `>>`. Open it in Notepad, type that part again, and save it as UTF-8.",
            "ファイルの一部だけ文字コードが違います（PowerShell の「>>」で書き足すとこうなります）。メモ帳で開いてその部分を入力し直し、UTF-8 で保存してください。"
        );
        return (settings, vec![Finding::error(1, message).in_file(&path.display().to_string(), "")]);
    }
    if path.extension().is_some_and(|extension| extension == "txt") {
        let message = tr!(
            "read as `.env`. Notepad added `.txt` to the name.",
            "名前に「.txt」が付いていますが、.env として読みました。"
        );
        findings.push(Finding::note(1, message));
    }
    for (at, typed) in (1..).zip(text.lines()) {
        match read_line(typed) {
            EnvLine::Blank => {}
            EnvLine::Stray => findings.push(Finding::warning(
                at,
                tr!(
                    "this line is skipped. Write NAME=value, or start it with # to make it a comment.",
                    "この行は読み飛ばしました。「名前=値」の形で書くか、先頭に # を付けてください。"
                ),
            )),
            EnvLine::Setting(name, value) => {
                findings.extend(check(at, &name, &value, typed));
                let earlier = settings.get(&name).filter(|earlier: &&String| !earlier.is_empty());
                if earlier.is_some_and(|earlier| *earlier != value) {
                    let message = tr!(
                        "{name} is set twice. The last value is used.",
                        "{name} が二度書かれています。あとの値を使います。"
                    );
                    findings.push(Finding::warning(at, message));
                }
                if earlier.is_none() || !value.is_empty() {
                    settings.insert(name, value);
                }
            }
        }
    }
    let blank_lines = "\n".repeat(text.lines().count());
    let file = path.display().to_string();
    (settings, findings.into_iter().map(|finding| finding.in_file(&file, &blank_lines)).collect())
}

/// Zero bytes show UTF-16, and an unbroken run such as `_KEY=` shows an 8-bit encoding.
fn is_in_two_encodings(bytes: &[u8]) -> bool {
    let is_name_end =
        |end: &[u8]| end[4] == b'=' && end[..4].iter().all(|&c| c.is_ascii_alphabetic() || c == b'_');
    bytes.contains(&0) && bytes.windows(5).any(is_name_end)
}

/// Addresses and ranges such as `10.0.0.0/24`, with commas between them. `None` if one is neither.
pub fn networks(list: &str) -> Option<Vec<IpNet>> {
    let network = |text: &str| text.parse().ok().or_else(|| Some(text.parse::<IpAddr>().ok()?.into()));
    list.split([',', '、', ' ']).filter(|text| !text.is_empty()).map(network).collect()
}

/// What is wrong with the first entry of `NO_PROXY` that no host would ever match.
pub fn no_proxy_fault(list: &str) -> Option<String> {
    let is_dead = |entry: &&str| {
        let is_address = networks(entry).is_some_and(|found| found.len() == 1);
        !is_address && *entry != "*" && entry.contains([';', ' ', '、', ':', '*', '/'])
    };
    let entry = crate::secrets::mask(list.split(',').map(str::trim).find(is_dead)?).to_string();
    Some(tr!(
        "`{entry}` in NO_PROXY is ignored. Put commas between the hosts, and give no port or `*`: example.com,10.0.0.5",
        "NO_PROXY の「{entry}」は無視されます。ホスト名はカンマで区切り、ポート番号や * は付けないでください（例: example.com,10.0.0.5）"
    ))
}

/// Whether a text sets any of jinro's settings, as `.env` does and no strategy would.
pub fn is_env_text(text: &str) -> bool {
    let is_ours =
        |name: &str| name.starts_with("JINRO_") || ENDPOINT_ENDINGS.iter().any(|it| name.ends_with(it));
    let assignments =
        text.lines().filter(|line| line.split(':').next().is_some_and(|it| it.contains(['=', '＝'])));
    assignments.map(read_line).any(|line| matches!(line, EnvLine::Setting(name, _) if is_ours(&name)))
}

/// `text` with each of `changes` set, and every other line as it was.
pub fn with_settings(text: &str, changes: &[(&str, &str)]) -> String {
    let is_changed = |line: &&str| matches!(read_line(line), EnvLine::Setting(name, _) if changes.iter().any(|(changed, _)| *changed == name));
    let kept = text.lines().filter(|line| !is_changed(line)).map(|line| format!("{line}\n"));
    kept.chain(changes.iter().map(|(name, value)| format!("{name}={value}\n"))).collect()
}

enum EnvLine {
    Blank,
    Stray,
    Setting(String, String),
}

fn read_line(typed: &str) -> EnvLine {
    let folded: String = typed.nfkc().filter(|&c| c != '\u{200b}').collect();
    let line = folded.trim();
    if line.is_empty() || line.starts_with('#') || line.starts_with("```") {
        return EnvLine::Blank;
    }
    let line = ["export ", "set ", "$env:"].iter().find_map(|start| line.strip_prefix(start)).unwrap_or(line);
    let Some((name, value)) = line.split_once(['=', ':']) else { return EnvLine::Stray };
    let name = name.trim().to_ascii_uppercase();
    let value = value.trim();
    if name.is_empty()
        || value.starts_with("//")
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        return EnvLine::Stray;
    }
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('”', '”'), ('‘', '’'), ('’', '’'), ('「', '」')];
    let quoted = quotes.iter().find_map(|&(open, close)| value.strip_prefix(open)?.split_once(close));
    let bare =
        || if value.starts_with("# ") { "" } else { value.split(" #").next()?.split("\t#").next()? }.into();
    EnvLine::Setting(
        name,
        quoted.map(|(inside, _)| inside).or_else(bare).unwrap_or_default().trim().to_owned(),
    )
}

fn check(at: usize, name: &str, value: &str, typed: &str) -> Option<Finding> {
    if name == "NO_PROXY" {
        return no_proxy_fault(value).map(|fault| Finding::warning(at, fault));
    }
    let is_known = NUMBERS.contains(&name) || WORDS.contains(&name);
    if !is_known && !ENDPOINT_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        let meant = match name {
            "OPENAI_API_BASE" | "OPENAI_URL" | "BASE_URL" => "OPENAI_BASE_URL",
            "API_KEY" => "OPENAI_API_KEY",
            "MODEL" => "OPENAI_MODEL",
            _ => nearest(name, NUMBERS.into_iter().chain(WORDS))?,
        };
        let message = tr!(
            "{name} is not a setting. Did you mean {meant}?",
            "{name} という設定はありません。{meant} ですか？"
        );
        return Some(Finding::warning(at, message));
    }
    if value.is_empty() {
        None
    } else if name == "JINRO_ALLOW_FROM" {
        let message = tr!(
            "{name} takes IP addresses, such as 10.0.0.5 or 10.0.0.0/24, with commas between them.",
            "{name} には 10.0.0.5 や 10.0.0.0/24 のような IP アドレスを、カンマで区切って書いてください。"
        );
        networks(value).is_none().then(|| Finding::error(at, message))
    } else if name == "JINRO_PUBLIC_URL" && !is_http_url(value) {
        let message = tr!(
            "{name} must start with http:// or https://, as in http://10.0.0.5:8000.",
            "{name} は http://10.0.0.5:8000 のように、http:// か https:// で始めてください。"
        );
        Some(Finding::error(at, message))
    } else if NUMBERS.contains(&name) && number(value).is_some() && !value.is_ascii() {
        None
    } else if NUMBERS.contains(&name) && number(value).is_none() {
        Some(Finding::error(
            at,
            tr!(
                "{name} must be a number, such as 100000.",
                "{name} には 100000 のように数字だけを書いてください。"
            ),
        ))
    } else if !value.is_ascii() || value.contains(char::is_whitespace) && !name.ends_with("_HEADERS") {
        let message = tr!(
            "{name} holds a space or a character that is not ASCII. Paste the value again, with nothing after it.",
            "{name} に空白か全角の文字が入っています。値だけを貼り付け直してください。"
        );
        (name != "JINRO_LANG").then(|| Finding::error(at, message))
    } else {
        let is_plain = typed.contains(value)
            && typed.split_once('=').is_some_and(|(left, _)| left.is_ascii() && left.contains(name));
        (!is_plain).then(|| {
            Finding::note(at, tr!("read as {name}=…, in half-width.", "半角の {name}=… として読みました。"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Severity;

    #[test]
    fn env_files_are_mended_too() {
        let path = Path::new(".env");
        let typed = "＃ メモ\nexport OPENAI_API_KEY ＝ “a$b#c”\nopenai_model=ｇｐｔ－ｘ　# 安い\nOPENAI_BASE_URL: http://h/v1\nsk-alone\nOPENAI_APIKEY=x\nJINRO_TOKEN=合言葉";
        let (settings, problems) = read_env(path, &mut Files::with_draft(path, typed));
        assert_eq!(
            ["OPENAI_API_KEY", "OPENAI_MODEL", "OPENAI_BASE_URL"].map(|name| &*settings[name]),
            ["a$b#c", "gpt-x", "http://h/v1"]
        );
        let serious = problems
            .iter()
            .filter(|problem| problem.severity > Severity::Note)
            .map(|problem| (problem.line, problem.is_error()));
        assert_eq!(serious.collect::<Vec<_>>(), [(5, false), (6, false), (7, true)]);
        assert!(!Problem::list(&problems).contains("sk-alone"));
    }
}
