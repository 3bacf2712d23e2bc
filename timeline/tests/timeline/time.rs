use backlot_timeline::{FrameRate, Time};
use proptest::prelude::*;

fn rate(text: &str) -> FrameRate {
    text.parse().unwrap()
}

fn frame_of(fps: &str, time: &str) -> i64 {
    rate(fps).frame_at(rate(fps).parse_time(time).unwrap())
}

#[test]
fn every_notation_of_one_moment_gives_the_same_tick() {
    for text in ["2.5s", "2.5", " 2.5 S ", "60f", "60 F", "2500ms", "00:00:02:12", "0:0:2:12", "+2.5s", "25e-1s"] {
        assert_eq!(rate("24").parse_time(text), Ok(Time::from_ticks(1_764_000_000)), "{text}");
    }
    assert_eq!(rate("24").parse_time("-12f"), Ok(Time::from_ticks(-352_800_000)));
    assert_eq!(rate("25").parse_time("0.5f"), Ok(Time::from_ticks(14_112_000)));
}

#[test]
fn rounded_ntsc_rates_mean_the_exact_ones() {
    let rates = [("23.976", 24_000), ("23.98", 24_000), ("29.97", 30_000), ("59.94", 60_000), ("30000/1001", 30_000)];
    for (text, numerator) in rates {
        assert_eq!((rate(text).numerator(), rate(text).denominator()), (numerator, 1001), "{text}");
    }
    assert_eq!(rate("12.5").to_string(), "25/2");
    assert_eq!(rate("48/2").to_string(), "24");
    assert_eq!(rate("29.97").time_of(30_000), Time::from_seconds(1001.0));
}

#[test]
fn impossible_rates_are_refused() {
    for text in ["0", "-24", "nan", "inf", "1e9", "24/0", "0/1", "fast", "", "1/2/3"] {
        assert!(text.parse::<FrameRate>().is_err(), "{text}");
    }
}

#[test]
fn a_timecode_drops_frames_only_with_a_semicolon() {
    assert_eq!(frame_of("29.97", "00:01:00:02"), 1802);
    assert_eq!(frame_of("29.97", "00:00:59;29"), 1799);
    assert_eq!(frame_of("29.97", "00:01:00;02"), 1800);
    assert_eq!(frame_of("29.97", "00:10:00;00"), 17_982);
    assert_eq!(frame_of("29.97", "01;00;00;00"), 107_892);
    assert_eq!(frame_of("59.94", "01:00:00;00"), 215_784);
    assert_eq!(frame_of("23.976", "00:01:00:00"), 1440);
}

#[test]
fn a_wrong_time_says_why() {
    for (fps, text, why) in [
        ("24", "00:00:01:24", "0 to 23"),
        ("24", "00:00:60:00", "above 59"),
        ("24", "00:01:00", "HH:MM:SS:FF"),
        ("24", "00:00:01;00", "29.97"),
        ("29.97", "00:01:00;01", "does not exist"),
        ("24", "1,5s", "comma"),
        ("24", "3 minutes", "not a time"),
        ("24", "nan", "not a time"),
        ("24", "infs", "not a time"),
        ("24", "", "not a time"),
        ("24", "1e300s", "24 hours"),
        ("24", "-1e300f", "24 hours"),
        ("1000", "4294967295:00:00:00", "24 hours"),
    ] {
        let error = rate(fps).parse_time(text).unwrap_err().to_string();
        assert!(error.contains(why), "{text}: {error}");
    }
}

#[test]
fn a_range_excludes_its_end_and_is_cut_off_with_the_cutscene() {
    let (rate, seconds) = (rate("30"), Time::from_seconds);
    let cutscene = crate::with_events(seconds(2.0), Vec::new());
    let frames = |text| rate.frames_in(cutscene.trim(rate.parse_range(text).unwrap()));
    assert_eq!(frames("0..1"), 0..30);
    assert_eq!(frames("0.01s..15f"), 1..15);
    assert_eq!(frames("1.5..100s"), 45..60);
    for text in ["1.5..1000000s", "1.5..1e300", "1.5..9999999999f", "1.5..99:00:00:00"] {
        assert_eq!(frames(text), 45..60, "{text}");
    }
    assert_eq!(frames("..0.5"), 0..15);
    assert_eq!(frames("1s.."), 30..60);
    assert!(frames("5..6").is_empty());
    for text in ["2..1", "1", "1...5", "a..b"] {
        assert!(rate.parse_range(text).is_err(), "{text}");
    }
}

#[test]
fn steps_keep_to_frames_that_are_no_whole_number_of_ticks() {
    let rate = rate("23");
    let steps: Vec<_> = rate.steps(rate.time_of(5)..Time::from_seconds(100.0), None).collect();
    assert_eq!(steps, (5..2300).map(|frame| rate.time_of(frame)..rate.time_of(frame + 1)).collect::<Vec<_>>());
    assert_eq!(rate.steps(Time::ZERO..Time::from_seconds(1.0), Some(Time::from_seconds(0.4))).count(), 3);
    assert_eq!(rate.steps(Time::ZERO..Time::LIMIT, Some(Time::ZERO)).count(), 0);
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn a_frame_starts_on_its_own_tick(above in 7..7000u32, below in 1..=7u32, frame in -80_000..80_000i64) {
        let Ok(rate) = FrameRate::new(above, below) else { return Ok(()) };
        prop_assert_eq!(rate.frame_at(rate.time_of(frame)), frame);
        prop_assert_eq!(rate.frame_at(rate.time_of(frame) - Time::from_ticks(1)), frame - 1);
        prop_assert_eq!(rate.parse_time(&rate.timecode(rate.time_of(frame))), Ok(rate.time_of(frame)));
    }

    #[test]
    fn drop_frame_timecodes_read_back(fps in "29\\.97|59\\.94", minute in 0..1400i64, offset in -6..6i64) {
        let rate = rate(&fps);
        let time = rate.time_of(rate.frame_at(Time::from_seconds(60.0) * minute) + offset);
        prop_assert_eq!(rate.parse_time(&rate.drop_frame_timecode(time).unwrap()), Ok(time));
    }

    #[test]
    fn any_text_is_a_time_within_the_limit_or_an_error(text in "[-+0-9.:;,efsmé ]{0,14}") {
        prop_assert!(rate("29.97").parse_time(&text).ok().is_none_or(Time::is_within_limit));
    }
}
