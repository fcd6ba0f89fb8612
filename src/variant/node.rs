//! A tree of settings, from a Lua declaration or a TOML file, that can say where it is wrong.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::base::{Error, ErrorKind, Place, Result, files, text};
use crate::state::{Data, Real, Value};

#[derive(Clone)]
pub enum Item {
    Plain(Value),
    /// The list part, and the named part.
    Table(Vec<Node>, Vec<(String, Node)>),
    /// A Lua function, by the number under which the interpreter keeps it.
    Function(i32),
}

#[derive(Clone)]
pub struct Node {
    pub item: Item,
    /// The key that it stands under, for messages.
    pub key: Rc<str>,
    /// `None` for what comes from the command line.
    pub place: Option<Place>,
}

impl Node {
    /// The table that `--set a.b=value` stands for.
    pub fn setting(key: &str, value: &str) -> Self {
        let leaf = Self { item: Item::Plain(Value::parse(value)), key: key.into(), place: None };
        key.splitn(8, '.').collect::<Vec<_>>().into_iter().rev().fold(leaf, |inner, key| inner.under(key))
    }

    pub fn table(key: &str) -> Self {
        Self { item: Item::Table(Vec::new(), Vec::new()), key: key.into(), place: None }
    }

    pub fn text_of(key: &str, text: &str) -> Self {
        Self { item: Item::Plain(Value::Text(text.into())), ..Self::table(key) }
    }

    /// A table that holds this node under a key.
    pub fn under(&self, key: &str) -> Self {
        let inner = Self { key: key.into(), ..self.clone() };
        Self { item: Item::Table(Vec::new(), vec![(key.into(), inner)]), ..self.clone() }
    }

    /// In a variant a seat's or kind's `name` is the one shown, since its table's key is the one that scripts use.
    pub fn name_as_title(&self) -> Result<Self> {
        let mut renamed = self.entries().map(|_| self.clone())?;
        if let Some(name) = renamed.remove("name") {
            renamed.overlay(&name.under("title"));
        }
        Ok(renamed)
    }

    pub fn error(&self, message: impl AsRef<str>) -> Error {
        self.blame(Error::syntax(message))
    }

    /// Makes an error this node's fault, unless it already has a place.
    pub fn blame(&self, error: Error) -> Error {
        match &self.place {
            Some(place) if error.place().is_none() => {
                let kind = if self.is_in_script() { ErrorKind::Script } else { ErrorKind::File };
                if error.kind() == ErrorKind::Limit { error } else { error.with_kind(kind) }.at(place)
            }
            _ => error,
        }
    }

    pub fn mismatch(&self, wanted: &str) -> Error {
        let found = match &self.item {
            Item::Plain(Value::Text(text)) => format!("{:?}", text::clip(text, 40)),
            Item::Plain(Value::Int(whole)) => whole.to_string(),
            Item::Plain(Value::Real(real)) => real.0.to_string(),
            Item::Plain(Value::Bool(truth)) => truth.to_string(),
            Item::Plain(Value::Bytes(bytes)) => format!("{:?}", text::clip(&bytes.legible, 40)),
            Item::Plain(_) => "nil".into(),
            Item::Table(..) => "a table".into(),
            Item::Function(_) => "a function".into(),
        };
        // The key of a call's arguments is the call, as in `step(…)`.
        let verb = if self.key.ends_with(')') { "needs" } else { "must be" };
        self.error(format!("`{}` {verb} {wanted}, not {found}", self.key))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.item, Item::Table(..))
    }

    pub fn is_function(&self) -> bool {
        matches!(self.item, Item::Function(_))
    }

    pub fn text(&self) -> Result<&str> {
        let text = if let Item::Plain(value) = &self.item { value.text() } else { None };
        text.ok_or_else(|| self.mismatch("text"))
    }

    /// Text, or a number or truth value as it is written.
    pub fn as_text(&self) -> Result<String> {
        if let Item::Plain(value) = &self.item { Ok(value.spell_plain()) } else { Err(self.mismatch("text")) }
    }

    /// Text that people can type as one word.
    pub fn name(&self) -> Result<&str> {
        let name = self.text()?;
        let is_allowed =
            |letter: char| !letter.is_whitespace() && !text::is_unprintable(letter) && !"#,=:\"\\".contains(letter);
        let is_valid = (1..=64).contains(&name.chars().count()) && name.chars().all(is_allowed);
        if is_valid { Ok(name) } else { Err(self.mismatch("one word, such as \"my-move\"")) }
    }

    /// The value, with a number or truth value in quotes read as what it says.
    fn unquoted(&self) -> Value {
        match &self.item {
            Item::Plain(Value::Text(text)) => Value::parse(&text.trim().to_lowercase()),
            Item::Plain(value) => value.clone(),
            _ => Value::Nil,
        }
    }

    pub fn flag(&self) -> Result<bool> {
        if let Value::Bool(truth) = self.unquoted() { Ok(truth) } else { Err(self.mismatch("true or false")) }
    }

    pub fn real(&self) -> Result<f64> {
        match self.unquoted() {
            Value::Int(whole) => Ok(whole as f64),
            Value::Real(Real(real)) if real.is_finite() => Ok(real),
            _ => Err(self.mismatch("a number")),
        }
    }

    pub fn number(&self, range: RangeInclusive<i64>) -> Result<i64> {
        let whole = match self.unquoted() {
            Value::Int(whole) => Some(whole),
            Value::Real(Real(real)) if real.fract() == 0.0 => Some(real as i64),
            _ => None,
        };
        whole.filter(|whole| range.contains(whole)).ok_or_else(|| match (*range.start(), *range.end()) {
            (low, high) if whole.is_none() && low <= i32::MIN.into() && high >= i32::MAX.into() => {
                self.mismatch("a whole number")
            }
            (low, i64::MAX) => self.mismatch(&format!("a whole number of at least {low}")),
            (low, high) => self.mismatch(&format!("a whole number from {low} to {high}")),
        })
    }

    /// One of a few words, in any letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text()?;
        let names = choices.iter().map(|(name, _)| *name);
        let unknown = || self.error(text::unknown(&format!("`{}` of", self.key), word, names.clone()));
        text::position(names.clone(), word).map(|index| choices[index].1).ok_or_else(unknown)
    }

    /// The items of a list; anything else counts as a list of one.
    pub fn each(&self) -> &[Node] {
        match &self.item {
            Item::Table(list, named) if named.is_empty() => list,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn names(&self) -> Result<Vec<String>> {
        self.each().iter().map(|item| item.name().map(String::from)).collect()
    }

    pub fn entries(&self) -> Result<&[(String, Node)]> {
        match &self.item {
            Item::Table(list, named) if list.is_empty() => Ok(named),
            Item::Table(..) => Err(self.error(format!("`{}` must hold `name = value` pairs, not a list", self.key))),
            _ => Err(self.mismatch("a table")),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let Item::Table(_, named) = &self.item else { return None };
        text::position(named.iter().map(|(name, _)| name.as_str()), key).map(|index| &named[index].1)
    }

    /// A node of this text, whose errors point where this node's do.
    pub fn text_here(&self, key: &str, text: &str) -> Self {
        Self { place: self.place.clone(), ..Self::text_of(key, text) }
    }

    /// Whether it has a key that is true.
    pub fn says(&self, key: &str) -> bool {
        self.get(key).is_some_and(|flag| flag.flag().unwrap_or(false))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.get("name").is_some_and(|own| own.text().is_ok_and(|own| text::fold(own) == text::fold(name)))
    }

    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| &*place.file)
    }

    pub fn is_in_script(&self) -> bool {
        self.file().is_some_and(|file| files::has_extension(file, "lua"))
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Item::Table(_, named) = &mut self.item else { return None };
        let index = text::position(named.iter().map(|(name, _)| name.as_str()), key)?;
        Some(&mut named[index].1)
    }

    pub fn fields(&self) -> Result<Fields<'_>> {
        Ok(Fields { owner: self, entries: self.entries()?, asked: Vec::new() })
    }

    /// Lays another node over this one: named entries merge, and all else is replaced.
    pub fn overlay(&mut self, top: &Node) {
        // What `step` and its like return is a table only by accident.
        let is_whole = self.get("@").or(top.get("@")).is_some();
        match (&mut self.item, top.entries()) {
            (Item::Table(list, named), Ok(entries)) if list.is_empty() && !is_whole => {
                for (key, node) in entries {
                    match text::position(named.iter().map(|(name, _)| name.as_str()), key) {
                        Some(index) => named[index].1.overlay(node),
                        None => named.push((key.clone(), node.clone())),
                    }
                }
            }
            _ => *self = top.clone(),
        }
    }

    /// Takes out whatever another node would replace, if that were laid over this one.
    pub fn give_way_to(&mut self, top: &Node) {
        for (key, given) in top.entries().unwrap_or_default() {
            match self.get_mut(key) {
                Some(own) if own.entries().is_ok() && given.entries().is_ok() => own.give_way_to(given),
                _ => _ = self.remove(key),
            }
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let Item::Table(_, named) = &mut self.item else { return None };
        text::position(named.iter().map(|(name, _)| name.as_str()), key).map(|index| named.remove(index).1)
    }

    pub fn data(&self) -> Result<Data> {
        match &self.item {
            Item::Plain(value) => Ok(Data::Plain(value.clone())),
            Item::Function(_) => Err(self.mismatch("a number, text, true, false or a table of them")),
            Item::Table(list, named) => {
                let keys = (1..)
                    .map(Value::Int)
                    .zip(list)
                    .chain(named.iter().map(|(key, node)| (Value::Text(key.as_str().into()), node)));
                keys.map(|(key, node)| Ok((key, node.data()?))).collect::<Result<_>>().map(Data::Table)
            }
        }
    }
}

/// Reads a table's keys one by one, and at the end objects to any that nobody asked for.
pub struct Fields<'a> {
    owner: &'a Node,
    entries: &'a [(String, Node)],
    asked: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn get(&mut self, key: &'static str) -> Option<&'a Node> {
        self.asked.push(key);
        text::position(self.entries.iter().map(|(name, _)| name.as_str()), key).map(|index| &self.entries[index].1)
    }

    pub fn require(&mut self, key: &'static str) -> Result<&'a Node> {
        self.get(key).ok_or_else(|| {
            let misspelt = self
                .entries
                .iter()
                .find(|(name, _)| !self.asked.contains(&name.as_str()) && !text::suggestion(name, [key]).is_empty());
            match misspelt {
                Some(entry) => self.unknown(entry),
                None if self.owner.key.is_empty() => self.owner.error(format!("this file needs `{key}`")),
                None => self.owner.error(format!("`{}` needs `{key}`", self.owner.key)),
            }
        })
    }

    pub fn text(&mut self, key: &'static str) -> Result<Option<String>> {
        self.get(key).map(|node| node.text().map(String::from)).transpose()
    }

    pub fn flag(&mut self, key: &'static str) -> Result<Option<bool>> {
        self.get(key).map(Node::flag).transpose()
    }

    pub fn number(&mut self, key: &'static str, range: RangeInclusive<i64>) -> Result<Option<i64>> {
        self.get(key).map(|node| node.number(range)).transpose()
    }

    pub fn each(&mut self, key: &'static str) -> &'a [Node] {
        self.get(key).map_or(&[], Node::each)
    }

    pub fn entries(&mut self, key: &'static str) -> Result<&'a [(String, Node)]> {
        self.get(key).map_or(Ok(&[]), Node::entries)
    }

    fn unknown(&self, (key, node): &(String, Node)) -> Error {
        let within = if self.owner.key.is_empty() { String::new() } else { format!(" in `{}`", self.owner.key) };
        node.error(format!("there is no key `{key}`{within}{}", text::suggestion(key, &self.asked)))
    }

    pub fn finish(self) -> Result<()> {
        let stray = self.entries.iter().find(|(key, _)| text::position(self.asked.iter().copied(), key).is_none());
        stray.map_or(Ok(()), |entry| Err(self.unknown(entry)))
    }
}
