//! Golfed Shadertoy shaders define `mainImage` as a macro, which Shadertoy's own `main` then expands.

use super::Preprocessor;
use super::macros::{Definition, Macro};
use crate::lex::{self, Token, TokenKind};

impl Preprocessor<'_, '_> {
    /// If there is such a macro and no such function, makes the macro's body that of a function which is still to be
    /// read. So the body keeps its own places in the source.
    pub(super) fn queue_main_image(&mut self, end: Token) -> bool {
        let name = self.intern("mainImage");
        let Definition::User(index) = self.words[name.index()].definition else { return false };
        let Macro { name: origin, parameters: Some(parameters), body, .. } = self.macros[index as usize].clone() else {
            return false;
        };
        if self.output.abandoned || parameters.len() != 2 || self.output.list.iter().any(|token| token.name == name) {
            return false;
        }
        let parameter =
            |this: &Self, index: usize| Token { flags: Token::INERT, ..this.bodies[parameters.start + index] };
        let mut tokens = Vec::new();
        for word in "void mainImage ( out vec4 0 , vec2 1 ) { … ; }".split(' ') {
            match word {
                "0" | "1" => tokens.push(parameter(self, usize::from(word == "1"))),
                "…" => tokens.extend(self.bodies[body.clone()].iter().map(|&token| match token.kind {
                    TokenKind::Parameter => Token { position: token.position, ..parameter(self, token.name.index()) },
                    _ => Token { flags: token.flags & Token::AFTER_SPACE, ..token },
                })),
                _ => {
                    let kind = lex::scan(word.as_bytes()).0;
                    let name = self.intern(if lex::is_spelt(kind) { word } else { "" });
                    tokens.push(Token { kind, name, flags: Token::INERT, ..origin });
                }
            }
        }
        tokens.push(end);
        self.file.lexed.tokens = tokens;
        self.file.next = 0;
        true
    }
}
