//! A file of lines for each day. Every process appends to it, and reads on from where it last stopped.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use chrono::{Local, NaiveDate};

use crate::disk;

const KEPT_DAYS: usize = 7;

pub struct DayFile {
    folder: PathBuf,
    /// What stands before and after the date in a file's name.
    name: [&'static str; 2],
    date: NaiveDate,
    bytes_read: u64,
}

/// What has been added to a file.
pub struct Added {
    /// The user has cut the file, and these are all of its lines.
    pub is_afresh: bool,
    pub lines: Vec<Vec<u8>>,
}

impl DayFile {
    pub fn new(folder: &Path, name: [&'static str; 2]) -> DayFile {
        DayFile { folder: folder.to_owned(), name, date: NaiveDate::default(), bytes_read: 0 }
    }

    /// Turns to today's file, and gives whether that is another than before.
    pub fn turn_to_today(&mut self) -> bool {
        let today = Local::now().date_naive();
        let is_new = self.date != today;
        if is_new {
            self.date = today;
            self.bytes_read = 0;
            disk::keep_newest(&self.folder, KEPT_DAYS, |name| self.is_ours(name));
        }
        is_new
    }

    pub fn path(&self) -> PathBuf {
        let [start, end] = self.name;
        self.folder.join(format!("{start}{}{end}", self.date))
    }

    /// The other days' files, oldest first.
    pub fn earlier(&self) -> Vec<PathBuf> {
        let files = disk::oldest_first(&self.folder, |name| self.is_ours(name));
        files.into_iter().map(|(path, _)| path).filter(|path| *path != self.path()).collect()
    }

    pub fn append(&self, line: &str) -> io::Result<()> {
        let open = || OpenOptions::new().create(true).append(true).open(self.path());
        let mut file = open().or_else(|_| std::fs::create_dir_all(&self.folder).and_then(|()| open()))?;
        file.write_all(format!("{line}\n").as_bytes())
    }

    /// A last line that is still being written is left for the next time.
    pub fn read_on(&mut self) -> io::Result<Added> {
        let mut file = File::open(self.path())?;
        let is_afresh = file.metadata()?.len() < self.bytes_read;
        if is_afresh {
            self.bytes_read = 0;
        }
        let mut added = Vec::new();
        file.seek(SeekFrom::Start(self.bytes_read))?;
        file.read_to_end(&mut added)?;
        let whole = added.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
        let lines: Vec<_> = whole.map(<[u8]>::to_vec).collect();
        self.bytes_read += lines.iter().map(|line| line.len() as u64).sum::<u64>();
        Ok(Added { is_afresh, lines })
    }

    fn is_ours(&self, name: &str) -> bool {
        name.starts_with(self.name[0]) && name.ends_with(self.name[1])
    }
}
