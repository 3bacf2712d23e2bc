//! What a joint's name says about it, in the conventions of the common tools and libraries.

/// Words that mark a control or a helper, not a bone of the body.
const CONTROLS: &[&str] =
    &["ik", "fk", "control", "ctrl", "pole", "target", "end", "nub", "twist", "roll", "tweak", "mch", "org", "top"];
/// Words that say nothing.
const FILLERS: &[&str] = &["joint", "jnt", "bone", "bind", "def", "j", "jt", "base"];
/// Words that are sometimes written with a bare `l` or `r` in front.
const SIDED: &[&str] = &["hand", "wrist", "foot", "toes", "femur", "tibia", "humerus", "radius", "clavicle", "thumb"];

pub(super) struct Name {
    /// 0 is the left, 1 the right.
    pub side: Option<usize>,
    /// In lower case, with no side, numbers or fillers.
    words: Vec<String>,
}

impl Name {
    pub fn parse(name: &str) -> Self {
        let (mut side, mut kept) = (None, Vec::new());
        for word in words(name.rsplit([':', '|']).next().unwrap_or(name)) {
            match word.as_str() {
                "l" | "left" => side = Some(0),
                "r" | "right" => side = Some(1),
                word if FILLERS.contains(&word) => {}
                _ => match word.strip_prefix(['l', 'r']).filter(|rest| SIDED.contains(rest)) {
                    Some(rest) => {
                        side = Some(word.starts_with('r').into());
                        kept.push(rest.into());
                    }
                    None => kept.push(word),
                },
            }
        }
        if kept.iter().any(|word| CONTROLS.contains(&word.as_str())) {
            kept.clear();
        }
        Self { side, words: kept }
    }

    /// Whether its last word, or its last two together, are one of `names`.
    pub fn is(&self, names: &[&str]) -> bool {
        (1..=self.words.len().min(2)).any(|count| names.contains(&&*self.words[self.words.len() - count..].concat()))
    }

    pub fn mentions(&self, names: &[&str]) -> bool {
        self.words.iter().any(|word| names.contains(&word.as_str()))
    }
}

/// Splits at everything but letters, and where the case changes, as in `LHipJoint` and `handIK`.
fn words(name: &str) -> Vec<String> {
    let (letters, mut words): (Vec<char>, _) = (name.chars().collect(), vec![String::new()]);
    for (at, letter) in letters.iter().enumerate() {
        let is_lower = |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(|other| other.is_lowercase());
        if !letter.is_alphabetic() || (letter.is_uppercase() && (is_lower(at.checked_sub(1)) || is_lower(Some(at + 1))))
        {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}
