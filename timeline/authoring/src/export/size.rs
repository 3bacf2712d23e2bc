//! Where a `.cut` file's bytes go.

use std::fmt;

use backlot_timeline::DecodeError;
use backlot_timeline::compiled::{HEADER_BYTES, unpack};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[doc(hidden)]
pub struct Size {
    pub bytes: usize,
    /// The header first. Their bytes add up to the file's.
    pub sections: Vec<SectionSize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[doc(hidden)]
pub struct SectionSize {
    pub name: String,
    pub bytes: usize,
}

impl Size {
    pub fn of(export: &[u8]) -> Result<Self, DecodeError> {
        let header = SectionSize { name: "header".into(), bytes: HEADER_BYTES };
        let sections =
            unpack(export)?.into_iter().map(|section| SectionSize { name: section.name, bytes: section.stored });
        Ok(Self { bytes: export.len(), sections: [header].into_iter().chain(sections).collect() })
    }
}

/// `1234 bytes: header 20, timing 16, ...`
impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections = self.sections.iter().map(|section| format!("{} {}", section.name.escape_debug(), section.bytes));
        write!(out, "{} bytes: {}", self.bytes, sections.collect::<Vec<_>>().join(", "))
    }
}
