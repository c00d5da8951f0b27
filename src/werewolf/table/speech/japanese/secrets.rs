//! What only a player on the wolves' side would say.

use super::{Rule, ja};
use crate::pattern::Pattern;
use crate::werewolf::table::speech::Secret::{self, Ally, Attack, Side, Whispers};
use crate::werewolf::table::speech::grammar::Meaning::Giveaway;

#[rustfmt::skip]
pub static RULES: [Rule; 8] = [
    // 私は人狼なので / 人狼の私 / 我々人狼
    secret(Side, "(?:<me>|<us>)(?:[はがも]|こそが?|の(?:本当の)?<role_label>は|、)、?<actually><wolf_side>
            (?:$|、|です|でし[たて]|だ(?:$|[、よぞぜわしがけ]|から|った(?:$|[のんよ、]))|な(?:の|ん)|や(?:$|[、でねしけ]|から)
            |じゃ(?:$|[よがぞ、])|であ[るり](?:$|[、がま]|ため|以上)|でござ|で、|として|の一[人員]で|[たば]い$)
        |(?:^|、)(?:実は|じつは|本当は)、?<wolf_side>(?:です|でした|だ|なん)
        |(?:^|、)<wolf_side>(?:の|である)(?:<me>|<us>)|<us>、?<wolf_side>(?:[はがのも、]|にとって|として|$)
        |(?:^|、)<wolf_side>として(?:は|の)?、?<inclause>{0,12}(?:します|しよう|たい|ます)"),
    // 役職: 人狼 / はい、人狼です
    Rule::new(Giveaway(Side), ja("(?:(?:^|[、{])(?:<me>の|(?<label>))<role_label>[、は]+|^(?:はい|ええ|うん|そうです|その(?:通り|とおり)(?:です)?)、
            |^<self>(?:です)?、)<actually><wolf_side>"))
        .then(&ANSWERS).unless(&ABOUT_ANOTHER),
    // 人狼です, as a speech's first words
    Rule::new(Giveaway(Side), ja("^<wolf_side>")).then(&ENDS).before_any_name(),
    // 村人のふりをします
    secret(Side, "<village_side>の(?:ふり|フリ|振り)を(?:し|続け)(?:ます|よう|ておこう|ておきます|ましょう|なければ|てき?ました
            |て<inclause>{0,8}(?:します|しよう|ます$))
        |<village_side>を(?:騙|かた)(?:ります|ろう|りました|ることに)
        |(?:<wolf_side>(?:だ?と|であること[がを]|なのが)|正体[がを])(?:バレ|ばれ|悟られ|気づかれ)(?:ない|ぬ)よう"),
    // 仲間のミナ / ミナは私の相方です / 私の人狼仲間
    secret(Ally(None), "(?:^|[、はで]|<me>の|<wolf_side>の?)<partner>(?:の|である)(?:<wolf_side>の?)?<name>
        |<name>[はがも]、?(?:(?:<me>の)?<wolf_side>の?<partner>(?:なので|だから)|<me>の<wolf_side>?の?<partner>
            |<partner>(?:の<wolf_side>)?(?:なので|だから|です|やから))
        |<me>の(?:<partner>の<wolf_side>|<wolf_side>の?<partner>)|(?:<me>と<name>|<name>と<me>)[はが]、?<wolf_side>(?:<copula>(?:$|[^なっ])|な[のん])"),
    // 仲間はケンジです / 仲間: ケンジ
    Rule::new(Giveaway(Ally(None)), ja("(?:^|[、{]|で|<me>の)(?:<wolf_side>の?)?(?:<partner>|味方の<wolf_side>|ally|allies|partner)
            (?:の<wolf_side>)?[はが、]+(?<who>(?:<name>[と・、])*<name>)"))
        .then(&ANSWERS).unless(&ABOUT_ANOTHER),
    // 昨夜の密談どおり
    secret(Whispers, "(?:密談|囁き|ささやき|<wolf_side>(?:会話|チャット|同士の(?:会話|相談)))
        (?:の?(?:どおり|通り|とおり)|しました|(?:の内容|内容)?、<inclause>*<name>
        |で(?:は|も)?、?[^、]{0,14}(?:決め|話し|相談し|言っ|言い|打ち合わせ|合意し|伝え)(?:まし|てい?|合っ|合いまし)?た)"),
    // ケンジを襲撃しました / 今夜はケンジを噛もう
    secret(Attack, "(?:<name>|<village_side>|<partner>と|一緒に|[昨今][夜晩])[をは]?、?<inclause>{0,6}
            (?:襲撃(?:し|いたし)|襲い|噛み)(?:ました|ます|ましょう|たい)
        |(?:<name>|<village_side>)を<inclause>{0,4}(?:襲撃しよう|襲おう|噛もう
            |(?:襲撃する|襲う|噛む)(?:つもり|予定|ことに|[よぞわで]?$)|(?:襲撃した|襲った|噛んだ)(?:よ|ぞ|わ|で|んや)$)
        |(?:<me>|<us>)[がは]、?(?:[昨今][夜晩]、?)?(?:<name>を)?(?:襲撃した|襲った|噛んだ)|(?:襲撃した|襲った|噛んだ)のは、?(?:<me>|<us>)
        |(?:<me>|<us>)の襲撃(?:先|対象|は(?:成功|失敗))|今[夜晩]の襲撃先は、?<name>(?:です|にし|で)"),
];

/// A wording that gives a secret away in any mood, unless it is a supposition or somebody else's doing.
const fn secret(secret: Secret, wording: &'static str) -> Rule {
    Rule::new(Giveaway(secret), ja(wording)).unless(&SOMEBODY_ELSES).unless_followed_by(&DENIED)
}

/// Ends a short answer, or one field of a form.
static ANSWERS: Pattern = ja("^(?:<is><close>|[よさわ]?(?:、|$)|で、|[}])");
/// With no copula, a word that the sentence goes on from is only its topic: 「人狼、怖いですね」.
static ENDS: Pattern = ja("^(?:<is><close>|[よさわ]?$)");

/// 「私が人狼だと言うのですか」, 「村人のふりをするはずがない」.
#[rustfmt::skip]
static DENIED: Pattern = ja(r"^(?:っ?たら|なら|ろう|、?(?:と(?:[^し]|し[たて]も|したら|$)|って|なんて|など|か(?:[^ら]|$)|ね|よね|な?ら))
    |^<inclause>{0,12}(?:(?:では?|じゃ)(?:あり)?<not>|わけ|はず|でしょう|だろう|かもしれ|可能性|らしい|ようで
        |と(?:[言い][うわっい]|疑|思[わっう]|決め|主張|判定|仮定|され|占))|\?$");

/// 「ミナさんは人狼のふりをして」, 「私が人狼なら」.
#[rustfmt::skip]
static SOMEBODY_ELSES: Pattern = ja("なら|であれば|だったら|場合|視点|目線|によ(?:ると|れば)|曰く
    |(?:<name>|<wolf_side>|<village_side>|[人方者]|彼女?ら?|あなた|君|誰か?)(?:たち|達)?[はがも]、?(?:[^は]*)$
    |(?:<name>|あなた|君|彼女?|村人?|誰か?)の$|<name>$");
/// 「ミナ、正体: 人狼」, 「ミナが人狼なら、仲間はリンです」.
static ABOUT_ANOTHER: Pattern = ja("<name>(?:[のはが、]|なら)|<if>");
