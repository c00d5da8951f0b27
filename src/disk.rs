//! Writing a file so that no reader, and no crash, finds half of it.

use std::io::{self, Write};
use std::path::Path;

/// The folder that holds `path`, which is `.` for a bare file name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The last part of `path`, as text.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Replaces the file behind any symlink and keeps its permissions. A new file is private to its owner.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    std::fs::create_dir_all(folder_of(&path))?;
    let mut draft = tempfile::NamedTempFile::new_in(folder_of(&path))?;
    draft.write_all(content)?;
    if let Ok(existing) = path.metadata() {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // The new name is on disk once its folder is. Windows cannot open a folder, and has no need to.
    if let Ok(folder) = std::fs::File::open(folder_of(&path)) {
        let _ = folder.sync_all();
    }
    Ok(())
}

/// The files in `folder` whose names pass `keep`, with their metadata, oldest first.
pub fn oldest_first(
    folder: &Path,
    keep: impl Fn(&str) -> bool,
) -> Vec<(std::path::PathBuf, std::fs::Metadata)> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| keep(&entry.file_name().to_string_lossy()))
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok().filter(|found| found.is_file())?)))
        .collect();
    files.sort_by_cached_key(|(path, metadata)| (metadata.modified().ok(), path.clone()));
    files
}

/// Deletes all but the newest `count` of the files that `ours` accepts.
pub fn keep_newest(folder: &Path, count: usize, ours: impl Fn(&str) -> bool) {
    for (path, _) in oldest_first(folder, ours).iter().rev().skip(count) {
        let _ = std::fs::remove_file(path);
    }
}
