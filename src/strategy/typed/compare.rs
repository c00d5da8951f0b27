//! Comparisons that can never be true, such as `role == "an alias"` or `day == "1"`.

use std::ops::Range;

use minijinja::machinery::{Span, Token, tokenize};

use super::lint::Scope;
use crate::problem::Finding;
use crate::strategy::keys;
use crate::text::{number, suggestion};

/// A template in which each compared literal is spelt as its variable will be, and what was found.
pub fn mend_comparisons(template: &str, scope: &Scope) -> (String, Vec<Finding>) {
    let tokens: Vec<_> = tokenize(template, false, Default::default()).map_while(Result::ok).collect();
    let (mut edits, mut findings) = (Vec::<(Range<usize>, String)>::new(), Vec::new());
    // In the caller's data and the author's own, a field named `role` may hold anything.
    let has_own_data =
        tokens.iter().any(|(token, _)| matches!(token, Token::Ident("input" | "vars" | "set")));
    for (at, (token, _)) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| &tokens[at].0);
        let (variable, literals) = match (before, token) {
            (Some(Token::Dot), Token::Ident("role" | "claim")) if !has_own_data => {
                ("role", compared_literals(&tokens, at))
            }
            (Some(Token::ParenOpen), Token::Str("role" | "claim")) if !has_own_data => {
                ("role", selected_literal(&tokens[at + 1..]))
            }
            (Some(Token::Dot | Token::Pipe), _) => continue,
            (_, &Token::Ident(variable)) if !is_bound(&tokens, variable) => {
                (variable, compared_literals(&tokens, at))
            }
            _ => continue,
        };
        findings.extend(dangling_literal(&tokens[at..]));
        for (typed, span) in literals {
            let line = usize::from(span.start_line);
            match spelling(variable, typed, scope) {
                Ok(None) => {}
                Ok(Some(meant)) => {
                    let message = tr!(
                        "compared `{variable}` with {meant} in place of \"{typed}\".",
                        "{variable} と比べている \"{typed}\" を {meant} として読みました。"
                    );
                    findings.push(Finding::note(line, message).about(typed));
                    edits.push((span.start_offset as usize..span.end_offset as usize, meant));
                }
                Err(hint) => {
                    let message = tr!(
                        "`{variable}` is never \"{typed}\".{hint}",
                        "{variable} が「{typed}」になることはありません。{hint}"
                    );
                    findings.push(Finding::error(line, message).about(typed));
                }
            }
        }
    }
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    edits.dedup_by_key(|(range, _)| range.start);
    let mut mended = template.to_owned();
    edits.into_iter().for_each(|(range, meant)| mended.replace_range(range, &meant));
    (mended, findings)
}

/// Whether the template gives this name a meaning of its own.
fn is_bound(tokens: &[(Token, Span)], variable: &str) -> bool {
    let is_ours = matches!(variable, "role" | "tool");
    is_ours && tokens.windows(2).any(|pair| matches!(pair, [(Token::Ident("for" | "set"), _), (Token::Ident(name), _)] if *name == variable))
}

/// The literal in `selectattr("role", "eq", "…")`, given the tokens after the field's name.
fn selected_literal<'a>(tokens: &'a [(Token, Span)]) -> Vec<(&'a str, Span)> {
    match tokens {
        [
            (Token::Comma, _),
            (Token::Str("eq" | "ne" | "equalto" | "==" | "!="), _),
            (Token::Comma, _),
            (Token::Str(text), span),
            ..,
        ] => vec![(*text, *span)],
        _ => Vec::new(),
    }
}

/// Finds `x == "a" or "b" %}`, which is always true.
fn dangling_literal(tokens: &[(Token, Span)]) -> Option<Finding> {
    let kinds: Vec<&Token> = tokens.iter().take(6).map(|(token, _)| token).collect();
    let [
        Token::Ident(name),
        Token::Eq,
        Token::Str(one),
        Token::Ident("or"),
        Token::Str(other),
        Token::BlockEnd | Token::Ident("or" | "and" | "else"),
    ] = kinds[..]
    else {
        return None;
    };
    let message = tr!(
        "`or \"{other}\"` is always true. Write `{name} in [\"{one}\", \"{other}\"]`.",
        "「or \"{other}\"」はいつでも成り立ってしまいます。{name} in [\"{one}\", \"{other}\"] と書いてください。"
    );
    Some(Finding::error(usize::from(tokens[0].1.start_line), message).about(other))
}

/// The string literals that the variable at `at` is compared with, on either side or in a list.
fn compared_literals<'a>(tokens: &'a [(Token, Span)], at: usize) -> Vec<(&'a str, Span)> {
    let literal = |index: usize| match tokens.get(index)? {
        (Token::Str(text), span) => Some((*text, *span)),
        _ => None,
    };
    let token = |index: usize| tokens.get(index).map(|(token, _)| token);
    let compares = |index| {
        matches!(token(index), Some(Token::Eq | Token::Ne | Token::Lt | Token::Lte | Token::Gt | Token::Gte))
    };
    let goes_on = |index| {
        matches!(
            token(index),
            Some(Token::Dot | Token::Pipe | Token::Tilde | Token::Plus | Token::BracketOpen)
        )
    };
    let list = at + 2 + usize::from(matches!(token(at + 1), Some(Token::Ident("not"))));
    if compares(at + 1) && !goes_on(at + 3) {
        literal(at + 2).into_iter().collect()
    } else if at >= 2 && compares(at - 1) && !goes_on(at + 1) {
        literal(at - 2).into_iter().collect()
    } else if matches!(
        (token(list - 1), token(list)),
        (Some(Token::Ident("in")), Some(Token::BracketOpen | Token::ParenOpen))
    ) {
        let is_inside =
            |&index: &usize| matches!(token(index), Some(Token::Str(_) | Token::Int(_) | Token::Comma));
        (list + 1..).take_while(is_inside).filter_map(literal).collect()
    } else {
        Vec::new()
    }
}

/// The literal that was meant, where it differs from the one typed, or a hint where there is none.
fn spelling(variable: &str, typed: &str, scope: &Scope) -> Result<Option<String>, String> {
    let vocabulary = scope.vocabulary;
    let meant = match variable {
        "role" if !vocabulary.roles.is_empty() && !typed.is_empty() => {
            let role = keys::role(vocabulary, typed).ok_or_else(|| {
                let names: Vec<_> =
                    vocabulary.roles.iter().map(|role| keys::role_name(role, scope.language)).collect();
                let (near, names) = (suggestion(typed, vocabulary.roles.concat()), names.join(", "));
                tr!("{near} The roles are {names}.", "{near}役職は {names} です。")
            })?;
            keys::role_name(role, scope.language)
        }
        "tool" if !scope.tools.contains(&typed) => {
            keys::tool(vocabulary, typed).ok_or_else(|| suggestion(typed, scope.tools.iter().copied()))?
        }
        _ if vocabulary.numbers.contains(&variable) => {
            let hint = || tr!(" Write a number, without quotes.", "引用符を付けずに数字で書いてください。");
            return number(typed).map(|value| Some(value.to_string())).ok_or_else(hint);
        }
        _ => typed,
    };
    Ok((meant != typed).then(|| format!("\"{meant}\"")))
}
