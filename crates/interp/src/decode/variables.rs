//! Gives each variable its place: registers if it differs between pixels, and otherwise a part of the frame's buffer.

use triptych_ir::reflect::{self, Class};
use triptych_ir::{Id, Instruction, Operand};
use triptych_spirv::BuiltIn;

use super::{Decoded, Decoder, Fault};
use crate::Error;
use crate::code::{Action, BUFFER, Span, Table, Variable};

/// The most scalars in the uniforms and buffers. The inputs' own limit is the same.
const MAX_BUFFER: u64 = 1 << 21;
/// A variable that always holds one constant of this many scalars or more is a table. glslang fills such a variable anew
/// before each lookup, and all pixels can share one copy instead. A smaller one is read faster from registers.
pub(super) const LEAST_TABLE: u64 = 64;
/// What `gl_SampleMask` holds until it is written.
const ALL_SAMPLES: u64 = u32::MAX as u64;

impl Decoder<'_> {
    pub(super) fn global(&mut self, variable: &reflect::Variable) -> Result<(), Error> {
        let Some(declaration) = self.module.global(variable.id) else { return Ok(()) };
        let is_region = self.region_variable(variable);
        if self.checked(declaration, is_region)? {
            return Ok(());
        }
        let outcome = match variable.class {
            // It gets no place, which is a fault only if something that runs uses it.
            Class::Other => return Ok(()),
            Class::Output if variable.decorations.built_in == Some(BuiltIn::SampleMask) => {
                self.sample_mask(declaration)
            }
            Class::Output | Class::Private => self.own_variable(declaration),
            Class::Input => self.stage_input(declaration),
            _ => self.shared_variable(declaration),
        };
        let global = self.checked(declaration, outcome)?;
        self.out.code.globals.push(global);
        Ok(())
    }

    /// A variable of which each pixel has its own.
    pub(super) fn own_variable(&mut self, declaration: &Instruction) -> Decoded<Variable> {
        match self.tables.get(&declaration.result_id()?) {
            Some(&constant) => self.table(declaration, constant),
            None => self.in_registers(declaration, 0),
        }
    }

    fn sample_mask(&mut self, declaration: &Instruction) -> Decoded<Variable> {
        let variable = self.in_registers(declaration, ALL_SAMPLES)?;
        self.out.code.sample_mask = Some(variable.address as u32);
        Ok(variable)
    }

    /// Emits what sets the registers as the variable comes to life: its initialiser, or else the bits of `unset`.
    fn in_registers(&mut self, declaration: &Instruction, unset: u64) -> Decoded<Variable> {
        let span = self.allocate_pointee(declaration)?;
        match declaration.operands.get(1).and_then(Operand::id) {
            Some(initializer) => {
                let initializer = self.value(initializer)?;
                self.out.copy(span, initializer.span);
            }
            None => self.out.emit(Action::Forget(unset), span),
        }
        self.place(declaration, span.start.into(), span.len)
    }

    fn stage_input(&mut self, declaration: &Instruction) -> Decoded<Variable> {
        let span = self.allocate_pointee(declaration)?;
        self.place(declaration, span.start.into(), span.len)
    }

    fn shared_variable(&mut self, declaration: &Instruction) -> Decoded<Variable> {
        let size = self.size(self.pointee(declaration.result_id()?)?);
        let address = self.allocate_shared(size)?;
        self.place(declaration, address, size as u32)
    }

    fn table(&mut self, declaration: &Instruction, constant: Id) -> Decoded<Variable> {
        let size = self.size(self.type_of(constant)?);
        if let Some(&Table { address, .. }) = self.out.code.tables.get(&constant) {
            return self.place(declaration, address, size as u32);
        }
        let address = self.allocate_shared(size)?;
        let bits = self.constants.bits(constant).unwrap_or_default().to_vec();
        self.out.code.tables.insert(constant, Table { address, bits });
        self.place(declaration, address, size as u32)
    }

    fn allocate_shared(&mut self, size: u64) -> Decoded<u64> {
        let start = u64::from(self.out.code.buffer_size);
        if size.saturating_add(start) > MAX_BUFFER {
            return Err(Fault::TooLarge);
        }
        self.out.code.buffer_size += size as u32;
        Ok(BUFFER + start)
    }

    fn allocate_pointee(&mut self, declaration: &Instruction) -> Decoded<Span> {
        let size = self.size(self.pointee(declaration.result_id()?)?);
        Ok(self.out.allocate(size))
    }

    fn place(&mut self, declaration: &Instruction, address: u64, len: u32) -> Decoded<Variable> {
        let id = declaration.result_id()?;
        self.set_address(id, address)?;
        self.variable(declaration, self.pointee(id)?, address, len)
    }

    pub(super) fn variable(&self, declaration: &Instruction, ty: Id, address: u64, len: u32) -> Decoded<Variable> {
        let id = declaration.result_id()?;
        let instruction = declaration.origin.unwrap_or_default();
        Ok(Variable { id, instruction, name: self.annotations.name(id), ty, address, len })
    }

    /// Makes a pointer one that always points to the same place.
    pub(super) fn set_address(&mut self, pointer: Id, address: u64) -> Decoded<()> {
        let register = match self.out.code.values.get(&pointer) {
            Some(&(span, _)) => span.start,
            None => self.allocate(pointer)?.start,
        };
        self.addresses.insert(pointer, address);
        self.out.code.constants.push((register, address));
        Ok(())
    }
}
