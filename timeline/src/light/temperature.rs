//! The colour of something that glows with heat.

use glam::{DVec3, Vec3};

/// Linear sRGB of luminance 1, from Krystek's fit of the Planckian locus, which holds from 1,000 to 15,000 K.
pub(crate) fn black_body(kelvin: f32) -> Vec3 {
    let kelvin = f64::from(kelvin.clamp(1000.0, 15_000.0));
    let powers = DVec3::new(1.0, kelvin, kelvin * kelvin);
    let ratio = |above: [f64; 3], below: [f64; 3]| powers.dot(above.into()) / powers.dot(below.into());
    let u = ratio([0.860_117_757, 1.541_182_54e-4, 1.286_412_12e-7], [1.0, 8.424_202_35e-4, 7.081_451_63e-7]);
    let v = ratio([0.317_398_726, 4.228_062_45e-5, 4.204_816_91e-8], [1.0, -2.897_418_16e-5, 1.614_560_53e-7]);
    let xyz = DVec3::new(1.5 * u / v, 1.0, (2.0 - 0.5 * u) / v - 5.0);
    let rows = [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]];
    let color = DVec3::from(rows.map(|row| xyz.dot(row.into()))).max(DVec3::ZERO).as_vec3();
    color / color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
