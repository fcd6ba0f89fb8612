//! Which moves have been seen to be legal, and whether each can be typed as it is listed.

use crate::base::{Error, Result};
use crate::engine::{Engine, Playable};
use crate::rules::MoveRule;
use crate::state::Move;
use crate::table::{Request, strip_comment};

/// How many candidates of one move may be tried in vain, before it is looked for only now and then.
const MOST_CANDIDATES: u64 = 3_000_000;
/// What a search counts for if its size is not known beforehand, and at the least.
const UNKNOWN_SIZE: u64 = 200;
const LEAST_SIZE: u64 = 10;
/// How many forms of a move are read back when it first becomes legal.
const MOST_READ_BACK: usize = 500;

#[derive(Clone, Copy, Default)]
struct Search {
    has_found: bool,
    candidates: u64,
}

/// A search for each declared move.
pub struct Sightings(Vec<Search>);

impl Sightings {
    pub fn new(engine: &Engine) -> Self {
        Self(vec![Search::default(); engine.rules().moves.len()])
    }

    /// Looks for the moves that have not been legal yet. It gives the first of them that cannot be typed.
    pub fn look(&mut self, engine: &Engine, is_thorough: bool) -> Result<Option<Error>> {
        if self.0.iter().all(|search| search.has_found) {
            return Ok(None);
        }
        let mut problem = None;
        for rule in engine.moves().playable_rules()? {
            let search = &mut self.0[rule];
            if search.has_found || (search.candidates > MOST_CANDIDATES && !is_thorough) {
                continue;
            }
            let found = engine.moves().first_legal(Move::new(rule), MOST_READ_BACK)?;
            search.has_found = !found.is_empty();
            search.candidates += engine.moves().most_candidates(rule).map_or(UNKNOWN_SIZE, |size| size.max(LEAST_SIZE));
            problem = problem.or_else(|| found.iter().find_map(|action| misreading(engine, action)));
        }
        Ok(problem)
    }

    pub fn note_played(&mut self, action: &Move) {
        self.0[usize::from(action.rule)].has_found = true;
    }

    pub fn warnings(&self, engine: &Engine) -> Vec<String> {
        let unseen = engine.rules().moves.iter().zip(&self.0).filter(|(rule, search)| rule.listed && !search.has_found);
        let warning = |(rule, search): (&MoveRule, &Search)| {
            let name = &rule.name;
            let phase = &engine.schema().phase(rule.phases[0]).name;
            match search.candidates {
                0..=MOST_CANDIDATES => format!("`{name}` never became legal in phase {phase}"),
                _ => format!("`{name}` was not legal in the sample of positions that was tried in phase {phase}"),
            }
        };
        unseen.map(warning).collect()
    }
}

/// The error for a legal move whose spelling is read as something else, when it is typed or out of a save.
pub fn misreading(engine: &Engine, action: &Move) -> Option<Error> {
    let spelt = engine.reader().spell(action);
    let rule = engine.rules().rule(action);
    let typed = Request::read(strip_comment(&spelt), Some(engine)).and_then(|request| match request {
        Request::Move(Playable::Move(rule), arguments) => engine.reader().read_moves(rule, arguments),
        _ => Ok(Vec::new()),
    });
    let fault = match (typed, engine.reader().read_move(&spelt)) {
        (Ok(typed), Ok(saved)) if typed == std::slice::from_ref(action) && saved == *action => return None,
        (Err(error), _) | (_, Err(error)) => error.message().to_owned(),
        _ => "it reads as another move".into(),
    };
    let message =
        format!("a listed `{}` cannot be typed or saved: for `{spelt}`, {fault}; rename its words", rule.name);
    Some(Error::script(message).at_known(rule.place.as_ref()))
}
