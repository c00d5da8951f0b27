//! One line of the checklist.

use serde::Serialize;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckLine {
    pub subject: CheckSubject,
    pub state: CheckState,
    pub text: String,
    /// `None` where it holds.
    pub cure: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum CheckSubject {
    Strategy,
    Answers,
    Time,
    Rate,
    Backup,
    Reading,
    Roles,
    Cost,
    DailyLimit,
    TimeZone,
    Token,
    Address,
    Disk,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum CheckState {
    Holds,
    /// It could be safer, and is no reason not to enter.
    Advice,
    /// So does what could not be tested.
    Fails,
}

impl CheckSubject {
    pub fn holds(self, text: String) -> CheckLine {
        CheckLine { subject: self, state: CheckState::Holds, text, cure: None }
    }

    pub fn advice(self, text: String, cure: String) -> CheckLine {
        CheckLine { subject: self, state: CheckState::Advice, text, cure: Some(cure) }
    }

    pub fn fails(self, text: String, cure: String) -> CheckLine {
        CheckLine { subject: self, state: CheckState::Fails, text, cure: Some(cure) }
    }
}
