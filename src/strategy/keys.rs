//! The keys of a strategy file, and the kind of value that each takes.

use crate::game::{Group, Vocabulary};
use crate::lang::Lang;
use crate::text::squeeze;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A template.
    Text,
    /// Text that is not rendered.
    Label,
    /// One template, or a list of them.
    Steps,
    /// A list of words or phrases, or one text with commas between them.
    Words,
    /// A name with no prose in it.
    Word,
    Choice(&'static [&'static str]),
    Number,
    Expression,
    /// An expression, a list of them, or a map of either.
    Places,
    /// JSON that is passed on as it is.
    Data,
    /// The author's own text or data.
    Any,
    Section(Section),
    /// A map under names of the author's choosing.
    Named(&'static Kind),
}

/// A map with fixed keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Root,
    Role,
    Tool,
    Model,
    Layout,
    Prompt,
    /// What stands under a condition.
    Case,
    /// What defines one.
    Condition,
}

pub struct Key {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub kind: Kind,
    /// For editors, through the JSON Schema.
    pub about: &'static str,
}

const fn key(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key { name, aliases: &[], kind, about }
}

const MODEL: Kind = Kind::Section(Section::Model);
const POLICY: Key = Key { aliases: &["方針"], ..key("policy", Kind::Text, "How to play. 方針") };
const PROMPT: Key =
    Key { aliases: &["指示"], ..key("prompt", Kind::Text, "What to ask the model. モデルへの指示") };
const ADD: Key = Key {
    aliases: &["追加"],
    ..key("add", Kind::Text, "Added to the text that is inherited. 引き継いだ文章に足す")
};
const ALLOW: Key = Key {
    aliases: &["許可"],
    ..key("allow", Kind::Words, "What the speech check lets through here. 発言の検査で止めないこと")
};
const DESCRIPTION: Key = key("description", Kind::Label, "Shown to MCP clients. クライアントに見せる説明");

#[rustfmt::skip]
const ROOT_KEYS: &[Key] = &[
    Key { aliases: &["名前"], ..key("name", Kind::Label, "A label for this strategy. 作戦の名前") },
    POLICY,
    ADD,
    ALLOW,
    Key { aliases: &["性格"], ..key("persona", Kind::Text, "How the player talks, in every role. 性格と話し方") },
    Key { aliases: &["条件"], ..key("conditions", Kind::Named(&Kind::Section(Section::Condition)), "Your own conditions. 自分で決める条件") },
    Key { aliases: &["禁止ワード"], ..key("forbid", Kind::Words, "Words never to be spoken. 発言に入れない言葉") },
    key("vars", Kind::Named(&Kind::Any), "Your own values and snippets. 自分で決める値や文"),
    key("extends", Kind::Word, "The parent: a file, a shipped strategy, or none. 土台にする作戦"),
    key("language", Kind::Choice(&["ja", "en"]), "Which base to build on. プロンプトの言語"),
    Key { aliases: &["モデル"], ..key("model", MODEL, "The model to ask. 使うモデル") },
    key("backup_model", MODEL, "The model to ask when the first fails. 予備のモデル"),
    key("deadline", Kind::Number, "Seconds for one whole call. 1回の持ち時間（秒）"),
    key("layout", Kind::Section(Section::Layout), "The frame of every prompt. プロンプト全体の枠"),
    key("texts", Kind::Named(&Kind::Text), "Templates that become variables. 変数として使える文章"),
    key("input", Kind::Named(&Kind::Places), "Where a call keeps each variable. 変数のありか"),
    Key { aliases: &["読み取り"], ..key("reader", Kind::Label, "How to read a call exactly, or a file that says so. 呼び出しの正確な読み方") },
    key("tools", Kind::Named(&Kind::Section(Section::Tool)), "MCP tools. ツールの宣言"),
    key("prompts", Kind::Named(&Kind::Section(Section::Prompt)), "MCP prompts. プロンプトの宣言"),
];

#[rustfmt::skip]
const TOOL_KEYS: &[Key] = &[
    PROMPT,
    ADD,
    ALLOW,
    Key { aliases: &["置き換え"], ..key("replace", Kind::Text, "The prompt, with no warning of what it drops. 引き継いだ指示を捨てて置き換える") },
    key("think", Kind::Steps, "Private calls before the answer. 答える前の分析"),
    key("remember_days", Kind::Number, "Days to keep the analysis. 分析を覚えておく日数"),
    key("learn", Kind::Text, "Rewrites the lasting notes after the answer. 次の対戦に残すメモの指示"),
    key("fallback", Kind::Text, "The answer when the model gives none. モデルが答えないときの答え"),
    key("reply", Kind::Text, "The answer, with no model. モデルを使わない答え"),
    key("auto", Kind::Text, "The answer, with no model, unless this tool is given a plan. このツールへの指示がないときの、モデルを使わない答え"),
    Key { aliases: &["モデル"], ..key("model", MODEL, "This tool's own model. このツールだけのモデル") },
    key("backup_model", MODEL, "This tool's own backup. このツールだけの予備のモデル"),
    key("max_chars", Kind::Number, "The longest answer. 答えの最大文字数"),
    DESCRIPTION,
    key("input_schema", Kind::Data, "The JSON Schema shown to MCP clients. 引数のスキーマ"),
    key("answer", Kind::Choice(&["text", "target", "none"]), "The kind of answer. 答えの種類"),
];

const MODEL_KEYS: &[Key] = &[
    key("name", Kind::Word, "The model's name at its endpoint. モデル名"),
    key("endpoint", Kind::Word, "groq means GROQ_BASE_URL and GROQ_API_KEY. 接続先の名前"),
    key("options", Kind::Named(&Kind::Data), "Sent to the API as they are. API にそのまま渡す値"),
];

const LAYOUT_KEYS: &[Key] = &[
    key("system", Kind::Text, "The system message. システムメッセージ"),
    key("user", Kind::Text, "The user message. ユーザーメッセージ"),
    key("retry", Kind::Text, "Added when a reply cannot be used. 聞き直すときに足す文"),
    key("correction", Kind::Text, "Added when a speech was stopped. 発言を止めて聞き直すときに足す文"),
    key("briefing", Kind::Text, "Sent before every prompt, whoever wrote it. どの指示の前にも送る文"),
    key("persona", Kind::Text, "Put before the policy when there is a persona. 方針の前に置く、性格の文"),
    key(
        "cases",
        Kind::Text,
        "Put after the prompt when a condition may hold. 指示のあとに置く、条件つきの文",
    ),
    key("nothing", Kind::Label, "What a null prints as. 値がないことを表す言葉"),
];

const PROMPT_KEYS: &[Key] = &[
    key("prompt", Kind::Text, "The prompt's text. 本文"),
    DESCRIPTION,
    key("arguments", Kind::Named(&Kind::Label), "Each argument and its description. 引数と説明"),
];

const CONDITION_KEYS: &[Key] = &[
    key("if", Kind::Expression, "When it holds. 成り立つときの式"),
    key("also", Kind::Words, "Its other wordings. ほかの言い方"),
];

impl Section {
    pub fn keys(self) -> &'static [Key] {
        match self {
            Section::Root => ROOT_KEYS,
            Section::Role => &[POLICY, ADD, ALLOW],
            Section::Case => &[POLICY, PROMPT, ADD, ALLOW],
            Section::Condition => CONDITION_KEYS,
            Section::Tool => TOOL_KEYS,
            Section::Model => MODEL_KEYS,
            Section::Layout => LAYOUT_KEYS,
            Section::Prompt => PROMPT_KEYS,
        }
    }

    pub fn key(self, typed: &str) -> Option<&'static Key> {
        let typed = squeeze(typed);
        self.keys().iter().find(|key| squeeze(key.name) == typed || key.aliases.contains(&typed.as_str()))
    }

    pub fn takes_conditions(self) -> bool {
        matches!(self, Section::Root | Section::Role | Section::Tool | Section::Case)
    }

    /// The key that plain text stands for, as in `speak: text`.
    pub fn shorthand(self) -> Option<&'static str> {
        match self {
            Section::Root => None,
            Section::Role | Section::Case => Some("policy"),
            Section::Condition => Some("if"),
            Section::Tool | Section::Prompt => Some("prompt"),
            Section::Model => Some("name"),
            Section::Layout => Some("user"),
        }
    }
}

pub fn spelt_as(names: &[&'static [&'static str]], typed: &str) -> Option<&'static [&'static str]> {
    let exact = names.iter().find(|spellings| spellings.contains(&typed));
    exact
        .or_else(|| {
            let typed = squeeze(typed);
            names.iter().find(|spellings| spellings.iter().any(|name| name.replace('_', "") == typed))
        })
        .copied()
}

/// All the spellings of the role that `typed` is one of.
pub fn role(vocabulary: &Vocabulary, typed: &str) -> Option<&'static [&'static str]> {
    spelt_as(&vocabulary.roles, typed)
}

/// A role or a group, and its roles.
pub fn audience(vocabulary: &Vocabulary, typed: &str) -> Option<Group> {
    let of_role = role(vocabulary, typed).and_then(|spellings| {
        Some(Group { spellings, roles: vec![vocabulary.roles.iter().position(|it| *it == spellings)?] })
    });
    of_role
        .or_else(|| vocabulary.groups.iter().find(|it| spelt_as(&[it.spellings], typed).is_some()).cloned())
}

pub fn role_name(spellings: &[&'static str], language: Lang) -> &'static str {
    spellings.get(usize::from(language == Lang::En)).or(spellings.first()).copied().unwrap_or_default()
}

pub fn tool(vocabulary: &Vocabulary, typed: &str) -> Option<&'static str> {
    spelt_as(&vocabulary.tools, typed)?.first().copied()
}

/// The kind of value under the key `typed` of a map of kind `parent`, if it is one of its keys.
pub fn child(parent: Kind, typed: &str, vocabulary: &Vocabulary) -> Option<Kind> {
    match parent {
        Kind::Section(section) => section.key(typed).map(|key| key.kind).or_else(|| match section {
            Section::Root | Section::Role if tool(vocabulary, typed).is_some() => {
                Some(Kind::Section(Section::Tool))
            }
            Section::Root => audience(vocabulary, typed).map(|_| Kind::Section(Section::Role)),
            Section::Case if tool(vocabulary, typed).is_some() || audience(vocabulary, typed).is_some() => {
                Some(parent)
            }
            _ => None,
        }),
        Kind::Named(&each) => Some(each),
        Kind::Any | Kind::Data | Kind::Places => Some(parent),
        _ => None,
    }
}

/// The items of a list that was typed as text, with whatever an IME gives for its brackets and commas.
pub fn words(list: &str) -> Vec<String> {
    let items = list.split(['\n', ',', '、', '，', '､', '「', '」', '［', '］', '[', ']', '　']);
    let words =
        items.map(|item| item.trim().trim_start_matches(['・', '-']).trim_matches([' ', '"', '“', '”']));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The English name of the permission that `typed` is a spelling of.
pub fn permission(vocabulary: &Vocabulary, typed: &str) -> Option<&'static str> {
    spelt_as(&vocabulary.permissions, typed.trim_end_matches(['。', '.'])).map(|it| role_name(it, Lang::En))
}
