//! `[cutscenes.NAME]`: one cutscene placed inside another.

use backlot_timeline::Time;
use backlot_timeline::compiled::Nested;
use backlot_timeline::compiled::camera::{ActionClock, Placement};

use crate::Problem;
use crate::read::Reader;
use crate::schema::{FileKind, Kind, Literal, Property};

pub(super) const CUTSCENE: &[Property] = &[
    Property::new("file", Kind::File(FileKind::Cutscene), "A source or an export.").required(),
    Property::new("at", Kind::Time, "When it starts.").default(Literal::Text("0s")),
    Property::new("offset", Kind::Duration, "How much of its beginning is skipped, in its own time.")
        .default(Literal::Text("0s")),
    Property::new("speed", Kind::Number, "2 plays it twice as fast.")
        .range(Placement::SLOWEST, Placement::FASTEST)
        .default(Literal::Number(1.0)),
    Property::new("length", Kind::Duration, "How long it plays for here. To its end if left out.").above(0.0),
    Property::new(
        "stay",
        Kind::Bool,
        "Its sets, actors and lights are there before and after it plays, standing still.",
    )
    .default(Literal::Bool(false)),
];

/// Those that compiled.
pub(super) fn compile(top: &Reader, clock: &ActionClock) -> Vec<Nested> {
    top.get("cutscenes").entries().filter_map(|(name, table)| place(name, &table, clock)).collect()
}

fn place(name: &str, table: &Reader, clock: &ActionClock) -> Option<Nested> {
    let action_end = clock.action(table.duration().into()).playhead;
    let file = table.get("file");
    let cutscene = file.memo((), || file.cutscene())?;
    let cutscene = cutscene.version(table.document().language()).unwrap_or(&cutscene.versions()[0]).clone();
    let (offset, speed, whole) = (table.get("offset").time()?, table.get("speed").number()?, cutscene.duration());
    if offset >= whole {
        table.get("offset").error(format!("an offset of {offset} skips all of `{name}`, which lasts {whole}"));
        return None;
    }
    let end = table
        .get("length")
        .time()
        .map_or(whole, |length| whole.min(offset + Time::from_seconds(length.seconds() * speed)));
    let mut placement = Placement {
        at: table.get("at").time()?,
        offset,
        end,
        speed,
        stays: table.get("stay").bool()?,
        outlasts: false,
    };
    placement.outlasts = placement.outer_end() >= action_end;
    if !placement.stays && (clock.playhead_of(placement.at) >= table.duration() || placement.outer_end() <= Time::ZERO)
    {
        let problem = Problem::warning(format!(
            "`{name}` is never seen: it plays from {} to {}",
            placement.at,
            placement.outer_end()
        ));
        table.get("at").report(problem.with_help(format!("the action runs from 0s to {action_end}")));
    }
    Some(Nested::new(name.into(), cutscene, placement))
}
