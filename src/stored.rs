//! The one way to read and update a file that jinro keeps for itself.
//!
//! A file that is damaged, or was written by a newer release, is set aside under another name and reported.
//! It is never overwritten. Updates take a lock, so processes that share a folder lose none of each other's.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{console, disk, files};

const LOCK_FILE: &str = ".lock";
/// An update takes milliseconds, so a lock that is held this long belongs to a process that is stuck.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// Follows the name of a file that was set aside, and is followed by the time.
const SET_ASIDE: &str = ".unreadable-";

/// What a stored file holds.
pub trait Storable: Sized {
    /// Fails with the reason, for the user.
    fn parse(text: &str) -> Result<Self, String>;
    fn to_text(&self) -> String;
}

/// A struct that is stored as a JSON object, with a `version` beside its own fields.
pub trait Versioned: Serialize + DeserializeOwned {
    const VERSION: u64;
}

impl<T: Versioned> Storable for T {
    fn parse(text: &str) -> Result<T, String> {
        let json: Value = serde_json::from_str(text).map_err(|_| damaged())?;
        match json["version"].as_u64() {
            Some(version) if version == T::VERSION => T::deserialize(json).map_err(|_| damaged()),
            Some(version) if version > T::VERSION => {
                Err(tr!("it was written by a newer jinro", "新しい版の jinro が書いたファイルです"))
            }
            _ => Err(damaged()),
        }
    }

    fn to_text(&self) -> String {
        #[derive(Serialize)]
        struct WithVersion<'a, T> {
            version: u64,
            #[serde(flatten)]
            fields: &'a T,
        }
        serde_json::to_string(&WithVersion { version: T::VERSION, fields: self })
            .expect("a stored struct has only text keys")
    }
}

/// Plain text, which the user may edit.
impl Storable for String {
    fn parse(text: &str) -> Result<String, String> {
        Ok(text.to_owned())
    }

    fn to_text(&self) -> String {
        self.clone()
    }
}

pub fn damaged() -> String {
    tr!("it is damaged or cut short", "内容が壊れているか、途中で切れています")
}

/// `None` if the file is missing, or cannot be read. The user is told of the latter.
pub fn read<T: Storable>(path: &Path) -> Option<T> {
    read_with(path, T::parse)
}

pub fn read_with<T>(path: &Path, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
    let found = match parse_file(path, &parse) {
        Ok(None) => return None,
        Ok(Some(Ok(content))) => return Some(content),
        // It is read again under the lock, as another process may be replacing it.
        Ok(Some(Err(_))) => locked(path, || read_or_set_aside(path, &parse)),
        Err(error) => Err(error),
    };
    found.unwrap_or_else(|error| {
        let file = path.display();
        report_once(tr!(
            "Cannot read {file}, so it is left as it is: {error}",
            "{file} を読めないため、そのままにしてあります（{error}）。"
        ));
        None
    })
}

pub fn write<T: Storable + Clone>(path: &Path, content: &T) -> io::Result<()> {
    update(path, |_| Ok(Some(content.clone())))
}

/// Replaces the content with what `change` makes of it. `change` gives `None` to leave the file as it is, or
/// fails with why the content is unusable. The file is then set aside, and `change` starts from nothing.
pub fn update<T: Storable>(
    path: &Path,
    mut change: impl FnMut(Option<T>) -> Result<Option<T>, String>,
) -> io::Result<()> {
    let _lock = lock(path)?;
    let changed = match change(read_or_set_aside(path, T::parse)?) {
        Ok(changed) => changed,
        Err(why) => {
            set_aside(path, &why)?;
            change(None).map_err(io::Error::other)?
        }
    };
    changed.map_or(Ok(()), |content| disk::replace(path, content.to_text().as_bytes()))
}

/// The files in `folder` that have been set aside.
pub fn set_aside_in(folder: &Path) -> Vec<PathBuf> {
    disk::oldest_first(folder, |name| name.contains(SET_ASIDE)).into_iter().map(|(path, _)| path).collect()
}

/// Tells the user of a trouble that will be met again and again.
pub fn report_once(message: String) {
    static REPORTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if REPORTED.lock().insert(message.clone()) {
        console::say(message);
    }
}

/// `None` for a file that is missing. The inner error is about its content.
fn parse_file<T>(
    path: &Path,
    parse: impl Fn(&str) -> Result<T, String>,
) -> io::Result<Option<Result<T, String>>> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(files::decode(&bytes).map_err(|_| damaged()).and_then(|text| parse(&text)))),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

fn read_or_set_aside<T>(path: &Path, parse: impl Fn(&str) -> Result<T, String>) -> io::Result<Option<T>> {
    match parse_file(path, parse)?.transpose() {
        Ok(content) => Ok(content),
        Err(why) => set_aside(path, &why).map(|()| None),
    }
}

/// Renames a file that cannot be read, so that another can take its place, and tells the user.
pub fn set_aside(path: &Path, why: &str) -> io::Result<()> {
    let mut aside = path.as_os_str().to_owned();
    aside.push(format!("{SET_ASIDE}{}", chrono::Local::now().format("%Y%m%d-%H%M%S-%6f")));
    fs::rename(path, &aside)?;
    let file = path.display();
    let aside = aside.display();
    console::say(tr!(
        "Cannot read {file}: {why}. It is set aside as {aside}, and jinro goes on without it.",
        "{file} を読めません（{why}）。{aside} に名前を変えて残し、このファイルなしで続けます。"
    ));
    Ok(())
}

/// Does `work` while no other process can update the file.
pub fn locked<T>(path: &Path, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let _lock = lock(path)?;
    work()
}

/// Held until it is dropped. One lock serves all the files of a folder.
fn lock(path: &Path) -> io::Result<File> {
    let folder = disk::folder_of(path);
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join(LOCK_FILE))?;
    let started = Instant::now();
    // Any other error means a file system without locks, which is no reason not to write.
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        if started.elapsed() > LONGEST_WAIT {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(lock)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Serialize, serde::Deserialize)]
    struct Count {
        games: u32,
    }

    impl Versioned for Count {
        const VERSION: u64 = 1;
    }

    fn add_one(path: &Path) {
        let add = |count: Option<Count>| Ok(Some(Count { games: count.map_or(0, |it| it.games) + 1 }));
        update(path, add).unwrap();
    }

    #[test]
    fn what_cannot_be_read_is_kept_whole_under_another_name() {
        let unreadable: [&[u8]; 6] = [
            br#"{"version":1,"gam"#,
            br#"{"version":2,"games":21}"#,
            br#"{"version":1,"games":"many"}"#,
            br#"{"games":21}"#,
            b"\xff\xff\x81",
            b"",
        ];
        for bytes in unreadable {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("count.json");
            fs::write(&path, bytes).unwrap();
            add_one(&path);
            assert_eq!(read(&path), Some(Count { games: 1 }));
            let [aside] = &set_aside_in(folder.path())[..] else { panic!("{bytes:?} was lost") };
            assert_eq!(fs::read(aside).unwrap(), bytes);
        }
    }

    #[test]
    fn a_file_that_notepad_saved_again_reads_like_a_clean_one() {
        let text = "\u{feff}{\"version\":1,\r\n\"games\":21}\r\n";
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes().to_vec(), utf16] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("count.json");
            fs::write(&path, bytes).unwrap();
            add_one(&path);
            assert_eq!(read(&path), Some(Count { games: 22 }));
        }
    }

    #[test]
    fn updates_at_the_same_time_are_all_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count.json");
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..10).for_each(|_| add_one(&path)));
            }
        });
        assert_eq!(read(&path), Some(Count { games: 40 }));
    }
}
