//! The manual's fragments of a game, inside functions that compile. The whole program is run in `game.rs`.

#![expect(dead_code, reason = "the fragments only have to compile")]

use backlot_player::glam::Vec3;
use backlot_player::{
    Buttons, CueKind, Cues, Error, Library, Player, Reel, Rehearsal, Shading, SkipMeter, Speakers, Staging, Time,
    Tripwire,
};
use fyrox::core::pool::Handle;
use fyrox::gui::UserInterface;
use fyrox::plugin::PluginContext;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use gilrs::{Button, Gamepad};

fn roles(reel: Reel, [level, hero, sun]: [Handle<Node>; 3], scene: &mut Scene) -> Result<(), Error> {
    let staging = Staging::default().bind("level", level).bind("hero", hero).dim(sun);
    let mut player = Player::start(&reel, &staging, &mut scene.graph)?;
    player.pause();
    Ok(())
}

fn rehearse(reel: Reel, staging: Staging, shading: Shading, graph: &mut Graph) -> Result<bool, Error> {
    let mut player = Player::start(&reel, &staging, graph)?;
    player.set_shading(&shading);
    let mut rehearsal = Rehearsal::new(player);
    let is_ready = rehearsal.step(graph).is_none();
    Ok(is_ready)
}

fn triggers(reel: Reel, staging: Staging, hero: Handle<Node>, graph: &mut Graph) -> Result<Option<Player>, Error> {
    let (mut tripwire, mut player) = (Tripwire::default(), None);
    if tripwire.step(reel.cutscene(), graph[hero].global_position()).is_some() {
        player = Some(Player::start(&reel, &staging, graph)?);
    }
    Ok(player)
}

fn skip(player: &mut Player, gamepad: Gamepad, context: &PluginContext, meter: &mut SkipMeter, ui: &mut UserInterface) {
    let pad = Buttons::new(gamepad.is_pressed(Button::East), gamepad.is_pressed(Button::South));
    player.set_buttons(Buttons::of_keyboard(context.input_state) | pad);
    meter.show(player.skip_progress(), ui);
}

fn sound(player: &Player) -> Result<Reel, Error> {
    let mut library = Library::default();
    library.set_language("de");
    let reel = library.open("cutscenes/intro.cut")?;
    let mut speakers = Speakers::open()?;
    speakers.set_bus_gain("music", 0.5);
    player.sound(&mut speakers);
    Ok(reel)
}

trait Audio {
    fn play(&mut self, sound: usize, file: &str, position: Time, gain: f32, loops: bool);
    fn stop(&mut self, sound: usize);
    fn adjust(&mut self, sound: usize, gain: f32, pan: f32, location: Option<Vec3>);
}

fn own_audio(player: &Player, mut cues: Cues, dt: f32, audio: &mut dyn Audio) {
    for cue in player.cues(&mut cues, dt) {
        let sound = &player.cutscene().sounds()[cue.sound];
        match cue.kind {
            CueKind::Start => audio.play(cue.sound, &sound.file, cue.position, cue.gain, sound.loops),
            CueKind::Stop => audio.stop(cue.sound),
            _ => audio.adjust(cue.sound, cue.gain, cue.pan, cue.location),
        }
    }
}

/// Without comments or white space.
fn code(text: &str) -> String {
    text.lines().filter_map(|line| line.split("//").next()).flat_map(str::split_whitespace).collect()
}

#[test]
fn every_fragment_of_rust_in_the_guides_for_games_is_compiled() {
    let compiled = code(concat!(include_str!("guide.rs"), include_str!("../../../player/examples/minimal.rs")));
    for page in [include_str!("../../../docs/game.md"), include_str!("../../../docs/dialogue.md")] {
        let fragments: Vec<_> = page.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(fragments.len() > 1);
        fragments.into_iter().for_each(|fragment| assert!(compiled.contains(&code(fragment)), "{fragment}"));
    }
}
