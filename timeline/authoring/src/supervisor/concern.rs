//! The kinds of fault that the supervisor looks for.

use std::ops::Range;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Concern {
    /// The live camera, or its near plane, is in a set or an actor.
    Collision,
    Hidden,
    OutOfFocus,
    /// Whoever speaks or is aimed at is not in the picture.
    OutOfFrame,
    /// They are in the composed picture, but not on a screen of another shape.
    Cropped,
    CrossedLine,
    JumpCut,
    Jolt,
    Whip,
    Pop,
    FeetSlide,
    FeetSink,
    FastSubtitle,
    SubtitleOverlap,
    MissingLine,
}

impl Concern {
    /// In the order of the variants.
    pub(super) const NAMES: &[&str] = &[
        "collision",
        "hidden",
        "out_of_focus",
        "out_of_frame",
        "cropped",
        "crossed_line",
        "jump_cut",
        "jolt",
        "whip",
        "pop",
        "feet_slide",
        "feet_sink",
        "fast_subtitle",
        "subtitle_overlap",
        "missing_line",
    ];

    /// As a source and `check --json` write it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether each language's translator has to hear of it.
    pub(super) fn is_about_wording(self) -> bool {
        self == Self::MissingLine
    }
}

/// What a warning of the supervisor is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    pub concern: Concern,
    pub frames: Range<i64>,
    pub camera: Option<String>,
    pub actor: Option<String>,
    /// The language in which the frames are counted, unless that is the first.
    pub language: Option<String>,
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Finding", 6)?;
        fields.serialize_field("warning", self.concern.name())?;
        fields.serialize_field("first_frame", &self.frames.start)?;
        fields.serialize_field("last_frame", &(self.frames.end - 1))?;
        fields.serialize_field("camera", &self.camera)?;
        fields.serialize_field("actor", &self.actor)?;
        fields.serialize_field("language", &self.language)?;
        fields.end()
    }
}
