//! Setting properties at the playhead.

use backlot_authoring::{Address, Document, Step, Value};
use backlot_timeline::Time;

use crate::canvas::icon;
use crate::places::{entries, outward};
use crate::{Action, Menu, Outcome, Session};

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("edit.key", "Key the selection", key_selection)
        .menu(Menu::Edit)
        .starts_group()
        .keys(&["S"])
        .icon(icon::KEY),
    Action::new("edit.auto_key", "Auto-key", |session| {
        session.auto_key ^= true;
        Ok(())
    })
    .menu(Menu::Edit)
    .keys(&["Shift+S"])
    .icon(icon::AUTO_KEY)
    .checked(|session| session.auto_key),
];

/// How a value is set at the playhead. It borrows nothing, so it can be used inside an edit.
#[derive(Clone, Copy, Debug)]
pub struct Keying {
    playhead: Time,
    /// How far the action has got, in slow motion.
    action: Time,
    auto_key: bool,
}

impl Keying {
    /// The time that a key of this property gets.
    pub fn time_of(self, document: &Document, property: &Address) -> Time {
        if document.is_on_action(property) { self.action } else { self.playhead }
    }

    /// A property with keys gets one at the playhead, and a constant is replaced. With auto-key a constant becomes two
    /// keys: what it was at the start, and the new value here.
    pub fn set(self, document: &mut Document, property: &Address, value: impl Into<Value>) -> Outcome {
        let time = self.time_of(document, property);
        if !document.is_keyed(property) {
            if !self.auto_key || !document.slot(property).is_some_and(|slot| slot.is_keyable()) {
                return Ok(document.set(property, value)?);
            }
            if let Some(before) = document.value_at(property, time) {
                document.set_key(property, Time::ZERO, before)?;
            }
        }
        document.set_key(property, time, value.into())?;
        Ok(())
    }

    /// Keys the value that the property has now.
    pub fn key(self, document: &mut Document, property: &Address) -> Outcome {
        let time = self.time_of(document, property);
        let value = document.value_at(property, time).ok_or_else(|| format!("Give `{property}` a value to key"))?;
        document.set_key(property, time, value)?;
        Ok(())
    }
}

impl Session {
    pub fn keying(&self) -> Keying {
        let playhead = self.playhead();
        let action =
            self.cutscene().map_or(playhead, |cutscene| cutscene.parts().coverage.action(playhead.into()).playhead);
        Keying { playhead, action, auto_key: self.auto_key }
    }

    /// A property's value at the playhead, or its default.
    pub fn value(&self, property: &Address) -> Option<Value> {
        self.document().value_at(property, self.keying().time_of(self.document(), property))
    }

    /// [`Keying::set`], as one undo step.
    pub fn set(&mut self, property: &Address, value: impl Into<Value>) -> Outcome {
        let keying = self.keying();
        self.edit(&format!("Set {property}"), |document| keying.set(document, property, value))
    }

    /// The index of the property's key at the playhead.
    pub fn key_here(&self, property: &Address) -> Option<usize> {
        self.document().key_at(property, self.keying().time_of(self.document(), property))
    }

    /// Adds a key at the playhead, or takes out the one that is there.
    pub fn toggle_key(&mut self, property: &Address) -> Outcome {
        let keying = self.keying();
        match self.key_here(property) {
            Some(index) => {
                self.edit(&format!("Remove a key of {property}"), |document| Ok(document.remove_key(property, index)?))?
            }
            None => self.edit(&format!("Key {property}"), |document| keying.key(document, property))?,
        }
        self.prune_selection();
        Ok(())
    }
}

/// Locked tracks are passed over.
fn key_selection(session: &mut Session) -> Outcome {
    let document = session.document();
    let properties: Vec<_> = session.selection().iter().flat_map(|address| keyed_by(document, address)).collect();
    if properties.is_empty() {
        return Err("Select an actor, a camera, a light or a track to key".into());
    }
    let (locked, properties): (Vec<_>, Vec<_>) =
        properties.into_iter().partition(|property| session.is_locked(property));
    if properties.is_empty() {
        return session.refuse_if_locked(&locked[0]);
    }
    let keying = session.keying();
    session.edit("Key", |document| properties.iter().try_for_each(|property| keying.key(document, property)))?;
    session.say(format!("Keyed {}", properties.iter().map(Address::to_string).collect::<Vec<_>>().join(", ")));
    Ok(())
}

/// What keying this means: the property that it is or is in; or else its placement and all that it has keys for.
fn keyed_by(document: &Document, address: &Address) -> Vec<Address> {
    let is_keyable = |address: &Address| document.slot(address).is_some_and(|slot| slot.is_keyable());
    if let Some(property) = outward(address).find(|address| is_keyable(address)) {
        return vec![property.clone()];
    }
    let has = |name: &str| document.get(&address.key(name)).is_some();
    // A rail or an aim takes the place of these, and writing both is an error.
    let is_free =
        !matches!(address.steps().first(), Some(Step::Key(table)) if matches!(&**table, "cameras" | "lights"));
    let placement = ["position", "rotation"].into_iter().filter(|name| is_free || has(name));
    let keyed =
        entries(document.get(address)).map(|(name, _)| name).filter(|name| document.is_keyed(&address.key(name)));
    let mut names: Vec<_> = placement.chain(keyed).collect();
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(|name| address.key(name)).filter(is_keyable).collect()
}
