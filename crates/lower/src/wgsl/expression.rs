//! Applies the table of operations to an instruction's operands.

use triptych_ir::{Id, Instruction, InstructionSet};
use triptych_spirv::{GlslStd450Op as Glsl, Op, Scalar, ScalarKind};

use super::narrow::wrap;
use super::operations::{
    self, EVEN_POWER, FRACTIONAL_POWER, Form, INVERSES, OUTER_PRODUCTS, Operation, RISING_SMOOTH_STEP, any,
};
use super::types::numeric_type;
use super::{Writer, brackets};
use crate::error::{Error, Result};
use crate::lacks::unsupported;

const PARAMETERS: [&str; 4] = ["a", "b", "c", "d"];

/// An undefined component of a shuffle is as good as the first.
pub(super) fn lane(index: u32) -> char {
    ['x', 'y', 'z', 'w'].get(index as usize).copied().unwrap_or('x')
}

/// An operand or a result, with integers in the signedness of the operation.
pub(super) struct Typed {
    text: String,
    pub ty: String,
    kind: ScalarKind,
    size: u32,
}

impl Typed {
    pub fn numeric(text: String, kind: ScalarKind, size: u32) -> Typed {
        Typed { text, ty: numeric_type(kind, size), kind, size }
    }

    /// A scalar stands for each component.
    pub fn component(&self, index: u32) -> String {
        if self.size == 1 { self.text.clone() } else { format!("{}.{}", self.text, lane(index)) }
    }
}

fn is_integer(kind: ScalarKind) -> bool {
    matches!(kind, ScalarKind::Int | ScalarKind::Uint)
}

fn list<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<String>>().join(", ")
}

fn call(function: &str, operands: &[Typed]) -> String {
    format!("{function}({})", list(operands, |operand| brackets::as_argument(&operand.text).into()))
}

/// Puts the operands for `$a` to `$d`, and the result's type for `$T`.
fn fill(template: &str, operands: &[Typed], result: &Typed) -> String {
    let mut pieces = template.split('$');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for (name, after) in pieces.filter_map(|piece| piece.split_at_checked(1)) {
        let is_argument = (text.ends_with('(') || text.ends_with(", ")) && after.starts_with([',', ')']);
        text += match PARAMETERS.iter().zip(operands).find(|(parameter, _)| **parameter == name) {
            Some((_, operand)) if is_argument => brackets::as_argument(&operand.text),
            Some((_, operand)) => &operand.text,
            None => &result.ty,
        };
        text += after;
    }
    text
}

/// Which operation an instruction is.
impl Writer<'_> {
    pub(super) fn operation(&mut self, instruction: &Instruction) -> Result<String> {
        let operation = match instruction.op {
            Op::ExtInst => return self.extended(instruction),
            Op::Bitcast => return self.bitcast(instruction.id(0)?, instruction.result_type()?),
            Op::OuterProduct => self.by_columns(instruction, OUTER_PRODUCTS)?,
            Op::Select => self.selection(instruction)?,
            op => operations::core(op).ok_or_else(|| unsupported(instruction))?,
        };
        self.apply(operation, &instruction.ids_from(0)?, instruction.result_type()?)
    }

    fn extended(&mut self, instruction: &Instruction) -> Result<String> {
        match self.module.instruction_set(instruction.id(0)?) {
            Some(InstructionSet::Glsl) => {}
            Some(InstructionSet::Other(set)) => return Err(Error::lacks(format_args!("the instructions of {set}"))),
            _ => return Err(instruction.malformed().into()),
        }
        let number = instruction.literal(1)?;
        let lacking = || Error::lacks(format_args!("instruction {number} of GLSL.std.450"));
        let op = Glsl::from_u32(number).ok_or_else(lacking)?;
        let operation = match op {
            Glsl::MatrixInverse => self.by_columns(instruction, INVERSES)?,
            Glsl::Pow if self.is_always(instruction.id(3)?, |exponent| exponent % 2.0 == 0.0) => EVEN_POWER,
            Glsl::Pow if self.is_always(instruction.id(3)?, |exponent| exponent.fract() != 0.0) => FRACTIONAL_POWER,
            Glsl::SmoothStep if self.rises(instruction.id(2)?, instruction.id(3)?) => RISING_SMOOTH_STEP,
            _ => operations::glsl(op).ok_or_else(lacking)?,
        };
        let ty = instruction.result_type()?;
        let operands = instruction.ids_from(2)?;
        // `Modf` and `Frexp` give their second result through a pointer.
        if let (Form::Pair(first, second), &[operand, pointer]) = (operation.form, operands.as_slice()) {
            let (_, pointee) = self.pointer(pointer)?;
            let second = self.apply(Operation { form: Form::Each(second), ..operation }, &[operand], pointee)?;
            let place = self.value(pointer);
            self.line(&format!("{place} = {second};"));
            return self.apply(Operation { form: Form::Each(first), ..operation }, &[operand], ty);
        }
        self.apply(operation, &operands, ty)
    }

    fn by_columns(&self, instruction: &Instruction, forms: [Form; 3]) -> Result<Operation> {
        match self.module.part_count(instruction.result_type()?) {
            Some(columns @ 2..=4) => Ok(any(forms[columns as usize - 2])),
            _ => Err(instruction.malformed().into()),
        }
    }

    fn selection(&self, select: &Instruction) -> Result<Operation> {
        let (_, conditions) = self.shape_of(select.id(0)?)?;
        let (scalar, _) = self.shape(select.result_type()?)?;
        let is_native = conditions == 1 || scalar.kind == ScalarKind::Float;
        Ok(any(if is_native { Form::Inline("select($c, $b, $a)") } else { Form::Each("choose") }))
    }

    fn bitcast(&mut self, value: Id, ty: Id) -> Result<String> {
        let (from, _) = self.shape_of(value)?;
        let (to, _) = self.shape(ty)?;
        if from.width < 32 || to.width < 32 {
            return self.narrow_bitcast(value, ty);
        }
        let mut text = self.value(value);
        if self.module.is_constant(value) {
            let source = self.ty(self.type_of(value)?);
            text = self.hidden(&text, &source);
        }
        Ok(format!("bitcast<{}>({text})", self.ty(ty)))
    }
}

/// Writing an operation.
impl Writer<'_> {
    /// An integer operand as the signedness that its instruction gives it, whatever its type says.
    pub(super) fn value_as(&mut self, id: Id, kind: ScalarKind) -> String {
        let text = self.value(id);
        match self.module.type_of(id).and_then(|ty| self.module.numeric(ty)) {
            Some((scalar, size)) if is_integer(scalar.kind) && scalar.kind != kind => {
                wrap(format!("{}({text})", numeric_type(kind, size)), Scalar { kind, ..scalar }, size)
            }
            _ => text,
        }
    }

    fn typed(&mut self, text: String, ty: Id, signedness: ScalarKind) -> Typed {
        match self.module.numeric(ty) {
            Some((scalar, size)) if is_integer(scalar.kind) => Typed::numeric(text, signedness, size),
            Some((scalar, size)) => Typed::numeric(text, scalar.kind, size),
            None => Typed { text, ty: self.ty(ty), kind: ScalarKind::Float, size: 1 },
        }
    }

    fn apply(&mut self, operation: Operation, ids: &[Id], ty: Id) -> Result<String> {
        let own_kind = self.module.numeric(ty).map(|(scalar, _)| scalar.kind);
        let signedness = operation.signedness.or(own_kind.filter(|kind| is_integer(*kind))).unwrap_or(ScalarKind::Uint);
        let mut operands = Vec::new();
        for &id in ids.iter().take(PARAMETERS.len()) {
            let text = self.value_as(id, signedness);
            operands.push(self.typed(text, self.type_of(id)?, signedness));
        }
        let result = self.typed(String::new(), ty, signedness);
        let mut text = match operation.form {
            Form::Inline(template) => self.inline(template, ids, operands, &result),
            Form::Division(template) => {
                if let (Some(divisor), Some(&id)) = (operands.last_mut(), ids.last())
                    && self.has_zero(id)
                {
                    divisor.text = self.hidden(&divisor.text, &divisor.ty);
                }
                self.inline(template, ids, operands, &result)
            }
            Form::BySize { scalar, .. } if result.size == 1 => self.inline(scalar, ids, operands, &result),
            Form::BySize { vector, .. } => self.inline(vector, ids, operands, &result),
            Form::Call(name) => {
                let last = operands.last().unwrap_or(&result);
                call(&self.helper(name, &last.ty), &operands)
            }
            Form::Each(name) => self.each(name, &operands, &result),
            Form::Pair(first, second) => {
                let first = self.apply(Operation { form: Form::Each(first), ..operation }, ids, self.part(ty, 0)?)?;
                let second = self.apply(Operation { form: Form::Each(second), ..operation }, ids, self.part(ty, 1)?)?;
                format!("{}({first}, {second})", result.ty)
            }
        };
        if own_kind.is_some_and(|kind| kind != result.kind) {
            text = format!("{}({text})", self.ty(ty));
        }
        Ok(self.narrow(text, ty))
    }

    fn inline(&mut self, template: &str, ids: &[Id], mut operands: Vec<Typed>, result: &Typed) -> String {
        // WGSL works out an operation on constants at compile time, and refuses any infinite result.
        if let Some(first) = operands.first_mut().filter(|_| ids.iter().all(|id| self.module.is_constant(*id))) {
            first.text = self.hidden(&first.text, &first.ty);
        }
        fill(template, &operands, result)
    }

    /// The components of a scalar or vector constant.
    fn numbers(&self, id: Id) -> Option<Vec<f64>> {
        let (scalar, _) = self.shape_of(id).ok()?;
        Some(self.module.constant_components(id)?.into_iter().map(|bits| scalar.to_f64(bits)).collect())
    }

    /// WGSL refuses to divide by such a constant.
    fn has_zero(&self, id: Id) -> bool {
        self.numbers(id).is_some_and(|numbers| numbers.contains(&0.0))
    }

    /// Whether the id is a constant, each of whose components passes the test.
    fn is_always(&self, id: Id, test: fn(f64) -> bool) -> bool {
        self.numbers(id).is_some_and(|numbers| numbers.into_iter().all(test))
    }

    /// Whether both are constants, and each component of `low` is below that of `high`.
    fn rises(&self, low: Id, high: Id) -> bool {
        let edges = self.numbers(low).zip(self.numbers(high));
        edges.is_some_and(|(low, high)| low.into_iter().zip(high).all(|(low, high)| low < high))
    }

    /// Calls a helper of scalars. For vectors it goes through a function that calls it for each component.
    pub(super) fn each(&mut self, name: &str, operands: &[Typed], result: &Typed) -> String {
        let last = operands.last().unwrap_or(result);
        let helper = self.helper(name, &numeric_type(last.kind, 1));
        if result.size == 1 {
            return call(&helper, operands);
        }
        let parameter = |(name, operand): (&str, &Typed)| Typed::numeric(name.into(), operand.kind, operand.size);
        let parameters: Vec<Typed> = PARAMETERS.into_iter().zip(operands).map(parameter).collect();
        let function = format!("{helper}_vec{}", result.size);
        if self.helpers.insert(function.clone()) {
            let head = list(&parameters, |parameter| format!("{}: {}", parameter.text, parameter.ty));
            let component = |index| format!("{helper}({})", list(&parameters, |each| each.component(index)));
            let body = format!("return {}({});", result.ty, list(0..result.size, component));
            self.declarations += &format!("fn {function}({head}) -> {} {{\n  {body}\n}}\n\n", result.ty);
        }
        call(&function, operands)
    }
}
