//! Whom the seer or the medium checked, and what was found.

use super::{OTHER_OWNER, OTHER_SOURCE, Rule, ja};
use crate::pattern::Pattern;
use crate::werewolf::table::speech::Basis::{Announcement, Belief, Finding, FirstHand};
use crate::werewolf::table::speech::grammar::Meaning::{Check, Mention, Verdict};

#[rustfmt::skip]
pub static RULES: [Rule; 22] = [
    // ミナを占いました
    Rule::new(Check(FirstHand), ja("(?<who><name>)(?:のこと)?[をは]?、?(?:<night>[はに]?|<me>[がは])?<adverb>?
        (?:(?<seer>占)(?:いまし[たて]|い[、白黒人]|わせて|[っう]た(?:結果|ら|ところ|[よぞわがでね、]|ん[だやじ]|けど|の[でよだじ]|<stop>)
            |[っう]て(?:み(?:まし)?た|[、白黒人]|結果))
        |(?<medium>霊[視媒])し(?:まし)?た)"))
        .unless(&OTHER_SOURCE),
    // 私が占った結果
    Rule::new(Check(FirstHand), ja("(?:<me>が|^<night>、?)(?<seer>占)(?:った(?:結果|ところ|ら)|いました)")),
    // 私の占い結果
    Rule::new(Check(FirstHand), ja("<me>の(?:<night>の)?<method>の?(?:結果|で)")),
    // ミナを調べました / 初日はミナを見て
    Rule::new(Check(Announcement), ja("(?:<night>[はに]?、?(?:<me>が)?(?<who><name>)を(?:見|確認し)
            |<name>(?:のこと)?を<inclause>{0,4}(?:調べ|視|鑑定し|チェックし))(?:てみ)?
        (?:ました|て[、白黒人]|た(?:結果|ら|ところ|ん|よ|$))"))
        .unless(&OTHER_SOURCE),
    // 昨夜占ったミナ
    Rule::new(Check(Announcement), ja("(?:^|、)(?:<me>が)?<night>[はに]?(?:<me>が)?(?:占った|見た|調べた)(?<who><name>)")).unless(&OTHER_SOURCE),
    // 占い先はミナ
    Rule::new(Check(Announcement), ja("(?<seer>占い(?:先|の?対象)|占ったの|<night>の?占い)[は、]*(?<who><name>)")).unless(&OTHER_OWNER),
    // 対象: ミナ / ミナを見たら
    Rule::new(Check(Finding), ja("^(?:<night>の?)?<method>?(?:対象者?|先|相手|った(?:人|相手)|(?:追放|処刑)者)[、は]+(?<who><name>)
        |<name>を(?:見(?:て、結果|たら|たところ|た結果|(?:まし)?たが)|占った理由|対象[とに]し(?:まし)?た)"))
        .unless(&OTHER_SOURCE),
    // 霊媒結果を報告します
    Rule::new(Check(Announcement), ja("^<night>の(?:判定|結果)[は、]|^(?:<night>の)?(?:占い|霊媒)で
        |<method>の?(?:結果|報告)(?:$|[、は]|です|だよ|よ$|を?(?:発表|報告|お伝え|共有|お知らせ)(?:$|<do>|です|しましょう))"))
        .unless(&OTHER_OWNER),

    // ミナは人狼でした / ミナを白と判定した
    Rule::new(Verdict(Finding), ja("(?<who><names>)(?:[はがもをに]|には|からは?|について(?:は|ですが))?、?
        (?:<night>[の、]?)?(?:(?:<me>の)?(?:<night>の)?(?:占い|霊媒|霊能)(?:結果)?で?は?、?|占[っう]て)?<verdict>"))
        .then(&WAS_FOUND).unless(&OTHER_SOURCE),
    // ミナに白を出した / ミナを占い白を確認
    Rule::new(Verdict(Finding), ja("(?<who><names>)(?:には?|[へをの]|を占い、?|を占って、?)?<verdict>")).then(&WAS_GIVEN).unless(&OTHER_SOURCE),
    // ミナは人狼です / ミナ白 / ミナは僕の白
    Rule::new(Verdict(Belief), ja("(?<who><names>)[はがもの]?、?(?:<night>、)?(?:<me>の|占いで)?<verdict>")).then(&IS).unless(&OTHER_SOURCE),
    // ミナは私の占いで白
    Rule::new(Verdict(Finding), ja("(?<who><names>)[はがも]、?(?:<me>の)?(?:<night>の)?<method>(?:結果|済み?)?では?、?<verdict>"))
        .then(&IS).unless(&OTHER_SOURCE),
    // ミナの霊媒結果は白
    Rule::new(Verdict(Finding), ja("(?<who><name>)(?:の|への|に対する|[はを]、?)?<method>?の?(?:結果|判定|色|正体)[は、]*<verdict>(?:判定|だった|でした)?"))
        .then(&IS).unless(&OTHER_SOURCE),
    // 私の白はミナ / 私が黒を出したのはミナ
    Rule::new(Verdict(Finding), ja("<me>[のが]<verdict>(?:判定|先)?(?:を?出しし?たの)?は、?(?<who><names>)")).then(&IS),
    // 人狼だったのはミナ
    Rule::new(Verdict(Finding), ja("(?:^|、)<verdict>(?:だったの|[がと]出たの|判定)は、?(?<who><names>)")).then(&IS).unless(&OTHER_SOURCE),
    // 黒判定のミナ / 白出ししたミナ
    Rule::new(Verdict(Belief), ja("(?:^|[、は]|<me>[のが])<verdict>(?:(?:判定)?(?:の|だった)|を?出しし?た|[とが]出た|と?判定した)(?<who><name>)")).unless(&OTHER_SOURCE),
    // 私の白のミナ
    Rule::new(Verdict(Belief), ja("<me>の<verdict>(?:先?の|である)(?<who><name>)")),
    // 結果は人間でした
    Rule::new(Verdict(Finding), ja("<result_is><verdict>")).then(&WAS_FOUND).unless(&NAMED_SUBJECT),
    // 結果は人間です
    Rule::new(Verdict(Belief), ja("<result_is><verdict>")).then(&IS).unless(&NAMED_SUBJECT),
    // 私の占いで黒と出ました
    Rule::new(Verdict(Finding), ja("(?<own><me>の<method>(?:結果)?[はで]は?|<powers>として)、?<verdict>"))
        .then(&WAS_TOLD).unless(&OTHER_SOURCE),
    // 私が黒を出した
    Rule::new(Verdict(Finding), ja("(?<own><me>が)<verdict>")).then(&WAS_GIVEN).unless(&OTHER_SOURCE),
    // ミナ白が根拠です / ミナは人間だと星が告げた
    Rule::new(Mention, ja("(?<who><names>)(?:[はがもをのに]|には|への)?、?(?:<me>視点では?、?)?<verdict>"))
        .unless(&OTHER_SOURCE).unless_followed_by(&IN_DOUBT),
];

/// 「白です」, 「白確定」, 「白は変わらない」.
#[rustfmt::skip]
static IS: Pattern = ja("^(?:(?:で?確定|断定|(?:判定|出し|なの|であること|という結果)?は(?:確定|事実|本当|確か|確認済み?)|(?:確認|判定)済み?|のまま)?
        (?:<is><close>|(?:<is>|<was>)?<tic>(?:、|$)|なの[でに]|で(?:あり)?[^ぁ-ん]|(?:なの)?<stop>)
    |<judged>?[はで](?:(?:変わ|揺る|覆|動)[らりがぎかき](?:<not>)|間違い(?:な|あり))|だったみたい)");
/// 「白でした」, 「白と出た」, 「白だと判明した」, 「白という結果を伝えます」.
#[rustfmt::skip]
static WAS_FOUND: Pattern = ja("^(?:<judged>?<was><close>|<judged>(?:<is><close>|<stop>|で、)
    |(?:(?:である|だった|だ|という)?(?:と|って|ことが|ことを)<inclause>{0,6}|(?:<judged>|の?反応)?が?|<judged>[にを])
        (?:(?:判明|判定|確認|確定|証明|報告|断定)(?:し|され|でき|$)|[分わ判]か?[りっ]|出|占[いっ]|断じ|得|なり)<done>
    |(?:である|だった|だ)?(?:こと|という結果)を<inclause>{0,8}(?:伝え|報告)(?:る|<do>)<close>)");
/// 「白を出した」. The player who is named must not be the subject.
static WAS_GIVEN: Pattern = ja("^<judged>?[をと]?(?:出しし?|確認し?|引[いき]|見)<done>");
static WAS_TOLD: Pattern = ja("^(?:<judged>?(?:<is>|<was>|し(?:まし)?た)?<close>|<judged>?[とが]出)");
/// 「白っぽい」, 「黒なら」, 「人狼だと思う」, 「黒は嘘だ」, 「人狼を探す」.
#[rustfmt::skip]
static IN_DOUBT: Pattern = ja("^(?:[いく目め寄塗濃候陣側置視扱臭的]|さ[^ん]|っぽ|らし|みたい|の(?:可能|よう|ふり|フリ|線|仲間)|を|に[^し]|か|[ぁ-ん]{0,5}<if>
    |[^、]{0,12}(?:<not>|思|見[えてまる]|考え|疑|かも|だろ|でしょう|はず|可能性|嘘|偽|主張|言[っいわう]|とし[てた]も|とす|仮定|信じ|怪し|確信|断[定言]|おかし|不自然|され))");

/// The verdict is on someone else than the player who was checked.
static NAMED_SUBJECT: Pattern =
    ja("(?:<name>|<me>|対抗|[人方])[はがも]、$|<name>の<inclause>{0,3}$|(?:なら|れば)、?$");
