//! The flags that go with a variant's name, on the command line and after `play`.

use clap::{Args, Parser};

use crate::base::{Error, Result, paths};
use crate::variant::Recipe;

#[derive(Args, Clone, Default)]
pub struct Flags {
    /// Add a special move or house rule (repeatable, applied in order)
    #[arg(long, value_name = "NAME|PATH")]
    pub with: Vec<String>,
    /// Set an option, or a price as prices.NAME=4 (repeatable)
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub set: Vec<String>,
    /// Fix all chance and all bots
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Give a seat, or `all`, to a bot: easy, normal, hard, level:N, search:N or random (repeatable)
    #[arg(long, value_name = "SEAT=KIND", value_parser = bot)]
    pub bot: Vec<String>,
    /// Look for names in this folder's scripts and variants first (repeatable)
    #[arg(long, value_name = "FOLDER")]
    pub path: Vec<String>,
}

fn setting(flag: &str) -> Result<String, &'static str> {
    if flag.contains('=') { Ok(flag.into()) } else { Err("it is written KEY=VALUE") }
}

fn bot(flag: &str) -> Result<String> {
    flag.rsplit('=').next().unwrap_or(flag).parse::<crate::bots::Bot>().map(|_| flag.into())
}

impl Flags {
    pub fn recipe(&self, variant: &str) -> Recipe {
        Recipe { with: self.with.clone(), set: self.set.clone(), path: self.path.clone(), ..Recipe::named(variant) }
    }

    /// A random seed is short enough to be typed again, and to survive any JSON reader.
    pub fn seed_or_random(&self) -> u64 {
        use std::hash::BuildHasher;
        self.seed.unwrap_or_else(|| std::hash::RandomState::new().hash_one(()) % 1_000_000_000_000)
    }
}

#[derive(Parser)]
#[command(name = "play", no_binary_name = true, disable_help_flag = true, args_override_self = true)]
pub struct Play {
    pub variant: String,
    #[command(flatten)]
    pub flags: Flags,
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn read(arguments: &str) -> Result<Self> {
        if arguments.contains(['“', '”']) {
            return Err(Error::syntax(format!(
                "`play` cannot read this{}",
                crate::base::text::typography_advice(arguments)
            )));
        }
        let words = shlex::split(&paths::with_forward_slashes(arguments))
            .ok_or_else(|| Error::syntax("a quotation mark is not closed"))?;
        let words = words
            .iter()
            .map(|word| if word.starts_with("--") && !word.contains('=') { word.to_lowercase() } else { word.clone() });
        Self::try_parse_from(join_spaced_values(words)).map_err(|error| {
            let complaint = error.to_string();
            let cause = complaint
                .split("\n\nUsage")
                .next()
                .unwrap_or("")
                .trim_start_matches("error: ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            Error::syntax(format!(
                "{cause}; it is written `play VARIANT [--with NAME] [--set KEY=VALUE] [--seed N] [--bot SEAT=KIND]`"
            ))
        })
    }
}

/// Reads `--set size=12 x 12` and `--set line = 3` as one value each.
fn join_spaced_values(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for word in words {
        let is_sign = |letter| "=x×X".contains(letter);
        let stands_alone = word.chars().count() == 1 || word.starts_with('=');
        match &mut joined[..] {
            [.., flag, value]
                if flag == "--set"
                    && !word.starts_with("--")
                    && ((word.starts_with(is_sign) && stands_alone)
                        || value.ends_with('=')
                        || (value.ends_with(is_sign) && word.parse::<u32>().is_ok())) =>
            {
                value.push_str(&word)
            }
            _ => joined.push(word),
        }
    }
    joined
}
