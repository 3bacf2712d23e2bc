//! The Earth's sky under one sun, tabulated.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::gases::{Gases, Scattered};

/// Kilometres above the sea: of the eye, and of the place whose light stands for all that is scattered twice or more.
const EYE: f32 = 0.1;
const GLOW_HEIGHT: f32 = 5.0;
/// The air before the land below the horizon, as a share of that overhead.
const GROUND_HAZE: f32 = 0.5;

/// What an [`Atmosphere`] is made from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Daylight {
    /// Of length 1.
    pub to_sun: Vec3,
    /// Lux above the air, in linear RGB.
    pub sun: Vec3,
    /// The radius of the sun's disc, in radians.
    pub disc: f32,
    /// 1 on a clear day, and 0 for pure air.
    pub haze: f32,
    /// The albedo of the land below the horizon.
    pub ground: Vec3,
    /// The radiance straight up that is left when the sun has gone.
    pub night: Vec3,
    /// Multiplies the sky's radiance, and leaves the sun's light as it is.
    pub intensity: f32,
}

impl Daylight {
    /// A clear day.
    pub fn new(to_sun: Vec3, sun: Vec3) -> Self {
        let to_sun = to_sun.normalize_or(Vec3::Y);
        Self { to_sun, sun, disc: 0.0047, haze: 1.0, ground: Vec3::splat(0.2), night: Vec3::ZERO, intensity: 1.0 }
    }

    /// The share of the sun's light that reaches a height in metres.
    pub fn transmittance(&self, height: f32) -> Vec3 {
        self.gases().transmittance((EYE + height / 1000.0).clamp(0.0, 100.0), self.to_sun.y)
    }

    /// Lux at a height in metres.
    pub fn sunlight(&self, height: f32) -> Vec3 {
        self.sun * self.transmittance(height)
    }

    /// Lux from the disc, were the horizon not in the way.
    pub fn disc_light(&self) -> Vec3 {
        self.sun * self.gases().transmittance(EYE, self.to_sun.y.max(0.0))
    }

    fn gases(&self) -> Gases {
        Gases { haze: self.haze.max(0.0) }
    }
}

/// Sunlight scattered by air and haze, from noon to night. The renderer reads the same tables.
#[derive(Clone, Debug)]
pub struct Atmosphere {
    daylight: Daylight,
    ground: Vec3,
    /// By rows from the horizon up, each from the sun's side to the far side: the sky without the aureole, and the
    /// aureole before its phase function, which is too sharp for a table.
    table: Vec<[Vec3; 2]>,
}

impl Atmosphere {
    /// Of the table, across and up.
    pub const SIZE: [usize; 2] = [24, 40];
    /// How strongly haze scatters forward.
    pub const HAZE_BIAS: f32 = 0.83;
    /// The sine of the angle below the horizon at which the ground starts to show through the air.
    pub const GROUND_VEIL: f32 = 0.07;

    pub fn new(daylight: Daylight) -> Self {
        let (Daylight { to_sun, sun, ground, night, intensity, .. }, gases) = (daylight, daylight.gases());
        let in_plane = Vec3::new(to_sun.xz().length(), to_sun.y, 0.0);
        let sunlit_ground = gases.transmittance(0.0, to_sun.y) * to_sun.y.max(0.0) / PI;
        let glow = glow(gases, in_plane, ground * sunlit_ground);
        let [across, up] = Self::SIZE;
        let texel = |index: usize| {
            let place =
                Vec2::new((index % across) as f32 / (across - 1) as f32, (index / across) as f32 / (up - 1) as f32);
            let direction = direction_at(place);
            let Scattered { by_air, by_haze, of_glow } = gases.scattered(EYE, direction, in_plane);
            let airglow = night * (1.0 + 2.0 * (1.0 - direction.y).powi(4));
            [(by_air * air_phase(direction.dot(in_plane)) + of_glow * glow) * sun + airglow, by_haze * sun]
                .map(|part| part * intensity)
        };
        let table: Vec<_> = (0..across * up).map(texel).collect();
        let skylight = table[across * (up * 2 / 3) + across / 2][0];
        Self { daylight, ground: ground * (sunlit_ground * sun + skylight) + GROUND_HAZE * skylight, table }
    }

    pub fn daylight(&self) -> &Daylight {
        &self.daylight
    }

    /// Looking along a direction of length 1, without the sun's disc.
    pub fn radiance(&self, direction: Vec3) -> Vec3 {
        let (level, rise) = (direction.xz().length(), direction.y.max(0.0));
        let toward = direction.xz().normalize_or(Vec2::X).dot(self.daylight.to_sun.xz().normalize_or(Vec2::X));
        let place = Vec2::new((0.5 - 0.5 * toward).max(0.0), rise / (rise + level).max(1e-6)).map(f32::sqrt);
        let [across, up] = Self::SIZE;
        let last = Vec2::new(across as f32, up as f32) - 1.0;
        let corner = (place * last).floor().min(last - 1.0);
        let (within, first) = (place * last - corner, corner.y as usize * across + corner.x as usize);
        let phase = haze_phase(direction.dot(self.daylight.to_sun));
        let texel = |offset: usize| self.table[first + offset][0] + self.table[first + offset][1] * phase;
        let row = |offset: usize| texel(offset).lerp(texel(offset + 1), within.x);
        row(0).lerp(row(across), within.y).lerp(self.ground, (Self::GROUND_VEIL / direction.y.min(-1e-6)).exp())
    }

    pub fn table(&self) -> &[[Vec3; 2]] {
        &self.table
    }

    /// The radiance of the ground.
    pub fn ground(&self) -> Vec3 {
        self.ground
    }
}

impl PartialEq for Atmosphere {
    fn eq(&self, other: &Self) -> bool {
        self.daylight == other.daylight
    }
}

/// With the sun toward +X. Rows crowd at the horizon, where the colour changes fastest.
fn direction_at(place: Vec2) -> Vec3 {
    let (toward, rise) = (1.0 - 2.0 * place.x * place.x, place.y * place.y);
    Vec3::new(toward * (1.0 - rise), rise, (1.0 - toward * toward).max(0.0).sqrt() * (1.0 - rise)).normalize()
}

/// The mean radiance within the air for one lux of sun, every order of scattering summed as a geometric series.
fn glow(gases: Gases, to_sun: Vec3, ground: Vec3) -> Vec3 {
    const DIRECTIONS: usize = 48;
    let (mut once, mut again) = (Vec3::ZERO, Vec3::ZERO);
    for index in 0..DIRECTIONS {
        let rise = 1.0 - (2 * index + 1) as f32 / DIRECTIONS as f32;
        let around = Vec2::from_angle(2.399_963 * index as f32) * (1.0 - rise * rise).sqrt();
        let Scattered { by_air, by_haze, of_glow } =
            gases.scattered(GLOW_HEIGHT, Vec3::new(around.x, rise, around.y), to_sun);
        once += (by_air + by_haze) / (4.0 * PI) + if rise < 0.0 { ground * (1.0 - of_glow) } else { Vec3::ZERO };
        again += of_glow;
    }
    once / (DIRECTIONS as f32 - again)
}

/// Rayleigh's.
fn air_phase(cosine: f32) -> f32 {
    3.0 / (16.0 * PI) * (1.0 + cosine * cosine)
}

/// Henyey and Greenstein's.
fn haze_phase(cosine: f32) -> f32 {
    let bias = Atmosphere::HAZE_BIAS;
    let spread = 1.0 + bias * bias - 2.0 * bias * cosine;
    (1.0 - bias * bias) / (4.0 * PI * spread * spread.sqrt())
}
