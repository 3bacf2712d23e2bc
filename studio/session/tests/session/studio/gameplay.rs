//! Holds, values and payloads.

use std::time::Duration;

use backlot_timeline::{Datum, Time};

use super::{SCENE, Studio};

#[test]
fn playback_waits_on_a_hold_until_play_is_pressed_again() {
    let mut studio = Studio::of(&format!("{SCENE}\n[[holds]]\nat = 2\n"));
    let after_three_seconds = |studio: &mut Studio| {
        studio.keys("Space");
        studio.session.advance(Duration::from_secs(3));
        studio.session.frame().time.seconds()
    };
    assert_eq!([after_three_seconds(&mut studio), after_three_seconds(&mut studio)], [2.0, 5.0]);
}

#[test]
fn values_and_payloads_are_edited_in_the_inspector() {
    let more = "payload = { coins = 3 }\n\n[values]\ntension = 0.5\n";
    let mut studio = Studio::of(&format!("{SCENE}{more}"));
    studio.select(&["events[1]"]);
    studio.fill("coins", "7");
    studio.select(&["values.tension"]);
    studio.fill("tension", "0.25");
    let cutscene = studio.session.cutscene().unwrap();
    assert_eq!(cutscene.events()[1].get("coins"), Some(&Datum::Number(7.0)));
    assert_eq!(cutscene.value("tension", Time::ZERO), Some(Datum::Number(0.25)));
}
