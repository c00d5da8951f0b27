//! Makes a history of a typed scene, filling in what it leaves out.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde_json::Value;

use super::fields::{Fields, LineError, SceneKey};
use crate::arena::NAMES;
use crate::text::{fold, regex};
use crate::werewolf::event::{Act, GameEvent};
use crate::werewolf::history::{Card, History, Member};
use crate::werewolf::role::Role;
use crate::werewolf::rules::Rules;
use crate::werewolf::scene::Scene;
use crate::werewolf::tool::Tool;

const LAST_DAY: usize = 30;
const NOBODY: [&str; 3] = ["なし", "none", "nobody"];

/// A heading, such as `2日目` or `Day 2`.
static DAY: LazyLock<Regex> = LazyLock::new(|| regex(r"^\W*(?:(\d+)日目|day ?(\d+))\W*$"));
/// A name with さん after it, as in ミナさん. It finds players who are spoken of but never speak.
static ADDRESSED: LazyLock<Regex> = LazyLock::new(|| regex(r"([ァ-ヴー]{2,}|[A-Za-z]{2,})さん"));
/// A result, such as `ミナは人狼` or `Mina is human`. The second group matches only for a wolf.
static RESULT: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)^(.+?)(?:さん)?\s*(?:は|[:：]| is (?:an? )?)\s*(?:(人狼|黒|(?:were)?wolf)|人間|白|村人|human)(?:でした|だった|です)?$",
    )
});

/// What heads a part of a speech, and would otherwise be taken for a speaker.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?:結果|判定|報告|理由|根拠|結論|対象|投票先?|占い先|^占い|^霊媒|[^a-z]co|\b(?:results?|reason|votes?|target))$",
    )
});

fn day_in(line: &str) -> Option<u32> {
    DAY.captures(&fold(line))?.iter().skip(1).flatten().next()?.as_str().parse().ok()
}

fn number(fields: &Fields, key: SceneKey, most: usize) -> Result<Option<usize>, LineError> {
    fields.parsed(key, |typed| {
        let number =
            fold(typed).trim_end_matches(['日', '目', '人']).parse().ok().filter(|number| *number <= most);
        number.ok_or_else(|| {
            tr!("`{typed}` is not a number up to {most}", "「{typed}」は {most} までの数ではありません")
        })
    })
}

fn rules(fields: &Fields) -> Result<Rules, LineError> {
    let line = fields.lines(SceneKey::Players).first().map_or(fields.line, |(line, _)| *line);
    Rules::for_players(number(fields, SceneKey::Players, NAMES.len())?.unwrap_or(9))
        .map_err(|error| LineError(line, error.to_string()))
}

struct TypedTalk<'t> {
    /// From the heading above it, if there is one.
    day: Option<u32>,
    speaker: &'t str,
    text: &'t str,
}

fn talks<'t>(fields: &Fields<'t>) -> Result<Vec<TypedTalk<'t>>, LineError> {
    let mut talks = Vec::new();
    let mut day = None;
    for &(number, line) in fields.lines(SceneKey::Talk) {
        match (
            day_in(line),
            line.split_once([':', '：']).or_else(|| line.strip_suffix('」')?.split_once('「')),
        ) {
            (Some(heading), _) if heading as usize <= LAST_DAY => day = Some(heading),
            (None, Some((label, _))) if LABEL.is_match(&fold(label.trim())) => {
                let label = label.trim();
                return Err(LineError(
                    number,
                    tr!(
                        "`{label}` is no player. Put it on the line of whoever says it. The seat's own results go under `results:`, with no indent",
                        "「{label}」は発言者の名前ではありません。誰かの発言の続きなら、その人の行に続けて書いてください。自分の本当の結果なら、字下げせずに「結果:」と書きます"
                    ),
                ));
            }
            (None, Some((speaker, text))) if !speaker.trim().is_empty() => {
                talks.push(TypedTalk { day, speaker: speaker.trim(), text: text.trim() })
            }
            _ => {
                return Err(LineError(
                    number,
                    tr!(
                        "write each speech on one line, as `Mina: words`, or a day as `Day 2`",
                        "会話は「ミナ: 発言」の形で1行ずつ書きます。日が変わるところには「2日目」と書きます"
                    ),
                ));
            }
        }
    }
    Ok(talks)
}

/// Each name, and whether the result was a wolf.
fn results(fields: &Fields) -> Result<Vec<(String, bool)>, LineError> {
    let read = |(line, typed): (usize, String)| {
        let found = RESULT.captures(&typed).map(|found| (found[1].to_owned(), found.get(2).is_some()));
        found.ok_or_else(|| {
            LineError(
                line,
                tr!(
                    "write a result as `Mina is a wolf` or `Mina is human`",
                    "結果は「ミナは人狼」か「ミナは人間」の形で書いてください"
                ),
            )
        })
    };
    fields.items(SceneKey::Results).into_iter().map(read).collect()
}

/// Everyone at the table, our own seat first, and those who are not in the scene last.
pub fn names(fields: &Fields) -> Result<Vec<String>, LineError> {
    let me = fields.parsed(SceneKey::Name, |name| Ok(name.to_owned()))?.unwrap_or(NAMES[0].to_owned());
    let mut names = vec![me];
    names.extend(talks(fields)?.into_iter().map(|talk| talk.speaker.to_owned()));
    names.extend(
        [SceneKey::Allies, SceneKey::Exiled, SceneKey::Attacked]
            .into_iter()
            .flat_map(|key| fields.items(key))
            .map(|(_, name)| name),
    );
    names.extend(results(fields)?.into_iter().map(|(name, _)| name));
    for (_, line) in fields.lines(SceneKey::Talk).iter().chain(fields.lines(SceneKey::Expect)) {
        names.extend(ADDRESSED.captures_iter(line).map(|found| found[1].to_owned()));
        let is_word =
            |name: &&str| line.split(|c| !matches!(c, 'ァ'..='ヴ' | 'ー')).any(|word| word == *name);
        names.extend(NAMES.into_iter().filter(is_word).map(str::to_owned));
    }
    names.retain(|name| !NOBODY.contains(&name.as_str()));
    let named = names.iter().unique().count();
    let players = rules(fields)?.players();
    if named > players {
        return Err(LineError(
            fields.line,
            tr!(
                "{named} players are named, at a table of {players}. Add `players: 13`",
                "{players}人の卓に、名前が{named}人分あります。「人数: 13」を書き足してください"
            ),
        ));
    }
    Ok(names.into_iter().chain(NAMES.map(str::to_owned)).unique().take(players).collect())
}

pub fn arguments(fields: &Fields, names: &[String], role: Role, tool: Tool) -> Result<Value, LineError> {
    let rules = rules(fields)?;
    let talks = talks(fields)?;
    let results = results(fields)?;
    let seat = |name: &str| names.iter().position(|it| it == name);
    let seats = |key| fields.items(key).iter().map(|(_, name)| seat(name)).collect_vec();
    let exiled = seats(SceneKey::Exiled);
    let attacked = seats(SceneKey::Attacked);
    if let Some((line, _)) = fields.lines(SceneKey::Results).first() {
        let could_find = |(name, _): &(String, bool)| {
            role == Role::Seer || role == Role::Medium && exiled.contains(&seat(name))
        };
        if !results.iter().all(could_find) {
            return Err(LineError(
                *line,
                tr!(
                    "`results` are the seat's own: a seer's, or a medium's on players under `exiled`. A result that somebody tells goes on that player's line of the talk",
                    "「結果」に書けるのは、占い師の自分の結果か、霊媒師が「追放」された人について知った結果だけです。誰かが話した結果は、会話のその人の行に書いてください"
                ),
            ));
        }
    }
    let nights = exiled.len().max(attacked.len()) as u32;
    let last_heading = talks.iter().filter_map(|talk| talk.day).max().unwrap_or(1);
    let is_after_exile = tool.is_at_night() && exiled.len() > attacked.len();
    let today = number(fields, SceneKey::Day, LAST_DAY)?
        .map_or(last_heading.max(nights + u32::from(!is_after_exile)), |day| day as u32);

    let members = names.iter().map(|name| Member { name: name.clone(), ..Member::default() }).collect();
    let mut history = History { role_counts: rules.roles.clone(), members, ..History::default() };
    history.members[0].card = Card::Role(role);
    if role == Role::Werewolf {
        let named = seats(SceneKey::Allies).into_iter().flatten().filter(|&ally| ally != 0);
        let allies = named.chain((1..names.len()).rev()).unique().take(rules.roles[&role] - 1);
        allies.for_each(|ally| history.members[ally].card = Card::Role(role));
    }

    let mut add = |day, is_night, act| history.events.push(GameEvent { day, is_night, act });
    let unheaded = if talks.iter().any(|talk| talk.day.is_some()) { 1 } else { today };
    for TypedTalk { day, speaker, text } in talks {
        add(
            day.unwrap_or(unheaded),
            false,
            Act::Talk { seat: seat(speaker).unwrap_or(0), text: text.to_owned() },
        );
    }
    for (day, target) in (1..).zip(exiled) {
        let is_werewolf =
            results.iter().find(|(name, _)| seat(name) == target).map(|(_, is_werewolf)| *is_werewolf);
        add(day, false, Act::Exile { target, is_werewolf });
    }
    if role == Role::Seer {
        for (night, (name, is_werewolf)) in (0..).zip(&results) {
            add(
                night,
                true,
                Act::Divine { seat: 0, target: seat(name).unwrap_or(0), is_werewolf: *is_werewolf },
            );
        }
    }
    for (night, target) in (1..).zip(attacked) {
        add(night, true, Act::Attack { target, is_blocked: target.is_none() });
    }
    history.events.sort_by_key(|event| (event.day, event.is_night));
    Ok(Scene::new(&history, history.now(today, tool.is_at_night()), 0, tool).arguments())
}
