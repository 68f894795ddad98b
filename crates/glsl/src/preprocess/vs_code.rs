//! The lines that the Shader Toy extension of VS Code adds to GLSL. They are kept among the pragmas, for whoever runs
//! the shader. Only `#iUniform` means anything to the compiler, because it declares its uniform.

use super::Preprocessor;
use crate::config::Dialect;
use crate::lex::{Token, TokenKind};
use crate::tokens::Directive;

/// Whether a directive of this name is one of the extension's.
pub fn is_vs_code_directive(name: &str) -> bool {
    let is_channel = name.strip_prefix("iChannel").is_some_and(|number| number.parse::<u8>().is_ok());
    is_channel || name == "iUniform" || name == "StrictCompatibility"
}

impl Preprocessor<'_, '_> {
    pub(super) fn vs_code_directive(&mut self, directive: Token, line: &[Token]) {
        if self.config.dialect != Dialect::Shadertoy {
            self.error(directive, format!("'#{}' needs the shadertoy dialect", self.text(directive)));
            return;
        }
        let whole = [&[directive], line].concat();
        let words = whole.iter().map(|&token| self.text(token).into()).collect();
        let (token, text) = (self.output.list.len() as u32, self.text_of(&whole).into());
        self.output.pragmas.push(Directive { token, position: directive.position, words, text });
        if self.printer.is_some() {
            self.print_directive(directive, line, " ");
        } else if self.text(directive) == "iUniform" {
            self.declare_uniform(directive, line);
        }
    }

    fn declare_uniform(&mut self, directive: Token, line: &[Token]) {
        let (ty, name) = match *line {
            [ty, name, ..] if ty.kind == TokenKind::Identifier && name.kind == TokenKind::Identifier => (ty, name),
            _ => {
                self.error(directive, "expected '#iUniform TYPE NAME = VALUE'".into());
                return;
            }
        };
        let uniform = Token { name: self.intern("uniform"), ..directive };
        let ty = if self.text(ty) == "color3" { Token { name: self.intern("vec3"), ..ty } } else { ty };
        let semicolon = Token { kind: TokenKind::Semicolon, name: self.intern(""), ..name };
        for token in [uniform, ty, name, semicolon] {
            self.emit(token);
        }
    }
}
