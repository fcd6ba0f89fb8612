//! What a game declares about its state, and what never changes during play.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    Arg, BoardLook, Data, Edge, KindId, KindSet, Look, PhaseId, PileId, Portrait, Quirks, Rgb, Seat, SeatSet, Slot,
    TerrainId, Value, Viewer, Word, Words,
};
use crate::base::{Error, Image, Result, text};
use crate::board::{Cell, CellSet, Direction, Extent, Grid, Offset};

pub struct Schema {
    pub grid: Grid,
    pub map: Vec<TerrainId>,
    pub edges: BTreeMap<(Cell, Cell), Edge>,
    pub regions: Vec<Region>,
    pub has_gravity: bool,
    pub has_stacks: bool,
    /// Whether some kind covers more than one cell.
    pub has_large_pieces: bool,
    /// How many steps from a piece a move may name a cell, if that is limited.
    pub frontier: Option<i32>,
    pub look: BoardLook,
    /// Each item's name, with its picture.
    pub card_pictures: BTreeMap<String, Arc<Image>>,
    /// Every picture that the game uses.
    pub images: Vec<Arc<Image>>,
    pub seats: Vec<SeatSpec>,
    pub kinds: Vec<Kind>,
    pub terrains: Vec<TerrainSpec>,
    pub marks: Vec<MarkSpec>,
    pub piles: Vec<PileSpec>,
    pub vars: Vec<VarSpec>,
    pub seat_vars: Vec<VarSpec>,
    pub piece_vars: Vec<VarSpec>,
    /// The opening phases in order, then `play`, then the rest.
    pub phases: Vec<PhaseSpec>,
    pub play: PhaseId,
    /// Where seats answer a move that is waiting, if any special move can.
    pub answer_phase: Option<PhaseId>,
    pub words: Words,
    pub quirks: Quirks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    All,
    /// Whoever knows the piece's kind.
    Known,
    Owner,
    Nobody,
}

impl Visibility {
    pub fn audience(self, owner: Option<Seat>) -> SeatSet {
        match self {
            Self::All => SeatSet::ALL,
            Self::Known | Self::Owner => SeatSet::of(owner),
            Self::Nobody => SeatSet::NONE,
        }
    }

    pub fn admits(self, owner: Option<Seat>, viewer: Viewer) -> bool {
        self.audience(owner).admits(viewer)
    }
}

pub struct SeatSpec {
    pub name: String,
    pub title: String,
    pub color: Rgb,
    pub forward: Direction,
    /// A step that way.
    pub ahead: Offset,
    /// The seat itself and the allies that it begins with.
    pub team: SeatSet,
}

#[derive(Clone)]
pub struct Kind {
    pub name: String,
    pub word: Word,
    pub title: String,
    pub help: String,
    pub look: Look,
    /// The looks that the seats take in turn, if they do not share one.
    pub seat_looks: Vec<Look>,
    pub portrait: Portrait,
    /// The piece value that is shown with the symbol.
    pub shows: Option<usize>,
    pub rank: Option<f64>,
    /// To a bot, in the units of `evaluate`.
    pub worth: Option<f64>,
    pub size: Extent,
    /// How many each seat's army has.
    pub counts: Vec<u32>,
    pub hidden: bool,
    pub tags: Vec<String>,
    pub traits: Data,
    /// The starting value of each of `Schema::piece_vars`.
    pub values: Vec<Data>,
}

impl Kind {
    pub fn is_in_army(&self) -> bool {
        self.counts.iter().any(|&count| count > 0)
    }

    pub fn look_for(&self, owner: Option<Seat>) -> &Look {
        owner.and_then(|seat| self.seat_looks.iter().cycle().nth(seat.index())).unwrap_or(&self.look)
    }

    /// Whether each of so many seats has a symbol of its own for it, in ASCII too.
    pub fn tells_seats_apart(&self, seats: usize) -> bool {
        let distinct = |of: fn(&Look) -> &String| text::distinct(self.seat_looks.iter().take(seats).map(of)).len();
        distinct(|look| &look.symbol) == seats && distinct(|look| &look.letter) == seats
    }

    pub fn is(&self, name_or_tag: &str) -> bool {
        self.name == name_or_tag || self.tags.iter().any(|tag| tag == name_or_tag)
    }
}

pub struct TerrainSpec {
    pub name: String,
    pub help: String,
    pub look: Look,
    pub picture: Option<Arc<Image>>,
    pub blocks: bool,
}

pub struct MarkSpec {
    pub name: String,
    pub help: String,
    pub look: Look,
    pub picture: Option<Arc<Image>>,
    pub visible: Visibility,
}

#[derive(Clone)]
pub struct PileSpec {
    /// As typed: `red.hand`.
    pub name: String,
    /// Without the seat: `hand`.
    pub short_name: String,
    pub owner: Option<Seat>,
    pub visible: Visibility,
    /// Whether those who cannot see its items still see how many there are.
    pub counted: bool,
    /// Whether its items are kept in the order of `holds`.
    pub is_sorted: bool,
    pub start: Vec<Word>,
    /// What an unseen item may be.
    pub holds: Vec<Word>,
    /// Whether it starts with the owner's army, which the kinds' counts already account for.
    pub is_army: bool,
    /// Some items, each with its line of help.
    pub item_help: Vec<(String, String)>,
}

impl PileSpec {
    /// Where an item comes in a sorted pile.
    pub fn rank_of(&self, item: Word) -> usize {
        self.holds.iter().position(|&held| held == item).unwrap_or(usize::MAX)
    }

    /// Who sees its items, until a script shows them to more.
    pub fn audience(&self) -> SeatSet {
        self.visible.audience(self.owner)
    }
}

pub struct VarSpec {
    pub name: String,
    pub start: Data,
    pub visible: Visibility,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PhaseSort {
    /// Before `play`: one turn for each of these seats.
    Opening(SeatSet),
    Turns,
    Question,
}

pub struct PhaseSpec {
    pub name: String,
    pub help: String,
    pub sort: PhaseSort,

    /// Whether no seat's moves in it depend on another's, so that a hosted game may take them all at once.
    pub is_independent: bool,
}

pub struct Region {
    pub name: String,
    pub cells: CellSet,
}

impl Region {
    /// `red's home` for `red.home`.
    pub fn title(&self) -> String {
        self.name.replacen('.', "'s ", 1)
    }
}

/// Something that scripts and people refer to by name.
pub trait Named {
    const WHAT: &'static str;

    fn name(&self) -> &str;
}

macro_rules! named {
    ($($spec:ty: $what:literal),*) => {$(
        impl Named for $spec {
            const WHAT: &'static str = $what;

            fn name(&self) -> &str {
                &self.name
            }
        }
    )*};
}

named!(SeatSpec: "seat", Kind: "kind of piece", TerrainSpec: "terrain", MarkSpec: "mark", PileSpec: "pile");
named!(VarSpec: "variable", PhaseSpec: "phase", Region: "region");

/// The index of what has that name, or an error with a suggestion.
pub fn lookup<T: Named>(specs: &[T], name: &str) -> Result<usize> {
    let names = specs.iter().map(T::name);
    text::position(names.clone(), name).ok_or_else(|| Error::syntax(text::unknown(T::WHAT, name, names)))
}

impl Schema {
    pub fn all_seats(&self) -> SeatSet {
        SeatSet::first(self.seats.len())
    }

    pub fn seat(&self, seat: Seat) -> &SeatSpec {
        &self.seats[seat.index()]
    }

    /// What commands and JSON call a viewer.
    pub fn viewer_name(&self, viewer: Viewer) -> &str {
        match viewer {
            None => "referee",
            Some(Seat::WATCHER) => "watcher",
            Some(seat) => &self.seat(seat).name,
        }
    }

    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[kind as usize]
    }

    pub fn terrain(&self, terrain: TerrainId) -> &TerrainSpec {
        &self.terrains[terrain as usize]
    }

    pub fn phase(&self, phase: PhaseId) -> &PhaseSpec {
        &self.phases[phase as usize]
    }

    /// By name, or by the title that a theme gives it.
    pub fn find_seat(&self, name: &str) -> Result<Seat> {
        let by_title = |error| text::position(self.seats.iter().map(|seat| &*seat.title), name).ok_or(error);
        lookup(&self.seats, name).or_else(by_title).map(|index| Seat(index as u8))
    }

    /// By name, or by the title that a theme gives it.
    pub fn find_kind(&self, name: &str) -> Result<KindId> {
        let by_title = |error| text::position(self.kinds.iter().map(|kind| &*kind.title), name).ok_or(error);
        lookup(&self.kinds, name).or_else(by_title).map(|index| index as KindId)
    }

    pub fn value_of(&self, arg: Arg) -> Value {
        match arg {
            Arg::Absent => Value::Nil,
            Arg::Cell(cell) => Value::Cell(cell),
            Arg::Seat(seat) => Value::Seat(seat),
            Arg::Number(number) => Value::Int(number.into()),
            Arg::Word(word) => Value::Text(self.words.text(word)),
        }
    }

    /// False for a hidden kind that the variant has left out of its armies.
    pub fn is_in_use(&self, kind: &Kind) -> bool {
        !kind.hidden || kind.is_in_army() || !self.kinds.iter().any(Kind::is_in_army)
    }

    pub fn kind_of_word(&self, word: Word) -> Option<KindId> {
        self.kinds.iter().position(|kind| kind.word == word).map(|index| index as KindId)
    }

    pub fn kinds_where(&self, wanted: impl Fn(KindId) -> bool) -> KindSet {
        (0..self.kinds.len()).filter(|&kind| wanted(kind as KindId)).fold(0, |set, kind| set | 1 << kind)
    }

    pub fn kinds_in(&self, set: KindSet) -> impl Iterator<Item = &Kind> {
        self.kinds.iter().enumerate().filter(move |(kind, _)| set >> kind & 1 != 0).map(|(_, kind)| kind)
    }

    /// The seat's own pile of that short name, or else the common one.
    pub fn pile_of(&self, seat: Seat, name: &str) -> Result<PileId> {
        let own = self.piles.iter().position(|pile| pile.owner == Some(seat) && pile.short_name == name);
        own.map_or_else(|| lookup(&self.piles, name), Ok)
    }

    /// The seat's own region of that name (`red.home` for `home`), or else the common one.
    pub fn region_of(&self, seat: Seat, name: &str) -> Result<usize> {
        let seat = self.seat(seat).name.as_str();
        let is_own = |full: &str| {
            full.len() == seat.len() + 1 + name.len()
                && full.starts_with(seat)
                && full.ends_with(name)
                && full.as_bytes()[seat.len()] == b'.'
        };
        let own = self.regions.iter().position(|region| is_own(&region.name));
        own.map_or_else(|| lookup(&self.regions, name), Ok)
    }

    /// Every variable of the game and of each seat, in the order in which a position keeps them.
    pub fn var_slots(&self) -> impl Iterator<Item = (Slot, &VarSpec)> {
        let common = self.vars.iter().enumerate().map(|(index, var)| (Slot::Game(index), var));
        let of_seat = |seat| self.seat_vars.iter().enumerate().map(move |(index, var)| (Slot::Seat(seat, index), var));
        common.chain(self.all_seats().iter().flat_map(of_seat))
    }

    /// Whether the declarations alone let one seat know what another does not.
    pub fn declares_secrets(&self) -> bool {
        let is_secret = |visible| matches!(visible, Visibility::Owner | Visibility::Nobody);
        self.kinds.iter().any(|kind| kind.hidden)
            || self.piles.iter().any(|pile| is_secret(pile.visible))
            || self.marks.iter().any(|mark| is_secret(mark.visible))
            || self.vars.iter().chain(&self.seat_vars).chain(&self.piece_vars).any(|var| is_secret(var.visible))
    }
}
