//! File names: `%04d` patterns, and the mark on a partial recording.

/// An output's file name, which may hold one `%d` or `%0Nd`.
#[derive(Clone, Debug)]
pub(crate) enum Name {
    Plain(String),
    Numbered { before: String, digits: usize, after: String },
}

impl Name {
    pub(crate) fn parse(name: &str) -> Self {
        let numbered = name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            // Only zero-padded widths count, so that the `%20d` in `my%20dog.png` stays text.
            let digits = match width.as_bytes() {
                [] => 0,
                [b'0', ..] => width.parse::<u8>().ok()?.into(),
                _ => return None,
            };
            Some(Self::Numbered { before: name[..at].to_owned(), digits, after: after.to_owned() })
        });
        numbered.unwrap_or_else(|| Self::Plain(name.to_owned()))
    }

    pub(crate) fn is_numbered(&self) -> bool {
        matches!(self, Self::Numbered { .. })
    }

    pub(crate) fn of_frame(&self, frame: i64) -> String {
        match self {
            Self::Plain(name) => name.clone(),
            Self::Numbered { before, digits, after } => format!("{before}{frame:0digits$}{after}"),
        }
    }
}

/// `take.mp4` becomes `take.partial.mp4`: the extension stays last so that players still open it.
pub(crate) fn partial(name: &str) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    format!("{stem}.partial.{extension}")
}
