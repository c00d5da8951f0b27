//! The protocol division's line-JSON protocol, which plays a whole set of games on one connection.

mod packet;

use std::time::{Duration, Instant};

use serde_json::json;

use self::packet::{Agent, ClassicTalk, GameInfo, GameSetting};
use super::chronicle::{Channel, Chronicle};
use super::dialect::{
    Dialect, OVER, Reaction, SKIP, ServerMessage, ServerRequest, requested_tool, utterance,
};
use crate::console;
use crate::werewolf::tool::Tool;
use crate::werewolf::view;

/// The server's own default.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(1);

pub struct Classic {
    name: String,
    /// Packets carry no game id, so each game's is this and its number in the set.
    set_id: u32,
    games: u32,
    chronicle: Chronicle,
    time_limit: Duration,
    has_warned: bool,
}

impl Classic {
    pub fn new(name: &str, set_id: u32) -> Classic {
        Classic {
            name: name.to_owned(),
            set_id,
            games: 0,
            chronicle: Chronicle::default(),
            time_limit: USUAL_TIME_LIMIT,
            has_warned: false,
        }
    }

    fn begin_game(&mut self, setting: &GameSetting) {
        self.games += 1;
        self.chronicle = Chronicle::default();
        self.chronicle.game_id = Some(format!("{:08x}-{}", self.set_id, self.games));
        self.chronicle.deal(&setting.role_num_map);
        let limit = u64::try_from(setting.time_limit).ok().filter(|&ms| ms > 0);
        self.time_limit = limit.map_or(USUAL_TIME_LIMIT, Duration::from_millis);
    }

    /// Replaces speech that is not in the formal language with `Over`, and warns once. The server would silently
    /// turn it into `Skip`.
    fn in_protocol(&mut self, line: String) -> String {
        let verb = line.split([' ', '(']).find(|word| !word.starts_with("Agent[")).unwrap_or_default();
        if [OVER, SKIP].contains(&verb)
            || line.is_ascii() && verb.len() > 1 && verb.bytes().all(|byte| byte.is_ascii_uppercase())
        {
            return line;
        }
        if !self.has_warned {
            self.has_warned = true;
            console::say(tr!(
                "This server takes only its formal language, so Over is sent in place of other speech. Use the `protocol` strategy.",
                "このサーバーでは決まった形式の発言しかできないため、ほかの発言は Over に置き換えます。作戦には protocol を使ってください。"
            ));
        }
        OVER.to_owned()
    }

    fn absorb(&mut self, info: GameInfo) {
        let chronicle = &mut self.chronicle;
        chronicle.me = info.agent.name();
        chronicle.reveal(info.role_map.into_iter().map(|(agent, role)| (agent.name(), role)));
        let statuses = info.status_map.into_iter();
        chronicle
            .record_statuses(info.day, statuses.map(|(agent, status)| (agent.name(), status == "ALIVE")));
        let victim = info.last_dead_agent_list.into_iter().flatten().find_map(Agent::name_if_any);
        chronicle.record_deaths(info.executed_agent.name_if_any(), victim);
        for round in [info.vote_list, info.latest_vote_list].into_iter().flatten() {
            chronicle.record_votes(round.into_iter().map(Into::into).collect());
        }
        chronicle.record_results(info.divine_result.map(Into::into), info.medium_result.map(Into::into));
        self.hear(Channel::Talk, info.talk_list);
        self.hear(Channel::Whisper, info.whisper_list);
    }

    fn hear(&mut self, channel: Channel, talks: Option<Vec<ClassicTalk>>) {
        for ClassicTalk { idx, day, agent, text } in talks.into_iter().flatten() {
            self.chronicle.hear(channel, idx, view::Talk::new(day, &agent.name(), &text));
        }
    }
}

impl Dialect for Classic {
    fn receive(&mut self, frame: &ServerMessage, _now: Instant) -> Reaction {
        if frame.request() == "INITIALIZE" {
            self.begin_game(&frame.part("gameSetting").unwrap_or_default());
        }
        if let Some(info) = frame.part("gameInfo") {
            self.absorb(info);
        }
        self.hear(Channel::Talk, frame.part("talkHistory"));
        self.hear(Channel::Whisper, frame.part("whisperHistory"));
        match frame.request() {
            "NAME" => Reaction::Send(self.name.clone()),
            // The server asks which role we would like. Anything but a role's name means no preference.
            "ROLE" => Reaction::Send("none".to_owned()),
            request => requested_tool(request).map_or(Reaction::Listen, |tool| {
                let arguments = self.chronicle.arguments(tool);
                Reaction::Ask(ServerRequest {
                    tool,
                    arguments,
                    time_limit: self.time_limit,
                    max_chars: None,
                    counts_spaces: true,
                })
            }),
        }
    }

    fn answer(&mut self, tool: Tool, text: &str, _now: Instant) -> Option<String> {
        Some(match tool {
            Tool::Speak | Tool::Whisper => self.in_protocol(utterance(text)),
            _ => json!({"agentIdx": Agent::number_in(&self.chronicle.choose(tool, text)).unwrap_or(-1)})
                .to_string(),
        })
    }
}
