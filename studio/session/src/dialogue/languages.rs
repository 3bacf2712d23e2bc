//! Choosing the language in view, and adding another.

use backlot_authoring::{Address, Document, Value};

use super::lines;
use crate::places::items_at;
use crate::{Answer, Item, Outcome, Session};

impl Session {
    /// Shows, plays and edits the cutscene in another of its languages.
    pub fn set_language(&mut self, language: &str) {
        self.history.set_language(language);
        self.recompile();
    }
}

pub(super) fn offer_languages(session: &mut Session) -> Outcome {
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
    session.offer_menu(items, None)
}

pub(super) fn ask_language(session: &mut Session, then: Answer<str>) -> Outcome {
    let language = session.document().language().to_owned();
    session.ask_text("The language's tag, such as en or pt-BR", &language, then)
}

/// Texts and voices that were for every language become the first one's, ready to be translated.
fn add_language(session: &mut Session, language: &str) -> Outcome {
    let language = language.trim();
    session.attempt("Add a language", |document: &mut Document| {
        let mut languages: Vec<_> = document.languages().into_iter().map(String::from).collect();
        languages.push(language.into());
        document.set(&Address::default().key("languages"), Value::list(languages.iter().map(String::as_str)))?;
        let count = items_at(document, &lines()).len();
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
