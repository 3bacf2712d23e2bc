//! The models, clips and sounds that are to hand, as tiles to drag into the scene.

mod shelf;
mod thumbnails;

use std::path::{Path, PathBuf};

use glam::{Vec2, vec2};

use crate::canvas::{BAR_HEIGHT, Button, Cursor, Drawing, Motion, Pointer, Rect, Scroll, icon, palette, wrap};
use crate::desk::Typing;
use crate::panel::Behaviour;
use crate::paths::name_of;
use crate::{Answer, Cargo, Command, Item, Outcome, Panel, Session};
use shelf::{Listing, Thing};
pub use thumbnails::Thumbnail;
use thumbnails::Thumbnails;

pub(crate) const BEHAVIOUR: Behaviour = Behaviour::new(draw, pointer);

const LEAST_TILE_WIDTH: f32 = 78.0;
const CAPTION: f32 = 32.0;
const HEADING: f32 = 30.0;
/// A press that moves less than this is a click.
const SLACK: f32 = 6.0;

#[derive(Default)]
pub(crate) struct Browser {
    /// Until the user chooses one it is the document's, or for a new document where a file was last chosen.
    folder: Option<PathBuf>,
    /// A model that was opened for its clips. With none, the selected actor's show.
    opened: Option<PathBuf>,
    shows_clips: bool,
    search: String,
    listing: Listing,
    scroll: Scroll,
    /// As last drawn.
    tiles: Vec<(Thing, Rect)>,
    chosen: Option<Thing>,
    /// Where the chosen tile was pressed, while it is held.
    pressed: Option<Vec2>,
    pub thumbnails: Thumbnails,
}

impl Session {
    /// The name of what is being dragged out of the browser.
    pub(crate) fn carried(&self) -> Option<String> {
        let has_left = self.browser.pressed?.distance(self.pointer_in(Panel::Browser)?) > SLACK;
        self.browser.chosen.as_ref().filter(|thing| has_left && matches!(thing, Thing::Cargo(_))).map(Thing::name)
    }

    fn browsed_folder(&self) -> PathBuf {
        let last = self.last_folder.clone().filter(|_| self.staged.is_some());
        self.browser.folder.clone().or(last).unwrap_or_else(|| backlot_assets::real_path(self.document().folder()))
    }

    fn browse(&mut self, folder: &Path) -> Outcome {
        let browser = &mut self.browser;
        (browser.folder, browser.opened, browser.scroll) = (Some(folder.into()), None, Scroll::default());
        (browser.search, browser.shows_clips) = Default::default();
        Ok(())
    }
}

fn draw(session: &mut Session, size: Vec2) -> Drawing {
    let (mut drawing, mut body, shelf) = (Drawing::default(), Rect::of_size(size), shelf::shelf(session));
    toolbar(session, &mut drawing, body.cut_top(BAR_HEIGHT));
    drawing.rect(body, palette::PANEL);
    heading(session, &mut drawing, body.cut_top(HEADING).inset(6.0, 4.0), &shelf.title);
    match (shelf.things.is_empty(), session.browser.shows_clips) {
        (false, _) => {}
        _ if !session.browser.search.is_empty() => drawing.empty_state(body, icon::SEARCH, "Nothing matches", ""),
        (_, true) => drawing.empty_state(
            body,
            icon::CLIP,
            "No clips",
            "Select an actor, or right-click\na model among the files.",
        ),
        (_, false) => drawing.empty_state(
            body,
            icon::FOLDER,
            "No models or sounds here",
            "Go to another folder,\nor drop files on the window.",
        ),
    }
    let columns = ((body.width() - 14.0) / LEAST_TILE_WIDTH).floor().max(1.0);
    let side = ((body.width() - 14.0) / columns).floor().clamp(40.0, 120.0);
    let (columns, tile) = (columns as usize, vec2(side, side + CAPTION - 4.0));
    session.browser.tiles.clear();
    session.browser.thumbnails.start_over();
    drawing.clip(Some(body));
    for (row, line) in session.browser.scroll.rows(body, shelf.things.len().div_ceil(columns), tile.y) {
        for (column, thing) in shelf.things.iter().skip(row * columns).take(columns).enumerate() {
            let rect = Rect::new(5.0 + column as f32 * tile.x, line.min.y, tile.x, tile.y);
            draw_tile(session, &mut drawing, thing, rect);
            session.browser.tiles.push((thing.clone(), rect.intersection(body)));
        }
    }
    session.browser.scroll.draw(&mut drawing);
    drawing.cursor = if session.carried().is_some() { Cursor::Grabbing } else { Cursor::Arrow };
    drawing
}

/// The switch between files and clips, and whose they are.
fn heading(session: &Session, drawing: &mut Drawing, mut rect: Rect, title: &Path) {
    for (label, shows_clips) in [("Files", false), ("Clips", true)] {
        let (button, is_on) = (rect.cut_left(46.0), session.browser.shows_clips == shows_clips);
        drawing.rounded(button.inset(1.0, 0.0), 4.0, if is_on { palette::SELECTED } else { palette::BAR });
        drawing.text(button, label, if is_on { palette::BRIGHT } else { palette::DIM }.text().sized(12.0).centered());
        drawing.button(
            button,
            "",
            Command::new(move |session| {
                let browser = &mut session.browser;
                (browser.shows_clips, browser.opened, browser.scroll) = (shows_clips, None, Scroll::default());
                Ok(())
            }),
        );
    }
    rect.cut_left(8.0);
    drawing.path(rect, title, palette::DIM.text().small());
}

fn toolbar(session: &Session, drawing: &mut Drawing, mut bar: Rect) {
    drawing.toolbar(session, bar, &[]);
    let (folder, is_in_model) = (session.browsed_folder(), session.browser.shows_clips);
    let up = Command::new(move |session| session.browse(folder.parent().filter(|_| !is_in_model).unwrap_or(&folder)));
    drawing.icon_button(bar.cut_left(32.0).inset(3.0, 3.0), icon::UP, palette::TEXT, "Up one folder", up);
    let go = Command::new(|session| {
        let (text, here) = (session.browsed_folder().display().to_string(), session.browsed_folder());
        let then = Answer::new(move |session, path: &str| match here.join(path.trim()) {
            folder if folder.is_dir() => session.browse(&backlot_assets::real_path(&folder)),
            _ => Err("There is no such folder".into()),
        });
        session.ask_text("Go to a folder", &text, then)
    });
    drawing.icon_button(bar.cut_right(32.0).inset(3.0, 3.0), icon::FOLDER, palette::TEXT, "Go to a folder", go);
    let field = bar.cut_top(BAR_HEIGHT - 1.0).inset(0.0, 3.0);
    let find = Command::new(move |session| {
        session
            .start_typing(Typing::search(field, session.browser.search.clone(), |session| &mut session.browser.search));
        Ok(())
    });
    drawing.search_field(field, &session.browser.search, find);
}

fn draw_tile(session: &mut Session, drawing: &mut Drawing, thing: &Thing, mut rect: Rect) {
    if session.browser.chosen.as_ref() == Some(thing) {
        drawing.rounded(rect, 4.0, palette::SELECTED);
    } else if session.pointer_in(Panel::Browser).is_some_and(|at| rect.contains(at)) {
        drawing.rounded(rect, 4.0, palette::HOVER);
    }
    let (icon, color, advice) = match thing {
        Thing::Folder(_) => (icon::FOLDER, palette::ACCENT, "Double-click to open"),
        Thing::Cargo(Cargo::Model(_)) => {
            (icon::SET, palette::DIM, "Drag into the viewport, or right-click for its clips")
        }
        Thing::Cargo(Cargo::Clip { .. }) => (icon::CLIP, palette::DIM, "Drag onto an actor or an actor's track"),
        Thing::Cargo(Cargo::Sound(_)) => (icon::SOUND, palette::of_table("sounds"), "Drag onto the timeline"),
        Thing::Cargo(Cargo::Cutscene(_)) => (icon::FILM, palette::of_table("cutscenes"), "Drag in to nest it"),
    };
    drawing.hint(rect, format!("{}\n{advice}", thing.name()));
    let mut caption = rect.cut_bottom(CAPTION).inset(2.0, 2.0);
    let lines = wrap(&thing.name(), 11.0, caption.width());
    for line in [lines.first().cloned().unwrap_or_default(), lines.into_iter().skip(1).collect()] {
        drawing.text(caption.cut_top(14.0), line, palette::TEXT.text().small().centered());
    }
    let picture = Rect { min: rect.min + 4.0, max: rect.max - vec2(4.0, 0.0) };
    drawing.rounded(picture, 3.0, palette::WELL);
    match session.browser.thumbnails.picture_of(thing) {
        Some(number) => drawing.picture(picture, number),
        None => icon.draw(drawing, picture.center().round(), 32.0, color),
    }
}

fn pointer(session: &mut Session, pointer: &Pointer) -> Outcome {
    let (at, is_carrying) = (pointer.position, session.carried().is_some());
    if session.browser.pressed.is_none() && session.browser.scroll.pointer(pointer) {
        return Ok(());
    }
    let browser = &mut session.browser;
    if let Motion::Press { .. } = pointer.motion {
        let under = browser.tiles.iter().find(|(_, rect)| rect.contains(at));
        browser.chosen = under.map(|(thing, _)| thing.clone());
    }
    if pointer.motion != Motion::Move {
        browser.pressed = (pointer.motion == Motion::Press { button: Button::Left, clicks: 1 }).then_some(at);
    }
    match (pointer.motion, browser.chosen.clone()) {
        (Motion::Press { clicks: 2, .. }, Some(Thing::Folder(folder))) => session.browse(&folder),
        (Motion::Press { button: Button::Right, .. }, Some(Thing::Cargo(cargo))) => {
            session.offer_menu(menu(cargo), None)
        }
        (Motion::Press { clicks: 2, .. }, Some(Thing::Cargo(cargo))) => session.add(&cargo),
        (Motion::Release(_), Some(Thing::Cargo(cargo))) if is_carrying => {
            match session.desk.panel_at(at + session.place_of(Panel::Browser).unwrap_or_default().min) {
                None | Some((Panel::Browser, _)) => Ok(()),
                Some((panel, position)) if session.offer(&cargo, panel, position)? => Ok(()),
                Some(_) => session.add(&cargo),
            }
        }
        _ => Ok(()),
    }
}

fn menu(cargo: Cargo) -> Vec<Item> {
    let with = |label, path: &PathBuf, run: fn(&mut Session, &Path) -> Outcome| {
        let path = path.clone();
        Item::new(label, move |session| run(session, &path))
    };
    let own = match &cargo {
        Cargo::Model(path) => {
            return vec![
                with("Add as a set", path, |session, path| session.add_set(path, None)).icon(icon::SET),
                with("Add as an actor", path, |session, path| session.add_actor(path, None)).icon(icon::ACTOR),
                with("Show its clips", path, open_model).icon(icon::CLIP),
            ];
        }
        Cargo::Cutscene(path) => Some(with("Open", path, Session::open_file)),
        _ => None,
    };
    [Item::new("Add at the playhead", move |session| session.add(&cargo))].into_iter().chain(own).collect()
}

fn open_model(session: &mut Session, path: &Path) -> Outcome {
    if session.model(path)?.clips.is_empty() {
        return Err(format!("{} has no clips", name_of(path)).into());
    }
    let browser = &mut session.browser;
    (browser.shows_clips, browser.opened, browser.scroll) = (true, Some(path.into()), Scroll::default());
    Ok(())
}
