//! The parts of a report that describe the game, each a table with a few words and a plot.

use super::figures::{ByStrength, Figures, MoveFigures};
use crate::base::text;
use crate::workshop::lab::lead::{EARLY_STAGE, STAGES};
use crate::workshop::lab::page::{Section, row};
use crate::workshop::lab::plots::{self, Bar, Curve, Curves, TEAL};
use crate::workshop::lab::share::Share;

/// Of more openings, the best and the worst are shown.
const MOST_OPENINGS: usize = 12;
const MOST_HABITS: usize = 4;
const NOTE_ON_PURCHASES: &str = "Where a seat went without a special move, its rivals were made to buy that move. So a \
    high score without it shows a poor buy.";

pub struct Chapter {
    pub section: Section,
    /// SVG, or nothing.
    pub plot: String,
}

/// Those that have something to say.
pub fn all(figures: &Figures) -> Vec<Chapter> {
    let chapters = [seats, ladder, openings, lead, choices, habits, lengths];
    chapters.into_iter().filter_map(|chapter| chapter(figures)).filter(|chapter| chapter.section.has_rows()).collect()
}

/// Of scores, with a line at the fair one.
fn score_bars<'a>(figures: &Figures, scores: impl Iterator<Item = (&'a str, Share)>, unit: &str) -> String {
    let bars: Vec<Bar> =
        scores.map(|(label, score)| Bar { label: label.into(), span: score.into(), color: TEAL }).collect();
    plots::bars(&bars, unit, Some(100.0 * figures.sides.fair_share()))
}

fn seats(figures: &Figures) -> Option<Chapter> {
    let Figures { sides, seats, draws, .. } = figures;
    let games = seats.first().map(|seat| seat.scores.score.games).filter(|&games| games > 0)?;
    let line = |name: &str, ByStrength { score, by_weaker_bot }: ByStrength| row([&name, &score, &by_weaker_bot]);
    let rows = seats.iter().map(|seat| line(seat.seat, seat.scores)).chain([line("drawn or cut off", *draws)]);
    let headings = ["seat", &figures.bot.to_string(), &figures.weaker_bot.to_string()];
    let mut gist = vec![format!("Each seat's score between equal bots, in {}.", text::count(games as usize, "game"))];
    gist.extend(seats[0].scores.score.remark_on_repeats());

    let bars: Vec<Bar> = sides.iter().zip(seats).map(|(side, seat)| side.bar(seat.scores.score)).collect();
    Some(Chapter {
        section: Section::new("Seats", &headings, rows).with_gist(gist.join(" ")),
        plot: plots::bars(&bars, "score in percent", Some(100.0 * sides.fair_share())),
    })
}

fn ladder(figures: &Figures) -> Option<Chapter> {
    let rows = figures.ladder.iter().map(|rung| row([&rung.bot, &rung.score.games, &rung.score, &rung.wins]));
    let against = match figures.sides.count() {
        1 => format!("alone, where {} scores {:.0}%", figures.bot, figures.seats[0].scores.score.percent()),
        _ => format!(
            "in each seat in turn against {}, where an equal scores {:.0}%",
            figures.bot,
            100.0 * figures.sides.fair_share()
        ),
    };
    let gist = format!("How other bots fare {against}. The steeper the ladder, the more skill matters.");
    let names: Vec<String> = figures.ladder.iter().map(|rung| rung.bot.to_string()).collect();
    let scores = names.iter().map(String::as_str).zip(figures.ladder.iter().map(|rung| rung.score));
    Some(Chapter {
        section: Section::new("The skill ladder", &["bot", "games", "score", "of decided games"], rows).with_gist(gist),
        plot: score_bars(figures, scores, "score in percent"),
    })
}

fn openings(figures: &Figures) -> Option<Chapter> {
    let mut openings: Vec<_> = figures.openings.iter().collect();
    let mut gist = match figures.has_untried_openings {
        true => "The first moves that the bots chose most. Others were not tried, as games were too few or began \
                 too differently."
            .into(),
        false => format!("Each of {} first moves was made for the bots, who then played on.", openings.len()),
    };
    let chosen_otherwise = 100.0 - openings.iter().map(|opening| opening.chosen).sum::<f64>();
    if !figures.has_untried_openings && chosen_otherwise >= 1.0 {
        gist += &format!(" In {chosen_otherwise:.0}% of their own games they chose one that was not tried.");
    }
    if openings.len() > MOST_OPENINGS {
        openings.drain(MOST_OPENINGS * 2 / 3..openings.len() - MOST_OPENINGS / 3);
        gist += " These did best and worst, partly by luck.";
    }
    let rows = openings
        .iter()
        .map(|opening| row([&opening.step, &format!("{:.0}%", opening.chosen), &opening.score.games, &opening.score]));
    let scores = openings.iter().map(|opening| (opening.step.as_str(), opening.score));
    Some(Chapter {
        section: Section::new("Openings", &["first move", "bots choose it", "games", "its seat scores"], rows)
            .with_gist(gist),
        plot: score_bars(figures, scores, "score of the seat that opens, in percent"),
    })
}

fn lead(figures: &Figures) -> Option<Chapter> {
    let leader_wins = &figures.lead.leader_wins;
    if figures.sides.count() < 2 || leader_wins.iter().all(|share| share.games == 0) {
        return None;
    }
    let stages = [
        ("a sixth", EARLY_STAGE / 2),
        ("a third", EARLY_STAGE),
        ("half", STAGES / 2),
        ("two thirds", 2 * EARLY_STAGE),
        ("five sixths", STAGES * 5 / 6),
    ];
    let rows = stages.map(|(name, stage)| row([&name, &leader_wins[stage - 1]]));
    let gist = format!(
        "A seat leads when its bot rates its position above the others'. In a game with no leader, any seat is as good \
         a guess. The lead changed hands {:.1} times a game.",
        figures.lead.changes?
    );
    let measured = (1..).zip(leader_wins).filter(|(_, share)| share.games > 0);
    let points: Vec<_> = measured.map(|(stage, &share)| (f64::from(100 * stage) / STAGES as f64, share)).collect();
    let curve = Curve {
        label: "how often the leader goes on to win".into(),
        color: TEAL,
        line: points.iter().map(|(x, share)| (*x, share.percent())).collect(),
        points: points.iter().map(|&(x, share)| (x, share.into())).collect(),
    };
    let plot = Curves {
        curves: vec![curve],
        across: 0.0..100.0,
        x_title: "percent of the game played",
        x_label: &|x| format!("{x:.0}"),
        y_title: "percent of games",
        mark: 100.0 * figures.sides.fair_share(),
    };
    let section = Section::new("The course of the lead", &["game played", "the leader goes on to win"], rows);
    Some(Chapter { section: section.with_gist(gist), plot: plot.draw() })
}

fn choices(figures: &Figures) -> Option<Chapter> {
    let mut gist = Vec::new();
    if let Some(choices) = &figures.choices {
        let about = if choices.are_capped { "at least" } else { "about" };
        let number = |mean: f64| format!("{about} {mean:.*}", usize::from(mean < 10.0));
        gist.push(format!(
            "While the game is open, a turn has {} legal moves, and {} real choices: moves that the bot rates nearly \
             as high as its own.",
            number(choices.legal),
            number(choices.real)
        ));
        if choices.forced >= 1.0 {
            gist.push(format!("There is only one legal move in {:.0}% of the turns.", choices.forced));
        }
    }
    gist.push("A seat has used a move if it played it at least once while the game was open.".into());
    if figures.moves.iter().any(|own| own.was_bought) {
        gist.push(NOTE_ON_PURCHASES.into());
    }
    let cell = |share: Option<Share>| share.map_or("-".into(), |share| share.to_string());
    let rows = figures.moves.iter().map(|own| row([&own.name, &cell(own.used), &cell(own.score_without)]));
    let bar = |own: &MoveFigures| {
        Some(Bar { label: own.name.replace("the piece ", ""), span: own.used?.into(), color: TEAL })
    };
    let bars: Vec<Bar> = figures.moves.iter().filter_map(bar).collect();
    let section = Section::new("Choices", &["move", "seats that use it", "score without it"], rows);
    let plot =
        if bars.len() > 1 { plots::bars(&bars, "percent of the seats that could use it", None) } else { String::new() };
    Some(Chapter { section: section.with_gist(gist.join(" ")), plot })
}

fn habits(figures: &Figures) -> Option<Chapter> {
    let best = figures.habits.iter().take(MOST_HABITS);
    let rows = best.map(|own| row([&own.habit, &own.seat.unwrap_or("each"), &own.score.games, &own.score]));
    let gist = format!("The best of the ways to play with no thought, against {}.", figures.bot);
    let section = Section::new("Simple strategies", &["strategy", "seat", "games", "score"], rows);
    Some(Chapter { section: section.with_gist(gist), plot: String::new() })
}

fn lengths(figures: &Figures) -> Option<Chapter> {
    let lengths = figures.lengths?;
    let middle_half = format!("{} to {}", lengths.lower_quartile, lengths.upper_quartile);
    let rows = [row([&lengths.shortest, &lengths.median, &middle_half, &lengths.longest])];
    Some(Chapter {
        section: Section::new("Length in moves", &["shortest", "median", "the middle half", "longest"], rows),
        plot: plots::lengths(&figures.games_by_length),
    })
}
