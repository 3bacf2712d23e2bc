//! The viewport's picture and its flying, which only a real window has.

use backlot_session::viewport::PaneKind;
use backlot_tests::Picture;

use super::*;

const SCENE: &str = "format = 1\nfps = 24\nduration = 2\nsets.yard.model = 'courtyard.glb'\n\
    sky = { kind = 'uniform', color = [1, 1, 1] }\nactors.fox.model = 'fox.glb'\n\
    [cameras.main]\naim = 'fox/head'\nposition = [{ at = 0, value = [-3, 2, 6] }, { at = 1, value = [1, 1, 2] }]\n";

#[test]
fn at_rest_the_shot_view_is_the_picture_that_is_recorded() {
    let mut user = User::new(SCENE);
    for (keys, seconds) in [("4", 0), ("End", 1)] {
        user.keys(keys);
        user.view();
        let shot = user.understudy.panes().into_iter().find(|pane| pane.kind == PaneKind::Shot).unwrap().screen;
        let corner = user.understudy.place_of(Panel::Viewport).unwrap().min + shot.min;
        let words = format!(
            "render scene.cut.toml -o a.png --quality draft --at {seconds} --size {}x{}",
            shot.width(),
            shot.height()
        );
        assert!(
            user.screen.show(backlot(user.folder.path()).args(words.split(' '))).output().unwrap().status.success()
        );
        let recorded = Picture::open(&user.path("a.png"));
        let pixels = recorded.places(|_| true);
        eventually("the view is the recording, pixel for pixel", || {
            let screen = user.screen.grab();
            let at =
                |picture: &Picture, pixel: Vec2| picture.at(pixel.x / picture.size().x, pixel.y / picture.size().y);
            let differ =
                pixels.iter().filter(|&&pixel| !at(&screen, corner + pixel).abs_diff_eq(at(&recorded, pixel), 0.02));
            (differ.count() < pixels.len() / 200).then_some(())
        });
    }
}

#[test]
fn the_right_button_turns_the_keys_into_a_helm() {
    let mut user = User::new(SCENE);
    user.view();
    let at =
        (user.understudy.place_of(Panel::Viewport).unwrap().min + user.understudy.panes()[0].rect.center()).round();
    user.screen.xdotool(&format!("mousemove {} {} key 4 key c mousedown 3 keydown e", at.x, at.y));
    // The shot view stands still, so whatever goes on changing is the free view rising.
    let (mut shown, mut changes) = (user.screen.grab(), 0);
    eventually("the view has flown", || {
        changes += usize::from(std::mem::replace(&mut shown, user.screen.grab()).distance(&shown) > 0.001);
        (changes > 3).then_some(())
    });
    user.screen.xdotool("key p keyup e mouseup 3 key ctrl+s");
    let rail = "cameras.camera_1.rail".parse().unwrap();
    let dolly = eventually("the rail is saved", || Document::open(user.path("scene.cut.toml")).ok()?.dolly(&rail));
    let [from, to] = [0, 1].map(|point| dolly.rail.points()[point].position);
    assert!(to.y > from.y && to.with_y(0.0) == from.with_y(0.0), "{from} to {to}");
}
