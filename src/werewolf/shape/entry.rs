//! One object in a list, read field by field. Whatever is not used becomes the entry's `extra`.

use serde_json::{Map, Value};

use super::values::{self, fold};
use crate::werewolf::view::Extra;

/// The part that a field plays in an entry.
#[derive(Clone, Copy)]
pub enum Slot {
    Day,
    Label,
    /// Any field that may say who could hear it.
    Channel,
    SecretFlag,
    PublicFlag,
    Speaker,
    Voter,
    /// Whoever made a divination or a guard.
    Performer,
    Name,
    Id,
    Text,
    Target,
    Casualty,
    Cause,
    WolfFlag,
    HumanFlag,
    Verdict,
    SuccessFlag,
    BlockedFlag,
    AliveFlag,
    DeadFlag,
    Status,
    MeFlag,
    Role,
    Count,
    Payload,
}

impl Slot {
    /// Folded keys, the likeliest first.
    #[rustfmt::skip]
    fn keys(self) -> &'static [&'static str] {
        match self {
            Slot::Day => &[
                "day", "daynumber", "daynum", "dayno", "daycount", "onday", "deathday", "night", "date", "round",
                "日", "日目", "日数", "日付",
            ],
            Slot::Label => &[
                "type", "kind", "event", "eventtype", "action", "actiontype", "category", "talktype",
                "messagetype", "votetype", "tool", "種類", "種別", "タイプ", "イベント", "行動",
            ],
            Slot::Channel => &[
                "type", "kind", "event", "eventtype", "action", "actiontype", "category", "talktype",
                "messagetype", "votetype", "channel", "room", "visibility", "visibleto", "scope", "audience",
                "phase", "time", "種類", "種別", "タイプ", "チャンネル", "公開範囲", "フェーズ", "時間帯",
            ],
            Slot::SecretFlag => &[
                "iswhisper", "whisper", "isprivate", "private", "issecret", "secret", "wolfonly", "werewolfonly",
                "isnight", "isattack", "isattackvote", "囁き", "密談", "秘密", "非公開",
            ],
            Slot::PublicFlag => &["ispublic", "public", "公開"],
            Slot::Speaker => &[
                "speaker", "speakername", "speakerid", "from", "author", "sender", "talker", "who", "by", "actor",
                "発言者", "話者", "話し手", "送信者",
            ],
            Slot::Voter => &["voter", "votername", "voterid", "投票者", "投票元"],
            Slot::Performer => &["seer", "diviner", "medium", "reporter", "claimant", "agent", "占い師", "報告者"],
            Slot::Name => &[
                "name", "playername", "displayname", "agentname", "charactername", "nickname", "username", "player",
                "agent", "character", "user", "label", "名前", "氏名", "プレイヤー名", "プレイヤー",
            ],
            Slot::Id => &["id", "playerid", "agentid", "userid", "agentidx", "seat", "no", "number", "value", "番号"],
            Slot::Text => &[
                "text", "message", "content", "speech", "utterance", "statement", "body", "said", "says", "msg",
                "comment", "talk", "words", "lastwords", "line", "発言", "内容", "発言内容", "本文", "テキスト",
                "メッセージ", "セリフ", "遺言",
            ],
            Slot::Target => &[
                "target", "targetname", "targetplayer", "targetplayername", "targetid", "targetplayerid", "to",
                "votedfor", "votefor", "voteto", "votedto", "votetarget", "votee", "voted", "vote", "for",
                "against", "対象", "対象者", "投票先", "占い先", "護衛先", "相手",
            ],
            Slot::Casualty => &[
                "victim", "victimname", "executed", "executedplayer", "exiled", "exiledplayer", "attacked",
                "attackedplayer", "killed", "guarded", "protected", "犠牲者", "被害者", "追放者", "処刑者", "襲撃先",
            ],
            Slot::Cause => &[
                "cause", "causeofdeath", "deathcause", "reason", "deathreason", "how", "by", "status", "type",
                "死因", "理由", "原因",
            ],
            Slot::WolfFlag => &["iswerewolf", "iswolf", "werewolf", "wolf", "waswerewolf", "isblack", "人狼", "人狼か"],
            Slot::HumanFlag => &["ishuman", "human", "iswhite"],
            Slot::Verdict => &[
                "result", "species", "verdict", "judgement", "judgment", "judge", "color", "outcome", "role",
                "結果", "判定", "占い結果", "霊媒結果",
            ],
            Slot::SuccessFlag => &["success", "succeeded", "successful", "issuccess", "died", "killed", "成功"],
            Slot::BlockedFlag => &["blocked", "guarded", "protected", "isguarded", "wasguarded", "failed", "護衛成功"],
            Slot::AliveFlag => &["alive", "isalive", "living", "survived", "生存", "生存中"],
            Slot::DeadFlag => &["dead", "isdead", "eliminated", "iseliminated", "死亡"],
            Slot::Status => &["status", "state", "life", "alive", "状態", "生死", "生存"],
            Slot::MeFlag => &["isme", "isself", "isyou", "me", "self", "you", "自分"],
            Slot::Role => &["role", "rolename", "job", "役職"],
            Slot::Count => &["count", "num", "number", "人数", "数"],
            Slot::Payload => &["data", "payload", "detail", "details", "params"],
        }
    }

    pub fn matches(self, key: &str) -> bool {
        self.keys().contains(&fold(key).as_str())
    }
}

#[derive(Clone)]
struct Field<'v> {
    key: &'v str,
    folded: String,
    value: &'v Value,
    state: State,
}

#[derive(Clone)]
enum State {
    Unread,
    Used,
    /// A name that came as an object: its other fields.
    Reduced(Extra),
}

#[derive(Clone)]
pub struct Entry<'v> {
    fields: Vec<Field<'v>>,
}

impl<'v> Entry<'v> {
    pub fn new(object: &'v Map<String, Value>) -> Entry<'v> {
        let field = |(key, value): (&'v String, &'v Value)| Field {
            key,
            folded: fold(key),
            value,
            state: State::Unread,
        };
        let mut fields = Vec::with_capacity(object.len());
        for outer in object.iter().map(field) {
            // `{type, data: {…}}` is one entry, unless flattening it would make two keys collide.
            let payload = outer.value.as_object().filter(|inner| {
                Slot::Payload.keys().contains(&outer.folded.as_str())
                    && inner.keys().all(|key| {
                        !object.contains_key(key) && !fields.iter().any(|it: &Field| it.key == key)
                    })
            });
            match payload {
                Some(inner) => fields.extend(inner.iter().map(field)),
                None => fields.push(outer),
            }
        }
        Entry { fields }
    }

    /// The unread fields that may fill `slot`, as their keys and values.
    pub fn all(&self, slot: Slot) -> impl Iterator<Item = (&'v str, &'v Value)> {
        self.positions(slot).map(|at| (self.fields[at].key, self.fields[at].value))
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.positions(slot).next().is_some()
    }

    pub fn peek<T>(&self, slot: Slot, read: impl Fn(&'v Value) -> Option<T>) -> Option<T> {
        self.all(slot).find_map(|(_, value)| read(value))
    }

    pub fn take<T>(&mut self, slot: Slot, read: impl Fn(&'v Value) -> Option<T>) -> Option<T> {
        let (at, found) = self.positions(slot).find_map(|at| Some((at, read(self.fields[at].value)?)))?;
        self.fields[at].state = State::Used;
        Some(found)
    }

    /// A name or an id as it was sent, from the first of `slots` that holds one.
    pub fn take_name(&mut self, slots: &[Slot]) -> Option<String> {
        let mut positions = slots.iter().flat_map(|slot| self.positions(*slot));
        let (at, (name, others)) = positions.find_map(|at| Some((at, name_in(self.fields[at].value)?)))?;
        drop(positions);
        self.fields[at].state = if others.is_empty() { State::Used } else { State::Reduced(others) };
        Some(name)
    }

    pub fn into_extra(self) -> Extra {
        let remains = |field: Field| match field.state {
            State::Unread => Some((field.key.to_owned(), field.value.clone())),
            State::Reduced(others) => Some((field.key.to_owned(), Value::Object(others))),
            State::Used => None,
        };
        self.fields.into_iter().filter_map(remains).collect()
    }

    fn positions(&self, slot: Slot) -> impl Iterator<Item = usize> {
        slot.keys().iter().filter_map(|key| {
            self.fields.iter().position(|field| field.folded == *key && matches!(field.state, State::Unread))
        })
    }
}

/// A name sent as text, as a number, or as an object, with that object's other fields.
pub fn name_in(value: &Value) -> Option<(String, Extra)> {
    let Value::Object(object) = value else { return Some((values::text(value)?, Extra::new())) };
    let mut entry = Entry::new(object);
    let name = entry.take_name(&[Slot::Name, Slot::Id])?;
    Some((name, entry.into_extra()))
}
