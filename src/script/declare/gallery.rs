//! The pictures that a game's scripts and variants name. Each is read once.

use std::cell::RefCell;
use std::sync::Arc;

use crate::base::image::ROOM_FOR_PICTURES;
use crate::base::{Error, Image, ImageFormat, Result};
use crate::variant::{Fields, Library, Node, Precedence, Source, Variant};

pub struct Gallery<'a> {
    library: &'a Library,
    scripts: Vec<&'a Source>,
    /// Each with the key of its file, if it has one.
    images: RefCell<Vec<(Option<String>, Arc<Image>)>>,
}

impl<'a> Gallery<'a> {
    pub fn new(library: &'a Library, variant: &'a Variant) -> Self {
        Self { library, scripts: variant.scripts().collect(), images: RefCell::default() }
    }

    pub fn picture_in(&self, fields: &mut Fields) -> Result<Option<Arc<Image>>> {
        fields.get("picture").map_or(Ok(None), |node| self.picture(node))
    }

    /// `false` stands for none, so that a variant can take one away.
    pub fn picture(&self, node: &Node) -> Result<Option<Arc<Image>>> {
        if node.flag().is_ok_and(|has_one| !has_one) { Ok(None) } else { self.read(node).map(Some) }
    }

    fn read(&self, node: &Node) -> Result<Arc<Image>> {
        let name = node.text()?;
        let format = ImageFormat::of(name.trim()).ok_or_else(|| node.mismatch("the name of an .svg or .png file"))?;
        let file = self.library.picture(name, node.file(), &self.scripts).map_err(|error| node.blame(error))?;
        let key = Some(file.key);
        if let Some((_, known)) = self.images.borrow().iter().find(|(own, _)| *own == key) {
            return Ok(known.clone());
        }
        let image = Image::new(format, &file.place.text).and_then(|image| self.add(key, image));
        image.map_err(|error| node.blame(error.context(format!("`{name}` cannot be used"))))
    }

    /// Whether a value is in a file that comes with the program, or in a copy of one.
    pub fn is_of_stock(&self, node: &Node) -> bool {
        node.file().and_then(|name| self.library.used_file(name)).is_some_and(|file| file.precedence != Precedence::Own)
    }

    /// One that the program has drawn.
    pub fn drawn(&self, svg: &str) -> Result<Arc<Image>> {
        let image = Image::new(ImageFormat::Svg, svg)?;
        if let Some((_, known)) = self.images.borrow().iter().find(|(_, own)| own.id == image.id) {
            return Ok(known.clone());
        }
        self.add(None, image)
    }

    fn add(&self, key: Option<String>, image: Image) -> Result<Arc<Image>> {
        let mut images = self.images.borrow_mut();
        let taken: usize = images.iter().map(|(_, known)| known.size).sum();
        if taken + image.size > ROOM_FOR_PICTURES {
            return Err(Error::limit(format!("a game's pictures may have {} MB in all", ROOM_FOR_PICTURES >> 20)));
        }
        let image = Arc::new(image);
        images.push((key, image.clone()));
        Ok(image)
    }

    pub fn all(&self) -> Vec<Arc<Image>> {
        self.images.borrow().iter().map(|(_, image)| image.clone()).collect()
    }
}
