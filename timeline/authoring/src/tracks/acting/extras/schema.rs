//! The keys of `[extras]`.

use crate::schema::{Kind, Literal, Property, Referent};
use crate::tracks::acting::schema::{
    ACTOR_BONES, GAITS, GOAL, HIDE, MODEL_FILE, NO, ONE, ORIGIN, SKINNING, VISIBLE, YES, ZERO,
};
use crate::tracks::treatment::{CEL, MATERIALS};

pub const MOST_EXTRAS: f64 = 5000.0;

const TARGET: Property = Property::new("target", GOAL, "A point, an actor or a joint.").keyed().required();
const PULL: Property =
    Property::new("weight", Kind::Number, "Its pull against the other aims.").at_least(0.0).keyed().default(ONE);

const SPEED: Property = Property::new("speed", Kind::Number, "The pace at full pull. That of the walk, if left out.")
    .unit("m/s")
    .range(0.0, 100.0)
    .keyed();
const PATROL: Property =
    Property::new("patrol", Kind::List(&Kind::Vec3), "Points to visit in turn, round and round.").unit("m");
const FOLLOW: Property =
    Property::new("follow", Kind::Reference(Referent::Target), "An actor whose trail they walk, in file.");
const GAP: Property =
    Property::new("gap", Kind::Number, "Between those who follow.").unit("m").above(0.0).default(Literal::Number(1.5));
const SEEK: Property = Property::new(
    "seek",
    Kind::Table(&[
        TARGET,
        PULL,
        Property::new("distance", Kind::Number, "They stop this far from it.")
            .unit("m")
            .at_least(0.0)
            .default(Literal::Number(1.5)),
    ]),
    "Something to go to.",
);
const FLEE: Property = Property::new(
    "flee",
    Kind::Table(&[
        TARGET,
        PULL,
        Property::new("distance", Kind::Number, "They are safe this far from it.")
            .unit("m")
            .at_least(0.0)
            .default(Literal::Number(10.0)),
    ]),
    "Something to get away from.",
);
const WANDER: Property = Property::new("wander", Kind::Number, "The pull to stroll about within `radius`.")
    .at_least(0.0)
    .keyed()
    .default(ZERO);

const STATE: &[Property] = &[
    Property::new("at", Kind::Time, "It starts at this time, or with a distance, not before it."),
    Property::new("near", GOAL, "It starts for an extra who comes within `distance` of this."),
    Property::new("far", GOAL, "It starts for an extra who gets further than `distance` from this."),
    Property::new("distance", Kind::Number, "For `near` or `far`.")
        .unit("m")
        .at_least(0.0)
        .default(Literal::Number(3.0)),
    SPEED,
    PATROL,
    FOLLOW,
    GAP,
    SEEK,
    FLEE,
    WANDER,
];

pub const GROUP: &[Property] = &[
    Property::new("model", Kind::OneOf(&[MODEL_FILE, Kind::List(&MODEL_FILE)]), "A model, or several to take in turn.")
        .required(),
    Property::new("count", Kind::Integer, "How many there are.").range(0.0, MOST_EXTRAS).default(ONE),
    Property::new("seed", Kind::Integer, "Another seed gives another crowd.").default(ZERO),
    Property::new("position", Kind::Vec3, "The middle of where they start.").unit("m").default(ORIGIN),
    Property::new("radius", Kind::Number, "How far from it they start and wander.")
        .unit("m")
        .at_least(0.0)
        .default(Literal::Number(3.0)),
    Property::new("scale", Kind::Number, "Their size, as a factor.").above(0.0).default(ONE),
    Property::new("variety", Kind::Number, "How much their sizes and paces differ, as a share.")
        .range(0.0, 0.5)
        .default(Literal::Number(0.05)),
    Property::new("spacing", Kind::Number, "The least distance between two. From their height, if left out.")
        .unit("m")
        .above(0.0),
    VISIBLE,
    HIDE,
    MATERIALS,
    CEL,
    SKINNING,
    ACTOR_BONES,
    GAITS,
    Property::new("ground", Kind::Bool, "They stand on the sets, and keep from walls and edges.").default(YES),
    Property::new("plant_feet", Kind::Bool, "Holds their feet still, for extras that are seen close.").default(NO),
    SPEED,
    PATROL,
    FOLLOW,
    GAP,
    SEEK,
    FLEE,
    WANDER,
    Property::new("states", Kind::List(&Kind::Table(STATE)), "Other ways to behave, each with what starts it."),
];
