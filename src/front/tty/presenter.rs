//! What a terminal shows after each line: the answer, the bots' replies, any hand-over, and the board.

use std::io::{self, Write};

use super::enter_key;
use super::hot_seat::HotSeat;
use super::pager::Pager;
use crate::base::{Error, Result};
use crate::front::{Holder, Repl, print};
use crate::record::Listener;
use crate::render::{Screen, text};
use crate::state::{PhaseId, Seat, Viewer};
use crate::table::{Answer, Halt, Reply, driver, troubles};

/// Clears the screen and the scrollback.
const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";

#[derive(Default)]
pub struct Presenter {
    hot_seat: HotSeat,
    pub pager: Pager,
    /// For whom, and in which phase, the shop's list is on the screen already.
    prices_shown: Option<(Viewer, PhaseId)>,
    /// Whether the lines that were typed so far may be somebody else's secrets.
    pub has_changed_hands: bool,
}

pub fn show(text: &str, screen: &Screen) -> io::Result<()> {
    print::text(&screen.fit(text))
}

pub fn show_error(error: &Error, screen: &Screen) -> io::Result<()> {
    let text = text::labelled(error, screen);
    // A long message reads better with its file on a line of its own.
    let place = error.place().filter(|_| screen.fit(&text) != text).map(|place| screen.spell(&format!("{place}:")));
    let text = place.map(|place| text.replacen(&format!("{place} "), &format!("{place}\n"), 1)).unwrap_or(text);
    print::error(&screen.fit(&text))
}

impl Presenter {
    /// Shows an answer. If the game has changed, bots reply, the screen may change hands, and the board is shown.
    pub fn present(&mut self, repl: &mut Repl, answer: Result<Answer>) -> io::Result<()> {
        self.present_answer(repl, answer)?;
        for error in &troubles::take_new(&mut repl.table, &repl.client) {
            show_error(error, &repl.screen)?;
        }
        Ok(())
    }

    fn present_answer(&mut self, repl: &mut Repl, answer: Result<Answer>) -> io::Result<()> {
        if let Ok(answer) = &answer {
            self.notice_another_game(repl, &answer.reply);
        }
        let (reply, text) = match &answer {
            Ok(answer) => (&answer.reply, repl.as_text(answer)),
            Err(error) => return show_error(error, &repl.screen),
        };
        if reply.has_changed_game() {
            self.present_change(repl, reply, text.lines().map(String::from).collect())
        } else if reply.is_private() && repl.table.is_in_public(&repl.client) {
            self.show_and_clear(repl, &text)?;
            self.show_position(repl, &[])
        } else if reply.is_reading_matter() {
            print::text(&self.pager.first_page(&text, &repl.screen))
        } else {
            show(&text, &repl.screen)
        }
    }

    fn notice_another_game(&mut self, repl: &Repl, reply: &Reply) {
        if !reply.is_another_game() {
            return;
        }
        self.hot_seat = HotSeat::new(repl, !matches!(reply, Reply::Started { .. }));
        self.has_changed_hands = true;
    }

    fn present_change(&mut self, repl: &mut Repl, reply: &Reply, mut news: Vec<String>) -> io::Result<()> {
        if !matches!(reply, Reply::Played(_)) {
            self.prices_shown = None;
        }
        self.hot_seat.has_looked(repl);
        self.has_changed_hands |= repl.table.is_in_public(&repl.client);
        let was_public = self.hot_seat.listener(repl) == Listener::Room;
        let mut halt = self.show_bots_moves(repl, &mut news)?;
        if let Some(holder) = self.hot_seat.next(repl) {
            if reply.is_private() && !was_public {
                self.show_and_clear(repl, &repl.screen.spell(&news.join("\n")))?;
            }
            self.wipe()?;
            if let Holder::Seat(seat) = holder {
                wait_for(repl, seat, |title| format!("Pass the keyboard to {title}, and press Enter. "))?;
            }
            news = self.hot_seat.hand_to(holder, repl);
            if reply.is_for_everybody() {
                news.extend(text::of_reply(reply, &repl.screen).lines().map(String::from));
            }
        }
        for (seat, told) in self.hot_seat.take_private_news(repl) {
            wait_for(repl, seat, |title| format!("Only {title} should read what comes next. Press Enter. "))?;
            self.show_and_clear(repl, &repl.screen.spell(&told.join("\n")))?;
        }
        news.extend(halt.take_if(|halt| matches!(halt, Halt::Alone)).map(|halt| halt.into_error().to_string()));
        self.show_position(repl, &news)?;
        halt.map_or(Ok(()), |halt| show_error(&halt.into_error(), &repl.screen))
    }

    /// Bots that play each other are shown move by move; against people their moves are added to `news`.
    fn show_bots_moves(&mut self, repl: &mut Repl, news: &mut Vec<String>) -> io::Result<Option<Halt>> {
        let listener = self.hot_seat.listener(repl);
        let Repl { table, client, screen, .. } = repl;
        let halt = driver::run_here(table, client, |table, client| {
            news.extend(table.update(client, listener).lines);
            if table.has_only_bots_left() && table.bot_to_move().is_some() {
                show(&screen.spell(&std::mem::take(news).join("\n")), screen)?;
            }
            Ok(())
        });
        table.cancel.reset();
        halt
    }

    fn show_position(&mut self, repl: &mut Repl, news: &[String]) -> io::Result<()> {
        let picture = match repl.table.picture(&repl.client) {
            _ if repl.client.has_left => return Ok(()),
            Ok(picture) => picture,
            Err(error) => return show_error(&error, &repl.screen),
        };
        let shopper = (!picture.wares.is_empty()).then_some((picture.view.viewer, picture.state().turn().phase));
        let wants_prices = std::mem::replace(&mut self.prices_shown, shopper) != shopper;
        let text = repl.position(&picture, news, wants_prices);
        print::text(&if shopper.is_some() { self.pager.first_page(&text, &repl.screen) } else { text })
    }

    /// Shows something private until its reader is done with it.
    fn show_and_clear(&mut self, repl: &mut Repl, text: &str) -> io::Result<()> {
        if !repl.client.has_left {
            show(text, &repl.screen)?;
            wait(repl, "Press Enter to clear the screen. ")?;
        }
        self.wipe()
    }

    fn wipe(&mut self) -> io::Result<()> {
        self.prices_shown = None;
        self.has_changed_hands = true;
        write!(anstream::AutoStream::always(io::stdout()), "{WIPE}")?;
        io::stdout().flush()
    }
}

/// People have left, if the input ends instead.
fn wait(repl: &mut Repl, prompt: &str) -> io::Result<()> {
    repl.client.has_left = repl.client.has_left || !enter_key::wait(&repl.screen.spell(prompt))?;
    repl.table.cancel.reset();
    Ok(())
}

fn wait_for(repl: &mut Repl, seat: Seat, prompt: impl FnOnce(&str) -> String) -> io::Result<()> {
    let prompt = prompt(repl.table.engine().map_or("", |engine| &engine.schema().seat(seat).title));
    wait(repl, &prompt)
}
