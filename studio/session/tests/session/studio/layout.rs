use std::sync::Arc;
use std::time::{Duration, Instant};

use backlot_session::Panel;
use backlot_session::canvas::{Motion, Rect};
use glam::{Vec2, vec2};

use super::{Studio, WINDOW};

fn places(studio: &Studio) -> Vec<Option<Rect>> {
    Panel::ALL.map(|panel| studio.session.place_of(panel)).into()
}

#[test]
fn a_tab_dragged_to_an_edge_splits_the_panel_and_the_layout_is_remembered() {
    let mut studio = Studio::new();
    let (first, timeline, tab) =
        (places(&studio), studio.session.place_of(Panel::Timeline).unwrap(), studio.find("Curves"));
    studio.drag(tab, vec2(timeline.max.x - 20.0, timeline.center().y));
    let [timeline, curves] = [Panel::Timeline, Panel::Curves].map(|panel| studio.session.place_of(panel).unwrap());
    assert!(timeline.max.x < curves.min.x && (timeline.width() - curves.width()).abs() <= 1.0);
    let divider = vec2(timeline.max.x + 1.0, timeline.center().y);
    studio.drag(divider, divider + Vec2::X * 100.0);
    assert!((studio.session.place_of(Panel::Timeline).unwrap().width() - timeline.width() - 100.0).abs() <= 2.0);
    studio.wait(0);

    let changed = places(&studio);
    let mut studio = studio.restart();
    assert_eq!(places(&studio), changed);
    studio.command("reset layout");
    assert_eq!(places(&studio), first);
}

#[test]
fn a_damaged_layout_gives_the_usual_one() {
    let mut studio = Studio::new();
    let usual = places(&studio);
    for damaged in ["{", r#"{"layout": {"tabs": {"panels": [], "front": "viewport"}}}"#] {
        std::fs::write(studio.path(".cache/studio.json"), damaged).unwrap();
        studio = studio.restart();
        assert_eq!(places(&studio), usual);
    }
}

#[test]
fn every_panel_and_dialog_is_drawn_at_any_size() {
    for keys in ["Alt+3 Alt+6", "Alt+7 Ctrl+O", "Alt+8 F1", "Ctrl+P", "Ctrl+R", "Ctrl+Space"] {
        let mut studio = Studio::new();
        studio.pick("wide");
        studio.keys(keys);
        for size in [Vec2::ZERO, vec2(40.0, 900.0), vec2(213.0, 133.0), vec2(7680.0, 4320.0)] {
            let view = studio.session.view(size);
            assert!(view.texts().all(|(_, rect)| rect.min.is_finite() && rect.max.is_finite()), "{keys} at {size}");
        }
    }
}

#[test]
fn at_rest_nothing_is_due_and_no_panel_is_drawn_again() {
    let mut studio = Studio::new();
    studio.await_supervisor();
    let tab = studio.find("Inspector");
    studio.send(Motion::Move, tab);
    let due = studio.session.attend(Instant::now() - Duration::from_secs(1)).expect("a tooltip is on its way");
    assert_eq!(studio.session.attend(due), None);
    assert!(studio.shows("drag to move it"));
    let (before, after) = (studio.view(), studio.session.view(WINDOW));
    for (before, after) in before.layers.iter().zip(&after.layers) {
        assert!(
            Arc::ptr_eq(&before.shapes, &after.shapes)
                || (before.origin == Vec2::ZERO && before.shapes == after.shapes)
        );
    }
}
