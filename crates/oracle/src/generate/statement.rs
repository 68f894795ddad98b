//! Statements and functions.

use triptych_compiler::Stage;

use super::ty::{BOOL, INT, Ty, UINT};
use super::{Access, Function, Generator};

/// What a jump may leave.
#[derive(Clone, Copy, Default)]
struct Inside {
    a_loop: bool,
    a_switch: bool,
}

impl Generator {
    pub fn function(&mut self, is_main: bool) {
        let overloaded =
            self.rng.choice(&self.functions).map(|function| function.name.clone()).filter(|_| self.one_in(6));
        let name = if is_main { "main".into() } else { overloaded.unwrap_or_else(|| self.name("f")) };
        self.result = (!is_main && !self.one_in(4)).then(|| self.any_type());
        let outer = self.variables.len();
        let mut parameters = Vec::new();
        let count = if is_main { 0 } else { self.rng.usize(..4) };
        let list = self.list(count, |this, _| {
            let (ty, mode) = (this.any_type(), this.pick("_ _ in const out inout"));
            parameters.push((ty.clone(), mode.contains("out")));
            format!("{mode} {}", this.declare(&ty, "p", if mode == "const" { Access::Read } else { Access::Write }))
        });
        let result = self.result.clone().map_or("void".into(), |ty| format!("{}{ty}", self.precision(&ty)));
        let header = format!("{result} {name}({list})");
        let declared = self.one_in(5);
        if declared {
            self.line(format!("{header};"));
        }
        let start = self.text.len();
        self.line(format!("{header} {{"));
        for _ in 0..self.rng.usize(1..if is_main { 8 } else { 4 }) {
            self.statement(2, Inside::default());
        }
        if is_main {
            // A function that nothing calls leaves no code.
            for _ in 0..self.functions.len() {
                self.call(None, 1).into_iter().for_each(|call| self.line(format!("{call};")));
            }
        }
        if self.result.is_some() {
            self.return_statement();
        }
        self.line("}".into());
        if declared && !is_main {
            self.late.insert_str(0, &self.text.split_off(start));
        }
        self.variables.truncate(outer);
        self.functions.push(Function { name, result: self.result.clone(), parameters });
    }

    fn return_statement(&mut self) {
        let value = self.result.clone().map(|ty| self.convertible(&ty, 2)).unwrap_or_default();
        self.line(format!("return {value};"));
    }

    fn block(&mut self, header: String, depth: usize, inside: Inside) {
        let outer = self.variables.len();
        if self.one_in(6) {
            self.line(header);
            return if self.rng.bool() { self.jump(inside) } else { self.assignment() };
        }
        self.line(format!("{header} {{"));
        for _ in 0..self.rng.usize(..4) {
            self.statement(depth - 1, inside);
        }
        if self.one_in(3) {
            self.jump(inside);
        }
        self.line("}".into());
        self.variables.truncate(outer);
    }

    fn jump(&mut self, inside: Inside) {
        match self.rng.u8(..5) {
            0 | 1 if inside.a_loop || inside.a_switch => self.line("break;".into()),
            2 if inside.a_loop => self.line("continue;".into()),
            3 if self.stage == Stage::Fragment => self.line("discard;".into()),
            _ => self.return_statement(),
        }
    }

    fn condition(&mut self) -> String {
        self.expression(&Ty::vector(BOOL, 1), 2)
    }

    fn assignment(&mut self) {
        let ty = self.any_type();
        let target = self.variable(&ty, true, 1).map(|target| target + " = ").unwrap_or_default();
        let value = self.convertible(&ty, 3);
        self.line(format!("{target}{value};"));
    }

    fn statement(&mut self, depth: usize, inside: Inside) {
        let ty = self.any_type();
        let in_loop = Inside { a_loop: true, ..inside };
        let outer = self.variables.len();
        match self.rng.u8(..if depth == 0 { 12 } else { 20 }) {
            0..=3 => return self.variable_declaration(&ty, true),
            4 => return self.constant_declaration(&ty, true),
            5..=7 => self.assignment(),
            10 => {
                let call = self.call(None, 2).unwrap_or_default();
                self.line(format!("{call};"));
            }
            11 if self.one_in(4) => self.jump(inside),
            8 | 9 | 11 => {
                let statement = self.form(None, 2).unwrap_or_default();
                self.line(statement + ";");
            }
            12..=14 => {
                let header = format!("{}if ({})", self.attribute("flatten dont_flatten"), self.condition());
                self.block(header, depth, inside);
                if self.rng.bool() {
                    let header = if self.one_in(3) { format!("else if ({})", self.condition()) } else { "else".into() };
                    self.block(header, depth, inside);
                }
            }
            15 | 16 => {
                let int = Ty::vector(INT, 1);
                let start = self.expression(&int, 1);
                let declaration = self.declare(&int, "i", Access::Write);
                let counter = self.variables[outer].name.clone();
                let bounded = format!("{counter} < {}", self.expression(&int, 1));
                let choices = [bounded.clone(), bounded, self.condition(), String::new()];
                let test = self.rng.choice(choices).unwrap_or_default();
                let step = if self.one_in(3) { self.expression(&ty, 2) } else { format!("{counter}++") };
                let header =
                    format!("{}for ({declaration} = {start}; {test}; {step})", self.attribute("unroll dont_unroll"));
                self.block(header, depth, in_loop);
            }
            17 => {
                let mut condition = self.condition();
                if self.one_in(5) {
                    condition = format!("{} = {condition}", self.declare(&Ty::vector(BOOL, 1), "b", Access::Write));
                }
                self.block(format!("while ({condition})"), depth, in_loop);
            }
            18 => {
                self.block("do".into(), depth, in_loop);
                let condition = self.condition();
                self.line(format!("while ({condition});"));
            }
            _ => self.switch(depth, Inside { a_switch: true, ..inside }),
        }
        self.variables.truncate(outer);
    }

    fn attribute(&mut self, names: &'static str) -> String {
        if self.attributes && self.rng.bool() { format!("[[{}]] ", self.pick(names)) } else { String::new() }
    }

    fn switch(&mut self, depth: usize, inside: Inside) {
        let scalar = if self.one_in(3) { UINT } else { INT };
        let selector = self.expression(&Ty::vector(scalar, 1), 2);
        self.line(format!("switch ({selector}) {{"));
        let mut labels = [0, 1, 2, 7].map(|value| format!("case {value}{}:", scalar.suffix)).to_vec();
        labels.push("default:".into());
        self.rng.shuffle(&mut labels);
        labels.truncate(self.rng.usize(1..=4));
        while let Some(label) = labels.pop() {
            self.line(label);
            for _ in 0..self.rng.usize(..3) {
                self.statement(depth - 1, inside);
            }
            if labels.is_empty() || self.rng.bool() {
                self.line("break;".into());
            }
        }
        self.line("}".into());
    }
}
