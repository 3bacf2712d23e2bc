//! Writes the scene into the document, around whatever the designer has made of the last first cut.

use backlot_timeline::Cutscene;
use glam::Vec3;

use super::company::{Performer, idle_clip, talk_clip};
use super::coverage::{Angle, Crew, Setup};
use super::editing::{self, Exchange};
use super::hiring::{Troupe, actor_address};
use super::ledger::Ledger;
use super::lighting;
use super::lines::Beat;
use super::tracks::{self, ESTABLISHING, Items, TAIL};
use crate::schema::Kind;
use crate::{Address, Document, Problem, Value};

/// How far a head turns to whom it looks at. What is left is the clip's own nodding.
const ATTENTION: f64 = 0.75;

pub(super) struct Writer<'a> {
    pub document: &'a mut Document,
    pub ledger: &'a mut Ledger,
    pub language: &'a str,
    pub notes: &'a mut Vec<String>,
    /// The names of the last first cut's lines, in order.
    pub earlier: &'a [String],
}

impl Writer<'_> {
    /// Everything but the lines.
    pub fn scene(&mut self, troupe: &Troupe, crew: &Crew, beats: &[Beat]) -> Result<(), Problem> {
        let (top, exchanges) = (Address::default(), editing::exchanges(beats, crew.company));
        let duration = beats.last().map(|last| Value::from(format!("{}.end + {TAIL}s", last.name)));
        self.adopt("duration", &top.key("duration"));
        self.set("duration", &top.key("duration"), duration)?;
        (0..crew.company.len()).try_for_each(|index| self.actor(troupe, index, beats, &exchanges))?;
        self.edit(crew, beats, &exchanges)?;
        self.merge("markers", &top.key("markers"), tracks::markers(beats))?;
        self.set("lights", &top.key("lights"), Some(lighting::lights(troupe.location.as_ref(), crew)))?;
        self.set("sky", &top.key("sky"), Some(Value::table([("kind", "gradient".into())])))
    }

    fn set(&mut self, key: &str, address: &Address, value: Option<Value>) -> Result<(), Problem> {
        Ok(self.ledger.set(self.document, key, address, value)?)
    }

    /// On the first run, takes what is there for a stand-in that may be replaced.
    fn adopt(&mut self, key: &str, address: &Address) {
        if let Some(value) = self.document.get(address).filter(|_| !self.ledger.knows(key)) {
            self.ledger.adopt(key, value);
        }
    }

    fn items(&self, address: &Address) -> &[Value] {
        self.document.get(address).and_then(Value::as_list).unwrap_or_default()
    }

    /// `list` starts the keys of its items in the ledger.
    fn merge(&mut self, list: &str, address: &Address, items: Items) -> Result<(), Problem> {
        let written = self.items(address).to_vec();
        let mut merged = self.ledger.merge(&written, &tracks::keys(list, self.earlier), items);
        if merged.is_empty() {
            _ = self.document.remove(address);
            return Ok(());
        }
        let lines = self.items(&Address::default().key("lines"));
        let line_of = |item: &Value| {
            let (name, rest) = anchor(item.get("at")?.as_text()?);
            Some((
                lines.iter().position(|line| line.get("name").and_then(Value::as_text) == Some(name))?,
                rest.starts_with(".end"),
            ))
        };
        // An edited item goes back among the others, by the line that it hangs on.
        merged.sort_by_cached_key(line_of);
        Ok(self.document.set(address, Value::list(merged))?)
    }

    fn actor(
        &mut self,
        troupe: &Troupe,
        index: usize,
        beats: &[Beat],
        exchanges: &[Option<Exchange>],
    ) -> Result<(), Problem> {
        let performer @ Performer { name, .. } = &troupe.company[index];
        let (address, figure) = (actor_address(name), &troupe.figures[performer.role]);
        self.ledger.record(&format!("actor {name}"), &true.into());
        if troupe.moved.contains(name) {
            self.document.set(&address.key("position"), performer.mark)?;
            self.document.set(&address.key("rotation"), Vec3::Y * performer.yaw + 0.0)?;
            if performer.scale != 1.0
                && self.document.get(&address.key("scale")).is_none_or(|scale| scale.as_number().is_some())
            {
                self.document.set(&address.key("scale"), performer.scale)?;
            }
        }

        let (list, clips) = (format!("clips {name}"), address.key("clips"));
        let teacher = teacher(troupe, performer);
        let model = &troupe.figures[teacher.role].model;
        let file =
            self.document.get(&actor_address(&teacher.name).key("model")).filter(|_| teacher.name != *name).cloned();
        let idle = idle_clip(model).map(|clip| &*model.clips[clip].name);
        if matches!(self.items(&clips), [only] if only.get("clip").and_then(Value::as_text) == idle) {
            self.adopt(&format!("{list} start"), &clips.index(0));
        }
        if idle.is_none() && !self.ledger.knows(&format!("actor {name}")) {
            self.notes.push(format!("The model of `{name}` has no clip that is named as an idle, so it stands still"));
        }
        let items = idle.map(|idle| tracks::clips(name, idle, model, file, beats));
        self.merge(&list, &clips, items.unwrap_or_default())?;

        let look_at = address.key("look_at");
        let is_keyed = self.document.get(&look_at).is_none() || self.document.is_keyed(&look_at.key("target"));
        if figure.landmarks.head.is_some() && troupe.company.len() > 1 && is_keyed {
            let target = |other: &Performer| {
                // An actor's name means its head only if it is a humanoid.
                let is_humanoid = !troupe.figures[other.role].landmarks.feet.is_empty();
                other.head.clone().filter(|_| !is_humanoid).unwrap_or_else(|| other.name.clone())
            };
            let targets: Vec<_> = troupe.company.iter().map(target).collect();
            let looks = tracks::looks(index, &troupe.company, &targets, beats, exchanges);
            self.merge(&format!("looks {name}"), &look_at.key("target"), looks)?;
            match self.document.get(&look_at.key("target")) {
                Some(_) => self.set(&format!("attention {name}"), &look_at.key("weight"), Some(ATTENTION.into()))?,
                None => _ = self.document.remove(&look_at),
            }
        }
        Ok(())
    }

    /// Writes a camera under its name, or a numbered one if the designer has another camera of that name. `None` if
    /// the designer has deleted it.
    fn camera(&mut self, wanted: &str, camera: Value) -> Result<Option<String>, Problem> {
        let (cameras, key) = (Address::default().key("cameras"), |name: &str| format!("camera {name}"));
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
        let is_ours = |name: &String| self.ledger.knows(&key(name)) || self.document.get(&cameras.key(name)).is_none();
        let name = names.find(is_ours).unwrap_or_default();
        self.set(&key(&name), &cameras.key(&name), Some(camera))?;
        Ok(self.document.get(&cameras.key(&name)).is_some().then_some(name))
    }

    /// The cameras and the shots.
    fn edit(&mut self, crew: &Crew, beats: &[Beat], exchanges: &[Option<Exchange>]) -> Result<(), Problem> {
        let cameras = self.document.root().get("cameras").and_then(Value::as_table);
        // One that this script has no use for may be wanted again.
        cameras
            .into_iter()
            .flat_map(|table| table.iter())
            .for_each(|(name, _)| self.ledger.carry(&format!("camera {name}")));
        let planned: Vec<Setup> =
            editing::angles(exchanges).into_iter().filter_map(|angle| crew.set_up(angle)).collect();
        let wide = planned.iter().find(|setup| setup.angle == Angle::Wide);
        let opening = wide.and_then(|wide| Some(tracks::establishing(crew.opening(&wide.view)?.1, wide)));
        let opening = opening.map(|camera| self.camera(ESTABLISHING, camera)).transpose()?.flatten();

        let (mut setups, mut names) = (Vec::new(), Vec::new());
        for setup in planned {
            let name = tracks::camera_name(setup.angle, crew.company);
            if let Some(name) = self.camera(&name, tracks::camera(&setup, crew.company))? {
                names.push(name);
                setups.push(setup);
            }
        }
        if setups.is_empty() {
            let problem = Problem::error("no camera has a clear view of the actors where they stand");
            return Err(problem.with_help("move them into the open, or have new marks found for them"));
        }
        let chosen = editing::edit(crew, &setups, beats, exchanges);
        let cameras: Vec<_> = chosen.iter().map(|&setup| &*names[setup]).collect();
        let opening = opening.as_deref().filter(|_| setups[chosen[0]].angle == Angle::Wide).unwrap_or(cameras[0]);
        let shots = Address::default().key("shots");
        if self.items(&shots).len() == 1 {
            self.adopt("shots start", &shots.index(0));
        }
        self.merge("shots", &shots, tracks::shots(beats, &cameras, opening))
    }

    /// Hangs whatever the designer anchored to a line that has left the script on the end of the line before it.
    /// `before` is the cutscene as it was.
    pub fn rehang(&mut self, beats: &[Beat], before: &Cutscene) {
        let stays = |name: &&String| beats.iter().any(|beat| beat.name == **name);
        for (index, gone) in self.earlier.iter().enumerate().filter(|(_, name)| !stays(name)) {
            let Some(line) = before.lines().iter().find(|line| line.name == *gone) else { continue };
            let (earlier, document) = (self.earlier[..index].iter().rfind(stays), self.document.clone());
            self.document.rewrite(|kind, value| {
                let (name, rest) = anchor(value.as_text().filter(|_| matches!(kind, Kind::Time | Kind::Duration))?);
                let offset = rest.trim_start_matches(|letter: char| letter == '.' || letter.is_alphabetic());
                // The cutscene's own length is also the moment at which it ends.
                let kind = if document.root().get("duration") == Some(value) { &Kind::Time } else { kind };
                (name == gone).then(|| match (earlier, kind) {
                    (Some(earlier), Kind::Time) => format!("{earlier}.end{offset}").into(),
                    (None, Kind::Time) => format!("{}{offset}", beats[0].name).into(),
                    _ => (line.end - line.at).to_string().into(),
                })
            });
            if *self.document != document {
                self.notes
                    .push(format!("The line `{gone}` has left the script; what hung on it now hangs on its neighbour"));
            }
        }
    }
}

/// Whose clips an actor plays: its own, unless it is a humanoid with no idle and another humanoid has one.
fn teacher<'a>(troupe: &'a Troupe, pupil: &'a Performer) -> &'a Performer {
    let figure = |performer: &Performer| &troupe.figures[performer.role];
    let is_humanoid = |performer: &Performer| !figure(performer).landmarks.feet.is_empty();
    let idles = |performer: &Performer| idle_clip(&figure(performer).model).is_some();
    let able = troupe.company.iter().filter(|other| is_humanoid(other) && idles(other));
    let best = able.min_by_key(|other| (talk_clip(&figure(other).model).is_none(), other.role));
    best.filter(|_| is_humanoid(pupil) && !idles(pupil)).unwrap_or(pupil)
}

/// The name that a time starts with, and the rest.
fn anchor(time: &str) -> (&str, &str) {
    let time = time.trim_start();
    time.split_at(time.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(time.len()))
}
