//! How each language of block is run.
//!
//! - `lua`, `toml` and `text` blocks are files, named by a comment on their first line; so is a `play` block that has one.
//! - `play` blocks are scenarios.
//! - `repl` and `json` blocks are sessions: what follows a prompt is typed, and the rest must be printed, in order.
//! - `sh` blocks are run, with fewer games. A game is hosted on loopback, and only until it has been joined.
//! - `socket` blocks begin with a command that hosts a game. What follows a prompt is sent, and the rest must come back.
//! - The `nginx` block needs nginx, so `tests/browser` runs that.

use crate::block::Block;
use crate::hosted::Host;
use crate::support::*;

/// Stand-ins for programs that the examples use, and a `houserules` that does less work.
const SHELL: &str = r#"set -e
houserules() {
  case "$1" in
    host) set -- $(echo "$*" | sed 's/ --open//; s/0[.]0[.]0[.]0/127.0.0.1/'); echo quit | "$HOUSERULES" "$@" --port 0; return ;;
    join) echo show | "$HOUSERULES" join "$LINK"; return ;;
  esac
  case "$*" in *"--games "*) ;; playtest*|price*|review*|balance*) set -- "$@" --games 4 ;; esac
  case "$*" in *--bot*) ;; playtest*|price*|review*|balance*) set -- "$@" --bot search:2 ;; esac
  for word; do
    case "$before" in --games) word=4 ;; --seconds) word=0.01 ;; esac
    before=$word; shift; set -- "$@" "$word"
  done
  "$HOUSERULES" "$@"
}
cargo() { if [ "$1" = run ]; then shift 3; houserules "$@"; else grep -qF "cargo $1" "$PROJECT/.ci/run"; fi; }
parallel() { job=$1; shift 2; for part; do eval "$(printf %s "$job" | sed "s/{}/$part/g")"; done; }
ssh() { case "$*" in *"-L $PORT:127.0.0.1:$PORT "*) ;; *) false ;; esac; }
PORT=$("$HOUSERULES" help host | sed -n 's/.*default: \([0-9]*\)].*/\1/p')
sbatch() { for SLURM_ARRAY_TASK_ID in $(seq "${2##*-}"); do eval "$4"; done; }
"#;

pub fn run(folder: &Folder, block: &Block) {
    let text = &block.text;
    match (block.language.as_str(), block.file_name()) {
        ("play", Some(name)) => {
            folder.write(name, text);
            folder.run(&format!("test {name}")).ok();
        }
        ("play", None) => folder.scenario(text),
        ("repl", _) => run_session(folder, "", text),
        ("json", _) => run_session(folder, "--json", text),
        ("socket", _) => run_socket(folder, text),
        ("sh", _) => run_shell(folder, text),
        ("nginx", _) => assert_has(&source(&project("tests/browser/proxy.test.mjs")), "```nginx"),
        _ => panic!("no test knows how to run this block"),
    }
}

/// Writes what a block leaves for later examples: the file that it is, or those that it records, saves or trains.
/// Whether the block is right is for its own test to say.
pub fn leave_files(folder: &Folder, block: &Block) {
    if let Some(name) = block.file_name() {
        folder.write(name, &block.text);
    }
    let writes = |line: &str| line.starts_with("record ") || line.starts_with("save ");
    if block.language == "repl" && block.text.lines().filter_map(typed).any(writes) {
        type_session(folder, "", &block.text);
    }
    if let Some(flags) = block.text.strip_prefix("houserules train ") {
        folder.run(&format!("train {}", flags.trim_end()));
    }
}

/// What follows the prompt, if a line has one.
fn typed(line: &str) -> Option<&str> {
    let (prompt, rest) = line.split_once("> ")?;
    prompt.chars().all(char::is_lowercase).then_some(rest)
}

/// Returns all that is printed, errors included.
fn type_session(folder: &Folder, args: &str, block: &str) -> String {
    let input: String = block.lines().filter_map(typed).map(|line| format!("{line}\n")).collect();
    let mut command = folder.command("sh");
    command.args(["-c", &format!(r#"COLUMNS=80 "$0" {args} 2>&1"#), BINARY]);
    Folder::finish(command, input).out
}

fn run_session(folder: &Folder, args: &str, block: &str) {
    let out = type_session(folder, args, block);
    let mut printed = out.lines();
    for line in block.lines().filter(|line| typed(line).is_none()) {
        let pieces: Vec<&str> = line.trim_end().split('…').collect();
        assert!(printed.any(|found| pieces.iter().all(|piece| found.contains(piece))), "expected {line:?} in:\n{out}");
    }
    assert_eq!(count_failures(&out), count_failures(block), "{out}");
}

fn count_failures(text: &str) -> usize {
    let starts = ["error:", "refused:", r#"{"ok":false"#];
    text.lines().filter(|line| starts.iter().any(|start| line.starts_with(start))).count()
}

fn run_socket(folder: &Folder, block: &str) {
    let (command, lines) = block.split_once('\n').unwrap();
    let host = Host::run(folder, &format!("{command} --port 0"));
    let mut guest = host.knock();
    for line in lines.lines() {
        match line.split_once("> ").filter(|_| !line.starts_with('{')) {
            Some((seat, "KEY")) => guest.post(host.key(seat)),
            Some((_, typed)) => guest.post(typed),
            None => {
                let found = guest.next().unwrap().to_string();
                for piece in line.split('…') {
                    assert_has(&found, piece);
                }
            }
        }
    }
}

fn run_shell(folder: &Folder, block: &str) {
    let mut command = folder.command("sh");
    command.args(["-c", &format!("{SHELL}{block}")]);
    command.env("HOUSERULES", BINARY);
    command.env("PROJECT", project(""));
    let host = block.contains("houserules join").then(|| Host::start(folder, "tic-tac-toe"));
    if let Some(host) = &host {
        command.env("LINK", host.link("x"));
    }
    Folder::finish(command, "").ok();
}
