//! `backlot view`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use backlot_assets::Model;
use backlot_capture::{Format, Pixels, Recorder, Settings};
use backlot_render::Sample;
use glam::UVec2;

use crate::failure::Failure;
use crate::flags::Size;
use crate::graphics::{Display, Graphics, Offscreen};
use crate::viewer::{self, Lighting, Stand, Surface};
use crate::{messages, output, project};

/// Enough for smooth edges in a still.
const SAMPLES: u32 = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// A glTF, GLB, FBX, OBJ, BVH or Fyrox .rgs
    model: PathBuf,
    /// Write one framed .png, .jpg or .exr, with no window
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The size of the window or of the still
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
    /// The clip to show, by its name or its index from 0 [default: none; for a bare skeleton, the first]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// Seconds into the clip
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    at: f32,
    /// What the surfaces show
    #[arg(long, value_name = "WHAT", value_enum, default_value_t)]
    show: Surface,
    /// The lights and the sky
    #[arg(long, value_enum, default_value_t)]
    lighting: Lighting,
}

fn seconds(text: &str) -> Result<f32, String> {
    let seconds = text.trim().trim_end_matches(['s', 'S']).trim().parse().ok();
    seconds.filter(|seconds: &f32| seconds.is_finite()).ok_or("expected seconds, such as 1.5".into())
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let model = project::load_model(&arguments.model)?;
    messages::model_warnings(&arguments.model, &model.warnings);
    let clip = match &arguments.clip {
        Some(name) => Some(clip_named(&model, name).map_err(|cause| Failure::in_file(&arguments.model, cause))?),
        None => (model.meshes.is_empty() && !model.clips.is_empty()).then_some(0),
    };
    let mut stand = Stand::new(Arc::new(model));
    (stand.clip, stand.seconds, stand.surface, stand.lighting) =
        (clip, arguments.at, arguments.show, arguments.lighting);
    let size = arguments.size.0;
    stand.frame(size.x as f32 / size.y as f32);
    match &arguments.output {
        Some(output) => still(stand, size, output),
        None => viewer::window::open(&arguments.model, stand, size),
    }
}

fn clip_named(model: &Model, name: &str) -> Result<usize, String> {
    let names: Vec<_> = model.clips.iter().map(|clip| clip.name.as_str()).collect();
    let found =
        names.iter().position(|other| *other == name).or(name.parse().ok().filter(|&index| index < names.len()));
    found.ok_or_else(|| match names.is_empty() {
        true => "it has no clips".into(),
        false => format!("it has no clip `{name}`, only {}", names.join(", ")),
    })
}

fn still(mut stand: Stand, size: UVec2, output: &Path) -> Result<(), Failure> {
    if !Format::of(output).is_ok_and(Format::is_still) {
        return Err(Failure::misnamed(output, "a still is a .png, a .jpg or an .exr"));
    }
    output::require_apart(output, stand.model.files.iter().map(PathBuf::as_path))?;
    let display = Display::any()?;
    let mut recorder = Recorder::create(output, &Settings::new(size.x, size.y, (1, 1), 0..1))?;
    Graphics::hidden(&display, |graphics| {
        let picture = Offscreen::new(&*graphics.server, size)?;
        let (scene, setup) = stand.show()?;
        let (pipeline, mut gpu) = graphics.parts();
        Sample::all(SAMPLES).try_for_each(|sample| pipeline.expose(&mut gpu, scene, &setup, size, sample))?;
        if recorder.format().pixels() == Some(Pixels::Linear) {
            return Ok(recorder.write_linear_frame(0, pipeline.radiance(&setup, size)?, Vec::new())?);
        }
        pipeline.develop(&mut gpu, &setup, &picture.buffer, picture.viewport())?;
        Ok(recorder.write_frame(0, picture.pixels()?)?)
    })?;
    recorder.finish()?;
    messages::wrote(output);
    Ok(())
}
