//! Lines from and to subtitle files.

use std::path::Path;

use backlot_authoring::subtitles::{self, Format};
use backlot_authoring::write_atomically;

use super::languages::ask_language;
use super::lines;
use crate::paths::{about, name_of};
use crate::{Answer, Outcome, Session};

pub(crate) const FILES: &[&str] = &["srt", "vtt"];

pub(super) fn ask_import(session: &mut Session) -> Outcome {
    session.ask_file("Read subtitles", FILES, None, Answer::new(import))
}

/// Asks for the language only if the file's name leaves it in doubt.
pub(crate) fn import(session: &mut Session, path: &Path) -> Outcome {
    session.refuse_if_locked(&lines())?;
    let file = path.to_owned();
    let read = move |session: &mut Session, language: &str| {
        let (language, bytes) = (language.trim(), backlot_assets::read_file(&file)?);
        let captions =
            subtitles::read(&bytes, language, None).map_err(|error| format!("{}: {error}", name_of(&file)))?;
        let imported =
            session.attempt("Read subtitles", |document| Ok(document.import_subtitles(&captions.cues, language)?))?;
        session.set_language(language);
        session.say(format!("{} ({}): {imported}", name_of(&file), captions.encoding));
        Ok(())
    };
    match subtitles::language_in_name(path) {
        None if session.document().languages().len() > 1 => ask_language(session, Answer::new(read)),
        language => read(session, language.unwrap_or_default()),
    }
}

pub(super) fn ask_export(session: &mut Session) -> Outcome {
    let parts = [&session.stem(), session.document().language(), "srt"].map(String::from);
    let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".");
    let write = Answer::new(|session, path: &Path| {
        // What the viewport plays may lack muted lines.
        let document = session.document().clone();
        let cutscene = session.compiler.compile_one_language(&document).cutscene.ok_or("Mend the errors first")?;
        let text = subtitles::write(&cutscene, Format::of(path).unwrap_or(Format::Srt));
        write_atomically(path, text.as_bytes()).map_err(about(path))?;
        session.say(format!("Wrote {}", name_of(path)));
        Ok(())
    });
    session.ask_file("Write the subtitles", FILES, Some(name), write)
}
