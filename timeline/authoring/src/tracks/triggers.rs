//! `[triggers.NAME]`.

use std::sync::Arc;

use backlot_camera_tracks::euler_degrees;
use backlot_timeline::{Transform, Trigger, TriggerShape};

use crate::read::Reader;
use crate::schema::{Kind, Literal, Property};

const TRIGGER: &[Property] = &[
    Property::new("shape", Kind::Choice(&["box", "sphere"]), "Its shape.").default(Literal::Text("box")),
    Property::new("position", Kind::Vec3, "Its centre.").unit("m").default(Literal::Vector(&[0.0; 3])),
    Property::new("rotation", Kind::Vec3, "Pitch, yaw and roll.").unit("°").default(Literal::Vector(&[0.0; 3])),
    Property::new("scale", Kind::Scale, "A box's sides, or a sphere's diameter.")
        .unit("m")
        .default(Literal::Number(2.0)),
];

pub(crate) const PROPERTIES: &[Property] =
    &[Property::new("triggers", Kind::Named(&Kind::Table(TRIGGER)), "Volumes in which a game starts the cutscene.")];

pub(crate) fn compile(top: &Reader) -> Arc<[Trigger]> {
    let trigger = |(name, trigger): (&str, Reader)| {
        let shape = if trigger.get("shape").text()? == "sphere" { TriggerShape::Sphere } else { TriggerShape::Box };
        let [translation, angles, scale] = ["position", "rotation", "scale"].map(|key| trigger.get(key).vec3());
        if scale?.abs().min_element() == 0.0 {
            trigger.get("scale").warning("nothing can be inside a trigger that is flat");
        }
        Some(Trigger::new(
            name.into(),
            shape,
            Transform { translation: translation?, rotation: euler_degrees(angles?), scale: scale? },
        ))
    };
    top.get("triggers").entries().filter_map(trigger).collect()
}
