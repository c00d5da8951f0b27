//! Where a strategy's text is.

use std::path::{Path, PathBuf};

use crate::game::Game;

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    File(PathBuf),
    Shipped(String),
}

impl Origin {
    /// What a name on the command line means: the file if there is one, else a shipped strategy.
    pub fn find(name: &Path, game: &dyn Game) -> Origin {
        let is_bare =
            name.parent().is_none_or(|folder| folder == Path::new("") || folder == Path::new("strategies"));
        let shipped = name.file_name().and_then(|name| shipped_name(name.to_str()?, game));
        let has_file = name.is_file() || name.with_added_extension("txt").is_file();
        match shipped {
            Some(shipped) if is_bare && !has_file => Origin::Shipped(shipped),
            _ => Origin::File(name.to_owned()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = self { Some(path) } else { None }
    }

    pub fn label(&self) -> String {
        match self {
            Origin::File(path) => path.display().to_string(),
            Origin::Shipped(name) => tr!("{name}.yaml (built in)", "{name}.yaml（内蔵）"),
        }
    }
}

pub(super) fn shipped_name(name: &str, game: &dyn Game) -> Option<String> {
    let stem = name.strip_suffix(".yaml").unwrap_or(name);
    game.shipped(stem).map(|_| stem.to_owned())
}
