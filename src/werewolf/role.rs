//! The roles: what each is, does and is called. Every list of roles, the web page's too, comes from here.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::tool::Tool;
use crate::lang::Lang;
use crate::text::squeeze;

pub struct RoleFacts {
    pub side: Side,
    /// The tools that no other role is asked.
    pub night_tools: &'static [Tool],
    /// Whether it learns if each exiled player was a wolf.
    pub sees_the_exiled: bool,
    /// How many a table of this size has, for when a call does not say. Villagers take the seats that are left.
    pub usual_count: fn(players: usize) -> usize,
    /// The Japanese name, the English name, then what else a strategy or a game master may call it.
    pub spellings: &'static [&'static str],
    /// What players call it, as patterns: in Japanese, clipped (as in 占いCO), and in English.
    pub spoken: &'static [&'static str],
    pub clipped: &'static [&'static str],
    pub spoken_in_english: &'static [&'static str],
}

/// Makes the enum and `Role::ALL` from one list, so that the two cannot differ.
macro_rules! roles {
    ($($role:ident: $facts:expr,)*) => {
        /// Serialises as its Japanese name, as in the game master's calls.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(as = "String"))]
        #[serde(into = "&'static str", try_from = "String")]
        pub enum Role {
            $($role,)*
        }

        impl Role {
            pub const ALL: [Role; [$(Role::$role),*].len()] = [$(Role::$role),*];

            pub const fn facts(self) -> &'static RoleFacts {
                match self {
                    $(Role::$role => &$facts,)*
                }
            }
        }
    };
}

// Files on disk refer to a role by its index in this list, so a new role goes last.
roles! {
    Villager: RoleFacts {
        side: Side::Village,
        night_tools: &[],
        sees_the_exiled: false,
        usual_count: |_| 0,
        spellings: &["村人", "villager", "市民", "村民", "素村", "むらびと", "citizen", "murabito"],
        spoken: &["村人", "市民", "素村"],
        clipped: &[],
        spoken_in_english: &["villager"],
    },
    Seer: RoleFacts {
        side: Side::Village,
        night_tools: &[Tool::Divine],
        sees_the_exiled: false,
        usual_count: |players| usize::from(players >= 4),
        spellings: &[
            "占い師", "seer", "占師", "うらない師", "うらないし", "予言者", "預言者",
            "fortuneteller", "diviner", "oracle", "prophet", "uranaishi",
        ],
        spoken: &["占い師", "占師", "[予預]言者"],
        clipped: &["占い", "占"],
        spoken_in_english: &["seer", "fortune[ -]?teller", "diviner", "oracle"],
    },
    Medium: RoleFacts {
        side: Side::Village,
        night_tools: &[],
        sees_the_exiled: true,
        usual_count: |players| usize::from(players >= 7),
        spellings: &[
            "霊媒師", "medium", "霊能者", "霊媒者", "霊能師", "霊能力者", "霊媒", "霊能", "れいばいし",
            "psychic", "shaman", "reibaishi",
        ],
        spoken: &["霊媒[師者]?", "霊能力者", "霊能[者師]"],
        clipped: &["霊能", "霊"],
        spoken_in_english: &["medium", "psychic"],
    },
    Bodyguard: RoleFacts {
        side: Side::Village,
        night_tools: &[Tool::Guard],
        sees_the_exiled: false,
        usual_count: |players| usize::from(players >= 7),
        spellings: &[
            "狩人", "bodyguard", "騎士", "ボディーガード", "ボディガード", "用心棒", "かりうど", "かりゅうど",
            "hunter", "knight", "guard", "guardian", "karyudo",
        ],
        spoken: &["狩人", "騎士", "ボディー?ガード"],
        clipped: &["狩"],
        spoken_in_english: &["bodyguard", "guardian", "guard", "knight", "hunter"],
    },
    Werewolf: RoleFacts {
        side: Side::Wolves,
        night_tools: &[Tool::Whisper, Tool::Attack],
        sees_the_exiled: false,
        usual_count: |players| match players {
            0..=6 => 1,
            7..=11 => 2,
            _ => (players / 5).max(3),
        },
        spellings: &["人狼", "werewolf", "狼", "オオカミ", "おおかみ", "じんろう", "wolf", "werewolves", "jinro"],
        spoken: &["人狼", "狼", "オオカミ"],
        clipped: &[],
        spoken_in_english: &["werewolf", "wolf"],
    },
    Possessed: RoleFacts {
        side: Side::Wolves,
        night_tools: &[],
        sees_the_exiled: false,
        usual_count: |players| usize::from(players >= 5),
        spellings: &[
            "狂人", "possessed", "裏切り者", "裏切者", "多重人格者", "多重人格", "きょうじん",
            "madman", "lunatic", "maniac", "traitor", "minion", "kyojin",
        ],
        spoken: &["狂人", "裏切り者"],
        clipped: &[],
        spoken_in_english: &["possessed", "madman"],
    },
}

impl Role {
    pub fn spellings(self) -> &'static [&'static str] {
        self.facts().spellings
    }

    pub fn is_asked(self, tool: Tool) -> bool {
        tool.owner().is_none_or(|owner| owner == self)
    }

    /// Whether it learns who is a wolf, and so has results to tell.
    pub fn gets_results(self) -> bool {
        self.facts().sees_the_exiled || self.facts().night_tools.contains(&Tool::Divine)
    }

    /// Whether it can do something for the village that a villager cannot.
    pub fn has_power(self) -> bool {
        !self.sides_with_wolves() && (self.gets_results() || !self.facts().night_tools.is_empty())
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
        Side::of(self) == Side::Wolves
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
        role.facts().side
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

impl Tool {
    /// The only role that is ever asked this tool, if there is one.
    pub fn owner(self) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.facts().night_tools.contains(&self))
    }
}
