//! Columns that line up, whatever the width of their characters.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::paint;

/// The first row is the heading. The first `text_columns` columns go left, and the others right.
pub fn grid(rows: &[Vec<String>], text_columns: usize) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |(at, row): (usize, &Vec<String>)| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if column < text_columns { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        let text = cells.collect::<Vec<_>>().join("  ");
        paint(if at == 0 { Style::new().bold() } else { Style::new() }, text.trim_end()) + "\n"
    };
    rows.iter().enumerate().map(line).collect()
}
