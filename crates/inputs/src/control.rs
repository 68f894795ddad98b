//! What the Inputs panel shows.

use crate::feed::Frame;
use crate::number::from_bits;
use crate::plan::{Preset, chosen, input_variables, spec_path, textures};
use crate::walk::{Kind, Leaf, leaves};
use serde::{Deserialize, Serialize};
use triptych_ir::Reflection;
use triptych_ir::reflect::Class;
use triptych_scene::{Inputs, Number};
use triptych_spirv::{Scalar, ScalarKind};

/// The most elements of one array that get controls, and the most controls of each kind.
const MAX_ELEMENTS: u32 = 16;
const MAX_CONTROLS: usize = 512;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub values: Vec<Control>,
    pub textures: Vec<TextureControl>,
    /// How many parts of long arrays have no control.
    pub omitted: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Group {
    Uniform,
    PushConstant,
    StorageBuffer,
    /// Changing one of these changes the lowered shader.
    SpecConstant,
    StageInput,
}

impl Group {
    pub fn title(self) -> &'static str {
        ["Uniforms", "Push constants", "Storage buffers", "Specialisation constants", "Stage inputs"][self as usize]
    }
}

/// A scalar, a vector or a matrix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    /// Its key in [`Inputs::values`].
    pub path: String,
    /// Every key that sets it, the strongest first, each with the place of its first number there.
    pub names: Vec<(String, usize)>,
    /// From a `#pragma parameter`.
    pub label: Option<String>,
    pub group: Group,
    pub type_name: String,
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
    /// Its numbers while the user has set none: in the given frame, at the middle of the picture.
    pub default: Vec<Number>,
    /// What the default follows: `time`, `size`, `pointer` or `pixel`.
    pub follows: Option<String>,
    pub is_colour: bool,
    /// For a slider. A number field may go beyond it.
    pub range: [f64; 2],
    pub step: f64,
    /// Whether the shader mentions the variable.
    pub used: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextureControl {
    /// Its key in [`Inputs::textures`].
    pub path: String,
    /// Every key that sets it, the strongest first.
    pub names: Vec<String>,
    pub type_name: String,
    /// The name of the generated texture that it shows while the user has chosen none.
    pub placeholder: String,
    pub used: bool,
}

/// The controls of a module, by group and then in the module's order. Of `inputs`, only the parameters and the sizes of
/// textures matter, so the list need not be made again when a value changes.
pub fn controls(reflection: &Reflection, inputs: &Inputs, frame: &Frame) -> Controls {
    let variables = input_variables(reflection).unwrap_or_default();
    let textures = textures(reflection, &variables, inputs);
    let mut controls = Controls::default();
    for constant in &reflection.spec_constants {
        let (path, default) = (spec_path(constant), vec![from_bits(constant.default, constant.scalar)]);
        let type_name = reflection.types().find(|ty| *ty.1 == triptych_ir::reflect::Type::Scalar(constant.scalar));
        let type_name = type_name.map(|ty| reflection.type_name(ty.0)).unwrap_or_default();
        controls.values.push(Control::new(path, Group::SpecConstant, type_name, constant.scalar, default));
    }
    for variable in variables {
        leaves(reflection, variable, &mut |leaf| {
            let is_full = controls.values.len().max(controls.textures.len()) >= MAX_CONTROLS;
            if is_full || leaf.array.is_some_and(|(.., index)| index >= MAX_ELEMENTS) {
                return controls.omitted += 1;
            }
            let (path, type_name, used) = (leaf.path.to_string(), reflection.type_name(leaf.ty), variable.used);
            let (scalar, columns, rows) = match leaf.kind {
                Kind::Numbers { scalar, columns, rows } => (scalar, columns, rows),
                Kind::Image(image) => {
                    let placeholder = crate::texture::placeholder(image, leaf.words).name().into();
                    let names = leaf.names().map(|(name, _)| name.into()).collect();
                    return controls.textures.push(TextureControl { path, names, type_name, placeholder, used });
                }
            };
            let (default, follows) = match leaf.preset((scalar, columns, rows), inputs, &textures) {
                Preset::Fixed(numbers) => (numbers, None),
                Preset::Fed(feed) => (
                    feed.value(frame, reflection.entry_point.origin).map(Number::from)[..rows].into(),
                    Some(feed.source()),
                ),
                Preset::Gradient(gradient) => (
                    gradient.map(|[base, du, dv]| f64::from(base + (du + dv) / 2.0).into())[..rows].into(),
                    Some("pixel"),
                ),
            };
            let mut control = Control::new(path, group(leaf), type_name, scalar, default);
            if let Some(parameter) = leaf.parameter(inputs) {
                control.label = Some(parameter.label.clone()).filter(|label| !label.is_empty());
                control.range = parameter.range.unwrap_or(control.range);
                control.step = parameter.step.filter(|step| *step > 0.0).unwrap_or(control.step);
            }
            let means_colour = leaf.words.name_a_colour() || leaf.parameter(inputs).is_some_and(|it| it.is_colour);
            let is_colour = scalar.kind == ScalarKind::Float && columns == 1 && rows >= 3 && means_colour;
            controls.values.push(Control {
                names: leaf.names().map(|(name, skip)| (name.into(), skip)).collect(),
                columns,
                rows,
                follows: follows.map(String::from),
                is_colour,
                used,
                ..control
            });
        });
    }
    controls.values.sort_by_key(|control| control.group);
    controls
}

fn group(leaf: &Leaf<'_>) -> Group {
    match leaf.variable.class {
        Class::Input => Group::StageInput,
        Class::PushConstant => Group::PushConstant,
        Class::StorageBuffer | Class::AtomicCounter => Group::StorageBuffer,
        _ => Group::Uniform,
    }
}

impl Control {
    /// The numbers that the user has set, which may be fewer than it has.
    pub fn chosen(&self, inputs: &Inputs) -> Vec<Number> {
        chosen(inputs, self.names.iter().map(|(name, skip)| (name.as_str(), *skip)), self.columns, self.rows)
    }

    /// A scalar's control, with a slider that reaches well past the default.
    fn new(path: String, group: Group, type_name: String, scalar: Scalar, default: Vec<Number>) -> Control {
        let is_float = scalar.kind.is_any_float();
        let largest = default.iter().fold(0.0, |largest, value| value.to_f64().abs().max(largest));
        let mut reach = if is_float { 1.0 } else { 10.0 };
        while reach <= largest && reach < 1e30 {
            reach *= 10.0;
        }
        Control {
            names: vec![(path.clone(), 0)],
            path,
            label: None,
            group,
            type_name,
            scalar,
            columns: 1,
            rows: 1,
            range: [if default.iter().any(|value| value.to_f64() < 0.0) { -reach } else { 0.0 }, reach],
            step: if is_float { reach / 1000.0 } else { 1.0 },
            default,
            follows: None,
            is_colour: false,
            used: true,
        }
    }
}
