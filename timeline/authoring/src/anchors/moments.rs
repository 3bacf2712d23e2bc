//! Works out when each named line, marker and shot starts and ends.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use backlot_camera_tracks::Odometer;
use backlot_timeline::compiled::camera::ActionClock;
use backlot_timeline::{FrameRate, Time};

use crate::nearest::nearest;
use crate::tracks::dialogue::{self, Tongue};
use crate::{Address, Document, Problem, Value};

/// How many steps of a cycle a message names.
const MOST_STEPS: usize = 8;

/// A line, a marker or a shot.
pub(super) struct Thing {
    pub list: &'static str,
    pub index: usize,
    pub name: Option<Arc<str>>,
    table: Value,
    on_action: bool,
}

/// The numbers are indices of things.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Point {
    Start(usize),
    End(usize),
    Length(usize),
    Finish,
    /// Not a time, but `action_speed` must be resolved before any time can pass between the two clocks.
    Clock,
}

/// An anchored time, taken apart.
pub(super) struct Anchor<'a> {
    /// As it is written: `greet.end`.
    pub reference: &'a str,
    pub point: Point,
    pub offset: Time,
    /// Without its sign. Empty if there is none.
    pub offset_text: &'a str,
}

/// Where an anchored time is written.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub on_action: bool,
    /// For a length, when it begins: one that names a moment lasts until then.
    pub from: Option<Time>,
}

pub(super) enum Stop {
    Needs(Point),
    /// For a reason that is reported where it lies.
    Failed,
}

#[derive(Default)]
pub(super) struct Moments {
    rate: FrameRate,
    pub things: Vec<Thing>,
    /// `None` where several things have the name.
    names: HashMap<Arc<str>, Option<usize>>,
    /// A start is on its thing's own clock, and so is a marker's end. `None` has failed.
    times: HashMap<Point, Option<Time>>,
    clock: ActionClock,
    /// The starts of the shots that hang on nothing, in order.
    fixed_cuts: Vec<Time>,
    /// Each point needs the next, and the last the first.
    cycles: Vec<Vec<Point>>,
    /// Shots that do not end where the order of the file says.
    misplaced: HashSet<usize>,
}

impl Moments {
    pub fn of(document: &Document) -> Self {
        let mut moments = Self { rate: document.frame_rate(), ..Self::default() };
        for list in ["lines", "markers", "shots"] {
            for (index, table) in document.root().items(list).iter().enumerate() {
                let name = table.get("name").and_then(Value::as_text).map(Arc::<str>::from);
                if let Some(name) = name.clone() {
                    let thing = Some(moments.things.len());
                    moments.names.entry(name).and_modify(|known| *known = None).or_insert(thing);
                } else if list != "shots" {
                    continue;
                }
                let on_action = super::asks_for_action(table).unwrap_or(list == "markers");
                moments.things.push(Thing { list, index, name, table: table.clone(), on_action });
            }
        }
        let shots = || moments.things.iter().filter(|thing| thing.list == "shots");
        let fixed = shots().filter(|shot| !shot.on_action).filter_map(|shot| moments.plain(shot.table.get("at")?));
        moments.fixed_cuts = fixed.collect();
        moments.fixed_cuts.sort();

        let tongue = Tongue::of(document);
        let each =
            (0..moments.things.len()).flat_map(|thing| [Point::Start(thing), Point::End(thing), Point::Length(thing)]);
        for point in [Point::Clock, Point::Finish].into_iter().chain(each) {
            moments.resolve(point, document, &tongue);
        }
        moments.misplaced = moments.misplaced_shots();
        moments
    }

    /// Depth first, on a stack of its own, since every line of a long scene may hang on the one before.
    fn resolve(&mut self, point: Point, document: &Document, tongue: &Tongue) {
        let (mut waiting, mut is_waiting) = (vec![point], HashSet::from([point]));
        while let Some(&point) = waiting.last().filter(|point| !self.times.contains_key(point)) {
            let time = match self.work_out(point, document, tongue) {
                Err(Stop::Needs(other)) if is_waiting.insert(other) => {
                    waiting.push(other);
                    continue;
                }
                Err(Stop::Needs(other)) => {
                    self.cycles.push(waiting.iter().copied().skip_while(|&point| point != other).collect());
                    None
                }
                outcome => outcome.ok(),
            };
            self.times.insert(point, time);
            waiting.pop();
        }
    }

    fn work_out(&mut self, point: Point, document: &Document, tongue: &Tongue) -> Result<Time, Stop> {
        let moment = |on_action| Place { on_action, from: None };
        match point {
            Point::Finish => self.time(document.root().get("duration").ok_or(Stop::Failed)?, moment(false)),
            Point::Clock => {
                self.clock = self.read_clock(document)?;
                Ok(Time::ZERO)
            }
            Point::Start(thing) => {
                let Thing { table, on_action, .. } = &self.things[thing];
                table.get("at").map_or(Ok(Time::ZERO), |at| self.time(at, moment(*on_action)))
            }
            Point::Length(thing) => {
                Ok(self.on_clock(Point::End(thing), false)? - self.on_clock(Point::Start(thing), false)?)
            }
            Point::End(thing) if self.things[thing].list == "markers" => self.get(Point::Start(thing)),
            Point::End(thing) if self.things[thing].list == "lines" => {
                let (line, at) = (&self.things[thing].table, self.get(Point::Start(thing))?);
                let place = Place { on_action: false, from: Some(at) };
                let written = tongue.length(line).map(|length| self.time(length, place)).transpose()?;
                Ok(at + dialogue::length(line, written, tongue, document))
            }
            Point::End(shot) => self.next_cut(shot),
        }
    }

    /// Asking every shot for its start would make cycles of innocent files, so of the anchored ones only the next in
    /// the file counts.
    fn next_cut(&self, shot: usize) -> Result<Time, Stop> {
        let start = self.on_clock(Point::Start(shot), false)?;
        let fixed = self.fixed_cuts.get(self.fixed_cuts.partition_point(|&cut| cut <= start)).copied();
        let next = (shot + 1 < self.things.len()).then(|| self.on_clock(Point::Start(shot + 1), false)).transpose()?;
        next.filter(|&next| next > start).into_iter().chain(fixed).min().map_or_else(|| self.get(Point::Finish), Ok)
    }

    fn misplaced_shots(&self) -> HashSet<usize> {
        let shots = || (0..self.things.len()).filter(|&thing| self.things[thing].list == "shots");
        let start = |shot| self.on_clock(Point::Start(shot), false).ok();
        let mut cuts: Vec<_> = shots().filter_map(start).collect();
        cuts.sort();
        let is_misplaced = |&shot: &usize| {
            let next = start(shot).and_then(|start| cuts.get(cuts.partition_point(|&cut| cut <= start)));
            next.zip(self.get(Point::End(shot)).ok()).is_some_and(|(&next, end)| next < end)
        };
        shots().filter(is_misplaced).collect()
    }

    fn read_clock(&self, document: &Document) -> Result<ActionClock, Stop> {
        let Some(mut speed) = document.root().get("action_speed").cloned() else { return Ok(ActionClock::default()) };
        for (index, key) in speed.clone().as_list().unwrap_or_default().iter().enumerate() {
            if let Some((place, at)) = key.child(&crate::Step::Key("at".into())) {
                let mut key = key.clone();
                key.replace_child(place, self.time(at, Place { on_action: false, from: None })?.seconds().into());
                speed.replace_child(index, key);
            }
        }
        let alone = Document { root: Value::table([("action_speed", speed)]), ..document.clone() };
        let curve = alone.number_curve(&Address::default().key("action_speed"));
        let curve = curve.filter(|curve| curve.values().any(|speed| speed != 1.0));
        Ok(ActionClock(curve.and_then(|curve| Odometer::new(curve).ok()).map(Arc::new)))
    }

    fn get(&self, point: Point) -> Result<Time, Stop> {
        self.times.get(&point).ok_or(Stop::Needs(point))?.ok_or(Stop::Failed)
    }

    fn on_clock(&self, point: Point, on_action: bool) -> Result<Time, Stop> {
        let time = self.get(point)?;
        let is_on_action = match point {
            Point::Start(thing) => self.things[thing].on_action,
            Point::End(thing) => self.things[thing].list == "markers",
            _ => false,
        };
        if is_on_action == on_action || time <= Time::ZERO {
            return Ok(time);
        }
        self.get(Point::Clock)?;
        Ok(if on_action { self.clock.action(time.into()).playhead } else { self.playhead_of(time) })
    }

    pub fn playhead_of(&self, action: Time) -> Time {
        self.clock.playhead_of(action)
    }

    fn plain(&self, value: &Value) -> Option<Time> {
        crate::document::read_time(value, self.rate)
    }

    fn time(&self, value: &Value, place: Place) -> Result<Time, Stop> {
        if let Some(time) = self.plain(value) {
            return Ok(time);
        }
        let anchor = value.as_text().and_then(|text| self.read(text).ok()).ok_or(Stop::Failed)?;
        Ok(self.base(&anchor, place)? + anchor.offset)
    }

    /// What an anchor comes to at a place, before its offset.
    pub fn base(&self, anchor: &Anchor, place: Place) -> Result<Time, Stop> {
        match anchor.point {
            Point::Length(_) => self.get(anchor.point),
            point => Ok(self.on_clock(point, place.on_action)? - place.from.unwrap_or_default()),
        }
    }

    /// The error is the reference that names nothing, or too much.
    pub fn read<'a>(&self, text: &'a str) -> Result<Anchor<'a>, &'a str> {
        let text = text.trim();
        let split = text.rfind(['+', '-']).filter(|_| self.find(text).is_none()).and_then(|sign| {
            let offset_text = text[sign + 1..].trim();
            let offset = self.rate.parse_time(offset_text).ok()?;
            Some((text[..sign].trim(), if text[sign..].starts_with('-') { -offset } else { offset }, offset_text))
        });
        let (reference, offset, offset_text) = split.unwrap_or((text, Time::ZERO, ""));
        Ok(Anchor { reference, point: self.find(reference).ok_or(reference)?, offset, offset_text })
    }

    fn find(&self, reference: &str) -> Option<Point> {
        if let Some(thing) = self.names.get(reference) {
            return thing.map(Point::Start);
        }
        let Some((name, edge)) = reference.rsplit_once('.') else {
            return (reference == "end").then_some(Point::Finish);
        };
        let thing = (*self.names.get(name)?)?;
        match edge {
            "start" => Some(Point::Start(thing)),
            "end" => Some(Point::End(thing)),
            "length" => Some(Point::Length(thing)),
            _ => None,
        }
    }

    pub fn points(&self) -> Vec<(String, Time)> {
        let mut points = Vec::new();
        for (index, thing) in self.things.iter().enumerate() {
            if thing.name.as_ref().is_some_and(|name| self.names[name].is_some()) {
                points.push(Point::Start(index));
                points.extend((thing.list != "markers").then_some(Point::End(index)));
            }
        }
        let timed = |point| Some((self.describe(point), self.on_clock(point, false).ok()?));
        points.into_iter().chain([Point::Finish]).filter_map(timed).collect()
    }

    fn describe(&self, point: Point) -> String {
        let name = |thing: usize| {
            let Thing { name, list, index, .. } = &self.things[thing];
            name.as_deref().map_or_else(|| format!("{list}[{index}]"), String::from)
        };
        match point {
            Point::Start(thing) => name(thing),
            Point::End(thing) => format!("{}.end", name(thing)),
            Point::Length(thing) => format!("{}.length", name(thing)),
            Point::Finish => "end".into(),
            Point::Clock => "action_speed".into(),
        }
    }

    /// What is wrong with a reference that [`Self::read`] refused. `None` if it looks more like a time gone wrong.
    pub fn explain(&self, reference: &str) -> Option<Problem> {
        let (name, edge) =
            reference.rsplit_once('.').filter(|_| !self.names.contains_key(reference)).unwrap_or((reference, ""));
        let shown = reference.escape_debug();
        if reference.split_once(['+', '-']).is_some_and(|(anchor, _)| self.find(anchor.trim()).is_some()) {
            let problem = Problem::error(format!("the offset in `{shown}` is not a time"));
            return Some(problem.with_help("an anchor takes one offset, such as `+ 6f` or `- 0.5s`"));
        }
        match self.names.get(name) {
            Some(None) => {
                let message = format!("several lines, markers or shots are called `{}`", name.escape_debug());
                return Some(Problem::error(message).with_help("rename all but one"));
            }
            Some(Some(_)) => {
                let help = "write the name, then `.end` or `.length` if need be, then an offset such as `+ 6f`";
                return Some(Problem::error(format!("`{shown}` is not a time")).with_help(help));
            }
            None => {}
        }
        let has_edge = ["start", "end", "length"].contains(&edge);
        if !has_edge && (self.names.is_empty() || !reference.starts_with(char::is_alphabetic)) {
            return None;
        }
        let written = if has_edge { name } else { reference };
        let names = self.things.iter().filter_map(|thing| thing.name.as_deref()).chain(["end"]);
        let problem = Problem::error(format!("`{shown}` is not a time, and no line, marker or shot is called that"));
        Some(problem.suggesting(nearest(written, names).map(|(name, _)| name)))
    }

    /// What is wrong with an anchor that is written at `address`, although its name is known.
    pub fn complaint(&self, anchor: &Anchor, address: &Address) -> Option<Problem> {
        if let Point::End(shot) | Point::Length(shot) = anchor.point
            && self.misplaced.contains(&shot)
        {
            let problem = Problem::error(format!("`{}` cannot be told: the shots are out of order", anchor.reference));
            return Some(problem.with_help("list the shots in the order in which they play"));
        }
        let holds = |point: Point| {
            let top = Address::default();
            address.is_within(&match point {
                Point::Start(thing) | Point::End(thing) | Point::Length(thing) => {
                    top.key(self.things[thing].list).index(self.things[thing].index)
                }
                Point::Finish => top.key("duration"),
                Point::Clock => top.key("action_speed"),
            })
        };
        // Only at its last steps, so that a long cycle is not hundreds of errors.
        let closes = |cycle: &&Vec<Point>| {
            let mut steps = (0..cycle.len()).rev().take(4).map(|step| (cycle[step], cycle[(step + 1) % cycle.len()]));
            steps.any(|(from, to)| holds(from) && (to == anchor.point || to == Point::Clock))
        };
        let cycle = self.cycles.iter().find(closes)?;
        let mut steps: Vec<_> =
            cycle.iter().take(MOST_STEPS).map(|&point| format!("`{}`", self.describe(point))).collect();
        steps.extend((cycle.len() > MOST_STEPS).then(|| format!("{} more", cycle.len() - MOST_STEPS)));
        let message = format!("these times hang on each other in a cycle: {} → {}", steps.join(" → "), steps[0]);
        Some(Problem::error(message).with_help(match cycle.contains(&Point::Clock) {
            true => "`action_speed` moves the markers, so hang its keys on lines or shots",
            false => "give one of them a plain time",
        }))
    }
}
