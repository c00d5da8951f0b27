//! What a reader passed over. One damaged record never hides another.

use std::fmt;
use std::path::PathBuf;

pub enum Skipped {
    Damaged {
        file: PathBuf,
        line: usize,
    },
    FromNewerRelease {
        file: PathBuf,
        line: usize,
    },
    /// A whole file. The error names it.
    File(anyhow::Error),
}

impl fmt::Display for Skipped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Skipped::Damaged { file, line } => tr!(
                "{}:{line}: skipped a line that is not a whole record",
                "{}:{line}: 壊れた行を読み飛ばしました",
                file.display()
            ),
            Skipped::FromNewerRelease { file, line } => tr!(
                "{}:{line}: skipped a record from a newer jinro",
                "{}:{line}: 新しい jinro の記録なので読み飛ばしました",
                file.display()
            ),
            Skipped::File(error) => format!("{error:#}"),
        })
    }
}
