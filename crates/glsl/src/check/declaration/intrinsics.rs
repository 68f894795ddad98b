//! The qualifiers and types of `GL_EXT_spirv_intrinsics`. What their numbers mean is the author's business.

use spirv::StorageClass;

use super::qualifier::{Site, Written};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::hir::{Expr, ExprId, ExprKind, FunctionId, OperandForm, SpirvInstruction, SpirvQualifiers, Traits};
use crate::syntax::{self as ast, ArgumentValue, SpirvWord};
use crate::tokens::Span;
use crate::types::{Contents, Family, Storage, Ty, TypeArgument};

const LAST_OPCODE: u32 = u16::MAX as u32;

/// The arguments of a qualifier or type, once its extensions and capabilities are noted.
#[derive(Default)]
struct Arguments {
    set: Option<String>,
    id: Option<u32>,
    unnamed: Vec<ast::Argument>,
}

impl Checker<'_> {
    pub(super) fn spirv_qualifier(
        &mut self,
        word: SpirvWord,
        list: ast::List<ast::Argument>,
        site: Site,
        written: &mut Written,
        span: Span,
    ) {
        let Arguments { set, id, unnamed } = self.spirv_arguments(list);
        let is_misplaced = match word {
            SpirvWord::ByReference | SpirvWord::Literal => site != Site::Parameter,
            SpirvWord::Instruction | SpirvWord::ExecutionMode | SpirvWord::ExecutionModeId => site != Site::Global,
            SpirvWord::StorageClass => {
                matches!(site, Site::Parameter | Site::Member) || written.qualifiers.storage != Storage::Local
            }
            _ => false,
        };
        let is_instruction = word == SpirvWord::Instruction;
        let faults = [
            (is_misplaced, "this qualifier cannot be used here"),
            (
                is_instruction && !unnamed.is_empty(),
                "an instruction takes only 'extensions', 'capabilities', 'set' and 'id'",
            ),
            (
                is_instruction && id.is_none_or(|id| set.is_none() && id > LAST_OPCODE),
                "an instruction needs 'id = …' with its number",
            ),
            (!is_instruction && (id.is_some() || set.is_some()), "'id' and 'set' are for instructions"),
        ];
        if self.error_if_any(&faults, span) {
            return;
        }
        written.ends_in_flag = word != SpirvWord::StorageClass;
        match word {
            SpirvWord::Instruction => {
                self.spirv_of(written).instruction = id.map(|number| SpirvInstruction { set, number })
            }
            SpirvWord::ByReference => self.spirv_of(written).is_by_reference = true,
            SpirvWord::Literal => self.spirv_of(written).is_literal = true,
            _ => self.spirv_enumerant(word, &unnamed, written, span),
        }
    }

    fn spirv_of(&mut self, written: &mut Written) -> &mut SpirvQualifiers {
        let all = &mut self.program.intrinsics.qualifiers;
        let id = *written.qualifiers.spirv.get_or_insert_with(|| all.alloc(SpirvQualifiers::default()));
        &mut all[id]
    }

    /// A storage class, an execution mode or a decoration: a number, then its operands.
    fn spirv_enumerant(&mut self, word: SpirvWord, arguments: &[ast::Argument], written: &mut Written, span: Span) {
        let Some((first, rest)) = arguments.split_first() else {
            self.error(span, "this qualifier needs a number");
            return;
        };
        let form = match word {
            SpirvWord::ExecutionModeId | SpirvWord::DecorateId => OperandForm::Id,
            SpirvWord::DecorateString => OperandForm::String,
            _ => OperandForm::Literal,
        };
        let number = self.argument_value(first).and_then(|value| self.spirv_number(value));
        let operands: Vec<ExprId> = rest.iter().filter_map(|operand| self.spirv_operand(operand, form)).collect();
        let Some(number) = number else { return };
        match word {
            SpirvWord::StorageClass => {
                let class = StorageClass::from_u32(number).filter(|_| rest.is_empty());
                self.error_if(class.is_none(), span, "this takes the number of one of SPIR-V's storage classes");
                self.spirv_of(written).storage_class = class;
                written.qualifiers.storage = Storage::Spirv;
            }
            SpirvWord::ExecutionMode | SpirvWord::ExecutionModeId => {
                self.program.intrinsics.execution_modes.insert((form, number), operands);
                written.is_execution_mode = true;
            }
            _ => _ = self.spirv_of(written).decorations.insert((form, number), operands),
        }
    }

    fn spirv_arguments(&mut self, list: ast::List<ast::Argument>) -> Arguments {
        let mut arguments = Arguments::default();
        for argument in &self.tree[list] {
            match (argument.name.map(|name| self.text(name.name)), argument.value) {
                (None, _) => arguments.unnamed.push(*argument),
                (Some("extensions"), ArgumentValue::List(items)) => {
                    for &item in &self.tree[items] {
                        let extension = self.spirv_text(item);
                        self.program.intrinsics.extensions.extend(extension);
                    }
                }
                (Some("capabilities"), ArgumentValue::List(items)) => {
                    for &item in &self.tree[items] {
                        let item = self.value(item);
                        let capability = self.spirv_number(item);
                        self.program.intrinsics.capabilities.extend(capability);
                    }
                }
                (Some("set"), ArgumentValue::Expr(value)) if arguments.set.is_none() => {
                    arguments.set = self.spirv_text(value)
                }
                (Some("id"), ArgumentValue::Expr(value)) if arguments.id.is_none() => {
                    let value = self.value(value);
                    arguments.id = self.spirv_number(value).or(Some(0));
                }
                _ => {
                    _ = self.error(
                        argument.span,
                        "expected 'extensions = […]', 'capabilities = […]', or one 'set = …' or 'id = …'",
                    )
                }
            }
        }
        arguments
    }

    fn argument_value(&mut self, argument: &ast::Argument) -> Option<ExprId> {
        let ArgumentValue::Expr(value) = argument.value else {
            self.error(argument.span, "this must be a value");
            return None;
        };
        let value = self.expression(value);
        (self.program.ty(value) != Ty::Error).then_some(value)
    }

    fn spirv_number(&mut self, value: ExprId) -> Option<u32> {
        let Expr { ty, span, .. } = self.program.exprs[value];
        let number = self.program.constant_integer(value).and_then(|number| u32::try_from(number).ok());
        self.error_if(number.is_none() && ty != Ty::Error, span, "this must be a constant integer, and not negative");
        number
    }

    fn spirv_text(&mut self, value: ast::ExprId) -> Option<String> {
        let value = self.value(value);
        let Expr { ty, span, .. } = self.program.exprs[value];
        let text = self.program.string(value).map(String::from);
        self.error_if(text.is_none() && ty != Ty::Error, span, "this must be a string");
        text
    }

    fn is_spirv_literal(&self, value: ExprId) -> bool {
        self.program.string(value).is_some() || self.program.is_folded(value) && self.program.ty(value).is_scalar()
    }

    fn spirv_operand(&mut self, argument: &ast::Argument, form: OperandForm) -> Option<ExprId> {
        let value = self.argument_value(argument)?;
        let is_global = matches!(self.program.exprs[value].kind, ExprKind::Variable(variable) if self.program.globals.contains(&variable));
        let (fits, message) = match form {
            OperandForm::Literal => (self.is_spirv_literal(value), "this must be a constant scalar or a string"),
            OperandForm::Id => (self.program.is_constant(value) || is_global, "this must be a constant or a global"),
            OperandForm::String => (self.program.string(value).is_some(), "this must be a string"),
        };
        (!self.error_if(!fits, argument.span, message)).then_some(value)
    }

    pub(super) fn spirv_type(&mut self, list: ast::List<ast::Argument>, span: Span) -> Ty {
        let Arguments { set: None, id: Some(opcode @ ..=LAST_OPCODE), unnamed } = self.spirv_arguments(list) else {
            self.error(span, "'spirv_type' needs 'id = …' with an opcode, and takes no 'set'");
            return Ty::Error;
        };
        let mut arguments = vec![TypeArgument::Number(opcode)];
        for argument in &unnamed {
            let Some(operand) = self.spirv_type_operand(argument) else { return Ty::Error };
            arguments.push(operand);
        }
        self.program.types.parametric(Family::Spirv, arguments)
    }

    /// A number as written is a literal, and any other constant is an id.
    fn spirv_type_operand(&mut self, argument: &ast::Argument) -> Option<TypeArgument> {
        let ty = match argument.value {
            ArgumentValue::Type(ty) => self.type_of(ty),
            ArgumentValue::Expr(value)
                if let ast::ExprKind::Name(name) = self.tree[value].kind
                    && let Some(Symbol::Type(ty)) = self.scopes.get(name).map(|entry| entry.symbol) =>
            {
                ty
            }
            _ => {
                let value = self.argument_value(argument)?;
                let Expr { kind, ty, traits, .. } = self.program.exprs[value];
                if self.error_if(!self.program.is_constant(value), argument.span, "this must be a constant or a type") {
                    return None;
                }
                return match (self.program.constant(value), ty.component(), kind) {
                    (Some([number]), Some(scalar), _) if traits.contains(Traits::LITERAL) => {
                        Some(TypeArgument::Number(number.bits(scalar) as u32))
                    }
                    (Some([number]), Some(scalar), _) => Some(TypeArgument::Constant(scalar, number.bits(scalar))),
                    (.., ExprKind::Variable(variable)) => Some(TypeArgument::Named(variable)),
                    _ => Some(TypeArgument::Computed(value)),
                };
            }
        };
        // A struct may hold such a type in turn, and the emitter follows that chain by recursion.
        let holds_another = self
            .program
            .types
            .as_struct(self.program.types.base(ty))
            .is_some_and(|found| found.contents.contains(Contents::SPIRV_TYPE));
        let is_too_deep = self.error_if(
            holds_another,
            argument.span,
            "a struct that holds a 'spirv_type' cannot be the operand of another",
        );
        (ty != Ty::Error && !is_too_deep).then_some(TypeArgument::Type(ty))
    }

    pub(in crate::check) fn check_instruction_call(&mut self, function: FunctionId, arguments: &[ExprId]) {
        for (index, &argument) in arguments.iter().enumerate() {
            let parameter = &self.program.variables[self.program.functions[function].parameters[index]];
            let Some(qualifiers) = self.program.spirv_qualifiers(&parameter.qualifiers) else { continue };
            let faults = [
                (
                    qualifiers.is_literal && !self.is_spirv_literal(argument),
                    "a 'spirv_literal' argument must be a constant scalar",
                ),
                (
                    qualifiers.is_by_reference
                        && (self.program.is_constant(argument)
                            || matches!(self.program.exprs[argument].kind, ExprKind::Swizzle(..))),
                    "a 'spirv_by_reference' argument must be a variable, or one part of one",
                ),
            ];
            self.error_if_any(&faults, self.program.exprs[argument].span);
        }
    }
}
