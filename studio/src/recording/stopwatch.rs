//! `render --timings`: where each frame's time goes.

use std::cell::RefCell;
use std::fmt;
use std::time::Instant;

/// Milliseconds.
#[derive(Clone, Copy, Default)]
struct Spent {
    wall: f64,
    drawing: f64,
    encoding: f64,
}

pub struct Stopwatch(RefCell<Laps>);

struct Laps {
    began: Instant,
    last: Spent,
    passes: Vec<(&'static str, Spent)>,
    frames: u32,
}

impl Spent {
    /// Processor time is known only on Linux. The threads that encoders start take their name from ours.
    fn since(began: Instant) -> Self {
        let mut spent = Self { wall: began.elapsed().as_secs_f64() * 1e3, ..Self::default() };
        for thread in std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten() {
            let read = |name| std::fs::read_to_string(thread.path().join(name)).unwrap_or_default();
            let nanoseconds = read("schedstat").split(' ').next().and_then(|field| field.parse().ok()).unwrap_or(0.0);
            let total = if read("comm").trim() == "encoder" { &mut spent.encoding } else { &mut spent.drawing };
            *total += nanoseconds / 1e6;
        }
        spent
    }
}

impl Stopwatch {
    pub fn start() -> Self {
        let began = Instant::now();
        Self(RefCell::new(Laps { began, last: Spent::since(began), passes: Vec::new(), frames: 0 }))
    }

    /// Puts the time since the last call down to a pass.
    pub fn lap(&self, pass: &'static str) {
        let Laps { began, last, passes, .. } = &mut *self.0.borrow_mut();
        let index = passes.iter().position(|(name, _)| *name == pass).unwrap_or_else(|| {
            passes.push((pass, Spent::default()));
            passes.len() - 1
        });
        let (now, spent) = (Spent::since(*began), &mut passes[index].1);
        spent.wall += now.wall - last.wall;
        spent.drawing += now.drawing - last.drawing;
        spent.encoding += now.encoding - last.encoding;
        *last = now;
    }

    /// The first frame compiles shaders and draws every shadow, so it counts only while there is no other.
    pub fn begin_frame(&self) {
        let laps = &mut *self.0.borrow_mut();
        if laps.frames == 1 {
            laps.passes.clear();
        }
        laps.frames += 1;
    }
}

impl fmt::Display for Stopwatch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Laps { passes, frames, .. } = &*self.0.borrow();
        let frames = f64::from(frames.max(&2) - 1);
        let sum = |part: fn(&Spent) -> f64| passes.iter().map(|(_, spent)| part(spent)).sum::<f64>() / frames;
        writeln!(out, "{:<20}{:>10}{:>10}", "ms a frame", "CPU", "wall")?;
        for (name, spent) in passes {
            writeln!(out, "{name:<20}{:>10.1}{:>10.1}", spent.drawing / frames, spent.wall / frames)?;
        }
        let encoding = sum(|spent| spent.encoding);
        writeln!(out, "{:<20}{encoding:>10.1}{:>10}", "encode", "-")?;
        write!(out, "{:<20}{:>10.1}{:>10.1}", "all", sum(|spent| spent.drawing) + encoding, sum(|spent| spent.wall))
    }
}
