//! The atmosphere against what is known of the Earth's.

use std::f32::consts::PI;

use backlot_assets::{Atmosphere, Daylight};
use glam::Vec3;

fn pure_air(elevation: f32) -> Daylight {
    let (sine, cosine) = elevation.to_radians().sin_cos();
    let mut daylight = Daylight::new(Vec3::new(cosine, sine, 0.0), Vec3::ONE);
    (daylight.haze, daylight.ground) = (0.0, Vec3::ZERO);
    daylight
}

#[test]
fn sunlight_dims_by_the_air_mass_of_kasten_and_young() {
    let depth = |elevation: f32| -pure_air(elevation).transmittance(0.0).z.ln();
    for elevation in [60.0_f32, 30.0, 10.0, 5.0, 2.0] {
        let mass = 1.0 / (elevation.to_radians().sin() + 0.50572 * (elevation + 6.07995).powf(-1.6364));
        let share = depth(elevation) / depth(90.0) / mass;
        assert!((share - 1.0).abs() < 0.05, "at {elevation}°: {share}");
    }
}

#[test]
fn the_sky_gives_the_ground_about_half_of_the_blue_that_the_sun_loses() {
    let (daylight, rings) = (pure_air(90.0), 200);
    let atmosphere = Atmosphere::new(daylight);
    let ring = |index: u32| {
        let across = (index as f32 + 0.5) / rings as f32;
        atmosphere.radiance(Vec3::new(across.sqrt(), (1.0 - across).sqrt(), 0.0)).z
    };
    let share = PI * (0..rings).map(ring).sum::<f32>() / rings as f32 / (1.0 - daylight.transmittance(0.0).z);
    assert!((0.42..0.56).contains(&share), "{share}");
}

#[test]
fn the_sky_darkens_steadily_through_dusk_while_high_air_is_still_lit() {
    let zenith = |step: i32| Atmosphere::new(pure_air(10.0 - step as f32)).radiance(Vec3::Y).element_sum();
    let dusk: Vec<_> = (0..30).map(zenith).collect();
    assert!(dusk.is_sorted_by(|a, b| a >= b) && dusk[29] < 1e-6 && dusk[13] > 0.0, "{dusk:?}");
    assert!(pure_air(-1.2).sunlight(0.0) == Vec3::ZERO && pure_air(-1.2).sunlight(5000.0).x > 0.0);
}
