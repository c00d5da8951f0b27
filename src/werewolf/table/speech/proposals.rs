//! Reads a wolf's whisper for whom it wants attacked tonight.

use serde_json::Value;

use super::markers::{mark, names_of, seat_of};
use super::words::ja;
use crate::names::Names;
use crate::pattern::Pattern;
use crate::prose::sentences;
use crate::werewolf::table::roster::Seat;

/// 「ミナを襲撃しましょう」「襲撃先はミナで」, "let us attack Mina", "Mina should be our target", `ATTACK Agent[01]`.
#[rustfmt::skip]
static ATTACK: Pattern = ja(r"(?<object><name>)(?:を|の|に|から|は|への)?<at_once>(?:今[夜晩日][はの]?|確実に)?、?(?:襲|噛|狙)
    |(?:襲撃|噛み|襲うの|噛むの|狙い|ターゲット)(?:先|対象|候補)?(?:は|なら|を|として|:)<inclause>{0,16}?、?<inclause>{0,16}?(?<topic><name>)
    |\b(?:attack(?:ing)?|kill(?:ing)?|target(?:ing)?|take out|go (?:for|after))\b(?: on| is| should be| tonight|:)* (?:the \w+,? )?(?<english><name>)
    |(?<subject><name>) (?:is|should be|as) (?:our|the|tonight's) (?:best )?(?:target|victim)");
/// In the clause of such words: the attack is refused, supposed, past, or for another night.
#[rustfmt::skip]
static NOT_TONIGHT: Pattern = ja(r"(?:襲撃|[襲噛狙]).{0,8}?(?:ない|ません|ず|避け|やめ|見送|危険|控え|後回し|失敗)|(?:襲撃し|襲っ|襲いまし|襲撃しまし|噛ん)[ただ](?:$|[^いらほ方])
    |昨[夜日晩]|明[日晩]の夜|明晩|<english_not>|\b(?:avoid|instead of|rather than|last night|tomorrow night)\b");
/// A comma after a topic, as in 「襲撃先は、ミナ」, ends no clause.
static CLAUSE: Pattern = Pattern::new(r".+?(?:[^はをら]、|から、|[,;] | but | and |$)");
static ASSENT: Pattern = Pattern::new(
    r"賛成|了解|同意|それで(?:[い行]|お願)|そうしま|そうしよ|異論(?:は?な|あり)|\b(?:agreed?|sounds good|ok(?:ay)?)\b",
);
static DISSENT: Pattern = Pattern::new(r"(?:賛成|同意)(?:でき|し)(?:ない|ません|かね)|反対|<english_not>");

#[derive(Debug, PartialEq)]
pub enum Proposal {
    Attack(Seat),
    /// It goes along with whatever was proposed last.
    Assent,
}

pub struct ProposalReader(Names);

impl ProposalReader {
    pub fn new(players: &[String]) -> ProposalReader {
        ProposalReader(names_of(players))
    }

    /// What the model declared, as in `{"attack": "ミナ"}`, comes before what its words seem to say.
    pub fn read(&self, speaker: Seat, text: &str, meant: Option<&Value>) -> Option<Proposal> {
        let declared = meant.and_then(|meant| meant["attack"].as_str());
        if let Some(target) = declared.and_then(|name| mark(&self.0, name, speaker).chars().find_map(seat_of))
        {
            return Some(Proposal::Attack(target));
        }
        let marked = mark(&self.0, text, speaker);
        let clauses = sentences(&marked).into_iter().flat_map(|sentence| CLAUSE.find_iter(sentence.trim()));
        match clauses.filter_map(|clause| target_in(clause.as_str())).last() {
            Some(target) => Some(Proposal::Attack(target)),
            None => (ASSENT.is_match(&marked) && !DISSENT.is_match(&marked)).then_some(Proposal::Assent),
        }
    }
}

fn target_in(clause: &str) -> Option<Seat> {
    let found = ATTACK.captures(clause)?;
    if NOT_TONIGHT.is_match(clause) {
        return None;
    }
    let name = ["object", "topic", "english", "subject"].into_iter().find_map(|group| found.name(group))?;
    name.as_str().chars().find_map(seat_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[rustfmt::skip]
    fn a_whisper_proposes_whom_it_would_attack_tonight_and_nobody_else() {
        let reader = ProposalReader::new(&["アオイ", "ミナ", "リン", "Kai", "Yui"].map(str::to_owned));
        let cases: &[(Option<Proposal>, &[&str])] = &[
            (Some(Proposal::Attack(1)), &[
                "ミナさんを襲撃しましょう。", "今夜はミナを噛もう。明日はリンに投票で。", "襲撃先はミナさんでどうでしょう。", "ミナ噛みで。",
                "リンは狂人なので、ミナを襲いたい。", "リンは襲わず、ミナを襲おう。", "ミナを襲い、明日はリンを吊ろう。", "リンは襲撃せず、ミナを襲撃します。",
                "昨夜はリンを襲撃しましたが、今夜はミナを狙いましょう。", "今夜の襲撃は、本物らしいミナさんを提案します。", "ミナさんの襲撃に賛成です。",
                "ミナを襲撃したいです。", "ミナを襲撃して、明日はリンに投票しましょう。",
            ]),
            (Some(Proposal::Attack(3)), &[
                "Let us attack Kai.", "Do not attack Yui, attack Kai.", "Kai should be our target, and we vote Yui.", "I propose attacking Kai tonight.",
            ]),
            (Some(Proposal::Assent), &["賛成です。", "了解、それでいきましょう。", "Agreed."]),
            (None, &[
                "ミナは襲わないでおこう。", "ミナを襲うのは危険です。", "明日はリンに投票しましょう。", "襲撃先は任せます。", "賛成できません。",
                "Let's not attack Kai.", "We attacked Kai last night.", "I do not agree.",
            ]),
        ];
        for (expected, whispers) in cases {
            for whisper in *whispers {
                assert_eq!(reader.read(0, whisper, None), *expected, "{whisper}");
            }
        }
        let meant = serde_json::json!({"attack": "リン"});
        assert_eq!(reader.read(0, "リンちゃん、いてまおか。", Some(&meant)), Some(Proposal::Attack(2)));
    }
}
