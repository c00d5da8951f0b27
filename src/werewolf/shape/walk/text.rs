//! The part of the walk that reads lines and announcements.

use super::Walk;
use crate::werewolf::shape::event::{EventKind, EventScope, Fact};
use crate::werewolf::shape::found::SourceList;
use crate::werewolf::shape::keys::Topic;
use crate::werewolf::shape::path::{Path, Segment};
use crate::werewolf::shape::{announcement, lines};

impl Walk<'_> {
    /// A line break inside a speech cannot be told from a new line of history, so no line here is sure.
    pub(super) fn block(&mut self, text: &str, path: &Path, mut scope: EventScope, origin: &SourceList) {
        scope.is_hearsay |= scope.kind().is_none_or(EventKind::is_speech);
        let mut follows_speech = false;
        for (at, line) in text.lines().enumerate().filter(move |_| scope.topic.is_some()) {
            let path = path.then(Segment::Line(at));
            let events_before = self.seen.events.len();
            if line.trim().is_empty() {
                self.seen.labels.push(path);
            } else if self.line(line, &path, &mut scope, origin) {
                follows_speech = self.seen.events.len() > events_before && scope.kind().is_some();
            } else if follows_speech
                && let Some(last) = self.seen.events.last_mut()
                && let Fact::Said { text, .. } = &mut last.event.fact
            {
                *text = format!("{text}\n{line}");
                last.covers.push(path);
            }
        }
    }

    /// Returns whether the line was a heading or held an event.
    pub(super) fn line(
        &mut self,
        line: &str,
        path: &Path,
        scope: &mut EventScope,
        origin: &SourceList,
    ) -> bool {
        if scope.topic.is_none() && scope.is_private && origin.is_fixed {
            let own = EventKind::ALL
                .into_iter()
                .find(|kind| kind.owner().is_some() && kind.owner() == self.reader.seat.role);
            // A bare name could be anything, so a guard has to say that it is one.
            scope.topic = own.map(|kind| if kind == EventKind::Guard { Topic::Events } else { kind.topic() });
        }
        if matches!(scope.topic, None | Some(Topic::Dead)) {
            return false;
        }
        if lines::read_heading(line, scope) {
            self.seen.labels.push(path.clone());
            return true;
        }
        // Among the talk, a line with no name on it may be anybody's.
        let mut within = EventScope {
            is_hearsay: scope.is_hearsay || scope.kind().is_some_and(EventKind::is_speech),
            ..*scope
        };
        let told = lines::read(self.reader, line, &mut within);
        *scope = scope.on(within.day);
        self.add_all(told, path, origin)
    }

    pub(super) fn announcement(
        &mut self,
        text: &str,
        path: &Path,
        scope: &mut EventScope,
        origin: &SourceList,
    ) {
        let mut told = announcement::read(self.reader, text, scope);
        if told.0.is_empty() && !text.contains('\n') {
            told = lines::read(self.reader, text, scope);
        }
        self.add_all(told, path, origin);
    }
}
