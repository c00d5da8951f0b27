//! One seat: it connects, passes requests to the player while it keeps listening, and rejoins.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use futures::FutureExt;
use futures::future::{Fuse, FusedFuture, OptionFuture};

use super::address::ServerAddress;
use super::classic::Classic;
use super::dialect::{Dialect, Reaction, SKIP, ServerMessage, ServerRequest};
use super::nlp::Nlp;
use super::wire::Wire;
use crate::console;
use crate::player::{Player, Request, Source};
use crate::werewolf::tool::Tool;

const TOKEN_SETTING: &str = "JINRO_AIWOLF_TOKEN";

/// A quarter of the server's time limit, up to this, is reserved for the network.
const TRAVEL_TIME: Duration = Duration::from_secs(3);
/// The pause before rejoining. It doubles with each failure, which makes about a minute in all.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const REJOIN_ATTEMPTS: u32 = 8;

pub struct Attendee {
    pub player: Arc<Player>,
    pub address: ServerAddress,
    pub name: String,
    /// Leave after this many games.
    pub games: Option<u32>,
}

#[derive(Default)]
struct AttendanceCounts {
    started: u32,
    finished: u32,
}

/// How far the latest game on a connection got.
#[derive(Clone, Copy)]
enum LastGame {
    NotStarted,
    Playing,
    Finished,
}

impl Attendee {
    /// Plays until the games are done or the server is gone.
    pub async fn play(&self) -> Result<()> {
        let mut tally = AttendanceCounts::default();
        if self.address.is_classic() {
            return self.attend(Classic::new(&self.name, rand::random()), &mut tally).await;
        }
        let mut failures = 0;
        loop {
            let started = tally.started;
            let outcome = self.attend(Nlp::new(&self.name), &mut tally).await;
            failures = if tally.started > started { 0 } else { failures + 1 };
            // A seat that has never got in has the wrong address or token, and waiting will not help.
            if tally.started == 0 || self.is_done(&tally) {
                return outcome;
            }
            if let Err(error) = outcome {
                console::say(format!("{}: {error}", self.name));
            }
            if failures == REJOIN_ATTEMPTS {
                return self.give_up(tally.finished);
            }
            tokio::time::sleep(FIRST_PAUSE * 2_u32.pow(failures)).await;
        }
    }

    /// A server that is gone is an error only where games were still expected of it.
    fn give_up(&self, played: u32) -> Result<()> {
        let Attendee { name, address, .. } = self;
        if played == 0 || self.games.is_some() {
            bail!(tr!(
                "{address} is gone. Games finished: {played}",
                "{address} につながらなくなりました。終えた対戦は {played} 回です"
            ));
        }
        console::say(tr!(
            "{name}: {address} offers no more games.",
            "{name}: {address} での対戦は終わりました。"
        ));
        Ok(())
    }

    fn is_done(&self, tally: &AttendanceCounts) -> bool {
        self.games.is_some_and(|games| tally.finished >= games)
    }

    /// One connection, from its start to its end.
    async fn attend(&self, mut dialect: impl Dialect, tally: &mut AttendanceCounts) -> Result<()> {
        let Attendee { name, address, player, .. } = self;
        let settings = player.live().setup().settings;
        let mut wire = Wire::connect(address, settings.get(TOKEN_SETTING)).await?;
        console::say(tr!(
            "{name}: connected to {address}. Waiting for a game.",
            "{name}: {address} に接続しました。対戦の開始を待っています。"
        ));
        let mut last_game = LastGame::NotStarted;
        let mut pending = Box::pin(Fuse::terminated());
        while !self.is_done(tally) {
            let alarm = OptionFuture::from(dialect.alarm().map(|at| tokio::time::sleep_until(at.into())));
            let reaction = tokio::select! {
                // Packets come first, because one of them may withdraw the request.
                biased;
                packet = wire.receive() => {
                    let Some(packet) = packet? else { return self.explain_close(last_game) };
                    let Ok(frame) = ServerMessage::parse(&packet).inspect_err(|why| console::say(why)) else { continue };
                    if frame.request() == "INITIALIZE" {
                        tally.started += 1;
                        last_game = LastGame::Playing;
                    }
                    dialect.receive(&frame, Instant::now())
                }
                (tool, text) = &mut pending => {
                    let text: String = text;
                    dialect.answer(tool, &text, Instant::now()).map_or(Reaction::Listen, Reaction::Send)
                }
                Some(()) = alarm => dialect.wake(Instant::now()),
            };
            if reaction != Reaction::Listen && !pending.is_terminated() {
                console::say(tr!(
                    "{name}: the server moved on, so the answer under way was dropped.",
                    "{name}: サーバーが先に進んだため、考えていた答えを捨てました。"
                ));
                pending.set(Fuse::terminated());
            }
            match reaction {
                Reaction::Listen | Reaction::Cancel => {}
                Reaction::Send(frame) => wire.send(frame).await,
                Reaction::Ask(request) if request.tool == Tool::Result => {
                    player.tasks().spawn(consult(player.clone(), request));
                    tally.finished += 1;
                    last_game = LastGame::Finished;
                }
                Reaction::Ask(request) => pending.set(consult(player.clone(), request).fuse()),
            }
        }
        Ok(())
    }

    fn explain_close(&self, last_game: LastGame) -> Result<()> {
        let address = &self.address;
        Err(anyhow!(match last_game {
            LastGame::Finished => return Ok(()),
            LastGame::Playing => tr!(
                "{address} closed the connection in mid-game.",
                "対戦の途中で {address} との接続が切れました。"
            ),
            LastGame::NotStarted if address.is_classic() => {
                tr!(
                    "{address} closed the connection before any game.",
                    "対戦が始まる前に {address} との接続が切れました。"
                )
            }
            LastGame::NotStarted => tr!(
                "{address} closed the connection before any game. If it needs a token, put {TOKEN_SETTING} in .env, and give the token's team as --name.",
                "対戦が始まる前に {address} との接続が切れました。トークンが必要なサーバーでは、.env に {TOKEN_SETTING} を書き、--name をトークンのチーム名に合わせてください。"
            ),
        }))
    }
}

async fn consult(player: Arc<Player>, request: ServerRequest) -> (Tool, String) {
    let ServerRequest { tool, arguments, time_limit, max_chars, counts_spaces } = request;
    let deadline = Some(time_limit - TRAVEL_TIME.min(time_limit / 4));
    let record = player
        .answer(Request { deadline, max_chars, counts_spaces, ..Request::new(tool.name(), arguments) })
        .await;
    // An error's text is for the log, and must not be said at the table.
    (tool, if record.source == Source::Error { SKIP.to_owned() } else { record.answer.clone() })
}
