//! All that one viewer is shown of a position.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Face;
use super::cues::Cues;
use super::palette::{DANGER, FELT, PAPER, is_pale};
use super::shown::Shown;
use crate::base::{Result, text};
use crate::board::{Cell, Direction, Grid};
use crate::engine::{Engine, Highlight, StatusLine};
use crate::mechanics::Reach;
use crate::record::recent::ShownMove;
use crate::rules::{ArgSort, Goal, MoveRule, Special};
use crate::state::{
    BoardChanges, EdgeSort, Perspective, PieceId, PileId, Rgb, Schema, Seat, State, View, Viewer, Word,
};

pub struct Picture {
    pub view: View,
    pub variant: String,
    pub cues: Cues,
    pub shown: Shown,
    /// Whether it is for a room, and so has only what every seat knows.
    pub is_shared: bool,
    /// What is said in place of the headline, if it shows a move that has not been made.
    pub preview: Option<String>,
    /// What the scripts' `status` hooks say.
    pub status: Vec<StatusLine>,
    /// The names of what their `tray` hooks lay out.
    pub tray: Vec<String>,
    /// The special moves for sale, while the seats are buying them and not playing.
    pub wares: Vec<Ware>,
    /// The colour of plain ground.
    pub paper: Rgb,
    /// Whether the board is drawn as points and lines.
    pub is_diagram: bool,
    /// The way that should be up, for the viewer's own side to be at the bottom.
    pub facing: Direction,
    /// The regions that seats must connect, each with its seat.
    pub(super) shores: Vec<(Seat, usize)>,
    /// The pile of special moves that each seat holds.
    pub(super) special_piles: Vec<PileId>,
    /// And of those that it has played.
    spent_piles: Vec<PileId>,
    /// The piles that moves are played from.
    hands: Vec<PileId>,
    /// How often a copy of each special move can be played.
    uses: Vec<(Word, u32)>,
    protects: Reach,
}

/// The copies of one item that a pile has.
#[derive(Serialize)]
pub struct Card {
    /// `None` for those that the viewer cannot see.
    pub name: Option<String>,
    pub title: String,
    /// That of the kind of piece that it is.
    pub symbol: Option<String>,
    pub face: Option<Face>,
    pub count: usize,
    pub wear: String,
}

#[derive(Serialize)]
pub struct Ware {
    pub name: String,
    pub face: Option<Face>,
    pub usage: String,
    pub price: i64,
    pub help: String,
}

fn wares(engine: &Engine, status: &[StatusLine]) -> Vec<Ware> {
    let is_shop = engine.state().turn().phase != engine.schema().play && status.iter().any(StatusLine::is_price_list);
    let specials = engine.rules().specials().filter(|_| is_shop && !engine.is_over());
    let ware = |(rule, special): (&MoveRule, &Special)| Ware {
        name: rule.name.clone(),
        face: Face::of_card(engine.schema(), &rule.name),
        usage: rule.usage(),
        price: special.price,
        help: rule.summary(special.terms()),
    };
    specials.map(ware).collect()
}

/// The lines that every seat gets.
pub fn common_lines<T: PartialEq>(schema: &Schema, lines_for: impl Fn(Viewer) -> Result<Vec<T>>) -> Result<Vec<T>> {
    schema.all_seats().iter().map(|seat| lines_for(Some(seat))).collect::<Result<Vec<_>>>().map(text::common)
}

/// A board is one of points and lines if it is declared with links to half of its cells or more.
fn is_diagram(schema: &Schema) -> bool {
    let links = schema.edges.iter().filter(|(_, edge)| edge.sort == EdgeSort::Link);
    let linked: BTreeSet<Cell> = links.flat_map(|(&(a, b), _)| [a, b]).collect();
    schema.grid.points().is_some() || (!linked.is_empty() && 2 * linked.len() >= schema.grid.cells().len())
}

fn shores(engine: &Engine) -> Vec<(Seat, usize)> {
    let mut shores = Vec::new();
    for goal in &engine.rules().goals {
        let Goal::Connection(regions) = goal else { continue };
        for (seat, pair) in engine.schema().all_seats().iter().zip(regions) {
            shores.extend(pair.map(|region| (seat, region)));
        }
    }
    shores
}

/// Seats have sides of their own if their pieces travel. A board with gravity or of points is never turned.
fn facing(engine: &Engine, viewer: Viewer) -> Direction {
    let schema = engine.schema();
    let rules = engine.rules();
    let is_journey = |rule: &MoveRule| match &rule.args[..] {
        [first, _, ..] => rule.is_ordinary() && matches!(&first.spec.sort, ArgSort::Cell(cell) if cell.is_own_piece()),
        _ => false,
    };
    let has_sides = (rules.reaches.moves.kinds != 0 || rules.moves.iter().any(is_journey))
        && !schema.has_gravity
        && schema.grid.points().is_none();
    let seat = viewer.and_then(|seat| schema.seats.get(seat.index()));
    seat.filter(|_| has_sides).map_or(Direction::ALL[0], |seat| seat.forward)
}

impl Picture {
    pub fn new(engine: &Engine, viewer: Viewer) -> Result<Self> {
        Self::with_remarks(engine, engine.shown_view(viewer))
    }

    /// With every secret, for looking back on a game that is over.
    pub fn laid_open(engine: &Engine, viewer: Viewer) -> Result<Self> {
        let view = View::open(&engine.state(), viewer);
        Self::with_remarks(engine, view)
    }

    fn with_remarks(engine: &Engine, view: View) -> Result<Self> {
        let viewer = view.viewer;
        let mut picture = Self::of_view(engine, view, engine.remarks().status(viewer)?);
        picture.cues.add_highlights(engine.remarks().highlights(viewer)?);
        picture.tray = engine.remarks().tray(viewer)?;
        Ok(picture)
    }

    /// What a room may see while it is this seat's move.
    pub fn shared(engine: &Engine, seat: Seat) -> Result<Self> {
        let status = common_lines(engine.schema(), |viewer| engine.remarks().status(viewer))?;
        let view = if engine.is_over() { engine.shown_view(Some(seat)) } else { View::shared(&engine.state(), seat) };
        let mut picture = Self { is_shared: true, ..Self::of_view(engine, view, status) };
        picture.cues.add_highlights(common_lines(engine.schema(), |viewer| engine.remarks().highlights(viewer))?);
        Ok(picture)
    }

    fn of_view(engine: &Engine, mut view: View, status: Vec<StatusLine>) -> Self {
        // A move that is only being tried has its verdict, but has not ended the game.
        if !view.state.turn().over {
            view.state.conclude();
        }
        Self {
            cues: Cues::of_position(view.seen(), engine.rules()),
            shown: Shown::of(view.seen()),
            facing: facing(engine, view.viewer),
            view,
            variant: engine.variant.name.clone(),
            is_shared: false,
            preview: None,
            wares: wares(engine, &status),
            status,
            tray: Vec::new(),
            paper: if engine.schema().seats.iter().any(|seat| is_pale(seat.color)) { FELT } else { PAPER },
            is_diagram: is_diagram(engine.schema()),
            shores: shores(engine),
            special_piles: engine.rules().special_piles.iter().map(|piles| piles.held).collect(),
            spent_piles: engine.rules().special_piles.iter().map(|piles| piles.spent).collect(),
            hands: (0..engine.schema().piles.len())
                .filter(|&pile| engine.rules().is_hand(engine.schema(), pile))
                .collect(),
            uses: engine.rules().specials().map(|(_, special)| (special.word, special.uses)).collect(),
            protects: engine.rules().reaches.protects.clone(),
        }
    }

    /// The cells that have other pieces, marks or terrain in another picture of the same board.
    pub fn cells_changed_from(&self, before: &Self) -> Vec<Cell> {
        let content = |picture: &Self, cell| {
            let seen = picture.seen();
            let piece = seen.stack(cell).map(|id| {
                let values: Vec<_> = picture.view.values(id).map(|(_, value)| value.spell_plain()).collect();
                (seen.state.pieces[id].owner, seen.known_kind(id), values)
            });
            (piece.collect::<Vec<_>>(), seen.state.terrain(cell), seen.marks_at(cell).collect::<Vec<_>>())
        };
        self.grid().cells().iter().filter(|&cell| content(self, cell) != content(before, cell)).collect()
    }

    pub fn mark_at_risk(&mut self, cells: Vec<Cell>) {
        self.cues.add_highlights([Highlight { cells, color: DANGER, label: "at risk".into() }]);
    }

    /// Makes it a preview of a move from that position. It is not whole if the move goes on to a die or a secret.
    pub fn into_preview(mut self, before: &Self, spelt: &str, is_whole: bool) -> Self {
        self.cues.add_cells(self.cells_changed_from(before));
        let mut parts = vec![format!("preview of `{spelt}`, which is not played")];
        if !is_whole {
            parts.push("the rest depends on chance or a secret".into());
        }
        parts.extend(self.state().outcome());
        Self { preview: Some(parts.join(" · ")), ..self }
    }

    /// Marks some moves, which come newest first. A large board's view keeps `anchor` if it cannot have them all.
    pub fn mark_moves(&mut self, moves: &[ShownMove], anchor: Option<Cell>) {
        self.cues.add_moves(self.view.seen(), moves, anchor);
    }

    /// Follows the game to a later position under the same rules, and gives the cells that may look different.
    pub(super) fn redraw(
        &mut self,
        engine: &Engine,
        changes: &BoardChanges,
        last: &[ShownMove],
    ) -> Result<BTreeSet<Cell>> {
        self.view.redraw(&engine.state(), changes);
        self.status = engine.remarks().status(self.view.viewer)?;
        let mut cues = Cues::of_position(self.seen(), engine.rules());
        cues.add_moves(self.seen(), last, None);
        cues.add_highlights(engine.remarks().highlights(self.view.viewer)?);
        let old = std::mem::replace(&mut self.cues, cues);
        let cued = [&old, &self.cues]
            .into_iter()
            .flat_map(|cues| cues.recent.iter().chain(&cues.winning).chain(cues.highlighted.keys()));
        let mut cells: BTreeSet<Cell> = changes.cells.iter().chain(cued).copied().collect();
        if self.schema().frontier.is_some() {
            let shown = Shown::of(self.seen());
            cells.extend(shown.cells.differing_from(&self.shown.cells).iter());
            self.shown = shown;
        }
        if changes.has_changed_edges && self.has_protection() || self.grid().points().is_some() {
            cells.extend(self.shown.cells.iter());
        }
        cells.extend(changes.cells.iter().flat_map(|&cell| self.protects.influenced_by(self.grid(), cell)));
        Ok(cells)
    }

    /// The status lines for a screen that also lists the wares.
    pub fn status_beside_wares(&self) -> impl Iterator<Item = &StatusLine> {
        self.status.iter().filter(|line| self.wares.is_empty() || !line.is_price_list())
    }

    pub fn seen(&self) -> Perspective<'_> {
        self.view.seen()
    }

    pub fn grid(&self) -> &Grid {
        self.state().grid()
    }

    pub fn state(&self) -> &State {
        &self.view.state
    }

    pub fn schema(&self) -> &Schema {
        &self.view.state.schema
    }

    /// A pile's items, each sort once; `None` if the viewer knows nothing of it.
    pub fn cards(&self, pile: PileId) -> Option<Vec<Card>> {
        let schema = self.schema();
        let items = self.seen().items(pile)?;
        let has_specials = self.special_piles.contains(&pile) || self.spent_piles.contains(&pile);
        let card = |(word, count): (Word, usize)| {
            let kind = schema.kind_of_word(word).filter(|_| !has_specials);
            let name = schema.words.text(word).to_string();
            let kind = kind.map(|kind| schema.kind(kind));
            let owner = schema.piles[pile].owner;
            Card {
                face: kind.map_or_else(|| Face::of_card(schema, &name), |kind| Face::of_kind(kind, owner)),
                title: kind.map_or(&name, |kind| &kind.title).clone(),
                name: Some(name).filter(|_| word != Word::HIDDEN),
                symbol: kind.map(|kind| kind.look_for(owner).symbol.clone()),
                count,
                wear: self.wear_text(pile, word),
            }
        };
        Some(text::tally(items.iter().copied()).into_iter().map(card).collect())
    }

    pub fn is_played_from(&self, pile: PileId) -> bool {
        self.hands.contains(&pile)
    }

    /// Those cards in a line.
    pub fn pile_text(&self, pile: PileId) -> Option<String> {
        let counted = |Card { name, title, count, wear, .. }| {
            let wear = if wear.is_empty() { wear } else { format!(" ({wear})") };
            match count {
                _ if name.is_none() => format!("{count} hidden"),
                1 => format!("{title}{wear}"),
                _ => format!("{title}×{count}{wear}"),
            }
        };
        let cards = text::join(self.cards(pile)?.into_iter().map(counted), ", ");
        Some(self.clues(pile).map_or(cards.clone(), |clues| format!("{cards} ({clues})")))
    }

    /// `1 of AH or KH; no 2S, 3S or QS`, if the viewer knows any such thing of a pile's unseen items.
    pub fn clues(&self, pile: PileId) -> Option<String> {
        let any_of = |items: &[Word]| {
            let names: Vec<_> = items.iter().map(|&item| self.schema().words.text(item)).collect();
            let (last, others) = names.split_last()?;
            Some(if others.is_empty() { last.to_string() } else { format!("{} or {last}", text::join(others, ", ")) })
        };
        let mut clues = Vec::new();
        for (items, count) in self.seen().ruled_in(pile) {
            clues.extend(any_of(&items).map(|items| format!("{count} of {items}")));
        }
        clues.extend(any_of(&self.seen().ruled_out(pile)).map(|items| format!("no {items}")));
        (!clues.is_empty()).then(|| clues.join("; "))
    }

    /// `1 use left, waits 2 turns`, or nothing for a fresh item.
    fn wear_text(&self, pile: PileId, item: Word) -> String {
        let wear = self.state().piles.wear(pile, item);
        let owner = self.schema().piles[pile].owner;
        let wait = owner.map_or(0, |seat| wear.wait(self.state().turn().finished[seat.index()]));
        let uses = self.uses.iter().find(|(special, _)| *special == item && wear.uses > 0);
        let used =
            uses.map(|(_, uses)| format!("{} left", text::count(uses.saturating_sub(wear.uses) as usize, "use")));
        let resting = (wait > 0).then(|| format!("waits {}", text::count(wait as usize, "turn")));
        text::join(used.into_iter().chain(resting), ", ")
    }

    /// The special moves that the seat to move holds, if it has any and the viewer knows.
    fn holdings(&self) -> Option<String> {
        let pile = self.special_piles.get(self.state().to_move()?.index())?;
        self.pile_text(*pile).filter(|held| !held.is_empty())
    }

    /// The teams that have been made in play.
    fn alliances(&self) -> Vec<String> {
        let schema = self.schema();
        let teams = self.state().teams();
        let leads_new_team =
            |&seat: &Seat| teams.of(seat) != schema.seat(seat).team && teams.of(seat).iter().next() == Some(seat);
        let members = |seat| text::join(teams.of(seat).iter().map(|member| &schema.seat(member).title), " and ");
        schema.all_seats().iter().filter(leads_new_team).map(|seat| format!("{} are allies", members(seat))).collect()
    }

    pub fn protectors(&self, cell: Cell) -> Vec<PieceId> {
        self.protects.covering(self.seen(), cell)
    }

    pub fn has_protection(&self) -> bool {
        self.protects.kinds != 0
    }

    /// Who is to move and what they hold, or how the game ended.
    pub fn headline(&self) -> String {
        let schema = self.schema();
        let turn = self.state().turn();
        if let Some(outcome) = self.preview.clone().or_else(|| self.state().outcome()) {
            return outcome;
        }
        let phase = schema.phase(turn.phase);
        let mut parts =
            vec![format!("{} to {}", schema.seat(turn.mover).title, if turn.is_asking() { "answer" } else { "move" })];
        parts.push(if turn.phase == schema.play {
            format!("round {}", turn.round)
        } else {
            format!("phase {}", phase.name)
        });
        parts.extend(self.holdings().map(|held| format!("holds {held}")));
        parts.extend(self.turn_notes());
        parts.extend(turn.offering_draw.iter().map(|seat| format!("{} offers a draw", schema.seat(seat).title)));
        parts.join(" · ")
    }

    /// What has changed the teams, the seats or the order of play.
    pub fn turn_notes(&self) -> Vec<String> {
        let turn = self.state().turn();
        let mut notes = self.alliances();
        let schema = self.schema();
        for (seat, player) in self.state().order.seating().changed() {
            notes.push(format!("{} began as {}", schema.seat(seat).title, schema.seat(player).title));
        }
        if turn.reversed {
            notes.push("order reversed".into());
        }
        if turn.again > 0 {
            notes.push(format!("{} to follow", text::count(turn.again as usize, "extra turn")));
        }
        notes
    }

    /// A letter for each seat, to tell their pieces apart without colour. After black's `b`, blue has `B`.
    pub fn initials(&self) -> Vec<char> {
        let mut initials: Vec<char> = Vec::new();
        for seat in &self.schema().seats {
            let letters = seat.name.chars().filter(char::is_ascii_alphabetic).chain('a'..='z');
            let mut in_either_case =
                letters.flat_map(|letter| [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()]);
            initials.push(in_either_case.find(|letter| !initials.contains(letter)).unwrap_or('z'));
        }
        initials
    }
}
