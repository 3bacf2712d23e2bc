use backlot_session::canvas::{Button, Modifiers, Motion};
use backlot_session::{Item, Panel, Request};
use glam::vec2;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::desk::{Desk, SCENE};

const CHORDS: [&str; 12] =
    ["Ctrl+K", "M", "T", "A", "Alt+Left", "Ctrl+A", "Insert", "Delete", "Ctrl+C", "Ctrl+V", "3", "4"];
const ROWS: [&str; 6] = ["lights.lamp", "cameras.crane", "actors.fox", "cameras.close", "sounds[0].gain", "shots[1]"];

#[test]
fn a_thousand_random_gestures_never_break_the_file_and_undo_to_its_bytes() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[6; 32]);
    let mut below = |count: usize| random.next_u32() as usize % count.max(1);
    let mut steps = 0;
    for _ in 0..20 {
        let mut desk = Desk::new();
        desk.size.y = 400.0;
        for _ in 0..50 {
            desk.panel = [Panel::Timeline, Panel::Timeline, Panel::Curves][below(3)];
            desk.modifiers = Modifiers { control: below(6) == 0, shift: below(6) == 0, alt: below(6) == 0 };
            if desk.panel == Panel::Curves && below(2) == 0 {
                desk.session.select([super::desk::address(ROWS[below(ROWS.len())])]);
            }
            // Most things are on whole seconds.
            let from = vec2(desk.x(below(11) as f64), 40.0 + below(360) as f32);
            let to = from + vec2(below(700) as f32 - 350.0, below(200) as f32 - 100.0);
            match below(8) {
                0 => desk.double_click(from),
                1 => desk.right_click(from),
                2 => drop(desk.session.press_key(&CHORDS[below(CHORDS.len())].parse().unwrap(), false)),
                3 => {
                    let before = desk.text();
                    desk.pull(from, to);
                    desk.send(Motion::Cancel, to);
                    desk.send(Motion::Release(Button::Left), to);
                    assert_eq!(desk.text(), before);
                }
                _ => desk.drag(from, to),
            }
            while let Some(request) = desk.session.take_request() {
                match request {
                    Request::Menu { items, .. } => {
                        let descend = |item: &Item| item.children.get(below(item.children.len())).cloned();
                        let leaf = std::iter::successors(Some(Item::submenu("", items)), descend).last();
                        leaf.and_then(|leaf| leaf.command).inspect(|command| command.run(&mut desk.session));
                    }
                    Request::Text { then, .. } => _ = then.give(&mut desk.session, ["1s", "-7f", "x"][below(3)]),
                    _ => {}
                }
            }
            let errors: Vec<_> = desk.session.problems().iter().filter(|problem| problem.is_error()).collect();
            assert!(errors.is_empty(), "{:?}: {errors:?}\n{}", desk.session.undo_label(), desk.text());
        }
        while desk.session.run("edit.undo") {
            steps += 1;
        }
        assert_eq!(desk.text(), SCENE);
    }
    assert!(steps > 150, "only {steps} gestures changed anything");
}
