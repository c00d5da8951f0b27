//! One plain answer to whether a game master's calls are read.

use std::fmt;

use serde::Serialize;

use super::fault::ReadingFault;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadingVerdict {
    pub is_whole: bool,
    pub headline: String,
    /// What is missing, and what that costs.
    pub faults: Vec<String>,
    /// Lines of `input:` that do no good.
    pub warnings: Vec<String>,
    /// An `input:` block that was tried on the same calls and mends a fault. Empty if none does.
    /// With nothing under it, it is best to have none.
    pub lines: String,
}

impl ReadingVerdict {
    pub fn new(faults: &[ReadingFault]) -> ReadingVerdict {
        let headline = match faults {
            [] => tr!(
                "The game master's calls are read correctly.",
                "ゲームマスターの呼び出しは、正しく読めています。"
            ),
            _ => tr!(
                "Part of the game master's calls cannot be read.",
                "ゲームマスターの呼び出しに、読めていない部分があります。"
            ),
        };
        let described = faults.iter().map(|fault| fault.describe()).collect();
        ReadingVerdict {
            is_whole: faults.is_empty(),
            headline,
            faults: described,
            ..ReadingVerdict::default()
        }
    }
}

impl fmt::Display for ReadingVerdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.headline)?;
        self.faults.iter().chain(&self.warnings).try_for_each(|line| write!(out, "\n  - {line}"))?;
        if self.lines == "input:" {
            write!(
                out,
                "\n{}",
                tr!(
                    "Remove `input:` from the strategy: the same calls read better without it.",
                    "作戦ファイルの input: を消してください。ないほうが、同じ呼び出しを正しく読めます。"
                )
            )?;
        } else if !self.lines.is_empty() {
            let lead = tr!(
                "These lines were tried on the same calls, and help. Put them in the strategy, in place of any `input:` that it has:",
                "同じ呼び出しで試して、効果のあった設定です。作戦ファイルに貼り付けてください（input: がすでにあれば置き換えます）:"
            );
            write!(out, "\n{lead}\n{}", self.lines)?;
        }
        Ok(())
    }
}
