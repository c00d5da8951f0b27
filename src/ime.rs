//! Undoes what a Japanese IME does to syntax: full-width punctuation, digits and spaces.
//! Words are left as typed.

pub fn half_width(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '　' | '\u{a0}' => ' ',
        '、' => ',',
        '−' => '-',
        _ => c,
    }
}

/// The characters that close a string which `open` opens.
fn closers(open: char) -> Option<&'static [char]> {
    Some(match open {
        '"' => &['"'],
        '\'' => &['\''],
        '“' | '”' | '＂' => &['”', '“', '＂', '"'],
        '‘' | '’' | '＇' => &['’', '‘', '＇', '\''],
        '「' => &['」'],
        '『' => &['』'],
        _ => return None,
    })
}

/// The length of the string literal at the start of `code`, if it is closed.
pub fn literal_len(code: &str) -> Option<usize> {
    let mut chars = code.char_indices();
    let closers = closers(chars.next()?.1)?;
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if closers.contains(&c) {
            return Some(at + c.len_utf8());
        }
    }
    None
}

/// An expression, or a flow value of YAML, with its syntax in half-width.
pub fn fold_syntax(code: &str) -> String {
    let mut folded = String::new();
    let mut rest = code;
    let is_word = |c: char| c.is_alphanumeric() || half_width(c) == '_';
    while let Some(first) = rest.chars().next() {
        let literal = literal_len(rest);
        let word =
            if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        let (piece, after) = rest.split_at(literal.unwrap_or(word));
        if literal.is_some() && !first.is_ascii() {
            let mut inside = piece.chars();
            inside.next();
            inside.next_back();
            folded += &format!("\"{}\"", inside.as_str().replace('"', "\\\""));
        } else if literal.is_none() && piece.chars().all(|c| half_width(c).is_ascii()) {
            folded.extend(piece.chars().map(half_width));
        } else {
            // A Japanese name keeps its full-width digits: that is how it was declared.
            folded += piece;
        }
        rest = after;
    }
    folded
}

/// Turns `{name:x}`, which is one odd key to YAML, into `{name: x}`. A colon inside a value stays.
pub fn space_after_colons(flow: &str) -> String {
    let mut spaced = String::new();
    let mut is_key = false;
    let mut quote = None;
    for (at, c) in flow.char_indices() {
        spaced.push(c);
        match (quote, c) {
            (Some(open), _) => quote = (c != open || flow[..at].ends_with('\\')).then_some(open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '{' | ',') => is_key = true,
            (None, ':')
                if std::mem::take(&mut is_key)
                    && !flow[at + 1..].starts_with(' ')
                    && !flow[..at].ends_with('"') =>
            {
                spaced.push(' ')
            }
            _ => {}
        }
    }
    spaced
}

pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '　' | '\u{a0}' | '\u{200b}')
}

/// A tab or a full-width space counts as one usual step of two spaces.
pub fn indent_width(c: char) -> usize {
    match c {
        '\t' | '　' => 2,
        '\u{200b}' => 0,
        _ => 1,
    }
}

/// YAML that holds settings and no prose, as it was meant. Each line stays where it was.
pub fn mend_settings(yaml: &str) -> String {
    let mend_line = |line: &str| {
        let text = line.trim_start_matches(is_space);
        let indent: usize = line[..line.len() - text.len()].chars().map(indent_width).sum();
        // An IME's colon is wide, so nobody types a space after it.
        let text = fold_syntax(&text.replace('：', ": ").replace('\t', " "));
        format!("{}{}\n", " ".repeat(indent), space_after_colons(&text))
    };
    yaml.lines().map(mend_line).collect()
}
