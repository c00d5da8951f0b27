//! The only words of a sentence that the model which writes a reader is shown: those that a game master announces
//! things in. Whatever is taken for the game master's, no order and no free text can be spelt in them.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::familiar::Share;
use crate::text::regex;
use crate::werewolf::role::{Role, Side};

const JAPANESE: &str = "\
    日目 日 初日 本日 今日 昨日 前日 翌日 翌朝 今朝 昨夜 昨晩 今夜 前夜 初夜 夜 朝 昼 晩 夕方 夜明け 夜中 深夜 夜間 時間 フェーズ ターン ラウンド \
    開始 終了 始ま 始め 終わ 明け 更け 訪れ 来 迎え 最初 最後 最終 第 回目 回 巡目 前 後 中 次 以上 以下 再 再度 もう一度 \
    議論 話し合い 会議 会話 発言 遺言 言葉 密談 囁き ささやき 相談 会合 チャット 公開 非公開 秘密 限定 専用 通知 告知 お知らせ 案内 情報 \
    投票 決選 決戦 票 得票 最多 最も 多数決 同数 同票 同点 集計 開票 結果 抽選 くじ ランダム 棄権 無効 候補 対象 先 希望 指名 \
    追放 処刑 吊 襲撃 襲 噛 殺害 殺 死亡 死体 遺体 死者 死 犠牲 被害 無残 無惨 姿 発見 見つか 脱落 生存 生き 残 全滅 平和 無事 静か \
    占 霊媒 霊能 霊視 鑑定 判定 判明 護衛 守 成功 失敗 阻止 防 正体 能力 白 黒 人間 人 名 者 方 全員 誰 だれ 他 自分 あなた 皆 みな \
    仲間 相方 味方 役職 配役 構成 内訳 参加 プレイヤー メンバー 一覧 番 席 陣営 チーム 側 村 勝利 敗北 勝 負 引き分け 決着 決定 決ま 決め 文字 以内 行動 記録 場合 お願い どうぞ 回答 答え 返 指定 受け付け \
    ゲームマスター ゲーム システム 進行 司会 運営 試合 対戦 状態 現在 数 同じ 選 行 集め 得 出 入 割 並 全 すべて 済み \
    されました されます されて された され られました られ れました れて ました ませんでした ません ます ましょう でした です だった である ではない \
    ではなかった ありません あり おり なりました なり なった なる なし 無し ない いません いた いる して した し ください ため により によって による \
    から まで より のみ だけ こと もの として ところ さん 様 氏 は が を に の と で も へ な だ い き け ち っ た て ば び り れ わ ん";

const ENGLISH: &str = "day night morning evening dawn today tonight yesterday last first final phase turn round start \
    starts started begin begins began end ends ended over discussion talk speech say says said words will whisper \
    whispers chat public private secret only notice info vote votes voted voting revote runoff tie tied tally count \
    most random lot abstain abstained target exile exiled execute executed execution lynched banished eliminated \
    attack attacks attacked kill killed victim found dead died death body alive survived survivors peaceful peacefully \
    divine divined divination result results inspected guard guarded protected success failed role roles human black \
    white ally allies fellow teammate teammates partner player players team side win wins won winner lose lost game \
    id name answer reply gm system master you your yourself nobody no one none not a an the is are was were has have had been be by for \
    to of in on at as and or with between during there it";

/// What stands for a run of other words.
pub const GAP: &str = "…";

/// A listed word, a sign or a digit.
static LISTED: LazyLock<Regex> = LazyLock::new(|| {
    let roles =
        Role::ALL.iter().flat_map(|it| it.spellings()).chain(Side::ALL.iter().flat_map(|it| it.spellings()));
    let words = JAPANESE.split_whitespace().chain(ENGLISH.split_whitespace()).chain(roles.copied());
    let (latin, others): (Vec<_>, Vec<_>) =
        words.sorted_by_key(|word| usize::MAX - word.len()).partition(|it| it.is_ascii());
    regex(&format!(r"^(?:(?i-u:(?:{})\b)|{}|[\W\d_])", latin.join("|"), others.join("|")))
});

pub struct Worded {
    /// The text with a gap for each run of words that are not listed.
    pub shown: String,
    /// Of its letters.
    pub listed: Share,
}

/// `names` are listed too, the longest first.
pub fn keep_listed(text: &str, names: &[String]) -> Worded {
    let mut worded = Worded { shown: String::new(), listed: Share::default() };
    let is_japanese = text.contains(|c| ('ぁ'..='ん').contains(&c));
    let mut left = text;
    while !left.is_empty() {
        let name = names.iter().find(|name| left.starts_with(*name)).map(String::len);
        let listed = name.or_else(|| LISTED.find(left).map(|found| found.len()));
        let word = left.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(left.len());
        let (length, is_listed) = (listed.unwrap_or(word.max(left.ceil_char_boundary(1))), listed.is_some());
        let piece;
        (piece, left) = left.split_at(length);
        // Names say nothing of who wrote a text, and nor do the tags and markup in a Japanese one.
        let is_telling = |c: &char| name.is_none() && c.is_alphabetic() && !(is_japanese && c.is_ascii());
        let letters = piece.chars().filter(is_telling).count();
        worded.listed.whole += letters;
        // A single kana after a gap is the middle of a word, and not a particle.
        let is_stray = worded.shown.ends_with(GAP)
            && piece.chars().count() == 1
            && "なだいきけちったてばびりれわんし".contains(piece);
        if is_listed && !is_stray {
            worded.listed.part += letters;
            worded.shown += piece;
        } else if !worded.shown.ends_with(GAP) {
            worded.shown += GAP;
        }
    }
    worded
}

/// One word or code, such as `VOTE_RESULT`, a time or `決選投票`.
pub fn is_token(text: &str) -> bool {
    let limit = if text.is_ascii() { 40 } else { 12 };
    text.chars().nth(limit).is_none()
        && !text.contains(|c: char| c.is_whitespace() || "。、！？!?「".contains(c))
}
