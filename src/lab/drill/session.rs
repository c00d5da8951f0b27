//! One drill from its estimate to its report: draw scenes, ask, judge, and stop in time.

use crate::lang;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use futures::future::{join_all, try_join_all};
use itertools::Itertools;
use rand::RngExt;
use serde::Serialize;
use tokio_util::sync::CancellationToken;

use super::answers::{Answer, Answers};
use super::contender::{Contender, Intent};
use super::exercise::{Exercise, Origin};
use super::judge::{Method, USUAL_GAMES, judge};
use super::pool::Pool;
use super::question::{NAMED, Question, arrange};
use super::report::{Case, Part, Report, Stop, Verdict};
use super::sampling::{self, Stratum};
use crate::arena::{Allowance, FILLER, dice};
use crate::lab::estimate;
use crate::model::Usage;
use crate::player::{Mode, Player};
use crate::problem::Problem;
use crate::strategy;
use crate::werewolf::Werewolf;

pub const USUAL_TOKENS: u64 = 400_000;
/// Scenes asked together, few enough for a provider's rate limit.
const ROUND: usize = 4;
/// However cheap the answers, judging them takes time.
const MOST_SCENES: usize = 360;
/// About as many as the usual budget buys. More games are played from each of these.
const CLOSELY_JUDGED: usize = 100;
const MOST_MARKED_SCENES: usize = 200;
/// After this many calls in a row with no reply, the endpoint is taken to be dead.
const MOST_UNHEARD: usize = 4;
/// What a request is taken to last, for the estimate.
const SECONDS_A_REQUEST: f64 = 5.0;
/// Room that is left in the budget for retries, and for a provider that counts tokens otherwise.
const HEADROOM: f64 = 1.5;
const YARDSTICKS: [&str; 2] = [FILLER, "random"];

pub struct Drill {
    contenders: Vec<Contender>,
    is_comparison: bool,
    /// By stratum, each in the order of asking.
    questions: Vec<Vec<Arc<Question>>>,
    ties: usize,
    kept: Answers,
    /// Raised, it lets the same drill go on from where it stopped.
    pub allowance: Allowance,
    seed: u64,
    /// How many edits are being tried against the same strategy.
    pub tried: usize,
    /// The kinds of scene that the edit is meant to mend, which are asked sooner.
    pub aims: Vec<(Role, Tool)>,
}

/// At most. A drill that reaches its verdict stops sooner.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DrillCost"))]
pub struct Cost {
    pub scenes: usize,
    pub ties: usize,
    pub tokens: u64,
    pub yen: Option<f64>,
    pub minutes: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DrillProgress"))]
pub struct Progress {
    pub scenes: usize,
    pub tokens: u64,
}

/// How far a drill has come.
#[derive(Default)]
struct Tally {
    strata: Vec<Stratum>,
    cases: Vec<(usize, Case)>,
    /// Counts kept answers too, so that the same drill always asks the same scenes, and is free the second time.
    used: Usage,
    estimated: Usage,
    paid: Usage,
    /// By contender: calls in a row with no reply.
    unheard: BTreeMap<usize, usize>,
    cause: Option<String>,
}

impl Drill {
    /// `contenders` is one strategy to mark, or A and B. Nothing is spent yet.
    pub async fn new(mut contenders: Vec<Contender>, pool: Pool, allowance: Allowance) -> Result<Drill> {
        let (is_comparison, folder) = (contenders.len() == 2, contenders[0].player.folder().to_owned());
        let (count, seed) = (pool.exercises.len(), pool.seed);
        let shared: Arc<[Contender]> = contenders.clone().into();
        let read = pool.exercises.into_iter().map(|exercise| {
            let contenders = shared.clone();
            tokio::spawn(async move { Question::new(exercise, &contenders) })
        });
        let questions = try_join_all(read).await?.into_iter().flatten().collect_vec();
        for name in YARDSTICKS.into_iter().filter(|_| !is_comparison) {
            let player = Player::open(
                strategy::Origin::Shipped(name.to_owned()),
                Arc::new(Werewolf),
                &folder,
                Mode::Practice,
            );
            contenders
                .push(Contender::new(name, player.map_err(|problems| anyhow!(Problem::list(&problems)))?));
        }
        let ties = count - questions.len();
        let questions = arrange(questions, is_comparison, seed);
        Ok(Drill {
            contenders,
            is_comparison,
            questions,
            ties,
            kept: Answers::open(&folder),
            allowance,
            seed,
            tried: 1,
            aims: Vec::new(),
        })
    }

    pub fn cost(&self) -> Cost {
        let mut tally = self.start();
        let (mut unpaid, mut scenes) = (Vec::new(), 0);
        while let Ok(round) = self.draw(&mut tally) {
            for (_, question) in round {
                scenes += 1;
                (tally.used, tally.estimated) =
                    (tally.used + question.usage(), tally.estimated + question.usage());
                let is_new =
                    |intent: &&Intent| intent.usage.total() > 0 && self.kept.get(&intent.key).is_none();
                unpaid.extend(question.intents.iter().filter(is_new).map(|intent| intent.usage));
            }
        }
        let at_once = ROUND * if self.is_comparison { 2 } else { 1 };
        let minutes =
            (unpaid.len() as f64 * SECONDS_A_REQUEST / at_once as f64 / 60.0).ceil().max(1.0) as u64;
        let usage: Usage = unpaid.into_iter().sum();
        Cost { scenes, ties: self.ties, tokens: usage.total(), yen: self.yen(usage), minutes }
    }

    pub async fn run(&self, stop: &CancellationToken, show: impl Fn(Progress)) -> Result<Report> {
        if let Some((label, why)) =
            self.contenders.iter().find_map(|it| Some((&it.label, it.missing_model()?)))
        {
            bail!(tr!(
                "{label} needs a model to be drilled: {why}",
                "{label} を採点するにはモデルが必要です: {why}"
            ));
        }
        let mut tally = self.start();
        let stopped = loop {
            let round = match self.draw(&mut tally) {
                Ok(round) => round,
                Err(stopped) => break stopped,
            };
            let asked =
                round.iter().map(|(_, question)| self.ask(question, self.method(&tally, &question.exercise)));
            let Some(judged) = stop.run_until_cancelled(try_join_all(asked)).await else {
                break Stop::Interrupted;
            };
            for ((at, question), (answers, case)) in round.iter().zip(judged?) {
                tally.add(*at, question, &answers, case);
            }
            show(Progress { scenes: tally.cases.len(), tokens: tally.paid.total() });
            if tally.unheard.values().any(|&calls| calls >= MOST_UNHEARD) {
                break Stop::DeadEndpoint;
            }
            let may_stop = self.is_comparison && self.typed_to_ask(&tally).is_none();
            if may_stop && sampling::compare(&tally.strata, false, self.tried).verdict != Verdict::NotKnownYet
            {
                break Stop::Verdict;
            }
        };
        Ok(self.report(tally, stopped))
    }

    fn start(&self) -> Tally {
        let stratum = |questions: &Vec<Arc<Question>>| {
            // Real games and practice games each stand for a whole game.
            let by_origin =
                questions.iter().map(|it| (it.exercise.origin, it.exercise.weight)).into_grouping_map().sum();
            let weight = by_origin.into_values().fold(0.0, f64::max);
            let (scenes, first) = (questions.len(), &questions[0].exercise);
            let aim = if self.aims.contains(&(first.role, first.tool)) { NAMED } else { 1.0 };
            let relevance = aim * questions.iter().map(|it| it.relevance).sum::<f64>() / scenes as f64;
            Stratum {
                role: first.role,
                tool: first.tool,
                weight,
                relevance,
                scenes,
                drawn: 0,
                gaps: Vec::new(),
            }
        };
        Tally { strata: self.questions.iter().map(stratum).collect(), ..Tally::default() }
    }

    fn typed_to_ask(&self, tally: &Tally) -> Option<usize> {
        let is_typed = |question: &Arc<Question>| question.exercise.origin == Origin::Typed;
        self.questions
            .iter()
            .zip(&tally.strata)
            .position(|(questions, it)| questions.get(it.drawn).is_some_and(is_typed))
    }

    /// The next scenes, each with its stratum, or why there are none.
    fn draw(&self, tally: &mut Tally) -> Result<Vec<(usize, Arc<Question>)>, Stop> {
        let most = if self.is_comparison { MOST_SCENES } else { MOST_MARKED_SCENES };
        // Until one scene has been paid for, the provider's count of its tokens is a guess.
        let is_first = tally.estimated.total() == 0;
        let rate = if is_first { 1.0 } else { tally.used.total() as f64 / tally.estimated.total() as f64 };
        let (mut round, mut wanted, mut why) = (Vec::new(), tally.used, Stop::Scenes);
        while round.len() < ROUND && tally.strata.iter().map(|it| it.drawn).sum::<usize>() < most {
            let unmarked = || tally.strata.iter().position(|it| it.drawn == 0 && !self.is_comparison);
            let Some(at) =
                self.typed_to_ask(tally).or_else(unmarked).or_else(|| sampling::next(&tally.strata))
            else {
                break;
            };
            let question = &self.questions[at][tally.strata[at].drawn];
            let scaled = |tokens: u64| (tokens as f64 * rate * HEADROOM) as u64;
            let Usage { prompt_tokens, completion_tokens, .. } = question.usage();
            wanted = wanted
                + Usage {
                    prompt_tokens: scaled(prompt_tokens),
                    completion_tokens: scaled(completion_tokens),
                    cached_tokens: 0,
                };
            if prompt_tokens > 0 && !self.allowance.covers(wanted) {
                why = Stop::Budget;
                break;
            }
            tally.strata[at].drawn += 1;
            round.push((at, question.clone()));
            if is_first && prompt_tokens > 0 {
                break;
            }
        }
        if round.is_empty() { Err(why) } else { Ok(round) }
    }

    fn method(&self, tally: &Tally, exercise: &Exercise) -> Method {
        // To hide for a day is a plan, and to hide for ever is not. The strategy's later days show which this is.
        let reticence = |contender: usize| {
            let later = tally
                .cases
                .iter()
                .map(|(_, case)| case)
                .filter(|case| case.role == exercise.role && case.day > 1);
            let kept_back = later.filter_map(|case| case.answers[contender].keeps_back).collect_vec();
            (kept_back.iter().filter(|it| **it).count() as f64 + 0.5) / (kept_back.len() as f64 + 1.0)
        };
        let is_close = self.is_comparison && tally.cases.len() < CLOSELY_JUDGED;
        Method {
            games: if is_close { 3 * USUAL_GAMES } else { USUAL_GAMES },
            seed: dice(self.seed, &format!("playout {}", exercise.id)).random(),
            wants_marks: !self.is_comparison,
            reticence: (0..self.contenders.len()).map(reticence).collect(),
        }
    }

    async fn ask(&self, question: &Arc<Question>, method: Method) -> Result<(Vec<(Answer, Usage)>, Case)> {
        let free = Intent { key: String::new(), usage: Usage::default() };
        let asked = self.contenders.iter().enumerate().map(|(at, contender)| {
            contender.answer(
                question.exercise.request(),
                question.intents.get(at).unwrap_or(&free),
                &self.kept,
            )
        });
        let answers = join_all(asked).await;
        let (question, given) =
            (question.clone(), answers.iter().map(|(answer, _)| answer.clone()).collect_vec());
        let language = lang::current();
        let judging = move || lang::with(language, || judge(&question.exercise, &given, &method));
        Ok((answers, tokio::task::spawn_blocking(judging).await?))
    }

    fn yen(&self, usage: Usage) -> Option<f64> {
        estimate::yen(usage, &self.contenders[0].setup.settings)
    }

    fn report(&self, tally: Tally, stopped: Stop) -> Report {
        let mut comparison =
            sampling::compare(&tally.strata, matches!(stopped, Stop::Scenes | Stop::Budget), self.tried);
        let fell_back = |(_, case): &&(usize, Case)| case.answers.iter().all(|it| it.is_fallback);
        if stopped == Stop::DeadEndpoint
            || 2 * tally.cases.iter().filter(fell_back).count() > tally.cases.len()
        {
            comparison.verdict = Verdict::NotKnownYet;
        }
        let part = |(at, stratum): (usize, &Stratum)| {
            let cases = tally.cases.iter().filter(|(of, _)| *of == at).map(|(_, case)| case).collect_vec();
            let mark = |which: usize| {
                cases.iter().map(|case| case.answers[which].points).sum::<f64>() / cases.len() as f64
            };
            Some(Part {
                role: cases.first()?.role,
                tool: cases[0].tool,
                scenes: cases.len(),
                marks: (0..self.contenders.len()).filter(|_| !self.is_comparison).map(mark).collect(),
                gap: self.is_comparison.then(|| stratum.share()),
            })
        };
        let parts = tally.strata.iter().enumerate().filter_map(part).collect();
        // A strategy's worst answers are those that `rules` beats by the most.
        let interest = |case: &Case| if self.is_comparison { case.gap().abs() } else { case.gap() };
        Report {
            labels: self.contenders.iter().map(|it| it.label.clone()).collect(),
            comparison: self.is_comparison.then_some(comparison),
            parts,
            scenes: tally
                .cases
                .into_iter()
                .map(|(_, case)| case)
                .sorted_by(|a, b| interest(b).total_cmp(&interest(a)))
                .collect(),
            ties: self.ties,
            used: tally.used,
            tokens: tally.paid.total(),
            yen: self.yen(tally.paid),
            stopped,
            cause: tally.cause,
            seed: self.seed,
        }
    }
}

impl Tally {
    fn add(&mut self, at: usize, question: &Question, answers: &[(Answer, Usage)], case: Case) {
        self.estimated = self.estimated + question.usage();
        for (contender, ((answer, paid), intent)) in answers.iter().zip(&question.intents).enumerate() {
            (self.used, self.paid) = (self.used + answer.usage, self.paid + *paid);
            if answer.is_unheard && intent.usage.total() > 0 {
                *self.unheard.entry(contender).or_default() += 1;
                self.cause.clone_from(&answer.cause);
            } else if paid.total() > 0 {
                self.unheard.remove(&contender);
            }
        }
        // Marks have no lead to follow.
        if question.intents.len() > 1 {
            self.strata[at].gaps.push((question.exercise.game.clone(), case.gap()));
        }
        self.cases.push((at, case));
    }
}
