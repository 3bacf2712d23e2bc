//! Brings the sets and the cast into the document, matches speakers to actors, and puts them on their marks.

use std::collections::HashSet;

use backlot_assets::Bounds;
use backlot_timeline::{Cutscene, RoleKind, Time};
use glam::Vec3;

use super::company::{Performer, scale_for, spare_props};
use super::ledger::Ledger;
use super::lines::Beat;
use super::screenplay::{Screenplay, Speech, plain};
use super::{FirstCut, Marks, blocking, stored_path};
use crate::nearest::misspelling_of;
use crate::paths::real;
use crate::read::is_name;
use crate::schema::TARGETS;
use crate::starter::location::Location;
use crate::starter::{load, set_name};
use crate::supervisor::shape::{Figure, Shapes};
use crate::supervisor::stage::Stage;
use crate::{Address, Compiler, Document, Problem, Value};

/// More cannot all be seen in one wide shot, and each pair needs five cameras.
const MOST_ACTORS: usize = 12;
/// So many sets are each searched for floors, as a small one in a large landscape would otherwise be missed.
const MOST_AREAS: usize = 4;

fn entries<'a>(document: &'a Document, table: &str) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
    document.root().get(table).and_then(Value::as_table).into_iter().flat_map(|table| table.iter())
}

pub(super) fn actor_address(name: &str) -> Address {
    Address::default().key("actors").key(name)
}

/// Adds what the document lacks, and returns the names of the order's cast as the document has them.
pub(super) fn hire(order: &FirstCut, document: &mut Document, compiler: &mut Compiler) -> Result<Vec<String>, Problem> {
    let uses = |document: &Document, entry: &Value, file: &std::path::Path| {
        entry.get("model").and_then(Value::as_text).is_some_and(|own| real(&document.file(own)) == real(file))
    };
    let roles = TARGETS.iter().flat_map(|table| entries(document, table)).map(|(name, _)| name.to_owned());
    let mut taken: HashSet<_> = roles.chain(order.cast.iter().map(|(name, _)| name.clone())).collect();
    for path in &order.sets {
        let (file, _) = load(compiler, path)?;
        if !entries(document, "sets").any(|(_, set)| uses(document, set, &file)) {
            let address = Address::default().key("sets").key(&set_name(&file, &mut taken));
            document.set(&address.key("model"), stored_path(document, &file))?;
        }
    }
    let mut hired = Vec::new();
    for (name, path) in &order.cast {
        if !is_name(name) {
            return Err(crate::EditError::BadName(name.clone()).into());
        }
        let known = entries(document, "actors").find(|(actor, _)| Screenplay::is_played_by(name, actor));
        let (name, entry) = known.map_or((name.clone(), None), |(name, entry)| (name.into(), Some(entry.clone())));
        if hired.contains(&name) {
            return Err(Problem::error(format!("two actors are called `{name}`")));
        }
        let ((file, model), address) = (load(compiler, path)?, actor_address(&name));
        if !entry.is_some_and(|entry| uses(document, &entry, &file)) {
            // Another model has other clips and joints, and another size.
            for key in ["scale", "hide", "clips", "look_at", "mouth"] {
                _ = document.remove(&address.key(key));
            }
            document.set(&address.key("model"), stored_path(document, &file))?;
            scale_for(&model).into_iter().try_for_each(|scale| document.set(&address.key("scale"), scale))?;
            let spare = spare_props(&model);
            if !spare.is_empty() {
                document.set(&address.key("hide"), Value::list(spare))?;
            }
        }
        hired.push(name);
    }
    Ok(hired)
}

/// The actor of each speech. A voice that is never seen may have none, and keeps the script's name.
pub(super) fn speakers(
    screenplay: &Screenplay,
    document: &Document,
    notes: &mut Vec<String>,
) -> Result<Vec<String>, Problem> {
    let cast: Vec<_> = entries(document, "actors").map(|(name, _)| name).collect();
    let speaker = |speech: &Speech| {
        let name = &speech.speaker;
        if let Some(actor) = cast.iter().find(|actor| Screenplay::is_played_by(name, actor)) {
            return Ok((*actor).to_owned());
        }
        let nearest = misspelling_of(name, &cast);
        if speech.is_off_screen && nearest.is_none() {
            let note = format!("`{name}` is not in the cast, and is only heard");
            notes.extend((!notes.contains(&note)).then_some(note));
            return Ok(name.clone());
        }
        let listed = if cast.is_empty() { "empty".into() } else { format!("`{}`", cast.join("`, `")) };
        let problem = Problem::error(format!("unknown speaker `{name}`; the cast is {listed}"));
        let help = match nearest {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("add an actor called `{}`, or write `(V.O.)` after the name", plain(name)),
        };
        Err(Problem { line: speech.line, column: speech.column, ..problem.with_help(help).in_file(&screenplay.path) })
    };
    screenplay.speeches.iter().map(speaker).collect()
}

/// The actors of the conversation on their marks, and all that is around them.
pub(super) struct Troupe {
    /// Those who talk most come first.
    pub company: Vec<Performer>,
    /// One for each role of the cutscene.
    pub figures: Vec<Figure>,
    pub location: Option<Location>,
    /// The names of those who were given a mark.
    pub moved: Vec<String>,
}

impl Troupe {
    /// `cutscene` is what the document compiles to.
    pub fn gather(
        document: &Document,
        cutscene: &Cutscene,
        compiler: &mut Compiler,
        hired: &[String],
        beats: &[Beat],
        ledger: &Ledger,
        marks: Marks,
    ) -> Result<Self, Problem> {
        let figures = compiler.screening(document, cutscene).figures(&mut Shapes::default());
        let stage = Stage::new(cutscene, &figures, Time::ZERO);
        let lines = |name: &str| beats.iter().filter(|beat| beat.speaker == name && !beat.is_off_screen).count();
        let is_only_heard = |name: &str| lines(name) == 0 && beats.iter().any(|beat| beat.speaker == name);
        let mut company = Vec::new();
        for (index, role) in cutscene.roles().iter().enumerate().filter(|(_, role)| role.kind() == RoleKind::Actor) {
            let (name, address) = (role.name(), actor_address(role.name()));
            let is_placed = ["position", "rail", "attach"].iter().any(|key| document.get(&address.key(key)).is_some());
            let is_hired = hired.iter().any(|hired| hired == name) && !(is_placed && is_only_heard(name));
            if lines(name) > 0 || is_hired || ledger.knows(&format!("actor {name}")) {
                company.push(Performer::new(&stage, index, role, &figures[index], is_placed && marks == Marks::Kept));
            }
        }
        company.sort_by_key(|performer| std::cmp::Reverse(lines(&performer.name)));
        if company.is_empty() {
            return Err(Problem::error("nobody in the script is seen").with_help("give it an actor"));
        } else if company.len() > MOST_ACTORS {
            let problem = Problem::error(format!("{} actors are too many for one conversation", company.len()));
            return Err(problem.with_help(format!("the limit is {MOST_ACTORS}; cut each scene by itself")));
        }

        let location = survey(cutscene, &stage, &company);
        let unplaced = company.iter().filter(|performer| !performer.is_placed);
        let moved: Vec<_> = unplaced.map(|performer| performer.name.clone()).collect();
        let has_room = if moved.len() == company.len() {
            let near = if let Marks::Near(point) = marks { Some(point) } else { None };
            let aspect = cutscene.framing().composed_aspect();
            blocking::block(location.as_ref(), &company, near, aspect).map(|blocked| company = blocked)
        } else {
            blocking::join(location.as_ref(), &mut company)
        };
        has_room.ok_or_else(|| {
            let place = if matches!(marks, Marks::Near(_)) { "near that point" } else { "on the sets" };
            let problem =
                Problem::error(format!("there is no level floor with room for `{}` {place}", moved.join("`, `")));
            problem.with_help("choose another place, check the set's scale, or give each actor a `position`")
        })?;
        Ok(Self { company, figures, location, moved })
    }
}

/// Everything but the company, as it stands at the start.
fn survey(cutscene: &Cutscene, stage: &Stage, company: &[Performer]) -> Option<Location> {
    let (mut triangles, mut areas) = (Vec::new(), Vec::<(&str, Bounds)>::new());
    for (index, role) in cutscene.roles().iter().enumerate() {
        if company.iter().any(|performer| performer.role == index) {
            continue;
        }
        let first = triangles.len();
        for (piece, placement) in stage.pieces(index) {
            let is_mirrored = placement.to_world.matrix3.determinant() < 0.0;
            let wound = piece.triangles.iter().map(|&([a, b, c], _)| if is_mirrored { [a, c, b] } else { [a, b, c] });
            triangles
                .extend(wound.map(|corners| corners.map(|corner: Vec3| placement.to_world.transform_point3(corner))));
        }
        let bounds = Bounds::around(triangles[first..].iter().flatten().copied());
        let Some(bounds) = bounds.filter(|_| role.kind() == RoleKind::Set) else { continue };
        // A set's pieces are called `set.piece`.
        let set = role.name().split('.').next().unwrap_or_default();
        match areas.iter_mut().find(|(name, _)| *name == set) {
            Some((_, area)) => *area = area.union(bounds),
            None => areas.push((set, bounds)),
        }
    }
    let mut areas: Vec<_> = areas.into_iter().map(|(_, area)| area).collect();
    if areas.len() > MOST_AREAS {
        areas = areas.into_iter().reduce(Bounds::union).into_iter().collect();
    }
    Location::of(triangles, areas)
}
