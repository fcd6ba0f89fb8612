//! An answer as text for people.

use super::{Camera, Page, Screen, columns, help, layout, overview, shop};
use crate::base::text::{self, wrap};
use crate::base::{Error, ErrorKind};
use crate::picture::Picture;
use crate::record::chronicle::LogItem;
use crate::record::{Branch, LogLine};
use crate::state::Schema;
use crate::table::recording::runner_of;
use crate::table::reply::{Aim, CellReport, Hint, Listing, MovesOfSort, Played, RatedMove, Reloaded};
use crate::table::{Answer, Reply};

/// With more legal moves than this, people get a summary.
const MOST_LISTED: usize = 80;
const EXAMPLES: usize = 3;

/// Empty if there is nothing to say. The camera moves if a large board is shown.
pub fn answer(answer: &Answer, screen: &Screen, camera: &mut Camera) -> String {
    let mut page = Page::new(screen);
    write_reply(&mut page, &answer.reply, screen, camera);
    if let Some(update) = &answer.bots {
        page.add_all(&update.lines);
    }
    page.add_all(&answer.printed);
    page.finish()
}

/// The error with a label before it, which says whether the player is at fault.
pub fn labelled(error: &Error, screen: &Screen) -> String {
    let label = if error.kind() == ErrorKind::Refused { "refused" } else { "error" };
    format!("{label}: {}", screen.spell(&error.to_string()))
}

/// The reply alone, with nothing that bots did or scripts printed.
pub fn of_reply(reply: &Reply, screen: &Screen) -> String {
    let mut page = Page::new(screen);
    write_reply(&mut page, reply, screen, &mut Camera::default());
    page.finish()
}

/// The board, then what has just happened, then who is to move. In the shop the price list stands for the
/// board, if it is wanted.
pub fn position(
    picture: &Picture,
    news: &[String],
    wants_prices: bool,
    screen: &Screen,
    camera: &mut Camera,
) -> String {
    // The headline says how the game ended.
    let outcome = picture.state().outcome();
    let news: Vec<String> = news.iter().filter(|&line| Some(line) != outcome.as_ref()).cloned().collect();
    let mut page = Page::new(screen);
    if picture.wares.is_empty() {
        page.add_painted(layout::paint(picture, &news, screen, camera, Aim::AsBefore));
        return page.finish();
    }
    if wants_prices {
        shop::write_list(&mut page, picture, screen);
    }
    shop::write_standing(&mut page, picture, &news, screen);
    page.finish()
}

/// The shop's list takes the place of a board that has nothing on it, unless a part of that is asked for.
fn write_board(page: &mut Page, picture: &Picture, aim: Aim, screen: &Screen, camera: &mut Camera) {
    let state = picture.state();
    let is_shop = !picture.wares.is_empty() && matches!(aim, Aim::AsBefore);
    let is_bare =
        || state.pieces.occupied().len() == 0 && picture.grid().cells().iter().all(|cell| state.terrain(cell) == 0);
    if is_shop && is_bare() {
        shop::write_list(page, picture, screen);
        return shop::write_standing(page, picture, &[], screen);
    }
    page.add_painted(layout::paint(picture, &[], screen, camera, aim));
    if is_shop {
        shop::write_list(page, picture, screen);
    }
}

pub(super) fn write_reply(page: &mut Page, reply: &Reply, screen: &Screen, camera: &mut Camera) {
    match reply {
        Reply::Loaded { is_partial: true, .. } => {
            page.add("the game is open up to the move that does not replay; in a save, `redo` tries that move again")
        }
        Reply::Loaded { remark: Some(remark), .. } => page.add(remark),
        Reply::Done | Reply::Loaded { .. } | Reply::BotsMayGo | Reply::Viewer(_) => {}
        Reply::Links | Reply::Chat(_) | Reply::Name(_) | Reply::Later(_) => {}
        Reply::Travelled { rule_changes_undone, rule_changes_redone } => {
            for change in rule_changes_undone.iter().rev() {
                page.add(format!("`{change}` is undone too, so the old rules hold again"));
            }
            for change in rule_changes_redone {
                page.add(format!("`{change}` is made again, so its rules hold"));
            }
        }
        Reply::Started { events, .. }
        | Reply::Played(Played { events, .. })
        | Reply::Conceded { events, .. }
        | Reply::Edited { events, .. } => page.add_all(events),
        Reply::Evaluated { values, events, .. } => {
            page.add_all(events);
            page.add(values.join("\t"));
        }
        Reply::Reloaded(Reloaded::Unchanged) => page.add("the rules are as they were, so nothing has changed"),
        Reply::Reloaded(Reloaded::FromHere) => page.add("the rules as they are now hold from this move on"),
        Reply::Reloaded(Reloaded::Replayed { changes, .. }) => {
            page.add("the game has been replayed under the rules as they are now");
            if !changes.is_empty() {
                page.add(format!("that has changed {changes}"));
            }
        }
        Reply::RulesChanged { summary, events } => {
            page.add(summary);
            page.add_all(events);
        }
        Reply::Saved(path) => page.add(format!("saved {}", path.display())),
        Reply::Recorded(path) => page.add(format!("wrote {}; run it with {}", path.display(), runner_of(path))),
        Reply::Exported(path) => page.add(format!("wrote {}", path.display())),
        Reply::Board { picture, aim, seed } => {
            write_board(page, picture, *aim, screen, camera);
            if let Some(seed) = seed {
                page.add(format!("the referee's view; the seed is {seed}"));
            }
        }
        Reply::Preview(preview) => write_board(page, &preview.picture, Aim::AsBefore, screen, &mut camera.clone()),
        Reply::Seated { summary, .. } | Reply::Said(summary) => page.add(summary),
        Reply::Holdings(lines) => page.add_all(lines),
        Reply::Overview(picture) => page.add_painted(overview::paint(picture, screen)),
        Reply::Cell(report) => write_cell(page, report, screen),
        Reply::Moves(listing) => write_listing(page, listing, screen),
        Reply::Hint(advice) => page.add(hint(advice)),
        Reply::Why(Ok(spelt)) => page.add(format!("`{spelt}` is legal")),
        Reply::Why(Err(reason)) => page.add(format!("refused: {reason}")),
        Reply::Log { schema, items } => page.add(log(schema, items)),
        Reply::Branches { branches, shows_moves } => {
            let rows: Vec<_> = (1..).zip(branches).map(|(id, branch)| branch_row(id, branch, *shows_moves)).collect();
            page.add(columns(&rows, screen.text_width()));
        }
        Reply::Rules(report) => help::rules(page, report, screen),
        Reply::Help { moves, commands } => help::overview(page, moves, commands, screen),
        Reply::Topics(topics) => page.add(help::topics(topics, screen)),
        Reply::Catalogue(catalogue) => help::catalogue(page, catalogue, screen),
    }
}

fn write_cell(page: &mut Page, CellReport { picture, cell, notes, .. }: &CellReport, screen: &Screen) {
    let terrain = picture.schema().terrain(picture.state().terrain(*cell));
    page.add(format!("{}: {}", picture.grid().name(*cell), text::with_help(&terrain.name, &terrain.help)));
    for note in notes {
        page.add(wrap("  ", note, screen.text_width()));
    }
}

fn write_listing(page: &mut Page, listing: &Listing, screen: &Screen) {
    if !listing.is_viewers_move {
        return page.add("it is another seat's move");
    }
    page.add(moves(&listing.by_sort, screen.text_width()));
    for name in &listing.failed {
        page.add(format!("error: moves of `{name}` are missing here, since a script has failed"));
    }
    if listing.hides_specials {
        page.add("special moves are listed only by name; `holdings` shows yours");
    }
}

fn moves(by_sort: &[MovesOfSort], width: usize) -> String {
    // No line is broken inside a move.
    let unbroken = |spelt: &String| spelt.replace(' ', "\u{a0}");
    let all = by_sort.iter().flat_map(|sort| &sort.moves);
    let summary = |MovesOfSort { usage, moves }: &MovesOfSort| {
        let examples = text::join(moves.iter().step_by(moves.len().div_ceil(EXAMPLES)).map(unbroken), ", ");
        vec![usage.clone(), moves.len().to_string(), examples + if moves.len() > EXAMPLES { ", …" } else { "" }]
    };
    let listed = match all.clone().count() {
        0 => "no legal move".into(),
        1..=MOST_LISTED => wrap("", &text::join(all.map(unbroken), ", "), width),
        count => {
            let rows: Vec<_> = by_sort.iter().map(summary).collect();
            format!("{count} legal moves; `moves PREFIX` or `moves CELL` lists fewer\n{}", columns(&rows, width))
        }
    };
    listed.replace('\u{a0}', " ")
}

fn log(schema: &Schema, items: &[LogItem]) -> String {
    let mut lines = Vec::new();
    let mut number = 0;
    for item in items {
        match item {
            LogItem::Note(note) => lines.push(format!("      * {note}")),
            LogItem::Step(line @ LogLine { seat, events, .. }) => {
                if let Some(text) = line.shown() {
                    number += 1;
                    lines.push(format!(
                        "{number:>4}. {}: {text}",
                        seat.map_or("sandbox", |seat| &schema.seat(seat).title)
                    ));
                }
                lines.extend(events.iter().map(|event| format!("        {event}")));
            }
        }
    }
    if lines.is_empty() { "nothing has happened yet".into() } else { lines.join("\n") }
}

fn branch_row(id: usize, branch: &Branch, shows_moves: bool) -> Vec<String> {
    let length = text::count(branch.len, "move");
    let summary = if !shows_moves {
        "(`as referee` shows its moves)".into()
    } else if branch.is_current {
        format!("{length}, ending {}", branch.last_steps(3).join(", "))
    } else {
        let steps = branch.first_own_steps();
        let more = if branch.shared + steps.len() < branch.len { ", …" } else { "" };
        format!("{length}, from move {}: {}{more}", branch.shared + 1, steps.join(", "))
    };
    vec![format!("{} {id}", if branch.is_current { "*" } else { " " }), summary]
}

fn hint(Hint { best, next_best }: &Hint) -> String {
    let verdict = |rated: &RatedMove| match rated.rating? {
        0 if rated.is_sure => Some("loses".into()),
        50 if rated.is_sure => Some("draws".into()),
        100 if rated.is_sure => Some("wins".into()),
        rating => Some(format!("rates {rating} out of 100")),
    };
    let own = verdict(best).map(|verdict| format!("\nit {verdict}"));
    let next =
        next_best.as_ref().and_then(|next| Some(format!("; next best is {}, which {}", next.spelt, verdict(next)?)));
    format!("try: {}{}{}", best.spelt, own.unwrap_or_default(), next.unwrap_or_default())
}
