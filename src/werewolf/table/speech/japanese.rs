//! The rules for Japanese, from terse (「占いCO、ミナ白」) to polite. Japanese settles the mood at the end of
//! a clause, so most rules list the endings that assert, and every other ending is passed over.

use super::Attitude::{Support, Suspect, Vote};
use super::Basis::{Announcement, Belief, Finding, FirstHand};
use super::grammar::Meaning::{Check, Claim, Retract, Stance, Verdict};
use super::grammar::{Grammar, Rule};
use super::pattern::{Pattern, WordLists};

#[rustfmt::skip]
const WORDS: WordLists = &[
    // Where a clause with no other subject starts.
    ("<opening>", "^|、|<me>[はがも]?"),
    ("<me_as_topic>", "<me>(?:[はがも]|こそが?|の(?:本当の)?(?:役職|正体)は|、)、?"),
    ("<me>", "<self>|私|わたくし|わたし|ワタシ|あたし|あたい|僕|ぼく|ボク|俺様?|おれ|オレ|おいら
        |わし|ワシ|儂|我輩|吾輩|我|拙者|うち|ウチ|わい|ワイ|わらわ|妾|おら|オラ|あっし|小生|余|自分"),
    ("<names>", "(?:<name>[と・])*<name>"),

    ("<any_role>", "(?<role><powers>|<others>)"),
    ("<power>", "(?<role><powers>)"),
    ("<true>", "(?:この村の|本物の|本当の|真の?|唯一の|ただの|普通の|対抗(?:の|で|として)?)*"),
    ("<actually>", "(?:(?:実は|じつは|本当[はに]|改めて|あらためて|ここで|では|じゃあ|まずは?|今日は?
        |正真正銘|確かに|間違いなく)、?)*"),
    ("<co>", "co|カミングアウト"),

    ("<method>", "(?<seer>占い?)|(?<medium>霊[媒能視]?)"),
    ("<night>", "[昨今][夜晩日朝]"),
    ("<result_is>", "^|、|結果は?|判定は|たら|ところ|って"),
    ("<verdict>", "(?:(?:なんと|残念ながら|やはり|やっぱり|確かに|間違いなく|見事)、?)?
        (?:(?<human>(?:人狼|狼|黒)(?:では?|じゃあ?|や)(?:ありません|ございません|ござらん|な(?:かった|い)|ね[えぇ]|あらへん)|人狼と?(?:ちゃう|ちゃいま)
            |(?:(?:人狼|狼|黒)(?:では|じゃ|や)なくて?、?)(?:人間|村人|白)|非人狼|人間(?:さん|側)?|村人(?:陣営|側)?|市民|白|シロ|○)
        |(?:(?:人間|村人|白)(?:では|じゃ|や)なくて?、?)?(?<wolf>人狼|狼|オオカミ|黒|クロ|●))"),
    ("<judged>", "の?判定|と(?:いう|の)(?:結果|判定)"),
    ("<seems>", "[目め]|寄|っぽ|だと[思考見]|と[見み]|に見え"),

    ("<do>", "します|する|いたします|致します|させて(?:いただ|頂)きます|させてもら(?:う|います)
        |しておきます|しておく|しちゃう|しちゃいます|いたす|致す|しとく|すんで|させてもらいま"),
    ("<is>", "(?:な[のん])?(?:です|だ|である|でございます|でござる|であります|じゃ|や|っす|ッス|どす|でやんす|でありんす|にて候|なり|ナリ|ばい|たい|にゃ|ニャ|ざます|アル)"),
    ("<was>", "でした|だった(?:[のん](?:です|だ|じゃ))?|であった|じゃった|やった|でございました|でござった|でありました|どした|だっ?たん(?:や|よ)|でやんした"),
    ("<if>", "なら|たら|れば|場合は?"),
    // What may follow a verb that asserts. ね and か are not here: they ask, or repeat what another said.
    ("<close>", "<stop>|<tone>(?:が|けど|けれども?|から|ので(?:[^す]|$)|し、)"),
    ("<stop>", "<tone>(?:、|$)"),
    // A character's own ending is often a sound in katakana: だワン, でしたピョン.
    ("<tone>", "(?:[よぞぜわさのんぅぉっーwう〜~べ]|にゃ|です|じゃ|もん|ねん|やで?|ぞい|わい|ばい|たい|っす|ちゃ|なり|ぴょん|のだ|でござる|[ァ-ヶ])*(?:で|で[ぇー])?"),
];

const fn ja(source: &'static str) -> Pattern {
    Pattern::with(WORDS, source)
}

#[rustfmt::skip]
static RULES: [Rule; 29] = [
    // 私は占い師です
    Rule::new(Claim, ja("(?:<me_as_topic>|<me>)<actually><true><power>")).then(&HOLDS_ROLE).unless(&CITED),
    // 私は村人です
    Rule::new(Claim, ja("<me_as_topic><actually><true>(?<role><others>)")).then(&HOLDS_ROLE).unless(&OTHER_SOURCE),
    // 占い師は私です
    Rule::new(Claim, ja("(?:^|、)<actually><true><any_role>(?:は|なら)、?(?:この)?<me>")).then(&IS),
    // 霊媒師の私
    Rule::new(Claim, ja("(?:^|、)<true><power>(?:の|である)<me>")),
    // 占い師COします
    Rule::new(Claim, ja("(?:<powers>から|<opening>)<actually><true><any_role>")).then(&COMES_OUT).unless(&OTHER_SUBJECT),
    // 占いCO
    Rule::new(Claim, ja("<opening><actually><true><any_role>")).then(&BARE_CO).unless(&OTHER_TOPIC),
    // CO、占い
    Rule::new(Claim, ja("(?:^|、)<co>、?<power>")).then(&IS),
    // 霊媒師です
    Rule::new(Claim, ja("(?:^(?:役職は、?)?|、|<me>は<powers>(?:では|じゃ)なくて?)<actually><true>
        (?<role><village_roles>)<is>"))
        .then(&ASSERTED).unless(&OTHER_SUBJECT),
    // 占い師として報告します
    Rule::new(Claim, ja("<opening><actually><true><power>")).then(&SPEAKS_AS).unless(&OTHER_SUBJECT),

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
];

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

// What must not stand before it.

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
    turn: ja("(?:[すただんい]が|けど|けれども?|しかし|でも|一方で?)、"),
    unasserted: ja("もし(?:[^か]|$)|仮に|(?:例|たと)えば|万が?一|と(?:すると|したら|すれば|仮定)
        |(?:本物|真|正しい|本当|師|狼)(?:なら|であれば|だったら)
        |(?:<name>|対抗)<inclause>{0,8}(?:によ(?:ると|れば)|曰く|いわく|視点|目線|から[見す](?:れば|ると)
            |が言うには|(?:主張|話|結果|占い|中)では|を信じ(?:れば|るなら))"),
    disowned: ja("^、?(?:と(?:$|<name>|[はのも言思主聞名書仮、]|い[うっい]|し[たて]|おっしゃ)|って|なんて|など
        |です(?:か|ね|よね)|了解|把握|承|確認|ありがと|感謝|お願い|おねがい|どうぞ|待
        |<powers>(?:の(?:どちら|いずれ)|で[もは]|<co>)|<name>(?:[はがも]?$|です|、<powers>|と<name>(?:$|[ので、])))"),
    of_others: ja("(?:[うくすつぬぶむるた]|ない)(?:人|方[はがも]|者|奴|やつ|<name>)"),
    opinion: ja("<me>(?:の)?(?:視点|目線|から[見すし]|としては|的には)|<me>の(?:考え|予想|推理|見立て|読み|中)|消去法|推理|予想|たぶん|多分
        |おそらく|恐らく|きっと|つまり|したがって|ということは|残[るり]"),
    carries_on: Some(ja("^(?:真|本物|本当)の?<powers>")),
    negation: Some(ja("^(?:<inclause>{0,7}?(?:な[いくか]|ません|[ぬず難薄低]|がた|にく|づら)|<inclause>{0,4}(?:欠け|疑問))")),
};
