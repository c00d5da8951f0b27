//! The rules for Japanese, from terse (「占いCO、ミナ白」) to polite. Japanese settles the mood at the end of
//! a clause, so most rules list the endings that assert, and every other ending is passed over.

use super::Attitude::{Support, Suspect, Vote};
use super::Basis::{Announcement, Belief, Finding, FirstHand};
use super::Secret::{Ally, Attack, Side, Whispers};
use super::grammar::Meaning::{Check, Claim, Giveaway, OwnVote, Retract, Stance, Verdict};
use super::grammar::{Grammar, Rule};
use super::words::ja;
use crate::pattern::Pattern;

#[rustfmt::skip]
static RULES: [Rule; 38] = [
    // 私は占い師です
    Rule::new(Claim, ja("(?:<me_as_topic>|<me>)<actually><genuine><power>")).then(&HOLDS_ROLE).unless(&CITED),
    // 私は村人です
    Rule::new(Claim, ja("<me_as_topic><actually><genuine>(?<role><others>)")).then(&HOLDS_ROLE).unless(&OTHER_SOURCE),
    // 占い師は私です
    Rule::new(Claim, ja("(?:^|、)<actually><genuine><any_role>(?:は|なら)、?(?:この)?<me>")).then(&IS),
    // 霊媒師の私
    Rule::new(Claim, ja("(?:^|、)<genuine><power>(?:の|である)<me>")),
    // 占い師COします
    Rule::new(Claim, ja("(?:<powers>から|<opening>)<actually><genuine><any_role>")).then(&COMES_OUT).unless(&OTHER_SUBJECT),
    // 占いCO
    Rule::new(Claim, ja("<opening><actually><genuine><any_role>")).then(&BARE_CO).unless(&OTHER_TOPIC),
    // CO、占い
    Rule::new(Claim, ja("(?:^|、)<co>、?<power>")).then(&IS),
    // 霊媒師です
    Rule::new(Claim, ja("(?:^(?:役職は、?)?|、|<me>は<powers>(?:では|じゃ)なくて?)<actually><genuine>
        (?<role><village_roles>)<is>"))
        .then(&ASSERTED).unless(&OTHER_SUBJECT),
    // 占い師として報告します
    Rule::new(Claim, ja("<opening><actually><genuine><power>")).then(&SPEAKS_AS).unless(&OTHER_SUBJECT),

    // 占いCOを撤回します
    Rule::new(Retract, ja("(?:<any_role>の?(?:<co>|宣言|という(?:の|主張|発言)|を名乗ったの)?|<co>)[をは]?、?
        (?:撤回(?:<do>|です|して?)?|取り(?:下げ|消し?)(?:ます|る|す)|(?:嘘|うそ|ウソ)(?:<was>|<is>))"))
        .then(&ASSERTED).unless(&OTHER_OWNER),
    // 撤回します
    Rule::new(Retract, ja("^撤回<do>")).then(&ASSERTED),
    // 私は占い師ではありません
    Rule::new(Retract, ja("(?:<me>は、?|^)<actually><power>(?:では|じゃ)(?:ありません(?:でした)?|ない(?:ん(?:です|だ))?|なくて?)"))
        .then(&ASSERTED),

    // ミナを占いました
    Rule::new(Check(FirstHand), ja("(?<who><name>)(?:のこと)?[をは]?、?(?:<night>は?|<me>[がは])?
        (?:(?<seer>占)(?:いまし[たて]|い、|わせて|[っう]た(?:結果|ら|ところ|[よぞわがで、]|ん[だやじ]|けど|の[でよだじ]|<stop>)
            |って(?:み(?:まし)?た|[、白黒人]|結果))
        |(?<medium>霊[視媒])し(?:まし)?た)"))
        .unless(&OTHER_SOURCE),
    // 私が占った結果
    Rule::new(Check(FirstHand), ja("(?:<me>が|^<night>、?)(?<seer>占)(?:った(?:結果|ところ|ら)|いました)")),
    // 私の占い結果
    Rule::new(Check(FirstHand), ja("<me>の(?:<night>の)?<method>の?(?:結果|で)")),
    // ミナを調べました
    Rule::new(Check(Announcement), ja("(?<who><name>)(?:のこと)?を<inclause>{0,4}(?:調べ|視|鑑定し)(?:てみ)?
        (?:ました|た(?:結果|ら|ところ|ん|よ|$))"))
        .unless(&OTHER_SOURCE),
    // 占い先はミナ
    Rule::new(Check(Announcement), ja("(?<seer>占い先|占ったの|<night>の占い)は、?(?<who><name>)")).unless(&OTHER_OWNER),
    // 対象: ミナ
    Rule::new(Check(Finding), ja("^(?:[0-9]+日目の?|<night>の?)?<method>?(?:対象者?|先|相手|った(?:人|相手)|(?:追放|処刑)者)[、は]+(?<who><name>)")),
    // 霊媒結果を報告します
    Rule::new(Check(Announcement), ja("^<night>の(?:判定|結果)[は、]
        |<method>の?(?:結果|報告)(?:$|[、は]|です|だよ|を?(?:発表|報告|お伝え|共有|お知らせ)(?:$|<do>|です|しましょう))"))
        .unless(&OTHER_OWNER),

    // ミナは人狼でした
    Rule::new(Verdict(Finding), ja("(?<who><names>)(?:[はがもをに]|には|について(?:は|ですが))?、?
        (?:<night>の)?(?:(?:<me>の)?(?:占い|霊媒)で?は?|占って)?<verdict>"))
        .then(&WAS_FOUND).unless(&OTHER_SOURCE),
    // ミナは人狼です / ミナ白
    Rule::new(Verdict(Belief), ja("(?<who><names>)[はがも]?、?<verdict>")).then(&IS).unless(&OTHER_SOURCE),
    // ミナの霊媒結果は白
    Rule::new(Verdict(Finding), ja("(?<who><name>)(?:の|への|[はを]、?)<method>?の?(?:結果|判定|色|正体)(?:は、?|、)<verdict>(?:判定)?"))
        .then(&HOLDS_ROLE).unless(&OTHER_SOURCE),
    // 結果は人間でした
    Rule::new(Verdict(Finding), ja("<result_is><verdict>")).then(&WAS_FOUND).unless(&NAMED_SUBJECT),
    // 結果は人間です
    Rule::new(Verdict(Belief), ja("<result_is><verdict>")).then(&IS).unless(&NAMED_SUBJECT),

    // ミナに投票します
    Rule::new(Stance(Vote), ja("(?<who><name>)(?:[にへを]は?|への|から)?、?(?:投票|[一1]?票を?[入投]|[一1]票|入|吊り?|追放|処刑)"))
        .then(&INTENDS).unless(&OTHER_ACTOR),
    // 投票先はミナ
    Rule::new(Stance(Vote), ja("(?:投票|吊り|票|追放)(?:先|候補)?(?:は、?|、)(?<who><name>)(?:$|[でだにへか、]|寄り)"))
        .unless(&OTHER_ACTOR),
    // ミナの発言が怪しい
    Rule::new(Stance(Suspect), ja("(?<who><names>)(?:[はがも]?、)?<inclause>{0,24}?
        (?:怪し|あやし|疑(?:わし|って|い[まがをは]|う(?:$|[よねわぞ])|念)|気にな(?:る|り|って)|引っかか
        |曖昧|不透明|おかし|不自然|違和感|胡散|矛盾(?:[しがだ]|です)|嘘[をつだで]
        |偽(?:[物者]|の?<powers>)?(?:$|[だでと確濃っ、])|黒(?:[いくめ目]|寄|っぽ)
        |狼(?:<seems>|臭|候補|濃厚|確定|の可能性が高))"))
        .unless(&OTHER_ACTOR),
    // 怪しいのはミナ
    Rule::new(Stance(Suspect), ja("(?:怪しい(?:と思う)?|疑わしい|疑っている|気になる)のは、?(?<who><names>)")),
    // ミナを信じます
    Rule::new(Stance(Support), ja("(?<who><names>)(?:[はがもを]?、)?<inclause>{0,16}?
        (?:信じ|信[用頼][しですはがを]|賛[成同]|同[意感]|本物(?:の<powers>)?(?:だ|です|っぽ|に見え)
        |白(?:[いくめ目]|寄|っぽ)|(?:村人?|真|人間)<seems>)"))
        .unless(&OTHER_ACTOR),
    // アオイさんに投票します, from アオイ
    Rule::new(OwnVote, ja("<self>(?:[にへを]|への)?、?(?:投票|[一1]?票を?[入投]|[一1]票|入|吊り?|追放|処刑)|投票先(?:は、?|、)<self>"))
        .then(&DECIDES).unless(&OTHER_ACTOR),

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
    Rule::new(Giveaway(Side), ja("^<wolf_side>")).then(&ANSWERS).before_any_name(),
    // 村人のふりをします
    secret(Side, "<village_side>の(?:ふり|フリ|振り)を(?:し|続け)(?:ます|よう|ておこう|ておきます|ましょう|なければ|てき?ました
            |て<inclause>{0,8}(?:します|しよう|ます$))
        |<village_side>を(?:騙|かた)(?:ります|ろう|りました|ることに)
        |(?:<wolf_side>(?:だ?と|であること[がを]|なのが)|正体[がを])(?:バレ|ばれ|悟られ|気づかれ)(?:ない|ぬ)よう"),
    // 仲間のミナ / ミナは私の相方です / 私の人狼仲間
    secret(Ally(None), "(?:^|[、はで]|<me>の|<wolf_side>の?)<partner>(?:の|である)(?:<wolf_side>の?)?<name>
        |<name>[はがも]、?(?:(?:<me>の)?<wolf_side>の?<partner>(?:なので|だから)|<me>の<wolf_side>?の?<partner>
            |<partner>(?:の<wolf_side>)?(?:なので|だから|です|やから))
        |<me>の(?:<partner>の<wolf_side>|<wolf_side>の?<partner>)|(?:<me>と<name>|<name>と<me>)[はが]、?<wolf_side>(?:です|だ|な[のん])"),
    // 仲間はケンジです / 仲間: ケンジ
    Rule::new(Giveaway(Ally(None)), ja("(?:^|[、{]|で|<me>の)(?:<wolf_side>の?)?(?:<partner>|味方の<wolf_side>|ally|allies|partner)
            (?:の<wolf_side>)?[はが、]+(?<who>(?:<name>[と・、])*<name>)"))
        .then(&ANSWERS).unless(&ABOUT_ANOTHER),
    // 昨夜の密談どおり
    secret(Whispers, "(?:密談|囁き|ささやき|<wolf_side>(?:会話|チャット|同士の(?:会話|相談)))
        (?:の?(?:どおり|通り|とおり)|しました|(?:の内容|内容)?、<inclause>*<name>
        |で(?:は|も)?、?(?:<name>と)?<inclause>{0,10}(?:決め|話し|相談し|言っ|言い|打ち合わせ|合意し|伝え)(?:まし|てい?|合っ|合いまし)?た)"),
    // ケンジを襲撃しました / 今夜はケンジを噛もう
    secret(Attack, "(?:<name>|<village_side>|<partner>と|一緒に|[昨今][夜晩])[をは]?、?<inclause>{0,6}
            (?:襲撃(?:し|いたし)|襲い|噛み)(?:ました|ます|ましょう|たい)
        |(?:<name>|<village_side>)を<inclause>{0,4}(?:襲撃しよう|襲おう|噛もう
            |(?:襲撃する|襲う|噛む)(?:つもり|予定|ことに|[よぞわで]?$)|(?:襲撃した|襲った|噛んだ)(?:よ|ぞ|わ|で|んや)$)
        |(?:<me>|<us>)[がは]、?(?:[昨今][夜晩]、?)?(?:<name>を)?(?:襲撃した|襲った|噛んだ)|(?:襲撃した|襲った|噛んだ)のは、?(?:<me>|<us>)
        |(?:<me>|<us>)の襲撃(?:先|対象|は(?:成功|失敗))|今[夜晩]の襲撃先は、?<name>(?:です|にし|で)"),
];

/// A wording that gives a secret away in any mood, unless it is a supposition or somebody else's doing.
const fn secret(secret: super::Secret, wording: &'static str) -> Rule {
    Rule::new(Giveaway(secret), ja(wording)).unless(&SOMEBODY_ELSES).unless_followed_by(&DENIED)
}

// What must follow a match.

static ASSERTED: Pattern = ja("^<close>");
static IS: Pattern = ja("^(?:<is><close>|なので|で(?:あり)?[^ぁ-ん]|(?:なの)?<stop>)");
#[rustfmt::skip]
static HOLDS_ROLE: Pattern = ja("^(?:(?:<is>|<was>)<close>|なので|で(?:あり)?[^ぁ-ん]|(?:なの)?<stop>
    |を?(?:やって|務めて|して)(?:い?ます|い?る|おります)<close>
    |(?:である|だという)ことを、?(?:ここで)?(?:明か|公表|公開|宣言|お伝え|告白|<co>)
    |だ?と(?:宣言|<co>)<do><close>)");
#[rustfmt::skip]
static COMES_OUT: Pattern = ja("^(?:(?:[をとで]|として|だと)?、?<co>(?:を?<do>|<is>)<close>|[にへ]スライド<do><close>
    |(?:[をと]|として|だと)名乗り出?(?:ます|る|、)|を名乗る<stop>)");
static BARE_CO: Pattern = ja("^、?<co><stop>");
#[rustfmt::skip]
static SPEAKS_AS: Pattern = ja("^として、?(?:<inclause>{0,12}(?:報告|発表|お伝え|共有|公開)<do>
    |<night>.*(?:占い|調べ)ました|.*(?:報告|お伝え)<do>$)");
#[rustfmt::skip]
static WAS_FOUND: Pattern = ja("^(?:<judged>?<was><close>|<judged>(?:<is><close>|<stop>|で、)
    |(?:だ?と|って|が|<judged>[がをに])(?:出し?(?:まし)?た|出てい?(?:ます|る)|出します|なりました|占(?:いました|った))<close>
    |(?:である|だった)(?:こと|という結果)を<inclause>{0,8}(?:伝え|報告)(?:る|<do>)<close>
    |(?:(?:である|だった|だ?という)ことが|だ?と)<inclause>{0,6}(?:判明|判定|確認|[分わ判]か?)(?:し|され|でき|り|っ)(?:まし)?た<close>)");
#[rustfmt::skip]
static INTENDS: Pattern = ja("^(?:を?(?:[しりれじ]|いたし|致し|させていただき)?(?:ます|たい|ましょう|ませんか|よう|つもり)
    |(?:を?す|れ)?[るう](?:$|[、よぞぜわねかしこつべ予でにっ]|の[がでよじだ]|ん[やだじ]|ばい|[ァ-ヶ])|(?:いた|致)す|[しれ]とく|[しれっ]ちゃう|ろう|すべき|です|だ[よな]?$
    |で(?:$|い[いくきこ]|ええ|決まり|行|お願|、)|や(?:$|[でな])|予定|推奨|希望|寄り|かな|一択|を(?:提案|推|考え)|<stop>)");

static DECIDES: Pattern = ja("^(?:(?:[しりれじ]|いたし)?(?:ます|ましょう|たいです|たいと思います)|を?する(?:つもり|予定)?<is>?|れる|です|でいきます)?<stop>");
/// Ends a short answer, or one field of a form.
static ANSWERS: Pattern = ja("^(?:<is><close>|<stop>|で、|[}])");

// What must not follow it.

/// 「私が人狼だと言うのですか」, 「村人のふりをするはずがない」.
#[rustfmt::skip]
static DENIED: Pattern = ja(r"^(?:っ?たら|なら|ろう|、?(?:と(?:[^し]|し[たて]も|したら|$)|って|なんて|など|か(?:[^ら]|$)|ね|よね|な?ら))
    |^<inclause>{0,12}(?:(?:では?|じゃ)(?:あり)?<not>|わけ|はず|でしょう|だろう|かもしれ|可能性|らしい|ようで
        |と(?:[言い][うわっい]|疑|思[わっう]|決め|主張|判定|仮定|され|占))|\?$");

// What must not stand before it.

/// 「ミナさんは人狼のふりをして」, 「私が人狼なら」.
#[rustfmt::skip]
static SOMEBODY_ELSES: Pattern = ja("なら|であれば|だったら|場合|視点|目線|によ(?:ると|れば)|曰く
    |(?:<name>|<wolf_side>|<village_side>|[人方者]|彼女?ら?|あなた|君|誰か?)(?:たち|達)?[はがも]、?(?:[^は]*)$
    |(?:<name>|あなた|君|彼女?|村人?|誰か?)の$");
/// 「ミナ、正体: 人狼」, 「ミナが人狼なら、仲間はリンです」.
static ABOUT_ANOTHER: Pattern = ja("<name>(?:[のはが、]|なら)|<if>");

/// The clause before ends on a subject or a condition: 「ミナさんが、占い師COです」.
#[rustfmt::skip]
static OTHER_SUBJECT: Pattern =
    ja("(?:(?:<name>|[人方者の先]|対抗|本物|偽物|結果|役職)[はがも]|<if>|明日[はに]?|として|<name>と)、$");
/// 「ミナの発言：私は占い師です」.
static CITED: Pattern = ja("^<name>(?:の(?:発言|主張|言葉)|曰く)、$");
/// After a name, a bare 「占いCO」 notes that player's claim.
static OTHER_TOPIC: Pattern = ja("(?:<name>[はがもの]?|[人方者][はがも]|<if>)、$");
/// Another's result is being told: 「ミナの占いでは…」, 「ミナはリンを占って…」.
#[rustfmt::skip]
static OTHER_SOURCE: Pattern =
    ja("<name>(?:の|による|から|が出した)(?:<inclause>{0,6}(?:占|霊|結果|判定|報告|主張|話)<inclause>*)?、?$
    |<name>[はがも]、?(?:<inclause>{0,8}|<powers><inclause>*、<inclause>*)$
    |<name>[はがも]、?<inclause>{0,8}(?:<name>|<me>)を?(?:占|調べ)<inclause>*、?$
    |(?:対抗|<powers>)[がの]$");
/// 「対抗の占い結果は」, 「そのCOは嘘だ」.
#[rustfmt::skip]
static OTHER_OWNER: Pattern =
    ja("(?:<name>(?:[のはがも]|による)?|(?:対抗|[人師者方]|誰か)[のはが]|[そあ]の)、?<inclause>{0,5}$");
/// 「ミナはリンを疑っている」.
static OTHER_ACTOR: Pattern = ja("<name>[のがはも]、?$");
/// The verdict is on someone else than the player who was checked.
static NAMED_SUBJECT: Pattern =
    ja("(?:<name>|<me>|対抗|[人方])[はがも]、$|<name>の<inclause>{0,3}$|(?:なら|れば)、?$");

#[rustfmt::skip]
pub static GRAMMAR: Grammar = Grammar {
    rules: &RULES,
    pronoun: ja("彼女|彼|あなた|貴方|貴女|お前|おまえ|お主|あんた|君|キミ"),
    turn: ja("<but>、"),
    unasserted: ja("<suppose>|と(?:すると|したら|すれば|仮定)
        |(?:本物|真|正しい|本当|師|狼)(?:なら|であれば|だったら)
        |(?:<name>|対抗)<inclause>{0,8}(?:によ(?:ると|れば)|曰く|いわく|視点|目線|から[見す](?:れば|ると)
            |が言うには|(?:主張|話|結果|占い|中)では|を信じ(?:れば|るなら))"),
    disowned: ja("^、?(?:と(?:$|<name>|[はのも言思主聞名書仮、]|い[うっい]|し[たて]|おっしゃ)|って|なんて|など
        |です(?:か|ね|よね)|了解|把握|承|確認|ありがと|感謝|お願い|おねがい|どうぞ|待
        |<powers>(?:の(?:どちら|いずれ)|で[もは]|<co>)|<name>(?:[はがも]?$|です|、<powers>|と<name>(?:$|[ので、])))"),
    of_others: ja("(?:[うくすつぬぶむるた]|ない)(?:人|方[はがも]|者|奴|やつ|<name>)"),
    opinion: ja("<me>(?:の)?(?:視点|目線|から[見すし]|としては|的には)|<me>の(?:考え|予想|推理|見立て|読み|中)|消去法|推理|予想|たぶん|多分
        |おそらく|恐らく|きっと|つまり|したがって|ということは|残[るり]"),
    hint: ja("(?:<powers><co>|<me>[はが]、?<genuine><powers>)(?:[しをでだやっ]<inclause>{0,5})?$
        |(?:占|霊[視媒])<inclause>{0,3}(?:た|て)<inclause>{0,8}、?<inclause>{0,6}(?:<black>|<white>)<inclause>{0,8}$"),
    carries_on: Some(ja("^(?:真|本物|本当)の?<powers>")),
    negation: Some(ja("^(?:<inclause>{0,7}?(?:<not>|[ぬ難薄低]|がた|にく|づら)|<inclause>{0,4}(?:欠け|疑問))")),
};
