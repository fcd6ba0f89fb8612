//! Reads TOML into nodes that remember their lines, and writes the little that the program needs to.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use super::{Item, Node};
use crate::base::{Error, Place, Result, text};
use crate::state::{Real, Value};

pub fn parse(file: &Place) -> Result<Node> {
    let document = DeTable::parse(&file.text).map_err(|error| {
        let place = file.at_offset(error.span().map_or(0, |span| span.start));
        Error::file(format!("{}{}", error.message(), text::typography_advice(place.source_line().unwrap_or(""))))
            .at(&place)
    })?;
    let line_ends: Vec<usize> = file.text.match_indices('\n').map(|(offset, _)| offset).collect();
    let locate = |offset| file.at_line(1 + line_ends.partition_point(|&end| end < offset));
    convert(&Spanned::new(0..0, DeValue::Table(document.into_inner())), "", 0, &locate)
}

fn convert(value: &Spanned<DeValue>, key: &str, offset: usize, locate: &impl Fn(usize) -> Place) -> Result<Node> {
    let place = locate(offset);
    let too_large = || Error::file(format!("`{key}` is too large a number")).at(&place);
    let item = match value.get_ref() {
        DeValue::String(text) => Item::Plain(Value::Text(text.as_ref().into())),
        DeValue::Integer(whole) => {
            Item::Plain(Value::Int(i64::from_str_radix(whole.as_str(), whole.radix()).map_err(|_| too_large())?))
        }
        DeValue::Float(real) => Item::Plain(Value::Real(Real(real.as_str().parse().map_err(|_| too_large())?))),
        DeValue::Boolean(truth) => Item::Plain(Value::Bool(*truth)),
        DeValue::Datetime(moment) => Item::Plain(Value::Text(moment.to_string().into())),
        DeValue::Array(items) => Item::Table(
            items.iter().map(|item| convert(item, key, item.span().start, locate)).collect::<Result<_>>()?,
            Vec::new(),
        ),
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                Ok((key.get_ref().to_string(), convert(value, key.get_ref(), key.span().start, locate)?))
            });
            Item::Table(Vec::new(), entries.collect::<Result<_>>()?)
        }
    };
    Ok(Node { item, key: key.into(), place: Some(place) })
}

/// A string on one line.
pub fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    format!("[{}]", text::join(items.into_iter().map(|item| quoted(item.as_ref())), ", "))
}

/// A file's name and its text, as readable as TOML allows.
pub fn file_entry(key: &str, text: &str) -> String {
    format!("{} = {}", quoted(key), text.to_toml_value())
}

/// The lines of a variant that do what these `--set KEY=VALUE` flags do.
pub fn settings<'a>(flags: impl IntoIterator<Item = &'a String>) -> String {
    let mut settings: Vec<(String, &str)> = Vec::new();
    for (key, value) in flags.into_iter().filter_map(|setting| setting.split_once('=')) {
        let table = if is_price(key) { "" } else { "options." };
        let key = format!("{table}{}", text::join(key.trim().split('.').map(quoted), "."));
        settings.retain(|(earlier, _)| text::fold(earlier) != text::fold(&key));
        settings.push((key, value.trim()));
    }
    // In TOML a key cannot be a number and a table at once, as `credits` is with a handicap.
    for index in 0..settings.len() {
        let inner = format!("{}.", settings[index].0);
        if settings.iter().any(|(key, _)| key.starts_with(&inner)) {
            settings[index].0 = inner + "all";
        }
    }
    let line = |(key, value): (String, &str)| {
        let is_bare =
            value.parse::<toml::Value>().is_ok_and(|value| value.is_integer() || value.is_float() || value.is_bool());
        format!("{key} = {}\n", if is_bare { value.into() } else { quoted(value) })
    };
    settings.into_iter().map(line).collect()
}

/// Whether a `--set` flag is for a price, and not an option.
pub fn is_price(flag: &str) -> bool {
    text::fold(flag).starts_with("prices.")
}

/// A key, in quotes only if it needs them.
pub fn key(name: &str) -> String {
    TomlKeyBuilder::new(name).as_default().to_toml_key()
}
