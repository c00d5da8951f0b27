//! A grid and its clues, read from text.

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

const MAX_SIDE: usize = 30;

/// What the client got wrong: a key of the strategy's `vars.mistakes`, and the details.
#[derive(Debug)]
pub struct Mistake(pub &'static str, pub Vec<String>);

impl Mistake {
    pub fn new(kind: &'static str, details: &[&dyn ToString]) -> Mistake {
        Mistake(kind, details.iter().map(|detail| detail.to_string()).collect())
    }
}

/// A row and a column, from 0.
pub type Cell = (usize, usize);

pub struct Clue {
    pub id: String,
    pub is_across: bool,
    pub text: String,
    pub cells: Vec<Cell>,
}

pub struct Puzzle {
    /// Whether each cell is open.
    pub grid: Vec<Vec<bool>>,
    pub clues: Vec<Clue>,
}

impl Puzzle {
    pub fn read(grid_text: &str, clue_text: &str) -> Result<Puzzle, Mistake> {
        let mut puzzle = Puzzle { grid: read_grid(grid_text)?, clues: Vec::new() };
        let pattern = |source: &str| Regex::new(source).expect("a fixed pattern");
        let heading = pattern(r"^[\W_]*(?:(タテ|たて|縦)|ヨコ|よこ|横) ?の ?(?:カギ|かぎ|鍵)\W*");
        let place = pattern(
            r"^[^\d]{0,8}?(?:\d+[.):]?\s+|\d+[.):])?\(?(\d+)\s*行目?[\s,、の]*(\d+)\s*列目?[\s:)\]】.]*(.*)",
        );
        let odd_place = pattern(r"[\d一二三四五六七八九十]行.{1,4}列");
        // ① would fold into the row's number.
        let text: String = clue_text.chars().filter(|c| !('①'..='⑳').contains(c)).nfkc().collect();
        let text = pattern(r"[、,;/]\s*(\d+行\d+列[ :])").replace_all(&text, "\n$1");
        let mut is_across = None;
        for mut line in text.lines().map(str::trim) {
            if let Some(found) = heading.captures(line) {
                is_across = Some(found.get(1).is_none());
                line = &line[found[0].len()..];
                if !place.is_match(line) {
                    continue;
                }
            }
            if let Some((_, [row, column, text])) = place.captures(line).map(|found| found.extract()) {
                let is_across = is_across.ok_or_else(|| Mistake::new("no_heading", &[&line]))?;
                let start = [row, column].map(|number| number.parse::<usize>().unwrap_or(0).wrapping_sub(1));
                puzzle
                    .add(is_across, start.into(), text)
                    .ok_or_else(|| Mistake::new("bad_start", &[&row, &column]))?;
            } else if odd_place.is_match(line) {
                return Err(Mistake::new("bad_place", &[&line]));
            } else if let Some(clue) = puzzle.clues.last_mut() {
                clue.text += line;
            }
        }
        if puzzle.clues.is_empty() { Err(Mistake::new("no_clues", &[])) } else { Ok(puzzle) }
    }

    /// Fails unless a word that has no clue yet starts at `start`.
    fn add(&mut self, is_across: bool, start: Cell, text: &str) -> Option<()> {
        let step = |by: isize| {
            let (down, along) = if is_across { (0, by) } else { (by, 0) };
            let row = start.0.checked_add_signed(down)?;
            let column = start.1.checked_add_signed(along)?;
            self.grid.get(row)?.get(column)?.then_some((row, column))
        };
        let cells: Vec<Cell> = (0..).map_while(step).collect();
        let is_word =
            cells.len() > 1 && step(-1).is_none() && self.clues.iter().all(|clue| clue.cells != cells);
        if !is_word {
            return None;
        }
        let number = 1 + self.clues.iter().filter(|clue| clue.is_across == is_across).count();
        let id = format!("{}{number}", if is_across { 'A' } else { 'D' });
        self.clues.push(Clue { id, is_across, text: text.to_owned(), cells });
        Some(())
    }
}

fn read_grid(text: &str) -> Result<Vec<Vec<bool>>, Mistake> {
    let text: String =
        text.nfkc().filter(|&c| !c.is_ascii_digit() && !" \t\r|:.,`行列".contains(c)).collect();
    let cell = |c| match c {
        '?' | '□' => Ok(true),
        '#' | '■' => Ok(false),
        _ => Err(Mistake::new("bad_cell", &[&c])),
    };
    let rows =
        text.split(['\n', '/']).filter(|row| !row.is_empty()).map(|row| row.chars().map(cell).collect());
    let grid: Vec<Vec<bool>> = rows.collect::<Result<_, _>>()?;
    let width = grid.first().map_or(0, Vec::len);
    if !(1..=MAX_SIDE).contains(&width) || grid.len() > MAX_SIDE {
        return Err(Mistake::new("bad_size", &[&MAX_SIDE]));
    }
    match grid.iter().position(|row| row.len() != width) {
        Some(row) => Err(Mistake::new("ragged", &[&(row + 1), &grid[row].len(), &width])),
        None => Ok(grid),
    }
}

pub fn hiragana(text: &str) -> String {
    let fold =
        |c| if ('ァ'..='ヶ').contains(&c) { char::from_u32(c as u32 - 0x60).unwrap_or(c) } else { c };
    text.nfkc().filter(|c| !c.is_whitespace()).map(fold).collect()
}

/// Whether a word that `hiragana` has folded can fill cells.
pub fn is_kana(word: &str) -> bool {
    word.chars().all(|c| ('ぁ'..='ゖ').contains(&c) || c == 'ー')
}

/// The letters of a word as they fill cells, where a small kana is the same as its large one.
pub fn letters(word: &str) -> Vec<char> {
    word.chars()
        .map(|c| {
            if "ぁぃぅぇぉっゃゅょゎ".contains(c) {
                char::from_u32(c as u32 + 1).unwrap_or(c)
            } else {
                c
            }
        })
        .collect()
}
