//! A role's `materials`: keyed properties, flipbooks and surface shaders.

use std::ops::Range;
use std::sync::Arc;

use backlot_assets::shader::Stage;
use backlot_timeline::treatment::{AlphaMode, CoatTrack, FlipbookTrack, TrimTrack};
use glam::UVec2;

use super::effects::{self, IMAGE, PARAMETERS, SHADER_FILE, WEIGHT};
use super::{IMAGE_FILE, dial};
use crate::Problem;
use crate::nearest::unknown;
use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};
use crate::tracks::acting::matches;

const fn cells(name: &'static str, help: &'static str) -> Property {
    Property::new(name, Kind::Integer, help).range(1.0, FlipbookTrack::WIDEST as f64).default(Literal::Number(1.0))
}

const FLIPBOOK: &[Property] = &[
    Property::new("image", IMAGE_FILE, "A sheet of frames, along the rows from the top left.").required(),
    cells("columns", "Frames across the sheet."),
    cells("rows", "Frames down the sheet."),
    Property::new("frames", Kind::Integer, "How many there are, if the last row is not full.").at_least(1.0),
    Property::new("fps", Kind::Number, "Frames a second.").range(0.0, 1000.0).default(Literal::Number(24.0)),
    Property::new("start", Kind::Time, "When the first frame starts.").default(Literal::Text("0s")),
    Property::new("frame", Kind::Number, "In place of `fps` and `start`: which frame shows, from 0.").keyed(),
    Property::new("loop", Kind::Bool, "Whether it starts again, or else holds the last frame.")
        .default(Literal::Bool(true)),
    Property::new("blend", Kind::Bool, "Whether each frame fades into the next.").default(Literal::Bool(true)),
];

const MATERIAL: &[Property] = &[
    Property::new("color", Kind::Color, "The base colour, which multiplies its map.").keyed(),
    Property::new("opacity", Kind::Number, "0 is invisible.").keyed().range(0.0, 1.0),
    Property::new("roughness", Kind::Number, "0 is polished.").keyed().range(0.0, 1.0),
    Property::new("metallic", Kind::Number, "1 is a metal.").keyed().range(0.0, 1.0),
    Property::new("emissive", Kind::Color, "The radiance that it gives off, which multiplies its map.").keyed(),
    dial("emissive_strength", [0.0, 1.0, 1e9], "Multiplies that radiance."),
    Property::new("uv_offset", Kind::Vec2, "Slides its maps.").keyed().default(Literal::Vector(&[0.0; 2])),
    Property::new("uv_scale", Kind::Vec2, "Repeats its maps.").keyed().default(Literal::Vector(&[1.0; 2])),
    Property::new("unlit", Kind::Bool, "It shows its colour whatever the light."),
    Property::new(
        "alpha",
        Kind::Choice(&["auto", "opaque", "mask", "blend"]),
        "`\"auto\"` is the model's own, but blends under an `opacity` below 1 or a flipbook with alpha.",
    )
    .default(Literal::Text("auto")),
    Property::new("flipbook", Kind::Table(FLIPBOOK), "An animated picture in place of the base colour's map."),
    Property::new(
        "shader",
        Kind::OneOf(&[Kind::Choice(&["burn", "hologram"]), SHADER_FILE]),
        "A `.glsl` file, or a name: `shaders/NAME.glsl`, or else the built-in one.",
    ),
    WEIGHT,
    IMAGE,
    PARAMETERS,
];

pub(crate) const MATERIALS: Property = Property::new(
    "materials",
    Kind::Named(&Kind::Table(MATERIAL)),
    "Changes to the model's materials, by name. `*` matches any text, and a later entry wins.",
);

pub(super) fn compile(holder: &Reader, roles: Range<usize>) -> Vec<CoatTrack> {
    if !holder.get("materials").is_set() {
        return Vec::new();
    }
    holder.memo(roles.clone(), || {
        let known = names(holder);
        holder.get("materials").entries().filter_map(|(pattern, table)| coat(&table, pattern, &known, &roles)).collect()
    })
}

/// Those of its own model, of its pieces' or of a crowd's several.
fn names(holder: &Reader) -> Vec<String> {
    let tables = [holder.clone()].into_iter().chain(holder.get("pieces").items());
    let files = tables.map(|table| table.get("model")).chain(holder.get("model").items());
    let models: Vec<_> = files.filter_map(|file| file.model()).map(|(_, model)| model).collect();
    let mut names: Vec<_> = models.iter().flat_map(|model| &model.materials).map(|it| it.name.clone()).collect();
    names.sort();
    names.dedup();
    names
}

fn coat(table: &Reader, pattern: &str, known: &[String], roles: &Range<usize>) -> Option<CoatTrack> {
    let names = (pattern != "*").then(|| known.iter().filter(|name| matches(pattern, name)).cloned());
    let names: Option<Arc<[String]>> = names.map(Iterator::collect);
    if names.as_ref().is_some_and(|names| names.is_empty()) {
        let named = known.iter().map(String::as_str).filter(|name| !name.is_empty());
        table.report(unknown("material", pattern, named.chain(["*"])).on_key());
    }
    for name in ["weight", "image", "parameters"].into_iter().filter(|name| table.get(name).is_set()) {
        if !table.get("shader").is_set() {
            table.get(name).report(Problem::warning(format!("`{name}` has no effect without a `shader`")).on_key());
        }
    }
    Some(CoatTrack {
        roles: roles.clone(),
        names,
        color: table.get("color").curve(),
        emissive: table.get("emissive").curve(),
        opacity: table.get("opacity").curve(),
        roughness: table.get("roughness").curve(),
        metallic: table.get("metallic").curve(),
        unlit: table.get("unlit").bool(),
        trim: TrimTrack::read(table),
        flipbook: flipbook(&table.get("flipbook")),
        shader: effects::read(table, Stage::Surface),
        alpha: match table.get("alpha").text()? {
            "opaque" => AlphaMode::Opaque,
            "mask" => AlphaMode::Mask,
            "blend" => AlphaMode::Blend,
            _ => AlphaMode::Auto,
        },
    })
}

fn flipbook(table: &Reader) -> Option<FlipbookTrack> {
    let image = table.get("image").image()?.into();
    let grid = UVec2::new(table.get("columns").index()? as u32, table.get("rows").index()? as u32);
    let count = table.get("frames").index().map_or(grid.element_product(), |count| count as u32);
    if count > grid.element_product() {
        table.get("frames").error(format!("{} columns and {} rows do not hold {count} frames", grid.x, grid.y));
    }
    Some(FlipbookTrack {
        image,
        grid,
        count,
        start: table.get("start").time()?,
        fps: table.get("fps").number()? as f32,
        frame: table.get("frame").curve(),
        loops: table.get("loop").bool()?,
        blends: table.get("blend").bool()?,
    })
}
