//! How an actor gets about: along a rail or by its clips' own travel, in step with the ground.

pub mod carry;
pub mod gaits;
pub mod planting;
pub mod route;
pub mod steps;
mod strides;
pub mod terrain;

use backlot_timeline::Time;
use backlot_timeline::acting::{Blend, Layer, Part};
use glam::Vec4;

use self::carry::Carry;
use self::gaits::Gaits;
use self::steps::{GRAIN, Steps};
use self::terrain::Terrain;
use super::puppet::Puppet;
use crate::Problem;
use crate::read::Reader;
use crate::tracks::camera::rail::dolly;

/// Steps a second. Root motion's lands on every key of a clip at 24, 30, 60 or 120 fps.
const RATE: i64 = 60;
const ROOT_MOTION_RATE: i64 = 120;

/// Whether an actor's table may ask for the ground, and so depends on the sets.
pub fn may_use_ground(table: &Reader) -> bool {
    table.get("ground").bool().unwrap_or(table.get("rail").is_set())
}

/// Reads `rail`, `gaits`, `ground` and `plant_feet`. `carries` has one for each of the part's own takes.
pub fn direct(
    table: &Reader,
    puppet: &Puppet,
    part: &mut Part,
    carries: &[Carry],
    terrain: Option<&Terrain>,
    end: Time,
) {
    let [rail, gaits, ground, plant_feet] = ["rail", "gaits", "ground", "plant_feet"].map(|key| table.get(key));
    let scale = part.performance.place(Time::ZERO).scale.y.abs().max(1e-6);
    let height = puppet.height() * scale;
    let is_carried =
        carries.iter().any(|carry| carry.trail.is_some() || carry.mark.is_some() || carry.facing.is_some());
    let steps = Steps::new(end, if is_carried { ROOT_MOTION_RATE } else { RATE });

    let walks = gaits.bool().unwrap_or(gaits.is_set() || (rail.is_set() && !table.get("clips").is_set()));
    let cycles = walks.then(|| Gaits::read(&gaits, puppet, scale)).flatten();
    if gaits.bool() == Some(true) && cycles.is_none() {
        let problem = Problem::error("the model has no clips named for idling, walking or running");
        gaits.report(problem.with_help("list the clips to use, slowest first"));
    }
    let mut route = if rail.is_set() {
        if carries.iter().any(|carry| carry.mark.is_some() || carry.facing.is_some()) {
            rail.report(
                Problem::error("a clip cannot end on a mark while its actor is on a rail")
                    .with_help("pin the rail instead")
                    .on_key(),
            );
        }
        dolly(&rail, end.seconds()).map(|dolly| route::along_rail(&dolly, steps, height))
    } else {
        let performance = &part.performance;
        is_carried.then(|| {
            carry::route(&performance.takes, carries, &performance.placement, steps, !table.get("position").is_set())
        })
    };
    let terrain = terrain.filter(|_| ground.bool().unwrap_or(cycles.is_some()));
    if let Some(terrain) = terrain {
        let route = route.get_or_insert_with(|| vec![Vec4::ZERO; steps.count]);
        if !route::ground(route, &part.performance.placement, terrain, steps, height) && ground.is_set() {
            ground.warning("there is no set under the actor to stand on");
        }
    }
    part.performance.placement.route = route.map(|route| steps.table(GRAIN, route));

    let steps = Steps::new(end, RATE);
    if let Some(cycles) = &cycles {
        let takes = std::mem::take(&mut part.performance.takes);
        let over = Layer { takes, blend: Blend::Override, weight: 1.0.into(), mask: vec![true; puppet.rig.len()] };
        part.performance.layers.splice(..0, Some(over).filter(|layer| layer.takes.depth() > 0));
        cycles.fit(part, steps, 0.0);
    }
    if plant_feet.bool().unwrap_or(cycles.is_some() || terrain.is_some()) {
        part.performance.footing = planting::plant(part, puppet, terrain, steps);
        if part.performance.footing.is_none() && plant_feet.is_set() {
            let problem = Problem::warning("the model has no two legs that carry their feet, so none are planted");
            plant_feet.report(problem.with_help("name its joints in `bones`"));
        }
    }
}
