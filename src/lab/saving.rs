//! Writes one of a strategy's files for the user, so that the version before can be had again.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::unsaved;
use crate::disk;
use crate::files::encode_like;
use crate::player::Player;
use crate::problem::Problem;
use crate::records::Archive;
use crate::strategy::DEFAULT_FILE;

/// `path` is the strategy's own file or another of its chain. For a built-in strategy it is the default file.
pub fn write(player: &Player, path: &Path, text: &str) -> Result<()> {
    let origin = player.live().origin();
    ensure!(
        origin.path().is_some() || !path.exists(),
        tr!(
            "{} is built in, and {DEFAULT_FILE} is another strategy. Export it to a file first.",
            "{} は内蔵の作戦で、{DEFAULT_FILE} には別の作戦があります。先に jinro export でファイルにしてください。",
            origin.label()
        )
    );
    let entry = origin.path().unwrap_or(path);
    let loaded = |file: &Path, text: &str| {
        let opened = unsaved::open(entry, [(file, text)], player.folder());
        opened.map(|it| it.live().setup().strategy).map_err(|problems| anyhow!(Problem::list(&problems)))
    };
    let before = loaded(entry, &player.live().setup().strategy.sources[0].1)?;
    let after = loaded(path, text)?;
    let archive = Archive::new(player.folder());
    archive.keep(&before);
    disk::replace(path, &encode_like(&std::fs::read(path).unwrap_or_default(), text))
        .with_context(|| tr!("cannot write {}", "{} に書き込めません", path.display()))?;
    archive.keep(&after);
    Ok(())
}
