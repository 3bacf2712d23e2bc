//! How a move, a turn or a stretch of something in the world becomes values in the document.

use std::f32::consts::FRAC_PI_4;

use backlot_authoring::{Address, Step, Value};
use backlot_camera_tracks::{Base, euler_degrees};
use backlot_timeline::{LightKind, Role, RoleFrame, Transform};
use glam::{Affine3A, Mat3A, Quat, Vec3};

use super::angles::degrees_near;
use super::gizmo::{Change, Tool};
use super::posing::Reach;
use crate::places::rounded;
use crate::viewport::stage::fixtures::Fixture;
use crate::viewport::stage::path::{HANDLES, RailSpot, entries_of};
use crate::viewport::stage::{AIMS, BASES, Owner, Stage, last_key, tidy, vector_of};

/// Metres.
const NEAREST_FOCUS: f32 = 0.05;

/// Something selected, as it was when a drag began.
#[derive(Clone, Debug)]
pub(crate) struct Movable {
    pub origin: Vec3,
    pub axes: Quat,
    /// A pose is always keyed.
    pub always_keyed: bool,
    shift: Option<Shift>,
    turn: Option<Turn>,
    stretch: Option<Field>,
}

/// Three numbers in the document, and what they were.
#[derive(Clone, Debug)]
struct Field(Address, Vec3);

#[derive(Clone, Debug)]
enum Shift {
    /// With the matrix from a move in the world to one in the fields' space.
    Fields(Vec<Field>, Mat3A),
    /// A rail point's whole table, and the side to move.
    Handle { point: Address, written: Value, side: usize, start: Vec3, to_rail: Mat3A },
    /// The orbit's table, the way from its centre to the camera, and its angle in degrees.
    Orbit(Address, Vec3, f32),
    /// One number, what it was, and the way in which it grows.
    Distance(Address, f32, Vec3),
    /// With the rotation of each joint that turns.
    Reach(Reach, Box<(Role, RoleFrame)>, Vec<Field>),
}

#[derive(Clone, Debug)]
enum Turn {
    /// With the turn in the world that the angles are added to.
    Angles(Field, Quat),
    /// The point that is aimed at swings about the origin.
    Aim(Field),
}

impl Field {
    fn of(stage: &Stage, property: Address) -> Self {
        let value = stage.vector(&property).unwrap_or_default();
        Self(property, value)
    }
}

impl Movable {
    pub fn of(stage: &Stage, address: &Address) -> Option<Self> {
        let (owner, own) = stage.owner(address)?;
        let (world, space) = (stage.transform(owner), stage.space(owner, &own));
        let movable = Self {
            origin: world.translation,
            axes: world.rotation,
            always_keyed: false,
            shift: None,
            turn: None,
            stretch: None,
        };
        if let Some((role, joint)) = stage.joint(address) {
            return Some(movable.joint(stage, &own, role, joint));
        }
        if let Some(spot) = RailSpot::of(address) {
            return movable.on_rail(stage, &spot, stage.rail_space(owner, &own, &spot.rail));
        }
        let aim = stage.property(&own, "aim");
        if let (true, Some(point)) = (*address == aim, stage.vector(&aim)) {
            return Some(movable.point(Field(aim, point), Affine3A::IDENTITY));
        }
        if let Some((focus, place)) = stage.focus(owner, &own).filter(|(focus, _)| focus == address) {
            return Some(movable.focus(focus, place));
        }
        if let Some((keys, Step::Index(_))) = address.split_last()
            && *keys == stage.property(&own, "position")
            && let Some(value) = stage.document.get(&address.key("value")).and_then(vector_of)
        {
            return Some(movable.point(Field(address.key("value"), value), space));
        }
        (*address == own).then(|| match owner {
            Owner::Role(role) => movable.role(stage, &own, role, space),
            Owner::Trigger(_) => movable.trigger(stage, &own),
            Owner::Vista(_) => movable.vista(stage, &own, space),
            Owner::Light(light) => movable.light(stage, &own, light, space),
            Owner::Fixture(fixture) => movable.fixture(stage, &own, fixture, space),
            Owner::Camera(camera) => movable.camera(stage, &own, camera, space),
        })
    }

    fn angles(&self, field: Field) -> Turn {
        let parent = self.axes * euler_degrees(field.1).inverse();
        Turn::Angles(field, parent)
    }

    fn point(self, field: Field, space: Affine3A) -> Self {
        let (origin, shift) = (space.transform_point3(field.1), Shift::Fields(vec![field], space.matrix3.inverse()));
        Self { origin, axes: Quat::IDENTITY, shift: Some(shift), ..self }
    }

    /// A distance keeps to the camera's axis.
    fn focus(self, property: Address, place: Vec3) -> Self {
        if last_key(&property) == Some("focus") {
            return self.point(Field(property, place), Affine3A::IDENTITY);
        }
        let shift = Shift::Distance(property, self.origin.distance(place), self.axes * Vec3::NEG_Z);
        Self { origin: place, shift: Some(shift), ..self }
    }

    fn on_rail(self, stage: &Stage, spot: &RailSpot, space: Affine3A) -> Option<Self> {
        let field = rail_point(stage, spot.point_address())?;
        let Some(side) = spot.handle else { return Some(self.point(field, space)) };
        let (point, start) = (spot.point_address(), stage.document.dolly(&spot.rail)?.rail.handles(spot.point)?[side]);
        let written = stage.document.get(&point)?.clone();
        let shift = Shift::Handle { point, written, side, start, to_rail: space.matrix3.inverse() };
        Some(Self { origin: space.transform_point3(field.1 + start), axes: Quat::IDENTITY, shift: Some(shift), ..self })
    }

    /// A rail is moved whole.
    fn carried(stage: &Stage, own: &Address, space: Affine3A) -> Shift {
        let points = stage.property(own, "rail").key("points");
        let mut fields: Vec<_> =
            (0..stage.list(&points).len()).filter_map(|index| rail_point(stage, points.index(index))).collect();
        if fields.is_empty() {
            fields.push(Field::of(stage, stage.property(own, "position")));
        }
        Shift::Fields(fields, space.matrix3.inverse())
    }

    fn role(self, stage: &Stage, own: &Address, role: usize, space: Affine3A) -> Self {
        let stretch = Some(Field::of(stage, own.key("scale")));
        let grips = &stage.cutscene.roles()[role].part().performance.grips;
        let Some(grip) = grips.iter().rfind(|grip| grip.at <= stage.action()) else {
            let turn = Some(self.angles(Field::of(stage, own.key("rotation"))));
            return Self { shift: Some(Self::carried(stage, own, space)), turn, stretch, ..self };
        };
        // A prop that is held moves in its holder's hand.
        let mut entries = (0..stage.list(&own.key("attach")).len()).map(|index| own.key("attach").index(index));
        let entry = entries.rfind(|entry| stage.document.time(&entry.key("at")).unwrap_or_default() == grip.at);
        let is_kept = |entry: &Address| stage.document.get(&entry.key("keep")).and_then(Value::as_bool) == Some(true);
        let Some(entry) = entry.filter(|entry| !is_kept(entry)) else { return Self { stretch, ..self } };
        let holder = self.axes * grip.rotation.inverse();
        let shift =
            Shift::Fields(vec![Field(entry.key("position"), grip.position)], Mat3A::from_quat(holder.inverse()));
        let turn = Turn::Angles(Field(entry.key("rotation"), degrees_near(grip.rotation, Vec3::ZERO)), holder);
        Self { shift: Some(shift), turn: Some(turn), stretch, ..self }
    }

    fn trigger(self, stage: &Stage, own: &Address) -> Self {
        let [position, rotation, scale] = ["position", "rotation", "scale"].map(|name| Field::of(stage, own.key(name)));
        let (shift, turn) = (Shift::Fields(vec![position], Mat3A::IDENTITY), self.angles(rotation));
        Self { shift: Some(shift), turn: Some(turn), stretch: Some(scale), ..self }
    }

    fn vista(self, stage: &Stage, own: &Address, space: Affine3A) -> Self {
        let turn = Some(self.angles(Field::of(stage, own.key("rotation"))));
        Self { shift: Some(Self::carried(stage, own, space)), turn, ..self }
    }

    fn fixture(self, stage: &Stage, own: &Address, fixture: Fixture, space: Affine3A) -> Self {
        let turn = (fixture.table != "particles").then(|| self.angles(Field::of(stage, own.key("rotation"))));
        let scale = own.key("scale");
        let stretch = stage.vector(&scale).filter(|_| !fixture.is_round).map(|sides| Field(scale, sides));
        Self { shift: Some(Self::carried(stage, own, space)), turn, stretch, ..self }
    }

    fn light(self, stage: &Stage, own: &Address, light: usize, space: Affine3A) -> Self {
        let has = |name: &str| stage.has(&own.key(name));
        let is_turned = has("rotation") || (!has("aim") && (has("mount") || has("replaces")));
        let turn = match stage.cutscene.lights()[light].kind {
            LightKind::Point => None,
            _ if is_turned => Some(self.angles(Field::of(stage, own.key("rotation")))),
            _ if stage.has(&own.key("aim")) && stage.vector(&own.key("aim")).is_none() => None,
            _ => Some(Turn::Aim(Field::of(stage, own.key("aim")))),
        };
        Self { shift: Some(Self::carried(stage, own, space)), turn, ..self }
    }

    fn camera(self, stage: &Stage, own: &Address, camera: usize, space: Affine3A) -> Self {
        let seconds = stage.keying.time_of(stage.document, &own.key("position")).seconds();
        let shift = match stage.cutscene.camera(camera).map(|finder| &finder.setup().rig.base) {
            Some(Base::Follow(follow)) => {
                let table = stage.property(own, "follow");
                let target = stage.anchor(&table.key("target")).filter(|_| follow.turns);
                let heading = target.map_or(0.0, |target| 2.0 * target.rotation.y.atan2(target.rotation.w));
                let offset = Field(table.key("offset"), follow.offset.sample(seconds));
                Shift::Fields(vec![offset], Mat3A::from_rotation_y(-heading))
            }
            Some(Base::Orbit(orbit)) => {
                let angles = Vec3::new(-orbit.elevation.sample(seconds), orbit.angle.sample(seconds), 0.0);
                let arm = euler_degrees(angles) * Vec3::Z * orbit.radius.sample(seconds);
                Shift::Orbit(stage.property(own, "orbit"), arm, angles.y)
            }
            _ => Self::carried(stage, own, space),
        };
        let (aim, rotation) = (stage.property(own, "aim"), stage.property(own, "rotation"));
        let turn = match (stage.chosen(own, AIMS), stage.chosen(own, BASES)) {
            (Some("aim"), _) => stage.vector(&aim).map(|point| Turn::Aim(Field(aim, point))),
            (Some("rotation"), _) | (None, None | Some("position" | "rail")) => {
                // A mounted camera faces forwards unless told otherwise.
                let faces_forwards = stage.has(&stage.property(own, "mount")) && !stage.has(&rotation);
                let field = Field::of(stage, rotation);
                let field = if faces_forwards { Field(field.0, Vec3::Y * 180.0) } else { field };
                Some(Turn::Angles(field, Transform::from_affine(&space).rotation))
            }
            _ => None,
        };
        Self { shift: Some(shift), turn, ..self }
    }

    fn joint(self, stage: &Stage, own: &Address, role: usize, joint: usize) -> Self {
        let (frame, role) = (&stage.frame.roles[role], &stage.cutscene.roles()[role]);
        let (rig, world) = (role.rig(), frame.joint_world(role.rig(), joint));
        let posed = Self { origin: world.translation, axes: world.rotation, always_keyed: true, ..self };
        let field = |joint: usize, name| Field::of(stage, own.key("nodes").key(&rig.names()[joint]).key(name));
        let shift = match stage.scenery.skeleton(role).and_then(|skeleton| skeleton.reach(rig, &frame.pose, joint)) {
            Some(reach) => {
                let fields = reach.joints().into_iter().map(|joint| field(joint, "rotation")).collect();
                Shift::Reach(reach, Box::new((role.clone(), frame.clone())), fields)
            }
            None => {
                let parent = rig.parents()[joint].map_or(frame.transform.to_affine(), |it| frame.joint_matrix(rig, it));
                Shift::Fields(vec![field(joint, "position")], parent.matrix3.inverse())
            }
        };
        let (turn, stretch) = (posed.angles(field(joint, "rotation")), field(joint, "scale"));
        Self { shift: Some(shift), turn: Some(turn), stretch: Some(stretch), ..posed }
    }

    pub fn takes(&self, tool: Tool) -> bool {
        match tool {
            Tool::Move => self.shift.is_some(),
            Tool::Rotate => self.turn.is_some(),
            Tool::Scale => self.stretch.is_some(),
        }
    }

    /// What to write, and where. Nothing, for a change that it does not take or that has no finite answer.
    pub fn values(&self, change: Change) -> Vec<(Address, Value)> {
        let vector = |address: &Address, vector: Vec3| vector.is_finite().then(|| (address.clone(), rounded(vector)));
        let values = match change {
            Change::Shift(shift) => return self.shifted(shift),
            Change::Turn { axis, angle } => self.turn.as_ref().and_then(|turn| match turn {
                Turn::Aim(Field(address, point)) => {
                    vector(address, self.origin + Quat::from_axis_angle(axis, angle) * (*point - self.origin))
                }
                Turn::Angles(Field(address, start), parent) => {
                    // In small steps, so that two whole turns come out as 720 degrees.
                    let (axis, steps) = (parent.inverse() * axis, (angle.abs() / FRAC_PI_4).ceil().max(1.0));
                    let turned =
                        |step: u32| Quat::from_axis_angle(axis, angle * step as f32 / steps) * euler_degrees(*start);
                    vector(address, (1..=steps as u32).fold(*start, |near, step| degrees_near(turned(step), near)))
                }
            }),
            Change::Stretch(factors) => self.stretch.as_ref().map(|Field(address, start)| {
                let scale = *start * factors;
                let even = scale == Vec3::splat(scale.x);
                // Scales as small as 0.01 are common, and need more than three decimals.
                let number = |factor: f32| Value::Number(format!("{factor:.3e}").parse().unwrap_or(1.0));
                (address.clone(), if even { number(scale.x) } else { Value::list(scale.to_array().map(number)) })
            }),
        };
        values.into_iter().collect()
    }

    fn shifted(&self, shift: Vec3) -> Vec<(Address, Value)> {
        match &self.shift {
            Some(Shift::Fields(fields, to_own)) if to_own.is_finite() => fields
                .iter()
                .map(|Field(address, start)| (address.clone(), rounded(*start + *to_own * shift)))
                .collect(),
            Some(Shift::Handle { point, written, side, start, to_rail }) => {
                vec![(point.clone(), with_handle(written, *side, *start + *to_rail * shift))]
            }
            Some(Shift::Orbit(table, arm, start)) => {
                let arm = *arm + shift;
                let (angle, elevation) = (arm.x.atan2(arm.z).to_degrees(), arm.y.atan2(arm.x.hypot(arm.z)));
                let angle = angle + ((start - angle) / 360.0).round() * 360.0;
                let values = [("radius", arm.length()), ("angle", angle), ("elevation", elevation.to_degrees())];
                values.map(|(name, value)| (table.key(name), tidy(value))).into()
            }
            Some(Shift::Distance(address, start, way)) => {
                vec![(address.clone(), tidy((start + way.dot(shift)).max(NEAREST_FOCUS)))]
            }
            Some(Shift::Reach(reach, posed, fields)) => {
                let turns = reach.turns(posed.0.rig(), &posed.1, self.origin + shift).into_iter().zip(fields);
                let turned = |(turn, Field(address, start)): (Quat, &Field)| {
                    (address.clone(), rounded(degrees_near(euler_degrees(*start) * turn, *start)))
                };
                turns.filter(|(turn, _)| turn.is_finite()).map(turned).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn rail_point(stage: &Stage, point: Address) -> Option<Field> {
    let address = if stage.has(&point.key("position")) { point.key("position") } else { point };
    let position = vector_of(stage.document.get(&address)?)?;
    Some(Field(address, position))
}

/// The other handle is kept in line, unless the point is a corner.
fn with_handle(point: &Value, side: usize, handle: Vec3) -> Value {
    let is_smooth = point.get("corner").and_then(Value::as_bool) != Some(true);
    let other = point.get(HANDLES[1 - side]).and_then(vector_of).filter(|_| is_smooth);
    let other = other.map(|other| (HANDLES[1 - side], rounded(-handle.normalize_or_zero() * other.length())));
    Value::table(entries_of(point).into_iter().chain([(HANDLES[side], rounded(handle))]).chain(other))
}
