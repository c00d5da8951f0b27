//! Claims to a role, and their retractions.

use super::{OTHER_OWNER, OTHER_SOURCE, Rule, ja};
use crate::pattern::Pattern;
use crate::werewolf::table::speech::grammar::Meaning::{Claim, Retract};

#[rustfmt::skip]
pub static RULES: [Rule; 17] = [
    // 私は占い師です
    Rule::new(Claim, ja("(?:<me_as_topic>|<me>)<actually><genuine><power>")).then(&HOLDS_ROLE).unless(&CITED),
    // 私は村人です / ぼく村だよ
    Rule::new(Claim, ja("(?:<me_as_topic>|(?:^|、)<me>)<actually><genuine>(?<role><others>|村)")).then(&HOLDS_ROLE).unless(&OTHER_SOURCE),
    // 私は騎士として村を守ります
    Rule::new(Claim, ja("<me_as_topic><actually><genuine><power>として")).then(&IN_OWN_VOICE).unless(&OTHER_SOURCE),
    // 占い師は私です
    Rule::new(Claim, ja("(?:^|、)<actually><genuine><any_role>(?:は|なら)、?(?:この)?<me>(?:の方)?")).then(&HOLDS_ROLE),
    // 霊媒師の私
    Rule::new(Claim, ja("(?:^|、|<me>|なぜ|どうして)<genuine>(?<role><powers>|村人)(?:の|である)<me>")),
    // 占い師COします
    Rule::new(Claim, ja("(?:<powers>から|<opening>)<actually><genuine><any_role><self>?")).then(&COMES_OUT).unless(&OTHER_SUBJECT),
    // 占いCO
    Rule::new(Claim, ja("<opening><actually><genuine><any_role>")).then(&BARE_CO).unless(&OTHER_TOPIC),
    // CO、占い
    Rule::new(Claim, ja("(?:^|、)<co>、?<power>")).then(&HOLDS_ROLE),
    // 霊媒師です
    Rule::new(Claim, ja("(?:^(?:役職は、?)?|、)<actually><genuine>(?<role><village_roles>)<self>?<is>")).then(&ASSERTED).unless(&OTHER_SUBJECT),
    // 私は占い師ではなく村人です
    Rule::new(Claim, ja("<me_as_topic><actually><roles>(?:では|じゃ)なくて?、?<actually><genuine><any_role>")).then(&HOLDS_ROLE).unless(&OTHER_SOURCE),
    // 占い師ではなく、狂人です
    Rule::new(Claim, ja("^<actually><roles>(?:では|じゃ)なくて?、?<actually><any_role><is>")).then(&ASSERTED).before_any_name(),
    // 占い師をやっています / 占いCOしました
    Rule::new(Claim, ja("^<actually><genuine><power>(?:を(?:やって|務めて)(?:い?ます|おります)|<co>しました|であることを(?:明か|公表|公開)します)"))
        .then(&ASSERTED).before_any_name(),
    // 占い師なので、結果を言います
    Rule::new(Claim, ja("^<actually><power>なので")).before_any_name(),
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
];

// What must follow a match.

static ASSERTED: Pattern = ja("^<close>");
#[rustfmt::skip]
static HOLDS_ROLE: Pattern = ja("^(?:(?:さん)?(?:<is>|<was>)<close>|(?:さん)?なの$|になります$|(?:だ|なの|なんだ)?<tic>(?:、|$)|なの[でに]|で(?:あり)?[^ぁ-ん]|(?:なの)?<stop>|に(?:過|す)ぎ
    |<co>(?:<tic>$|し(?:てい?ます|てい?る|ました|た)<own_close>)
    |を?(?:やって|務めて|して)(?:い?ます|い?る|おります)<close>
    |(?:である|だという)こと[をは]、?(?:ここで)?(?:間違いな|事実|変わ|明か|公表|公開|宣言|お伝え|告白|<co>)
    |(?:だ?と|だって)<inclause>{0,4}(?:宣言|断言|保証|<co>)<do><own_close>|だと知って)");
/// Anything but what others make of the speaker: 「私は占い師として疑われている」.
#[rustfmt::skip]
static IN_OWN_VOICE: Pattern = ja("^(?:、?[^ぁ-ん、扱見疑信認吊処追噛襲]<inclause>{0,14}(?:ます|ました|[るくた])<own_close>|、?<name>を)");
#[rustfmt::skip]
static COMES_OUT: Pattern = ja("^(?:(?:[をとで]|として|だと)?、?<co>(?:を?(?:継続|続行|維持)?<do><own_close>|<is><close>)|[にへ]スライド<do><own_close>
    |(?:[をと]|として|だと)名乗り出?(?:ます|る|、)|を名乗る<stop>)");
static BARE_CO: Pattern = ja("^、?<co>(?:(?:継続|続行|済み?)<is>?<own_close>|してる<stop>|<stop>)");
#[rustfmt::skip]
static SPEAKS_AS: Pattern = ja("^として、?(?:<inclause>{0,12}(?:(?:報告|発表|お伝え|共有|公開|判定)(?:<do>|し(?:まし)?た<close>)|伝え(?:ます|る<own_close>|た)|言(?:います|う<own_close>))
    |<inclause>{0,16}(?:[守見]り?|注視し|導き)(?:てい)?ます$|<night>.*(?:占い|調べ)(?:ました|、)|.*(?:報告|お伝え)<do>$)");

// What must not stand before it.

/// The clause before ends on a subject or a condition: 「ミナさんが、占い師COです」.
#[rustfmt::skip]
static OTHER_SUBJECT: Pattern =
    ja("(?:(?:<name>|[人方者の先]|対抗|本物|偽物|結果|役職)[はがも]|<if>|明日[はに]?|として|<name>と)、$");
/// 「ミナの発言：私は占い師です」.
static CITED: Pattern = ja("^<name>(?:の(?:発言|主張|言葉)|曰く)、$");
/// After a name, a bare 「占いCO」 notes that player's claim.
static OTHER_TOPIC: Pattern = ja("(?:<name>[はがもの]?|[人方者][はがも]|<if>)、$");
