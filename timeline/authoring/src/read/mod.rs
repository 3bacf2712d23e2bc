//! How compilers read a document.

mod cascade;
mod context;
mod files;
mod keys;
pub(crate) mod leaf;
mod targets;
mod validate;

use backlot_timeline::{FrameRate, Time};
use glam::{Vec2, Vec3};

pub(crate) use cascade::drop_follow_ons;
pub(crate) use context::{Context, Log, MOST_PROBLEMS, Memos, Same};
pub(crate) use files::AssetFile;
pub(crate) use keys::{KeyReader, Keyable};
pub(crate) use validate::{is_name, validate};

use crate::nearest::unknown;
use crate::schema::{Kind, Limits, Literal, Slot, choice, stands_for};
use crate::{Address, Problem, Step, Value};

/// One place in a document, whether or not anything is written there.
///
/// A getter gives what is written, or else the schema's default. For a value that the schema refuses it gives `None`
/// and says nothing, since [`validate`] has reported it.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    context: &'a Context<'a>,
    value: Option<&'a Value>,
    /// `None` under an unknown key, or a value of the wrong kind.
    slot: Option<Slot>,
    address: Address,
}

impl<'a> Reader<'a> {
    pub fn top(context: &'a Context<'a>) -> Self {
        Self { context, value: Some(context.document.root()), slot: Some(Slot::top()), address: Address::default() }
    }

    /// The document's top level.
    pub fn root(&self) -> Self {
        Self::top(self.context)
    }

    /// A table's entry. A misspelt key is read as the one that it stands for.
    pub fn get(&self, name: &str) -> Self {
        let table = self.value.and_then(Value::as_table);
        let entry = table.and_then(|table| match (table.position(name), self.kind()) {
            (Some(index), _) => Some(&table.0[index]),
            (None, Some(Kind::Table(properties))) if !self.context.is_overwhelmed() => {
                table.0.iter().find(|(written, _)| stands_for(written, properties, table) == Some(name))
            }
            _ => None,
        });
        match entry {
            Some((written, value)) if &**written == name => self.child(Step::Key(written.clone()), Some(value)),
            Some((written, value)) => {
                Self { address: self.address.key(written), ..self.child(Step::Key(name.into()), Some(value)) }
            }
            None => self.child(Step::Key(name.into()), None),
        }
    }

    /// A table's entries, in the order of the file.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let (table, entries) = (self.clone(), self.value.and_then(Value::as_table).map_or(&[][..], |table| &table.0));
        entries.iter().map(move |(name, value)| (&**name, table.child(Step::Key(name.clone()), Some(value))))
    }

    /// A list's items.
    pub fn items(&self) -> impl ExactSizeIterator<Item = Self> + use<'a> {
        let (list, items) = (self.clone(), self.value.and_then(Value::as_list).unwrap_or_default());
        items.iter().enumerate().map(move |(index, item)| list.child(Step::Index(index), Some(item)))
    }

    pub fn item(&self, index: usize) -> Self {
        self.child(Step::Index(index), self.value.and_then(Value::as_list).and_then(|items| items.get(index)))
    }

    fn child(&self, step: Step, value: Option<&'a Value>) -> Self {
        let slot = self.slot.and_then(|slot| slot.child(self.value, &step));
        Self { context: self.context, value, slot, address: self.address.then(step) }
    }

    /// Which item of its list this is.
    pub fn position(&self) -> Option<usize> {
        if let (_, &Step::Index(index)) = self.address.split_last()? { Some(index) } else { None }
    }

    /// Whether anything is written here, right or wrong.
    pub fn is_set(&self) -> bool {
        self.value.is_some()
    }

    /// What is written here, unchecked.
    pub fn value(&self) -> Option<&'a Value> {
        self.value
    }

    /// Of several kinds that the schema allows, the one that is written.
    pub fn kind(&self) -> Option<&'static Kind> {
        Some(self.slot?.kind(self.value))
    }

    pub fn bool(&self) -> Option<bool> {
        self.leaf(|value, kind| value.as_bool().filter(|_| matches!(kind, Kind::Bool)))
    }

    pub fn number(&self) -> Option<f64> {
        self.leaf(|value, kind| match kind {
            Kind::Number | Kind::Integer => leaf::number(value, kind, self.limits(kind)).ok(),
            _ => None,
        })
    }

    /// A whole number that is not negative.
    pub fn index(&self) -> Option<usize> {
        self.number().filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as usize)
    }

    /// Text, a name or a path. A choice comes as the schema spells it.
    pub fn text(&self) -> Option<&'a str> {
        let Some(value) = self.value else {
            return if let Literal::Text(text) = self.slot?.default()? { Some(text) } else { None };
        };
        match self.kind()? {
            Kind::Choice(choices) => choice(choices, value.as_text()?),
            Kind::Text | Kind::File(_) | Kind::Reference(_) => value.as_text().filter(|text| !text.is_empty()),
            _ => None,
        }
    }

    pub fn vec2(&self) -> Option<Vec2> {
        self.leaf(|value, kind| match kind {
            Kind::Vec2 => leaf::vector(value, kind, self.limits(kind)).ok().map(Vec3::truncate),
            _ => None,
        })
    }

    /// Three numbers, a scale, or a colour as linear RGB.
    pub fn vec3(&self) -> Option<Vec3> {
        self.leaf(|value, kind| match kind {
            Kind::Vec3 | Kind::Scale | Kind::Color => leaf::vector(value, kind, self.limits(kind)).ok(),
            _ => None,
        })
    }

    /// A moment or a length.
    pub fn time(&self) -> Option<Time> {
        let plain = self.leaf(|value, kind| match kind {
            Kind::Time | Kind::Duration => leaf::time(value, kind, self.limits(kind), self.frame_rate()).ok(),
            _ => None,
        });
        // Only an editor reads a document that still has its anchors.
        plain.or_else(|| self.value?.as_text().and_then(|_| self.document().anchored_time(&self.address)))
    }

    fn leaf<T>(&self, read: impl FnOnce(&Value, &Kind) -> Option<T>) -> Option<T> {
        let slot = self.slot?;
        match self.value {
            Some(value) => read(value, slot.kind(Some(value))),
            None => {
                let default = Value::from(slot.default()?);
                read(&default, slot.kind(Some(&default)))
            }
        }
    }

    fn limits(&self, kind: &Kind) -> Limits {
        self.slot.map(|slot| slot.limits(kind)).unwrap_or_default()
    }

    /// The position among `names` of the name that is written here. Any other is reported as an unknown `what`.
    pub fn pick<S: AsRef<str>>(&self, what: &str, names: impl IntoIterator<Item = S>) -> Option<usize> {
        let (written, mut passed) = (self.text()?, Vec::new());
        for name in names {
            if name.as_ref() == written {
                return Some(passed.len());
            }
            passed.push(name);
        }
        self.unknown(what, written, passed);
        None
    }

    /// Reports that there is no `what` called `written`, with the nearest of `names`.
    pub fn unknown<S: AsRef<str>>(&self, what: &str, written: &str, names: impl IntoIterator<Item = S>) {
        if !self.context.is_overwhelmed() {
            self.report(unknown(what, written, names));
        }
    }

    pub fn error(&self, message: impl Into<String>) {
        self.report(Problem::error(message));
    }

    pub fn warning(&self, message: impl Into<String>) {
        self.report(Problem::warning(message));
    }

    /// Adds a problem at this place.
    pub fn report(&self, problem: Problem) {
        self.context.log.borrow_mut().problems.push(Problem { address: self.address.clone(), ..problem });
    }

    pub fn document(&self) -> &'a crate::Document {
        self.context.document
    }

    /// Whether any error has been reported so far, so that what was compiled may not be fit to evaluate.
    pub fn has_errors(&self) -> bool {
        self.context.log.borrow().problems.iter().any(Problem::is_error)
    }

    pub fn frame_rate(&self) -> FrameRate {
        self.context.timing.frame_rate
    }

    pub fn duration(&self) -> Time {
        self.context.timing.duration
    }

    /// How a message names this place.
    fn label(&self) -> String {
        if self.address == Address::default() { "the file".into() } else { format!("`{}`", self.address) }
    }
}

impl From<Literal> for Value {
    fn from(literal: Literal) -> Self {
        match literal {
            Literal::Bool(flag) => flag.into(),
            Literal::Number(number) => number.into(),
            Literal::Text(text) => text.into(),
            Literal::Vector(numbers) => Self::list(numbers.iter().copied()),
        }
    }
}
