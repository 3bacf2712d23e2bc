//! Compiles `[extras]`: groups that are simulated here, once, and then play as any actor does.

mod behaviour;
mod crowd;
mod dice;
mod mind;
pub mod schema;

use std::f32::consts::TAU;
use std::sync::Arc;

use backlot_timeline::acting::Part;
use backlot_timeline::{Cast, RoleKind, Time};
use glam::Vec3;
use rayon::prelude::*;

use self::behaviour::{Scout, level};
use self::crowd::{Body, Extra, simulate};
use self::dice::Dice;
use self::mind::{Group, Mind};
use super::movement::gaits::Gaits;
use super::movement::planting::plant;
use super::movement::steps::Steps;
use super::movement::terrain::Terrain;
use super::puppet::{Puppet, Wardrobe, one_or_many};
use super::{Member, Roster, actors, keys};
use crate::Problem;
use crate::read::{AssetFile, Reader, Same};

/// Steps a second, for the crowd and for planted feet.
const RATE: i64 = 30;
const PLANTING_RATE: i64 = 60;
/// The most steps of all extras together: 1,000 of them for five minutes.
const MOST_STEPS: usize = 9_100_000;
/// Routes are rounded to this many metres, and as many radians.
const GRAIN: f32 = 5e-4;
/// A body's radius, as a share of its height.
const GIRTH: f32 = 0.18;
/// Heights a second, for a model that has no walk.
const USUAL_PACE: f32 = 0.7;

/// One of a group's models, ready to be copied.
struct Costume {
    puppet: Arc<Puppet>,
    part: Part,
    gaits: Option<Gaits>,
}

/// What is left to do for an extra once its route is known.
struct Fitting<'a> {
    group: usize,
    costume: &'a Costume,
    name: String,
    scale: f32,
    phase: f32,
    plants_feet: bool,
}

pub(super) fn compile(top: &Reader, wardrobe: &Wardrobe, terrain: &Arc<Terrain>, end: Time, roster: &mut Roster) {
    let table = top.get("extras");
    if !table.is_set() {
        return;
    }
    let inputs = (roster.roles(), Same(terrain.clone()), end);
    let members = table.memo(inputs, || Arc::new(members(&table, wardrobe, terrain, end, roster)));
    let groups: Vec<_> = table.entries().collect();
    for (group, member) in members.iter() {
        roster.add(member.role.name(), &groups[*group].1, Some(member.clone()));
    }
}

/// Each with the index of its group.
fn members(table: &Reader, wardrobe: &Wardrobe, terrain: &Terrain, end: Time, roster: &Roster) -> Vec<(usize, Member)> {
    let (steps, cast) = (Steps::new(end, RATE), Cast::new(roster.roles()));
    let count: usize = table.entries().filter_map(|(_, table)| table.get("count").index()).sum();
    if count * steps.count > MOST_STEPS {
        let problem = Problem::error(format!("{count} extras over {end} are too many to simulate"));
        table.report(problem.with_help(format!("at most {} fit in this cutscene", MOST_STEPS / steps.count)).on_key());
        return Vec::new();
    }
    let scout = Scout { roster, cast: &cast, steps };
    let read = |(name, table): (_, Reader<'_>)| (name, group(&table, &scout), costumes(&table, wardrobe));
    let groups: Vec<(&str, Group, Vec<Costume>)> = table.entries().map(read).collect();
    let actors = |step: usize| -> Vec<Body> {
        roster.members.iter().filter_map(|member| body_of(member, steps, step)).collect()
    };

    let (mut extras, mut fittings, mut placed) = (Vec::new(), Vec::new(), actors(0));
    for (index, ((name, group, costumes), (_, table))) in groups.iter().zip(table.entries()).enumerate() {
        let number = |key| table.get(key).number().map(|number| number as f32);
        for (rank, costume) in costumes.iter().cycle().take(table.get("count").index().unwrap_or(0)).enumerate() {
            let mut dice = Dice::new(name, table.get("seed").index().unwrap_or(0) as u64, rank);
            let variety = number("variety").unwrap_or(0.0);
            let (scale, haste) =
                (number("scale").unwrap_or(1.0) * dice.around_one(variety), dice.around_one(2.0 * variety));
            let (phase, heading, height) = (dice.share(), TAU * dice.share(), costume.puppet.height() * scale);
            let radius = number("spacing").map_or(girth(&costume.puppet) * scale, |spacing| spacing / 2.0);
            let body = Body { place: group.home, velocity: Vec3::ZERO, radius, height };
            let (body, grounded) = body.placed(group, terrain, &placed, &mut dice);
            placed.push(body);
            let walk = costume
                .gaits
                .as_ref()
                .and_then(Gaits::walking_speed)
                .map_or(USUAL_PACE * height, |speed| speed * scale);
            extras.push(Extra { group, mind: Mind::new(group, rank, dice, walk, haste), body, heading, grounded });
            let plants_feet = table.get("plant_feet").bool() == Some(true);
            fittings.push(Fitting { group: index, costume, name: format!("{name}.{rank}"), scale, phase, plants_feet });
        }
    }

    let routes = simulate(&mut extras, terrain, steps, &actors);
    let fit = |(Fitting { group, costume, name, scale, phase, plants_feet }, route): (Fitting, Vec<_>)| {
        let Costume { puppet, part, gaits } = costume;
        let mut part = Part { name, ..part.clone() };
        part.performance.placement.scale = Vec3::splat(scale).into();
        part.performance.placement.route = Some(steps.table(GRAIN, route));
        gaits.iter().for_each(|gaits| gaits.fit(&mut part, steps, phase));
        if plants_feet {
            let on_ground = groups[group].1.on_ground;
            part.performance.footing =
                plant(&part, puppet, on_ground.then_some(terrain), Steps::new(end, PLANTING_RATE));
        }
        (group, Member { role: part.into(), puppet: puppet.clone() })
    };
    fittings.into_par_iter().zip(routes).map(fit).collect()
}

fn group(table: &Reader, scout: &Scout) -> Group {
    Group {
        states: scout.states(table),
        home: table.get("position").vec3().unwrap_or_default(),
        radius: table.get("radius").number().unwrap_or(0.0) as f32,
        on_ground: table.get("ground").bool() == Some(true),
    }
}

fn costumes(table: &Reader, wardrobe: &Wardrobe) -> Vec<Costume> {
    let load = |place: &Reader| place.model().map(|(file, model)| (file, wardrobe.whole(&model, &table.get("bones"))));
    let models: Vec<_> = one_or_many(&table.get("model")).iter().filter_map(load).collect();
    if table.get("model").value().and_then(|value| value.as_list()).is_some_and(<[_]>::is_empty) {
        table.get("model").error("a group needs at least one model");
    }
    let puppets: Vec<&Puppet> = models.iter().map(|(_, puppet)| &**puppet).collect();
    let hidden = keys::hidden_in_any(&table.get("hide"), &puppets);
    let (gaits, scale) = (table.get("gaits"), table.get("scale").number().unwrap_or(1.0) as f32);
    let costume = |((file, puppet), shown): ((AssetFile, Arc<Puppet>), _)| {
        let mut part = puppet.part("", RoleKind::Actor, &file.relative);
        part.skinning = actors::skinning(table);
        (part.performance.visible, part.performance.shown) = (keys::switch(&table.get("visible")), shown);
        let cycles = (gaits.bool() != Some(false)).then(|| Gaits::read(&gaits, &puppet, scale)).flatten();
        if cycles.is_none() && !gaits.is_set() {
            let problem =
                Problem::warning(format!("`{}` has no clips named for idling, walking or running", file.relative));
            table
                .get("model")
                .report(problem.with_help("list them in `gaits`, or write `gaits = false` to let it glide"));
        }
        Costume { puppet, part, gaits: cycles }
    };
    models.into_iter().zip(hidden).map(costume).collect()
}

/// The radius that a model keeps to itself. A humanoid's bounds are mostly its outstretched arms.
fn girth(puppet: &Puppet) -> f32 {
    let size = puppet.bounds[1] - puppet.bounds[0];
    (GIRTH * puppet.height()).max(if puppet.humanoid.is_ok() { 0.0 } else { 0.35 * size.x.max(size.z) })
}

/// Extras walk round the actors that perform. Props, which have no clips, are passed over.
fn body_of(Member { role, puppet }: &Member, steps: Steps, step: usize) -> Option<Body> {
    let (performance, time) = (&role.part().performance, steps.time(step));
    if role.kind() != RoleKind::Actor || role.part().clips.is_empty() || !performance.visible.at(time) {
        return None;
    }
    let (now, next) = (performance.place(time), performance.place(time + steps.step));
    let height = puppet.height() * now.scale.y.abs();
    let velocity = level(next.translation - now.translation) / steps.seconds();
    Some(Body { place: now.translation, velocity, radius: girth(puppet) * now.scale.y.abs(), height })
}
