//! What a key's name says about its value, in camelCase, snake_case or Japanese.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use super::slot::Slot;
use super::values::{self, DayAndPhase, fold};
use crate::werewolf::role::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Targets,
    Me,
    Role,
    Day,
    Phase,
    GameId,
    Profile,
    Players,
    Alive,
    Dead,
    /// The number of each role, or each player's role.
    Roles,
    Allies,
    Winner,
    Talks,
    LastWords,
    Whispers,
    Votes,
    Exiles,
    Attacks,
    Divinations,
    MediumResults,
    Guards,
    /// A history that may hold anything.
    Events,
    /// Looks like a fact of this game and is not: a claim, a tally, a rule, the wolves' ballot.
    Misleading,
}

const OWNERS: &str = "my your own self 自分の あなたの 私の 自身の";
/// Words that wrap a value and say nothing about it.
const FILLER: &str = "common state status game info information data context ctx input arg argument param \
    parameter payload request body private personal secret public shared meta session observation view \
    knowledge detail specific current today list map all item entry result history log record past previous \
    so far by per of the known assigned 共通 状態 状況 情報 ゲーム 個人 現在 今日 本日 秘密 非公開 公開 一覧 リスト \
    結果 履歴 ログ 記録 過去 これまで 全 の";
const MISLEADING: &str = "claim claimed co comingout report reported declared declaration fake suspect suspected \
    suspicion guess guessed predicted prediction example sample rule instruction schema count tally total order \
    limit max remain remaining reason note memo memory thought plan planned intent intention can cancel \
    cancelled canceled retract retracted undo invalid request 取消 取り消 撤回 無効 \
    主張 自称 報告 宣言 予想 予定 疑 ルール 票数 集計 回数 人数 残り 理由 メモ 順";
const WOLF: &str = "wolf wolves werewolf werewolves wolve 人狼 狼";
const TALK: &str = "talk chat message speech speak spoke say said statement utterance conversation discussion \
    dialog dialogue transcript remark comment debate 発言 会話 議論 発話 チャット トーク メッセージ 討論";
const VOTE: &str = "vote voted voting ballot revote runoff 投票";
const ATTACK: &str =
    "attack attacked victim kill killed killing murder murdered bite bitten eaten 襲撃 犠牲 噛 被害";

/// Every call of a game has the same keys, so what each one means is worked out once, and kept.
#[derive(Default)]
pub struct CallKey {
    text: String,
    /// In lower case. Japanese has no spaces, so it stays one word and is searched by substring.
    words: Vec<String>,
    folded: String,
    stem: OnceCell<String>,
    topic: OnceCell<Option<Topic>>,
    moment: OnceCell<DayAndPhase>,
    role: OnceCell<Option<Role>>,
    ranks: [OnceCell<Option<usize>>; 32],
    answers: RefCell<Vec<(&'static str, bool)>>,
}

const MAX_KEPT_KEYS: usize = 512;
const MAX_KEPT_BYTES: usize = 64;

thread_local! {
    static KEPT: RefCell<HashMap<String, Rc<CallKey>>> = RefCell::default();
}

impl CallKey {
    pub fn new(text: &str) -> Rc<CallKey> {
        if text.len() > MAX_KEPT_BYTES {
            return Rc::new(CallKey::parse(text));
        }
        KEPT.with_borrow_mut(|kept| {
            kept.get(text).cloned().unwrap_or_else(|| {
                if kept.len() == MAX_KEPT_KEYS {
                    kept.clear();
                }
                kept.entry(text.to_owned()).or_insert(Rc::new(CallKey::parse(text))).clone()
            })
        })
    }

    fn parse(text: &str) -> CallKey {
        let mut spaced = String::with_capacity(text.len() + 4);
        let mut follows_lower_case = false;
        for c in text.chars() {
            if !c.is_alphanumeric() || (c.is_uppercase() && follows_lower_case) {
                spaced.push(' ');
            }
            spaced.push(c);
            follows_lower_case = c.is_lowercase();
        }
        let words: Vec<String> = spaced.split(' ').map(fold).filter(|word| !word.is_empty()).collect();
        CallKey { text: text.to_owned(), folded: words.concat(), words, ..CallKey::default() }
    }

    /// Whether the key holds one of the space-separated `words`, or its plural.
    pub fn has(&self, words: &'static str) -> bool {
        if let Some((_, answer)) = self.answers.borrow().iter().find(|(asked, _)| std::ptr::eq(*asked, words))
        {
            return *answer;
        }
        let answer = words.split_ascii_whitespace().any(|wanted| match wanted.is_ascii() {
            true => self.words.iter().chain([&self.folded]).any(|word| is_form_of(word, wanted)),
            false => self.folded.contains(wanted),
        });
        self.answers.borrow_mut().push((words, answer));
        answer
    }

    pub fn rank(&self, slot: Slot) -> Option<usize> {
        *self.ranks[slot as usize].get_or_init(|| slot.rank(&self.folded))
    }

    pub fn fills(&self, slot: Slot) -> bool {
        self.rank(slot).is_some()
    }

    pub fn moment(&self) -> &DayAndPhase {
        self.moment.get_or_init(|| values::moment(&self.text))
    }

    /// The role in `seer`, `seerState` or `numSeers`.
    pub fn role(&self) -> Option<Role> {
        *self.role.get_or_init(|| {
            let counters = ["count", "numberof", "number", "num", "人数", "数"];
            let stem = counters.iter().fold(self.stem().to_owned(), |stem, word| stem.replace(word, ""));
            let singular = stem.replace("wolves", "wolf").replace("men", "man");
            Role::parse(&singular).or_else(|| Role::parse(singular.strip_suffix('s')?))
        })
    }

    /// `yesterday`, `lastVictim`: of the day before, where `previousVotes` may be of any.
    pub fn is_past(&self) -> bool {
        let is_many =
            self.folded.ends_with('s') && !self.has("status") || self.has("history log list 履歴 一覧");
        self.is_yesterdays()
            || self.topic() != Some(Topic::LastWords)
                && (self.has("last latest 直前 直近") || self.has("previous prev 前回") && !is_many)
    }

    /// Never of today, as `lastExecuted` may be once today's vote is over.
    pub fn is_yesterdays(&self) -> bool {
        self.has("yesterday 昨 前日 前夜") || self.has("last previous prev") && self.has("night day")
    }

    pub fn is_exactly(&self, folded_keys: &str) -> bool {
        folded_keys.split_ascii_whitespace().any(|wanted| wanted == self.folded)
    }

    /// `myRole`, `自分の名前`: about this seat, in so many words.
    pub fn is_own(&self) -> bool {
        self.has(OWNERS)
            || self.is_exactly("me you myself myrole myname yourrole yourname 自分 あなた 私 自役職")
    }

    /// `commonState`, `results`: says nothing but that something is inside.
    pub fn is_wrapper(&self) -> bool {
        self.stem().is_empty()
    }

    pub fn is_about_wolves(&self) -> bool {
        self.has(WOLF) && !self.has("game village ゲーム")
    }

    /// `護衛成功`, `attack_failed`, `peacefulNights`: a night with no victim.
    pub fn is_peaceful(&self) -> bool {
        self.has("peace peaceful nodeath novictim 平和 犠牲者なし")
            || self.has("guard protection 護衛") && self.has("success succeeded successful 成功")
            || self.has(ATTACK) && self.has("fail failed failure blocked guarded 失敗")
    }

    pub fn is_about_night(&self) -> bool {
        self.has("night nightly 夜")
    }

    pub fn is_private(&self) -> bool {
        self.has("private secret hidden team role ability 秘密 非公開 役職 能力") || self.is_about_wolves()
    }

    pub fn topic(&self) -> Option<Topic> {
        let stem = self.stem();
        *self.topic.get_or_init(|| self.fact(stem).or_else(|| self.misleading()).or_else(|| self.list(stem)))
    }

    /// The key less its owner and its filler.
    fn stem(&self) -> &str {
        self.stem.get_or_init(|| self.without_noise())
    }

    fn without_noise(&self) -> String {
        let noise = || OWNERS.split_ascii_whitespace().chain(FILLER.split_ascii_whitespace());
        let kept = self.words.iter().filter(|word| !noise().any(|noise| is_form_of(word, noise)));
        let stem: String = kept.map(String::as_str).collect();
        if stem.is_ascii() {
            return stem;
        }
        noise().filter(|noise| !noise.is_ascii()).fold(stem, |stem, noise| stem.replace(noise, ""))
    }

    /// Single values need the whole key to match: `targetRole` is not `role`.
    fn fact(&self, stem: &str) -> Option<Topic> {
        let is = |stems: &str| stems.split_ascii_whitespace().any(|wanted| wanted == stem);
        let is_bare = !self.has("list map all history log result past previous 一覧 リスト 履歴 結果");
        Some(
            if self.is_exactly(
                "gameid matchid sessionid roomid villageid gameuuid gameno gamenumber ゲームid 試合id",
            ) {
                Topic::GameId
            } else if self.is_exactly("todaystatus today 今日 本日 今日の状況 本日の状況")
                || is_bare
                    && is(
                        "day daynumber daynum dayno daycount dayindex currentday round 日 日数 日目 日付 何日目",
                    )
            {
                Topic::Day
            } else if is_bare && is("phase stage timeofday time period フェーズ フェイズ 時間帯 段階")
            {
                Topic::Phase
            } else if is_bare
                && is(
                    "role myrole yourrole job rolename roletype playerrole agentrole 役職 役職名 役割 自役職",
                )
            {
                Topic::Role
            } else if is_bare
                && is("profile persona personality characterprofile プロフィール 性格 人物像 キャラ設定")
            {
                Topic::Profile
            } else if is_bare
                && (is(
                    "me you myself myname yourname identity name player playername playerid agent agentname agentid \
                    seat viewer character charactername 自分 あなた 私 名前 プレイヤー プレイヤー名",
                ) || self.is_own() && (stem.is_empty() || stem == "id"))
            {
                Topic::Me
            } else if is("winner winners winside 勝者 勝利陣営 勝利チーム 勝者陣営")
                || self.has("winner winning") && self.has("team side camp faction")
            {
                Topic::Winner
            } else if is(
                "role roles rolecount rolecounts rolenum rolenums roledistribution rolecomposition roleconfig \
                      rolesetup rolesetting rolesettings finalroles playerroles trueroles composition setup cast casting \
                      役職 配役 役職構成 役職人数 役職数 役職内訳 構成 内訳",
            ) {
                Topic::Roles
            } else {
                return None;
            },
        )
    }

    fn misleading(&self) -> Option<Topic> {
        let is_wolves_ballot =
            self.has(VOTE) && (self.has(ATTACK) || self.is_about_wolves() || self.is_about_night());
        let is_other_game = self.has("game ゲーム 試合") && self.has("previous past last prior 前回 過去");
        let is_guess = self.has("candidate 候補") && (self.has("seer medium 占い師 霊媒") || self.has(WOLF));
        (self.has(MISLEADING) || is_wolves_ballot || is_other_game || is_guess).then_some(Topic::Misleading)
    }

    /// Lists are known by any telling word. The order settles keys that have two.
    fn list(&self, stem: &str) -> Option<Topic> {
        let is = |stems: &str| stems.split_ascii_whitespace().any(|wanted| is_form_of(stem, wanted));
        let is_secret = self.is_about_wolves() || self.is_about_night() || self.has("team 仲間");
        let rules = [
            (
                Topic::Targets,
                self.has("candidate choice availabletargets votable selectable 候補 選択肢 可能")
                    || self.has("available valid legal possible eligible allowed")
                        && self.has("target player name")
                    || matches!(
                        stem,
                        "targets" | "targetnames" | "votetargets" | "options" | "対象" | "対象者"
                    ),
            ),
            (
                Topic::Whispers,
                self.has("whisper whispered wolfchat 囁 ささや 密談") || self.has(TALK) && is_secret,
            ),
            (Topic::LastWords, self.has("lastword finalword testament will 遺言")),
            (Topic::Exiles, self.has("voted") && self.has("out")),
            (Topic::Votes, self.has(VOTE) || is("votehistory votelog")),
            (Topic::MediumResults, self.has("medium psychic seance 霊")),
            (
                Topic::Divinations,
                self.has(
                    "divine divined divination seer fortune inspect inspected inspection investigation 占",
                ),
            ),
            (
                Topic::Guards,
                self.has("guard guarded protect protected protection bodyguard hunter knight 護衛 狩人"),
            ),
            (
                Topic::Exiles,
                self.has(
                    "exile exiled execute executed execution lynch lynched lynching hanged banish banished \
                          banishment expelled expulsion 追放 処刑 吊",
                ),
            ),
            (Topic::Attacks, self.has(ATTACK) || self.is_about_night() && self.has("death dead 死")),
            (Topic::Talks, self.has(TALK) || is("talkhistory chathistory talklog chatlog")),
            (
                Topic::Allies,
                self.has("ally teammate partner fellow comrade mate accomplice pack packmate 仲間 相方 味方")
                    || self.is_about_wolves() && !self.has("state info data is 情報"),
            ),
            (
                Topic::Dead,
                self.has("dead death died eliminated elimination casualty graveyard 死亡 死者 脱落"),
            ),
            (Topic::Alive, self.has("alive living survivor surviving 生存")),
            (
                Topic::Players,
                self.has("player participant member agent roster character プレイヤー 参加者 メンバー")
                    || self.is_exactly("statusmap statuses others seats people villagers names"),
            ),
            (
                Topic::Events,
                self.has(
                    "history log event timeline days rounds record actions announcement 履歴 ログ 記録 経過 出来事 イベント 行動",
                ),
            ),
        ];
        rules.into_iter().find_map(|(topic, applies)| applies.then_some(topic))
    }
}

fn is_form_of(word: &str, singular: &str) -> bool {
    match word.strip_prefix(singular) {
        Some(ending) => matches!(ending, "" | "s" | "es"),
        None => singular.strip_suffix('y').is_some_and(|start| word.strip_suffix("ies") == Some(start)),
    }
}
