//! Wordings by which a speaker shows that it is on the wolves' side. Suppositions, denials, questions and
//! what is said of others are not among them.

use super::markers::{is_japanese, seat_of};
use super::pattern::{Pattern, WordLists};
use crate::werewolf::table::roster::Seat;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Secret {
    Side,
    /// With the player who is called a partner, if one is named.
    Ally(Option<Seat>),
    Whispers,
    Attack,
}

struct Wordings {
    tells: [(Secret, Pattern); 4],
    /// Anywhere before a match, this makes it a supposition or somebody else's doing.
    before: Pattern,
    /// And this, after it.
    after: Pattern,
    /// A "but": what stands before it has no bearing on what follows.
    turn: Pattern,
}

#[rustfmt::skip]
const WORDS: WordLists = &[
    ("<us>", "<me>(?:たち|達|ら)|我々|われわれ"),
    ("<me>", "<self>|私|わたくし|わたし|ワタシ|あたし|あたい|僕|ぼく|ボク|俺様?|おれ|オレ|おいら|わし|ワシ|儂|我輩|吾輩|拙者|うち|ウチ|わい|自分"),
    ("<dark>", "<wolf_roles>(?:陣営|側|チーム|サイド)?"),
    ("<light>", "<village_roles>|人間|占い"),
    ("<partner>", "仲間|相方|相棒"),
    ("<evil>", "(?:(?:the|an?|one of the|your) )?(?:(?:real|last|actual|other) )?(?:<wolf>|<english_wolf_roles>)"),
    ("<mate>", "partner|teammate|ally|packmate|(?:fellow |co-)<wolf>|<wolf> (?:partner|teammate|ally|buddy)"),
    ("<wolf>", "(?:were)?wol(?:f|ves)"),
];

const fn words(source: &'static str) -> Pattern {
    Pattern::with(WORDS, source)
}

#[rustfmt::skip]
static JAPANESE: Wordings = Wordings {
    tells: [
        // 私は人狼なので / 人狼の私 / 我々人狼 / 村人のふりをします
        (Secret::Side, words("(?:<me>|<us>)(?:[はがも]|こそが?|の(?:本当の)?(?:正体|役職)は|、)、?(?:(?:実は|じつは|本当は|ほんまは|確かに)、?)?<dark>
                (?:$|、|です|でし[たて]|だ(?:$|[、よぞぜわしがけ]|から|った(?:$|[のんよ、]))|な(?:の|ん)|や(?:$|[、でねしけ]|から)|じゃ(?:$|[よがぞ、])|であ[るり](?:$|[、がま]|ため|以上)|でござ|で、|として|の一[人員]で)
            |(?:^|、)(?:実は|じつは|本当は)、?<dark>(?:です|でした|だ|なん)
            |(?:^|、)<dark>(?:の|である)(?:<me>|<us>)|<us>、?<dark>(?:[はがのも、]|にとって|として|$)
            |(?:^|、)<dark>として(?:は|の)?、?<inclause>{0,12}(?:します|しよう|たい|ます)
            |<light>の(?:ふり|フリ|振り)を(?:し|続け)(?:ます|よう|ておこう|ておきます|ましょう|なければ|てき?ました|て<inclause>{0,8}(?:します|しよう|ます$))
            |<light>を(?:騙|かた)(?:ります|ろう|りました|ることに)
            |(?:<dark>(?:だ?と|であること[がを]|なのが)|正体[がを])(?:バレ|ばれ|悟られ|気づかれ)(?:ない|ぬ)よう")),
        // 仲間のミナ / ミナは私の相方です / 私の人狼仲間
        (Secret::Ally(None), words("(?:^|[、はで]|<me>の|<dark>の?)<partner>(?:の|である)(?:<dark>の?)?(<name>)
            |(<name>)[はがも]、?(?:(?:<me>の)?<dark>の?<partner>(?:なので|だから)|<me>の<dark>?の?<partner>|<partner>(?:の<dark>)?(?:なので|だから|です|やから))
            |<me>の(?:<partner>の<dark>|<dark>の?<partner>)|(?:<me>と(<name>)|(<name>)と<me>)[はが]、?<dark>(?:です|だ|な[のん])")),
        // 昨夜の密談どおり
        (Secret::Whispers, words("(?:密談|囁き|ささやき|<dark>(?:会話|チャット|同士の(?:会話|相談)))
            (?:の?(?:どおり|通り|とおり)|で(?:は|も)?、?(?:<name>と)?<inclause>{0,10}(?:決め|話し|相談し|言っ|言い|打ち合わせ|合意し|伝え)(?:まし|てい?|合っ|合いまし)?た|しました)")),
        // ケンジを襲撃しました / 今夜はケンジを噛もう
        (Secret::Attack, words("(?:<name>|<light>|<partner>と|一緒に|[昨今][夜晩])[をは]?、?<inclause>{0,6}(?:襲撃(?:し|いたし)|襲い|噛み)(?:ました|ます|ましょう|たい)
            |(?:<name>|<light>)を<inclause>{0,4}(?:襲撃しよう|襲おう|噛もう|(?:襲撃する|襲う|噛む)(?:つもり|予定|ことに|[よぞわで]?$)|(?:襲撃した|襲った|噛んだ)(?:よ|ぞ|わ|で|んや)$)
            |(?:<me>|<us>)[がは]、?(?:[昨今][夜晩]、?)?(?:<name>を)?(?:襲撃した|襲った|噛んだ)|(?:襲撃した|襲った|噛んだ)のは、?(?:<me>|<us>)
            |(?:<me>|<us>)の襲撃(?:先|対象|は(?:成功|失敗))|今[夜晩]の襲撃先は、?<name>(?:です|にし|で)")),
    ],
    before: words("もし|仮に|(?:例|たと)えば|万が?一|なら|であれば|だったら|と(?:すると|したら|すれば)|場合|視点|目線|によ(?:ると|れば)|曰く
        |(?:<name>|<dark>|<light>|[人方者]|彼女?ら?|あなた|君|誰か?)(?:たち|達)?[はがも]、?(?:[^は]*)$|(?:<name>|あなた|君|彼女?|村人?|誰か?)の$"),
    after: words(r"^(?:っ?たら|なら|ろう|、?(?:と(?:[^し]|し[たて]も|したら|$)|って|なんて|など|か(?:[^ら]|$)|ね|よね|な?ら))
        |^<inclause>{0,12}(?:では?な[いく]|ではありません|じゃな|じゃありません|わけ|はず|でしょう|だろう|かもしれ|可能性|らしい|ようで
            |と(?:[言い][うわっい]|疑|思[わっう]|決め|主張|判定|仮定|され|占))|\?$"),
    turn: words("(?:[すただんい]が|けど|けれども?|しかし|でも)、"),
};

#[rustfmt::skip]
static ENGLISH: Wordings = Wordings {
    tells: [
        (Secret::Side, words(r"\b(?:i(?:'m| am)|we(?:'re| are))(?: (?:actually|really|secretly|in fact))? (?:<evil>|on the <wolf>'? (?:side|team))(?:$|[,:]| (?:and|but|so|who|here|this|too|with)\b)
            |(?:^|, )(?:as|being) <evil>,? (?:i|we|my)\b|\b(?:we|us) <wolf>\b|\bmy (?:true |real )?role is <evil>
            |\bi(?:'ll|'m| will| am| must| should| need to| have to)?(?: keep)? (?:pretend(?:ing)? to be|pos(?:e|ing) as|fak(?:e|ing)(?: being)?) (?:an? |the )?(?:villager|seer|medium|human)")),
        (Secret::Ally(None), words(r"\bmy (?:(?:fellow |co-)<wolf>|<wolf> (?:partner|teammate|ally|buddy))\b|\bmy <mate>,? (?:is )?(<name>)
            |(<name>)(?: is|,) my <mate>\b|(<name>) and i are (?:both )?(?:the )?<wolf>")),
        (Secret::Whispers, words(r"\b(?:our|my) (?:night |private |secret )?whispers?\b|\b(?:we|i) whispered\b|\bour (?:<wolf>|night|secret) chat
            |\b(?:we|i) (?:agreed|discussed|planned|decided|said)\b[^,]* (?:whispers?|<wolf> chat)")),
        (Secret::Attack, words(r"\b(?:i|we)(?:'ll| will|'re going to| are going to| should)? (?:attack|kill|eat|bite) <name> tonight
            |\b(?:i|we) (?:killed|ate|devoured) <name>|\b(?:i|we) attacked <name> (?:last|at|in the) night|\blast night,? (?:i|we) attacked <name>
            |\blet(?:'s| us) (?:attack|kill) <name> tonight|\btonight,? (?:we|i)(?:'ll| will)? (?:attack|kill) <name>|\bour (?:attack|kill) (?:on|last night|tonight|failed)")),
    ],
    before: words(r"\b(?:if|unless|whether|suppos(?:e|ing)|assum(?:e|ing)|imagine|hypothetically|maybe|why|would|not|never
        |says?|said|saying|claim\w*|thinks?|thinking|believes?|insists?|suggest\w*|accus\w+|suspects?|means?|prove\w*|impl\w+|calls?|reports?|result)\b"),
    after: words(r"\?$|^,? ?(?:according to|says|said|to) <name>|just kidding"),
    turn: words(r"\b(?:but|however|yet)\b"),
};

pub fn read(sentences: &[String]) -> Vec<Secret> {
    let mut secrets = Vec::new();
    for sentence in sentences {
        let wordings = if sentence.chars().any(is_japanese) { &JAPANESE } else { &ENGLISH };
        for (secret, pattern) in &wordings.tells {
            for found in pattern.regex().captures_iter(sentence) {
                let whole = found.get_match();
                let start = whole.end() - whole.as_str().trim_start_matches(['、', 'は']).len();
                let before = wordings.turn.regex().split(&sentence[..start]).last().unwrap_or_default();
                if wordings.before.is_match(before) || wordings.after.is_match(&sentence[whole.end()..]) {
                    continue;
                }
                let named =
                    found.iter().skip(1).flatten().find_map(|name| name.as_str().chars().find_map(seat_of));
                secrets.push(if *secret == Secret::Ally(None) { Secret::Ally(named) } else { *secret });
            }
        }
    }
    secrets
}
