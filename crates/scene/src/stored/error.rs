use super::FORMAT;
use crate::RELEASE;
use crate::link::MAX_BYTES;
use std::fmt;

/// Why a link or a scene file does not open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    /// It is something else altogether.
    NotAScene,
    /// The link ends early, by this many characters if that is known.
    Truncated {
        missing: Option<u64>,
    },
    /// With what is wrong.
    Damaged(String),
    /// The link unpacks to more than [`MAX_BYTES`].
    Oversized,
    TooNew {
        format: u32,
    },
    /// The scene would look wrong without this feature, which a later release added to its format.
    Needs(String),
    /// Nothing is known to be wrong with it, but it could not be read, for this reason.
    Unread(String),
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAScene => write!(f, "This is not a Triptych link or scene file."),
            Self::Truncated { missing } => {
                write!(f, "This link is truncated")?;
                if let Some(missing) = missing {
                    write!(f, ": {missing} of its characters are missing")?;
                }
                write!(f, ". Ask the sender for the scene as a file.")
            }
            Self::Damaged(what) => write!(f, "This scene is damaged: {what}."),
            Self::Unread(why) => write!(f, "This scene was not opened, because {why}. Reload the page to try again."),
            Self::Oversized => write!(f, "This link is too large: it unpacks to more than {} MiB.", MAX_BYTES >> 20),
            Self::TooNew { format } => write!(
                f,
                "This scene is from a newer release: it has format {format}, and Triptych {RELEASE} reads up to {FORMAT}."
            ),
            Self::Needs(feature) => {
                write!(f, "This scene is from a newer release: it needs {feature}, which Triptych {RELEASE} lacks.")
            }
        }
    }
}

impl std::error::Error for OpenError {}

impl From<serde_json::Error> for OpenError {
    fn from(error: serde_json::Error) -> OpenError {
        OpenError::Damaged(error.to_string())
    }
}
