//! The command line: one file for each subcommand, or for a few that belong together.

mod api;
mod check;
mod measure;
mod output;
mod pack;
mod play;
mod playtest;
mod scaffold;
mod test;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use output::{Done, Output};

use crate::repl::catalogue;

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
    Load { file: PathBuf },
    /// Open the last game played at a terminal
    Resume,
    /// List the variants, special moves and house rules
    List,
    /// Write a working file to start from, and a scenario for it
    New(scaffold::New),
    /// Copy a bundled script or variant into ./scripts or ./variants
    Copy(scaffold::Copy),
    /// Print the Lua reference, or the part about a word
    Api { word: Option<String> },
    /// Load, lint and play random games, to find mistakes in scripts
    Check(check::Check),
    /// Run scenario files
    Test(test::Test),
    /// Have bots play many games, and report on them
    Playtest(playtest::Playtest),
    /// Join the shards of a playtest into its report
    Merge(playtest::Merge),
    /// Write one .toml that holds a variant and its own scripts
    Pack(pack::Pack),
    /// Count the move sequences of a given length
    Perft(measure::Perft),
    /// Measure the speed of uniformly random games on one thread
    Bench(measure::Bench),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn dispatch(command: Option<Command>, out: &Output) -> Done {
    match command {
        None => play::lobby(out),
        Some(Command::Play(play)) => play.run(out),
        Some(Command::Load { file }) => play::load(&file, out),
        Some(Command::Resume) => play::resume(out),
        Some(Command::List) => out.reply(catalogue::list(out.screen.text_width())),
        Some(Command::New(new)) => new.run(out),
        Some(Command::Copy(copy)) => copy.run(out),
        Some(Command::Api { word }) => api::run(word.as_deref(), out),
        Some(Command::Check(check)) => check.run(out),
        Some(Command::Test(test)) => test.run(out),
        Some(Command::Playtest(playtest)) => playtest.run(out),
        Some(Command::Merge(merge)) => merge.run(out),
        Some(Command::Pack(pack)) => pack.run(out),
        Some(Command::Perft(perft)) => perft.run(out),
        Some(Command::Bench(bench)) => bench.run(out),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "houserules", &mut script);
            Ok(std::io::stdout().write_all(&script).map(|()| true)?)
        }
    }
}

/// Runs the `houserules` program on this process's arguments, and returns its exit status.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let out = Output::new(cli.json, cli.ascii);
    out.finish(dispatch(cli.command, &out))
}
