//! The words by which an author's sentence is seen to speak of a tool's choice, of a text, or of a manner.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use regex::Regex;
use serde::Deserialize;

use crate::game::Vocabulary;
use crate::text::{fold, regex};

/// The `topics:` that stand beside a game's conditions. A game need have none.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Topics {
    /// By the tool that makes the choice.
    pub choices: BTreeMap<String, ProseTopic>,
    /// By the text that shows the model what is spoken of.
    pub texts: BTreeMap<String, ProseTopic>,
    pub manner: ProseTopic,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ProseTopic {
    /// Regular expressions, for text in lower case and standard width.
    words: Vec<String>,
    /// Phrases that hold such a word in another sense.
    except: Vec<String>,
    /// The roles that make a choice. Empty for every role.
    pub roles: Vec<String>,
    /// The variables that show what a text does.
    pub variables: Vec<String>,
    /// A shipped strategy that sends a text.
    pub sent_by: String,
    #[serde(skip)]
    compiled_words: OnceCell<Regex>,
    #[serde(skip)]
    compiled_exceptions: OnceCell<Regex>,
}

impl Topics {
    pub fn of(vocabulary: &Vocabulary) -> Topics {
        #[derive(Deserialize)]
        struct File {
            topics: Topics,
        }
        serde_yaml::from_str(vocabulary.conditions).map(|file: File| file.topics).unwrap_or_default()
    }
}

/// Whether `sentence` seems to say whom to choose with `tool`.
pub fn speaks_of_choice(vocabulary: &Vocabulary, tool: &str, sentence: &str) -> bool {
    Topics::of(vocabulary).choices.get(tool).is_some_and(|topic| topic.found_in(sentence).is_some())
}

impl ProseTopic {
    /// The first words of `sentence` that speak of it.
    pub fn found_in(&self, sentence: &str) -> Option<String> {
        if self.words.is_empty() {
            return None;
        }
        let words = self.compiled_words.get_or_init(|| any_of(&self.words));
        let mut sentence = fold(sentence);
        if !self.except.is_empty() && words.is_match(&sentence) {
            let exceptions = self.compiled_exceptions.get_or_init(|| any_of(&self.except));
            sentence = exceptions.replace_all(&sentence, "_").into_owned();
        }
        words.find(&sentence).map(|found| found.as_str().to_owned())
    }
}

fn any_of(patterns: &[String]) -> Regex {
    // A Unicode word boundary is slow, and there is none between kana and a Latin word.
    regex(&patterns.join("|").replace(r"\b", r"(?-u:\b)"))
}
