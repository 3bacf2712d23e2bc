//! The supervisor's warnings, and the dialog of the first cut.

use backlot_authoring::Value;
use backlot_session::Panel;

use super::{DEMO, Studio};

/// The fox is 20 m to the side of a camera that cannot turn.
const UNSEEN: &str = "format = 1\nfps = 10\nduration = 8\nactors.fox = { model = 'fox.glb', position = [20, 0, 0] }
cameras.main.position = [0, 1, 4]\nlines = [{ at = 2, speaker = 'fox', text = 'Hello.', length = 1 }]\n";

impl Studio {
    pub(super) fn await_supervisor(&mut self) {
        while self.session.is_supervising() {
            self.wait(1);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }

    fn choose(&mut self, row: &str, file: &str) {
        self.click(row);
        self.enter(file);
    }
}

#[test]
fn a_warning_arrives_later_leads_to_its_frames_and_can_be_silenced() {
    let mut studio = Studio::of(UNSEEN);
    assert!(studio.session.problems().is_empty());
    studio.await_supervisor();
    let message = studio.session.problems()[0].message.clone();
    assert!(message.contains("in frames 20-29") && studio.shows("1 warning"), "{message}");
    let size = studio.session.place_of(Panel::Timeline).unwrap().size();
    assert!(studio.session.draw(Panel::Timeline, size).regions.iter().any(|region| region.hint == message));

    studio.keys("Alt+7");
    studio.click(&message);
    assert_eq!(studio.session.playhead().seconds(), 2.0);
    studio.keys("Alt+7");
    studio.click("Silence");
    studio.await_supervisor();
    assert!(studio.session.problems().is_empty());
    assert_eq!(studio.get("supervisor.silence[0].at"), Some("20f".into()));
    studio.keys("Ctrl+Z");
    studio.await_supervisor();
    assert_eq!(studio.session.problems().len(), 1);
}

#[test]
fn the_dialog_casts_a_script_and_cuts_it_again_in_one_undo_step() {
    let mut studio = Studio::new();
    let script = studio.path("talk.txt");
    std::fs::write(&script, "VIXEN: Good evening.\nOLD HARE: Is it?\n").unwrap();
    studio.command("first cut");
    studio.choose("Choose a .fountain or .txt file", "talk.txt");
    assert!(studio.shows("A new cutscene"));
    studio.choose("Choose a model", "fox.glb");
    studio.click("Make the cut");
    assert!(studio.shows("Choose a model for"));
    studio.choose("Choose a model", &format!("{DEMO}/hare.glb"));
    studio.click("Make the cut");
    studio.await_supervisor();
    assert_eq!((&*studio.session.title(), studio.session.problems()), ("talk.cut.toml *", &[][..]));
    assert_eq!(studio.get("lines[1].speaker"), Some("old_hare".into()));

    std::fs::write(&script, "VIXEN: Good evening.\nOLD HARE: Is it?\nVIXEN: It was.\n").unwrap();
    let lines = |studio: &Studio| studio.get("lines").as_ref().and_then(Value::as_list).map(<[_]>::len);
    studio.command("first cut");
    studio.click("Make the cut");
    assert_eq!(lines(&studio), Some(3));
    studio.keys("Ctrl+Z");
    assert_eq!(lines(&studio), Some(2));
}
