//! Applies the table of operations to an instruction's operands.

use triptych_spirv::{GlslStd450Op as Glsl, Id, Op, Scalar, ScalarKind};

use super::Writer;
use super::operations::{self, Form, INVERSES, Operation};
use super::types::{numeric_type, wrap};
use crate::error::{Error, Result};
use crate::ir::{Instruction, Type};
use crate::passes::unsupported;

const PARAMETERS: [&str; 4] = ["a", "b", "c", "d"];

/// An undefined component of a shuffle is as good as the first.
pub(super) fn lane(index: u32) -> char {
    ['x', 'y', 'z', 'w'].get(index as usize).copied().unwrap_or('x')
}

/// An operand or a result, with integers in the signedness of the operation.
struct Typed {
    text: String,
    ty: String,
    kind: ScalarKind,
    size: u32,
}

impl Typed {
    /// A scalar stands for each component.
    fn component(&self, index: u32) -> String {
        if self.size == 1 { self.text.clone() } else { format!("{}.{}", self.text, lane(index)) }
    }
}

impl Writer<'_> {
    pub(super) fn operation(&mut self, instruction: &Instruction) -> Result<String> {
        let (ty, args) = (instruction.ty, instruction.args.as_slice());
        let operation = match instruction.op {
            Op::ExtInst => return self.extended(instruction),
            Op::Bitcast => return Ok(self.bitcast(instruction.arg(0), ty)),
            Op::OuterProduct => return Ok(self.outer_product(instruction)),
            // GLSL ES 3.00, which WebGL 2 runs, selects by component only among floats.
            Op::Select if self.module.numeric_of(instruction.arg(0)).1 > 1 => {
                (Form::Each("return select(c, b, a);"), None)
            }
            Op::Select => (Form::Inline("select($c, $b, $a)"), None),
            Op::FConvert if self.module.numeric(ty).0.width == 16 => {
                operations::core(Op::QuantizeToF16).ok_or_else(|| unsupported(instruction))?
            }
            op => operations::core(op).ok_or_else(|| unsupported(instruction))?,
        };
        Ok(self.apply(operation, args, ty))
    }

    fn extended(&mut self, instruction: &Instruction) -> Result<String> {
        if let Some(set) = self.module.imports.get(&instruction.arg(0)) {
            return Err(Error::lacks(format_args!("the instructions of {set}")));
        }
        let (ty, args) = (instruction.ty, instruction.args_from(2));
        let op = Glsl::from_u32(instruction.arg(1));
        if op == Some(Glsl::MatrixInverse) {
            let body = INVERSES[self.module.part_count(ty).clamp(2, 4) as usize - 2];
            return Ok(self.apply((Form::Whole(body), None), args, ty));
        }
        match (op.and_then(operations::glsl), args) {
            // `Modf` and `Frexp` give their second result through a pointer.
            (Some((Form::Pair(first, second), kind)), &[operand, pointer]) => {
                let second = self.apply((Form::Each(second), kind), &[operand], self.module.pointee(pointer));
                let place = self.value(pointer);
                self.line(&format!("{place} = {second};"));
                Ok(self.apply((Form::Each(first), kind), &[operand], ty))
            }
            (Some(operation), _) => Ok(self.apply(operation, args, ty)),
            (None, _) => Err(Error::lacks(format_args!("instruction {} of GLSL.std.450", instruction.arg(1)))),
        }
    }

    fn typed(&mut self, text: String, ty: Id, signedness: ScalarKind) -> Typed {
        match self.module.ty(ty) {
            Type::Numeric(Scalar { kind, .. }, size) => {
                let kind = if matches!(kind, ScalarKind::Int | ScalarKind::Uint) { signedness } else { kind };
                Typed { text, ty: numeric_type(kind, size), kind, size }
            }
            _ => Typed { text, ty: self.ty(ty), kind: ScalarKind::Float, size: 1 },
        }
    }

    fn apply(&mut self, (form, fixed): Operation, args: &[Id], ty: Id) -> String {
        let (module, (scalar, size)) = (self.module, self.module.numeric(ty));
        let signedness = fixed.unwrap_or(if scalar.kind == ScalarKind::Int { scalar.kind } else { ScalarKind::Uint });
        let mut operands = Vec::new();
        for &id in args.iter().take(PARAMETERS.len()) {
            let text = self.value_as(id, signedness);
            operands.push(self.typed(text, module.type_of(id), signedness));
        }
        let result = self.typed(String::new(), ty, signedness);
        let text = match form {
            Form::Inline(template) | Form::BySize(template, _) => {
                let template = if let (Form::BySize(_, scalar), 1) = (form, size) { scalar } else { template };
                // WGSL works out an operation on constants at compile time, and refuses any infinite result.
                let is_zero = |id: &Id| template.contains('/') && module.is_constant(*id) && self.has_zero(*id);
                if args.iter().all(|id| module.is_constant(*id)) || args.last().is_some_and(is_zero) {
                    self.whole(
                        &format!("return {};", template.replace("$T", &result.ty).replace('$', "")),
                        &operands,
                        &result,
                    )
                } else {
                    let fill = |text: String, (name, operand): (&&str, &Typed)| {
                        text.replace(&format!("${name}"), &operand.text)
                    };
                    PARAMETERS.iter().zip(&operands).fold(template.replace("$T", &result.ty), fill)
                }
            }
            Form::Whole(body) => self.whole(body, &operands, &result),
            Form::Each(body) => self.each(body, &operands, &result),
            Form::Pair(first, second) => {
                let members = [(0, first), (1, second)];
                let members =
                    members.map(|(n, body)| self.apply((Form::Each(body), fixed), args, module.part_type(ty, n)));
                return format!("{}({})", result.ty, members.join(", "));
            }
        };
        match module.ty(ty) {
            Type::Numeric(..) if result.kind != scalar.kind => wrap(format!("{}({text})", self.ty(ty)), scalar, size),
            _ => wrap(text, scalar, size),
        }
    }

    fn has_zero(&self, constant: Id) -> bool {
        let declaration = self.module.global(constant);
        match self.module.constant_word(constant) {
            Some(bits) => bits << 1 == 0,
            None => declaration.args.iter().any(|part| self.has_zero(*part)),
        }
    }

    fn helper(&mut self, body: &str, parameter_types: &[String], result: &str) -> String {
        let parameters: Vec<String> =
            PARAMETERS.iter().zip(parameter_types).map(|(name, ty)| format!("{name}: {ty}")).collect();
        self.declare(
            "fn",
            "helper",
            format!("({}) -> {result} {{ {} }}", parameters.join(", "), body.replace("$T", result)),
        )
    }

    fn whole(&mut self, body: &str, operands: &[Typed], result: &Typed) -> String {
        let (types, texts): (Vec<String>, Vec<&str>) =
            operands.iter().map(|each| (each.ty.clone(), each.text.as_str())).unzip();
        format!("{}({})", self.helper(body, &types, &result.ty), texts.join(", "))
    }

    fn each(&mut self, body: &str, operands: &[Typed], result: &Typed) -> String {
        let types: Vec<String> = operands.iter().map(|operand| numeric_type(operand.kind, 1)).collect();
        let helper = self.helper(body, &types, &numeric_type(result.kind, 1));
        let call = |index| {
            let arguments: Vec<String> = operands.iter().map(|operand| operand.component(index)).collect();
            format!("{helper}({})", arguments.join(", "))
        };
        format!("{}({})", result.ty, (0..result.size).map(call).collect::<Vec<String>>().join(", "))
    }

    fn outer_product(&mut self, product: &Instruction) -> String {
        let columns: Vec<String> =
            (0..self.module.part_count(product.ty).min(4)).map(|n| format!("a * b.{}", lane(n))).collect();
        let operands = [0, 1].map(|index| {
            let text = self.value(product.arg(index));
            self.typed(text, self.module.type_of(product.arg(index)), ScalarKind::Uint)
        });
        let result = self.typed(String::new(), product.ty, ScalarKind::Uint);
        self.whole(&format!("return $T({});", columns.join(", ")), &operands, &result)
    }

    fn bitcast(&mut self, value: Id, ty: Id) -> String {
        let ((from, from_size), (to, to_size)) = (self.module.numeric_of(value), self.module.numeric(ty));
        let text = self.value(value);
        let source = self.typed(text, self.module.type_of(value), from.kind);
        let result = self.typed(String::new(), ty, to.kind);
        if from.width == 32 && to.width == 32 {
            return self.apply((Form::Inline("bitcast<$T>($a)"), None), &[value], ty);
        }
        // Narrow components lie side by side in words, the first lowest.
        let (from_width, to_width) = (u32::from(from.width), u32::from(to.width));
        let mut body = "var words = vec4u();".to_owned();
        for index in 0..from_size {
            let part = if from_size == 1 { "a".into() } else { format!("a.{}", lane(index)) };
            let bits = match (from.kind, from.width) {
                (ScalarKind::Float, 16) => format!("pack2x16float(vec2f({part}, 0))"),
                _ => format!("(bitcast<u32>({part}) & {}u)", from.mask()),
            };
            body += &format!(" words.{} |= {bits} << {}u;", lane(index * from_width / 32), index * from_width % 32);
        }
        let part = |index| {
            let bits = format!("words.{} >> {}u", lane(index * to_width / 32), index * to_width % 32);
            match (to.kind, to.width) {
                (ScalarKind::Float, 16) => format!("unpack2x16float({bits}).x"),
                _ => wrap(format!("bitcast<{}>({bits})", numeric_type(to.kind, 1)), to, 1),
            }
        };
        body += &format!(" return $T({});", (0..to_size).map(part).collect::<Vec<String>>().join(", "));
        self.whole(&body, &[source], &result)
    }
}
