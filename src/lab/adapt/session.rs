//! One adaptation from its estimate to its offer, within one budget.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use super::briefing::Samples;
use super::calls::RecordedCalls;
use super::draft;
use super::offer::Offer;
use super::report::Adaptation;
use super::retelling::retell;
use super::trial::ReaderTrial;
use crate::lab::adviser;
use crate::lab::diagnosis::verify_models;
use crate::lab::drill::{Contender, Unanswered};
use crate::lab::estimate::Quote;
use crate::model::Usage;
use crate::model::purse::{Account, Allowance, Forecast, Halt};
use crate::player::{Player, Request, Source};
use crate::secrets::mask;
use crate::text::digest;
use crate::werewolf::shipped::ADAPT;

pub const USUAL_TOKENS: u64 = 200_000;
const MOST_ROUNDS: usize = 5;
/// What the estimate counts on.
const USUAL_ROUNDS: usize = 2;
/// A reader is written once a round, and sent back in the next.
const A_READER: Usage = Usage::of(1000, 1500);
const MAX_HINT_CHARS: usize = 60_000;
const MOST_FAULTS_SHOWN: usize = 10;

pub struct Adapter {
    player: Arc<Player>,
    writer: Contender,
    calls: RecordedCalls,
    hint: String,
    allowance: Allowance,
    /// What the estimate has worked out is not worked out again.
    samples: OnceCell<Samples>,
    trials: Mutex<HashMap<String, Arc<ReaderTrial>>>,
}

/// How far a run has come.
enum Progress {
    Done(Adaptation),
    /// The account would not pay for this request.
    Unpaid {
        request: Request,
        rounds: usize,
        last: Option<Arc<ReaderTrial>>,
    },
}

impl Adapter {
    /// Nothing is spent yet. `model` names another than the strategy's.
    pub fn new(
        player: Arc<Player>,
        calls: RecordedCalls,
        hint: &str,
        model: Option<String>,
        allowance: Allowance,
    ) -> Result<Adapter> {
        ensure!(
            hint.chars().nth(MAX_HINT_CHARS).is_none(),
            tr!(
                "the hint is over {MAX_HINT_CHARS} characters. Give only the part that describes the calls.",
                "ヒントが上限の {MAX_HINT_CHARS} 文字を超えています。呼び出しの形を説明した部分だけにしてください。"
            )
        );
        let hint = mask(&player.live().setup().settings.scrub(hint.trim().to_owned()));
        let writer = adviser::open(&player, ADAPT, model, None)?;
        Ok(Adapter {
            player,
            writer,
            calls,
            hint,
            allowance,
            samples: OnceCell::new(),
            trials: Mutex::default(),
        })
    }

    /// First goes as far as what is already paid for takes it.
    pub async fn cost(&self) -> Result<Quote> {
        let forecast = match self.proceed(&Account::closed(), drop).await? {
            Progress::Done(_) => Forecast::default(),
            Progress::Unpaid { request, rounds, .. } => {
                let asked = self.writer.cost_of(request);
                let round = Forecast { usage: asked.usage + A_READER, ..asked };
                round.scaled(USUAL_ROUNDS.min(MOST_ROUNDS - rounds) as f64)
            }
        };
        Ok(Quote::new(forecast, self.allowance, &self.player))
    }

    /// `show` is told of each stage as it begins.
    pub async fn run(&self, account: &Arc<Account>, show: impl Fn(String)) -> Result<Adaptation> {
        let adaptation = match self.proceed(account, show).await? {
            Progress::Done(adaptation) => adaptation,
            Progress::Unpaid { rounds, last, .. } => {
                let headline = match account.halt() {
                    Some(Halt::DailyShare) => Halt::DailyShare.explain(),
                    Some(Halt::Stopped) => adviser::interrupted(),
                    Some(Halt::Limit) | None => tr!(
                        "The limit was reached before a reader was proved. With a higher one, it goes on from here.",
                        "「読み取り」が検証に通る前に、上限に達しました。上限を増やすと、続きから進みます。"
                    ),
                };
                Adaptation { headline, rounds, ..refused(&last.unwrap_or_default()) }
            }
        };
        let paid = account.paid();
        Ok(Adaptation { tokens: paid.tokens, yen: paid.yen, ..adaptation })
    }

    async fn proceed(&self, account: &Arc<Account>, show: impl Fn(String)) -> Result<Progress> {
        let strategy = self.player.live().setup().strategy;
        show(tr!("Reading the recorded calls", "記録した呼び出しを読んでいます"));
        if self.calls.each(|_, _| {})? == 0 {
            let headline = tr!(
                "Every recorded call has jinro's own shape, and is read exactly. Run this after a game with the contest's game master.",
                "記録した呼び出しはすべて jinro 標準の形式で、そのまま正確に読めます。大会のゲームマスターと対戦したあとで実行してください。"
            );
            return Ok(Progress::Done(Adaptation { headline, is_needless: true, ..Adaptation::default() }));
        }
        let present = strategy.reader.as_ref().map(|it| it.source.clone());
        let mut last = None;
        for (reader, is_enough) in self.known_readers(present.clone()) {
            let trial = self.try_out(&reader)?;
            if trial.flaws.is_empty() && is_enough {
                return Ok(Progress::Done(self.proved(reader, present.as_ref(), &trial)?));
            }
            last.get_or_insert((reader, trial));
        }

        let samples = self.samples.get_or_try_init(async || Samples::of(&self.calls)).await?;
        ensure!(
            !samples.is_empty(),
            tr!("the calls are too large to show.", "呼び出しが大きすぎて、モデルに見せられません。")
        );
        let mut has_verified = false;
        for round in 1..=MOST_ROUNDS {
            let drafted = last.as_ref().map(|(reader, trial)| (&**reader, &**trial));
            let mut briefing = samples.briefing(&self.hint, strategy.language.code(), drafted);
            // Otherwise a draft that comes twice would be answered from the kept reply for ever.
            briefing["round"] = round.into();
            let request = Request { is_private: true, ..Request::new("adapt", briefing) };
            show(tr!("Asking the model for draft {round}", "モデルが {round} 回目の案を書いています"));
            let Some(reply) = self.ask(&request, account, &mut has_verified).await? else {
                return Ok(Progress::Unpaid {
                    request,
                    rounds: round - 1,
                    last: last.map(|(_, trial)| trial),
                });
            };
            show(tr!("Proving draft {round}", "{round} 回目の案を検証しています"));
            let reader = draft::in_reply(&reply);
            let trial = self.try_out(&reader)?;
            if trial.flaws.is_empty() {
                Offer { reader: reader.clone(), hint: digest(&self.hint) }.keep(&self.player);
                return Ok(Progress::Done(Adaptation {
                    rounds: round,
                    ..self.proved(reader, present.as_ref(), &trial)?
                }));
            }
            last = Some((reader, trial));
        }
        let headline = tr!(
            "None of {MOST_ROUNDS} drafts could be proved, so none is offered. Try a stronger model, or give the organiser's description as a hint.",
            "{MOST_ROUNDS} 回の案がどれも検証に通らなかったため、提案はありません。もっと賢いモデルを指定するか、主催者の資料をヒントとして渡してください。"
        );
        let trial = last.map(|(_, trial)| trial).unwrap_or_default();
        Ok(Progress::Done(Adaptation { headline, rounds: MOST_ROUNDS, ..refused(&trial) }))
    }

    /// The strategy's own and the last that was offered, each with whether it will do if it is proved. A hint may tell
    /// of what no call has shown yet, so a reader that was written without it will not.
    fn known_readers(&self, present: Option<String>) -> Vec<(String, bool)> {
        let offer = Offer::kept(&self.player);
        if self.hint.is_empty() {
            return present
                .into_iter()
                .chain(offer.map(|it| it.reader))
                .map(|reader| (reader, true))
                .collect();
        }
        let offer = offer.filter(|it| it.hint == digest(&self.hint)).map(|it| (it.reader, true));
        offer.into_iter().chain(present.map(|reader| (reader, false))).collect()
    }

    /// `None` if the account will not pay.
    async fn ask(
        &self,
        request: &Request,
        account: &Arc<Account>,
        has_verified: &mut bool,
    ) -> Result<Option<String>> {
        if let Some(why) = self.writer.missing_model() {
            bail!(tr!(
                "writing a reader needs a model: {why}",
                "「読み取り」を書くにはモデルが必要です: {why}"
            ));
        }
        if account.halt().is_none() && !std::mem::replace(has_verified, true) {
            verify_models(&[&self.writer.player], account).await?;
        }
        let unanswered = |cause: &str| {
            anyhow!(tr!("the model did not answer: {cause}", "モデルが答えませんでした: {cause}"))
        };
        match self.writer.ask_once(request.clone(), account).await {
            Ok(answer) if answer.source == Source::Model => Ok(Some(answer.text)),
            // A reply with nothing in it is a draft like any other, so that the next round asks anew.
            Ok(_) => Ok(Some(String::new())),
            Err(Unanswered::Unpaid) => Ok(None),
            Err(Unanswered::Outage(cause)) => Err(unanswered(&cause)),
        }
    }

    fn try_out(&self, reader: &str) -> Result<Arc<ReaderTrial>> {
        if let Some(trial) = self.trials.lock().get(reader) {
            return Ok(trial.clone());
        }
        let trial = match draft::compile(reader) {
            Ok(compiled) => ReaderTrial::run(&compiled, &self.calls)?,
            Err(why) => ReaderTrial::of_malformed(&why),
        };
        Ok(self.trials.lock().entry(reader.to_owned()).or_insert(trial.into()).clone())
    }

    fn proved(&self, reader: String, present: Option<&String>, trial: &ReaderTrial) -> Result<Adaptation> {
        let is_needless = present.is_some_and(|it| it.trim() == reader.trim());
        let ReaderTrial { calls, games, .. } = *trial;
        let headline = if is_needless {
            tr!(
                "The strategy's reader reads all {calls} recorded calls of {games} games, and passes every check.",
                "今の「読み取り」は、記録した {games} 対戦・{calls} 回の呼び出しすべてで検証に通りました。"
            )
        } else {
            draft::placed(&reader, &self.player)?;
            tr!(
                "A reader is proved on all {calls} recorded calls of {games} games.",
                "「読み取り」ができました。記録した {games} 対戦・{calls} 回の呼び出しすべてで検証に通っています。"
            )
        };
        let mut story = trial.fullest_game.as_ref().map(retell).unwrap_or_default();
        // No call can show whether the game master takes that.
        story.push(match trial.coverage.answers_by_id {
            true => tr!("Targets are answered by their ids.", "投票先などは、名前ではなく ID で答えます。"),
            false => tr!("Targets are answered by their names.", "投票先などは、名前で答えます。"),
        });
        Ok(Adaptation {
            headline,
            reader: Some(reader).filter(|_| !is_needless),
            is_needless,
            calls,
            games,
            story,
            left: trial.left.clone(),
            unseen_roles: trial.coverage.unseen_roles(),
            unseen_tools: trial.coverage.unseen_tools(),
            unseen_facts: trial.coverage.unseen_facts(),
            ..Adaptation::default()
        })
    }
}

fn refused(trial: &ReaderTrial) -> Adaptation {
    let faults = trial.flaws.iter().take(MOST_FAULTS_SHOWN).map(|(flaw, _)| flaw.describe());
    Adaptation { faults: faults.collect(), calls: trial.calls, games: trial.games, ..Adaptation::default() }
}
