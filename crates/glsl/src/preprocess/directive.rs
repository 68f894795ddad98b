//! Reads a directive, and obeys those that are not about macros or conditions.

use super::Preprocessor;
use crate::diagnostic::Severity;
use crate::extension::Extension;
use crate::lex::{self, Token, TokenKind};
use crate::limits;
use crate::name::Name;
use crate::rules::{Offence, Rule};
use crate::tokens::Directive;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Behavior {
    Require,
    Enable,
    Warn,
    Disable,
}

const PRAGMA_SWITCHES: [&str; 3] = ["use_storage_buffer", "use_variable_pointers", "use_vulkan_memory_model"];

impl Preprocessor<'_, '_> {
    /// Obeys the directive that comes next in the file, and passes any text that is then to be skipped.
    #[inline(never)]
    pub(super) fn directive(&mut self) {
        let is_first = self.file.next == 0;
        let rest = &self.file.lexed.tokens[self.file.next + 1..];
        let length = rest.iter().take_while(|token| !token.has(Token::STARTS_LINE)).count();
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        line.extend_from_slice(&rest[..length]);
        self.file.next += length + 1;
        self.last_read = self.file.lexed.tokens[self.file.next - 1].end();
        if let Some((&directive, arguments)) = line.split_first() {
            self.obey(directive, arguments, is_first);
        }
        self.line = line;
        self.lex_more();
        if self.skipping() {
            let resumes = |token: &Token| token.kind == TokenKind::Hash && token.has(Token::STARTS_LINE);
            let rest = &self.file.lexed.tokens[self.file.next..];
            self.file.next += rest.iter().position(resumes).unwrap_or(rest.len() - 1);
        }
    }

    fn obey(&mut self, directive: Token, line: &[Token], is_first: bool) {
        match self.text(directive) {
            "if" => self.open_group(directive, line, None),
            "ifdef" => self.open_group(directive, line, Some(true)),
            "ifndef" => self.open_group(directive, line, Some(false)),
            "elif" => self.next_branch(directive, line, false),
            "else" => self.next_branch(directive, line, true),
            "endif" => _ = self.close_group(directive, line),
            _ if self.skipping() => {}
            "define" => self.define(directive, line),
            "undef" => self.undefine(directive, line),
            "version" => self.version(directive, line, is_first),
            "extension" => self.extension(directive, line),
            "include" => self.include_file(directive, line),
            "line" => self.renumber(directive, line),
            "pragma" => self.pragma(directive, line),
            "error" if line.is_empty() => _ = self.error(self.line_end(), "#error".into()),
            "error" => _ = self.error(directive, format!("#error {}", self.text_of(line))),
            name if super::is_vs_code_directive(name) => self.vs_code_directive(directive, line),
            unknown => _ = self.error(directive, format!("there is no directive '#{unknown}'")),
        }
    }

    /// The source from the first of `tokens` to the last.
    pub(super) fn text_of(&self, tokens: &[Token]) -> &str {
        let Some((first, last)) = tokens.first().zip(tokens.last()) else { return "" };
        self.sources.text(self.locate_between(first.position, last.end()))
    }

    /// Where what is missing from a directive is reported.
    pub(super) fn line_end(&self) -> Token {
        let here = self.sources.locate(self.last_read, 0);
        let rest = &self.sources.files()[here.file as usize].text[here.start as usize..];
        let line_break = usize::from(self.follows(Rule::UnfinishedDirectiveIsOnNextLine));
        let length = rest.find('\n').and_then(|length| u16::try_from(length + line_break).ok()).unwrap_or(0);
        Token { kind: TokenKind::End, flags: 0, length, name: Name::EMPTY, position: self.last_read }
    }

    pub(super) fn expect_end(&mut self, directive: Token, rest: &[Token]) {
        if let Some(&extra) = rest.first() {
            let message = match extra.kind {
                TokenKind::Stray => lex::describe_stray(self.text(extra)),
                _ => format!("unexpected '{}' at the end of #{}", self.text(extra), self.text(directive)),
            };
            self.relaxable(extra, message);
        }
    }

    /// The version is known already, so this only checks the line's place and form.
    fn version(&mut self, directive: Token, line: &[Token], is_first: bool) {
        self.print_directive(directive, line, " ");
        if !is_first || self.file.index != self.output.file {
            self.relaxable(directive, "#version must come before everything else in the shader".into());
        }
        match line {
            [number, rest @ ..] if self.text(*number).parse::<u16>().is_ok() => {
                let has_profile = rest.first().is_some_and(|token| token.kind == TokenKind::Identifier);
                self.expect_end(directive, &rest[usize::from(has_profile)..]);
            }
            [stray, ..] if stray.kind == TokenKind::Stray => self.expect_end(directive, line),
            _ => _ = self.error(directive, "#version must be followed by a version number".into()),
        }
    }

    fn extension(&mut self, directive: Token, line: &[Token]) {
        self.print_directive(directive, line, " ");
        let (name, behavior) = match *line {
            [name, colon, behavior, ref rest @ ..]
                if name.kind == TokenKind::Identifier && colon.kind == TokenKind::Colon =>
            {
                self.expect_end(directive, rest);
                (name, behavior)
            }
            _ => {
                let is_cut_short =
                    line.iter().zip([TokenKind::Identifier, TokenKind::Colon]).all(|(token, kind)| token.kind == kind);
                self.error(
                    if is_cut_short { self.line_end() } else { directive },
                    "expected '#extension NAME : BEHAVIOR'".into(),
                );
                return;
            }
        };
        let behavior = match self.text(behavior) {
            "require" => Behavior::Require,
            "enable" => Behavior::Enable,
            "warn" => Behavior::Warn,
            "disable" => Behavior::Disable,
            other => {
                self.error(behavior, format!("expected require, enable, warn or disable, found '{other}'"));
                return;
            }
        };
        let text = self.text(name);
        match Extension::from_name(text).filter(|extension| extension.is_known(self.config.dialect)) {
            Some(extension) => self.request(extension, behavior, name),
            None if text != "all" => {
                let severity = if behavior == Behavior::Require { Severity::Error } else { Severity::Warning };
                self.report(severity, name, format!("there is no extension '{text}'"));
            }
            None if matches!(behavior, Behavior::Require | Behavior::Enable) => {
                self.error(name, "'all' can only be set to warn or disable".into());
            }
            None => Extension::ALL.iter().for_each(|&extension| self.set_behavior(extension, behavior)),
        }
        self.extensions = self.asked;
        for whole in self.asked.enabled.iter() {
            for &part in whole.parts() {
                self.extensions.enabled.set(part, true);
            }
        }
        let from = self.output.list.len() as u32;
        self.output.extension_states.pop_if(|state| state.0 == from);
        self.output.extension_states.push((from, self.extensions));
    }

    fn request(&mut self, extension: Extension, behavior: Behavior, token: Token) {
        let name = extension.name();
        if behavior != Behavior::Disable {
            if extension == Extension::ARB_bindless_texture && self.printer.is_none() {
                return self.abandon(token, format!("{name} cannot be compiled to SPIR-V"));
            }
            self.output.requested.set(extension, true);
        }
        if !extension.suits(self.config.stage) {
            self.error(token, format!("{name} cannot be used in the {} stage", self.config.stage.name()));
        } else if self.output.requested.contains(Extension::EXT_mesh_shader)
            && self.output.requested.contains(Extension::NV_mesh_shader)
            && name.ends_with("mesh_shader")
        {
            self.error(token, "a shader can use only one of GL_EXT_mesh_shader and GL_NV_mesh_shader".into());
        } else if extension.minimum_spirv() > 0 && !self.config.dialect.is_for_spirv() && self.printer.is_none() {
            self.error(token, format!("{name} exists only in SPIR-V")).note("use --target-env vulkan1.2");
        } else if self.config.dialect.is_for_spirv() && self.config.target.spirv < extension.minimum_spirv() {
            let needed = format!("SPIR-V 1.{}", extension.minimum_spirv());
            self.error(token, format!("{name} needs {needed}")).note("use --target-env vulkan1.2").missing(needed);
        }
        self.set_behavior(extension, behavior);
        for &implied in extension.implies() {
            self.request(implied, behavior, token);
        }
    }

    fn set_behavior(&mut self, extension: Extension, behavior: Behavior) {
        self.asked.enabled.set(extension, behavior != Behavior::Disable);
        self.asked.warned.set(extension, behavior == Behavior::Warn);
    }

    fn require(&mut self, extensions: &[Extension], feature: &str, token: Token) {
        if !self.allows(Offence::FileDirectiveWithoutExtension) && !self.extensions.enabled.contains_any(extensions) {
            self.relaxable(token, format!("{feature} needs {}", extensions[0].name())).needs_one_of(extensions);
        }
    }

    fn include_file(&mut self, directive: Token, line: &[Token]) {
        self.require(
            &[Extension::GOOGLE_include_directive, Extension::ARB_shading_language_include],
            "#include",
            directive,
        );
        let text = self.text_of(line);
        let between = |open, close| text.strip_prefix(open)?.strip_suffix(close).filter(|path| !path.contains(close));
        let Some(path) = between('"', '"').or(between('<', '>')).map(String::from) else {
            self.error(directive, "expected '#include \"FILE\"' or '#include <FILE>'".into());
            return;
        };
        let system = line[0].kind != TokenKind::String;
        self.includes += 1;
        if self.suspended.len() >= limits::INCLUDE_DEPTH {
            return self.abandon(line[0], format!("includes are nested more than {} deep", limits::INCLUDE_DEPTH));
        }
        if self.includes > limits::INCLUDES {
            return self.abandon(line[0], format!("more than {} files are included", limits::INCLUDES));
        }
        match (self.include)(&path, &self.sources.files()[self.file.index as usize].name, system) {
            Some((name, text)) => {
                self.open(name, text);
                self.print_file_change(directive.position, false);
            }
            // All that it declares would be reported as missing too.
            None => self.abandon(line[0], format!("cannot find the included file '{path}'")),
        }
    }

    fn renumber(&mut self, directive: Token, line: &[Token]) {
        self.enter(line);
        let mut next = self.read_expanded();
        if let Ok(number) = self.evaluate(&mut next, 0, true) {
            let name = match next.kind {
                TokenKind::End => Ok(None),
                TokenKind::String => {
                    self.require(&[Extension::GOOGLE_cpp_style_line_directive], "a file name in #line", next);
                    let name = self.text(next).to_string();
                    next = self.read_expanded();
                    Ok(Some(name))
                }
                _ => self.evaluate(&mut next, 0, true).map(|file| Some(file.to_string())),
            };
            if let Ok(name) = name {
                if next.kind != TokenKind::End {
                    self.expect_end(directive, &[next]);
                }
                let number = (number as u32).wrapping_add(self.line_bias());
                self.print_line(directive.position, false, number, name.as_deref());
                let name = name.map(|name| name.trim_matches('"').into());
                let here = self.sources.locate(self.last_read, 0);
                self.sources.renumber(here.file, here.start, number, name);
            }
        }
        self.leave();
    }

    /// Before version 330, `#line` gives the number of its own line and not of the next.
    pub(super) fn line_bias(&self) -> u32 {
        (!self.output.version.at_least(330, 100)).into()
    }

    fn pragma(&mut self, directive: Token, line: &[Token]) {
        self.print_directive(directive, line, "");
        let words: Vec<String> = line.iter().map(|&token| self.text(token).into()).collect();
        if let [name, rest @ ..] = words.as_slice()
            && (name == "optimize" || name == "debug")
            && !matches!(rest, [open, _, close] if open == "(" && close == ")")
        {
            self.offence(
                Offence::MalformedPragma,
                directive,
                format!("expected '#pragma {name}(on)' or '#pragma {name}(off)'"),
            );
        }
        if words.len() > 1 && PRAGMA_SWITCHES.contains(&words[0].as_str()) && !self.allows(Offence::MalformedPragma) {
            self.expect_end(directive, &line[1..]);
        }
        if words == ["once"] {
            self.warning(directive, "'#pragma once' has no effect: guard the file with #ifndef".into());
        }
        let (token, text) = (self.output.list.len() as u32, self.text_of(line).into());
        self.output.pragmas.push(Directive { token, position: directive.position, words, text });
    }
}
