//! The tree of values that a source file holds.

use std::sync::Arc;

use super::{Address, Step};

/// A flag, a number, text, a list or a table. Make one with [`From`], [`list`](Self::list) or [`table`](Self::table).
///
/// Lists and tables are shared between snapshots, so a clone is cheap.
#[derive(Clone, Debug)]
pub enum Value {
    #[doc(hidden)]
    Bool(bool),
    #[doc(hidden)]
    Number(f64),
    #[doc(hidden)]
    Text(Arc<str>),
    #[doc(hidden)]
    List(Arc<Vec<Value>>),
    #[doc(hidden)]
    Table(Arc<Table>),
}

/// Named values, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table(pub(crate) Vec<(Arc<str>, Value)>);

impl Value {
    /// A list of these items.
    pub fn list<V: Into<Value>>(items: impl IntoIterator<Item = V>) -> Self {
        Self::List(Arc::new(items.into_iter().map(Into::into).collect()))
    }

    /// A table of these entries. Of two with one name, the later is kept.
    pub fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let mut table = Table::default();
        entries.into_iter().for_each(|(name, value)| table.set(name.into(), value));
        Self::Table(Arc::new(table))
    }

    /// `None` unless it is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    /// `None` unless it is a number.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// `None` unless it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// `None` unless it is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// `None` unless it is a table.
    pub fn as_table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    /// A table's entry.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.as_table()?.get(name)
    }

    /// The list that is a table's entry. Empty if there is none.
    pub(crate) fn items(&self, name: &str) -> &[Value] {
        self.get(name).and_then(Self::as_list).unwrap_or_default()
    }

    pub(crate) fn at(&self, address: &Address) -> Option<&Value> {
        address.steps().into_iter().try_fold(self, |value, step| value.child(step).map(|(_, child)| child))
    }

    /// An entry or item, and its position among the others.
    pub(crate) fn child(&self, step: &Step) -> Option<(usize, &Value)> {
        match (self, step) {
            (Self::Table(table), Step::Key(name)) => table.position(name).map(|index| (index, &table.0[index].1)),
            (Self::List(items), Step::Index(index)) => items.get(*index).map(|item| (*index, item)),
            _ => None,
        }
    }

    /// Changes the entry or item at a position.
    pub(crate) fn replace_child(&mut self, index: usize, child: Value) {
        match self {
            Self::Table(table) => Arc::make_mut(table).0[index].1 = child,
            Self::List(items) => Arc::make_mut(items)[index] = child,
            _ => {}
        }
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = (Step, &Value)> {
        let entries = self.as_table().into_iter().flat_map(|table| &table.0);
        let items = self.as_list().unwrap_or_default().iter().enumerate();
        let entries = entries.map(|(name, value)| (Step::Key(name.clone()), value));
        entries.chain(items.map(|(index, item)| (Step::Index(index), item)))
    }

    /// For a message: a short value itself, or else what sort it is.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Bool(flag) => flag.to_string(),
            Self::Number(number) => number_text(*number),
            Self::Text(text) if text.chars().count() <= 40 => format!("the text {text:?}"),
            Self::Text(_) => "text".into(),
            Self::List(items) if items.is_empty() => "an empty list".into(),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Table(_) => "a table".into(),
        }
    }
}

/// The shortest TOML that reads back as `number`.
pub(crate) fn number_text(number: f64) -> String {
    if number.is_nan() {
        "nan".into()
    } else if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).to_string()
    } else {
        format!("{number:?}")
    }
}

impl Table {
    /// The entry of this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.position(name).map(|index| &self.0[index].1)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    /// How many entries it has.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(other, _)| &**other == name)
    }

    pub(crate) fn set(&mut self, name: Arc<str>, value: Value) {
        match self.position(&name) {
            Some(index) => self.0[index].1 = value,
            None => self.0.push((name, value)),
        }
    }
}

/// What two snapshots share is not looked into. NaN equals itself, so that an unchanged file is seen as unchanged.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Table(a), Self::Table(b)) => Arc::ptr_eq(a, b) || a == b,
            _ => false,
        }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

/// Takes the shortest decimal that gives this `f32`, so that 0.1 is saved as `0.1`.
impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Number(number.to_string().parse().unwrap_or(number.into()))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<glam::Vec3> for Value {
    fn from(vector: glam::Vec3) -> Self {
        Self::list(vector.to_array())
    }
}
