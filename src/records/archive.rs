//! Every strategy version that has played: its file as `VERSION.yaml`, and each parent as `VERSION.N.yaml`.

use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use itertools::Itertools;
use serde::Serialize;

use crate::disk;
use crate::strategy::Strategy;

const KEPT_FILES: usize = 1000;

pub struct Archive {
    folder: PathBuf,
}

#[derive(Serialize)]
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
                let _ = disk::replace(&self.folder.join(name), text.as_bytes());
            }
        }
        disk::keep_newest(&self.folder, KEPT_FILES, |name| {
            name.ends_with(".yaml") && name.bytes().take(12).all(|byte| byte.is_ascii_hexdigit())
        });
    }

    /// The different texts that the file at `depth` in the `extends` chain has had, newest first.
    pub fn versions(&self, depth: usize) -> impl Iterator<Item = Version> + use<> {
        let is_of_file = |name: &str| name.split_once('.').is_some_and(|(_, rest)| rest == ending(depth));
        let versions =
            disk::oldest_first(&self.folder, is_of_file).into_iter().rev().filter_map(|(path, metadata)| {
                Some(Version {
                    version: path.file_prefix()?.to_str()?.to_owned(),
                    time: metadata.modified().ok()?.into(),
                    text: std::fs::read_to_string(&path).ok()?,
                })
            });
        versions.unique_by(|version| version.text.clone())
    }
}

fn ending(depth: usize) -> String {
    if depth == 0 { "yaml".to_owned() } else { format!("{depth}.yaml") }
}
