//! Cuts a marked speech into plain sentences: no quotations, no decoration, one kind of comma.

use super::markers::{is_japanese, is_marker};
use super::words::ja;
use crate::pattern::Pattern;

static QUOTATION: Pattern = Pattern::new(r#"「[^「」]*」|『[^『』]*』|“[^“”]*”|"[^"]*"|(?m:^ *>[^>].*$)"#);
/// Quotation marks around a name or a single word only stress it: 結果は「人狼」でした.
static STRESSED: Pattern = ja(
    r"^.(?:@?<name>|[白黒●○]|[一-鿿]{1,3}い?師?(?:判定)?|人狼では(?:ない|ありません)|(?:not )?(?:an? |the )?[a-z]+\.?).$",
);
/// After a mention, these show that the name is part of the sentence and not only its addressee.
static CONTINUES: Pattern = Pattern::new(
    r"^ *(?:[はがをにのもとへで=→:]|って|から|[白黒](?:$|[^い判])|吊り|投票[でしが。!]|人間|人狼[でだ])",
);
/// These only look as if they opened with a particle.
static STARTS_AFRESH: Pattern =
    Pattern::new("^ *(?:はい|はっきり|も[しうちっ]|で[もはき]|と(?:ころで|りあえず|ても|にかく))");
/// A question mark after these only softens a proposal: 「今日はミナかな？」, 「ミナを吊ろう？」.
static PROPOSES: Pattern = Pattern::new("(?:かな|ませんか|ましょうか?|[^だやゃ][よろこ]う?か?)$");

/// Each sentence keeps a final `?`, and no other closing mark.
pub fn split(marked: &str) -> Vec<String> {
    let text = without_quotations(marked).replace("\\n", "\n").replace("...", "、");
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let is_decimal_point = c == '.' && text[end..].starts_with(|next: char| next.is_ascii_digit());
        if ends_sentence(c) && !is_decimal_point {
            let is_question = c == '?' || (c == '!' && text[end..].starts_with('?'));
            sentences.push(tidy(&text[start..at], is_question));
            start = end;
        }
    }
    sentences.push(tidy(&text[start..], false));
    sentences.retain(|sentence| sentence.chars().nth(1).is_some() || sentence.contains(['白', '黒']));
    sentences
}

fn ends_sentence(c: char) -> bool {
    let is_emoji = matches!(c, '\u{2600}'..='\u{27BF}' | '\u{1F300}'..='\u{1FAFF}');
    is_emoji || matches!(c, '。' | '.' | '!' | '?' | '\n' | '】')
}

fn without_quotations(text: &str) -> String {
    let text = text.trim();
    let unquoted = QUOTATION.replace_all(text, |found: &regex::Captures| {
        let quotation = &found[0];
        // Some models put their whole speech in quotation marks.
        let is_own_speech = quotation.len() == text.len() && !text.starts_with('>');
        if is_own_speech || STRESSED.is_match(quotation) { quotation.to_owned() } else { "〃".to_owned() }
    });
    unquoted.into_owned()
}

fn tidy(raw: &str, is_question: bool) -> String {
    let raw = raw.replace(">>", "@").replace("->", "→");
    let mut sentence = if raw.chars().any(is_japanese) { tidy_japanese(&raw) } else { tidy_english(&raw) };
    if is_question && !PROPOSES.is_match(&sentence) {
        sentence.push('?');
    }
    sentence
}

fn is_decoration(c: char) -> bool {
    "「」『』“”\"*_`#@【[]\u{FE0F}".contains(c)
}

fn is_hiragana(c: char) -> bool {
    ('ぁ'..='ん').contains(&c)
}

/// Whether `c` only lengthens the sound before it: 「しまーす」, 「だよぉ」, 「黒〜」.
fn is_drawn_out(c: char, before: &str) -> bool {
    matches!(c, '〜' | '~') || "ーぁぃぅぇぉ".contains(c) && before.ends_with(is_hiragana)
}

fn tidy_japanese(raw: &str) -> String {
    let mut sentence = String::with_capacity(raw.len());
    let pause = |sentence: &mut String| {
        if !sentence.is_empty() && !sentence.ends_with('、') {
            sentence.push('、');
        }
    };
    let mut previous = ' ';
    for (at, c) in raw.char_indices() {
        let rest = &raw[at + c.len_utf8()..];
        if is_marker(c) {
            sentence.push(c);
            if previous == '@' && (!CONTINUES.is_match(rest) || STARTS_AFRESH.is_match(rest)) {
                pause(&mut sentence);
            }
        } else if is_drawn_out(c, &sentence) {
            if sentence.ends_with("じゃね") {
                // 「じゃねー」 is a denial, which 「じゃね」 is not.
                sentence.push('え');
            } else if matches!(c, '〜' | '~') && !rest.starts_with(is_hiragana) {
                pause(&mut sentence);
            }
        } else if c == 'ば' && is_marker(previous) && !rest.starts_with(['い', 'か', 'っ']) {
            // Kyushu dialect: 「ミナば占う」.
            sentence.push('を');
        } else if c.is_whitespace() {
            let follows_word =
                (is_japanese(previous) && !"はがをにのもとへ".contains(previous)) || sentence.ends_with("co");
            if follows_word && !rest.starts_with("co") {
                pause(&mut sentence);
            }
        } else if "、,:;→⇒=/—―()|…".contains(c) {
            pause(&mut sentence);
        } else if !is_decoration(c) {
            sentence.push(c);
        }
        previous = c;
    }
    sentence.trim_matches(['、', '・', '-']).to_owned()
}

fn tidy_english(raw: &str) -> String {
    let mut spaced = String::with_capacity(raw.len());
    for c in raw.chars().filter(|&c| !is_decoration(c)) {
        match c {
            '’' => spaced.push('\''),
            '、' | '—' | '–' | ';' | '(' | ')' => spaced.push_str(", "),
            '=' | '→' => spaced.push_str(" = "),
            _ => spaced.push(c),
        }
    }
    let sentence = spaced.split_whitespace().collect::<Vec<_>>().join(" ");
    sentence
        .replace(" - ", ", ")
        .replace(" ,", ",")
        .replace(" '", "'")
        .trim_matches([',', ' ', '-'])
        .to_owned()
}
