//! Writes a plan down as a commented source.

use glam::{Quat, Vec3};

use super::Listed;
use super::casting::Figure;
use super::staging::{PUSH, Plan, Setup};
use crate::document::number_text;
use crate::document::print::{key_text, quoted};
use crate::schema::FORMAT;

const DURATION: &str = "6s";
/// What the key light puts on the actors. With π, white is exactly white.
const LUX: f32 = 3.0;
/// Metres: the least that a camera's `near` may be.
const NEAREST: f32 = 0.0001;
const MOST_CLIPS_NAMED: usize = 4;

const NO_SETS: &str = r#"
# A set is a level or a prop. Take the # off these lines and name a model.
# [sets.level]
# model = "level.glb"
"#;

const NO_ACTORS: &str = r#"
# An actor is a model that moves and plays clips. `backlot inspect hero.glb` lists them.
# [actors.hero]
# model = "hero.glb"
# position = [0, 0, 0]
# clips = [{ at = "0s", clip = "Idle", length = "6s" }]
"#;

const ENDING: &str = r#"
[sky]
kind = "gradient"

[look]
exposure = 0  # in stops: 1 is twice as bright

# Each shot lasts until the next. Add a camera and a shot to make a cut; `blend = "1s"` eases into it.
[[shots]]
at = "0s"
camera = "main"

# [[sounds]]
# at = "1s"
# file = "hello.wav"

# An event tells the game that something happened. An essential one also fires when the scene is skipped.
# [[events]]
# at = "5s"
# name = "open_gate"
# essential = true
"#;

pub(super) fn write(file_name: &str, sets: &[Listed], actors: &[Listed], plan: &Plan) -> String {
    let distance = plan.setup.camera.distance(plan.setup.aim);
    let pen = Pen { decimals: 3 - distance.log10().ceil() as i32 };
    let mut text = format!(
        "# Watch this with `backlot play {name}`, and look for mistakes with `backlot check {name}`.\n\
         # Distances are metres, angles are degrees and +Y is up. A time is \"2.5s\", \"48f\" or \"00:00:02:12\".\n\
         format = {FORMAT}\nfps = 30\nduration = \"{DURATION}\"\n",
        name = in_comment(file_name),
    );
    for set in sets {
        text += &format!("\n[sets.{}]\nmodel = {}\n", key_text(&set.name), quoted(&set.path));
    }
    text += if sets.is_empty() { NO_SETS } else { "" };
    for ((actor, figure), mark) in actors.iter().zip(&plan.figures).zip(&plan.setup.marks) {
        text += &pen.actor(actor, figure, *mark, plan.setup.yaw);
    }
    text += if actors.is_empty() { NO_ACTORS } else { "" };
    text + &pen.camera(plan, actors.first()) + &pen.lights(plan) + ENDING
}

/// Rounds places to suit the size of the scene.
struct Pen {
    decimals: i32,
}

impl Pen {
    fn point(&self, point: Vec3) -> String {
        format!("[{}]", point.to_array().map(|number| rounded(number, self.decimals)).join(", "))
    }

    fn actor(&self, actor: &Listed, figure: &Figure, mark: Vec3, yaw: f32) -> String {
        let position = mark - Quat::from_rotation_y(yaw.to_radians()) * figure.foot();
        let mut text = format!(
            "\n[actors.{}]\nmodel = {}\nposition = {}\nrotation = [0, {yaw}, 0]  # pitch, yaw, roll; an actor faces +Z\n",
            key_text(&actor.name),
            quoted(&actor.path),
            self.point(position),
        );
        if figure.scale != 1.0 {
            let height = significant(figure.size().y / figure.scale);
            text += &format!("scale = {}  # to fit in: the model is {height} m tall\n", significant(figure.scale));
        }
        let clips = &actor.model.clips;
        if clips.is_empty() {
            return text;
        }
        let names: Vec<_> = clips.iter().take(MOST_CLIPS_NAMED).map(|clip| in_comment(&clip.name)).collect();
        let more =
            if clips.len() > names.len() { " and more.\n# `backlot inspect` on the model lists them all" } else { "" };
        text += &format!(
            "# Its clips: {}{more}.\n# A longer `length` loops, and clips that overlap crossfade.\n",
            names.join(", ")
        );
        let (off, name) =
            (if figure.clip.is_some() { "" } else { "# " }, quoted(&clips[figure.clip.unwrap_or(0)].name));
        text + &format!("{off}clips = [\n{off}  {{ at = \"0s\", clip = {name}, length = \"{DURATION}\" }},\n{off}]\n")
    }

    fn camera(&self, plan: &Plan, actor: Option<&Listed>) -> String {
        let Setup { camera, aim, focal_length, .. } = plan.setup;
        let name = in_comment(actor.map_or("hero", |actor| &actor.name));
        let mut text = format!(
            "\n# Whatever can change is a constant or a list of keys. These two make a slow push in.\n\
             [cameras.main]\n\
             position = [\n  {{ at = \"0s\", value = {} }},\n  {{ at = \"{DURATION}\", value = {} }},\n]\n\
             aim = {}  # or follow an actor or a joint: \"{name}\", \"{name}/head\"\n\
             focal_length = {focal_length}  # millimetres; less is wider\n",
            self.point(camera),
            self.point(aim.lerp(camera, PUSH)),
            self.point(aim),
        );
        let (lens, distance) = (backlot_timeline::Lens::default(), camera.distance(aim));
        if distance < 10.0 * lens.near || plan.depth > 0.9 * lens.far {
            let (near, far) = (significant((distance / 50.0).max(NEAREST)), significant(2.0 * plan.depth));
            text += &format!("near = {near}  # nothing nearer or further than these is drawn\nfar = {far}\n");
        }
        text
    }

    fn lights(&self, plan: &Plan) -> String {
        let (aim, distance) = (plan.setup.aim, plan.setup.camera.distance(plan.setup.aim));
        let mut text = format!(
            "\n# A sun shines from `position` toward `aim`. The other kinds are \"point\" and \"spot\".\n\
             [lights.sun]\nkind = \"sun\"\nintensity = {LUX}  # lux\ncolor = \"#fff2e0\"\nposition = {}\naim = {}\n",
            self.point(aim + plan.sun * 2.0 * distance),
            self.point(aim),
        );
        if let Some(lamp) = plan.lamp {
            // The limit on any number is reached only by a set some tens of kilometres across.
            let candela = (LUX * lamp.distance_squared(aim)).min(crate::schema::Limits::LARGEST as f32);
            text += &format!(
                "\n# The sun does not reach in here.\n\
                 [lights.lamp]\nkind = \"point\"\nintensity = {}  # candela\ncolor = \"#ffeedd\"\nposition = {}\n",
                significant(candela),
                self.point(lamp),
            );
        }
        text
    }
}

fn rounded(number: f32, decimals: i32) -> String {
    let (number, unit) = (f64::from(number), 10f64.powi(decimals.max(0)));
    number_text((number * unit).round() / unit)
}

/// To two digits, or to a whole number.
fn significant(number: f32) -> String {
    rounded(number, 2 - number.log10().ceil() as i32)
}

/// A comment ends at a line ending and may hold no control character.
fn in_comment(name: &str) -> String {
    name.replace(char::is_control, " ")
}
