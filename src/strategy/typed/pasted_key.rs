//! An API key that was pasted into a strategy.

use crate::problem::Finding;
use crate::secrets::holds_key;

/// An error for each line that holds one of the `known` secrets, or anything that looks like a key.
pub fn find_secrets(source: &str, known: &[String]) -> Vec<Finding> {
    let is_secret = |line: &str| holds_key(line) || known.iter().any(|secret| line.contains(secret));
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
