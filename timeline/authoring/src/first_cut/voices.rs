//! Finds the voice file of each speech.

use std::path::{Path, PathBuf};

use super::lines::{Scripted, name_for};
use super::screenplay::{Screenplay, Speech, plain};
use crate::Problem;
use crate::paths::real;

const EXTENSIONS: [&str; 4] = ["wav", "ogg", "mp3", "flac"];

/// One for each speech. `earlier` are the lines of the last first cut, and `notes` gets what is worth telling.
pub(super) fn cast(
    screenplay: &Screenplay,
    folder: Option<&Path>,
    earlier: &[Scripted],
    notes: &mut Vec<String>,
) -> Result<Vec<Option<PathBuf>>, Problem> {
    let (speeches, files) = (&screenplay.speeches, folder.map_or(Ok(Vec::new()), list)?);
    let mut voices = speeches.iter().map(|speech| noted(screenplay, speech, folder)).collect::<Result<Vec<_>, _>>()?;
    let numbered: Vec<_> = (0..speeches.len()).map(|index| by_number(speeches, index, &files)).collect();
    let mut offer = |find: &dyn Fn(usize, &Speech) -> Vec<PathBuf>| {
        for (index, speech) in speeches.iter().enumerate() {
            if voices[index].is_none() {
                voices[index] = find(index, speech).into_iter().find(|file| !voices.contains(&Some(file.clone())));
            }
        }
    };
    let named = |name: &str| files.iter().filter(|file| plain(&stem(file)) == plain(name)).cloned().collect::<Vec<_>>();
    offer(&|_, speech| named(&name_for(&speech.speaker, &speech.text())));
    // Numbers that leave a gap were given before the script changed, so a line that has a voice keeps it.
    if numbered.contains(&None) {
        offer(&|_, speech| {
            earlier.iter().filter(|line| line.is(speech)).filter_map(|line| line.voice.clone()).collect()
        });
        let is_stale = |file: &&PathBuf| earlier.iter().any(|line| line.voice.as_ref() == Some(file));
        offer(&|index, _| numbered[index].iter().filter(|file| !is_stale(file)).cloned().collect());
    } else {
        offer(&|index, _| numbered[index].iter().cloned().collect());
    }
    if voices.iter().all(Option::is_none) && files.len() == speeches.len() {
        notes.push(
            "The voice files are not named after the lines, so they were taken in the order of their names".into(),
        );
        return Ok(files.into_iter().map(Some).collect());
    }
    let unused: Vec<_> =
        files.iter().filter(|file| !voices.contains(&Some((*file).clone()))).map(|file| stem(file)).collect();
    if !unused.is_empty() {
        let example = name_for(&speeches[0].speaker, &speeches[0].text());
        notes.push(format!(
            "No line has the voice `{}`; name each after its line, as `{example}`, or its number",
            unused.join("`, `")
        ));
    }
    Ok(voices)
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The sounds in a folder, in the order of their names.
fn list(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let refuse = |error| Problem::error(format!("cannot read the folder of voices `{}`: {error}", folder.display()));
    let is_sound = |file: &PathBuf| {
        file.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
    };
    let entries = folder.read_dir().map_err(refuse)?.flatten();
    let mut files: Vec<_> = entries.map(|entry| real(folder).join(entry.file_name())).filter(is_sound).collect();
    // So that 2 comes before 10.
    files.sort_by_key(|file| {
        (stem(file).replace(|letter: char| letter.is_ascii_digit(), ""), stem(file).len(), stem(file))
    });
    Ok(files)
}

/// The file that the script names, beside the other voices or beside the script.
fn noted(screenplay: &Screenplay, speech: &Speech, folder: Option<&Path>) -> Result<Option<PathBuf>, Problem> {
    let Some(written) = &speech.voice else { return Ok(None) };
    let mut folders = folder.into_iter().chain(screenplay.path.parent());
    let found = folders.find_map(|folder| backlot_assets::find_file(&real(folder), written).ok());
    let missing = || Problem::error(format!("missing voice file `{written}`")).in_file(&screenplay.path);
    found.map(Some).ok_or_else(|| Problem { line: speech.line, column: speech.column, ..missing() })
}

/// `knight_2` is the knight's second speech, and `3`, `003_anything` or `line_3` the script's third.
fn by_number(speeches: &[Speech], index: usize, files: &[PathBuf]) -> Option<PathBuf> {
    let speaker = plain(&speeches[index].speaker);
    let own = speeches[..=index].iter().filter(|speech| plain(&speech.speaker) == speaker).count();
    let fits = |file: &&PathBuf| {
        let stem = stem(file);
        let leading = stem.split(|letter: char| !letter.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
        let after = |name: &str| plain(&stem).strip_prefix(name).and_then(|digits| digits.parse().ok());
        leading.or(after("line")) == Some(index + 1) || after(&speaker) == Some(own)
    };
    files.iter().find(fits).cloned()
}
