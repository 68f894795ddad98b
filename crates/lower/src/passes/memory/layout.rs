//! Gives each scalar, vector and matrix column a slot of its own, whatever layout the module asked for.

use rustc_hash::FxHashMap;
use triptych_inputs::runtime_length;
use triptych_spirv::{Id, Reflection, reflect};

use crate::Cell;
use crate::ir::{Module, Type};

pub struct Layout<'a> {
    reflection: &'a Reflection,
    sizes: FxHashMap<Id, u32>,
}

impl<'a> Layout<'a> {
    pub fn new(reflection: &'a Reflection) -> Layout<'a> {
        Layout { reflection, sizes: FxHashMap::default() }
    }

    /// As [`Module::part_count`], with runtime arrays at the length that the inputs give them.
    pub fn part_count(&self, module: &Module, ty: Id) -> u32 {
        match module.ty(ty) {
            Type::Array { element, length: None } => runtime_length(self.reflection, element),
            _ => module.part_count(ty),
        }
    }

    pub fn slots(&mut self, module: &Module, ty: Id) -> u32 {
        if let Some(size) = self.sizes.get(&ty) {
            return *size;
        }
        let size = match module.ty(ty) {
            Type::Matrix { .. } | Type::Array { .. } | Type::Struct([_, ..]) => {
                self.offset(module, ty, self.part_count(module, ty))
            }
            _ => 1,
        };
        self.sizes.insert(ty, size);
        size
    }

    /// The slots before a part of a matrix, an array or a struct.
    pub fn offset(&mut self, module: &Module, ty: Id, index: u32) -> u32 {
        match module.ty(ty) {
            Type::Struct(members) => members
                .iter()
                .take(index as usize)
                .map(|member| self.slots(module, *member))
                .fold(0, u32::saturating_add),
            _ => self.slots(module, module.part_type(ty, 0)).saturating_mul(index),
        }
    }

    pub fn add_cells(&self, module: &Module, ty: Id, cells: &mut Vec<Cell>) {
        let is_image = matches!(
            self.reflection.ty(ty),
            reflect::Type::Image(_) | reflect::Type::SampledImage(_) | reflect::Type::Sampler
        );
        match (module.ty(ty), self.part_count(module, ty)) {
            (Type::Numeric(scalar, size), _) => cells.push(Cell::Numbers(scalar, size as u8)),
            (_, count) if count == 0 || is_image => cells.push(Cell::Opaque),
            (_, count) => (0..count).for_each(|index| self.add_cells(module, module.part_type(ty, index), cells)),
        }
    }
}
