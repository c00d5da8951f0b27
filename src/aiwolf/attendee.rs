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
use super::wire::{NoWire, Wire};
use crate::console;
use crate::player::{Player, Request, Source};
use crate::werewolf::tool::Tool;

const TOKEN_SETTING: &str = "JINRO_AIWOLF_TOKEN";

/// A quarter of the server's time limit, up to this, is reserved for the network.
const TRAVEL_TIME: Duration = Duration::from_secs(3);
/// The pause before connecting again. It doubles with each attempt that brings no game.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// A server that has given games is gone once it is not reached this often in a row, which takes about a minute.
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

/// What has happened since the last game, or since the start.
#[derive(Default)]
struct Lull {
    attempts: u32,
    /// How many of the latest attempts in a row reached no server.
    unreached: u32,
    /// A server has closed the connection with no game, and the user has been told.
    was_closed: bool,
}

impl Attendee {
    /// Plays until the games are done or the server is gone.
    pub async fn play(&self) -> Result<()> {
        let mut tally = AttendanceCounts::default();
        let mut waiting = Lull::default();
        loop {
            let started = tally.started;
            let settings = self.player.live().setup().settings;
            match Wire::connect(&self.address, settings.get(TOKEN_SETTING)).await {
                Ok(wire) => {
                    let since = Instant::now();
                    let outcome = self.sit(wire, &mut tally, &waiting).await;
                    // The protocol division plays all its games on one connection.
                    let is_over = self.is_done(&tally) || self.address.is_classic() && tally.started > 0;
                    if is_over || tally.started == 0 && outcome.is_err() {
                        return outcome;
                    }
                    if let Err(error) = outcome {
                        console::say(format!("{}: {error}", self.name));
                    }
                    if tally.started > started {
                        waiting = Lull::default();
                    } else {
                        self.note_close(&mut waiting, &tally);
                    }
                    // A lobby that kept the seat for long is not one that turns it away.
                    if since.elapsed() > LONGEST_PAUSE {
                        waiting.attempts = 0;
                    }
                }
                Err(NoWire::Closed) => self.note_close(&mut waiting, &tally),
                Err(NoWire::Refused(status)) => return Err(self.refusal(status)),
                // Where no server has ever answered, the address is wrong, and waiting will not help.
                Err(NoWire::Unreachable(error)) if tally.started == 0 && !waiting.was_closed => {
                    return Err(error);
                }
                Err(NoWire::Unreachable(error)) => {
                    waiting.unreached += 1;
                    if waiting.unreached == 1 {
                        console::say(format!("{}: {error}", self.name));
                    }
                    if waiting.unreached == REJOIN_ATTEMPTS && tally.started > 0 {
                        return self.give_up(tally.finished);
                    }
                }
            }
            tokio::time::sleep(pause(waiting.attempts)).await;
            waiting.attempts = waiting.attempts.saturating_add(1);
        }
    }

    /// A contest's server may do this for days, so it is told once. A wrong token looks just the same.
    fn note_close(&self, waiting: &mut Lull, tally: &AttendanceCounts) {
        waiting.unreached = 0;
        if std::mem::replace(&mut waiting.was_closed, true) {
            return;
        }
        let Attendee { name, address, .. } = self;
        let mut message = tr!(
            "{name}: {address} closed the connection before a game began. Trying again until one does. Ctrl-C stops.",
            "{name}: 対戦が始まる前に {address} との接続が切れました。始まるまで接続し直します。やめるには Ctrl-C を押します。"
        );
        if tally.started == 0 && !address.is_classic() {
            message += &token_hint();
        }
        console::say(message);
    }

    fn refusal(&self, status: u16) -> anyhow::Error {
        let address = &self.address;
        let refused = tr!(
            "{address} refused the seat (HTTP {status}).",
            "{address} に参加を断られました（HTTP {status}）。"
        );
        anyhow!(refused + &token_hint())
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

    async fn sit(&self, wire: Wire, tally: &mut AttendanceCounts, waiting: &Lull) -> Result<()> {
        let Attendee { name, address, .. } = self;
        if !waiting.was_closed {
            console::say(tr!(
                "{name}: connected to {address}. Waiting for a game.",
                "{name}: {address} に接続しました。対戦の開始を待っています。"
            ));
        }
        if address.is_classic() {
            self.attend(wire, Classic::new(name, rand::random()), tally).await
        } else {
            self.attend(wire, Nlp::new(name), tally).await
        }
    }

    /// One connection, to its end. Only an end in mid-game is an error.
    async fn attend(
        &self,
        mut wire: Wire,
        mut dialect: impl Dialect,
        tally: &mut AttendanceCounts,
    ) -> Result<()> {
        let Attendee { name, address, player, .. } = self;
        let mut is_playing = false;
        let mut pending = Box::pin(Fuse::terminated());
        while !self.is_done(tally) {
            let alarm = OptionFuture::from(dialect.alarm().map(|at| tokio::time::sleep_until(at.into())));
            let reaction = tokio::select! {
                // Packets come first, because one of them may withdraw the request.
                biased;
                packet = wire.receive() => {
                    let Some(packet) = packet? else { break };
                    let Ok(frame) = ServerMessage::parse(&packet).inspect_err(|why| console::say(why)) else { continue };
                    if frame.request() == "INITIALIZE" {
                        tally.started += 1;
                        is_playing = true;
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
                    is_playing = false;
                }
                Reaction::Ask(request) => pending.set(consult(player.clone(), request).fuse()),
            }
        }
        if is_playing {
            bail!(tr!(
                "{address} closed the connection in mid-game.",
                "対戦の途中で {address} との接続が切れました。"
            ));
        }
        Ok(())
    }
}

fn pause(attempts: u32) -> Duration {
    FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(attempts)).min(LONGEST_PAUSE)
}

fn token_hint() -> String {
    tr!(
        " If it needs a token, put {TOKEN_SETTING} in .env, and give the token's team as --name.",
        "トークンが必要なサーバーでは、.env に {TOKEN_SETTING} を書き、--name をトークンのチーム名に合わせてください。"
    )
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_doubles_up_to_half_a_minute_however_long_the_wait() {
        let pauses = [0, 1, 6, 7, 40, u32::MAX].map(|attempts| pause(attempts).as_millis());
        assert_eq!(pauses, [250, 500, 16_000, 30_000, 30_000, 30_000]);
    }
}
