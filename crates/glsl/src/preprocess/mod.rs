//! The preprocessor: files in, one flat list of tokens out.

mod condition;
mod directive;
mod expand;
mod macros;
mod print;
mod shadertoy;
mod vs_code;

pub use vs_code::is_vs_code_directive;

use crate::config::{Config, Dialect, Switches};
use crate::diagnostic::{Diagnostic, File, Location, Severity};
use crate::extension::{Extension, ExtensionSet, ExtensionState};
use crate::lex::keyword::{self, Keyword, Status};
use crate::lex::{self, Lexed, Token, TokenKind};
use crate::limits;
use crate::name::{Name, Names};
use crate::report::{Diagnostics, Report};
use crate::rules::{Offence, Rule};
use crate::source::{Position, Sources};
use crate::syntax::TypeName;
use crate::tokens::{Expansion, Tokens};
use crate::version::{self, NEVER, Version};
use condition::Group;
use macros::{Definition, Macro};
use print::Printer;

/// Given the path of an `#include`, the name of the including file and whether angle brackets were used,
/// gives the name and text of the file.
pub type Includer<'a> = dyn FnMut(&str, &str, bool) -> Option<(String, String)> + 'a;

/// The text of one unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// Directives that are read first.
    pub preamble: &'a str,
    /// The name and text of a file that is read between the preamble and the unit's own text.
    pub common: Option<(&'a str, &'a str)>,
    /// The version to use, whatever `#version` says.
    pub version: Option<Version>,
}

/// Adds the unit's files to `sources`, its own first. The units of one compile share `names` and `sources`.
pub fn preprocess(
    input: &Input<'_>,
    config: &Config,
    include: &mut Includer<'_>,
    names: &mut Names,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Tokens {
    Preprocessor::new(input, config, include, names, sources, diagnostics).unit(input).output
}

/// The text that `-E` prints, or `None` after an error.
pub fn print(
    input: &Input<'_>,
    config: &Config,
    include: &mut Includer<'_>,
) -> (Option<String>, Vec<Diagnostic>, Vec<File>) {
    let (mut names, mut sources, mut diagnostics) = Default::default();
    let preprocessor = Preprocessor::new(input, config, include, &mut names, &mut sources, &mut diagnostics);
    let Preprocessor { printer, output, .. } =
        Preprocessor { printer: Some(Printer::default()), ..preprocessor }.unit(input);
    let text = printer.filter(|_| !diagnostics.has_errors()).map(|printer| printer.text + "\n\n");
    (text, diagnostics.finish(&output, &sources, &names), sources.into_files())
}

/// A file being read.
#[derive(Default)]
struct OpenFile {
    index: u32,
    lexed: Lexed,
    next: usize,
}

/// What the preprocessor knows of a name.
#[derive(Clone, Copy)]
struct Word {
    definition: Definition,
    /// Whether its macro is being expanded.
    active: bool,
    keyword: Option<Keyword>,
    /// Its kind, unless that hangs on the extensions or it is to be reported.
    settled: Option<TokenKind>,
}

/// The kind with which a token goes to the parser, if there is nothing to obey, expand or report.
#[inline]
fn plain_kind(token: Token, words: &[Word]) -> Option<TokenKind> {
    use TokenKind::*;
    match token.kind {
        _ if usize::from(token.length) > limits::TOKEN_BYTES => None,
        Identifier => Some(&words[token.name.index()]).filter(|word| word.definition == Definition::None)?.settled,
        Stray | End | MacroEnd | Hash | HashHash => None,
        kind => Some(kind),
    }
}

struct Preprocessor<'a, 'i> {
    config: &'a Config,
    include: &'a mut Includer<'i>,
    names: &'a mut Names,
    sources: &'a mut Sources,
    diagnostics: &'a mut Diagnostics,
    output: Tokens,
    file: OpenFile,
    /// The files to go on with when this one ends.
    suspended: Vec<OpenFile>,
    groups: Vec<Group>,
    /// Indexed by name.
    words: Vec<Word>,
    macros: Vec<Macro>,
    /// The bodies of all macros.
    bodies: Vec<Token>,
    /// Tokens to read before the file's, the next one last.
    pending: Vec<Token>,
    /// A spare buffer for a directive's tokens.
    line: Vec<Token>,
    /// The extensions in force, which are those `asked` for and their parts.
    extensions: ExtensionState,
    asked: ExtensionState,
    /// The end of the last token taken from a file.
    last_read: Position,
    expanded_tokens: usize,
    includes: usize,
    depth: usize,
    version_line: Option<version::VersionLine>,
    /// Whether a token has been reported and dropped since the last one was emitted.
    after_fault: bool,
    /// Takes the tokens in place of the output, for `-E`.
    printer: Option<Printer>,
    /// Whether the use of `##` in ESSL has been reported, which is needed only once.
    reported_pasting: bool,
}

impl<'a, 'i> Preprocessor<'a, 'i> {
    fn new(
        input: &Input<'_>,
        config: &'a Config,
        include: &'a mut Includer<'i>,
        names: &'a mut Names,
        sources: &'a mut Sources,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        diagnostics.excuses_extensions = config.has(Switches::RELAXED_ERRORS);
        let line = version::scan(input.text);
        let version = input.version.or(line.map(|line| line.version));
        let output = Tokens {
            list: Vec::new(),
            version: version.unwrap_or(Version::implicit(config)),
            explicit_version: version.is_some(),
            file: sources.files().len() as u32,
            requested: ExtensionSet::EMPTY,
            pragmas: Vec::new(),
            abandoned: false,
            extension_states: vec![(0, ExtensionState::default())],
            macros: Vec::new(),
            expansions: Vec::new(),
            type_names: Vec::new(),
        };
        Preprocessor {
            config,
            include,
            names,
            sources,
            diagnostics,
            output,
            file: OpenFile::default(),
            suspended: Vec::new(),
            groups: Vec::new(),
            words: Vec::new(),
            macros: Vec::new(),
            bodies: Vec::new(),
            pending: Vec::new(),
            line: Vec::new(),
            extensions: ExtensionState::default(),
            asked: ExtensionState::default(),
            last_read: Position::default(),
            expanded_tokens: 0,
            includes: 0,
            depth: 0,
            printer: None,
            reported_pasting: false,
            version_line: line.filter(|_| input.version.is_none()),
            after_fault: false,
        }
    }

    fn unit(mut self, input: &Input<'_>) -> Self {
        self.open(input.name.into(), input.text.into());
        self.check_version(self.version_line);
        let end = self.file.lexed.tokens[self.file.lexed.tokens.len() - 1];
        self.output.list.reserve(self.file.lexed.tokens.capacity());
        if let Some((name, text)) = input.common {
            self.open(name.into(), text.into());
        }
        if !input.preamble.is_empty() {
            self.open("<preamble>".into(), input.preamble.into());
        }
        self.run();
        if self.config.dialect == Dialect::Shadertoy && self.queue_main_image(end) {
            self.run();
        }
        self.output
            .list
            .push(Token { flags: end.flags | if self.after_fault { Token::AFTER_FAULT } else { 0 }, ..end });
        self
    }

    fn run(&mut self) {
        loop {
            self.copy_plain_tokens();
            let token = self.read_file();
            match token.kind {
                TokenKind::End if self.close() => {}
                TokenKind::End => return,
                TokenKind::Identifier if self.words[token.name.index()].definition != Definition::None => {
                    self.expand_in_file(token);
                }
                _ => self.emit(token),
            }
        }
    }

    /// Most tokens need no more than their keyword's kind, and this moves them without the other checks.
    fn copy_plain_tokens(&mut self) {
        if self.after_fault || self.printer.is_some() {
            return;
        }
        let (words, list) = (&self.words[..], &mut self.output.list);
        let before = list.len();
        for &token in &self.file.lexed.tokens[self.file.next..] {
            let Some(kind) = plain_kind(token, words) else { break };
            list.push(Token { kind, ..token });
        }
        self.file.next += list.len() - before;
        self.last_read = list[before..].last().map_or(self.last_read, |token| token.end());
    }

    /// As [`Self::copy_plain_tokens`], for what a macro expanded to.
    fn copy_plain_pending(&mut self) {
        if self.after_fault || self.printer.is_some() {
            return;
        }
        while let Some(&token) = self.pending.last()
            && let Some(kind) = plain_kind(token, &self.words)
        {
            self.output.list.push(Token { kind, flags: token.flags | Token::EXPANDED, ..token });
            self.pending.pop();
        }
    }

    /// Emits all that the use of a macro in the file expands to.
    fn expand_in_file(&mut self, name: Token) {
        let first_token = self.output.list.len() as u32;
        if !self.expand(name) {
            return self.emit(name);
        }
        while self.has_pending() {
            let mut token = self.read();
            if !self.expand(token) {
                token.flags |= Token::EXPANDED;
                self.emit(token);
            }
            self.copy_plain_pending();
        }
        if let Some(first) = self.output.list.get_mut(first_token as usize) {
            first.flags = name.flags | first.flags & Token::AFTER_FAULT | Token::EXPANDED;
            let site = self.locate_between(name.position, self.last_read);
            self.output.expansions.push(Expansion { name: name.name, site, first_token });
        }
    }

    /// The file's next token, after obeying any directives before it.
    #[inline]
    fn read_file(&mut self) -> Token {
        loop {
            let token = self.file.lexed.tokens[self.file.next];
            match token.kind {
                TokenKind::End => return token,
                TokenKind::Hash if token.has(Token::STARTS_LINE) => self.directive(),
                _ => {
                    self.file.next += 1;
                    self.last_read = token.end();
                    return token;
                }
            }
        }
    }

    fn emit(&mut self, mut token: Token) {
        match token.kind {
            TokenKind::Stray if self.printer.is_some() && self.text(token).len() == 1 => {
                return self.print_token(token);
            }
            TokenKind::Stray | TokenKind::Hash | TokenKind::HashHash => return self.stray(token),
            _ if self.printer.is_some() => return self.print_token(token),
            TokenKind::Identifier => {
                if let Some(keyword) = self.words[token.name.index()].keyword {
                    match keyword.rule.status(self.output.version, self.config.dialect, &self.extensions.enabled) {
                        Status::Free => {}
                        Status::Keyword => token.kind = keyword.kind,
                        Status::Reserved => token.kind = self.reserved(token, keyword),
                    }
                }
            }
            _ => {}
        }
        if std::mem::take(&mut self.after_fault) {
            token.flags |= Token::AFTER_FAULT;
        }
        if usize::from(token.length) > limits::TOKEN_BYTES {
            self.error(token, format!("this token is longer than {} characters", limits::TOKEN_BYTES));
        }
        self.output.list.push(token);
    }

    #[cold]
    fn stray(&mut self, token: Token) {
        let message = match token.kind {
            TokenKind::Stray => lex::describe_stray(self.names.text(token.name)),
            TokenKind::Hash => "a directive's '#' must be the first thing on its line".into(),
            _ => "'##' is only allowed in the body of a macro".into(),
        };
        self.error(token, message);
        self.after_fault = true;
    }

    /// Reports a reserved word, and gives the kind with which parsing is most likely to go on well.
    #[cold]
    fn reserved(&mut self, token: Token, keyword: Keyword) -> TokenKind {
        let version = self.output.version;
        let word = self.names.text(token.name);
        let previous = self.output.list.last().map(|token| token.kind);
        if matches!(word, "inline" | "noinline")
            && matches!(previous, Some(TokenKind::LeftBracket | TokenKind::Comma))
            && self.extensions.enabled.contains(Extension::EXT_function_control_attributes)
        {
            return TokenKind::Identifier;
        }
        let message = format!("'{word}' is a reserved word in version {version}");
        let word = word.to_owned();
        if keyword.kind == TokenKind::Identifier || previous == Some(TokenKind::Type) {
            // Renaming it is one fix, so it gets one error.
            self.words[token.name.index()].keyword = None;
            self.error(token, message);
            return TokenKind::Identifier;
        }
        let (_, from) = if version.is_es() { keyword.rule.es } else { keyword.rule.desktop };
        let report = self.error(token, message);
        if !report.advise(&word) && from != NEVER {
            let needed = format!("#version {}", Version::new(from));
            report.note(format!("it is available from {needed}")).missing(needed);
        }
        let suits = |extension: &Extension| extension.has_macro(version, Dialect::Vulkan);
        report.needs_one_of(&keyword.rule.extensions.iter().copied().filter(suits).collect::<Vec<_>>());
        keyword.kind
    }

    fn check_version(&mut self, line: Option<version::VersionLine>) {
        let version = self.output.version;
        let must_be_first = version.is_es() && version.number > 100 && !self.allows(Offence::LateVersionLine);
        let misplaced = line.is_some_and(|line| {
            let before = &self.sources.files()[self.file.index as usize].text[..line.offset];
            must_be_first && !before.trim_matches([' ', '\t', '\u{feff}']).is_empty()
        });
        let fault = line.and_then(|line| line.fault).map(String::from);
        let fault = fault.or_else(|| misplaced.then(|| "in ESSL, #version must be on the very first line".into()));
        let Some(message) = fault.or_else(|| version.refusal(self.config)) else { return };
        let start = line.map_or(0, |line| line.offset as u32);
        let at = Location { file: self.file.index, start, end: start + u32::from(line.is_some()) };
        let report = self.diagnostics.in_text(Severity::Error, at, 0, message);
        if !self.output.explicit_version {
            report.note(format!("there is no #version line, so the version is {version}"));
        }
        if !self.config.dialect.follows(Rule::LegacyOpenGl) && !version.at_least(330, 310) {
            report.note("the webgl and driver dialects take older versions");
        }
    }

    /// Starts to read a file. The one being read goes on after it.
    fn open(&mut self, name: String, mut text: String) {
        let too_large = self.sources.size() + text.len() > limits::SOURCE_BYTES;
        if too_large {
            text = String::new();
        }
        let index = self.sources.add(name, text);
        let text = &self.sources.files()[index as usize].text;
        let lexed = Lexed::new(text, self.sources.start(index), self.continues_lines(), self.names);
        let end = lexed.tokens[lexed.tokens.len() - 1];
        let file = OpenFile { index, lexed, next: 0 };
        let previous = std::mem::replace(&mut self.file, file);
        if !previous.lexed.tokens.is_empty() {
            self.suspended.push(previous);
        }
        self.learn_names();
        if too_large {
            self.abandon(end, format!("the source is larger than {} MiB", limits::SOURCE_BYTES >> 20));
        }
    }

    /// The tokens stop after a conditional directive, and this gives the next ones.
    fn lex_more(&mut self) {
        if self.file.next + 1 == self.file.lexed.tokens.len() && !self.output.abandoned {
            let is_skipped = self.skipping();
            self.file.lexed.read_on(&self.sources.files()[self.file.index as usize].text, is_skipped, self.names);
            self.learn_names();
        }
    }

    fn continues_lines(&self) -> bool {
        self.output.version.at_least(420, 300)
            || self.follows(Rule::LinesAlwaysContinue)
            || self.output.requested.contains(Extension::ARB_shading_language_420pack)
    }

    /// Ends the file, and says whether there is another to go on with.
    fn close(&mut self) -> bool {
        if self.output.abandoned {
            return false;
        }
        let end = self.file.lexed.tokens[self.file.next];
        if let Some(start) = self.file.lexed.unclosed_comment {
            self.abandon(Token { position: start, length: 2, ..end }, "this comment is never closed".into());
            return false;
        }
        if !self.continues_lines() {
            for position in std::mem::take(&mut self.file.lexed.continuations) {
                let next_token = self.output.list.partition_point(|token| token.position < position) as u32;
                let message = "continuing a line with '\\' needs #version 420".into();
                self.diagnostics
                    .in_text(Severity::Error, self.sources.locate(position, 1), next_token, message)
                    .needs_one_of(&[Extension::ARB_shading_language_420pack]);
            }
        }
        if self.suspended.is_empty() {
            self.check_groups_closed(end);
        }
        let Some(outer) = self.suspended.pop() else { return false };
        let closed = std::mem::replace(&mut self.file, outer);
        if self.file.next == 0 {
            self.print_restart();
        } else {
            let unfinished = !self.sources.files()[closed.index as usize].text.ends_with('\n');
            self.print_file_change(end.position, unfinished);
        }
        true
    }

    /// Classifies the names that are new since the last call.
    fn learn_names(&mut self) {
        self.words.reserve(self.names.len() - self.words.len());
        self.output.type_names.reserve(self.names.len() - self.words.len());
        for index in self.words.len()..self.names.len() {
            let text = self.names.text(Name::from_index(index));
            let may_be_keyword = text.len() > 1 && text.as_bytes()[0] >= b'_';
            let keyword = if may_be_keyword { keyword::classify(text) } else { None };
            let definition = macros::predefined(text, self.output.version, self.config);
            self.output.type_names.push(keyword.map_or(TypeName::Void, |keyword| keyword.type_name));
            let is_core = |keyword: &Keyword| {
                keyword.rule.status(self.output.version, self.config.dialect, &ExtensionSet::EMPTY) == Status::Keyword
            };
            let settled =
                keyword.map_or(Some(TokenKind::Identifier), |keyword| is_core(&keyword).then_some(keyword.kind));
            self.words.push(Word { definition, active: false, keyword, settled });
        }
    }

    fn intern(&mut self, text: &str) -> Name {
        let name = self.names.intern(text);
        self.learn_names();
        name
    }

    fn follows(&self, rule: Rule) -> bool {
        self.config.dialect.follows(rule)
    }

    fn allows(&self, offence: Offence) -> bool {
        offence.severity_under(self.config).is_none()
    }

    fn text(&self, token: Token) -> &str {
        token.text(self.names)
    }

    fn locate(&self, token: Token) -> Location {
        self.sources.locate(token.position, token.length.into())
    }

    fn locate_between(&self, start: Position, end: Position) -> Location {
        let (start, end) = (self.sources.locate(start, 0), self.sources.locate(end, 0));
        if start.file == end.file && start.start <= end.end { Location { end: end.end, ..start } } else { start }
    }

    #[cold]
    fn report(&mut self, severity: Severity, token: Token, message: String) -> &mut Report {
        // A token from a macro is spelt in its definition, but the fault shows where the macro is used.
        let at = match token.has(Token::EXPANDED) {
            true => self.sources.locate(self.last_read, 0),
            false => self.locate(token),
        };
        self.diagnostics.in_text(severity, at, self.output.list.len() as u32, message)
    }

    fn error(&mut self, token: Token, message: String) -> &mut Report {
        self.report(Severity::Error, token, message)
    }

    /// An error that `-r` makes a warning.
    fn relaxable(&mut self, token: Token, message: String) -> &mut Report {
        let severity = if self.config.has(Switches::RELAXED_ERRORS) { Severity::Warning } else { Severity::Error };
        self.report(severity, token, message)
    }

    fn offence(&mut self, offence: Offence, token: Token, message: impl Into<String>) {
        if let Some(severity) = offence.severity_under(self.config) {
            self.report(severity, token, message.into());
        }
    }

    fn warning(&mut self, token: Token, message: String) -> &mut Report {
        self.report(Severity::Warning, token, message)
    }

    /// Reports an error after which nothing more is read.
    #[cold]
    fn abandon(&mut self, token: Token, message: String) {
        if !self.output.abandoned {
            self.error(token, message);
        }
        self.output.abandoned = true;
        self.pending.clear();
        self.suspended.clear();
        self.file.next = self.file.lexed.tokens.len() - 1;
    }
}
