//! Reads a strategy's file and its parents, up to the base.

use std::path::Path;

use super::keys::Section;
use super::node::{self, Data, Node};
use super::origin::{Origin, shipped_name};
use super::typed::{find_secrets, mend};
use crate::disk::{folder_of, oldest_first};
use crate::files::{Files, is_yaml};
use crate::game::{Game, Vocabulary};
use crate::lang::Lang;
use crate::problem::{Finding, Severity};
use crate::text::suggestion;

const MAX_PARENTS: usize = 16;

/// One file of the chain.
pub struct Layer {
    pub origin: Origin,
    pub text: String,
    pub root: Node,
    pub findings: Vec<Finding>,
    /// It is no parent, but the file that `reader` names.
    pub is_reader: bool,
}

impl Layer {
    /// Adds findings whose lines are counted within the text at `node`.
    pub fn add_in_text(&mut self, node: &Node, findings: Vec<Finding>) {
        for finding in findings {
            let line = self.line_of(node, &finding).unwrap_or(node.line);
            self.findings.push(Finding { line, ..finding });
        }
    }

    fn line_of(&self, node: &Node, finding: &Finding) -> Option<usize> {
        if let Data::Scalar { lines, .. } = &node.data
            && let Some(line) = lines.get(finding.line.saturating_sub(1)).or(lines.last())
        {
            return Some(*line);
        }
        // Where YAML has joined lines, the word in question shows which of them it was.
        let mut from_key = (1..).zip(self.text.lines()).skip(node.line.saturating_sub(1));
        from_key.find(|(_, line)| line.contains(&finding.word)).map(|(number, _)| number)
    }

    /// A top-level value, under any spelling of its key.
    pub fn setting(&self, name: &str) -> Option<&Node> {
        self.root.get(self.root.map()?.keys().find(|typed| is_key(typed, name))?)
    }

    fn has_key(&self, name: &str) -> bool {
        self.root.map().is_some_and(|entries| entries.keys().any(|typed| is_key(typed, name)))
    }

    fn retain_keys(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.root.map_mut().into_iter().for_each(|entries| entries.retain(|typed, _| is_kept(typed)));
    }
}

fn is_key(typed: &str, name: &str) -> bool {
    Section::Root.key(typed).is_some_and(|key| key.name == name)
}

pub struct Chain<'a> {
    pub game: &'a dyn Game,
    pub vocabulary: &'a Vocabulary,
    pub files: &'a mut Files,
    pub secrets: &'a [String],
}

impl Chain<'_> {
    /// The layers from the strategy itself to its root, and the language that they choose.
    pub fn read(&mut self, origin: &Origin) -> (Vec<Layer>, Lang) {
        let mut layers = vec![self.layer(origin.clone(), 0)];
        loop {
            let chosen = layers.iter().find_map(|layer| layer.setting("language")?.text());
            let language = if chosen.is_some_and(|text| text.trim().eq_ignore_ascii_case("en")) {
                Lang::En
            } else {
                Lang::Ja
            };
            let last = layers.len() - 1;
            let extends = layers[last]
                .setting("extends")
                .and_then(|node| Some((node.line, node.text()?.trim().to_owned())));
            let base = shipped_name(&format!("base.{}", language.code()), self.game).map(Origin::Shipped);
            let parent = match extends {
                Some((_, name)) if name.eq_ignore_ascii_case("none") => None,
                Some((line, name)) if name != "base" => match self.parent(&layers, &name) {
                    Ok(parent) => Some(parent),
                    Err(message) => {
                        layers[last].findings.push(Finding::error(line, message));
                        base
                    }
                },
                _ => base,
            };
            let parent = parent.filter(|parent| layers.iter().all(|layer| layer.origin != *parent));
            if parent.as_ref().is_none_or(|parent| parent.path().is_none()) {
                self.add_reader_file(&mut layers);
            }
            match parent {
                Some(parent) => layers.push(self.layer(parent, layers.len())),
                None => return (layers, language),
            }
        }
    }

    /// A file that `reader` names joins the chain, so that it is watched, versioned and exported like a parent.
    fn add_reader_file(&mut self, layers: &mut Vec<Layer>) {
        let Some(at) = layers.iter().position(|layer| layer.has_key("reader")) else { return };
        let named =
            layers[at].setting("reader").and_then(|node| Some((node.line, node.text()?.trim().to_owned())));
        let Some((line, name)) = named.filter(|(_, name)| is_yaml(Path::new(name)) && !name.contains('{'))
        else {
            return;
        };
        layers.iter_mut().for_each(|layer| layer.retain_keys(|typed| !is_key(typed, "reader")));
        let Ok(origin) = self.parent(&layers[..=at], &name) else {
            let message = tr!(
                "cannot read the reader in `{name}`. Put that file in or under the strategy's folder.",
                "読み取りのファイル「{name}」を読めません。作戦ファイルと同じフォルダーかその下に置いてください。"
            );
            return layers[at].findings.push(Finding::error(line, message));
        };
        let mut file = Layer { is_reader: true, ..self.layer(origin, layers.len()) };
        // So a whole strategy can lend its reader, and nothing else.
        file.retain_keys(|typed| is_key(typed, "reader"));
        if file.setting("reader").is_none() {
            let message = tr!("`{name}` has no `reader`.", "「{name}」に「読み取り」がありません。");
            layers[at].findings.push(Finding::error(line, message));
        }
        layers.push(file);
    }

    fn parent(&mut self, layers: &[Layer], name: &str) -> Result<Origin, String> {
        let child = layers.last().and_then(|layer| layer.origin.path());
        let shipped = shipped_name(name, self.game).map(Origin::Shipped);
        let has_extension = name.ends_with(".yaml") || name.ends_with(".yml");
        let file = name.replace('\\', "/") + if has_extension { "" } else { ".yaml" };
        let mut candidates = Vec::new();
        if let Some(child) = child
            && (has_extension || shipped.is_none())
        {
            candidates.push(child.with_file_name(&file));
            // A strategy served through a symlink has its parents beside the file that it points to.
            candidates.extend(child.canonicalize().map(|target| target.with_file_name(&file)));
        }
        let Some(path) = candidates.iter().find(|path| self.files.exists(path)) else {
            let why = candidates.first().and_then(|path| self.files.read(path).err()).unwrap_or_default();
            return shipped.ok_or_else(|| {
                let beside = child.map(|child| oldest_first(folder_of(child), |name| is_yaml(Path::new(name))));
                let beside = beside.iter().flatten().filter(|(path, _)| path.file_name() != child.and_then(Path::file_name));
                let known = beside.filter_map(|(path, _)| path.file_stem()?.to_str()).chain(self.vocabulary.shipped.clone());
                let near = suggestion(name.trim_end_matches(".yaml"), known);
                let all = self.vocabulary.shipped.join(", ");
                tr!(
                    "cannot extend `{name}`: {why}{near} Name a file in this folder, or a shipped strategy: {all}.",
                    "「{name}」を土台にできません。{why}{near}同じフォルダーのファイル名か、内蔵の作戦名（{all}）を書いてください。"
                )
            });
        };
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let top = layers[0].origin.path().unwrap_or(path);
        if !real(path).starts_with(real(folder_of(top))) && !real(path).starts_with(folder_of(&real(top))) {
            return Err(tr!(
                "`{name}` is outside the strategy's folder. Put it in or under that folder, and give a relative path.",
                "「{name}」は作戦ファイルのフォルダーの外にあります。同じフォルダーかその下に置き、相対パスで書いてください。"
            ));
        }
        if layers.iter().any(|layer| layer.origin.path().is_some_and(|seen| real(seen) == real(path))) {
            let cycle = layers.iter().map(|layer| layer.origin.label()).collect::<Vec<_>>().join(" → ");
            return Err(tr!(
                "`extends` makes a cycle: {cycle} → {name}. Remove one link.",
                "extends が循環しています（{cycle} → {name}）。どれか一つを消してください。"
            ));
        }
        if layers.len() > MAX_PARENTS {
            return Err(tr!(
                "a strategy may have at most {MAX_PARENTS} parents.",
                "extends でたどれるのは {MAX_PARENTS} 段までです。"
            ));
        }
        Ok(Origin::File(path.clone()))
    }

    fn layer(&mut self, origin: Origin, index: usize) -> Layer {
        let mut layer = Layer {
            origin,
            text: String::new(),
            root: Node::default(),
            findings: Vec::new(),
            is_reader: false,
        };
        if let Err(finding) = self.fill(&mut layer, index) {
            layer.findings.push(finding);
        }
        layer
    }

    fn fill(&mut self, layer: &mut Layer, index: usize) -> Result<(), Finding> {
        let (root, findings) = match &layer.origin {
            Origin::Shipped(name) => {
                self.game.shipped(name).unwrap_or_default().clone_into(&mut layer.text);
                node::parse(&layer.text, index, &[])?
            }
            Origin::File(path) => {
                layer.text = self.files.read(path).map_err(|why| Finding::error(1, why))?;
                let mended = mend(&layer.text, self.vocabulary);
                layer.findings = [find_secrets(&layer.text, self.secrets), mended.findings].concat();
                node::parse(&mended.yaml, index, &mended.origins)?
            }
        };
        layer.findings.extend(findings);
        if root.map().is_none() && !layer.findings.iter().any(|finding| finding.severity == Severity::Error) {
            let message = tr!(
                "the file is empty. One line such as `name: x` is enough.",
                "ファイルが空です。「name: 作戦の名前」の1行だけでも動きます。"
            );
            return Err(Finding::error(1, message));
        }
        layer.root = root;
        Ok(())
    }
}
