//! Text that stands beside a policy or a prompt: an addition, a group's policy, or a case under a condition.

use super::keys;
use super::node::{Data, Node};
use crate::game::Vocabulary;

/// A file in its long form, or several merged.
#[derive(Clone, Default)]
pub struct Expanded {
    pub tree: Node,
    pub passages: Vec<TypedPassage>,
}

/// Whom and when a text is for.
#[derive(Clone, Default)]
pub struct Place {
    /// All the spellings of a role or a group.
    pub audience: Option<&'static [&'static str]>,
    pub tool: Option<String>,
    pub conditions: Vec<Phrase>,
}

/// A condition as it was typed.
#[derive(Clone)]
pub struct Phrase {
    pub typed: String,
    /// `None` for one that only a model can judge.
    pub expression: Option<String>,
}

#[derive(Clone)]
pub struct TypedPassage {
    pub place: Place,
    pub node: Node,
    pub kind: PassageKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PassageKind {
    Adds,
    Replaces,
    /// Not a text, but the list under `allow`.
    Allows,
    /// A policy or a prompt. It is sent from the tree, and is listed here only for what it replaces.
    Main,
}

impl Phrase {
    /// Equal for two wordings of one condition.
    pub fn meaning(&self) -> &str {
        self.expression.as_deref().unwrap_or(&self.typed)
    }
}

impl Place {
    /// Empty for every role.
    pub fn roles(&self, vocabulary: &Vocabulary) -> Vec<usize> {
        let audience = self.audience.and_then(|spellings| keys::audience(vocabulary, spellings[0]));
        audience.map(|it| it.roles).unwrap_or_default()
    }

    fn meanings(&self) -> Vec<&str> {
        self.conditions.iter().map(Phrase::meaning).collect()
    }

    pub fn is(&self, other: &Place) -> bool {
        (self.audience, &self.tool, self.meanings()) == (other.audience, &other.tool, other.meanings())
    }
}

impl TypedPassage {
    /// A text replaces all that was inherited at its place, the cases and additions too.
    pub fn replaces(&self, inherited: &TypedPassage) -> bool {
        let new = &self.place;
        let old = &inherited.place;
        let is_for_all = new.audience.is_none() && new.conditions.is_empty();
        match &new.tool {
            _ if self.kind == PassageKind::Adds => false,
            _ if self.kind == PassageKind::Allows => inherited.kind == PassageKind::Allows && new.is(old),
            // A new top-level policy leaves the inherited top-level cases in place.
            None if is_for_all => new.is(old) && inherited.kind != PassageKind::Allows,
            Some(_) if is_for_all => new.tool == old.tool,
            _ => {
                let removes_all =
                    self.node.data == Data::Null && new.tool.is_none() && self.kind != PassageKind::Main;
                new.audience == old.audience
                    && (new.tool == old.tool || removes_all)
                    && old.meanings().starts_with(&new.meanings())
            }
        }
    }
}
