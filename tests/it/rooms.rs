//! The map in `docs/architecture.md`, held against the code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::project::files;

/// Any room may use these, and they use no room.
const LEAVES: &[&str] = &[
    "console",
    "copying",
    "descriptors",
    "dice",
    "disk",
    "entry",
    "files",
    "game",
    "ime",
    "lang",
    "names",
    "pattern",
    "problem",
    "prose",
    "secrets",
    "settings",
    "stored",
    "text",
];
const GENERIC: &[&str] = &["model", "strategy", "player", "mcp"];
#[rustfmt::skip]
const MAY_USE: &[(&str, &[&str])] = &[
    ("model", &[]),
    ("strategy", &["model"]),
    ("player", &["strategy", "model"]),
    ("mcp", &["player", "strategy", "model"]),
    ("authoring", &["player", "strategy", "model"]),
    ("werewolf", &[]),
    ("arena", &["werewolf", "authoring", "player", "strategy", "model"]),
    ("aiwolf", &["werewolf", "player", "model"]),
    ("records", &["arena", "aiwolf", "werewolf", "player", "strategy", "model"]),
    ("lab", &["records", "arena", "werewolf", "authoring", "player", "strategy", "model"]),
    ("studio", &["lab", "records", "arena", "werewolf", "mcp", "authoring", "player", "strategy", "model"]),
    ("cli", &["studio", "lab", "records", "arena", "aiwolf", "werewolf", "mcp", "authoring", "player", "strategy", "model"]),
];

type Module = Vec<String>;

/// Each module's path, and its code less its tests.
fn modules() -> BTreeMap<Module, String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let module = |(path, text): (PathBuf, String)| {
        let path = path.strip_prefix(&source).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap().to_owned()).filter(|name| name != "mod");
        (names.collect::<Module>(), text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
    };
    let is_product =
        |(path, _): &(Module, String)| !path.iter().any(|name| ["tests", "lib", "main"].contains(&&**name));
    files("src", ".rs").into_iter().map(module).filter(is_product).collect()
}

/// The paths into the crate that `code` names, each from the crate's root.
fn paths_in(module: &[String], code: &str) -> Vec<Module> {
    let pattern = Regex::new(r"\b(crate|super|self)((?:::\w+)*)(?:::\{([^}]*)\})?").unwrap();
    let mut paths = Vec::new();
    for found in pattern.captures_iter(code) {
        let start = match &found[1] {
            "crate" => &[],
            "super" => &module[..module.len() - 1],
            _ => module,
        };
        for item in found.get(3).map_or("", |items| items.as_str()).split(',') {
            let rest = found[2].split("::").chain(item.trim().split("::")).filter(|name| !name.is_empty());
            paths.push(start.iter().cloned().chain(rest.map(str::to_owned)).collect());
        }
    }
    paths
}

/// The module that defines what `path` names, through any re-export.
fn home_of(path: &[String], modules: &BTreeMap<Module, String>) -> Option<Module> {
    let depth = (1..=path.len()).rev().find(|&depth| modules.contains_key(&path[..depth]))?;
    let module = &path[..depth];
    let exported = path.get(depth).and_then(|item| {
        let export = Regex::new(&format!(r"pub use (?:self::)?(\w+)::[^;]*\b{item}\b")).unwrap();
        let child = [module, &[export.captures(&modules[module])?[1].to_owned()]].concat();
        modules.contains_key(&child).then_some(child)
    });
    Some(exported.unwrap_or_else(|| module.to_vec()))
}

/// Each module, with every module that it uses.
fn uses() -> BTreeMap<Module, BTreeSet<Module>> {
    let modules = modules();
    let used =
        |module, code| paths_in(module, code).iter().filter_map(|path| home_of(path, &modules)).collect();
    modules.iter().map(|(module, code)| (module.clone(), used(module, code))).collect()
}

#[test]
fn a_room_uses_only_those_below_it() {
    let mut crossings = 0;
    for (module, used) in uses() {
        let room = module[0].as_str();
        let listed = MAY_USE.iter().find(|(listed, _)| *listed == room).map(|(_, below)| *below);
        assert!(listed.is_some() || LEAVES.contains(&room), "{room} is not on the map");
        for other in used.iter().map(|path| path[0].as_str()).filter(|other| *other != room) {
            assert!(
                LEAVES.contains(&other) || listed.unwrap_or_default().contains(&other),
                "{module:?} uses {other}"
            );
            crossings += 1;
        }
    }
    assert!(crossings > 300);
}

/// A module and its own parts may know each other. No others may, directly or round a corner.
#[test]
fn no_files_use_each_other_in_a_circle() {
    let mut siblings = BTreeMap::<Module, BTreeSet<Module>>::new();
    for (module, used) in uses() {
        for other in used {
            if let Some(fork) = module.iter().zip(&other).position(|(one, other)| one != other) {
                siblings.entry(module[..=fork].to_vec()).or_default().insert(other[..=fork].to_vec());
            }
        }
    }
    assert!(siblings.len() > 50);
    // What uses nothing that is left, or is used by nothing, is on no circle.
    loop {
        let before = siblings.clone();
        siblings.retain(|module, used| {
            used.iter().any(|other| before.contains_key(other))
                && before.values().any(|used| used.contains(module))
        });
        if siblings.len() == before.len() {
            break;
        }
    }
    assert_eq!(siblings, BTreeMap::new());
}

#[test]
fn the_generic_server_knows_nothing_of_werewolf() {
    let game = "(?i)wolf|wolves|villager|\\bseer\\b|bodyguard|possessed|availableTargets|\\bclaim|innocent\
                |人狼|村人|占い|霊媒|狩人|狂人|票|怪しい|\"なし\"";
    let game = Regex::new(game).unwrap();
    for (module, code) in modules() {
        let room = module[0].as_str();
        if GENERIC.contains(&room) || room == "authoring" || LEAVES.contains(&room) {
            let code = code.replace("JINRO_AIWOLF_TOKEN", "");
            assert_eq!(game.find(&code).map(|word| word.as_str()), None, "{module:?}");
        }
    }
}

/// Werewolf is in this crate, so the compiler would let it use what another game cannot.
#[test]
fn the_seam_has_no_private_part() {
    let seam = &modules()[&vec!["game".to_owned()]];
    assert!(!seam.contains("pub(") && !Regex::new(r"(?m)^    \w+: ").unwrap().is_match(seam));
}

#[test]
fn one_name_means_one_type() {
    let definition = Regex::new(r"(?m)^(?:pub(?:\(\w+\))? )?(?:struct|enum|trait|type) (\w+)").unwrap();
    let mut homes = BTreeMap::<String, Vec<Module>>::new();
    for (module, code) in modules() {
        for found in definition.captures_iter(&code) {
            homes.entry(found[1].to_owned()).or_default().push(module.clone());
        }
    }
    assert!(homes.len() > 300);
    homes.retain(|_, modules| modules.len() > 1);
    assert_eq!(homes, BTreeMap::new());
}
