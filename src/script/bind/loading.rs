//! What the prelude needs from Rust: taking declarations, finding modules and printing.

use super::{common, strings, turns, vars};
use crate::base::{Error, Place, Result, text};
use crate::script::calls::show::show;
use crate::script::calls::{convert, nodes};
use crate::script::cost;
use crate::script::raw::{Call, Given, Lent, Member, Out, too_many_arguments};
use crate::state::{Data, Value};
use crate::variant::{Precedence, Source};

const MOST_DECLARATIONS: usize = 2000;

/// Scripts cannot reach these.
pub const CORE: &[Member] = &[
    ("declare", declare),
    ("find_module", find_module),
    ("unknown", unknown),
    ("too_many_arguments", |call| Err(too_many_arguments(call.text(0)?, call.steps(1)? as usize))),
    ("print", print),
    ("next", vars::next_entry),
    ("roll", turns::roll),
    ("show", |call| call.give(show(call.runtime, call.args.get(0)).as_str())),
    ("is_sandboxed", |call| call.give(call.runtime.is_sandboxed.get())),
    ("is_absent", |call| call.give(call.runtime.clues.absent_names.read(call.text(0)?))),
    ("cell", |call| call.give(call.cell(0)?)),
    ("bundled_caller", bundled_caller),
    ("precedes", common::precedes),
    ("rehearse", strings::rehearse),
    ("csv", strings::csv),
    ("pause_meter", pause_meter),
    ("resume_meter", resume_meter),
];

fn pause_meter(call: &Call) -> Result<Given> {
    call.runtime.meter.is_paused.set(true);
    Given::NOTHING
}

/// Its argument is how many keys were compared meanwhile.
fn resume_meter(call: &Call) -> Result<Given> {
    call.runtime.meter.add(call.steps(0)? as usize * cost::ENTRY);
    call.runtime.resume_meter();
    // A loop that keeps coming here never lets the hook's count run out.
    call.runtime.check_deadline()?;
    Given::NOTHING
}

/// The name of the file that is running, if it is a bundled one or a copy in its place.
fn bundled_caller(call: &Call) -> Result<Given> {
    let files = &call.runtime.files;
    let running = files.places_of(call.runtime.vm.running_lines(1)).pop();
    let is_bundled = |place: &&Place| {
        files.run.borrow().iter().any(|file| file.place.file == place.file && file.precedence != Precedence::Own)
    };
    call.give(running.as_ref().filter(is_bundled).map(|place| &*place.file))
}

fn too_late(word: &str) -> Error {
    Error::script(format!("`{word}` works only while scripts load; put it at the top level of the file"))
}

fn declare(call: &Call) -> Result<Given> {
    let runtime = call.runtime;
    let word = call.text(0)?;
    let fields = call.args.get(1);
    if !matches!(fields, Lent::Table(_)) {
        return Err(Error::script(format!("`{word}` takes a table, as in `{word} {{ name = … }}`")));
    }
    let mut loading = runtime.files.loading.borrow_mut();
    let declarations = &mut loading.as_mut().ok_or_else(|| too_late(word))?.declarations;
    if declarations.len() >= MOST_DECLARATIONS {
        return Err(Error::limit(format!("a script may make at most {MOST_DECLARATIONS} declarations")));
    }
    let place = runtime.files.places_of(runtime.vm.running_lines(1)).pop();
    declarations.push(nodes::read(runtime, fields, word, place)?);
    runtime.check_deadline()?;
    Given::NOTHING
}

/// Takes a module's name, and the key of the file that asks for it. Without that, it is the file that is running.
fn find_module(call: &Call) -> Result<Given> {
    let runtime = call.runtime;
    let name = call.args.get(0).text().ok_or_else(|| Error::script("`require` takes a module's name"))?;
    let mut loading = runtime.files.loading.borrow_mut();
    let mut files = runtime.files.run.borrow_mut();
    let loading = loading.as_mut().ok_or_else(|| too_late("require"))?;
    let running = runtime.vm.running_lines(1).pop();
    let is_asker = |file: &&Source| match call.args.get(1).text() {
        Some(key) => file.key == key,
        None => running.as_ref().is_some_and(|(chunk, _)| chunk[1..] == *file.place.file),
    };
    let from = files.iter().find(is_asker).or(files.last()).ok_or_else(|| too_late("require"))?.clone();
    let mut requirers = loading.requirers.get(&from.key).cloned().unwrap_or_default();
    let found = loading.library.module(name, &from, &requirers)?;
    // The same file may be reached by name and by path, and must run once.
    let module = files.iter().find(|file| file.is_same_file(&found)).cloned().unwrap_or_else(|| {
        requirers.insert(0, from);
        loading.requirers.insert(found.key.clone(), requirers);
        files.push(found.clone());
        found
    });
    call.give_all(&chunk(&module))
}

fn unknown(call: &Call) -> Result<Given> {
    let names = convert::list(call.runtime, call.args.get(2), "names")?;
    let names =
        names.iter().filter_map(|name| if let Data::Plain(Value::Text(name)) = name { Some(name) } else { None });
    Err(Error::script(text::unknown(call.text(0)?, &show(call.runtime, call.args.get(1)), names)))
}

fn print(call: &Call) -> Result<Given> {
    call.runtime.output.print(|| show(call.runtime, call.args.get(0)));
    Given::NOTHING
}

/// A file as `modules.lua` runs it: its key, its name and its text.
pub fn chunk(script: &Source) -> [Out<'_>; 3] {
    [script.key.as_str().into(), (&*script.place.file).into(), (&*script.place.text).into()]
}
