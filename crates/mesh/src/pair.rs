//! The inputs of both shaders as one list, for the Inputs panel and for checking what the user has set.

use crate::setup::{Setup, reflect_vertex};
use crate::uniforms::map_of;
use triptych_inputs::{Control, Controls, Frame, Group, Misfit, input_leaves, spec_value};
use triptych_ir::{Module, Reflection};
use triptych_scene::{Attribute, Inputs, OnMesh};

pub struct Pair {
    vertex: Reflection,
    fragment: Reflection,
    pub setup: Setup,
}

impl Pair {
    /// `words` are the fragment shader's.
    pub fn new(words: &[u32], on_mesh: &OnMesh, inputs: &Inputs) -> Result<Pair, String> {
        let specialise = |module| Reflection::specialized(&module, &|constant| spec_value(inputs, constant));
        let fragment = Module::read(words).and_then(specialise).map_err(|error| error.message)?;
        let (_, vertex, _) = reflect_vertex(&on_mesh.vertex, fragment.entry_point.origin, inputs)?;
        Ok(Pair { setup: Setup::new(&vertex, &fragment, on_mesh, inputs)?, vertex, fragment })
    }

    /// Inputs of one name are one control. A stage input has one only if it is a constant attribute.
    pub fn controls(&self, inputs: &Inputs, frame: &Frame) -> Controls {
        let setup = &self.setup;
        let mut all = Controls::default();
        for (reflection, is_vertex) in [(&self.vertex, true), (&self.fragment, false)] {
            let mut own = of_stage(setup, reflection, inputs, frame);
            own.values
                .retain_mut(|control| control.group != Group::StageInput || is_vertex && make_constant(setup, control));
            for control in own.values {
                match all.values.iter_mut().find(|known| known.path == control.path) {
                    Some(known) => known.used |= control.used,
                    None => all.values.push(control),
                }
            }
            for control in own.textures {
                match all.textures.iter_mut().find(|known| known.path == control.path) {
                    Some(known) => known.used |= control.used,
                    None => all.textures.push(control),
                }
            }
            all.omitted += own.omitted;
        }
        all.values.sort_by_key(|control| control.group);
        all
    }

    /// A name is unknown only if neither shader has it.
    pub fn misfits(&self, inputs: &Inputs) -> Vec<Misfit> {
        let [mut of_vertex, mut of_fragment] =
            [&self.vertex, &self.fragment].map(|reflection| triptych_inputs::misfits(reflection, inputs));
        of_vertex.retain(|misfit| !misfit.is_unknown || of_fragment.contains(misfit));
        of_fragment.retain(|misfit| !misfit.is_unknown && !of_vertex.contains(misfit));
        [of_vertex, of_fragment].concat()
    }
}

fn of_stage(setup: &Setup, reflection: &Reflection, inputs: &Inputs, frame: &Frame) -> Controls {
    let mut controls = triptych_inputs::controls(reflection, inputs, frame);
    input_leaves(reflection, &mut |leaf| {
        if let Some((control, source)) = controls.textures.iter_mut().find(|it| it.path == leaf.path).zip(map_of(leaf))
        {
            control.placeholder = source.name().into();
        }
        let Some(control) = controls.values.iter_mut().find(|control| control.path == leaf.path) else { return };
        let Some(suggestion) = setup.suggest(leaf, inputs) else { return };
        let numbers = suggestion.computed.at(frame).into_iter().take(control.default.len());
        let numbers = Vec::from_iter(numbers.map(|number| f64::from(number as f32)));
        let reach = numbers.iter().fold(control.range[1], |reach, number| reach.max(2.0 * number.abs().ceil()));
        let is_signed = numbers.iter().any(|number| *number < 0.0) || control.rows > 1 && !control.is_colour;
        control.range = [if is_signed { -reach } else { 0.0 }, reach];
        control.default = numbers.into_iter().map(Into::into).collect();
        control.follows = suggestion.follows_camera.then(|| "camera".into());
    });
    controls
}

/// Gives whether the control is of a constant attribute.
fn make_constant(setup: &Setup, control: &mut Control) -> bool {
    let own = setup.bindings.iter().filter(|it| it.name == control.path && it.attribute == Attribute::Constant);
    control.default = own.flat_map(|it| it.constant.into_iter().take(it.port.components as usize)).collect();
    control.follows = None;
    control.default.len() == control.columns * control.rows
}
