//! Times that hang on lines, markers and shots.

use backlot_authoring::{Address, Compiler, Document, History, Value};
use backlot_timeline::{Cutscene, Time};
use proptest::prelude::*;

use crate::stage::{Stage, clean, frame_at, seeded, wav};

const TALK: &str = r#"format = 1
fps = 25
duration = "reply.end + 1s"
languages = ["en", "de"]

[actors.hero]
model = "art/Figure.glb"
position = [{ at = "greet", value = [0, 0, 0], ease = "linear" }, { at = "greet.end", value = [1, 0, 0] }]
clips = [{ at = "greet.end", clip = "Walk", length = "end" }]

[cameras.wide]
[cameras.close]

[[shots]]
at = 0
camera = "wide"

[[shots]]
at = "reply - 5f"
camera = "close"
name = "reverse"

[[lines]]
at = "1s"
name = "greet"
speaker = "hero"
text = { en = "Who goes there?", de = "Wer ist dort unterwegs?" }
voice = { en = "greet.en.wav", de = "greet.de.wav" }

[[lines]]
at = "greet.end + 10f"
name = "reply"
voice = { en = "reply.en.wav", de = "reply.de.wav" }

[[events]]
at = "reverse + 1s"
name = "gate"
"#;

/// Each German take is 40% longer.
fn stage() -> Stage {
    let stage = Stage::new();
    for (name, seconds) in [("greet.en", 2.0), ("greet.de", 2.8), ("reply.en", 1.0), ("reply.de", 1.4)] {
        stage.write(&format!("{name}.wav"), wav(seconds, |_| 0.25));
    }
    stage
}

fn at(text: &str) -> Address {
    text.parse().unwrap()
}

fn written<'a>(document: &'a Document, address: &str) -> &'a str {
    document.get(&at(address)).and_then(Value::as_text).unwrap()
}

fn errors(stage: &Stage, text: &str) -> Vec<String> {
    let problems = stage.compile(text).problems;
    problems.iter().filter(|problem| problem.is_error()).map(ToString::to_string).collect()
}

#[test]
fn with_lines_40_percent_longer_nothing_is_clipped_and_later_cuts_follow() {
    let compiled = stage().cutscene(TALK);
    for cutscene in [compiled.clone(), Cutscene::from_bytes(&compiled.to_bytes()).unwrap()] {
        for (language, greet, reply) in [("en", 2.0, 1.0), ("de-AT", 2.8, 1.4)] {
            let (cutscene, time) = (cutscene.in_language(language).unwrap(), Time::from_seconds);
            let second = 1.0 + greet + 0.4;
            let spans: Vec<_> = cutscene.sounds().iter().map(|sound| sound.span()).collect();
            assert_eq!(spans, [time(1.0)..time(1.0 + greet), time(second)..time(second + reply)]);
            assert_eq!(cutscene.lines().iter().map(|line| line.at..line.end).collect::<Vec<_>>(), spans);
            assert_eq!(cutscene.duration(), time(second + reply + 1.0));
            assert_eq!((cutscene.shots()[1].at, cutscene.events()[0].at), (time(second - 0.2), time(second + 0.8)));
            assert!((frame_at(&cutscene, 1.0 + greet / 2.0).roles[0].transform.translation.x - 0.5).abs() < 1e-5);
        }
    }
}

#[test]
fn a_line_that_outlasts_a_fixed_duration_is_a_warning_that_names_the_language() {
    let problems = stage().compile(&TALK.replace("\"reply.end + 1s\"", "5.2")).problems;
    assert!(problems.len() == 1 && problems[0].message.starts_with("this line is cut off in `de`"), "{problems:?}");
}

#[test]
fn a_new_take_moves_what_hangs_on_it() {
    let (stage, mut compiler) = (stage(), Compiler::default());
    let document = stage.document(TALK);
    clean(compiler.compile(&document));
    compiler.forget(stage.write("greet.en.wav", wav(3.0, |_| 0.25)));
    assert_eq!(clean(compiler.compile(&document)).events()[0].at.seconds(), 5.2);
    assert_eq!(document.time(&at("events[0].at")), Some(Time::from_seconds(5.2)));
}

#[test]
fn cycles_and_unknown_names_are_errors_at_their_place() {
    let stage = stage();
    for (old, new, words) in [
        ("at = \"1s\"", "at = \"reply.end\"", "cycle: `reply.end` → `reply` → `greet.end` → `greet` → `reply.end`"),
        (
            "at = \"1s\"",
            "at = \"greet + 1s\"",
            "toml:24:6: these times hang on each other in a cycle: `greet` → `greet`",
        ),
        ("at = \"1s\"", "at = \"end - 9s\"", "cycle"),
        (
            "reverse + 1s",
            "revers + 1s",
            "toml:36:6: `revers` is not a time, and no line, marker or shot is called that (did you mean `reverse`?)",
        ),
        ("reverse + 1s", "reverse.middle", "`reverse.middle` is not a time"),
        ("reverse + 1s", "reverse + 1 sec", "the offset in `reverse + 1 sec` is not a time"),
        ("reverse + 1s", "reverse + 86400s", "beyond the limit"),
        ("name = \"reverse\"", "name = \"greet\"", "several lines, markers or shots are called `greet`"),
        ("length = \"end\"", "length = \"greet\"", "must be above 0s, not -2s"),
        ("de = \"Wer", "ge = \"Wer", "unknown language `ge`"),
    ] {
        let found = errors(&stage, &TALK.replace(old, new));
        assert!(found.iter().any(|error| error.contains(words)), "{new}: {found:#?}");
    }
}

#[test]
fn anchors_cross_between_the_playhead_and_slow_motion() {
    let text = r#"format = 1
fps = 25
duration = 10
action_speed = [{ at = 0, value = 1, ease = "step" }, { at = "shout", value = 0.5 }]
lines = [{ at = 2, name = "shout", length = 2 }, { at = "fall", name = "gasp", length = 1 }]
markers = [{ at = 4, name = "fall" }]
events = [{ at = "shout.end", name = "a" }, { at = "fall + 0.5s", name = "b" }]
cameras.main = {}
"#;
    let cutscene = Stage::new().cutscene(text);
    let near = |time: Time, seconds: f64| assert!((time.seconds() - seconds).abs() < 1e-6, "{time} is not {seconds}");
    near(cutscene.lines()[1].at, 6.0);
    near(cutscene.events()[0].at, 4.0);
    near(cutscene.events()[1].at, 7.0);
    assert!(errors(&Stage::new(), &text.replace("at = \"shout\"", "at = \"fall\""))[0].contains("cycle"));
}

#[test]
fn setting_a_time_keeps_its_anchor_and_its_notation() {
    let stage = stage();
    let mut document = stage.document(TALK);
    for (seconds, text) in
        [(3.8, "greet.end + 20f"), (2.6, "greet.end - 10f"), (3.0, "greet.end"), (3.5, "greet.end + 0.5s")]
    {
        document.set_time(&at("lines[1].at"), Time::from_seconds(seconds)).unwrap();
        assert_eq!(written(&document, "lines[1].at"), text);
    }
    document.set_language("de");
    assert_eq!(document.time(&at("lines[1].at")), Some(Time::from_seconds(4.3)));
    document.set_anchor(&at("lines[1].at"), None).unwrap();
    assert_eq!(written(&document, "lines[1].at"), "4.3s");
}

#[test]
fn anchors_follow_a_rename_and_outlive_a_deletion() {
    let stage = stage();
    let mut history = History::new(stage.document(TALK));
    history.edit("Rename", |document| document.set(&at("lines[0].name"), "hail")).unwrap();
    assert_eq!(written(history.document(), "lines[1].at"), "hail.end + 10f");
    history.edit("Delete", |document| document.remove(&at("lines[1]"))).unwrap();
    assert_eq!(written(history.document(), "shots[1].at"), "hail.end + 0.2s");
    assert_eq!(clean(Compiler::default().compile(history.document())).duration().seconds(), 5.4);
}

#[test]
fn a_chain_of_thousands_of_lines_resolves() {
    let line = |index: usize| format!("{{ name = 'l{index}', at = 'l{}.end', length = 1 }},\n", index - 1);
    let lines: String = (1..2000).rev().map(line).collect();
    let text = format!(
        "format = 1\nfps = 25\nduration = 'l1999.end'\ncameras.main = {{}}\nlines = [{lines}{{ name = 'l0', at = 0, length = 1 }}]"
    );
    let stage = Stage::new();
    assert_eq!(stage.cutscene(&text).duration().seconds(), 2000.0);
    assert!((1..=4).contains(&errors(&stage, &text.replace("at = 0,", "at = 'end',")).len()));
}

/// For each line: the earlier one that it hangs on, whether on its end, its offset and its length, in frames.
type Plan = Vec<(Option<prop::sample::Index>, bool, i64, i64)>;

/// The source, with the lines in reverse, and each one's start by plain addition.
fn planned(plan: &Plan) -> (String, Vec<i64>) {
    let (mut rows, mut starts) = (Vec::new(), Vec::<i64>::new());
    for (index, &(parent, on_end, offset, length)) in plan.iter().enumerate() {
        let (at, start) = match parent.filter(|_| index > 0).map(|parent| parent.index(index)) {
            Some(parent) if on_end => (format!("l{parent}.end + {offset}f"), starts[parent] + plan[parent].3 + offset),
            Some(parent) => (format!("l{parent}+{offset}f"), starts[parent] + offset),
            None => (format!("{offset}f"), offset),
        };
        rows.insert(0, format!("{{ name = 'l{index}', at = '{at}', length = '{length}f' }}"));
        starts.push(start);
    }
    (format!("format = 1\nfps = 29.97\nduration = 100\ncameras.main = {{}}\nlines = [{}]", rows.join(",")), starts)
}

fn starts_of(document: &Document) -> Vec<i64> {
    let cutscene = clean(Compiler::default().compile(document));
    let mut lines: Vec<_> =
        cutscene.lines().iter().map(|line| (line.name[1..].parse::<usize>().unwrap(), line.at)).collect();
    lines.sort();
    lines.into_iter().map(|(_, at)| cutscene.frame_rate().frame_at(at)).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_web_of_anchors_resolves_and_edits_as_a_model_does(
        plan in prop::collection::vec((any::<Option<prop::sample::Index>>(), any::<bool>(), 0..40i64, 1..60i64), 1..12),
        moved in prop::collection::vec(any::<bool>(), 12),
        gap in 0..100i64,
    ) {
        let (text, starts) = planned(&plan);
        let document = Document::parse(text, "web.cut.toml").unwrap();
        let frames = |count| document.frame_rate().time_of(count);
        prop_assert_eq!(&starts_of(&document), &starts);

        // Each that is moved lands 7 frames later, once, and the rest follow their anchors.
        let mut dragged = document.clone();
        dragged.together(|document| {
            for index in (0..plan.len()).rev().filter(|&index| moved[index]) {
                document.set_time(&at(&format!("lines[{}].at", plan.len() - 1 - index)), frames(starts[index] + 7)).unwrap();
            }
        });
        let mut follows = Vec::<bool>::new();
        for (index, (parent, ..)) in plan.iter().enumerate() {
            follows.push(moved[index] || (index > 0 && parent.is_some_and(|parent| follows[parent.index(index)])));
        }
        let expected: Vec<_> = starts.iter().zip(follows).map(|(start, follows)| start + 7 * i64::from(follows)).collect();
        prop_assert_eq!(starts_of(&dragged), expected);
        prop_assert_eq!(dragged.edited_text().matches(".end").count(), document.text().matches(".end").count());

        let mut opened = document.clone();
        opened.insert_time(frames(gap), frames(5)).unwrap();
        let expected: Vec<_> = starts.iter().map(|&start| if start >= gap { start + 5 } else { start }).collect();
        prop_assert_eq!(starts_of(&opened), expected);
    }
}
