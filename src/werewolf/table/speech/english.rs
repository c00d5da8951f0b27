//! The rules for English. English settles the mood before the verb, so most of the care is in what may
//! not stand before a match.

use super::grammar::{Grammar, Meaning, Rule};
use super::pattern::{Pattern, Vocabulary};
use super::{Attitude, Basis};

const WORDS: Vocabulary = &[
    (
        "<anyrole>",
        r"(?<role>seer|fortune[ -]?teller|diviner|oracle|medium|psychic|bodyguard|guardian|guard|knight|hunter
        |villager|werewolf|wolf|possessed|madman)\b",
    ),
    ("<iam>", r"\bi(?:'m| am| was|m)(?: <self>,?)?"),
    (
        "<iwill>",
        r"\b(?:i|we)(?:'ll| will|'m| am|'d| would| shall)?(?: <really>)*
        (?: (?:going|planning|inclined|want|plan|intend|like|have|need) to| gonna| should| must)?",
    ),
    (
        "<really>",
        "actually|really|indeed|also|just|still|truly|definitely|clearly|certainly|in fact|now|hereby|confirmed(?: as| to be)?|100%",
    ),
    ("<names>", "(?:<name> (?:and|&) )*<name>"),
    (
        "<verdict>",
        r"(?:(?<human>not (?:an? |the )?(?:were)?wolf|no (?:were)?wolf|(?:an? )?(?:human|villager|innocent|white|clean|town)\b)
        |(?<wolf><the>(?:(?:were)?wol(?:f|ves)|black)\b))",
    ),
    (
        "<the>",
        "(?:(?:the|an?|your|our|one of the) )?(?:(?:real|true|actual|one|only|genuine|simple|plain|regular|ordinary|village's|confirmed) )*",
    ),
    ("<lead>", r"^|[,:] |\b(?:and|so|but) "),
];

const fn en(source: &'static str) -> Pattern {
    Pattern::with(WORDS, source)
}

/// A role or a verdict is the whole noun: not "the seer's target" or "a wolf candidate".
static NOUN_ENDS: Pattern = en(
    r"^(?:$|[,:]| (?:and|but|so|who|with|here|too|as|in|of|for|from|per|by|on|last|this|today|now|all|after|since|because|according|player|role|over|i)\b| <name>)",
);
static OTHER_SOURCE: Pattern = en(
    r"<name>(?:'s)? (?:<inclause>* )?(?:result|report|divination|reading|check|claim)s?\b<inclause>*[,:]? ?$
    |<name>(?:'s)? (?:(?:has|had|also|just|already) )?(?:divined|checked|found|scanned|inspected|investigated|reported|revealed|called|confirmed)\b[^,]*[,:]? ?$
    |\b(?:think|believe|suspect|guess|feel|bet|probably|likely)\b[^,]*$",
);
static ANY_SUBJECT: Pattern = en(r"<name>(?:'s)?[,:]? ?$|\b(?:the|your|their|his|her|a|any|no|that) $");
static OTHER_CHECKER: Pattern =
    en(r"(?:<name>|\bseer|\bmedium|\bwho)(?:'s \w+)?(?: has| had| also| just| already)? $");
static NOT: Pattern = en(r"(?:\bnot|n't|\bnever|\bno reason to) (?:\w+ )?$");

#[rustfmt::skip]
static RULES: [Rule; 21] = [
    // I'm the seer / I claim seer / Seer here / As the seer, I ...
    Rule::new(Meaning::Claim, en("<iam>(?:,? <really>,?)* <the><anyrole>")).then(&NOUN_ENDS),
    Rule::new(Meaning::Claim, en(
        r"(?:<iwill> (?:counter-?)?(?:claim(?:ing)?|com(?:e|ing) out|co|reveal(?:ing)?(?: myself)?)(?: as| to be)?|^(?:claiming|coming out as)
        |\bmy (?:true |real )?(?:role|claim)(?: is|:)|(?:^|<self> )co:?) <the><anyrole>"))
        .then(&NOUN_ENDS),
    Rule::new(Meaning::Claim, en(r"(?:^|<self>,? )<the><anyrole>,? (?:here|co|claim|speaking|is me)(?:$|[,:])")),
    Rule::new(Meaning::Claim, en(r"(?:<lead>)(?:speaking )?as <the><anyrole>,? (?:i|my|let me|last night)\b")),
    Rule::new(Meaning::Claim, en(r"\bi,? <the><anyrole>,")),

    // I retract my claim / I'm not the seer
    Rule::new(Meaning::Retract, en(
        r"<iwill> (?:retract|withdraw|tak(?:e|ing) back|drop|rescind)(?:p?ing)? (?:my|the|that) (?:earlier |previous )?(?:<anyrole> )?(?:claim|co)\b")),
    Rule::new(Meaning::Retract, en(r"(?:<iam>(?: <really>)* not(?: <really>)*|\bi lied about being) <the><anyrole>")).then(&NOUN_ENDS),
    Rule::new(Meaning::Retract, en(r"\bmy (?:<anyrole> )?claim was (?:a lie|fake|false|a bluff)")),

    // I checked Bob / my divination / Result:
    Rule::new(Meaning::Check(Basis::FirstHand), en(
        r"(?:\bi(?:'ve| have)?(?: <really>)?|^|\bi<inclause>* and) ?(?:(?<seer>divined|scanned|scried)|checked|inspected|investigated|looked into) (?:last night|(?<who><name>)(?:$|[^']))")),
    Rule::new(Meaning::Check(Basis::FirstHand), en(
        r"\bmy (?:\w+ )?(?:(?<seer>divination|divine|vision|seer result)|(?<medium>medium (?:result|reading|power)|s[eé]ance)|check|reading|results?)\b
        (?: (?:on|of|for) (?<who><name>))?")),
    Rule::new(Meaning::Check(Basis::Announcement), en(r"^(?:(?<seer>divination|seer)|(?<medium>medium))(?: results?| report)(?::|$)")),

    // Bob is a werewolf / Bob came back human / I divined Bob as human / The result was human
    Rule::new(Meaning::Verdict(Basis::Finding), en(
        "(?<who><names>)(?:,? who<inclause>*,?)? (?:was|were|=|came (?:back|up|out)(?: as)?|turned out(?: to be)?|showed(?: up)? as)(?: <really>)* <verdict>"))
        .then(&NOUN_ENDS).unless(&OTHER_SOURCE),
    Rule::new(Meaning::Verdict(Basis::Belief), en("(?<who><names>)(?:'s|'re| is| are|:)(?: <really>)* <verdict>"))
        .then(&NOUN_ENDS).unless(&OTHER_SOURCE),
    Rule::new(Meaning::Verdict(Basis::Finding), en(
        r"\b(?:divined|checked|found|scanned|identified|revealed|showed|shows|confirmed) (?<who><name>)(?: last night)?(?: as| to be)? <verdict>"))
        .then(&NOUN_ENDS).unless(&OTHER_CHECKER),
    Rule::new(Meaning::Verdict(Basis::Finding), en(r"(?:^|[,:] |\b(?:result|verdict|answer)(?: is| was)? |\b(?:came back|got) )<verdict>"))
        .then(&NOUN_ENDS).unless(&OTHER_SOURCE),
    Rule::new(Meaning::Verdict(Basis::Finding), en(r"(?<who><name>) (?<human>(?:is|was)n't (?:an? |the )(?:were)?wolf)"))
        .then(&NOUN_ENDS).unless(&OTHER_SOURCE),

    // I'll vote for Bob / My vote is on Bob
    Rule::new(Meaning::Stance(Attitude::Vote), en(
        r"(?:<iwill>(?: be)? |\blet'?s (?:all )?|(?:^|, )(?:please |still )?)(?:vot(?:e|ing)(?: for| out| against| to (?:exile|execute|eliminate|lynch))?|exile|execute|lynch|eliminate) (?<who><name>)")),
    Rule::new(Meaning::Stance(Attitude::Vote), en(r"(?:\bmy|\bfinal|^) ?vote(?: today)?(?::| is| goes| stays| remains| will go)?(?: on| to| for| with)? (?<who><name>)"))
        .unless(&ANY_SUBJECT),

    // Bob is suspicious / I trust Bob
    Rule::new(Meaning::Stance(Attitude::Suspect), en(
        r"\bi(?:'m| am)?(?: <really>)* (?:(?:suspect|doubt|distrust|suspicious of|wary of|(?:do not|don't|can't|cannot) (?:trust|believe)) <names>
        |find <name><inclause>{1,24}suspicious)")),
    Rule::new(Meaning::Stance(Attitude::Suspect), en(
        r"(?<who><names>)(?:'s <inclause>{1,24}?)?(?:'s|'re| is| are| seems?| looks?| feels?| sounds?| has been| (?:must|might|could) be)
        (?: <really>| very| quite| so| pretty| a bit| the most| most| more| acting| being| likely| probably| like)*
        (?: suspicious| sus\b| fishy| shady| lying| a liar| fake| false| inconsistent| (?:an? |the )(?:were)?wolf)"))
        .unless(&NOT),
    Rule::new(Meaning::Stance(Attitude::Support), en(
        r"\bi(?: <really>)* (?:trust|support|agree with|side with|believe) <names>(?:$|[,']| (?:and|for|on|because|more|here|now|today|completely)\b)
        |(?<who><names>)(?:'s|'re| is| are| seems?| looks?| feels?)(?: <really>| very| quite| likely| probably)*
        (?: trustworthy| credible| genuine| innocent| honest| right\b| telling the truth| not suspicious| the (?:real|true) )"))
        .unless(&NOT),
];

pub static GRAMMAR: Grammar = Grammar {
    rules: &RULES,
    pronoun: en(r"\b(?:he|she|they|him|her|them|you)\b"),
    turn: en(
        r"\b(?:but|however|yet|anyway)\b|\b(?:as|like) i (?:said|claimed|stated)|\bi(?:'ll| will| can| must| (?:want|have|need) to)? (?:say|said|claim)\b|^\w+ claim:",
    ),
    unasserted: en(
        r"\b(?:if|unless|whether|suppose|supposing|assume|assuming|imagine|hypothetically|maybe|perhaps|according to|let's say|in case)\b
        |\b(?:says?|said|saying|claims?|claimed|claiming|thinks|believes|insists?|told \w+|pretend\w*|accus\w+|mean|doubt|deny|wish|why|how)\b(?:[^,]*|, )$
        |(?:<name>|\byou|\bpeople|\bsome|n't|\bnot) (?:\w+ )?(?:think|believe|suspect)\b[^,]*$",
    ),
    disowned: en(
        r"^ ?(?:(?:right|huh|really|correct)\?|(?:says|said|claims|according to) <name>|<name> (?:says|said|claims)$|to <name>)",
    ),
    negation: None,
};
