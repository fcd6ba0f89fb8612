//! All that one viewer is shown of a position.

use std::collections::BTreeSet;

use super::palette::{FELT, PAPER, is_pale};
use crate::base::{Result, text};
use crate::board::{Cell, Grid};
use crate::engine::Engine;
use crate::mechanics::Reach;
use crate::rules::Goal;
use crate::state::{
    BoardChanges, EdgeSort, Perspective, PieceId, PileId, Rgb, Schema, Seat, State, View, Viewer, Word,
};

pub struct Picture {
    pub view: View,
    pub variant: String,
    /// The cells of the last move.
    pub last: Vec<Cell>,
    /// What the view of a large board follows.
    pub focus: Option<Cell>,
    /// What the scripts' `status` hooks say.
    pub status: Vec<String>,
    /// The colour of plain ground.
    pub paper: Rgb,
    /// Whether the board is drawn as points and lines.
    pub is_diagram: bool,
    /// The regions that seats must connect, each with its seat.
    pub(super) shores: Vec<(Seat, usize)>,
    /// The pile of special moves that each seat holds.
    pub(super) special_piles: Vec<PileId>,
    /// How often a copy of each special move can be played.
    uses: Vec<(Word, u32)>,
    protects: Reach,
}

/// A board is one of points and lines if it is declared with links to half of its cells or more.
fn is_diagram(schema: &Schema) -> bool {
    let links = schema.edges.iter().filter(|(_, edge)| edge.sort == EdgeSort::Link);
    let linked: BTreeSet<Cell> = links.flat_map(|(&(a, b), _)| [a, b]).collect();
    !linked.is_empty() && 2 * linked.len() >= schema.grid.cells().len()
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

impl Picture {
    pub fn new(engine: &Engine, viewer: Viewer, last: Vec<Cell>) -> Result<Self> {
        Ok(Self {
            view: engine.view(viewer),
            variant: engine.variant.name.clone(),
            focus: last.last().copied(),
            last,
            status: engine.status(viewer)?,
            paper: if engine.schema().seats.iter().any(|seat| is_pale(seat.color)) { FELT } else { PAPER },
            is_diagram: is_diagram(engine.schema()),
            shores: shores(engine),
            special_piles: engine.rules().special_piles.iter().map(|piles| piles.held).collect(),
            uses: engine.rules().specials().map(|(_, special)| (special.word, special.uses)).collect(),
            protects: engine.rules().reaches.protects.clone(),
        })
    }

    /// Follows the game to a later position under the same rules, and gives the cells that may look different.
    pub(super) fn redraw(
        &mut self,
        engine: &Engine,
        changes: &BoardChanges,
        last: Vec<Cell>,
    ) -> Result<BTreeSet<Cell>> {
        self.view.redraw(&engine.state(), changes);
        self.status = engine.status(self.view.viewer)?;
        let mut cells: BTreeSet<Cell> = changes.cells.iter().chain(&self.last).chain(&last).copied().collect();
        self.last = last;
        if changes.has_changed_edges && self.has_protection() {
            cells.extend(self.grid().cells().iter());
        }
        cells.extend(changes.cells.iter().flat_map(|&cell| self.protects.influenced_by(self.grid(), cell)));
        Ok(cells)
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

    /// A pile's items, counted; `None` if the viewer knows nothing of it.
    pub fn pile_text(&self, pile: PileId) -> Option<String> {
        let (schema, items) = (self.schema(), self.seen().items(pile)?);
        let name = |word| {
            schema
                .kind_of_word(word)
                .filter(|_| !self.special_piles.contains(&pile))
                .map_or_else(|| schema.words.text(word).to_string(), |kind| schema.kind(kind).title.clone())
        };
        let counted = |(word, count): (Word, usize)| match count {
            _ if word == Word::HIDDEN => format!("{count} hidden"),
            1 => format!("{}{}", name(word), self.wear_text(pile, word)),
            _ => format!("{}×{count}{}", name(word), self.wear_text(pile, word)),
        };
        Some(text::join(text::tally(items.iter().copied()).into_iter().map(counted), ", "))
    }

    /// ` (1 use left, waits 2 turns)`, or nothing for a fresh item.
    fn wear_text(&self, pile: PileId, item: Word) -> String {
        let (wear, owner) = (self.state().piles.wear(pile, item), self.schema().piles[pile].owner);
        let wait = owner.map_or(0, |seat| wear.wait(self.state().turn().finished[seat.index()]));
        let uses = self.uses.iter().find(|(special, _)| *special == item && wear.uses > 0);
        let used =
            uses.map(|(_, uses)| format!("{} left", text::count(uses.saturating_sub(wear.uses) as usize, "use")));
        let resting = (wait > 0).then(|| format!("waits {}", text::count(wait as usize, "turn")));
        let facts = text::join(used.into_iter().chain(resting), ", ");
        if facts.is_empty() { facts } else { format!(" ({facts})") }
    }

    /// The special moves that the seat to move holds, if it has any and the viewer knows.
    fn holdings(&self) -> Option<String> {
        let pile = self.special_piles.get(self.state().to_move()?.index())?;
        self.pile_text(*pile).filter(|held| !held.is_empty())
    }

    /// The teams that have been made in play.
    fn alliances(&self) -> Vec<String> {
        let (schema, teams) = (self.schema(), self.state().teams());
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
        let (schema, turn) = (self.schema(), self.state().turn());
        if let Some(outcome) = self.state().outcome() {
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
        parts.extend(self.alliances());
        parts.extend(turn.reversed.then(|| "order reversed".into()));
        parts.extend((turn.again > 0).then(|| format!("{} to follow", text::count(turn.again as usize, "extra turn"))));
        parts.extend(turn.offering_draw.iter().map(|seat| format!("{} offers a draw", schema.seat(seat).title)));
        parts.join(" · ")
    }

    /// A letter for each seat, to tell their pieces apart without colour.
    pub fn initials(&self) -> Vec<char> {
        let mut initials: Vec<char> = Vec::new();
        for seat in &self.schema().seats {
            let letters = seat.name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase());
            initials.push(letters.chain('a'..='z').find(|letter| !initials.contains(letter)).unwrap_or('z'));
        }
        initials
    }
}
