//! `backlot subtitles`.

use std::path::{Path, PathBuf};

use backlot_authoring::Document;
use backlot_authoring::subtitles::{self, Format, SubtitleError};

use crate::failure::Failure;
use crate::flags::LanguageFlag;
use crate::project::{self, Project};
use crate::{messages, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A source (.cut.toml); without --import, also an export (.cut) or a pack (.zip)
    file: PathBuf,
    /// The .srt or .vtt to write [default: SRT on standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// An .srt or .vtt to read into the source's lines. A name such as intro.ru.srt says its language
    #[arg(long, value_name = "IN", conflicts_with = "output")]
    import: Option<PathBuf>,
    /// The encoding of the imported file, such as windows-1251 [default: judged from the file]
    #[arg(long, value_name = "NAME", requires = "import")]
    encoding: Option<String>,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(Arguments { file, output, import, encoding, language }: Arguments) -> Result<(), Failure> {
    if let Some(import) = import {
        return read(&file, &import, language.tag.as_deref(), encoding.as_deref());
    }
    let format = output.as_deref().map_or(Some(Format::Srt), Format::of);
    let format = format.ok_or_else(|| Failure::Usage("--output: its name must end in .srt or .vtt".into()))?;
    let cutscene = Project::new(&file).in_language(language.tag).cutscene()?;
    if cutscene.lines().iter().all(|line| line.text.is_empty()) {
        messages::warning(format!("{}: no line has any text", file.display()));
    }
    let text = subtitles::write(&cutscene, format);
    match output {
        Some(output) => output::write(&output, text).inspect(|()| messages::wrote(&output)),
        None => messages::results(|out| out.write_all(text.as_bytes())),
    }
}

fn read(file: &Path, import: &Path, language: Option<&str>, encoding: Option<&str>) -> Result<(), Failure> {
    project::require_source(file)?;
    let mut document = Document::open(file)?;
    let language = language.or(subtitles::language_in_name(import)).unwrap_or_default();
    if language.is_empty() && document.languages().len() > 1 {
        return Err(Failure::Usage(format!("--language: say which of {} this is", document.languages().join(", "))));
    }
    if !language.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter)) {
        return Err(Failure::Usage(format!(
            "--language: `{}` is not a tag such as en or pt-BR",
            language.escape_debug()
        )));
    }
    let hint = if language.is_empty() { document.language() } else { language };
    let captions =
        subtitles::read(&backlot_assets::read_file(import)?, hint, encoding).map_err(|error| match error {
            SubtitleError::UnknownEncoding(_) => Failure::Usage(format!("--encoding: {error}")),
            _ => Failure::in_file(import, error),
        })?;
    if captions.is_guess {
        messages::note(format!("note: read {} as {}; --encoding overrides that", import.display(), captions.encoding));
    }
    let imported =
        document.import_subtitles(&captions.cues, language).map_err(|error| Failure::in_file(file, error))?;
    document.save().map_err(|error| Failure::in_file(file, error))?;
    messages::results(|out| writeln!(out, "{imported}"))
}
