//! Sets text in any script into pixels: shaped, ordered by direction, wrapped and outlined.
//!
//! Text is only ever text. Nothing in it is read as markup.
//!
//! ```no_run
//! use backlot_text::{Style, Typesetter};
//!
//! let (mut typesetter, mut style) = (Typesetter::new("ar"), Style::default());
//! style.fonts.push(typesetter.add_font(std::fs::read("NotoSansArabic.ttf")?)?);
//! let lettering = typesetter.draw("افتح البوابة", &style);
//! assert_eq!(lettering.rgba.len(), (lettering.width * lettering.height * 4) as usize);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ink;
mod layout;
mod style;
mod typesetter;

pub use ink::Lettering;
pub use style::{Align, Style};
pub use typesetter::{Font, NotAFont, Typesetter};
