//! The seam: everything that the generic server learns about a game comes through [`Game`].

use std::any::Any;
use std::sync::Arc;

use minijinja::Value;

use crate::copying::letters;

/// A game that strategies can be written for.
pub trait Game: Send + Sync + 'static {
    /// The names that strategies for this game may use.
    fn vocabulary(&self) -> Vocabulary;

    /// The text of a built-in strategy. `base.ja` and `base.en` are the root parents.
    fn shipped(&self, _name: &str) -> Option<&'static str> {
        None
    }

    /// Reads one call.
    ///
    /// # Errors
    /// The text becomes the tool's error.
    fn turn(&self, call: &Call) -> Result<Turn, String>;

    /// Reads what [`Experience::to_text`] wrote. `None` for a format that is too old to be of use.
    ///
    /// # Errors
    /// The text tells the user why the file is set aside.
    fn recall(&self, _text: &str) -> Result<Option<Arc<dyn Experience>>, String> {
        Ok(None)
    }
}

/// What a game has learnt from those that were served to one entry.
pub trait Experience: Any + Send + Sync {
    /// The content of its file.
    fn to_text(&self) -> String;
}

/// The names that a game adds to the strategy format.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Vocabulary {
    /// For each role: its Japanese name, its English name, then any aliases.
    pub roles: Vec<&'static [&'static str]>,
    /// For each tool of the base: its name, then any aliases.
    pub tools: Vec<&'static [&'static str]>,
    /// The template variables and functions that [`Turn::variables`] supplies.
    pub variables: Vec<&'static str>,
    /// Those variables that are numbers, so that comparing one with text is caught.
    pub numbers: Vec<&'static str>,
    /// Those variables that show the state of the game. A layout should use one.
    pub state: Vec<&'static str>,
    /// The keys that `input:` may set.
    pub inputs: Vec<&'static str>,
    /// The fields of an entry that `input:` may name under one of those keys. Each reaches the game as `KEY.FIELD`.
    pub entry_fields: Vec<&'static str>,
    /// Variables that were added after strategies had been written. A strategy's own text of the same name wins over one.
    pub later_variables: Vec<&'static str>,
    /// The fields of the game's entries that hold a role.
    pub role_fields: Vec<&'static str>,
    /// The fields that take one of a few values, so that any spelling of one may be compared with them.
    pub closed_fields: Vec<ClosedField>,
    /// Sets of roles that a strategy can address as one.
    pub groups: Vec<Group>,
    /// YAML that defines the game's conditions, as a strategy's `conditions:` does.
    pub conditions: &'static str,
    /// A second name for a variable, and that variable.
    pub aliases: Vec<(&'static str, &'static str)>,
    /// A name that authors guess at, and the variable that they want.
    pub misnomers: Vec<(&'static str, &'static str)>,
    /// Those variables that are lists, so that comparing one with a number is caught.
    pub lists: Vec<&'static str>,
    /// Those variables that are one text, so that asking one for a field is caught.
    pub words: Vec<&'static str>,
    /// The names that [`Game::shipped`] knows, to offer as parents.
    pub shipped: Vec<&'static str>,
    /// What `allow` may name, each spelt like [`Vocabulary::roles`]. [`Speech::allowed`] has the English names.
    pub permissions: Vec<&'static [&'static str]>,
    /// Reads one of the author's sentences, to see whether it orders something that needs a permission.
    pub read_order: Option<fn(&str) -> Option<Order>>,
}

/// A sentence of a strategy that orders, or seems to order, something that the [`Censor`] would stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// The English name of one of [`Vocabulary::permissions`].
    pub permission: &'static str,
    /// The roles that would be stopped, as indices into [`Vocabulary::roles`].
    pub roles: Vec<usize>,
    /// It can be read in no other way, and so stands for the permission. Any other order only gets a warning.
    pub is_plain: bool,
    /// The one tool that it is about.
    pub tool: Option<&'static str>,
    /// When it holds, worded as the conditions of a strategy are.
    pub conditions: Vec<String>,
}

/// What a model said that one of its speeches meant.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Declaration {
    /// As [`Turn::me`] gave it.
    pub speaker: String,
    /// The words that were spoken.
    pub text: String,
    /// The JSON object between the reply's `<meant>` tags.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub meant: serde_json::Value,
}

impl Declaration {
    /// Whether `heard` is this speech as a caller might send it back: spaced otherwise, cut short or added to.
    pub fn is_heard_as(&self, heard: &str) -> bool {
        const FEWEST_BYTES: usize = 30;
        let said = letters(&self.text);
        let heard = letters(heard);
        let shared = said.len().min(heard.len());
        said == heard || shared >= FEWEST_BYTES && (said.starts_with(&heard) || heard.starts_with(&said))
    }
}

/// A set of roles that a strategy can address as one.
#[derive(Clone, Debug)]
pub struct Group {
    /// Spelt like [`Vocabulary::roles`].
    pub spellings: &'static [&'static str],
    /// Indices into [`Vocabulary::roles`].
    pub roles: Vec<usize>,
}

/// A variable's field that takes one of a few values, each of which an author may spell in several ways.
#[derive(Clone, Debug)]
pub struct ClosedField {
    /// The variable's name.
    pub variable: &'static str,
    /// The field's name.
    pub field: &'static str,
    /// Spelt like [`Vocabulary::roles`].
    pub values: Vec<&'static [&'static str]>,
}

/// One tool call, with what the strategy says about reading it.
#[non_exhaustive]
pub struct Call<'a> {
    /// The tool's name.
    pub tool: &'a str,
    /// The arguments as they came.
    pub arguments: &'a serde_json::Value,
    /// The strategy's `language`.
    pub language: &'a str,
    /// The strategy's `vars`, with their templates not rendered.
    pub vars: &'a serde_json::Value,
    /// Each `input:` line that gave a value: its key, its expression and that value.
    pub inputs: &'a [(&'a str, &'a str, serde_json::Value)],
    /// What the last [`Turn::lesson`] for this strategy gave.
    pub experience: Option<Arc<dyn Experience>>,
    /// A game master sent it just now. Otherwise it is a trial, or a call that is read again.
    pub is_served: bool,
    /// Given a [`Turn::seat`], what is known of the meaning of the speeches that this call may hold.
    pub declared: &'a dyn Fn(Option<&str>) -> Vec<Declaration>,
    /// The strategy's `reader`, where it has one.
    pub reader: Option<&'a dyn Reader>,
}

/// A strategy's `reader`: a template that tells a game what is in a call, through the objects that the game gives it.
pub trait Reader {
    /// Runs the template with these variables.
    ///
    /// # Errors
    /// The reason starts with `FILE:LINE:`.
    fn run(&self, context: Value) -> Result<(), String>;
}

/// What a game reads in one call. Start from `Turn::default()` and set what applies.
#[derive(Default)]
#[non_exhaustive]
pub struct Turn {
    /// Gives a template variable or function by name, when a template first uses it. The number
    /// counts how often the prompt has had to shrink, up to [`Turn::SMALLEST`].
    #[allow(clippy::type_complexity)]
    pub variables: Option<Box<dyn Fn(&str, u32) -> Option<Value> + Send + Sync>>,
    /// The seat's role, as an index into [`Vocabulary::roles`].
    pub role: Option<usize>,
    /// The seat's own name.
    pub me: Option<String>,
    /// The legal answers of a tool whose answer is a target.
    pub targets: Vec<String>,
    /// Each target that the caller wants spelt in another way, such as by its id, and that spelling.
    pub spellings: Vec<(String, String)>,
    /// Other names that a reply may hold.
    pub names: Vec<String>,
    /// Lower-case stems of the verbs that announce this tool's choice in a sentence.
    pub verbs: &'static [&'static str],
    /// Lower-case words that, set after a name, say that it is not the choice.
    pub sparing_words: &'static [&'static str],
    /// For a tool whose answer is heard by others: says what is wrong with a speech that the model wrote.
    pub censor: Option<Censor>,
    /// The variables, or fields such as `a.b`, that this call does not give. No condition on one is decided.
    pub lacking: Vec<&'static str>,
    /// Variables and texts that would mislead a model in this call, and what its prompts get in their place.
    pub withheld: Vec<(&'static str, Value)>,
    /// The game's id, where the call has one.
    pub game: Option<String>,
    /// The day, by which memory expires.
    pub day: u32,
    /// The key of this seat's memory. Without one, nothing is remembered.
    pub seat: Option<String>,
    /// Hashes of the events so far. With no game id, a memory is used only by calls that carry on
    /// from the events that it was made after.
    pub trail: Vec<u64>,
    /// Whether this call ends the game, and with it the seat's memory.
    pub is_last: bool,
    /// What a served game has taught. It is learnt after the answer, and comes back as [`Call::experience`].
    pub lesson: Option<Lesson>,
    /// Once the call is answered, gives what the seat went by that the call itself does not show, for its record.
    pub beliefs: Option<Box<dyn Fn() -> Option<serde_json::Value> + Send + Sync>>,
    /// A few words for the console line.
    pub summary: String,
    /// Something to tell the user about calls like this one, once for each number.
    pub notice: Option<(u64, String)>,
}

impl Turn {
    /// The last step of shrinking: a game should by then leave out all that it can.
    pub const SMALLEST: u32 = 4;
}

/// Given all that was learnt before, gives that with one more game in it, or `None` if there is nothing to add.
pub type Lesson = Arc<dyn Fn(Option<Arc<dyn Experience>>) -> Option<Arc<dyn Experience>> + Send + Sync>;
/// Says what is wrong with a speech, if anything is.
pub type Censor = Box<dyn Fn(&Speech) -> Option<Objection> + Send + Sync>;

/// What a model means to say.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Speech<'a> {
    /// The words that would be heard.
    pub text: &'a str,
    /// What the model declared that they do.
    pub meant: Option<&'a serde_json::Value>,
    /// The private thinking that its prompt held.
    pub analysis: &'a str,
    /// The author's sentences for this role alone.
    pub policy: &'a str,
    /// The permissions that hold in this call.
    pub allowed: &'a [String],
}

/// Why a speech must not be spoken.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Objection {
    /// For the record, and for the template that asks again.
    pub kind: &'static str,
    /// The words at fault, or the name that they are about.
    pub about: String,
    /// For the user.
    #[serde(skip)]
    pub reason: String,
}
