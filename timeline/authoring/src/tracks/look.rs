//! `[sky]` and `[look]`.

use std::sync::Arc;

use backlot_timeline::Tone;
use backlot_timeline::compiled::{LookTrack, SkyTrack};

use crate::Problem;
use crate::read::Reader;
use crate::schema::{FileKind, Kind, Literal, Property};
use crate::tracks::air::daytime;
use crate::tracks::treatment::{CEL, film};

pub(crate) const SKY: &[Property] = &[
    Property::new(
        "kind",
        Kind::Choice(&["none", "uniform", "gradient", "hdri", "atmosphere"]),
        "`\"none\"` is black and gives no light.",
    )
    .default(Literal::Text("none")),
    Property::new("color", Kind::Color, "A uniform sky's radiance.").keyed().default(Literal::Vector(&[1.0; 3])),
    Property::new("zenith", Kind::Color, "A gradient's radiance straight up.")
        .keyed()
        .default(Literal::Vector(&[0.2, 0.35, 0.7])),
    Property::new("horizon", Kind::Color, "A gradient's radiance at the horizon.")
        .keyed()
        .default(Literal::Vector(&[0.65, 0.72, 0.8])),
    Property::new("ground", Kind::Color, "A gradient's radiance below the horizon, or an atmosphere's albedo there.")
        .keyed()
        .default(Literal::Vector(&[0.2, 0.18, 0.16])),
    Property::new("file", Kind::File(FileKind::Panorama), "An HDRI's panorama, as `.hdr` or `.exr`."),
    Property::new("rotation", Kind::Number, "Turns an HDRI about Y.").keyed().unit("°").default(Literal::Number(0.0)),
    daytime::HAZE,
    daytime::NIGHT,
    daytime::DISC,
    Property::new("intensity", Kind::Number, "Multiplies the colours.")
        .keyed()
        .at_least(0.0)
        .default(Literal::Number(1.0)),
];

const LOOK: &[Property] = &[
    Property::new("exposure", Kind::Number, "Each stop doubles the picture's brightness.")
        .keyed()
        .unit("stops")
        .range(-32.0, 32.0)
        .default(Literal::Number(0.0)),
    Property::new("shutter_angle", Kind::Number, "Motion blur at final quality: 360 is a whole frame's travel.")
        .keyed()
        .unit("°")
        .range(0.0, 360.0)
        .default(Literal::Number(180.0)),
    Property::new(
        "tone",
        Kind::Choice(&["neutral", "agx", "clip"]),
        "The tone curve: `\"neutral\"` keeps surfaces' colours, `\"agx\"` rolls off like film, and `\"clip\"` is none.",
    )
    .default(Literal::Text("neutral")),
    crate::tracks::worlds::CURRENT,
    Property::new("gi", Kind::Bool, "Global illumination: whether light bounces.").default(Literal::Bool(false)),
    Property::new("gi_detail", Kind::Number, "Multiplies the cells of bounce light, and so its baking time and size.")
        .range(0.1, 4.0)
        .default(Literal::Number(1.0)),
    film::BLOOM,
    film::BLOOM_SIZE,
    film::BLOOM_THRESHOLD,
    film::VIGNETTE,
    film::VIGNETTE_START,
    film::GRAIN,
    film::GRAIN_SIZE,
    film::LUT,
    film::LUT_STRENGTH,
    CEL,
];

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new("sky", Kind::Table(SKY), "What is seen, and gives light, where there is no geometry."),
    Property::new("look", Kind::Table(LOOK), "How light becomes the picture."),
];

pub(crate) fn sky(top: &Reader) -> Arc<SkyTrack> {
    let sky = top.get("sky");
    sky.memo((), || Arc::new(read_sky(&sky).unwrap_or_default()))
}

fn read_sky(sky: &Reader) -> Option<SkyTrack> {
    let color = |name| sky.get(name).curve().unwrap_or_default();
    let intensity = sky.get("intensity").curve().unwrap_or_default();
    let kind = sky.get("kind").text()?;
    let (track, used): (_, &[&str]) = match kind {
        "uniform" => (SkyTrack::Uniform { intensity, color: color("color") }, &["kind", "intensity", "color"]),
        "gradient" => (
            SkyTrack::Gradient {
                intensity,
                zenith: color("zenith"),
                horizon: color("horizon"),
                ground: color("ground"),
            },
            &["kind", "intensity", "zenith", "horizon", "ground"],
        ),
        "hdri" => {
            if !sky.get("file").is_set() {
                sky.get("kind").report(Problem::error("an HDRI needs a `file`").with_help("name an .hdr or an .exr"));
            }
            let (file, rotation) = (sky.get("file").panorama()?, sky.get("rotation").curve()?);
            (SkyTrack::Hdri { intensity, file, rotation }, &["kind", "intensity", "file", "rotation"])
        }
        "atmosphere" => (SkyTrack::Atmosphere(daytime::read(sky)?.into()), daytime::USED),
        _ => (SkyTrack::None, &["kind"]),
    };
    for Property { name, .. } in SKY.iter().filter(|property| !used.contains(&property.name)) {
        if sky.get(name).is_set() {
            let problem = Problem::warning(format!("`{name}` has no effect while the sky's `kind` is \"{kind}\""));
            sky.get(name).report(problem.on_key());
        }
    }
    Some(track)
}

pub(crate) fn look(top: &Reader) -> Arc<LookTrack> {
    let look = top.get("look");
    look.memo((), || {
        let exposure = look.get("exposure").curve().unwrap_or_default();
        let shutter_angle = look.get("shutter_angle").curve().unwrap_or_default();
        let tone = match look.get("tone").text() {
            Some("agx") => Tone::Agx,
            Some("clip") => Tone::Clip,
            _ => Tone::Neutral,
        };
        let gi_detail = look.get("gi_detail").number().unwrap_or(1.0) as f32;
        Arc::new(LookTrack { exposure, tone, shutter_angle, gi_detail, gi: look.get("gi").bool().unwrap_or_default() })
    })
}
