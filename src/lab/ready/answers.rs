//! The lines about the strategy and its models.

use std::sync::Arc;

use itertools::Itertools;

use super::line::{CheckLine, CheckSubject};
use crate::arena::CONTEST_TIME_LIMIT;
use crate::lab::adviser::why_halted;
use crate::lab::audition::Take;
use crate::lab::check::Checkup;
use crate::lab::diagnosis::diagnose;
use crate::lab::drill::Contender;
use crate::model::Endpoint;
use crate::model::purse::Account;
use crate::problem::Severity;
use crate::text::excerpt;

/// An answer that takes more than this share of its deadline leaves no time for one retry.
const SAFE_SHARE: f64 = 0.5;

pub fn strategy(contender: &Contender, Checkup { scenes, failures, .. }: &Checkup) -> CheckLine {
    let name = excerpt(&contender.setup.strategy.name, 60);
    let problems = contender.player.live().problems();
    let warnings = problems.iter().filter(|it| it.severity == Severity::Warning).count();
    let see_check = tr!(
        "Mend it. The editor, or `jinro check`, shows where.",
        "直してください。場所は編集画面か jinro check に出ます。"
    );
    match failures.first() {
        Some(failure) => CheckSubject::Strategy.fails(
            tr!(
                "A template of {name} fails: {failure}",
                "{name} の文章に、動かない部分があります: {failure}"
            ),
            see_check,
        ),
        None if warnings > 0 => CheckSubject::Strategy.advice(
            tr!("{name} has {warnings} warnings.", "{name} には、注意が {warnings} 件あります。"),
            see_check,
        ),
        None => CheckSubject::Strategy.holds(tr!(
            "{name} renders in {scenes} scenes.",
            "{name} は、{scenes} 通りの場面で問題なく動きます。"
        )),
    }
}

/// Whether each tool was answered, in time, and at the rate.
pub fn of_takes(contender: &Contender, takes: &[Take], account: &Arc<Account>) -> Vec<CheckLine> {
    let tools =
        |takes: &[&Take]| takes.iter().map(|it| it.staging.tool.label()).unique().join(&tr!(", ", "、"));
    if takes.iter().any(|it| it.is_unpaid) {
        let text = tr!("Not every tool was tested.", "すべての場面は試せませんでした。");
        return vec![CheckSubject::Answers.fails(text, why_halted(account))];
    }
    let asked = takes.iter().filter(|it| !it.record.attempts.is_empty()).collect_vec();
    let failed = takes.iter().filter(|it| !it.is_sound()).collect_vec();
    let answers = match failed.first() {
        Some(first) => CheckSubject::Answers.fails(
            tr!(
                "The strategy's model gave no answer to {}: {}",
                "{}に、作戦のモデルが答えませんでした: {}",
                tools(&failed),
                excerpt(&contender.setup.settings.scrub(first.cause()), 300)
            ),
            tr!(
                "Mend that cause, or use another model. `jinro doctor` tests the connection.",
                "その原因を直すか、別のモデルにしてください。接続は「設定」か jinro doctor で確かめられます。"
            ),
        ),
        None if asked.iter().any(|it| it.was_cut()) => CheckSubject::Answers.fails(
            tr!(
                "Late in a game of 13, the prompt is too long for the model, and it answers only with older talk left out.",
                "13人戦の終盤では、プロンプトがモデルには長すぎて、古い会話を省かないと答えられません。"
            ),
            tr!("Use a model that takes longer prompts.", "もっと長い入力を読めるモデルにしてください。"),
        ),
        None if asked.is_empty() => CheckSubject::Answers.holds(tr!(
            "Every tool is answered, with no model.",
            "すべての場面に、モデルを使わずに答えます。"
        )),
        None => CheckSubject::Answers.holds(tr!(
            "Every tool was answered, late in a game of 13. The model answered {}.",
            "13人戦の終盤の長さで、すべての場面に答えました。モデルが答えたのは{}です。",
            tools(&asked)
        )),
    };
    let timed = asked.iter().copied().filter(|it| it.is_sound()).collect_vec();
    [Some(answers), time(contender, &timed), rate(&asked)].into_iter().flatten().collect()
}

fn time(contender: &Contender, answered: &[&Take]) -> Option<CheckLine> {
    let slowest = answered.iter().map(|it| it.record.seconds).reduce(f64::max)?;
    let deadline = contender.setup.strategy.deadline.as_secs_f64();
    let limit = CONTEST_TIME_LIMIT.as_secs_f64();
    let text = tr!(
        "The slowest answer took {slowest:.1} s, and the deadline is {deadline:.0} s.",
        "いちばん遅い答えは {slowest:.1} 秒で、締め切りは {deadline:.0} 秒です。"
    );
    Some(if deadline >= limit {
        CheckSubject::Time.fails(
            text,
            tr!(
                "The contest waits {limit:.0} s, so a fallback would come too late. Write `deadline: 100`.",
                "大会は {limit:.0} 秒しか待たないため、予備の答えが間に合いません。作戦に「deadline: 100」と書いてください。"
            ),
        )
    } else if slowest > SAFE_SHARE * deadline {
        CheckSubject::Time.fails(
            text,
            tr!(
                "That leaves no time to ask again. Use a faster model, less reasoning, or no `think`.",
                "聞き直す時間が残りません。速いモデルにするか、思考や think を減らしてください。"
            ),
        )
    } else {
        CheckSubject::Time.holds(text)
    })
}

fn rate(asked: &[&Take]) -> Option<CheckLine> {
    let at_once = asked.len().checked_sub(1).filter(|count| *count > 0)?;
    let refused = asked.iter().flat_map(|it| &it.record.attempts).filter(|it| it.is_rate_limited).count();
    Some(match refused {
        0 => CheckSubject::Rate.holds(tr!(
            "{at_once} calls at once met no rate limit. How many the contest sends at once is not known.",
            "同時に {at_once} 件送っても、回数制限にかかりませんでした。大会が同時に何件送るかは分かっていません。"
        )),
        _ => CheckSubject::Rate.fails(
            tr!(
                "With {at_once} calls at once, the endpoint's rate limit refused {refused} requests.",
                "同時に {at_once} 件送ると、接続先の回数制限で {refused} 回断られました。"
            ),
            tr!(
                "Raise the limit with your provider, or use a model that has a higher one.",
                "契約の上限を上げるか、制限のゆるいモデルにしてください。"
            ),
        ),
    })
}

/// `None` for a strategy that asks no model.
pub async fn backup(Contender { player, setup, .. }: &Contender) -> Option<CheckLine> {
    let plans = setup.strategy.plans().filter(|plan| plan.asks_model()).collect_vec();
    plans.first()?;
    let Some(spec) = plans.iter().find_map(|plan| plan.models.get(1)) else {
        return Some(CheckSubject::Backup.advice(
            tr!(
                "There is no backup model, so in an outage the fallbacks answer.",
                "予備のモデルがないため、障害のときは予備の答えで対戦します。"
            ),
            tr!(
                "Write `backup_model:` in the strategy, best with another provider.",
                "作戦に「backup_model:」を書いてください。別の会社のものだと安心です。"
            ),
        ));
    };
    let tested = match Endpoint::resolve(spec, &setup.settings) {
        Ok(endpoint) => diagnose(&endpoint, &setup.settings, player.purse()).await,
        Err(why) => Err(why),
    };
    Some(match tested.map_err(|why| setup.settings.scrub(why)) {
        Ok(answered) => {
            CheckSubject::Backup.holds(tr!("The backup: {answered}.", "予備のモデル: {answered}。"))
        }
        Err(why) => CheckSubject::Backup.fails(
            tr!("The backup model does not answer: {why}", "予備のモデルが答えません: {why}"),
            tr!("Mend it, or remove `backup_model`.", "直すか、作戦の「backup_model」を消してください。"),
        ),
    })
}
