//! Places the cameras of a conversation. All of them stay on the front side of the line between the two that they film.

use glam::{Vec2, Vec3};

use super::blocking::{middle, tallest, turned};
use super::company::Performer;
use super::viewpoint::Viewpoint;
use crate::starter::location::Location;

/// The share of the picture's height that is left above a head.
const HEADROOM: f32 = 0.08;
/// What it costs to go without a camera.
const MISSING: f32 = 3.0;

/// The numbers are places in the company: who is seen, and whom they talk to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Angle {
    /// Everyone, from head to foot.
    Wide,
    Two(usize, usize),
    Over(usize, usize),
    Close(usize, usize),
}

#[derive(Clone)]
pub(super) struct Setup {
    pub angle: Angle,
    pub view: Viewpoint,
    /// How far it is from what was wanted.
    pub cost: f32,
}

pub(super) struct Crew<'a> {
    location: Option<&'a Location>,
    pub company: &'a [Performer],
    aspect: f32,
    /// Level, from the company toward the cameras.
    pub front: Vec3,
}

/// The side of the line between the two furthest apart that the company is opened to.
pub(super) fn front(company: &[Performer]) -> Vec3 {
    let facing: Vec3 = company.iter().map(Performer::facing).sum();
    let ways = company.iter().flat_map(|a| company.iter().map(|b| (b.foot() - a.foot()).with_y(0.0)));
    let longest = ways.reduce(|best, next| if next.length() > best.length() + 1e-3 { next } else { best });
    match longest.and_then(|way| Vec3::Y.cross(way).try_normalize()) {
        Some(normal) if normal.dot(facing) < -1e-3 => -normal,
        Some(normal) => normal,
        None => facing.normalize_or(Vec3::Z),
    }
}

/// Metres from the top of a close-up to its bottom: head and shoulders, however large the head.
pub(super) fn close_height(performer: &Performer) -> f32 {
    (1.4 * performer.head_height()).max(2.3 * performer.head_radius()).max(0.34 * performer.height())
}

impl<'a> Crew<'a> {
    pub fn new(location: Option<&'a Location>, company: &'a [Performer], aspect: f32) -> Self {
        Self { location, company, aspect, front: front(company) }
    }

    /// Takes the other side of the line if the actors face each other squarely and it is the easier to film from.
    pub fn on_better_side(self) -> Self {
        let is_open = self.company.iter().map(Performer::facing).sum::<Vec3>().dot(self.front) > 0.2;
        let other = Self { front: -self.front, ..self };
        let limit = if is_open { MISSING } else { 0.1 };
        if other.hardship() + limit < self.hardship() { other } else { self }
    }

    /// How good the wide shot is, which is quick to tell.
    pub fn first_impression(&self) -> Option<f32> {
        let wide = self.set_up(Angle::Wide)?;
        Some(self.location.map_or(0.0, |location| 4.0 * wide.view.backdrop(location)) - wide.cost)
    }

    /// How much the cameras on the first three have to give up.
    pub fn hardship(&self) -> f32 {
        let few = self.company.len().min(3);
        let pairs = (0..few).flat_map(|a| (0..few).filter(move |&b| a != b).map(move |b| (a, b)));
        let angles: Vec<_> = pairs.flat_map(|(a, b)| [Angle::Over(a, b), Angle::Close(a, b)]).collect();
        let cost = |angle: &Angle| {
            let backdrop = |setup: &Setup| self.location.map_or(1.0, |location| setup.view.backdrop(location));
            self.set_up(*angle).map_or(MISSING, |setup| setup.cost + 1.0 - backdrop(&setup))
        };
        let opening = self
            .set_up(Angle::Wide)
            .map_or(2.0 * MISSING, |wide| self.opening(&wide.view).map_or(MISSING, |(cost, _)| cost));
        opening + 4.0 * angles.iter().map(cost).sum::<f32>() / angles.len().max(1) as f32
    }

    pub fn set_up(&self, angle: Angle) -> Option<Setup> {
        let (mut tries, subjects) = match angle {
            Angle::Wide => (self.groups(self.company, self.front, true), (0..self.company.len()).collect()),
            Angle::Two(a, b) => {
                let pair = [a, b].map(|index| self.company[index].clone());
                (self.groups(&pair, self.side(a, b), false), vec![a, b])
            }
            Angle::Over(seen, near) => (self.overs(seen, near), vec![seen]),
            Angle::Close(seen, to) => (self.closes(seen, to), vec![seen]),
        };
        tries.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best: Option<Setup> = None;
        for (wish, view) in tries {
            if best.as_ref().is_some_and(|best| best.cost <= wish) {
                break;
            }
            let view = Viewpoint { eye: super::rounded(view.eye), ..view };
            let Some(cost) = self.obstruction(&view, &subjects, angle).map(|cost| cost + wish) else { continue };
            best = best.filter(|best| best.cost <= cost).or(Some(Setup { angle, view, cost }));
        }
        // A single that is mostly of someone else is worse than none.
        best.filter(|best| best.cost < MISSING || angle == Angle::Wide)
    }

    /// Where the establishing move starts, to end in the wide shot, and how far that is from a crane down from afar.
    pub fn opening(&self, wide: &Viewpoint) -> Option<(f32, Vec3)> {
        const STOPS: usize = 10;
        let (way, everyone) = (wide.eye - wide.aim, (0..self.company.len()).collect::<Vec<_>>());
        let mut tries: Vec<(f32, Vec3)> = Vec::new();
        for (far, reach) in [(0.0, 2.1), (0.3, 1.7), (0.7, 1.35), (1.2, 1.1)] {
            for (low, rise) in [(0.0, 0.36), (0.2, 0.2), (0.5, 0.05)] {
                for (straight, turn) in [(0.0, 28.0), (0.01, -28.0), (0.15, 14.0), (0.16, -14.0), (0.3, 0.0)] {
                    let start = wide.aim + (turned(way, turn) + Vec3::Y * rise * way.length()) * reach;
                    tries.push((far + low + straight, super::rounded(start)));
                }
            }
        }
        tries.sort_by(|a, b| a.0.total_cmp(&b.0));
        tries.into_iter().find(|&(_, start)| {
            let stop = |stop: usize| Viewpoint { eye: start.lerp(wide.eye, stop as f32 / STOPS as f32), ..*wide };
            let is_open =
                |view: Viewpoint| self.obstruction(&view, &everyone, Angle::Wide).is_some_and(|cost| cost < 0.7);
            self.location.is_none_or(|location| location.is_clear(start, wide.eye)) && (0..STOPS).map(stop).all(is_open)
        })
    }

    /// Level, and square to the line between two, on the side of the cameras.
    fn side(&self, a: usize, b: usize) -> Vec3 {
        let [a, b] = [a.min(b), a.max(b)].map(|index| self.company[index].foot());
        let normal = Vec3::Y.cross(b - a).with_y(0.0).normalize_or(self.front);
        if normal.dot(self.front) < 0.0 { -normal } else { normal }
    }

    /// `None` if the camera has no room or cannot see a subject, and otherwise the cost of what else is in the way.
    fn obstruction(&self, view: &Viewpoint, subjects: &[usize], angle: Angle) -> Option<f32> {
        let sees = |&subject: &usize| view.sees(&self.company[subject], self.location, self.company);
        (subjects.iter().all(sees) && view.has_room(self.location, self.company)).then_some(())?;
        let depth =
            subjects.iter().map(|&subject| view.project(self.company[subject].face()).z).fold(f32::MAX, f32::min);
        let is_bystander =
            |index: &usize| !subjects.contains(index) && !matches!(angle, Angle::Over(_, near) if near == *index);
        let bystanders =
            (0..self.company.len()).filter(is_bystander).map(|index| view.intrusion(&self.company[index], depth));
        let clutter = self.location.map_or(0.0, |location| view.clutter(location, 0.85 * depth));
        let overhang = |&subject: &usize| {
            let place = view.project(self.company[subject].face());
            ((place.x - 0.5).abs() + view.share(self.company[subject].head_radius(), place.z) - 0.47).max(0.0)
        };
        let cropping: f32 = subjects.iter().map(overhang).sum();
        Some(
            6.0 * clutter
                + 12.0 * cropping
                + bystanders.map(|share| if share > 0.0 { 0.5 + 5.0 * share } else { 0.0 }).sum::<f32>(),
        )
    }

    /// A camera in a level direction from a point, as far away as makes the picture `height` metres tall there.
    fn view(&self, aim: Vec3, toward: Vec3, height: f32, focal_length: f32, screen: Vec2) -> Viewpoint {
        let eye = aim + toward * height * self.aspect * focal_length / 36.0;
        Viewpoint { eye, aim, screen: (screen * 100.0).round() / 100.0, focal_length, aspect: self.aspect }
    }

    /// Each with how far it is from the one that is wanted.
    fn groups(&self, members: &[Performer], front: Vec3, is_whole: bool) -> Vec<(f32, Viewpoint)> {
        let (floor, tall, across) = (middle(members), tallest(members), Vec3::Y.cross(front));
        let reach = |member: &Performer| (member.foot() - floor).dot(across).abs() + member.radius();
        let width = 2.0 * members.iter().map(reach).fold(0.0, f32::max);
        // From the waist up, as far as the shortest is concerned.
        let waist = |member: &Performer| (member.height() - 1.7 * close_height(member)).max(0.25 * member.height());
        let from_waist = (tall - members.iter().map(waist).fold(tall, f32::min)) / (1.0 - HEADROOM);
        let sizes = if is_whole { &[(0.0, 2.0 * tall), (0.35, 1.5 * tall)][..] } else { &[(0.0, from_waist)] };
        let level = members.iter().map(|member| member.face().y).sum::<f32>() / members.len() as f32;
        let mut tries = Vec::new();
        for &(cramped, height) in sizes {
            let height = height.max(1.22 * width / self.aspect);
            let above = if is_whole { 0.42 * (height - tall) } else { 0.0 }.max(HEADROOM * height);
            let aim = super::rounded(floor + Vec3::Y * (tall + above - height / 2.0));
            let usual = if is_whole { 30.0 } else { 40.0 };
            for (short, focal_length) in [(0.0, usual), (0.25, 26.0), (0.7, 21.0), (1.4, 17.0)] {
                for turn in [0.0f32, 14.0, -14.0, 32.0, -32.0] {
                    let mut view = self.view(aim, turned(front, turn), height, focal_length, Vec2::splat(0.5));
                    view.eye.y = level;
                    tries.push((cramped + short + turn.abs() / 40.0, view));
                }
            }
        }
        tries
    }

    /// From the one who is seen toward the other, and to the cameras' side of that, as level directions.
    fn eyeline(&self, seen: usize, other: usize) -> (Vec3, Vec3) {
        let toward = (self.company[other].face() - self.company[seen].face()).with_y(0.0).try_normalize();
        let facing = self.company[seen].facing();
        toward.map_or((facing, turned(facing, 90.0)), |toward| (toward, self.side(seen, other)))
    }

    /// A camera on one face, which is put `lead` of the picture's width away from the side that it looks to.
    fn portrait(
        &self,
        [seen, other]: [usize; 2],
        degrees: f32,
        height: f32,
        focal_length: f32,
        lead: f32,
    ) -> Viewpoint {
        let (subject, (toward, side)) = (&self.company[seen], self.eyeline(seen, other));
        let (sin, cos) = degrees.to_radians().sin_cos();
        let looks_right = Vec3::Y.cross(side).dot(toward) > 0.0;
        let down = (HEADROOM + subject.head_height() / height / 2.0).max(0.3);
        let screen = Vec2::new(if looks_right { 0.5 - lead } else { 0.5 + lead }, down);
        self.view(subject.face(), toward * cos + side * sin, height, focal_length, screen)
    }

    fn closes(&self, seen: usize, to: usize) -> Vec<(f32, Viewpoint)> {
        let (height, mut tries) = (close_height(&self.company[seen]), Vec::new());
        for (short, focal_length) in [(0.0, 65.0), (0.1, 50.0), (0.25, 40.0), (0.45, 32.0), (0.9, 25.0)] {
            for degrees in [22.0, 28.0, 34.0, 40.0, 48.0, 58.0] {
                tries.push((
                    short + (degrees - 22.0) / 30.0,
                    self.portrait([seen, to], degrees, height, focal_length, 0.09),
                ));
            }
        }
        tries
    }

    fn overs(&self, seen: usize, near: usize) -> Vec<(f32, Viewpoint)> {
        /// The share of the picture's width, from its edge, that the nearer head reaches to.
        const SHOULDER: f32 = 0.3;
        let (subject, listener) = (&self.company[seen], &self.company[near]);
        let close = close_height(subject);
        // From the chest up. With a large head, that is not much more than a close-up.
        let usual = (1.55 * close).min(0.8 * subject.height()).max(1.15 * close).max(2.6 * listener.head_radius());
        let lenses = [(0.0, 50.0), (0.05, 65.0), (0.05, 40.0), (0.15, 32.0), (0.6, 26.0)];
        let mut tries = Vec::new();
        for (loose, height) in [(0.0, usual), (0.4, 1.3 * usual)] {
            for ((short, focal_length), degrees) in
                lenses.into_iter().flat_map(|lens| (10..=46).step_by(3).map(move |degrees| (lens, degrees as f32)))
            {
                let mut view = self.portrait([seen, near], degrees, height, focal_length, 0.14);
                view.eye.y = subject.face().y + 0.9 * (listener.face().y - subject.face().y) + 0.04 * height;
                let place = view.project(listener.face());
                let from_edge = if view.screen.x < 0.5 { 1.0 - place.x } else { place.x };
                let half = view.share(listener.head_radius(), place.z);
                // Too far round or too far back, it is a two-shot with no foreground.
                let nearness = place.z / view.project(subject.face()).z;
                let flat = (degrees - 24.0).max(0.0) / 30.0 + 3.0 * (nearness - 0.5).max(0.0);
                if place.z > 2.0 * listener.radius() && from_edge + half > 0.15 && half < 0.42 {
                    tries.push((loose + short + flat + 5.0 * (from_edge + half - SHOULDER).abs(), view));
                }
            }
        }
        tries
    }
}
