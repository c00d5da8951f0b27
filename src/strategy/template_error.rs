//! The template engine's complaints, with a cure.

use minijinja::Error;

use crate::problem::Finding;
use crate::text::excerpt;

/// Says what a syntax error most likely is, in the author's terms.
pub fn explain_template_error(error: &Error, source: &str) -> Finding {
    let detail = error.detail().unwrap_or_default();
    let culprit = error.range().and_then(|range| source.get(range.start..)?.chars().next());
    let unclosed = ["if", "for"].into_iter().find_map(|block| {
        let starts = |word: &str| -> Vec<usize> {
            let is_word = |at: &usize| source[at + 2..].trim_start_matches([' ', '-', '+']).starts_with(word);
            source.match_indices("{%").map(|(at, _)| at).filter(is_word).collect()
        };
        let opened = starts(block);
        (opened.len() > starts(&format!("end{block}")).len()).then(|| (block, opened[0]))
    });
    let mut line = error.line().unwrap_or(1);
    let hint = match (unclosed, culprit) {
        _ if detail.contains("`=`") => tr!("To compare, write `==`.", "比べるときは「==」と二つ重ねます。"),
        (_, Some(c)) if detail.contains("unexpected character") => {
            tr!(
                "`{c}` cannot stand inside a tag. Put text in \"quotes\".",
                "「{c}」はタグの中では使えません。文字は \"…\" で囲んでください。"
            )
        }
        (Some((block, start)), _) => {
            line = 1 + source[..start].matches('\n').count();
            tr!(
                "`{{% {block} %}}` needs its `{{% end{block} %}}`.",
                "「{{% {block} %}}」を閉じる「{{% end{block} %}}」がありません。"
            )
        }
        _ if detail.contains("unknown statement") => {
            tr!(
                "The tags are if, elif, else, endif, for, endfor and set.",
                "使えるのは if、elif、else、endif、for、endfor、set です。"
            )
        }
        _ => tr!(
            "Check that `{{{{` is closed by `}}}}`, `{{%` by `%}}`, and each quote by another.",
            "「{{{{」と「}}}}」、「{{%」と「%}}」、引用符がそれぞれ対になっているか確かめてください。"
        ),
    };
    let detail = excerpt(detail, 120);
    Finding::error(
        line,
        tr!("the template cannot be read ({detail}). {hint}", "テンプレートを読めません。{hint}（{detail}）"),
    )
    .about("{")
}
