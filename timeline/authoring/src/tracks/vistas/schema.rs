//! The keys of mirrors, water and portals.

use crate::schema::{FileKind, Kind, Literal, Property, Referent};

const POSITION: Property =
    Property::new("position", Kind::Vec3, "Its centre.").keyed().unit("m").default(Literal::Vector(&[0.0; 3]));
const ROTATION: Property = Property::new("rotation", Kind::Vec3, "Pitch, yaw and roll. Unturned, it faces +Z.")
    .keyed()
    .unit("°")
    .default(Literal::Vector(&[0.0; 3]));
const MOUNT: Property = Property::new(
    "mount",
    Kind::Reference(Referent::Target),
    "What carries it. `position` and `rotation` are then from there.",
);
const SIZE: Property = Property::new("size", Kind::Vec2, "Width and height.")
    .keyed()
    .unit("m")
    .at_least(0.0)
    .default(Literal::Vector(&[1.2, 2.0]));
const SHAPE: Property =
    Property::new("shape", Kind::Choice(&["rectangle", "ellipse"]), "Its outline.").default(Literal::Text("rectangle"));
const MASK: Property =
    Property::new("mask", Kind::File(FileKind::Image), "Cuts it further, to where this image is white and opaque.");
const VISIBLE: Property =
    Property::new("visible", Kind::Bool, "Whether it is there.").keyed().default(Literal::Bool(true));
const TINT: Property =
    Property::new("color", Kind::Color, "Multiplies what is seen in it.").keyed().default(Literal::Vector(&[1.0; 3]));

const MIRROR: &[Property] = &[POSITION, ROTATION, MOUNT, SIZE, SHAPE, MASK, VISIBLE, TINT];

const WATER: &[Property] = &[
    POSITION,
    Property { help: "Pitch, yaw and roll. Unturned, it is level, and its ripples run along +X.", ..ROTATION },
    MOUNT,
    Property { help: "Along X and Z.", ..SIZE }.default(Literal::Vector(&[10.0, 10.0])),
    SHAPE,
    MASK,
    VISIBLE,
    Property { help: "Its colour where it is deep.", ..TINT }.default(Literal::Vector(&[0.01, 0.05, 0.06])),
    Property::new("clarity", Kind::Number, "The depth that hides two thirds of what is below.")
        .keyed()
        .unit("m")
        .at_least(0.0)
        .default(Literal::Number(1.5)),
    Property::new("ripples", Kind::Number, "How steep they are: 0 is still, and 0.2 is choppy.")
        .keyed()
        .range(0.0, 1.0)
        .default(Literal::Number(0.04)),
    Property::new("wavelength", Kind::Number, "Of the longest ripples.")
        .unit("m")
        .range(0.01, 1000.0)
        .default(Literal::Number(0.8)),
    Property::new("speed", Kind::Number, "At 1, ripples move as they do on deep water.")
        .range(0.0, 100.0)
        .default(Literal::Number(0.5)),
];

const PORTAL: &[Property] = &[
    Property::new(
        "partner",
        Kind::Reference(Referent::Entry("portals")),
        "The portal out of whose front it looks. One that has no `partner` or `world` leads back.",
    ),
    Property::new(
        "world",
        Kind::Reference(Referent::Entry("worlds")),
        "The world beyond it. Its partner's if left out.",
    ),
    POSITION,
    ROTATION,
    MOUNT,
    SIZE,
    SHAPE.default(Literal::Text("ellipse")),
    MASK,
    VISIBLE,
    TINT,
    Property::new("rim", Kind::Number, "The width of its glowing edge.")
        .keyed()
        .unit("m")
        .at_least(0.0)
        .default(Literal::Number(0.06)),
    Property::new("rim_color", Kind::Color, "The edge's radiance, whatever the exposure.")
        .keyed()
        .default(Literal::Vector(&[0.6, 2.0, 5.0])),
    Property::new("passable", Kind::Bool, "Whether a camera that goes into it comes out on the far side.")
        .default(Literal::Bool(true)),
];

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new("mirrors", Kind::Named(&Kind::Table(MIRROR)), "Flat mirrors."),
    Property::new("water", Kind::Named(&Kind::Table(WATER)), "Sheets of water."),
    Property::new("portals", Kind::Named(&Kind::Table(PORTAL)), "Openings onto another place or world."),
];
