//! What a file drops from its parents, perhaps without its author's knowing.

use itertools::Itertools;
use minijinja::machinery::{Token, tokenize};

use crate::problem::Finding;
use crate::strategy::Origin;
use crate::strategy::node::{Data, Node};
use crate::strategy::passage::{Expanded, PassageKind};
use crate::strategy::typed::{Aliases, mend_tags};
use crate::text::excerpt;

/// One file, laid over its parents.
pub struct Override<'a> {
    pub aliases: &'a Aliases,
    /// Every file of the `extends` chain.
    pub origins: &'a [Origin],
    /// This file's index in `origins`.
    pub at: usize,
    pub inherited: &'a Expanded,
    pub child: &'a Expanded,
    pub merged: &'a Expanded,
}

impl Override<'_> {
    pub fn warnings(&self) -> Vec<Finding> {
        let mut warnings = Vec::new();
        for (tool, entry) in self.child.tree.entries("tools") {
            warnings.extend(self.lost_texts(entry, prompt_of(&self.inherited.tree, tool)));
        }
        for (role, section) in self.child.tree.entries("roles") {
            for (tool, entry) in section.entries("tools") {
                let general = prompt_of(&self.merged.tree, tool);
                let own =
                    self.inherited.tree.get("roles").and_then(|roles| prompt_of(roles.get(role)?, tool));
                let lost = self.lost_texts(entry, own.or(general));
                warnings.extend(lost.or_else(|| self.lost_manner(tool, entry, general?)));
            }
        }
        warnings.extend(self.lost_cases());
        warnings.extend(self.lost_permissions());
        warnings.extend(self.lost_parent());
        warnings
    }

    /// The new prompt, unless its author has said that it is meant to replace.
    fn plain_prompt<'n>(&self, entry: &'n Node) -> Option<&'n Node> {
        if entry.get("replace").is_some() { None } else { entry.get("prompt") }
    }

    /// Texts such as a computed table, which the old prompt showed the model and nothing now does.
    fn lost_texts(&self, entry: &Node, old: Option<&Node>) -> Option<Finding> {
        let new = self.plain_prompt(entry)?;
        let tree = &self.merged.tree;
        let still_sent = [Some(entry), tree.get("policy"), tree.get("layout")];
        let kept = still_sent.into_iter().flatten().flat_map(|node| self.names_in(node)).collect_vec();
        let is_lost =
            |name: &String| tree.get("texts").and_then(|it| it.get(name)).is_some() && !kept.contains(name);
        let lost = self
            .names_in(old?)
            .into_iter()
            .filter(is_lost)
            .unique()
            .map(|name| format!("{{{{ {name} }}}}"))
            .join(", ");
        let message = tr!(
            "this replaces the inherited prompt, so its {lost} is no longer sent.",
            "引き継いだ指示を置き換えるため、その中の {lost} は送られなくなります。"
        );
        (!lost.is_empty()).then(|| Finding::warning(new.line, message + &cure()))
    }

    /// A role that is asked to speak in other words than the rest can be told by its manner.
    fn lost_manner(&self, tool: &str, entry: &Node, general: &Node) -> Option<Finding> {
        let new = self.plain_prompt(entry)?;
        let old = general.text()?.trim();
        let is_speech = self
            .merged
            .tree
            .get("tools")?
            .get(tool)?
            .get("answer")
            .is_none_or(|it| it.text() == Some("text"));
        let is_dropped = general.file + 1 < self.origins.len() && !new.text()?.contains(old);
        let old = excerpt(old, 30);
        let message = tr!(
            "for this role alone, this replaces the general prompt \"{old}\". Another way of talking can give the role away.",
            "この役職のときだけ、共通の指示「{old}」が送られなくなります。話し方が変わると、正体を見抜かれるおそれがあります。"
        );
        (is_speech && is_dropped).then(|| Finding::warning(new.line, message + &cure()))
    }

    /// Conditional texts that a new text replaces. Only the author's own count: replacing a shipped
    /// strategy's text is meant to replace its cases too.
    fn lost_cases(&self) -> Vec<Finding> {
        let of_author =
            self.inherited.passages.iter().filter(|old| self.origins[old.node.file].path().is_some());
        let texts = self.child.passages.iter().filter(|new| {
            new.node.data != Data::Null && !matches!(new.kind, PassageKind::Adds | PassageKind::Allows)
        });
        let warnings = texts.filter_map(|new| {
            let lost = of_author.clone().filter(|old| new.replaces(old) && !new.place.is(&old.place));
            let lost = lost.filter_map(|old| Some(&old.place.conditions.last()?.typed)).unique().join(", ");
            let message = tr!(
                "this replaces the inherited text together with its conditions ({lost}). To keep them, write it under `add:`.",
                "引き継いだ文章を、その条件（{lost}）ごと置き換えます。残すには、「追加:」の下に書いてください。"
            );
            (!lost.is_empty()).then(|| Finding::warning(new.node.line, message))
        });
        warnings.collect()
    }

    /// A new text takes the place of the inherited one's `allow` too, as the reason for it may be gone.
    fn lost_permissions(&self) -> Vec<Finding> {
        let own = &self.child.passages;
        let is_given_again =
            |place| own.iter().any(|it| it.kind == PassageKind::Allows && it.place.is(place));
        let inherited = self.inherited.passages.iter().filter(|old| old.kind == PassageKind::Allows);
        let warnings = inherited.filter(|old| !is_given_again(&old.place)).filter_map(|old| {
            let new = own.iter().find(|new| new.node.data != Data::Null && new.replaces(old))?;
            let lost = old.node.text()?.replace('\n', ", ");
            Some(Finding::warning(new.node.line, tr!(
                "this replaces the inherited text together with its `allow: {lost}`. To keep that, write it here again.",
                "引き継いだ文章を、その「許可: {lost}」ごと置き換えます。残すには、ここにもう一度書いてください。"
            )))
        });
        warnings.collect()
    }

    fn lost_parent(&self) -> Option<Finding> {
        let parent = self.at + 1;
        let gives = |file: &Expanded| {
            let settings = file.tree.map().into_iter().flatten();
            let mut settings =
                settings.filter(|(key, _)| !matches!(key.as_str(), "name" | "extends" | "language"));
            settings.any(|(_, node)| node.leaves().iter().any(|leaf| leaf.file == parent))
                || file.passages.iter().any(|it| it.node.file == parent)
        };
        let line = self.child.tree.get("extends")?.line;
        let name = self.origins.get(parent)?.label();
        let message = tr!(
            "this file replaces everything in {name}, so `extends` does nothing. To keep a text of the parent's, write yours under `add:`.",
            "このファイルは {name} の内容をすべて置き換えているため、extends は働いていません。土台の文章を残すには、「追加:」の下に書いてください。"
        );
        (gives(self.inherited) && !gives(self.merged)).then(|| Finding::warning(line, message))
    }

    fn names_in(&self, node: &Node) -> Vec<String> {
        let mut names = Vec::new();
        for text in node.leaves().into_iter().filter_map(Node::text) {
            for (token, _) in tokenize(&mend_tags(text).0, false, Default::default()).map_while(Result::ok) {
                if let Token::Ident(name) = token {
                    names.push(self.aliases.resolve(name).to_owned());
                }
            }
        }
        names
    }
}

fn cure() -> String {
    tr!(
        " To keep it, write your text under `add:`. If you mean to drop it, under `replace:`.",
        "残すには、次の行に字下げして「追加: 文章」と書きます。消してよければ「置き換え: 文章」と書きます。"
    )
}

fn prompt_of<'n>(section: &'n Node, tool: &str) -> Option<&'n Node> {
    section.get("tools")?.get(tool)?.get("prompt")
}
