//! Switches that have no one default.

use backlot_authoring::{Address, Value};

use crate::Session;
use crate::places::{holder_of, names_in};

/// What the compiler makes of one that is left out. `None` where that depends on what is in a model's file.
pub(super) fn when_unset(session: &Session, switch: &Address) -> Option<bool> {
    let (document, table) = (session.document(), holder_of(switch));
    let has = |name: &str| document.get(&table.key(name)).is_some();
    let is_on = |other: Address| document.get(&other).and_then(Value::as_bool) == Some(true);
    let performance = |actor: &str| {
        let role = session.cutscene()?.roles().iter().find(|role| role.name() == actor)?;
        Some(&role.part().performance)
    };
    Some(match names_in(switch).collect::<Vec<_>>()[..] {
        ["actors", actor, "gaits"] => performance(actor)?.gait.is_some(),
        ["actors", actor, "ground"] => performance(actor)?.gait.is_some() && has("rail"),
        ["actors", actor, "plant_feet"] => performance(actor)?.footing.is_some(),
        ["actors", _, "clips", "root_motion"] => has("mark") || is_on(holder_of(holder_of(table)).key("root_motion")),
        ["extras", _, "gaits"] => true,
        ["sounds", "idle"] => is_on(table.key("loop")),
        [.., "root_motion" | "aim_along_rail" | "dolly_zoom"] => false,
        _ => return None,
    })
}
