//! The contents of a program's two buffers, from the values of its inputs.

use std::collections::HashMap;

use triptych_inputs::{BuiltInScalar, Frame, LevelTexels, Plan, Texture, Varying, spec_value};
use triptych_ir::Id;
use triptych_lower::{Buffer, Cell, Descriptor, ImageId, Program, Region, Slot, widen};
use triptych_scene::Inputs;
use triptych_spirv::{Scalar, ScalarKind};

use crate::error::{Error, Result};

/// 64 MiB.
const MAX_TEXELS: usize = 1 << 22;

pub struct Values {
    pub plan: Plan,
    spec_constants: HashMap<Id, u64>,
    descriptors: HashMap<ImageId, Slot>,
    /// The images that live in storage, after one texel that belongs to none.
    pub texels: Vec<Slot>,
}

impl Values {
    pub fn new(program: &Program, inputs: &Inputs) -> Result<Values> {
        let plan = Plan::new(&program.reflection, inputs).map_err(|error| Error::Inputs(error.to_string()))?;
        Values::of_plan(program, inputs, plan)
    }

    pub fn of_plan(program: &Program, inputs: &Inputs, plan: Plan) -> Result<Values> {
        let spec_constants = (program.reflection.spec_constants.iter())
            .map(|constant| (constant.id, spec_value(inputs, constant).unwrap_or(constant.default)))
            .collect();
        let mut descriptors = HashMap::new();
        let mut texels = vec![Slot::default()];
        for image in &program.images {
            let Some(texture) = plan.texture(image.image.variable, image.image.offset as usize) else { continue };
            let descriptor = Descriptor {
                size: [texture.size[0], texture.size[1], texture.size[2] * texture.layers],
                levels: texture.level_count,
                filter: texture.filter,
                place: image.unit.unwrap_or(texels.len() as u32),
            };
            descriptors.insert(image.image, descriptor.slot());
            if image.unit.is_none() && program.kernel.is_none() {
                texels.extend(stored_texels(texture, image.texel));
            }
            if texels.len() > MAX_TEXELS {
                return Err(Error::Inputs(format!("The storage images hold more than {MAX_TEXELS} texels")));
            }
        }
        Ok(Values { plan, spec_constants, descriptors, texels })
    }

    /// For a kernel's storage image, which is not among these texels.
    pub fn describe(&mut self, image: ImageId, descriptor: Descriptor) {
        self.descriptors.insert(image, descriptor.slot());
    }

    /// The buffer as a frame starts, with zeros outside its regions.
    pub fn fill(&self, program: &Program, buffer: &Buffer, frame: &Frame) -> Vec<Slot> {
        let mut slots = vec![Slot::default(); buffer.slots as usize];
        for region in &buffer.regions {
            let slots = slots.iter_mut().skip(region.start as usize);
            let mut contents = Vec::new();
            if region.is_varying {
                let varyings = self.varyings(program, region.id);
                let parts: [fn(&Varying, Scalar) -> u32; 3] =
                    [|v, scalar| widen(scalar, v.base), |v, _| v.du.to_bits(), |v, _| v.dv.to_bits()];
                for part in parts {
                    contents.extend(self.pack(region, |at, scalar| varyings.get(at).map(|each| part(each, scalar))));
                }
            } else {
                let constant = self.spec_constants.get(&region.id);
                let bits = constant.map_or_else(|| self.plan.values(region.id, frame), |bits| vec![*bits]);
                contents.extend(self.pack(region, |at, scalar| bits.get(at).map(|bits| widen(scalar, *bits))));
            }
            slots.zip(contents).for_each(|(slot, content)| *slot = content);
        }
        slots
    }

    /// The built-ins that lowering leaves are those of the one triangle that is drawn, and most of them are zero.
    fn varyings(&self, program: &Program, variable: Id) -> Vec<Varying> {
        let built_in = program.reflection.variable(variable).and_then(|variable| variable.decorations.built_in);
        match built_in {
            Some(built_in) => BuiltInScalar::all_of(built_in).into_iter().map_while(BuiltInScalar::varying).collect(),
            None => self.plan.varyings(variable),
        }
    }

    /// `word` gives the scalar at a place in the variable.
    fn pack(&self, region: &Region, word: impl Fn(usize, Scalar) -> Option<u32>) -> impl Iterator<Item = Slot> {
        let mut next = 0;
        region.cells.iter().map(move |cell| {
            let first = next;
            match *cell {
                Cell::Numbers(scalar, count) => {
                    next += usize::from(count);
                    std::array::from_fn(|n| (first + n < next).then(|| word(first + n, scalar)).flatten().unwrap_or(0))
                }
                Cell::Opaque => {
                    next += 1;
                    let image = ImageId { variable: region.id, offset: first as u32 };
                    self.descriptors.get(&image).copied().unwrap_or_default()
                }
            }
        })
    }
}

fn stored_texels(texture: &Texture, texel: Scalar) -> Vec<Slot> {
    let word = move |byte: u8| match texel.kind {
        ScalarKind::Float => (f32::from(byte) / 255.0).to_bits(),
        _ => byte.into(),
    };
    match texture.levels().swap_remove(0).texels {
        LevelTexels::Bytes(texels) => texels.into_iter().map(|bytes| bytes.map(word)).collect(),
        LevelTexels::Floats(texels) => texels.into_iter().map(|floats| floats.map(f32::to_bits)).collect(),
    }
}
