//! Records on disk: a folder for each run, and in it a file for each game.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chrono::Local;
use itertools::Itertools;
use serde::Serialize;

use super::answer::SeatAnswer;
use super::plan::RunPlan;
use super::record::{self, GameRecord, Header};
use crate::disk::{self, name_of};
use crate::{files, stored};

/// Written when the last game ends. A run without it can be resumed.
const REPORT: &str = "report.json";
/// The report of a run that stopped early, until it is resumed.
const REPORT_SO_FAR: &str = "stopped.json";
const LOCK: &str = "run.lock";
const KEPT_FINISHED_RUNS: usize = 100;

/// The folder that holds every run.
#[derive(Clone)]
pub struct Store {
    root: PathBuf,
}

/// The folder of one run, which no other process plays in while this exists.
pub struct RunFolder {
    path: PathBuf,
    _lock: File,
}

/// A game's file, open for its next stage.
pub struct Journal {
    path: PathBuf,
    file: File,
}

pub struct StoredRun {
    pub id: String,
    pub is_finished: bool,
    pub folder: PathBuf,
}

/// A report as `--json` printed it. The run's games carry the format's version.
struct StoredReport(serde_json::Value);

impl stored::Storable for StoredReport {
    fn parse(text: &str) -> Result<StoredReport, String> {
        serde_json::from_str(text).map(StoredReport).map_err(|_| stored::damaged())
    }

    fn to_text(&self) -> String {
        record::line(&self.0)
    }
}

impl StoredRun {
    /// The file of each game that has begun.
    pub fn games(&self) -> Vec<PathBuf> {
        game_files(&self.folder)
    }

    /// The report of a run that has finished or stopped, as it was serialised.
    pub fn report(&self) -> Option<serde_json::Value> {
        [REPORT, REPORT_SO_FAR]
            .iter()
            .find_map(|name| stored::read::<StoredReport>(&self.folder.join(name)))
            .map(|it| it.0)
    }
}

impl Store {
    pub fn new(log_folder: &Path) -> Store {
        Store { root: log_folder.join("games") }
    }

    /// The newest unfinished run with this fingerprint that nobody is playing.
    pub fn resume(&self, fingerprint: &str) -> Option<RunFolder> {
        self.unfinished(fingerprint).find_map(|run| RunFolder::lock(run.folder).ok())
    }

    pub fn create(&self, fingerprint: &str) -> Result<RunFolder> {
        let finished = self.runs().filter(|run| run.is_finished && run.folder.join(LOCK).exists());
        finished.skip(KEPT_FINISHED_RUNS - 1).for_each(|run| drop(fs::remove_dir_all(run.folder)));

        fs::create_dir_all(&self.root).with_context(|| cannot_write(&self.root))?;
        loop {
            let path = self.root.join(format!("{}-{fingerprint}", Local::now().format("%Y%m%d-%H%M%S%3f")));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
                made => {
                    return made
                        .and_then(|()| RunFolder::lock(path))
                        .with_context(|| cannot_write(&self.root));
                }
            }
        }
    }

    /// Copies into `folder` the games of `plan` as far as any of its kin has played them.
    pub fn carry_over(&self, plan: &RunPlan, folder: &RunFolder) {
        for theirs in furthest(self.kin_of(plan), plan.total_games()) {
            let own = folder.path.join(name_of(&theirs));
            if size(&theirs) > size(&own) {
                let _ = fs::copy(theirs, own);
            }
        }
    }

    /// The games that a run of `plan` would go on from, were it opened now.
    pub fn begun(&self, plan: &RunPlan) -> impl Iterator<Item = GameRecord> + use<> {
        let runs = self.unfinished(&plan.fingerprint()).take(1).chain(self.kin_of(plan)).collect_vec();
        furthest(runs, plan.total_games()).into_iter().filter_map(|file| read(&file).ok())
    }

    fn unfinished(&self, fingerprint: &str) -> impl Iterator<Item = StoredRun> {
        self.runs().filter(move |run| !run.is_finished && run.id.ends_with(fingerprint))
    }

    fn kin_of(&self, plan: &RunPlan) -> Vec<StoredRun> {
        let kin = plan.kin();
        self.runs().filter(|run| kin.iter().any(|fingerprint| run.id.ends_with(fingerprint))).collect()
    }

    /// Newest first.
    pub fn runs(&self) -> impl Iterator<Item = StoredRun> + use<> {
        let folders = entries(&self.root).into_iter().rev().filter(|path| path.is_dir());
        folders.map(|folder| StoredRun {
            id: name_of(&folder),
            is_finished: folder.join(REPORT).exists(),
            folder,
        })
    }

    /// The file of the game with this [`game_id`]. The id may come from a browser, so it is compared
    /// with the names on disk and never made a path.
    pub fn find(&self, id: &str) -> Option<PathBuf> {
        let run = self.runs().find(|run| id.split('/').next() == Some(&run.id))?;
        run.games().into_iter().find(|file| game_id(file) == id)
    }
}

/// For each of the first `games` games, the file that has most of it.
fn furthest(runs: Vec<StoredRun>, games: usize) -> Vec<PathBuf> {
    let of_game =
        |number| runs.iter().map(|run| game_file(&run.folder, number)).max_by_key(|file| size(file));
    (1..=games).map_while(of_game).filter(|file| size(file) > 0).collect()
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// Games are numbered from 1.
fn game_file(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("{number:05}.jsonl"))
}

impl RunFolder {
    fn lock(path: PathBuf) -> std::io::Result<RunFolder> {
        let lock = File::create(path.join(LOCK))?;
        // A file system without locks is no reason not to play.
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(std::io::ErrorKind::WouldBlock.into());
        }
        let _ = fs::remove_file(path.join(REPORT_SO_FAR));
        Ok(RunFolder { path, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn id(&self) -> String {
        name_of(&self.path)
    }

    /// The game as far as it has been played. A record that cannot be read is set aside, to be played again.
    pub fn game_so_far(&self, number: usize) -> Result<Option<GameRecord>> {
        let path = game_file(&self.path, number);
        if !path.exists() {
            return Ok(None);
        }
        match read(&path) {
            Ok(record) => Ok(Some(record)),
            Err(error) => {
                stored::set_aside(&path, &error.root_cause().to_string())
                    .with_context(|| cannot_write(&path))?;
                Ok(None)
            }
        }
    }

    /// Writes the record so far, which also drops a torn last line.
    pub fn journal(&self, number: usize, record: &GameRecord) -> Result<Journal> {
        let path = game_file(&self.path, number);
        let file = disk::replace(&path, record.to_lines().as_bytes())
            .and_then(|()| File::options().append(true).open(&path));
        Ok(Journal { file: file.with_context(|| cannot_write(&path))?, path })
    }

    pub fn keep_report(&self, report: &impl Serialize, is_complete: bool) -> Result<()> {
        let path = self.path.join(if is_complete { REPORT } else { REPORT_SO_FAR });
        disk::replace(&path, record::line(report).as_bytes()).with_context(|| cannot_write(&path))
    }
}

impl Journal {
    pub fn append(&mut self, stage: &[SeatAnswer]) -> Result<()> {
        self.file.write_all(record::line(&stage).as_bytes()).with_context(|| cannot_write(&self.path))
    }
}

pub fn read(file: &Path) -> Result<GameRecord> {
    let bytes = fs::read(file).with_context(|| file.display().to_string())?;
    // A line torn inside a character does not decode, and only that line is lost.
    let text = files::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned());
    GameRecord::parse(&text).with_context(|| file.display().to_string())
}

/// Without reading the game.
pub fn header(file: &Path) -> Option<Header> {
    serde_json::from_str(&BufReader::new(File::open(file).ok()?).lines().next()?.ok()?).ok()
}

/// A game's name among all runs: its folder's and its file's.
pub fn game_id(file: &Path) -> String {
    format!("{}/{}", name_of(disk::folder_of(file)), name_of(&file.with_extension("")))
}

/// The games in a run's folder, in order.
pub fn game_files(run: &Path) -> Vec<PathBuf> {
    entries(run).into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "jsonl")).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn cannot_write(path: &Path) -> String {
    let path = path.display();
    tr!(
        "cannot write the games' records in {path} (--log-dir chooses another folder)",
        "対戦記録を {path} に書き込めません（--log-dir で別のフォルダーを指定できます）"
    )
}
