//! Finds the actors their marks: a place on the set with room for them, and for the cameras around them.

use backlot_assets::Bounds;
use glam::{Quat, Vec3};

use super::company::Performer;
use super::coverage::{Crew, close_height, front};
use crate::starter::location::{Floor, Location};

/// Metres of air between two who talk.
const ELBOW_ROOM: f32 = 0.8;
/// Degrees by which bodies are opened toward the cameras, as on a stage.
const CHEAT: f32 = 18.0;
/// Shares of an actor's height by which the floor under it may vary: at most, and unnoticed.
const STEEPEST: f32 = 0.2;
const EVEN: f32 = 0.02;
const YAWS: usize = 12;
/// How many floors are tried at a time, and how many arrangements on them get all their cameras placed.
const FLOORS: usize = 40;
const SHORTLIST: usize = 24;
/// Metres: the height to which a tall cast is scaled where the ceiling is too low for it.
const INDOORS: f32 = 1.75;

/// Places the whole company, the two who talk most being first. `None` if there is no room.
pub(super) fn block(
    location: Option<&Location>,
    company: &[Performer],
    near: Option<Vec3>,
    aspect: f32,
) -> Option<Vec<Performer>> {
    let Some(location) = location else { return Some(arranged(company, near.unwrap_or_default(), 0.0)) };
    let shrunk = |mut performer: Performer| {
        performer.scale = (performer.scale * INDOORS / tallest(company) * 100.0).round() / 100.0;
        performer
    };
    let full = scout(location, company, near, aspect);
    // A roof has room for anyone, so a smaller cast indoors may beat a full-sized one on top.
    let is_cramped =
        tallest(company) > 1.1 * INDOORS && full.as_ref().is_none_or(|(_, floor, _)| floor.enclosure < 0.5);
    let small =
        is_cramped.then(|| scout(location, &company.iter().cloned().map(shrunk).collect::<Vec<_>>(), near, aspect));
    let best =
        full.into_iter().chain(small.flatten()).reduce(|full, small| if small.0 > full.0 + 1.0 { small } else { full });
    best.map(|(.., company)| company)
}

/// Finds each newcomer a mark near those who have one, on the side away from the cameras if there is room.
pub(super) fn join(location: Option<&Location>, company: &mut [Performer]) -> Option<()> {
    while let Some(index) = company.iter().position(|performer| !performer.is_placed) {
        let placed: Vec<_> = company.iter().filter(|performer| performer.is_placed).cloned().collect();
        let (middle, back) = (middle(&placed), -front(&placed));
        let newcomer = &mut company[index];
        let turns = [0.0f32, 25.0, -25.0, 50.0, -50.0, 75.0, -75.0, 120.0, -120.0, 180.0];
        let step = spacing(newcomer, &placed[0]);
        let marks = [0.7, 1.0, 1.4, 2.0]
            .into_iter()
            .flat_map(|reach| turns.map(|turn| middle + turned(back, turn) * reach * step));
        let is_apart =
            |mark: &Vec3| placed.iter().all(|other| other.foot().distance(*mark) > 0.8 * spacing(newcomer, other));
        let stand = |mark| location.map_or(Some((mark, 0.0)), |location| footing(location, newcomer, mark));
        let (floor, _) = marks.filter(is_apart).filter_map(stand).min_by_key(|(_, uneven)| (uneven / EVEN) as u32)?;
        newcomer.stand_at(floor);
        (newcomer.yaw, newcomer.is_placed) = (heading(middle - floor).round(), true);
    }
    Some(())
}

pub(super) fn tallest(company: &[Performer]) -> f32 {
    company.iter().map(Performer::height).fold(0.0, f32::max)
}

/// On the floor.
pub(super) fn middle(company: &[Performer]) -> Vec3 {
    Bounds::around(company.iter().map(Performer::foot)).map_or(Vec3::ZERO, |bounds| bounds.center())
}

pub(super) fn turned(direction: Vec3, degrees: f32) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * direction
}

fn heading(direction: Vec3) -> f32 {
    direction.x.atan2(direction.z).to_degrees()
}

fn spacing(a: &Performer, b: &Performer) -> f32 {
    let natural = a.radius() + b.radius() + ELBOW_ROOM * (a.height() + b.height()) / 3.6;
    // The close-up of a large head is wide, and must still leave the other out.
    natural.max(1.05 * close_height(a).max(close_height(b)) + 0.5 * (a.radius() + b.radius()))
}

/// Where someone stands at about `mark`, and by what share of their height the floor under their feet is uneven.
fn footing(location: &Location, performer: &Performer, mark: Vec3) -> Option<(Vec3, f32)> {
    let height = performer.height();
    let foot = location.footing(mark, Vec3::splat(2.4 * performer.radius()).with_y(height))?;
    let (mut low, mut high) = (foot.y, foot.y);
    for (step, reach) in (0..12).zip([0.24, 0.12].into_iter().cycle()) {
        let above = foot + (turned(Vec3::Z, 30.0 * step as f32) * reach + Vec3::Y * 0.2) * height;
        let floor = location.look(above, Vec3::NEG_Y)?.point.y;
        (low, high) = (low.min(floor), high.max(floor));
    }
    // On a slope, a heel in the air shows less than one in the ground.
    Some((foot.with_y(foot.y.max(high - 0.02 * height)), (high - low) / height))
        .filter(|(_, uneven)| *uneven < STEEPEST)
}

/// On an arc that is open toward `yaw`: the first two at its ends, and the others upstage between them.
fn arranged(company: &[Performer], centre: Vec3, yaw: f32) -> Vec<Performer> {
    let count = company.len();
    let widest = company
        .iter()
        .flat_map(|a| company.iter().filter(|b| b.role != a.role).map(|b| spacing(a, b)))
        .fold(0.0, f32::max);
    let step = 180.0 / (count.max(2) - 1) as f32;
    // Neighbours on an arc stand side by side, and so may be closer than two who face each other.
    let radius = widest * if count > 2 { 0.9 } else { 1.0 } / (2.0 * (step / 2.0).to_radians().sin());
    let mut company = company.to_vec();
    for (index, performer) in company.iter_mut().enumerate() {
        let place = [0, count - 1].get(index).copied().unwrap_or_else(|| index - 1);
        let around = if count == 1 { 180.0 } else { 270.0 - step * place as f32 };
        performer.stand_at(centre + turned(Vec3::Z, yaw + around) * radius);
        let inward = around - 180.0;
        performer.yaw = heading(turned(Vec3::Z, yaw + inward * (1.0 - CHEAT / 90.0))).round();
    }
    company
}

/// The best arrangement, with its merit and its floor.
fn scout(
    location: &Location,
    company: &[Performer],
    near: Option<Vec3>,
    aspect: f32,
) -> Option<(f32, Floor, Vec<Performer>)> {
    let height = tallest(company);
    let around = |point: Vec3, reach: f32| {
        let reach = Vec3::new(reach, 1.0, reach) * height;
        location.floors_within(Bounds { min: point - reach, max: point + reach }, height)
    };
    let floors = match near {
        Some(point) => {
            let mut floors = around(point, 2.0);
            floors.iter_mut().for_each(|floor| floor.appeal = -4.0 * floor.point.distance(point) / height);
            floors.sort_by(|a, b| b.appeal.total_cmp(&a.appeal));
            floors
        }
        None => {
            // The grid over a large level is coarse, so its best floor is looked at more closely.
            let mut floors = location.floors(height);
            let closer = floors.first().map(|best| around(best.point, 6.0)).unwrap_or_default();
            floors.extend(closer.into_iter().step_by(3));
            floors.sort_by(|a, b| b.appeal.total_cmp(&a.appeal));
            floors
        }
    };
    floors.chunks(FLOORS).find_map(|floors| {
        let tries =
            floors.iter().flat_map(|floor| (0..YAWS).map(move |turn| (floor, 360.0 * turn as f32 / YAWS as f32)));
        let mut shortlist: Vec<_> = tries
            .filter_map(|(floor, yaw)| {
                let mut company = arranged(company, floor.point, yaw);
                let mut merit = floor.appeal;
                for performer in &mut company {
                    let (foot, uneven) = footing(location, performer, performer.foot().with_y(floor.point.y))?;
                    performer.stand_at(foot);
                    merit -= 60.0 * (uneven - EVEN).max(0.0);
                }
                let crew = Crew::new(Some(location), &company, aspect);
                Some((merit + crew.first_impression()?, *floor, company))
            })
            .collect();
        shortlist.sort_by(|a, b| b.0.total_cmp(&a.0));
        shortlist.truncate(SHORTLIST);
        shortlist
            .iter_mut()
            .for_each(|(merit, _, company)| *merit -= Crew::new(Some(location), company, aspect).hardship());
        shortlist.into_iter().reduce(|best, next| if next.0 > best.0 + 0.01 { next } else { best })
    })
}
