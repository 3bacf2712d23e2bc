use backlot_tests::Picture;
use glam::{Vec2, Vec3};

use crate::{CAMERA, Desk, HEADER, assert_near};

fn is_green(pixel: Vec3) -> bool {
    pixel.y > 0.5
}

#[test]
fn dissolves_and_wipes_show_both_shots_at_once() {
    let desk = Desk::new();
    desk.cards("cards.glb", &[(Vec3::NEG_Z, 9.0, Vec3::X), (Vec3::new(20.0, 0.0, -1.0), 9.0, Vec3::Y)]);
    desk.png("mask.png", [2, 256], |_, row| [row as u8, row as u8, row as u8, 255]);
    let wipe = |mask: &str| format!("transition = 'wipe', mask_softness = 0, {mask}");
    let ways = [
        "transition = 'dissolve'".into(),
        wipe("mask = 'line'"),
        wipe("mask_angle = 90"),
        wipe("mask = 'clock'"),
        wipe("mask = 'doors', mask_reverse = true"),
        wipe("mask = 'iris'"),
        wipe("mask = 'mask.png'"),
    ];
    // Each is a quarter done at its own frame.
    let shots = ways.iter().enumerate().map(|(index, way)| {
        let at = (index + 1) as f64 / 30.0;
        format!(
            "{{ at = {}, camera = 'red' }}, {{ at = {}, camera = 'green', blend = 0.02, ease = 'linear', {way} }}",
            at - 0.01,
            at - 0.005
        )
    });
    let shots = shots.collect::<Vec<_>>().join(",\n");
    let source = format!(
        "sets.it.model = 'cards.glb'\ncameras = {{ red = {{}}, green.position = [20, 0, 0] }}\nshots = [{shots}]"
    );
    let frames = desk.frames(&source, 1..8, "128x128", "exr");
    assert_near(frames[0].centre(), Vec3::new(0.75, 0.25, 0.0), 0.005);
    let iris = std::f32::consts::PI * 0.25 * 0.25 / 2.0;
    let expected = [
        (0.25, 0.125, 0.5),
        (0.25, 0.5, 0.875),
        (0.25, 0.75, 0.25),
        (0.25, 0.5, 0.5),
        (iris, 0.5, 0.5),
        (0.25, 0.5, 0.125),
    ];
    for (picture, (area, x, y)) in frames[1..].iter().zip(expected) {
        let shown = picture.places(is_green).len() as f32 / (128.0 * 128.0);
        let middle = picture.centroid(is_green) / 128.0;
        assert!((shown - area).abs() < 0.01 && middle.abs_diff_eq(Vec2::new(x, y), 0.01), "{shown} around {middle}");
    }
    assert!(!is_green(frames[4].centre()), "reversed doors close");
}

#[test]
fn the_shot_that_is_leaving_stays_in_its_world() {
    let source = format!(
        "{CAMERA}shots = [{{ camera = 'main' }}, {{ at = 1, camera = 'main', blend = 1, ease = 'linear', transition = 'dissolve' }}]
        worlds.red.sky = {{ kind = 'uniform', color = [1, 0, 0] }}
        worlds.green.sky = {{ kind = 'uniform', color = [0, 1, 0] }}
        look.world = [{{ at = 0, value = 'red' }}, {{ at = 1, value = 'green' }}]"
    );
    let picture = Desk::new().render(&source, "--at 1.2 --size 16x16 --quality draft", "out.exr");
    assert_near(picture.centre(), Vec3::new(0.8, 0.2, 0.0), 0.005);
}

#[test]
fn titles_fade_keep_their_place_and_may_be_cards_or_logos() {
    let desk = Desk::new();
    desk.png("logo.png", [8, 4], |_, _| [0, 255, 0, 255]);
    let source = format!(
        "{CAMERA}sky = {{ kind = 'uniform', color = [0, 0, 0.5] }}
        titles = [
          {{ at = 0, length = '3f', fade_in = '2f', fade_out = 0, text = 'HOH', color = '#00ff00', size = 0.3, position = [0.25, 0.5] }},
          {{ at = '3f', length = '1f', fade_in = 0, fade_out = 0, image = 'logo.png', size = 0.2, position = [1, 0.5], align = 'right', background = '#ff0000' }},
        ]"
    );
    let frames = desk.frames(&source, 0..5, "320x180", "png");
    let greenest = |picture: &Picture| picture.pixels().map(|pixel| pixel.y).fold(0.0, f32::max);
    for (picture, opacity) in frames.iter().zip([0.0, 0.5, 1.0, 1.0, 0.0]) {
        assert!((greenest(picture) - opacity).abs() < 0.01, "{} is not {opacity}", greenest(picture));
    }
    assert!(frames[2].centroid(is_green).abs_diff_eq(Vec2::new(80.0, 90.0), 4.0));
    assert_eq!((frames[3].centre(), frames[3].places(is_green).len()), (Vec3::X, 72 * 36));
    assert_eq!(frames[3].centroid(is_green), Vec2::new(320.0 - 36.0, 90.0));
}

#[test]
fn a_logo_finer_than_the_pixels_shows_its_mean() {
    let desk = Desk::new();
    desk.png("logo.png", [256, 256], |x, _| if x.is_multiple_of(4) { [255; 4] } else { [0, 0, 0, 255] });
    let title = "titles = [{ at = 0, fade_in = 0, fade_out = 0, image = 'logo.png', size = 0.1 }]";
    let frames = desk.frames(&format!("{CAMERA}{title}"), 0..1, "320x180", "png");
    assert_near(frames[0].centre(), Vec3::splat(0.25), 0.05);
}

#[test]
fn what_cannot_work_is_reported_where_it_is_written() {
    let desk = Desk::new();
    desk.cards("card.glb", &[(Vec3::ZERO, 1.0, Vec3::ONE)]);
    desk.png("sheet.png", [4, 4], |_, _| [255; 4]);
    desk.write("half.png", &desk.read("sheet.png")[..40]);
    let material = |keys: &str| format!("sets.it = {{ model = 'card.glb', materials = {{ {keys} }} }}");
    for (keys, cause) in [
        (
            "shots = [{ camera = 'main' }, { at = 1, camera = 'main', blend = 1, transition = 'wipe', mask = 'irs' }]"
                .into(),
            "did you mean `iris`",
        ),
        ("titles = [{ at = 0, text = 'a', image = 'sheet.png' }]".into(), "not both"),
        ("titles = [{ at = 0, image = 'half.png' }]".into(), "cut short"),
        ("effects.it.shader = 'black_hol'".into(), "did you mean `black_hole`"),
        ("effects.it.shader = 'burn'".into(), "is a surface shader"),
        ("effects.it = { shader = 'black_hole', parameters.centre = 1 }".into(), "takes three numbers"),
        (material("gold.metallic = 1"), "unknown material `gold`"),
        (material("'*'.flipbook = { image = 'sheet.png', columns = 2, frames = 3 }"), "do not hold 3 frames"),
    ] {
        desk.write("a.cut.toml", format!("{HEADER}{CAMERA}{keys}"));
        let messages = desk.fail("check a.cut.toml", 1);
        assert!(messages.contains("a.cut.toml:5:") && messages.contains(cause), "{messages}");
    }
}
