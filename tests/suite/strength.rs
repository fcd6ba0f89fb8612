//! Whole games between the searching bot and the random one.

use crate::support::*;

#[test]
fn it_never_loses_tic_tac_toe() {
    // Random play loses more than a quarter of its games from either seat, so it would pass once in 10^37 times.
    let report = Folder::new()
        .run("playtest tic-tac-toe --bot x=search:300 --bot o=random --rotate --games 300 --seed 1 --json")
        .json();
    assert_eq!(report["wins_by_bot"]["random"], 0);
}

#[test]
fn it_beats_random_to_a_decisive_end_in_every_variant() {
    for variant in variant_names() {
        assert_beats_random("search:4", &variant);
    }
}

/// Wald's sequential test: the bot plays a game on each side, again and again, until the evidence is 100 to 1 for it or
/// against it. A bot that is no better than random passes less than once in 100 times, whichever side the variant
/// favours. Between two sides, eight wins in a row are enough, and a loss only calls for more games.
fn assert_beats_random(bot: &str, variant: &str) {
    let sides = sides(variant);
    let mut games = 0;
    let mut wins = 0;
    loop {
        wins += wins_in_a_round(bot, variant, &sides, games + 1);
        games += sides.len() as i32;
        let evidence = evidence(wins, games, sides.len());
        if evidence > 100.0 {
            return;
        }
        assert!(evidence > 0.01, "{variant}: {bot} has won only {wins} of {games} games");
    }
}

/// How many times as likely a score is for a good bot as for one that wins only its share of the games.
fn evidence(wins: i32, games: i32, sides: usize) -> f64 {
    let likelihood = |win_rate: f64| win_rate.powi(wins) * (1.0 - win_rate).powi(games - wins);
    // The bot wins nearly always in most variants, and about 70% of the time in its worst.
    let if_good = (likelihood(0.97) + likelihood(0.7)) / 2.0;
    let if_random = likelihood(1.0 / sides as f64);
    if_good / if_random
}

/// The seats of each team. Most seats play alone.
fn sides(variant: &str) -> Vec<Vec<String>> {
    if variant == "stratego-ultimate" {
        return vec![vec!["red".into(), "yellow".into()], vec!["blue".into(), "green".into()]];
    }
    let seats = Table::playing(variant).ask("show")["state"]["seats"].take();
    seats.as_array().unwrap().iter().map(|seat| vec![seat.as_str().unwrap().into()]).collect()
}

/// Plays a game on each side at once, each with a seed of its own.
fn wins_in_a_round(bot: &str, variant: &str, sides: &[Vec<String>], first_seed: i32) -> i32 {
    std::thread::scope(|scope| {
        let mut games = Vec::new();
        for (seed, side) in (first_seed..).zip(sides) {
            games.push(scope.spawn(move || wins_game(bot, variant, side, seed)));
        }
        games.into_iter().map(|game| i32::from(game.join().unwrap())).sum()
    })
}

fn wins_game(bot: &str, variant: &str, side: &[String], seed: i32) -> bool {
    let mut line = format!("playtest {variant} --games 1 --max-turns 2000 --trials 0 --seed {seed} --bot all=random");
    for seat in side {
        line += &format!(" --bot {seat}={bot}");
    }
    let report = Folder::new().run(&format!("{line} --json")).json();
    report["wins"][&side[0]] == 1
}
