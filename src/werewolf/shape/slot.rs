//! The keys by which the fields of an entry are known.

/// The part that a field plays in an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Whoever was guarded.
    Ward,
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
            Slot::Voter => &["voter", "votername", "voterid", "voting", "投票者", "投票元"],
            Slot::Performer => &["seer", "diviner", "medium", "reporter", "claimant", "agent", "占い師", "報告者"],
            Slot::Name => &[
                "name", "playername", "displayname", "agentname", "charactername", "nickname", "username", "player",
                "agent", "character", "user", "label", "名前", "氏名", "プレイヤー名", "プレイヤー",
            ],
            Slot::Id => &["id", "playerid", "agentid", "userid", "agentidx", "seat", "no", "number", "value", "番号"],
            Slot::Text => &[
                "text", "message", "content", "speech", "utterance", "statement", "body", "said", "says", "msg",
                "comment", "talk", "words", "lastwords", "line", "detail", "発言", "内容", "発言内容", "本文", "テキスト",
                "メッセージ", "セリフ", "遺言",
            ],
            Slot::Target => &[
                "target", "targetname", "targetplayer", "targetplayername", "targetid", "targetplayerid", "to",
                "votedfor", "votefor", "voteto", "votedto", "votetarget", "votee", "voted", "vote", "for",
                "against", "対象", "対象者", "投票先", "占い先", "護衛先", "相手",
            ],
            Slot::Casualty => &[
                "victim", "victimname", "executed", "executedplayer", "exiled", "exiledplayer", "attacked",
                "attackedplayer", "killed", "expelled", "lynched", "eliminated", "dead", "犠牲者", "被害者", "追放者", "処刑者", "襲撃先",
            ],
            Slot::Ward => &["guarded", "protected", "guardtarget", "護衛先", "護衛対象"],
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

    /// How likely a folded key is to fill this slot: the lower, the likelier.
    pub fn rank(self, key: &str) -> Option<usize> {
        use Slot::*;
        let place = |key: &str| self.keys().iter().position(|known| *known == key);
        let holds_a_player = matches!(self, Speaker | Voter | Performer | Target | Casualty | Ward);
        let suffixes = ["playername", "playerid", "player", "agent", "name"];
        let bare = || suffixes.iter().find_map(|suffix| key.strip_suffix(suffix)).filter(|_| holds_a_player);
        place(key).or_else(|| Some(self.keys().len() + place(bare()?)?))
    }
}
