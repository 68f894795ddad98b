//! Which files a scene's shaders read, and which they lack.

use triptych_pipeline::{defines_entry_point, visit_includes};
use triptych_protocol::{FindShaders, Includes, ListIncludes, MissingInclude};
use triptych_scene::File;

pub fn list(ListIncludes(programs): &ListIncludes) -> Includes {
    let mut includes = Includes::default();
    for program in programs.iter().flat_map(|program| program.vertex.as_deref().into_iter().chain([program])) {
        visit_includes(program, &mut |include, found| match found {
            Some(name) => {
                let index = program.indexed_files().find(|(_, file)| file.name == name).map(|(index, _)| index);
                includes.read.extend(index.filter(|index| !includes.read.contains(index)));
            }
            None => {
                let (beside, path) = (File::path_beside(include.from, include.path), include.path.into());
                let missing = MissingInclude { beside, path };
                if !includes.missing.contains(&missing) {
                    includes.missing.push(missing);
                }
            }
        });
    }
    includes
}

pub fn find_shaders(FindShaders(texts): &FindShaders) -> Vec<bool> {
    texts.iter().map(|text| defines_entry_point(text)).collect()
}
