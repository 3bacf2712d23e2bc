//! A kira backend with no device: it mixes when asked for samples.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use crate::playback::Playback;

/// The far end of [`Speakers::offline`](crate::Speakers::offline), for a program that has its own sound output.
pub struct LineOut(AudioManager<Offline>);

impl LineOut {
    pub(crate) fn playing(playback: Playback, sample_rate: u32) -> Self {
        let settings = AudioManagerSettings { backend_settings: sample_rate.max(1), ..Default::default() };
        let Ok(mut mixer) = AudioManager::<Offline>::new(settings);
        mixer.play(playback).expect("a new mixer has room for one sound");
        Self(mixer)
    }

    /// Mixes the next `[left, right]` samples into `out`, replacing what it held.
    pub fn fill(&mut self, out: &mut [[f32; 2]]) {
        if let Some(renderer) = &mut self.0.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(out.as_flattened_mut(), 2);
        }
    }
}

impl std::fmt::Debug for LineOut {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("LineOut").finish_non_exhaustive()
    }
}

struct Offline(Option<Renderer>);

impl Backend for Offline {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
