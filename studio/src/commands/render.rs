//! `backlot render`.

use std::ops::Range;
use std::path::PathBuf;

use backlot_capture::{Format, Recorder, Shard};

use crate::failure::Failure;
use crate::flags::{Span, SpanFlags};
use crate::graphics::{Display, Graphics};
use crate::messages;
use crate::output::{refusal, require_apart};
use crate::recording::{Audience, Flags, Interrupt, Progress, Slate, Stage, Stopwatch, Take};

/// Pixels, where `--size` gives none.
pub const WIDTH: u32 = 1920;

/// What to record, and where to.
#[derive(clap::Args)]
pub struct Order {
    /// A source (.cut.toml), an export (.cut) or a pack (.zip)
    pub file: PathBuf,
    /// An .mp4, .mov, .webm, .gif, .png, .jpg, .exr or .wav; %04d in the name makes a sequence numbered by frame
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    span: SpanFlags,
    /// Only one shot, by its name or its number from 1
    #[arg(long, conflicts_with = "span")]
    shot: Option<String>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    order: Order,
    /// Record only the Ith of N runs of frames; `backlot join` makes a video of its parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Go on from the frames that an interrupted or killed run of the same command has drawn
    #[arg(long)]
    resume: bool,
    /// Print how long each pass takes
    #[arg(long)]
    timings: bool,
    /// For the studio: prints DONE/ALL after each frame, and stops when standard input closes
    #[arg(long, hide = true)]
    supervised: bool,
    /// For a farm: prints progress as Open Job Description reads it
    #[arg(long, hide = true)]
    openjd: bool,
}

impl Order {
    pub fn open(&self) -> Result<(Take, Range<i64>, Format), Failure> {
        let format = Format::of(&self.output).map_err(refusal)?;
        let mut take = Take::open(&self.file, self.flags.clone(), format, WIDTH)?;
        let rate = take.cutscene.frame_rate();
        let frames = match (&self.shot, self.span.within(&take.cutscene)?) {
            (Some(shot), _) => Slate::find(&take.cutscene, shot)?.frames,
            (None, Span::Range(range)) => rate.frames_in(range),
            (None, Span::At(time)) => {
                take.offset = time - rate.time_of(rate.frame_at(time));
                rate.frame_at(time)..rate.frame_at(time) + 1
            }
        };
        if frames.is_empty() {
            let end = take.cutscene.duration().seconds();
            return Err(Failure::Usage(format!("--range: it holds no frame of the cutscene, which ends at {end}s")));
        }
        Ok((take, frames, format))
    }
}

pub fn run(Arguments { order, shard, resume, timings, supervised, openjd }: Arguments) -> Result<(), Failure> {
    let (mut take, frames, format) = order.open()?;
    let mut settings = take.settings(frames.clone());
    settings.shard = shard;
    Recorder::check(&order.output, &settings).map_err(refusal)?;
    let reel = take.reel()?;
    require_apart(&order.output, take.files())?;
    settings.audio = take.audio(&reel, frames.start, format);
    settings.facts.extend(take.facts());

    let display = format.pixels().map(|_| Display::any()).transpose()?;
    let interrupt = Interrupt::catch()?;
    let mut audience = if openjd { Audience::Farm } else { Audience::Nobody };
    if supervised {
        interrupt.also_when_input_ends();
        audience = Audience::Studio;
    }
    let opened =
        if resume { Recorder::resume(&order.output, &settings) } else { Recorder::create(&order.output, &settings) };
    let mut recorder = opened.map_err(refusal)?;
    let (all, left, output) = (recorder.frames(), recorder.frames_left(), recorder.path().to_owned());
    match (resume, left.start - all.start) {
        (false, _) => {}
        (true, 0) => messages::note("There is nothing to resume, so the recording starts from its first frame."),
        (true, kept) => messages::note(format!("Resuming with {kept} of {} frames.", all.end - all.start)),
    }

    let stopwatch = timings.then(Stopwatch::start);
    let shoot = |graphics: &mut Graphics| {
        let mut stage = Stage::new(graphics, &take, reel, &interrupt)?;
        stage.stopwatch = stopwatch.as_ref();
        stage.record(&mut recorder, &mut Progress::new(left.start - all.start, all.end - all.start, audience)?)
    };
    match display.map_or(Ok(()), |display| Graphics::hidden(&display, shoot)) {
        Ok(()) => recorder.finish()?,
        Err(Failure::Interrupted) => {
            messages::note(match recorder.finish_partial()? {
                Some(partial) => {
                    format!("Interrupted; --resume goes on. What was recorded is in {}", partial.display())
                }
                None => "Interrupted before the first frame.".into(),
            });
            return Err(Failure::Interrupted);
        }
        Err(failure) => return Err(failure),
    }
    messages::wrote(&output);
    stopwatch.map_or(Ok(()), |stopwatch| messages::results(|out| writeln!(out, "{stopwatch}")))
}
