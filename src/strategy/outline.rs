//! Where in one file's text each role and tool is spoken of.

use super::expand::Expander;
use super::node::{self, Node};
use super::typed::mend;
use crate::game::Vocabulary;
use crate::lang::Lang;

pub struct Outline(Node);

impl Outline {
    /// Roles go by their Japanese names. What cannot be read is left out.
    pub fn new(text: &str, vocabulary: &Vocabulary) -> Outline {
        let mended = mend(text, vocabulary);
        let root = node::parse(&mended.yaml, 0, &mended.origins).map(|(root, _)| root).unwrap_or_default();
        let tools: Vec<String> = vocabulary.tools.iter().map(|spellings| spellings[0].to_owned()).collect();
        Outline(Expander { vocabulary, language: Lang::Ja, tools: &tools, findings: Vec::new() }.file(&root))
    }

    /// The line of the entry at this path of the long form, such as `roles`, a role, `policy`.
    pub fn line(&self, path: &[&str]) -> Option<usize> {
        path.iter().try_fold(&self.0, |node, key| node.get(key)).map(|node| node.line)
    }
}
