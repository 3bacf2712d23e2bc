//! Changes to a snapshot. Each one either succeeds or changes nothing.

use std::sync::Arc;

use super::{Address, Document, Step, Value};

/// Why an edit was refused. The document is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The text does not parse as an [`Address`].
    #[error("`{0}` is not an address such as `actors.knight.clips[0].at`")]
    BadAddress(String),
    /// The address leads nowhere.
    #[error("there is nothing at `{0}`")]
    Missing(Address),
    /// There is already something at the address.
    #[error("`{0}` already exists")]
    Taken(Address),
    /// The text cannot name a track.
    #[error("`{0}` cannot be a name: a name is not empty and has no `/`")]
    BadName(String),
    /// A time is out of range or has nothing to hang on. It holds the message.
    #[error("{0}")]
    BadTime(String),
    #[doc(hidden)]
    #[error("the lines have no language, so this would replace them; name theirs first, as `languages = [\"en\"]`")]
    NoLanguage,
}

impl Document {
    /// Replaces a value or adds it to its table, making any tables that are missing on the way. Whether the value
    /// belongs there is for the [`Compiler`](crate::Compiler) to say.
    pub fn set(&mut self, address: &Address, value: impl Into<Value>) -> Result<(), EditError> {
        let value = value.into();
        self.change(address, |holder, step| match (holder, step) {
            (Value::Table(table), Step::Key(name)) => {
                Arc::make_mut(table).set(name.clone(), value);
                Some(())
            }
            (Value::List(items), Step::Index(index)) => Arc::make_mut(items).get_mut(*index).map(|item| *item = value),
            _ => None,
        })
    }

    /// Puts a value into a list before the item at `address`, or last if that is the list's length. A missing list
    /// is made. In a table it adds an entry, which must be new.
    pub fn insert(&mut self, address: &Address, value: impl Into<Value>) -> Result<(), EditError> {
        match address.split_last() {
            Some((_, Step::Index(_))) => self.change(address, |holder, step| match (holder, step) {
                (Value::List(items), &Step::Index(index)) if index <= items.len() => {
                    Arc::make_mut(items).insert(index, value.into());
                    Some(())
                }
                _ => None,
            }),
            _ if self.get(address).is_some() => Err(EditError::Taken(address.clone())),
            _ => self.set(address, value),
        }
    }

    /// Takes out a table's entry or a list's item.
    pub fn remove(&mut self, address: &Address) -> Result<Value, EditError> {
        self.change(address, |holder, step| {
            let (index, _) = holder.child(step)?;
            match holder {
                Value::Table(table) => Some(Arc::make_mut(table).0.remove(index).1),
                Value::List(items) => Some(Arc::make_mut(items).remove(index)),
                _ => None,
            }
        })
    }

    /// Runs `edit` on a copy of what holds `address`. Only the tables and lists on the way to it are copied.
    pub(crate) fn change<T>(
        &mut self,
        address: &Address,
        edit: impl FnOnce(&mut Value, &Step) -> Option<T>,
    ) -> Result<T, EditError> {
        let (mut root, steps) = (self.root.clone(), address.steps());
        let holder = steps.windows(2).try_fold(&mut root, |value, pair| descend(value, pair[0], pair[1]));
        let result = holder.zip(steps.last()).and_then(|(holder, step)| edit(holder, step));
        let result = result.ok_or_else(|| EditError::Missing(address.clone()))?;
        self.root = root;
        Ok(result)
    }
}

/// A missing entry is made, as whichever of a table and a list `next` can step into.
fn descend<'a>(value: &'a mut Value, step: &Step, next: &Step) -> Option<&'a mut Value> {
    match (value, step) {
        (Value::Table(table), Step::Key(name)) => {
            let table = Arc::make_mut(table);
            let index = table.position(name).unwrap_or_else(|| {
                let empty =
                    if let Step::Key(_) = next { Value::Table(Arc::default()) } else { Value::List(Arc::default()) };
                table.0.push((name.clone(), empty));
                table.len() - 1
            });
            Some(&mut table.0[index].1)
        }
        (Value::List(items), Step::Index(index)) => Arc::make_mut(items).get_mut(*index),
        _ => None,
    }
}
