//! Starts an interpreter, and runs a variant's scripts in it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bind::{self, Records};
use super::raw::{Call, Frame, Given, Kept, Lent, Member, Out, Tag, Vm};
use super::{Host, Power, Stance, World, declare, guard};
use crate::base::{Error, Result, text};
use crate::state::{Data, Generator, Seat, State, Value};
use crate::variant::{Library, Node, Source, Variant};

const MOST_DECLARATIONS: usize = 2000;
const MOST_PRINTED_LINES: usize = 200;

/// What the prelude's Lua gives back.
pub(super) struct Prelude {
    functions: FxHashMap<String, Kept>,
    /// The set of words that scripts declare things with.
    #[cfg(test)]
    pub words: Kept,
    pub game_methods: Kept,
    pub records: Records,
}

pub(super) struct Loading {
    library: Library,
    declarations: Vec<Node>,
}

fn keep(lent: Lent) -> Result<Kept> {
    match lent {
        Lent::Table(value) | Lent::Function(value) => value.keep(),
        other => Err(Error::script(format!("the prelude gave {}", other.type_name()))),
    }
}

impl Host {
    /// Loads a variant. The library comes back knowing every file that was used, even after a failure.
    pub fn load(variant: &Variant, library: &mut Library, seed: u64) -> Result<Rc<Self>> {
        let host = Self::blank()?;
        let scripts: Vec<&Source> = [&variant.game].into_iter().chain(&variant.addons).collect();
        let declarations = host.run_scripts(&scripts, library)?;
        host.begin_work();
        let (schema, rules) = declare::read(&host, &declarations, variant)?;
        host.vm.limit_memory(guard::MEMORY + guard::MEMORY_PER_CELL * schema.grid.area());
        let (common, methods) = (Out::Kept(host.vm.metatable(Tag::Game)), Out::Kept(host.prelude().game_methods));
        let with_mover = |seat: Seat| host.run_time_keeping("with_mover", &[common, methods, seat.into()]);
        let game_metatables = schema.all_seats().iter().map(with_mover).collect::<Result<_>>()?;
        let schema = Rc::new(schema);
        let state = RefCell::new(State::new(schema.clone(), seed));
        host.world.get_or_init(|| World { schema, rules, state, game_metatables });
        Ok(host)
    }

    /// What a script declares, each as a node whose key is the word that declared it.
    pub fn declarations(script: &Source, library: &mut Library) -> Result<Vec<Node>> {
        Ok(Self::blank()?.run_scripts(&[script], library)?.concat())
    }

    pub(super) fn blank() -> Result<Rc<Self>> {
        let host = Rc::new(Self {
            vm: Vm::new(guard::MEMORY)?,
            guard: Default::default(),
            files: Default::default(),
            prelude: Default::default(),
            loading: Default::default(),
            world: Default::default(),
            stance: Cell::new(Stance { power: Power::Act, viewer: None, supposed: None }),
            current: Default::default(),
            is_sandboxed: Default::default(),
            witnesses: Default::default(),
            published_mover: Default::default(),
            events: Default::default(),
            printed: RefCell::new(Some(Vec::new())),
            advice_dice: RefCell::new(Generator::new(0)),
            timings: Default::default(),
            raised: Default::default(),
            last_line: Default::default(),
        });
        host.attach();
        let prelude = host.run_prelude()?;
        host.prelude.get_or_init(|| prelude);
        Ok(host)
    }

    fn run_prelude(&self) -> Result<Prelude> {
        let core = Out::Kept(self.vm.library(CORE)?);
        let run = |source, args: &[Out]| {
            let results = |frame: Frame| Ok((keep(frame.get(0))?, keep(frame.get(1)).ok()));
            self.protected(Out::Kept(self.vm.compile(source)?), args, 2, results)
        };
        let (globals, tools) = run(include_str!("prelude/sandbox.lua"), &[core])?;
        let shared = [core, Out::Kept(globals), tools.map(Out::Kept).into()];
        let (_words, _) = run(include_str!("prelude/declarations.lua"), &shared)?;
        let (runtime, _) = run(include_str!("prelude/runtime.lua"), &shared)?;
        let mut functions = FxHashMap::default();
        self.vm.with(runtime, |runtime| {
            let Lent::Table(runtime) = runtime else { return Ok(()) };
            runtime.each_entry(|name, function| {
                keep(function).map(|kept| _ = functions.insert(name.text().unwrap_or("").to_owned(), kept))
            })
        })?;
        let game_methods = bind::install(self)?;
        let record = |what: &str, names: &[&str]| {
            let names: Vec<Out> = names.iter().map(|&name| name.into()).collect();
            self.protected(Out::Kept(functions["record"]), &[what.into(), Out::List(&names)], 1, |frame| {
                keep(frame.get(0))
            })
        };
        let records = Records::new(record)?;
        Ok(Prelude {
            functions,
            game_methods,
            records,
            #[cfg(test)]
            words: _words,
        })
    }

    pub(super) fn prelude(&self) -> &Prelude {
        self.prelude.get().expect("the prelude runs before any script")
    }

    pub(super) fn prelude_value(&self, name: &str) -> Kept {
        self.prelude().functions[name]
    }

    /// Calls a function of `runtime.lua`.
    pub(super) fn run_time<T>(&self, name: &str, args: &[Out], read: impl FnOnce(Frame) -> Result<T>) -> Result<T> {
        self.protected(Out::Kept(self.prelude_value(name)), args, 2, read)
    }

    pub(super) fn run_time_keeping(&self, name: &str, args: &[Out]) -> Result<Kept> {
        self.run_time(name, args, |frame| keep(frame.get(0)))
    }

    /// The declarations that each script made, its modules' included.
    fn run_scripts(&self, scripts: &[&Source], library: &mut Library) -> Result<Vec<Vec<Node>>> {
        self.loading.replace(Some(Loading { library: library.clone(), declarations: Vec::new() }));
        let run = |script: &&Source| {
            self.begin_work();
            // Running out of memory calls no message handler, so the line is followed as it goes.
            self.watch(guard::INSTRUCTIONS_PER_LOOK, true);
            self.files.borrow_mut().push((*script).clone());
            self.run_time("run", &chunk(script), |_| Ok(())).map_err(|error| error.at(&script.place.at_line(1)))?;
            Ok(self
                .loading
                .borrow_mut()
                .as_mut()
                .map(|loading| std::mem::take(&mut loading.declarations))
                .unwrap_or_default())
        };
        let declarations = scripts.iter().map(run).collect();
        self.watch(guard::INSTRUCTIONS_PER_LOOK, false);
        self.last_line.take();
        if let Some(loading) = self.loading.take() {
            *library = loading.library;
        }
        declarations
    }
}

fn chunk(script: &Source) -> [Out<'_>; 3] {
    [script.key.as_str().into(), (&*script.place.file).into(), (&*script.place.text).into()]
}

/// What the prelude needs from Rust. Scripts cannot reach these.
const CORE: &[Member] = &[
    ("declare", declare),
    ("find_module", find_module),
    ("unknown", unknown),
    ("print", print),
    ("next", bind::next_entry),
    ("roll", bind::roll),
    ("show", |call| call.give(call.host.show(call.args.get(0)).as_str())),
    ("is_sandboxed", |call| call.give(call.host.is_sandboxed.get())),
    ("check_deadline", |call| call.host.check_deadline().and(Given::NOTHING)),
];

fn too_late(word: &str) -> Error {
    Error::script(format!("`{word}` works only while scripts load; put it at the top level of the file"))
}

fn declare(call: &Call) -> Result<Given> {
    let (host, word, fields) = (call.host, call.text(0)?, call.args.get(1));
    if !matches!(fields, Lent::Table(_)) {
        return Err(Error::script(format!("`{word}` takes a table, as in `{word} {{ name = … }}`")));
    }
    let mut loading = host.loading.borrow_mut();
    let declarations = &mut loading.as_mut().ok_or_else(|| too_late(word))?.declarations;
    if declarations.len() >= MOST_DECLARATIONS {
        return Err(Error::limit(format!("a script may make at most {MOST_DECLARATIONS} declarations")));
    }
    declarations.push(host.node(fields, word, host.running_place())?);
    host.check_deadline().and(Given::NOTHING)
}

fn find_module(call: &Call) -> Result<Given> {
    let (host, name) =
        (call.host, call.args.get(0).text().ok_or_else(|| Error::script("`require` takes a module's name"))?);
    let loading = host.loading.borrow();
    let library = &loading.as_ref().ok_or_else(|| too_late("require"))?.library;
    let (mut files, asker) = (host.files.borrow_mut(), host.vm.running_line());
    let is_asker = |file: &&Source| asker.as_ref().is_some_and(|(chunk, _)| chunk[1..] == *file.place.file);
    let from = files.iter().find(is_asker).or(files.last()).ok_or_else(|| too_late("require"))?;
    let found = library.module(name, from)?;
    // The same file may be reached by name and by path, and must run once.
    let module = files.iter().find(|file| file.is_same_file(&found)).cloned().unwrap_or_else(|| {
        files.push(found.clone());
        found
    });
    call.give_all(&chunk(&module))
}

fn unknown(call: &Call) -> Result<Given> {
    let names = call.host.list(call.args.get(2), "names")?;
    let names =
        names.iter().filter_map(|name| if let Data::Plain(Value::Text(name)) = name { Some(name) } else { None });
    Err(Error::script(text::unknown(call.text(0)?, &call.host.show(call.args.get(1)), names)))
}

fn print(call: &Call) -> Result<Given> {
    if let Some(lines) = call.host.printed.borrow_mut().as_mut().filter(|lines| lines.len() <= MOST_PRINTED_LINES) {
        let is_full = lines.len() == MOST_PRINTED_LINES;
        lines.push(if is_full {
            "(further printed lines are left out)".into()
        } else {
            call.host.show(call.args.get(0))
        });
    }
    Given::NOTHING
}
