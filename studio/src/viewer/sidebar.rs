//! The viewer's controls, as one scrolling column.

use backlot_assets::Report;
use backlot_session::canvas::{Button, Drawing, Motion, Pointer, ROW_HEIGHT, Rect, Scroll, icon, palette};
use clap::ValueEnum;
use glam::{Vec2, vec2};

use super::{Lighting, Stand, Surface};

pub const WIDTH: f32 = 290.0;
const MARGIN: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Surface(Surface),
    Lighting(Lighting),
    Clip(Option<usize>),
    PlayOrPause,
    Time,
    /// A node, and a morph of its mesh.
    Morph(usize, usize),
}

pub struct Sidebar {
    pub is_playing: bool,
    report: Report,
    scroll: Scroll,
    /// As last drawn.
    controls: Vec<(Rect, Control)>,
    pointer: Vec2,
    held: Option<(Rect, Control)>,
}

/// Lays rows out from the top down.
struct Column<'a> {
    drawing: Drawing,
    rest: Rect,
    sidebar: &'a mut Sidebar,
}

impl Sidebar {
    pub fn new(stand: &Stand) -> Self {
        let (report, is_playing) = (stand.model.report(), stand.clip.is_some());
        Self { is_playing, report, scroll: Scroll::default(), controls: Vec::new(), pointer: Vec2::NAN, held: None }
    }

    /// For a model that has been read again.
    pub fn describe(&mut self, stand: &Stand) {
        (self.report, self.held) = (stand.model.report(), None);
        self.controls.clear();
    }

    pub fn draw(&mut self, stand: &Stand, place: Rect) -> Drawing {
        let (_, height) = self.column(stand, place, 0.0);
        let top = self.scroll.fit(place, height);
        let (mut drawing, _) = self.column(stand, place, top);
        self.scroll.draw(&mut drawing);
        drawing
    }

    pub fn pointer(&mut self, stand: &mut Stand, pointer: &Pointer) {
        self.pointer = if pointer.motion == Motion::Leave { Vec2::NAN } else { pointer.position };
        if self.held.is_none() && self.scroll.pointer(pointer) {
            return;
        }
        match pointer.motion {
            Motion::Press { button: Button::Left, .. } => {
                self.held = self.controls.iter().find(|(rect, _)| rect.contains(pointer.position)).copied();
            }
            Motion::Move if matches!(self.held, Some((_, Control::Time | Control::Morph(..)))) => {}
            Motion::Release(_) | Motion::Cancel => return self.held = None,
            _ => return,
        }
        let Some((rect, control)) = self.held else { return };
        let share = ((pointer.position.x - rect.min.x) / rect.width()).clamp(0.0, 1.0);
        match control {
            Control::Surface(surface) => stand.surface = surface,
            Control::Lighting(lighting) => stand.lighting = lighting,
            Control::Clip(clip) => {
                (stand.clip, stand.seconds, self.is_playing) = (clip, 0.0, clip.is_some());
                stand.morphs.clear();
            }
            Control::PlayOrPause => self.is_playing = !self.is_playing,
            Control::Time => (stand.seconds, self.is_playing) = (share * stand.clip_length(), false),
            Control::Morph(node, morph) => drop(stand.morphs.insert((node, morph), share)),
        }
    }

    /// With its height.
    fn column(&mut self, stand: &Stand, place: Rect, top: f32) -> (Drawing, f32) {
        self.controls.clear();
        let rest = Rect::new(place.min.x + MARGIN, top, place.width() - 2.0 * MARGIN, 1e6);
        let mut column = Column { drawing: Drawing::default(), rest, sidebar: self };
        column.drawing.rect(place, palette::PANEL);
        column.statistics();
        column.choices("Show", stand.surface, Control::Surface);
        column.choices("Lighting", stand.lighting, Control::Lighting);
        column.morphs(stand);
        column.clips(stand);
        let height = column.rest.min.y - top + MARGIN;
        (column.drawing, height)
    }
}

impl Column<'_> {
    fn heading(&mut self, title: &str) {
        self.rest.cut_top(8.0);
        self.drawing.text(self.rest.cut_top(ROW_HEIGHT), title, palette::BRIGHT.text().bold());
    }

    fn control(&mut self, rect: Rect, control: Control) {
        if rect.contains(self.sidebar.pointer) {
            self.drawing.rounded(rect, 4.0, palette::HOVER);
        }
        self.sidebar.controls.push((rect, control));
    }

    fn statistics(&mut self) {
        self.heading("Model");
        let report = &self.sidebar.report;
        let size = report.bounds.map_or("none".into(), |bounds| {
            let (size, decimals) =
                (bounds.size(), (2.0 - bounds.size().max_element().log10().floor()).clamp(0.0, 6.0) as usize);
            format!("{:.decimals$} × {:.decimals$} × {:.decimals$} m", size.x, size.y, size.z)
        });
        for (label, value) in [
            ("Size", size),
            ("Triangles, vertices", format!("{}, {}", report.triangles, report.vertices)),
            ("Nodes, joints", format!("{}, {}", report.nodes.len(), report.joints.len())),
            ("Materials, images", format!("{}, {}", report.materials.len(), report.images.len())),
            ("Lights, cameras", format!("{}, {}", report.lights.len(), report.cameras.len())),
        ] {
            let row = self.rest.cut_top(20.0);
            self.drawing.text(row, label, palette::DIM);
            self.drawing.text(row, value, palette::TEXT.text().right());
        }
        for warning in &report.warnings {
            let lines = backlot_session::canvas::wrap(warning, 12.0, self.rest.width()).len();
            self.rest.cut_top(4.0);
            self.drawing.paragraph(
                self.rest.cut_top(17.0 * lines as f32),
                warning,
                palette::WARNING.text().sized(12.0),
            );
        }
    }

    fn choices<T: ValueEnum + Copy + PartialEq>(&mut self, title: &str, chosen: T, control: fn(T) -> Control) {
        self.heading(title);
        for row in T::value_variants().chunks(3) {
            let mut line = self.rest.cut_top(ROW_HEIGHT + 4.0);
            for &choice in row {
                let rect = line.cut_left((self.rest.width() / 3.0).floor()).inset(2.0, 2.0);
                let name =
                    choice.to_possible_value().map(|value| value.get_name().replace('-', " ")).unwrap_or_default();
                self.drawing.rounded(rect, 4.0, if choice == chosen { palette::PRIMARY } else { palette::CONTROL });
                self.drawing.text(rect, name[..1].to_uppercase() + &name[1..], palette::BRIGHT.text().centered());
                self.control(rect, control(choice));
            }
        }
    }

    fn slider(&mut self, rect: Rect, share: f32, label: &str, value: String, control: Control) {
        let mut rect = rect.inset(2.0, 2.0);
        self.drawing.well(rect, false);
        self.drawing.rounded(
            Rect::new(rect.min.x, rect.min.y, rect.width() * share.clamp(0.0, 1.0), rect.height()),
            3.0,
            palette::SELECTED,
        );
        self.control(rect, control);
        rect = rect.inset(6.0, 0.0);
        self.drawing.text(rect.cut_right(48.0), value, palette::TEXT.text().right());
        self.drawing.text(rect, label, palette::TEXT);
    }

    fn morphs(&mut self, stand: &Stand) {
        if self.sidebar.report.morphs.is_empty() {
            return;
        }
        self.heading("Morphs");
        for (node, weights) in stand.pose().morph_weights.iter().enumerate() {
            let names = stand.model.nodes[node].mesh.into_iter().flat_map(|mesh| &stand.model.meshes[mesh].morph_names);
            for (morph, (name, &weight)) in names.zip(weights).enumerate() {
                let row = self.rest.cut_top(ROW_HEIGHT + 2.0);
                self.slider(row, weight, name, format!("{weight:.2}"), Control::Morph(node, morph));
            }
        }
    }

    fn clips(&mut self, stand: &Stand) {
        let clips = &stand.model.clips;
        self.heading("Clips");
        if clips.is_empty() {
            return self.drawing.text(self.rest.cut_top(ROW_HEIGHT), "This file has none.", palette::DIM);
        }
        let mut transport = self.rest.cut_top(ROW_HEIGHT + 6.0);
        let button = transport.cut_left(30.0).inset(2.0, 2.0);
        let color = if stand.clip.is_some() { palette::BRIGHT } else { palette::DISABLED };
        self.drawing.icon(if self.sidebar.is_playing { icon::PAUSE } else { icon::PLAY }, button.center(), color);
        self.control(button, Control::PlayOrPause);
        let name = stand.clip.map_or("", |clip| &clips[clip].name);
        self.slider(
            transport,
            stand.seconds / stand.clip_length().max(1e-6),
            name,
            format!("{:.2} s", stand.seconds),
            Control::Time,
        );

        for clip in [None].into_iter().chain((0..clips.len()).map(Some)) {
            let row = self.rest.cut_top(ROW_HEIGHT);
            if clip == stand.clip {
                self.drawing.rounded(row, 4.0, palette::SELECTED);
            }
            self.control(row, Control::Clip(clip));
            let mut row = Rect { min: row.min + vec2(8.0, 0.0), max: row.max - vec2(8.0, 0.0) };
            let length = clip.map(|clip| format!("{:.2} s", clips[clip].duration)).unwrap_or_default();
            self.drawing.text(row.cut_right(56.0), length, palette::DIM.text().right());
            self.drawing.text(row, clip.map_or("Rest pose", |clip| &clips[clip].name), palette::TEXT);
        }
    }
}
