//! Where `require` looks.

use crate::support::*;

/// Loads `main.lua` among these files, and loads it again out of a save when they are gone.
#[track_caller]
fn loads(main: &str, files: &[(&str, &str)]) {
    let folder = Folder::with("mine/main.lua", format!("{main}\nrule {{ name = 'main' }}"));
    for (name, text) in files {
        folder.write(&format!("mine/{name}"), text);
    }
    folder.feed("play gomoku --with mine/main.lua", "save g.save").ok();
    std::fs::remove_dir_all(folder.path("mine")).unwrap();
    folder.run("load g.save").ok();
}

#[test]
fn a_tail_call_looks_beside_its_own_file() {
    let files = [("kit/front.lua", "return require 'seven'"), ("kit/seven.lua", "return 7"), ("seven.lua", "return 8")];
    loads("assert(require 'kit.front' == 7 and require 'seven' == 8)", &files);
}

#[test]
fn so_does_a_function_that_another_file_calls() {
    let files = [("kit/lazy.lua", "return function(name) return require(name) end"), ("kit/seven.lua", "return 7")];
    loads("assert(require('kit.lazy')('seven') == 7)", &files);
}

#[test]
fn a_module_is_found_from_the_requiring_scripts_root_and_runs_once() {
    let files =
        [("kit/init.lua", "return require 'kit.parts.box'"), ("kit/parts/box.lua", "return (require 'kit.one')")];
    loads("assert(require 'kit' == require 'kit.one')", &[files[0], files[1], ("kit/one.lua", "return {}")]);
}

#[test]
fn a_module_gets_its_name() {
    let files = [("kit/init.lua", "return require(... .. '.name')"), ("kit/name.lua", "return (...)")];
    loads("assert(require 'kit' == 'kit.name')", &files);
}
