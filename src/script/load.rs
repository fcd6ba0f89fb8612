//! Starts an interpreter, and runs a variant's scripts in it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::errors::files::Loading;
use super::limits::guard;
use super::prelude::{Prelude, Records};
use super::raw::{self, Kept, Lent, Out, Tag};
use super::runtime::World;
use super::{Interface, Locals, Runtime, Umpire, bind, declare};
use crate::base::{Cancel, Result};
use crate::state::{Seat, State};
use crate::variant::{Library, Node, Source, Variant};

/// The parts of the prelude that make up the standard library.
const LIBRARY: [&str; 5] = [
    include_str!("prelude/keys.lua"),
    include_str!("prelude/tables.lua"),
    include_str!("prelude/strings.lua"),
    include_str!("prelude/basics.lua"),
    include_str!("prelude/modules.lua"),
];

/// Loads a variant. The library comes back knowing every file that was used, even after a failure.
pub fn load(
    variant: &Variant,
    library: &mut Library,
    interface: Interface,
    umpire: Rc<dyn Umpire>,
    cancel: &Cancel,
) -> Result<Rc<Runtime>> {
    let runtime = start(interface, cancel)?;
    let scripts: Vec<&Source> = variant.scripts().collect();
    let declarations = run_scripts(&runtime, &scripts, library)?;
    runtime.begin_work();
    let (schema, rules, constants) = declare::read(&runtime, &declarations, variant, library)?;
    runtime.vm.limit_memory(guard::MEMORY + guard::MEMORY_PER_CELL * schema.grid.area());
    let common = Out::Kept(runtime.vm.metatable(Tag::Game));
    let methods = Out::Kept(runtime.prelude().game_methods);
    let options = Out::Kept(constants.options);
    let vars = Out::object(Tag::GameVars, 0);
    let has_fog = Out::Bool(!rules.hooks.sight.is_empty());
    let with_mover =
        |seat: Seat| runtime.made_by_prelude("with_mover", &[common, methods, seat.into(), options, vars, has_fog]);
    let game_metatables = schema.all_seats().iter().map(with_mover).collect::<Result<_>>()?;
    let schema = Rc::new(schema);
    let state = RefCell::new(State::new(schema.clone(), 0));
    runtime.world.get_or_init(|| World { schema, rules, state, constants, game_metatables, umpire });
    Locals(&runtime).note()?;
    Ok(runtime)
}

/// What a script declares, each as a node whose key is the word that declared it.
pub fn declarations(script: &Source, library: &mut Library, cancel: &Cancel) -> Result<Vec<Node>> {
    Ok(run_scripts(&*start(Interface::PRESENT, cancel)?, &[script], library)?.concat())
}

/// An interpreter in which only the prelude has run.
pub(super) fn start(interface: Interface, cancel: &Cancel) -> Result<Rc<Runtime>> {
    let runtime = Runtime::new(interface.quirks, cancel.clone())?;
    let prelude = run_prelude(&runtime, interface)?;
    runtime.prelude.get_or_init(|| prelude);
    Ok(runtime)
}

fn run_prelude(runtime: &Runtime, interface: Interface) -> Result<Prelude> {
    let core = Out::Kept(raw::library(&runtime.vm, bind::CORE)?);
    let run = |source, args: &[Out]| {
        runtime.protected(Out::Kept(runtime.vm.compile(source)?), args, 1, |results| Ok(results.get(0).keep().ok()))
    };
    let tools = run(include_str!("prelude/tools.lua"), &[core])?.map(Out::Kept).into();
    let shared = [core, tools];
    for part in LIBRARY {
        run(part, &shared)?;
    }
    let _words = run(include_str!("prelude/declarations.lua"), &shared)?;
    let locals = run(include_str!("prelude/locals.lua"), &[])?.map(Out::Kept).into();
    let exports = run(include_str!("prelude/runtime.lua"), &[core, tools, locals])?.expect("it returns a table");
    let functions = by_name(runtime, exports)?;
    let game_methods = bind::install(runtime)?;
    runtime.protected(Out::Kept(functions["finish_try"]), &[Out::Kept(game_methods)], 0, |_| Ok(()))?;
    if let Some(prelude) = interface.prelude {
        let metatables = bind::CLASSES.map(|class| Out::Kept(runtime.vm.metatable(class.tag)));
        run(prelude, &[core, tools, Out::Int(interface.version.into()), Out::List(&metatables)])?;
    }
    let record = |what: &str, names: &[&str]| {
        let names: Vec<Out> = names.iter().map(|&name| name.into()).collect();
        let args = [what.into(), Out::List(&names)];
        runtime.protected(Out::Kept(functions["record"]), &args, 1, |results| results.get(0).keep())
    };
    let records = Records {
        action: record("field of a move called", bind::MOVE_FIELDS)?,
        kind: record("field of a kind called", bind::KIND_FIELDS)?,
        special: record("field of a special move called", bind::SPECIAL_FIELDS)?,
    };
    Ok(Prelude {
        functions,
        game_methods,
        records,
        #[cfg(test)]
        words: _words.expect("it returns a table"),
    })
}

/// Keeps each of a table's functions.
fn by_name(runtime: &Runtime, table: Kept) -> Result<FxHashMap<String, Kept>> {
    let mut functions = FxHashMap::default();
    runtime.vm.with(table, |table| {
        let Lent::Table(table) = table else { return Ok(()) };
        table.each_entry(|name, function| {
            functions.insert(name.text().unwrap_or("").to_owned(), function.keep()?);
            Ok(())
        })
    })?;
    Ok(functions)
}

/// The declarations that each script made, its modules' included.
fn run_scripts(runtime: &Runtime, scripts: &[&Source], library: &mut Library) -> Result<Vec<Vec<Node>>> {
    runtime.files.loading.replace(Some(Loading::new(library.clone())));
    runtime.clues.follows_lines.set(true);
    runtime.watch();
    let declarations = scripts.iter().map(|script| run_script(runtime, script)).collect();
    runtime.clues.follows_lines.set(false);
    runtime.watch();
    runtime.clues.stack.take();
    if let Some(loading) = runtime.files.loading.take() {
        *library = loading.library;
    }
    declarations
}

fn run_script(runtime: &Runtime, script: &Source) -> Result<Vec<Node>> {
    runtime.begin_work();
    runtime.files.run.borrow_mut().push(script.clone());
    runtime
        .call_prelude("run", &bind::chunk(script), |_| Ok(()))
        .map_err(|error| error.at(&script.place.at_line(1)))?;
    let mut loading = runtime.files.loading.borrow_mut();
    Ok(loading.as_mut().map(|loading| std::mem::take(&mut loading.declarations)).unwrap_or_default())
}
