//! Text in SVG and HTML.

use crate::base::text;
use crate::state::Rgb;

/// Text that stays text, in an element or in an attribute.
pub fn escape(words: &str) -> String {
    let entities = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
        ('\'', "&#39;"),
        ('\u{fffe}', ""),
        ('\u{ffff}', ""),
    ];
    entities.iter().fold(text::printable(words).into_owned(), |words, (letter, entity)| words.replace(*letter, entity))
}

pub fn hex(Rgb(red, green, blue): Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A page that needs no other file.
pub fn page(title: &str, body: &str) -> String {
    let head = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">";
    format!(
        "{head}\n<title>{}</title>\n<style>\n{}</style>\n<body>\n{body}\n</body>\n</html>\n",
        escape(title),
        include_str!("page.css")
    )
}
