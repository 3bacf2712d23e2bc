//! From a screenplay to an ordinary cutscene: marks, lines, clips, looks, cameras and an edit.

mod blocking;
mod company;
mod coverage;
mod editing;
mod hiring;
mod ledger;
mod lighting;
mod lines;
mod screenplay;
mod tracks;
mod viewpoint;
mod voices;
mod writing;

use std::fmt;
use std::path::{Path, PathBuf};

use backlot_timeline::{Cutscene, Time};
use glam::Vec3;

use self::coverage::Crew;
use self::ledger::Ledger;
use self::lines::{Beat, Scripted};
pub use self::screenplay::Screenplay;
use self::writing::Writer;
use crate::paths::{real, rebase};
use crate::schema::{FORMAT, FileKind, Kind, Property};
use crate::{Address, Compiler, Document, Problem, Value};

const FIRST_CUT: &[Property] = &[
    Property::new("script", Kind::File(FileKind::Script), "The screenplay."),
    Property::new("voices", Kind::Text, "The folder of voice files, from the script's folder."),
    Property::new("language", Kind::Text, "The script's language."),
    Property::new("written", Kind::List(&Kind::Text), "Checksums that tell what the first cut wrote from your edits."),
];

pub(crate) const PROPERTIES: &[Property] =
    &[Property::new("first_cut", Kind::Table(FIRST_CUT), "What `backlot first-cut` needs in order to run again.")];

/// What to make a first cut from, besides what the document has already.
///
/// ```no_run
/// use backlot_authoring::{Compiler, FirstCut, Screenplay};
///
/// let (mut order, mut document) = (FirstCut::default(), FirstCut::blank("gate.cut.toml")?);
/// order.sets.push("castle.glb".into());
/// order.cast.extend([("knight".into(), "knight.glb".into()), ("robot".into(), "robot.glb".into())]);
/// order.make(&Screenplay::open("gate.fountain")?, &mut document, &mut Compiler::default())?;
/// document.save()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
pub struct FirstCut {
    pub sets: Vec<PathBuf>,
    /// Each actor's name and model.
    pub cast: Vec<(String, PathBuf)>,
    /// A folder of sound files. Without one, that of the last first cut is used.
    pub voices: Option<PathBuf>,
    pub marks: Marks,
    /// That of the script. Without one it is that of the last first cut, the document's first, or else `en`.
    pub language: Option<String>,
}

/// Where the actors stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Marks {
    /// An actor that has a `position` stays there, and the others are found a place.
    #[default]
    Kept,
    /// All are moved to the best place on the sets.
    Anywhere,
    /// All are moved to the nearest good place to a point.
    Near(Vec3),
}

#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct FirstCutReport {
    pub lines: usize,
    pub shots: usize,
    pub duration: Time,
    /// How many of the designer's changes to the last first cut were left standing.
    pub kept: usize,
    /// Sentences on whatever needs a second look.
    pub notes: Vec<String>,
}

impl FirstCut {
    /// A document with nothing in it yet.
    pub fn blank(path: impl Into<PathBuf>) -> Result<Document, Problem> {
        let advice = "# A first cut. Change anything: when `backlot first-cut` runs again, it keeps your edits.";
        Document::parse(format!("{advice}\nformat = {FORMAT}\nfps = 24\nduration = \"10s\"\n"), path)
    }

    /// The script that a document was last cut from.
    pub fn script_of(document: &Document) -> Option<PathBuf> {
        Some(real(&document.file(document.root().get("first_cut")?.get("script")?.as_text()?)))
    }

    /// The folder of voices that a document was last cut with.
    pub fn voices_of(document: &Document) -> Option<PathBuf> {
        let folder = document.root().get("first_cut")?.get("voices")?.as_text()?;
        Some(real(&Self::script_of(document)?.parent()?.join(folder)))
    }

    /// Cuts the script into the document. After a failure the document is as it was.
    pub fn make(
        &self,
        screenplay: &Screenplay,
        document: &mut Document,
        compiler: &mut Compiler,
    ) -> Result<FirstCutReport, Problem> {
        let (mut draft, mut ledger, mut notes) = (document.clone(), Ledger::read(document), Vec::new());
        let language = self.language(&mut draft)?;
        let hired = hiring::hire(self, &mut draft, compiler)?;
        let speakers = hiring::speakers(screenplay, &draft, &mut notes)?;

        let folder = self.voices.clone().or_else(|| Self::voices_of(&draft));
        let earlier = Scripted::all(&draft, &ledger, &language);
        let voices = voices::cast(screenplay, folder.as_deref(), &earlier, &mut notes)?;
        let speeches = screenplay.speeches.iter().zip(&speakers).zip(voices);
        let mut beats: Vec<Beat> =
            speeches.flat_map(|((speech, speaker), voice)| lines::beats(speech, speaker, voice)).collect();
        let deleted = lines::name(&mut beats, &earlier, &draft, &ledger);
        let earlier: Vec<_> = earlier.into_iter().map(|line| line.name).collect();
        if beats.is_empty() {
            return Err(Problem::error("every line of the script has been deleted from the cutscene"));
        }

        // An actor with another model has lost its clips and looks.
        for name in &hired {
            let model = hiring::actor_address(name).key("model");
            if document.get(&model) != draft.get(&model) {
                let lists = ["clips", "looks"].map(|list| tracks::keys(&format!("{list} {name}"), &earlier));
                lists.concat().into_iter().chain([format!("attention {name}")]).for_each(|key| ledger.forget(&key));
            }
        }
        let before = compiled(compiler, &draft)?;
        let troupe = hiring::Troupe::gather(&draft, &before, compiler, &hired, &beats, &ledger, self.marks)?;
        let aspect = before.framing().composed_aspect();
        let crew = Crew::new(troupe.location.as_ref(), &troupe.company, aspect).on_better_side();

        let (ledger, notes) = (&mut ledger, &mut notes);
        let mut writer = Writer { document: &mut draft, ledger, language: &language, notes, earlier: &earlier };
        writer.lines(&beats, &deleted)?;
        writer.scene(&troupe, &crew, &beats)?;
        writer.rehang(&beats, &before);

        let table = Address::default().key("first_cut");
        draft.set(&table.key("script"), stored_path(&draft, &screenplay.path))?;
        draft.set(&table.key("language"), language)?;
        if let Some(folder) = folder {
            let from_script = rebase(".", &real(&folder), &folder_of(&screenplay.path));
            draft.set(&table.key("voices"), if from_script.is_empty() { ".".into() } else { from_script })?;
        }
        ledger.write(&mut draft)?;
        let cutscene = compiled(compiler, &draft)?;
        *document = draft;
        let (lines, shots, duration) = (cutscene.lines().len(), cutscene.shots().len(), cutscene.duration());
        Ok(FirstCutReport { lines, shots, duration, kept: ledger.kept, notes: std::mem::take(notes) })
    }

    /// Adds it to the document's `languages`.
    fn language(&self, document: &mut Document) -> Result<String, Problem> {
        let mut known: Vec<String> = document.languages().into_iter().map(String::from).collect();
        let address = Address::default().key("first_cut").key("language");
        let last = document.get(&address).and_then(Value::as_text).map(String::from);
        let language = self.language.clone().or(last.clone()).or_else(|| known.first().cloned()).unwrap_or("en".into());
        if let Some(last) = last.filter(|last| *last != language) {
            let problem = Problem::error(format!("this cutscene was cut from a script in `{last}`, not `{language}`"));
            return Err(problem.with_help("add a translation to its lines, or write another file"));
        }
        if !known.contains(&language) {
            known.push(language.clone());
            document.set(&Address::default().key("languages"), Value::list(known))?;
        }
        Ok(language)
    }
}

/// As in "12 lines in 9 shots, 41.2 s".
impl fmt::Display for FirstCutReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        write!(
            out,
            "{} in {}, {:.1} s",
            counted(self.lines, "line"),
            counted(self.shots, "shot"),
            self.duration.seconds()
        )?;
        if self.kept > 0 { write!(out, ", with {} of yours kept", counted(self.kept, "edit")) } else { Ok(()) }
    }
}

/// The error is the document's first.
fn compiled(compiler: &mut Compiler, document: &Document) -> Result<Cutscene, Problem> {
    let compilation = compiler.compile(document);
    let first = compilation.problems.into_iter().find(Problem::is_error);
    compilation.cutscene.ok_or_else(|| first.unwrap_or_else(|| Problem::error("the cutscene does not compile")))
}

fn folder_of(file: &Path) -> PathBuf {
    real(file.parent().unwrap_or(Path::new("")))
}

/// How the document names a file.
fn stored_path(document: &Document, file: &Path) -> String {
    rebase(&file.file_name().unwrap_or_default().to_string_lossy(), &folder_of(file), &real(document.folder()))
}

/// To the centimetre.
fn rounded(point: Vec3) -> Vec3 {
    (point * 100.0).round() / 100.0 + 0.0
}
