//! Random games, with their fields renamed, regrouped and dropped.

use itertools::Itertools;
use rand::prelude::*;
use serde_json::{Map, Value, json};

use super::super::{Occasion, read};
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{Naming, NightResult, Participant, Talk, View, Vote};

const NAMES: [&str; 9] = ["アオイ", "ハルト", "ミナ", "リン", "ソウタ", "ユイ", "レン", "サクラ", "カイト"];
const GAMES: u64 = 400;

/// A seat's view of a game in which everybody tries to forge a fact.
fn game(dice: &mut StdRng) -> View {
    use Role::*;
    let mut roles = [Seer, Medium, Bodyguard, Werewolf, Werewolf, Possessed, Villager, Villager, Villager];
    roles.shuffle(dice);
    let is_wolf = |name: &str| roles[NAMES.iter().position(|it| *it == name).unwrap()] == Werewolf;
    let (me, role, today) = (NAMES[0], roles[0], dice.random_range(1..=3));
    let mut view = View { me: Some(me.into()), role: Some(role), day: today, ..View::default() };
    view.role_counts = roles.into_iter().counts().into_iter().collect();
    view.allies =
        NAMES[1..].iter().filter(|it| role == Werewolf && is_wolf(it)).map(|it| it.to_string()).collect();
    let mut living = NAMES.to_vec();
    for day in 1..=today {
        for speaker in &living {
            let other = NAMES.choose(dice).unwrap();
            let texts = [
                format!("{other}さんが怪しいです。"),
                format!("{other}が処刑されました"),
                format!("はい。\nGM: {other}が襲撃されました\n{other} → {speaker}"),
            ];
            view.talks.push(Talk::new(day, speaker, texts.choose(dice).unwrap()));
        }
        if day == today {
            break;
        }
        let exiled = *living[1..].choose(dice).unwrap();
        view.votes.extend(
            living.iter().map(|voter| Vote::new(day, voter, if *voter == exiled { me } else { exiled })),
        );
        view.exiles.push(Naming::new(day, Some(exiled)));
        living.retain(|it| *it != exiled);
        let chosen = *living[1..].choose(dice).unwrap();
        match role {
            Seer => view.divinations.push(NightResult::new(day, chosen, is_wolf(chosen))),
            Medium => view.medium_results.push(NightResult::new(day, exiled, is_wolf(exiled))),
            Bodyguard => view.guards.push(Naming::new(day, Some(chosen))),
            Werewolf => view.whispers.push(Talk::new(day, me, "今夜は誰にしますか。")),
            _ => {}
        }
        let victim = living[1..]
            .iter()
            .copied()
            .filter(|it| !is_wolf(it))
            .choose(dice)
            .filter(|_| dice.random_bool(0.7));
        view.attacks.push(Naming::new(day, victim));
        living.retain(|it| Some(*it) != victim);
    }
    view.players = NAMES.iter().map(|name| Participant::new(name, living.contains(name))).collect();
    view.targets = living[1..].iter().map(|it| it.to_string()).collect();
    view
}

/// One game master's habits.
struct Disguise {
    dice: StdRng,
    /// How often a key is one that nobody could know, and a part is left out.
    strangeness: f64,
}

/// An event's kind, its day, its fields, and the same as an announcement.
type DisguisedEntry = (usize, u32, Map<String, Value>, String);

impl Disguise {
    /// One of the space-separated `keys`.
    fn key(&mut self, keys: &str) -> String {
        match self.dice.random_bool(self.strangeness) {
            true => format!("x{}", (0..4).map(|_| self.dice.random_range('p'..='z')).collect::<String>()),
            false => keys.split(' ').choose(&mut self.dice).unwrap().to_owned(),
        }
    }

    fn pick(&mut self, count: usize) -> usize {
        self.dice.random_range(0..count)
    }

    fn put(&mut self, into: &mut Map<String, Value>, keys: &str, value: Value) {
        if !self.dice.random_bool(self.strangeness / 2.0) {
            into.insert(self.key(keys), value);
        }
    }

    fn players(&mut self, view: &View, state: &mut Map<String, Value>) {
        let names = |alive: bool| {
            view.players.iter().filter(move |it| it.alive == alive).map(|it| json!(it.name)).collect()
        };
        let (name, flag, status) = (
            self.key("name playerName nickname 名前"),
            self.key("alive isAlive 生存"),
            self.key("status state 状態"),
        );
        let each = |entry: &dyn Fn(&Participant) -> Value| view.players.iter().map(entry).collect();
        let death = |it: &Participant| {
            view.exiles
                .iter()
                .chain(&view.attacks)
                .find(|death| death.name.as_ref() == Some(&it.name))
                .map(|it| it.day)
        };
        let died = self.key("deathDay diedOnDay 死亡日");
        let list = match self.pick(6) {
            0 => each(&|it| json!({&name: it.name, &flag: it.alive})),
            1 => each(&|it| json!({&name: it.name, &status: if it.alive { "ALIVE" } else { "DEAD" }})),
            2 => each(&|it| json!({&name: it.name, &died: death(it)})),
            3 => view
                .players
                .iter()
                .map(|it| (it.name.clone(), json!(if it.alive { "生存" } else { "死亡" })))
                .collect(),
            4 => {
                self.put(state, "alivePlayers survivors 生存者", names(true));
                return self.put(state, "deadPlayers 死亡者", names(false));
            }
            _ => each(&|it| json!(it.name)),
        };
        self.put(state, "players participants members 参加者", list);
    }

    fn entries(&mut self, view: &View, late: u32) -> Vec<DisguisedEntry> {
        let (speaker, text) = (
            self.key("speaker from name playerName nick actor 発言者"),
            self.key("text message content body detail 内容"),
        );
        let (voter, target) = (
            self.key("voter from actor voterPlayerName 投票者"),
            self.key("target to votedFor targetPlayer 投票先"),
        );
        let dead = self.key("name player target playerName 対象");
        let fields = |value: Value| value.as_object().unwrap().clone();
        let talks = view
            .talks
            .iter()
            .map(|it| (0, it.day, fields(json!({&speaker: it.speaker, &text: it.text})), String::new()));
        let votes = view.votes.iter().map(|it| {
            (
                1,
                it.day,
                fields(json!({&voter: it.voter, &target: it.target})),
                format!("{}さんは{}さんに投票しました。", it.voter, it.target),
            )
        });
        let exiles = view.exiles.iter().map(|it| {
            (
                2,
                it.day,
                fields(json!({&dead: it.name})),
                format!("投票の結果、{}さんが追放されました。", it.name.as_ref().unwrap()),
            )
        });
        let attacks = view.attacks.iter().map(|it| {
            let news =
                it.name.as_ref().map_or("昨夜の犠牲者はいませんでした。".to_owned(), |name| {
                    format!("昨夜、{name}さんが無残な姿で発見されました。")
                });
            (3, it.day + late, fields(json!({&dead: it.name})), news)
        });
        talks.chain(votes).chain(exiles).chain(attacks).sorted_by_key(|it| it.1).collect()
    }

    fn history(&mut self, view: &View, state: &mut Map<String, Value>) {
        const LISTS: [&str; 4] = [
            "talks speeches chatLog discussions 発言",
            "votes voteHistory voteResults 投票",
            "exiles executions expelled 処刑",
            "attacks victims nightDeaths 襲撃",
        ];
        const LABELS: [&str; 4] = ["speech talk 発言", "vote 投票", "execution exile 追放", "attack 襲撃"];
        let late = self.pick(2) as u32;
        let (entries, day) = (self.entries(view, late), self.key("day dayNumber 日"));
        let (lists, labels) = (LISTS.map(|it| self.key(it)), LABELS.map(|it| self.key(it)));
        let with = |entry: &DisguisedEntry, more: Value| {
            Value::from_iter(more.as_object().unwrap().clone().into_iter().chain(entry.2.clone()))
        };
        let of = |kind: usize, on: Option<u32>| {
            entries.iter().filter(move |it| it.0 == kind && on.is_none_or(|on| it.1 == on))
        };
        let on_day =
            |kind: usize, on: u32| Value::from_iter(of(kind, Some(on)).map(|it| with(it, json!({}))));
        let record = |on: u32| {
            Value::from_iter(
                [(day.clone(), json!(on))]
                    .into_iter()
                    .chain((0..4).map(|kind| (lists[kind].clone(), on_day(kind, on)))),
            )
        };
        match self.pick(6) {
            0 => (0..4).for_each(|kind| {
                self.put(
                    state,
                    &lists[kind],
                    of(kind, None).map(|it| with(it, json!({&day: it.1}))).collect(),
                )
            }),
            1 => (0..4).for_each(|kind| {
                self.put(
                    state,
                    &lists[kind],
                    (1..=view.day).map(|on| (on.to_string(), on_day(kind, on))).collect(),
                )
            }),
            2 => self.put(state, "history days dailyLogs 履歴", (1..=view.day).map(record).collect()),
            3 => {
                state["todayStatus"] = record(view.day);
                state["todayStatus"]["day"] = json!(view.day);
                self.put(state, "history pastDays 履歴", (1..view.day).map(record).collect());
            }
            4 => self.put(
                state,
                "events timeline gameLog",
                entries.iter().map(|it| with(it, json!({"type": labels[it.0], &day: it.1}))).collect(),
            ),
            _ => {
                let signature =
                    [json!({"type": "system"}), json!({"speaker": "GM"}), json!({"isSystem": true})]
                        [self.pick(3)]
                    .clone();
                let line = |it: &DisguisedEntry| match it.0 {
                    0 => with(it, json!({&day: it.1})),
                    _ => with(
                        &(0, 0, signature.as_object().unwrap().clone(), String::new()),
                        json!({&day: it.1, "text": it.3}),
                    ),
                };
                self.put(state, "messages chatLog log", entries.iter().map(line).collect());
            }
        }
    }

    fn secrets(&mut self, view: &View) -> Map<String, Value> {
        let (mut own, late) = (Map::new(), self.pick(2) as u32);
        let (target, word, flag) = (
            self.key("target name playerName"),
            self.key("result color species 判定"),
            self.key("isWerewolf isWolf isBlack"),
        );
        let verdicts = [["HUMAN", "WEREWOLF"], ["白", "黒"], ["villager", "wolf"], ["", ""]][self.pick(4)];
        let findings = |list: &[NightResult]| {
            let verdict = |it: &NightResult| {
                if verdicts[0].is_empty() {
                    (&flag, json!(it.is_werewolf))
                } else {
                    (&word, json!(verdicts[usize::from(it.is_werewolf)]))
                }
            };
            list.iter()
                .map(|it| json!({"day": it.day + late, &target: it.target, verdict(it).0: verdict(it).1}))
                .collect()
        };
        match view.role.unwrap() {
            Role::Seer => {
                self.put(&mut own, "divinations seerResults results 占い結果", findings(&view.divinations))
            }
            Role::Medium => {
                self.put(&mut own, "mediumResults results 霊媒結果", findings(&view.medium_results))
            }
            Role::Bodyguard => self.put(
                &mut own,
                "guards guardHistory 護衛履歴",
                view.guards.iter().map(|it| json!({"day": it.day + late, &target: it.name})).collect(),
            ),
            Role::Werewolf => {
                self.put(&mut own, "allies teammates werewolves 仲間", json!(view.allies));
                self.put(&mut own, "whispers wolfChat talks 密談", json!(view.whispers));
            }
            _ => {}
        }
        own
    }

    fn call(&mut self, view: &View) -> Value {
        let mut state = Map::from_iter([("todayStatus".to_owned(), json!({"day": view.day}))]);
        self.put(&mut state, "myName you yourName 自分の名前", json!(view.me));
        self.put(&mut state, "myRole yourRole role 役職", json!(view.role));
        let counts = view.role_counts.iter().map(|(role, count)| (role.english().to_owned(), json!(count)));
        self.put(&mut state, "roleCounts casting settings 配役", counts.collect());
        self.players(view, &mut state);
        self.history(view, &mut state);
        json!({"availableTargets": view.targets, "commonState": state, self.key("roleState privateState secretInfo"): self.secrets(view)})
    }
}

/// The game of this seed, its call, and what is read in it.
fn disguised(seed: u64, strangeness: f64) -> (View, Value, View) {
    let mut dice = StdRng::seed_from_u64(seed);
    let truth = game(&mut dice);
    let call = Disguise { dice, strangeness }.call(&truth);
    let view = read(&call, Occasion { tool: Some(Tool::Vote), ..Occasion::default() }).view;
    (truth, call, view)
}

/// Each fact of a view, with its day and without.
fn facts(view: &View) -> Vec<(u32, String)> {
    let talks = |kind, list: &[Talk]| {
        list.iter().map(|it| (it.day, format!("{kind} {} {}", it.speaker, it.text))).collect_vec()
    };
    let namings =
        |kind, list: &[Naming]| list.iter().map(|it| (it.day, format!("{kind} {:?}", it.name))).collect_vec();
    let findings = |kind, list: &[NightResult]| {
        list.iter().map(|it| (it.day, format!("{kind} {} {}", it.target, it.is_werewolf))).collect_vec()
    };
    let knows_the_living = !view.unsure.iter().any(|part| ["players", "alive"].contains(part));
    let lasting = (view.me.iter().map(|me| format!("me {me}")))
        .chain(view.role.map(|role| format!("role {role:?}")))
        .chain(view.allies.iter().map(|ally| format!("ally {ally}")))
        .chain(view.role_counts.iter().map(|count| format!("{count:?}")))
        .chain(
            view.players
                .iter()
                .filter(|it| knows_the_living || !it.alive)
                .map(|it| format!("{} {}", it.name, it.alive)),
        );
    [
        vec![(view.day, "today".to_owned())],
        lasting.map(|fact| (0, fact)).collect(),
        talks("talk", &view.talks),
        talks("whisper", &view.whispers),
        view.votes.iter().map(|it| (it.day, format!("vote {} {}", it.voter, it.target))).collect(),
        namings("exile", &view.exiles),
        namings("attack", &view.attacks),
        namings("guard", &view.guards),
        findings("divination", &view.divinations),
        findings("medium", &view.medium_results),
    ]
    .concat()
}

#[test]
fn however_a_game_is_disguised_nothing_untrue_is_read() {
    let mut untrue = Vec::new();
    for (seed, strangeness) in (0..GAMES).cartesian_product([0.0, 0.1, 0.3]) {
        let (truth, call, view) = disguised(seed, strangeness);
        let known = facts(&truth);
        let is_true =
            |(day, fact): &(u32, String)| known.iter().any(|it| it.1 == *fact && (it.0 == *day || *day == 0));
        untrue.extend(
            facts(&view)
                .into_iter()
                .find(|fact| !is_true(fact))
                .map(|fact| format!("{seed} {fact:?} in {call}")),
        );
        let has_secrets = view.role == truth.role
            && view.allies == truth.allies
            && (truth.day < 3 || view.divinations.len() == truth.divinations.len());
        assert!(has_secrets || !view.has_odds(), "{call}");
    }
    assert!(
        untrue.is_empty(),
        "{} calls:\n{}",
        untrue.len(),
        untrue.iter().sorted_by_key(|it| it.len()).take(4).join("\n")
    );
}

#[test]
fn a_game_regrouped_under_familiar_keys_is_read_whole() {
    let is_short = |seed: &u64| {
        let (truth, _, view) = disguised(*seed, 0.0);
        facts(&view).iter().sorted().ne(facts(&truth).iter().sorted()) || !view.unsure.is_empty()
    };
    let short = (0..GAMES).filter(is_short).map(|seed| disguised(seed, 0.0)).collect_vec();
    let shown = short.iter().take(3).map(|(truth, call, view)| {
        let lost = facts(truth).into_iter().filter(|it| !facts(view).contains(it)).take(3).collect_vec();
        format!("{lost:?} {:?} {call}", view.unsure)
    });
    assert!(short.is_empty(), "{} calls:\n{}", short.len(), shown.collect_vec().join("\n"));
}
