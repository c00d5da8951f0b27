//! Sees a run that pays a model through: it shows its progress, and obeys Ctrl-C.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::common::note;
use super::show::so_far;
use crate::console;
use crate::model::purse::{Account, Allowance};
use crate::settings::Settings;

const REFRESH: Duration = Duration::from_millis(200);

/// The flags of a command that pays a model, and spends at most `USUAL` tokens unless told otherwise.
#[derive(clap::Args)]
pub struct SpendArgs<const USUAL: u64> {
    #[arg(long, value_name = "N", help = tr!("Spend no more tokens than this, this time (default: {})", "今回使うトークンの上限（省くと {}）", USUAL))]
    max_tokens: Option<u64>,
    #[arg(long, value_name = "YEN", help = tr!("Spend no more yen than this", "使う金額（円）の上限"))]
    max_yen: Option<f64>,
    #[arg(long, help = tr!("Only show what it would cost", "見積もりだけを表示する"))]
    pub estimate: bool,
}

impl<const USUAL: u64> SpendArgs<USUAL> {
    pub fn allowance(&self, settings: &Settings) -> Result<Allowance> {
        Ok(Allowance::new(self.max_tokens, self.max_yen, settings)?.or_usual(USUAL))
    }

    pub fn is_given(&self) -> bool {
        self.estimate || self.max_tokens.is_some() || self.max_yen.is_some()
    }
}

/// Sees `work` through, with a spinner that shows the stage which it last told of, and what has been paid.
pub async fn in_stages<T>(
    account: &Arc<Account>,
    work: impl AsyncFnOnce(&dyn Fn(String)) -> Result<T>,
) -> Result<T> {
    let spinner =
        ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{spinner} {prefix}  {msg}")?);
    let show_stage = |stage| spinner.set_prefix(stage);
    let outcome =
        see_through(account, work(&show_stage), || spinner.set_message(so_far(account.paid()))).await;
    spinner.finish_and_clear();
    outcome
}

/// Sees `work` through, calling `show` now and then. Ctrl-C stops `account`.
pub async fn see_through<T>(account: &Arc<Account>, work: impl Future<Output = T>, show: impl Fn()) -> T {
    let stopping = account.clone();
    tokio::spawn(async move {
        for press in 1.. {
            if tokio::signal::ctrl_c().await.is_err() {
                return;
            }
            match press {
                1 => note(&tr!(
                    "Stopping once the requests in flight are answered. Ctrl-C again drops them, though they may be billed.",
                    "送信済みのリクエストの返事を待ってから止めます。もう一度 Ctrl-C を押すと待たずに止めますが、その分も課金されることがあります。"
                )),
                2 => {}
                _ => std::process::exit(130),
            }
            stopping.stop();
        }
    });
    let watch = async {
        loop {
            show();
            tokio::time::sleep(REFRESH).await;
        }
    };
    let outcome = tokio::select! { outcome = work => outcome, never = watch => never };
    console::flush();
    outcome
}
