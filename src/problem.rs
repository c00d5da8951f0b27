//! What is wrong with a file, where, and how to put it right.

use std::fmt;

use serde::Serialize;

use crate::secrets::mask;
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Mended in memory.
    Note,
    /// Usable, but perhaps not what was meant.
    Warning,
    /// The file is refused.
    Error,
}

/// A problem at a line of some text, before it is known which file that text is in.
#[derive(Clone, Debug)]
pub struct Finding {
    pub severity: Severity,
    pub line: usize,
    pub message: String,
    /// A word on the line, to find it by where YAML has joined lines.
    pub word: String,
}

impl Finding {
    pub fn note(line: usize, message: String) -> Finding {
        Finding { severity: Severity::Note, line, message, word: String::new() }
    }

    pub fn warning(line: usize, message: String) -> Finding {
        Finding { severity: Severity::Warning, ..Finding::note(line, message) }
    }

    pub fn error(line: usize, message: String) -> Finding {
        Finding { severity: Severity::Error, ..Finding::note(line, message) }
    }

    pub fn about(self, word: &str) -> Finding {
        Finding { word: word.to_owned(), ..self }
    }

    pub fn in_file(self, file: &str, source: &str) -> Problem {
        let line = self.line.clamp(1, source.lines().count().max(1));
        let shown = source.lines().nth(line - 1).unwrap_or_default();
        Problem {
            severity: self.severity,
            file: file.to_owned(),
            line,
            message: mask(&self.message),
            source: excerpt(&mask(shown), 160),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    pub severity: Severity,
    pub file: String,
    pub line: usize,
    pub message: String,
    /// The line as typed, with any key masked.
    pub source: String,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn list(problems: &[Problem]) -> String {
        problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let label = match self.severity {
            Severity::Note => tr!("note", "補正"),
            Severity::Warning => tr!("warning", "注意"),
            Severity::Error => tr!("error", "エラー"),
        };
        write!(f, "{}:{}: {label}: {}", self.file, self.line, self.message)?;
        if !self.source.is_empty() {
            write!(f, "\n{:>5} | {}", self.line, self.source)?;
        }
        Ok(())
    }
}
