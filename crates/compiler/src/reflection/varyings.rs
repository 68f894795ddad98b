//! The inputs of the first stage and the outputs of the last.

use triptych_glsl::hir::VariableId;
use triptych_glsl::types::{Storage, Ty};

use super::gl_types::gl_type;
use super::uniforms::MOST_ELEMENTS;
use super::{Entry, Reflector, Section};

impl Reflector<'_> {
    pub(super) fn varying(&mut self, id: VariableId) {
        let (program, types, variable) = (self.program, &self.program.types, &self.program.variables[id]);
        let section = match variable.storage() {
            Storage::In if self.config.stage == self.ends[0] => Section::Inputs,
            Storage::Out if self.config.stage == self.ends[1] => Section::Outputs,
            _ => return,
        };
        let name = variable.name.map(|name| self.names.text(name));
        if !self.choices.unwrap_io_blocks {
            // glslang numbers the blocks that have no instance name.
            let earlier = program.variables.iter().take_while(|other| other.0 != id);
            let unnamed = earlier.filter(|other| other.1.name.is_none() && types.is_block(other.1.ty)).count();
            return self.varying_leaf(section, name.map_or(format!("anon@{unnamed}"), String::from), variable.ty);
        }
        match types.as_struct(types.base(variable.ty)).filter(|found| found.block.is_some()) {
            Some(block) => {
                let name = name.and(block.name).map_or("", |name| self.names.text(name));
                self.unwrap(section, name.into(), types.base(variable.ty));
            }
            None => self.unwrap(section, name.unwrap_or("").into(), variable.ty),
        }
    }

    fn unwrap(&mut self, section: Section, name: String, ty: Ty) {
        let types = &self.program.types;
        if self.is_leaf(ty) {
            let name = if ty.is_array() && self.choices.basic_array_suffix { name + "[0]" } else { name };
            return self.varying_leaf(section, name, ty);
        }
        if let Some(array) = types.as_array(ty) {
            for index in 0..types.length(ty).unwrap_or(1).min(MOST_ELEMENTS) {
                self.unwrap(section, format!("{name}[{index}]"), array.element);
            }
        }
        for member in types.members(ty) {
            let dot = if name.is_empty() { "" } else { "." };
            self.unwrap(section, format!("{name}{dot}{}", self.names.text(member.name)), member.ty);
        }
    }

    fn varying_leaf(&mut self, section: Section, name: String, ty: Ty) {
        let (types, bit) = (&self.program.types, self.stage_bit());
        self.enter(section, Entry::new(name, gl_type(types.base(ty)), types.length(ty).unwrap_or(1))).1.stages |= bit;
    }
}
