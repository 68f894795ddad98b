//! The definitions of macros: the predefined ones, `#define` and `#undef`.

use std::ops::Range;

use super::Preprocessor;
use crate::config::{Config, Dialect};
use crate::extension::Extension;
use crate::lex::{self, Token, TokenKind};
use crate::name::Name;
use crate::rules::Offence;
use crate::version::{Profile, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Definition {
    None,
    /// An index into the macros.
    User(u32),
    Number(u16),
    Line,
    File,
    Version,
}

#[derive(Clone)]
pub(super) struct Macro {
    pub name: Token,
    /// The tokens of the parameters, for a macro that has parentheses.
    pub parameters: Option<Range<usize>>,
    pub body: Range<usize>,
    /// Whether the body has a `#` or a `##`.
    pub has_operators: bool,
}

/// In the order of [`crate::config::Stage`].
const STAGE_MACROS: [&str; 14] = [
    "GL_VERTEX_SHADER",
    "GL_TESSELLATION_CONTROL_SHADER",
    "GL_TESSELLATION_EVALUATION_SHADER",
    "GL_GEOMETRY_SHADER",
    "GL_FRAGMENT_SHADER",
    "GL_COMPUTE_SHADER",
    "GL_RAY_GENERATION_SHADER_EXT",
    "GL_INTERSECTION_SHADER_EXT",
    "GL_ANY_HIT_SHADER_EXT",
    "GL_CLOSEST_HIT_SHADER_EXT",
    "GL_MISS_SHADER_EXT",
    "GL_CALLABLE_SHADER_EXT",
    "GL_TASK_SHADER_EXT",
    "GL_MESH_SHADER_EXT",
];

/// What `name` is defined as before any directive.
pub(super) fn predefined(name: &str, version: Version, config: &Config) -> Definition {
    let (defined, value) = match name {
        "__LINE__" => return Definition::Line,
        "__FILE__" => return Definition::File,
        "__VERSION__" => return Definition::Version,
        "VULKAN" => (config.dialect == Dialect::Vulkan, 100),
        "HW_PERFORMANCE" => (config.dialect == Dialect::Shadertoy, 1),
        _ if !name.starts_with("GL_") => return Definition::None,
        "GL_SPIRV" => (config.dialect == Dialect::OpenGl, 100),
        "GL_ES" => (version.is_es(), 1),
        "GL_FRAGMENT_PRECISION_HIGH" => (version.at_least(130, 100), 1),
        "GL_core_profile" => (matches!(version.profile, Profile::Core | Profile::Compatibility), 1),
        "GL_compatibility_profile" => (version.profile == Profile::Compatibility, 1),
        _ if name == STAGE_MACROS[config.stage as usize] => (!version.is_es(), 1),
        _ => (Extension::from_name(name).is_some_and(|extension| extension.has_macro(version, config.dialect)), 1),
    };
    if defined { Definition::Number(value) } else { Definition::None }
}

impl Preprocessor<'_, '_> {
    /// The name that a `#define` or `#undef` is for, if it may have one.
    fn macro_name(&mut self, directive: Token, line: &[Token]) -> Option<Token> {
        let Some(&name) = line.first().filter(|token| token.kind == TokenKind::Identifier) else {
            self.error(
                line.first().copied().unwrap_or(self.line_end()),
                format!("#{} must be followed by a name", self.text(directive)),
            );
            return None;
        };
        let text = self.text(name);
        let fixed = matches!(text, "__LINE__" | "__FILE__" | "__VERSION__") && self.output.version.is_es();
        let undoes_nothing =
            self.text(directive) == "undef" && self.words[name.name.index()].definition == Definition::None;
        // Intrinsics let a header define an extension, with its macro.
        let has_intrinsics = self.extensions.enabled.contains(Extension::EXT_spirv_intrinsics);
        if text.starts_with("GL_") && !has_intrinsics && !(undoes_nothing && self.allows(Offence::UndefOfReservedName))
        {
            self.error(name, format!("'{text}': macros whose names start with 'GL_' are reserved"));
        } else if text == "defined" || fixed {
            self.error(name, format!("'{text}' cannot be defined or undefined"));
            return None;
        } else if lex::has_double_underscore(text) {
            self.warning(name, format!("'{text}': names with two underscores in a row are reserved"));
        }
        Some(name)
    }

    pub(super) fn undefine(&mut self, directive: Token, line: &[Token]) {
        if let Some(name) = self.macro_name(directive, line) {
            self.words[name.name.index()].definition = Definition::None;
            self.expect_end(directive, &line[1..]);
        }
    }

    pub(super) fn define(&mut self, directive: Token, line: &[Token]) {
        let Some(name) = self.macro_name(directive, line) else { return };
        let start = self.bodies.len();
        let mut body = &line[1..];
        let mut parameters = None;
        if body.first().is_some_and(|token| token.kind == TokenKind::LeftParen && !token.follows_space()) {
            let Some(rest) = self.parameters(body) else { return };
            parameters = Some(start..self.bodies.len());
            body = rest;
        }
        let body_start = self.bodies.len();
        for (index, &token) in body.iter().enumerate() {
            let flags = if index > 0 { token.flags | Token::EXPANDED } else { Token::EXPANDED };
            let parameter = self.bodies[start..body_start].iter().position(|parameter| parameter.name == token.name);
            self.bodies.push(match parameter {
                Some(index) => Token { kind: TokenKind::Parameter, name: Name::from_index(index), flags, ..token },
                None => Token { flags, ..token },
            });
        }
        let has_operators = body.iter().any(|token| matches!(token.kind, TokenKind::Hash | TokenKind::HashHash));
        let new = Macro { name, parameters, body: body_start..self.bodies.len(), has_operators };
        if has_operators && !self.allows(Offence::BadOperatorInMacro) {
            self.check_operators(&new);
        }
        self.check_redefinition(&new);
        self.words[name.name.index()].definition = Definition::User(self.macros.len() as u32);
        self.macros.push(new);
        self.output.macros.push((name, line[line.len() - 1].end()));
    }

    /// Adds the parameters that `tokens` starts with to the bodies, and gives what follows them.
    fn parameters<'t>(&mut self, mut tokens: &'t [Token]) -> Option<&'t [Token]> {
        use TokenKind::{Comma, Identifier, RightParen};
        let start = self.bodies.len();
        if tokens.get(1).is_some_and(|token| token.kind == RightParen) {
            return Some(&tokens[2..]);
        }
        loop {
            let (name, after) = match *tokens {
                [_, name, after, ..] if name.kind == Identifier && matches!(after.kind, Comma | RightParen) => {
                    (name, after)
                }
                _ => {
                    let at = if tokens.len() < 3 { self.line_end() } else { tokens[0] };
                    self.error(at, "a macro's parameters must be names between commas, closed by ')'".into());
                    return None;
                }
            };
            if self.bodies.len() - start == crate::limits::NESTING {
                self.error(name, format!("the macro has more than {} parameters", crate::limits::NESTING));
                return None;
            }
            if self.bodies[start..].iter().any(|earlier| earlier.name == name.name) {
                self.error(name, format!("the macro already has a parameter '{}'", self.text(name)));
            }
            self.bodies.push(name);
            tokens = &tokens[2..];
            if after.kind == RightParen {
                return Some(&tokens[1..]);
            }
            if tokens.get(1).is_some_and(|next| next.kind == RightParen) && self.allows(Offence::TrailingCommaInMacro) {
                return Some(&tokens[2..]);
            }
        }
    }

    fn check_operators(&mut self, definition: &Macro) {
        use TokenKind::{End, Hash, HashHash, Parameter};
        for index in definition.body.clone() {
            let token = self.bodies[index];
            let message = match (token.kind, self.bodies.get(index + 1).map_or(End, |next| next.kind)) {
                (Hash | HashHash, _) if self.output.version.is_es() => "ESSL has no '#' or '##' operator",
                (HashHash, End) => {
                    self.error(self.line_end(), "'##' needs a token on each side".into());
                    return;
                }
                (HashHash, Hash) => "'#' cannot follow '##'",
                (Hash, next) if next != Parameter => "'#' must be followed by a parameter of the macro",
                _ => continue,
            };
            self.error(Token { flags: 0, ..token }, message.into());
            return;
        }
    }

    fn check_redefinition(&mut self, new: &Macro) {
        let old = match self.words[new.name.name.index()].definition {
            Definition::User(index) => &self.macros[index as usize],
            Definition::Number(value) if self.text(new.name) == "VULKAN" => {
                if !matches!(self.bodies[new.body.clone()], [token] if self.text(token) == value.to_string()) {
                    self.error(new.name, format!("macro 'VULKAN' is predefined as {value}"));
                }
                return;
            }
            _ => return,
        };
        let parameters =
            |of: &Macro| of.parameters.clone().map(|range| self.bodies[range].iter().map(|token| token.name));
        let body = |of: &Macro| {
            self.bodies[of.body.clone()].iter().map(|token| (token.kind, token.name, token.follows_space()))
        };
        let same_parameters = match (parameters(old), parameters(new)) {
            (Some(old), Some(new)) => old.eq(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        if !same_parameters || !body(old).eq(body(new)) {
            let earlier = self.locate(old.name);
            self.error(new.name, format!("macro '{}' is defined again, differently", self.text(new.name)))
                .note_in_text(earlier, "the earlier definition is here");
        }
    }
}
