//! `[[titles]]`.

use std::sync::Arc;

use backlot_timeline::Time;
use backlot_timeline::treatment::{Alignment, Card, PlacingTrack, TitleTrack};

use super::{IMAGE_FILE, dial, share};
use crate::Problem;
use crate::read::Reader;
use crate::schema::{FileKind, Kind, Literal, Property};
use crate::tracks::dialogue::Tongue;

const MOST_LETTERS: usize = 4000;
const FONT_FILE: Kind = Kind::File(FileKind::Font);

const TITLE: &[Property] = &[
    Property::new("at", Kind::Time, "When it starts to appear.").required(),
    Property::new("length", Kind::Duration, "How long it shows, with its fades.")
        .above(0.0)
        .default(Literal::Text("3s")),
    Property::new(
        "text",
        Kind::OneOf(&[Kind::Text, Kind::Named(&Kind::Text)]),
        "The words, or those for each language.",
    )
    .translated(),
    Property::new("image", IMAGE_FILE, "A logo, in place of `text`."),
    Property::new(
        "font",
        Kind::OneOf(&[FONT_FILE, Kind::Named(&FONT_FILE)]),
        "A TrueType or OpenType file, or one for each language.",
    )
    .translated(),
    share(
        "size",
        [0.005, 0.09, 2.0],
        "The height of the letters or the logo, as a share of the picture's shorter side.",
    ),
    Property::new("color", Kind::Color, "The colour of the letters.").range(0.0, 1.0).default(Literal::Text("#ffffff")),
    Property::new("position", Kind::Vec2, "From [0, 0] at the top left to [1, 1] at the bottom right.")
        .keyed()
        .range(-100.0, 100.0)
        .default(Literal::Vector(&[0.5, 0.5])),
    Property::new("align", Kind::Choice(&["left", "center", "right"]), "Which side of it is at `position`.")
        .default(Literal::Text("center")),
    share("wrap", [0.05, 0.9, 2.0], "The share of the picture's width at which lines break."),
    share("spacing", [-0.2, 0.0, 2.0], "Added between letters, as a share of their height."),
    share("outline", [0.0, 0.0, 0.25], "The width of a dark edge, as a share of the letters' height."),
    dial("scale", [0.0, 1.0, 100.0], "Grows or shrinks it about `position`."),
    dial("opacity", [0.0, 1.0, 1.0], "Multiplies the fades."),
    Property::new("fade_in", Kind::Duration, "How long it takes to appear.").default(Literal::Text("0.5s")),
    Property::new("fade_out", Kind::Duration, "How long it takes to go.").default(Literal::Text("0.5s")),
    Property::new("background", Kind::Color, "Makes it a card of this colour, which hides the picture.")
        .range(0.0, 1.0),
];

pub(super) const TITLES: Property =
    Property::new("titles", Kind::List(&Kind::Table(TITLE)), "Words and logos over the picture. The last is on top.");

pub(super) fn compile(top: &Reader) -> Vec<TitleTrack> {
    let (titles, tongue) = (top.get("titles"), Tongue::of(top.document()));
    titles.memo(tongue.clone(), || titles.items().filter_map(|title| read(&title, &tongue)).collect())
}

fn read(title: &Reader, tongue: &Tongue) -> Option<TitleTrack> {
    let (card, time) = (card(title, tongue), |name| title.get(name).time());
    let (at, length) = (time("at")?, time("length")?);
    if at >= title.duration() || at + length <= Time::ZERO {
        title.get("at").warning(format!("this title is never seen: the cutscene runs from 0s to {}", title.duration()));
    }
    let (fade_in, fade_out) = (time("fade_in")?, time("fade_out")?);
    Some(TitleTrack { at, length, fade_in, fade_out, card: Arc::new(card?), placing: PlacingTrack::read(title) })
}

fn card(title: &Reader, tongue: &Tongue) -> Option<Card> {
    let (words, logo) = (title.get("text"), title.get("image"));
    let text = tongue.read(&words).text().unwrap_or_default();
    if text.chars().count() > MOST_LETTERS {
        words.error(format!("a title may have {MOST_LETTERS} letters, and this has more"));
    }
    if words.is_set() && logo.is_set() {
        logo.report(Problem::error("a title has `text` or `image`, not both").with_help("make two titles").on_key());
    } else if !words.is_set() && !logo.is_set() && !title.get("background").is_set() && title.get("at").is_set() {
        title.report(Problem::warning("this title shows nothing").with_help("give it `text` or an `image`").on_key());
    }
    let share = |name| title.get(name).number().map(|share| share as f32);
    Some(Card {
        text: text.into(),
        font: tongue.read(&title.get("font")).font().map(|file| file.relative.into()),
        image: logo.image().map(Into::into),
        size: share("size")?,
        align: match title.get("align").text()? {
            "left" => Alignment::Left,
            "right" => Alignment::Right,
            _ => Alignment::Centre,
        },
        wrap: share("wrap")?,
        spacing: share("spacing")?,
        color: title.get("color").vec3()?,
        background: title.get("background").vec3(),
        outline: share("outline")?,
    })
}
