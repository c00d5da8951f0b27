//! The three kinds of file that hold recorded calls, each read as the same kind of record.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use chrono::{DateTime, Local};
use itertools::Itertools;

use super::call_log::{LogPosition, Merged, cannot_read};
use super::filter::Filter;
use super::skipped::Skipped;
use super::{aiwolf, practice};
use crate::aiwolf::GameLog;
use crate::arena::{GameRecord, is_filler, store};
use crate::files::{decode, read_text};
use crate::player::CallRecord;
use crate::werewolf::rules::Rules;

/// Enough of a file's start to recognise a practice game or an AIWolf log, even in UTF-16.
const START_BYTES: u64 = 26;

/// Files whose calls are read together.
pub enum RecordFiles {
    Served(Vec<PathBuf>),
    Practice(GameFile),
    Aiwolf(GameFile),
}

pub struct GameFile {
    path: PathBuf,
    id: String,
}

impl GameFile {
    pub fn new(path: &Path) -> GameFile {
        GameFile { path: path.to_owned(), id: store::game_id(path) }
    }
}

impl RecordFiles {
    /// A file is known by how it starts, since people rename them.
    pub fn of(path: &Path) -> Result<RecordFiles> {
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(START_BYTES).read_to_end(&mut start))
            .map_err(|error| cannot_read(path, error))?;
        let start = decode(&start).unwrap_or_default();
        Ok(if GameRecord::recognises(&start) {
            RecordFiles::Practice(GameFile::new(path))
        } else if GameLog::recognises(&start) {
            RecordFiles::Aiwolf(GameFile::new(path))
        } else {
            RecordFiles::Served(vec![path.to_owned()])
        })
    }

    /// All under `folder`. Games whose folders and files have the same names go by their whole paths.
    pub fn in_folder(folder: &Path) -> Result<Vec<RecordFiles>> {
        let mut sources = sources_in(folder)?;
        let games = sources.iter_mut().filter_map(|source| match source {
            RecordFiles::Practice(game) | RecordFiles::Aiwolf(game) => Some(game),
            RecordFiles::Served(_) => None,
        });
        let namesakes =
            games.into_group_map_by(|game| game.id.clone()).into_values().filter(|games| games.len() > 1);
        for game in namesakes.flatten() {
            let path = game.path.strip_prefix(folder).unwrap_or(&game.path).with_extension("");
            game.id = path.iter().map(|part| part.to_string_lossy()).join("/");
        }
        Ok(sources)
    }

    /// Gives each call to `visit`, with the rules of its game. Of `filter`, only `skips_fillers` applies.
    pub fn read(
        &self,
        filter: &Filter,
        on_skip: &dyn Fn(Skipped),
        visit: &mut dyn FnMut(CallRecord, &Arc<Rules>) -> Result<()>,
    ) -> Result<()> {
        let usual_rules = Arc::default();
        match self {
            RecordFiles::Served(files) => {
                let records = Merged::new(files, |_| LogPosition::default());
                for (record, _) in records.filter_map(|read| read.map_err(on_skip).ok()) {
                    visit(record, &usual_rules)?;
                }
            }
            RecordFiles::Practice(file) => match store::read(&file.path) {
                Ok(game) => {
                    let skips_fillers = filter.skips_fillers_of(&game);
                    let rules = Arc::new(game.header.deal.rules.clone());
                    for record in practice::records(&game, &file.id) {
                        if !(skips_fillers && is_filler(&record.strategy)) {
                            visit(record, &rules)?;
                        }
                    }
                }
                Err(why) => on_skip(Skipped::File(why)),
            },
            RecordFiles::Aiwolf(file) => match read_text(&file.path) {
                Ok(text) => {
                    let log = GameLog::parse(&text);
                    for &line in &log.skipped {
                        on_skip(Skipped::Damaged { file: file.path.clone(), line });
                    }
                    for record in aiwolf::records(&log, &file.id, written(&file.path)) {
                        visit(record, &usual_rules)?;
                    }
                }
                Err(why) => on_skip(Skipped::File(anyhow!(why))),
            },
        }
        Ok(())
    }
}

fn sources_in(folder: &Path) -> Result<Vec<RecordFiles>> {
    let is_record = |name: &str| name.ends_with(".jsonl") || name.ends_with(".log");
    let mut sources = Vec::new();
    let mut served = Vec::new();
    for file in crate::disk::oldest_first(folder, is_record).into_iter().map(|(file, _)| file).sorted() {
        match RecordFiles::of(&file)? {
            // Any program's output may be called `.log`.
            RecordFiles::Served(_) if file.extension().is_some_and(|ending| ending == "log") => {}
            RecordFiles::Served(files) => served.extend(files),
            game => sources.push(game),
        }
    }
    if !served.is_empty() {
        sources.push(RecordFiles::Served(served));
    }
    // A folder with no records of its own may be one of sets or runs.
    if sources.is_empty() {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        for inner in
            entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir())).map(|it| it.path()).sorted()
        {
            sources.extend(sources_in(&inner)?);
        }
    }
    Ok(sources)
}

pub fn written(file: &Path) -> DateTime<Local> {
    file.metadata().and_then(|metadata| metadata.modified()).unwrap_or(SystemTime::UNIX_EPOCH).into()
}
