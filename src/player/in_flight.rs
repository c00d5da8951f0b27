//! The calls that are being answered, for whoever is watching.

use std::collections::HashMap;
use std::time::Instant;

use itertools::Itertools;
use parking_lot::Mutex;
use serde::Serialize;

use super::record::CallRecord;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pending {
    pub tool: String,
    pub seconds: u64,
    /// Why the model's last reply could not be used.
    pub trouble: Option<String>,
}

#[derive(Default)]
pub struct InFlight(Mutex<HashMap<String, (Instant, Pending)>>);

/// Takes its call off the list when it is dropped.
pub struct Listed<'a>(&'a InFlight, String);

impl InFlight {
    pub fn list(&self, record: &CallRecord) -> Listed<'_> {
        let pending = Pending { tool: record.tool.clone(), seconds: 0, trouble: None };
        self.0.lock().insert(record.id.clone(), (Instant::now(), pending));
        Listed(self, record.id.clone())
    }

    pub fn note(&self, id: &str, trouble: Option<String>) {
        if let Some((_, call)) = self.0.lock().get_mut(id) {
            call.trouble = trouble;
        }
    }

    pub fn count(&self) -> u32 {
        self.0.lock().len() as u32
    }

    /// The oldest first.
    pub fn calls(&self) -> Vec<Pending> {
        let calls = self.0.lock().values().cloned().sorted_by_key(|(since, _)| *since);
        calls.map(|(since, call)| Pending { seconds: since.elapsed().as_secs(), ..call }).collect()
    }
}

impl Drop for Listed<'_> {
    fn drop(&mut self) {
        self.0.0.lock().remove(&self.1);
    }
}
