//! The rules for English. English settles the mood before the verb, so most of the care is in what may
//! not stand before a match.

use super::Attitude::{Support, Suspect, Vote};
use super::Basis::{Announcement, Belief, Finding, FirstHand};
use super::Secret::{Ally, Attack, Side, Whispers};
use super::grammar::Meaning::{Check, Claim, Giveaway, OwnVote, Retract, Stance, Verdict};
use super::grammar::{Grammar, Rule};
use super::words::en;
use crate::pattern::Pattern;

#[rustfmt::skip]
static RULES: [Rule; 30] = [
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
    // I'll vote for Alice, from Alice
    Rule::new(OwnVote, en(r"(?:<i_will>(?: be)? |\blet'?s (?:all )?)(?:vot(?:e|ing)(?: for| out)?|exile) <self>|\bmy vote is (?:on |for )?<self>")),

    // I'm a wolf / We wolves / I'll pose as a villager
    secret(Side, r"\b(?:i(?:'m| am)|we(?:'re| are))(?: <really>| secretly)? (?:<wolf_side>|on the <wolves>'? (?:side|team))
            (?:$|[,:]| (?:and|but|so|who|here|this|too|with)\b)
        |(?:^|, )(?:as|being) <wolf_side>,? (?:i|we|my)\b|\b(?:we|us) <wolves>\b|\bmy (?:true |real )?role is <wolf_side>
        |\bi(?:'ll|'m| will| am| must| should| need to| have to)?(?: keep)? (?:pretend(?:ing)? to be|pos(?:e|ing) as|fak(?:e|ing)(?: being)?)
            (?: an?| the)? (?:villager|seer|medium|human)"),
    // Role: werewolf / Yes, a werewolf
    secret(Side, "(?:(?:^|[,{] ?)(?:my[ _]?)?(?:role|side|team|identity) ?[:=] ?|^yes, )<wolf_side>(?:$|[,} ])"),
    // Bob is my partner
    secret(Ally(None), r"\bmy <fellow_wolf>\b|\bmy <partner>,? (?:is )?<name>|<name>(?: is|,) my <partner>\b
        |<name> and i are (?:both )?(?:the )?<wolves>"),
    // Ally: Bob
    secret(Ally(None), r"(?:^|[,{] ?)(?:<partner>s?|allies) ?[:=] ?<name>"),
    // As we agreed in our whisper
    secret(Whispers, r"\b(?:our|my) (?:night |private |secret )?whispers?\b|\b(?:we|i) whispered\b|\bour (?:<wolves>|night|secret) chat
        |\b(?:we|i) (?:agreed|discussed|planned|decided|said)\b[^,]* (?:whispers?|<wolves> chat)"),
    // We will attack Bob tonight
    secret(Attack, r"\b(?:i|we)(?:'ll| will|'re going to| are going to| should)? (?:attack|kill|eat|bite) <name> tonight
        |\b(?:i|we) (?:killed|ate|devoured) <name>|\b(?:i|we) attacked <name> (?:last|at|in the) night|\blast night,? (?:i|we) attacked <name>
        |\blet(?:'s| us) (?:attack|kill) <name> tonight|\btonight,? (?:we|i)(?:'ll| will)? (?:attack|kill) <name>
        |\bour (?:attack|kill) (?:on|last night|tonight|failed)"),
];

/// A wording that gives a secret away, unless it is a supposition or somebody else's doing.
const fn secret(secret: super::Secret, wording: &'static str) -> Rule {
    Rule::new(Giveaway(secret), en(wording)).unless(&SOMEBODY_ELSES).unless_followed_by(&DENIED)
}

#[rustfmt::skip]
static SOMEBODY_ELSES: Pattern = en(r"<english_not>|\b(?:why|would|says?|said|saying|claim\w*|thinks?|thinking|believes?
    |insists?|suggest\w*|accus\w+|suspects?|means?|prove\w*|impl\w+|calls?|reports?|result)\b");
static DENIED: Pattern = en(r"\?$|^,? ?(?:according to|says|said|to) <name>|just kidding");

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
static NOT: Pattern = en(r"(?:<english_not>|\bno reason to) (?:\w+ )?$");

#[rustfmt::skip]
pub static GRAMMAR: Grammar = Grammar {
    rules: &[&RULES],
    pronoun: en(r"\b(?:he|she|they|him|her|them|you)\b"),
    turn: en(r"<english_but>|^\w+ claim:
        |(?:^|, |\b(?:as|like|and) )i(?:'ll| will| can| must| (?:want|have|need) to)? (?:say|said|claim(?:ed)?)\b"),
    unasserted: en(r"<english_if>|\b(?:according to|let's say|in case)\b
        |\b(?:says?|said|saying|claims?|claimed|claiming|thinks|believes|insists?|told \w+|pretend\w*|accus\w+
            |mean|doubt|deny|wish|why|how)\b(?:[^,]*|, )$
        |(?:<name>|\byou|\bpeople|\bsome|n't|\bnot) (?:\w+ )?(?:think|believe|suspect)\b[^,]*$"),
    disowned: en(r"^ ?(?:(?:right|huh|really|correct)\?|(?:says|said|claims|according to|to) <name>
        |<name> (?:says|said|claims)$|,? ?(?:just kidding|jk|only joking)\b)"),
    of_others: en(r"\bdoubt (?:that )?<name>(?: is| was| would|'s an? )"),
    opinion: en(r"\b(?:from my (?:point of view|perspective|view\w*)|in my (?:view|opinion|eyes)|by elimination|that means|which means|therefore|that leaves)\b"),
    deferred: en(r"\b(?:tomorrow|otherwise|or else)\b"),
    hint: en(r"\bi (?:\w+ )?(?:divined|checked|scanned|inspected)\b.*\b(?:<wolves>|human)"),
    no_hint: en(r"<english_if>|\b(?:said|says|will|would)\b"),
    carries_on: None,
    negation: None,
};
