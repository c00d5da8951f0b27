//! One plain answer to whether a game master's calls are read.

use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use super::fault::ReadingFault;

const MOST_FAULTS: usize = 20;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadingVerdict {
    pub is_whole: bool,
    pub headline: String,
    /// What is missing, and what that costs.
    pub faults: Vec<String>,
    /// Lines of `input:` that do no good.
    pub warnings: Vec<String>,
    /// Always empty. Callers of `/api/reading` may still look for it.
    pub lines: String,
}

/// The faults of some calls in words, each once.
#[derive(Default)]
pub struct FaultList(IndexMap<(&'static str, Option<String>), String>);

impl FaultList {
    /// `is_kept` is as in [`ReadingFault::describe`].
    pub fn add(&mut self, faults: &[ReadingFault], is_kept: bool) {
        for fault in faults.iter().take(MOST_FAULTS.saturating_sub(self.0.len())) {
            self.0.entry(fault.subject()).or_insert_with(|| fault.describe(is_kept));
        }
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.keys().any(|(faulty, _)| *faulty == part)
    }

    pub fn verdict(self) -> ReadingVerdict {
        let is_whole = self.0.is_empty();
        let headline = if is_whole {
            tr!(
                "The game master's calls are read correctly.",
                "ゲームマスターの呼び出しは、正しく読めています。"
            )
        } else {
            tr!(
                "Part of the game master's calls cannot be read.",
                "ゲームマスターの呼び出しに、読めていない部分があります。"
            )
        };
        ReadingVerdict {
            is_whole,
            headline,
            faults: self.0.into_values().collect(),
            ..ReadingVerdict::default()
        }
    }
}

impl fmt::Display for ReadingVerdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.headline)?;
        self.faults.iter().chain(&self.warnings).try_for_each(|line| write!(out, "\n  - {line}"))?;
        if self.is_whole {
            return Ok(());
        }
        let advice = tr!(
            "After a whole game, `jinro adapt` or the studio has the model write an exact reader, and proves it.",
            "対戦が1回終わったら、jinro adapt かスタジオのボタンで、モデルに正確な「読み取り」を書かせて検証できます。"
        );
        write!(out, "\n{advice}")
    }
}
