//! What the table promises to a front end that has several clients, or several tables.

use houserules::internals::base::{ErrorKind, Result};
use houserules::internals::state::Seat;
use houserules::internals::table::{Client, Halt, Presence, Reply, Request, Role, Table, completion, driver};

fn send(table: &mut Table, client: &mut Client, line: &str) -> Result<Reply> {
    let request = Request::read(line, table.engine().ok())?;
    table.handle(client, request)
}

fn refusal(table: &mut Table, client: &mut Client, line: &str) -> String {
    send(table, client, line).err().unwrap_or_else(|| panic!("`{line}` was allowed")).message().into()
}

fn table_with(flags: &str) -> (Table, Client) {
    let mut table = Table::new("".as_ref());
    let mut owner = Client::alone(Presence::Program);
    send(&mut table, &mut owner, &format!("play tic-tac-toe --seed 1 {flags}")).unwrap();
    (table, owner)
}

fn guest(role: Role, seat: u8) -> Client {
    Client::seated(role, Some(Seat(seat)))
}

#[test]
fn a_player_moves_only_for_their_own_seat() {
    let (mut table, _) = table_with("");
    let mut first = guest(Role::Player, 0);
    let mut second = guest(Role::Player, 1);
    assert_eq!(refusal(&mut table, &mut second, "place a1"), "it is another seat's move");
    assert_eq!(refusal(&mut table, &mut second, "resign x"), "you may use `resign` only for your own seat");
    send(&mut table, &mut first, "place a1").unwrap();
    assert_eq!(refusal(&mut table, &mut first, "place b2"), "it is another seat's move");
    send(&mut table, &mut second, "place b2").unwrap();
    assert_eq!(table.game().unwrap().len(), 2);
}

#[test]
fn a_watcher_only_looks() {
    let (mut table, _) = table_with("");
    let mut watcher = guest(Role::Watcher, 0);
    for line in ["show", "moves", "why a1", "inspect a1", "log", "rules", "help"] {
        send(&mut table, &mut watcher, line).unwrap();
    }
    for line in ["place a1", "resign", "hint"] {
        assert_eq!(refusal(&mut table, &mut watcher, line), "only a player may do that");
    }
    assert_eq!(table.game().unwrap().len(), 0);
}

#[test]
fn only_the_owner_changes_the_game_or_uses_files() {
    let (mut table, _) = table_with("");
    let mut player = guest(Role::Player, 0);
    let lines = "play x|list|go|as referee|redo|branches|goto 1|save|load|record|export|reload|with x|give|put|\
                 clear all|pile|turn o|rig 1|lua 1|expect turn x|refuse lua 1";
    for line in lines.split('|') {
        assert_eq!(refusal(&mut table, &mut player, line), "only the host may do that", "{line}");
    }
}

#[test]
fn each_client_is_told_once_of_what_others_did() {
    let (mut table, _) = table_with("");
    let mut first = guest(Role::Player, 0);
    let mut second = guest(Role::Player, 1);
    let news = |table: &Table, client: &mut Client| table.update(client, table.viewer(client)).lines;
    send(&mut table, &mut first, "place a1").unwrap();
    assert!(news(&table, &mut first).is_empty());
    assert_eq!(news(&table, &mut second), ["x plays place a1"]);
    assert!(news(&table, &mut second).is_empty());
}

#[test]
fn cancelling_one_table_leaves_another_playing() {
    let (mut stopped, _) = table_with("--bot search:5");
    let (mut other, _) = table_with("--bot search:5");
    stopped.cancel.cancel();
    let play = |table: &mut Table| {
        driver::run_here(table, &mut Client::alone(Presence::Program), |_, _| Result::<()>::Ok(())).unwrap()
    };
    assert!(matches!(play(&mut stopped), Some(Halt::Failed(error)) if error.kind() == ErrorKind::Limit));
    assert!(play(&mut other).is_none());
    assert_eq!(stopped.game().unwrap().len(), 0);
    assert!(other.engine().unwrap().is_over());
}

#[test]
fn a_path_is_completed_a_step_at_a_time_towards_a_legal_end() {
    let mut table = Table::new("".as_ref());
    let mut owner = Client::alone(Presence::Program);
    let setup = ["put c3 black man", "put d4 white man", "put b4 white man", "put f6 white man", "put d6 white man"];
    for line in ["play tests/scenarios/parts/hopping.lua"].into_iter().chain(setup) {
        send(&mut table, &mut owner, line).unwrap();
    }
    let offered = |line| completion::of_line(&table, &owner, line).words.join(" ");
    assert_eq!(offered("jump "), "c3");
    assert_eq!(offered("jump c3 "), "a5 e5");
    assert_eq!(offered("jump c3 e5 "), "c7 g7");
    assert_eq!(offered("jump c3xe5 g"), "g7");
    assert_eq!(offered("jump c3 e5 g7 "), "");
    assert_eq!(offered("jump c3 g7 "), "");
}

#[test]
fn a_task_that_is_dropped_before_it_begins_never_runs_and_spoils_no_other() {
    let (mut table, mut owner) = table_with("--bot x=search:10000000 --set size=9x9");
    let dropped = driver::next_task(&mut table, &owner).unwrap();
    assert!(driver::next_task(&mut table, &owner).is_none());
    send(&mut table, &mut owner, "bot x search:5").unwrap();
    let next = driver::next_task(&mut table, &owner).unwrap();
    let thoughts = [dropped, next].map(|task| table.thinker.think(task));
    assert!(thoughts[0].outcome.as_ref().is_err_and(|error| error.message() == "interrupted"));
    for thought in thoughts {
        driver::take(&mut table, &owner, thought);
    }
    assert!(driver::take_halt(&mut table).is_none());
    assert_eq!(table.game().unwrap().len(), 1);
}
