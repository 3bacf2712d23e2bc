//! What picture and sound share: finding an encoder, and carrying its packets to the container.

use ffmpeg_next::format::context::Output;
use ffmpeg_next::{Codec, Error, Packet, Rational, codec, encoder, error, format};

use crate::Cause;

/// An encoder that is still to be configured and opened.
pub(super) fn find_encoder(name: &'static str, output: &Output) -> Result<(Codec, encoder::Encoder), Cause> {
    let codec = encoder::find_by_name(name).ok_or(Cause::MissingEncoder(name))?;
    let mut context = codec::Context::new_with_codec(codec);
    if output.format().flags().contains(format::Flags::GLOBAL_HEADER) {
        context.set_flags(codec::Flags::GLOBAL_HEADER);
    }
    Ok((codec, context.encoder()))
}

pub(super) struct Track {
    pub(super) index: usize,
    /// Seconds for each step of the encoder's time stamps.
    pub(super) time_base: Rational,
}

impl Track {
    pub(super) fn drain(&self, encoder: &mut encoder::Encoder, output: &mut Output) -> Result<(), Cause> {
        // The container picks its own time base when it writes the header.
        let container_base = output.stream(self.index).ok_or(Error::StreamNotFound)?.time_base();
        loop {
            let mut packet = Packet::empty();
            match encoder.receive_packet(&mut packet) {
                Ok(()) => {}
                Err(Error::Eof | Error::Other { errno: error::EAGAIN }) => return Ok(()),
                Err(error) => return Err(error.into()),
            }
            // Video encoders leave the duration out, and the container would then cut the last frame.
            packet.set_duration(packet.duration().max(1));
            packet.set_stream(self.index);
            packet.rescale_ts(self.time_base, container_base);
            packet.write_interleaved(output)?;
        }
    }
}
