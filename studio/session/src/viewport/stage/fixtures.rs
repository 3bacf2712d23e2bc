//! Things that have a place in the world and no model: clouds, emitters and decals. They are read from the document.

use backlot_authoring::{Address, Value};
use backlot_camera_tracks::euler_degrees;
use backlot_timeline::Transform;
use glam::{Affine3A, Vec3};

use super::Stage;

const TABLES: [&str; 3] = ["clouds", "particles", "decals"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub table: &'static str,
    /// Among the table's entries.
    index: usize,
    pub is_round: bool,
}

impl Stage<'_> {
    /// Each with its address. A layer of cloud is everywhere, and so is not one.
    pub fn fixtures(&self) -> Vec<(Fixture, Address)> {
        let mut all = Vec::new();
        for table in TABLES {
            let entries = self.document.root().get(table).and_then(Value::as_table);
            for (index, (name, entry)) in entries.into_iter().flat_map(|entries| entries.iter()).enumerate() {
                let shape = entry.get("shape").and_then(Value::as_text);
                if table != "clouds" || matches!(shape, Some("box" | "shell")) {
                    let fixture = Fixture { table, index, is_round: shape == Some("shell") };
                    all.push((fixture, Address::default().key(table).key(name)));
                }
            }
        }
        all
    }

    /// From the space of its `position` to the world.
    pub fn fixture_space(&self, own: &Address) -> Affine3A {
        let (cast, roles) = (&self.cutscene.parts().cast, &self.frame.roles);
        self.subject(&own.key("on")).map_or(Affine3A::IDENTITY, |carrier| {
            Affine3A::from_rotation_translation(cast.anchor(carrier, roles).rotation, cast.locate(carrier, roles))
        })
    }

    /// Of a box or a ball that is 1 across.
    pub fn fixture_transform(&self, fixture: Fixture) -> Transform {
        let Some((_, own)) = self.fixtures().into_iter().find(|(it, _)| *it == fixture) else {
            return Transform::IDENTITY;
        };
        let vector = |name: &str| self.vector(&own.key(name)).unwrap_or_default();
        let radius = || self.document.number_curve(&own.key("radius")).map(|it| it.sample(self.action().seconds()));
        Transform {
            translation: self.fixture_space(&own).transform_point3(vector("position")),
            rotation: euler_degrees(vector("rotation")),
            scale: if fixture.is_round { Vec3::splat(2.0 * radius().unwrap_or(0.0)) } else { vector("scale") },
        }
    }
}
