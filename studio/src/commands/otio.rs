//! `backlot otio`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use backlot_assets::real_path;
use backlot_capture::{Format, Recorder};
use backlot_timeline::{Cutscene, FrameRate};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::render::WIDTH;
use crate::failure::Failure;
use crate::graphics::{Display, Graphics};
use crate::recording::{Audience, Flags, Interrupt, Progress, Slate, Stage, Take};
use crate::{messages, output, project};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

#[derive(clap::Args)]
#[command(mut_arg("passes", |passes| passes.hide(true)))]
pub struct Arguments {
    /// A source (.cut.toml), an export (.cut) or a pack (.zip)
    file: PathBuf,
    /// The .otio to write. The movies and the mix go in a folder beside it, NAME_media
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The format of the shots' movies
    #[arg(long, value_name = "FORMAT", default_value = "mp4", value_parser = ["mp4", "mov", "webm"])]
    movies: String,
    #[command(flatten)]
    flags: Flags,
    /// For the studio: prints DONE/ALL after each frame, and stops when standard input closes
    #[arg(long, hide = true)]
    supervised: bool,
}

pub fn run(Arguments { file, output, movies, flags, supervised }: Arguments) -> Result<(), Failure> {
    if !project::has_extension(&output, "otio") {
        return Err(Failure::misnamed(&output, "the edit is written as an .otio"));
    }
    if output.is_dir() {
        return Err(Failure::in_file(&output, "a folder already has that name"));
    }
    let format = Format::of(format!("shot.{movies}"))?;
    let mut take = Take::open(&file, flags, format, WIDTH)?;
    let name = output.file_stem().unwrap_or_default().to_string_lossy();
    let media = real_path(&std::path::absolute(&output)?).with_file_name(format!("{name}_media"));
    let movie_of = |slate: &Slate| media.join(format!("{:03}_{}.{movies}", slate.number, file_name(&slate.name)));
    let (slates, rate) = (Slate::all(&take.cutscene), take.cutscene.frame_rate());
    let whole = 0..slates.last().map_or(0, |slate| slate.frames.end);
    for slate in &slates {
        Recorder::check(movie_of(slate), &take.settings(slate.frames.clone())).map_err(output::refusal)?;
    }

    let (reel, display, interrupt) = (take.reel()?, Display::any()?, Interrupt::catch()?);
    let mix = media.join("mix.wav");
    output::require_apart(&mix, take.files())?;
    if supervised {
        interrupt.also_when_input_ends();
    }
    Graphics::hidden(&display, |graphics| {
        let mut progress = Progress::new(0, whole.end, if supervised { Audience::Studio } else { Audience::Nobody })?;
        let mut stage = Stage::new(graphics, &take, reel.clone(), &interrupt)?;
        slates.iter().try_for_each(|slate| {
            let mut settings = take.settings(slate.frames.clone());
            settings.audio = take.audio(&reel, slate.frames.start, format);
            let mut recorder = Recorder::create(movie_of(slate), &settings)?;
            stage.record(&mut recorder, &mut progress)?;
            Ok(recorder.finish()?)
        })
    })?;

    let shots = slates.iter().map(|slate| {
        let facts =
            json!({ "backlot": { "shot": slate.number, "camera": slate.camera, "first_frame": slate.frames.start } });
        clip(&slate.label(), &movie_of(slate), span(rate, 0..slate.length()), facts)
    });
    let mut tracks = vec![track("Shots", "Video", shots.collect())];
    if !reel.soundtrack().is_empty() {
        // In one piece, so that the cuts can be heard in no editor.
        let mut settings = take.settings(whole.clone());
        (settings.audio, settings.codec, settings.rate_factor) = (take.audio(&reel, 0, Format::Wav), None, None);
        settings.captions.clear();
        Recorder::create(&mix, &settings)?.finish()?;
        tracks.push(track("Mix", "Audio", vec![clip("Mix", &mix, span(rate, whole), json!({}))]));
    }
    output::write(&output, format!("{:#}\n", timeline(&name, &take.cutscene, tracks)))?;
    messages::note(format!("Wrote {}, and {} movies in {}", output.display(), slates.len(), media.display()));
    Ok(())
}

fn file_name(name: &str) -> String {
    name.chars().map(|letter| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' }).take(48).collect()
}

fn timeline(name: &str, cutscene: &Cutscene, tracks: Vec<Value>) -> Value {
    let rate = cutscene.frame_rate();
    let markers = cutscene.markers().iter().map(|marker| {
        let marked = span(rate, rate.frame_at(marker.at)..rate.frame_at(marker.at));
        json!({ "OTIO_SCHEMA": "Marker.2", "name": marker.name, "color": "GREEN", "marked_range": marked })
    });
    json!({
        "OTIO_SCHEMA": "Timeline.1",
        "name": name,
        "global_start_time": time(rate, 0),
        "tracks": { "OTIO_SCHEMA": "Stack.1", "name": "tracks", "markers": Vec::from_iter(markers), "children": tracks },
    })
}

fn time(rate: FrameRate, frame: i64) -> Value {
    json!({ "OTIO_SCHEMA": "RationalTime.1", "rate": rate.fps(), "value": frame as f64 })
}

fn span(rate: FrameRate, frames: Range<i64>) -> Value {
    let (start, duration) = (time(rate, frames.start), time(rate, frames.end - frames.start));
    json!({ "OTIO_SCHEMA": "TimeRange.1", "start_time": start, "duration": duration })
}

fn track(name: &str, kind: &str, clips: Vec<Value>) -> Value {
    json!({ "OTIO_SCHEMA": "Track.1", "name": name, "kind": kind, "children": clips })
}

/// The first version of the schema, which every reader takes.
fn clip(name: &str, media: &Path, range: Value, metadata: Value) -> Value {
    let path = media.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let url = format!("file:///{}", percent_encode(path.trim_start_matches('/').as_bytes(), ESCAPED));
    let reference = json!({ "OTIO_SCHEMA": "ExternalReference.1", "target_url": url, "available_range": range });
    json!({ "OTIO_SCHEMA": "Clip.1", "name": name, "source_range": range, "media_reference": reference, "metadata": metadata })
}
