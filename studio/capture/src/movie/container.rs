//! The finished file: frames copied from segments, with sound and captions woven in.

use std::path::Path;

use ffmpeg_next::codec::{Id, Parameters};
use ffmpeg_next::format::context::Output;
use ffmpeg_next::{Rational, encoder, format};

use super::captions::{CaptionTrack, Dialect};
use super::sound::{self, SoundCodec, SoundTrack};
use super::track::Track;
use super::{Options, Segment, dictionary, parameters, segment, url};
use crate::{Cause, Format, Settings};

/// The tag that holds a part's settings.
const PART_TAG: &str = "BACKLOT_PART";
/// How many frames before it is shown a frame of H.264 or H.265 may have to be decoded.
const REORDERING: i64 = 2;

/// ISO 639 in two letters and in the three that containers take.
const LANGUAGES: &str = "ar ara bg bul ca cat cs cze da dan de ger el gre en eng es spa fa per fi fin fr fre he heb \
    hi hin hr hrv hu hun id ind it ita ja jpn ko kor ms may nb nob nl dut no nor pl pol pt por ro rum ru rus sk slo \
    sr srp sv swe th tha tr tur uk ukr vi vie zh chi";

pub(super) struct Container {
    name: &'static str,
    options: Options,
    pub(super) sound: SoundCodec,
    captions: Option<Dialect>,
}

/// The edit list hides AAC's priming samples and the frames' reordering, so that both tracks start at zero.
const QUICKTIME: Options = &[("movflags", "+faststart"), ("use_editlist", "1")];
const MP4: Container = Container { name: "mp4", options: QUICKTIME, sound: sound::AAC, captions: Some(Dialect::Timed) };
const MOV: Container = Container { name: "mov", sound: sound::PCM_24, ..MP4 };
const WEBM: Container = Container { name: "webm", options: &[], sound: sound::OPUS, captions: Some(Dialect::WebVtt) };
pub(super) const PART: Container = Container { name: "matroska", options: &[], sound: sound::EXACT, captions: None };

pub(super) fn of(format: Format) -> Option<&'static Container> {
    match format {
        Format::Mp4 => Some(&MP4),
        Format::Mov => Some(&MOV),
        Format::WebM => Some(&WEBM),
        _ => None,
    }
}

pub(crate) fn settings_of_part(file: &Path) -> Option<Settings> {
    serde_json::from_str(segment::open(file).ok()?.metadata().get(PART_TAG)?).ok()
}

struct Tracks {
    picture: Track,
    sound: Option<SoundTrack>,
    captions: Option<CaptionTrack>,
}

impl Container {
    pub(super) fn write(
        &self,
        file: &Path,
        settings: &Settings,
        segments: &[Segment],
        samples: &mut dyn Iterator<Item = [f32; 2]>,
    ) -> Result<(), Cause> {
        let mut shared = segments.first().ok_or(Cause::NoFrames)?.pictures(settings.frame_rate)?.0;
        if shared.id() == Id::HEVC && self.options == QUICKTIME {
            // Apple's players refuse FFmpeg's usual tag.
            parameters::set_tag(&mut shared, *b"hvc1");
        }
        let reordering = if matches!(shared.id(), Id::H264 | Id::HEVC) { REORDERING } else { 0 };
        let mut output = format::output_as(&url(file)?, self.name)?;
        let frames = segments.iter().map(|segment| segment.frames).sum();
        let Tracks { picture, mut sound, mut captions } = self.begin(&mut output, settings, &shared, frames)?;

        let (first, mut written) = (settings.own_frames().start, 0_i64);
        let samples_in = |frames: i64, sample_rate: u32| {
            let under = settings.samples_under(first..first + frames, sample_rate);
            under.end - under.start
        };
        for segment in segments {
            let ((own, pictures), start) = (segment.pictures(settings.frame_rate)?, written);
            if parameters::headers(&own) != parameters::headers(&shared) {
                let (this, that) = (segment.path.display(), segments[0].path.display());
                return Err(Cause::Parts(format!("{this} and {that} come from different versions of the encoder")));
            }
            for (number, mut packet) in pictures {
                packet.set_pts(Some(start.saturating_add(number)));
                packet.set_dts(Some(written - reordering));
                packet.set_duration(1);
                picture.put(packet, &mut output)?;
                written += 1;
                if let Some(sound) = &mut sound {
                    sound.write_until(&mut output, samples, samples_in(written, sound.sample_rate()))?;
                }
                if let Some(captions) = &mut captions {
                    captions.write_until(&mut output, settings.samples_in(written, 1000))?;
                }
            }
            if written != start + segment.frames {
                return Err(segment.cut_short());
            }
        }
        if let Some(sound) = &mut sound {
            sound.finish(&mut output, samples, samples_in(written, sound.sample_rate()))?;
        }
        Ok(output.write_trailer()?)
    }

    /// Adds the tracks and writes the header. `codec` is the picture's.
    fn begin(
        &self,
        output: &mut Output,
        settings: &Settings,
        codec: &Parameters,
        frames: i64,
    ) -> Result<Tracks, Cause> {
        let rate = Rational(settings.frame_rate.0 as i32, settings.frame_rate.1 as i32);
        let mut stream = output.add_stream(encoder::find(Id::None))?;
        stream.set_parameters(codec.clone());
        stream.set_time_base(rate.invert());
        stream.set_avg_frame_rate(rate);
        let picture = Track { index: stream.index(), time_base: rate.invert() };
        let sound = settings.audio.as_ref().map(|audio| SoundTrack::add(output, &self.sound, audio.sample_rate));
        let sound = sound.transpose()?;
        let captions = self.captions.map(|dialect| CaptionTrack::add(output, dialect, settings, frames));
        let captions = captions.transpose()?.flatten();
        if let Some(language) = settings.language.as_deref().and_then(three_letters) {
            output
                .streams_mut()
                .skip(1)
                .for_each(|mut stream| stream.set_metadata(dictionary(&[("language", language)])));
        }
        if settings.shard.is_some() {
            output.set_metadata(dictionary(&[(PART_TAG, &settings.to_json())]));
        }
        let mut options = dictionary(self.options);
        // Microseconds. Between captions, this much of the other tracks waits in memory.
        options.set("max_interleave_delta", "1000000");
        output.write_header_with(options)?;
        Ok(Tracks { picture, sound, captions })
    }
}

fn three_letters(language: &str) -> Option<&str> {
    let (code, table) = (language.split(['-', '_']).next()?, LANGUAGES.split_whitespace());
    let mut from_here = table.skip_while(|known| code.len() != 2 || !known.eq_ignore_ascii_case(code));
    from_here.nth(1).or((code.len() == 3 && code.bytes().all(|letter| letter.is_ascii_lowercase())).then_some(code))
}
