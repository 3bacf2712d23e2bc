//! SRT and WebVTT, in and out.

use std::path::Path;

use backlot_authoring::subtitles::{self, Format, language_in_name};
use backlot_authoring::{Compiler, Document};
use proptest::prelude::*;

use crate::stage::{Stage, clean, seeded, source};

/// Each cue's start and end in milliseconds, and its text.
fn cues(bytes: impl AsRef<[u8]>, language: &str) -> Vec<(i64, i64, String)> {
    let milliseconds = |time: backlot_timeline::Time| (time.seconds() * 1000.0).round() as i64;
    let cues = subtitles::read(bytes.as_ref(), language, None).unwrap().cues;
    cues.into_iter().map(|cue| (milliseconds(cue.at), milliseconds(cue.end), cue.text)).collect()
}

fn import(document: &mut Document, bytes: impl AsRef<[u8]>, language: &str) -> String {
    let captions = subtitles::read(bytes.as_ref(), language, None).unwrap();
    document.import_subtitles(&captions.cues, language).unwrap().to_string()
}

/// After saving and opening again.
fn written(document: &Document, language: &str, format: Format) -> String {
    let saved = Document::parse(document.edited_text(), document.path()).unwrap();
    subtitles::write(&clean(Compiler::default().compile(&saved)).in_language(language).unwrap(), format)
}

#[test]
fn files_are_read_in_the_encodings_that_people_save_them_in() {
    for (language, text, legacy) in [
        ("fr", "Où est passée la lanterne, déjà ?", encoding_rs::WINDOWS_1252),
        ("pl", "Gdzie się podziała świeca? Zgasła.", encoding_rs::WINDOWS_1250),
        ("ru", "Кто погасил фонарь у ворот?", encoding_rs::WINDOWS_1251),
        ("ru", "Кто погасил фонарь у ворот?", encoding_rs::KOI8_R),
        ("ar", "من أطفأ المصباح عند البوابة؟", encoding_rs::WINDOWS_1256),
        ("ja", "門の灯りを消したのは誰ですか", encoding_rs::SHIFT_JIS),
        ("zh", "是谁把门口的灯熄灭了", encoding_rs::GBK),
        ("ko", "누가 문 앞의 등불을 껐나요", encoding_rs::EUC_KR),
    ] {
        let file = format!("1\r\n00:00:01,000 --> 00:00:02,500\r\n{text}\r\n");
        let marked = format!("\u{feff}{file}");
        for bytes in [
            legacy.encode(&file).0.into_owned(),
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            file.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(cues(bytes, language), [(1000, 2500, text.into())], "{}", legacy.name());
        }
    }
}

#[test]
fn untidy_files_and_markup_come_out_as_plain_cues() {
    let srt = "\n2\n0:00:03.5 --> 00:00:04,000  X1:40 X2:600\n{\\an8}<i>It is</i> 1 < 2 &\n\n<font color=red>so</font>\n\
               1\n00:00:01,000-->00:00:02,000\n42\n\n3\n00:00:05,000 --> 00:00:06,000\n\n4\n00:00:07,000 --> 00:00:08,000\n<script>";
    assert_eq!(
        cues(srt, ""),
        [(1000, 2000, "42".into()), (3500, 4000, "It is 1 < 2 &\nso".into()), (7000, 8000, "<script>".into())]
    );
    let vtt = "WEBVTT - a title\n\nSTYLE\n::cue { color: red }\n\nhail\n01:00.250 --> 01:01.000 align:start\n\
               <v.loud Old Man><ruby>門<rt>もん</rt></ruby> &lt;b&gt; <00:01:00.500>R&amp;D\n\nNOTE nothing\n";
    let cue = &subtitles::read(vtt.as_bytes(), "", None).unwrap().cues[0];
    assert_eq!((cue.at.seconds(), &*cue.text), (60.25, "門 <b> R&D"));
    assert_eq!((cue.name.as_deref(), cue.speaker.as_deref()), (Some("hail"), Some("Old Man")));
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    for (text, words) in [
        ("1\n00:00:01,000 --> 00:00:0x\nHi", "line 2: `00:00:01,000 --> 00:00:0x` ends before"),
        ("1\n00:00:01,000 --> soon\nHi", "line 2: `00:00:01,000 --> soon` is not two times"),
        ("1\n00:00:01,000 - 00:00:02,000\nHi", "line 2"),
        ("\n\n00:61:01,000 --> 01:02:00,000\nHi", "line 3"),
        ("Dear diary", "it has no subtitles"),
        ("\u{1}\u{2}\0\0\u{3}", "it is not text"),
    ] {
        let error = subtitles::read(text.as_bytes(), "", None).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let names = ["a.pt-BR.srt", "TOS-ru.srt", "de.vtt", "intro.srt", "my_film.srt"];
    assert_eq!(
        names.map(|name| language_in_name(Path::new(name))),
        [Some("pt-BR"), Some("ru"), Some("de"), None, None]
    );
}

#[test]
fn a_translation_does_not_replace_lines_that_have_no_language() {
    let mut document = Document::parse(source("lines = [{ at = 1, text = 'Hello.' }]"), "a.cut.toml").unwrap();
    let captions = subtitles::read(b"1\n00:00:01,000 --> 00:00:02,000\nHallo.\n", "de", None).unwrap();
    assert!(document.import_subtitles(&captions.cues, "de").unwrap_err().to_string().contains("`languages = "));
    assert_eq!(document.edited_text(), document.text());
}

#[test]
fn a_translation_goes_to_the_lines_that_are_there_and_leaves_their_anchors() {
    let stage = Stage::new();
    let lines = "languages = ['en']\n[[lines]]\nat = 0.5\nname = 'a'\nspeaker = 'ann'\ntext = 'Hello.'\nvoice = 'art/voice.wav'\n\
                 [[lines]]\nat = 'a.end'\ntext = 'Bye.'\nlength = 1";
    let mut document = stage.document(&source(lines));
    let english =
        "WEBVTT\n\na\n00:00:00.500 --> 00:00:01.500\n<v ann>Hello.\n\n2\n00:00:01.500 --> 00:00:02.500\nBye.\n\n";
    assert_eq!(written(&document, "en", Format::WebVtt), english);
    let file = "1\n00:00:00,400 --> 00:00:01,400\nПривет.\n\n2\n00:00:01,600 --> 00:00:03,000\nПока.\n\n3\n00:00:04,000 --> 00:00:05,000\nКонец\n";
    assert_eq!(import(&mut document, file, "ru"), "2 lines matched, 1 added; the cutscene now lasts 5s");
    assert_eq!(written(&document, "en", Format::WebVtt), english);
    let russian = [(500, 1500, "Привет.".into()), (1500, 3000, "Пока.".into()), (4000, 5000, "Конец".into())];
    assert_eq!(cues(written(&document, "ru", Format::Srt), ""), russian);
    assert!(document.edited_text().contains("at = 'a.end'"));
}

#[test]
#[ignore = "needs BACKLOT_SHARED"]
fn the_subtitles_of_two_films_go_in_and_come_out_the_same_in_every_language() {
    let folder = Path::new(&std::env::var_os("BACKLOT_SHARED").unwrap()).join("corpus/subtitles");
    for (name, languages, format) in [
        ("TOS-*.srt", ["en", "de", "ru"], Format::Srt),
        ("elephantsdream.captions.*.vtt", ["en", "ja", "ar"], Format::WebVtt),
    ] {
        let mut document = Document::parse(source(""), "film.cut.toml").unwrap();
        let file = |language: &str| std::fs::read_to_string(folder.join(name.replace('*', language))).unwrap();
        languages.iter().for_each(|language| drop(import(&mut document, file(language), language)));
        for language in languages {
            assert_eq!(cues(file(language), "").len(), file(language).matches("-->").count(), "{name} {language}");
            assert_eq!(cues(written(&document, language, format), ""), cues(file(language), ""), "{name} {language}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn text_that_looks_like_markup_stays_text(
        parts in prop::collection::vec(prop::sample::select(vec!["<i>", "</b>", "{\\an8}", "&amp;", "<v X>", "0:00:01,000 --> 0:00:02,000", "&", "<", "é", "7", "x\ny"]), 1..6),
    ) {
        let mut document = Document::parse(source("languages = ['en']\nlines = [{ at = 1, length = 1 }, { at = 2, length = 1, text = 'z' }]"), "a.cut.toml").unwrap();
        document.set(&"lines[0].text".parse().unwrap(), parts.concat()).unwrap();
        for format in [Format::Srt, Format::WebVtt] {
            let file = written(&document, "en", format);
            prop_assert!(!file.contains("<i>"));
            prop_assert_eq!(cues(file, ""), [(1000, 2000, parts.concat()), (2000, 3000, "z".into())]);
        }
    }

    #[test]
    fn no_file_makes_the_reader_panic(text in "(WEBVTT\n|\n|\r|00:00:0[0-9][,.][0-9]{1,4}| --> |<v |<rt>|[<>{}&;#\\\\:門]|[0-9]){0,40}") {
        if let Ok(captions) = subtitles::read(text.as_bytes(), "", None) {
            prop_assert!(captions.cues.iter().all(|cue| cue.at < cue.end && !cue.text.is_empty()));
        }
    }
}
