//! Shares out the process's file descriptors, so that no use of them can starve another.

use std::sync::LazyLock;

/// For logs, memory, the strategy's files and name lookups.
const RESERVED: usize = 96;
const MOST: u64 = 8192;

pub struct Shares {
    pub incoming: usize,
    pub outgoing: usize,
}

pub static SHARES: LazyLock<Shares> = LazyLock::new(|| {
    let limit = raised_limit() as usize;
    let sockets = limit - RESERVED.min(limit / 4);
    Shares { incoming: sockets * 2 / 3, outgoing: sockets / 3 }
});

#[cfg(unix)]
fn raised_limit() -> u64 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(MOST).min(MOST);
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
    getrlimit(Resource::Nofile).current.unwrap_or(MOST).min(MOST)
}

#[cfg(not(unix))]
fn raised_limit() -> u64 {
    MOST
}
