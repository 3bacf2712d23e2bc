use backlot_timeline::compiled::{HEADER_BYTES, Section, pack, unpack};
use backlot_timeline::{Cutscene, DecodeError, Event, Time};

fn file() -> Vec<u8> {
    let events = (0..40).map(|index| Event::new(Time::from_ticks(index), "a name that repeats".into(), false));
    crate::with_events(Time::from_seconds(1.0), events.collect()).to_bytes()
}

fn refusal(bytes: &[u8]) -> DecodeError {
    Cutscene::from_bytes(bytes).unwrap_err()
}

/// A file with a correct header, as docs/cut-format.md lays it out.
fn with_header(body: &[u8]) -> Vec<u8> {
    let words = [1, (HEADER_BYTES + body.len()) as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [b"\x89BLCUT\r\n", words.as_flattened(), body].concat()
}

#[test]
fn the_header_is_as_documented() {
    assert_eq!(with_header(&file()[HEADER_BYTES..]), file());
}

#[test]
fn every_truncation_is_refused_as_one() {
    let file = file();
    assert_eq!(refusal(&[]), DecodeError::Empty);
    for length in 1..file.len() {
        assert!(matches!(refusal(&file[..length]), DecodeError::Truncated { found, .. } if found == length));
    }
}

#[test]
fn every_changed_bit_is_noticed() {
    let file = file();
    for bit in 0..file.len() * 8 {
        let mut changed = file.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        assert!(Cutscene::from_bytes(&changed).is_err(), "bit {bit}");
    }
}

#[test]
fn other_files_are_refused_by_name() {
    let mut newer = file();
    newer[8] = 2;
    assert!(matches!(refusal(&newer), DecodeError::Newer { version: 2, .. }));
    assert_eq!(refusal(b"format = 1\n"), DecodeError::NotACut);
    assert_eq!(refusal(b"version https://git-lfs.github.com/spec/v1\n"), DecodeError::LfsPointer);
    let as_text: Vec<_> = file().into_iter().filter(|byte| *byte != b'\r').collect();
    assert!(refusal(&as_text).to_string().contains("line endings"));
    assert!(refusal(&[file(), vec![0]].concat()).to_string().contains("damaged"));
    assert!(refusal(&pack(&[])).to_string().contains("`timing` is missing"));
}

#[test]
fn sections_and_fields_of_a_later_release_are_passed_over() {
    let mut sections = unpack(&file()).unwrap();
    sections.iter_mut().for_each(|section| section.data.extend([7, 7, 7]));
    sections.insert(1, Section::new("weather", vec![1; 500]));
    assert_eq!(Cutscene::from_bytes(&pack(&sections)).unwrap().to_bytes(), file());
}

#[test]
fn a_section_cannot_unpack_to_more_than_it_says_or_than_the_limit() {
    let zeros = miniz_oxide::deflate::compress_to_vec(&[0; 100_000], 6);
    let claiming = |length: u32| with_header(&postcard::to_stdvec(&("events", Some(length), &zeros)).unwrap());
    assert!(refusal(&claiming(1000)).to_string().contains("does not unpack"));
    assert_eq!(refusal(&claiming(u32::MAX)), DecodeError::TooLarge);
    assert_eq!(unpack(&claiming(100_000)).unwrap()[0].data, [0; 100_000]);
}
