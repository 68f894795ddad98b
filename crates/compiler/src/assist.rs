//! Editor services. The playground's worker is their only caller, so they are no part of the released interface.

pub use triptych_glsl::check::assist::{Completion, Explanation, Insight, Overload};

use crate::check::check;
use crate::read::{Read, Reader};
use crate::{File, Include, Includer, Options, Source, infer};

/// What is known about the byte `offset` of the file with this name, and the files that its locations refer to.
pub fn assist(
    source: &Source<'_>,
    options: &Options,
    include: &mut Includer<'_>,
    file: &str,
    offset: u32,
) -> (Insight, Vec<File>) {
    let dialect = options.dialect.unwrap_or_else(|| check(&[*source], options, include).first.dialect);
    let mut reader = Reader::new(options, Some(dialect), include);
    let Read { config, tokens, tree, .. } = reader.read(source);
    let Reader { mut names, sources, .. } = reader;
    let file = sources.files().iter().position(|known| known.name == file);
    let insight = file.map(|file| {
        triptych_glsl::check::assist::assist(&tokens, tree, &config, &mut names, &sources, (file as u32, offset))
    });
    (insight.unwrap_or_default(), sources.into_files())
}

/// Whether a text is a shader, and not only a part of one. What it includes is taken as empty.
pub fn defines_entry_point(text: &str) -> bool {
    let (options, include) =
        (Options::default(), &mut |include: Include<'_>| Some((include.path.into(), String::new())));
    let mut reader = Reader::new(&options, None, include);
    let Read { tree, .. } = reader.read(&Source::new("", text));
    infer::defines(&tree, &reader.names, "main") || infer::shadertoy_pass(&tree, &reader.names).is_some()
}
