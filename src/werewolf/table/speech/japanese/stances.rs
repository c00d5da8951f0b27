//! Votes, suspicion and trust.

use super::{Rule, ja};
use crate::pattern::Pattern;
use crate::werewolf::table::speech::Attitude::{Support, Suspect, Vote};
use crate::werewolf::table::speech::grammar::Meaning::{OwnVote, Stance, VoteForTopic};

#[rustfmt::skip]
pub static RULES: [Rule; 12] = [
    // ミナに投票します / ミナ吊りで賛成
    Rule::new(Stance(Vote), ja("(?<who><name>)(?:[にへを]は?|への|から|の)?、?<at_once><vote>")).then(&INTENDS).unless(&OTHER_ACTOR),
    // ミナを投票先に考えています
    Rule::new(Stance(Vote), ja("(?<who><name>)[をが](?:<today>の(?:対象|<ballot>)|<ballot>)")).then(&INTENDS).unless(&OTHER_ACTOR),
    // 投票先はミナ / 票をミナに集めよう / 吊るならミナ
    Rule::new(Stance(Vote), ja("(?:<ballot>(?:は、?|、|を)?|(?:吊る|吊りたい|投票する|入れる)(?:なら|のは|べきな?の?は)、?)<at_once>(?<who><name>)"))
        .then(&IS_CHOSEN).unless(&OTHER_ACTOR),
    // 今日はミナかな
    Rule::new(Stance(Vote), ja("(?:^|、|[らでばど]|<me>は)<today>は、?<at_once>(?:[白黒]の)?(?<who><name>)")).then(&IS_CHOSEN).unless(&OTHER_ACTOR),
    // ミナ一択 / ミナに変えます
    Rule::new(Stance(Vote), ja("(?<who><name>)(?:一択|先で[い良]い|[にで]決まり|に決め(?:た|てる|ました)?|に変え|を選[ぶび])")).then(&DECIDES).unless(&OTHER_CHOICE),
    // ミナが怪しい。今日は投票するね
    Rule::new(VoteForTopic, ja("(?:<today>[はも]?、?(?:[こそ]こ[をにへ]?)?|[こそ]こ[をにへは]?|(?:ので|ため)、?|[いしり]、|[いだるたす]から、?|[^ま]で|^|一緒に|速やかに)(?:投票|吊|処刑|追放|票を寄せ)
        |[こそ]こ[にへ]入"))
        .then(&WILL_DO_IT).unless(&OTHER_OBJECT),
    // 今日はそこかな
    Rule::new(VoteForTopic, ja("<today>は[こそ]こ")).then(&IS_CHOSEN).unless(&OTHER_OBJECT),
    // アオイさんに投票します, from アオイ
    Rule::new(OwnVote, ja("<self>(?:[にへを]、?<vote>|吊り)|投票先(?:は、?|、)<self>")).then(&DECIDES).unless(&OTHER_ACTOR),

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
        (?:信じ|信[用頼][しですはがを]|本物(?:の<powers>)?(?:だ|です|っぽ|に見え)
        |白(?:[いくめ目]|寄|っぽ)|(?:村人?|真|人間)<seems>)"))
        .unless(&OTHER_ACTOR),
    // ミナの意見に賛成, but not ミナ吊りに賛成
    Rule::new(Stance(Support), ja("(?<who><names>)(?:(?:の[^吊投追処、]{1,8})?に[はも]?|、)、?(?:<me>[はも])?(?:賛[成同]|同[意感])"))
        .unless(&OTHER_ACTOR),
];

// What must follow a match.

/// A verb of will (「します」, 「しよう」, 「してください」), or approval of the idea (「吊りで賛成」, 「するのが妥当」).
#[rustfmt::skip]
static INTENDS: Pattern = ja("^(?:
    (?:を?す|[れめ])?[るく]?(?:しか(?:ない|ありません)|必要があ|つもり|予定|べき)
    |[しれ]?な(?:ければ|きゃ|いと)(?:なら|なりませ|いけ)(?:ない|ん|ません)?|[はを]変え(?:ない|ません)
    |(?:(?:す|[れめ])?る(?:の[がは]|こと[をにが]|方[向針が][でに]?|ほうが)|[でにをが]|として)?(?:<today>は?|一番|最も?|第一|まず)?<approval>
    |(?:す|[れめ])?るのが[^怖嫌不気怪早危変ぁ-ん]|る?(?:こと)?に(?:<do>|し(?:よう|たい|ました)|すべき|値す)|で見[まてる]|が一番
    |を?(?:[しりれじめせきっ]|いたし|致し|させていただき)?
        (?:(?:ます|たい|ましょ|ませんか|とく|ておく|ておき|ちゃ[ういお])(?:$|[^にがかの]|が、|か[らな]|の(?:$|[でだよ]))|[よろ]う?(?:<own_close>|だよ|か|と[思考]))
    |(?:を?す|[れじめせ])?[るうく](?:$|[、よぞぜわねしっ]|か[らな]|で(?:$|[あごす])|の(?:$|[でよじだみ])|ん[やだじ]|けど|が、|ばい|に(?:ゃ|$)|[ァ-ヶ])|(?:いた|致)す|させて(?:もら|いただ|頂)
    |[しれっめ]て(?:$|ね|よ$|ください|下さい|ほしい|欲しい|くれ$|みよ|みま|お[きこく]|い[きこく]|、?<inclause>{0,12}<let_us>)
    |し[一-龠]<inclause>{0,14}<let_us>|[しりれ]、.*(?:<let_us>|べき)|す?れ?れば、?<inclause>{0,5}(?:勝|終わ|済む|いい|良い)|せよ|れ$|を$
    |です(?:$|[^か])|だ(?:よ?[ねな]?$|よ、|ね、|ぜ|わ)|で(?:$|、|しょ$)|や(?:$|[でな])|じゃ<stop>|かな|<stop>)");
#[rustfmt::skip]
static IS_CHOSEN: Pattern = ja("^(?:(?:から)?(?:<is><own_close>|<tic>?$|で$|でしょ$|かな(?:あ|と思|$|、))|[をにへ]$|、(?:理由|次点)|寄り|候補|のまま|で変わ|[でにへ]<approval>
    |に(?:<do>|し(?:よう|たい|ました)|変え(?:る|ます)|変更|集[中め]|投じ))");
static DECIDES: Pattern = ja(
    "^(?:(?:[しりれじ]|いたし)?(?:ます|ましょう|たい(?:です|と思います)?)|を?する(?:つもり|予定)?<is>?|れ?る|<is>|でいきます)?<own_close>",
);
/// Narrower than `INTENDS`, since 「今日は投票しましょう」 is about nobody.
#[rustfmt::skip]
static WILL_DO_IT: Pattern = ja("^(?:(?:します|する|しちゃう|ります|れ?る|れます|[りれ]たい|[する]べき<is>?|予定|りです|を推奨する|先?<is>|寄り<is>?|継続<is>?|ろう|りで)<own_close>|寄りで
    |れば<inclause>{0,5}勝|って終わ|り、.*べき|り?で(?:進め|[い良]い|[い行][くき]|考え))");

// What must not stand before it.

/// 「ミナはリンを疑っている」, 「昨日の投票先はミナ」.
static OTHER_ACTOR: Pattern = ja("<name>[のがはも]、?$|昨日の$");
/// 「占い先はミナ一択」, 「人狼はミナで決まり」.
static OTHER_CHOICE: Pattern = ja("<name>[のがはも]、?$|占|護衛|守|襲|噛|今[夜晩]|真|本物|信|<roles>は");
/// 「黙っている人に今日は投票します」, 「誰かを一緒に吊る」.
static OTHER_OBJECT: Pattern = ja("(?:[をにへて人方者側]|<name>[はが]?)$|[をにへてはが]、$|誰|どちら");
