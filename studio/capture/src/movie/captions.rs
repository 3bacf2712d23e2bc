//! A subtitle track, which a player can switch on and off.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use ffmpeg_next::codec::Id;
use ffmpeg_next::format::context::Output;
use ffmpeg_next::packet::Flags;
use ffmpeg_next::{Packet, Rational, encoder};

use super::parameters;
use super::track::Track;
use crate::{Caption, Cause, Settings};

const MILLISECONDS: Rational = Rational(1, 1000);
/// 3GPP's sample description: centred at the foot, on no background, in white sans-serif of size 18.
const TIMED_TEXT_STYLE: &[u8] =
    b"\0\0\0\0\x01\xff\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\x12\xff\xff\xff\xff\0\0\0\x17ftab\0\x01\0\x01\x0aSans-Serif";

#[derive(Clone, Copy)]
pub(super) enum Dialect {
    /// 3GPP timed text, for MP4 and MOV.
    Timed,
    WebVtt,
}

pub(super) struct CaptionTrack {
    track: Track,
    dialect: Dialect,
    /// In milliseconds.
    waiting: VecDeque<(Range<u64>, String)>,
}

impl CaptionTrack {
    /// `None` when no caption shows in the first `frames`.
    pub(super) fn add(
        output: &mut Output,
        dialect: Dialect,
        settings: &Settings,
        frames: i64,
    ) -> Result<Option<Self>, Cause> {
        let waiting = one_at_a_time(&settings.captions, settings.samples_in(frames, 1000));
        if waiting.is_empty() {
            return Ok(None);
        }
        let mut stream = output.add_stream(encoder::find(Id::None))?;
        stream.set_parameters(match dialect {
            Dialect::Timed => parameters::for_subtitles(Id::MOV_TEXT, TIMED_TEXT_STYLE),
            Dialect::WebVtt => parameters::for_subtitles(Id::WEBVTT, &[]),
        });
        stream.set_time_base(MILLISECONDS);
        Ok(Some(Self { track: Track { index: stream.index(), time_base: MILLISECONDS }, dialect, waiting }))
    }

    pub(super) fn write_until(&mut self, output: &mut Output, millisecond: u64) -> Result<(), Cause> {
        while let Some((shown, text)) = self.waiting.pop_front_if(|(shown, _)| shown.start < millisecond) {
            let mut packet = Packet::copy(&match self.dialect {
                Dialect::Timed => {
                    let text = &text[..text.floor_char_boundary(u16::MAX.into())];
                    [&(text.len() as u16).to_be_bytes()[..], text.as_bytes()].concat()
                }
                Dialect::WebVtt => text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").into_bytes(),
            });
            packet.set_pts(Some(shown.start as i64));
            packet.set_dts(Some(shown.start as i64));
            packet.set_duration((shown.end - shown.start) as i64);
            packet.set_flags(Flags::KEY);
            self.track.put(packet, output)?;
        }
        Ok(())
    }
}

/// Timed text cannot overlap, so captions that do are shown as lines of one.
fn one_at_a_time(captions: &[Caption], end: u64) -> VecDeque<(Range<u64>, String)> {
    let millisecond = |time: Duration| ((time.as_secs_f64() * 1000.0).round() as u64).min(end);
    let shown = |caption: &Caption| millisecond(caption.shown.start)..millisecond(caption.shown.end);
    let mut edges: Vec<_> = captions.iter().map(shown).flat_map(|shown| [shown.start, shown.end]).collect();
    edges.sort_unstable();
    edges.dedup();
    let spans = edges.windows(2).map(|edges| {
        let lines = captions.iter().filter(|caption| shown(caption).contains(&edges[0]));
        (edges[0]..edges[1], lines.map(|caption| caption.text.trim()).collect::<Vec<_>>().join("\n"))
    });
    spans.filter(|(_, text)| !text.trim().is_empty()).collect()
}
