//! Comparisons that can never be true, such as `role == "an alias"` or `day == "1"`.

use std::ops::{Range, RangeInclusive};

use minijinja::machinery::{Span, Token, tokenize};

use super::scope::TemplateScope;
use crate::game::ClosedField;
use crate::lang::Lang;
use crate::problem::Finding;
use crate::strategy::keys;
use crate::text::{number, suggestion};

/// A template in which each compared literal is spelt as its variable will be, and what was found.
pub fn mend_comparisons(template: &str, scope: &TemplateScope) -> (String, Vec<Finding>) {
    let tokens: Vec<_> = tokenize(template, false, Default::default()).map_while(Result::ok).collect();
    let mut edits = Vec::<(Range<usize>, String)>::new();
    let mut findings = Vec::new();
    // In the caller's data and the author's own, a field named `role` may hold anything.
    let has_own_data =
        tokens.iter().any(|(token, _)| matches!(token, Token::Ident("input" | "vars" | "set")));
    let is_role_field = |name: &str| !has_own_data && scope.vocabulary.role_fields.contains(&name);
    for (at, (token, _)) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| &tokens[at].0);
        let closed = closed_field(&tokens, at, scope);
        let (variable, literals) = match (before, token, closed) {
            (Some(Token::Dot), &Token::Ident(name), _) if is_role_field(name) => {
                ("role", compared_literals(&tokens, at..=at))
            }
            (Some(Token::ParenOpen), &Token::Str(name), _) if is_role_field(name) => {
                ("role", selected_literal(&tokens[at + 1..]))
            }
            (Some(Token::Dot | Token::Pipe), ..) => continue,
            (.., Some((field, end))) => {
                edits.extend(respelt(&tokens, at..=end, field, scope.language));
                continue;
            }
            (_, &Token::Ident(variable), _) if !is_bound(&tokens, variable, scope) => {
                (variable, compared_literals(&tokens, at..=at))
            }
            _ => continue,
        };
        findings.extend(dangling_literal(&tokens[at..]));
        for (typed, span) in literals {
            let line = usize::from(span.start_line);
            match spelling(scope.aliases.resolve(variable), typed, scope) {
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

/// The closed field that is used at `at`, directly or under a name that was `set` to it, and its last token.
fn closed_field<'s>(
    tokens: &[(Token, Span)],
    at: usize,
    scope: &TemplateScope<'s>,
) -> Option<(&'s ClosedField, usize)> {
    let direct = |at: usize| {
        let (variable, field, end) = match tokens.get(at..)? {
            [(Token::Ident(variable), _), (Token::Dot, _), (Token::Ident(field), _), ..] => {
                (variable, field, at + 2)
            }
            [(Token::Ident(variable), _), (Token::BracketOpen, _), (Token::Str(field), _), ..] => {
                (variable, field, at + 3)
            }
            _ => return None,
        };
        let mut known = scope.vocabulary.closed_fields.iter();
        Some((known.find(|known| known.variable == *variable && known.field == *field)?, end))
    };
    let Token::Ident(name) = tokens[at].0 else { return None };
    let is_set =
        |pair: &[(Token, Span)]| matches!(pair, [(Token::Ident(set), _), (Token::Assign, _)] if *set == name);
    direct(at).or_else(|| {
        let (field, end) = direct(tokens[..at].windows(2).rposition(is_set)? + 2)?;
        matches!(tokens.get(end + 1), Some((Token::BlockEnd, _))).then_some((field, at))
    })
}

/// Edits that spell what the field is compared with as the field itself will be spelt. Any other text
/// is left, since a caller may send a value that we do not know.
fn respelt(
    tokens: &[(Token, Span)],
    place: RangeInclusive<usize>,
    field: &ClosedField,
    language: Lang,
) -> Vec<(Range<usize>, String)> {
    let meant = |typed| keys::spelt_as(&field.values, typed).map(|value| keys::role_name(value, language));
    let mut literals = compared_literals(tokens, place.clone());
    if let [.., (Token::Str(part), span), (Token::Ident("in"), _)]
    | [.., (Token::Str(part), span), (Token::Ident("not"), _), (Token::Ident("in"), _)] =
        tokens[..*place.start()]
        && meant(part).is_some_and(|meant| !meant.contains(part))
    {
        literals.push((part, span));
    }
    let edit = |(typed, span): (_, Span)| {
        Some((span.start_offset as usize..span.end_offset as usize, format!("\"{}\"", meant(typed)?)))
    };
    literals.into_iter().filter_map(edit).collect()
}

/// Whether the template gives this name a meaning of its own.
fn is_bound(tokens: &[(Token, Span)], variable: &str, scope: &TemplateScope) -> bool {
    let is_ours = matches!(variable, "role" | "tool") || scope.aliases.resolve(variable) != variable;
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

/// The string literals that the variable at `place` is compared with, on either side or in a list.
fn compared_literals<'a>(tokens: &'a [(Token, Span)], place: RangeInclusive<usize>) -> Vec<(&'a str, Span)> {
    let (start, at) = place.into_inner();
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
    } else if start >= 2 && compares(start - 1) && !goes_on(at + 1) {
        literal(start - 2).into_iter().collect()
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
fn spelling(variable: &str, typed: &str, scope: &TemplateScope) -> Result<Option<String>, String> {
    let vocabulary = scope.vocabulary;
    let meant = match variable {
        "role" if !vocabulary.roles.is_empty() && !typed.is_empty() => {
            let role = keys::role(vocabulary, typed).ok_or_else(|| {
                let names: Vec<_> =
                    vocabulary.roles.iter().map(|role| keys::role_name(role, scope.language)).collect();
                let near = suggestion(typed, vocabulary.roles.concat());
                let names = names.join(", ");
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
