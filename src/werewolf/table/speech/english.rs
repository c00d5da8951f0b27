//! The rules for English. English settles the mood before the verb, so most of the care is in what may
//! not stand before a match.

use super::Attitude::{Support, Suspect, Vote};
use super::Basis::{Announcement, Belief, Finding, FirstHand};
use super::grammar::Meaning::{Check, Claim, Retract, Stance, Verdict};
use super::grammar::{Grammar, Rule};
use super::pattern::{Pattern, WordLists};

#[rustfmt::skip]
const WORDS: WordLists = &[
    ("<i_am>", r"\bi(?:'m| am| was|m)(?: <self>,?)?"),
    ("<i_will>", r"\b(?:i|we)(?:'ll| will|'m| am|'d| would| shall)?(?: <really>)*
        (?: (?:going|planning|inclined|want|plan|intend|like|have|need) to| gonna| should| must)?"),
    ("<names>", "(?:<name> (?:and|&) )*<name>"),
    ("<any_role>", r"(?<role><english_roles>)\b"),
    ("<verdict>", r"(?<human>not <a_wolf>|no (?:were)?wolf|(?:an? )?(?:human|villager|innocent|white|clean|town)\b)
        |(?<wolf><the>(?:(?:were)?wol(?:f|ves)|black)\b)"),
    ("<a_wolf>", "<the>(?:were)?wolf"),
    ("<the>", "(?:(?:the|an?|your|our|one of the) )?
        (?:(?:real|true|actual|one|only|genuine|simple|plain|regular|ordinary|village's|confirmed) )*"),
    ("<seems>", "(?:'s|'re| is| are| seems?| looks?| feels?| sounds?| has been| (?:must|might|could) be)
        (?: <really>| very| quite| so| pretty| a bit| (?:the )?most| more| acting| being| like(?:ly)?| probably)*"),
    ("<really>", "actually|really|indeed|also|just|still|truly|definitely|clearly|certainly|in fact|now|hereby
        |confirmed(?: as| to be)?|100%"),
    ("<already>", "(?: has| had| also| just| already)?"),
];

const fn en(source: &'static str) -> Pattern {
    Pattern::with(WORDS, source)
}

#[rustfmt::skip]
static RULES: [Rule; 23] = [
    // I'm the seer
    Rule::new(Claim, en("<i_am>(?:,? <really>,?)* <the><any_role>")).then(&NOUN_ENDS),
    // I claim seer / My role is seer
    Rule::new(Claim, en(r"(?:<i_will> (?:counter-?)?(?:claim(?:ing)?|com(?:e|ing) out|co|reveal(?:ing)?(?: myself)?)(?: as| to be)?
        |^(?:claiming|coming out as)|\bmy (?:true |real )?(?:role|claim)(?: is|:)|(?:^|<self> )co:?) <the><any_role>"))
        .then(&NOUN_ENDS),
    // Seer here
    Rule::new(Claim, en("(?:^|<self>,? )<the><any_role>,? (?:here|co|claim|speaking|is me)(?:$|[,:])")),
    // As the seer, I …
    Rule::new(Claim, en(r"(?:^|[,:] |\b(?:and|so|but) )(?:speaking )?as <the><any_role>,? (?:i|my|let me|last night)\b")),
    // I, the seer, …
    Rule::new(Claim, en(r"\bi,? <the><any_role>,")),

    // I retract my claim
    Rule::new(Retract, en(r"<i_will> (?:retract|withdraw|tak(?:e|ing) back|drop|rescind)(?:p?ing)?
        (?: my| the| that)(?: earlier| previous)?(?: <any_role>)? (?:claim|co)\b")),
    // I'm not the seer
    Rule::new(Retract, en(r"(?:<i_am>(?: <really>)* not(?: <really>)*|\bi lied about being) <the><any_role>")).then(&NOUN_ENDS),
    // My claim was a lie
    Rule::new(Retract, en(r"\bmy (?:<any_role> )?claim was (?:a lie|fake|false|a bluff)")),

    // I checked Bob
    Rule::new(Check(FirstHand), en(r"(?:\bi(?:'ve| have)?(?: <really>)? |^|\bi\b<inclause>* and )
        (?:(?<seer>divined|scanned|scried)|checked|inspected|investigated|looked into) (?:last night|(?<who><name>)(?:$|[^']))")),
    // My divination of Bob
    Rule::new(Check(FirstHand), en(r"\bmy (?:\w+ )?(?:(?<seer>divination|divine|vision|seer result)
        |(?<medium>medium (?:result|reading|power)|s[eé]ance)|check|reading|results?)\b(?: (?:on|of|for) (?<who><name>))?")),
    // Divination result:
    Rule::new(Check(Announcement), en("^(?:(?<seer>divination|seer)|(?<medium>medium))(?: results?| report)(?::|$)")),

    // Bob came back human
    Rule::new(Verdict(Finding), en("(?<who><names>)(?:,? who<inclause>*,?)?
        (?: was| were| =| came (?:back|up|out)(?: as)?| turned out(?: to be)?| showed(?: up)? as)(?: <really>)* <verdict>"))
        .then(&NOUN_ENDS).unless(&OTHER_SOURCE),
    // Bob is a werewolf
    Rule::new(Verdict(Belief), en("(?<who><names>)(?:'s|'re| is| are|:)(?: <really>)* <verdict>"))
        .then(&NOUN_ENDS).unless(&OTHER_SOURCE),
    // Bob wasn't a werewolf
    Rule::new(Verdict(Finding), en("(?<who><name>) (?<human>(?:is|was)n't <a_wolf>)")).then(&NOUN_ENDS).unless(&OTHER_SOURCE),
    // I divined Bob as human
    Rule::new(Verdict(Finding), en(r"\b(?:divined|checked|found|scanned|identified|revealed|show(?:ed|s)|confirmed)
        (?<who> <name>)(?: last night)?(?: as| to be)? <verdict>"))
        .then(&NOUN_ENDS).unless(&OTHER_CHECKER),
    // The result was human
    Rule::new(Verdict(Finding), en(r"(?:^|[,:] |\b(?:result|verdict|answer)(?: is| was)? |\b(?:came back|got) )<verdict>"))
        .then(&NOUN_ENDS).unless(&OTHER_SOURCE),

    // I'll vote for Bob
    Rule::new(Stance(Vote), en(r"(?:<i_will>(?: be)? |\blet'?s (?:all )?|(?:^|, )(?:please |still )?)
        (?:vot(?:e|ing)(?: for| out| against| to \w+)?|exile|execute|lynch|eliminate) (?<who><name>)")),
    // My vote is on Bob
    Rule::new(Stance(Vote), en(r"(?:\bmy |\bfinal |^)vote(?: today)?(?::| is| goes| stays| remains| will go)?
        (?: on| to| for| with)? (?<who><name>)")),
    // I suspect Bob
    Rule::new(Stance(Suspect), en(r"\bi(?:'m| am)?(?: <really>)*
        (?: suspect| doubt| distrust| (?:suspicious|wary) of| (?:do not|don't|can't|cannot) (?:trust|believe)) <names>")),
    // I find Bob suspicious
    Rule::new(Stance(Suspect), en(r"\bi find <name><inclause>{1,24}suspicious")),
    // Bob's story seems fishy
    Rule::new(Stance(Suspect), en(r"<names>(?:'s <inclause>{1,24}?)?<seems>
        (?: suspicious| sus\b| fishy| shady| lying| a liar| fake| false| inconsistent| <a_wolf>)"))
        .unless(&NOT),
    // I trust Bob
    Rule::new(Stance(Support), en(r"\bi(?: <really>)* (?:trust|support|agree with|side with|believe) <names>
        (?:$|[,']| (?:and|for|on|because|more|here|now|today|completely)\b)")),
    // Bob seems honest
    Rule::new(Stance(Support), en(r"<names><seems>
        (?: trustworthy| credible| genuine| innocent| honest| right\b| telling the truth| not suspicious| the (?:real|true) )"))
        .unless(&NOT),
];

/// A role or a verdict is the whole noun: not "the seer's target" or "a wolf candidate".
#[rustfmt::skip]
static NOUN_ENDS: Pattern = en(r"^(?:$|[,:]| <name>
    | (?:and|but|so|who|with|here|too|as|in|of|for|from|per|by|on|last|this|today|now|all|after|since|because
        |according|player|role|over|i)\b)");
/// Another's result is being told, or a guess.
#[rustfmt::skip]
static OTHER_SOURCE: Pattern = en(r"<name>(?:'s)? (?:<inclause>* )?(?:result|report|divination|reading|check|claim)s?\b<inclause>*,? ?$
    |<name><already> (?:divined|checked|found|scanned|inspected|investigated|reported|revealed|called|confirmed)\b[^,]*,? ?$
    |\b(?:think|thought|believed?|suspect(?:ed)?|guess(?:ed)?|feel|felt|feared|bet|probably|likely)\b[^,]*$");
static OTHER_CHECKER: Pattern = en(r"(?:<name>|\bseer|\bmedium|\bwho)(?:'s \w+)?<already> $");
static NOT: Pattern = en(r"(?:\bnot|n't|\bnever|\bno reason to) (?:\w+ )?$");

#[rustfmt::skip]
pub static GRAMMAR: Grammar = Grammar {
    rules: &RULES,
    pronoun: en(r"\b(?:he|she|they|him|her|them|you)\b"),
    turn: en(r"\b(?:but|however|yet|anyway)\b|^\w+ claim:
        |(?:^|, |\b(?:as|like|and) )i(?:'ll| will| can| must| (?:want|have|need) to)? (?:say|said|claim(?:ed)?)\b"),
    unasserted: en(r"\b(?:if|unless|whether|suppos(?:e|ing)|assum(?:e|ing)|imagine|hypothetically|maybe|perhaps
            |according to|let's say|in case)\b
        |\b(?:says?|said|saying|claims?|claimed|claiming|thinks|believes|insists?|told \w+|pretend\w*|accus\w+
            |mean|doubt|deny|wish|why|how)\b(?:[^,]*|, )$
        |(?:<name>|\byou|\bpeople|\bsome|n't|\bnot) (?:\w+ )?(?:think|believe|suspect)\b[^,]*$"),
    disowned: en(r"^ ?(?:(?:right|huh|really|correct)\?|(?:says|said|claims|according to|to) <name>
        |<name> (?:says|said|claims)$|,? ?(?:just kidding|jk|only joking)\b)"),
    of_others: en(r"\bdoubt (?:that )?<name>(?: is| was| would|'s an? )"),
    opinion: en(r"\b(?:from my (?:point of view|perspective|view\w*)|in my (?:view|opinion|eyes)|by elimination|that means|which means|therefore|that leaves)\b"),
    carries_on: None,
    negation: None,
};
