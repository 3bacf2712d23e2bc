//! The `--language` flag.

use backlot_timeline::Cutscene;

use crate::failure::Failure;

#[derive(Clone, Default, clap::Args)]
pub struct LanguageFlag {
    /// The language of the lines, and of whatever hangs on them [default: the file's first]
    #[arg(long, value_name = "TAG")]
    pub language: Option<String>,
}

/// The cutscene in the language that was asked for, if one was.
pub fn in_language(cutscene: Cutscene, language: Option<&str>) -> Result<Cutscene, Failure> {
    let Some(language) = language else { return Ok(cutscene) };
    cutscene.in_language(language).ok_or_else(|| {
        let known = cutscene.languages().collect::<Vec<_>>().join(", ");
        let known = if known.is_empty() { "it names no languages".into() } else { format!("it has {known}") };
        Failure::Usage(format!("--language: the cutscene is not in `{}`; {known}", language.escape_debug()))
    })
}
