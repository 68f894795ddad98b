//! Gathers a module's reflection in one pass over its declarations.

use std::collections::{BTreeMap, HashMap};

use super::constants::Constants;
use super::{Class, Decorations, EntryPoint, Image, Member, Origin, Reflection, SpecConstant, Type, Variable};
use crate::{
    BuiltIn, Decoration, Dim, Error, ExecutionMode, ExecutionModel, Id, ImageFormat, Instruction, Module, Op, Scalar,
    StorageClass,
};

/// Lets consumers walk a type by recursion.
const MAX_DEPTH: u32 = 64;

/// What the debug and annotation sections say of an id or a member.
#[derive(Clone, Default)]
struct Notes {
    name: String,
    decorations: Decorations,
    array_stride: Option<u32>,
    spec_id: Option<u32>,
    block: bool,
    buffer_block: bool,
}

impl Notes {
    fn decorate(&mut self, words: &[u32]) {
        let (value, all) = (words.get(1).copied(), &mut self.decorations);
        match words.first().and_then(|word| Decoration::from_u32(*word)) {
            Some(Decoration::ArrayStride) => self.array_stride = value,
            Some(Decoration::SpecId) => self.spec_id = value,
            Some(Decoration::Block) => self.block = true,
            Some(Decoration::BufferBlock) => self.buffer_block = true,
            Some(Decoration::BuiltIn) => all.built_in = value.and_then(BuiltIn::from_u32),
            Some(Decoration::Location) => all.location = value,
            Some(Decoration::Component) => all.component = value,
            Some(Decoration::Index) => all.index = value,
            Some(Decoration::DescriptorSet) => all.set = value,
            Some(Decoration::Binding) => all.binding = value,
            Some(Decoration::InputAttachmentIndex) => all.input_attachment = value,
            Some(Decoration::Offset) => all.offset = value,
            Some(Decoration::MatrixStride) => all.matrix_stride = value,
            Some(Decoration::RowMajor) => all.row_major = true,
            Some(Decoration::Flat) => all.flat = true,
            Some(Decoration::NoPerspective) => all.no_perspective = true,
            Some(Decoration::Centroid) => all.centroid = true,
            Some(Decoration::Sample) => all.sample = true,
            Some(Decoration::NonWritable) => all.non_writable = true,
            Some(Decoration::NonReadable) => all.non_readable = true,
            _ => {}
        }
    }
}

struct Builder<'a, 'm> {
    module: &'m Module<'a>,
    out: Reflection,
    /// By id and, for a member, its index.
    notes: HashMap<(Id, Option<u32>), Notes>,
    depths: HashMap<Id, u32>,
    constants: Constants,
}

pub(super) fn reflect(module: &Module<'_>, value: &dyn Fn(&SpecConstant) -> Option<u64>) -> Result<Reflection, Error> {
    let entry_point = entry_point(module)?;
    let out = Reflection { entry_point, variables: Vec::new(), spec_constants: Vec::new(), types: BTreeMap::new() };
    let mut builder =
        Builder { module, out, notes: HashMap::new(), depths: HashMap::new(), constants: Constants::default() };
    let mut used = vec![false; module.bound() as usize];
    let mut in_functions = false;
    for instruction in module.instructions() {
        in_functions |= instruction.is(Op::Function);
        if in_functions {
            module.visit_operands(instruction, |operand| {
                if let Some(used) = used.get_mut(operand.words[0] as usize) {
                    *used |= operand.kind.is_id();
                }
            })?;
        } else {
            builder.declare(instruction, value)?;
        }
    }
    for variable in &mut builder.out.variables {
        variable.used = used.get(variable.id as usize) == Some(&true);
    }
    Ok(builder.out)
}

fn entry_point(module: &Module<'_>) -> Result<EntryPoint, Error> {
    let preamble = module.instructions().take_while(|instruction| !instruction.is(Op::Function));
    let entries = preamble.clone().filter(|instruction| instruction.is(Op::EntryPoint));
    let entry = entries.min_by_key(|entry| entry.argument(0) != ExecutionModel::Fragment as u32);
    let entry = entry.ok_or_else(|| Error::new(module.words().len(), "the module has no entry point"))?;
    let model = ExecutionModel::from_u32(entry.argument(0));
    let function = entry.argument(1);
    let has = |mode: ExecutionMode| {
        preamble.clone().any(|i| i.is(Op::ExecutionMode) && i.arguments() == [function, mode as u32])
    };
    Ok(EntryPoint {
        function,
        name: entry.string(2),
        model: model.ok_or_else(|| Error::new(entry.offset + 1, "this is no execution model"))?,
        origin: if has(ExecutionMode::OriginLowerLeft) { Origin::LowerLeft } else { Origin::UpperLeft },
        pixel_center_integer: has(ExecutionMode::PixelCenterInteger),
    })
}

impl Builder<'_, '_> {
    fn note(&mut self, id: Id, member: Option<u32>) -> &mut Notes {
        self.notes.entry((id, member)).or_default()
    }

    fn noted(&self, id: Id, member: Option<u32>) -> Notes {
        self.notes.get(&(id, member)).cloned().unwrap_or_default()
    }

    fn declare(
        &mut self,
        instruction: Instruction<'_>,
        value: &dyn Fn(&SpecConstant) -> Option<u64>,
    ) -> Result<(), Error> {
        let id = instruction.result().unwrap_or(0);
        match (instruction.op(), instruction.arguments()) {
            (Some(Op::Name), [target, ..]) => self.note(*target, None).name = instruction.string(1),
            (Some(Op::MemberName), [target, member, ..]) => {
                self.note(*target, Some(*member)).name = instruction.string(2)
            }
            (Some(Op::Decorate), [target, rest @ ..]) => self.note(*target, None).decorate(rest),
            (Some(Op::MemberDecorate), [target, member, rest @ ..]) => self.note(*target, Some(*member)).decorate(rest),
            (Some(Op::Variable), _) => self.variable(instruction, id)?,
            _ if id != 0 && instruction.name().starts_with("Type") => self.declare_type(instruction, id)?,
            _ => self.constant(instruction, id, value),
        }
        Ok(())
    }

    fn constant(&mut self, instruction: Instruction<'_>, id: Id, value: &dyn Fn(&SpecConstant) -> Option<u64>) {
        let Some((ty, mut bits)) = instruction.result_type().zip(self.constants.evaluate(instruction, &self.out))
        else {
            return;
        };
        if let (Notes { spec_id: Some(spec_id), name, .. }, &Type::Scalar(scalar)) =
            (self.noted(id, None), self.out.ty(ty))
        {
            let constant = SpecConstant { id, spec_id, name, scalar, default: bits[0] };
            bits[0] = value(&constant).map_or(bits[0], |bits| bits & scalar.mask());
            self.out.spec_constants.push(constant);
        }
        self.constants.set(id, ty, bits);
    }

    fn declare_type(&mut self, instruction: Instruction<'_>, id: Id) -> Result<(), Error> {
        let ty = self.read_type(instruction, id).unwrap_or(Type::Other);
        let parts: Vec<Id> = match &ty {
            Type::Array { element, .. } => vec![*element],
            Type::Struct { members, .. } => members.iter().map(|member| member.ty).collect(),
            _ => Vec::new(),
        };
        let mut depth = 0;
        for part in &parts {
            let is_pointer = || self.module.definition(*part).is_some_and(|later| later.name().ends_with("Pointer"));
            match self.depths.get(part) {
                Some(inner) => depth = depth.max(inner + 1),
                None if is_pointer() => {}
                None => {
                    return Err(Error::new(
                        instruction.offset,
                        format!("id {part} is not a type declared before this"),
                    ));
                }
            }
        }
        if depth > MAX_DEPTH {
            return Err(Error::new(instruction.offset, format!("this type is nested more than {MAX_DEPTH} deep")));
        }
        let inner = parts.iter().map(|part| self.out.scalar_count(*part)).fold(0, u64::saturating_add).max(1);
        let count = match ty {
            Type::Vector { size, .. } => size.into(),
            Type::Matrix { columns, rows, .. } => (columns * rows).into(),
            Type::Array { length, .. } => inner.saturating_mul(length.unwrap_or(1).into()),
            _ => inner,
        };
        if self.depths.insert(id, depth).is_some() {
            return Err(Error::new(instruction.offset, format!("id {id} is defined a second time")));
        }
        self.out.types.insert(id, (ty, count));
        Ok(())
    }

    fn read_type(&self, instruction: Instruction<'_>, id: Id) -> Option<Type> {
        let argument = |index| instruction.argument(index);
        let array = |length| Type::Array { element: argument(0), length, stride: self.noted(id, None).array_stride };
        Some(match (instruction.op()?, self.out.ty(argument(0))) {
            (Op::TypeVoid, _) => Type::Void,
            (Op::TypeSampler, _) => Type::Sampler,
            (Op::TypeVector, &Type::Scalar(scalar)) if (2..=4).contains(&argument(1)) => {
                Type::Vector { scalar, size: argument(1) }
            }
            (Op::TypeMatrix, &Type::Vector { scalar, size }) if (2..=4).contains(&argument(1)) => {
                Type::Matrix { scalar, columns: argument(1), rows: size }
            }
            (Op::TypeArray, _) => {
                // A length that only a driver can work out, such as a cooperative matrix's, counts as 1.
                let length = self.constants.bits(argument(1)).and_then(|bits| bits.first().copied()).unwrap_or(1);
                array(Some(length.clamp(1, u32::MAX.into()) as u32))
            }
            (Op::TypeRuntimeArray, _) => array(None),
            (Op::TypeStruct, _) => {
                let member = |(index, &ty)| {
                    let Notes { name, decorations, .. } = self.noted(id, Some(index));
                    Member { name, ty, decorations }
                };
                let Notes { name, block, buffer_block, .. } = self.noted(id, None);
                let members = (0..).zip(instruction.arguments()).map(member).collect();
                Type::Struct { name, members, block: block || buffer_block }
            }
            (Op::TypeImage, &Type::Scalar(texel)) => Type::Image(Image {
                texel,
                dim: Dim::from_u32(argument(1))?,
                depth: argument(2) == 1,
                arrayed: argument(3) != 0,
                multisampled: argument(4) != 0,
                storage: argument(5) == 2,
                format: ImageFormat::from_u32(argument(6))?,
            }),
            (Op::TypeSampledImage, &Type::Image(image)) => Type::SampledImage(image),
            (Op::TypePointer, _) => {
                Type::Pointer { storage: StorageClass::from_u32(argument(0))?, pointee: argument(1) }
            }
            _ => Type::Scalar(Scalar::declared_by(instruction)?),
        })
    }

    fn variable(&mut self, instruction: Instruction<'_>, id: Id) -> Result<(), Error> {
        let &Type::Pointer { storage, pointee: ty } = self.out.ty(instruction.result_type().unwrap_or(0)) else {
            return Err(Error::new(
                instruction.offset + 1,
                "a variable's type must be a pointer to a known storage class",
            ));
        };
        let inner = self.out.innermost(ty);
        let class = match (storage, self.out.ty(inner)) {
            (StorageClass::Input, _) => Class::Input,
            (StorageClass::Output, _) => Class::Output,
            (StorageClass::UniformConstant, Type::Image(_) | Type::Sampler | Type::SampledImage(_)) => Class::Texture,
            (StorageClass::UniformConstant, Type::Other) => Class::Other,
            (StorageClass::UniformConstant, _) => Class::Uniform,
            (StorageClass::Uniform, _) if self.noted(inner, None).buffer_block => Class::StorageBuffer,
            (StorageClass::Uniform, _) => Class::UniformBlock,
            (StorageClass::PushConstant, _) => Class::PushConstant,
            (StorageClass::StorageBuffer, _) => Class::StorageBuffer,
            (StorageClass::AtomicCounter, _) => Class::AtomicCounter,
            (StorageClass::Private, _) => Class::Private,
            _ => Class::Other,
        };
        let Notes { name, decorations, .. } = self.noted(id, None);
        let initializer = self.constants.copy(instruction.argument(1), self.out.scalar_count(ty));
        self.out.variables.push(Variable { id, name, class, storage, ty, decorations, initializer, used: false });
        Ok(())
    }
}
