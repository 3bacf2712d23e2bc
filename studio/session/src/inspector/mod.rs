//! The properties of what is selected. Every row comes from the schema.

mod choices;
mod color;
mod draw;
mod fields;
mod fresh;
mod menus;
mod rails;
mod rows;
mod switches;
mod writing;

use std::collections::HashMap;

use backlot_authoring::Address;
use backlot_authoring::schema::Kind;

use crate::Session;
use crate::canvas::{Rect, Scroll};
use crate::panel::Behaviour;
use crate::places::{kind_at, outward};

pub(crate) const BEHAVIOUR: Behaviour = Behaviour::new(draw::draw, fields::pointer);

#[derive(Default)]
pub(crate) struct Inspector {
    /// The sections that the user has opened or folded.
    opened: HashMap<Address, bool>,
    scroll: Scroll,
    /// What was last shown, and the place in it to bring into view.
    subject: Address,
    wanted: Option<Address>,
    /// As last drawn.
    shown: Vec<(Address, Rect)>,
    fields: Vec<fields::Field>,
    drag: Option<fields::Drag>,
}

impl Inspector {
    /// Opens the sections around a place, and scrolls to it.
    pub fn reveal(&mut self, address: &Address) {
        self.opened.extend(outward(address).map(|outer| (outer.clone(), true)));
        self.wanted = Some(address.clone());
    }
}

/// The table that is shown for a selected address: itself, or the nearest around it.
fn subject_of(session: &Session, address: &Address) -> Address {
    let is_table = |address: &&Address| match kind_at(session.document(), address) {
        // The entries of `[values]` are single rows, so they are shown together.
        Some(Kind::Named(entry)) => address.steps().len() == 1 && !matches!(entry, Kind::Table(_)),
        kind => matches!(kind, Some(Kind::Table(_))),
    };
    outward(address).find(is_table).cloned().unwrap_or_default()
}

fn subject(session: &Session) -> Address {
    session.selection().last().map(|last| subject_of(session, last)).unwrap_or_default()
}
