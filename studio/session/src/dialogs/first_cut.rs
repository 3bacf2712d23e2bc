//! The dialog that makes a first cut from a script.

use std::path::{Path, PathBuf};

use backlot_assets::real_path;
use backlot_authoring::schema::FileKind;
use backlot_authoring::{Address, Document, FirstCut, Marks, Screenplay};
use backlot_timeline::Time;
use glam::{Vec2, Vec3, vec2};

use super::{Dialog, FORM_LABEL, FORM_ROW, Then, form_row, on};
use crate::canvas::{Drawing, Icon, Rect, Scroll, icon, palette};
use crate::paths::{extensions_of, name_of, plain_name};
use crate::places::{entry_names, snake_case};
use crate::viewport::FreeCamera;
use crate::{Action, Answer, Command, Item, Menu, Outcome, Request, Session};

const MOST_ROWS: usize = 12;
/// Metres from the new view to what it turns about.
const ORBIT: f32 = 6.0;

pub(crate) const ACTIONS: &[Action] =
    &[Action::new("file.first_cut", "First cut from a script…", open).menu(Menu::File).starts_group().icon(icon::SHOT)];

#[derive(Default)]
struct Form {
    script: Option<(PathBuf, Screenplay)>,
    /// Whether it goes into a new cutscene, and not the open one.
    is_new: bool,
    set: Option<PathBuf>,
    /// Each speaker that has been given a model.
    cast: Vec<(String, PathBuf)>,
    voices: Option<PathBuf>,
    marks: Marks,
    scroll: Scroll,
}

struct Row {
    label: String,
    /// What has been chosen, or else what is asked for.
    text: Result<String, &'static str>,
    icon: Icon,
    click: Click,
}

enum Click {
    Run(Command),
    Menu(Vec<Item>),
}

fn open(session: &mut Session) -> Outcome {
    let mut form = Form { voices: FirstCut::voices_of(session.document()), ..Form::default() };
    form.marks = if session.is_untouched() { Marks::Anywhere } else { Marks::Kept };
    // One that has gone is simply asked for again.
    _ = FirstCut::script_of(session.document()).map(|script| form.read(session, &script));
    session.open(form);
    Ok(())
}

fn actor_for(session: &Session, speaker: &str) -> Option<String> {
    entry_names(session.document(), "actors").into_iter().find(|actor| Screenplay::is_played_by(speaker, actor))
}

fn browse(title: &str, kind: FileKind, then: impl Fn(&mut Form, &Session, &Path) -> Outcome + 'static) -> Click {
    let then = Answer::new(move |session: &mut Session, path: &Path| {
        session.with_dialog(|form: &mut Form, session| then(form, session, &real_path(path)).map(|()| Then::Stay))
    });
    let title = title.to_owned();
    Click::Run(Command::new(move |session| session.ask_file(&title, extensions_of(kind), None, then.clone())))
}

/// A row that offers a few values for one field.
fn choice<T: Copy + PartialEq + 'static>(label: &str, now: T, options: &[(&str, T)], set: fn(&mut Form, T)) -> Row {
    let item = |&(label, value): &(&str, T)| {
        let command = on(move |form: &mut Form, _| {
            set(form, value);
            Ok(Then::Stay)
        });
        Item { label: label.into(), checked: value == now, command: Some(command), ..Item::default() }
    };
    let text = options.iter().find(|(_, value)| *value == now).map(|(label, _)| (*label).into()).ok_or("");
    Row { label: label.into(), text, icon: icon::OPENED, click: Click::Menu(options.iter().map(item).collect()) }
}

impl Form {
    fn read(&mut self, session: &Session, path: &Path) -> Outcome {
        let screenplay = Screenplay::open(path)?;
        let is_cast_here = screenplay.speakers().iter().any(|speaker| actor_for(session, speaker).is_some());
        self.is_new = !is_cast_here && !entry_names(session.document(), "actors").is_empty();
        self.cast.retain(|(speaker, _)| screenplay.speakers().contains(&&**speaker));
        self.script = Some((path.into(), screenplay));
        Ok(())
    }

    fn speakers(&self) -> Vec<&str> {
        self.script.as_ref().map(|(_, screenplay)| screenplay.speakers()).unwrap_or_default()
    }

    /// Who plays a speaker, in words.
    fn player(&self, session: &Session, speaker: &str) -> Option<String> {
        let chosen = self.cast.iter().find(|(name, _)| name == speaker).map(|(_, model)| name_of(model));
        chosen
            .or_else(|| actor_for(session, speaker).filter(|_| !self.is_new).map(|actor| format!("The actor {actor}")))
    }

    fn rows(&self, session: &Session) -> Vec<Row> {
        let file = |label: &str, text, icon, click| Row { label: label.into(), text, icon, click };
        let script = self.script.as_ref().map(|(path, _)| name_of(path)).ok_or("Choose a .fountain or .txt file");
        let own = entry_names(session.document(), "sets").into_iter().filter(|_| !self.is_new);
        let sets: Vec<_> = own.chain(self.set.as_deref().map(name_of)).collect();
        let add_set = browse("Choose a level", FileKind::Model, |form, _, path| {
            form.set = Some(path.into());
            Ok(())
        });
        let mut rows = vec![
            file("Script", script, icon::FILE, browse("Choose a script", FileKind::Script, Self::read)),
            choice("Into", self.is_new, &[("This cutscene", false), ("A new cutscene", true)], |form, is| {
                form.is_new = is
            }),
            file("Set", Some(sets.join(", ")).filter(|sets| !sets.is_empty()).ok_or("None"), icon::SET, add_set),
        ];
        for speaker in self.speakers() {
            let name = speaker.to_owned();
            let cast = browse(&format!("Choose a model for {speaker}"), FileKind::Model, move |form, _, path| {
                form.cast.retain(|(speaker, _)| *speaker != name);
                form.cast.push((name.clone(), path.into()));
                Ok(())
            });
            rows.push(file(speaker, self.player(session, speaker).ok_or("Choose a model"), icon::ACTOR, cast));
        }
        let voices = browse("Choose any one of the voice files", FileKind::Sound, |form, _, path| {
            form.voices = path.parent().map(Path::to_owned);
            Ok(())
        });
        let folder = self.voices.as_deref().map(|folder| format!("The folder {}", name_of(folder)));
        rows.push(file("Voices", folder.ok_or("None: lines last as long as they take to read"), icon::SOUND, voices));
        if !self.is_new {
            let view = if let Marks::Near(point) = self.marks { point } else { session.free_camera().pivot() };
            let marks = [
                ("Keep those that actors have", Marks::Kept),
                ("Find the best place on the set", Marks::Anywhere),
                ("Near the middle of the view", Marks::Near(view)),
            ];
            rows.push(choice("Marks", self.marks, &marks, |form, marks| form.marks = marks));
        }
        rows
    }

    fn make(&mut self, session: &mut Session) -> Outcome<Then> {
        let path = self.script.as_ref().map(|(path, _)| path.clone()).ok_or("Choose a script")?;
        // It may have been rewritten while the dialog was open.
        self.script = Some((path.clone(), Screenplay::open(&path)?));
        if let Some(speaker) = self.speakers().into_iter().find(|speaker| self.player(session, speaker).is_none()) {
            return Err(format!("Choose a model for {speaker}").into());
        }
        let mut order = FirstCut::default();
        (order.sets, order.voices) = (self.set.iter().cloned().collect(), self.voices.clone());
        order.cast = self.cast.iter().map(|(speaker, model)| (snake_case(speaker), model.clone())).collect();
        order.marks = if self.is_new { Marks::Kept } else { self.marks };
        let blank = self
            .is_new
            .then(|| FirstCut::blank(path.with_file_name(format!("{}.cut.toml", plain_name(&path)))))
            .transpose()?;
        let mut document = blank.clone().unwrap_or_else(|| session.document().clone());
        if session.is_untouched() {
            // They were only there so that a new cutscene shows something.
            ["shots", "cameras", "lights"]
                .into_iter()
                .for_each(|table| _ = document.remove(&Address::default().key(table)));
        }
        let (_, screenplay) = self.script.as_ref().ok_or("Choose a script")?;
        let report = order.make(screenplay, &mut document, &mut session.compiler)?;
        let show = Command::new(move |session| {
            blank.iter().for_each(|blank| session.take_up(blank.clone(), true));
            session.show_first_cut(&document)?;
            session.say(format!("First cut: {report}"));
            if !report.notes.is_empty() {
                let (title, text) = ("About the first cut".into(), format!("{}.", report.notes.join(".\n")));
                session.request(Request::Question { title, text, answers: Vec::new() });
            }
            Ok(())
        });
        if self.is_new { session.before_leaving(show) } else { show.attempt(session) }.map(|()| Then::Close)
    }
}

impl Session {
    fn show_first_cut(&mut self, document: &Document) -> Outcome {
        let is_first = FirstCut::script_of(self.document()).is_none();
        self.edit("Make a first cut", |edited| Ok(std::mem::replace(edited, document.clone())))?;
        self.prune_selection();
        if is_first {
            self.seek(Time::ZERO);
            let camera = self.frame().camera;
            let ahead = camera.rotation * Vec3::NEG_Z;
            let mut depths =
                self.frame().roles.iter().map(|role| (role.transform.translation - camera.position).dot(ahead));
            let distance = depths.next_back().filter(|depth| *depth > 0.0).unwrap_or(ORBIT);
            self.set_free_camera(FreeCamera::at(camera.position, camera.rotation, distance));
        }
        Ok(())
    }
}

impl Dialog for Form {
    fn title(&self) -> &str {
        "First cut"
    }

    fn size(&self) -> Vec2 {
        vec2(500.0, FORM_ROW * (5 + self.speakers().len() - usize::from(self.is_new)).min(MOST_ROWS) as f32 + 26.0)
    }

    fn draw(&mut self, session: &Session, drawing: &mut Drawing, mut body: Rect) {
        let mut foot = body.cut_bottom(26.0);
        foot.cut_left(FORM_LABEL);
        drawing.text(foot, "Run it again when the script changes: your edits stay.", palette::DIM.text().sized(12.0));
        let rows = self.rows(session);
        drawing.clip(Some(body));
        for (index, rect) in self.scroll.rows(body, rows.len(), FORM_ROW) {
            let row = &rows[index];
            let (rect, text) = form_row(drawing, rect, &row.label, row.icon);
            match &row.text {
                Ok(chosen) => drawing.text(text, chosen, palette::TEXT),
                Err(wanted) => drawing.text(text, *wanted, palette::DIM),
            }
            let click = match &row.click {
                Click::Run(command) => command.clone(),
                Click::Menu(items) => {
                    let items = items.clone();
                    Command::new(move |session| session.offer_menu(items.clone(), Some(rect)))
                }
            };
            drawing.button(rect, "", click);
        }
        self.scroll.draw(drawing);
        drawing.clip(None);
    }

    fn answers(&self) -> Vec<(String, Command)> {
        vec![("Make the cut".into(), on(Self::make))]
    }

    fn scroll(&mut self) -> Option<&mut Scroll> {
        Some(&mut self.scroll)
    }
}
