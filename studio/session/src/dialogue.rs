//! Lines and languages in the studio: adding one, choosing the other, and subtitle files.

use std::path::Path;

use backlot_authoring::schema::FileKind;
use backlot_authoring::subtitles::{self, Format};
use backlot_authoring::{Address, Document, Step, Value, write_atomically};
use backlot_timeline::Time;

use crate::canvas::icon;
use crate::places::{plain_name, written_path};
use crate::storage::name_of;
use crate::{Action, Answer, FileChoice, Item, Menu, Outcome, Request, Session, tracks};

pub(crate) const SUBTITLE_FILES: &[&str] = &["srt", "vtt"];

pub(crate) const ACTIONS: &[Action] = &[
    Action::new("add.line", "Line…", |session| ask_line(session, session.playhead(), selected_actor(session)))
        .menu(Menu::Add)
        .starts_group()
        .icon(icon::SPEECH),
    Action::new("add.voice", "Line from a voice file…", |session| {
        session.choose_file("Choose a voice", FileKind::Sound, |session, path| {
            add_voice(session, path, session.playhead(), selected_actor(session))
        })
    })
    .menu(Menu::Add)
    .icon(icon::SOUND),
    Action::new("add.subtitles", "Lines from subtitles…", |session| choose_subtitles(session, None, import))
        .menu(Menu::Add),
    Action::new("play.language", "Language…", offer_languages).menu(Menu::Play).starts_group().icon(icon::SPEECH),
    Action::new("play.subtitles", "Write the subtitles…", ask_export)
        .menu(Menu::Play)
        .enabled(|session| session.cutscene().is_some_and(|cutscene| !cutscene.lines().is_empty())),
];

impl Session {
    /// Shows, plays and edits the cutscene in another of its languages.
    pub fn set_language(&mut self, language: &str) {
        self.history.set_language(language);
        self.recompile();
    }
}

fn lines() -> Address {
    Address::default().key("lines")
}

fn selected_actor(session: &Session) -> Option<Value> {
    match session.selected_owner()?.steps()[..] {
        [Step::Key(table), Step::Key(name)] if &**table == "actors" => Some(Value::Text(name.clone())),
        _ => None,
    }
}

pub(crate) fn ask_line(session: &mut Session, at: Time, speaker: Option<Value>) -> Outcome {
    let then = Answer::new(move |session, text: &str| {
        let words: Vec<_> =
            text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).take(3).collect();
        add_line(session, at, &words.join("_").to_lowercase(), speaker.clone(), ("text", text.trim().into()))
    });
    session.request(Request::Text { title: "What is said".into(), text: "Hello.".into(), over: None, then });
    Ok(())
}

pub(crate) fn add_voice(session: &mut Session, path: &Path, at: Time, speaker: Option<Value>) -> Outcome {
    let voice = ("voice", written_path(session.document(), path).into());
    add_line(session, at, &plain_name(path), speaker, voice)
}

/// Makes a file a line's voice in the language in view.
pub(crate) fn give_voice(session: &mut Session, line: &Address, path: &Path) -> Outcome {
    let (document, voice) = (session.document().clone(), line.key("voice"));
    let file = written_path(&document, path);
    session.attempt("Change the voice", |edited| {
        let Some(&first) = document.languages().first() else { return Ok(edited.set(&voice, file)?) };
        if let Some(one @ Value::Text(_)) = document.get(&voice) {
            edited.set(&voice, Value::table([(first, one.clone())]))?;
        }
        Ok(edited.set(&voice.key(document.language()), file)?)
    })
}

/// It gets a name at once, so that other times can hang on it.
fn add_line(
    session: &mut Session,
    at: Time,
    stem: &str,
    speaker: Option<Value>,
    (key, said): (&str, Value),
) -> Outcome {
    let (document, points) = (session.document(), session.document().anchor_points());
    let stem = if stem.starts_with(char::is_alphabetic) { stem } else { "line" };
    let mut names = [stem.into()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    let name: String = names.find(|name| points.iter().all(|(taken, _)| taken != name)).unwrap_or_default();
    let said = match document.languages()[..] {
        [] => said,
        _ => Value::table([(document.language(), said)]),
    };
    let fields = [Some(("name", name.into())), speaker.map(|speaker| ("speaker", speaker)), Some((key, said))];
    let fields = fields.into_iter().flatten().collect();
    let line = session.attempt("Add a line", |document| Ok(tracks::edit::add(document, &lines(), at, fields)?))?;
    session.select([line]);
    Ok(())
}

fn offer_languages(session: &mut Session) -> Outcome {
    let document = session.document();
    let choice = |language: &str| {
        let chosen = language.to_owned();
        let choose = move |session: &mut Session| {
            session.set_language(&chosen);
            Ok(())
        };
        Item::new(language, choose).checked(language == document.language())
    };
    let mut items: Vec<_> = document.languages().into_iter().map(choice).collect();
    let label = if items.is_empty() { "Name the first language…" } else { "Add a language…" };
    items.push(Item::new(label, |session| ask_language(session, Answer::new(add_language))));
    session.request(Request::Menu { items, under: None });
    Ok(())
}

fn ask_language(session: &mut Session, then: Answer<str>) -> Outcome {
    let text = session.document().language().into();
    session.request(Request::Text { title: "The language's tag, such as en or pt-BR".into(), text, over: None, then });
    Ok(())
}

/// Texts and voices that were for every language become the first one's, ready to be translated.
fn add_language(session: &mut Session, language: &str) -> Outcome {
    let language = language.trim();
    session.attempt("Add a language", |document: &mut Document| {
        let mut languages: Vec<_> = document.languages().into_iter().map(String::from).collect();
        languages.push(language.into());
        document.set(&Address::default().key("languages"), Value::list(languages.iter().map(String::as_str)))?;
        let count = document.get(&lines()).and_then(Value::as_list).map_or(0, <[_]>::len);
        for address in (0..count).flat_map(|index| ["text", "voice"].map(|key| lines().index(index).key(key))) {
            if let Some(one @ Value::Text(_)) = document.get(&address).cloned() {
                document.set(&address, Value::table([(&*languages[0], one)]))?;
            }
        }
        Ok(())
    })?;
    session.set_language(language);
    Ok(())
}

fn choose_subtitles(
    session: &mut Session,
    save_as: Option<String>,
    then: fn(&mut Session, &Path) -> Outcome,
) -> Outcome {
    let title = if save_as.is_some() { "Write the subtitles" } else { "Read subtitles" }.into();
    let folder = session.last_folder.clone().unwrap_or_else(|| session.home_folder());
    session.request(Request::File(FileChoice {
        title,
        folder,
        extensions: SUBTITLE_FILES,
        save_as,
        then: Answer::new(then),
    }));
    Ok(())
}

/// Asks for the language only if the file's name leaves it in doubt.
pub(crate) fn import(session: &mut Session, path: &Path) -> Outcome {
    let file = path.to_owned();
    let read = move |session: &mut Session, language: &str| {
        let (language, bytes) = (language.trim(), backlot_assets::read_file(&file)?);
        let captions =
            subtitles::read(&bytes, language, None).map_err(|error| format!("{}: {error}", name_of(&file)))?;
        let imported =
            session.attempt("Read subtitles", |document| Ok(document.import_subtitles(&captions.cues, language)?))?;
        session.set_language(language);
        session.say(format!("{} ({}): {imported}", name_of(&file), captions.encoding));
        Ok(())
    };
    match subtitles::language_in_name(path) {
        None if session.document().languages().len() > 1 => ask_language(session, Answer::new(read)),
        language => read(session, language.unwrap_or_default()),
    }
}

fn ask_export(session: &mut Session) -> Outcome {
    let parts = [&plain_name(session.document().path()), session.document().language(), "srt"].map(String::from);
    let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".");
    choose_subtitles(session, Some(name), |session, path| {
        // What the viewport plays may lack muted lines.
        let document = session.document().clone();
        let cutscene = session.compiler.compile_one_language(&document).cutscene.ok_or("Mend the errors first")?;
        let text = subtitles::write(&cutscene, Format::of(path).unwrap_or(Format::Srt));
        write_atomically(path, text.as_bytes()).map_err(|error| format!("{}: {error}", name_of(path)))?;
        session.say(format!("Wrote {}", name_of(path)));
        Ok(())
    })
}
