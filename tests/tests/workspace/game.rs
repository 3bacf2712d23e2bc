//! The examples, in Fyrox's own executor and renderer.

use std::path::Path;
use std::process::{Command, Stdio};

use backlot_authoring::{DEFAULT_TOLERANCE, export};
use backlot_tests::shapes::{card, matte, model, save};
use backlot_tests::{Picture, Running, Screen, demo, eventually, srgb};
use glam::Vec3;
use tempfile::TempDir;

const ALBEDO: Vec3 = Vec3::new(0.6, 0.3, 0.1);
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../player/examples");

struct Game {
    process: Running,
    screen: Screen,
    folder: TempDir,
}

impl Game {
    /// `fill` is given the game's `data` folder.
    fn start(name: &str, fill: impl FnOnce(&Path)) -> Self {
        let (screen, folder) = (Screen::new(320, 240), tempfile::tempdir().unwrap());
        std::fs::create_dir(folder.path().join("data")).unwrap();
        fill(&folder.path().join("data"));
        let mut command = Command::new(env!("CARGO_BIN_EXE_example-games"));
        command.arg(name).current_dir(folder.path()).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.stdout(std::fs::File::create(folder.path().join("log")).unwrap()).stderr(Stdio::null());
        Self { process: Running::start(screen.show(&mut command)), screen, folder }
    }

    /// Gives its window the keyboard, and the screen's size.
    fn enter(self, title: &str) -> Self {
        self.screen.focus(title);
        self.screen.xdotool("getwindowfocus -f windowsize 320 240");
        self
    }

    fn log(&self, prefix: &str) -> Vec<String> {
        let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap();
        log.lines().filter_map(|line| line.strip_prefix(prefix)).map(String::from).collect()
    }

    #[track_caller]
    fn hold_until(&self, key: &str, line: &str) {
        self.screen.xdotool(&format!("keydown {key}"));
        self.wait_for(line);
        self.screen.xdotool(&format!("keyup {key}"));
    }

    #[track_caller]
    fn wait_for(&self, line: &str) {
        eventually(line, || self.log("gate: ").iter().any(|said| said == line).then_some(()));
    }

    #[track_caller]
    fn picture(&self, is_ready: impl Fn(&Picture) -> bool) -> Picture {
        eventually("the card is lit", || Some(self.screen.grab()).filter(&is_ready))
    }
}

/// A card that faces a sun of pi lux fills the left of the picture.
fn card_game(name: &str, seconds: f32) -> Game {
    let source = format!(
        r##"format = 1
        fps = 30
        duration = {seconds}
        sets.card.model = "card.glb"
        cameras.main.position = [0, 0, 4]
        lights.sun = {{ kind = "sun", intensity = 3.14159, position = [0, 0, 1], aim = [0, 0, 0] }}
        lines = [{{ at = 0, length = "end", text = "HHHH" }}]
        subtitles = {{ color = "#ff00ff", size = 0.1, margin = 0.6 }}
        events = [{{ at = 0, name = "first" }}, {{ at = 0.2, name = "second", payload = {{ n = 2 }} }}]"##
    );
    Game::start(name, |data| {
        let mut card = card(Vec3::NEG_X * 5.0, 10.0);
        card.normals = vec![Vec3::Z; 4];
        save(model([(card, matte(ALBEDO))]), &data.join("card.glb"));
        std::fs::rename(crate::write_export(data, &source), data.join("intro.cut")).unwrap();
    })
}

/// Below its knee, Khronos PBR Neutral takes 0.04 off each channel.
fn has_lit_card(picture: &Picture, within: f32) -> bool {
    picture.at(0.25, 0.5).abs_diff_eq((ALBEDO - 0.04).map(srgb), within) && picture.at(0.75, 0.25) == Vec3::ZERO
}

#[test]
fn the_guides_program_shows_the_studios_picture_and_is_skipped_by_holding_escape() {
    let mut game = card_game("minimal", 600.0).enter("Fyrox");
    game.picture(|picture| has_lit_card(picture, 0.01));
    game.screen.xdotool("keydown Escape");
    assert_eq!(game.process.end(), Some(0));
}

#[test]
fn the_guides_program_gets_each_event_once_and_learns_of_the_end() {
    let mut game = card_game("minimal", 0.4);
    assert_eq!(game.process.end(), Some(0));
    assert_eq!(game.log("event: "), ["first", "second n=2"]);
}

#[test]
fn the_guide_prints_that_program_whole() {
    let read = |file: &str| std::fs::read_to_string(Path::new(EXAMPLES).join(file)).unwrap();
    assert!(read("../../docs/game.md").contains(&format!("```rust\n{}```", read("minimal.rs"))));
}

#[test]
fn our_shading_draws_what_fyroxs_loader_read_and_the_meter_is_over_it() {
    let game = card_game("shaded", 600.0).enter("Fyrox");
    // That loader gives every material highlights.
    let picture = game.picture(|picture| has_lit_card(picture, 0.06));
    let [filled, empty] = [Vec3::Y, Vec3::Z].map(|color| picture.centroid(|pixel| pixel.abs_diff_eq(color, 0.1)));
    // The halves of a ring 64 pixels wide, 32 from the bottom right corner.
    assert!(
        filled.abs_diff_eq([272.0, 176.0].into(), 2.0) && empty.abs_diff_eq([240.0, 176.0].into(), 2.0),
        "{filled} {empty}"
    );
}

#[test]
fn stock_shading_shows_the_set_in_its_own_colours() {
    let game = card_game("stock", 600.0).enter("Fyrox");
    let is_orange = |color: Vec3| color.x > 0.3 && color.x > color.y + 0.05 && color.y > color.z + 0.05;
    game.picture(|picture| is_orange(picture.at(0.25, 0.5)) && !is_orange(picture.at(0.75, 0.25)));
}

#[test]
fn subtitles_are_drawn_over_either_shading() {
    for name in ["shaded", "stock"] {
        // The letters stand in the middle, half a row above the margin.
        let letters = |picture: &Picture| picture.centroid(|pixel| pixel.abs_diff_eq(Vec3::new(1.0, 0.0, 1.0), 0.2));
        card_game(name, 600.0)
            .enter("Fyrox")
            .picture(|picture| letters(picture).abs_diff_eq([160.0, 73.0].into(), 4.0));
    }
}

/// Walked up to the hold.
fn at_the_gate() -> Game {
    let example = Path::new(EXAMPLES).join("gate");
    let game = Game::start("gate", |data| {
        for file in
            [demo("courtyard.glb"), demo("fox.glb"), example.join("portcullis.obj"), example.join("portcullis.mtl")]
        {
            std::fs::copy(&file, data.join(file.file_name().unwrap())).unwrap();
        }
        let cutscene = crate::compile(&example, &std::fs::read_to_string(example.join("gate.cut.toml")).unwrap());
        std::fs::write(data.join("gate.cut"), export(&cutscene, &example, data, DEFAULT_TOLERANCE).unwrap().bytes)
            .unwrap();
    });
    let game = game.enter("Fyrox|gate");
    game.wait_for("ready");
    game.hold_until("w", "started");
    game.wait_for("waiting on spell");
    game
}

/// The gate's collider would stop a hero who found it shut.
fn walk_out(mut game: Game) -> Vec<String> {
    game.hold_until("Up", "outside");
    assert_eq!(game.process.end(), Some(0));
    game.log("gate: ").split_off(3)
}

#[test]
fn the_gate_is_open_after_watching() {
    let game = at_the_gate();
    game.hold_until("space", "Completed");
    // Fyrox logs each shader that it links, and the rehearsal has left none for the cutscene.
    let log = game.log("").join("\n");
    let (before, during) = log.split_once("gate: started").unwrap();
    assert!(before.contains("Backlot surface linked") && !during.contains(" linked"), "{during}");
    assert!(!log.contains("uniform block") && !log.contains("uninitialized"), "our shaders are quiet: {log}");
    assert_eq!(walk_out(game), ["event rumble strength=0.6", "event gate_opened by=\"fox\"", "Completed", "outside"]);
}

#[test]
fn the_gate_is_open_after_skipping() {
    let game = at_the_gate();
    game.hold_until("Escape", "Skipped");
    assert_eq!(walk_out(game), ["event gate_opened by=\"fox\"", "Skipped", "outside"]);
}
