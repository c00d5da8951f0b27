//! An API key that was pasted into a strategy.

use super::lines::{TypedLine, split_comment};
use crate::problem::Finding;
use crate::secrets::{mask, mask_marked};

/// A strategy with whatever looks like a key hidden. A comment may hold a long id, such as a game's.
pub fn without_keys(source: &str) -> String {
    let hide = |line: &str| {
        let comment = if TypedLine::new(0, line).is_comment() { line } else { split_comment(line).1 };
        mask(&line[..line.len() - comment.len()]) + &mask_marked(comment)
    };
    source.split_inclusive('\n').map(hide).collect()
}

/// An error for each line that holds one of the `known` secrets, or anything that looks like a key.
pub fn find_secrets(source: &str, known: &[String]) -> Vec<Finding> {
    let is_secret =
        |line: &str| without_keys(line) != line || known.iter().any(|secret| line.contains(secret));
    let message = || {
        tr!(
            "this looks like an API key. A strategy is shared, logged and sent to the model: delete the key here, and put it in `.env` as OPENAI_API_KEY=…",
            "API キーらしい文字列があります。作戦ファイルは記録され、モデルにも送られます。ここからは消して、.env に OPENAI_API_KEY=… と書いてください。"
        )
    };
    (1..)
        .zip(source.lines())
        .filter(|(_, line)| is_secret(line))
        .map(|(at, _)| Finding::error(at, message()))
        .collect()
}
