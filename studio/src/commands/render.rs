//! `backlot render`.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use backlot_capture::{Format, Recorder, Settings};
use backlot_player::{Player, Reel};
use backlot_render::Sample;
use backlot_timeline::{Cutscene, Frame, Time, evaluate};
use fyrox::scene::Scene;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::TERM_SIGNALS;

use super::picture::{Quality, Size, record_picture};
use super::span::{Span, SpanFlags};
use crate::failure::Failure;
use crate::graphics::{Display, Graphics, Offscreen, settle};
use crate::messages;
use crate::project::Project;

const SAMPLE_RATE: u32 = 48_000;
/// The share of a frame for which the shutter is open: 180 degrees.
const SHUTTER: f64 = 0.5;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .cut.toml or a .cut
    file: PathBuf,
    /// An .mp4, .png, .exr or .wav; %04d in the name makes a sequence numbered by frame
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// [default: 1920 wide, at the cutscene's aspect]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[command(flatten)]
    span: SpanFlags,
    #[arg(long, value_enum, default_value_t)]
    quality: Quality,
    /// Sub-frames in each frame of final quality [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=4096))]
    samples: Option<u32>,
    /// For the studio: prints DONE/ALL after each frame, and stops when standard input closes
    #[arg(long, hide = true)]
    supervised: bool,
}

/// What to draw.
struct Take {
    frames: Range<i64>,
    /// How far `--at` is past its frame's start.
    offset: Time,
    size: Size,
    quality: Quality,
    samples: u32,
    supervised: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let format = Format::of(&arguments.output).map_err(|error| Failure::Usage(error.to_string()))?;
    let mut project = Project::new(&arguments.file);
    let cutscene = project.cutscene()?;
    let take = Take::new(&arguments, &cutscene)?;
    let mut first = Frame::default();
    evaluate(&cutscene, Time::ZERO, &mut first);
    if first.look.gi {
        messages::warning("`gi = true` has no effect: this version draws no bounced light");
    }
    let reel = project.reel(cutscene)?;
    let display = format.pixels().map(|_| Display::any()).transpose()?;

    let rate = reel.cutscene().frame_rate();
    let ratio = (rate.numerator(), rate.denominator());
    let mut settings = Settings::new(take.size.0.x, take.size.0.y, ratio, take.frames.clone());
    if format.has_sound() && (display.is_none() || !reel.soundtrack().is_empty()) {
        let [start, end] = [take.frames.start, take.frames.end].map(|frame| rate.time_of(frame) + take.offset);
        settings = settings.with_audio(SAMPLE_RATE, reel.soundtrack().mixdown(start..end, SAMPLE_RATE));
    }
    let interrupted = catch_interrupts()?;
    if arguments.supervised {
        let interrupted = interrupted.clone();
        std::thread::spawn(move || {
            _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            interrupted.store(true, Ordering::Relaxed);
        });
    }
    let mut recorder = Recorder::create(&arguments.output, &settings)?;
    if let Some(display) = &display {
        Graphics::hidden(display, |graphics| take.shoot(graphics, reel, &mut recorder, &interrupted))?;
    }
    if interrupted.load(Ordering::Relaxed) {
        match recorder.finish_partial()? {
            Some(partial) => messages::note(format!("Interrupted. What was recorded is in {}", partial.display())),
            None => messages::note("Interrupted before the first frame."),
        }
        return Err(Failure::Interrupted);
    }
    recorder.finish()?;
    messages::note(format!("Wrote {}", arguments.output.display()));
    Ok(())
}

/// The first Ctrl+C sets the flag, so that the recording can be closed. A second ends the process at once.
fn catch_interrupts() -> Result<Arc<AtomicBool>, Failure> {
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, interrupted.clone())?;
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    Ok(interrupted)
}

impl Take {
    fn new(arguments: &Arguments, cutscene: &Cutscene) -> Result<Self, Failure> {
        let rate = cutscene.frame_rate();
        let (frames, offset) = match arguments.span.within(cutscene)? {
            Span::At(time) => (rate.frame_at(time)..rate.frame_at(time) + 1, time - rate.time_of(rate.frame_at(time))),
            Span::Range(range) => (rate.frames_in(range), Time::ZERO),
        };
        if frames.is_empty() {
            let end = cutscene.duration().seconds();
            return Err(Failure::Usage(format!("--range: it holds no frame of the cutscene, which ends at {end}s")));
        }
        let is_final = arguments.quality == Quality::Final;
        if arguments.samples.is_some() && !is_final {
            messages::warning("--samples has no effect without --quality final");
        }
        Ok(Self {
            frames,
            offset,
            size: arguments.size.unwrap_or_else(|| Size::at_aspect_of(cutscene, 1920)),
            quality: arguments.quality,
            supervised: arguments.supervised,
            samples: if is_final { arguments.samples.unwrap_or(16) } else { 1 },
        })
    }

    fn shoot(
        &self,
        graphics: &mut Graphics,
        reel: Reel,
        recorder: &mut Recorder,
        interrupted: &AtomicBool,
    ) -> Result<(), Failure> {
        let (rate, cuts) = (reel.cutscene().frame_rate(), reel.cutscene().cuts());
        let mut scene = Scene::new();
        let mut player = Player::new(reel, &mut scene.graph);
        let picture = Offscreen::new(&*graphics.server, self.size.0)?;
        let style = ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left")?;
        let progress = ProgressBar::new((self.frames.end - self.frames.start) as u64).with_style(style);

        for frame in progress.wrap_iter(self.frames.clone()) {
            let time = rate.time_of(frame) + self.offset;
            let shot = shot_around(time, &cuts);
            for sample in Sample::all(self.samples) {
                if interrupted.load(Ordering::Relaxed) {
                    return Ok(());
                }
                let moment = time + Time::from_seconds(sample.moment() * SHUTTER / rate.fps());
                player.show(moment.clamp(shot.start, shot.end - Time::from_ticks(1)), &mut scene.graph);
                settle(&mut scene);
                let (pipeline, mut gpu) = graphics.parts();
                pipeline.expose(&mut gpu, &scene, &self.quality.applied_to(player.setup()), picture.size, sample)?;
            }
            if self.samples > 1 {
                player.show(time, &mut scene.graph);
            }
            record_picture(graphics, &self.quality.applied_to(player.setup()), &picture, recorder, frame)?;
            if self.supervised {
                let (done, all) = (frame + 1 - self.frames.start, self.frames.end - self.frames.start);
                // A studio that has gone has closed the input too.
                _ = messages::results(|out| writeln!(out, "{done}/{all}"));
            }
        }
        Ok(())
    }
}

/// From the cut at or before `time` to the next one, which motion blur must not cross.
fn shot_around(time: Time, cuts: &[Time]) -> Range<Time> {
    let (before, after) = cuts.split_at(cuts.partition_point(|&cut| cut <= time));
    before.last().copied().unwrap_or(Time::ZERO)..after.first().copied().unwrap_or(time + Time::LIMIT)
}
