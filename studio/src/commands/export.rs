//! `backlot export`.

use std::path::{Path, PathBuf};

use backlot_assets::bounce::Bake;
use backlot_authoring::{DEFAULT_TOLERANCE, export_camera, export_performance};
use backlot_capture::Format;
use backlot_player::{Cutscene, Fonts, Line};

use crate::failure::Failure;
use crate::project::{self, Project, folder_of};
use crate::{messages, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A source (.cut.toml)
    file: PathBuf,
    /// A .cut or a .zip for the game, or a .glb of the edit's camera
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Put this actor, with its finished performance as one clip, in the .glb in place of the camera
    #[arg(long, value_name = "NAME")]
    actor: Option<String>,
    /// Write a zip that also holds every model, texture and sound that the cutscene needs; an OUT of .zip implies it
    #[arg(long, conflicts_with = "actor")]
    pack: bool,
    /// How far compression may move any joint
    #[arg(long, value_name = "METRES", default_value_t = DEFAULT_TOLERANCE, value_parser = tolerance, allow_negative_numbers = true)]
    tolerance: f32,
}

fn tolerance(text: &str) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|metres: &f32| metres.is_finite() && *metres >= 0.0)
        .ok_or("expected metres, such as 0.001".into())
}

/// Any name that promises nothing else may be an export's, since a game may have extensions of its own.
fn misfit(output: &Path, has_actor: bool, is_pack: bool) -> Option<&'static str> {
    let is = |extension| project::has_extension(output, extension);
    let misfits = [
        (is("gltf") || (has_actor && !is("glb")), "glTF, which --actor needs, is written as a .glb"),
        (is_pack && is("glb"), "--pack writes a .zip"),
        (is("gi"), "name the .cut, and the .gi is written beside it"),
        (is("toml"), "that is the name of a source; an export's ends in .cut"),
        (Format::of(output).is_ok(), "videos, pictures and sound are written by `backlot render`"),
    ];
    misfits.into_iter().find_map(|(applies, cause)| applies.then_some(cause))
}

pub fn run(Arguments { file, output, actor, pack, tolerance }: Arguments) -> Result<(), Failure> {
    if let Some(cause) = misfit(&output, actor.is_some(), pack) {
        return Err(Failure::misnamed(&output, cause));
    }
    project::require_source(&file)?;
    let mut project = Project::new(&file);
    let cutscene = project.cutscene()?;
    output::require_apart(&output, project.files())?;
    let refused = |cause: String| Failure::in_file(&file, cause);
    let write = |bytes: &[u8]| output::write(&output, bytes).inspect(|()| messages::wrote(&output));
    if let Some(actor) = actor {
        let performance = export_performance(project.compiler(), &cutscene, folder_of(&file), &actor);
        return write(&performance.map_err(|error| refused(error.to_string()))?);
    }
    if project::has_extension(&output, "glb") {
        return write(&export_camera(&cutscene).map_err(|error| refused(error.to_string()))?);
    }
    warn_of_missing_fonts(&cutscene);
    let bake = if cutscene.has_bounce() { Some(project.bounce_order(cutscene.clone())?.fulfil(false).0) } else { None };
    if pack || project::has_extension(&output, "zip") {
        let pack = crate::pack::pack(&cutscene, folder_of(&file), tolerance, bake.as_ref()).map_err(refused)?;
        write(&pack.bytes)?;
        return messages::result(&pack.report, false);
    }
    let export = backlot_authoring::export(&cutscene, folder_of(&file), folder_of(&output), tolerance)
        .map_err(|error| refused(error.to_string()))?;
    if let Some(bake) = bake {
        let beside = Bake::path_beside(&output);
        output::write(&beside, bake.to_bytes())?;
        messages::note(format!("Wrote {}: {bake}", beside.display()));
    }
    write(&export.bytes)?;
    messages::result(&export.report, false)
}

/// The studio finds such letters in this machine's fonts, so nothing else would show that a player's may lack them.
fn warn_of_missing_fonts(cutscene: &Cutscene) {
    let is_bare = |version: &&Cutscene| version.subtitle_style().shown && version.subtitle_style().fonts.is_empty();
    for version in cutscene.versions().iter().filter(is_bare).filter(|version| !version.lines().is_empty()) {
        let text: String = version.lines().iter().map(Line::subtitle).collect();
        if let Some(letter) = Fonts::default().missing(&text).first() {
            messages::warning(format!(
                "letters such as `{letter}` will show only where the system has a font for them; name one as `font` in `[subtitles]`"
            ));
        }
    }
}
