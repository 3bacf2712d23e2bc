//! Changing the name of anything that has one.

use backlot_authoring::schema::Kind;
use backlot_authoring::{Address, Document, Step, Value};

use crate::places::{holder_of, kind_at, label_of, outward, rerooted};
use crate::{Answer, Outcome, Session};

pub(super) fn rename_selected(session: &mut Session) -> Outcome {
    let address = session.selection().last().ok_or("Select something to rename")?;
    let document = session.document();
    let address = outward(address)
        .find(|address| own_name(document, address).is_some())
        .ok_or("This has no name to change")?
        .clone();
    if session.rename_in_outliner(&address) { Ok(()) } else { ask_new_name(session, address) }
}

/// In a dialog.
pub(crate) fn ask_new_name(session: &mut Session, address: Address) -> Outcome {
    session.refuse_if_locked(&address)?;
    let (label, name) = (label_of(session.document(), &address), own_name(session.document(), &address));
    session.ask_text(&format!("Rename {label}"), &name.unwrap_or_default(), renaming(address))
}

/// The name that can be changed: an entry's own, or a `name` inside it.
pub(crate) fn own_name(document: &Document, address: &Address) -> Option<String> {
    match (address.split_last()?, document.get(address)?) {
        ((holder, Step::Key(name)), _) if matches!(kind_at(document, holder), Some(Kind::Named(_))) => {
            Some(name.to_string())
        }
        (_, value) => document
            .slot(&address.key("name"))
            .map(|_| value.get("name").and_then(Value::as_text).unwrap_or_default().into()),
    }
}

pub(crate) fn renaming(address: Address) -> Answer<str> {
    Answer::new(move |session, name: &str| session.rename(&address, name.trim()))
}

impl Session {
    /// Whatever refers to the thing follows it.
    pub fn rename(&mut self, address: &Address, name: &str) -> Outcome {
        self.refuse_if_locked(address)?;
        let (label, holder) = (format!("Rename {}", label_of(self.document(), address)), holder_of(address));
        if !matches!(kind_at(self.document(), holder), Some(Kind::Named(_))) {
            return self.attempt(&label, |document| Ok(document.set(&address.key("name"), name)?));
        }
        self.edit(&label, |document| Ok(document.rename(address, name)?))?;
        for selected in self.selection.iter_mut().filter(|selected| selected.is_within(address)) {
            *selected = rerooted(selected, address, &holder.key(name));
        }
        Ok(())
    }
}
