//! The files that the user has handed to the page. A library may have thousands, and a scene takes only those that it includes.

use super::gather;
use gloo::file::futures::read_as_text;
use std::cell::RefCell;
use triptych_protocol::MissingInclude;
use triptych_scene::{File, Role, Scene};

thread_local! {
    /// The latest first. They last for as long as the page is open.
    static KEPT: RefCell<Vec<web_sys::File>> = const { RefCell::new(Vec::new()) };
}

pub fn keep(files: &[web_sys::File]) {
    KEPT.with_borrow_mut(|kept| drop(kept.splice(..0, files.iter().cloned())));
}

pub fn forget() {
    KEPT.take();
}

/// How well a file's path suits the name that is wanted, if one of them ends in the other. So a library may lie in a
/// folder of any name, and files that were picked one by one get their folders back.
fn fit(path: &str, wanted: &str) -> Option<(usize, bool)> {
    let parts = |name: &'_ str| -> Vec<String> {
        name.rsplit(['/', '\\']).take_while(|part| !matches!(*part, "" | "." | "..")).map(String::from).collect()
    };
    let (own, other) = (parts(path), parts(wanted));
    let shared = own.iter().zip(&other).take_while(|(own, other)| own == other).count();
    (shared > 0 && shared == own.len().min(other.len())).then_some((shared, path == wanted))
}

/// The index of the best path, and the name that its file gets.
fn choose<'a>(paths: &[String], MissingInclude { beside, path }: &'a MissingInclude) -> Option<(usize, &'a str)> {
    let fits = [path, beside].into_iter().flat_map(|wanted| {
        // Of equals the last is taken: the name beside the includer, the shorter path, and the later file.
        let indexed = paths.iter().enumerate().rev();
        indexed.filter_map(move |(index, own)| Some((fit(own, wanted)?, wanted == beside, own.len(), index, wanted)))
    });
    let best = fits.max_by_key(|&(fit, is_beside, length, ..)| (fit, is_beside, std::cmp::Reverse(length)));
    best.map(|(.., index, wanted)| (index, wanted.as_str()))
}

pub async fn read(file: &web_sys::File, name: &str) -> Option<File> {
    let text = read_as_text(&file.clone().into()).await.ok().filter(|text| !text.contains('\0'))?;
    Some(File::new(Role::Include, name, text))
}

/// What a scene lacks and `files` have, and the paths that those had.
pub async fn supply(scene: &Scene, files: &[web_sys::File]) -> (Vec<File>, Vec<String>) {
    let paths: Vec<String> = files.iter().map(web_sys::File::name).collect();
    let taken = RefCell::new(Vec::new());
    let find = async |missing: &MissingInclude| {
        let (index, name) = choose(&paths, missing)?;
        taken.borrow_mut().push(paths[index].clone());
        read(&files[index], name).await
    };
    let found = gather(scene, find).await;
    (found, taken.take())
}

pub async fn supply_from_kept(scene: &Scene) -> Vec<File> {
    let kept = KEPT.with_borrow(Vec::clone);
    if kept.is_empty() { Vec::new() } else { supply(scene, &kept).await.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What an `#include` of `path` in the file `from` finds among `paths`, and what it is then called.
    fn found(paths: &str, from: &str, path: &str) -> Option<String> {
        let paths: Vec<_> = paths.split(' ').map(String::from).collect();
        let missing = MissingInclude { beside: File::path_beside(from, path), path: path.into() };
        choose(&paths, &missing).map(|(index, name)| format!("{} as {name}", paths[index]))
    }

    #[test]
    fn an_include_finds_the_file_whose_path_ends_as_it_does() {
        assert_eq!(found("b.h a/b.h", "a/main", "b.h").unwrap(), "a/b.h as a/b.h");
        assert_eq!(found("b.h a/b.h", "lib/a/main", "b.h").unwrap(), "a/b.h as lib/a/b.h");
        assert_eq!(found("b.h c/b.h", "a/main", "b.h").unwrap(), "b.h as b.h");
        assert_eq!(
            found("sdf/add.h math/add.h", "main", "../lib/math/add.h").unwrap(),
            "math/add.h as ../lib/math/add.h"
        );
        assert_eq!(found("pi.h", "lib/color/hue.h", "../math/pi.h").unwrap(), "pi.h as lib/math/pi.h");
        assert_eq!(found("include/pi.h", "src/main", "pi.h").unwrap(), "include/pi.h as pi.h");
        assert_eq!(found("sdf/add.h", "main", "lib/math/add.h"), None);
    }
}
