//! `jinro join`: play on an AIWolf server.

use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::{Result, bail};
use futures::future::join_all;

use super::common::StrategyArg;
use super::serve::{self, Hosting};
use crate::aiwolf::{Attendee, ServerAddress};
use crate::console;
use crate::werewolf::ServedWerewolf;

const MAX_SEATS: i64 = 100;

#[derive(clap::Args)]
pub struct JoinArgs {
    // Parsed by `run`, because clap would repeat a bad address, token and all, in its error.
    #[arg(help = tr!("The server: ws://…, wss://… or tcp://…", "サーバーのアドレス（ws://…、wss://…、tcp://…）"))]
    url: String,
    #[command(flatten)]
    pub strategy: StrategyArg,
    #[arg(long, default_value = "jinro", hide_default_value = true)]
    #[arg(help = tr!("Your team's name (default: jinro)", "チーム名（省くと jinro）"))]
    name: String,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_SEATS))]
    #[arg(help = tr!("Take this many seats, as NAME1, NAME2 and so on", "この数の席に着く（名前は NAME1、NAME2… になる）"))]
    seats: Option<u32>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help = tr!("Leave after this many games (default: keep playing)", "この回数だけ対戦したら終了する（省くと続ける）"))]
    games: Option<u32>,
    #[command(flatten)]
    hosting: Hosting,
}

pub async fn run(mut args: JoinArgs) -> Result<()> {
    let address: ServerAddress = args.url.parse().map_err(anyhow::Error::msg)?;
    let team = args.name.trim();
    if team.is_empty() || team.contains(char::is_control) {
        bail!(tr!("--name must be one line of text.", "--name には名前を1行で書いてください。"));
    }
    let names = match args.seats {
        Some(seats) => (1..=seats).map(|number| format!("{team}{number}")).collect(),
        None => vec![team.to_owned()],
    };
    let player = serve::start(args.strategy.origin(), Arc::new(ServedWerewolf::default()), &args.hosting)?;
    let seat = |name| Attendee { player: player.clone(), address: address.clone(), name, games: args.games };
    let seats: Vec<Attendee> = names.into_iter().map(seat).collect();

    // One seat's failure must not end the others' games.
    let play = async |seat: &Attendee| {
        let outcome = seat.play().await;
        if seats.len() > 1
            && let Err(error) = &outcome
        {
            console::say(format!("{}: {error}", seat.name));
        }
        outcome
    };
    let mut outcome = Ok(());
    let playing = async {
        tokio::select! {
            played = join_all(seats.iter().map(play)) => outcome = played.into_iter().collect(),
            () = super::signals::shutdown() => {}
        }
    };
    if args.hosting.no_studio {
        playing.await;
    } else {
        // Any free port, since a `jinro serve` or another `join` may well hold the usual one.
        args.hosting.listen.get_or_insert_with(|| format!("{}:0", Ipv4Addr::LOCALHOST));
        serve::host(player.clone(), &args.hosting, &args.strategy, false, playing).await?;
    }
    player.finish().await;
    outcome
}
