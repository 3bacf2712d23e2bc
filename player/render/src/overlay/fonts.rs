//! Fonts that the player and the pipeline share.

use std::sync::Arc;

use backlot_text::{Font, Lettering, NotAFont, Style, Typesetter};
use fyrox::core::parking_lot::Mutex;
use fyrox::gui::font::BUILT_IN_FONT;

/// The fonts that a cutscene's text is set in: Fyrox's own, those that it names, and the system's for letters that these
/// lack. Clones share them.
#[derive(Clone)]
pub struct Fonts(Arc<Mutex<Typesetter>>);

impl Fonts {
    /// `language` is a tag such as `ja`, or empty.
    #[doc(hidden)]
    pub fn new(language: &str) -> Self {
        let mut typesetter = Typesetter::new(language);
        if let Some(file) = &BUILT_IN_FONT.data_source {
            // Without it, the system's fonts serve.
            _ = typesetter.add_font(file.bytes.clone());
        }
        Self(Arc::new(Mutex::new(typesetter)))
    }

    /// Takes the bytes of a `.ttf`, an `.otf` or a `.ttc`.
    #[doc(hidden)]
    pub fn add(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Font, NotAFont> {
        self.0.lock().add_font(bytes)
    }

    /// Reads whichever of the system's fonts `text` needs, so that nothing loads when it is drawn.
    #[doc(hidden)]
    pub fn prepare(&self, text: &str, style: &Style) {
        self.0.lock().prepare(text, style);
    }

    /// The letters of `text` that only the system's fonts could supply, each once.
    #[doc(hidden)]
    pub fn missing(&self, text: &str) -> Vec<char> {
        self.0.lock().missing(text)
    }

    /// Pixels for a game's own interface. The style's sizes are in pixels.
    pub fn draw(&self, text: &str, style: &Style) -> Lettering {
        self.0.lock().draw(text, style)
    }
}

impl Default for Fonts {
    fn default() -> Self {
        Self::new("")
    }
}

/// Only clones are equal.
impl PartialEq for Fonts {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Fonts {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Fonts").finish_non_exhaustive()
    }
}
