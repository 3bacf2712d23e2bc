//! Titles as overlays.

use backlot_render::{Align, Overlay, Setup, TextStyle};
use backlot_timeline::treatment::{Alignment, Card, Title};
use glam::Vec2;

use super::Trappings;
use crate::picture::srgb;

pub(super) fn show(trappings: &Trappings, titles: &[Title], setup: &mut Setup) {
    let first = setup.overlays.len();
    for Title { card, placing } in titles {
        // A card is a fade that the words are drawn over.
        if let Some(background) = card.background {
            let (under, rest) = (setup.fade, 1.0 - placing.opacity);
            let opacity = placing.opacity + under.w * rest;
            setup.fade = ((background * placing.opacity + under.truncate() * under.w * rest) / opacity).extend(opacity);
            setup.overlays[first..].iter_mut().for_each(|hidden| hidden.opacity *= rest);
        }
        let overlay = match &card.image {
            Some(file) => trappings.logos.get(file).map(|logo| Overlay::sprite(logo.clone(), card.size)),
            None => trappings.fonts.as_ref().map(|fonts| Overlay::text(&*card.text, style(trappings, card), fonts)),
        };
        setup.overlays.extend(overlay.map(|mut overlay| {
            (overlay.position, overlay.scale, overlay.opacity) = (placing.position, placing.scale, placing.opacity);
            overlay.pivot = Vec2::new(side(card.align).1, 0.5);
            overlay
        }));
    }
}

pub(super) fn style(trappings: &Trappings, card: &Card) -> TextStyle {
    let mut style = TextStyle::default();
    style.fonts.extend(card.font.as_ref().and_then(|file| trappings.faces.get(file)));
    (style.size, style.width, style.align) = (card.size, card.wrap, side(card.align).0);
    (style.spacing, style.outline, style.color) = (card.spacing, card.outline, srgb(card.color, 1.0));
    style
}

/// With the share of its width at which a title is held.
fn side(alignment: Alignment) -> (Align, f32) {
    match alignment {
        Alignment::Left => (Align::Left, 0.0),
        Alignment::Centre => (Align::Center, 0.5),
        Alignment::Right => (Align::Right, 1.0),
    }
}
