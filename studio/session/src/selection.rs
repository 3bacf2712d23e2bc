//! What is selected. Everything is named by its address: `actors.knight`, `actors.knight.clips[0]`,
//! `lights.sun.intensity[2]`, `cameras.crane.rail.points[1]`.

use backlot_authoring::schema::{self, Kind, Property};
use backlot_authoring::{Address, Step};

use crate::Session;

/// The actor, camera, shot or other thing that an address is part of; for `sky.color` it is `sky`, and for
/// `duration` the top of the file.
pub fn owner_of(address: &Address) -> Address {
    let steps = address.steps();
    let is_named = |property: &&Property| matches!(steps.first(), Some(Step::Key(name)) if **name == *property.name);
    let depth = match schema::properties().iter().find(is_named).map(|property| property.kind) {
        Some(Kind::Named(_) | Kind::List(_)) => 2,
        Some(Kind::Table(_)) => 1,
        _ => 0,
    };
    steps.into_iter().take(depth).fold(Address::default(), |owner, step| owner.then(step.clone()))
}

impl Session {
    /// In the order chosen. The last is the one that the inspector shows.
    pub fn selection(&self) -> &[Address] {
        &self.selection
    }

    pub fn is_selected(&self, address: &Address) -> bool {
        self.selection.contains(address)
    }

    /// The owner of the last thing selected.
    pub fn selected_owner(&self) -> Option<Address> {
        self.selection.last().map(owner_of)
    }

    pub fn select(&mut self, addresses: impl IntoIterator<Item = Address>) {
        self.selection = addresses.into_iter().collect();
        self.touch();
    }

    /// Adds to the selection, or takes out of it.
    pub fn toggle_selected(&mut self, address: Address) {
        match self.selection.iter().position(|selected| *selected == address) {
            Some(index) => drop(self.selection.remove(index)),
            None => self.selection.push(address),
        }
        self.touch();
    }

    /// Drops what the document no longer has. A property that is not written still exists, if its owner does.
    pub(crate) fn prune_selection(&mut self) {
        let document = self.history.document();
        self.selection.retain(|address| {
            let owner = owner_of(address);
            let is_item = matches!(address.split_last(), Some((_, Step::Index(_))));
            document.get(address).is_some() || (!is_item && (owner.steps().len() < 2 || document.get(&owner).is_some()))
        });
    }
}
