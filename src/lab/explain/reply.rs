//! Reads a model's account of a game. It is untrusted text, and each citation is looked up.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use crate::lab::adviser::json_values;
use crate::lab::review::Transcript;
use crate::lab::review::explanation::{Citation, CitedPoint, Heed, LineVerdict};
use crate::pattern::Pattern;
use crate::text::{excerpt, fold};

static LABEL: Pattern = Pattern::new("[scl][0-9]+");
const MOST_POINTS: usize = 6;
const MOST_CITATIONS: usize = 4;
const MOST_CHARS: usize = 500;

pub struct Findings {
    pub points: Vec<CitedPoint>,
    pub lines: Vec<LineVerdict>,
    pub dropped: usize,
}

/// `None` unless some point stands.
pub fn read(reply: &str, game: &Transcript) -> Option<Findings> {
    let findings = |value: Value| {
        let points = value["points"].as_array()?.iter().map(|it| point(it, game)).collect_vec();
        let lines = value["lines"].as_array().into_iter().flatten().map(|it| verdict(it, game)).collect_vec();
        let dropped =
            points.iter().filter(|it| it.is_none()).count() + lines.iter().filter(|it| it.is_none()).count();
        let points = points.into_iter().flatten().take(MOST_POINTS).collect_vec();
        let lines = lines.into_iter().flatten().unique_by(|it| it.line.clone()).collect();
        (!points.is_empty()).then_some(Findings { points, lines, dropped })
    };
    json_values(reply).into_iter().find_map(findings)
}

fn point(value: &Value, game: &Transcript) -> Option<CitedPoint> {
    let text = Some(excerpt(value["text"].as_str()?, MOST_CHARS)).filter(|text| !text.is_empty())?;
    let citations = citations(&value["cites"], game).filter(|cited| !cited.is_empty())?;
    Some(CitedPoint { text, citations })
}

fn verdict(value: &Value, game: &Transcript) -> Option<LineVerdict> {
    let (line, sent_in) = game.line(labels(&value["line"]).first()?)?;
    let heed = Heed::deserialize(&value["verdict"]).ok()?;
    let was_sent = |it: &Citation| it.call.as_ref().is_some_and(|call| sent_in.contains(&call));
    let citation = citations(&value["cites"], game)?.into_iter().find(was_sent);
    let note = excerpt(value["note"].as_str().unwrap_or_default(), MOST_CHARS);
    (citation.is_some() || heed == Heed::NoOccasion).then(|| LineVerdict {
        line: line.clone(),
        heed,
        note,
        citation,
    })
}

/// `None` if any of them does not exist. A line of the strategy may be named too, but is no evidence.
fn citations(value: &Value, game: &Transcript) -> Option<Vec<Citation>> {
    let mut labels = labels(value);
    labels.retain(|label| game.line(label).is_none());
    let cited: Vec<&Citation> = labels.iter().map(|label| game.citation(label)).collect::<Option<_>>()?;
    let distinct = cited.into_iter().unique_by(|it| (it.day, &it.speaker, &it.text));
    Some(distinct.take(MOST_CITATIONS).cloned().collect())
}

/// From a list or a text, in any case and width.
fn labels(value: &Value) -> Vec<String> {
    LABEL.find_iter(&fold(&value.to_string())).map(|label| label.as_str().to_uppercase()).collect()
}
