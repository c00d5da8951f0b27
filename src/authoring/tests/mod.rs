//! Typed files, from their bytes to the prompt or the message that they give.

mod cases;
mod unheeded;

use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::authoring::{load, preview};
use crate::files::Files;
use crate::game::Game;
use crate::player::Request;
use crate::problem::{Problem, Severity};
use crate::strategy::typed::{Conditions, mend};
use crate::strategy::{Origin, Strategy as Loaded};
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::script::Staging;
use crate::werewolf::shipped::STRATEGIES;

fn loaded(text: &str) -> (Option<Loaded>, Vec<Problem>) {
    let path = Path::new("typed.yaml");
    load(&Origin::File(path.into()), &Werewolf, &mut Files::with_draft(path, text))
}

/// What the wolf ミナ is sent when asked to speak on day 2, and the problems.
fn prompt(text: &str) -> (String, Vec<Problem>) {
    let (strategy, problems) = loaded(text);
    let strategy = Arc::new(strategy.unwrap_or_else(|| panic!("{text}\n{}", Problem::list(&problems))));
    let arguments =
        Staging { role: Role::Werewolf, ..Staging::new("speak", crate::lang::Lang::Ja) }.arguments();
    let preview = preview(&Werewolf, &strategy, Request::new("speak", arguments)).unwrap();
    assert!(preview.failures.is_empty(), "{text}: {:?}", preview.failures);
    let messages =
        preview.requests.iter().flat_map(|(_, messages)| messages).map(|message| &*message.content);
    (format!("{}\n{:?}", messages.collect::<Vec<_>>().join("\n"), strategy.model), problems)
}

#[test]
fn null_removes_what_is_inherited_and_is_never_spoken() {
    for null in ["null", "~"] {
        let (sent, problems) =
            prompt(&format!("extends: rules\nspeak:\n  reply: {null}\n  prompt: 短く話す"));
        assert!(sent.contains("短く話す") && problems.is_empty(), "{sent} {problems:?}");
        assert!(!prompt(&format!("extends: hybrid\npolicy: {null}")).0.contains("# 方針"));
    }
}

#[rustfmt::skip]
const MENDED: &[(&str, &str)] = &[
    ("人狼：潜伏", "方針\n潜伏\n"),
    ("人狼:潜伏", "方針\n潜伏\n"),
    ("人狼:　潜伏：短く", "方針\n潜伏：短く\n"),
    ("人狼　： 潜伏", "方針\n潜伏\n"),
    ("name: a\n人狼：潜伏\nspeak: b", "方針\n潜伏\n"),
    ("人狼:\n　policy: 潜伏\n　speak: 黙る", "指示\n黙る\n"),
    ("人狼:\n\tpolicy: 潜伏\n  speak: 黙る", "指示\n黙る\n"),
    ("人狼:\n  policy: 潜伏\n   speak: 黙る", "指示\n黙る\n"),
    ("人狼:\n  方針：潜伏\n  発言：黙る", "指示\n黙る\n"),
    ("policy: 丁寧に\n　人狼: 潜伏", "人狼としての方針\n潜伏\n"),
    ("speak: |\n  結論から\n　注意: 短く", "結論から\n注意: 短く\n"),
    ("speak: |\n　　結論から\n　　　理由も", "結論から\n　理由も\n"),
    ("speak: |\n\t結論から\n\t短く", "結論から\n短く\n"),
    ("speak: |\n    結論から\n  短く", "結論から\n短く\n"),
    ("speak: ｜\n  結論から\n  短く", "結論から\n短く\n"),
    ("speak：｜\n　結論から\n　短く\nvote：x", "結論から\n短く\n"),
    ("speak: |　\n  結論から\n  短く", "結論から\n短く\n"),
    ("speak: | 結論から\n  短く", "結論から\n短く\n"),
    ("speak: 発言 #1 を引用する", "発言 #1 を引用する\n"),
    ("speak: #1 を引用する", "#1 を引用する\n"),
    ("speak:\n  ## 方針\n  短く話す", "## 方針\n短く話す\n"),
    ("speak:\n  ・短く\n  ・丁寧に", "・短く\n・丁寧に\n"),
    ("speak:\n・短く\n・丁寧に\nvote: x", "・短く\n・丁寧に\n"),
    ("speak:\n  - 短く\n  - 理由: 必ず #2", "短く\n理由: 必ず #2\n"),
    ("speak:\n- 短く\n- 丁寧に", "短く\n丁寧に\n"),
    ("speak: [短く, 丁寧に]", "短く\n丁寧に\n"),
    ("speak: {{ me }}として話す", "ミナとして話す"),
    ("speak: {{ me }}", "指示\nミナ\n"),
    ("speak: {% if day == 2 %}二日目{% endif %}", "指示\n二日目\n"),
    ("speak: [重要] 短く", "[重要] 短く"),
    ("speak: [重要]", "[重要]"),
    ("speak: **短く** 話す", "**短く** 話す"),
    ("speak: !重要 短く", "!重要 短く"),
    ("speak: &して 短く", "&して 短く"),
    ("speak: @ミナ と呼ぶ", "@ミナ と呼ぶ"),
    ("speak: \"結論\" を先に", "\"結論\" を先に"),
    ("speak: 方針: 短く", "方針: 短く"),
    ("speak: 次のとおり:\n  短く", "次のとおり:\n短く"),
    ("policy:\n  口調: 丁寧\n  長さ: 短く", "口調: 丁寧\n長さ: 短く"),
    ("```yaml\nspeak: 短く\n```\n", "指示\n短く\n"),
    ("name: a\n---\nspeak: 短く\nvote: x", "指示\n短く\n"),
    ("Speak: 短く", "指示\n短く\n"),
    ("ＳＰＥＡＫ: 短く", "指示\n短く\n"),
    ("狼: 潜伏", "人狼としての方針\n潜伏"),
    ("Werewolf: 潜伏", "人狼としての方針\n潜伏"),
    ("model: gpt-x　", "\"gpt-x\""),
    ("model: “gpt-x”", "\"gpt-x\""),
    ("model: gpt-x　# 安い", "\"gpt-x\""),
    ("model: ｇｐｔ－ｘ ＃安い", "\"gpt-x\""),
    ("model: ｛name：llama3:8b、options：｛temperature：０．７｝｝", "\"llama3:8b\"), endpoint: None, options: {\"temperature\": Number(0.7)"),
    ("model:\n  options:\n    temperature： ０．７", "Number(0.7)"),
    ("speak:\n  max_chars: ２００", "200文字以内"),
    ("speak: ｛prompt：短く、丁寧に、max_chars：100｝", "短く、丁寧に\n"),
    ("speak: 私は｛｛ me ｝｝です", "私はミナです"),
    ("speak: 私は{{　ｍｅ　｝｝です", "私はミナです"),
    ("speak: |\n  ｛％ if day ＞ １ and role ＝＝ 「人狼」 ％｝はい：「狼」｛％ endif ％｝", "はい：「狼」"),
    ("speak: x{{ alive ｜ join（“・”） }}", "xアオイ・ハルト"),
    ("speak: x{% if role == 'wolf' %}はい{% endif %}", "xはい"),
    ("speak: x{% if role in ['狂人', '狼'] %}はい{% endif %}", "xはい"),
    ("speak: x{% if day == \"2\" %}はい{% endif %}", "xはい"),
    ("vars:\n　口調：丁寧\nspeak: x{{ vars.口調 }}", "x丁寧"),
];

#[test]
fn what_has_one_meaning_is_mended_and_reported() {
    for (typed, meant) in MENDED {
        let (sent, problems) = prompt(typed);
        assert!(sent.contains(meant), "{typed}\n---\n{sent}");
        assert!(problems.iter().any(|problem| problem.severity == Severity::Note), "{typed}");
    }
}

#[rustfmt::skip]
const UNTOUCHED: &[(&str, &str)] = &[
    ("speak: 結論：「短く」　そして｛丁寧に｝１００字", "結論：「短く」　そして｛丁寧に｝１００字"),
    ("speak: |\n  人狼：潜伏\n  vote: 黙る\n  # 見出し\n  　字下げ\n# メモ\nvote: x", "人狼：潜伏\nvote: 黙る\n# 見出し\n　字下げ\n"),
    ("speak: >-\n  one\n  two", "one two"),
    ("speak: one\n  two", "one two"),
    ("speak:\n  結論：短く", "指示\n結論：短く\n"),
    ("speak: \"a: b #c\\nd\" # メモ", "a: b #c\nd\n"),
    ("speak: \"a\n  vote: b\"", "a vote: b"),
    ("speak: 'x{% raw %}｛｛ mee ｝｝ { me }{% endraw %}'", "x｛｛ mee ｝｝ { me }"),
    ("speak: 'x{{ \"：１「a」\" }}{# ｛｛ a ｝｝ #}'", "x：１「a」\n"),
    ("name: no\nspeak: x{{ name }}{{ 1.10 }}\npolicy: 1.10", "1.10"),
    ("speak: {prompt: 短く, max_chars: 100}", "100文字以内"),
    ("{\"speak\": \"短く\",\n \"policy\": \"丁寧に\"}", "指示\n短く\n"),
    ("---\n# メモ\nmodel: llama3:8b # 安い\ndeadline: 30 # 秒", "llama3:8b"),
    ("村人: &plain 根拠を示す\n人狼: *plain", "人狼としての方針\n根拠を示す"),
    ("名前: a\n方針: b\n発言: 短く", "指示\n短く\n"),
    ("vars:\n  口調１: 丁寧\n  挨拶: 私は{{ me }}\n  例: [a, b]\nspeak: x{{ vars.口調１ }}{{ vars.挨拶 }}{{ vars.例 }}{{ none }}", "x丁寧私はミナa、bなし"),
    ("vars:\n  表:\n    - 名: a\n      点: 1\nspeak: x{% set 行 = vars.表[0] %}{{ 行.点 + 1 }}{{ vars.ない | default('y') }}", "x2y"),
    ("speak: |\n  例: {\"target\": \"名前\"}\n  ```\n  a\n  ```", "```\na\n```"),
    ("model:\n  options:\n    stop: [\"！\"]\n    response_format: {type: json_object}", "！"),
];

#[test]
fn a_file_that_says_what_it_means_is_left_alone() {
    for (typed, meant) in UNTOUCHED {
        let (sent, problems) = prompt(typed);
        assert!(sent.contains(meant), "{typed}\n---\n{sent}");
        assert_eq!(Problem::list(&problems), "", "{typed}");
        // A mistake elsewhere sends the same lines through the rewriting, which must not change them.
        if !typed.starts_with('{') {
            assert_eq!(prompt(&format!("{typed}\n狩人：隠れる")).0, sent, "{typed}");
        }
    }
}

#[test]
fn shipped_strategies_need_no_mending() {
    for (name, text) in STRATEGIES {
        let (strategy, problems) = loaded(text);
        assert!(strategy.is_some() && problems.is_empty(), "{name}: {}", Problem::list(&problems));
    }
}

#[rustfmt::skip]
const EXPLAINED: &[(&str, Severity, usize, &str)] = &[
    ("name: a\n霊媒士: 伝える", Severity::Error, 2, "`霊媒師`"),
    ("name: a\n霊媒士：伝える", Severity::Error, 2, "`霊媒師`"),
    ("speak:\n  promt: a", Severity::Error, 2, "`prompt`"),
    ("speak:\n  方針: 短く", Severity::Error, 2, "`|`"),
    ("model:\n  temperature: 1", Severity::Error, 2, "`options:`"),
    ("model:\n  options: {stream: true}", Severity::Error, 2, "`stream`"),
    ("model: 安いモデル", Severity::Error, 1, "ASCII"),
    ("deadline: 早め", Severity::Error, 1, "number"),
    ("language: fr", Severity::Error, 1, "ja, en"),
    ("speak: a\nvote: b\nspeak: c", Severity::Error, 3, "lines 1 and 3"),
    ("霊媒師: a\n霊能者: b", Severity::Error, 2, "lines 1 and 2"),
    ("speak: a\n発言: b", Severity::Error, 2, "lines 1 and 2"),
    ("speak: |\n短く話す。\nvote: x", Severity::Error, 2, "two spaces"),
    ("人狼: 潜伏\n  attack: 占い師", Severity::Error, 2, "`policy: …`"),
    ("extends: \"C:\\Users\\a.yaml\"", Severity::Error, 1, "relative path"),
    ("name: a\nextends: nothing", Severity::Error, 2, "no such file"),
    ("speak: |\n\n  a\n  {% if day > 9 %}\n  {{ mee }}\n  {% endif %}", Severity::Error, 5, "`me`"),
    ("name：a\nspeak: a\n  b\n  c {{ mee }}", Severity::Error, 4, "`me`"),
    ("speak：｜\n　a\n　{{ alive | lenght }}", Severity::Error, 3, "`length`"),
    ("speak: a{% if day is evn %}{% endif %}", Severity::Error, 1, "`even`"),
    ("vars: {tone: a}\nspeak: a{{ vars.tonee }}", Severity::Error, 2, "`tone`"),
    ("speak: a{% if role == 人狼 %}{% endif %}", Severity::Error, 1, "quotes"),
    ("speak: a{% if role == \"妖狐\" %}{% endif %}", Severity::Error, 1, "never \"妖狐\""),
    ("speak: a{% if \"voet\" != tool %}{% endif %}", Severity::Error, 1, "`vote`"),
    ("speak: a{% if day = 1 %}{% endif %}", Severity::Error, 1, "`==`"),
    ("speak: |\n  a\n  {% if day %}\n  b\n  c", Severity::Error, 3, "endif"),
    ("speak: a{{ me ★ }}", Severity::Error, 1, "`★`"),
    ("speak: a{% include '.env' %}", Severity::Error, 1, "cannot read a file"),
    ("policy: a{{ policy }}", Severity::Error, 1, "itself"),
    ("input:\n  rol: input.a", Severity::Error, 2, "`role`"),
    ("input:\n  role: state.role", Severity::Error, 2, "`state`"),
    ("name: a\n# sk-proj-abcdefghijklmnop0123456789", Severity::Error, 2, ".env"),
    ("# memo\n", Severity::Error, 1, "empty"),
    ("```yaml\n```", Severity::Error, 1, "empty"),
    ("speak: a{% if role == '狂人' or '人狼' %}b{% endif %}", Severity::Error, 1, "always true"),
    ("speak: a{% for c in claims if c.role == '占い士' %}b{% endfor %}", Severity::Error, 1, "`占い師`"),
    ("speak: a{{ claims | selectattr('role', 'eq', 'seer') | list }}", Severity::Note, 1, "\"占い師\""),
    ("vars:\n  weights: {suspectd: 1}", Severity::Warning, 2, "`suspected`"),
    ("人狼: a\nlayout: {system: '{{ rules }}'}", Severity::Warning, 2, "{{ role_policy }}"),
    ("name: [", Severity::Error, 1, "never closed"),
    ("name: a\nspeak: [短く, 丁寧に\nvote: b", Severity::Error, 2, "never closed"),
    ("policy: \"途中で切れ", Severity::Error, 1, "never closed"),
    ("name: a\n  tone: b", Severity::Error, 2, "Remove the indent"),
    ("speak: a { me } b", Severity::Warning, 1, "{{ me }}"),
    ("speak: 短く # 大事", Severity::Warning, 1, "`# 大事`"),
    ("name: a\nspeak:\nvote: b", Severity::Warning, 2, "empty"),
    ("name: a\nlayout:\n  user: '{{ prompt }}'", Severity::Warning, 3, "{{ history }}"),
    ("policy: a\nlayout: '{{ history }}{{ prompt }}'", Severity::Warning, 2, "{{ policy }}"),
    ("result: 反省する", Severity::Warning, 1, "learn"),
];

#[test]
fn the_rest_gets_its_line_and_its_cure() {
    for &(typed, severity, line, cure) in EXPLAINED {
        let (strategy, problems) = loaded(typed);
        let is_it = |problem: &Problem| {
            (problem.severity, problem.line) == (severity, line) && problem.message.contains(cure)
        };
        assert!(problems.iter().any(is_it), "{typed}\n---\n{}", Problem::list(&problems));
        assert_eq!(strategy.is_none(), severity == Severity::Error, "{typed}");
    }
}

#[test]
fn every_problem_is_reported_at_once_with_keys_masked() {
    let (_, problems) = loaded(
        "nmae: a\nspeak: a{{ mee }}\n迷子の行\napi_key: sk-abcdefghijklmnop0123\nvote: a{{ day | x }}",
    );
    assert_eq!(problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [1, 2, 3, 4, 4, 5]);
    let shown = Problem::list(&problems);
    assert!(
        shown.contains("typed.yaml:4: error")
            && shown.contains("4 | api_key: ***")
            && !shown.contains("abcdef"),
        "{shown}"
    );
}

#[test]
fn bombs_are_refused() {
    let aliases: String = (1..12)
        .map(|n| format!("  a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", ")))
        .collect();
    let indented: String = (0..600).map(|depth| format!("{}a:\n", " ".repeat(depth + 1))).collect();
    for bomb in [
        format!("vars:\n  a0: &a0 x\n{aliases}"),
        format!("vars:\n{indented}"),
        format!("vars: {}", "[".repeat(5000)),
        "#".repeat(2 << 20),
    ] {
        assert!(loaded(&bomb).0.is_none());
    }
}

/// Seeded and quick, unless `JINRO_FUZZ_CASES` asks for a long run on fresh seeds.
fn config() -> Config {
    let cases = std::env::var("JINRO_FUZZ_CASES").ok().and_then(|cases| cases.parse().ok());
    let rng_seed = if cases.is_some() { RngSeed::Random } else { RngSeed::Fixed(4) };
    Config { cases: cases.unwrap_or(96), rng_seed, failure_persistence: None, ..Config::default() }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n", "\n  ", "\n　", "\n\t", "\nspeak", "\n人狼", "\nvars", "\nmodel", "\ninput", "prompt", "think", "options", ":", ": ",
    "：", "|", "｜", ">", "|2", "- ", "・", " #", "＃", "\"", "'", "「", "」", "{", "}", "[", "]", "{{", "}}", "｛｛", "｝｝", "{%", "%}",
    "raw", "endraw", " role == ", "me", "&a ", "*a", "!", "\\", "---", "```", "短く", "😀", "１", ",", "null", "? ",
];

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_text_loads_or_is_explained(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
        let text = pieces.concat();
        let (strategy, problems) = loaded(&text);
        prop_assert_eq!(strategy.is_none(), problems.iter().any(Problem::is_error));
        prop_assert!(problems.iter().all(|problem| problem.file == "typed.yaml"), "{}", Problem::list(&problems));
        // What has been mended needs no more mending.
        if strategy.is_some() {
            let again = mend(&mend(&text, &Werewolf.vocabulary()).yaml, &Werewolf.vocabulary());
            prop_assert!(again.findings.iter().all(|finding| finding.severity == Severity::Warning), "{:?}", again.findings);
        }
    }

    #[test]
    fn prose_arrives_letter_for_letter(
        lines in prop::collection::vec("([あ亜a・「]|\\*\\*|\\[a\\] |#1)([あa1１：「」｛ #,!*'\"-]|: ){0,12}[。a]", 1..4),
        colon in prop::sample::select(&[": ", ":", "：", "： ", ":　"][..]),
        bar in prop::sample::select(&["|", "｜", "|-"][..]),
        indent in prop::sample::select(&["  ", "　", "\t", "    ", "　　"][..]),
    ) {
        prop_assume!(lines.iter().all(|line| !line.contains("｛｛")));
        let block: String = lines.iter().map(|line| format!("{indent}{line}\n")).collect();
        let (sent, problems) = prompt(&format!("policy{colon}{}\nspeak{colon}{bar}\n{block}vote{colon}x", lines[0]));
        prop_assert!(sent.contains(&format!("指示\n{}\n", lines.join("\n"))), "{}", sent);
        let is_named = problems.iter().any(|problem| problem.severity == Severity::Warning && problem.line == 1);
        prop_assert!(is_named || sent.contains(&format!("# 方針\n{}\n", lines[0])), "{}", sent);
    }
}
