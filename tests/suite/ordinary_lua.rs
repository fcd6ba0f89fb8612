//! Scripts get what Lua would give, or an error that explains.

use crate::support::*;

fn game_with_bag() -> Table {
    Table::playing(&format!("gomoku --with '{}'", project("tests/scenarios/scripting/bag.lua").display()))
}

#[test]
fn what_lua_refuses_is_refused() {
    let mut table = game_with_bag();
    for (code, words) in [
        ("game.vars.bag > 0", "attempt to compare"),
        ("game.vars.bag <= game.vars.bag", "`#list` is a list's length"),
        ("game:cell('a1') < 3", "attempt to compare"),
        ("game.mover > game:cell('a1')", "attempt to compare"),
        ("'bag: ' .. game.vars.bag", "attempt to concatenate a table"),
        ("table.remove({ 1, 2, 3 }, 1.5)", "needs an integer"),
        ("table.insert({ 1, 2, 3 }, 1.5, 0)", "needs an integer"),
        ("table.concat({ 1, 2, 3 }, '', 1.5)", "needs an integer"),
        ("table.move({ 1, 2, 3 }, 1, 2.5, 2)", "needs an integer"),
        ("math.random(2.5)", "needs an integer"),
        ("rawget(game:cell('a1'), 'name')", "needs a table with entries"),
        ("setmetatable(game.vars.bag, {})", "not a variable's table"),
    ] {
        assert_has(&table.refusal(&format!("lua {code}")), words);
    }
}

#[test]
fn what_lua_allows_gives_luas_answer() {
    let mut table = game_with_bag();
    for (code, wanted) in [
        ("table.remove({ 1, 2, 3, 4 }, 4 / 2)", "2"),
        ("table.remove({ 1, 2, 3, 4 }, '3')", "3"),
        ("rawget(game.vars.bag, 2), rawlen(game.vars.bag), rawget(game.vars, 'nothing')", "6 2 nil"),
        ("game:cell('a1') < game:cell('b1'), game.seats[2] <= game.seats[1]", "true false"),
        (r"game.vars.bag = '\xff\0\xfe' return game.vars.bag:byte(1, -1)", "255 0 254"),
        (r"game.vars.bag = { ['\xff'] = 1, ['\xfe'] = 2 } return game.vars.bag['\xff'], game.vars.bag['\xfe']", "1 2"),
    ] {
        assert_eq!(table.value(code), wanted, "{code}");
    }
}

#[test]
fn everyday_patterns_match_in_long_strings() {
    let mut table = Table::playing("gomoku");
    table.ask("lua text = ('red marshal takes scout, '):rep(4000)");
    for (code, wanted) in [
        ("#text:match('^%s*(.-)%s*$')", "99999"),
        ("select(4, text:match('^(%S+)%s+(%S+)%s+(%S+)%s+(%S+)'))", "scout,"),
        ("select(2, text:gsub('(%a+) (%a+) (%a+) (%a+),', '%4'))", "4000"),
        ("local count = 0 for _ in text:gmatch('%s*([^,]+),?') do count = count + 1 end return count", "4001"),
        ("text:find(text:sub(1, 5000), 2, true)", "26 5025"),
    ] {
        assert_eq!(table.value(code), wanted, "{code}");
    }
    assert_has(&table.refusal("lua text:find('.-.-.-!')"), "this pattern takes too long on a string of 100000 bytes");
    assert_has(&table.refusal("lua text:find('[a')"), "malformed pattern");
}

#[test]
fn next_walks_a_large_table_in_the_order_of_pairs() {
    let mut table = Table::playing("gomoku");
    table.ask("lua t = {} for i = 1, 30000 do t['k' .. i] = i end");
    table.ask(
        "lua function keys(...) local all = {} for k in ... do all[#all + 1] = k end return table.concat(all) end",
    );
    assert_eq!(table.value("keys(next, t) == keys(pairs(t))"), "true");
    assert_eq!(table.value("t.k15a, t.k7 = 0, nil return keys(next, t) == keys(pairs(t))"), "true");
    assert_eq!(table.value("local n = 0 for k in next, t do t[k], n = nil, n + 1 end return n, next(t)"), "30000 nil");
}

#[test]
fn a_standard_name_that_is_absent_is_nil_and_explained_where_it_is_used() {
    let mut table = Table::playing("gomoku");
    assert_eq!(table.value("unpack, loadstring, os, jit, math.mod, table.getn"), "nil nil nil nil nil nil");
    for (code, words) in [
        ("unpack({})", "`unpack` is not available to scripts; use `table.unpack`"),
        ("os.time()", "`os` is not available to scripts"),
        ("math.randomseed(1)", "the game's seed fixes all chance"),
        ("local spread = unpack spread({})", "use `table.unpack`"),
        ("unpakc or table.unpack", "unpakc"),
        ("table.inesrt or 1", "did you mean `insert`"),
    ] {
        assert_has(&table.refusal(&format!("lua {code}")), words);
    }
}

#[test]
fn an_error_inside_a_bundled_verb_points_at_the_users_line() {
    for body in [
        "apply = function(game)\n game:travel(nil, game:cell('a5')) end",
        "\napply = function(game) return game:travel(nil, game:cell('a5')) end",
        "apply = function(game) game:travel(game:cell('a4').piece, game:cell('a5')) end,\n\
         wrap = { travel = function(_, inner, _, to) return inner(nil, to) end }",
    ] {
        let folder = Folder::with("s.lua", format!("special {{ name = 'slip', {body} }}"));
        let lines = "put a4 red scout\ngive red slip\nturn red play\nslip";
        let error = &folder.ask("play stratego --with s.lua", lines)[3]["error"];
        assert!(error["file"] == "s.lua" && error["line"] == 2, "{error}");
        assert_has(&error.to_string(), "fights.lua");
    }
}
