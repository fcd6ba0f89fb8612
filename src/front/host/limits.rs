//! What one guest may take of the host's time and memory. `docs/limits.md` states these.

use std::time::{Duration, Instant};

pub const LARGEST_MESSAGE: usize = 64 << 10;
pub const MOST_FOR_A_SEAT: usize = 16;
pub const MOST_WATCHERS: usize = 128;
/// Connections that have not yet given a key. One more takes the place of the oldest, so silent ones shut nobody out.
pub const MOST_STRANGERS: usize = 128;
pub const TIME_FOR_A_KEY: Duration = Duration::from_secs(10);
pub const TIME_FOR_A_FILE: Duration = Duration::from_secs(30);
pub const TIME_TO_TAKE_A_MESSAGE: Duration = Duration::from_secs(20);
/// Proxies close a connection that has been quiet for a minute, and only a missing pong shows that one is dead.
pub const BETWEEN_PINGS: Duration = Duration::from_secs(20);
pub const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// The lines that are read while an earlier one is unanswered. Any more wait in the network.
pub const MOST_LINES_AHEAD: usize = 16;

pub const MESSAGES_A_SECOND: u32 = 500;
pub const MESSAGES_AT_ONCE: u32 = 500;
pub const LONGEST_ID: usize = 64;

/// In characters.
pub const LONGEST_REMARK: usize = 300;
pub const LONGEST_NAME: usize = 24;
pub const BETWEEN_REMARKS: Duration = Duration::from_secs(2);
pub const REMARKS_AT_ONCE: u32 = 8;
/// A page that is opened later is given so many.
pub const MOST_REMARKS_KEPT: usize = 50;

/// How fast somebody has been sending.
pub struct Pace {
    between: Duration,
    at_once: u32,
    /// When their messages so far would have ended, had they come at the steady rate.
    paid_until: Instant,
}

impl Pace {
    pub fn new(between: Duration, at_once: u32) -> Self {
        Self { between, at_once, paid_until: Instant::now() }
    }

    /// Counts one more message, unless it comes too soon.
    pub fn admits(&mut self) -> bool {
        let now = Instant::now();
        let paid_until = self.paid_until.max(now) + self.between;
        let is_in_time = paid_until - now <= self.between * self.at_once;
        if is_in_time {
            self.paid_until = paid_until;
        }
        is_in_time
    }
}
