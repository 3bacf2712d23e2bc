//! `backlot play`.

use std::path::PathBuf;
use std::time::Duration;

use backlot_player::{Player, Signal, Speakers};
use backlot_timeline::Time;
use fyrox::dpi::LogicalSize;
use fyrox::event::{ElementState, KeyEvent, WindowEvent};
use fyrox::keyboard::{Key, NamedKey};
use fyrox::scene::Scene;
use fyrox::window::WindowAttributes;

use crate::failure::Failure;
use crate::flags::{LanguageFlag, Quality, Size};
use crate::graphics::window::{self, App, Next};
use crate::graphics::{Display, Graphics, settle};
use crate::messages;
use crate::project::Project;
use crate::watch::Watch;

pub const KEYS: &str = "Space pauses or goes on from a hold, and the arrows move by a second.\n\
                        Home starts again, End skips and Escape closes.\n\
                        Events are printed as they fire. Files that change are reloaded.";

#[derive(clap::Args)]
pub struct Arguments {
    /// A source (.cut.toml), an export (.cut) or a pack (.zip)
    file: PathBuf,
    /// Start again at the end, instead of closing
    #[arg(long = "loop")]
    looping: bool,
    /// The window's size [default: 1280 wide, at the cutscene's aspect]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How well to draw; `final` plays as `preview`
    #[arg(long, value_enum, default_value_t)]
    quality: Quality,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let mut project = Project::new(&arguments.file).in_language(arguments.language.tag);
    project.bounces = arguments.quality != Quality::Draft;
    let cutscene = project.cutscene()?;
    let size = arguments.size.unwrap_or_else(|| Size::at_aspect_of(&cutscene, 1280)).0;
    let reel = project.reel(cutscene)?;
    let attributes = WindowAttributes::default()
        .with_title(format!("{} - Backlot player", arguments.file.file_name().unwrap_or_default().display()))
        .with_inner_size(LogicalSize::new(size.x, size.y));
    window::run(&Display::visible()?, attributes, |_, waker| {
        let mut scene = Scene::new();
        let mut player = Player::new(reel, &mut scene.graph);
        player.set_loop(arguments.looping.then_some(Time::ZERO..Time::LIMIT));
        let mut watch = Watch::new(move || waker.wake());
        watch.add(project.files());
        let speakers = if player.reel().soundtrack().is_empty() { None } else { open_speakers() };
        Ok(Screening { project, scene, player, speakers, watch, quality: arguments.quality, state: State::Opening })
    })
}

/// Says in one line when there are none.
fn open_speakers() -> Option<Speakers> {
    Speakers::open().map_err(|error| messages::note(format!("note: {error}; playing without sound"))).ok()
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The first picture compiles the shaders, so the clock waits for it.
    Opening,
    /// Play at the next update, whose elapsed time was spent waiting.
    Starting,
    Changed,
    Shown,
    Closing,
}

struct Screening {
    project: Project,
    scene: Scene,
    player: Player,
    speakers: Option<Speakers>,
    watch: Watch,
    quality: Quality,
    state: State,
}

impl Screening {
    fn press(&mut self, key: NamedKey) -> State {
        let (time, second) = (self.player.transport().time(), Time::from_seconds(1.0));
        match key {
            NamedKey::Escape => return State::Closing,
            NamedKey::Space if !self.player.transport().is_playing() => return State::Starting,
            NamedKey::Space | NamedKey::Enter if self.player.hold().is_some() => self.player.release(),
            NamedKey::Space => self.player.pause(),
            NamedKey::ArrowLeft => self.player.seek(time - second),
            NamedKey::ArrowRight => self.player.seek(time + second),
            NamedKey::Home => self.player.seek(Time::ZERO),
            NamedKey::End => self.player.skip(),
            _ => return self.state,
        }
        State::Changed
    }

    /// After a failure the last good version plays on.
    fn reload(&mut self) -> bool {
        let changed = self.watch.changes();
        if changed.is_empty() {
            return false;
        }
        changed.iter().for_each(|file| self.project.forget(file));
        match self.project.cutscene().and_then(|cutscene| self.project.reel(cutscene)) {
            Ok(reel) => {
                self.player.replace(reel, &mut self.scene.graph);
                messages::note(format!("Reloaded {}", self.project.path().display()));
            }
            Err(failure) => failure.print(),
        }
        self.watch.add(self.project.files());
        true
    }
}

impl App for Screening {
    fn event(&mut self, _: &mut Graphics, event: &WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.state = State::Closing,
            WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key: Key::Named(key), state: ElementState::Pressed, repeat, .. },
                ..
            } if self.state != State::Closing && !(*repeat && *key == NamedKey::Space) => self.state = self.press(*key),
            _ => {}
        }
    }

    fn update(&mut self, graphics: &mut Graphics, elapsed: Duration) -> Result<Next, Failure> {
        let reloaded = self.reload();
        if reloaded || self.state == State::Opening {
            crate::shaders::require_compiled(graphics, self.player.cutscene())
                .unwrap_or_else(|failure| failure.print());
        }
        self.player.update(elapsed.as_secs_f32(), &mut self.scene.graph);
        self.player.signals().try_for_each(print)?;
        if self.state == State::Starting {
            self.player.play();
            self.state = State::Changed;
        }
        if let Some(speakers) = &mut self.speakers {
            self.player.sound(speakers);
        }
        let transport = self.player.transport();
        Ok(match self.state {
            _ if self.player.is_finished() => Next::Close,
            State::Closing => Next::Close,
            State::Shown if !transport.is_playing() && !reloaded => Next::Sleep(self.watch.due()),
            _ => Next::Draw,
        })
    }

    fn draw(&mut self, graphics: &mut Graphics) -> Result<(), Failure> {
        settle(&mut self.scene);
        let (target, viewport) = (graphics.server.back_buffer(), graphics.viewport());
        let (pipeline, mut gpu) = graphics.parts();
        pipeline.draw(&mut gpu, &self.scene, &self.quality.applied_to(self.player.setup()), &target, viewport)?;
        match self.state {
            State::Opening => self.state = State::Starting,
            State::Changed => self.state = State::Shown,
            _ => {}
        }
        Ok(())
    }
}

fn print(signal: Signal) -> Result<(), Failure> {
    match signal {
        Signal::Event(event) => return messages::results(|out| writeln!(out, "{:.3}s {event}", event.at.seconds())),
        Signal::Hold(hold) => messages::note(format!("Waiting on the hold at {}: Space goes on", hold.at)),
        _ => {}
    }
    Ok(())
}
