use super::*;
use crate::game::Speech;
use crate::werewolf::role::Side;
use crate::werewolf::rules::{ScoreWeights, Tie};
use crate::werewolf::scene::Scene;

const CAST: [(&str, Role); 9] = [
    ("アオイ", Role::Villager),
    ("ハルト", Role::Seer),
    ("ミナ", Role::Werewolf),
    ("リン", Role::Bodyguard),
    ("ソウタ", Role::Villager),
    ("ユイ", Role::Werewolf),
    ("カエデ", Role::Possessed),
    ("レン", Role::Medium),
    ("サクラ", Role::Villager),
];
const VILLAGER: Seat = 0;
const SEER: Seat = 1;
const WOLF: Seat = 2;
const BODYGUARD: Seat = 3;
const PLAYOUTS: Playouts = Playouts { games: 24, seed: 7, chance_of_silence: 0.0 };

struct Setting {
    table: Table,
    truth: Truth,
    tool: Tool,
}

impl Setting {
    /// After the players at these seats have died, by exile and by attack in turn.
    fn new(me: Seat, tool: Tool, dead: &[Seat], rules: Rules) -> Setting {
        let mut history =
            History::dealt(None, CAST.iter().map(|&(name, role)| Member::new(name, role)).collect());
        history.add(0, true, Act::Divine { seat: SEER, target: WOLF, is_werewolf: true });
        for (at, &seat) in (0..).zip(dead) {
            let act = match at % 2 {
                0 => Act::Exile { target: Some(seat), is_werewolf: Some(history.is_wolf(seat)) },
                _ => Act::Attack { target: Some(seat), is_blocked: false },
            };
            history.add(1 + at / 2, at % 2 == 1, act);
        }
        let now = history.now(1 + dead.len() as u32 / 2, tool.is_at_night());
        let table = Table::standard(Arc::new(Scene::new(&history, now, me, tool).view()));
        let cast = CAST.iter().map(|&(name, role)| (name.to_owned(), role)).collect();
        Setting { table, truth: Truth { cast, rules: Arc::new(rules) }, tool }
    }

    fn position(&self) -> Position<'_> {
        Position::new(&self.table, &self.truth, self.tool).unwrap()
    }

    fn read(&self, answer: &str) -> Move {
        Move::of(&self.table, self.tool, &Speech { text: answer, ..Speech::default() })
    }

    fn points(&self, answer: &str, playouts: Playouts) -> f64 {
        self.position().mean_points(&self.read(answer), playouts)
    }

    /// What happened after the answer, in each of some games.
    fn games(&self, answer: &str) -> Vec<Vec<(u32, Act)>> {
        let position = self.position();
        let play = |seed| {
            let engine = position.play(&position.histories[0], Some(&self.read(answer)), 0.0, seed);
            let later = engine.events().iter().skip(position.histories[0].events.len());
            later
                .filter(|event| event.day >= self.table.view.day)
                .map(|it| (it.day, it.act.clone()))
                .collect()
        };
        (0..24).map(play).collect()
    }
}

fn only(score: impl FnOnce(&mut ScoreWeights)) -> Rules {
    let mut weights =
        ScoreWeights { win: 0.0, vote_on_wolf: 0.0, blocked_attack: 0.0, wolf_found: 0.0, fault: 0.0 };
    score(&mut weights);
    Rules { score: weights, ..Rules::default() }
}

#[test]
fn every_game_ends_with_no_illegal_move_whatever_is_asked_or_answered() {
    for (me, &(_, role)) in CAST.iter().enumerate() {
        for tool in Tool::ALL.into_iter().filter(|&tool| tool != Tool::Result && role.is_asked(tool)) {
            let dead = if tool == Tool::LastWords { me } else { (me + 4) % 9 };
            let dead = if tool.is_at_night() || tool == Tool::LastWords { vec![dead] } else { Vec::new() };
            let setting = Setting::new(me, tool, &dead, Rules { tie: Tie::Revote, ..Rules::default() });
            let position = setting.position();
            for (seed, answer) in (0..).zip([CAST[me].0, CAST[(me + 4) % 9].0, "だれでもない"]) {
                let engine = position.play(&position.histories[0], Some(&setting.read(answer)), 0.5, seed);
                assert!(engine.winner().is_some());
                assert!(!engine.events().iter().any(|event| matches!(event.act, Act::Fault { .. })));
            }
        }
    }
}

#[test]
fn the_answer_is_what_happens_first() {
    let first = |me, tool, dead: &[Seat], answer, act: Act| {
        for game in Setting::new(me, tool, dead, Rules::default()).games(answer) {
            assert!(game.contains(&(1, act.clone())), "{tool:?}: {game:?}");
        }
    };
    first(VILLAGER, Tool::Vote, &[], "レン", Act::Vote { seat: VILLAGER, target: 7, is_revote: false });
    first(SEER, Tool::Divine, &[8], "ユイ", Act::Divine { seat: SEER, target: 5, is_werewolf: true });
    first(BODYGUARD, Tool::Guard, &[8], "ユイ", Act::Guard { seat: BODYGUARD, target: 5 });
    // The bodyguard cannot guard itself, and the other wolf goes along.
    let attack = Act::Attack { target: Some(BODYGUARD), is_blocked: false };
    first(5, Tool::Attack, &[8], "リン", Act::AttackVote { seat: 5, target: BODYGUARD });
    first(5, Tool::Whisper, &[8], "ミナさん、リンを襲いましょう。アオイは後です。", attack);
}

#[test]
fn with_three_left_a_vote_for_the_wolf_is_worth_more() {
    let setting = Setting::new(VILLAGER, Tool::Vote, &[5, 3, 6, 7, 8, 4], Rules::default());
    // The true seer has most likely found the wolf, so this vote nearly always wins.
    assert!(setting.points("ミナ", PLAYOUTS) > setting.points("ハルト", PLAYOUTS) + 3.0);
}

#[test]
fn a_seer_that_tells_of_its_wolf_earns_more_than_one_that_never_does() {
    let setting = Setting::new(SEER, Tool::Speak, &[], Rules::default());
    let told = setting.points("占い師です。ミナさんを占った結果、人狼でした。", PLAYOUTS);
    let silent = setting.points("よろしくお願いします。", Playouts { chance_of_silence: 1.0, ..PLAYOUTS });
    assert!(told > silent + 0.5, "{told} against {silent}");
}

#[test]
fn the_seed_alone_decides_the_games() {
    let setting = Setting::new(VILLAGER, Tool::Vote, &[], Rules::default());
    assert_eq!(setting.games("ミナ"), setting.games("ミナ"));
    assert!(!setting.games("ミナ").iter().all_equal());
}

#[test]
fn points_are_those_of_the_rules_and_count_from_the_answer_on() {
    let one_day = Rules { max_days: 1, ..only(|score| score.vote_on_wolf = 7.0) };
    let setting = Setting::new(VILLAGER, Tool::Vote, &[], one_day);
    assert_eq!([setting.points("ミナ", PLAYOUTS), setting.points("レン", PLAYOUTS)], [7.0, 0.0]);

    // ミナ was found on the first night, and the game ends before the next divination.
    let two_days = Rules { max_days: 2, ..only(|score| score.wolf_found = 3.0) };
    let setting = Setting::new(SEER, Tool::Divine, &[8], two_days);
    assert_eq!([setting.points("ユイ", PLAYOUTS), setting.points("ミナ", PLAYOUTS)], [3.0, 0.0]);
}

#[test]
fn ties_and_the_last_day_follow_the_rules() {
    let has = |rules: Rules, is_it: fn(&Act) -> bool| {
        let games = Setting::new(VILLAGER, Tool::Vote, &[], rules).games("ミナ");
        games.iter().flatten().any(|(_, act)| is_it(act))
    };
    let is_revote = |act: &Act| matches!(act, Act::Vote { is_revote: true, .. });
    let spares_all = |act: &Act| matches!(act, Act::Exile { target: None, .. });
    let village_wins = |act: &Act| *act == Act::End { winner: Some(Side::Village) };
    assert!(has(Rules { tie: Tie::Revote, ..Rules::default() }, is_revote));
    assert!(has(Rules { tie: Tie::Nobody, ..Rules::default() }, spares_all));
    assert!(!has(Rules::default(), is_revote) && !has(Rules::default(), spares_all));
    assert!(has(Rules::default(), village_wins));
    assert!(!has(Rules { max_days: 1, ..Rules::default() }, village_wins));
}

#[test]
fn there_is_no_position_while_a_role_is_unknown() {
    let mut setting = Setting::new(VILLAGER, Tool::Vote, &[], Rules::default());
    setting.truth.cast.remove("レン");
    assert!(Position::new(&setting.table, &setting.truth, Tool::Vote).is_none());
}

#[test]
fn imagined_roles_keep_to_what_the_seat_knows_and_vary_in_the_rest() {
    let setting = Setting::new(SEER, Tool::Vote, &[8, 4], Rules::default());
    let casts = casts::imagine(&setting.table, setting.table.grounds(), 60, 1);
    for cast in &casts {
        assert_eq!(cast.iter().sorted().collect_vec(), CAST.iter().map(|it| &it.1).sorted().collect_vec());
        assert!(cast[SEER] == Role::Seer && cast[WOLF] == Role::Werewolf && cast[4] != Role::Werewolf);
    }
    // The other wolf is any of six, with no talk to go on.
    assert_eq!(casts.iter().filter(|cast| cast[VILLAGER] == Role::Werewolf).count(), 10);
}

#[test]
fn over_what_the_seat_could_know_a_lucky_guess_earns_nothing() {
    let one_day = Rules { max_days: 1, ..only(|score| score.vote_on_wolf = 1.0) };
    let setting = Setting::new(VILLAGER, Tool::Vote, &[], one_day);
    let playouts = Playouts { games: 28, ..PLAYOUTS };
    let position = Position::imagined(&setting.table, &setting.truth.rules, Tool::Vote, playouts).unwrap();
    for target in [WOLF, SEER] {
        assert_eq!(position.mean_points(&Move::Chooses(Some(target)), playouts), 0.25);
    }
}
