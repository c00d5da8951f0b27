//! Whom the seer or the medium checked, and what was found.

use super::{OTHER_OWNER, OTHER_SOURCE, Rule, ja};
use crate::pattern::Pattern;
use crate::werewolf::table::speech::Basis::{Announcement, Belief, Finding, FirstHand};
use crate::werewolf::table::speech::grammar::Meaning::{Check, Verdict};

#[rustfmt::skip]
pub static RULES: [Rule; 18] = [
    // ミナを占いました
    Rule::new(Check(FirstHand), ja("(?<who><name>)(?:のこと)?[をは]?、?(?:<night>[はに]?|<me>[がは])?
        (?:(?<seer>占)(?:いまし[たて]|い[、白黒人]|わせて|[っう]た(?:結果|ら|ところ|[よぞわがでね、]|ん[だやじ]|けど|の[でよだじ]|<stop>)
            |[っう]て(?:み(?:まし)?た|[、白黒人]|結果))
        |(?<medium>霊[視媒])し(?:まし)?た)"))
        .unless(&OTHER_SOURCE),
    // 私が占った結果
    Rule::new(Check(FirstHand), ja("(?:<me>が|^<night>、?)(?<seer>占)(?:った(?:結果|ところ|ら)|いました)")),
    // 私の占い結果
    Rule::new(Check(FirstHand), ja("<me>の(?:<night>の)?<method>の?(?:結果|で)")),
    // ミナを調べました / 初日はミナを見て
    Rule::new(Check(Announcement), ja("(?:<night>[はに]?、?(?<who><name>)を(?:見|確認し)
            |<name>(?:のこと)?を<inclause>{0,4}(?:調べ|視|鑑定し|チェックし))(?:てみ)?
        (?:ました|て[、白黒人]|た(?:結果|ら|ところ|ん|よ|$))"))
        .unless(&OTHER_SOURCE),
    // 昨夜占ったミナ
    Rule::new(Check(Announcement), ja("(?:^|、)(?:<me>が)?<night>[はに]?(?:<me>が)?(?:占った|見た|調べた)(?<who><name>)")).unless(&OTHER_SOURCE),
    // 占い先はミナ
    Rule::new(Check(Announcement), ja("(?<seer>占い(?:先|の?対象)|占ったの|<night>の?占い)は、?(?<who><name>)")).unless(&OTHER_OWNER),
    // 対象: ミナ / ミナを見たら
    Rule::new(Check(Finding), ja("^(?:<night>の?)?<method>?(?:対象者?|先|相手|った(?:人|相手)|(?:追放|処刑)者)[、は]+(?<who><name>)
        |<name>を(?:見(?:て、結果|たら|たところ|た結果)|対象[とに]し(?:まし)?た)"))
        .unless(&OTHER_SOURCE),
    // 霊媒結果を報告します
    Rule::new(Check(Announcement), ja("^<night>の(?:判定|結果)[は、]|^(?:<night>の)?(?:占い|霊媒)で
        |<method>の?(?:結果|報告)(?:$|[、は]|です|だよ|よ$|を?(?:発表|報告|お伝え|共有|お知らせ)(?:$|<do>|です|しましょう))"))
        .unless(&OTHER_OWNER),

    // ミナは人狼でした / ミナを白と判定した
    Rule::new(Verdict(Finding), ja("(?<who><names>)(?:[はがもをに]|には|からは?|について(?:は|ですが))?、?
        (?:<night>[の、]?)?(?:(?:<me>の)?(?:<night>の)?(?:占い|霊媒|霊能)(?:結果)?で?は?、?|占[っう]て)?<verdict>"))
        .then(&WAS_FOUND).unless(&OTHER_SOURCE),
    // ミナは人狼です / ミナ白 / ミナは僕の白
    Rule::new(Verdict(Belief), ja("(?<who><names>)[はがもの]?、?(?:<night>、)?(?:<me>の|占いで)?<verdict>")).then(&IS).unless(&OTHER_SOURCE),
    // ミナは私の占いで白
    Rule::new(Verdict(Finding), ja("(?<who><names>)[はがも]、?(?:<me>の)?(?:<night>の)?<method>(?:結果)?では?、?<verdict>"))
        .then(&IS).unless(&OTHER_SOURCE),
    // ミナの霊媒結果は白
    Rule::new(Verdict(Finding), ja("(?<who><name>)(?:の|への|[はを]、?)<method>?の?(?:結果|判定|色|正体)(?:は、?|、)<verdict>(?:判定|だった|でした)?"))
        .then(&IS).unless(&OTHER_SOURCE),
    // 私の白はミナ / 私が黒を出したのはミナ
    Rule::new(Verdict(Finding), ja("<me>[のが]<verdict>(?:判定|先)?(?:を?出しし?たの)?は、?(?<who><names>)")).then(&IS),
    // 人狼だったのはミナ
    Rule::new(Verdict(Finding), ja("(?:^|、)<verdict>(?:だったの|[がと]出たの|判定)は、?(?<who><names>)")).then(&IS).unless(&OTHER_SOURCE),
    // 黒判定のミナ / 白出ししたミナ
    Rule::new(Verdict(Belief), ja("(?:^|[、は]|<me>[のが])<verdict>(?:判定の|を?出しし?た)(?<who><name>)")).unless(&OTHER_SOURCE),
    // 私の白のミナ
    Rule::new(Verdict(Belief), ja("<me>の<verdict>(?:先?の|である)(?<who><name>)")),
    // 結果は人間でした
    Rule::new(Verdict(Finding), ja("<result_is><verdict>")).then(&WAS_FOUND).unless(&NAMED_SUBJECT),
    // 結果は人間です
    Rule::new(Verdict(Belief), ja("<result_is><verdict>")).then(&IS).unless(&NAMED_SUBJECT),
];

/// 「白です」, 「白確定」, 「白は変わらない」.
#[rustfmt::skip]
static IS: Pattern = ja("^(?:(?:で?確定|断定|は?確認済み?)?(?:<is><close>|(?:<is>|<was>)?<tic>(?:、|$)|なの[でに]|で(?:あり)?[^ぁ-ん]|(?:なの)?<stop>)
    |[はで]変わ(?:ら|りませ)|で間違い(?:な|あり)|だったみたい)");
/// 「白でした」, 「白と出た」, 「白だと判明した」, 「白という結果を伝えます」.
#[rustfmt::skip]
static WAS_FOUND: Pattern = ja("^(?:<judged>?<was><close>|<judged>(?:<is><close>|<stop>|で、)
    |(?:(?:である|だった|だ|という)?(?:と|って|ことが|ことを)|(?:<judged>|の?反応)?[がを]?|<judged>に|だったという結果を)
        (?:<inclause>{0,6}(?:判明|判定|確認|証明|報告|断定)(?:し|され|でき)|<inclause>{0,6}[分わ判]か?[りっ]|出し?し?|占[いっ]|断じ|得|なり)
        (?:(?:まし|てい?)?た(?:ん(?:だ|です)|ばかり)?|て(?:い?ます|い?る|おります|おる)|ます)?(?:<close>|理由|以上)
    |(?:である|だった|だ)?(?:こと|という結果)を<inclause>{0,8}(?:伝え|報告)(?:る|<do>)<close>)");

/// The verdict is on someone else than the player who was checked.
static NAMED_SUBJECT: Pattern =
    ja("(?:<name>|<me>|対抗|[人方])[はがも]、$|<name>の<inclause>{0,3}$|(?:なら|れば)、?$");
