//! Reads what scripts declared, lays the variant over it, and checks the whole.
//!
//! Each file reads one sort of declaration from a `Reader`. The order here matters: the seats and the board come first,
//! since pieces and piles name them, and the moves last, since they name everything else.

mod ages;
mod arguments;
mod board;
mod changes;
mod endings;
mod gallery;
mod giving_way;
mod goals;
mod harms;
mod helpers;
mod hook_keys;
mod house_rules;
mod idle_keys;
mod kinds;
mod looks;
mod move_keys;
mod moves;
mod namesakes;
mod needs;
mod options;
mod patterns;
mod pictures;
mod reader;
mod records;
mod script;
mod seats;
mod shop;
mod start;
mod stencil;
mod storage;

use ages::Ages;
use gallery::Gallery;
use harms::Harms;
use reader::{Declared, Reader};
use script::Script;
pub use start::Start;

use super::Runtime;
use super::raw::Kept;
use super::runtime::Constants;
use crate::base::{Error, Result};
use crate::mechanics::Reaches;
use crate::rules::{MoveRule, PhaseHooks, Rules, Setting};
use crate::state::{Data, Kind, Schema, Words};
use crate::variant::{Board, Item, Library, Node, Source, Variant, read_board_look};

pub(super) fn read(
    runtime: &Runtime,
    declarations: &[Vec<Node>],
    variant: &Variant,
    library: &Library,
) -> Result<(Schema, Rules, Constants)> {
    let mut named = Vec::new();
    let mut declared = Vec::new();
    for (index, (nodes, source)) in declarations.iter().zip(variant.scripts()).enumerate() {
        let script = script_name(nodes, source, index == 0)?;
        declared.extend(nodes.iter().map(|node| Declared { node: node.clone(), script: script.clone() }));
        named.push((script, &nodes[..]));
    }
    let ages = Ages::new(variant, declarations, runtime.quirks.ignores_some_keys);
    let harms = Harms::new(variant, &named);
    let declared = giving_way::drop_unwanted(namesakes::amend_scripts(declared)?, variant)?;
    let mut scripts = declared
        .iter()
        .filter(|declared| matches!(&*declared.node.key, "define" | "special" | "rule" | "ending" | "part"))
        .map(|declared| Script::read(&declared.node, &declared.script))
        .collect::<Result<Vec<_>>>()?;
    let endings = endings::settle(&mut scripts, &harms);
    let (mut settings, handicaps) = options::read(&scripts, variant, &ages, runtime.quirks)?;
    let options = options::freeze(runtime, &settings)?;
    let gallery = Gallery::new(library, variant);
    let mut reader = Reader { runtime, variant, scripts, declared: &declared, ages, options, gallery };

    needs::check_scripts(&reader)?;
    let mut schema = bare_schema(&mut reader, &mut settings)?;
    let (reaches, portraits) = kinds::read(&reader, &mut schema)?;
    seats::turn_forward(&reader, &mut schema)?;
    pictures::portraits(&reader, &mut schema, &reaches, &portraits)?;
    storage::piles(&reader, &mut schema)?;
    let phases = storage::phases(&reader, &mut schema)?;
    schema.answer_phase = shop::answer_phase(&reader, &schema)?;
    let mut rules = rules_without_moves(&reader, &schema, settings, reaches, phases)?;
    rules.endings.extend(endings);
    rules.changes = changes::read(variant, &named);
    let constants = constants(&reader, &schema, declarations)?;
    house_rules::publish_verbs(&reader, &mut rules)?;
    needs::check_parts(&reader, &schema, &rules)?;
    house_rules::wrap_verbs(&reader, &mut rules)?;
    house_rules::waive(&reader, &mut rules)?;
    moves::read(&reader, &schema, &mut rules)?;
    rules.hooks.hopeless = endings::hopeless_tests(&reader, &harms, &rules.moves)?;
    idle_keys::check(&reader, &schema, &rules)?;
    shop::read(&reader, &mut schema, &mut rules)?;
    pictures::cards(&reader, &mut schema)?;
    schema.images = reader.gallery.all();
    house_rules::attach_hooks(&reader, &mut rules)?;
    house_rules::attach_ensures(&reader, &schema, &mut rules)?;
    options::set_handicaps(&handicaps, &schema, &mut rules)?;
    rules.has_secrets =
        schema.declares_secrets() || rules.may_hide_any_move() || rules.moves.iter().any(MoveRule::has_secret);
    Ok((schema, rules, constants))
}

/// A schema that still lacks its kinds, piles and phases. The option `size` becomes the size that the board has.
fn bare_schema(reader: &mut Reader, settings: &mut [Setting]) -> Result<Schema> {
    let seats = seats::read(reader)?;
    let terrains = looks::terrains(reader)?;
    let is_in_region = |test: &Node, spot, extent| reader.is_in_region(test, spot, extent);
    let declared = board::read(reader, settings)?;
    let board = Board::read(&declared, &terrains, &is_in_region)?;
    let look = read_board_look(&declared, &board, &is_in_region, |node| reader.gallery.picture(node))?;
    if let Some(size) = settings.iter_mut().find(|setting| setting.name == "size" && setting.text().is_some()) {
        size.value = Data::text(&board.grid.extent().to_string());
        reader.options = options::freeze(reader.runtime, settings)?;
    }
    let quirks = reader.runtime.quirks;
    Ok(Schema {
        grid: board.grid,
        map: board.map,
        edges: board.edges,
        regions: board.regions,
        has_gravity: board.has_gravity,
        has_stacks: board.has_stacks,
        has_large_pieces: false,
        frontier: board.frontier,
        look,
        card_pictures: Default::default(),
        images: Vec::new(),
        seats,
        terrains,
        marks: looks::marks(reader)?,
        vars: storage::vars(reader, |script| script.vars)?,
        seat_vars: storage::vars(reader, |script| script.seat_vars)?,
        kinds: Vec::new(),
        piles: Vec::new(),
        piece_vars: Vec::new(),
        phases: Vec::new(),
        play: 0,
        answer_phase: None,
        words: Words::new(quirks.confuses_lookalikes),
        quirks,
    })
}

fn rules_without_moves(
    reader: &Reader,
    schema: &Schema,
    settings: Vec<Setting>,
    reaches: Reaches,
    phases: Vec<PhaseHooks>,
) -> Result<Rules> {
    let names = |kind: &Kind| [(kind.name.clone(), kind.word), (kind.title.clone(), kind.word)];
    let goals = goals::read(reader, schema, &settings)?;
    Ok(Rules {
        scripts: reader.scripts.iter().filter_map(|script| script.info.clone()).collect(),
        handicaps: Vec::new(),
        moves: Vec::new(),
        by_phase: Vec::new(),
        shortcuts: moves::shortcuts(reader, schema)?,
        checks: house_rules::checks(reader, &reaches, &settings)?,
        goals: goals.in_force,
        does_mover_win_ties: goals.does_mover_win_ties,
        do_lines_follow_links: goals.do_lines_follow_links,
        endings: goals.endings,
        changes: Vec::new(),
        record: records::read(reader)?,
        options: settings,
        verbs: Vec::new(),
        hooks: house_rules::hooks(reader)?,
        phases,
        reaches,
        aliases: schema.kinds.iter().flat_map(names).collect(),
        shop: None,
        special_piles: Vec::new(),
        simulations: simulations(reader)?,
        is_destroy_wrapped: false,
        has_hidden_pieces: schema.kinds.iter().any(|kind| kind.hidden),
        has_secrets: false,
    })
}

fn simulations(reader: &Reader) -> Result<Option<u32>> {
    let declared = reader.scripts.iter().filter_map(|script| script.simulations);
    let mut latest = None;
    for node in reader.ages.oldest_first(declared.chain(reader.variant.layers("simulations"))) {
        latest = Some(node.number(1..=10_000_000)? as u32);
    }
    Ok(latest)
}

fn constants(reader: &Reader, schema: &Schema, declarations: &[Vec<Node>]) -> Result<Constants> {
    let traits =
        |kind: &Kind| reader.runtime.made_by_prelude("freeze", &[(&kind.traits).into(), "a kind's traits".into()]);
    let mut functions = Vec::new();
    for node in declarations.iter().flatten() {
        collect_functions(node, &mut functions);
    }
    let names = schema.kinds.iter().flat_map(|kind| [&kind.name].into_iter().chain(&kind.tags));
    let called = |name: &String| (name.as_bytes().into(), schema.kinds_where(|kind| schema.kind(kind).is(name)));
    Ok(Constants {
        kinds_called: names.map(called).collect(),
        options: reader.options,
        traits: schema.kinds.iter().map(traits).collect::<Result<_>>()?,
        terrain_names: schema
            .terrains
            .iter()
            .map(|terrain| schema.words.intern(&terrain.name))
            .collect::<Result<_>>()?,
        phase_names: schema.phases.iter().map(|phase| schema.words.intern(&phase.name)).collect::<Result<_>>()?,
        functions,
        start: start::read(reader)?,
    })
}

/// Checks that a file is a game if it is played, and no game if it is added, and finds the name that it goes by.
fn script_name(nodes: &[Node], source: &Source, is_game: bool) -> Result<String> {
    let mut defines = nodes.iter().filter(|node| &*node.key == "define");
    let first = defines.next();
    let name = source.name();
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
            for node in list.iter().chain(named.iter().map(|(_, node)| node)) {
                collect_functions(node, into);
            }
        }
        Item::Plain(_) => {}
    }
}
