//! A variable that is used as another kind of thing: a list as a number, or a name as a map.

use minijinja::machinery::Instruction;

use crate::game::Vocabulary;
use crate::problem::Finding;
use crate::strategy::keys;

const CORE_LISTS: [&str; 3] = ["targets", "forbidden_words", "auto_tools"];
const CORE_WORDS: [&str; 6] = ["role", "tool", "name", "analysis", "memory", "notes"];

/// `typed` is a use of `variable`, and `after` is what the template does next.
pub fn misuse(
    typed: &str,
    variable: &str,
    after: [Option<&Instruction>; 2],
    vocabulary: &Vocabulary,
) -> Option<Finding> {
    let is_list = CORE_LISTS.contains(&variable) || vocabulary.lists.contains(&variable);
    let is_single = [&CORE_WORDS[..], &vocabulary.words, &vocabulary.numbers].concat().contains(&variable);
    match after {
        [Some(Instruction::LoadConst(number)), Some(next)]
            if is_list && number.is_number() && compares(next) =>
        {
            let message = tr!(
                "`{typed}` is a list, so comparing it with {number} does not count it. Write `{typed} | length`.",
                "「{typed}」は一覧なので、{number} と比べても数は分かりません。数は「{typed} | length」と書きます。"
            );
            Some(Finding::warning(1, message))
        }
        [Some(Instruction::GetAttr(field)), next] if is_list || is_single => {
            let cure = match keys::role(vocabulary, field) {
                _ if ["length", "count", "size", "len", "数", "人数"].contains(field) => {
                    format!("{typed} | length")
                }
                Some(_) if is_list => {
                    format!("{typed} | selectattr(\"role\", \"eq\", \"{field}\") | list | length")
                }
                _ if is_list && *field != "name" => format!("{typed} | map(attribute=\"{field}\")"),
                _ if *field != "name"
                    && [&CORE_WORDS[..], &vocabulary.variables].concat().contains(field) =>
                {
                    (*field).to_owned()
                }
                _ => typed.to_owned(),
            };
            let kind = if is_list { tr!("a list", "一覧") } else { tr!("a single value", "一つの値") };
            let message = tr!(
                "`{typed}` is {kind}, and has no `.{field}`. Write `{cure}`.",
                "「{typed}」は{kind}なので、「.{field}」はありません。「{cure}」と書いてください。"
            );
            // Printed, it fails every call that reaches it. Tested, it is only never true.
            let fails = matches!(next, Some(Instruction::Emit | Instruction::GetAttr(_)));
            Some(if fails { Finding::error(1, message) } else { Finding::warning(1, message) })
        }
        _ => None,
    }
}

fn compares(instruction: &Instruction) -> bool {
    use Instruction::{Eq, Gt, Gte, Lt, Lte, Ne};
    matches!(instruction, Eq | Ne | Gt | Gte | Lt | Lte)
}
