//! File names with a place for the frame's number, written as ffmpeg reads them: `%d`, or `%04d` for four digits.

use std::path::{Path, PathBuf};

pub struct Numbered {
    pattern: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Numbered {
    /// `None` if the file's own name has no such place.
    pub fn of(path: &Path) -> Option<Numbered> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (digits, after) = name[at + 1..].split_once('d')?;
            let digits = match digits.as_bytes() {
                [] => 0,
                [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
                _ => return None,
            };
            Some(Numbered { pattern: path.into(), before: name[..at].into(), digits, after: after.into() })
        })
    }

    pub fn path(&self, frame: u32) -> PathBuf {
        let Numbered { pattern, before, digits, after } = self;
        pattern.with_file_name(format!("{before}{frame:0digits$}{after}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_ffmpegs_two_forms_are_a_place_for_a_number() {
        let seventh = |name: &str| Numbered::of(Path::new(name)).map(|names| names.path(7).display().to_string());
        assert_eq!(seventh("out/50%-%03d.png").as_deref(), Some("out/50%-007.png"));
        assert_eq!(seventh("%d.png").as_deref(), Some("7.png"));
        assert_eq!(["my%20drawing.png", "%d/still.png", "100%.png"].map(seventh), [None, None, None]);
    }
}
