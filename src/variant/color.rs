//! Colours, as scripts and variants write them.

use super::Node;
use crate::base::Result;
use crate::state::Rgb;

pub const COLORS: [(&str, Rgb); 16] = [
    ("red", Rgb(200, 20, 20)),
    ("blue", Rgb(10, 70, 215)),
    ("green", Rgb(0, 125, 20)),
    ("orange", Rgb(215, 95, 0)),
    ("purple", Rgb(135, 20, 175)),
    ("yellow", Rgb(160, 125, 0)),
    ("black", Rgb(10, 10, 10)),
    ("teal", Rgb(0, 125, 135)),
    ("pink", Rgb(215, 50, 135)),
    ("brown", Rgb(125, 75, 20)),
    ("white", Rgb(255, 255, 255)),
    ("grey", Rgb(110, 110, 110)),
    ("navy", Rgb(10, 20, 110)),
    ("olive", Rgb(95, 105, 0)),
    ("maroon", Rgb(115, 10, 30)),
    ("sky", Rgb(135, 190, 240)),
];

pub fn read_color(node: &Node) -> Result<Rgb> {
    let Some(digits) = node.text()?.strip_prefix('#') else { return node.choice(&COLORS) };
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
    let [_, red, green, blue] =
        number.ok_or_else(|| node.mismatch("a colour, such as \"red\" or \"#c81414\""))?.to_be_bytes();
    Ok(Rgb(red, green, blue))
}
