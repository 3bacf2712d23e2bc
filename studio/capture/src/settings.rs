//! What a recording is of, and what each format allows.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Audio, Cause, Codec, Format, Shard};

/// The largest side that H.264 encoders and common GPUs both accept.
const LARGEST_SIDE: u32 = 16384;

/// What is about to be recorded. Unfinished recordings and parts carry a copy, so that only their like is added to them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    pub width: u32,
    pub height: u32,
    /// Frames a second as numerator and denominator, such as `(30000, 1001)`.
    pub frame_rate: (u32, u32),
    /// The numbers of the frames of the whole recording. A video starts with the first; a sequence is named by them.
    pub frames: Range<i64>,
    /// Records only a share of the frames: of a sequence under their own names, of a video as a part.
    pub shard: Option<Shard>,
    /// `None` is the format's usual one.
    pub codec: Option<Codec>,
    /// The encoder's constant rate factor: lower is better and larger.
    pub rate_factor: Option<u8>,
    /// Without it a video has no sound track, and a WAV is silent.
    #[serde(rename = "sample_rate")]
    pub audio: Option<Audio>,
    /// For a subtitle track.
    pub captions: Vec<Caption>,
    /// Of the sound and the captions, such as `en` or `pt-BR`.
    pub language: Option<String>,
    /// Whatever else the frames depend on, by name.
    pub facts: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caption {
    /// Counted from the first frame.
    pub shown: Range<Duration>,
    pub text: String,
}

impl Settings {
    pub fn new(width: u32, height: u32, frame_rate: (u32, u32), frames: Range<i64>) -> Self {
        Self {
            width,
            height,
            frame_rate,
            frames,
            shard: None,
            codec: None,
            rate_factor: None,
            audio: None,
            captions: Vec::new(),
            language: None,
            facts: BTreeMap::new(),
        }
    }

    /// The shard's frames, or all.
    pub(crate) fn own_frames(&self) -> Range<i64> {
        self.shard.map_or(self.frames.clone(), |shard| shard.of(&self.frames))
    }

    pub(crate) fn frame_count(&self) -> i64 {
        self.frames.end.saturating_sub(self.frames.start)
    }

    /// FFmpeg's fractions are signed.
    pub(crate) fn has_usable_rate(&self) -> bool {
        [self.frame_rate.0, self.frame_rate.1].iter().all(|term| (1..=i32::MAX as u32).contains(term))
    }

    /// Computed from the start each time, so that fractional rates cannot drift.
    pub(crate) fn samples_in(&self, frames: i64, sample_rate: u32) -> u64 {
        let (numerator, denominator) = (u128::from(self.frame_rate.0), u128::from(self.frame_rate.1));
        let samples = (frames as u128 * denominator * u128::from(sample_rate) + numerator / 2) / numerator;
        u64::try_from(samples).unwrap_or(u64::MAX)
    }

    /// The samples under some of the frames, counted from the first frame of the whole.
    pub(crate) fn samples_under(&self, frames: Range<i64>, sample_rate: u32) -> Range<u64> {
        let edge = |frame: i64| self.samples_in(frame.saturating_sub(self.frames.start), sample_rate);
        edge(frames.start)..edge(frames.end)
    }

    /// Says whether these can be recorded to a format, and settles the codec.
    pub(crate) fn checked(&self, format: Format) -> Result<Self, Cause> {
        let Self { width, height, frame_rate: (numerator, denominator), .. } = *self;
        let codec = self.codec.or(format.codecs().first().copied());
        if self.frames.is_empty() {
            return Err(Cause::NoFrames);
        }
        if !self.has_usable_rate() {
            return Err(Cause::FrameRate(numerator, denominator));
        }
        if format.pixels().is_some() && [width, height].iter().any(|side| !(1..=LARGEST_SIDE).contains(side)) {
            return Err(Cause::Size { width, height, limit: LARGEST_SIDE });
        }
        if format.has_tracks() && (width % 2 == 1 || height % 2 == 1) {
            return Err(Cause::OddSize { width, height });
        }
        if let Some(codec) = codec.filter(|codec| !format.codecs().contains(codec)) {
            return Err(Cause::WrongCodec(format, codec));
        }
        // At one coding tree unit across, x265 reads memory that it has not written, and gives wrong frames.
        if codec == Some(Codec::H265) && (width <= 64 || height < 32) {
            return Err(Cause::TooSmallForH265 { width, height });
        }
        if self.rate_factor.is_some() && !matches!(codec, Some(Codec::H264 | Codec::H265 | Codec::Vp9)) {
            return Err(Cause::NoRateFactor);
        }
        if !self.captions.is_empty() && !format.has_tracks() {
            return Err(Cause::NoCaptions(format));
        }
        match (self.shard, &self.audio) {
            (Some(_), _) if format.pixels().is_none() => Err(Cause::SoundInShards),
            (Some(shard), _) if i64::from(shard.count) > self.frame_count() => {
                Err(Cause::TooManyShards { frames: self.frame_count(), shards: shard.count })
            }
            (_, Some(audio)) if !(1..=768_000).contains(&audio.sample_rate) => {
                Err(Cause::SampleRate(audio.sample_rate))
            }
            _ => Ok(Self { codec, audio: self.audio.clone().filter(|_| format.has_sound()), ..self.clone() }),
        }
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// The first thing but the shard in which two recordings differ, as the end of a sentence.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let [ours, theirs] = [self, other].map(|settings| {
            let mut named: BTreeMap<String, Value> = serde_json::from_str(&settings.to_json()).unwrap_or_default();
            named.retain(|name, _| name != "shard" && name != "facts");
            named.extend(settings.facts.iter().map(|(name, fact)| (name.clone(), fact.as_str().into())));
            named
        });
        let name = ours.keys().chain(theirs.keys()).find(|name| ours.get(*name) != theirs.get(*name))?;
        let brief = |value: Option<&Value>| match value {
            None | Some(Value::Null) => "none".to_owned(),
            Some(value) => value.to_string().replace('"', "").chars().take(40).collect(),
        };
        Some(format!("it has {} for `{name}`, not {}", brief(ours.get(name)), brief(theirs.get(name))))
    }
}
