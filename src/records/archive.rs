//! Every strategy version that has played: its file as `VERSION.yaml`, each parent as `VERSION.N.yaml`, and
//! the names of the files that have held it as `VERSION.of`.

use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use itertools::Itertools;
use serde::Serialize;

use crate::disk;
use crate::strategy::Strategy;

const KEPT_FILES: usize = 2000;

pub struct Archive {
    folder: PathBuf,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Version {
    pub version: String,
    pub time: DateTime<Local>,
    pub text: String,
}

impl Archive {
    pub fn new(log_folder: &Path) -> Archive {
        Archive { folder: log_folder.join("strategies") }
    }

    /// A failed write is no reason not to play.
    pub fn keep(&self, strategy: &Strategy) {
        for (depth, (origin, text)) in strategy.sources.iter().enumerate() {
            if depth == 0 || origin.path().is_some() {
                let name = format!("{}.{}", strategy.version, ending(depth));
                // The time of this file is when the version was made. That of its `.of` is when it last played.
                if std::fs::read(self.folder.join(&name)).ok().as_deref() != Some(text.as_bytes()) {
                    let _ = disk::replace(&self.folder.join(name), text.as_bytes());
                }
            }
        }
        if let Some(name) = strategy.sources[0].0.path().and_then(Path::file_name) {
            let files =
                self.files_of(&strategy.version).into_iter().chain([name.to_string_lossy().into_owned()]);
            let _ = disk::replace(
                &self.folder.join(format!("{}.of", strategy.version)),
                files.unique().join("\n").as_bytes(),
            );
        }
        disk::keep_newest(&self.folder, KEPT_FILES, |name| {
            (name.ends_with(".yaml") || name.ends_with(".of"))
                && name.bytes().take(12).all(|byte| byte.is_ascii_hexdigit())
        });
    }

    /// The text of a version's file, and of each of its parents that is not built in.
    pub fn texts(&self, version: &str) -> Vec<String> {
        (0..).map_while(|depth| self.read(version, &ending(depth))).collect()
    }

    /// The names of the files that a version was loaded from, where that was noted.
    pub fn files_of(&self, version: &str) -> Vec<String> {
        self.read(version, "of").unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// `version` comes from a record, so only a hash is made a path.
    fn read(&self, version: &str, ending: &str) -> Option<String> {
        let is_hash = version.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_hash.then(|| std::fs::read_to_string(self.folder.join(format!("{version}.{ending}"))).ok())?
    }

    /// The different texts that the file at `depth` in the `extends` chain of `entry` has had, newest first.
    pub fn versions(&self, entry: &Path, depth: usize) -> impl Iterator<Item = Version> {
        self.loaded(entry, depth).unique_by(|version| version.text.clone())
    }

    /// The newest version of `entry` whose own files differ from those of `now`.
    pub fn before(&self, entry: &Path, now: &Strategy) -> Option<String> {
        let own = now.sources.iter().filter(|(origin, _)| origin.path().is_some()).map(|(_, text)| text);
        self.loaded(entry, 0).map(|it| it.version).find(|version| self.texts(version).iter().ne(own.clone()))
    }

    fn loaded(&self, entry: &Path, depth: usize) -> impl Iterator<Item = Version> {
        let name = entry.file_name().map(|name| name.to_string_lossy().into_owned());
        let is_of_file = |name: &str| name.split_once('.').is_some_and(|(_, rest)| rest == ending(depth));
        let last_played = |(path, metadata): &(PathBuf, std::fs::Metadata)| {
            let note = self.folder.join(path.file_prefix().unwrap_or_default()).with_extension("of");
            note.metadata().as_ref().unwrap_or(metadata).modified().ok()
        };
        let files =
            disk::oldest_first(&self.folder, is_of_file).into_iter().sorted_by_cached_key(last_played).rev();
        let versions = files.filter_map(|(path, metadata)| {
            Some(Version {
                version: path.file_prefix()?.to_str()?.to_owned(),
                time: metadata.modified().ok()?.into(),
                text: std::fs::read_to_string(&path).ok()?,
            })
        });
        versions.filter(move |it| {
            let files = self.files_of(&it.version);
            files.is_empty() || name.as_ref().is_some_and(|name| files.contains(name))
        })
    }
}

fn ending(depth: usize) -> String {
    if depth == 0 { "yaml".to_owned() } else { format!("{depth}.yaml") }
}
