//! The vocabulary in which the source format describes itself.

/// One key of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Property {
    pub name: &'static str,
    pub kind: Kind,
    /// One line, for the manual and for tooltips.
    pub help: &'static str,
    /// Empty when there is none.
    pub unit: &'static str,
    /// For each number in the value. Those of a time are seconds.
    pub limits: Limits,
    pub default: Option<Literal>,
    /// Whether a list of keys may stand for the value.
    pub keyed: bool,
    pub required: bool,
    /// Whether a table with an entry for each language may stand for the value.
    pub translated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    Bool,
    Number,
    /// Whole, and not negative unless the limits say so.
    Integer,
    Vec2,
    Vec3,
    /// One number or three.
    Scale,
    /// Linear RGB, or an sRGB `"#rrggbb"`.
    Color,
    /// A moment of the cutscene, which inserting time moves.
    Time,
    /// A length of time. It is not negative unless the limits say so.
    Duration,
    FrameRate,
    Text,
    Choice(&'static [&'static str]),
    File(FileKind),
    Reference(Referent),
    Table(&'static [Property]),
    /// A table whose keys the author chooses.
    Named(&'static Kind),
    List(&'static Kind),
    /// The first whose shape the value has.
    OneOf(&'static [Kind]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    Model,
    Sound,
    Font,
    Cutscene,
    Image,
    /// An HDRI.
    Panorama,
    /// A `.cube` colour table.
    Lut,
    Shader,
    /// A screenplay.
    Script,
}

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Referent {
    /// An entry of the top-level table of this name.
    Entry(&'static str),
    /// `"actor"` or `"actor/joint"`, or the same of a set.
    Target,
    Joint,
    Clip,
}

/// A default value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Literal {
    Bool(bool),
    Number(f64),
    Text(&'static str),
    Vector(&'static [f64]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    pub least: Option<f64>,
    /// Whether `least` itself is left out.
    pub above: bool,
    pub most: Option<f64>,
}

impl Limits {
    /// No number may be further from zero, so that products of a few stay finite as `f32`.
    pub const LARGEST: f64 = 1e9;
}

impl Property {
    pub(crate) const fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        let limits = Limits { least: None, above: false, most: None };
        Self { name, kind, help, unit: "", limits, default: None, keyed: false, required: false, translated: false }
    }

    pub(crate) const fn keyed(self) -> Self {
        Self { keyed: true, ..self }
    }

    pub(crate) const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(crate) const fn translated(self) -> Self {
        Self { translated: true, ..self }
    }

    pub(crate) const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) const fn default(self, default: Literal) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(crate) const fn range(self, least: f64, most: f64) -> Self {
        Self { limits: Limits { least: Some(least), above: false, most: Some(most) }, ..self }
    }

    pub(crate) const fn at_least(self, least: f64) -> Self {
        Self { limits: Limits { least: Some(least), above: false, ..self.limits }, ..self }
    }

    /// Keeps an upper limit that is already set.
    pub(crate) const fn above(self, least: f64) -> Self {
        Self { limits: Limits { least: Some(least), above: true, ..self.limits }, ..self }
    }
}
