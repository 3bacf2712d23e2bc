//! Lights in physical units, kept on Fyrox's own light nodes.
//!
//! A node holds the nearest that Fyrox's stock shading can show, and the exact values in its custom properties.

use std::f32::consts::FRAC_PI_2;

use backlot_assets::{Light, LightKind};
use fyrox::core::color::Color;
use fyrox::graph::SceneGraphNode;
use fyrox::scene::base::{BaseBuilder, Property, PropertyValue};
use fyrox::scene::light::directional::{DirectionalLight, DirectionalLightBuilder};
use fyrox::scene::light::point::{PointLight, PointLightBuilder};
use fyrox::scene::light::spot::{SpotLight, SpotLightBuilder};
use fyrox::scene::light::{BaseLight, BaseLightBuilder};
use fyrox::scene::node::Node;
use glam::{Mat4, Quat, Vec3};

const EXACT: [&str; 5] = ["backlot.red", "backlot.green", "backlot.blue", "backlot.range", RADIUS];
const RADIUS: &str = "backlot.radius";

/// A stock lamp ends where the real one falls to this many lux, after exposure.
const FAINTEST: f32 = 0.1;

/// Stock lamps fade as 1 - d²/r². The two kinds agree at a third of the radius, where this is `candela / (stock * r²)`.
const CANDELA_PER_STOCK: f32 = 8.0 / 81.0;

/// A light in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    pub light: Light,
    pub position: Vec3,
    /// The way it shines.
    pub direction: Vec3,
    pub shadows: bool,
    /// Metres for a point or a spot, and radians for a sun. It softens shadows and widens highlights.
    pub radius: f32,
}

impl Lamp {
    /// Turns a Fyrox light, which shines down its -Y, to shine down its parent's -Z.
    pub const TURN: Quat = Quat::from_xyzw(std::f32::consts::FRAC_1_SQRT_2, 0.0, 0.0, std::f32::consts::FRAC_1_SQRT_2);

    /// One that casts sharp shadows.
    pub fn new(light: Light, position: Vec3, direction: Vec3) -> Self {
        Self { light, position, direction, shadows: true, radius: 0.0 }
    }

    /// A Fyrox node of the light's kind.
    pub fn node(light: &Light, base: BaseBuilder) -> Node {
        let base = BaseLightBuilder::new(base).with_scatter_enabled(false);
        let mut node = match light.kind {
            LightKind::Sun => DirectionalLightBuilder::new(base).build_node(),
            LightKind::Spot { .. } => SpotLightBuilder::new(base).build_node(),
            _ => PointLightBuilder::new(base).build_node(),
        };
        node.set_properties(EXACT.map(|name| Property { name: name.into(), value: PropertyValue::F32(0.0) }).into());
        Self::set(&mut node, light, 0.0);
        node
    }

    /// Changes a node that [`Lamp::node`] made. Stock shading has no exposure of ours, so its values get these stops.
    pub fn set(node: &mut Node, light: &Light, exposure: f32) {
        let output = light.color * light.intensity;
        for (name, value) in EXACT.iter().zip(output.extend(light.range.unwrap_or(0.0)).to_array()) {
            set_exact(node, name, value);
        }

        let peak = output.max_element().max(f32::MIN_POSITIVE);
        let mut intensity = peak * exposure.exp2();
        let radius = light.range.unwrap_or((intensity / FAINTEST).sqrt()).max(1e-3);
        if light.kind != LightKind::Sun {
            intensity /= CANDELA_PER_STOCK * radius * radius;
        }
        if let Some(point) = node.cast_mut::<PointLight>() {
            point.set_radius(radius);
        } else if let (Some(spot), LightKind::Spot { inner, outer }) = (node.cast_mut::<SpotLight>(), light.kind) {
            spot.set_distance(radius);
            spot.set_hotspot_cone_angle(2.0 * inner);
            spot.set_falloff_angle_delta(2.0 * (outer - inner));
        }
        if let Some(base) = node.component_mut::<BaseLight>() {
            let [red, green, blue] =
                (output / peak).to_array().map(|share| (share.powf(1.0 / 2.2) * 255.0).round() as u8);
            base.set_color(Color::opaque(red, green, blue));
            base.set_intensity(intensity);
        }
    }

    /// Gives a node that [`Lamp::node`] made its [`radius`](Self::radius). Stock shading ignores it.
    pub fn set_radius(node: &mut Node, radius: f32) {
        set_exact(node, RADIUS, radius);
    }

    /// What a light node gives: its exact values if it is one of ours, or else the conversion of its stock ones.
    pub fn of(node: &Node) -> Option<Self> {
        let base = node.component_ref::<BaseLight>()?;
        let (kind, radius) = if let Some(spot) = node.cast::<SpotLight>() {
            let outer = (spot.full_cone_angle() / 2.0).min(FRAC_PI_2);
            (LightKind::Spot { inner: (spot.hotspot_cone_angle() / 2.0).min(outer), outer }, Some(spot.distance()))
        } else if let Some(point) = node.cast::<PointLight>() {
            (LightKind::Point, Some(point.radius()))
        } else {
            node.cast::<DirectionalLight>().map(|_| (LightKind::Sun, None))?
        };
        let exact = EXACT.map(|name| match node.find_first_property_ref(name)?.value {
            PropertyValue::F32(value) => Some(value),
            _ => None,
        });
        let (color, intensity, range) = match exact {
            [Some(red), Some(green), Some(blue), range, _] => {
                (Vec3::new(red, green, blue), 1.0, range.filter(|r| *r > 0.0))
            }
            _ => {
                let scale = radius.map_or(1.0, |radius| CANDELA_PER_STOCK * radius * radius);
                (Vec3::from(base.color().as_frgb()).powf(2.2), base.intensity() * scale, radius)
            }
        };
        let mut light = Light::new(kind, color, intensity);
        light.range = range;
        let world = Mat4::from(node.global_transform());
        Some(Self {
            light,
            position: world.w_axis.truncate(),
            direction: -world.y_axis.truncate().normalize_or(Vec3::Y),
            shadows: node.cast_shadows(),
            radius: exact[4].unwrap_or(0.0),
        })
    }
}

fn set_exact(node: &mut Node, name: &str, value: f32) {
    if let Some(property) = node.properties.iter_mut().find(|property| property.name == name) {
        property.value = PropertyValue::F32(value);
    }
}
