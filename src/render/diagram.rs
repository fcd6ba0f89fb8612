//! A piece's diagrams as text, side by side where there is room.

use unicode_width::UnicodeWidthStr;

use super::Screen;
use crate::base::text::{self, padded, wrap};
use crate::picture::diagram::{Diagram, Sign};

const GAP: usize = 4;
/// What the signs mean for moves. Elsewhere there is only one, which means what the diagram's title says.
const KEYS: [(Sign, &str); 4] = [
    (Sign::Reached, "moves or captures"),
    (Sign::OnlyEmpty, "moves, if it is empty"),
    (Sign::OnlyEnemy, "only captures"),
    (Sign::Sometimes, "only at times"),
];

fn glyph(sign: Sign, piece: &str) -> &str {
    match sign {
        Sign::Outside => " ",
        Sign::Nothing => "·",
        Sign::Piece => piece,
        Sign::Reached => "*",
        Sign::OnlyEmpty => "o",
        Sign::OnlyEnemy => "x",
        Sign::Sometimes => "+",
    }
}

fn lines_of(diagram: &Diagram, piece: &str, screen: &Screen) -> Vec<String> {
    // An even width lets a row of hexagons lean by half a cell.
    let cell = (piece.width() + 1).next_multiple_of(2);
    let sign =
        |&sign: &Sign| padded(if sign == Sign::Nothing && screen.is_ascii { "." } else { glyph(sign, piece) }, cell);
    let row =
        |(lean, signs): &(usize, Vec<Sign>)| " ".repeat(lean * cell / 2) + &signs.iter().map(sign).collect::<String>();
    let rows: Vec<String> = diagram.rows.iter().map(row).collect();
    let indent = rows.iter().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    [diagram.title.to_owned()].into_iter().chain(rows.iter().map(|row| row[indent..].trim_end().to_owned())).collect()
}

/// `piece` is the symbol that stands in the middle.
pub fn text(diagrams: &[Diagram], piece: &str, screen: &Screen) -> String {
    let width = screen.text_width();
    let mut bands = Vec::<Vec<String>>::new();
    let widest = |lines: &[String]| lines.iter().map(|line| line.width()).max().unwrap_or(0);
    for lines in diagrams.iter().map(|diagram| lines_of(diagram, piece, screen)) {
        match bands.last_mut().filter(|band| widest(band) + GAP + widest(&lines) <= width) {
            Some(band) => {
                let start = widest(band) + GAP;
                band.resize(band.len().max(lines.len()), String::new());
                for (left, right) in band.iter_mut().zip(&lines) {
                    *left = padded(left, start) + right;
                }
            }
            None => bands.push(lines.iter().map(|line| format!("  {line}")).collect()),
        }
    }
    let moves = diagrams.iter().filter(|diagram| diagram.title == "moves").flat_map(|diagram| &diagram.rows);
    let keys = KEYS.iter().filter(|(sign, _)| moves.clone().any(|(_, signs)| signs.contains(sign)));
    let keys = text::join(keys.map(|(sign, meaning)| format!("{} {meaning}", glyph(*sign, piece))), "   ");
    let notes = text::join(text::distinct(diagrams.iter().flat_map(|diagram| &diagram.notes)), " ");
    let words = [keys, notes].into_iter().filter(|line| !line.is_empty()).map(|line| wrap("  ", &line, width));
    text::join(bands.concat().into_iter().chain(words), "\n")
}
