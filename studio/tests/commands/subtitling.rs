//! Subtitles in the picture and in files, and `--language`.

use backlot_tests::Picture;
use glam::Vec2;

use crate::{CAMERA, Desk, HEADER};

const FLAGS: &str = "--at 0.5 --size 640x360 --quality draft";

/// The corners of what is lit.
fn ink(picture: &Picture) -> [Vec2; 2] {
    let places = picture.places(|pixel| pixel.x > 0.5);
    [Vec2::min, Vec2::max].map(|edge| places.iter().copied().reduce(edge).unwrap_or(Vec2::NAN))
}

fn saying(text: &str) -> Picture {
    Desk::new().render(&format!("{CAMERA}lines = [{{ at = 0, length = 1, text = '{text}' }}]"), FLAGS, "out.png")
}

#[test]
fn a_subtitle_is_centred_near_the_bottom_and_its_tags_are_letters() {
    let ([corner, far], [tagged, _]) = (ink(&saying("HIH")), ink(&saying("<b>HIH</b>")));
    assert!((corner.x + far.x - 640.0).abs() < 4.0 && corner.y > 300.0 && far.y < 342.0, "{corner} {far}");
    // Capitals are about 0.7 of an em, which is 5% of the height.
    assert!((far.y - corner.y - 12.0).abs() < 2.5 && tagged.x < corner.x - 25.0, "{corner} {far} {tagged}");
}

#[test]
fn lines_are_written_and_read_as_files_in_the_language_asked_for() {
    let desk = Desk::new();
    desk.write("a.cut.toml", format!("{HEADER}{CAMERA}[[lines]]\nat = 0.5\nlength = 1\ntext.en = 'Hello.'\n"));
    desk.write("a.ru.srt", b"1\r\n00:00:00,500 --> 00:00:01,750\r\n\xcf\xf0\xe8\xe2\xe5\xf2, \xe4\xf0\xf3\xe3.\r\n");
    assert_eq!(desk.succeed("subtitles a.cut.toml --import a.ru.srt"), "1 line matched, 0 added\n");
    assert!(desk.run("export a.cut.toml -o a.cut").messages.contains("name one as `font`"));
    assert_eq!(desk.succeed("subtitles a.cut"), "1\n00:00:00,500 --> 00:00:01,500\nHello.\n\n");
    desk.succeed("subtitles a.cut --language ru -o out/a.vtt");
    assert_eq!(desk.read("out/a.vtt"), "WEBVTT\n\n1\n00:00:00.500 --> 00:00:01.750\nПривет, друг.\n\n".as_bytes());
    assert!(desk.succeed("eval a.cut --at 1.6 --language ru").contains("Привет"));
    assert!(desk.fail("eval a.cut --at 0 --language fr", 2).contains("it has en, ru"));
    desk.write("bad.srt", "1\n00:00:02,000 --> 00:00:01,000\nHm");
    assert!(desk.fail("subtitles a.cut.toml --import bad.srt --language en", 1).contains("bad.srt: line 2"));
}
