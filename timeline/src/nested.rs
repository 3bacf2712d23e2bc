//! One cutscene placed inside another.

use crate::camera::Placement;
use crate::{CameraFrame, Clocks, Cutscene, RoleFrame};

/// Its roles and lights follow those of the outer cutscene in a frame, named `name/role`.
#[derive(Clone, Debug)]
pub struct Nested {
    pub name: String,
    pub cutscene: Cutscene,
    pub placement: Placement,
    /// Where its roles and lights start among the outer cutscene's.
    pub(crate) first_role: usize,
    pub(crate) first_light: usize,
}

impl Nested {
    /// How many cutscenes may lie one inside the other.
    pub const DEEPEST: usize = 8;
    /// How many may be placed in one cutscene, counting those inside them.
    pub const MOST: usize = 1000;

    pub fn new(name: String, cutscene: Cutscene, placement: Placement) -> Self {
        Self { name, cutscene, placement, first_role: 0, first_light: 0 }
    }

    /// Its share of a list that has an item for each of the outer cutscene's roles.
    pub fn roles_in<'a, T>(&self, outer: &'a [T]) -> &'a [T] {
        &outer[self.first_role..][..self.cutscene.roles().len()]
    }

    /// The view of its own edit. `action` and `roles` are the outer cutscene's.
    pub fn camera(&self, action: Clocks, roles: &[RoleFrame], camera: &mut CameraFrame) {
        let parts = self.cutscene.parts();
        let roles = self.roles_in(roles);
        parts.coverage.evaluate(self.placement.clocks(action), &parts.cast, roles, &parts.nested, camera);
    }
}
