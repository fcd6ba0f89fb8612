//! The picture that stands for a piece, a mark or a card, and how it is put in its place.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::base::{Image, text};
use crate::state::{Kind, Portrait, Schema, Seat};

#[derive(Clone, PartialEq, Serialize)]
pub struct Face {
    #[serde(rename = "picture", serialize_with = "by_id")]
    pub image: Arc<Image>,
    /// Whether it stands on a tile of its owner's colour, as nothing else would say whose it is.
    pub is_mounted: bool,
    /// Whether it is the whole of a card, and not only its emblem.
    pub is_tall: bool,
    /// In eighths of a turn, clockwise from north, if it turns with the board.
    pub facing: Option<usize>,
    /// What is written on it.
    pub label: String,
}

fn by_id<S: Serializer>(image: &Arc<Image>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&image.id)
}

impl Face {
    pub fn plain(image: &Arc<Image>) -> Self {
        Self { image: image.clone(), is_mounted: false, is_tall: image.is_tall, facing: None, label: String::new() }
    }

    pub fn of_card(schema: &Schema, name: &str) -> Option<Self> {
        schema.card_pictures.get(&text::fold(name)).map(Self::plain)
    }

    /// A kind with a rank has its symbol written on it, and so has one that shows only its patterns.
    pub fn of_kind(kind: &Kind, owner: Option<Seat>) -> Option<Self> {
        let symbol = || kind.look_for(owner).symbol.clone();
        let label = kind.rank.map_or(String::new(), |_| symbol());
        match &kind.portrait {
            Portrait::None => None,
            Portrait::Shared(image) => {
                Some(Self { is_mounted: owner.is_some() && !image.takes_owners_color, label, ..Self::plain(image) })
            }
            Portrait::BySeat(images) => Some(Self { label, ..Self::plain(images.get(owner?.index())?.as_ref()?) }),
            Portrait::Patterns(images) => {
                let image = images.get(owner.map_or(0, Seat::index))?;
                Some(Self { facing: Some(0), label: symbol(), ..Self::plain(image) })
            }
        }
    }
}
