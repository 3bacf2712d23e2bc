//! How long the files are that spans play, and what sounds look like.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use backlot_assets::{Model, find_file};
use backlot_audio::Waveform;
use backlot_authoring::schema::FileKind;
use backlot_authoring::{Address, Compiler, Document, Value};
use backlot_timeline::{Cutscene, Time};

use crate::paths::written_name;

/// Film and video frames are whole numbers of these parts of a second, which a clip's `f32` length only comes near.
const GRID: f64 = 240_000.0;

/// Sounds and cutscenes, by their paths as written. Models are kept by the compiler.
#[derive(Default)]
pub(super) struct Reels(HashMap<String, Reel>);

struct Reel {
    version: (PathBuf, Option<SystemTime>),
    length: Option<Time>,
    waveform: Option<Rc<Waveform>>,
}

impl Reels {
    pub fn waveform(&self, file: &str) -> Option<&Rc<Waveform>> {
        self.0.get(file)?.waveform.as_ref()
    }

    /// For one survey, in which each file is looked for once. What it does not ask for is forgotten.
    pub fn measure(
        &mut self,
        folder: &Path,
        compiler: &mut Compiler,
    ) -> impl FnMut(FileKind, &str, Option<&Value>) -> Option<(String, Time)> {
        let (mut before, mut models) = (std::mem::take(&mut self.0), HashMap::new());
        move |kind, file, clip| {
            if kind == FileKind::Model {
                let load = || compiler.model(find_file(folder, file).ok()?).ok();
                return clip_of(models.entry(file.to_owned()).or_insert_with(load).as_deref()?, clip);
            }
            if !self.0.contains_key(file) {
                let path = find_file(folder, file).ok()?;
                let version = (path.clone(), path.metadata().and_then(|file| file.modified()).ok());
                let known = before.remove(file).filter(|reel| reel.version == version);
                self.0.insert(file.into(), known.unwrap_or_else(|| Reel::read(kind, version)));
            }
            Some((written_name(file), self.0[file].length?))
        }
    }
}

impl Reel {
    fn read(kind: FileKind, version: (PathBuf, Option<SystemTime>)) -> Self {
        let path = &version.0;
        let waveform = (kind == FileKind::Sound).then(|| Waveform::read(path).ok()).flatten().map(Rc::new);
        let source = || Document::open(path).ok()?.time(&Address::default().key("duration"));
        let export = || Some(Cutscene::from_bytes(&backlot_assets::read_file(path).ok()?).ok()?.duration());
        let length = match kind {
            FileKind::Cutscene => source().or_else(export),
            _ => waveform.as_ref().map(|waveform| waveform.length()),
        };
        Self { version, length, waveform }
    }
}

fn clip_of(model: &Model, clip: Option<&Value>) -> Option<(String, Time)> {
    let clip = match clip {
        Some(Value::Text(name)) => model.clips.iter().find(|clip| clip.name == **name),
        Some(index) => model.clips.get(index.as_number()? as usize),
        None => model.clips.first(),
    }?;
    Some((clip.name.clone(), Time::from_seconds((f64::from(clip.duration) * GRID).round() / GRID)))
}
