//! The last question before the contest: can I enter like this?

mod answers;
mod calls;
mod choice;
mod line;
mod server;

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow, ensure};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

pub use self::choice::CandidateRow;
use self::choice::EntryChoice;
use self::line::CheckSubject;
pub use self::line::{CheckLine, CheckState};
use super::audition::{self, Take};
use super::check::check;
use super::drill::Contender;
use super::estimate::{self, ContestCost, Quote};
use super::unsaved;
use crate::model::purse::{Account, Allowance, Forecast};
use crate::player::{Player, Source};
use crate::problem::Problem;
use crate::strategy::Origin;
use crate::text::excerpt;

/// One strategy takes a small part of this. The rest is for drilling several.
pub const USUAL_TOKENS: u64 = 800_000;
const MOST_CANDIDATES: usize = 6;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Readiness {
    pub is_ready: bool,
    /// These three and the lines are of the one that is chosen, or else of the first.
    pub contest_tokens: u64,
    pub contest_yen: Option<f64>,
    pub daily_limit_to_set: u64,
    pub lines: Vec<CheckLine>,
    /// Empty with only one.
    pub candidates: Vec<CandidateRow>,
    pub choice: Option<EntryChoice>,
    /// What must be said beside the candidates.
    pub caveat: Option<String>,
}

/// What the check itself will cost, and what the contest will.
#[derive(Serialize)]
pub struct ReadyEstimate {
    #[serde(flatten)]
    pub quote: Quote,
    /// Of the first candidate.
    pub contest_tokens: u64,
    pub contest_yen: Option<f64>,
}

pub struct Inspection {
    contenders: Vec<Contender>,
    /// Where the candidates differ in their models, which one set of prices cannot tell apart.
    names_models: bool,
    allowance: Allowance,
    /// Where this process listens, if it is the player.
    pub bound: Option<SocketAddr>,
}

impl Readiness {
    pub fn of_broken_strategy(problems: String) -> Readiness {
        let cure =
            tr!("Mend it. `jinro check` says more.", "直してください。くわしくは jinro check に出ます。");
        Readiness { lines: vec![CheckSubject::Strategy.fails(problems, cure)], ..Readiness::default() }
    }
}

impl Inspection {
    /// Each of `players` is a candidate with each of `models`, or with its own. Nothing is spent yet.
    pub fn new(players: &[Arc<Player>], models: &[String], allowance: Allowance) -> Result<Inspection> {
        let mut contenders = Vec::new();
        for player in players {
            if models.is_empty() || !player.live().setup().strategy.uses_model() {
                contenders.push(Contender::new(&player.live().origin().label(), player.clone()));
            } else {
                contenders.extend(
                    models.iter().map(|model| with_model(player, model)).collect::<Result<Vec<_>>>()?,
                );
            }
        }
        let contenders = contenders.into_iter().unique_by(|it| it.label.clone()).collect_vec();
        ensure!(
            contenders.len() <= MOST_CANDIDATES,
            tr!(
                "at most {MOST_CANDIDATES} candidates can be compared",
                "比べられる候補は {MOST_CANDIDATES} 通りまでです"
            )
        );
        Ok(Inspection { contenders, names_models: !models.is_empty(), allowance, bound: None })
    }

    /// Several candidates are taken to be drilled as far as the limit.
    pub fn estimate(&self) -> ReadyEstimate {
        let of_late_calls = |it: &Contender| audition::cost(it, &audition::late_scenes(it));
        let late: Forecast = self.contenders.iter().map(of_late_calls).sum();
        let times = self.allowance.times(late.usage);
        let times = if self.contenders.len() > 1 && times.is_finite() { times } else { times.min(1.0) };
        let first = &self.contenders[0].player;
        let contest = estimate::contest(first);
        ReadyEstimate {
            quote: Quote::new(late.scaled(times), self.allowance, first),
            contest_tokens: contest.usage.total(),
            contest_yen: contest.yen,
        }
    }

    pub async fn run(&self, account: &Arc<Account>, show: &dyn Fn(String)) -> Result<Readiness> {
        let mut rows = Vec::new();
        let mut own_lines = Vec::new();
        for contender in &self.contenders {
            show(tr!("Asking {}", "{} に聞いています", contender.label));
            let takes = audition::ask_all(contender, &audition::late_scenes(contender), account).await;
            let checkup = check(&contender.player, None).map_err(Error::msg)?;
            let mut lines = vec![answers::strategy(contender, &checkup)];
            lines.extend(answers::of_takes(contender, &takes, account));
            let cost = checkup.cost.unwrap_or_else(|| estimate::contest(&contender.player));
            rows.push(row(contender, &takes, &cost, all_hold(&lines)));
            own_lines.push(lines);
        }
        let mut chosen = None;
        if rows.len() > 1 {
            choice::drill(&self.contenders, &mut rows, self.allowance.less(account.usage()), account, show)
                .await?;
            chosen = choice::choose(&rows);
        } else {
            rows.clear();
        }

        let at = chosen.as_ref().map_or(0, |(at, _)| *at);
        let contender = &self.contenders[at];
        let settings = &contender.setup.settings;
        let cost = estimate::contest(&contender.player);
        let contest_tokens = cost.usage.total();
        let mut lines = own_lines.swap_remove(at);
        lines.extend(answers::backup(contender).await);
        lines.extend(calls::lines(contender));
        lines.extend(server::cost(&cost, settings));
        lines.push(server::token(settings));
        lines.push(server::address(self.bound, settings));
        lines.push(server::disk(contender.player.folder(), contest_tokens, settings));
        Ok(Readiness {
            is_ready: all_hold(&lines),
            contest_tokens,
            contest_yen: cost.yen,
            daily_limit_to_set: server::limit_to_set(contest_tokens),
            lines,
            candidates: rows,
            choice: chosen.map(|(_, choice)| choice),
            caveat: self.names_models.then(|| {
                tr!(
                    "A model that is named here plays only once the settings or the strategy name it. Yen are at your one set of prices, so compare each model's own.",
                    "ここで指定したモデルは、「設定」か作戦に書くまで対戦には使われません。金額はどれも同じ単価で計算しているので、モデルごとの単価も見比べてください。"
                )
            }),
        })
    }
}

fn all_hold(lines: &[CheckLine]) -> bool {
    lines.iter().all(|line| line.state != CheckState::Fails)
}

/// A child of the strategy that only names the model. It is never written to the disk.
fn with_model(player: &Player, model: &str) -> Result<Contender> {
    let origin = player.live().origin();
    let (parent, child) = match &origin {
        Origin::File(path) => (
            json!(path.file_name().map(|it| it.to_string_lossy())),
            path.with_added_extension("with-model.yaml"),
        ),
        Origin::Shipped(name) => (json!(name), Path::new("with-model.yaml").to_owned()),
    };
    let text = json!({"extends": parent, "model": {"name": model}}).to_string();
    let opened = unsaved::open(&child, [(&*child, &*text)], player.folder());
    let opened = opened.map_err(|problems| anyhow!(Problem::list(&problems)))?;
    Ok(Contender::new(&format!("{} ({})", origin.label(), excerpt(model, 60)), opened))
}

fn row(contender: &Contender, takes: &[Take], cost: &ContestCost, answers: bool) -> CandidateRow {
    let timed =
        takes.iter().filter(|it| it.record.source == Source::Model).map(|it| it.record.seconds).collect_vec();
    CandidateRow {
        label: contender.label.clone(),
        marks: None,
        seconds: (!timed.is_empty()).then(|| timed.iter().sum::<f64>() / timed.len() as f64),
        fallbacks: takes.iter().filter(|it| it.record.source == Source::Fallback).count(),
        calls: takes.len(),
        contest_tokens: cost.usage.total(),
        contest_yen: cost.yen,
        answers,
        beaten_by: Vec::new(),
    }
}
