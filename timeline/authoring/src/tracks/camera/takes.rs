//! A camera's alternative takes, and compiling the one that is active.

use std::sync::Arc;

use backlot_camera_tracks::{Camera, Framing, Setup};
use backlot_timeline::compiled::camera::{ActionClock, Anchor, AnchorStage, Operator};

use super::notes::Notes;
use super::setup::{self, SETUP};
use super::subjects::{Company, Subjects};
use super::{aim, optics, rig};
use crate::Problem;
use crate::read::{Reader, Same};
use crate::schema::{Kind, Property};

const TAKE: Property =
    Property::new("take", Kind::Text, "The one of `takes` that is used. With none, the camera is as written.");
const TAKES: Property =
    Property::new("takes", Kind::Named(&Kind::Table(SETUP)), "Alternatives, each replacing some of the camera's keys.");

pub(super) const CAMERA: &[Property] = &{
    let mut all = [TAKES; SETUP.len() + 2];
    all.split_at_mut(SETUP.len()).0.copy_from_slice(SETUP);
    all[SETUP.len()] = TAKE;
    all
};

/// A camera's table, with one of its takes laid over it or none.
pub(super) struct Take<'a> {
    camera: Reader<'a>,
    changes: Option<Reader<'a>>,
}

impl<'a> Take<'a> {
    /// A take that moves, aims or focuses the camera in one way replaces the camera's own, whichever way that is.
    pub fn get(&self, name: &str) -> Reader<'a> {
        let own = [name];
        let rivals = [rig::BASES, aim::AIMS, optics::FOCUSES].into_iter().find(|rivals| rivals.contains(&name));
        // What the take could not otherwise be rid of, or could not keep.
        let ruled_out_by: &[&str] = match name {
            "mount" => &["follow", "orbit"],
            "follow" | "orbit" => &["mount"],
            "aim_along_rail" => &["position", "follow", "orbit"],
            "dolly_zoom" => &["rotation", "aim_along_rail"],
            _ => &[],
        };
        let replaces = |changes: &&Reader| {
            rivals.unwrap_or(&own).iter().chain(ruled_out_by).any(|rival| changes.get(rival).is_set())
        };
        self.changes.as_ref().filter(replaces).unwrap_or(&self.camera).get(name)
    }

    /// Which of some keys that exclude each other is written. `false` is as good as leaving one out.
    pub fn one_of(&self, rivals: &[&'static str]) -> Option<&'static str> {
        let mut written = rivals.iter().filter(|name| self.get(name).is_set() && self.get(name).bool() != Some(false));
        let first = *written.next()?;
        for other in written {
            self.get(other).report(Problem::error(format!("a camera has `{first}` or `{other}`, not both")).on_key());
        }
        Some(first)
    }

    /// Warns of keys that do nothing. What a take merely inherits is not its fault.
    pub fn idle(&self, names: &[&str], reason: &str) {
        let table = self.changes.as_ref().unwrap_or(&self.camera);
        for name in names.iter().filter(|name| table.get(name).is_set()) {
            table.get(name).report(Problem::warning(format!("`{name}` has no effect {reason}")).on_key());
        }
    }
}

/// A take as read, before it has been rehearsed.
struct Plan {
    setup: Setup,
    anchors: Vec<Anchor>,
    with_action: bool,
    /// Seconds, on the camera's own clock.
    duration: f64,
}

/// An actor's new motion rehearses again only the cameras that film that actor, and reads none again.
pub(super) fn compile(camera: &Reader, company: &Company, framing: Framing, clock: &ActionClock) -> Arc<Operator> {
    let plan = camera
        .memo((company.roster(), framing, clock.clone()), || Arc::new(active_plan(camera, company, framing, clock)));
    // Kept under `clock`, so that an edit to any other key leaves them.
    let filmed = (plan.anchors.clone(), company.performers(&plan.anchors), plan.with_action, clock.clone());
    let notes = camera.get("clock").memo(filmed, Arc::<Notes>::default);
    camera.memo((Same(plan.clone()), company.performers(&plan.anchors)), || {
        let to_action = if plan.with_action { &ActionClock::default() } else { clock };
        let stage = AnchorStage::new(&plan.anchors, company.casting.cast(), company.nested, to_action);
        let rehearsed = Camera::new(plan.setup.clone(), plan.duration, &notes.over(&stage));
        let rehearsed = rehearsed.map_err(|error| camera.error(format!("the camera cannot be worked out: {error}")));
        Arc::new(Operator {
            camera: rehearsed.unwrap_or_default(),
            anchors: plan.anchors.clone(),
            with_action: plan.with_action,
        })
    })
}

/// Every take is read, so that switching to one brings no new error.
fn active_plan(camera: &Reader, company: &Company, framing: Framing, clock: &ActionClock) -> Plan {
    let plan = |changes| {
        let (take, subjects) = (Take { camera: camera.clone(), changes }, Subjects::new(company));
        let with_action = take.get("clock").text() == Some("action");
        let end = camera.duration().into();
        let duration = if with_action { clock.action(end) } else { end }.playhead.seconds().max(0.0);
        let setup = setup::read(&take, &subjects, framing, duration);
        Plan { setup, anchors: subjects.into_anchors(), with_action, duration }
    };
    let takes = camera.get("takes");
    let active = camera.get("take").pick("take", takes.entries().map(|(name, _)| name));
    let mut plans: Vec<_> = takes.entries().map(|(_, changes)| plan(Some(changes))).collect();
    active.map_or_else(|| plan(None), |index| plans.swap_remove(index))
}
