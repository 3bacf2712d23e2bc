//! One description of every table and key in the source format. Checking, editing and the manual all follow it.

mod header;
mod key;
mod property;
mod slot;

use std::sync::LazyLock;

pub use crate::anchors::ON_PLAYHEAD;
pub(crate) use header::{Timing, newer_format};
pub use key::KEY;
pub use property::{FileKind, Kind, Limits, Literal, Property, Referent};
pub use slot::Slot;
pub(crate) use slot::{choice, stands_for};

use crate::{Address, Document, first_cut, supervisor, tracks};

/// The newest `format` that this release reads.
pub const FORMAT: u32 = 1;

/// The top-level tables whose names start a target such as `"knight/head"`.
pub const TARGETS: [&str; 4] = ["actors", "sets", "extras", "cutscenes"];

/// The keys of the top level. Each kind of track keeps its own beside its compiler.
pub fn properties() -> &'static [Property] {
    static ALL: LazyLock<Vec<Property>> = LazyLock::new(|| {
        [header::PROPERTIES, &tracks::PROPERTIES.concat()[..], supervisor::PROPERTIES, first_cut::PROPERTIES].concat()
    });
    &ALL
}

static TOP: LazyLock<Property> = LazyLock::new(|| Property::new("the file", Kind::Table(properties()), "A cutscene."));

impl Document {
    /// What the schema expects at an address, whether or not anything is written there yet.
    #[doc(hidden)]
    pub fn slot(&self, address: &Address) -> Option<Slot> {
        let (mut slot, mut value) = (Slot::top(), Some(self.root()));
        for step in address.steps() {
            slot = slot.child(value, step)?;
            slot = self.declarations.table_for(slot.property(), value).map_or(slot, Slot::of);
            value = value.and_then(|value| value.child(step)).map(|(_, child)| child);
        }
        Some(slot)
    }
}
