//! The kinds of fault that the supervisor looks for.

use std::ops::Range;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// A kind of fault that [`Compiler::check`](crate::Compiler::check) watches for. A subject is whoever speaks or is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Concern {
    /// The live camera, or its near plane, is in a set or an actor.
    Collision,
    /// Something stands in front of a subject.
    Hidden,
    /// A subject is blurred.
    OutOfFocus,
    /// A subject is not in the picture.
    OutOfFrame,
    /// A subject is in the composed picture, but not on a screen of another shape.
    Cropped,
    /// A cut goes to the other side of the line between two speakers.
    CrossedLine,
    /// A cut changes neither the angle nor the size enough.
    JumpCut,
    /// The picture's speed changes at once.
    Jolt,
    /// The camera turns so fast that the picture smears.
    Whip,
    /// A pose jumps where a clip starts, ends or loops.
    Pop,
    /// An actor's feet slip as it travels.
    FeetSlide,
    /// An actor's heel is under the floor.
    FeetSink,
    /// A line goes by too quickly to read.
    FastSubtitle,
    /// Two lines show at once.
    SubtitleOverlap,
    /// A language lacks a line's text or voice.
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

/// What a warning from watching the cutscene is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The kind of fault.
    pub concern: Concern,
    /// When it shows. It is never empty.
    pub frames: Range<i64>,
    /// The name of the camera, if it concerns one.
    pub camera: Option<String>,
    /// The name of the actor, if it concerns one.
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
