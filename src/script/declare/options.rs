//! Options: their declared defaults, and what variants and `--set` make of them.

use super::ages::Ages;
use super::helpers;
use super::script::{self, Script};
use crate::base::{Result, text};
use crate::rules::{CREDITS, DEAREST, Rules, Setting};
use crate::script::Runtime;
use crate::script::raw::Kept;
use crate::state::{Data, Quirks, Real, Schema, Value};
use crate::variant::{Item, Node, Variant};

/// An entry that gives a seat `credits` of its own. It waits here until the seats are known.
pub struct Handicap {
    seat: String,
    credits: Node,
}

pub fn read(
    scripts: &[Script],
    variant: &Variant,
    ages: &Ages,
    quirks: Quirks,
) -> Result<(Vec<Setting>, Vec<Handicap>)> {
    let declared = script::gather(scripts, "option", |script| script.options)?;
    let names = || declared.iter().map(|(name, _)| name.as_str());
    let mut values = declared.iter().map(|(_, node)| start(node).cloned()).collect::<Result<Vec<_>>>()?;
    let mut handicaps = Vec::new();
    for (age, layer) in variant.layers("options").iter().enumerate() {
        for (name, value) in layer.entries()? {
            let declares_it_afresh = |script: &Node| script.get("options").and_then(|own| own.get(name)).is_some();
            match text::position(names(), name) {
                Some(_) if ages.overrides_after(value).any(declares_it_afresh) => {}
                Some(index) if declared[index].0 == CREDITS && value.is_table() && !values[index].is_table() => {
                    for (seat, credits) in value.entries()? {
                        match &*text::fold(seat) {
                            "all" => values[index].overlay(credits),
                            _ => handicaps.push(Handicap {
                                seat: seat.clone(),
                                credits: Node { key: format!("{CREDITS}.{seat}").into(), ..credits.clone() },
                            }),
                        }
                    }
                }
                Some(index) => values[index].overlay(value),
                None if age < variant.outlived_options => {}
                None => return Err(value.error(text::unknown("option", name, names()))),
            }
        }
    }
    let settings = declared
        .iter()
        .zip(values)
        .map(|((name, node), value)| setting(name, node, Node { key: name.as_str().into(), ..value }, quirks));
    Ok((settings.collect::<Result<_>>()?, handicaps))
}

pub fn set_handicaps(handicaps: &[Handicap], schema: &Schema, rules: &mut Rules) -> Result<()> {
    for Handicap { seat, credits } in handicaps {
        let seat = schema.find_seat(seat).map_err(|error| credits.blame(error))?;
        rules.handicaps.retain(|(earlier, _)| *earlier != seat);
        rules.handicaps.push((seat, Value::Int(credits.number(0..=DEAREST)?)));
    }
    Ok(())
}

fn start(node: &Node) -> Result<&Node> {
    if helpers::tag(node) == Some("option") {
        node.get("start").ok_or_else(|| node.error("`option` needs a starting value"))
    } else {
        Ok(node)
    }
}

fn real_within(value: &Node, low: Option<i64>, high: Option<i64>) -> Result<f64> {
    let real = value.real()?;
    match (low, high) {
        (Some(low), _) if real < low as f64 => Err(value.mismatch(&format!("at least {low}"))),
        (_, Some(high)) if real > high as f64 => Err(value.mismatch(&format!("at most {high}"))),
        _ => Ok(real),
    }
}

/// Holds a value to the type of the option's default, and to its limits.
fn setting(name: &str, declared: &Node, value: Node, quirks: Quirks) -> Result<Setting> {
    let nothing = Node::table("");
    let mut limits =
        declared.get("settings").filter(|_| helpers::tag(declared).is_some()).unwrap_or(&nothing).fields()?;
    let low = limits.number("min", i64::MIN..=i64::MAX)?;
    let high = limits.number("max", i64::MIN..=i64::MAX)?;
    let choices = limits.each("choices");
    let help = limits.text("help")?.unwrap_or_default();
    limits.finish()?;
    let choices = choices.iter().map(|choice| Ok((choice.as_text()?, choice))).collect::<Result<Vec<_>>>()?;
    let value = match &start(declared)?.item {
        _ if !choices.is_empty() => {
            let typed = value.as_text()?;
            let names = choices.iter().map(|(name, _)| name.as_str());
            let unknown = || value.error(text::unknown(&format!("`{name}` of"), &typed, names.clone()));
            choices[text::position(names.clone(), &typed).ok_or_else(unknown)?].1.data()?
        }
        Item::Plain(Value::Int(_)) => {
            Data::Plain(Value::Int(value.number(low.unwrap_or(i64::MIN)..=high.unwrap_or(i64::MAX))?))
        }
        Item::Plain(Value::Real(_)) if quirks.ignores_some_keys => Data::Plain(Value::Real(Real(value.real()?))),
        Item::Plain(Value::Real(_)) => Data::Plain(Value::Real(Real(real_within(&value, low, high)?))),
        Item::Plain(Value::Bool(_)) => Data::Plain(Value::Bool(value.flag()?)),
        Item::Plain(_) => Data::text(&value.as_text()?),
        _ if value.is_table() || value.is_function() => value.data()?,
        _ => return Err(value.mismatch("a table")),
    };
    Ok(Setting { name: name.into(), value, help })
}

/// The table that scripts know as `game.options`.
pub fn freeze(runtime: &Runtime, settings: &[Setting]) -> Result<Kept> {
    let values = Data::record(settings.iter().map(|setting| (&*setting.name, setting.value.clone())));
    runtime.made_by_prelude("freeze_options", &[(&values).into()])
}
