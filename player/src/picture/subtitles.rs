//! A cutscene's lines on the screen, or handed to the game with its sounds.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use backlot_render::{Font, Fonts, Overlay, Shading, TextStyle};
use backlot_timeline::{Clocks, Cue, Cues, Cutscene, Line, Time};
use glam::{Vec2, Vec3};

use crate::{Error, Player, Reel};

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
    /// Reads the fonts, unless they are those of `self`.
    pub fn reload(&self, cutscene: &Cutscene, folder: &Path) -> Result<Self, Error> {
        let look = cutscene.subtitle_style();
        let dated = |file: PathBuf| {
            let date = file.metadata().and_then(|file| file.modified()).ok();
            (file, date)
        };
        let files = look.fonts.iter().map(|file| backlot_assets::find_file(folder, file).map(dated));
        let source = (cutscene.language().to_owned(), files.collect::<Result<Vec<_>, _>>()?);
        let mut style = TextStyle::default();
        let fonts = if source == self.source { self.fonts.clone() } else { Fonts::new(cutscene.language()) };
        let add = |(file, _): &(PathBuf, _)| -> Result<Font, Error> {
            fonts.add(backlot_assets::read_file(file)?).map_err(|cause| Error::Font { file: file.clone(), cause })
        };
        style.fonts = match source == self.source {
            true => self.style.fonts.clone(),
            false => source.1.iter().map(add).collect::<Result<_, _>>()?,
        };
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

fn srgb(color: Vec3, opacity: f32) -> [u8; 4] {
    let encode =
        |linear: f32| if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    color.map(encode).extend(opacity).to_array().map(|channel| (channel * 255.0).round() as u8)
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

impl Player {
    /// Overrides whether subtitles are drawn. `None` leaves it to the cutscene, as it is at first.
    pub fn show_subtitles(&mut self, shown: Option<bool>) {
        self.shows_subtitles = shown;
    }

    /// Draws subtitles and titles over a picture that keeps Fyrox's stock shading. [`set_shading`](Self::set_shading)
    /// includes this.
    pub fn set_overlays(&mut self, shading: &Shading) {
        self.camera.overlaying = Some(shading.clone());
    }

    /// For a game with its own audio, in place of [`sound`](Self::sound): what to start, adjust and stop. Call it once
    /// a frame, after [`update`](Self::update) and with the same `dt`.
    pub fn cues<'a>(&self, cues: &'a mut Cues, dt: f32) -> &'a [Cue] {
        let transport = self.transport();
        let speed = if transport.is_playing() { transport.speed() } else { 0.0 };
        cues.follow(self.cutscene(), self.frame(), transport.clocks(), dt, speed)
    }

    /// What is being said in the frame that is shown, for a game that draws its own subtitles.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.reading.filter(|_| !self.is_finished()).into_iter().flat_map(|time| self.cutscene().lines_at(time))
    }

    /// On a hold, a line that has just ended stays to be read, and one that is about to start is not given away.
    pub(crate) fn reading_at(&self, clocks: Clocks) -> Option<Time> {
        let has_just_arrived = self.transport.is_holding() && clocks.playhead == self.transport.time();
        let is_waiting = has_just_arrived || self.cutscene().is_waiting(clocks);
        self.run.ending().is_none().then(|| clocks.playhead - Time::from_ticks(is_waiting.into()))
    }
}
