//! The outermost tag of an SVG file. No entity is expanded in reading it, since a small file could fill the memory so.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Error, Result};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

pub struct SvgRoot {
    tag: BytesStart<'static>,
    /// Where in the text an attribute can be put.
    pub end_of_name: usize,
}

impl SvgRoot {
    /// It fails unless every tag of the file is closed.
    pub fn of(text: &str) -> Result<Self> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut root = None;
        let mut open_tags = 0;
        loop {
            let start = reader.buffer_position() as usize;
            match reader.read_event().map_err(|cause| no_svg(&text.as_bytes()[..start], cause))? {
                Event::Start(tag) => {
                    open_tags += 1;
                    root.get_or_insert_with(|| Self { tag: tag.into_owned(), end_of_name: start + "<svg".len() });
                }
                Event::End(_) => open_tags -= 1,
                Event::Eof if open_tags > 0 => return Err(no_svg(text.as_bytes(), "a tag is not closed")),
                Event::Eof => break,
                _ => {}
            }
        }
        let is_svg = |root: &Self| root.tag.name().0 == "svg" && root.attribute("xmlns").as_deref() == Some(NAMESPACE);
        root.filter(is_svg)
            .ok_or_else(|| Error::file(format!("an SVG file must begin with `<svg xmlns=\"{NAMESPACE}\"`")))
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        Some(self.tag.try_get_attribute(name).ok()??.value.into_owned())
    }

    /// The picture's width and height, in any unit.
    pub fn extent(&self) -> Option<(f64, f64)> {
        let Some(view_box) = self.attribute("viewBox") else {
            return length(&self.attribute("width")?).zip(length(&self.attribute("height")?));
        };
        let view_box = view_box.replace(',', " ");
        let [_, _, width, height] = view_box.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        length(width).zip(length(height))
    }
}

fn length(word: &str) -> Option<f64> {
    let number = word.trim().trim_end_matches(char::is_alphabetic).parse::<f64>().ok();
    number.filter(|length| length.is_normal() && *length > 0.0)
}

fn no_svg(before: &[u8], cause: impl std::fmt::Display) -> Error {
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    Error::file(format!("it is not an SVG file (in its line {line}, {cause})"))
}
