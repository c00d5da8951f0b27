//! One game as a reader read it, in plain sentences, for the user to hold against what happened.

use itertools::Itertools;

use crate::lang::{self, Lang};
use crate::text::excerpt;
use crate::werewolf::role::{Role, Side};
use crate::werewolf::view::{Naming, NightResult, Talk, View};

const SPEECH_CHARS: usize = 30;

pub fn retell(view: &View) -> Vec<String> {
    let language = lang::current();
    let space = if language == Lang::En { " " } else { "" };
    let me = view.me.as_deref().unwrap_or("?");
    let role = view.role.map_or("?", |role| role.name(language));
    let (count, players) = (view.players.len(), listed(view.players.iter().map(|it| it.name.clone())));
    let mut lines = vec![tr!(
        "You were {me} ({role}), at a table of {count}: {players}.",
        "あなたは{me}（{role}）でした。参加者は{count}人（{players}）です。"
    )];
    if !view.allies.is_empty() {
        lines.push(tr!(
            "Your fellow wolves: {}.",
            "仲間の人狼は{}です。",
            listed(view.allies.iter().cloned())
        ));
    }
    let last_day =
        view.talks.iter().map(|it| it.day).chain(view.deaths().map(|it| it.day)).max().unwrap_or(0);
    for day in 0..=last_day {
        let titles = match day {
            0 => [tr!("Before the game", "開始前"), tr!("The first night", "最初の夜")],
            _ => [tr!("Day {day}", "{day}日目の昼"), tr!("Night {day}", "{day}日目の夜")],
        };
        for (title, sentences) in titles.into_iter().zip([daytime(view, day), night(view, day)]) {
            lines.extend((!sentences.is_empty()).then(|| format!("{title}: {}", sentences.join(space))));
        }
    }
    if let Some(outcome) = &view.outcome {
        let winner = Side::parse(&outcome.winner).map_or("?", |side| side.name(language));
        let wolves = listed(outcome.cast().into_iter().filter(|it| it.1 == Role::Werewolf).map(|it| it.0));
        let revealed = if wolves.is_empty() {
            wolves
        } else {
            tr!(" The wolves were {wolves}.", "人狼は{wolves}でした。")
        };
        lines.push(tr!("The {winner} won.{revealed}", "{winner}が勝ちました。{revealed}"));
    }
    lines.iter().map(|line| excerpt(line, usize::MAX)).collect()
}

fn daytime(view: &View, day: u32) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((count, speaker, text)) = speeches(&view.talks, day) {
        sentences.push(tr!(
            "{count} speeches, the first by {speaker}: “{text}”.",
            "発言は{count}回で、最初は{speaker}の「{text}」です。"
        ));
    }
    let votes = view.votes.iter().filter(|it| it.day == day).collect_vec();
    if !votes.is_empty() {
        let own =
            listed(votes.iter().filter(|it| view.me.as_ref() == Some(&it.voter)).map(|it| it.target.clone()));
        let own =
            if own.is_empty() { own } else { tr!(" (yours: {own})", "（あなたは{own}に投票）") };
        sentences.push(tr!("{} votes{own}.", "投票は{}票でした{own}。", votes.len()));
    }
    sentences.extend(named(&view.exiles, day).map(|name| match name {
        Some(name) => tr!("{name} was exiled.", "{name}が追放されました。"),
        None => tr!("Nobody was exiled.", "誰も追放されませんでした。"),
    }));
    sentences
}

fn night(view: &View, day: u32) -> Vec<String> {
    let verdict =
        |it: &NightResult| if it.is_werewolf { tr!("a wolf", "人狼") } else { tr!("human", "人間") };
    let mut sentences = Vec::new();
    for it in view.medium_results.iter().filter(|it| it.day == day) {
        sentences.push(tr!(
            "You learnt that {} was {}.",
            "霊媒の結果、{}は{}でした。",
            it.target,
            verdict(it)
        ));
    }
    for it in view.divinations.iter().filter(|it| it.day == day) {
        sentences.push(tr!(
            "You divined {}, who was {}.",
            "{}を占い、{}と分かりました。",
            it.target,
            verdict(it)
        ));
    }
    if let Some((count, ..)) = speeches(&view.whispers, day) {
        sentences.push(tr!("The wolves whispered {count} times.", "人狼だけの密談が{count}回ありました。"));
    }
    sentences.extend(
        named(&view.guards, day).flatten().map(|name| tr!("You guarded {name}.", "{name}を護衛しました。")),
    );
    sentences.extend(named(&view.attacks, day).map(|name| match name {
        Some(name) => tr!("{name} was killed.", "{name}が襲撃されました。"),
        None => tr!("Nobody died.", "犠牲者はいませんでした。"),
    }));
    sentences
}

/// How many there were on a day, and the first.
fn speeches(talks: &[Talk], day: u32) -> Option<(usize, &str, String)> {
    let of_day = talks.iter().filter(|it| it.day == day).collect_vec();
    of_day.first().map(|first| (of_day.len(), &*first.speaker, excerpt(&first.text, SPEECH_CHARS)))
}

fn named(list: &[Naming], day: u32) -> impl Iterator<Item = Option<&str>> {
    list.iter().filter(move |it| it.day == day).map(|it| it.name.as_deref())
}

fn listed(mut names: impl Iterator<Item = String>) -> String {
    names.join(&tr!(", ", "、"))
}
