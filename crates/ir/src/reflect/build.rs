//! Gathers a module's reflection in one pass over its declarations.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_spirv::{Decoration, ExecutionMode, ExecutionModel, Op, OpClass, StorageClass};

use super::constants::Constants;
use super::{Class, Decorations, EntryPoint, Member, Origin, Reflection, SpecConstant, Type, Variable};
use crate::{Annotations, Error, Id, Instruction, Module, Operand, Result, Target, operands};

/// Lets consumers walk a type by recursion.
const MAX_DEPTH: u32 = 64;

struct Builder<'a> {
    module: &'a Module,
    annotations: Annotations<'a>,
    chosen: &'a dyn Fn(&SpecConstant) -> Option<u64>,
    out: Reflection,
    depths: FxHashMap<Id, u32>,
    constants: Constants,
}

pub(super) fn reflect(
    module: &Module,
    chosen: &dyn Fn(&SpecConstant) -> Option<u64>,
) -> Result<(Reflection, Constants)> {
    let entry_point = entry_point(module)?;
    let mut builder = Builder {
        module,
        annotations: Annotations::new(module),
        chosen,
        out: Reflection { entry_point, variables: Vec::new(), spec_constants: Vec::new(), types: BTreeMap::new() },
        depths: FxHashMap::default(),
        constants: Constants::default(),
    };
    for global in module.globals() {
        let Some(id) = global.result else { continue };
        if global.op == Op::Variable {
            builder.add_variable(global, id)?;
        } else if global.op.class() == OpClass::TypeDeclaration {
            builder.add_type(global, id)?;
        } else {
            builder.add_constant(global, id);
        }
    }

    let mut unused: FxHashSet<Id> = builder.out.variables.iter().map(|variable| variable.id).collect();
    for id in module.code().flat_map(Instruction::operand_ids) {
        unused.remove(&id);
    }
    for variable in &mut builder.out.variables {
        variable.used = !unused.contains(&variable.id);
    }
    Ok((builder.out, builder.constants))
}

pub(super) fn mark_used(variables: &mut [Variable], source: &triptych_spirv::Module<'_>) {
    let mut is_unused = vec![false; source.bound() as usize];
    for variable in variables.iter() {
        is_unused[variable.id.index()] = true;
    }
    for instruction in source.instructions().skip_while(|instruction| !instruction.is(Op::Function)) {
        // The grammar is asked only if a word could be the first mention of a variable.
        if instruction.words.iter().any(|&word| is_unused.get(word as usize) == Some(&true)) {
            for operand in source.operands(instruction).into_iter().filter(|operand| operand.kind.is_id()) {
                is_unused.get_mut(operand.words[0] as usize).into_iter().for_each(|is_unused| *is_unused = false);
            }
        }
    }
    for variable in variables {
        variable.used = !is_unused[variable.id.index()];
    }
}

fn entry_point(module: &Module) -> Result<EntryPoint> {
    let entries = &module.preamble.entry_points;
    let fragment = entries.iter().find(|entry| entry.enumerant(0) == Ok(ExecutionModel::Fragment));
    let entry = fragment.or(entries.first()).ok_or_else(|| Error::new("the module has no entry point"))?;
    let function = entry.id(1)?;
    let has = |mode: ExecutionMode| {
        let wanted = operands![function, mode];
        module.preamble.execution_modes.iter().any(|declared| declared.operands == wanted)
    };
    Ok(EntryPoint {
        function,
        name: entry.text(2)?,
        model: entry.enumerant(0).map_err(|_| entry.error("this is no execution model"))?,
        origin: if has(ExecutionMode::OriginLowerLeft) { Origin::LowerLeft } else { Origin::UpperLeft },
        pixel_center_integer: has(ExecutionMode::PixelCenterInteger),
    })
}

impl Builder<'_> {
    fn decorations(&self, target: Target) -> Decorations {
        let mut all = Decorations::default();
        for annotation in self.annotations.decorations(target) {
            let value = annotation.literal();
            match annotation.decoration {
                Decoration::BuiltIn => all.built_in = annotation.parameters.first().and_then(Operand::enumerant),
                Decoration::Location => all.location = value,
                Decoration::Component => all.component = value,
                Decoration::Index => all.index = value,
                Decoration::DescriptorSet => all.set = value,
                Decoration::Binding => all.binding = value,
                Decoration::InputAttachmentIndex => all.input_attachment = value,
                Decoration::Offset => all.offset = value,
                Decoration::MatrixStride => all.matrix_stride = value,
                Decoration::RowMajor => all.row_major = true,
                Decoration::Flat => all.flat = true,
                Decoration::NoPerspective => all.no_perspective = true,
                Decoration::Centroid => all.centroid = true,
                Decoration::Sample => all.sample = true,
                Decoration::NonWritable => all.non_writable = true,
                Decoration::NonReadable => all.non_readable = true,
                _ => {}
            }
        }
        all
    }

    fn add_constant(&mut self, declaration: &Instruction, id: Id) {
        let Some(ty) = declaration.ty else { return };
        let Some(mut bits) = self.constants.evaluate(declaration, self.module, &self.out) else { return };
        if let Some(spec_id) = self.annotations.literal(id, Decoration::SpecId)
            && let Type::Scalar(scalar) = *self.out.ty(ty)
        {
            let constant = SpecConstant { id, spec_id, name: self.annotations.name(id), scalar, default: bits[0] };
            if let Some(chosen) = (self.chosen)(&constant) {
                bits[0] = chosen & scalar.mask();
            }
            self.out.spec_constants.push(constant);
        }
        self.constants.set(id, ty, bits);
    }

    fn add_type(&mut self, declaration: &Instruction, id: Id) -> Result<()> {
        let ty = self.describe_type(id);
        let parts: Vec<Id> = match &ty {
            Type::Array { element, .. } => vec![*element],
            Type::Struct { members, .. } => members.iter().map(|member| member.ty).collect(),
            _ => Vec::new(),
        };

        let mut depth = 0;
        for part in &parts {
            let later = self.module.global(*part).map(|later| later.op);
            match self.depths.get(part) {
                Some(inner) => depth = depth.max(inner + 1),
                None if matches!(later, Some(Op::TypePointer | Op::TypeUntypedPointerKHR)) => {}
                None => return Err(declaration.error(format!("id {part} is not a type declared before this"))),
            }
        }
        if depth > MAX_DEPTH {
            return Err(declaration.error(format!("this type is nested more than {MAX_DEPTH} deep")));
        }
        self.depths.insert(id, depth);

        let inner = parts.iter().map(|part| self.out.scalar_count(*part)).fold(0, u64::saturating_add).max(1);
        let count = match ty {
            Type::Vector { size, .. } => size.into(),
            Type::Matrix { columns, rows, .. } => (columns * rows).into(),
            Type::Array { length, .. } => inner.saturating_mul(length.unwrap_or(1).into()),
            _ => inner,
        };
        self.out.types.insert(id, (ty, count));
        Ok(())
    }

    fn describe_type(&self, id: Id) -> Type {
        use crate::Type as Declared;
        match self.module.ty(id) {
            Declared::Void => Type::Void,
            Declared::Scalar(scalar) => Type::Scalar(scalar),
            Declared::Vector { scalar, size } => Type::Vector { scalar, size },
            Declared::Matrix { scalar, columns, rows } => Type::Matrix { scalar, columns, rows },
            Declared::Array { element, length } => Type::Array {
                element,
                length: length.map(|length| self.array_length(length)),
                stride: self.annotations.literal(id, Decoration::ArrayStride),
            },
            Declared::Struct(members) => Type::Struct {
                name: self.annotations.name(id),
                members: (0..)
                    .zip(members.iter())
                    .map(|(index, ty)| self.member(Target::member(id, index), ty))
                    .collect(),
                block: self.annotations.has(id, Decoration::Block) || self.annotations.has(id, Decoration::BufferBlock),
            },
            Declared::Image(image) => Type::Image(image),
            Declared::Sampler => Type::Sampler,
            Declared::SampledImage(image) => Type::SampledImage(image),
            Declared::Pointer { storage, pointee } => Type::Pointer { storage, pointee },
            Declared::Other => Type::Other,
        }
    }

    /// A length that only a driver can work out, such as a cooperative matrix's, counts as 1.
    fn array_length(&self, constant: Id) -> u32 {
        let length = self.constants.bits(constant).and_then(|bits| bits.first().copied()).unwrap_or(1);
        length.clamp(1, u32::MAX.into()) as u32
    }

    fn member(&self, target: Target, ty: Id) -> Member {
        Member { name: self.annotations.name(target), ty, decorations: self.decorations(target) }
    }

    fn add_variable(&mut self, declaration: &Instruction, id: Id) -> Result<()> {
        let &Type::Pointer { storage, pointee: ty } = self.out.ty(declaration.result_type()?) else {
            return Err(declaration.error("a variable's type must be a pointer to a known storage class"));
        };
        let inner = self.out.innermost(ty);
        let class = match (storage, self.out.ty(inner)) {
            (StorageClass::Input, _) => Class::Input,
            (StorageClass::Output, _) => Class::Output,
            (StorageClass::UniformConstant, Type::Image(_) | Type::Sampler | Type::SampledImage(_)) => Class::Texture,
            (StorageClass::UniformConstant, Type::Other) => Class::Other,
            (StorageClass::UniformConstant, _) => Class::Uniform,
            (StorageClass::Uniform, _) if self.annotations.has(inner, Decoration::BufferBlock) => Class::StorageBuffer,
            (StorageClass::Uniform, _) => Class::UniformBlock,
            (StorageClass::PushConstant, _) => Class::PushConstant,
            (StorageClass::StorageBuffer, _) => Class::StorageBuffer,
            (StorageClass::AtomicCounter, _) => Class::AtomicCounter,
            (StorageClass::Private, _) => Class::Private,
            _ => Class::Other,
        };
        let initializer = declaration.operands.get(1).and_then(Operand::id);
        let initializer = initializer.and_then(|constant| self.constants.copy(constant, self.out.scalar_count(ty)));
        self.out.variables.push(Variable {
            id,
            name: self.annotations.name(id),
            class,
            storage,
            ty,
            decorations: self.decorations(id.into()),
            initializer,
            used: false,
        });
        Ok(())
    }
}
