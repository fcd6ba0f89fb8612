//! All in a record that is no move: tags, numbers, remarks, side lines, judgements and the result.
//!
//! They are those of PGN's import format, and of printed books. Every game's records may have them.

use crate::rules::notation::is_gap;

const RESULTS: [&str; 9] = ["1/2-1/2", "½-½", "0.5-0.5", "1-0", "0-1", "2-0", "0-2", "1-1", "*"];
/// Where one begins another, the longer comes first.
const JUDGEMENTS: [&str; 13] = ["+/-", "-/+", "+/=", "=/+", "=/∞", "+-", "-+", "+=", "=+", "=", "e.p.", "e.p", "ep"];
const SIGNS: [char; 15] = ['!', '?', '‼', '⁇', '⁉', '⁈', '±', '∓', '⩲', '⩱', '∞', '□', '⇆', '↑', '→'];
const DASHES: [char; 3] = ['–', '—', '−'];

#[derive(PartialEq)]
pub enum Aside {
    Tag {
        name: String,
        value: String,
    },
    /// A move's number, which may lack its dot.
    Number {
        has_dot: bool,
    },
    Remark,
    Judgement,
    Result,
    /// Something that another line may close.
    Unclosed,
}

/// What the text begins with, if that is an aside, and the text after it.
pub fn read(text: &str) -> Option<(Aside, &str)> {
    let rest = match text.chars().next()? {
        '[' => return tag(text),
        '{' => text.split_once('}').map(|(_, rest)| rest),
        '<' => text.split_once('>').map(|(_, rest)| rest),
        ';' | '%' => Some(after_line(text)),
        '(' => after_side_line(text),
        _ => return result(text).or_else(|| number(text)).or_else(|| judgement(text)),
    };
    Some(rest.map_or((Aside::Unclosed, text), |rest| (Aside::Remark, rest)))
}

pub fn after_line(text: &str) -> &str {
    text.split_once('\n').map_or("", |(_, rest)| rest)
}

/// The tags that a record opens with.
pub fn opening_tags(mut text: &str) -> Vec<(String, String)> {
    let mut tags = Vec::new();
    while let Some((aside @ (Aside::Tag { .. } | Aside::Remark), rest)) = read(text.trim_start()) {
        if let Aside::Tag { name, value } = aside {
            tags.push((name, value));
        }
        text = rest;
    }
    tags
}

/// `[Name "value"]`, in which a backslash escapes a quotation mark or another backslash.
fn tag(text: &str) -> Option<(Aside, &str)> {
    let inside = text[1..].trim_start();
    let name_end = inside.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(inside.len());
    let (name, rest) = inside.split_at(name_end);
    let quoted = rest.trim_start().strip_prefix('"').filter(|_| !name.is_empty())?;

    let mut value = String::new();
    let mut letters = quoted.chars();
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        match letter {
            '\\' if rest.starts_with(['"', '\\']) => value.extend(letters.next()),
            // Some programs leave a quotation mark unescaped, so only the one before the bracket ends the value.
            '"' if rest.trim_start().starts_with(']') => {
                return Some((Aside::Tag { name: name.into(), value }, &rest.trim_start()[1..]));
            }
            '\n' => break,
            _ => value.push(letter),
        }
    }
    None
}

/// A bracket in a remark does not count.
fn after_side_line(mut text: &str) -> Option<&str> {
    let mut depth = 0;
    loop {
        let (sign, rest) = text[text.find(['(', ')', '{', ';'])?..].split_at(1);
        text = match sign {
            "{" => rest.split_once('}')?.1,
            ";" => after_line(rest),
            _ => rest,
        };
        depth += i32::from(sign == "(") - i32::from(sign == ")");
        if depth == 0 {
            return Some(text);
        }
    }
}

/// The text after a word that it begins with. Books print a dash for a hyphen.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut letters = text.chars();
    let is_next = |wanted| letters.next().is_some_and(|own| own == wanted || (wanted == '-' && DASHES.contains(&own)));
    word.chars().all(is_next).then_some(letters.as_str())
}

fn ends_word(rest: &str) -> bool {
    !rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '-')
}

fn result(text: &str) -> Option<(Aside, &str)> {
    let rest = RESULTS.iter().find_map(|result| after_word(text, result)).filter(|rest| ends_word(rest))?;
    Some((Aside::Result, rest))
}

fn number(text: &str) -> Option<(Aside, &str)> {
    let after_digits = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', '…']);
    let has_dot = rest.len() < after_digits.len();
    let stands_alone = rest.is_empty() || rest.starts_with(is_gap) || rest.starts_with(['{', '(']);
    (has_dot || (rest.len() < text.len() && stands_alone)).then_some((Aside::Number { has_dot }, rest))
}

fn judgement(text: &str) -> Option<(Aside, &str)> {
    let glyph = text.strip_prefix('$').filter(|digits| digits.starts_with(|letter: char| letter.is_ascii_digit()));
    let glyph = glyph.map(|digits| digits.trim_start_matches(|letter: char| letter.is_ascii_digit()));
    let word = || JUDGEMENTS.iter().find_map(|sign| after_word(text, sign)).filter(|rest| ends_word(rest));
    Some((Aside::Judgement, glyph.or(text.strip_prefix(SIGNS)).or_else(word)?))
}
