//! Runs every fenced example in the README and the docs, each page in a folder of its own.
//!
//! - `lua`, `toml` and `text` blocks are files, named by a comment on their first line; so is a `play` block that has one.
//! - `play` blocks are scenarios.
//! - `repl` and `json` blocks are sessions: what follows a prompt is typed, and the rest must be printed, in order.
//! - `sh` blocks are run, with fewer games. A game is hosted on loopback, and only until it has been joined.
//! - `socket` blocks begin with a command that hosts a game. What follows a prompt is sent, and the rest must come back.
//! - The `nginx` block needs nginx, so `tests/browser` runs that.

use std::path::Path;

use crate::hosted::Host;
use crate::support::*;

/// Stand-ins for programs that the examples use, and a `houserules` that does less work.
const SHELL: &str = r#"set -e
houserules() {
  case "$1" in
    host) set -- $(echo "$*" | sed 's/ --open//; s/0[.]0[.]0[.]0/127.0.0.1/'); echo quit | "$HOUSERULES" "$@" --port 0; return ;;
    join) echo show | "$HOUSERULES" join "$LINK"; return ;;
  esac
  case "$*" in *--games*) ;; playtest*|price*) set -- "$@" --games 4 ;; esac
  case "$*" in *--bot*) ;; playtest*|price*) set -- "$@" --bot search:2 ;; esac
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

fn file_name(block: &str) -> Option<&str> {
    let name = block.lines().next()?.strip_prefix(['#', '-'])?.trim_start_matches(['-', ' ']);
    (name.contains('.') && !name.contains(' ') && !name.ends_with('.')).then_some(name)
}

fn run_session(folder: &Folder, args: &str, block: &str) {
    let typed = |line: &str| {
        line.split_once("> ")
            .filter(|(prompt, _)| prompt.chars().all(char::is_lowercase))
            .map(|(_, typed)| format!("{typed}\n"))
    };
    let mut command = folder.command("sh");
    command.args(["-c", &format!(r#"COLUMNS=80 "$0" {args} 2>&1"#), BINARY]);
    let out = Folder::finish(command, block.lines().filter_map(typed).collect::<String>()).out;
    let mut printed = out.lines();
    for line in block.lines().filter(|line| typed(line).is_none()) {
        let pieces: Vec<&str> = line.trim_end().split('…').collect();
        assert!(printed.any(|found| pieces.iter().all(|piece| found.contains(piece))), "expected {line:?} in:\n{out}");
    }
    let failures = |text: &str| {
        text.lines()
            .filter(|line| ["error:", "refused:", r#"{"ok":false"#].iter().any(|start| line.starts_with(start)))
            .count()
    };
    assert_eq!(failures(&out), failures(block), "{out}");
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
                line.split('…').for_each(|piece| assert_has(&found, piece));
            }
        }
    }
}

fn run_page(page: &Path) {
    let (folder, text) = (Folder::new(), std::fs::read_to_string(page).unwrap());
    for (language, block) in text.split("```").skip(1).step_by(2).map(|fenced| fenced.split_once('\n').unwrap()) {
        println!("{}:\n{block}", page.display());
        match (language, file_name(block)) {
            ("lua" | "toml" | "text", Some(name)) => folder.write(name, block),
            ("play", Some(name)) => {
                folder.write(name, block);
                folder.run(&format!("test {name}")).ok();
            }
            ("play", None) => folder.scenario(block),
            ("repl", _) => run_session(&folder, "", block),
            ("json", _) => run_session(&folder, "--json", block),
            ("socket", _) => run_socket(&folder, block),
            ("nginx", _) => assert_has(&source(&project("tests/browser/proxy.test.mjs")), "```nginx"),
            ("sh", _) => {
                let mut command = folder.command("sh");
                let host = block.contains("houserules join").then(|| Host::start(&folder, "tic-tac-toe"));
                command.envs(host.iter().map(|host| ("LINK", host.link("x"))));
                command.args(["-c", &format!("{SHELL}{block}")]).env("HOUSERULES", BINARY).env("PROJECT", project(""));
                Folder::finish(command, "").ok();
            }
            _ => panic!("no test knows how to run this block"),
        }
        let is_used = |name: &str| text.matches(Path::new(name).file_stem().unwrap().to_str().unwrap()).count() > 1;
        assert!(language == "play" || file_name(block).is_none_or(is_used), "no later example uses this file");
    }
    for link in
        text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()).filter(|link| !link.contains("://"))
    {
        assert!(page.with_file_name(link).exists(), "{}: {link}", page.display());
    }
}

#[test]
fn every_example_runs() {
    run_page(&project("README.md"));
    files_below(&project("docs"), "md").iter().for_each(|page| run_page(page));
}

#[test]
fn the_reference_is_what_api_prints() {
    let entries = Folder::new().run("api --json").json()["entries"].take();
    let mut wanted = String::from(
        "# Lua reference\n\nEvery name in the interface, as `houserules api` prints it. [Scripting](scripting.md) explains how they fit together.\n",
    );
    let mut section = "";
    for entry in entries.as_array().unwrap() {
        let field = |name: &str| entry[name].as_str().unwrap();
        if std::mem::replace(&mut section, field("section")) != section {
            wanted += &format!("\n## {section}\n\n| Name | Meaning |\n|---|---|\n");
        }
        wanted += &format!(
            "| `{}` | {} |\n",
            format!("{}{}", field("name"), field("shape")).replace('|', "\\|"),
            field("help")
        );
    }
    let path = project("docs/lua-reference.md");
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == wanted, "run this test with UPDATE_REFERENCE=1");
}

#[test]
fn the_manual_has_every_command() {
    let (help, manual) = (
        Folder::new().feed("", "help").ok(),
        ["docs/playing.md", "docs/scenarios.md"].map(|page| std::fs::read_to_string(project(page)).unwrap()).concat(),
    );
    for command in help
        .split("Tab completes")
        .nth(1)
        .unwrap()
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
    {
        assert!(manual.contains(&format!("`{command}")), "{command}");
    }
}
