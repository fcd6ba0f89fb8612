//! The board: the game's, changed by each house rule and variant in its turn.

use super::reader::Reader;
use crate::base::Result;
use crate::board::Tiling;
use crate::rules::Setting;
use crate::variant::{Board, Item, Node};

/// An option called `size` is the board's size, until something later gives the board a shape.
fn size_option(reader: &Reader, settings: &[Setting]) -> Option<Node> {
    let size = settings.iter().find(|setting| setting.name == "size").and_then(Setting::text)?;
    let declared = reader.scripts.iter().flat_map(|script| script.options).filter(|(name, _)| name == "size");
    let set = reader.variant.layers("options").iter().filter_map(|layer| layer.get("size"));
    let latest = reader.ages.oldest_first(declared.map(|(_, node)| node).chain(set)).pop()?;
    Some(latest.text_here("size", size).under("size"))
}

/// The walls or links of one house rule join those of another, where they would replace the game's.
fn keep_edges_of_rules(reader: &Reader, board: &Node, layer: &mut Node) {
    let is_of_rule = |node: &Node| node.is_in_script() && reader.ages.of(node) > 0;
    let parts = |node: &Node| match &node.item {
        Item::Table(list, named) => (list.clone(), named.clone()),
        _ => (vec![node.clone()], Vec::new()),
    };
    let is_empty = |node: &Node| matches!(&node.item, Item::Table(list, named) if list.is_empty() && named.is_empty());
    for key in ["walls", "links"] {
        if let Some(earlier) = board.get(key).filter(|earlier| is_of_rule(earlier))
            && let Some(own) = layer.get_mut(key).filter(|own| is_of_rule(own) && !is_empty(own))
        {
            let (mut list, mut named) = parts(earlier);
            let (own_list, own_named) = parts(own);
            list.extend(own_list);
            named.extend(own_named);
            own.item = Item::Table(list, named);
        }
    }
}

/// A `size` gives a plain board. A game can do without holes and lakes, but its rules need any other terrain, and
/// its points.
fn insist_on_keeping_places(reader: &Reader, board: &Node, layer: &Node) -> Result<()> {
    let grid_key = ["size", "map"].into_iter().find_map(|key| layer.get(key));
    if let Some(key) = grid_key.filter(|_| board.get("points").is_some()) {
        return Err(key.error(Tiling::needs_grid(&key.key)));
    }
    let Some((map, size)) = board.get("map").zip(layer.get("size")) else { return Ok(()) };
    let is_place = |letter: char| !letter.is_whitespace() && !".#~".contains(letter);
    let is_later = reader.ages.of(size) > reader.ages.of(map);
    if is_later && layer.get("map").is_none() && map.text()?.contains(is_place) {
        return Err(size.error("`size` would take away the terrain of this game's map; give a `map` instead"));
    }
    Ok(())
}

/// Objects to a key that a later file gives, and that can have no effect on this board.
fn insist_on_effects(reader: &Reader, board: &Node) -> Result<()> {
    let later = |key| board.get(key).filter(|node| reader.ages.of(node) > 0);
    let hexagons = board.get("grid").filter(|grid| grid.text().is_ok_and(|grid| grid.eq_ignore_ascii_case("hex")));
    if let Some((chequered, grid)) = later("chequered").zip(hexagons)
        && board.says("chequered")
        && reader.ages.of(chequered) >= reader.ages.of(grid)
    {
        return Err(chequered.error("`chequered` has no meaning on hexagons"));
    }
    let shape = board.get("size").map_or(0, |size| reader.ages.of(size));
    match later("legend") {
        Some(legend) if board.get("map").is_none() && reader.ages.of(legend) >= shape => {
            Err(legend.error("`legend` is for a `map`, and this board has none"))
        }
        _ => Ok(()),
    }
}

pub fn read(reader: &Reader, settings: &[Setting]) -> Result<Node> {
    let declared = reader.scripts.iter().filter_map(|script| script.board);
    let size = size_option(reader, settings);
    let mut board = Node { place: reader.game().node.place.clone(), ..Node::table("board") };
    for layer in reader.ages.oldest_first(declared.chain(reader.variant.layers("board")).chain(&size)) {
        let mut layer = reader.computed(layer)?;
        if !reader.runtime.quirks.ignores_some_keys {
            insist_on_keeping_places(reader, &board, &layer)?;
        }
        keep_edges_of_rules(reader, &board, &mut layer);
        Board::overlay(&mut board, &layer);
    }
    if !reader.runtime.quirks.ignores_some_keys {
        insist_on_effects(reader, &board)?;
    }
    Ok(board)
}
