//! How a position is drawn, as JSON for the page. The cues are worked out in the picture, and the page works out none.

use indexmap::IndexMap;
use serde::Serialize;

use super::json_state::{StateJson, seat_name};
use crate::base::text;
use crate::board::{Bounds, Canvas, Cell, Point, Spot};
use crate::engine::Highlight;
use crate::picture::finish::{self, Wash};
use crate::picture::markup::hex;
use crate::picture::{Card, Face, Picture, Shade, Tile, Ware, legend, lines};

/// A position, and how it is drawn.
#[derive(Serialize)]
pub struct PositionJson<'a> {
    pub state: StateJson<'a>,
    pub scene: SceneJson<'a>,
}

impl<'a> PositionJson<'a> {
    pub fn of(picture: &'a Picture) -> Self {
        Self { state: StateJson::of(picture, None), scene: SceneJson::of(picture) }
    }
}

#[derive(Serialize)]
pub struct SceneJson<'a> {
    layout: LayoutJson,
    paper: String,
    finish: FinishJson<'a>,
    /// The cells of each colour that is laid over the paper, in that order. The last two of eight digits are its opacity.
    shades: IndexMap<String, Vec<String>>,
    /// What is drawn on each cell that has more than plain ground.
    tiles: IndexMap<String, TileJson>,
    walls: Vec<[Point; 2]>,
    links: Vec<[String; 2]>,
    recent: Vec<String>,
    winning: Vec<String>,
    /// What a large board's view should have, the most important first.
    focus: Vec<String>,
    /// Where each seat's recent moves have ended, the newest first.
    moves: Vec<(&'a str, String)>,
    highlights: Vec<HighlightJson>,
    /// Each colour that needs a word, with that word.
    legend: Vec<(String, String)>,
    /// The symbol, the name and the face of each sort of mark that is on the board.
    marks: Vec<(&'a str, &'a str, Option<Face>)>,
    outcome: Option<String>,
    notes: Vec<String>,
    phase_help: &'a str,
    /// The phase that the turn is in, whatever question is being asked in it.
    home_phase: &'a str,
    is_play: bool,
    is_question: bool,
    offering_draw: Vec<&'a str>,
    piles: Vec<PileJson<'a>>,
    tray: Vec<(&'a str, Option<Face>)>,
    wares: &'a [Ware],
}

#[derive(Serialize)]
struct FinishJson<'a> {
    lines: String,
    /// The ids of images.
    picture: Option<&'a str>,
    cell_picture: Option<&'a str>,
    has_crossings: bool,
    dots: Vec<String>,
    spread: Option<usize>,
}

#[derive(Serialize)]
struct HighlightJson {
    cells: Vec<String>,
    color: String,
}

/// Where the cells go, in the pixels of a picture.
#[derive(Serialize)]
struct LayoutJson {
    columns: Vec<String>,
    rows: Vec<String>,
    /// The centre of the first column's lowest cell, and the steps from there to the next column and the next row.
    origin: Point,
    across: Point,
    up: Point,
    /// Those of a cell, from its centre.
    corners: Vec<Point>,
    /// In eighths of a turn, clockwise from north: the way that should be up.
    facing: usize,
    is_diagram: bool,
    /// The cells among those columns and rows that are not shown, since they are beyond the frontier.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    beyond: Vec<String>,
    /// The centre of each point, on a board that has those in place of columns and rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Vec<(String, Point)>>,
}

#[derive(Serialize)]
struct TileJson {
    /// `piece`, `mark` or `ground`.
    sort: &'static str,
    symbol: String,
    ink: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    face: Option<Face>,
    /// Whether it is a piece that the viewer does not know.
    hidden: bool,
    /// Whether it is a hidden piece that everybody has come to know.
    exposed: bool,
    /// The colours of the pieces under it, from the bottom.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    under: Vec<String>,
    /// Their faces, on a board where stacks are spread out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faces_under: Vec<Option<Face>>,
    /// The neighbouring cells that show the same large piece.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    joined: Vec<String>,
    /// The bottom left cell of a large piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    corner: Option<String>,
}

#[derive(Serialize)]
struct PileJson<'a> {
    title: String,
    owner: Option<&'a str>,
    /// Whether moves take items from it.
    is_played_from: bool,
    cards: Vec<Card>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clues: Option<String>,
}

impl LayoutJson {
    fn of(picture: &Picture) -> Self {
        let grid = picture.grid();
        let canvas = Canvas(grid);
        let bounds = if grid.points().is_some() { Bounds::default() } else { picture.shown.bounds };
        let centre =
            |(right, up)| canvas.centre_of(Spot { column: bounds.low.column + right, row: bounds.low.row + up });
        let [origin, right, above] = [(0, 0), (1, 0), (0, 1)].map(centre);
        let enclosed = grid.rectangle(bounds.low, bounds.high()).take_while(|_| picture.schema().frontier.is_some());
        let from_origin = |Point { x, y }| Point { x: x - origin.x, y: y - origin.y };
        Self {
            beyond: enclosed.filter(|&cell| !picture.shown.cells.contains(cell)).map(|cell| grid.name(cell)).collect(),
            points: grid
                .points()
                .map(|points| points.cells().map(|cell| (grid.name(cell), canvas.centre(cell))).collect()),
            columns: bounds.columns().map(|column| grid.column_name(column)).collect(),
            rows: bounds.rows().map(|row| grid.row_number(row).to_string()).collect(),
            origin,
            across: from_origin(right),
            up: from_origin(above),
            corners: canvas.outline().collect(),
            facing: picture.facing.index(),
            is_diagram: picture.is_diagram,
        }
    }
}

impl<'a> FinishJson<'a> {
    fn of(picture: &'a Picture) -> Self {
        let look = &picture.schema().look;
        Self {
            lines: finish::lines(picture).to_string(),
            picture: look.picture.as_ref().map(|image| &*image.id),
            cell_picture: look.cell_picture.as_ref().map(|image| &*image.id),
            has_crossings: look.has_crossings,
            dots: look.dots.iter().map(|&cell| picture.grid().name(cell)).collect(),
            spread: look.spread,
        }
    }
}

impl TileJson {
    fn of(picture: &Picture, cell: Cell, tile: Tile) -> Option<Self> {
        let seen = picture.seen();
        let piece = seen.piece_at(cell);
        let sort = match piece {
            Some(_) => "piece",
            None if seen.marks_at(cell).next().is_some() => "mark",
            None if picture.state().terrain(cell) != 0 => "ground",
            None => return None,
        };
        let hidden = piece.is_some_and(|id| seen.known_kind(id).is_none());
        let is_spread = picture.schema().look.spread.is_some();
        let large = piece.map(|id| &picture.state().pieces[id]).filter(|piece| piece.is_large());
        Some(Self {
            sort,
            ink: hex(tile.ink),
            hidden,
            exposed: tile.is_exposed,
            symbol: tile.symbol,
            face: tile.face,
            faces_under: tile.under.iter().filter(|_| is_spread).map(|layer| layer.face.clone()).collect(),
            under: tile.under.iter().map(|layer| hex(layer.ink)).collect(),
            joined: tile.joined.iter().map(|&cell| picture.grid().name(cell)).collect(),
            corner: large.and_then(|piece| piece.cell).map(|cell| picture.grid().name(cell)),
        })
    }
}

fn notes(picture: &Picture) -> Vec<String> {
    let status = picture.status_beside_wares().map(|line| line.text().to_owned());
    let covered = legend::covered_marks(picture).into_iter().map(|(label, cells)| label + &cells);
    let wrapping = legend::wrapping(picture.grid().shape().wrap).map(String::from);
    status.chain(picture.turn_notes()).chain(covered).chain(legend::disguises(picture)).chain(wrapping).collect()
}

fn colors_with_meanings(picture: &Picture) -> Vec<(String, String)> {
    let terrains = legend::keys(picture, false).into_iter().map(|key| (key.shade, key.meaning));
    let color =
        |(shade, meaning): (Shade, String)| Some((Wash::of(picture, shade)?.over(finish::paper(picture)), meaning));
    let shades = legend::shades(picture).into_iter().chain(terrains).filter_map(color);
    let labelled = picture.cues.highlights.iter().filter(|highlight| !highlight.label.is_empty());
    let highlights = labelled.map(|highlight| (highlight.color, highlight.label.clone()));
    text::distinct(shades.chain(highlights).map(|(color, meaning)| (hex(color), meaning)))
}

fn piles(picture: &Picture) -> Vec<PileJson<'_>> {
    let schema = picture.schema();
    let pile = |pile| {
        let cards = picture.cards(pile).filter(|cards| !cards.is_empty())?;
        let title = legend::pile_title(picture, pile);
        let owner = seat_name(schema, schema.piles[pile].owner);
        Some(PileJson { title, owner, is_played_from: picture.is_played_from(pile), cards, clues: picture.clues(pile) })
    };
    (0..schema.piles.len()).filter_map(pile).collect()
}

impl<'a> SceneJson<'a> {
    pub fn of(picture: &'a Picture) -> Self {
        let grid = picture.grid();
        let schema = picture.schema();
        let turn = picture.state().turn();
        let mut layers: [IndexMap<Wash, Vec<String>>; 2] = Default::default();
        let mut tiles = IndexMap::new();
        for cell in picture.shown.cells.iter() {
            let tile = Tile::of(picture, cell, false);
            for (layer, wash) in layers.iter_mut().zip(Wash::on(picture, &tile)) {
                if let Some(wash) = wash {
                    layer.entry(wash).or_default().push(grid.name(cell));
                }
            }
            tiles.extend(TileJson::of(picture, cell, tile).map(|tile| (grid.name(cell), tile)));
        }
        let names =
            |cells: &mut dyn Iterator<Item = &Cell>| -> Vec<String> { cells.map(|&cell| grid.name(cell)).collect() };
        let mut shades = IndexMap::<_, Vec<_>>::new();
        for (wash, cells) in layers.into_iter().flatten() {
            shades.entry(wash.to_string()).or_default().extend(cells);
        }
        let highlight = |own: &Highlight| HighlightJson { cells: names(&mut own.cells.iter()), color: hex(own.color) };
        let marks = text::distinct(picture.seen().marks().map(|key| key.mark));
        Self {
            layout: LayoutJson::of(picture),
            paper: hex(finish::paper(picture)),
            finish: FinishJson::of(picture),
            shades,
            tiles,
            walls: lines::walls(picture).map(Into::into).collect(),
            links: lines::links(picture).map(|(a, b)| [grid.name(a), grid.name(b)]).collect(),
            recent: names(&mut picture.cues.recent.iter()),
            winning: names(&mut picture.cues.winning.iter()),
            focus: names(&mut picture.cues.focus.iter()),
            moves: picture.cues.moves.iter().map(|&(seat, cell)| (&*schema.seat(seat).name, grid.name(cell))).collect(),
            highlights: picture.cues.highlights.iter().map(highlight).collect(),
            legend: colors_with_meanings(picture),
            marks: marks
                .into_iter()
                .map(|mark| &schema.marks[mark as usize])
                .map(|mark| (&*mark.look.symbol, &*mark.name, mark.picture.as_ref().map(Face::plain)))
                .collect(),
            outcome: picture.state().outcome(),
            notes: notes(picture),
            phase_help: &schema.phase(turn.phase).help,
            home_phase: &schema.phase(turn.home).name,
            is_play: turn.home == schema.play,
            is_question: turn.is_asking(),
            offering_draw: turn.offering_draw.iter().map(|seat| &*schema.seat(seat).name).collect(),
            piles: piles(picture),
            tray: picture.tray.iter().map(|name| (&**name, Face::of_card(schema, name))).collect(),
            wares: &picture.wares,
        }
    }
}
