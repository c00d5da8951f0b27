//! A strategy in a drill: what it would send in a scene, and what it answers.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::answers::{Answer, KeptAnswers, outage};
use crate::authoring::preview;
use crate::lab::unsaved;
use crate::model::Endpoint;
use crate::model::purse::{Account, Forecast, Tab};
use crate::player::{Player, Request, Source, Stage};
use crate::problem::Problem;
use crate::records::Archive;
use crate::strategy::{DEFAULT_FILE, Setup};
use crate::text::digest;
use crate::werewolf::Werewolf;

#[derive(Clone)]
pub struct Contender {
    pub label: String,
    pub player: Arc<Player>,
    pub setup: Setup,
}

/// What a strategy would do in a scene, known without asking.
#[derive(Default)]
pub struct PlannedRequest {
    /// A hash of all that decides the answer: the requests and how replies are read, or else the template's answer.
    pub key: String,
    pub cost: Forecast,
    /// Of the prompts, by jinro's own count. Unlike the cost, this is the same in every run.
    pub tokens: u64,
    thoughts: usize,
    fallback: Option<String>,
}

/// Why a scene has no answer.
pub enum Unanswered {
    /// The account will not pay for it.
    Unpaid,
    /// With its cause.
    Outage(String),
}

impl PlannedRequest {
    pub fn is_free(&self) -> bool {
        self.cost.usage.total() == 0
    }
}

impl Contender {
    pub fn new(label: &str, player: Arc<Player>) -> Contender {
        Contender { label: label.to_owned(), setup: player.live().setup(), player }
    }

    /// `player`'s strategy as it would be if its own file held `text`.
    pub fn of_text(label: &str, player: &Player, text: &str) -> Result<Contender, Vec<Problem>> {
        let path = player.live().origin().path().unwrap_or(Path::new(DEFAULT_FILE)).to_owned();
        Ok(Contender::new(label, unsaved::open(&path, [(&*path, text)], player.folder())?))
    }

    pub fn cost_of(&self, request: Request) -> Forecast {
        self.plan_request(request).0.cost
    }

    /// Of its prompts. Unlike the cost, this is the same in every run.
    pub fn tokens_of(&self, request: Request) -> u64 {
        self.plan_request(request).0.tokens
    }

    /// Asks outside a drill, with the same cache of answers.
    pub async fn ask_once(&self, request: Request, account: &Arc<Account>) -> Result<Answer, Unanswered> {
        let (planned, _) = self.plan_request(request.clone());
        self.answer(|| request, &planned, &KeptAnswers::open(self.player.folder()), account).await
    }

    /// So that the next such request is asked anew.
    pub fn forget_answer_to(&self, request: Request) {
        KeptAnswers::open(self.player.folder()).forget(&self.plan_request(request).0.key);
    }

    /// Why a strategy that is written for a model has none.
    pub fn missing_model(&self) -> Option<String> {
        let asking = self.setup.strategy.plans().filter(|plan| plan.asks_model());
        let endpoints = asking
            .flat_map(|plan| &plan.models)
            .map(|model| Endpoint::resolve(model, &self.setup.settings))
            .collect_vec();
        if endpoints.iter().any(Result::is_ok) {
            return None;
        }
        endpoints.into_iter().find_map(Result::err)
    }

    /// Also gives the text of the requests.
    pub(super) fn plan_request(&self, request: Request) -> (PlannedRequest, String) {
        let Setup { strategy, settings, .. } = &self.setup;
        let preview = preview(&Werewolf, strategy, request).unwrap_or_default();
        let text =
            preview.requests.iter().flat_map(|(_, messages)| messages).map(|it| &it.content).join("\n");
        let reading = match preview.plan() {
            Some(plan) if !preview.requests.is_empty() => {
                let endpoints =
                    plan.models.iter().filter_map(|model| Endpoint::resolve(model, settings).ok());
                let models = endpoints.map(|it| json!([it.address(), it.model, it.options])).collect_vec();
                let known = json!([
                    models,
                    preview.requests,
                    plan.max_chars,
                    strategy.forbidden_words,
                    strategy.deadline
                ]);
                let later = preview.after_thinking("…");
                if later.is_empty() { known } else { json!([known, later]) }
            }
            _ => json!([preview.template_answer]),
        };
        // With no permission, the key is that of answers that were kept before there were any.
        let key = digest(json!([reading, preview.failures.len()]).to_string() + &preview.allowed().join(" "));
        let planned = PlannedRequest {
            key,
            cost: self.player.purse().forecast(&preview.purchases(settings, false)),
            tokens: preview.estimated_tokens(),
            thoughts: preview.requests.iter().filter(|(stage, _)| *stage == Stage::Think).count(),
            fallback: preview.template_answer,
        };
        (planned, text)
    }

    pub(super) async fn answer(
        &self,
        request: impl FnOnce() -> Request,
        planned: &PlannedRequest,
        kept: &KeptAnswers,
        account: &Arc<Account>,
    ) -> Result<Answer, Unanswered> {
        let settings = &self.setup.settings;
        if planned.is_free() {
            return Ok(Answer::of(&*self.player.answer(request()).await, settings));
        }
        if let Some(mut known) = kept.get(&planned.key) {
            // Strategies that differ only in their fallbacks share the model's replies.
            if let Some(own) = planned.fallback.as_ref().filter(|_| known.source == Source::Fallback) {
                known.text.clone_from(own);
            }
            return Ok(known);
        }
        if account.halt().is_some() {
            return Err(Unanswered::Unpaid);
        }
        let tab = Tab::alone(account);
        let record = self.player.answer(request().charged_to(&tab)).await;
        let outage = outage(&record, planned.thoughts).filter(|_| tab.is_whole());
        if outage.is_some() {
            tab.cut_short();
        }
        if !tab.close() {
            return Err(outage.map_or(Unanswered::Unpaid, |cause| Unanswered::Outage(settings.scrub(cause))));
        }
        let answer = Answer::of(&record, settings);
        kept.keep(&planned.key, &answer);
        Ok(answer)
    }
}

/// The version of `player`'s file that was last loaded before the present one.
pub fn previous(player: &Player, path: &Path) -> Option<Contender> {
    let now = player.live().setup().strategy;
    let archive = Archive::new(player.folder());
    let version = archive.before(path, &now)?;
    let texts = archive.texts(&version);
    let paths = now.sources.iter().filter_map(|(origin, _)| origin.path());
    let before = unsaved::open(path, paths.zip(texts.iter().map(String::as_str)), player.folder()).ok()?;
    let label = tr!("the version before ({version})", "ひとつ前の版（{version}）");
    Some(Contender::new(&label, before))
}
