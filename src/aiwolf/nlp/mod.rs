//! The protocol of the natural-language division: JSON packets in, plain text out.

mod allowance;
mod floor;
mod mention;
mod packet;

use std::time::{Duration, Instant};

use self::allowance::TalkLimits;
use self::floor::Floor;
use self::packet::{Info, NlpTalk, Setting, Speaking};
use super::chronicle::{Channel, Chronicle};
use super::dialect::{
    Dialect, OVER, Reaction, SKIP, ServerMessage, ServerRequest, requested_tool, utterance,
};
use crate::werewolf::tool::Tool;
use crate::werewolf::view;

/// The server's own default, for a packet that gives no time limit.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Nlp {
    /// The connection's name, which is not the character's.
    name: String,
    chronicle: Chronicle,
    setting: Setting,
    turns_left: Option<usize>,
    spare_length: Option<i64>,
    allowance: TalkLimits,
    after_mention: Option<TalkLimits>,
    /// Open during a freeform phase.
    floor: Option<Floor>,
}

impl Nlp {
    pub fn new(name: &str) -> Nlp {
        Nlp { name: name.to_owned(), ..Nlp::default() }
    }

    fn absorb(&mut self, frame: &ServerMessage, now: Instant) {
        if let Some(setting) = frame.part::<Setting>("setting") {
            self.chronicle.deal(&setting.role_num_map);
            self.setting = setting;
        }
        if let Some(info) = frame.part("info") {
            self.absorb_info(info);
        }
        let channels = [
            (Channel::Talk, "talk_history", "new_talk"),
            (Channel::Whisper, "whisper_history", "new_whisper"),
        ];
        for (channel, history, broadcast) in channels {
            let history: Vec<NlpTalk> = frame.part(history).unwrap_or_default();
            for NlpTalk { idx, day, agent, text } in history.into_iter().chain(frame.part(broadcast)) {
                let me = &self.chronicle.me;
                let asks_all = text.contains(['?', '？']) && !text.contains('@');
                if let Some(floor) = &mut self.floor
                    && agent != *me
                    && (text.contains(me) || asks_all)
                {
                    floor.was_addressed(now);
                }
                self.chronicle.hear(channel, idx, view::Talk::new(day, &agent, &text));
            }
        }
    }

    fn absorb_info(&mut self, info: Info) {
        let chronicle = &mut self.chronicle;
        chronicle.game_id = info.game_id.or(chronicle.game_id.take());
        chronicle.profile = info.profile.or(chronicle.profile.take());
        if let Some(me) = info.agent {
            chronicle.me = me;
        }
        chronicle.reveal(info.role_map.unwrap_or_default());
        let statuses = info.status_map.into_iter().flatten();
        chronicle.record_statuses(info.day, statuses.map(|(name, status)| (name, status == "ALIVE")));
        chronicle.record_deaths(info.executed_agent, info.attacked_agent);
        chronicle.record_votes(info.vote_list.into_iter().flatten().map(Into::into).collect());
        chronicle.record_results(info.divine_result.map(Into::into), info.medium_result.map(Into::into));
        self.turns_left = info.remain_count.and_then(|count| usize::try_from(count).ok());
        self.spare_length = info.remain_length;
    }

    fn speaking(&self, channel: Channel) -> Speaking {
        match channel {
            Channel::Talk => self.setting.talk,
            Channel::Whisper => self.setting.whisper.or(self.setting.talk),
        }
        .unwrap_or_default()
    }

    fn ask(&mut self, tool: Tool, now: Instant) -> Reaction {
        // Some versions of the server leave the present turn out of the count.
        let turns = self.floor.as_ref().map_or(self.turns_left.unwrap_or(0) + 1, Floor::turns_left);
        let lengths = Channel::of(tool).map(|channel| self.speaking(channel).max_length);
        self.allowance =
            lengths.map_or(TalkLimits::Unlimited, |it| TalkLimits::new(it, self.spare_length, turns));
        self.after_mention = lengths.and_then(|it| TalkLimits::after_mention(it, self.spare_length, turns));
        let limit =
            self.setting.timeout.action.filter(|&ms| ms > 0).map_or(USUAL_TIME_LIMIT, Duration::from_millis);
        let phase_left = self.floor.as_ref().and_then(|floor| floor.time_left(now));
        Reaction::Ask(ServerRequest {
            tool,
            arguments: self.chronicle.arguments(tool),
            time_limit: phase_left.map_or(limit, |left| left.min(limit)),
            max_chars: self.allowance.max_chars(),
            counts_spaces: !matches!(self.allowance, TalkLimits::Letters(_)),
        })
    }

    fn open_floor(&mut self, channel: Channel, now: Instant) -> Reaction {
        let speaking = self.speaking(channel);
        let allowed = speaking.max_count.per_agent.and_then(|count| usize::try_from(count).ok());
        let turns = self.turns_left.or(allowed).unwrap_or(1);
        self.floor = Some(Floor::open(channel, turns, speaking.duration.map(Duration::from_millis), now));
        Reaction::Cancel
    }
}

impl Dialect for Nlp {
    fn receive(&mut self, frame: &ServerMessage, now: Instant) -> Reaction {
        if frame.request() == "INITIALIZE" {
            *self = Nlp::new(&self.name);
        }
        self.absorb(frame, now);
        match frame.request() {
            // In mid-game this asks whether the seat is still there. Any other reply would put the seat out of the game.
            "NAME" => {
                self.floor = None;
                Reaction::Send(self.name.clone())
            }
            "TALK_PHASE_START" => self.open_floor(Channel::Talk, now),
            "WHISPER_PHASE_START" => self.open_floor(Channel::Whisper, now),
            "TALK_PHASE_END" | "WHISPER_PHASE_END" => {
                self.floor = None;
                Reaction::Cancel
            }
            "DAILY_FINISH" => {
                self.chronicle.renumber_whispers();
                Reaction::Listen
            }
            request => requested_tool(request).map_or(Reaction::Listen, |tool| {
                self.floor = None;
                self.ask(tool, now)
            }),
        }
    }

    fn answer(&mut self, tool: Tool, text: &str, now: Instant) -> Option<String> {
        if tool.takes_target() {
            return Some(self.chronicle.choose(tool, text));
        }
        let mut speech = self.allowance.fit(&utterance(text));
        if let Some(limit) = self.after_mention {
            speech = mention::fit(&speech, &self.chronicle.others(), limit);
        }
        if speech == OVER {
            return Some(speech);
        }
        let Some(floor) = &mut self.floor else { return Some(speech) };
        floor.spend_turn(speech == SKIP, now);
        (speech != SKIP).then_some(speech)
    }

    fn alarm(&self) -> Option<Instant> {
        self.floor.as_ref()?.next
    }

    fn wake(&mut self, now: Instant) -> Reaction {
        let Some(floor) = &mut self.floor else { return Reaction::Listen };
        floor.begin_turn();
        let channel = floor.channel;
        match floor.time_left(now) {
            Some(Duration::ZERO) => Reaction::Listen,
            _ if floor.turns_left() == 0 => Reaction::Send(OVER.to_owned()),
            _ => self.ask(channel.tool(), now),
        }
    }
}
