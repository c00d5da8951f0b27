//! The rules for Japanese, from terse (「占いCO、ミナ白」) to polite. Japanese settles the mood at the end of
//! a clause, so most rules list the endings that assert, and every other ending is passed over.

mod claims;
mod results;
mod secrets;
mod stances;

use super::grammar::{Grammar, Rule};
use super::words::ja;
use crate::pattern::Pattern;

/// Another's result is being told, or one still to come: 「ミナの占いでは…」, 「ミナはリンを占って…」.
#[rustfmt::skip]
static OTHER_SOURCE: Pattern =
    ja("<name>(?:の|による|から|が出した)(?:<inclause>{0,6}(?:占|霊|結果|判定|報告|主張|話)<inclause>*)?、?$
    |<name>[はがも]、?(?:<inclause>{0,8}|<powers><inclause>*、<inclause>*)$
    |<name>[はがも]、?<inclause>{0,8}(?:<name>|<me>)を?(?:占|調べ)<inclause>*、?$
    |(?:対抗|<powers>)[がの]$|(?:明日|今[夜晩])は、?$");
/// 「対抗の占い結果は」, 「そのCOは嘘だ」.
#[rustfmt::skip]
static OTHER_OWNER: Pattern =
    ja("(?:<name>(?:[のはがも]|による)?|(?:対抗|[人師者方]|誰か)[のはが]|[そあ]の)、?<inclause>{0,5}$");

#[rustfmt::skip]
pub static GRAMMAR: Grammar = Grammar {
    rules: &[&claims::RULES, &results::RULES, &stances::RULES, &secrets::RULES],
    pronoun: ja("彼女|彼|(?<you>あなた|貴方|貴女|貴殿|お前|おまえ|お主|そなた|あんた|君|キミ)"),
    turn: ja("<but>、"),
    unasserted: ja("<suppose>|と(?:すると|したら|すれば|仮定)
        |(?:本物|真|正しい|本当|師|狼)(?:なら|であれば|だったら)
        |(?:<name>|対抗)<inclause>{0,8}(?:によ(?:ると|れば)|曰く|いわく|視点|目線|から[見す](?:れば|ると)
            |が言うには|(?:主張|話|結果|占い|中)では|を信じ(?:れば|るなら))"),
    disowned: ja("^、?(?:と(?:$|<name>|[はのも言思主聞名書仮、]|い[うっい]|し[たて]|おっしゃ)|って|なんて|など
        |です(?:か|ね|よね)|了解|把握|承|確認|ありがと|感謝|お願い|おねがい|どうぞ|待
        |<powers>(?:の(?:どちら|いずれ)|で[もは]|<co>)|<name>(?:[はがも]?$|です|、<powers>|と<name>(?:$|[ので、])))"),
    of_others: ja("(?:[うくすつぬぶむるた]|ない)(?:人|方[はも]|者|奴|やつ|<name>)|(?:[うるい]|ます)(?:って|と)[言い]"),
    opinion: ja("<me>(?:の)?(?:視点|目線|から[見すし]|としては|的には)|<me>の(?:考え|予想|推理|見立て|読み|中)|消去法|推理|予想|たぶん|多分
        |おそらく|恐らく|きっと|つまり|したがって|ということは|残[るり]"),
    deferred: ja("(?:[^、]なら|なければ|なきゃ|ないと|なかったら|出たら|場合)[、はも]?(?:[^なずぬ]|$)
        |(?:明日(?:[^の]|の<ballot>|$)|次点|次[はに]|その[後次]|<name>の?[後次]は)[^今]*$"),
    hint: ja("(?<claim>(?:^|、|<me>[はがも]?)<actually><genuine><powers>を?(?:<co>|名乗(?:り|る[^者人方な])|宣言)|<me>(?:[はが、]|こそ|の役職)<inclause>{0,6}<powers>[^のをがはにとも結先c])
        |(?:占|霊|判定|結果).*<name>.*(?:<black>|<white>)|<name>.*(?:占|霊|結果).*(?:<black>|<white>)|<me>の<method>.*(?:<black>|<white>)"),
    no_hint: ja("<name>(?:[のはがも]|から|による)、?<inclause>{0,8}(?:<powers>(?:[^でっうい]|$)|<co>|判定|結果|[白黒]を?出)|<name>[はがも]、?(?:<name>|<me>)[をに]|対抗[のがは]
        |なら|れば|だったら|場合|かも|はず|だろ|でしょう|可能性|思|っぽ|寄り|[白黒]目|明日|今[夜晩]|予定|つもり|たい|べき|ください|ほしい|教えて
        |ですね|ますか|ですか|ありがと|了解|把握|と言|偽|騙|信|怪し|疑|狼目|矛盾|理由|主張|おっしゃ|述べ|って言|されて|見て[るい]|<name>[のが]占
        |<co>、?(?:[がはのをにも者かと]|な[しん]|お願|確かに|し(?:た|て)|<inclause>{0,4}<not>)|<powers>(?:では|じゃ)<not>"),
    carries_on: Some(ja("^(?:真|本物|本当)の?<powers>")),
    negation: Some(ja("^(?:<inclause>{0,7}?(?:<not>|[ぬ難薄低]|がた|にく|づら)|<inclause>{0,4}(?:欠け|疑問))")),
};
