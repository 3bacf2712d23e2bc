//! The keys of `[sets]` and `[actors]`.

use backlot_camera_tracks::Ease;

use super::extras::schema::GROUP;
use super::humanoid::BONES;
use crate::schema::{FileKind, Kind, Literal, Property, Referent};
use crate::tracks::camera::rail::RAIL;
use crate::tracks::treatment::{CEL, MATERIALS};

pub(super) const YES: Literal = Literal::Bool(true);
pub(super) const NO: Literal = Literal::Bool(false);
pub(super) const ONE: Literal = Literal::Number(1.0);
pub(super) const ZERO: Literal = Literal::Number(0.0);
pub(super) const ORIGIN: Literal = Literal::Vector(&[0.0, 0.0, 0.0]);

pub(super) const MODEL_FILE: Kind = Kind::File(FileKind::Model);
const JOINT: Kind = Kind::Reference(Referent::Joint);
const JOINTS: Kind = Kind::OneOf(&[JOINT, Kind::List(&JOINT)]);
const CLIP: Kind = Kind::OneOf(&[Kind::Integer, Kind::Reference(Referent::Clip)]);
pub(super) const GOAL: Kind = Kind::OneOf(&[Kind::Vec3, Kind::Reference(Referent::Target)]);

pub(crate) const PROPERTIES: &[Property] = &[
    Property::new("sets", Kind::Named(&Kind::Table(SET)), "The scenery."),
    Property::new("actors", Kind::Named(&Kind::Table(ACTOR)), "Characters and props."),
    Property::new("extras", Kind::Named(&Kind::Table(GROUP)), "Crowds that find their own way."),
];

const MODEL: Property = Property::new("model", MODEL_FILE, "The model's file.");
const POSITION: Property = Property::new("position", Kind::Vec3, "Where it stands.").unit("m").keyed().default(ORIGIN);
const ROTATION: Property =
    Property::new("rotation", Kind::Vec3, "Pitch, yaw and roll.").unit("°").keyed().default(ORIGIN);
const SCALE: Property = Property::new("scale", Kind::Scale, "Its size, as a factor.").keyed().default(ONE);
pub(super) const VISIBLE: Property = Property::new("visible", Kind::Bool, "Whether it shows.").keyed().default(YES);
pub(super) const HIDE: Property =
    Property::new("hide", JOINTS, "Nodes that do not show, with all below them. `*` matches any text.");
const CLIPS: Property = Property::new("clips", Kind::List(&Kind::Table(TAKE)), "What it plays. Overlaps crossfade.");
const NODES: Property = Property::new("nodes", Kind::Named(&Kind::Table(NODE)), "Keys on single nodes or joints.");
const MORPHS: Property =
    Property::new("morphs", Kind::Named(&Kind::Number), "Weights by morph name, replacing those of the clips.").keyed();
const WEIGHT: Property =
    Property::new("weight", Kind::Number, "How much effect it has.").range(0.0, 1.0).keyed().default(ONE);
const CLIP_FILE: Property = Property::new("file", MODEL_FILE, "The file that the clip is in, if not the model's own.");
const CLIP_NAME: Property =
    Property::new("clip", CLIP, "A name, or an index from 0. It may be left out when there is only one.");

const SET: &[Property] = &[
    MODEL,
    POSITION,
    ROTATION,
    SCALE,
    VISIBLE,
    HIDE,
    CLIPS,
    NODES,
    MORPHS,
    crate::tracks::gameplay::AFTER,
    MATERIALS,
    CEL,
    Property::new("pieces", Kind::List(&Kind::Table(PIECE)), "Models placed relative to the set."),
];

const PIECE: &[Property] = &[
    Property::new("name", Kind::Text, "Makes the piece `set.name`, rather than `set.` and its index."),
    MODEL.required(),
    POSITION,
    ROTATION,
    SCALE,
    VISIBLE,
    HIDE,
    CLIPS,
    NODES,
    MORPHS,
    MATERIALS,
    CEL,
];

pub(super) const SKINNING: Property =
    Property::new("skinning", Kind::Choice(&["linear", "dual_quaternion"]), "How joints share a vertex.")
        .default(Literal::Text("linear"));
pub(super) const ACTOR_BONES: Property =
    Property::new("bones", Kind::Table(BONES), "The model's joints, where their names are not recognised.");

pub(super) const GAITS: Property = Property::new(
    "gaits",
    Kind::OneOf(&[
        Kind::Bool,
        Kind::List(&Kind::OneOf(&[Kind::Integer, Kind::Reference(Referent::Clip), Kind::Table(GAIT)])),
    ]),
    "Idle, walk and run cycles, chosen and paced by speed. `true` finds them by name.",
);
const RETARGET: Property = Property::new(
    "retarget",
    Kind::Bool,
    "Fits it as a humanoid's, or binds it by name. Judged from the rigs if left out.",
);
const CLIP_BONES: Property =
    Property::new("bones", Kind::Table(BONES), "The joints in `file`, where their names are not recognised.");

const GAIT: &[Property] = &[
    CLIP_NAME,
    CLIP_FILE,
    RETARGET,
    CLIP_BONES,
    Property::new("speed", Kind::Number, "How fast it goes as authored. Measured from its feet if left out.")
        .unit("m/s")
        .at_least(0.0),
];

const ACTOR: &[Property] = &[
    MODEL.required(),
    POSITION,
    ROTATION,
    SCALE,
    VISIBLE,
    HIDE,
    SKINNING,
    ACTOR_BONES,
    CLIPS,
    Property::new("root_motion", Kind::Bool, "The travel in its clips moves the actor, and carries on.").default(NO),
    Property::new("rail", Kind::Table(RAIL), "A path to go along, facing the way that it leads."),
    GAITS,
    Property::new("ground", Kind::Bool, "It stands on the sets. So by default when it walks a rail."),
    Property::new("plant_feet", Kind::Bool, "A foot that is down stays still. So by default with gaits or ground."),
    Property::new("layers", Kind::List(&Kind::Table(LAYER)), "More clips, each layer over those before it."),
    NODES,
    MORPHS,
    super::mouths::MOUTH,
    MATERIALS,
    CEL,
    Property::new("look_at", Kind::Table(LOOK_AT), "Turns the head and eyes."),
    Property::new("ik", Kind::List(&Kind::Table(IK)), "Puts hands and feet on targets."),
    crate::tracks::gameplay::AFTER,
    Property::new("attach", Kind::List(&Kind::Table(ATTACH)), "Who holds it, and from when."),
];

const TAKE: &[Property] = &[
    Property::new("at", Kind::Time, "When it starts.").default(ZERO),
    CLIP_NAME,
    CLIP_FILE,
    Property::new("length", Kind::Duration, "How long it plays. Once through, if left out.").above(0.0),
    Property::new("from", Kind::Duration, "Trims the clip's start, in the clip's own time.").default(ZERO),
    Property::new("to", Kind::Duration, "Trims the clip's end, in the clip's own time."),
    Property::new("offset", Kind::Duration, "How far into the trimmed clip it starts; loops are still whole.")
        .default(ZERO),
    Property::new("speed", Kind::Number, "A factor; 0 freezes the first pose.").range(0.0, 1000.0).default(ONE),
    Property::new("reverse", Kind::Bool, "Plays from `to` back to `from`.").default(NO),
    Property::new("loop", Kind::Bool, "Whether a longer `length` loops, or else holds the last pose.").default(YES),
    Property::new("idle", Kind::Bool, "Plays on while the playhead waits on a hold.").default(NO),
    Property::new("weight", Kind::Number, "Its pull against the clips that it overlaps.").above(0.0).default(ONE),
    Property::new("ease", Kind::Choice(Ease::NAMES), "The shape of the crossfade into it.")
        .default(Literal::Text("smooth")),
    Property::new("fade", Kind::Duration, "How long it takes to come and go, in a layer or inside a longer clip.")
        .default(Literal::Number(0.25)),
    RETARGET,
    CLIP_BONES,
    Property::new("turn", Kind::Number, "Turns the whole clip about Y.").unit("°").default(ZERO),
    Property::new("root_motion", Kind::Bool, "Overrules the actor's, for this clip."),
    Property::new("in_place", Kind::Bool, "Takes its travel out, and does not move the actor.").default(NO),
    Property::new("mark", Kind::Vec3, "Where the actor is when it ends.").unit("m"),
    Property::new("facing", Kind::Number, "The actor's yaw when it ends.").unit("°"),
];

const LAYER: &[Property] = &[
    CLIPS.required(),
    Property::new("blend", Kind::Choice(&["override", "additive"]), "Replaces the pose below, or adds to it.")
        .default(Literal::Text("override")),
    Property::new("reference", Kind::Choice(&["first_pose", "rest"]), "What an additive clip is measured from.")
        .default(Literal::Text("first_pose")),
    Property::new("mask", JOINTS, "The joints that it moves, with all below them. All, if left out."),
    Property::new("except", JOINTS, "Joints taken out of the mask, with all below them."),
    WEIGHT,
];

const NODE: &[Property] = &[
    Property::new("position", Kind::Vec3, "A move in its parent's space.").keyed().default(ORIGIN),
    Property::new("rotation", Kind::Vec3, "A turn about its own axes.").unit("°").keyed().default(ORIGIN),
    SCALE,
    Property::new("blend", Kind::Choice(&["additive", "override"]), "Starts from the clips' pose, or from rest.")
        .default(Literal::Text("additive")),
    WEIGHT,
    VISIBLE,
    MORPHS,
];

const LOOK_AT: &[Property] = &[
    Property::new("target", GOAL, "A point, an actor (its head) or a joint.").keyed().required(),
    WEIGHT,
    Property::new("limit", Kind::Vec2, "How far the head turns to the side, and up or down.")
        .unit("°")
        .range(0.0, 180.0)
        .default(Literal::Vector(&[75.0, 45.0])),
    Property::new("eye_limit", Kind::Vec2, "The same for the eyes, within the head.")
        .unit("°")
        .range(0.0, 180.0)
        .default(Literal::Vector(&[35.0, 25.0])),
    Property::new("head", JOINTS, "The joints that share the turn, ending with the head. Found by name if left out."),
    Property::new("eyes", JOINTS, "Found by name if left out."),
];

const IK: &[Property] = &[
    Property::new("joint", JOINT, "The hand or foot.").required(),
    Property::new("target", GOAL, "A point, an actor or a joint.").keyed().required(),
    Property::new("offset", Kind::Vec3, "From the target, along its axes.").unit("m").default(ORIGIN),
    Property::new("pole", GOAL, "What the elbow or knee points at. As the clips have it, if left out.").keyed(),
    Property::new("rotation", Kind::Vec3, "Turns the joint from its rest, in the actor's space.").unit("°").keyed(),
    WEIGHT,
];

const ATTACH: &[Property] = &[
    Property::new("at", Kind::Time, "When it changes hands.").default(ZERO),
    Property::new("to", Kind::Reference(Referent::Target), "The holder. Left out, it stays where it is let go."),
    Property::new("position", Kind::Vec3, "Along the holder's axes; in the world when let go.").unit("m"),
    Property::new("rotation", Kind::Vec3, "From the holder's axes; in the world when let go.").unit("°"),
    Property::new("keep", Kind::Bool, "Takes it as it lies, instead of putting it on the holder.").default(NO),
    Property::new("blend", Kind::Duration, "How long it takes to get there.").default(ZERO),
];
