//! The rules for Japanese, from terse (「占いCO、ミナ白」) to polite. Japanese settles the mood at the end of
//! a clause, so most rules list the endings that assert, and every other ending is passed over.

use super::grammar::{Grammar, Meaning, Rule};
use super::pattern::{Pattern, Vocabulary};
use super::{Attitude, Basis};

const WORDS: Vocabulary = &[
    ("<me>", "<self>|私|わたくし|わたし|あたし|あたい|僕|ぼく|ボク|俺様?|おれ|オレ|わし|ワシ|儂|我輩|吾輩|我|拙者|うち|自分|ワタシ|おいら"),
    ("<anyrole>", "(?<role><powers>|村人|市民|素村|人狼|狼|狂人|裏切り者)"),
    ("<power>", "(?<role><powers>)"),
    ("<powers>", "占い師|占師|占い|占|[予預]言者|霊媒[師者]?|霊能力者|霊能[者師]?|霊|狩人|狩|騎士|ボディー?ガード"),
    ("<true>", "(?:この村の|本物の|本当の|真の?|唯一の|ただの|普通の|対抗(?:の|で|として)?)*"),
    ("<aside>", "(?:(?:実は|じつは|本当[はに]|改めて|あらためて|ここで|では|じゃあ|まずは?|今日は?|正真正銘|確かに|間違いなく)、?)*"),
    ("<co>", "co|カミングアウト"),
    ("<do>", "します|する|いたします|致します|させて(?:いただ|頂)きます|させてもら(?:う|います)|しておきます|しておく|しちゃう"),
    ("<names>", "(?:<name>[と・])*<name>"),
    ("<verdict>", "(?:(?<human>人狼(?:では?|じゃ)(?:ありません|ございません|な(?:かった|い))|非人狼|人間(?:さん|側)?|村人(?:陣営|側)?|市民|白|シロ|○)
        |(?:(?:人間|村人|白)(?:では|じゃ)なく、?)?(?<wolf>人狼|狼|オオカミ|黒|クロ|●))"),
    ("<surprise>", "(?:(?:なんと|残念ながら|やはり|やっぱり|確かに|間違いなく|見事)、?)?"),
    ("<copula>", "(?:な[のん])?(?:です|だ|である|でございます|でござる|であります|じゃ|やで|や|っす)"),
    ("<past>", "でした|だった(?:[のん](?:です|だ|じゃ))?|であった|じゃった|やった|でございました"),
    ("<close>", "<tone>(?:<stop>|が|けど|けれども?|から|ので(?:[^す]|$)|し、)"),
    ("<tone>", "(?:[よぞぜわさのんぅぉっーwう〜~]|にゃ|です|じゃ|もん)*"),
    ("<stop>", "、|$"),
];

const fn ja(source: &'static str) -> Pattern {
    Pattern::with(WORDS, source)
}

static IS: Pattern = ja("^(?:<copula><close>|なので|で(?:あり)?(?:、|[^ぁ-ん])|(?:なの)?<tone><stop>)");
static IS_OR_WAS: Pattern = ja(
    "^(?:(?:<copula>|<past>)<close>|なので|で(?:あり)?(?:、|[^ぁ-ん])|(?:なの)?<tone><stop>
    |を?(?:やって|務めて|して)(?:い?ます|い?る|おります)<close>
    |(?:である|だという)ことを、?(?:ここで)?(?:明か|公表|公開|宣言|お伝え|告白|<co>)|だ?と(?:宣言|<co>)<do><close>)",
);
static COMES_OUT: Pattern = ja("^(?:(?:を|と|として|で|だと)?、?<co>(?:を?<do>|<copula>)<close>
    |[にへ]スライド<do><close>|(?:を|と|として|だと)名乗り(?:出)?(?:ます|る|、)|を名乗る<tone><stop>)");
static BARE_CO: Pattern = ja("^、?<co><tone><stop>");
static SPEAKS_AS: Pattern = ja(
    "^として、?(?:<inclause>{0,12}(?:報告|発表|お伝え|共有|公開)<do>|(?:昨夜|昨晩|昨日).*(?:占い|調べ)ました|.*(?:報告|お伝え)<do>$)",
);
static ASSERTED: Pattern = ja("^<close>");
static FOUND: Pattern = ja(
    "^(?:(?:判定|という(?:結果|判定))?(?:<past>)<close>
    |(?:判定|という(?:結果|判定)|との(?:結果|判定))(?:<copula><close>|<tone><stop>|で、)
    |(?:だ?と|って|(?:の?判定|という(?:結果|判定)|との結果)[がをに]|が)(?:出(?:まし)?た|出てい?(?:ます|る)|出し(?:まし)?た|出します|なりました|占(?:いました|った))<close>
    |(?:である|だった)(?:こと|という結果)を<inclause>{0,8}(?:伝え|報告)(?:る|<do>)<close>
    |(?:(?:である|だった|だ?という)ことが|だ?と)<inclause>{0,6}(?:判明|判定|確認|[分わ判]か?)(?:し|され|でき|り|っ)(?:まし)?た<close>)",
);
static INTENDS: Pattern = ja(
    "^(?:を?(?:し|いたし|致し|させていただき|り|れ|じ)?(?:ます|たい|ましょう|ませんか|よう|つもり)|を?す?[るう](?:$|[、よぞぜわねかしこつべ予]|の[がでよ])
    |ろう|すべき|です|だ[よな]?$|で(?:$|い[いくき]|行|お願|、)|予定|推奨|希望|寄り|かな|一択|を(?:提案|推|考え)|<tone><stop>)",
);

/// The clause before ends on a subject or a condition, which this one then belongs to.
static OTHER_SUBJECT: Pattern = ja(
    "(?:(?:<name>|人|方|者|の|対抗|本物|偽物|先|結果|役職)[はがも]|なら|たら|れば|場合は?|明日[はに]?|として|<name>と)、$",
);
/// After a name, a bare 「占いCO」 notes that player's claim.
static OTHER_TOPIC: Pattern = ja("(?:<name>[はがもの]?|[人方者][はがも]|なら|たら|れば|場合は?)、$");
/// Whose claim or result is being told.
static OTHER_SOURCE: Pattern = ja(
    "<name>(?:の|による|から|が出した)(?:<inclause>{0,6}(?:占|霊|結果|判定|報告|主張|話)<inclause>*、?|、?)$
    |<name>[はがも]、?(?:<inclause>{0,8}|<powers><inclause>*、<inclause>*)$
    |<name>[はがも]、?<inclause>{0,8}(?:<name>|<me>)を?(?:占|調べ)<inclause>*、?$|(?:対抗|<powers>)[がの]$",
);
static OTHER_OWNER: Pattern =
    ja("(?:<name>(?:の|は|が|も|による)?|(?:対抗|人|師|者|方|誰か)[のはが]|[そあ]の)、?<inclause>{0,5}$");
static OTHER_ACTOR: Pattern = ja("<name>(?:の|が|は|も)、?$");
static NAMED_SUBJECT: Pattern =
    ja("(?:<name>|<me>|対抗|人|方)[はがも]、$|<name>の<inclause>{0,3}$|(?:なら|れば)、?$");

#[rustfmt::skip]
static RULES: [Rule; 28] = [
    // 私は占い師です / 占い師は私です / 霊媒師の私
    Rule::new(Meaning::Claim, ja("<me>(?:[はがも]|こそが?|の(?:本当の)?(?:役職|正体)は)?、?<aside><true><power>")).then(&IS_OR_WAS),
    Rule::new(Meaning::Claim, ja("<me>(?:[はがも]|こそが?|の(?:本当の)?(?:役職|正体)は|、)、?<aside><true>(?<role>村人|市民|素村|人狼|狼|狂人|裏切り者)"))
        .then(&IS_OR_WAS).unless(&OTHER_SOURCE),
    Rule::new(Meaning::Claim, ja("(?:^|、)<aside><true><anyrole>[はな]ら?、?(?:この)?<me>")).then(&IS),
    Rule::new(Meaning::Claim, ja("(?:^|、)<true><power>(?:の|である)<me>")),
    // 占い師CO / 霊媒師です / 占い師として報告します
    Rule::new(Meaning::Claim, ja("(?:<powers>から|^|、|<me>[はがも]?)<aside><true><anyrole>")).then(&COMES_OUT).unless(&OTHER_SUBJECT),
    Rule::new(Meaning::Claim, ja("(?:^|、|<me>[はがも]?)<aside><true><anyrole>")).then(&BARE_CO).unless(&OTHER_TOPIC),
    Rule::new(Meaning::Claim, ja("(?:^(?:役職は、?)?|、|<me>は<powers>(?:では|じゃ)なくて?)(?:<co>、?)?<aside><true>(?<role>占い師|[予預]言者|霊媒[師者]?|霊能者|狩人|騎士|村人)<copula>"))
        .then(&ASSERTED).unless(&OTHER_SUBJECT),
    Rule::new(Meaning::Claim, ja("(?:^|、)<co>、?<power>")).then(&IS),
    Rule::new(Meaning::Claim, ja("(?:^|、|<me>[はがも]?)<aside><true><power>")).then(&SPEAKS_AS).unless(&OTHER_SUBJECT),

    // 占いCOを撤回します / 私は占い師ではありません
    Rule::new(Meaning::Retract, ja(
        "(?:<anyrole>の?(?:<co>|宣言|という(?:の|主張|発言)|を名乗ったの)?|<co>)[をは]?、?
        (?:撤回(?:<do>|です|して?)?|取り(?:下げ|消し?)(?:ます|る|す)|(?:嘘|うそ|ウソ)(?:<past>|<copula>))"))
        .then(&ASSERTED).unless(&OTHER_OWNER),
    Rule::new(Meaning::Retract, ja("^撤回<do>")).then(&ASSERTED),
    Rule::new(Meaning::Retract, ja("(?:<me>は、?|^)<aside><power>(?:では|じゃ)(?:ありません(?:でした)?|ない(?:ん(?:です|だ))?|なくて?)"))
        .then(&ASSERTED),

    // ミナを占いました / 私の占い結果 / 霊媒結果
    Rule::new(Meaning::Check(Basis::FirstHand), ja(
        "(?<who><name>)(?:のこと)?[をは]?、?(?:昨[夜晩日]は?|<me>[がは])?
        (?:(?<seer>占)(?:いました|い、|った(?:結果|ら|ところ|よ|ぞ|わ|んだ|けど|が|の[でよ]|、|$)|って(?:み(?:まし)?た|、|[白黒人]|結果)|わせて)
        |(?<medium>霊[視媒])し(?:まし)?た)"))
        .unless(&OTHER_SOURCE),
    Rule::new(Meaning::Check(Basis::Announcement), ja("(?<who><name>)(?:のこと)?を<inclause>{0,4}(?:調べ|視|霊視し|鑑定し)(?:てみ)?(?:ました|た(?:結果|ら|ところ|ん|よ|$))"))
        .unless(&OTHER_SOURCE),
    Rule::new(Meaning::Check(Basis::Announcement), ja("(?:(?<seer>占い先|占ったの)は?、?|^<aside>昨[夜晩日]の占いは)(?<who><name>)"))
        .unless(&OTHER_OWNER),
    Rule::new(Meaning::Check(Basis::FirstHand), ja("<me>の(?:昨[夜晩日]の|今[日朝]の)?(?:(?<seer>占い?)|(?<medium>霊[媒能視]?))の?(?:結果|で)")),
    Rule::new(Meaning::Check(Basis::FirstHand), ja("(?:<me>が|^昨[夜晩日]、?)(?<seer>占)(?:った(?:結果|ところ|ら)|いました)")),
    Rule::new(Meaning::Check(Basis::Announcement), ja(
        "(?:(?<seer>占い?)|(?<medium>霊[媒能視]?))の?(?:結果|報告)(?:$|、|は|です|だよ|を?(?:発表|報告|お伝え|共有|お知らせ)(?:$|<do>|です|しましょう))
        |^(?:昨[夜晩]|今朝)の(?:判定|結果)[は、]"))
        .unless(&OTHER_OWNER),

    // ミナは人狼でした / ミナ白 / ミナの霊媒結果は白 / 結果は人間です
    Rule::new(Meaning::Verdict(Basis::Finding), ja("(?<who><names>)(?:[はがもをに]|には|について(?:は|ですが))?、?(?:[昨今][夜晩日朝]の)?(?:(?:<me>の)?(?:占い|霊媒)で?は?|占って)?<surprise><verdict>"))
        .then(&FOUND).unless(&OTHER_SOURCE),
    Rule::new(Meaning::Verdict(Basis::Belief), ja("(?<who><names>)(?:[はがも]|、)?、?<surprise><verdict>")).then(&IS).unless(&OTHER_SOURCE),
    Rule::new(Meaning::Verdict(Basis::Finding), ja(
        "(?<who><name>)(?:の|への|[はを]、?)(?:(?<seer>占い?)|(?<medium>霊[媒能視]?))?の?(?:結果|判定|色|正体)(?:は|、|は、)<surprise><verdict>(?:判定)?"))
        .then(&IS_OR_WAS).unless(&OTHER_SOURCE),
    Rule::new(Meaning::Verdict(Basis::Finding), ja("(?:^|、|結果は?|判定は|たら|ところ|って)<surprise><verdict>")).then(&FOUND).unless(&NAMED_SUBJECT),
    Rule::new(Meaning::Verdict(Basis::Belief), ja("(?:^|、|結果は?|判定は|たら|ところ|って)<surprise><verdict>")).then(&IS).unless(&NAMED_SUBJECT),

    // ミナに投票します / 投票先はミナ
    Rule::new(Meaning::Stance(Attitude::Vote), ja("(?<who><name>)(?:[にへを]は?|への)?、?(?:投票|[一1]?票を?(?:入|投)|[一1]票|入|吊|追放|処刑)り?"))
        .then(&INTENDS).unless(&OTHER_ACTOR),
    Rule::new(Meaning::Stance(Attitude::Vote), ja("(?:投票|吊り|票|追放)(?:先|候補)?(?:は|、|は、)(?<who><name>)(?:$|[でだにへか、]|寄り)"))
        .unless(&OTHER_ACTOR),

    // ミナが怪しい / ミナを信じます
    Rule::new(Meaning::Stance(Attitude::Suspect), ja(
        "(?<who><names>)(?:[はがも]、|、)?<inclause>{0,24}?(?:怪し|あやし|疑わし|疑(?:って|い[まがをは]|う(?:$|[よねわぞ])|念)|気にな(?:る|り|って)|引っかか|曖昧|不透明|おかし|不自然|違和感|胡散|矛盾(?:し|が|だ|です)|偽(?:[物者]|の?<powers>)?(?:$|[だでと確濃っ、])|嘘[をつだで]
        |黒(?:[いくめ目]|寄|っぽ)|狼(?:[目め臭]|寄|っぽ|候補|濃厚|確定|だと[思考見]|と[見み]|に見え|の可能性が高))"))
        .unless(&OTHER_ACTOR),
    Rule::new(Meaning::Stance(Attitude::Suspect), ja("(?:怪しい(?:と思う)?|疑わしい|疑っている|気になる)のは、?(?<who><names>)")),
    Rule::new(Meaning::Stance(Attitude::Support), ja(
        "(?<who><names>)(?:[はがもを]、|、)?<inclause>{0,16}?(?:信じ|信[用頼](?:し|で|す|は|が|を)|賛成|賛同|同意|同感|本物(?:の<powers>)?(?:だ|です|っぽ|に見え)|白(?:[いくめ目]|寄|っぽ)
        |(?:村人?|真|人間)(?:[目め]|寄|っぽ|だと[思考見]|と[見み]|に見え))"))
        .unless(&OTHER_ACTOR),
];

pub static GRAMMAR: Grammar = Grammar {
    rules: &RULES,
    pronoun: ja("彼女|彼|あなた|貴方|貴女|お前|おまえ|お主|あんた|君|キミ"),
    turn: ja("(?:[すただんい]が|けど|けれども?|しかし|でも|一方で?)、"),
    unasserted: ja(
        "もしも?(?:、|[^か]|$)|仮に|(?:例|たと)えば|万が?一|と(?:すると|したら|すれば|仮定)|(?:本物|真|正しい|本当|師|狼)(?:なら|であれば|だったら)
        |(?:<name>|対抗)<inclause>{0,8}(?:によ(?:ると|れば)|曰く|いわく|視点|目線|から(?:見|す)(?:れば|ると)|が言うには|(?:主張|話|結果|占い|中)では|を信じ(?:れば|るなら))",
    ),
    disowned: ja(
        "^、?(?:と(?:$|<name>|[はのも言思主聞名書仮、]|い[うっい]|し[たて]|おっしゃ)|って|なんて|など|です(?:か|ね|よね)|了解|把握|承|確認|ありがと|感謝|お願い|おねがい|どうぞ|待
        |(?:<powers>)(?:の(?:どちら|いずれ)|で[もは]|<co>)|<name>(?:$|です|、<powers>|と<name>(?:$|[ので、])))",
    ),
    negation: Some(ja("^(?:<inclause>{0,7}?(?:な[いくか]|ません|ぬ|ず|がた|難|にく|づら|薄|低)|<inclause>{0,4}(?:欠け|疑問))")),
};
