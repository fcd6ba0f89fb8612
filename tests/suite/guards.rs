//! Broken and hostile scripts: each gets a message with file and line, and the game goes on unchanged.

use std::time::{Duration, Instant};

use crate::support::*;

/// The promise is two seconds; a busy machine gets more.
const DEADLINE: Duration = Duration::from_secs(15);

const RUNAWAYS: &[&str] = &[
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "local function f() pcall(f) f() end f()",
    "local function f() return f() + 1 end f()",
    "setmetatable({}, { __gc = function() while true do end end })",
    "local x <close> = setmetatable({}, { __close = function() while true do end end })",
    "local m = {} local t = setmetatable({}, m) m.__close = function() while true do end end local x <close> = t",
    "string.find(('a'):rep(200), ('a*'):rep(30) .. 'b')",
    "local s = ('a'):rep(1e6) s:find('.-.-b')",
    "local s = ('a'):rep(40) s:gsub(('a?'):rep(40) .. s, '')",
    "local s = (''):rep(1 << 50)",
    "table.move({}, 1, 1 << 50, 2)",
    "local t = {} for i = 60, 0, -1 do t[1 << i] = 1 end table.insert(setmetatable(t, { __len = function() return 1 << 60 end }), 1, 1)",
    "table.concat(setmetatable({}, { __index = function() return '' end }), '', 1, 1 << 50)",
    "local s = '' while true do s = s .. 'x' end",
    "local s = 'x' while true do s = s .. s end",
    "local t = {} while true do t[#t + 1] = {} end",
    "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e6) .. i end",
    "local s = ('x'):rep(1.6e7) while true do s:upper() end",
    "local s, t = ('x'):rep(1e6), {} for i = 1, 20 do t[s .. i] = i end while true do for _ in pairs(t) do end end",
    "local s = string.pack('c1000000000', '')",
    "while true do print('x') end",
    "error(setmetatable({}, { __tostring = function() while true do end end }))",
];

const ESCAPES: &[&str] = &[
    "io.open('secret.txt')",
    "os.getenv('HOME')",
    "load('return 1')",
    "loadfile('secret.txt')",
    "dofile('secret.txt')",
    "debug.getinfo(1)",
    "coroutine.wrap(print)",
    "package.loadlib('a', 'b')",
    "rawset({}, 1, 1)",
    "xpcall(print, print)",
    "string.dump(print)",
    "require 'io'",
    "require '../secret'",
    "require '/secret'",
    "require 'secret.txt'",
    "string.rep = nil",
    "getmetatable('').__index.rep = nil",
    "forgotten_local = 1",
    "local x = ('%p'):format({})",
];

const MISUSES: &[&str] = &[
    "local t = {} t.t = t game.vars.box = t",
    "local t = {} for i = 1, 40 do t = { t, t } end game.vars.box = t",
    "game.vars.box = print",
    "game.vars.bxo = 1",
    "while true do game.vars.box = { ('x'):rep(1000) } end",
    "while true do game:say('%s', 'x') end",
    "while true do game:put('a1', nil, 'stone') end",
    "while true do game:cells() end",
    "local piece = game:put('a1', nil, 'stone') piece:remove() piece:move(game:cell('a2'))",
    "game.round = 3",
    "game.options.line = 1",
];

fn timed(folder: &Folder, args: &str, input: &str) -> Ran {
    let started = Instant::now();
    let mut command = folder.command(if cfg!(target_os = "linux") { "sh" } else { BINARY });
    if cfg!(target_os = "linux") {
        command.args(["-c", r#"ulimit -v 1000000; exec "$0" "$@""#, BINARY]);
    }
    command.args(args.split(' '));
    let ran = Folder::finish(command, input);
    assert!(started.elapsed() < DEADLINE, "{args} took {:?}", started.elapsed());
    ran
}

/// `keys` has the code on its second line; `line` sets it off.
fn is_survived(keys: &str, line: &str) {
    let folder = Folder::with("bad.lua", format!("special {{ name = 'bad', vars = {{ box = 0 }},\n{keys}\n}}"));
    folder.write("secret.txt", "return 1");
    let ran = timed(
        &folder,
        "play tic-tac-toe --with bad.lua --json",
        &format!("give x bad\nturn x play\nas referee\nlog\nlua game:count()\n{line}\nlog\nlua game:count()"),
    );
    let answers: Vec<serde_json::Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.len(), 8, "{keys}: {}{}", ran.out, ran.err);
    assert!(answers[5]["error"]["file"] == "bad.lua" && answers[5]["error"]["line"] == 2, "{keys}: {}", answers[5]);
    assert_eq!(answers[3..5], answers[6..], "{keys}");
}

#[test]
fn at_load_time() {
    for code in RUNAWAYS.iter().chain(ESCAPES) {
        let folder = Folder::with("bad.lua", format!("rule {{ name = 'bad' }}\n{code}"));
        assert_has(&timed(&folder, "play tic-tac-toe --with bad.lua", "").failure(), "bad.lua:2");
    }
}

#[test]
fn in_an_effect() {
    for code in RUNAWAYS.iter().chain(ESCAPES).chain(MISUSES) {
        is_survived(&format!("apply = function(game) game:put('b2', 'x', 'stone') {code} end"), "bad");
    }
}

#[test]
fn in_every_kind_of_callback() {
    let callbacks = [
        ("check = F", "moves"),
        ("precheck = F", "why bad"),
        ("args = { arg.choice('word', F) }", "bad x"),
        ("forbid = { any = F }", "a1"),
        ("after = { place = F }", "a1"),
        ("on = { enter = F }", "a1"),
        ("on = { turn_end = F }", "a1"),
        ("ending = F", "a1"),
        ("wrap = { destroy = F }, apply = function(game) game:destroy(game:cell('a1')) end", "bad"),
        ("status = F", "show"),
        ("describe = F", "inspect a1"),
        ("evaluate = F", "hint"),
        ("promising = F", "hint"),
        ("imagine = F", "hint"),
    ];
    for (keys, line) in callbacks {
        for code in [RUNAWAYS[1], RUNAWAYS[3], RUNAWAYS[15]] {
            is_survived(&keys.replace('F', &format!("function() {code} end")), line);
        }
    }
}

#[test]
fn rules_that_set_each_other_off_are_stopped() {
    for keys in [
        "wrap = { destroy = function(game, _, cell) game:destroy(cell) end }, after = { any = function(game) game:destroy(game:cell('a1')) end }",
        "on = { enter = function(game, piece, cell) piece:move(game:cell(cell.row == 1 and 'a2' or 'a1')) end }",
        "on = { destroyed = function(game, _, cell) game:put(cell, 'x', 'stone') game:destroy(cell) end }, after = { any = function(game) game:destroy('a1') end }",
        "on = { round_end = function(game) game:skip('x') game:skip('o') end, turn_end = function(game) game:skip('o') end }",
        "forbid = { place = function(game) game:can_move(game.mover) end }",
    ] {
        is_survived(keys, "a1");
    }
}

#[test]
fn a_check_cannot_change_the_game_or_roll() {
    for code in
        ["game:put('a1', 'x', 'stone')", "game.vars.box = 1", "game:coin()", "math.random(6)", "game:win(game.mover)"]
    {
        is_survived(&format!("check = function(game) {code} end"), "bad");
    }
}

#[test]
fn inside_playtest_and_bots() {
    let folder = Folder::with(
        "bad.lua",
        "rule { name = 'bad',\n after = { any = function(game) while game.round > 1 do end end } }",
    );
    for bot in ["random", "search:20"] {
        assert_has(
            &timed(&folder, &format!("playtest gomoku --with bad.lua --bot {bot} --jobs 2"), "").failure(),
            "bad.lua:2",
        );
    }
    let ran = timed(&folder, "play gomoku --with bad.lua --bot white=search:20", "h8\nexpect h8 black stone");
    assert!(ran.err.contains("bad.lua:2") && !ran.err.contains("expected"), "{}", ran.err);
}

#[test]
fn every_binding_takes_any_arguments_without_failing_inside() {
    let folder = Folder::new();
    let entries = folder.run("api --json").json()["entries"].take();
    let names = entries.as_array().unwrap().iter().filter_map(|entry| entry["name"].as_str());
    let mut lines = vec![
        "lua cell, seat, pile = game:cell('e5'), game.mover, game:pile('red.hand') gone = game:put(cell, seat, 'scout') gone:remove() piece = game:put(cell, seat, 'spy')".to_owned(),
        "lua loop = {} loop[1] = loop odd = { n = 20, nil, true, -1, 0, 1, 1 << 62, 0 / 0, 1e300, '', 'n', 'scout', '\\xff', {}, loop, print, cell, seat, gone, pile, game }".into(),
        "lua function try(f, this) for i = 1, odd.n do for j = 1, odd.n do local _, e = pcall(f, this, odd[i], odd[j], odd[(i + j) % odd.n]) assert(not tostring(e):find('inside houserules', 1, true), e) end end end".into(),
    ];
    for (owner, method) in names
        .filter_map(|name| name.split_once(':'))
        .filter(|(owner, _)| ["game", "cell", "piece", "seat", "pile"].contains(owner))
    {
        lines.extend(
            [owner, "gone", "nil"]
                .map(|this| format!("lua try({owner}.{method}, {this}) game.vars.battle = nil\nundo")),
        );
    }
    let answers = folder.ask("play stratego-cards --with landmine", &lines.join("\n"));
    assert!(answers.len() > 500);
    for answer in &answers {
        assert_eq!(answer["ok"], true, "{answer}");
    }
}

#[cfg(unix)]
#[test]
fn a_suspended_process_does_not_stop_a_script() {
    let work = "rule { name = 'r', after = { place = function() for _ = 1, 2e7 do end end } }";
    let folder = Folder::with("r.lua", work);
    // Once it has answered, it is stopped for more than a second in all, with too little time in between to finish a
    // move.
    let script = r#"printf 'a%s\n' 1 2 3 4 5 6 7 8 >moves; "$0" play gomoku --with r.lua --json <moves >answers &
        until [ -s answers ]; do sleep 0.01; done
        for _ in 1 2 3 4 5; do kill -STOP $!; sleep 0.6; kill -CONT $!; sleep 0.005; done; wait $!"#;
    let mut command = folder.command("sh");
    command.args(["-c", script, BINARY]);
    Folder::finish(command, "").ok();
    assert_eq!(folder.read("answers").matches(r#""ok":true"#).count(), 8);
}

#[test]
fn a_playtest_does_not_depend_on_how_many_threads_share_the_processors() {
    let work = "rule { name = 'r', on = { finish = function() for _ = 1, 2e7 do end end } }";
    let folder = Folder::with("r.lua", work);
    let playtest = |jobs| {
        folder.run(&format!("playtest tic-tac-toe --with r.lua --bot random --games 48 --seed 1 --json --jobs {jobs}"))
    };
    assert_eq!(playtest(48).json(), playtest(1).json());
}
