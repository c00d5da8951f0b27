//! The six roles, their sides and their spellings.

use crate::lang::Lang;
use crate::text::squeeze;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// Serialises as its Japanese name, as in the game master's calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "String"))]
#[serde(into = "&'static str", try_from = "String")]
pub enum Role {
    Villager,
    Seer,
    Medium,
    Bodyguard,
    Werewolf,
    Possessed,
}

impl Role {
    pub const ALL: [Role; 6] =
        [Role::Villager, Role::Seer, Role::Medium, Role::Bodyguard, Role::Werewolf, Role::Possessed];

    /// The Japanese name, the English name, then the usual aliases.
    #[rustfmt::skip]
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Role::Villager => &["村人", "villager", "市民", "村民", "素村", "むらびと", "citizen", "murabito"],
            Role::Seer => &[
                "占い師", "seer", "占師", "うらない師", "うらないし", "予言者", "預言者",
                "fortuneteller", "diviner", "oracle", "prophet", "uranaishi",
            ],
            Role::Medium => &[
                "霊媒師", "medium", "霊能者", "霊媒者", "霊能師", "霊能力者", "霊媒", "霊能", "れいばいし",
                "psychic", "shaman", "reibaishi",
            ],
            Role::Bodyguard => &[
                "狩人", "bodyguard", "騎士", "ボディーガード", "ボディガード", "用心棒", "かりうど", "かりゅうど",
                "hunter", "knight", "guard", "guardian", "karyudo",
            ],
            Role::Werewolf => &["人狼", "werewolf", "狼", "オオカミ", "おおかみ", "じんろう", "wolf", "werewolves", "jinro"],
            Role::Possessed => &[
                "狂人", "possessed", "裏切り者", "裏切者", "多重人格者", "多重人格", "きょうじん",
                "madman", "lunatic", "maniac", "traitor", "minion", "kyojin",
            ],
        }
    }

    pub fn japanese(self) -> &'static str {
        self.spellings()[0]
    }

    pub fn english(self) -> &'static str {
        self.spellings()[1]
    }

    /// The name in a strategy's `language`, or in a message's.
    pub fn name(self, language: Lang) -> &'static str {
        if language == Lang::En { self.english() } else { self.japanese() }
    }

    /// Reads any spelling, whatever its case, width and separators (`FORTUNE_TELLER`).
    pub fn parse(text: &str) -> Option<Role> {
        let folded: String =
            text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        Role::ALL.into_iter().find(|role| role.spellings().contains(&folded.as_str()))
    }

    pub fn sides_with_wolves(self) -> bool {
        matches!(self, Role::Werewolf | Role::Possessed)
    }
}

impl From<Role> for &'static str {
    fn from(role: Role) -> Self {
        role.japanese()
    }
}

impl TryFrom<String> for Role {
    type Error = String;

    fn try_from(text: String) -> Result<Role, String> {
        Role::parse(&text)
            .ok_or_else(|| tr!("there is no role named {text}", "「{text}」という役職はありません"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Side {
    #[serde(rename = "村人陣営")]
    Village,
    #[serde(rename = "人狼陣営")]
    Wolves,
}

impl Side {
    pub const ALL: [Side; 2] = [Side::Village, Side::Wolves];

    pub fn of(role: Role) -> Side {
        if role.sides_with_wolves() { Side::Wolves } else { Side::Village }
    }

    /// The Japanese name, the English name, then what game masters call it.
    #[rustfmt::skip]
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Side::Village => &[
                "村人陣営", "village", "村人", "村", "村陣営", "村人側", "村人チーム", "市民", "市民陣営", "人間", "人間陣営",
                "villager", "villagers", "villageside", "villagerside", "villagerteam", "town", "human", "humans",
            ],
            Side::Wolves => &[
                "人狼陣営", "wolves", "人狼", "狼", "狼陣営", "人狼側", "人狼チーム",
                "werewolf", "werewolves", "wolf", "wolfside", "werewolfside", "werewolfteam",
            ],
        }
    }

    pub fn japanese(self) -> &'static str {
        self.spellings()[0]
    }

    pub fn name(self, language: Lang) -> &'static str {
        self.spellings()[usize::from(language == Lang::En)]
    }

    pub fn parse(text: &str) -> Option<Side> {
        let squeezed = squeeze(text);
        Side::ALL.into_iter().find(|side| side.spellings().contains(&squeezed.as_str()))
    }
}
