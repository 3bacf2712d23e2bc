//! What the lens and the film do to the whole picture.

use super::keyed::keyed;

keyed! {
    /// The default does nothing.
    Film, FilmTrack {
        /// The share of light that is scattered.
        bloom: f32 = 0.0, 1.0;
        /// A share of the picture's height.
        bloom_size: f32 = 0.001, 1.0;
        /// Exposed radiance that is not scattered.
        bloom_threshold: f32 = 0.0, 1e4;
        /// The share of light that the corners lose.
        vignette: f32 = 0.0, 1.0;
        /// The share of the way to the corners at which the loss starts.
        vignette_start: f32 = 0.0, 0.99;
        grain: f32 = 0.0, 4.0;
        /// Pixels, in a picture 1,080 high.
        grain_size: f32 = 0.1, 64.0;
        lut_strength: f32 = 0.0, 1.0;
    }
}
