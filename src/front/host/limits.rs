//! What one guest may take of the host's time and memory. `docs/limits.md` states these.

use std::time::{Duration, Instant};

use crate::base::{Error, Result};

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

const MESSAGES_A_SECOND: u32 = 500;
const MESSAGES_AT_ONCE: u32 = 500;

/// How fast one connection has been sending.
pub struct Pace {
    /// When its messages so far would have ended, had they come at the steady rate.
    paid_until: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self { paid_until: Instant::now() }
    }

    pub fn count_message(&mut self) -> Result<()> {
        let now = Instant::now();
        let each = Duration::from_secs(1) / MESSAGES_A_SECOND;
        if self.paid_until.saturating_duration_since(now) >= each * MESSAGES_AT_ONCE {
            return Err(Error::limit(format!("a connection may send at most {MESSAGES_A_SECOND} messages a second")));
        }
        self.paid_until = self.paid_until.max(now) + each;
        Ok(())
    }
}
