//! The names that a strategy's templates may use.

use std::collections::BTreeSet;

use crate::game::Vocabulary;
use crate::lang::Lang;

/// Each second name of a variable, and that variable.
#[derive(Clone)]
pub struct Aliases(pub Vec<(&'static str, &'static str)>);

impl Aliases {
    /// The variable that `name` is a second name for, or else `name`.
    pub fn resolve<'n>(&self, name: &'n str) -> &'n str {
        self.0.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, meant)| meant)
    }
}

#[derive(Clone)]
pub struct TemplateScope<'a> {
    pub vocabulary: &'a Vocabulary,
    pub language: Lang,
    pub variables: BTreeSet<&'a str>,
    pub aliases: Aliases,
    pub vars: Vec<&'a str>,
    pub tools: Vec<&'a str>,
}
