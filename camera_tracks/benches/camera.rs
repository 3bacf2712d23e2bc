//! One view of a camera with a rail, damped aim and shake, beside one `splines` sample of the same points.

use std::hint::black_box;
use std::time::Instant;

use backlot_camera_tracks::{
    Base, Camera, Curve, Dolly, Handheld, Impact, Key, Pin, Rail, Setup, Sight, Stage, Subject, Target, Tracking,
    Travel,
};
use glam::Vec3;
use splines::{Interpolation, Spline};

#[path = "../../tests/allocations.rs"]
mod allocations;

const DURATION: f64 = 60.0;
const VIEWS: u32 = 2000;

struct Walker;

impl Stage for Walker {
    fn subject(&self, _: usize, seconds: f64) -> Subject {
        Subject::at(Vec3::new(1.4 * seconds as f32, 1.5, -20.0))
    }
}

/// Gaps of about 5 cm and 5 m in turn.
fn points(count: usize) -> Vec<Vec3> {
    let along = |index: usize| (index / 2) as f32 * 5.0 + (index % 2) as f32 * 0.05;
    (0..count).map(along).map(|x| Vec3::new(x, 3.0 + (x * 0.3).sin(), 4.0 * (x * 0.17).cos())).collect()
}

fn camera(points: &[Vec3]) -> Result<Camera, backlot_camera_tracks::Error> {
    let rail = Rail::new(points.iter().copied(), false)?;
    let speed = Curve::from_keys((0..=20).map(|key| Key::new(f64::from(key) * 3.0, 1.0 + (key % 3) as f32)))?;
    let pins = [Pin::new(DURATION / 3.0, points.len() / 2), Pin::new(DURATION, points.len() - 1)];
    let travel = Travel::new(&rail, Some(speed), &pins, DURATION)?;
    let (mut setup, mut tracking) = (Setup::default(), Tracking::new(Sight::Target(Target::subject(0))));
    (tracking.lag.damping, tracking.screen) = (0.4.into(), glam::Vec2::splat(1.0 / 3.0).into());
    (setup.rig.base, setup.aim) = (Base::Dolly(Dolly::new(rail, travel)), tracking.into());
    let mut impact = Impact::new(0.0);
    impact.length = DURATION;
    (setup.shake.handheld, setup.shake.impacts) = (Some(Handheld::default()), vec![impact]);
    Camera::new(setup, DURATION, &Walker)
}

/// Nanoseconds a call, in the fastest of 100 runs, each at new times in no order; and the allocations in all of them.
fn measure<T>(call: impl Fn(f64) -> T) -> (f64, usize) {
    let before = allocations::count();
    let run = |run: u32| {
        let start = Instant::now();
        for view in 0..VIEWS {
            black_box(call(black_box((f64::from(run * VIEWS + view) * 0.618_033_988_75).fract() * DURATION)));
        }
        start.elapsed().as_secs_f64() * 1e9 / f64::from(VIEWS)
    };
    ((0..100).map(run).fold(f64::MAX, f64::min), allocations::count() - before)
}

fn main() -> Result<(), backlot_camera_tracks::Error> {
    println!("points    build ms   view ns   splines ns   ratio   allocations");
    for count in [4, 100, 10_000, 100_000] {
        let (points, start) = (points(count), Instant::now());
        let camera = camera(&points)?;
        let build = start.elapsed().as_secs_f64() * 1e3;
        let peers = [0, 1, 2].map(|axis| {
            let key = |(index, point): (usize, &Vec3)| {
                splines::Key::new(
                    index as f64 / count as f64 * DURATION,
                    f64::from(point[axis]),
                    Interpolation::CatmullRom,
                )
            };
            points.iter().enumerate().map(key).collect::<Spline<f64, f64>>()
        });
        let (view, allocations) = measure(|seconds| camera.view(seconds, 0.0, &Walker));
        let (peer, _) = measure(|seconds| peers.each_ref().map(|axis| axis.clamped_sample(seconds)));
        println!("{count:>6} {build:>11.2} {view:>9.0} {peer:>12.0} {:>7.1} {allocations:>13}", view / peer);
    }
    Ok(())
}
