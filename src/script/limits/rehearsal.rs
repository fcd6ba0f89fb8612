//! Lua cannot be stopped in the middle of a pattern match, so each is rehearsed here first, and its steps are counted.
//!
//! The rehearsal tries the same alternatives in the same order as Lua's own matcher, which then gives the result.

const MOST_STEPS: u64 = 100_000_000;
/// Lua gives up with "pattern too complex" before it is this deep.
const DEEPEST: u32 = 250;

/// Why a rehearsal was broken off.
#[derive(Debug, PartialEq)]
pub enum Abort {
    TooLong,
    /// Lua will come to the same fault, and has the words for it.
    Malformed,
}

/// Where a match ends, if there is one.
type Outcome = Result<Option<usize>, Abort>;

#[derive(Clone, Copy)]
enum Capture {
    Open(usize),
    Closed(usize, usize),
    Position,
}

pub struct Rehearsal<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    captures: Vec<Capture>,
    steps: u64,
}

impl<'a> Rehearsal<'a> {
    pub fn new(text: &'a [u8], pattern: &'a [u8]) -> Self {
        Self { text, pattern, captures: Vec::new(), steps: 0 }
    }

    /// As `string.find` when it looks for the pattern's very bytes.
    pub fn find_plain(&mut self, from: usize) -> Outcome {
        for start in from..(self.text.len() + 1).saturating_sub(self.pattern.len()) {
            if self.has_at(start, self.pattern)? {
                return Ok(Some(start + self.pattern.len()));
            }
        }
        Ok(None)
    }

    /// As `string.find` and `string.match`.
    pub fn find(&mut self, from: usize) -> Outcome {
        match self.pattern.first() {
            Some(b'^') if from <= self.text.len() => self.match_here(from, 1, 0),
            _ => self.find_next(from, None),
        }
    }

    /// As one call of the iterator of `string.gmatch`.
    pub fn find_next(&mut self, from: usize, last_end: Option<usize>) -> Outcome {
        for start in from..=self.text.len() {
            self.captures.clear();
            let end = self.match_here(start, 0, 0)?;
            if end.is_some() && end != last_end {
                return Ok(end);
            }
        }
        Ok(None)
    }

    /// As `string.gsub`. It gives the end of the last match.
    pub fn find_all(&mut self, most: usize) -> Outcome {
        if self.pattern.first() == Some(&b'^') && most > 0 {
            return self.find(0);
        }
        let mut last_end = None;
        for _ in 0..most {
            let Some(end) = self.find_next(last_end.unwrap_or(0), last_end)? else { break };
            last_end = Some(end);
        }
        Ok(last_end)
    }

    #[inline]
    fn charge(&mut self, steps: usize) -> Result<(), Abort> {
        self.steps += steps as u64;
        if self.steps > MOST_STEPS { Err(Abort::TooLong) } else { Ok(()) }
    }

    fn has_at(&mut self, at: usize, wanted: &[u8]) -> Result<bool, Abort> {
        let alike = self.text[at..].iter().zip(wanted).take_while(|(own, wanted)| own == wanted).count();
        self.charge(alike + 1)?;
        Ok(alike == wanted.len())
    }

    /// Matches the pattern from its index `item` on against the text from `at` on.
    fn match_here(&mut self, mut at: usize, mut item: usize, depth: u32) -> Outcome {
        if depth > DEEPEST {
            return Err(Abort::Malformed);
        }
        loop {
            self.charge(1)?;
            let (next_at, next_item) = match self.pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Position, at, item + 2, depth),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1, depth),
                [b')', ..] => return self.close(at, item + 1, depth),
                [b'%', b'b', opening, closing, ..] => (self.after_balanced(at, opening, closing)?, item + 4),
                [b'%', b'f', b'[', ..] => self.frontier(at, item + 2)?,
                [b'%', b'b' | b'f', ..] => return Err(Abort::Malformed),
                [b'%', digit @ b'0'..=b'9', ..] => (self.after_repeat_of(at, digit)?, item + 2),
                _ => {
                    let class = self.class_at(item)?;
                    let after = item + class.len();
                    match (self.fits(class, at)?, self.pattern.get(after)) {
                        (false, Some(b'*' | b'?' | b'-')) => (Some(at), after + 1),
                        (false, _) => return Ok(None),
                        (true, Some(b'*')) => return self.longest(class, at, after + 1, depth),
                        (true, Some(b'+')) => return self.longest(class, at + 1, after + 1, depth),
                        (true, Some(b'-')) => return self.shortest(class, at, after + 1, depth),
                        (true, Some(b'?')) => match self.match_here(at + 1, after + 1, depth + 1)? {
                            None => (Some(at), after + 1),
                            end => return Ok(end),
                        },
                        (true, _) => (Some(at + 1), after),
                    }
                }
            };
            let Some(next_at) = next_at else { return Ok(None) };
            at = next_at;
            item = next_item;
        }
    }

    fn longest(&mut self, class: &[u8], from: usize, rest: usize, depth: u32) -> Outcome {
        let mut furthest = from;
        while self.fits(class, furthest)? {
            furthest += 1;
        }
        for at in (from..=furthest).rev() {
            if let Some(end) = self.match_here(at, rest, depth + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, class: &[u8], mut at: usize, rest: usize, depth: u32) -> Outcome {
        loop {
            let end = self.match_here(at, rest, depth + 1)?;
            if end.is_some() || !self.fits(class, at)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn open(&mut self, capture: Capture, at: usize, rest: usize, depth: u32) -> Outcome {
        self.captures.push(capture);
        let end = self.match_here(at, rest, depth + 1)?;
        if end.is_none() {
            self.captures.pop();
        }
        Ok(end)
    }

    fn close(&mut self, at: usize, rest: usize, depth: u32) -> Outcome {
        let start_if_open = |(index, capture): (usize, &Capture)| match capture {
            Capture::Open(start) => Some((index, *start)),
            _ => None,
        };
        let (index, start) = self.captures.iter().enumerate().rev().find_map(start_if_open).ok_or(Abort::Malformed)?;
        self.captures[index] = Capture::Closed(start, at);
        let end = self.match_here(at, rest, depth + 1)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    /// `%b()`.
    fn after_balanced(&mut self, start: usize, opening: u8, closing: u8) -> Outcome {
        if self.text.get(start) != Some(&opening) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for at in start + 1..self.text.len() {
            self.charge(1)?;
            if self.text[at] == closing {
                unclosed -= 1;
            } else if self.text[at] == opening {
                unclosed += 1;
            }
            if unclosed == 0 {
                return Ok(Some(at + 1));
            }
        }
        Ok(None)
    }

    /// `%f[set]`. It gives the next item too.
    fn frontier(&mut self, at: usize, item: usize) -> Result<(Option<usize>, usize), Abort> {
        let set = self.class_at(item)?;
        let before = at.checked_sub(1).map_or(0, |before| self.text[before]);
        let is_frontier = !is_in_class(before, set) && is_in_class(self.text.get(at).copied().unwrap_or(0), set);
        Ok((is_frontier.then_some(at), item + set.len()))
    }

    /// `%1`.
    fn after_repeat_of(&mut self, at: usize, digit: u8) -> Outcome {
        match digit.checked_sub(b'1').and_then(|index| self.captures.get(usize::from(index))).copied() {
            Some(Capture::Closed(start, end)) if end - start <= self.text.len() - at => {
                Ok(self.has_at(at, &self.text[start..end])?.then_some(at + end - start))
            }
            Some(Capture::Closed(..) | Capture::Position) => Ok(None),
            Some(Capture::Open(_)) | None => Err(Abort::Malformed),
        }
    }

    /// What stands for one byte: `a`, `.`, `%d` or `[set]`.
    fn class_at(&mut self, item: usize) -> Result<&'a [u8], Abort> {
        let rest = &self.pattern[item..];
        let mut length = match rest {
            [b'[', b'^', ..] => 2,
            [b'[', ..] => 1,
            [b'%', ..] => return rest.get(..2).ok_or(Abort::Malformed),
            _ => return Ok(&rest[..1]),
        };
        // A set's first member may be `]` itself.
        loop {
            length += if rest.get(length) == Some(&b'%') { 2 } else { 1 };
            if *rest.get(length).ok_or(Abort::Malformed)? == b']' {
                self.charge(length)?;
                return Ok(&rest[..=length]);
            }
        }
    }

    #[inline]
    fn fits(&mut self, class: &[u8], at: usize) -> Result<bool, Abort> {
        self.charge(class.len().div_ceil(2))?;
        Ok(self.text.get(at).is_some_and(|&byte| is_in_class(byte, class)))
    }
}

#[inline]
fn is_in_class(byte: u8, class: &[u8]) -> bool {
    match class {
        [b'.'] => true,
        [b'%', name] => is_named(byte, *name),
        [b'[', b'^', members @ .., b']'] => !is_member(byte, members),
        [b'[', members @ .., b']'] => is_member(byte, members),
        _ => class == [byte],
    }
}

fn is_member(byte: u8, mut members: &[u8]) -> bool {
    loop {
        let (is_found, rest) = match members {
            [] => return false,
            // After a range that ends in `%`, Lua takes the set's own `]` for what a last `%` escapes.
            [b'%'] => return byte == b']',
            [b'%', name, rest @ ..] => (is_named(byte, *name), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [only, rest @ ..] => (byte == *only, rest),
        };
        if is_found {
            return true;
        }
        members = rest;
    }
}

/// Whether a byte is what `%` and this letter stand for.
fn is_named(byte: u8, name: u8) -> bool {
    let is_of_sort = match name.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == name,
    };
    is_of_sort == name.is_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::{Abort, Outcome, Rehearsal};
    use crate::state::Generator;

    const ITEMS: &str = "a b a b . %a %d %S [ab] [^a] [a-c] []] [%]a] * + - ? ( ) () ^ $ %1 %b() %f[a] % [ %%";

    /// Where Lua's own matcher ends its first match and its last, or that the pattern is malformed.
    const NATIVE: &str = "local text, pattern = ...
        local first = select(2, text:find(pattern))
        local marked = text:gsub(pattern, '%0|')
        local last = marked:match('^(.*)|')
        return first, last and #last:gsub('|', '')";

    #[test]
    fn a_rehearsal_ends_where_luas_match_does() {
        let lua = mlua::Lua::new();
        let items = ITEMS.split(' ').collect::<Vec<_>>();
        let dice = &mut Generator::new(1);
        let native = lua.load(NATIVE).into_function().unwrap();
        let mut matches = 0;
        for _ in 0..50_000 {
            let pattern: String = (0..=dice.index(6)).map(|_| items[dice.index(items.len())]).collect();
            let text: String = (0..dice.index(9)).map(|_| char::from(b"aab1 ()]"[dice.index(8)])).collect();
            let rehearsal = || Rehearsal::new(text.as_bytes(), pattern.as_bytes());
            let is_plain = !pattern.contains(|letter| "^$*+?.([%-".contains(letter));
            let first = if is_plain { rehearsal().find_plain(0) } else { rehearsal().find(0) };
            let rehearsed: [Outcome; 2] = [first, rehearsal().find_all(usize::MAX)];
            match native.call::<(Option<usize>, Option<usize>)>((&*text, &*pattern)) {
                Ok((first, last)) => assert_eq!(rehearsed, [Ok(first), Ok(last)], "{pattern:?} in {text:?}"),
                // This one is found only when the match is over.
                Err(error) if error.to_string().contains("unfinished capture") => {}
                Err(error) => assert!(rehearsed.contains(&Err(Abort::Malformed)), "{pattern:?} in {text:?}: {error}"),
            }
            matches += usize::from(matches!(rehearsed[0], Ok(Some(_))));
        }
        assert!(matches > 5000, "only {matches} patterns matched");
    }
}
