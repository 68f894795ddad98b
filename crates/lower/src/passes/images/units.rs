//! Finds which images each instruction may use, and shares out the texture bindings among them.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_inputs::{runtime_length, scalar_count};
use triptych_spirv::reflect::{Image, Type};
use triptych_spirv::{Dim, Id, Op, Reflection};

use crate::ir::{Instruction, Module};
use crate::{ImageId, Shape, Unit};

/// What every WebGPU and WebGL 2 device gives a fragment shader.
pub const MAX_UNITS: usize = 16;
/// Beyond this many, the elements of an array are not told apart.
const MAX_LEAVES: usize = 4096;

/// An image within a variable.
pub struct Leaf {
    pub id: ImageId,
    pub image: Image,
    path: Vec<u32>,
}

pub fn image_of(reflection: &Reflection, ty: Id) -> Option<Image> {
    // Whether an image is compared with is up to each instruction.
    if let Type::Image(image) | Type::SampledImage(image) = *reflection.ty(ty) {
        Some(Image { depth: false, ..image })
    } else {
        None
    }
}

pub fn shape(image: Image) -> Shape {
    match image.dim {
        Dim::Dim3D => Shape::Volume,
        Dim::DimCube if image.storage => Shape::Layered,
        Dim::DimCube if image.arrayed => Shape::LayeredCube,
        Dim::DimCube => Shape::Cube,
        _ if image.arrayed || image.multisampled => Shape::Layered,
        _ => Shape::Flat,
    }
}

pub fn leaves(module: &Module, reflection: &Reflection) -> Vec<Leaf> {
    let holders = holders(reflection);
    let mut leaves = Vec::new();
    for variable in reflection.variables.iter().filter(|variable| module.global(variable.id).op == Op::Variable) {
        let (mut pending, limit) = (vec![(variable.ty, 0, Vec::new())], leaves.len() + MAX_LEAVES);
        while let Some((ty, offset, path)) = pending.pop().filter(|_| leaves.len() < limit) {
            let parts: Vec<Id> = match reflection.ty(ty) {
                _ if !holders.contains(&ty) => continue,
                &Type::Array { element, length, .. } => {
                    vec![
                        element;
                        (length.unwrap_or_else(|| runtime_length(reflection, element)) as usize).min(MAX_LEAVES)
                    ]
                }
                Type::Struct { members, .. } => members.iter().map(|member| member.ty).collect(),
                _ => {
                    let id = ImageId { variable: variable.id, offset };
                    leaves.extend(image_of(reflection, ty).map(|image| Leaf { id, image, path }));
                    continue;
                }
            };
            let (first, mut offset) = (pending.len(), offset);
            for (index, part) in (0..).zip(parts) {
                pending.push((part, offset, [&path[..], &[index]].concat()));
                offset = offset.saturating_add(scalar_count(reflection, part) as u32);
            }
            pending[first..].reverse();
        }
    }
    leaves
}

/// The types that are, or hold, an image.
fn holders(reflection: &Reflection) -> FxHashSet<Id> {
    let mut holders = FxHashSet::default();
    loop {
        let before = holders.len();
        for (id, ty) in reflection.types() {
            let holds = match ty {
                Type::Array { element, .. } => holders.contains(element),
                Type::Struct { members, .. } => members.iter().any(|member| holders.contains(&member.ty)),
                _ => image_of(reflection, id).is_some(),
            };
            holders.extend(holds.then_some(id));
        }
        if holders.len() == before {
            return holders;
        }
    }
}

/// Follows images back to their variables.
pub struct Tracer<'m> {
    module: &'m Module,
    definitions: FxHashMap<Id, &'m Instruction>,
    /// What is passed for each parameter.
    arguments: FxHashMap<Id, Vec<Id>>,
}

impl<'m> Tracer<'m> {
    pub fn new(module: &'m Module) -> Tracer<'m> {
        let definitions = module.instructions().map(|instruction| (instruction.id, instruction)).collect();
        let functions: FxHashMap<Id, _> = module.functions.iter().map(|function| (function.id, function)).collect();
        let mut arguments: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
        for call in module.instructions().filter(|instruction| instruction.op == Op::FunctionCall) {
            let parameters = functions.get(&call.arg(0)).into_iter().flat_map(|function| &function.parameters);
            for (parameter, argument) in parameters.zip(call.args_from(1)) {
                arguments.entry(parameter.id).or_default().push(*argument);
            }
        }
        Tracer { module, definitions, arguments }
    }

    /// The indices of the leaves that a value may be. Where its trail is lost, that is all those of its type.
    pub fn candidates(&self, value: Id, image: Image, leaves: &[Leaf]) -> Vec<usize> {
        let sources = self.sources(value);
        let may_be = |leaf: &Leaf| {
            let reaches = |(variable, path): &(Id, Vec<Option<u32>>)| {
                *variable == leaf.id.variable
                    && path.iter().zip(&leaf.path).all(|(index, own)| index.is_none_or(|index| index == *own))
            };
            sources.as_ref().is_some_and(|sources| sources.iter().any(reaches))
        };
        let of_type = || (0..leaves.len()).filter(|index| leaves[*index].image == image);
        let traced: Vec<usize> = of_type().filter(|index| may_be(&leaves[*index])).collect();
        if traced.is_empty() { of_type().collect() } else { traced }
    }

    /// Variables, each with the indices that are known of the path into it.
    fn sources(&self, value: Id) -> Option<Vec<(Id, Vec<Option<u32>>)>> {
        let (mut sources, mut pending) = (Vec::new(), vec![(value, Vec::new())]);
        for _ in 0..1024 {
            let Some((id, path)) = pending.pop() else { return Some(sources) };
            let Some(definition) = self.definitions.get(&id) else {
                sources.push((id, path));
                continue;
            };
            let indices: Vec<Option<u32>> = match definition.op {
                Op::FunctionParameter => {
                    pending.extend(self.arguments.get(&id)?.iter().map(|argument| (*argument, path.clone())));
                    continue;
                }
                Op::Load | Op::CopyObject | Op::Image | Op::SampledImage => Vec::new(),
                Op::AccessChain => {
                    definition.args_from(1).iter().map(|index| self.module.constant_word(*index)).collect()
                }
                Op::CompositeExtract => definition.args_from(1).iter().copied().map(Some).collect(),
                _ => return None,
            };
            pending.push((definition.arg(0), [indices, path].concat()));
        }
        None
    }
}

/// Gives the units, and the unit of each image. One image of each shape is served first, then one of each type, then
/// the rest. Those that are left over share with their closest kin.
pub fn allocate(images: &[&Leaf]) -> (Vec<Unit>, Vec<u32>) {
    let kinships: [fn(&Leaf, &Leaf) -> bool; 4] = [
        |a, b| shape(a.image) == shape(b.image),
        |a, b| a.image == b.image,
        |a, b| a.image == b.image && a.id.variable == b.id.variable,
        |a, b| a.id == b.id,
    ];
    let mut owners: Vec<&Leaf> = Vec::new();
    for is_kin in kinships {
        for leaf in images {
            if owners.len() < MAX_UNITS && !owners.iter().any(|owner| is_kin(owner, leaf)) {
                owners.push(leaf);
            }
        }
    }
    let unit =
        |leaf: &&Leaf| kinships.iter().rev().find_map(|is_kin| owners.iter().position(|owner| is_kin(owner, leaf)));
    let assigned = images.iter().map(|leaf| unit(leaf).unwrap_or(0) as u32).collect();
    (owners.iter().map(|owner| Unit { image: owner.id, shape: shape(owner.image) }).collect(), assigned)
}
