//! A file that is written whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A device or a pipe, or `/dev/stdout` wherever it leads. These are written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("/dev/stdout") || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// What is written goes to a temporary file, so that a failure leaves what was there.
pub struct Pending {
    pub content: BufWriter<NamedTempFile>,
    destination: Destination,
}

enum Destination {
    Stream(PathBuf),
    /// With the permissions of the file that is there.
    File(PathBuf, Option<Permissions>),
}

impl Pending {
    pub fn new(path: &Path) -> io::Result<Pending> {
        if is_stream(path) {
            let content = BufWriter::new(NamedTempFile::new()?);
            return Ok(Pending { content, destination: Destination::Stream(path.into()) });
        }
        // Renaming would get round a file's protection, and put a file in the place of a link to it.
        let (path, permissions) = match File::options().write(true).open(path) {
            Ok(old) => (fs::canonicalize(path)?, Some(old.metadata()?.permissions())),
            Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
            Err(error) => return Err(error),
        };
        let folder = path.parent().unwrap_or(&path);
        let temporary = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        Ok(Pending { content: BufWriter::new(temporary), destination: Destination::File(path, permissions) })
    }

    pub fn commit(self) -> io::Result<()> {
        let mut temporary = self.content.into_inner().map_err(io::IntoInnerError::into_error)?;
        match self.destination {
            Destination::Stream(path) => {
                temporary.rewind()?;
                io::copy(&mut temporary, &mut File::create(path)?)?;
            }
            Destination::File(path, permissions) => {
                if let Some(permissions) = permissions {
                    temporary.as_file().set_permissions(permissions)?;
                }
                // Some file systems report a full disk only now.
                temporary.as_file().sync_all()?;
                temporary.persist(path)?;
            }
        }
        Ok(())
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, bytes);
    }
    let mut file = Pending::new(path)?;
    file.content.write_all(bytes)?;
    file.commit()
}
