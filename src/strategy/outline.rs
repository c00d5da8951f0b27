//! Where in one file's text each role, tool and condition is spoken of.

use super::expand::expand;
use super::node;
use super::passage::Expanded;
use super::typed::{Conditions, mend};
use crate::game::Vocabulary;
use crate::lang::Lang;

pub struct Outline(Expanded);

impl Outline {
    /// Roles go by their Japanese names. What cannot be read is left out.
    pub fn new(text: &str, vocabulary: &Vocabulary) -> Outline {
        let mended = mend(text, vocabulary);
        let root = node::parse(&mended.yaml, 0, &mended.origins).map(|(root, _)| root).unwrap_or_default();
        let tools: Vec<String> = vocabulary.tools.iter().map(|spellings| spellings[0].to_owned()).collect();
        Outline(expand(&root, vocabulary, Lang::Ja, &tools, &Conditions::new(vocabulary)).0)
    }

    /// The line of the entry at this path of the long form, such as `roles`, a role, `policy`.
    pub fn line(&self, path: &[&str]) -> Option<usize> {
        path.iter().try_fold(&self.0.tree, |node, key| node.get(key)).map(|node| node.line)
    }
}
