//! The `.cut` file: which part of a cutscene goes in which section.

mod container;
mod translations;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use container::{HEADER_BYTES, Section, is_export, pack, unpack};
use translations::Translation;

use crate::acting::KnownClips;
use crate::camera::Placement;
use crate::cutscene::Parts;
use crate::nested::Nested;
use crate::{Cast, Cutscene};

/// Why some bytes are not a cutscene. The messages leave the file's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    #[error("the file is empty")]
    Empty,
    #[error("this is not an exported cutscene; `backlot export` makes one from a .cut.toml")]
    NotACut,
    #[error("this is a Git LFS pointer, not the cutscene itself; run `git lfs pull`")]
    LfsPointer,
    #[error("the file is truncated: it has {found} bytes and needs {expected}")]
    #[non_exhaustive]
    Truncated { found: usize, expected: usize },
    #[error(
        "the file is from a newer Backlot: it has format version {version} and this release reads up to {}; \
         update Backlot, or export it again with this release",
        container::VERSION
    )]
    #[non_exhaustive]
    Newer { version: u32 },
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("the cutscene unpacks to more than the limit of {} MiB", container::MOST_UNPACKED >> 20)]
    TooLarge,
}

impl Cutscene {
    /// Reads a `.cut` file and checks all of it, so that evaluating it cannot fail.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        decode(
            bytes,
            0,
            &mut Reading { bytes: container::MOST_UNPACKED, nested: Nested::MOST, clips: KnownClips::default() },
        )
    }

    /// Writes a `.cut` file with the clips and asset paths as they are. The same cutscene always gives the same bytes.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut versions = self.versions().iter().map(Self::sections);
        let mut first = versions.next().unwrap_or_default();
        let others: Vec<_> = versions.map(|own| Translation::between(&first, own)).collect();
        first.extend(list(translations::SECTION, &others));
        pack(&first)
    }

    /// Those of one language.
    fn sections(&self) -> Vec<Section> {
        let parts = self.parts();
        let nested: Vec<_> =
            parts.nested.iter().map(|nested| (&nested.name, &nested.placement, nested.cutscene.to_bytes())).collect();
        let (cast, clips) = parts.cast.store();
        let mut sections = vec![
            Section::new("timing", serialize(&(parts.duration, parts.frame_rate))),
            Section::new("cast", serialize(&cast)),
            Section::new("camera", serialize(&parts.coverage)),
            Section::new("sky", serialize(&parts.sky)),
            Section::new("look", serialize(&parts.look)),
        ];
        sections.extend(list("clips", &clips));
        sections.extend(list("language", parts.language.as_bytes()));
        sections.extend((!parts.dialogue.lines.is_empty()).then(|| Section::new("lines", serialize(&parts.dialogue))));
        sections.extend((!parts.mix.buses.is_empty()).then(|| Section::new("buses", serialize(&parts.mix))));
        sections.extend((!parts.treatment.is_empty()).then(|| Section::new("treatment", serialize(&parts.treatment))));
        sections.extend(list("lights", &parts.lights));
        sections.extend(list("vistas", &parts.vistas));
        let has_worlds = parts.worlds.exist() || !parts.worlds.passages.is_empty();
        sections.extend(has_worlds.then(|| Section::new("worlds", serialize(&parts.worlds))));
        sections.extend((!parts.air.is_empty()).then(|| Section::new("air", serialize(&parts.air))));
        sections.extend(list("sounds", &parts.sounds));
        sections.extend(list("events", &parts.events));
        sections.extend(list("markers", &parts.markers));
        sections.extend(list("triggers", &parts.triggers));
        sections.extend(list("holds", &parts.holds));
        sections.extend(list("values", &parts.values));
        let is_usual = *parts.playback == Default::default();
        sections.extend((!is_usual).then(|| Section::new("playback", serialize(&parts.playback))));
        sections.extend(list("nested", &nested));
        sections
    }
}

fn list<T: Serialize>(name: &str, items: &[T]) -> Option<Section> {
    (!items.is_empty()).then(|| Section::new(name, serialize(&items)))
}

fn serialize(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every list in a cutscene has a known length")
}

/// What a file's languages and the cutscenes nested in it share as they are read.
struct Reading {
    /// How many more of these two it may have.
    bytes: usize,
    nested: usize,
    clips: KnownClips,
}

fn decode(bytes: &[u8], depth: usize, reading: &mut Reading) -> Result<Cutscene, DecodeError> {
    let sections = Sections(container::unpack_within(bytes, &mut reading.bytes)?);
    // A nested cutscene is stored in the outer one's language only.
    let others: Vec<Translation> = if depth == 0 { sections.optional(translations::SECTION)? } else { Vec::new() };
    if others.len() >= Cutscene::MOST_LANGUAGES {
        return Err(DecodeError::Damaged("it has too many languages".into()));
    }
    let first = decode_version(&sections, depth, reading)?;
    let translate = |other: Translation| {
        reading.nested = Nested::MOST;
        decode_version(&Sections(other.sections(&sections.0, &mut reading.bytes)?), depth, reading)
    };
    Ok(first.with_translations(others.into_iter().map(translate).collect::<Result<_, _>>()?))
}

fn decode_version(sections: &Sections, depth: usize, reading: &mut Reading) -> Result<Cutscene, DecodeError> {
    let placed: Vec<(String, Placement, Vec<u8>)> = sections.optional("nested")?;
    if placed.len() > reading.nested || (depth >= Nested::DEEPEST && !placed.is_empty()) {
        return Err(DecodeError::Damaged("it nests too many cutscenes".into()));
    }
    reading.nested -= placed.len();
    let nested = placed
        .into_iter()
        .map(|(name, placement, bytes)| Ok(Nested::new(name, decode(&bytes, depth + 1, reading)?, placement)))
        .collect::<Result<_, _>>()?;
    let (duration, frame_rate) = sections.required("timing")?;
    let parts = Parts {
        duration,
        frame_rate,
        language: sections.optional("language")?,
        dialogue: sections.optional("lines")?,
        mix: sections.optional("buses")?,
        cast: Cast::restore(sections.required("cast")?, sections.optional("clips")?, &mut reading.clips)
            .map_err(DecodeError::Damaged)?,
        coverage: sections.required("camera")?,
        nested,
        lights: sections.optional("lights")?,
        vistas: sections.optional("vistas")?,
        worlds: sections.optional("worlds")?,
        sky: sections.optional("sky")?,
        air: sections.optional("air")?,
        look: sections.optional("look")?,
        treatment: sections.optional("treatment")?,
        sounds: sections.optional("sounds")?,
        events: sections.optional("events")?,
        markers: sections.optional("markers")?,
        triggers: sections.optional("triggers")?,
        holds: sections.optional("holds")?,
        values: sections.optional("values")?,
        playback: sections.optional("playback")?,
    };
    parts.validate().map_err(DecodeError::Damaged)?;
    Ok(Cutscene::from_parts(parts))
}

/// Sections that nobody asks for, and bytes after a section's known fields, are a later release's and are passed over.
struct Sections(Vec<Section>);

impl Sections {
    fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, DecodeError> {
        let section = self.0.iter().find(|section| section.name == name);
        let read = section.map(|section| postcard::from_bytes(&section.data)).transpose();
        read.map_err(|_| DecodeError::Damaged(format!("the section `{name}` is unreadable")))
    }

    fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, DecodeError> {
        self.get(name)?.ok_or_else(|| DecodeError::Damaged(format!("the section `{name}` is missing")))
    }

    fn optional<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, DecodeError> {
        Ok(self.get(name)?.unwrap_or_default())
    }
}
