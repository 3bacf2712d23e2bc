//! Follows the schema down a tree of values.

use super::key::KEY;
use super::{Kind, Limits, Property, Referent, TOP};
use crate::nearest::misspelling_of;
use crate::{Step, Table, Value};

/// What the schema expects at one address.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    property: &'static Property,
    kind: &'static Kind,
    layer: Layer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layer {
    /// A property's whole value, which may be a list of keys.
    Whole,
    /// One of those keys.
    Key,
    /// A key's value, or an item of a list.
    Part,
}

static ONE_KEY: Kind = Kind::Table(KEY);
static KEYS: Kind = Kind::List(&ONE_KEY);

impl Slot {
    pub(crate) fn top() -> Self {
        Self::of(&TOP)
    }

    pub(super) fn of(property: &'static Property) -> Self {
        Self { property, kind: &property.kind, layer: Layer::Whole }
    }

    /// For a list's item or a key's value, the property that it is part of.
    pub fn property(self) -> &'static Property {
        self.property
    }

    /// What is expected here, given what is written: one of several kinds, or a list of keys.
    pub fn kind(self, value: Option<&Value>) -> &'static Kind {
        match value {
            _ if self.layer == Layer::Key => &ONE_KEY,
            Some(value) if self.holds_keys(value) => &KEYS,
            Some(value) => self.kind.choose(value),
            None => self.kind,
        }
    }

    /// Whether a list of keys may be written here.
    pub fn is_keyable(self) -> bool {
        self.property.keyed && self.layer == Layer::Whole && !matches!(self.kind, Kind::Named(_))
    }

    pub fn holds_keys(self, value: &Value) -> bool {
        // Past the length of a vector there is nothing else for the list to be.
        let has_tables =
            |items: &[Value]| items.is_empty() || items.iter().take(4).any(|item| item.as_table().is_some());
        self.is_keyable() && value.as_list().is_some_and(has_tables)
    }

    /// The property's limits, or else those that go without saying for `kind`.
    pub fn limits(self, kind: &Kind) -> Limits {
        let limits = self.property.limits;
        let unsigned = matches!(kind, Kind::Integer | Kind::Duration | Kind::Color);
        Limits { least: limits.least.or(unsigned.then_some(0.0)), ..limits }
    }

    pub(crate) fn default(self) -> Option<super::Literal> {
        self.property.default.filter(|_| self.layer == Layer::Whole)
    }

    /// The slot of an entry or item of `value`, which need not be written.
    pub fn child(self, value: Option<&Value>, step: &Step) -> Option<Self> {
        let kind = self.kind(value);
        if self.layer == Layer::Key && matches!(step, Step::Key(name) if &**name == "value") {
            return Some(Self { layer: Layer::Part, ..self });
        }
        if std::ptr::eq(kind, &KEYS) {
            return matches!(step, Step::Index(_)).then_some(Self { layer: Layer::Key, ..self });
        }
        kind.options().iter().find_map(|kind| match (kind, step) {
            (Kind::Table(properties), Step::Key(name)) => {
                properties.iter().find(|property| property.name == &**name).map(Self::of)
            }
            // In a keyed table of names, it is each entry that takes keys.
            (&Kind::Named(kind), Step::Key(_)) if self.property.keyed => Some(Self { kind, ..self }),
            (&Kind::Named(kind), Step::Key(_)) | (&Kind::List(kind), Step::Index(_)) => {
                Some(Self { kind, layer: Layer::Part, ..self })
            }
            (Kind::Vec2 | Kind::Vec3 | Kind::Scale | Kind::Color, Step::Index(0..3)) => {
                Some(Self { kind: &Kind::Number, layer: Layer::Part, ..self })
            }
            _ => None,
        })
    }
}

/// The property that an unknown key was meant to be, if the table lacks it. It is read as that property, so that one
/// slip is one error and whatever lies beneath it is still checked.
pub(crate) fn stands_for(written: &str, properties: &'static [Property], table: &Table) -> Option<&'static str> {
    let names = || properties.iter().map(|property| property.name);
    if names().any(|name| name == written) {
        return None;
    }
    misspelling_of(written, names()).filter(|name| table.get(name).is_none())
}

impl Kind {
    /// Those that it may be: itself, unless it is one of several.
    pub fn options(&self) -> &[Kind] {
        if let Self::OneOf(options) = self { options } else { std::slice::from_ref(self) }
    }

    /// Stays `OneOf` when the value is like none of the options.
    fn choose(&'static self, value: &Value) -> &'static Self {
        let Self::OneOf(options) = self else { return self };
        let first = |exactly| options.iter().find(|option| option.fits(value, exactly));
        first(true).or_else(|| first(false)).map_or(self, |option| option.choose(value))
    }

    /// Whether the value is of the right sort and, if `exactly`, also of the right length or among the choices.
    pub fn fits(&self, value: &Value, exactly: bool) -> bool {
        let numbers = |count| {
            let are_numbers = |items: &[Value]| items.len() == count && items.iter().all(|n| n.as_number().is_some());
            value.as_list().is_some_and(|items| !exactly || are_numbers(items))
        };
        let (is_number, is_text) = (value.as_number().is_some(), value.as_text().is_some());
        match self {
            Self::Bool => value.as_bool().is_some(),
            Self::Number | Self::Integer => is_number,
            Self::Vec2 => numbers(2),
            Self::Vec3 => numbers(3),
            Self::Scale => is_number || numbers(3),
            Self::Color => value.as_text().is_some_and(|text| !exactly || text.starts_with('#')) || numbers(3),
            Self::Time | Self::Duration | Self::FrameRate => is_number || is_text,
            Self::Choice(choices) => value.as_text().is_some_and(|text| !exactly || choice(choices, text).is_some()),
            Self::Text | Self::File(_) | Self::Reference(_) => is_text,
            Self::Table(_) | Self::Named(_) => value.as_table().is_some(),
            Self::List(kind) => {
                value.as_list().is_some_and(|items| !exactly || items.first().is_none_or(|item| kind.fits(item, true)))
            }
            Self::OneOf(options) => options.iter().any(|option| option.fits(value, exactly)),
        }
    }

    /// What a value of this kind is, in words.
    pub fn describe(&self) -> String {
        match self {
            Self::Bool => "`true` or `false`".into(),
            Self::Number => "a number".into(),
            Self::Integer => "a whole number".into(),
            Self::Vec2 => "two numbers".into(),
            Self::Vec3 => "three numbers".into(),
            Self::Scale => "one number or three".into(),
            Self::Color => "a colour (`[r, g, b]` or `\"#rrggbb\"`)".into(),
            Self::Time => "a time".into(),
            Self::Duration => "a length of time".into(),
            Self::FrameRate => "a frame rate".into(),
            Self::Text => "text".into(),
            Self::Choice(choices) => either(choices.iter().map(|choice| format!("`\"{choice}\"`")).collect()),
            Self::File(_) => "a path".into(),
            Self::Reference(Referent::Entry(table)) => format!("a name from `{table}`"),
            Self::Reference(Referent::Target) => "`\"actor\"` or `\"actor/joint\"`".into(),
            Self::Reference(Referent::Joint) => "a joint's name".into(),
            Self::Reference(Referent::Clip) => "a clip's name".into(),
            Self::Table(_) => "a table".into(),
            Self::Named(Self::Table(_)) => "a table of named tables".into(),
            Self::Named(kind) => format!("a table of names, each with {}", kind.describe()),
            Self::List(Self::Table(_)) => "a list of tables".into(),
            Self::List(kind) => format!("a list, each item {}", kind.describe()),
            Self::OneOf(options) => either(options.iter().map(Self::describe).collect()),
        }
    }
}

/// The choice that `text` is, in any letter case.
pub(crate) fn choice(choices: &[&'static str], text: &str) -> Option<&'static str> {
    choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(text))
}

fn either(options: Vec<String>) -> String {
    match options.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => options.concat(),
    }
}
