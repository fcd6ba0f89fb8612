//! What SVG pictures and HTML pages share. The template library escapes whatever is put into them.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::base::text;
use crate::state::Rgb;

/// Text without the characters that XML cannot hold at all, or that would reorder what is round them.
pub fn legible(words: &str) -> String {
    text::printable(words).replace(['\u{fffe}', '\u{ffff}'], "")
}

/// Text in which what stands between backticks is code.
pub fn prose(words: &str) -> Markup {
    html! {
        @for (index, part) in legible(words).split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

pub fn hex(Rgb(red, green, blue): Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A page that needs no other file. Its title is its heading too.
pub fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (legible(title)) }
            style { (PreEscaped(include_str!("page.css"))) }
            body {
                h1 { (legible(title)) }
                (body)
            }
        }
    };
    page.into_string() + "\n"
}
