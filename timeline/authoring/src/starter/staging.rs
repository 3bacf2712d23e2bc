//! Places the actors, the camera and the lights of a new file.

use backlot_assets::Bounds;
use glam::{Mat3, Quat, Vec2, Vec3};

use super::Listed;
use super::casting::Figure;
use super::location::{Floor, Location};

/// The camera ends its slow push at this share of the distance at which it starts.
pub(super) const PUSH: f32 = 0.9;
/// Millimetres, in order of preference. A tight room needs a wide lens.
const LENSES: [f32; 3] = [35.0, 24.0, 16.0];
/// The share of the picture that the subject may fill.
const FILL: f32 = 0.78;
const PERSON: f32 = 1.7;
const MOST_FLOORS_TRIED: usize = 48;

pub(super) struct Plan {
    pub figures: Vec<Figure>,
    pub setup: Setup,
    /// Toward the sun.
    pub sun: Vec3,
    /// Where the sun cannot reach the actors.
    pub lamp: Option<Vec3>,
    /// From the camera to the furthest thing that there is.
    pub depth: f32,
}

#[derive(Clone)]
pub(super) struct Setup {
    /// The point on the floor under each figure.
    pub marks: Vec<Vec3>,
    /// Degrees: the way that the figures face, toward the camera.
    pub yaw: f32,
    pub camera: Vec3,
    pub aim: Vec3,
    pub focal_length: f32,
}

pub(super) fn plan(sets: &[Listed], actors: &[Listed]) -> Plan {
    let alone = sets.is_empty() && actors.len() == 1;
    let figures: Vec<_> = actors.iter().map(|actor| Figure::new(&actor.model, alone)).collect();
    let location = Location::new(sets);
    let (figures, setup) = match &location {
        None if figures.is_empty() => (figures, Setup::of_horizon()),
        None => (figures.clone(), Setup::new(&figures, Vec3::ZERO, 0.0, LENSES[0])),
        Some(location) if figures.is_empty() => (figures, empty_set(location)),
        Some(location) => on_set(location, figures),
    };
    let suns = [-40.0, 40.0, -75.0, 75.0, 0.0].map(|side| [45.0, 65.0].map(|up| toward(setup.yaw + side, up)));
    let is_open = |sun: &Vec3| location.as_ref().is_none_or(|location| setup.is_sunlit(location, *sun));
    let sun = suns.into_iter().flatten().find(is_open);
    let lamp = location.as_ref().filter(|_| sun.is_none()).map(|location| setup.lamp(location));
    let far_corner =
        |location: Location| setup.camera.distance(location.bounds.center()) + location.bounds.size().length() / 2.0;
    let depth = location.map_or(0.0, far_corner).max(2.0 * setup.camera.distance(setup.aim));
    Plan { figures, sun: sun.unwrap_or(suns[0][0]), lamp, depth, setup }
}

/// From inside if the set has walls all round, and otherwise the whole of it from above.
fn empty_set(location: &Location) -> Setup {
    let tall = location.bounds.size().y;
    let height = if (2.0..200.0).contains(&tall) { PERSON } else { 0.5 * tall };
    let floors: Vec<_> = location.floors(height).into_iter().filter(|floor| floor.enclosure > 0.8).collect();
    let is_roomy = floors.len() >= MOST_FLOORS_TRIED;
    let inside = is_roomy.then(|| scout(location, &floors, &[Figure::stand_in(height)], &LENSES[1..])).flatten();
    inside
        .filter(|setup| setup.backdrop(location) > 0.75)
        .unwrap_or_else(|| Setup::of_box(location.bounds, Vec::new(), 25.0))
}

/// On a floor of the set, at a person's height if they are too tall for it as they are; failing that, in front of it.
fn on_set(location: &Location, figures: Vec<Figure>) -> (Vec<Figure>, Setup) {
    let shrink = |mut figure: Figure| {
        figure.scale *= (PERSON / tallest(&figures)).min(1.0);
        figure
    };
    let tries = [figures.clone(), figures.iter().copied().map(shrink).collect()];
    let staged = tries.into_iter().filter_map(|figures| {
        let floors = location.floors(tallest(&figures));
        let setup = scout(location, &floors, &figures, &LENSES)?;
        Some((figures, setup))
    });
    // A roof has room for anyone, so a smaller cast indoors beats a full-sized one on top.
    let gain = |from: &Setup, to: &Setup| to.backdrop(location) - from.backdrop(location);
    if let Some(staged) = staged.reduce(|full, small| if gain(&full.1, &small.1) > 0.2 { small } else { full }) {
        return staged;
    }
    let (set, (_, extent)) = (location.bounds, line_up(&figures));
    let is_prop = set.size().max_element() < 3.0 * tallest(&figures);
    let setup = if is_prop {
        let middle = Vec3::new(set.max.x + 0.6 * extent.x, set.min.y, set.center().z);
        let cast = Bounds { min: middle - extent.with_y(0.0) / 2.0, max: middle + extent * Vec3::new(0.5, 1.0, 0.5) };
        Setup::of_box(set.union(cast), Setup::new(&figures, middle, 0.0, LENSES[0]).marks, 0.0)
    } else {
        Setup::new(&figures, Vec3::new(set.center().x, set.min.y, set.max.z + extent.z), 0.0, LENSES[0])
    };
    (figures, setup)
}

/// The best setup on the most promising floors that have one.
fn scout(location: &Location, floors: &[Floor], figures: &[Figure], lenses: &[f32]) -> Option<Setup> {
    let best_on = |floor: &Floor| {
        let yaws = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 120.0, -120.0, 150.0, -150.0, 180.0];
        let setups = yaws.into_iter().filter_map(|yaw| {
            let mut setups = lenses.iter().map(|&lens| Setup::new(figures, floor.point, yaw, lens));
            setups.find_map(|setup| setup.settled(location, figures))
        });
        let merit = |setup: &Setup| {
            let sunlit = f32::from(setup.is_sunlit(location, toward(setup.yaw - 40.0, 45.0)));
            floor.appeal + 2.0 * setup.backdrop(location) + setup.focal_length / 35.0 + 0.5 * sunlit
        };
        best(setups.map(|setup| (merit(&setup), setup)))
    };
    floors.chunks(MOST_FLOORS_TRIED).find_map(|floors| best(floors.iter().filter_map(best_on))).map(|(_, setup)| setup)
}

/// The first wins unless a later one is clearly better, so that a plain set is seen from its front.
fn best(scored: impl Iterator<Item = (f32, Setup)>) -> Option<(f32, Setup)> {
    scored.reduce(|best, next| if next.0 > best.0 + 0.01 { next } else { best })
}

fn tallest(figures: &[Figure]) -> f32 {
    figures.iter().map(|figure| figure.size().y).fold(0.0, f32::max)
}

/// Marks in staggered rows around the origin, for figures that face +Z, and the size of the whole group.
fn line_up(figures: &[Figure]) -> (Vec<Vec3>, Vec3) {
    let cell = figures.iter().map(Figure::size).fold(Vec3::ZERO, Vec3::max) * Vec3::new(1.15, 1.0, 1.3);
    let columns = figures.len().min((3.0 * figures.len() as f32).sqrt().ceil() as usize).max(1);
    let place = |index: usize| {
        let (column, row) = (index % columns, index / columns);
        cell * Vec3::new(column as f32 + 0.5 * (row % 2) as f32, 0.0, -(row as f32))
    };
    let marks: Vec<_> = (0..figures.len()).map(place).collect();
    let span = Bounds::around(marks.iter().copied()).unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO });
    (marks.into_iter().map(|mark| mark - span.center()).collect(), span.size() + cell)
}

/// A direction by degrees from +Z about the vertical, and above the horizon.
fn toward(yaw: f32, elevation: f32) -> Vec3 {
    Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(-elevation.to_radians()) * Vec3::Z
}

/// Half the width and height of a 16:9 picture, one metre away.
fn half_picture(focal_length: f32) -> Vec2 {
    Vec2::new(1.0, 9.0 / 16.0) * 18.0 / focal_length
}

/// The axes of a level camera whose back is toward `back`.
fn view_axes(back: Vec3) -> Mat3 {
    let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
    Mat3::from_cols(right, back.cross(right), back)
}

/// How far from the middle of a box, toward `back`, a camera starts so that it sees all of it throughout.
fn distance_for(size: Vec3, back: Vec3, focal_length: f32) -> f32 {
    let (to_view, half) = (view_axes(back).transpose(), half_picture(focal_length) * FILL);
    let corners = (0..8).map(|bits| size * (Vec3::from_array([1, 2, 4].map(|bit| f32::from(bits & bit > 0))) - 0.5));
    let needs =
        corners.map(|corner| to_view * corner).map(|corner| corner.z + (corner.truncate().abs() / half).max_element());
    needs.fold(0.0, f32::max) / PUSH
}

impl Setup {
    /// A full shot of the figures standing around `middle`.
    fn new(figures: &[Figure], middle: Vec3, yaw: f32, focal_length: f32) -> Self {
        let (turn, (marks, extent)) = (Quat::from_rotation_y(yaw.to_radians()), line_up(figures));
        let (aim, back) = (middle + Vec3::Y * extent.y / 2.0, toward(10.0, 6.0));
        // Bodies are rounder than their boxes.
        let camera = aim + turn * back * distance_for(extent * Vec3::new(1.0, 1.0, 0.6), back, focal_length);
        Self { marks: marks.into_iter().map(|mark| middle + turn * mark).collect(), yaw, camera, aim, focal_length }
    }

    fn of_box(bounds: Bounds, marks: Vec<Vec3>, yaw: f32) -> Self {
        let (aim, back, focal_length) = (bounds.center(), toward(yaw + 10.0, 12.0 + yaw / 2.0), LENSES[0]);
        Self { marks, yaw, camera: aim + back * distance_for(bounds.size(), back, focal_length), aim, focal_length }
    }

    fn of_horizon() -> Self {
        Self { marks: Vec::new(), yaw: 0.0, camera: Vec3::new(0.0, 1.6, 5.0), aim: Vec3::Y, focal_length: LENSES[0] }
    }

    /// With each mark put on the floor, if every figure has room and the camera sees all of it and nothing close by.
    fn settled(mut self, location: &Location, figures: &[Figure]) -> Option<Self> {
        let behind = self.aim.lerp(self.camera, 1.05);
        location.is_clear(self.aim, behind).then_some(())?;
        let right = self.axes().x_axis;
        for (mark, figure) in self.marks.iter_mut().zip(figures) {
            *mark = location.footing(*mark, figure.size())?;
            let size = figure.size();
            let outline =
                [-0.4, 0.0, 0.4].map(|side| [0.05, 0.5, 1.0].map(|up| right * side * size.x + Vec3::Y * up * size.y));
            outline.into_iter().flatten().all(|offset| location.is_clear(self.camera, *mark + offset)).then_some(())?;
        }
        let foreground = 0.45 * self.camera.distance(self.aim);
        let is_open = self.sight_lines().all(|way| location.is_clear(self.camera, self.camera + way * foreground));
        is_open.then_some(self)
    }

    /// From 0 to 1: how much of the picture the set fills with front faces, the deeper the better.
    fn backdrop(&self, location: &Location) -> f32 {
        let distance = self.camera.distance(self.aim);
        let worth = |way| match location.look(self.camera, way) {
            Some(hit) if hit.front => 0.75 + 0.25 * (hit.distance / (3.0 * distance)).min(1.0),
            Some(_) => 0.0,
            None => 0.25,
        };
        self.sight_lines().map(worth).sum::<f32>() / self.sight_lines().count() as f32
    }

    fn axes(&self) -> Mat3 {
        view_axes((self.camera - self.aim).normalize_or(Vec3::Z))
    }

    /// Directions spread over the picture, each one metre deep.
    fn sight_lines(&self) -> impl Iterator<Item = Vec3> + use<> {
        let (axes, half) = (self.axes(), half_picture(self.focal_length));
        let points = [-0.9, -0.45, 0.0, 0.45, 0.9].map(|x| [-0.8, -0.3, 0.3, 0.8].map(|y| Vec2::new(x, y)));
        points.into_iter().flatten().map(move |point| axes * (point * half).extend(-1.0))
    }

    /// Whether the sun reaches every figure's chest. What is seen from outside, with no figures, always is.
    fn is_sunlit(&self, location: &Location, sun: Vec3) -> bool {
        self.marks.iter().all(|mark| location.look(mark.with_y(self.aim.y), sun).is_none())
    }

    /// Above and beside the camera, as far out as the room allows.
    fn lamp(&self, location: &Location) -> Vec3 {
        let reach = 0.8 * self.camera.distance(self.aim);
        let ways =
            [(-35.0, 30.0), (35.0, 30.0), (-25.0, 15.0), (25.0, 15.0)].map(|(side, up)| toward(self.yaw + side, up));
        let room = |way: Vec3| location.look(self.aim, way).map_or(reach, |hit| reach.min(0.7 * hit.distance));
        let roomy = ways.into_iter().find(|way| room(*way) > 0.6 * reach);
        roomy.map_or(self.camera, |way| self.aim + way * room(way))
    }
}
