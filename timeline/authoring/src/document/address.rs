//! The way from a document's top to one of its values.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::EditError;
use super::print::key_text;

/// Where a value is in a document. It parses from, and displays as, text such as `actors.knight.clips[0].at`.
///
/// The default is the document's top. It is cheap to clone and to extend.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Address(Option<Arc<(Address, Step)>>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Step {
    Key(Arc<str>),
    Index(usize),
}

impl Address {
    /// That of an entry of the table here. The name is taken as it is, dots and all.
    pub fn key(&self, name: &str) -> Self {
        self.then(Step::Key(name.into()))
    }

    /// That of an item of the list here, counted from 0.
    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    #[doc(hidden)]
    pub fn then(&self, step: Step) -> Self {
        Self(Some(Arc::new((self.clone(), step))))
    }

    /// The table or list that holds the value, and the step from there. `None` at the top.
    #[doc(hidden)]
    pub fn split_last(&self) -> Option<(&Address, &Step)> {
        self.0.as_deref().map(|(parent, step)| (parent, step))
    }

    /// Whether this is `outer` or lies inside it.
    #[doc(hidden)]
    pub fn is_within(&self, outer: &Address) -> bool {
        self == outer || self.split_last().is_some_and(|(parent, _)| parent.is_within(outer))
    }

    /// From the top down.
    #[doc(hidden)]
    pub fn steps(&self) -> Vec<&Step> {
        let upward = std::iter::successors(self.split_last(), |(parent, _)| parent.split_last());
        let mut steps: Vec<_> = upward.map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps().into_iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Key(name) => write!(out, "{}{}", if depth == 0 { "" } else { "." }, key_text(name)),
            Step::Index(index) => write!(out, "[{index}]"),
        })
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{self}`")
    }
}

impl FromStr for Address {
    type Err = EditError;

    fn from_str(text: &str) -> Result<Self, EditError> {
        let (mut address, mut rest) = (Self::default(), text);
        while !rest.is_empty() {
            let (step, after) = first_step(rest).ok_or_else(|| EditError::BadAddress(text.into()))?;
            (address, rest) = (address.then(step), after.strip_prefix('.').unwrap_or(after));
        }
        Ok(address)
    }
}

fn first_step(text: &str) -> Option<(Step, &str)> {
    if let Some(inside) = text.strip_prefix('[') {
        let (index, rest) = inside.split_once(']')?;
        return Some((Step::Index(index.parse().ok()?), rest));
    }
    // A quoted name may hold dots and brackets: the first end that gives a whole TOML key is the right one.
    let ends = text.match_indices(['.', '[']).map(|(end, _)| end).chain([text.len()]);
    ends.into_iter().find_map(|end| {
        let key: toml_edit::Key = text[..end].parse().ok()?;
        Some((Step::Key(key.get().into()), &text[end..]))
    })
}
