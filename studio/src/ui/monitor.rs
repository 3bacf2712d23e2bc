//! One view's picture: coarse enough to keep up while it changes, and sharp once it rests.

use std::time::{Duration, Instant};

use backlot_render::{Gpu, Pipeline, Quality, Setup};
use backlot_session::viewport::Sharpness;
use fyrox::scene::Scene;
use glam::UVec2;

use crate::failure::Failure;
use crate::graphics::{Graphics, Offscreen};

/// How long a picture must stand still before it is drawn in full. Any sooner would stall a slow scrub.
const REST: Duration = Duration::from_millis(250);
/// Below this a picture is no longer read, and saves next to nothing.
const FEWEST_ROWS: f32 = 140.0;

/// Everything that a picture depends on.
#[derive(Clone, PartialEq)]
pub struct Request {
    pub setup: Setup,
    pub size: UVec2,
    pub has_grid: bool,
    pub revision: u64,
}

pub struct Monitor {
    /// Its own, since a pipeline keeps targets and shadows for one size and one viewpoint.
    pipeline: Pipeline,
    picture: Option<Offscreen>,
    /// What the picture shows, and since when.
    shown: Option<(Request, Instant)>,
    /// For preview and for draft.
    sharpness: [Sharpness; 2],
}

impl Monitor {
    pub fn new(graphics: &Graphics) -> Result<Self, Failure> {
        Ok(Self {
            pipeline: Pipeline::new(&*graphics.server)?,
            picture: None,
            shown: None,
            sharpness: Default::default(),
        })
    }

    /// When it should next be drawn, if ever.
    pub fn due(&self, request: &Request, now: Instant) -> Option<Instant> {
        match self.shown.as_ref().zip(self.picture.as_ref()) {
            Some(((shown, since), picture)) if shown == request => {
                (picture.size != request.size).then(|| *since + REST)
            }
            _ => Some(now),
        }
    }

    /// `budget` is how long a picture that is changing may take.
    pub fn draw(
        &mut self,
        graphics: &mut Graphics,
        scene: &Scene,
        request: Request,
        budget: Duration,
    ) -> Result<&Offscreen, Failure> {
        let is_changing = self.shown.as_ref().is_some_and(|(shown, _)| *shown != request);
        let sharpness = &mut self.sharpness[usize::from(request.setup.quality == Quality::Draft)];
        let coarsest = (FEWEST_ROWS / request.size.y as f32).min(1.0);
        let share = if is_changing { sharpness.share().max(coarsest) } else { 1.0 };
        let size = (request.size.as_vec2() * share).round().as_uvec2().max(UVec2::ONE);
        let picture = match self.picture.take().filter(|picture| picture.size == size) {
            Some(picture) => picture,
            None => Offscreen::new(&*graphics.server, size)?,
        };
        let started = Instant::now();
        let mut gpu = Gpu::new(&*graphics.server, &mut graphics.textures, &mut graphics.geometry, &graphics.resources);
        self.pipeline.draw(&mut gpu, scene, &request.setup, &picture.buffer, picture.viewport())?;
        if is_changing {
            // Drawing only queues the work.
            graphics.server.finish();
            sharpness.record(started.elapsed(), budget);
        }
        self.shown = Some((request, Instant::now()));
        Ok(self.picture.insert(picture))
    }
}
