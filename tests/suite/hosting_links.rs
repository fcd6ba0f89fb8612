//! The address of a hosted table, and the ways in which its links travel.

use std::net::TcpListener;

use crate::hosted::*;
use crate::support::*;

#[test]
fn a_free_port_is_taken_if_the_usual_one_is_busy() {
    // If this fails, something else has the port, which does as well.
    let _usual = TcpListener::bind("127.0.0.1:4040");
    let folder = Folder::new();
    let host = Host::run(&folder, "host tic-tac-toe");
    assert!(!host.address().ends_with(":4040"));
    host.guest("x").ask("a1");
    let asked_for = format!("host tic-tac-toe --port {}", host.address().rsplit(':').next().unwrap());
    assert_has(&folder.run(&asked_for).failure(), "cannot listen on");
}

#[test]
fn links_begin_as_friends_will_use_them() {
    let folder = Folder::new();
    let starts = [
        ("https://games.example", "https://games.example/#"),
        ("HTTP://games.example:8080/club/", "http://games.example:8080/club/#"),
        ("https://games.example/club?pass=1", "https://games.example/club/?pass=1#"),
    ];
    for (url, start) in starts {
        let mut host = Host::start(&folder, &format!("tic-tac-toe --url {url}"));
        assert!(host.link("x").starts_with(start), "{}", host.link("x"));
        let links = host.ask("links")["links"].take();
        host.quit();
        assert_eq!(Host::run(&folder, "resume --port 0").links, links);
    }
    assert!(Host::run(&folder, "resume --port 0 --url http://other.example").link("x").contains("other.example/#"));
    for wrong in ["games.example", "ftp://games.example", "https://"] {
        assert_has(&folder.run(&format!("host chess --url {wrong}")).err, "such as https://games.example/");
    }
}

#[test]
fn join_takes_a_link_that_has_gained_a_query_string_and_one_that_is_typed() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let link = host.link("x");
    for changed in [link.replace('#', "?from=chat&a=/b#"), link.replace("/#", "?x=1#"), format!("{link}?utm=1&b=2")] {
        assert_has(&folder.feed(&format!("join '{changed}'"), "show").ok(), "x to move");
    }
    assert_has(&folder.feed("join", format!("{link}\nb2\nshow")).ok(), "o to move");
}

#[cfg(target_os = "linux")]
#[test]
fn the_key_does_not_stay_on_the_command_line_of_join() {
    let folder = Folder::new();
    let host = Host::start(&folder, "tic-tac-toe");
    let mut command = folder.command(BINARY);
    command.args(["join", host.link("x"), "--json"]).stdin(std::process::Stdio::piped());
    let mut joined = command.spawn().unwrap();
    let mut watcher = host.guest("watch");
    wait_until("x has joined", || watcher.ask(":follow")["table"]["seats"][0]["connected"] == true);
    let command_line = std::fs::read_to_string(format!("/proc/{}/cmdline", joined.id())).unwrap();
    joined.kill().unwrap();
    joined.wait().unwrap();
    assert!(command_line.ends_with("\0join\0--json\0"), "{command_line:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn open_leads_the_browser_to_the_hosts_own_link_through_a_file_that_only_they_can_read() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with("bin/xdg-open", "#!/bin/sh\necho \"$@\" >>errors");
    std::fs::set_permissions(folder.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    for (flags, name) in [("", "watch"), ("--seat o", "o"), ("--bot o=easy", "x")] {
        folder.write("errors", "");
        let mut command = folder.command(BINARY);
        command.args(format!("host tic-tac-toe --port 0 --json --open {flags}").split_whitespace());
        command.env("PATH", folder.path("bin"));
        let first: serde_json::Value =
            serde_json::from_str(Folder::finish(command, "quit").ok().lines().next().unwrap()).unwrap();
        wait_for_error(&folder, ".html\n");
        let door = folder.read("errors").trim_end().to_owned();
        assert_has(&folder.read(&door), first["links"][name].as_str().unwrap());
        assert_eq!(folder.path(&door).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
