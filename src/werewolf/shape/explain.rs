//! Tells the author what was found where in a call.

use serde_json::Value;

use super::given::FIELDS;
use super::path::Path;
use super::provenance::Provenance;
use crate::werewolf::view::{Extra, View};

const MAX_UNREAD_SHOWN: usize = 12;

pub fn own_shape(view: &View) -> String {
    let places = [
        ("targets", "availableTargets", !view.targets.is_empty()),
        ("me", "commonState.me.name", view.me.is_some()),
        ("role", "commonState.me.role", view.role.is_some()),
        ("day", "commonState.todayStatus", view.day > 0),
        ("players", "commonState.players", !view.players.is_empty()),
        ("talks", "commonState.talks", !view.talks.is_empty()),
        ("votes", "commonState.votes", !view.votes.is_empty()),
    ];
    let heading = tr!(
        "This call has jinro's own shape. All of it is read, and it needs no `input:` lines.",
        "この呼び出しは jinro 標準の形式です。すべて読み取れるため、input: の設定は不要です。"
    );
    let lines = places.into_iter().map(|(field, place, is_found)| match is_found {
        true => format!("  {field:<14} input.{place}"),
        false => tr!("  {field:<14} not in this call", "  {field:<14} この呼び出しにはありません"),
    });
    [heading].into_iter().chain(lines).chain(passed_on(&view.rest)).collect::<Vec<_>>().join("\n")
}

pub fn explain(provenance: &Provenance, rest: &Extra) -> String {
    let sources_of = |field| provenance.sources.iter().filter(move |source| source.field == field);
    let mut lines = Vec::new();

    let fields = FIELDS.iter().copied().chain(["dead", "result"]);
    for field in fields.filter(|field| sources_of(*field).next().is_some()) {
        if lines.is_empty() {
            lines.push(tr!("Found in this call:", "この呼び出しから読み取れた項目:"));
        }
        lines.push(format!("  {field:<14} {}", listed(sources_of(field).map(|source| &source.path))));
    }
    for doubt in &provenance.doubts {
        let (field, places) = (doubt.field, listed(&doubt.paths));
        lines.push(tr!(
            "Ambiguous, so not guessed: {field} could be any of {places}",
            "{field} は候補が複数あるため、推測していません: {places}"
        ));
    }
    let is_known = |field| {
        sources_of(field).next().is_some() || field == "alive" && sources_of("players").next().is_some()
    };
    let is_in_doubt = |field| provenance.doubts.iter().any(|doubt| doubt.field == field);
    let missing: Vec<&str> =
        FIELDS.iter().copied().filter(|field| !is_known(*field) && !is_in_doubt(*field)).collect();
    if !missing.is_empty() {
        let missing = missing.join(", ");
        lines.push(tr!("Not found: {missing}", "見つからなかった項目: {missing}"));
    }
    lines.extend(passed_on(rest));
    lines.join("\n")
}

pub fn declared(view: &View) -> String {
    let counts = [
        ("players", view.players.len()),
        ("targets", view.targets.len()),
        ("talks", view.talks.len()),
        ("votes", view.votes.len()),
        ("exiles", view.exiles.len()),
        ("attacks", view.attacks.len()),
        ("divinations", view.divinations.len()),
        ("medium_results", view.medium_results.len()),
        ("guards", view.guards.len()),
        ("allies", view.allies.len()),
        ("whispers", view.whispers.len()),
    ];
    let counts = counts.iter().filter(|(_, count)| *count > 0).map(|(part, count)| format!("{part} {count}"));
    let counts = counts.collect::<Vec<_>>().join(", ");
    let heading = tr!("Read by the strategy's reader: {counts}", "作戦の「読み取り」で読みました: {counts}");
    [heading].into_iter().chain(passed_on(&view.rest)).collect::<Vec<_>>().join("\n")
}

fn passed_on(rest: &Extra) -> Option<String> {
    let unread = unread(rest, &Path::default());
    let more = if unread.len() > MAX_UNREAD_SHOWN { ", …" } else { "" };
    let places = listed(unread.iter().take(MAX_UNREAD_SHOWN));
    (!unread.is_empty()).then(|| {
        tr!(
            "Not recognised, and passed to the model as it is: {places}{more}",
            "認識できなかったため、そのままモデルに渡す部分: {places}{more}"
        )
    })
}

fn listed<'a>(paths: impl IntoIterator<Item = &'a Path>) -> String {
    paths.into_iter().map(Path::to_string).collect::<Vec<_>>().join(", ")
}

/// The places of the rest, down to its lists and single values.
fn unread(object: &Extra, path: &Path) -> Vec<Path> {
    let places = object.iter().flat_map(|(key, value)| match value {
        Value::Object(inner) if !inner.is_empty() && path.steps().len() < 2 => unread(inner, &path.key(key)),
        _ => vec![path.key(key)],
    });
    places.collect()
}
