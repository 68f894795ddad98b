//! What a module says of its source: the language and extensions, and under `-g` the text and line numbers.

use spirv::Op;
use triptych_glsl::builtins::Form;
use triptych_glsl::extension::Extension;
use triptych_glsl::hir::{Expr, ExprKind, Features, VariableId};
use triptych_glsl::tokens::Span;

use super::Emitter;
use crate::builder::{Id, Line};
use crate::{DebugInfo, Target};

#[derive(Default)]
pub(super) struct Lines {
    /// The strings that name files, the main one first.
    files: Vec<(String, Id)>,
    /// That of the last line that was marked.
    current: Option<Id>,
}

/// The most text that one `OpSource` holds.
const CHUNK_BYTES: usize = 4 * (u16::MAX as usize - 4) - 1;

const PRAGMAS: [(Features, &str); 2] = [
    (Features::VULKAN_MEMORY_MODEL, "use-vulkan-memory-model"),
    (Features::VARIABLE_POINTERS, "use-variable-pointers"),
];

impl Emitter<'_> {
    /// Gives the steps for `OpModuleProcessed`.
    pub(super) fn describe_source(&mut self, entry_point: &str) -> Vec<String> {
        let (language, nowhere) = (self.source_language(), Span::default());
        let mut processes = Vec::new();
        match self.input.options.debug_info {
            DebugInfo::Stripped => return processes,
            DebugInfo::Names => self.module.sources.push(Op::Source, &language, &[], nowhere),
            DebugInfo::Lines => processes = self.embed_sources(entry_point),
        }
        let mut extensions: Vec<&str> = self.program.extensions.iter().map(Extension::name).collect();
        extensions.sort_unstable();
        for extension in extensions {
            self.module.sources.push_text(Op::SourceExtension, &[], extension, nowhere);
        }
        processes
    }

    fn processes(&self, entry_point: &str) -> Vec<String> {
        let (config, options) = (self.input.config, self.input.options);
        let (is_vulkan, Target { vulkan, spirv }) = (config.dialect.is_vulkan(), config.target);
        let mut steps: Vec<String> = options.entry_point.iter().map(|name| format!("entry-point {name}")).collect();
        steps.extend_from_slice(&options.processes);
        steps.extend(config.auto_map_bindings.then(|| "auto-map-bindings".into()));
        steps.extend(config.auto_map_locations.then(|| "auto-map-locations".into()));
        steps.push(if is_vulkan { "client vulkan100" } else { "client opengl100" }.into());
        steps.extend((spirv > 0).then(|| format!("target-env spirv1.{spirv}")));
        steps.push(if is_vulkan { format!("target-env vulkan1.{vulkan}") } else { "target-env opengl".into() });
        steps.extend(options.suppress_warnings.then(|| "suppress-warnings".into()));
        steps.push(match &options.source_entry_point {
            Some(name) => format!("source-entrypoint {name}"),
            None => format!("entry-point {entry_point}"),
        });
        // glslang records the memory model again at each declaration of a cooperative matrix.
        steps.extend((1..self.declared_matrices()).map(|_| PRAGMAS[0].1.into()));
        steps.extend(PRAGMAS.iter().filter(|pragma| self.has(pragma.0)).map(|pragma| pragma.1.into()));
        steps
    }

    fn declared_matrices(&self) -> usize {
        let (program, types) = (self.program, &self.program.types);
        let is_matrix =
            |variable: &VariableId| types.cooperative_matrix(types.base(program.variables[*variable].ty)).is_some();
        let parameters = program.functions.values().flat_map(|function| function.parameters.iter().copied());
        program.variables.iter().map(|(id, _)| id).filter(is_matrix).count() - parameters.filter(is_matrix).count()
    }

    fn embed_sources(&mut self, entry_point: &str) -> Vec<String> {
        let (files, units) = (self.input.sources.files(), self.input.units);
        let unit = usize::from(self.unit.0);
        let end = units.get(unit + 1).map_or(files.len(), |next| next.file as usize);
        let main = &files[units[unit].file as usize];
        let mut included: Vec<_> = files[units[unit].file as usize + 1..end].iter().collect();
        included.retain(|file| !file.name.is_empty() && !file.name.starts_with('<'));
        included.sort_by_key(|file| &file.name);
        included.dedup_by_key(|file| &file.name);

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
            let ([language, version], file) = (self.source_language(), self.file_string(name));
            let (mut op, mut head) = (Op::Source, &[language, version, file][..]);
            while op == Op::Source || !text.is_empty() {
                let (chunk, rest) = text.split_at(text.floor_char_boundary(CHUNK_BYTES));
                self.module.sources.push_text(op, head, chunk, Span::default());
                (op, head, text) = (Op::SourceContinued, &[], rest);
            }
        }
        processes
    }

    fn file_string(&mut self, name: &str) -> Id {
        let Some(Lines { files, .. }) = &mut self.lines else { return 0 };
        files.iter().find(|file| file.0 == name).map(|file| file.1).unwrap_or_else(|| {
            let id = self.module.string(name);
            files.push((name.into(), id));
            id
        })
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
    fn line_token(&self, expr: &Expr) -> u32 {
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
        let stand_in = current.or_else(|| Some(self.lines.as_ref()?.files.first()?.1));
        let numbered = stand_in.filter(|_| line.file.parse::<i32>().is_ok());
        [numbered.unwrap_or_else(|| self.file_string(line.file)), line.number, 0]
    }

    /// The bracket that closes the first `open` after a token.
    fn closing(&self, after: u32, [open, close]: [&str; 2]) -> Option<u32> {
        let (tokens, mut depth) = (&self.input.units[usize::from(self.unit.0)].list, 0);
        (after..tokens.len() as u32).find(|&index| {
            let text = tokens[index as usize].text(self.input.names);
            depth += i32::from(text == open) - i32::from(text == close);
            depth == 0 && text == close
        })
    }

    /// Marks the line on which the parameters or the body of the function with this name end.
    pub(super) fn mark_closing_line(&mut self, name: Span, brackets: [&str; 2]) {
        if let Some(brace) = self.lines.as_ref().and_then(|_| self.closing(name.end, brackets)) {
            self.mark_line(brace);
        }
    }

    /// Marks the line of the last such word before a span.
    pub(super) fn mark_line_before(&mut self, span: Span, word: &str) {
        let tokens = &self.input.units[usize::from(self.unit.0)].list;
        let find = |_| tokens.iter().take(span.start as usize).rposition(|token| token.text(self.input.names) == word);
        if let Some(token) = self.lines.as_ref().and_then(find) {
            self.mark_line(token as u32);
        }
    }

    /// The line and column of the `)` that ends the parameters of the function with this name.
    pub(super) fn function_line(&mut self, name: Span) -> Option<Line> {
        self.lines.as_ref()?;
        let (tokens, sources) = (&self.input.units[usize::from(self.unit.0)], self.input.sources);
        let close = self.closing(name.end, ["(", ")"])?;
        let (file, end) = tokens.line_anchor(close, sources);
        let before = sources.files().get(file as usize)?.text.get(..end as usize)?;
        let column = before.len() - before.rfind(['\n', '\r']).map_or(0, |newline| newline + 1);
        let [file, line, _] = self.line_of(close, None);
        Some([file, line, column as u32])
    }
}
