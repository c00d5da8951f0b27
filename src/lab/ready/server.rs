//! The lines about the money, the door and the disk.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::Path;

use chrono::Local;
use indicatif::HumanCount;

use super::line::{CheckLine, CheckSubject};
use crate::arena::contest;
use crate::lab::estimate::ContestCost;
use crate::model::purse::PRACTICE_PERCENT;
use crate::player::log_limit;
use crate::settings::Settings;
use crate::settings::address::{DEFAULT_ADDRESS, base_url, full_address, is_in_container};

const JAPAN_OFFSET_HOURS: i32 = 9;
const SHORTEST_TOKEN: usize = 16;
/// A record holds the call and its prompt, each of up to three bytes a token, and the reply.
const LOG_BYTES_A_TOKEN: u64 = 8;
/// For the calls that ask no model, and all else in the log folder.
const OTHER_BYTES: u64 = 100 << 20;

pub fn cost(cost: &ContestCost, settings: &Settings) -> Vec<CheckLine> {
    let tokens = cost.usage.total();
    if tokens == 0 {
        return vec![
            CheckSubject::Cost.holds(tr!("The contest costs nothing.", "大会の費用はかかりません。")),
        ];
    }
    let shown = HumanCount(tokens.next_multiple_of(10_000));
    let price = cost.yen.map(|yen| tr!(", or {yen:.0} yen", "、約 {yen:.0} 円")).unwrap_or_default();
    let guess =
        if cost.is_guess { tr!(" That is a guess.", "これは推測です。") } else { String::new() };
    let (qualifiers, finals) = (contest::GAMES_OF_ONE_QUALIFIER, contest::FINAL_GAMES);
    let text = tr!(
        "{qualifiers} games of 9 and {finals} of 13 take about {shown} tokens{price}.{guess}",
        "9人で {qualifiers} 試合、13人で {finals} 試合すると、約 {shown} トークン{price}です。{guess}"
    );
    let price = match cost.yen {
        Some(_) => CheckSubject::Cost.holds(text),
        None => CheckSubject::Cost.advice(
            text,
            tr!(
                "For yen, enter your prices: JINRO_YEN_INPUT and JINRO_YEN_OUTPUT, or under Settings.",
                "円で見るには、「設定」か JINRO_YEN_INPUT と JINRO_YEN_OUTPUT に料金を入れてください。"
            ),
        ),
    };
    let limit = settings.number("JINRO_DAILY_TOKENS").map(|limit| limit as u64);
    [price, daily_limit(tokens, limit)].into_iter().chain(limit.map(|_| time_zone())).collect()
}

/// The whole contest may fall on one day, and practice may have taken its share of that day's limit.
pub fn limit_to_set(contest_tokens: u64) -> u64 {
    (contest_tokens * 100 / (100 - PRACTICE_PERCENT)).next_multiple_of(1_000_000)
}

fn daily_limit(tokens: u64, limit: Option<u64>) -> CheckLine {
    let wanted = limit_to_set(tokens);
    let cure = tr!(
        "Set JINRO_DAILY_TOKENS={wanted}, in .env or under Settings.",
        "「設定」か .env で、1日の上限を JINRO_DAILY_TOKENS={wanted} にしてください。"
    );
    let Some(limit) = limit else {
        let text = tr!(
            "There is no daily limit, so nothing caps the bill.",
            "1日の上限がないため、料金に歯止めがありません。"
        );
        return CheckSubject::DailyLimit.advice(text, cure);
    };
    let shown = HumanCount(limit);
    let all_games = (contest::GAMES_OF_ONE_QUALIFIER + contest::FINAL_GAMES) as u64;
    if limit < tokens {
        let games = limit * all_games / tokens;
        let text = tr!(
            "The daily limit of {shown} tokens lasts about {games} of the {all_games} games. Then the fallbacks answer.",
            "1日の上限 {shown} トークンは、{all_games} 試合のうち約 {games} 試合でなくなり、そのあとは予備の答えになります。"
        );
        return CheckSubject::DailyLimit.fails(text, cure);
    }
    let text = tr!(
        "The daily limit of {shown} tokens is {:.1} times the whole contest.",
        "1日の上限 {shown} トークンは、大会全体の {:.1} 倍です。",
        limit as f64 / tokens as f64
    );
    let has_room = limit.saturating_mul(100 - PRACTICE_PERCENT) / 100 >= tokens;
    if has_room { CheckSubject::DailyLimit.holds(text) } else { CheckSubject::DailyLimit.advice(text, cure) }
}

fn time_zone() -> CheckLine {
    let offset = *Local::now().offset();
    let minutes = (60 * JAPAN_OFFSET_HOURS - offset.local_minus_utc() / 60).rem_euclid(24 * 60);
    let time = format!("{}:{:02}", minutes / 60, minutes % 60);
    let text = tr!(
        "The daily count starts again at midnight here (UTC{offset}), which is {time} in Japan.",
        "1日の使用量は、このマシンの0時（UTC{offset}）、日本時間の {time} に0に戻ります。"
    );
    match minutes {
        0 => CheckSubject::TimeZone.holds(text),
        _ => CheckSubject::TimeZone.advice(
            text,
            tr!(
                "For a Japanese day, start jinro with TZ=Asia/Tokyo in its environment.",
                "日本の1日に合わせるには、環境変数 TZ=Asia/Tokyo を付けて起動してください。"
            ),
        ),
    }
}

pub fn token(settings: &Settings) -> CheckLine {
    let cure = tr!(
        "Set JINRO_TOKEN to {SHORTEST_TOKEN} or more letters and digits, in .env or under Settings.",
        "「設定」か .env の JINRO_TOKEN で、{SHORTEST_TOKEN} 文字以上の半角英数字の合言葉を決めてください。"
    );
    match settings.get("JINRO_TOKEN").map(str::len) {
        None => CheckSubject::Token.fails(
            tr!(
                "There is no token, so anyone who reaches the port can spend your budget.",
                "合言葉がないため、ポートに届く人なら誰でも予算を使えます。"
            ),
            cure,
        ),
        Some(..SHORTEST_TOKEN) => CheckSubject::Token
            .advice(tr!("The token is short.", "合言葉が短く、当てられるおそれがあります。"), cure),
        Some(_) => CheckSubject::Token.holds(tr!("Calls need the token.", "呼び出しには合言葉が必要です。")),
    }
}

/// `bound` is where this process listens, if it is the player. Otherwise the settings say where that will.
pub fn address(bound: Option<SocketAddr>, settings: &Settings) -> CheckLine {
    let typed = full_address(settings.get("JINRO_LISTEN").unwrap_or(DEFAULT_ADDRESS));
    let Some(address) = bound.or_else(|| typed.to_socket_addrs().ok()?.next()) else {
        let text =
            tr!("JINRO_LISTEN is no address: {typed}", "JINRO_LISTEN がアドレスになっていません: {typed}");
        return CheckSubject::Address
            .fails(text, tr!("Write it as 0.0.0.0:8000.", "0.0.0.0:8000 の形で書いてください。"));
    };
    let port = address.port();
    let has_public_url = settings.get("JINRO_PUBLIC_URL").is_some();
    if address.ip().is_loopback() && !has_public_url {
        return CheckSubject::Address.fails(
            tr!("Only this machine can connect, at {address}.", "{address} には、このマシンからしか接続できません。"),
            tr!(
                "Set JINRO_LISTEN=0.0.0.0:{port}, in .env or under Settings, and start jinro again. Behind a tunnel, set JINRO_PUBLIC_URL.",
                "「設定」か .env で JINRO_LISTEN=0.0.0.0:{port} にして、起動し直してください。トンネルを使うなら JINRO_PUBLIC_URL を書きます。"
            ),
        );
    }
    if is_in_container() && !has_public_url {
        return CheckSubject::Address.fails(
            tr!(
                "In a container, the address to register is not known.",
                "コンテナーの中からは、登録するアドレスが分かりません。"
            ),
            tr!(
                "Set JINRO_PUBLIC_URL=http://HOST:{port}.",
                "JINRO_PUBLIC_URL=http://サーバーのアドレス:{port} と書いてください。"
            ),
        );
    }
    let url = settings.scrub(base_url(address, settings));
    let ending =
        if settings.get("JINRO_TOKEN").is_some() { tr!("/TOKEN", "/合言葉") } else { String::new() };
    CheckSubject::Address.holds(tr!(
        "Register {url}/mcp{ending}. Whether a firewall is in the way cannot be seen from here.",
        "登録する URL は {url}/mcp{ending} です。途中のファイアウォールは、ここからは確かめられません。"
    ))
}

pub fn disk(log_folder: &Path, contest_tokens: u64, settings: &Settings) -> CheckLine {
    let folder = log_folder.display();
    let cure = tr!(
        "Make room, or choose another folder with --log-dir.",
        "空きを作るか、--log-dir で別のフォルダーにしてください。"
    );
    let writable = std::fs::create_dir_all(log_folder).and_then(|()| tempfile::tempfile_in(log_folder));
    let free = match writable.and_then(|_| fs4::available_space(log_folder)) {
        Ok(free) => free >> 20,
        Err(error) => {
            let text = tr!("Cannot write in {folder}: {error}", "{folder} に書き込めません（{error}）");
            return CheckSubject::Disk.fails(text, cure);
        }
    };
    let of_calls = contest_tokens * LOG_BYTES_A_TOKEN;
    let needed = (of_calls + OTHER_BYTES) >> 20;
    let text = tr!(
        "The records take about {needed} MiB, and {folder} has {free} MiB free.",
        "記録に約 {needed} MiB 使い、{folder} の空きは {free} MiB です。"
    );
    if free < needed {
        CheckSubject::Disk.fails(text, cure)
    } else if log_limit(settings) < of_calls {
        let cure = tr!(
            "Set JINRO_LOG_MB={needed}, or the earlier games will be deleted.",
            "JINRO_LOG_MB={needed} にしないと、古い対戦から消えていきます。"
        );
        CheckSubject::Disk.advice(text, cure)
    } else {
        CheckSubject::Disk.holds(text)
    }
}
