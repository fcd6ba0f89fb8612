//! A picture that a script or a variant gives to a piece, a card or a board.
//!
//! It is only ever shown as an image, in which browsers run no script and fetch nothing. It is kept as text, which for a
//! PNG is Base64, so that saves and packs carry it as they do a script.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::svg_root::SvgRoot;
use super::{Error, Result, files, hash};

/// In bytes: of one picture, and of all that a game uses. A pack must have room for those and for its scripts.
const LARGEST_PICTURE: usize = 512 << 10;
pub const ROOM_FOR_PICTURES: usize = 2 << 20;
/// In pixels. A small file can unpack to more than a phone's memory.
const LONGEST_SIDE: usize = 4096;
/// In an SVG, this stands for the colour of whoever owns the piece.
const OWNERS_COLOR: &str = "currentColor";

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ImageFormat {
    Svg,
    Png,
}

#[derive(PartialEq)]
pub struct Image {
    /// The same for the same picture.
    pub id: String,
    pub format: ImageFormat,
    pub text: String,
    /// That of its file.
    pub size: usize,
    pub is_tall: bool,
    pub takes_owners_color: bool,
}

impl ImageFormat {
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let formats = [("svg", Self::Svg), ("png", Self::Png)];
        formats.into_iter().find(|(extension, _)| files::has_extension(&path, extension)).map(|(_, format)| format)
    }
}

/// The text of any file that rules are made of.
pub fn read_as_text(path: &Path) -> Result<String> {
    match ImageFormat::of(path) {
        Some(ImageFormat::Png) => Ok(BASE64_STANDARD.encode(files::read_bytes(path, files::LARGEST_SOURCE)?)),
        _ => files::read(path, files::LARGEST_SOURCE),
    }
}

/// The file that [`read_as_text`] has made such a text of.
pub fn bytes_of_text(path: &Path, text: &str) -> Result<Vec<u8>> {
    match ImageFormat::of(path) {
        Some(ImageFormat::Png) => BASE64_STANDARD
            .decode(text.split_whitespace().collect::<String>())
            .map_err(|_| Error::file("a PNG file in a pack must be written in Base64").at(&files::whole(path))),
        _ => Ok(text.into()),
    }
}

impl Image {
    pub fn new(format: ImageFormat, text: &str) -> Result<Self> {
        match format {
            ImageFormat::Svg => Self::of_svg(text),
            ImageFormat::Png => Self::of_png(text),
        }
    }

    fn of_png(text: &str) -> Result<Self> {
        let no_png = || Error::file("it is not a PNG file, in spite of its name");
        let text: String = text.split_whitespace().collect();
        let bytes = BASE64_STANDARD.decode(&text).map_err(|_| no_png())?;
        insist_on_size(bytes.len())?;
        let pixels = imagesize::blob_size(&bytes).map_err(|_| no_png())?;
        if pixels.width.max(pixels.height) > LONGEST_SIDE {
            return Err(Error::limit(format!("a picture may be at most {LONGEST_SIDE} pixels wide and high")));
        }
        Ok(Self {
            id: id_of(&text),
            format: ImageFormat::Png,
            text,
            size: bytes.len(),
            is_tall: pixels.height > pixels.width,
            takes_owners_color: false,
        })
    }

    fn of_svg(text: &str) -> Result<Self> {
        insist_on_size(text.len())?;
        let mut text = text.trim_start().to_owned();
        let root = SvgRoot::of(&text)?;
        let (width, height) =
            root.extent().ok_or_else(|| Error::file("its `<svg>` needs a `viewBox`, such as \"0 0 100 100\""))?;
        // Some browsers cannot draw an image that has no size of its own.
        if root.attribute("width").is_none() && root.attribute("height").is_none() {
            text.insert_str(root.end_of_name, &format!(" width=\"{width}\" height=\"{height}\""));
        }
        Ok(Self {
            id: id_of(&text),
            format: ImageFormat::Svg,
            size: text.len(),
            is_tall: height > width,
            takes_owners_color: text.contains(OWNERS_COLOR),
            text,
        })
    }

    /// A `data:` address, for an owner whose colour is written so.
    pub fn address(&self, color: &str) -> String {
        match self.format {
            ImageFormat::Png => format!("data:image/png;base64,{}", self.text),
            ImageFormat::Svg => {
                format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(self.text.replace(OWNERS_COLOR, color)))
            }
        }
    }
}

fn id_of(text: &str) -> String {
    format!("{:016x}", hash::of_text(text))
}

fn insist_on_size(bytes: usize) -> Result<()> {
    if bytes > LARGEST_PICTURE {
        return Err(Error::limit(format!("a picture may have at most {} KB", LARGEST_PICTURE >> 10)));
    }
    Ok(())
}
