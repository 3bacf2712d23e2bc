//! Drawing a take's frames.

use std::ops::Range;

use backlot_capture::{Layer, Pixels, Recorder};
use backlot_player::{Player, Reel};
use backlot_render::{Channel, Sample, Setup};
use backlot_timeline::Time;
use fyrox::scene::Scene;
use glam::Vec4;

use super::burn_in::BurnIn;
use super::flags::Pass;
use super::{Interrupt, Progress, Stopwatch, Subtitles, Take};
use crate::failure::Failure;
use crate::graphics::{Graphics, Offscreen, settle};

pub struct Stage<'a> {
    pub stopwatch: Option<&'a Stopwatch>,
    graphics: &'a mut Graphics,
    take: &'a Take,
    interrupt: &'a Interrupt,
    scene: Scene,
    player: Player,
    cuts: Vec<Time>,
    burn_in: Option<BurnIn>,
    /// Frames take turns, so that one is read back while the next is being drawn.
    pictures: [Offscreen; 2],
}

impl<'a> Stage<'a> {
    pub fn new(
        graphics: &'a mut Graphics,
        take: &'a Take,
        reel: Reel,
        interrupt: &'a Interrupt,
    ) -> Result<Self, Failure> {
        crate::shaders::require_compiled(graphics, reel.cutscene())?;
        let mut scene = Scene::new();
        let mut player = Player::new(reel, &mut scene.graph);
        player.show_subtitles(take.flags.subtitles.map(|how| how == Subtitles::Burn));
        let burn_in = take.flags.burn_in.then(|| BurnIn::new(&take.cutscene));
        let pictures = [Offscreen::new(&*graphics.server, take.size)?, Offscreen::new(&*graphics.server, take.size)?];
        Ok(Self {
            stopwatch: None,
            graphics,
            take,
            interrupt,
            scene,
            player,
            cuts: take.cutscene.cuts(),
            burn_in,
            pictures,
        })
    }

    /// Draws the frames that the recorder still needs.
    pub fn record(&mut self, recorder: &mut Recorder, progress: &mut Progress) -> Result<(), Failure> {
        if recorder.format().pixels() == Some(Pixels::Linear) {
            return recorder.frames_left().try_for_each(|frame| {
                self.record_radiance(frame, recorder)?;
                progress.advance();
                Ok(())
            });
        }
        let frames = recorder.frames_left();
        for frame in frames.start..=frames.end {
            let drawn = if frame < frames.end { self.draw(frame) } else { Ok(()) };
            if frame > frames.start {
                let pixels = self.picture_of(frame - 1).pixels()?;
                self.lap("read back");
                recorder.write_frame(frame - 1, pixels)?;
                self.lap("wait for encoder");
                progress.advance();
            }
            drawn?;
        }
        Ok(())
    }

    /// One frame as sRGB RGBA, top row first.
    pub fn still(&mut self, frame: i64) -> Result<Vec<u8>, Failure> {
        self.draw(frame)?;
        self.picture_of(frame).pixels()
    }

    /// Millimetres, of the frame that was drawn last.
    pub fn focal_length(&self) -> f32 {
        self.player.frame().camera.lens.focal_length
    }

    fn picture_of(&self, frame: i64) -> &Offscreen {
        &self.pictures[frame.rem_euclid(2) as usize]
    }

    fn lap(&self, pass: &'static str) {
        if let Some(stopwatch) = self.stopwatch {
            self.graphics.server.finish();
            stopwatch.lap(pass);
        }
    }

    fn draw(&mut self, frame: i64) -> Result<(), Failure> {
        let mut setup = self.expose(frame)?;
        setup.overlays.extend(self.burn_in.iter().flat_map(|burn_in| burn_in.overlays(frame)));
        let (picture, stopwatch) = (&self.pictures[frame.rem_euclid(2) as usize], self.stopwatch);
        let on_lap = |pass| stopwatch.iter().for_each(|stopwatch| stopwatch.lap(pass));
        let (pipeline, mut gpu) = self.graphics.parts();
        gpu.on_lap = stopwatch.is_some().then_some(&on_lap);
        pipeline.develop(&mut gpu, &setup, &picture.buffer, picture.viewport())?;
        gpu.lap("develop");
        gpu.server.flush();
        Ok(())
    }

    /// Exposes every sample, and returns the setup of the frame's own moment.
    fn expose(&mut self, frame: i64) -> Result<Setup, Failure> {
        self.stopwatch.inspect(|stopwatch| stopwatch.begin_frame());
        let time = self.take.time_of(frame);
        let (setup, shot) = (self.show(time), shot_around(time, &self.cuts));
        let angle = self.take.flags.picture.shutter.unwrap_or(self.player.frame().look.shutter_angle);
        let open = f64::from(angle) / 360.0 / self.take.cutscene.frame_rate().fps();
        for sample in Sample::all(self.take.samples) {
            self.interrupt.check()?;
            let moment =
                (time + Time::from_seconds(sample.moment() * open)).clamp(shot.start, shot.end - Time::from_ticks(1));
            let setup = if self.take.samples == 1 { setup.clone() } else { self.show(moment) };
            self.lap("evaluate");
            self.add(&setup, sample)?;
        }
        Ok(setup)
    }

    fn show(&mut self, time: Time) -> Setup {
        self.player.show(time, &mut self.scene.graph);
        settle(&mut self.scene);
        self.take.flags.picture.quality.applied_to(self.player.setup())
    }

    fn add(&mut self, setup: &Setup, sample: Sample) -> Result<(), Failure> {
        let stopwatch = self.stopwatch;
        let on_lap = |pass| stopwatch.iter().for_each(|stopwatch| stopwatch.lap(pass));
        let (pipeline, mut gpu) = self.graphics.parts();
        gpu.on_lap = stopwatch.is_some().then_some(&on_lap);
        pipeline.expose(&mut gpu, &self.scene, setup, self.take.size, sample)?;
        gpu.lap("sum samples");
        Ok(())
    }

    fn record_radiance(&mut self, frame: i64, recorder: &mut Recorder) -> Result<(), Failure> {
        let setup = self.expose(frame)?;
        let radiance = self.graphics.pipeline.radiance(&setup, self.take.size)?;
        self.lap("read back");
        let layers = if self.take.flags.passes.is_empty() { Vec::new() } else { self.passes(frame)? };
        recorder.write_linear_frame(frame, radiance, layers)?;
        self.lap("wait for encoder");
        Ok(())
    }

    /// From one sample at the frame's own moment: a mean of distances or of normals belongs to no surface.
    fn passes(&mut self, frame: i64) -> Result<Vec<Layer>, Failure> {
        let (mut setup, Take { size, flags, .. }) = (self.show(self.take.time_of(frame)), self.take);
        (setup.channel, setup.fade) = (Channel::Normals, Vec4::ZERO);
        self.add(&setup, Sample::ONLY)?;
        let (distances, mut layers) = (self.graphics.pipeline.distances(&setup, *size)?, Vec::new());
        if flags.passes.contains(&Pass::Normals) {
            let colors = self.graphics.pipeline.radiance(&setup, *size)?;
            for (axis, name) in ["N.X", "N.Y", "N.Z"].into_iter().enumerate() {
                let along =
                    |(color, distance): (&[f32], &f32)| if distance.is_finite() { shown_as(color[axis]) } else { 0.0 };
                layers.push(Layer { name, values: colors.chunks_exact(4).zip(&distances).map(along).collect() });
            }
        }
        layers.extend(flags.passes.contains(&Pass::Depth).then_some(Layer { name: "Z", values: distances }));
        Ok(layers)
    }
}

/// [`Channel::Normals`] draws the colour whose sRGB code is the normal, moved to lie between 0 and 1.
fn shown_as(linear: f32) -> f32 {
    2.0 * backlot_assets::linear_to_srgb(linear) - 1.0
}

/// From the cut at or before `time` to the next one, which motion blur must not cross.
fn shot_around(time: Time, cuts: &[Time]) -> Range<Time> {
    let (before, after) = cuts.split_at(cuts.partition_point(|&cut| cut <= time));
    before.last().copied().unwrap_or(Time::ZERO)..after.first().copied().unwrap_or(time + Time::LIMIT)
}
