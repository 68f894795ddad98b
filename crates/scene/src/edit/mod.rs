//! Changes to a scene's files and passes that keep every reference to them right. Each removal can be undone later,
//! whatever has been changed since.

mod files;
mod passes;

pub use files::RemovedFile;
pub use passes::RemovedPass;

/// `name`, or else the first name of the form `old-old-name` that is not taken.
pub(crate) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = name.to_owned();
    while is_taken(&name) {
        name.insert_str(0, "old-");
    }
    name
}
