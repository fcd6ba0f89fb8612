//! The command line: one file for each subcommand.

mod api;
mod balance;
mod bench;
mod check;
mod completions;
mod copy;
mod host;
mod join;
mod list;
mod load;
mod merge;
mod new;
mod output;
mod pack;
mod perft;
mod play;
mod playtest;
mod price;
mod print;
mod resume;
mod review;
mod runs;
mod shard_file;
mod test;
mod train;
mod unpack;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use output::{Done, Output};

const EXAMPLES: &str = include_str!("examples.txt");

/// A sandbox for board-game rules: write a special move in Lua, play it, and find out whether it is fair.
///
/// With no command it opens the REPL with the list of games.
#[derive(Parser)]
#[command(name = "houserules", version, after_help = EXAMPLES, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print JSON, for other programs
    #[arg(long, global = true)]
    json: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open the REPL in a new game
    Play(play::Play),
    /// Open the REPL in a saved game
    Load(load::Load),
    /// Open the last game played at a terminal or hosted, or an earlier one
    Resume(resume::Resume),
    /// Serve a game, for friends to join from a browser or a terminal
    Host(host::Host),
    /// Open the REPL on a seat of a hosted game
    Join {
        /// The link that the host has sent you; with none, it is read from the input
        link: Option<String>,
    },
    /// List the variants, special moves and house rules
    List,
    /// Write a working file to start from, and a scenario for it
    New(new::New),
    /// Copy a bundled script or variant into ./scripts or ./variants
    Copy(copy::Copy),
    /// Print the Lua reference, or the part about a word
    Api { word: Option<String> },
    /// Load, lint and play random games, to find mistakes in scripts
    Check(check::Check),
    /// Run scenario files
    Test(test::Test),
    /// Have bots play many games, and report on them
    Playtest(playtest::Playtest),
    /// Find out whether a game is any good: its flaws, how much skill matters, and games to look at
    Review(review::Review),
    /// Search some options, prices or handicaps for the fairest setting
    ///
    /// Seats without --bot get search:50, or search:10 in a slow game.
    Balance(balance::Balance),
    /// Find what each special move is worth, and what it should cost
    ///
    /// Seats without --bot get search:10.
    Price(price::Price),
    /// Have the bots learn a game for longer, and write a model that a variant can name
    Train(train::Train),
    /// Join the shards of `playtest`, `review` or `price` into one report
    Merge(merge::Merge),
    /// Write one .toml that holds a variant, a special move or a house rule, with its own files
    Pack(pack::Pack),
    /// Write a pack's files into a folder
    Unpack(unpack::Unpack),
    /// Write sheets for playing on paper: the rules, the price list, the board, and counters and cards
    Print(print::Print),
    /// Count the move sequences of a given length
    Perft(perft::Perft),
    /// Measure the speed of uniformly random games on one thread
    Bench(bench::Bench),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn dispatch(command: Option<Command>, out: &Output) -> Done {
    match command {
        None => play::lobby(out),
        Some(Command::Play(play)) => play.run(out),
        Some(Command::Load(load)) => load.run(out),
        Some(Command::Resume(resume)) => resume.run(out),
        Some(Command::Host(host)) => host.run(out),
        Some(Command::Join { link }) => join::run(link, out),
        Some(Command::List) => list::run(out),
        Some(Command::New(new)) => new.run(out),
        Some(Command::Copy(copy)) => copy.run(out),
        Some(Command::Api { word }) => api::run(word.as_deref(), out),
        Some(Command::Check(check)) => check.run(out),
        Some(Command::Test(test)) => test.run(out),
        Some(Command::Playtest(playtest)) => playtest.run(out),
        Some(Command::Review(review)) => review.run(out),
        Some(Command::Balance(balance)) => balance.run(out),
        Some(Command::Price(price)) => price.run(out),
        Some(Command::Train(train)) => train.run(out),
        Some(Command::Merge(merge)) => merge.run(out),
        Some(Command::Pack(pack)) => pack.run(out),
        Some(Command::Unpack(unpack)) => unpack.run(out),
        Some(Command::Print(print)) => print.run(out),
        Some(Command::Perft(perft)) => perft.run(out),
        Some(Command::Bench(bench)) => bench.run(out),
        Some(Command::Completions { shell }) => completions::run(shell, Cli::command()),
    }
}

/// Runs the `houserules` program on this process's arguments, and returns its exit status.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let out = Output::new(cli.json, cli.ascii);
    out.finish(dispatch(cli.command, &out))
}
