//! A cutscene's lines as overlays.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use backlot_assets::{find_file, read_file};
use backlot_render::{Font, Fonts, Overlay, TextStyle};
use backlot_timeline::{Cutscene, Time};
use glam::Vec2;

use super::srgb;
use crate::{Error, Reel};

/// What drawing a cutscene's lines takes.
#[derive(Clone, Default)]
pub(crate) struct Subtitles {
    fonts: Fonts,
    style: Arc<TextStyle>,
    /// Each line's text, so that showing one allocates nothing.
    texts: Arc<[Arc<str>]>,
    /// What the fonts were made from.
    source: (String, Vec<(PathBuf, Option<SystemTime>)>),
}

impl Subtitles {
    /// Reads the fonts, unless they are those of `self`. There is an error for each that cannot be read.
    pub fn reload(&self, cutscene: &Cutscene, folder: &Path) -> Result<Self, Vec<Error>> {
        let (look, mut style, mut errors) = (cutscene.subtitle_style(), TextStyle::default(), Vec::new());
        let dated = |file: PathBuf| {
            let date = file.metadata().and_then(|file| file.modified()).ok();
            (file, date)
        };
        let find = |file: &String| find_file(folder, file).map_err(|error| errors.push(Error::File(error))).ok();
        let source =
            (cutscene.language().to_owned(), look.fonts.iter().filter_map(find).map(dated).collect::<Vec<_>>());
        let fonts = if source == self.source { self.fonts.clone() } else { Fonts::new(cutscene.language()) };
        let add = |(file, _): &(PathBuf, _)| -> Result<Font, Error> {
            fonts.add(read_file(file)?).map_err(|cause| Error::damaged(file, cause))
        };
        style.fonts = match source == self.source {
            true => self.style.fonts.clone(),
            false => source.1.iter().filter_map(|file| add(file).map_err(|error| errors.push(error)).ok()).collect(),
        };
        if !errors.is_empty() {
            return Err(errors);
        }
        (style.size, style.width, style.outline) = (look.size, look.width, look.outline);
        (style.color, style.outline_color) = (srgb(look.color, 1.0), srgb(look.outline_color, 1.0));
        style.background = srgb(look.background.truncate(), look.background.w);
        let texts: Arc<[Arc<str>]> = cutscene.lines().iter().map(|line| line.subtitle().into()).collect();
        if fonts != self.fonts || texts != self.texts {
            texts.iter().for_each(|text| fonts.prepare(text, &style));
        }
        Ok(Self { fonts, style: style.into(), texts, source })
    }

    /// Lines that are said at once share one subtitle, the earliest on top.
    fn at(&self, cutscene: &Cutscene, time: Time) -> Option<Overlay> {
        let lines = cutscene.lines().iter().zip(&*self.texts).take_while(|(line, _)| line.at <= time);
        let said = lines.filter(|(line, text)| time < line.end && !text.is_empty()).map(|(_, text)| text.clone());
        let text = said.reduce(|above, below| format!("{above}\n{below}").into())?;
        let mut overlay = Overlay::text(text, self.style.clone(), &self.fonts);
        (overlay.position, overlay.pivot) =
            (Vec2::new(0.5, 1.0 - cutscene.subtitle_style().margin), Vec2::new(0.5, 1.0));
        Some(overlay)
    }

    /// Says so if the text has letters that only the system's fonts can supply.
    pub fn warning(&self) -> Option<String> {
        let missing: String = self.fonts.missing(&self.texts.concat()).into_iter().take(8).collect();
        let advice = "they show only where the system has a font for them; name one as `font` in `[subtitles]`";
        (!missing.is_empty()).then(|| format!("the subtitles' fonts lack letters such as `{missing}`, so {advice}"))
    }
}

impl Reel {
    /// Those that its subtitles are set in. With [`Fonts::draw`], a game's own interface can show any script.
    pub fn fonts(&self) -> &Fonts {
        &self.subtitles.fonts
    }

    /// `shown` overrides what the cutscene says.
    pub(crate) fn subtitle(&self, time: Time, shown: Option<bool>) -> Option<Overlay> {
        shown.unwrap_or(self.cutscene.subtitle_style().shown).then(|| self.subtitles.at(&self.cutscene, time))?
    }
}
