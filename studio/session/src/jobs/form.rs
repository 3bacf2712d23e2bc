//! The dialog that asks what to export or record.

use std::path::{Path, PathBuf};

use backlot_assets::real_path;
use backlot_authoring::Problem;
use glam::{Vec2, vec2};

use super::Product;
use crate::canvas::{Drawing, Rect, icon, palette};
use crate::dialogs::{Dialog, FORM_LABEL, FORM_ROW, Then, form_row, on};
use crate::paths::{ending_of, name_of};
use crate::{Answer, Command, FileChoice, Item, Outcome, Panel, Request, Session};

const RECORDING_SETTINGS: usize = 6;
/// A label, the end of the file's name, and the command with its flags.
const FORMATS: [(&str, &str, &str); 11] = [
    ("MP4 video with sound", ".mp4", "render"),
    ("PNG pictures", "_%04d.png", "render"),
    ("EXR pictures, scene-linear", "_%04d.exr", "render"),
    ("One PNG, at the playhead", ".png", "render"),
    ("WAV sound", ".wav", "render"),
    ("MP4 in H.265: smaller", ".mp4", "render --codec=h265"),
    ("ProRes MOV, for an editor", ".mov", "render"),
    ("WebM video with sound", ".webm", "render"),
    ("Looping GIF", ".gif", "render"),
    ("EXR with depth and normals", "_%04d.exr", "render --passes=depth,normals"),
    ("OpenTimelineIO, a movie a shot", ".otio", "otio"),
];
const EXTENSIONS: &[&str] = &["mp4", "mov", "webm", "gif", "png", "exr", "wav", "otio"];
const WIDTHS: [u32; 6] = [1920, 640, 960, 1280, 2560, 3840];
const QUALITIES: [(&str, &str); 3] = [
    ("Preview: as the game shows it", "preview"),
    ("Draft: simple light, fast", "draft"),
    ("Final: smooth edges and motion blur", "final"),
];
const TOLERANCES: [(&str, &str); 4] =
    [("0.1 mm", "0.0001"), ("1 mm: smaller", "0.001"), ("5 mm: smallest", "0.005"), ("As exact as can be", "0")];

/// What was asked for last, to be offered again.
#[derive(Default)]
pub(crate) struct Orders([Option<Form>; 2]);

#[derive(Clone)]
struct Form {
    product: Product,
    output: PathBuf,
    /// An index for each of the settings.
    chosen: [usize; RECORDING_SETTINGS],
}

/// A name, and each option's label with the flags that ask for it.
type Setting = (&'static str, Vec<(String, Vec<String>)>);

pub(super) fn open(session: &mut Session, product: Product) -> Outcome {
    if session.problems().iter().any(Problem::is_error) {
        session.show(Panel::Problems)?;
        return Err("The cutscene has errors. Put them right first".into());
    }
    let extension = if product == Product::Export { "cut" } else { "mp4" };
    let output = session.home_folder().join(format!("{}.{extension}", session.stem()));
    session.open(session.orders.0[product as usize].clone().unwrap_or(Form {
        product,
        output,
        chosen: Default::default(),
    }));
    Ok(())
}

impl Form {
    fn settings(&self, session: &Session) -> Vec<Setting> {
        let flagged = |flag: &str, (label, value): (&str, &str)| (label.to_owned(), vec![format!("--{flag}={value}")]);
        if self.product == Product::Export {
            return vec![("Joints may move", TOLERANCES.map(|option| flagged("tolerance", option)).into())];
        }
        let aspect = session.cutscene().and_then(|cutscene| cutscene.framing().aspect).unwrap_or(16.0 / 9.0);
        let size = |width: u32| format!("{width}x{}", ((width as f32 / aspect / 2.0).round() * 2.0).max(2.0));
        let frame = |time| format!("{}f", session.frame_rate().frame_at(time));
        let mut spans = vec![("The whole cutscene".to_owned(), Vec::new())];
        spans.extend(
            session
                .transport()
                .looping()
                .map(|range| flagged("range", ("The loop", &format!("{}..{}", frame(range.start), frame(range.end))))),
        );
        let shots = session.cutscene().map_or(&[][..], |cutscene| cutscene.shots());
        let shot = shots.iter().find(|shot| shots.len() > 1 && (shot.at..shot.end).contains(&session.playhead()));
        spans.extend(shot.map(|shot| {
            let frames = session.frame_rate().frames_in(shot.at..shot.end);
            flagged("range", ("The shot at the playhead", &format!("{}f..{}f", frames.start, frames.end)))
        }));
        match FORMATS[self.chosen[0]].1 {
            ".png" => {
                spans = vec![flagged("at", (&session.format_time(session.playhead()), &frame(session.playhead())))]
            }
            ".otio" => spans.truncate(1),
            _ => {}
        }
        let mut cameras = vec![("The edit".to_owned(), Vec::new())];
        if let Some(cutscene) = session.cutscene() {
            let names = (0..cutscene.camera_count()).map(|index| cutscene.camera_name(index));
            cameras.extend(names.map(|name| flagged("camera", (name, name))));
        }
        let mut texts = vec![("As the game shows it".to_owned(), Vec::new())];
        let ending = FORMATS[self.chosen[0]].1;
        if !ending.ends_with(".exr") && ending != ".wav" {
            texts.push(flagged("subtitles", ("No subtitles", "off")));
            texts.push(("Review copy: shot and timecode".into(), vec!["--burn-in".into()]));
        }
        if [".mp4", ".mov", ".webm", ".otio"].contains(&ending) {
            texts.push(flagged("subtitles", ("Subtitles as a track", "track")));
        }
        let command = |words: &str| words.split(' ').map(String::from).collect();
        vec![
            ("Format", FORMATS.map(|(label, _, words)| (label.to_owned(), command(words))).into()),
            ("Size", WIDTHS.map(|width| flagged("size", (&size(width).replace('x', " × "), &size(width)))).into()),
            ("Quality", QUALITIES.map(|option| flagged("quality", option)).into()),
            ("Time", spans),
            ("Camera", cameras),
            ("Text", texts),
        ]
    }

    fn choose(&mut self, setting: usize, option: usize) {
        let before = std::mem::replace(&mut self.chosen[setting], option);
        if self.product == Product::Recording && setting == 0 {
            let name = self.output.to_string_lossy();
            let stem =
                name.strip_suffix(FORMATS[before].1).map_or_else(|| self.output.with_extension(""), PathBuf::from);
            self.output = format!("{}{}", stem.display(), FORMATS[option].1).into();
        }
    }

    fn browse(&mut self, session: &mut Session) -> Outcome<Then> {
        let extensions = if self.product == Product::Export { &["cut"][..] } else { EXTENSIONS };
        let then = Answer::new(move |session, path: &Path| {
            session.with_dialog(|form: &mut Self, _| {
                let name = path.to_string_lossy().to_lowercase();
                let is_like = |ending: &str| {
                    ending.contains('%') == name.contains('%')
                        && ending_of(ending.replace('.', "_.").as_ref(), extensions) == ending_of(path, extensions)
                };
                if form.product == Product::Recording && !is_like(FORMATS[form.chosen[0]].1) {
                    form.chosen[0] =
                        FORMATS.iter().position(|(_, ending, _)| is_like(ending)).unwrap_or(form.chosen[0]);
                }
                form.output = real_path(path);
                Ok(Then::Stay)
            })
        });
        let (folder, save_as) = (self.output.with_file_name(""), Some(name_of(&self.output)));
        session.request(Request::File(FileChoice { title: "Write to".into(), folder, extensions, save_as, then }));
        Ok(Then::Stay)
    }

    fn start(&mut self, session: &mut Session) -> Outcome<Then> {
        let settings = self.settings(session).into_iter().zip(self.chosen);
        let mut flags: Vec<_> = settings
            .flat_map(|((_, mut options), chosen)| options.swap_remove(chosen.min(options.len() - 1)).1)
            .collect();
        let language = session.cutscene().map_or("", |cutscene| cutscene.language());
        if self.product == Product::Recording && !language.is_empty() {
            flags.push(format!("--language={language}"));
        }
        session.start_job(self.product, self.output.clone(), &flags)?;
        session.orders.0[self.product as usize] = Some(self.clone());
        Ok(Then::Close)
    }
}

impl Dialog for Form {
    fn title(&self) -> &str {
        if self.product == Product::Export { "Export for the game" } else { "Record" }
    }

    fn size(&self) -> Vec2 {
        vec2(
            480.0,
            FORM_ROW * if self.product == Product::Export { 2.0 } else { RECORDING_SETTINGS as f32 + 1.0 } + 26.0,
        )
    }

    fn draw(&mut self, session: &Session, drawing: &mut Drawing, mut body: Rect) {
        let (rect, text) = form_row(drawing, body.cut_top(FORM_ROW), "File", icon::FOLDER);
        drawing.path(text, &self.output, palette::TEXT.text());
        drawing.button(rect, self.output.display().to_string(), on(Self::browse));
        for (setting, (name, options)) in self.settings(session).into_iter().enumerate() {
            let ((rect, text), chosen) = (
                form_row(drawing, body.cut_top(FORM_ROW), name, icon::OPENED),
                self.chosen[setting].min(options.len() - 1),
            );
            drawing.text(text, &options[chosen].0, palette::TEXT);
            let item = |(option, (label, _)): (usize, (String, _))| Item {
                label,
                checked: option == chosen,
                command: Some(on(move |form: &mut Self, _| {
                    form.choose(setting, option);
                    Ok(Then::Stay)
                })),
                ..Item::default()
            };
            let items: Vec<_> = options.into_iter().enumerate().map(item).collect();
            drawing.button(rect, "", Command::new(move |session| session.offer_menu(items.clone(), Some(rect))));
        }
        let (note, color) = match self.output.exists() {
            true => ("The file that is there will be replaced.", palette::WARNING),
            false => ("You can go on working meanwhile.", palette::DIM),
        };
        body.cut_left(FORM_LABEL);
        drawing.text(body, note, color.text().sized(12.0));
    }

    fn answers(&self) -> Vec<(String, Command)> {
        vec![(if self.product == Product::Export { "Export" } else { "Record" }.into(), on(Self::start))]
    }
}
