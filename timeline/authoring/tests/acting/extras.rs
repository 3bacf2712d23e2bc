//! Simulated groups.

use glam::Vec3;

use crate::stage::{Play, Stage, assert_near};

/// A floor from -10 to 10 whose top is at 1, and a wall across X from -2 to 2, between 3 and 3.4 along Z.
const YARD: &str = "[sets.yard]\npieces = [{ model = 'block.glb', position = [-10, 0, -10], scale = [20, 1, 20] },\
                    { model = 'block.glb', position = [-2, 1, 3], scale = [4, 2, 0.4] }]\n";

fn group(seconds: f64, keys: &str) -> Play {
    Stage::new()
        .play(seconds, &format!("{YARD}[extras.e]\nmodel = 'figure.glb'\nvariety = 0\nposition = [0, 1, 0]\n{keys}"))
}

fn path(play: &Play, role: &str) -> Vec<Vec3> {
    (0..(play.0.duration().seconds() * 10.0) as u32).map(|step| play.place(role, f64::from(step) / 10.0)).collect()
}

#[test]
fn a_seed_fixes_a_crowd_in_source_and_export() {
    let crowd = |seed| group(4.0, &format!("count = 4\nwander = 1\nseed = {seed}"));
    let first = crowd(1);
    assert_eq!(first.frame(3.3), crowd(1).frame(3.3));
    assert_eq!(first.at("e.2", 3.3), first.export(1e-2).0.at("e.2", 3.3));
    assert!(first.place("e.2", 3.3).distance(crowd(2).place("e.2", 3.3)) > 0.1);
}

#[test]
fn a_crowd_gets_round_a_wall_without_entering_it_or_each_other() {
    let play =
        group(16.0, "count = 12\nradius = 2\nspacing = 0.6\nspeed = 1.5\nseek = { target = [0, 1, 7], distance = 1 }");
    let paths: Vec<_> = (0..12).map(|extra| path(&play, &format!("e.{extra}"))).collect();
    for (index, own) in paths.iter().enumerate() {
        let from_wall = |place: &Vec3| place.distance(place.clamp(Vec3::new(-2.0, 0.0, 3.0), Vec3::new(2.0, 3.0, 3.4)));
        assert!(own.iter().all(|place| from_wall(place) > 0.2 && (place.y - 1.0).abs() < 1e-3), "extra {index}");
        let nearest = paths[..index]
            .iter()
            .flat_map(|other| other.iter().zip(own))
            .map(|(a, b)| a.distance(*b))
            .fold(9.0, f32::min);
        assert!(nearest > 0.5, "extra {index} comes within {nearest} m of another");
        assert_near(own[own.len() - 1], [0.0, 1.0, 7.0], 2.5);
    }
}

#[test]
fn a_crowd_of_several_models_may_name_a_material_of_any() {
    let fox = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/demo/fox.glb");
    let crowd = format!("[extras.e]\nmodel = ['figure.glb', '{fox}']\ncount = 2\nmaterials.matte.roughness = 0.2");
    let problems = Stage::new().check(1.0, &crowd).problems;
    assert!(problems.is_empty(), "{problems:#?}");
}

#[test]
fn those_who_flee_stop_at_the_edge() {
    let play = group(8.0, "radius = 0\nspeed = 3\nflee = { target = [0, 1, 2], distance = 50 }");
    let furthest = path(&play, "e.0").iter().map(|place| -place.z).fold(0.0, f32::max);
    assert!((9.5..10.0).contains(&furthest), "{furthest}");
}

#[test]
fn a_patrol_visits_its_points_in_turn_at_its_speed() {
    let points = [[-4.0, 1.0, 0.0], [-4.0, 1.0, -5.0], [5.0, 1.0, -5.0]].map(Vec3::from);
    let path = path(&group(17.0, "radius = 0\nspeed = 2\npatrol = [[-4, 1, 0], [-4, 1, -5], [5, 1, -5]]"), "e.0");
    let mut visits: Vec<usize> =
        path.iter().filter_map(|place| points.iter().position(|point| point.distance(*place) < 0.8)).collect();
    visits.dedup();
    assert_eq!(visits[..4], [0, 1, 2, 0]);
    assert!((path[5].distance(path[10]) - 1.0).abs() < 0.01);
}

#[test]
fn followers_keep_to_the_trail_round_a_corner_in_file() {
    let leader = "[actors.lead]\nmodel = 'figure.glb'\n\
                  rail = { points = [[-1, 1, 0], { position = [-7, 1, 0], corner = true }, [-7, 1, -8]], pins = [{ at = 0, point = 0 }, { at = 10, point = 2 }] }";
    let play = group(13.0, &format!("count = 2\nradius = 0.3\nfollow = 'lead'\ngap = 2\n{leader}"));
    assert_near(play.place("e.0", 13.0), [-7.0, 1.0, -6.0], 0.1);
    assert_near(play.place("e.1", 13.0), [-7.0, 1.0, -4.0], 0.1);
    assert!(path(&play, "e.1").iter().all(|place| place.z.abs().min((place.x + 7.0).abs()) < 0.8));
}

#[test]
fn keyed_weights_mix_seeking_and_fleeing() {
    let weight = "[{ at = 0, value = 0.5, ease = 'step' }, { at = 3, value = 2 }]";
    let play = group(
        6.0,
        &format!(
            "radius = 0\nspeed = 1\nseek.target = [-90, 1, 0]\nflee = {{ target = [-90, 1, 0], distance = 200, weight = {weight} }}"
        ),
    );
    assert_near(play.place("e.0", 2.0) - play.place("e.0", 1.0), [-0.5, 0.0, 0.0], 0.01);
    assert_near(play.place("e.0", 6.0) - play.place("e.0", 5.0), [1.0, 0.0, 0.0], 0.01);
}

#[test]
fn states_change_by_time_and_by_distance_and_the_gait_follows_the_speed() {
    let states = "states = [{ at = 2, seek.target = [-9, 1, 0] }, { near = [-4, 1, 0], distance = 1, speed = 3, seek.target = [-3, 1, -90] }]";
    let play = group(8.0, &format!("radius = 0\n{states}"));
    assert_near(play.place("e.0", 1.9), [0.0, 1.0, 0.0], 1e-3);
    assert!((play.place("e.0", 7.5).x + 3.2).abs() < 0.3 && play.place("e.0", 7.5).z < -5.0);
    // The idle keeps a foot down, the walk lifts it by 0.12 m and the run by 0.25 m.
    for (from, lift) in [(0.5, 0.0), (3.5, 0.12), (6.5, 0.25)] {
        let highest =
            (0..30).map(|frame| play.place("e.0/foot.l", from + f64::from(frame) / 30.0).y).fold(0.0, f32::max);
        assert!((highest - 1.1 - lift).abs() < 0.02, "{highest} from {from} s");
    }
}
