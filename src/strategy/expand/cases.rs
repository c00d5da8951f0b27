//! Expands what is kept as passages beside the tree: groups, additions, and text under conditions.

use itertools::Itertools;

use super::Expander;
use crate::game::Group;
use crate::lang;
use crate::problem::Finding;
use crate::strategy::keys::{self, Kind, Section};
use crate::strategy::merge::overlay_tool;
use crate::strategy::node::{Data, Node, given_twice};
use crate::strategy::passage::{PassageKind, Phrase, Place, TypedPassage};
use crate::strategy::typed::wording;
use crate::text::suggestion;

impl Expander<'_> {
    /// Does `work` with the current place narrowed to a role, a tool or a condition.
    pub(super) fn within<T>(
        &mut self,
        narrow: impl FnOnce(&mut Place),
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.place.clone();
        narrow(&mut self.place);
        let result = work(self);
        self.place = outer;
        result
    }

    pub(super) fn write(&mut self, typed: &str, node: Node, kind: PassageKind) {
        let twin = self.written.iter().find(|it| it.kind == kind && it.place.is(&self.place));
        match twin {
            Some(first) if kind == PassageKind::Replaces => {
                self.findings.push(given_twice(typed, first.node.line, node.line))
            }
            _ => self.written.push(TypedPassage { place: self.place.clone(), node, kind }),
        }
    }

    /// Notes the policy or the prompt of the present place. A group's policy has no place in the tree.
    pub(super) fn write_main(&mut self, node: &Node) {
        let is_group = self.vocabulary.groups.iter().any(|it| Some(it.spellings) == self.place.audience);
        let kind =
            if is_group && self.place.tool.is_none() { PassageKind::Replaces } else { PassageKind::Main };
        self.write(self.place.audience.map_or("", |spellings| spellings[0]), node.clone(), kind);
    }

    /// Takes `typed` as a condition, if it is one.
    pub(super) fn condition(&mut self, typed: &str, node: &Node) -> bool {
        let expression = self.conditions.expression(typed);
        if expression.is_none() {
            match self.conditions.near(typed) {
                _ if !wording::is_conditional(typed) => return false,
                Some(near) if near.is_typo => return false,
                Some(near) => {
                    let near = near.wording;
                    let message = tr!(
                        "jinro cannot decide `{typed}`, so the model is left to. Did you mean `{near}`?",
                        "「{typed}」は jinro には判定できないので、モデルに任せます。「{near}」の間違いではありませんか？"
                    );
                    self.findings.push(Finding::warning(node.line, message));
                }
                None => {}
            }
        }
        let phrase = Phrase { typed: typed.to_owned(), expression };
        self.within(|place| place.conditions.push(phrase), |this| this.case(typed, node));
        true
    }

    fn case(&mut self, label: &str, node: &Node) {
        let Some(entries) = node.map() else { return self.passage(label, node, PassageKind::Replaces) };
        for (typed, node) in entries {
            if let Some(key) = Section::Case.key(typed) {
                match key.name {
                    "allow" => self.allow(typed, node),
                    "add" => self.passage(typed, node, PassageKind::Adds),
                    _ => self.passage(typed, node, PassageKind::Replaces),
                }
            } else if self.place.tool.is_none()
                && let Some(tool) = self.tool(typed)
            {
                self.within(|place| place.tool = Some(tool), |this| this.case(typed, node));
            } else if self.place.audience.is_none()
                && let Some(audience) = self.audience(typed)
            {
                self.within(|place| place.audience = Some(audience.spellings), |this| this.case(typed, node));
            } else if !self.condition(typed, node) {
                self.refuse(node, self.unknown_key(Section::Case, typed));
            }
        }
    }

    pub(super) fn passage(&mut self, typed: &str, node: &Node, kind: PassageKind) {
        if let Some(text) = self.value(node, Kind::Text, typed) {
            self.write(typed, text, kind);
        }
    }

    /// Notes the permissions of the present place.
    pub(super) fn allow(&mut self, typed: &str, node: &Node) {
        let Some(list) = self.value(node, Kind::Words, typed) else { return };
        let words = keys::words(list.text().unwrap_or_default());
        let Some(unknown) = words.iter().find(|word| keys::permission(self.vocabulary, word).is_none())
        else {
            return self.write(typed, list, PassageKind::Allows);
        };
        let permissions = &self.vocabulary.permissions;
        let near = suggestion(unknown, permissions.concat());
        let all = permissions.iter().map(|it| keys::role_name(it, lang::current())).join(", ");
        let message = tr!(
            "`{unknown}` is not something to allow.{near} Write one or a list of: {all}.",
            "「{unknown}」は許可できることではありません。{near}書けるのは次のどれか、またはその組み合わせです: {all}"
        );
        self.refuse(node, message);
    }

    /// A role or a group, also as in "when X".
    pub(super) fn audience(&self, typed: &str) -> Option<Group> {
        phrasings(typed).iter().find_map(|name| keys::audience(self.vocabulary, name))
    }

    pub(super) fn tool(&self, typed: &str) -> Option<String> {
        phrasings(typed).iter().find_map(|name| {
            let name = crate::text::squeeze(keys::tool(self.vocabulary, name).unwrap_or(name));
            self.tools.iter().find(|tool| crate::text::squeeze(tool) == name).cloned()
        })
    }

    /// Gives each role of a group the group's tools, under whatever the role has of its own.
    pub(super) fn spread_groups(&self, file: &mut Node) {
        let Some(groups) = file.map_mut().and_then(|file| file.shift_remove("groups")) else { return };
        for (name, section) in groups.map().into_iter().flatten() {
            let roles = keys::audience(self.vocabulary, name).map(|group| group.roles).unwrap_or_default();
            for (role, (tool, entry)) in
                itertools::iproduct!(roles, section.entries("tools").collect::<Vec<_>>())
            {
                let role = keys::role_name(self.vocabulary.roles[role], self.language);
                let Some(own) = map_at(file, &["roles", role, "tools", tool], entry) else { continue };
                let mut both = entry.clone();
                overlay_tool(&mut both, own);
                *own = both;
            }
        }
    }
}

fn phrasings(typed: &str) -> Vec<String> {
    let plain = wording::plain(typed);
    let stems = if wording::is_conditional(typed) { wording::stems(&plain) } else { Vec::new() };
    [typed].into_iter().chain(stems).map(str::to_owned).collect()
}

/// The map at `path`, made where it is missing.
fn map_at<'n>(node: &'n mut Node, path: &[&str], like: &Node) -> Option<&'n mut Node> {
    path.iter().try_fold(node, |node, key| {
        Some(
            node.map_mut()?
                .entry((*key).to_owned())
                .or_insert_with(|| like.with(Data::Map(Default::default()))),
        )
    })
}
