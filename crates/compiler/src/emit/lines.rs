//! What a module says of its source: the language and extensions, and under `-g` and `-gV` the text and line numbers.

use spirv::Op;
use triptych_glsl::builtins::Form;
use triptych_glsl::extension::Extension;
use triptych_glsl::hir::{Expr, ExprKind};
use triptych_glsl::tokens::Span;

use super::Emitter;
use crate::builder::{Id, Line};
use crate::{DebugInfo, File};

#[derive(Default)]
pub(super) struct Lines {
    /// The string that names the main file.
    main: Id,
    /// That of the last line that was marked.
    current: Option<Id>,
}

/// The most text that one `OpSource` holds.
const CHUNK_BYTES: usize = 4 * (u16::MAX as usize - 4) - 1;

impl<'a> Emitter<'a> {
    /// Gives the steps for `OpModuleProcessed`.
    pub(super) fn describe_source(&mut self, entry_point: &str) -> Vec<String> {
        let (language, nowhere) = (self.source_language(), Span::default());
        let mut processes = Vec::new();
        match self.input.options.debug_info {
            DebugInfo::Stripped => return processes,
            DebugInfo::Names => self.module.sources.push(Op::Source, &language, &[], nowhere),
            DebugInfo::Lines => processes = self.embed_sources(entry_point),
            DebugInfo::Scopes | DebugInfo::ScopesAndSource => {
                self.start_describing();
                // SPIR-V 1.0 has no instruction for these.
                if self.module.version > 0 {
                    processes = self.processes(entry_point);
                }
            }
        }
        let mut extensions: Vec<&str> = self.program.extensions.iter().map(Extension::name).collect();
        extensions.sort_unstable();
        for extension in extensions {
            self.module.sources.push_text(Op::SourceExtension, &[], extension, nowhere);
        }
        processes
    }

    /// The first unit's own file, and those that it includes in the order of their names.
    fn files(&self) -> (&'a File, Vec<&'a File>) {
        let (files, units) = (self.input.sources.files(), self.input.units);
        let unit = usize::from(self.unit.0);
        let end = units.get(unit + 1).map_or(files.len(), |next| next.file as usize);
        let mut included: Vec<_> = files[units[unit].file as usize + 1..end].iter().collect();
        included.retain(|file| !file.name.is_empty() && !file.name.starts_with('<'));
        included.sort_by_key(|file| &file.name);
        included.dedup_by_key(|file| &file.name);
        (&files[units[unit].file as usize], included)
    }

    fn start_describing(&mut self) {
        let (main, included) = self.files();
        self.module.start_describing(&main.name, self.source_language()[0]);
        self.lines = Some(Lines { main: self.module.string(&main.name), current: None });
        for file in [main].into_iter().chain(included) {
            let name = self.module.string(&file.name);
            if self.input.options.debug_info == DebugInfo::ScopesAndSource {
                self.module.embed_text(name, &file.text);
            }
        }
    }

    fn embed_sources(&mut self, entry_point: &str) -> Vec<String> {
        let (main, included) = self.files();
        self.lines = Some(Lines { main: self.module.string(&main.name), current: None });
        let mut processes = self.processes(entry_point);
        let mut text = String::new();
        // SPIR-V 1.0 has no instruction for these.
        if self.module.version == 0 {
            text.extend(processes.drain(..).map(|process| format!("// OpModuleProcessed {process}\n")));
            text.push_str("#line 1\n");
        }
        text.push_str(&main.text);
        let others = included.into_iter().map(|file| (file.name.as_str(), file.text.as_str()));
        for (name, mut text) in [(main.name.as_str(), text.as_str())].into_iter().chain(others) {
            let ([language, version], file) = (self.source_language(), self.module.string(name));
            let (mut op, mut head) = (Op::Source, &[language, version, file][..]);
            while op == Op::Source || !text.is_empty() {
                let (chunk, rest) = text.split_at(text.floor_char_boundary(CHUNK_BYTES));
                self.module.sources.push_text(op, head, chunk, Span::default());
                (op, head, text) = (Op::SourceContinued, &[], rest);
            }
        }
        processes
    }

    /// What is emitted next belongs to this token's line.
    #[inline]
    pub(super) fn mark_line(&mut self, token: u32) {
        if self.lines.is_some() {
            self.move_to_line(token);
        }
    }

    #[cold]
    fn move_to_line(&mut self, token: u32) {
        let line = self.line_of(token, self.lines.as_ref().and_then(|lines| lines.current));
        self.lines.iter_mut().for_each(|lines| lines.current = Some(line[0]));
        self.module.set_line(line);
    }

    #[inline]
    pub(super) fn mark_line_of(&mut self, expr: &Expr) {
        if self.lines.is_some() {
            self.move_to_line(self.line_token(expr));
        }
    }

    /// A conversion, a number's constructor or a built-in with one operand is on that operand's line.
    pub(super) fn line_token(&self, expr: &Expr) -> u32 {
        let program = self.program;
        let sole = |list| if let [only] = program.expr_lists[list] { Some(&program.exprs[only]) } else { None };
        let operand = |expr: &&Expr| match expr.kind {
            ExprKind::Convert(only) | ExprKind::NonUniform(only) => Some(&program.exprs[only]),
            ExprKind::Construct(list) if expr.ty.numeric().is_some() => sole(list),
            ExprKind::Builtin(id, list) if matches!(id.row().form, Form::Generic(_)) => sole(list),
            _ => None,
        };
        std::iter::successors(Some(expr), operand).last().unwrap_or(expr).anchor
    }

    /// A file that `#line` has only numbered gets no string, and passes for `current` or else the main one.
    fn line_of(&mut self, token: u32, current: Option<Id>) -> Line {
        let line = self.input.units[usize::from(self.unit.0)].line(token, self.input.sources);
        let stand_in = current.or_else(|| Some(self.lines.as_ref()?.main));
        let numbered = stand_in.filter(|_| line.file.parse::<i32>().is_ok());
        [numbered.unwrap_or_else(|| self.module.string(line.file)), line.number, 0]
    }

    /// The line of a token, and the column where it starts. What a macro gives is where its use ends.
    pub(super) fn position(&self, token: u32) -> (u32, u32) {
        let (tokens, sources) = (&self.input.units[usize::from(self.unit.0)], self.input.sources);
        let spelling = tokens.spelling(token, sources);
        let (file, end) = tokens
            .expansion(token)
            .map_or((spelling.file, spelling.start + 1), |expansion| (expansion.site.file, expansion.site.end));
        let before = sources.files()[file as usize].text.as_bytes().iter().take(end as usize).rev();
        let column = before.take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
        (tokens.line(token, sources).number, column as u32)
    }

    /// The `OpLine` before a function, for the `)` that ends its parameters.
    pub(super) fn function_line(&mut self, close: u32) -> Option<Line> {
        if self.input.options.debug_info != DebugInfo::Lines {
            return None;
        }
        let [file, line, _] = self.line_of(close, None);
        Some([file, line, self.position(close).1])
    }
}
