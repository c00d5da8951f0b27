//! The eight tools that a game master calls.

use serde::{Deserialize, Serialize};

use crate::lang::{self, Lang};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Speak,
    Vote,
    LastWords,
    Whisper,
    Divine,
    Guard,
    Attack,
    Result,
}

impl Tool {
    #[rustfmt::skip]
    pub const ALL: [Tool; 8] = [
        Tool::Speak, Tool::Vote, Tool::LastWords, Tool::Whisper, Tool::Divine, Tool::Guard, Tool::Attack, Tool::Result,
    ];

    /// The name that is called, then the Japanese alias.
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Tool::Speak => &["speak", "発言"],
            Tool::Vote => &["vote", "投票"],
            Tool::LastWords => &["last_words", "遺言"],
            Tool::Whisper => &["whisper", "密談"],
            Tool::Divine => &["divine", "占い"],
            Tool::Guard => &["guard", "護衛"],
            Tool::Attack => &["attack", "襲撃"],
            Tool::Result => &["result", "結果"],
        }
    }

    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// In the language of messages.
    pub fn label(self) -> &'static str {
        self.spellings()[usize::from(lang::current() == Lang::Ja)]
    }

    /// `None` for a tool that a strategy has declared for itself.
    /// What its answer is called, in the user's language.
    pub fn noun(self) -> &'static str {
        match (crate::lang::current(), self) {
            (crate::lang::Lang::En, Tool::Speak) => "speech",
            (crate::lang::Lang::En, Tool::LastWords) => "last words",
            (crate::lang::Lang::En, Tool::Divine) => "divination",
            _ => self.label(),
        }
    }

    pub fn named(name: &str) -> Option<Tool> {
        Tool::ALL.into_iter().find(|tool| tool.name() == name)
    }

    /// A tool that takes an answer, by any of its names, or a message that lists them.
    pub fn asked(name: &str) -> Result<Tool, String> {
        let asked = Tool::ALL.into_iter().filter(|tool| *tool != Tool::Result);
        let all = asked.clone().map(Tool::label).collect::<Vec<_>>().join(", ");
        let found = asked.clone().find(|tool| tool.spellings().contains(&crate::text::fold(name).as_str()));
        found.ok_or_else(|| {
            tr!("`{name}` is not one of {all}", "「{name}」は使えません。{all} のどれかを書いてください")
        })
    }

    pub fn is_at_night(self) -> bool {
        matches!(self, Tool::Whisper | Tool::Divine | Tool::Guard | Tool::Attack)
    }

    pub fn takes_target(self) -> bool {
        matches!(self, Tool::Vote | Tool::Divine | Tool::Guard | Tool::Attack)
    }

    pub fn takes_speech(self) -> bool {
        matches!(self, Tool::Speak | Tool::LastWords | Tool::Whisper)
    }

    /// The verb stems with which a model's reply states its choice. They differ by tool, since "I will protect
    /// Mina" chooses her at night and defends her by day.
    #[rustfmt::skip]
    pub fn verbs(self) -> &'static [&'static str] {
        match self {
            Tool::Vote => &[
                "投票", "追放", "処刑", "吊", "入", "一票", "1票", "voting", "vote", "exile", "eliminate", "lynch", "execute",
            ],
            Tool::Divine => &["鑑定", "占", "調", "divination", "divining", "divine", "check", "inspect", "investigate"],
            Tool::Guard => &["護衛", "ガード", "守", "guard", "protect"],
            Tool::Attack => &["襲撃", "襲", "噛", "一票", "1票", "attack", "kill", "eliminate"],
            Tool::Speak | Tool::LastWords | Tool::Whisper | Tool::Result => &[],
        }
    }
}
