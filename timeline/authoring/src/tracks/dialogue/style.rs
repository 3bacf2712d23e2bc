//! `[subtitles]`.

use backlot_timeline::SubtitleStyle;

use super::{Tongue, WORDS};
use crate::read::Reader;
use crate::schema::{FileKind, Kind, Literal, Property};
use crate::tracks::treatment::share;

const FONT: Kind = Kind::File(FileKind::Font);

const fn color(name: &'static str, default: &'static str, help: &'static str) -> Property {
    Property::new(name, Kind::Color, help).range(0.0, 1.0).default(Literal::Text(default))
}

const STYLE: &[Property] = &[
    Property::new("show", Kind::Bool, "Whether they are drawn, unless a game or a command says otherwise.")
        .default(Literal::Bool(true)),
    Property::new(
        "font",
        Kind::OneOf(&[FONT, Kind::List(&FONT), Kind::Named(&FONT)]),
        "A TrueType or OpenType file, several in order of preference, or one for each language.",
    )
    .translated(),
    Property::new(
        "speakers",
        Kind::OneOf(&[Kind::Bool, Kind::Named(&WORDS)]),
        "`true` puts each speaker's name before the words. A table says what to call those that are named.",
    )
    .default(Literal::Bool(false)),
    share("size", [0.005, SubtitleStyle::SIZE, 0.5], "Of the letters, as a share of the picture's shorter side."),
    share("width", [0.1, SubtitleStyle::WIDTH, 1.0], "The share of the picture's width at which rows break."),
    share("margin", [0.0, SubtitleStyle::MARGIN, 1.0], "The room below them, as a share of the picture's height."),
    color("color", "#ffffff", "Of the letters."),
    share("outline", [0.0, SubtitleStyle::OUTLINE, 0.25], "The width of their edge, as a share of their size."),
    color("outline_color", "#000000", "Of their edge."),
    share("box", [0.0, 0.0, 1.0], "The opacity of a box behind them."),
    color("box_color", "#000000", "Of that box."),
];

pub(super) const SUBTITLES: Property =
    Property::new("subtitles", Kind::Table(STYLE), "How the lines are written on the screen.");

pub(super) fn compile(table: &Reader, tongue: &Tongue) -> SubtitleStyle {
    let mut style = SubtitleStyle::default();
    let share = |key| table.get(key).number().unwrap_or_default() as f32;
    let color = |key| table.get(key).vec3().unwrap_or_default();
    style.shown = table.get("show").bool().unwrap_or(true);
    [style.size, style.width, style.margin, style.outline] = ["size", "width", "margin", "outline"].map(share);
    [style.color, style.outline_color] = ["color", "outline_color"].map(color);
    style.background = color("box_color").extend(share("box"));
    let font = tongue.read(&table.get("font"));
    style.fonts = font.items().chain([font.clone()]).filter_map(|font| Some(font.font()?.relative)).collect();
    style
}

/// What subtitles call a speaker, if anything.
pub(super) fn label(table: &Reader, speaker: &str, tongue: &Tongue) -> String {
    let speakers = table.get("speakers");
    if speakers.bool() != Some(true) {
        return tongue.read(&speakers.get(speaker)).text().unwrap_or_default().into();
    }
    let mut letters = speaker.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
