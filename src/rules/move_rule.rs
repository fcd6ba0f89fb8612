//! A move as it is declared, and a shortcut that stands for several.

use super::{ArgSort, ArgSpec, Callback, MoveContext, MoveHook};
use crate::base::{Place, text};
use crate::board::Cell;
use crate::state::{Move, PhaseId, PileId, PileSpec, Schema, SeatSet, Word};

/// The most that a special move may cost.
pub const DEAREST: i64 = 1_000_000_000;

pub struct MoveRule {
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub help: String,
    pub place: Option<Place>,
    pub phases: Vec<PhaseId>,
    pub args: Vec<ArgRule>,
    /// A last argument of one cell or more.
    pub path: Option<PathRule>,
    /// A check that needs no arguments, and so is made once for all candidates.
    pub precheck: Option<Callback>,
    pub shuttle_limit: Option<ShuttleLimit>,
    pub checks: Vec<MoveHook>,
    pub ensures: Vec<Ensure>,
    pub apply: Option<Callback>,
    /// Lists the cells that it puts at risk, for people to see.
    pub area: Option<Callback>,
    pub after: Vec<MoveHook>,
    pub special: Option<Special>,
    /// The moves that this special answers.
    pub answers: Vec<usize>,
    pub is_answered: bool,
    /// Whether it takes a piece of the mover's where its own patterns lead.
    pub is_journey: bool,
    pub free: bool,
    pub secret: bool,
    pub listed: bool,
    /// Whether it makes way for another of its name, and cannot be abbreviated.
    pub yields: bool,
    pub idle: bool,
    pub main: bool,
    pub repeats: bool,
}

impl MoveRule {
    /// Every name that may be typed for it.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name, &self.title].into_iter().chain(&self.aliases)
    }

    /// Whether it is neither idle nor special, and so counts when a script asks if a seat can move.
    pub fn is_ordinary(&self) -> bool {
        !self.idle && self.special.is_none()
    }

    /// Whether it is listed, and its name is the whole move.
    pub fn is_bare(&self) -> bool {
        self.args.is_empty() && self.path.is_none() && self.listed
    }

    /// Whether its first argument is chosen on the board.
    pub fn begins_on_board(&self) -> bool {
        let is_on_board = |arg: &ArgRule| matches!(arg.spec.sort, ArgSort::Cell(_) | ArgSort::Column);
        self.args.first().map_or(self.path.is_some(), is_on_board)
    }

    /// The pile of each seat from which its first argument is an item.
    pub fn first_piles(&self) -> Option<&[PileId]> {
        if let ArgSort::Item(piles) = &self.args.first()?.spec.sort { Some(piles) } else { None }
    }

    /// Whether it is a special move, or has the name of a card that a seat may hold.
    pub fn is_card(&self, schema: &Schema) -> bool {
        let Some(word) = schema.words.find(&self.name) else { return false };
        let is_held = |pile: &PileSpec| pile.owner.is_some() && pile.holds.contains(&word);
        self.special.is_some() || (schema.kind_of_word(word).is_none() && schema.piles.iter().any(is_held))
    }

    /// Whether it, or one of its arguments, is kept from the other seats.
    pub fn has_secret(&self) -> bool {
        self.secret || self.args.iter().any(|arg| arg.spec.secret) || self.has_secret_path()
    }

    pub fn has_secret_path(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.secret)
    }

    /// As much of a move as comes before its first secret argument.
    pub fn open_part(&self, action: &Move) -> Move {
        if !self.has_secret() {
            return action.clone();
        }
        action.cut_to(self.args.iter().take_while(|arg| !arg.spec.secret).count())
    }

    /// Whether a move has all its arguments.
    pub fn is_whole(&self, action: &Move) -> bool {
        action.args().len() == self.args.len() && (self.path.is_none() || !action.path().is_empty())
    }

    /// The declaration of the path, if a move has every argument that comes before it.
    #[inline]
    pub fn path_after(&self, start: &Move) -> Option<&PathRule> {
        self.path.as_ref().filter(|_| start.args().len() == self.args.len())
    }

    /// Its title if that is not just its name, its help, and some facts in brackets.
    pub fn summary(&self, facts: Vec<String>) -> String {
        let has_own_title = text::fold(&self.title) != text::fold(&self.name);
        let title = if has_own_title { format!("{}. ", self.title) } else { String::new() };
        let facts = if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) };
        format!("{title}{}{facts}", self.help)
    }

    /// `arrow CELL FACING`.
    pub fn usage(&self) -> String {
        let arg = |arg: &ArgRule| {
            let name = arg.spec.name.to_uppercase();
            if arg.spec.optional || arg.default.is_some() { format!(" [{name}]") } else { format!(" {name}") }
        };
        let ending = match &self.path {
            Some(path) => format!(" {}…", path.name.to_uppercase()),
            None if self.repeats => "…".into(),
            None => String::new(),
        };
        format!("{}{}{ending}", self.name, self.args.iter().map(arg).collect::<String>())
    }
}

pub struct ArgRule {
    pub spec: ArgSpec,
    /// Lists the values to choose from.
    pub among: Option<Callback>,
    /// Supplies the value when a person leaves it out.
    pub default: Option<Callback>,
}

impl ArgRule {
    /// A bound on its values. There is none where a script lists them.
    #[inline]
    pub fn slots(&self, context: &MoveContext) -> Option<u64> {
        self.spec.slots(context).filter(|_| self.among.is_none())
    }
}

/// A check on the position that a move would leave.
pub struct Ensure {
    pub hook: MoveHook,
    /// True for one of a game or a house rule, which binds the move only in that phase.
    pub is_for_play: bool,
}

pub struct PathRule {
    pub name: String,
    pub course: Course,
    pub secret: bool,
}

/// What decides where a path may go.
pub enum Course {
    /// A script lists the cells that may come next, and says whether the path may end.
    Scripted(Callback),
    /// The piece on an earlier argument's cell hops on while it can, unless a script says that it `stops`.
    Hops { from: usize, stops: Option<Callback> },
}

/// What may follow a part of a path.
pub struct PathStep {
    pub cells: Vec<Cell>,
    pub may_end: bool,
}

pub struct Special {
    pub word: Word,
    pub price: i64,
    pub limit: Option<i64>,
    /// How often each copy can be played.
    pub uses: u32,
    /// In how many of its next turns a seat cannot play it again.
    pub cooldown: u32,
    /// In points of win rate, if the variant says.
    pub worth: Option<f64>,
}

impl Special {
    /// What a buyer should know besides the price.
    pub fn terms(&self) -> Vec<String> {
        let limit = self.limit.map(|limit| format!("at most {limit}"));
        let uses = (self.uses > 1).then(|| format!("{} uses", self.uses));
        let cooldown =
            (self.cooldown > 0).then(|| format!("a cooldown of {}", text::count(self.cooldown as usize, "turn")));
        [limit, uses, cooldown].into_iter().flatten().collect()
    }

    /// Where special moves are dealt, each seat gets from none to this many copies, each number as likely as another.
    pub fn most_dealt(&self) -> u8 {
        self.limit.map_or(2, |limit| limit.min(2) as u8)
    }
}

/// A move that some players do without, in an experiment. It is no rule of the game: only bots' thoughts heed it.
#[derive(Clone, Copy)]
pub struct Ban {
    /// Its index among the declared moves.
    pub rule: usize,
    pub players: SeatSet,
}

/// A limit on going back and forth, for a move whose first two arguments say from where to where.
pub struct ShuttleLimit {
    pub turns: usize,
    pub credit: String,
}

pub struct Shortcut {
    pub name: String,
    pub help: String,
    pub phases: Vec<PhaseId>,
    pub arg_name: Option<String>,
    /// The words that its argument may be. A user's file of such a name comes first.
    pub words: Vec<String>,
    /// The word after whose moves the phase's `bot` goes on.
    pub bots_word: Option<String>,
    pub expand: Callback,
    /// Gives the text of a file that would lead to the present position.
    pub write: Option<Callback>,
}

impl Shortcut {
    pub fn usage(&self) -> String {
        let choices: Vec<String> =
            self.words.iter().cloned().chain(self.arg_name.as_ref().map(|name| name.to_uppercase())).collect();
        format!("{} {}", self.name, choices.join("|")).trim_end().into()
    }
}
