//! A cutscene has a whole version for each language, since a longer line can move anything.

use crate::Cutscene;
use crate::cutscene::Parts;

impl Cutscene {
    /// How many languages one cutscene may have.
    #[doc(hidden)]
    pub const MOST_LANGUAGES: usize = 64;

    /// The one that its lines and times are in. Empty if the source names none.
    pub fn language(&self) -> &str {
        &self.parts().language
    }

    /// In the source's order. A cutscene starts in the first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.versions().iter().map(Self::language).filter(|language| !language.is_empty())
    }

    /// The same cutscene in another of its languages, which costs nothing. Letter case does not matter. A tag that it
    /// lacks, such as `pt-BR`, finds the same language without a region, or else with another.
    pub fn in_language(&self, language: &str) -> Option<Self> {
        Some(Self(self.version(language)?.0.clone(), self.1.clone()))
    }

    /// As [`in_language`](Self::in_language), but with no way back to the other languages.
    #[doc(hidden)]
    pub fn version(&self, language: &str) -> Option<&Self> {
        let plain = |tag: &str| tag.replace('_', "-").to_lowercase();
        let stem = |tag: &str| plain(tag.split(['-', '_']).next().unwrap_or_default());
        let find = |fits: &dyn Fn(&str) -> bool| self.versions().iter().find(|version| fits(version.language()));
        find(&|own| plain(own) == plain(language))
            .or_else(|| find(&|own| plain(own) == stem(language)))
            .or_else(|| find(&|own| stem(own) == stem(language)))
    }

    /// One for each language, and never empty. Each knows only its own.
    #[doc(hidden)]
    pub fn versions(&self) -> &[Self] {
        self.1.as_deref().unwrap_or(std::slice::from_ref(self))
    }

    /// This version first, and then the others.
    #[doc(hidden)]
    pub fn with_translations(self, others: Vec<Self>) -> Self {
        if others.is_empty() {
            return self;
        }
        let alone = |version: Self| Self(version.0, None);
        Self(self.0.clone(), Some([self].into_iter().chain(others).map(alone).collect()))
    }

    /// A copy in which every language's version has gone through `change`.
    #[doc(hidden)]
    pub fn each_version(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        let Some(versions) = &self.1 else { return change(self) };
        let changed: Vec<_> = versions.iter().map(change).collect();
        let own = versions.iter().position(|version| version.language() == self.language()).unwrap_or_default();
        Self(changed[own].0.clone(), Some(changed.into()))
    }

    /// A copy in which every language's parts have gone through `change`.
    #[doc(hidden)]
    pub fn edited(&self, mut change: impl FnMut(&mut Parts)) -> Self {
        self.each_version(|version| {
            let mut parts = version.parts().clone();
            change(&mut parts);
            Self::from_parts(parts)
        })
    }
}
