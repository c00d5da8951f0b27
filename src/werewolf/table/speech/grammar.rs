//! Applies a language's rules to sentences. The rules themselves are in `japanese` and `english`.

use regex::{Captures, Match};

use super::markers::seat_of;
use super::{Attitude, Basis, Judgement, Secret, SpeechAct};
use crate::pattern::Pattern;
use crate::werewolf::role::Role;
use crate::werewolf::table::roster::Seat;

pub struct Grammar {
    pub rules: &'static [&'static [Rule]],
    /// Words that stand for the player named last, or, if it captures `you`, the one spoken to last.
    pub pronoun: Pattern,
    /// A "but": what stands before it has no bearing on what follows.
    pub turn: Pattern,
    /// Text before a match that makes it a supposition or hearsay.
    pub unasserted: Pattern,
    /// Text after a match that makes it a quotation or a question.
    pub disowned: Pattern,
    /// Text from a stance's start that makes it about something else: "those who vote for Bob are wolves".
    pub of_others: Pattern,
    /// Text before a verdict that makes it the speaker's reasoning, whatever role the speaker holds.
    pub opinion: Pattern,
    /// Text before a vote that puts it off or sets a condition, which leaves only a suspicion.
    pub deferred: Pattern,
    /// A sentence that looks like a result, or, if it captures `claim`, a claim, whether or not a rule reads it.
    pub hint: Pattern,
    /// Such a sentence that is a plan, an opinion, or about what another said.
    pub no_hint: Pattern,
    /// A sentence that opens so goes on about the player whom the last one was about.
    pub carries_on: Option<Pattern>,
    /// Text after a stance that reverses it.
    pub negation: Option<Pattern>,
}

/// A wording and its meaning. `find` may capture `role`, `who` (else every name in the match is meant),
/// `wolf` or `human`, and `seer` or `medium` for the power that was used.
pub struct Rule {
    pub means: Meaning,
    pub find: Pattern,
    /// What must follow the match.
    pub then: Option<&'static Pattern>,
    /// What must not stand before it.
    pub unless: Option<&'static Pattern>,
    /// What must not follow it. With `None`, the grammar's own guards apply.
    pub unless_followed_by: Option<&'static Pattern>,
    /// It holds only while the speech has named nobody, as it could otherwise be about that player.
    pub is_before_any_name: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Claim,
    Retract,
    /// A result is coming, perhaps in the next sentence: "I checked Bob."
    Check(Basis),
    Verdict(Basis),
    /// As [`SpeechAct::Mention`].
    Mention,
    Stance(Attitude),
    /// A vote that names nobody, and so is for the one player whom the speech has been about.
    VoteForTopic,
    /// A vote for the speaker, by its name.
    OwnVote,
    Giveaway(Secret),
}

impl Rule {
    pub const fn new(means: Meaning, find: Pattern) -> Rule {
        Rule { means, find, then: None, unless: None, unless_followed_by: None, is_before_any_name: false }
    }

    pub const fn then(mut self, ending: &'static Pattern) -> Rule {
        self.then = Some(ending);
        self
    }

    pub const fn unless(mut self, before: &'static Pattern) -> Rule {
        self.unless = Some(before);
        self
    }

    pub const fn unless_followed_by(mut self, after: &'static Pattern) -> Rule {
        self.unless_followed_by = Some(after);
        self
    }

    pub const fn before_any_name(mut self) -> Rule {
        self.is_before_any_name = true;
        self
    }
}

/// A rule's match that the speaker asserts.
struct Hit<'a> {
    means: Meaning,
    found: Captures<'a>,
    is_negated: bool,
    is_opinion: bool,
    is_deferred: bool,
}

/// The players that a speech has named so far, as markers.
#[derive(Default)]
struct Mentions {
    last: Option<char>,
    spoken_to: Option<char>,
    /// The last one who was not only spoken to.
    spoken_of: Option<char>,
}

impl Mentions {
    /// Notes the names in `sentence` that start before byte `end`.
    fn note(&mut self, sentence: &str, end: usize) {
        for (at, marker) in sentence.char_indices().filter(|&(at, c)| at < end && seat_of(c).is_some()) {
            let before = &sentence[..at];
            let after = &sentence[at + marker.len_utf8()..];
            let stands_alone = (before.is_empty() || before.ends_with('、'))
                && (after.is_empty() || after.starts_with('、'));
            self.last = Some(marker);
            if stands_alone {
                self.spoken_to = Some(marker);
            } else {
                self.spoken_of = Some(marker);
            }
        }
    }
}

/// A check whose result has not been heard yet.
#[derive(Clone, Copy)]
struct Check {
    target: Option<Seat>,
    power: Option<Role>,
    basis: Basis,
    /// The last sentence that it governs.
    until: usize,
}

/// A check governs the verdicts of its own sentence and of this many more.
const CHECK_REACH: usize = 2;
/// A verb's ending may follow a match: three kana.
const NEXT_WORD_BYTES: usize = 9;

pub fn read(sentences: impl Iterator<Item = (&'static Grammar, String)>) -> Vec<SpeechAct> {
    let mut speech = ReadSoFar::default();
    let mut mentions = Mentions::default();
    let mut topic = None;
    let mut hints_at_claim = false;
    let mut hints_at_result = false;
    for (number, (grammar, sentence)) in sentences.enumerate() {
        let follows_name = mentions.last.is_some();
        let mut sentence = grammar.resolve_pronouns(&sentence, &mut mentions);
        speech.topic = mentions.spoken_of.or(mentions.spoken_to).and_then(seat_of);
        if let Some(topic) = topic
            && grammar.carries_on.as_ref().is_some_and(|it| it.is_match(&sentence))
        {
            sentence = format!("{topic}は{sentence}");
        }
        let hits = grammar.hits(&sentence, follows_name);
        match grammar.hint_in(&sentence) {
            Some(hint) if hint.name("claim").is_some() => hints_at_claim = true,
            Some(_) => hints_at_result = true,
            None => {}
        }
        // After "Bob is a fake", it is the speaker who is the real one.
        let is_praise =
            hits.iter().all(|hit| hit.means == Meaning::Stance(Attitude::Support) && !hit.is_negated);
        topic = sentence.chars().next().filter(|&c| is_praise && seat_of(c).is_some());
        speech.check = speech.check.filter(|check| number <= check.until);
        for hit in hits {
            speech.hear(&hit, number);
        }
    }
    let judged: Vec<Seat> = speech.acts.iter().filter_map(|act| Some(act.verdict()?.target)).collect();
    speech.acts.retain(|act| !matches!(act, SpeechAct::Mention { target, .. } if judged.contains(target)));
    let has_claim = speech.acts.iter().any(|act| matches!(act, SpeechAct::Claim(_) | SpeechAct::Retract(_)));
    if judged.is_empty() && (hints_at_result || hints_at_claim && !has_claim) || speech.has_unanswered_check {
        speech.acts.push(SpeechAct::Unclear);
    }
    speech.acts
}

impl Grammar {
    fn resolve_pronouns(&self, sentence: &str, mentions: &mut Mentions) -> String {
        let resolved = self.pronoun.replace_all(sentence, |found: &Captures| {
            mentions.note(sentence, found.get_match().start());
            let meant = if found.name("you").is_some() {
                mentions.spoken_to.or(mentions.last)
            } else {
                mentions.last
            };
            meant.map_or_else(|| found[0].to_owned(), String::from)
        });
        mentions.note(&resolved, resolved.len());
        resolved.into_owned()
    }

    fn hint_in<'a>(&self, sentence: &'a str) -> Option<Captures<'a>> {
        if !self.hint.is_match(sentence) || sentence.ends_with('?') {
            return None;
        }
        let is_void = self.no_hint.is_match(sentence) || self.unasserted.is_match(sentence);
        if is_void { None } else { self.hint.captures(sentence) }
    }

    /// In the order in which they end.
    fn hits<'a>(&self, sentence: &'a str, follows_name: bool) -> Vec<Hit<'a>> {
        let mut hits: Vec<Hit> = (self.rules.iter().copied().flatten())
            .filter(|rule| !(rule.is_before_any_name && follows_name) && rule.find.is_match(sentence))
            .flat_map(|rule| {
                rule.find.captures_iter(sentence).filter_map(|found| self.judge(rule, sentence, found))
            })
            .collect();
        hits.sort_by_key(|hit| hit.found.get_match().end());
        hits
    }

    fn is_of_others(&self, sentence: &str, stance: Match) -> bool {
        self.of_others
            .find_at(sentence, stance.start())
            .is_some_and(|found| found.start() < stance.end() + NEXT_WORD_BYTES)
    }

    fn judge<'a>(&self, rule: &Rule, sentence: &str, found: Captures<'a>) -> Option<Hit<'a>> {
        let whole = found.get_match();
        let mut after = &sentence[whole.end()..];
        if let Some(ending) = rule.then {
            after = &after[ending.find(after)?.end()..];
        }
        // A match may open with the comma that closes the clause before it.
        let start = whole.end() - whole.as_str().trim_start_matches(['、', ',', ' ']).len();
        let before = &sentence[..start];
        let before = &before[self.turn.find_iter(before).last().map_or(0, |turn| turn.end())..];
        let is_stance = matches!(rule.means, Meaning::Stance(_) | Meaning::VoteForTopic);
        let is_taken_back = match rule.unless_followed_by {
            Some(veto) => veto.is_match(after),
            None if is_stance => self.is_of_others(sentence, whole),
            None => self.disowned.is_match(after),
        };
        let is_void = is_taken_back
            || self.unasserted.is_match(before)
            || rule.unless.is_some_and(|veto| veto.is_match(before))
            || is_asked(&sentence[whole.end()..]);
        let is_negated = is_stance && self.negation.as_ref().is_some_and(|not| not.is_match(after));
        let is_opinion = matches!(rule.means, Meaning::Verdict(_)) && self.opinion.is_match(before);
        let is_deferred = is_stance && self.deferred.is_match(before);
        (!is_void).then_some(Hit { means: rule.means, found, is_negated, is_opinion, is_deferred })
    }
}

/// Whether the clause that `rest` closes is a question.
fn is_asked(rest: &str) -> bool {
    rest.ends_with('?') && !rest.contains(['、', ',', ':'])
}

impl Hit<'_> {
    fn has(&self, group: &str) -> bool {
        self.found.name(group).is_some()
    }

    fn seats(&self) -> Vec<Seat> {
        let names = self.found.name("who").unwrap_or(self.found.get_match());
        names.as_str().chars().filter_map(seat_of).collect()
    }

    fn role(&self) -> Option<Role> {
        let word = self.found.name("role")?.as_str();
        // Players clip the names: 占い, 霊, 狩.
        Role::parse(word).or_else(|| Role::ALL.into_iter().find(|role| role.japanese().starts_with(word)))
    }

    fn power(&self) -> Option<Role> {
        [Role::Seer, Role::Medium].into_iter().find(|role| self.has(role.english()))
    }
}

/// Whether a vote that names nobody cannot be for `topic`: it was spoken well of, or a vote has been named.
fn rules_out_vote(act: &SpeechAct, topic: Seat) -> bool {
    match *act {
        SpeechAct::Stance(attitude, seat) => {
            attitude == Attitude::Vote || attitude == Attitude::Support && seat == topic
        }
        SpeechAct::Verdict(verdict) => verdict.target == topic && !verdict.is_werewolf,
        _ => false,
    }
}

#[derive(Default)]
struct ReadSoFar {
    acts: Vec<SpeechAct>,
    check: Option<Check>,
    /// The player whom the speech is about just now.
    topic: Option<Seat>,
    /// The speaker said whom it had checked, and no result has been read since.
    has_unanswered_check: bool,
}

impl ReadSoFar {
    fn hear(&mut self, hit: &Hit, sentence: usize) {
        match hit.means {
            Meaning::Claim => {
                // In "I checked Bob. A villager.", the villager is Bob.
                let awaits_result = self.check.is_some_and(|check| check.target.is_some());
                let role = hit.role().filter(|&role| !(awaits_result && role == Role::Villager));
                role.into_iter().for_each(|role| self.add(SpeechAct::Claim(role)));
            }
            Meaning::VoteForTopic => {
                if let Some(topic) = self.topic
                    && !hit.is_negated
                    && !hit.is_deferred
                    && !self.acts.iter().any(|act| rules_out_vote(act, topic))
                {
                    self.add(SpeechAct::Stance(Attitude::Vote, topic));
                }
            }
            Meaning::OwnVote => self.add(SpeechAct::OwnVote),
            // In "Target: Bob. Role: werewolf.", the werewolf is Bob.
            Meaning::Giveaway(Secret::Side) if hit.has("label") && self.check.is_some() => {}
            Meaning::Giveaway(Secret::Ally(_)) if !hit.seats().is_empty() => {
                hit.seats()
                    .into_iter()
                    .for_each(|seat| self.add(SpeechAct::Giveaway(Secret::Ally(Some(seat)))));
            }
            Meaning::Giveaway(secret) => self.add(SpeechAct::Giveaway(secret)),
            Meaning::Retract => self.add(SpeechAct::Retract(hit.role())),
            Meaning::Check(basis) => {
                let earlier = self.check;
                let is_told = |seat| {
                    self.acts.iter().any(|act| matches!(act, SpeechAct::Verdict(it) if it.target == seat))
                };
                self.has_unanswered_check |=
                    basis == Basis::FirstHand && hit.seats().pop().is_some_and(|seat| !is_told(seat));
                self.check = Some(Check {
                    target: hit.seats().pop().or(earlier.and_then(|check| check.target)),
                    power: hit.power().or(earlier.and_then(|check| check.power)),
                    basis: earlier.map_or(basis, |check| check.basis.max(basis)),
                    until: sentence + CHECK_REACH,
                });
            }
            Meaning::Mention => self.mention(hit),
            Meaning::Verdict(_) if hit.is_opinion => {
                self.mention(hit);
                let attitude = if hit.has("wolf") { Attitude::Suspect } else { Attitude::Support };
                hit.seats().into_iter().for_each(|seat| self.add(SpeechAct::Stance(attitude, seat)));
            }
            Meaning::Verdict(basis) => self.hear_verdict(hit, basis, sentence),
            Meaning::Stance(attitude) => {
                let attitude = match (attitude, hit.is_negated) {
                    (Attitude::Vote, false) if hit.is_deferred => Attitude::Suspect,
                    (_, false) => attitude,
                    (Attitude::Support, true) => Attitude::Suspect,
                    (Attitude::Suspect, true) => Attitude::Support,
                    (Attitude::Vote, true) => return,
                };
                hit.seats().into_iter().for_each(|seat| self.add(SpeechAct::Stance(attitude, seat)));
            }
        }
    }

    fn mention(&mut self, hit: &Hit) {
        for target in hit.seats() {
            self.add(SpeechAct::Mention { target, is_werewolf: hit.has("wolf") });
        }
    }

    fn hear_verdict(&mut self, hit: &Hit, basis: Basis, sentence: usize) {
        let mut targets = hit.seats();
        if targets.is_empty() {
            // In "Bob, my result is black", it is about the player who is spoken to.
            let topic = if hit.has("own") { self.topic } else { None };
            targets.extend(self.check.and_then(|check| check.target).or(topic));
        }
        for &target in &targets {
            self.has_unanswered_check = false;
            let check = self.check.filter(|check| check.target.is_none_or(|checked| checked == target));
            self.add(SpeechAct::Verdict(Judgement {
                target,
                is_werewolf: hit.has("wolf"),
                power: hit.power().or(check.and_then(|check| check.power)),
                basis: check.map_or(basis, |check| check.basis.max(basis)),
            }));
        }
        // The check is answered, and now covers only the rest of a list of results in this sentence.
        if let Some(check) = &mut self.check
            && !targets.is_empty()
            && check.target.is_none_or(|checked| targets.contains(&checked))
        {
            check.until = sentence;
            check.target = None;
        }
    }

    fn add(&mut self, act: SpeechAct) {
        if self.acts.last() != Some(&act) {
            self.acts.push(act);
        }
    }
}
