//! Who falls when one kind attacks another. Every pair is tried once, by the rules that are loaded.

use std::cmp::Reverse;

use super::gaits::{Gaits, Kinds};
use super::stage;
use crate::base::Result;
use crate::board::Cell;
use crate::bots::candidates::play_through;
use crate::engine::Simulator;
use crate::state::{Generator, KindId, Move, PieceId, Seat, State, TerrainId};

/// Fights are tried on so many of the commonest terrains, if each has so many cells. Any other counts as the first.
const MOST_GROUNDS: usize = 3;
const LEAST_CELLS: usize = 5;
/// A fight with dice or questions is tried this often.
const THROWS: usize = 8;
/// A kind is out of its element where this much more of the attacks on it fell it.
const STRANDING: f32 = 0.4;

/// The chances of what may come of one fight. The last two are for the attacker's seat.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Fate {
    pub attacker_falls: f32,
    pub defender_falls: f32,
    pub wins_the_game: f32,
    pub loses_the_game: f32,
}

/// A kind on one of the grounds.
#[derive(Clone, Copy)]
pub struct Fighter {
    pub kind: KindId,
    pub ground: usize,
}

pub struct Fights {
    kinds: usize,
    pub grounds: Vec<TerrainId>,
    /// By attacker and then by defender; `None` for a kind that never attacks.
    fates: Vec<Option<Fate>>,
    /// For each fighter, the share of the attacks on it that fell it.
    frailties: Vec<f32>,
    /// The sort of move that they were tried with.
    pub rule: usize,
    /// Whether an attacker first steps to a cell beside its target.
    pub steps_first: bool,
    /// Whether one that wins takes its target's cell.
    pub advances: bool,
}

/// An attack that is ready to be made, with pieces of any kinds.
struct Bout {
    action: Move,
    attacker: PieceId,
    defender: PieceId,
    /// Where the attacker is when it strikes.
    stop: Cell,
    target: Cell,
}

impl Fights {
    /// `None` if no attack is found, or if the kinds have no say in how one ends.
    pub fn discover(game: &Simulator, gaits: &Gaits, dice: &mut Generator) -> Result<Option<Self>> {
        let grounds = commonest_terrains(&game.state());
        game.trying(|| {
            let Some(bout) = Bout::arrange(game, gaits, dice)? else { return Ok(None) };
            let kinds = game.schema().kinds.len();
            let steps_first = bout.action.cells().count() > 2;
            let mut fights = Self {
                kinds,
                grounds,
                fates: Vec::new(),
                frailties: Vec::new(),
                rule: bout.action.rule.into(),
                steps_first,
                advances: false,
            };
            let fighters: Vec<Fighter> = fights.fighters().collect();
            for attacker in &fighters {
                for defender in &fighters {
                    let fate = fights.try_out(game, &bout, [*attacker, *defender], gaits.mobile, dice)?;
                    fights.fates.push(fate);
                }
            }
            fights.frailties = fighters.iter().map(|&defender| fights.frailty(defender)).collect();
            let falls = || fights.fates.iter().flatten().map(|fate| fate.defender_falls);
            let do_kinds_matter = falls().any(|chance| chance == 0.0) && falls().any(|chance| chance == 1.0);
            Ok(do_kinds_matter.then_some(fights))
        })
    }

    fn fighters(&self) -> impl Iterator<Item = Fighter> + use<> {
        let kinds = self.kinds as KindId;
        (0..self.grounds.len()).flat_map(move |ground| (0..kinds).map(move |kind| Fighter { kind, ground }))
    }

    fn try_out(
        &mut self,
        game: &Simulator,
        bout: &Bout,
        [attacker, defender]: [Fighter; 2],
        mobile: Kinds,
        dice: &mut Generator,
    ) -> Result<Option<Fate>> {
        if mobile >> attacker.kind & 1 == 0 {
            return Ok(None);
        }
        stage::experiment(game, || {
            stage::recast(game, bout.attacker, attacker.kind);
            stage::recast(game, bout.defender, defender.kind);
            game.edit(|state| {
                state.set_terrain(bout.stop, self.grounds[attacker.ground]);
                state.set_terrain(bout.target, self.grounds[defender.ground]);
            });
            if !game.passes_checks(&bout.action)? {
                return Ok(None);
            }
            let mut fates = Vec::new();
            let mut may_vary = true;
            while may_vary && fates.len() < THROWS {
                game.reseed(dice.number());
                game.trying(|| -> Result<()> {
                    let seats = bout.seats(&game.state());
                    may_vary = play_through(game, &bout.action, dice)? || game.state().dice.has_rolled();
                    fates.push(bout.fate(&game.state(), seats));
                    self.advances |= game.state().pieces[bout.attacker].cell == Some(bout.target);
                    Ok(())
                })?;
            }
            Ok(Some(Fate::mean(&fates)))
        })
    }

    fn frailty(&self, defender: Fighter) -> f32 {
        let fates = || self.fighters().filter_map(|attacker| self.fate(attacker, defender));
        fates().map(|fate| fate.defender_falls).sum::<f32>() / fates().count().max(1) as f32
    }

    #[inline]
    fn index(&self, fighter: Fighter) -> usize {
        fighter.ground * self.kinds + usize::from(fighter.kind)
    }

    #[inline]
    pub fn fate(&self, attacker: Fighter, defender: Fighter) -> Option<&Fate> {
        self.fates[self.index(attacker) * self.grounds.len() * self.kinds + self.index(defender)].as_ref()
    }

    /// On the ground where it falls least often.
    pub fn at_home(&self, kind: KindId) -> Fighter {
        let frailty = |fighter: &Fighter| self.frailties[self.index(*fighter)];
        let everywhere = (0..self.grounds.len()).map(|ground| Fighter { kind, ground });
        everywhere.min_by(|a, b| frailty(a).total_cmp(&frailty(b))).unwrap_or(Fighter { kind, ground: 0 })
    }

    pub fn frailty_at_home(&self, kind: KindId) -> f32 {
        self.frailties[self.index(self.at_home(kind))]
    }

    /// Whether it is on ground where it falls far more often than at home.
    pub fn is_stranded(&self, fighter: Fighter) -> bool {
        self.frailties[self.index(fighter)] > self.frailty_at_home(fighter.kind) + STRANDING
    }

    #[inline]
    pub fn ground_of(&self, terrain: TerrainId) -> usize {
        self.grounds.iter().position(|&ground| ground == terrain).unwrap_or(0)
    }

    /// How many steps from its target an attacker sets out, unless it goes far.
    #[inline]
    pub fn reach(&self) -> i32 {
        1 + i32::from(self.steps_first)
    }

    /// Whether a seat loses the game when its piece of this kind falls.
    pub fn is_vital(&self, kind: KindId) -> bool {
        let defender = Fighter { kind, ground: 0 };
        self.fighters().filter_map(|attacker| self.fate(attacker, defender)).any(|fate| fate.wins_the_game > 0.5)
    }
}

impl Fate {
    pub fn is_sure(&self) -> bool {
        self.attacker_falls.fract() == 0.0 && self.defender_falls.fract() == 0.0
    }

    fn mean(fates: &[Self]) -> Self {
        let mean = |chance: fn(&Self) -> f32| fates.iter().map(chance).sum::<f32>() / fates.len() as f32;
        Self {
            attacker_falls: mean(|fate| fate.attacker_falls),
            defender_falls: mean(|fate| fate.defender_falls),
            wins_the_game: mean(|fate| fate.wins_the_game),
            loses_the_game: mean(|fate| fate.loses_the_game),
        }
    }
}

impl Bout {
    /// Stands a rival's piece one step from one of the mover's or, if that cannot attack it there, two steps.
    fn arrange(game: &Simulator, gaits: &Gaits, dice: &mut Generator) -> Result<Option<Self>> {
        let mover = game.state().turn().mover;
        let rivals = game.state().order.in_play().minus(game.state().teams().of(mover));
        let attacker = stage::mobile_pieces(game, mover).first().copied();
        let defender = rivals.iter().find_map(|rival| stage::mobile_pieces(game, rival).first().copied());
        let (Some(attacker), Some(defender), Some(lane)) = (attacker, defender, lane(&game.state(), mover)) else {
            return Ok(None);
        };
        for steps in 1..lane.len() {
            let target = lane[steps];
            stage::stand(game, attacker, &lane)?;
            stage::stand(game, defender, &[target])?;
            for kind in (0..Kinds::BITS as KindId).filter(|kind| gaits.mobile >> kind & 1 != 0) {
                stage::recast(game, attacker, kind);
                let found = stage::find_move(game, |action| action.cells().eq(lane[..=steps].iter().copied()))?;
                let Some(action) = found else { continue };
                let bout = Self { action, attacker, defender, stop: lane[steps - 1], target };
                if bout.fells_somebody(game, dice)? {
                    return Ok(Some(bout));
                }
            }
        }
        Ok(None)
    }

    /// A move that is aimed at a rival's piece need not be an attack. It may only show what that is.
    fn fells_somebody(&self, game: &Simulator, dice: &mut Generator) -> Result<bool> {
        stage::experiment(game, || {
            let seats = self.seats(&game.state());
            play_through(game, &self.action, dice)?;
            let fate = self.fate(&game.state(), seats);
            Ok(fate.attacker_falls + fate.defender_falls > 0.0)
        })
    }

    fn seats(&self, state: &State) -> [Option<Seat>; 2] {
        [self.attacker, self.defender].map(|piece| state.pieces[piece].owner)
    }

    /// After the fight. `seats` are those whose pieces have fought.
    fn fate(&self, state: &State, seats: [Option<Seat>; 2]) -> Fate {
        let has_fallen = |piece: PieceId, seat| state.pieces[piece].cell.is_none() || state.pieces[piece].owner != seat;
        let has_beaten = |seat: Option<Seat>, other: Option<Seat>| {
            let is_out = other.is_some_and(|other| state.turn().out.contains(other));
            is_out || seat.is_some_and(|seat| stage::has_won(state, seat))
        };
        Fate {
            attacker_falls: has_fallen(self.attacker, seats[0]).into(),
            defender_falls: has_fallen(self.defender, seats[1]).into(),
            wins_the_game: has_beaten(seats[0], seats[1]).into(),
            loses_the_game: has_beaten(seats[1], seats[0]).into(),
        }
    }
}

/// Three cells in a line that pieces may enter, near the middle of the board, and forward for the seat if need be.
fn lane(state: &State, seat: Seat) -> Option<[Cell; 3]> {
    let grid = state.grid();
    let middle = grid.middle()?;
    let ahead = state.schema.seat(seat).ahead;
    let step = grid.tiling().sides().iter().copied().min_by_key(|&side| side != ahead)?;
    let from_cell = |from: Cell| {
        let next = grid.step(from, step)?;
        let cells = [from, next, grid.step(next, step)?];
        cells.iter().all(|&cell| !state.pieces.is_blocked(cell)).then_some(cells)
    };
    grid.cells().iter().filter_map(from_cell).min_by_key(|cells| grid.distance(cells[1], middle))
}

fn commonest_terrains(state: &State) -> Vec<TerrainId> {
    let mut counts = vec![0; usize::from(TerrainId::MAX) + 1];
    for cell in state.grid().cells().iter().filter(|&cell| !state.pieces.is_blocked(cell)) {
        counts[usize::from(state.terrain(cell))] += 1;
    }
    let mut terrains: Vec<TerrainId> = (0..=TerrainId::MAX).collect();
    terrains.sort_by_key(|&terrain| Reverse(counts[usize::from(terrain)]));
    let common = terrains.iter().take_while(|&&terrain| counts[usize::from(terrain)] >= LEAST_CELLS).count();
    terrains.truncate(common.clamp(1, MOST_GROUNDS));
    terrains
}
