//! Lays GLSL out from its tokens alone: a statement a line, four spaces a level, and no comments.

use triptych_glsl::lex::TokenKind::{
    self, Bang, Colon, Comma, Dot, Equal, Hash, Identifier, LeftBrace, LeftBracket, LeftParen, Minus, MinusMinus,
    Number, Plus, PlusPlus, Question, RightBrace, RightBracket, RightParen, Semicolon, Stray, Tilde,
};

use super::pieces::{Piece, pieces};

const INDENT: &str = "    ";
/// Deeper code is not indented further, so that no text grows with the square of its length.
const MOST_INDENTS: usize = 32;
/// The words that are followed by a header in parentheses.
const HEADED: [&str; 4] = ["if", "for", "while", "switch"];
/// The words that are followed by an expression or a statement.
const LEADING: [&str; 4] = ["return", "else", "case", "do"];

/// What an open bracket began.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Header,
    Operands,
    Initialiser,
    Block,
    Function,
    DoBody,
    Members,
}

/// What separates a token from the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Gap {
    #[default]
    Nothing,
    Space,
    Line,
    BlankLine,
}

#[derive(Default)]
struct Formatter {
    text: String,
    open: Vec<Open>,
    depth: usize,
    /// What the last token asks for after itself.
    gap: Gap,
    /// Whether the last token ends an operand, so that a sign after it is a binary operator.
    is_after_operand: bool,
    /// How many `?` wait for their `:`.
    questions: usize,
    /// Where the last line begins.
    line_start: usize,
}

pub fn format(text: &str) -> String {
    let pieces = pieces(text);
    let mut formatter = Formatter::default();
    for (index, piece) in pieces.iter().enumerate() {
        formatter.add(pieces[..index].last(), piece, pieces.get(index + 1));
    }
    formatter.text + "\n"
}

impl Formatter {
    fn add(&mut self, previous: Option<&Piece<'_>>, piece: &Piece<'_>, next: Option<&Piece<'_>>) {
        let follows = |kind| previous.is_some_and(|previous| previous.kind == kind);
        let last_text = previous.map_or("", |previous| previous.text);
        let next_text = next.map_or("", |next| next.text);
        let was_after_operand = std::mem::take(&mut self.is_after_operand);
        match piece.kind {
            Hash => {
                self.start_line(0);
                self.write(piece, Gap::Line);
            }
            LeftBrace => self.open_brace(piece, previous, next_text == "}"),
            RightBrace => self.close_brace(piece, follows(LeftBrace), next_text),
            LeftParen | LeftBracket => {
                self.open.push(if HEADED.contains(&last_text) { Open::Header } else { Open::Operands });
                self.join_if(was_after_operand);
                self.write(piece, Gap::Nothing);
            }
            RightParen | RightBracket => {
                let closed = self.open.pop_if(|open| matches!(open, Open::Header | Open::Operands));
                self.is_after_operand = closed != Some(Open::Header);
                self.join_if(true);
                self.write(piece, Gap::Space);
            }
            Semicolon | Comma => {
                let ends_line = piece.kind == Semicolon && self.open.last() != Some(&Open::Header);
                self.join_if(true);
                self.write(piece, if ends_line { Gap::Line } else { Gap::Space });
            }
            // Next to a number, a dot would become part of it.
            Dot => {
                self.join_if(!follows(Number));
                self.write(piece, if next.is_some_and(|next| next.kind == Number) { Gap::Space } else { Gap::Nothing });
            }
            Colon if self.questions == 0 => {
                self.join_if(true);
                self.write(piece, Gap::Line);
            }
            Question | Colon => {
                self.questions = if piece.kind == Question { self.questions + 1 } else { self.questions - 1 };
                self.write(piece, Gap::Space);
            }
            PlusPlus | MinusMinus if was_after_operand => {
                self.is_after_operand = true;
                self.join_if(true);
                self.write(piece, Gap::Space);
            }
            Plus | Minus | Bang | Tilde | PlusPlus | MinusMinus if !was_after_operand => {
                self.write(piece, if next_text.starts_with(['+', '-', '=']) { Gap::Space } else { Gap::Nothing });
            }
            Identifier if matches!(piece.text, "case" | "default") => {
                self.start_line(self.depth.saturating_sub(1));
                self.write(piece, Gap::Space);
            }
            // These begin a statement, even where the last one lacks its semicolon.
            Identifier if was_after_operand && (HEADED.contains(&piece.text) || piece.text == "return") => {
                self.gap = Gap::Line;
                self.write(piece, Gap::Space);
            }
            // A string that is not closed takes the rest of its line.
            Stray if piece.text.starts_with('"') => self.write(piece, Gap::Line),
            kind => {
                let is_keyword = HEADED.contains(&piece.text) || LEADING.contains(&piece.text);
                self.is_after_operand = matches!(kind, Identifier | Number | TokenKind::String) && !is_keyword;
                self.write(piece, Gap::Space);
            }
        }
    }

    fn open_brace(&mut self, piece: &Piece<'_>, previous: Option<&Piece<'_>>, is_empty: bool) {
        let open = match previous.map(|previous| (previous.kind, previous.text)) {
            _ if self.open.last() == Some(&Open::Initialiser) => Open::Initialiser,
            Some((Equal, _)) => Open::Initialiser,
            Some((Identifier, "do")) => Open::DoBody,
            Some((Identifier, word)) if word != "else" => Open::Members,
            _ if self.open.is_empty() => Open::Function,
            _ => Open::Block,
        };
        if open == Open::Function && self.line_start > 0 && !self.text[..self.line_start].ends_with("\n\n") {
            self.text.insert(self.line_start, '\n');
            self.line_start += 1;
        }
        self.open.push(open);
        self.write(piece, if is_empty || open == Open::Initialiser { Gap::Nothing } else { Gap::Line });
        self.depth += usize::from(open != Open::Initialiser);
    }

    fn close_brace(&mut self, piece: &Piece<'_>, is_empty: bool, next: &str) {
        let closed = self.open.pop();
        if closed == Some(Open::Initialiser) {
            self.join_if(true);
            return self.write(piece, Gap::Space);
        }
        self.depth = self.depth.saturating_sub(1);
        if !is_empty {
            self.gap = Gap::Line;
        }
        let gap = match closed {
            Some(Open::Members | Open::DoBody) => Gap::Space,
            Some(Open::Function) => Gap::BlankLine,
            _ if next == "else" => Gap::Space,
            _ => Gap::Line,
        };
        self.write(piece, gap);
    }

    /// Takes back the space that the last token asked for.
    fn join_if(&mut self, is_joined: bool) {
        if is_joined && self.gap == Gap::Space {
            self.gap = Gap::Nothing;
        }
    }

    fn start_line(&mut self, depth: usize) {
        if !self.text.is_empty() {
            self.text += if self.gap == Gap::BlankLine { "\n\n" } else { "\n" };
        }
        self.line_start = self.text.len();
        self.text += &INDENT.repeat(depth.min(MOST_INDENTS));
        self.gap = Gap::Nothing;
    }

    fn write(&mut self, piece: &Piece<'_>, after: Gap) {
        match self.gap {
            Gap::Nothing => {}
            Gap::Space => self.text.push(' '),
            Gap::Line | Gap::BlankLine => self.start_line(self.depth),
        }
        self.text += piece.text;
        self.gap = after;
    }
}

#[cfg(test)]
mod tests {
    use super::format;

    #[test]
    fn golfed_text_comes_out_tidy_and_stays_so() {
        let golfed = "#version 450 // c\nstruct S{int a[2];}s;int t[]={1,- -2};void e(){}void main(){/* c */\
            for(int i=0;i<2;i++)if(i>0)++s.a[i];else{s.a[0]=i==1?-1:~i;}do{}while(false);\n  #pragma x \\\n y\n\
            switch(t[0]){case -1:default:return;}}";
        let tidy = "#version 450
struct S {
    int a[2];
} s;
int t[] = {1, - -2};

void e() {}

void main() {
    for (int i = 0; i < 2; i++) if (i > 0) ++s.a[i];
    else {
        s.a[0] = i == 1 ? -1 : ~i;
    }
    do {} while (false);
#pragma x \\\n y
    switch (t[0]) {
    case -1:
    default:
        return;
    }
}
";
        assert_eq!(format(golfed), tidy);
        assert_eq!(format(tidy), tidy);
    }
}
