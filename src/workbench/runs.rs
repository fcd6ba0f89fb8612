//! One worker's part in `price` or `review`, which the workers share by a relay.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::post;
use crate::base::{Cancel, Result};
use crate::front::protocol::success;
use crate::variant::Recipe;
use crate::workshop::lab::budget::Budget;
use crate::workshop::lab::referee::{Terms, USUAL_MAX_TURNS};
use crate::workshop::lab::relay::{FinishedGame, FinishedGames, Relay};
use crate::workshop::lab::shards::Shard;
use crate::workshop::lab::{Lab, Progress};
use crate::workshop::price::price_list::PriceList;
use crate::workshop::price::{self, Pricing};
use crate::workshop::review::report::ReviewReport;
use crate::workshop::review::{self, Inquiry};

#[derive(Deserialize)]
pub struct Stint {
    run: Run,
    recipe: Recipe,
    seed: u64,
    /// The games that have been finished since this worker's last stint.
    news: Vec<FinishedGame>,
    /// `None` to report on those, and play no more.
    share: Option<Shard>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Run {
    Price { only: Vec<String>, margin: f64 },
    Review { minutes: f64 },
}

/// A worker takes part in one run only.
#[derive(Default)]
pub struct Runner {
    finished: FinishedGames,
}

impl Runner {
    /// The answer has a `page` once the run is over.
    pub fn work(&mut self, Stint { run, recipe, seed, news, share }: Stint) -> Result<String> {
        self.finished.extend(news.into_iter().map(|game| ((game.round, game.number), game.json)));
        let outlook = SharedOutlook::default();
        let tell = |game: FinishedGame| post::notify("played", json!({ "game": game, "outlook": outlook.0 }));
        let relay = Relay::new(&self.finished, share, &tell);
        let lab = Lab { threads: 1, relay: Some(&relay), cancel: &relay.cancel, progress: &outlook };
        let terms = Terms { seed, max_turns: USUAL_MAX_TURNS, bots: Vec::new(), rotates: false, purchases: Vec::new() };
        let report = match run {
            Run::Price { only, margin } => {
                price(price::Plan { recipe, terms, only, margin: Some(margin), games: None, check_games: None }, lab)
            }
            Run::Review { minutes } => {
                review(review::Plan { recipe, against: None, terms, budget: Budget::new(minutes, None) }, lab)
            }
        };
        Ok(relay.outcome(report)?.unwrap_or_else(|| success(json!({}))))
    }
}

fn price(plan: price::Plan, lab: Lab) -> Result<String> {
    let pricing = Pricing::run(plan, Shard::WHOLE, lab, &Cancel::default())?;
    let list = PriceList::of(&pricing);
    Ok(success(json!({ "page": list.html(), "report": list.json() })))
}

fn review(plan: review::Plan, lab: Lab) -> Result<String> {
    let inquiry = Inquiry::run(plan, Shard::WHOLE, lab)?;
    let report = ReviewReport::of(&inquiry);
    Ok(success(json!({ "page": report.html(&inquiry.rules()?)?, "report": report.json() })))
}

/// How far the run had got when this worker began to play.
#[derive(Default, Serialize)]
struct Outlook {
    games: u64,
    expected: u64,
    remark: String,
}

#[derive(Default)]
struct SharedOutlook(Mutex<Outlook>);

impl SharedOutlook {
    fn change(&self, change: impl FnOnce(&mut Outlook)) {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

impl Progress for SharedOutlook {
    fn expect(&self, games: u64) {
        self.change(|outlook| outlook.expected = outlook.games + games);
    }

    fn count_game(&self) {
        self.change(|outlook| outlook.games += 1);
    }

    fn remark(&self, words: &str) {
        self.change(|outlook| outlook.remark = words.into());
    }
}
