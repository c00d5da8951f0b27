//! What every command that pays a model does: show the quote, obey Ctrl-C, and say what was paid.

use std::sync::Arc;
use std::time::Duration;

use indicatif::HumanCount;
use itertools::Itertools;

use super::common::note;
use super::show::{price, yen_digits};
use crate::console;
use crate::lab::estimate::Quote;
use crate::model::purse::{Account, Paid};

const REFRESH: Duration = Duration::from_millis(200);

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

/// For a progress bar.
pub fn so_far(Paid { tokens, yen, is_waiting, .. }: Paid) -> String {
    let waiting = if is_waiting {
        tr!(", waiting for live play", "、本番を優先して待機中")
    } else {
        String::new()
    };
    tr!("{} tokens{}{waiting}", "{} トークン{}{waiting}", HumanCount(tokens), price(yen))
}

pub fn paid(Paid { tokens, yen, is_estimated, .. }: Paid) -> String {
    let tokens = HumanCount(tokens);
    let price = price(yen);
    let mut text =
        tr!("Paid this time: {tokens} tokens{price}.", "今回使ったのは {tokens} トークン{price}。");
    if is_estimated {
        text += &tr!(
            " The endpoint did not report all of that, so it is an estimate. A limit counts such requests at their worst.",
            "接続先が使用量を知らせなかった分は推定です。上限に対しては、その分を最大の値で数えています。"
        );
    }
    text
}

/// `headline`, and then what the quote rests on and where the run will stop.
pub fn quoted(headline: String, quote: &Quote) -> String {
    let Quote { tokens, yen, is_guess, limit, yen_limit, warning } = quote;
    if *tokens == 0 {
        return headline;
    }
    let limit = limit.map(|limit| tr!("{} tokens", "{} トークン", HumanCount(limit)));
    let yen_limit = yen_limit.map(|yen| tr!("{yen:.0$} yen", "{yen:.0$} 円", yen_digits(yen)));
    let limits = limit.into_iter().chain(yen_limit).join(&tr!(" or ", "か "));
    let limits =
        (!limits.is_empty()).then(|| tr!("It never passes {limits}.", "{limits}を超える前に止まります。"));
    let hint = yen.is_none().then(|| {
        tr!(
            "To see yen, set JINRO_YEN_INPUT and JINRO_YEN_OUTPUT.",
            "円で見るには、JINRO_YEN_INPUT と JINRO_YEN_OUTPUT を設定してください。"
        )
    });
    [Some(headline), is_guess.then(guess), limits, warning.clone(), hint].into_iter().flatten().join("\n")
}

pub fn guess() -> String {
    tr!(
        "That is a guess, as this model has no recorded usage yet. Hidden reasoning can make each answer several times dearer.",
        "このモデルの使用量の記録がまだないため、これは推測です。見えない思考の分だけ、1回の答えが数倍高くなることがあります。"
    )
}
