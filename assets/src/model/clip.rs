//! Animation clips, with the key times and interpolation of their file.

/// One animation: a take, in FBX.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Clip {
    /// Never empty, and unique within the model.
    pub name: String,
    /// Seconds from the file's time 0 to the last key.
    pub duration: f32,
    /// At most one for a property of a node.
    pub channels: Vec<Channel>,
}

/// The keys of one property of one node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Seconds, strictly increasing and never empty.
    pub times: Vec<f32>,
    /// Each key's components in a row. A cubic key is three rows: in-tangent, value, out-tangent.
    pub values: Vec<f32>,
}

impl Channel {
    /// Keys with straight lines between them.
    pub fn linear(node: usize, property: Property, times: Vec<f32>, values: Vec<f32>) -> Self {
        Self { node, property, interpolation: Interpolation::Linear, times, values }
    }

    /// Leaves the values as they are, so cubic keys must already have their three rows.
    pub fn with_interpolation(self, interpolation: Interpolation) -> Self {
        Self { interpolation, ..self }
    }

    /// Components in one row of `values`.
    pub fn width(&self) -> usize {
        self.values.len() / (self.times.len() * self.rows_per_key()).max(1)
    }

    pub(crate) fn rows_per_key(&self) -> usize {
        if self.interpolation == Interpolation::Cubic { 3 } else { 1 }
    }
}

/// What a channel moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    Translation,
    /// Quaternions as x, y, z, w, of unit length unless they are cubic.
    Rotation,
    Scale,
    /// One component for each morph of the node's mesh.
    MorphWeights,
    /// A zoom of the node's perspective camera: vertical, in radians.
    FieldOfView,
}

/// The way from each key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    Step,
    /// Slerp for rotations.
    Linear,
    /// glTF's cubic Hermite spline.
    Cubic,
}
