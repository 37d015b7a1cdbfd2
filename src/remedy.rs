//! What a user can do about an error. Only a front end knows what it calls an option, so it has the last word.

/// A field of [`Options`](crate::Options) or [`Look`](crate::Look) that an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after its field")]
pub enum Setting {
    Start,
    End,
    StartPx,
    EndPx,
    Index,
    Grid,
    Corners,
    Algorithm,
    World,
    CellSize,
    Heading,
    Clearance,
    TurnCost,
    Like,
    Size,
}

impl Setting {
    /// In lower case, with a hyphen between words: `start-px`.
    pub fn name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: &[&str] = &[
            "start", "end", "start-px", "end-px", "index", "grid", "corners", "algorithm", "world", "cell-size",
            "heading", "clearance", "turn-cost", "like", "size",
        ];
        NAMES[self as usize]
    }
}

/// One way out of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Take the photo again, as these words say.
    Retake(&'static str),
    /// Give all of these settings.
    Give(&'static [Setting]),
    /// Give this setting another value, or none.
    Change(Setting),
    /// Leave this setting out.
    Drop(Setting),
    /// Correct the walls of the error's guess.
    Mend,
}

/// How a front end words a remedy. `None` is for one that it cannot offer.
pub type Wording = fn(Remedy) -> Option<String>;

impl Remedy {
    /// A clause that calls each setting by `name`.
    pub fn clause(self, name: impl Fn(Setting) -> String) -> String {
        match self {
            Self::Retake(how) => how.into(),
            Self::Give(settings) => {
                format!("give {}", settings.iter().copied().map(name).collect::<Vec<_>>().join(" and "))
            }
            Self::Change(setting) => format!("change {} or leave it out", name(setting)),
            Self::Drop(setting) => format!("leave out {}", name(setting)),
            Self::Mend => "mend the walls of the guess".into(),
        }
    }
}

/// The library's own wording, which names the fields of its options.
pub fn for_library(remedy: Remedy) -> Option<String> {
    Some(remedy.clause(|setting| match setting {
        Setting::End => "`ends`".into(),
        _ => format!("`{}`", setting.name().replace('-', "_")),
    }))
}
