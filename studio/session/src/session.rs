//! Everything that the studio knows.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use backlot_assets::Model;
use backlot_authoring::{Address, Compiler, Document, History, Problem};
use backlot_timeline::{Cutscene, Frame, FrameRate, Time, Transport};
use glam::Vec3;

use crate::desk::Desk;
use crate::panel::Pointing;
use crate::storage::Storage;
use crate::{Keymap, Outcome, Refusal, Request};

/// A notice stays at least this long, whatever the user does.
const READING_TIME: Duration = Duration::from_secs(5);

pub struct Session {
    pub(crate) history: History,
    pub(crate) compiler: Compiler,
    pub(crate) cutscene: Option<Arc<Cutscene>>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) shader_faults: Vec<(Arc<backlot_timeline::treatment::ShaderText>, String)>,
    pub(crate) supervision: crate::problems::supervision::Supervision,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) frame: Frame,
    pub(crate) transport: Transport,
    pub(crate) selection: Vec<Address>,
    pub(crate) auto_key: bool,
    pub(crate) keymap: Keymap,
    pub(crate) pointing: Pointing,
    pub(crate) viewport: crate::viewport::Viewport,
    pub(crate) timeline: crate::tracks::Timeline,
    pub(crate) curves: crate::curves::Curves,
    pub(crate) desk: Desk,
    pub(crate) storage: Storage,
    /// Where a file was last chosen.
    pub(crate) last_folder: Option<PathBuf>,
    pub(crate) clipboard: Vec<crate::editing::clipboard::Clipping>,
    pub(crate) outliner: crate::outliner::Outliner,
    pub(crate) inspector: crate::inspector::Inspector,
    pub(crate) browser: crate::browser::Browser,
    pub(crate) problem_scroll: crate::canvas::Scroll,
    pub(crate) event_log: crate::event_log::EventLog,
    pub(crate) orders: crate::jobs::Orders,
    pub(crate) job: Option<crate::jobs::Job>,
    pub(crate) staged: Option<crate::adding::staging::Staged>,
    /// Hundredths of the bounce light that is being baked.
    pub(crate) baked: Option<u8>,
    notice: Option<Notice>,
    requests: VecDeque<Request>,
    revision: u64,
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_refusal: bool,
    since: Instant,
}

impl Session {
    pub fn new(document: Document, compiler: Compiler) -> Self {
        let mut session = Self {
            storage: Storage::of(&document),
            desk: Desk::default(),
            last_folder: None,
            history: History::new(document),
            compiler,
            cutscene: None,
            problems: Vec::new(),
            shader_faults: Vec::new(),
            supervision: Default::default(),
            files: Vec::new(),
            frame: Frame::default(),
            transport: Transport::default(),
            selection: Vec::new(),
            auto_key: false,
            baked: None,
            keymap: Keymap::default(),
            pointing: Pointing::default(),
            viewport: Default::default(),
            timeline: Default::default(),
            curves: Default::default(),
            clipboard: Default::default(),
            outliner: Default::default(),
            inspector: Default::default(),
            browser: Default::default(),
            problem_scroll: Default::default(),
            event_log: Default::default(),
            orders: Default::default(),
            job: None,
            staged: None,
            notice: None,
            requests: VecDeque::new(),
            revision: 0,
        };
        session.recompile();
        session
    }

    /// Puts the panels back as they start, for another document.
    pub(crate) fn forget_views(&mut self) {
        (self.selection, self.staged) = Default::default();
        (self.outliner, self.inspector, self.browser, self.event_log, self.orders) = Default::default();
        (self.viewport, self.timeline, self.curves) = Default::default();
    }

    /// With the gesture under way, if there is one.
    pub fn document(&self) -> &Document {
        self.history.document()
    }

    /// The last one that compiled. Each compilation makes a new `Arc`.
    pub fn cutscene(&self) -> Option<&Arc<Cutscene>> {
        self.cutscene.as_ref()
    }

    /// [`Self::cutscene`] at the playhead.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Where the middle of an actor or a set is at the playhead.
    pub(crate) fn middle_of(&self, role: &str) -> Option<Vec3> {
        let (role, frame) = self.cutscene()?.roles().iter().zip(&self.frame.roles).find(|(it, _)| it.name() == role)?;
        Some(frame.transform.transform_point(role.middle()))
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The files that the preview is made from, the document's own first.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// As [`Self::files`], with those of muted tracks and of the languages that are not in view.
    pub(crate) fn all_files(&mut self) -> Vec<PathBuf> {
        self.compiler.compile(self.history.document()).files
    }

    pub fn frame_rate(&self) -> FrameRate {
        self.document().frame_rate()
    }

    pub fn duration(&self) -> Time {
        let written = self.document().time(&Address::default().key("duration")).filter(|time| *time > Time::ZERO);
        written.or(self.cutscene().map(|cutscene| cutscene.duration())).unwrap_or(Time::from_seconds(10.0))
    }

    /// A model, read once. A relative path starts at the document's folder, as a role's does.
    pub fn model(&mut self, path: impl AsRef<Path>) -> Result<Arc<Model>, String> {
        let path = self.document().folder().join(path);
        self.compiler.model(path)
    }

    pub(crate) fn loaded_model(&self, path: &Path) -> Option<Arc<Model>> {
        self.compiler.loaded_model(path)
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// Goes up whenever a panel may look different, other than by the pointer's hovering over it.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Says that the panels should be drawn again. Actions, clicks and drags do so by themselves.
    pub fn touch(&mut self) {
        self.revision += 1;
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// Puts a line in the status bar.
    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_refusal: false, since: Instant::now() });
        self.touch();
    }

    /// Shows in the status bar how much of the bounce light is baked, until that is `None`.
    pub fn show_baking(&mut self, share: Option<f32>) {
        let baked = share.map(|share| (share * 100.0) as u8);
        if std::mem::replace(&mut self.baked, baked) != baked {
            self.touch();
        }
    }

    /// Puts a refusal in the status bar.
    pub fn report(&mut self, outcome: Outcome) {
        if let Err(Refusal(text)) = outcome {
            self.notice = Some(Notice { text, is_refusal: true, since: Instant::now() });
        }
        self.touch();
    }

    /// The user has gone on to something else.
    pub(crate) fn retire_notice(&mut self) {
        self.notice.take_if(|notice| notice.since.elapsed() > READING_TIME);
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    /// The oldest request that the window has not seen.
    pub fn take_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }
}
