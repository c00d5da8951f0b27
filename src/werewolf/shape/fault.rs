//! A part of the game that could not be read from a call, and what that costs.

use crate::werewolf::view::View;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReadingFault {
    /// As it is named in `input:`, or else `result`, `rest` or `reader`.
    pub part: &'static str,
    pub why: Why,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Why {
    Missing,
    Incomplete,
    TwoReadings,
    /// It cannot be true beside the rest of the call.
    Impossible,
    /// It does not carry on from the game's last call.
    Changed,
    /// A night is numbered by the day after it.
    NextMorning,
    /// This place in the call names players, and was not read.
    Unread(String),
    /// The strategy's reader failed with this error.
    Failed(String),
}

/// The parts that the odds, and so all advice, rest on. With any other missing they are only less sharp.
const UNDER_THE_ODDS: [&str; 8] =
    ["me", "role", "players", "alive", "talks", "divinations", "medium_results", "allies"];

impl View {
    pub fn has_odds(&self) -> bool {
        !self.unsure.iter().any(|part| UNDER_THE_ODDS.contains(part))
    }
}

impl ReadingFault {
    pub fn new(part: &'static str, why: Why) -> ReadingFault {
        ReadingFault { part, why }
    }

    /// Equal for faults that need to be told only once.
    pub fn subject(&self) -> (&'static str, Option<String>) {
        (self.part, if let Why::Unread(place) = &self.why { Some(place.clone()) } else { None })
    }

    /// `is_kept` where a reader gave the part, which is then used whatever the checks say.
    pub fn describe(&self, is_kept: bool) -> String {
        let (part, label) = (self.part, self.label());
        let what = match &self.why {
            Why::Unread(place) => {
                return tr!(
                    "{place} is about players, and is not read. The model gets it as it came, and the odds take no account of it.",
                    "{place} はプレイヤーに関する内容ですが、読み取れていません。モデルにはそのまま渡りますが、確率の計算には使われません。"
                );
            }
            Why::Failed(error) => {
                return tr!(
                    "The reader failed, so the call was read by guessing: {error}",
                    "「読み取り」が失敗したため、推測で読みました: {error}"
                );
            }
            Why::NextMorning => tr!(
                "{label} ({part}): this night has no day before it, so it may be numbered by the next morning.",
                "{label}（{part}）が確かではありません。夜を翌日の日付で数えているようです。"
            ),
            Why::Impossible if is_kept => tr!(
                "{label} ({part}): what the reader gives cannot be true.",
                "{label}（{part}）は、「読み取り」の結果がほかの部分と矛盾します。"
            ),
            Why::Missing => tr!("{label} ({part}): not found.", "{label}（{part}）が見つかりません。"),
            Why::Incomplete => {
                tr!("{label} ({part}): read only in part.", "{label}（{part}）の一部しか読めていません。")
            }
            Why::TwoReadings => tr!(
                "{label} ({part}): two places disagree, so neither is used.",
                "{label}（{part}）は、二か所の内容が食い違うため使っていません。"
            ),
            Why::Impossible => tr!(
                "{label} ({part}): what was read cannot be true, so it is not used.",
                "{label}（{part}）は、読み取った内容がほかの部分と矛盾するため使っていません。"
            ),
            Why::Changed => tr!(
                "{label} ({part}): does not follow from the game's last call.",
                "{label}（{part}）が、同じ対戦の前の呼び出しとつながりません。"
            ),
        };
        if is_kept { what } else { what + &self.cost() }
    }

    pub fn label(&self) -> String {
        match self.part {
            "me" => tr!("Your name", "自分の名前"),
            "role" => tr!("Your role", "自分の役職"),
            "day" => tr!("The day", "何日目か"),
            "players" => tr!("The players", "参加者"),
            "alive" => tr!("Who is alive", "誰が生きているか"),
            "role_counts" => tr!("The roles in play", "配役"),
            "talks" => tr!("The talk", "発言"),
            "votes" => tr!("The votes", "投票"),
            "exiles" => tr!("The exiles", "追放"),
            "attacks" => tr!("The attacks", "襲撃"),
            "divinations" => tr!("Your divinations", "自分の占い結果"),
            "medium_results" => tr!("Your medium results", "自分の霊媒結果"),
            "guards" => tr!("Your guards", "自分の護衛"),
            "allies" => tr!("Your fellow wolves", "仲間の人狼"),
            "whispers" => tr!("The whispers", "密談"),
            "targets" => tr!("The candidates", "選べる候補"),
            "result" => tr!("The winner", "勝った陣営"),
            other => other.to_owned(),
        }
    }

    fn cost(&self) -> String {
        match self.part {
            "role" => tr!(
                " The model gets every role's policy and no odds, and slips are not caught.",
                "モデルには全役職の方針が送られ、確率は出せず、失言も防げません。"
            ),
            "divinations" | "medium_results" => tr!(
                " The model must find them in the raw data. It gets no odds or advice, and a wrong report is not caught.",
                "モデルが元のデータから読むことになります。確率と候補は出せず、結果の言い間違いも防げません。"
            ),
            "result" => tr!(
                " The game is not counted as won or lost, and nothing is learnt from it.",
                "この対戦は勝敗の集計にも学習にも使えません。"
            ),
            "day" => tr!(
                " The model must judge conditions such as `day 1` itself.",
                "「初日」などの条件を、モデルが自分で判断することになります。"
            ),
            part if UNDER_THE_ODDS.contains(&part) => tr!(
                " The model must work from the raw data, with no odds or advice.",
                "モデルが元のデータから読むことになり、確率と候補は出せません。"
            ),
            _ => tr!(
                " The model gets the raw data, and the odds take no account of it.",
                "モデルには元のデータが渡りますが、確率の計算には使われません。"
            ),
        }
    }
}
