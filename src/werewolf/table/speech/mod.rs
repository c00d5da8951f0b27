//! One speech in, what it does out: claims, reports and stances. It knows the names, not the game so far.

mod declared;
mod english;
mod grammar;
mod japanese;
mod markers;
mod proposals;
mod protocol;
mod sentences;
#[cfg(test)]
mod tests;
pub mod words;

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use foldhash::quality::RandomState;
use lru::LruCache;
use serde::Serialize;
use serde_json::Value;

pub use self::markers::unmasked;
pub use self::proposals::{Proposal, ProposalReader};
use super::roster::Seat;
use crate::names::Names;
use crate::pattern::Pattern;
use crate::werewolf::role::Role;

/// A speech is read up to this many characters.
const MAX_CHARS: usize = 4000;
const REMEMBERED_SPEECHES: NonZeroUsize = NonZeroUsize::new(8192).unwrap();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeechAct {
    Claim(Role),
    /// Takes back a claim to this role, or whatever was claimed.
    Retract(Option<Role>),
    Verdict(Judgement),
    /// A name with a colour, in a wording that may or may not assert it: 「ミナ白と霊媒結果が根拠だ」.
    Mention {
        target: Seat,
        is_werewolf: bool,
    },
    Stance(Attitude, Seat),
    /// The kind of reason that the speech gives for its suspicions.
    Because(Ground),
    /// Says what only the wolves' side would.
    Giveaway(Secret),
    /// Promises a vote for the speaker itself.
    OwnVote,
    /// Looks like a claim or a result, and none could be read.
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secret {
    Side,
    /// With the player who is called a partner, if one is named.
    Ally(Option<Seat>),
    Whispers,
    Attack,
}

/// Whether a speech says outright that its speaker is on the wolves' side.
pub fn confesses(acts: &[SpeechAct]) -> bool {
    acts.iter().any(|act| matches!(act, SpeechAct::Claim(role) if role.sides_with_wolves()))
}

/// Whether a speech, short of confessing, shows anyone who hears it that its speaker is on the wolves' side.
pub fn lets_slip(acts: &[SpeechAct]) -> bool {
    // "My friend Bob" is nothing to an onlooker, who does not know what Bob is.
    let is_telling =
        |act: &SpeechAct| matches!(act, SpeechAct::Giveaway(it) if !matches!(it, Secret::Ally(Some(_))));
    acts.iter().any(is_telling) && !confesses(acts)
}

/// A reason that the table can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Result,
    Contradiction,
    BrokenPromise,
    Slip,
}

impl SpeechAct {
    /// A claim, and whether each of these players was found a wolf.
    pub fn announcing(role: Role, results: Vec<(Seat, bool)>) -> Vec<SpeechAct> {
        let tell = |(target, is_werewolf)| {
            SpeechAct::Verdict(Judgement { target, is_werewolf, power: Some(role), basis: Basis::FirstHand })
        };
        [SpeechAct::Claim(role)].into_iter().chain(results.into_iter().map(tell)).collect()
    }

    pub fn verdict(&self) -> Option<Judgement> {
        if let SpeechAct::Verdict(verdict) = self { Some(*verdict) } else { None }
    }

    /// Whether this is something that players settle on in private in order to say it.
    pub fn is_announcement(&self) -> bool {
        match self {
            SpeechAct::Verdict(verdict) => verdict.basis >= Basis::Finding,
            SpeechAct::Stance(attitude, _) => *attitude == Attitude::Vote,
            _ => false,
        }
    }
}

/// "So-and-so is a wolf", or is not. Whether that is a report depends on who says it, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub target: Seat,
    pub is_werewolf: bool,
    /// The seer or the medium, when the wording says which.
    pub power: Option<Role>,
    pub basis: Basis,
}

/// How clearly a verdict is worded as the speaker's own result, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// "Bob is a wolf."
    Belief,
    /// "Bob was a wolf."
    Finding,
    /// "Divination result: Bob is a wolf."
    Announcement,
    /// "I divined Bob, and he is a wolf."
    FirstHand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Attitude {
    Suspect,
    Support,
    Vote,
}

/// Every call repeats the whole history, so each speech is read once and then found by its hash.
struct Readings {
    hasher: RandomState,
    acts: Mutex<LruCache<u64, Arc<[SpeechAct]>>>,
}

static READINGS: LazyLock<Readings> = LazyLock::new(|| Readings {
    hasher: RandomState::default(),
    acts: Mutex::new(LruCache::sparse(REMEMBERED_SPEECHES)),
});

/// Reads the speeches of one table.
pub struct SpeechReader<'a> {
    players: &'a [String],
    table_key: u64,
    names: OnceCell<Names>,
}

impl<'a> SpeechReader<'a> {
    pub fn new(players: &'a [String]) -> SpeechReader<'a> {
        SpeechReader { players, table_key: READINGS.hasher.hash_one(players), names: OnceCell::new() }
    }

    pub fn read(&self, speaker: Seat, text: &str) -> Arc<[SpeechAct]> {
        let key = READINGS.hasher.hash_one((self.table_key, speaker, text));
        let readings = || READINGS.acts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(acts) = readings().get(&key) {
            return Arc::clone(acts);
        }
        let acts: Arc<[SpeechAct]> = self.parse(speaker, text).into();
        readings().put(key, Arc::clone(&acts));
        acts
    }

    /// What a speech does, given what its speaker declared that it `meant`.
    pub fn read_with(&self, speaker: Seat, text: &str, meant: Option<&Value>) -> Arc<[SpeechAct]> {
        let read = self.read(speaker, text);
        match meant {
            Some(meant) => declared::merge(&read, self.declared(speaker, text, meant)).into(),
            None => read,
        }
    }

    /// The declared acts that count: those whose player or role the speech names.
    pub fn declared(&self, speaker: Seat, text: &str, meant: &Value) -> Vec<SpeechAct> {
        declared::acts(meant, &self.mark(speaker, text), |name| self.mark(speaker, name))
    }

    /// The speech with no way to tell whom it is about, unless that is its speaker.
    pub fn masked(&self, speaker: Seat, text: &str) -> String {
        markers::masked(&self.mark(speaker, text))
    }

    fn mark(&self, speaker: Seat, text: &str) -> String {
        let text = text.char_indices().nth(MAX_CHARS).map_or(text, |(end, _)| &text[..end]);
        markers::mark(self.names.get_or_init(|| markers::names_of(self.players)), text, speaker)
    }

    fn parse(&self, speaker: Seat, text: &str) -> Vec<SpeechAct> {
        let marked = self.mark(speaker, text);
        if let Some(acts) = protocol::read(&marked) {
            return acts;
        }
        let mut acts = grammar::read(sentences::split(&marked).into_iter().map(|sentence| {
            let is_japanese = sentence.chars().any(markers::is_japanese);
            (if is_japanese { &japanese::GRAMMAR } else { &english::GRAMMAR }, sentence)
        }));
        if acts.iter().any(|act| matches!(act, SpeechAct::Stance(Attitude::Suspect | Attitude::Vote, _))) {
            acts.extend(
                GROUNDS
                    .iter()
                    .filter(|(_, words)| words.is_match(&marked))
                    .map(|(ground, _)| SpeechAct::Because(*ground)),
            );
        }
        acts
    }
}

static GROUNDS: [(Ground, Pattern); 4] = [
    (Ground::Result, Pattern::new("判定|黒を|黒出|結果|占われ|result|report|divin|called")),
    (
        Ground::Contradiction,
        Pattern::new("矛盾|食い違|破綻|変え|変わ|ありえ|あり得|contradict|changed|impossible|add up"),
    ),
    (
        Ground::BrokenPromise,
        Pattern::new("宣言|言いながら|言って(?:いたのに|たのに|おいて)|約束|票が違|promis|said.*voted"),
    ),
    (Ground::Slip, Pattern::new("失言|口を滑|口が滑|漏ら|自白|白状|slip|admitted|confess|gave .*away")),
];
