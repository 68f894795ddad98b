//! The descriptions of types in `NonSemantic.Shader.DebugInfo`. Each follows its type at once.

use spirv::{FPEncoding, Op};

use super::debug::Operand::{self, *};
use super::debug::{IS_PUBLIC, Info};
use super::{Builder, Home, Id};

const BOOLEAN: u32 = 2;
const FLOAT: u32 = 3;
const SIGNED: u32 = 4;
const UNSIGNED: u32 = 6;
const STRUCTURE: Operand<'_> = Number(1);

pub struct DescribedMember<'a> {
    pub name: &'a str,
    pub ty: Id,
    pub line: u32,
    pub column: u32,
}

impl Builder {
    /// What describes a type or a function. `void` stands for itself.
    pub(super) fn description(&mut self, id: Id) -> Id {
        match self.debug().descriptions.get(&id).copied() {
            Some(known) => known,
            None if self.op_of(id) == Op::TypeVoid => id,
            None => self.resolve(Nothing),
        }
    }

    fn describe_as(&mut self, ty: Id, info: Info, operands: &[Operand<'_>]) {
        let description = self.describe(info, operands);
        self.debug().descriptions.insert(ty, description);
    }

    /// Describes a new type, unless it needs names that only the source has.
    #[inline]
    pub fn describe_type(&mut self, ty: Id) {
        if self.debug.is_some() {
            self.describe_by_operands(ty);
        }
    }

    #[cold]
    fn describe_by_operands(&mut self, ty: Id) {
        let operands = self.operands(ty).to_vec();
        match (self.op_of(ty), &operands[..]) {
            (Op::TypeBool, _) => self.describe_scalar(ty, "bool", 32, BOOLEAN, None),
            (Op::TypeInt, &[bits, signed]) => {
                let (stem, encoding) = if signed == 1 { ("int", SIGNED) } else { ("uint", UNSIGNED) };
                let name = if bits == 32 { stem.into() } else { format!("{stem}{bits}_t") };
                self.describe_scalar(ty, &name, bits, encoding, None);
            }
            (Op::TypeFloat, &[bits, ref rest @ ..]) => {
                let encoding = rest.first().copied();
                let name = match (bits, encoding.and_then(FPEncoding::from_u32)) {
                    (_, Some(FPEncoding::BFloat16KHR)) => "bfloat16_t",
                    (_, Some(FPEncoding::Float8E4M3EXT)) => "floate4m3_t",
                    (_, Some(FPEncoding::Float8E5M2EXT)) => "floate5m2_t",
                    (16, _) => "float16_t",
                    (64, _) => "double",
                    _ => "float",
                };
                self.describe_scalar(ty, name, bits, FLOAT, encoding);
            }
            (Op::TypeVector, &[component, size]) => {
                let operands = [self.description(component), self.uint(size)].map(Known);
                self.describe_as(ty, Info::TypeVector, &operands);
            }
            (Op::TypeVectorIdEXT, &[component, size]) => {
                let operands = [self.description(component), size].map(Known);
                self.describe_as(ty, Info::TypeVectorId, &operands);
            }
            (Op::TypeMatrix, &[column, count]) => {
                let column = Known(self.description(column));
                self.describe_as(ty, Info::TypeMatrix, &[column, Number(count), True]);
            }
            (Op::TypeArray | Op::TypeRuntimeArray, &[element, ref length @ ..]) => {
                let length = length.first().copied().unwrap_or_else(|| self.uint(0));
                let element = Known(self.description(element));
                self.describe_as(ty, Info::TypeArray, &[element, Known(length)]);
            }
            (Op::TypeCooperativeMatrixKHR, &[component, scope, rows, columns, role]) => {
                let operands = [self.description(component), scope, rows, columns, role].map(Known);
                self.describe_as(ty, Info::TypeCooperativeMatrix, &operands);
            }
            (Op::TypePointer, &[class, pointee]) => self.describe_pointer(ty, class, pointee),
            (Op::TypeForwardPointer, &[class]) => self.describe_forward_pointer(ty, class),
            (Op::TypeFunction, &[result, ref parameters @ ..]) => {
                let mut operands = vec![IS_PUBLIC, Known(self.description(result))];
                for &parameter in parameters {
                    operands.push(Known(self.description(self.parameter_target(parameter))));
                }
                self.describe_as(ty, Info::TypeFunction, &operands);
            }
            _ => {}
        }
    }

    /// The type that a parameter is described as. glslang takes an array that is passed by value for a pointer.
    pub fn parameter_target(&self, ty: Id) -> Id {
        if matches!(self.op_of(ty), Op::TypePointer | Op::TypeArray) { self.part_type(ty, 0) } else { ty }
    }

    fn describe_scalar(&mut self, ty: Id, name: &str, bits: u32, encoding: u32, float_encoding: Option<u32>) {
        // glslang declares the encoding before the name.
        if let Some(encoding) = float_encoding {
            self.uint(encoding);
        }
        let name = Known(self.string(name));
        let operands = [name, Number(bits), Number(encoding), Number(0), Number(float_encoding.unwrap_or(0))];
        self.describe_as(ty, Info::TypeBasic, &operands[..4 + usize::from(float_encoding.is_some())]);
    }

    fn describe_pointer(&mut self, ty: Id, class: u32, pointee: Id) {
        let Some(&pointee) = self.debug().descriptions.get(&pointee) else {
            self.resolve(Nothing);
            return;
        };
        let class = Known(self.uint(class));
        self.describe_as(ty, Info::TypePointer, &[Known(pointee), class, Number(0)]);
    }

    /// It points to itself until [`Self::complete_described_pointer`].
    fn describe_forward_pointer(&mut self, ty: Id, class: u32) {
        self.extend("SPV_KHR_relaxed_extended_instruction");
        let (class, id) = (self.uint(class), self.fresh_id());
        let (void, words) = self.spell_out(Info::TypePointer, &[Known(id), Known(class), Number(0)]);
        self.declare_as(id, Op::ExtInstWithForwardRefsKHR, void, &words);
        self.debug().descriptions.insert(ty, id);
    }

    pub(super) fn complete_described_pointer(&mut self, pointer: Id, pointee: Id) {
        if self.debug.is_none() {
            return;
        }
        let (description, pointee) = (self.description(pointer), self.description(pointee));
        if let Home::Globals(start) = self.definitions[description as usize].home {
            // The opcode, the type, the result, the set and the instruction come before the pointee.
            self.globals.words[start as usize + 5] = pointee;
        }
    }

    /// A struct is on the line of its first use.
    pub fn describe_struct(&mut self, ty: Id, name: &str, members: &[DescribedMember<'_>]) {
        let (source, line) = self.here();
        let (name, zero) = (Text(name), Number(0));
        let mut operands = vec![name, STRUCTURE, source, line, zero, CompilationUnit, name, zero, IS_PUBLIC];
        for member in members {
            let (name, ty) = (Text(member.name), Known(self.description(member.ty)));
            let member = [name, ty, source, Number(member.line), Number(member.column), zero, zero, IS_PUBLIC];
            operands.push(Known(self.describe(Info::TypeMember, &member)));
        }
        self.describe_as(ty, Info::TypeComposite, &operands);
    }

    pub fn is_described(&self, ty: Id) -> bool {
        self.debug.as_ref().is_some_and(|debug| debug.descriptions.contains_key(&ty))
    }

    /// An opaque type is a struct without members or a size.
    pub fn describe_opaque(&mut self, ty: Id, name: &str) {
        let ((source, line), linkage) = (self.here(), format!("@{name}"));
        let operands =
            [Text(name), STRUCTURE, source, line, Number(0), CompilationUnit, Text(&linkage), Nothing, IS_PUBLIC];
        self.describe_as(ty, Info::TypeComposite, &operands);
    }
}
