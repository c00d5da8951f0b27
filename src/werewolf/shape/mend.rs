//! Judges the reading over recorded calls, and looks for `input:` lines that mend it by trying them.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde_json::Value;

use super::fault::ReadingFault;
use super::given::Given;
use super::keys::{CallKey, Topic};
use super::path::{Path, quoted};
use super::reading::{Occasion, Reading, read_after};
use super::trace::Trace;
use super::verdict::ReadingVerdict;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

const MAX_PLACES: usize = 40;
const MAX_DEPTH: usize = 4;
/// Each rests on those before it.
#[rustfmt::skip]
const ORDER: [&str; 15] = [
    "players", "me", "role", "day", "role_counts", "talks", "votes", "exiles", "attacks", "alive", "allies", "divinations",
    "medium_results", "guards", "whispers",
];

/// A call, and the values that the strategy's `input:` lines give in it.
pub struct Sample<'a> {
    pub tool: Option<Tool>,
    pub call: &'a Value,
    pub inputs: Vec<(&'a str, &'a str, Value)>,
}

/// A key of `input:` and its expression.
type InputLine = (String, String);

/// How some lines read all the samples.
struct InputTrial {
    readings: Vec<Reading>,
    /// For each part, in how many calls it is at fault.
    faults: BTreeMap<&'static str, usize>,
    used: Vec<InputLine>,
}

/// `lines` are the strategy's. The samples are in the order that they were asked.
pub fn judge(samples: &[Sample], lines: &[InputLine]) -> ReadingVerdict {
    let (mut mended, mut trial) = (lines.to_vec(), InputTrial::run(samples, lines));
    let faults: Vec<ReadingFault> =
        trial.readings.iter().flat_map(|it| it.faults.clone()).unique_by(|it| it.part).collect();
    let mut verdict = ReadingVerdict::new(&faults);
    for (field, expression) in lines.iter().filter(|line| !line.0.contains('.') && !trial.used.contains(line))
    {
        // A seer's line has nothing to read until the seat has been a seer.
        let is_awaited = ["divinations", "medium_results", "guards", "allies", "whispers"]
            .contains(&field.as_str())
            && !trial.faults.contains_key(field.as_str())
            && samples.iter().all(|sample| value_of(sample, field, expression).is_none());
        if !is_awaited {
            verdict.warnings.push(tr!(
                "`{field}: {expression}` under `input:` reads nothing in these calls.",
                "input: の「{field}: {expression}」は、これらの呼び出しから何も読み取れていません。"
            ));
        }
    }
    for part in ORDER {
        if trial.faults.contains_key(part)
            && let Some(better) = mend(part, samples, &mended, &trial)
        {
            (mended, trial) = better;
        }
    }
    if mended != lines {
        verdict.lines = as_yaml(&mended);
    }
    verdict
}

/// The one change that leaves `part` at fault in no call, and nothing else the worse. Of two, neither.
fn mend(
    part: &str,
    samples: &[Sample],
    lines: &[InputLine],
    before: &InputTrial,
) -> Option<(Vec<InputLine>, InputTrial)> {
    let helps = |after: &InputTrial, before: &InputTrial| {
        !after.faults.contains_key(part)
            && after.faults.iter().all(|(part, count)| {
                before.faults.get(part).is_some_and(|was| count <= was) || is_uncovered(part, before)
            })
    };
    let others = lines.iter().filter(|(field, _)| field != part).cloned().collect_vec();
    if others.len() < lines.len() {
        let guessed = InputTrial::run(samples, &others);
        if helps(&guessed, before) {
            return Some((others, guessed));
        }
    }
    let is_faulty = |at: &usize| before.readings[*at].faults.iter().any(|fault| fault.part == part);
    let worst = (0..samples.len()).rfind(is_faulty)?;
    let sources = before.readings.iter().flat_map(|it| &it.provenance).flat_map(|it| &it.sources);
    let found = sources.filter(|it| it.field == part).map(|it| it.path.clone()).unique().collect_vec();
    let mut places = Vec::new();
    unread_places(&Value::Object(before.readings[worst].view.rest.clone()), &Path::default(), &mut places);
    let is_roster = |place: &Path| {
        before.readings[worst]
            .provenance
            .iter()
            .flat_map(|it| &it.sources)
            .any(|it| it.field == "players" && it.path == *place)
    };
    places.retain(|place| may_hold(part, place) && !is_roster(place));
    places.truncate(MAX_PLACES);

    // One place; one beside those that are read; or today's list with the past days'.
    let alone = places.iter().map(|place| vec![place]);
    let beside =
        places.iter().filter(|_| !found.is_empty()).map(|place| found.iter().chain([place]).collect());
    let pairs = places.iter().filter(|_| part == "talks").array_combinations::<2>().map(Vec::from);
    let sample = &samples[worst..=worst];
    let on_one = InputTrial::run(sample, lines);
    for choices in [beside.collect_vec(), alone.collect(), pairs.take(MAX_PLACES).collect()] {
        let with = |places: &Vec<&Path>| {
            others
                .iter()
                .cloned()
                .chain(places.iter().map(|it| (part.to_owned(), it.to_string())))
                .collect_vec()
        };
        let hopeful =
            choices.iter().map(with).filter(|lines| helps(&InputTrial::run(sample, lines), &on_one));
        let tried = hopeful
            .map(|lines| (InputTrial::run(samples, &lines), lines))
            .filter(|(after, _)| helps(after, before));
        let mut best = tried.collect_vec().into_iter().max_set_by_key(|(after, _)| after.events());
        // A list and the object around it read alike, and the nearer one comes last.
        let read_alike = best
            .iter()
            .map(|(after, _)| after.readings.iter().map(|it| format!("{:?}", without_rest(it))).collect_vec())
            .all_equal();
        match best.pop() {
            Some((after, lines)) if read_alike => return Some((lines, after)),
            Some(_) => return None,
            None => {}
        }
    }
    None
}

/// Once the seat, the day or the players are read, faults show that could not be seen before.
fn is_uncovered(part: &str, before: &InputTrial) -> bool {
    !ORDER[..4].contains(&part) && ORDER[..4].iter().any(|first| before.faults.contains_key(first))
}

fn without_rest(reading: &Reading) -> View {
    View { rest: Default::default(), ..reading.view.clone() }
}

impl InputTrial {
    fn run(samples: &[Sample], lines: &[InputLine]) -> InputTrial {
        let mut trial = InputTrial { readings: Vec::new(), faults: BTreeMap::new(), used: Vec::new() };
        let mut traces = HashMap::new();
        for sample in samples {
            let given = lines
                .iter()
                .filter_map(|(field, expression)| {
                    Some(Given { field, expression, value: value_of(sample, field, expression)? })
                })
                .collect_vec();
            let occasion = Occasion { tool: sample.tool, given: &given };
            let reading = read_after(sample.call, occasion, |view| {
                traces.remove(&(view.game_id.clone(), view.me.clone()))
            });
            traces.insert((reading.view.game_id.clone(), reading.view.me.clone()), Trace::of(&reading.view));
            reading
                .view
                .unsure
                .iter()
                .filter(|_| !reading.faults.is_empty())
                .for_each(|part| *trial.faults.entry(part).or_default() += 1);
            let used = given.iter().filter(|line| reading.has_used(line));
            trial.used.extend(used.map(|line| (line.field.to_owned(), line.expression.to_owned())));
            trial.readings.push(reading);
        }
        trial
    }

    fn events(&self) -> usize {
        let views = self.readings.iter().map(|it| &it.view);
        views
            .map(|it| {
                it.talks.len() + it.votes.len() + it.exiles.len() + it.attacks.len() + it.whispers.len()
            })
            .sum()
    }
}

fn value_of<'a>(sample: &'a Sample, field: &str, expression: &str) -> Option<&'a Value> {
    let evaluated = sample.inputs.iter().find(|line| (line.0, line.1) == (field, expression));
    evaluated
        .map(|line| &line.2)
        .or_else(|| Path::of_expression(expression).find(sample.call).filter(|it| !it.is_null()))
}

fn unread_places(value: &Value, path: &Path, places: &mut Vec<Path>) {
    for (key, inner) in value.as_object().into_iter().flatten().filter(|_| path.steps().len() < MAX_DEPTH) {
        places.push(path.key(key));
        unread_places(inner, &path.key(key), places);
    }
}

/// A trial cannot tell a claim from a result, or a whisper from talk. A key that does is believed.
fn may_hold(part: &str, place: &Path) -> bool {
    let is_public = ["talks", "votes", "exiles", "attacks", "players", "alive"].contains(&part);
    place.keys().map(CallKey::new).all(|key| {
        key.topic() != Some(Topic::Misleading)
            && !(is_public && (key.is_private() || key.topic() == Some(Topic::Whispers)))
    })
}

fn as_yaml(lines: &[InputLine]) -> String {
    let scalar = |expression: &str| match expression.contains([':', '#']) || !expression.starts_with("input")
    {
        true => quoted(expression),
        false => expression.to_owned(),
    };
    let mut yaml = vec!["input:".to_owned()];
    for part in lines.iter().filter_map(|(field, _)| field.split('.').next()).unique() {
        let places = lines.iter().filter(|(field, _)| field == part).map(|(_, it)| scalar(it)).collect_vec();
        let places = |indent: &str| match &places[..] {
            [place] => format!(" {place}"),
            places => places.iter().map(|place| format!("\n{indent}- {place}")).collect(),
        };
        let fields = lines
            .iter()
            .filter_map(|(field, key)| {
                Some(format!("    {}: {key}", field.strip_prefix(part)?.strip_prefix('.')?))
            })
            .collect_vec();
        if fields.is_empty() {
            yaml.push(format!("  {part}:{}", places("    ")));
            continue;
        }
        yaml.push(format!("  {part}:"));
        yaml.extend(Some(places("      ")).filter(|it| !it.is_empty()).map(|it| format!("    from:{it}")));
        yaml.extend(fields);
    }
    yaml.join("\n")
}
