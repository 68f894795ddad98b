//! Turns a module into [`Code`]: its global variables, and each function that the entry point reaches.

mod algebra;
mod atomic;
mod builder;
mod composite;
mod extended;
mod fault;
mod function;
mod image;
mod instruction;
mod kernel;
mod memory;
mod subgroup;
mod variables;

use rustc_hash::FxHashMap;
use triptych_inputs::scalar_count;
use triptych_ir::flow::constant_variables;
use triptych_ir::reflect::{Class, Constants, Type};
use triptych_ir::{self as ir, Annotations, Id, Instruction, InstructionSet, Module, Reflection};
use triptych_spirv::{Op, Scalar};

use crate::Error;
use crate::code::{Code, Function, Operand, Span};
use builder::{ADDRESS, Builder};
use fault::{Decoded, Fault};
pub use kernel::{KernelContext, flatten_matrices};
use variables::LEAST_TABLE;

/// The most scalars in an operand of arithmetic: a 4×4 matrix.
const MAX_COMPONENTS: u32 = 16;

struct Decoder<'a> {
    module: &'a Module,
    reflection: &'a Reflection,
    constants: &'a Constants,
    annotations: Annotations<'a>,
    sets: FxHashMap<Id, InstructionSet>,
    definitions: FxHashMap<Id, &'a ir::Function>,
    /// The constant that each [table](variables::LEAST_TABLE) holds.
    tables: FxHashMap<Id, Id>,
    /// `None` unless the module is a compute shader.
    kernel: Option<KernelContext<'a>>,
    out: Builder,
    /// How many instructions have been decoded.
    steps: u64,
    /// The number of scalars in each type that was asked about.
    sizes: FxHashMap<Id, u64>,
    /// The pointers that always point to the same place.
    addresses: FxHashMap<Id, u64>,
    /// The functions that are called, in the order of [`Code::functions`].
    callees: Vec<Callee<'a>>,
    callee_indices: FxHashMap<Id, usize>,
}

#[derive(Clone, Copy)]
struct Callee<'a> {
    function: &'a ir::Function,
    /// Where it leaves the value that it returns.
    result: Span,
}

pub fn decode(module: &Module, reflection: &Reflection, constants: &Constants) -> Result<Code, Error> {
    decode_with(module, reflection, constants, None, Builder::traced())
}

/// For code that nothing watches. It has no sites, and a value may share the registers of the one that it is part of.
pub fn decode_untraced(module: &Module, reflection: &Reflection, constants: &Constants) -> Result<Code, Error> {
    decode_with(module, reflection, constants, None, Builder::untraced())
}

pub fn decode_kernel<'a>(
    module: &'a Module,
    reflection: &'a Reflection,
    constants: &'a Constants,
    kernel: KernelContext<'a>,
) -> Result<Code, Error> {
    decode_with(module, reflection, constants, Some(kernel), Builder::traced())
}

fn decode_with<'a>(
    module: &'a Module,
    reflection: &'a Reflection,
    constants: &'a Constants,
    kernel: Option<KernelContext<'a>>,
    out: Builder,
) -> Result<Code, Error> {
    let mut tables = constant_variables(module, reflection.entry_point.function);
    tables.retain(|_, constant| constants.bits(*constant).is_some_and(|bits| bits.len() as u64 >= LEAST_TABLE));
    let imports = module.preamble.imports.iter().filter_map(|import| import.result);
    let mut decoder = Decoder {
        module,
        reflection,
        constants,
        annotations: Annotations::new(module),
        sets: imports.filter_map(|id| Some((id, module.instruction_set(id)?))).collect(),
        definitions: module.functions.iter().map(|function| (function.id, function)).collect(),
        tables,
        kernel,
        out,
        steps: 0,
        sizes: FxHashMap::default(),
        addresses: FxHashMap::default(),
        callees: Vec::new(),
        callee_indices: FxHashMap::default(),
    };
    // Private variables come last, so that the others have the same places however the module is optimised.
    let (private, others): (Vec<_>, Vec<_>) = reflection.variables.iter().partition(|it| it.class == Class::Private);
    for variable in others.into_iter().chain(private) {
        if variable.used || variable.class == Class::Output {
            decoder.global(variable)?;
        }
    }
    decoder.out.code.reset = 0..decoder.out.code.operations.len();

    decoder.callee(reflection.entry_point.function).map_err(|_| Error::of_module("the entry point is no function"))?;
    // Decoding one function can add others to those that are called.
    while let Some(&callee) = decoder.callees.get(decoder.out.code.functions.len()) {
        decoder.function(callee)?;
    }
    if is_recursive(&decoder.out.code.functions) {
        return Err(Error::of_module("a function calls itself, which SPIR-V does not allow"));
    }
    Ok(decoder.out.code)
}

/// Takes away each function that no other calls. Only a cycle leaves any.
fn is_recursive(functions: &[Function]) -> bool {
    let mut callers = vec![0; functions.len()];
    for callee in functions.iter().flat_map(|function| &function.callees) {
        callers[*callee as usize] += 1;
    }
    let mut uncalled: Vec<usize> = (0..functions.len()).filter(|index| callers[*index] == 0).collect();
    while let Some(index) = uncalled.pop() {
        for callee in functions[index].callees.iter().map(|callee| *callee as usize) {
            callers[callee] -= 1;
            if callers[callee] == 0 {
                uncalled.push(callee);
            }
        }
    }
    callers.iter().any(|count| *count > 0)
}

impl Decoder<'_> {
    /// Blames the instruction for a fault, or for using up the registers.
    fn checked<T>(&self, instruction: &Instruction, outcome: Decoded<T>) -> Result<T, Error> {
        let outcome = if self.out.exhausted { Err(Fault::TooLarge) } else { outcome };
        outcome.map_err(|fault| fault.blame(self.module, instruction))
    }

    fn size(&mut self, ty: Id) -> u64 {
        *self.sizes.entry(ty).or_insert_with(|| scalar_count(self.reflection, ty))
    }

    /// The type of the numbers in a type. A struct, a pointer or an image has none, and counts as an address.
    fn scalar(&self, ty: Id) -> Scalar {
        match self.reflection.ty(self.reflection.innermost(ty)) {
            Type::Scalar(scalar) | Type::Vector { scalar, .. } | Type::Matrix { scalar, .. } => *scalar,
            _ => ADDRESS,
        }
    }

    fn type_of(&self, value: Id) -> Decoded<Id> {
        self.module.type_of(value).ok_or(Fault::Malformed)
    }

    /// The registers of a value, which are allocated when it is first mentioned.
    fn value(&mut self, id: Id) -> Decoded<Operand> {
        let ty = self.type_of(id)?;
        let span = match (self.out.code.values.get(&id), self.module.global(id)) {
            (Some(&(span, _)), _) => span,
            (None, Some(declaration)) => self.constant(id, declaration)?,
            (None, None) => self.allocate(id)?,
        };
        Ok(Operand { span, scalar: self.scalar(ty) })
    }

    fn values(&mut self, ids: &[Id]) -> Decoded<Vec<Operand>> {
        ids.iter().map(|id| self.value(*id)).collect()
    }

    /// A scalar, a vector or a matrix.
    fn number(&mut self, id: Id) -> Decoded<Operand> {
        let operand = self.value(id)?;
        if operand.len() > MAX_COMPONENTS && !self.is_cooperative_matrix(id) {
            Err(Fault::Malformed)
        } else {
            Ok(operand)
        }
    }

    fn numbers(&mut self, ids: &[Id]) -> Decoded<Vec<Operand>> {
        ids.iter().map(|id| self.number(*id)).collect()
    }

    fn allocate(&mut self, id: Id) -> Decoded<Span> {
        let ty = self.type_of(id)?;
        if *self.reflection.ty(self.reflection.innermost(ty)) == Type::Other {
            return Err(Fault::Unsupported);
        }
        let size = self.size(ty);
        let span = self.out.allocate(size);
        self.out.code.values.insert(id, (span, ty));
        Ok(span)
    }

    /// Gives a value the registers of another that never changes before it does, unless it has its own already.
    fn share_registers(&mut self, id: Id, span: Span) -> Decoded<bool> {
        let ty = self.type_of(id)?;
        let can_share =
            !self.out.is_traced && !self.out.code.values.contains_key(&id) && self.size(ty) == u64::from(span.len);
        if can_share {
            self.out.code.values.insert(id, (span, ty));
        }
        Ok(can_share)
    }

    /// Only the constants that instructions use get registers, and not those that they were made of.
    fn constant(&mut self, id: Id, declaration: &Instruction) -> Decoded<Span> {
        let bits = self.constants.bits(id).ok_or(Fault::UnsupportedGlobal(id))?;
        let span = self.allocate(id).map_err(|_| Fault::UnsupportedGlobal(id))?;
        if declaration.op == Op::Undef {
            self.out.code.undefined.push(span);
        }
        self.out.code.constants.extend((span.start..span.start + span.len).zip(bits.iter().copied()));
        Ok(span)
    }

    /// The bits of a scalar constant.
    fn literal(&self, id: Id) -> Option<u64> {
        match self.constants.bits(id)? {
            [bits] => Some(*bits),
            _ => None,
        }
    }
}
