//! The choices in a scene that a module cannot take as they are.

use crate::number::check_number;
use crate::plan::{input_variables, spec_path};
use crate::texture::shape_for;
use crate::walk::{Kind, RUNTIME_LENGTH, leaves};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use triptych_ir::{Image, Reflection};
use triptych_scene::{Inputs, Number};
use triptych_spirv::Scalar;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Misfit {
    /// Its key in [`Inputs::values`], or else in [`Inputs::textures`].
    pub name: String,
    pub is_texture: bool,
    /// Whether the name matches nothing, as happens when an edit removes an input.
    pub is_unknown: bool,
    pub message: String,
}

/// What the inputs that a name matches make of its numbers.
#[derive(Default)]
struct Uptake {
    room: usize,
    ends_with_runtime_array: bool,
    fault: Option<String>,
}

impl Uptake {
    /// An input of `count` scalars takes the numbers from `skip` on.
    fn take(&mut self, numbers: &[Number], scalar: Scalar, skip: usize, count: usize) {
        self.room = self.room.max(skip + count);
        let skip = if numbers.len() == 1 { 0 } else { skip };
        if self.fault.is_none() {
            self.fault = numbers.iter().skip(skip).take(count).find_map(|number| check_number(*number, scalar).err());
        }
    }

    fn complaint(self, name: &str, given: usize) -> Option<String> {
        let surplus = match self.room {
            room if given <= room => return self.fault.map(|fault| format!("for `{name}`, {fault}")),
            1 if given == 2 => "1 number, not 2; a decimal point is written as in 0.5".into(),
            1 => format!("1 number, not {given}"),
            room if self.ends_with_runtime_array => {
                format!("{room} numbers, not {given}, because a runtime array has {RUNTIME_LENGTH} elements")
            }
            room => format!("{room} numbers, not {given}"),
        };
        Some(format!("`{name}` takes {surplus}"))
    }
}

/// The values and textures that match no input, and the values that an input would change or cut short.
pub fn misfits(reflection: &Reflection, inputs: &Inputs) -> Vec<Misfit> {
    let Ok(variables) = input_variables(reflection) else { return Vec::new() };
    let mut uptakes = BTreeMap::<&str, Uptake>::new();
    let mut textures: BTreeSet<&str> = inputs.textures.keys().map(String::as_str).collect();
    let mut unfit_for_passes = BTreeSet::new();
    for constant in &reflection.spec_constants {
        if let Some((name, numbers)) = inputs.values.get_key_value(&spec_path(constant)) {
            uptakes.entry(name).or_default().take(numbers, constant.scalar, 0, 1);
        }
    }
    for variable in variables {
        leaves(reflection, variable, &mut |leaf| {
            for (name, skip) in leaf.names() {
                match (&leaf.kind, inputs.values.get_key_value(name)) {
                    (&Kind::Image(image), _) => {
                        textures.remove(name);
                        if !can_show(image, inputs, name) {
                            unfit_for_passes.insert(name.to_string());
                        }
                    }
                    (&Kind::Numbers { scalar, columns, rows }, Some((name, numbers))) => {
                        let uptake = uptakes.entry(name).or_default();
                        uptake.take(numbers, scalar, skip, columns * rows);
                        uptake.ends_with_runtime_array = leaf.in_runtime_array && skip > 0;
                    }
                    (Kind::Numbers { .. }, None) => {}
                }
            }
        });
    }
    let unknown = |name: &str, is_texture| {
        let message = format!("the shader has no {} named `{name}`", if is_texture { "texture" } else { "input" });
        Misfit { name: name.into(), is_texture, is_unknown: true, message }
    };
    let values = inputs.values.iter().filter_map(|(name, numbers)| {
        let Some(uptake) = uptakes.remove(name.as_str()) else { return Some(unknown(name, false)) };
        let message = uptake.complaint(name, numbers.len())?;
        Some(Misfit { name: name.clone(), is_texture: false, is_unknown: false, message })
    });
    let unfit = unfit_for_passes.into_iter().map(|name| {
        let message = format!("`{name}` reads as zero: a buffer needs a `sampler2D`, and a cube pass a `samplerCube`");
        Misfit { name, is_texture: true, is_unknown: false, message }
    });
    values.chain(textures.into_iter().map(|name| unknown(name, true))).chain(unfit).collect()
}

/// Any source but a pass fits every image.
fn can_show(image: Image, inputs: &Inputs, name: &str) -> bool {
    let Some(pass) = inputs.textures.get(name).and_then(|texture| texture.source.pass()) else { return true };
    shape_for(image).is_some_and(|shape| inputs.buffer(pass).is_none_or(|buffer| buffer.shape == shape))
}
