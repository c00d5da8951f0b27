//! The files that are being served, and a draft of one of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::replies::ServedFile;
use super::{Refusal, Studio};
use crate::files::{Files, is_yaml};
use crate::lab::unsaved;
use crate::lang;
use crate::player::Player;
use crate::problem::Problem;
use crate::secrets::unmask;
use crate::strategy::typed::without_keys;
use crate::strategy::{DEFAULT_FILE, Origin};
use crate::text::digest;
use crate::werewolf::shipped::starter;

/// The text in the editor.
#[derive(Clone, Serialize, Deserialize)]
pub struct EditorText {
    /// Which of the served files, by its place in the `extends` chain.
    #[serde(default)]
    pub file: usize,
    /// Or by its name, which is only ever compared with theirs. The chain may have changed since the page saw it.
    pub name: Option<String>,
    pub text: String,
}

/// By which a save can tell whether the file has changed since the page saw it.
pub fn mark_of(path: &Path) -> String {
    digest(std::fs::read(path).unwrap_or_default())
}

impl Studio {
    /// The files being served, and any other in which the last load found an error. A built-in strategy stands as the
    /// file that saving it would make.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let live = self.player.live();
        let strategy = live.setup().strategy;
        let origin = live.origin();
        let read = live.files();
        let parents = strategy.sources.iter().skip(1).filter_map(|(origin, _)| origin.path());
        let problems = live.problems();
        let is_faulty =
            |path: &Path| problems.iter().any(|it| it.is_error() && it.file == path.display().to_string());
        let others = read.paths().filter(|path| is_yaml(path) && path.is_file() && is_faulty(path));
        let own = origin.path().unwrap_or(Path::new(DEFAULT_FILE));
        [own].into_iter().chain(parents).chain(others).unique().map(Path::to_owned).collect()
    }

    pub(super) fn entry(&self) -> PathBuf {
        self.paths().swap_remove(0)
    }

    /// The draft's file, and its place in the chain.
    pub(super) fn place(&self, draft: &EditorText) -> Result<(usize, PathBuf), Refusal> {
        let is_meant = |(at, path): &(usize, PathBuf)| {
            draft.name.as_ref().map_or(*at == draft.file, |name| *name == path.display().to_string())
        };
        let found = self.paths().into_iter().enumerate().find(is_meant);
        Ok(found.ok_or_else(|| tr!("that file is no longer served", "そのファイルはもう使われていません"))?)
    }

    pub(super) fn hide_keys(&self, text: String) -> String {
        without_keys(&self.player.live().setup().settings.scrub(text))
    }

    /// What is on disk now, or else what is being served, with any key hidden.
    pub(super) fn current(&self, file: usize, path: &Path) -> ServedFile {
        let sources = &self.player.live().setup().strategy.sources;
        let read = Files::default().read(path);
        let unreadable = read.as_ref().err().filter(|_| path.exists()).cloned();
        let on_disk = read.ok();
        let is_playing = sources
            .iter()
            .any(|(origin, text)| origin.path() == Some(path) && Some(text) == on_disk.as_ref());
        let served = || match sources.get(file) {
            Some((Origin::Shipped(_), _)) if file == 0 && !self.is_strategy_named => starter(lang::current()),
            source => source.map_or("", |(_, text)| text),
        };
        ServedFile {
            name: path.display().to_string(),
            mark: mark_of(path),
            exists: path.exists(),
            is_playing,
            unreadable,
            text: self.hide_keys(on_disk.unwrap_or_else(|| served().to_owned())),
        }
    }

    /// The strategy as it would be if the draft were saved.
    pub(super) fn load(&self, draft: &EditorText) -> Result<Result<Arc<Player>, Vec<Problem>>, Refusal> {
        let (_, path) = self.place(draft)?;
        // A key that the page was not shown is an error until its line is changed, so `***` is never saved for it.
        let on_disk = Files::default().read(&path).unwrap_or_default();
        let text = unmask(&draft.text, &on_disk, |line| self.hide_keys(line.to_owned()));
        Ok(unsaved::open(&self.entry(), [(&*path, &*text)], self.player.folder()))
    }

    /// Like `load`, but a draft with an error is refused.
    pub(super) fn practice_player(&self, draft: &EditorText) -> Result<Arc<Player>, Refusal> {
        Ok(self.load(draft)?.map_err(|problems| Problem::list(&problems))?)
    }
}
