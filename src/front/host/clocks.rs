//! A clock for each player. It runs while the game waits for them.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::front::following::asides::{Reading, Readings};
use crate::state::{Seat, SeatSet};
use crate::table::{Table, driver};

const LONGEST_TIME: Duration = Duration::from_secs(7 * 24 * 3600);
/// What a player gets whose time had run out, if that is undone.
const REPRIEVE: Duration = Duration::from_secs(30);
/// A crash gives a player back no more of their time than this.
const BETWEEN_SAVES: Duration = Duration::from_secs(5);

/// The time that each player begins with, and what they gain with each turn.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TimeControl {
    start: Duration,
    increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(flag: &str) -> Result<Self, Self::Err> {
        let (minutes, seconds) = flag.split_once('+').unwrap_or((flag, "0"));
        let time = |number: &str, unit: f64| {
            let time = Duration::try_from_secs_f64(number.trim().replace(',', ".").parse::<f64>().ok()? * unit).ok();
            time.filter(|&time| time <= LONGEST_TIME)
        };
        let times = time(minutes, 60.0).filter(|start| start.as_millis() > 0).zip(time(seconds, 1.0));
        let wrong = "it must be MINUTES+SECONDS, such as 5+3 or 0.5+0, with some minutes, and neither above a week";
        times.map(|(start, increment)| Self { start, increment }).ok_or(wrong)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Clocks {
    control: TimeControl,
    /// By the name of the seat in which each player began. One who is missing has all their time.
    left: BTreeMap<String, Duration>,
    /// Nobody loses time while they are still on their way to the table.
    has_begun: bool,
    #[serde(skip)]
    running: Vec<Runner>,
    /// When the times were last brought up to date, and when they were last handed out to be kept.
    #[serde(skip)]
    read_at: Option<Instant>,
    #[serde(skip)]
    kept_at: Option<Instant>,
}

#[derive(Clone, PartialEq)]
struct Runner {
    player: String,
    seat: Seat,
    /// How many turns that seat had finished when the clock was started.
    turns: u32,
}

/// Who has come to the table.
#[derive(Clone, Copy, Default)]
pub struct Attendance {
    pub has_anybody: bool,
    pub has_every_player: bool,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self { control, left: BTreeMap::new(), has_begun: false, running: Vec::new(), read_at: None, kept_at: None }
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.control);
    }

    fn left_for(&self, player: &str) -> Duration {
        self.left.get(player).copied().unwrap_or(self.control.start)
    }

    /// Charges the time that has passed, and starts the clocks of those who are awaited now. It says whether any clock
    /// has been started, stopped or added to.
    pub fn follow(&mut self, table: &Table, attendance: Attendance) -> bool {
        let Ok(game) = table.game() else { return false };
        let is_persons = |player: Option<Seat>| player.is_some_and(|player| table.began_as_person(player));
        self.has_begun = self.has_begun || attendance.has_every_player || game.players().any(is_persons);
        // A game that has been resumed waits until somebody is back.
        if !self.has_begun || (self.read_at.is_none() && !attendance.has_anybody) {
            return false;
        }
        let now = Instant::now();
        let passed = self.read_at.replace(now).map_or(Duration::ZERO, |then| now - then);
        let finished = game.engine().state().turn().finished;
        let before = std::mem::take(&mut self.running);
        for Runner { player, seat, turns } in &before {
            let mut left = self.left_for(player).saturating_sub(passed);
            if finished[seat.index()] > *turns {
                left += self.control.increment;
            }
            self.left.insert(player.clone(), left);
        }
        for seat in game.awaited().iter().filter(|&seat| table.is_person(seat) || is_bot_thinking(table, seat)) {
            let player = player_in(table, seat);
            if self.left_for(&player).is_zero() && before.iter().all(|runner| runner.player != player) {
                self.left.insert(player.clone(), REPRIEVE.min(self.control.start));
            }
            self.running.push(Runner { player, seat, turns: finished[seat.index()] });
        }
        self.running != before
    }

    /// A seat whose time has run out. Its clock is stopped.
    pub fn take_fallen(&mut self) -> Option<Seat> {
        let index = self.running.iter().position(|runner| self.left_for(&runner.player).is_zero())?;
        Some(self.running.remove(index).seat)
    }

    /// How long nothing need be done, if any clock is running.
    pub fn patience(&self) -> Option<Duration> {
        let shortest = self.running.iter().map(|runner| self.left_for(&runner.player)).min()?;
        Some(shortest.min(BETWEEN_SAVES))
    }

    /// Whether the times on the disk have fallen behind. They count as kept from now on.
    pub fn take_need_to_keep(&mut self, has_changed: bool) -> bool {
        let is_old = self.kept_at.is_none_or(|then| then.elapsed() >= BETWEEN_SAVES);
        let is_due = has_changed || (is_old && !self.running.is_empty());
        if is_due {
            self.kept_at = Some(Instant::now());
        }
        is_due
    }

    pub fn readings(&self, table: &Table) -> Readings {
        let Ok(schema) = table.engine().map(|engine| engine.schema()) else { return Readings::default() };
        let running: SeatSet = self.running.iter().map(|runner| runner.seat).collect();
        let reading = |seat| {
            let seconds = self.left_for(&player_in(table, seat)).as_millis() as f64 / 1000.0;
            (schema.seat(seat).name.clone(), Reading { seconds, running: running.contains(seat) })
        };
        Readings(schema.all_seats().iter().map(reading).collect())
    }
}

/// A bot that waits for the host's `go`, or for its turn in an independent phase, loses no time.
fn is_bot_thinking(table: &Table, seat: Seat) -> bool {
    driver::has_work(table) && table.engine().is_ok_and(|engine| engine.to_move() == Some(seat))
}

fn player_in(table: &Table, seat: Seat) -> String {
    let name = |engine: &Engine| engine.schema().seat(table.seating().player_in(seat)).name.clone();
    table.engine().map(name).unwrap_or_default()
}
