//! Reads what scripts declared, lays the variant over it, and checks the whole.

mod arguments;
mod goals;
mod kinds;
mod looks;
mod moves;
mod needs;
mod options;
mod patterns;
mod riders;
mod script;
mod seats;
mod storage;

use std::collections::BTreeMap;

use script::Script;

use super::raw::{Kept, Lent, Out};
use super::{BookSort, Callback, Host, Rules};
use crate::base::{Error, Result, text};
use crate::state::{Data, Schema, Words};
use crate::variant::{Board, Item, Node, Source, Variant, stem};

const DEFAULT_SIMULATIONS: u32 = 2000;

/// A declaration, with the game, special move or house rule that it belongs to.
#[derive(Clone)]
struct Declared {
    node: Node,
    book: String,
}

/// All that is read before the schema exists.
struct Reader<'a> {
    host: &'a Host,
    variant: &'a Variant,
    scripts: Vec<Script<'a>>,
    declared: Vec<(&'a Node, String)>,
    options: Kept,
}

pub(super) fn read(host: &Host, declarations: &[Vec<Node>], variant: &Variant) -> Result<(Schema, Rules)> {
    let (mut scripts, mut declared) = (Vec::new(), Vec::new());
    let sources = [&variant.game].into_iter().chain(&variant.addons);
    for (index, (nodes, source)) in declarations.iter().zip(sources).enumerate() {
        let book = book_name(nodes, source, index == 0)?;
        for node in nodes {
            if matches!(&*node.key, "define" | "special" | "rule" | "part") {
                scripts.push(Script::read(node, &book)?);
            }
            declared.push((node, book.clone()));
        }
    }
    let mut settings = options::read(&scripts, variant)?;
    let options = options::freeze(host, &settings)?;
    let mut reader = Reader { host, variant, scripts, declared, options };

    let seats = reader.seats()?;
    let terrains = reader.terrains()?;
    let board = Board::read(&reader.board(&settings)?, &terrains)?;
    if let Some(size) = settings.iter_mut().find(|setting| setting.name == "size" && setting.text().is_some()) {
        size.value = Data::text(&format!("{}x{}", board.grid.width, board.grid.height));
        reader.options = options::freeze(host, &settings)?;
    }
    let mut schema = Schema {
        grid: board.grid,
        map: board.map,
        edges: board.edges,
        regions: board.regions,
        has_gravity: board.has_gravity,
        seats,
        terrains,
        marks: reader.marks()?,
        vars: reader.vars(|script| script.vars)?,
        seat_vars: reader.vars(|script| script.seat_vars)?,
        kinds: Vec::new(),
        piles: Vec::new(),
        piece_vars: Vec::new(),
        phases: Vec::new(),
        play: 0,
        words: Words::new(),
    };
    let reaches = reader.kinds(&mut schema)?;
    reader.piles(&mut schema)?;
    let phases = reader.phases(&mut schema)?;
    let intern = |name: &String| schema.words.intern(name);
    let mut rules = Rules {
        books: reader.scripts.iter().filter_map(|script| script.book.clone()).collect(),
        moves: Vec::new(),
        by_phase: Vec::new(),
        shortcuts: reader.shortcuts(&schema)?,
        checks: reader.checks(&reaches, &settings)?,
        goals: reader.goals(&schema, &settings)?,
        options: settings,
        verbs: Vec::new(),
        hooks: reader.hooks()?,
        phases,
        reaches,
        aliases: schema
            .kinds
            .iter()
            .flat_map(|kind| [(kind.name.clone(), kind.word), (kind.title.clone(), kind.word)])
            .collect(),
        special_piles: Vec::new(),
        answer_phase: schema.phases.iter().position(|phase| phase.name == "answer").map(|phase| phase as u8),
        simulations: variant
            .simulations
            .or(reader.scripts.iter().rev().find_map(|script| script.simulations))
            .unwrap_or(DEFAULT_SIMULATIONS),
        has_hidden_pieces: schema.kinds.iter().any(|kind| kind.hidden),
        has_secrets: false,
        options_table: reader.options,
        traits: schema
            .kinds
            .iter()
            .map(|kind| host.run_time_keeping("freeze", &[(&kind.traits).into(), "a kind's traits".into()]))
            .collect::<Result<_>>()?,
        terrain_words: schema.terrains.iter().map(|terrain| intern(&terrain.name)).collect::<Result<_>>()?,
        phase_words: schema.phases.iter().map(|phase| intern(&phase.name)).collect::<Result<_>>()?,
        functions: Vec::new(),
    };
    declarations.iter().flatten().for_each(|node| collect_functions(node, &mut rules.functions));
    reader.publish_verbs(&mut rules)?;
    reader.check_needs(&schema, &rules)?;
    reader.wrap_verbs(&rules)?;
    reader.waive(&mut rules)?;
    reader.moves(&mut schema, &mut rules)?;
    reader.attach_riders(&mut rules)?;
    let is_secret = |rule: &super::MoveRule| rule.secret || rule.args.iter().any(|arg| arg.spec.secret);
    rules.has_secrets = schema.declares_secrets() || !rules.hooks.sight.is_empty() || rules.moves.iter().any(is_secret);
    Ok((schema, rules))
}

/// Checks that a file is a game if it is played, and no game if it is added, and finds the name that it goes by.
fn book_name(nodes: &[Node], source: &Source, is_game: bool) -> Result<String> {
    let mut defines = nodes.iter().filter(|node| &*node.key == "define");
    let (first, name) = (defines.next(), source.name());
    if let Some(extra) = if is_game { defines.next() } else { first } {
        return Err(extra.error("`define` makes a game, and there is one already; a house rule begins with `rule`"));
    }
    if is_game && first.is_none() {
        let advice = format!("to add it to a game, write `play VARIANT --with {}`", source.place.file);
        return Err(Error::script(format!("`{name}` has no `define`, so it is not a game; {advice}"))
            .at(&source.place.at_line(1)));
    }
    if nodes.is_empty() && !source.key.starts_with("scripts/") {
        return Err(Error::script(format!("`{name}` declares nothing; it needs a `special` or a `rule`"))
            .at(&source.place.at_line(1)));
    }
    let own = first.or_else(|| nodes.iter().rfind(|node| matches!(&*node.key, "special" | "rule")));
    Ok(own.and_then(|node| node.get("name")?.text().ok()).map_or(name, String::from))
}

fn collect_functions(node: &Node, into: &mut Vec<Kept>) {
    match &node.item {
        Item::Function(number) => into.push(Kept(*number)),
        Item::Table(list, named) => {
            list.iter().chain(named.iter().map(|(_, node)| node)).for_each(|node| collect_functions(node, into))
        }
        Item::Plain(_) => {}
    }
}

/// The error for a second declaration of one name.
fn clash(what: &str, name: &str, later: &Node, earlier: &Node) -> Error {
    let first = earlier.place.as_ref().map_or_else(String::new, |place| format!(" at {place}"));
    later
        .error(format!("the {what} `{name}` is declared already{first}; choose another name, or say `replaces = true`"))
}

impl Reader<'_> {
    fn callback(&self, node: &Node, book: &str, what: &str) -> Result<Callback> {
        let Item::Function(number) = node.item else { return Err(node.mismatch("a function")) };
        let origin = self.host.vm.with(Kept(number), |function| {
            if let Lent::Function(function) = function { function.origin().map(Some) } else { Ok(None) }
        })?;
        let place = origin.and_then(|origin| self.host.place_of(origin)).or_else(|| node.place.clone());
        let library = place.as_ref().filter(|place| place.file.contains("scripts/lib/")).map(|place| stem(&place.file));
        let label = format!("{}: {what}", library.as_deref().unwrap_or(book));
        Ok(Callback { function: Kept(number), place, label, book: book.into() })
    }

    /// A setting as it stands or, if it is a function, what that makes of the options.
    fn computed(&self, node: &Node) -> Result<Node> {
        let Item::Function(number) = node.item else { return Ok(node.clone()) };
        self.host.begin_work();
        let read = |results: super::raw::Frame| self.host.node(results.get(0), &node.key, node.place.clone());
        self.host
            .protected(Out::Kept(Kept(number)), &[Out::Kept(self.options)], 1, read)
            .map_err(|error| node.blame(error))
    }

    /// The declarations made with one word, each name once, after `replaces` and `amends`.
    fn named(&self, word: &str) -> Result<Vec<Declared>> {
        let (mut found, mut indexes) = (Vec::<Declared>::new(), BTreeMap::<String, usize>::new());
        for (node, book) in self.declared.iter().filter(|(node, _)| &*node.key == word) {
            let (mut node, book) = ((*node).clone(), book.clone());
            let mut flag = |key| node.remove(key).map_or(Ok(false), |flag| flag.flag());
            let (replaces, amends) = (flag("replaces")?, flag("amends")?);
            let name = node.fields()?.require("name")?.name()?.to_owned();
            match indexes.get(&text::fold(&name)).copied() {
                Some(index) if amends => Node::overlay(&mut found[index].node, &node),
                Some(index) if replaces => found[index] = Declared { node, book },
                Some(index) => return Err(clash(word, &name, &node, &found[index].node)),
                None if amends => {
                    return Err(node.error(text::unknown(&format!("{word} to amend called"), &name, indexes.keys())));
                }
                None => {
                    indexes.insert(text::fold(&name), found.len());
                    found.push(Declared { node, book });
                }
            }
        }
        Ok(found)
    }

    fn game(&self) -> &Script<'_> {
        let is_game = |script: &&Script| script.book.as_ref().is_some_and(|book| book.sort == BookSort::Game);
        self.scripts.iter().find(is_game).expect("`book_name` has found a `define`")
    }
}

fn at_most<T>(declared: &[T], most: usize, what: &str) -> Result<()> {
    if declared.len() > most { Err(Error::limit(format!("a game may have at most {most} {what}"))) } else { Ok(()) }
}
