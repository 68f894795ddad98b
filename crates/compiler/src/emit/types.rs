//! Types. One GLSL type becomes several in SPIR-V, one for each layout that it has in memory.

use spirv::{Capability, Decoration, FPEncoding, ImageFormat, Op, StorageClass};
use triptych_glsl::builtins::Need;
use triptych_glsl::hir::ExprId;
use triptych_glsl::types::{
    ArraySize, Dim, Edition, Flags, Image, ImageClass, LongVector, Numeric, Packing, Qualifiers, Scalar, ScalarKind,
    Storage, StructId, Ty,
};

use super::Emitter;
use crate::Switches;
use crate::builder::Id;

/// Where a type stands, as far as that changes what it becomes.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub qualifiers: &'a Qualifiers,
    /// Present if offsets and strides are to be given.
    pub packing: Option<Packing>,
    /// Whether its block names that packing, and does not take it from a default.
    pub states_packing: bool,
    pub role: Role,
    /// The block behind a reference that it is part of. Each of those has its own copies of structs.
    pub referent: Option<StructId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Whole,

    /// A member of a struct that is still being declared.
    Member,
    /// A member of a struct that has been.
    SettledMember,
}

impl Emitter<'_> {
    /// The type of a value that is not in a block.
    #[inline]
    pub(super) fn ty(&mut self, ty: Ty) -> Id {
        match ty {
            Ty::Numeric(numeric) => self.numeric_type(numeric),
            _ => self.declared_type(ty, &Qualifiers::default()),
        }
    }

    pub(super) fn declared_type(&mut self, ty: Ty, qualifiers: &Qualifiers) -> Id {
        self.whole_type(ty, qualifiers, None)
    }

    fn whole_type(&mut self, ty: Ty, qualifiers: &Qualifiers, referent: Option<StructId>) -> Id {
        let block = self.program.types.as_struct(self.program.types.base(ty)).and_then(|found| found.block.as_ref());
        let packing = block.and_then(|block| block.layout.packing).filter(|packing| packing.is_explicit());
        let states_packing = block.is_some_and(|block| block.has(Flags::STATES_PACKING));
        self.type_in(ty, Setting { qualifiers, packing, states_packing, role: Role::Whole, referent })
    }

    pub(super) fn type_in(&mut self, ty: Ty, setting: Setting<'_>) -> Id {
        match ty {
            // A `bool` has no size in SPIR-V.
            Ty::Numeric(numeric) if numeric.scalar == Scalar::Bool && setting.packing.is_some() => {
                self.numeric_type(Numeric { scalar: Scalar::U32, ..numeric })
            }
            Ty::Numeric(numeric) => self.numeric_type(numeric),
            Ty::Void | Ty::Error | Ty::String => self.module.void_type(),
            Ty::Image(image) => self.image_type(image, setting.qualifiers.layout.format),
            Ty::Sampler { .. } => {
                let id = self.module.share(Op::TypeSampler, 0, &[]);
                self.named_opaque(id, "sampler")
            }
            Ty::AtomicCounter => {
                self.module.require(Capability::AtomicStorage);
                self.ty(Ty::UINT)
            }
            Ty::AccelerationStructure => {
                if !triptych_glsl::builtins::Stages::RAY_TRACING.contains(self.input.config.stage) {
                    self.require_ray_queries();
                }
                let id = self.module.share(Op::TypeAccelerationStructureKHR, 0, &[]);
                self.named_opaque(id, "accelerationStructure")
            }
            Ty::RayQuery => {
                self.require_ray_queries();
                let id = self.module.share(Op::TypeRayQueryKHR, 0, &[]);
                self.named_opaque(id, "rayQuery")
            }
            Ty::HitObject(edition) => {
                self.satisfy(Need::reordering(edition));
                self.module.share(
                    if edition == Edition::Nv { Op::TypeHitObjectNV } else { Op::TypeHitObjectEXT },
                    0,
                    &[],
                )
            }
            Ty::Tensor { element, rank } => self.tensor_resource_type(element, rank),
            Ty::Parametric(_) if let Some(vector) = self.program.types.long_vector(ty) => {
                let is_stored_bool = vector.scalar == Scalar::Bool && setting.packing.is_some();
                self.long_vector_type(LongVector {
                    scalar: if is_stored_bool { Scalar::U32 } else { vector.scalar },
                    ..vector
                })
            }
            Ty::Parametric(id) => self.parametric_type(id),
            Ty::Array(_) => self.array_type(ty, setting),
            Ty::Struct(id) => self.struct_type(id, setting),
            Ty::Reference(block) => self.reference_type(block, setting.role == Role::Member),
        }
    }

    fn require_ray_queries(&mut self) {
        self.module.require(Capability::RayQueryKHR);
        self.module.extend("SPV_KHR_ray_query");
    }

    #[inline]
    pub(super) fn numeric_type(&mut self, numeric: Numeric) -> Id {
        let Numeric { scalar, columns, rows } = numeric;
        match self.numeric_types[scalar as usize][usize::from(columns - 1)][usize::from(rows - 1)] {
            0 => self.declare_numeric_type(numeric),
            known => known,
        }
    }

    fn declare_numeric_type(&mut self, Numeric { scalar, columns, rows }: Numeric) -> Id {
        let component = match scalar.kind() {
            ScalarKind::Bool => self.module.bool_type(),
            ScalarKind::Float if scalar.is_encoded() => self.encoded_type(scalar),
            ScalarKind::Float => self.module.float_type(scalar.bits()),
            kind => self.module.int_type(scalar.bits(), kind == ScalarKind::Signed),
        };
        let column = self.module.vector_type(component, rows.into());
        let id = if columns == 1 { column } else { self.module.share(Op::TypeMatrix, 0, &[column, columns.into()]) };
        self.numeric_types[scalar as usize][usize::from(columns - 1)][usize::from(rows - 1)] = id;
        id
    }

    fn encoded_type(&mut self, scalar: Scalar) -> Id {
        const BRAIN: &[Need] = &[Need::Capability(Capability::BFloat16TypeKHR), Need::Extension("SPV_KHR_bfloat16")];
        const FLOAT8: &[Need] = &[Need::Capability(Capability::Float8EXT), Need::Extension("SPV_EXT_float8")];
        // The numbers of the microscaling formats are newer than the `spirv` crate.
        const FLOAT6: &[Need] = &[Need::NewerCapability(4228), Need::MICROSCALING];
        let (encoding, needs): (u32, &[Need]) = match scalar {
            Scalar::BF16 => (FPEncoding::BFloat16KHR as u32, BRAIN),
            Scalar::E5M2 => (FPEncoding::Float8E5M2EXT as u32, FLOAT8),
            Scalar::E4M3 => (FPEncoding::Float8E4M3EXT as u32, FLOAT8),
            Scalar::E2M3 => (4223, FLOAT6),
            Scalar::E3M2 => (4224, FLOAT6),
            Scalar::E2M1 => (4225, &[Need::NewerCapability(4229), Need::MICROSCALING]),
            Scalar::UE8M0 => (4226, &[Need::NewerCapability(4230), Need::MICROSCALING]),
            _ => (4227, &[Need::NewerCapability(4231), Need::MICROSCALING]),
        };
        self.satisfy(needs);
        self.module.encoded_float_type(scalar.bits(), encoding)
    }

    /// A specialisation constant that a type depends on.
    pub(super) fn size(&mut self, size: ExprId) -> Id {
        let outer = std::mem::replace(&mut self.sizing, true);
        let id = self.specializing(true, |this| this.value(size));
        self.sizing = outer;
        id
    }

    /// An array with a stride or without a size is a new type each time, since it is decorated for its place.
    fn array_type(&mut self, ty: Ty, setting: Setting<'_>) -> Id {
        let types = &self.program.types;
        let Some(array) = types.as_array(ty) else { return 0 };
        let element = self.type_in(array.element, setting);
        let packing = setting.packing.filter(|_| !types.is_block(ty));
        let stride = packing.map(|packing| types.extent(ty, packing, setting.qualifiers.layout.matrix).stride);
        let length = match array.size {
            ArraySize::Specialized(size, _) => Some(self.size(size)),
            size => types.known_size(size).map(|size| self.module.uint(size)),
        };
        let id = match (length, stride) {
            (Some(length), None) => self.module.share(Op::TypeArray, 0, &[element, length]),
            (Some(length), Some(_)) => self.module.declare(Op::TypeArray, 0, &[element, length]),
            (None, _) => self.module.declare(Op::TypeRuntimeArray, 0, &[element]),
        };
        if length.is_none() || stride.is_some() {
            self.module.describe_type(id);
        }
        if length.is_none()
            && !setting.qualifiers.has(Flags::HEAP_BLOCK)
            && (setting.role == Role::Whole || setting.qualifiers.storage == Storage::Uniform)
        {
            self.module.require(Capability::RuntimeDescriptorArray);
            self.module.extend_before(5, "SPV_EXT_descriptor_indexing");
        }
        if let Some(stride) = stride {
            self.module.decorate_with(id, Decoration::ArrayStride, stride);
            self.note_layout(id, 0, stride);
        }
        id
    }

    /// A member only announces the pointer, because the block behind it may hold the struct that is being declared.
    fn reference_type(&mut self, block: StructId, only_announce: bool) -> Id {
        let class = StorageClass::PhysicalStorageBuffer;
        let pointer = *self.references.entry(block).or_insert_with(|| self.module.forward_pointer(class));
        if !only_announce {
            let (ty, qualifiers) = (Ty::Struct(block), self.program.types.structs[block].block.unwrap_or_default());
            let pointee = self.whole_type(ty, &qualifiers, Some(block));
            self.require_narrow_storage(ty, Storage::Buffer, StorageClass::StorageBuffer, pointee);
            self.module.complete_pointer(pointer, pointee);
        }
        pointer
    }

    fn image_type(&mut self, image: Image, format: Option<ImageFormat>) -> Id {
        use Capability::*;
        let texel = self.ty(Ty::scalar(image.scalar));
        let is_sampled = matches!(image.class, ImageClass::Combined | ImageClass::Texture);
        let either = |sampled, storage| Some(if is_sampled { sampled } else { storage });
        let (dim, capability) = match image.dim {
            Dim::D1 => (spirv::Dim::Dim1D, either(Sampled1D, Image1D)),
            Dim::D2 | Dim::External => (spirv::Dim::Dim2D, None),
            Dim::D3 => (spirv::Dim::Dim3D, None),
            Dim::Cube => (spirv::Dim::DimCube, either(SampledCubeArray, ImageCubeArray).filter(|_| image.arrayed)),
            Dim::Rect => (spirv::Dim::DimRect, either(SampledRect, ImageRect)),
            Dim::Buffer => (spirv::Dim::DimBuffer, either(SampledBuffer, ImageBuffer)),
            Dim::Subpass if image.class == ImageClass::Attachment => {
                self.module.extend("SPV_EXT_shader_tile_image");
                (spirv::Dim::DimTileImageDataEXT, Some(TileImageColorReadAccessEXT))
            }
            Dim::Subpass => (spirv::Dim::DimSubpassData, Some(InputAttachment)),
        };
        let format = format.unwrap_or(ImageFormat::Unknown);
        let has_samples = image.multisampled && image.class == ImageClass::Image;
        let needed = [
            capability,
            has_samples.then_some(StorageImageMultisample),
            (has_samples && image.arrayed).then_some(ImageMSArray),
            is_extended(format).then_some(StorageImageExtendedFormats),
        ];
        needed.into_iter().flatten().for_each(|capability| self.module.require(capability));
        if image.scalar == Scalar::F16 {
            self.module.require(Float16ImageAMD);
            self.module.extend("SPV_AMD_gpu_shader_half_float_fetch");
        } else if image.scalar.bits() == 64 {
            self.module.require(Int64ImageEXT);
            self.module.extend("SPV_EXT_shader_image_int64");
        }
        let [depth, arrayed, multisampled] = [image.shadow, image.arrayed, image.multisampled].map(u32::from);
        let operands = [texel, dim as u32, depth, arrayed, multisampled, if is_sampled { 1 } else { 2 }, format as u32];
        let id = self.module.share(Op::TypeImage, 0, &operands);
        self.named_image(id, image, false);
        let has_sampler =
            image.class == ImageClass::Combined || is_sampled && self.is_on(Switches::AUTO_SAMPLED_TEXTURES);
        // SPIR-V 1.6 has no sampled buffers.
        if !has_sampler || image.dim == Dim::Buffer && self.module.version >= 6 {
            return id;
        }
        let combined = self.module.share(Op::TypeSampledImage, 0, &[id]);
        self.named_image(combined, image, true)
    }
}

fn is_extended(format: ImageFormat) -> bool {
    use ImageFormat::*;
    let floats = matches!(format, Unknown | Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm);
    !floats
        && !matches!(format, Rgba32i | Rgba16i | Rgba8i | R32i | Rgba32ui | Rgba16ui | Rgba8ui | R32ui | R64i | R64ui)
}
