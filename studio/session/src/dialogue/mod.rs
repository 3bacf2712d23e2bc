//! Lines of dialogue, their languages and their subtitles.

mod languages;
pub(crate) mod subtitles;

use std::path::Path;

use backlot_authoring::schema::FileKind;
use backlot_authoring::{Address, Step, Value};
use backlot_timeline::Time;

use crate::canvas::icon;
use crate::paths::{plain_name, written_path};
use crate::places::snake_case;
use crate::{Action, Answer, Menu, Outcome, Session, tracks};
use languages::offer_languages;
use subtitles::{ask_export, ask_import};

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
    Action::new("add.subtitles", "Lines from subtitles…", ask_import).menu(Menu::Add),
    Action::new("play.language", "Language…", offer_languages).menu(Menu::Play).starts_group().icon(icon::SPEECH),
    Action::new("play.subtitles", "Write the subtitles…", ask_export)
        .menu(Menu::Play)
        .enabled(|session| session.cutscene().is_some_and(|cutscene| !cutscene.lines().is_empty())),
];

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
        let stem = snake_case(text).split('_').take(3).collect::<Vec<_>>().join("_");
        add_line(session, at, &stem, speaker.clone(), ("text", text.trim().into()))
    });
    session.ask_text("What is said", "Hello.", then)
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

/// It gets a name at once, so that other times can hang on it. The playhead goes there, to show its subtitle.
fn add_line(
    session: &mut Session,
    at: Time,
    stem: &str,
    speaker: Option<Value>,
    (key, said): (&str, Value),
) -> Outcome {
    session.refuse_if_locked(&lines())?;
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
    if !session.is_playing() {
        session.seek(at);
    }
    Ok(())
}
