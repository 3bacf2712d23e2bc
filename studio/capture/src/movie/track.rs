//! What all tracks share: finding an encoder, and carrying packets to the container.

use ffmpeg_next::format::context::Output;
use ffmpeg_next::{Codec, Error, Packet, Rational, codec, encoder, error};

use crate::Cause;

/// An encoder that is still to be configured and opened.
pub(super) fn find_encoder(name: &'static str) -> Result<(Codec, encoder::Encoder), Cause> {
    let codec = encoder::find_by_name(name).ok_or(Cause::MissingEncoder(name))?;
    let mut context = codec::Context::new_with_codec(codec);
    // Every container here keeps the codec's headers apart from the packets.
    context.set_flags(codec::Flags::GLOBAL_HEADER);
    Ok((codec, context.encoder()))
}

pub(super) struct Track {
    pub(super) index: usize,
    /// Seconds for each step of the packets' time stamps.
    pub(super) time_base: Rational,
}

impl Track {
    pub(super) fn put(&self, mut packet: Packet, output: &mut Output) -> Result<(), Cause> {
        // The container picks its own time base when it writes the header.
        let container_base = output.stream(self.index).ok_or(Error::StreamNotFound)?.time_base();
        // Video encoders leave the duration out, and the container would then cut the last frame.
        packet.set_duration(packet.duration().max(1));
        packet.set_stream(self.index);
        packet.set_position(-1);
        packet.rescale_ts(self.time_base, container_base);
        Ok(packet.write_interleaved(output)?)
    }

    pub(super) fn drain(&self, encoder: &mut encoder::Encoder, output: &mut Output) -> Result<(), Cause> {
        loop {
            let mut packet = Packet::empty();
            match encoder.receive_packet(&mut packet) {
                Ok(()) => self.put(packet, output)?,
                Err(Error::Eof | Error::Other { errno: error::EAGAIN }) => return Ok(()),
                Err(error) => return Err(error.into()),
            }
        }
    }
}
