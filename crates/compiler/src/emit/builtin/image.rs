//! Queries of images, and reading and writing them without a sampler.

use smallvec::SmallVec;
use spirv::{Capability, ImageFormat, ImageOperands as Operands, Op, StorageClass};
use triptych_glsl::builtins::Atomic;
use triptych_glsl::builtins::image::{Access, ImageForm, Options, Role};
use triptych_glsl::hir::{Expr, ExprId, Features};
use triptych_glsl::types::{Flags, Image, Scalar, Ty};

use crate::builder::Id;
use crate::emit::Emitter;
use crate::emit::expression::{Marks, Values};

/// A call of an image function, with its arguments evaluated.
pub(super) struct ImageCall<'a> {
    pub expr: &'a Expr,
    pub form: &'a ImageForm,
    pub image: Image,
    pub argument: ExprId,
    values: SmallVec<[(Role, Id); 8]>,
}

impl ImageCall<'_> {
    pub fn all(&self, role: Role) -> impl Iterator<Item = Id> {
        self.values.iter().filter(move |value| value.0 == role).map(|value| value.1)
    }

    pub fn get(&self, role: Role) -> Option<Id> {
        self.all(role).next()
    }

    /// For a role that this form always has.
    pub fn the(&self, role: Role) -> Id {
        self.get(role).unwrap_or_default()
    }
}

/// The optional operands of an image instruction, which must be added in the order of their bits.
#[derive(Default)]
pub(super) struct Extras {
    mask: u32,
    ids: Values,
}

impl Extras {
    pub fn add(&mut self, operand: Operands, ids: impl IntoIterator<Item = Id>) {
        for id in ids {
            self.mask |= operand.bits();
            self.ids.push(id);
        }
    }

    pub fn after(&self, fixed: &[Id]) -> Values {
        fixed.iter().copied().chain((self.mask != 0).then_some(self.mask)).chain(self.ids.iter().copied()).collect()
    }
}

impl Emitter<'_> {
    #[inline(never)]
    pub(super) fn image_call(&mut self, expr: &Expr, form: &ImageForm, arguments: &[ExprId]) -> Id {
        let Some(image) = self.program.ty(arguments[0]).image() else { return 0 };
        let address = arguments.get(1).and_then(|&coordinate| self.program.ty(coordinate).component());
        let roles = form.roles(image, address.unwrap_or(Scalar::F32)).0;
        let mut call = ImageCall { expr, form, image, argument: arguments[0], values: SmallVec::new() };
        for (index, (role, &argument)) in roles.into_iter().zip(arguments).enumerate() {
            let is_pointer = role == Role::Texel || role == Role::Image && matches!(form.access, Access::Atomic(_));
            let value = if is_pointer {
                let mut place = self.place(argument);
                self.pointer(&mut place)
            } else if self.repeats_argument(arguments, index) {
                self.mark_line_of(&self.program.exprs[argument]);
                call.values[index - 1].1
            } else {
                self.value(argument)
            };
            call.values.push((role, value));
        }
        if form.has(Options::LOD) && form.has(Options::STORAGE) {
            self.module.require(Capability::ImageReadWriteLodAMD);
            self.module.extend("SPV_AMD_shader_image_load_store_lod");
        }
        match form.access {
            Access::Sample | Access::Fetch | Access::Gather => self.sample(&call),
            Access::Size | Access::QueryLod | Access::Levels | Access::Samples => self.query(&call),
            Access::Load | Access::Subpass => self.read_image(&call),
            Access::Store => self.write_image(&call),
            Access::Atomic(atomic) => self.image_atomic(atomic, &call),
            Access::FragmentMask | Access::Fragment => self.fragment_fetch(&call),
        }
    }

    /// The image without its sampler.
    pub(super) fn bare_image(&mut self, call: &ImageCall<'_>) -> Id {
        let image = call.the(Role::Image);
        if self.module.op_of(self.module.type_of(image)) != Op::TypeSampledImage {
            return image;
        }
        let bare = self.module.image_op(Op::Image, self.module.part_type(self.module.type_of(image), 0), &[image]);
        self.mark_non_uniform(bare, Marks::of(&self.program.exprs[call.argument]).non_uniform)
    }

    fn query(&mut self, call: &ImageCall<'_>) -> Id {
        let (op, operand) = match (call.form.access, call.get(Role::Lod)) {
            (Access::QueryLod, _) => (Op::ImageQueryLod, call.get(Role::Coordinate)),
            (Access::Levels, _) => (Op::ImageQueryLevels, None),
            (Access::Samples, _) => (Op::ImageQuerySamples, None),
            (_, None) => (Op::ImageQuerySize, None),
            (_, level) => (Op::ImageQuerySizeLod, level),
        };
        let image = if op == Op::ImageQueryLod { call.the(Role::Image) } else { self.bare_image(call) };
        self.module.require(Capability::ImageQuery);
        // glslang gives a level the width of the coordinates, whatever GLSL says.
        let is_half =
            op == Op::ImageQueryLod && self.module.width(self.module.type_of(call.the(Role::Coordinate))) == 16;
        let ty = self.ty(if is_half { Ty::vector(Scalar::F16, 2) } else { call.expr.ty });
        self.module.image_op(op, ty, &[image].into_iter().chain(operand).collect::<Values>())
    }

    /// A subpass input is read at the fragment's own place.
    fn coordinate(&mut self, call: &ImageCall<'_>) -> Id {
        call.get(Role::Coordinate).unwrap_or_else(|| {
            let zero = self.module.int(0);
            let ty = self.ty(Ty::vector(Scalar::I32, 2));
            self.module.repeated_constant(zero, ty)
        })
    }

    fn read_image(&mut self, call: &ImageCall<'_>) -> Id {
        let fixed = [call.the(Role::Image), self.coordinate(call)];
        let operands = self.storage_extras(call, Operands::MAKE_TEXEL_VISIBLE).after(&fixed);
        if call.form.access == Access::Load && self.lacks_format(fixed[0]) {
            self.module.require(Capability::StorageImageReadWithoutFormat);
        }
        self.texel_op(call, [Op::ImageRead, Op::ImageSparseRead], &operands)
    }

    fn write_image(&mut self, call: &ImageCall<'_>) -> Id {
        let fixed = [Role::Image, Role::Coordinate, Role::Data].map(|role| call.the(role));
        let operands = self.storage_extras(call, Operands::MAKE_TEXEL_AVAILABLE).after(&fixed);
        if self.lacks_format(fixed[0]) {
            self.module.require(Capability::StorageImageWriteWithoutFormat);
        }
        self.module.effect(Op::ImageWrite, &operands, fixed.len());
        0
    }

    fn lacks_format(&self, image: Id) -> bool {
        self.module.operands(self.module.type_of(image)).last() == Some(&(ImageFormat::Unknown as u32))
    }

    /// `coherence` is the operand that makes this access coherent.
    fn storage_extras(&mut self, call: &ImageCall<'_>, coherence: Operands) -> Extras {
        let mut extras = Extras::default();
        extras.add(Operands::LOD, call.get(Role::Lod));
        extras.add(Operands::SAMPLE, call.get(Role::Sample));
        let flags = self.memory_flags(call.argument);
        if self.has(Features::VULKAN_MEMORY_MODEL) && flags.intersects(Flags::ANY_COHERENT | Flags::VOLATILE) {
            extras.add(coherence, [self.coherence_scope(flags)]);
        }
        self.add_texel_flags(call, &mut extras);
        extras
    }

    /// The operands that are only bits: what the image's qualifiers say, and how integers widen.
    pub(super) fn add_texel_flags(&mut self, call: &ImageCall<'_>, extras: &mut Extras) {
        let (flags, scalar, version) = (self.memory_flags(call.argument), call.image.scalar, self.module.version);
        let has_model = self.has(Features::VULKAN_MEMORY_MODEL);
        let is_shared = flags.intersects(Flags::ANY_COHERENT | Flags::VOLATILE | Flags::NON_PRIVATE);
        let bits = [
            (Operands::NON_PRIVATE_TEXEL, has_model && is_shared),
            (Operands::VOLATILE_TEXEL, has_model && flags.contains(Flags::VOLATILE)),
            (Operands::SIGN_EXTEND, version >= 4 && scalar == Scalar::I32),
            (Operands::ZERO_EXTEND, version >= 4 && scalar == Scalar::U32),
            (Operands::NONTEMPORAL, version >= 6 && flags.contains(Flags::NON_TEMPORAL)),
        ];
        extras.mask |= bits.into_iter().filter(|bit| bit.1).fold(0, |mask, bit| mask | bit.0.bits());
    }

    /// Emits the first instruction, or for a sparse function the second, which also says whether the texel is resident.
    pub(super) fn texel_op(&mut self, call: &ImageCall<'_>, [plain, sparse]: [Op; 2], operands: &[u32]) -> Id {
        let (ty, relaxed) = (self.ty(call.expr.ty), call.expr.precision.is_relaxed());
        let Some(output) = call.get(Role::Texel) else {
            let texel = self.module.image_op(plain, ty, operands);
            return self.module.relax(texel, relaxed);
        };
        self.module.require(Capability::SparseResidency);
        let pair = self.module.pair_type(ty, self.module.pointee(output));
        let both = self.module.image_op(sparse, pair, operands);
        // glslang gives a sparse read of a storage image no precision.
        let relaxed = relaxed && sparse != Op::ImageSparseRead;
        self.module.relax(both, relaxed);
        let texel = self.module.extract(both, &[1]);
        self.module.store(output, texel);
        let code = self.module.extract(both, &[0]);
        self.module.relax(code, relaxed)
    }

    fn image_atomic(&mut self, atomic: Atomic, call: &ImageCall<'_>) -> Id {
        let sample = call.get(Role::Sample).unwrap_or_else(|| self.module.uint(0));
        let texel = self.ty(call.form.texel(call.image));
        let ty = self.module.pointer_type(StorageClass::Image, texel);
        let image = call.the(Role::Image);
        let operands = [self.module.pointee(image), image, call.the(Role::Coordinate), sample];
        let pointer = if self.module.op_of(self.module.type_of(image)) == Op::TypeUntypedPointerKHR {
            let ty = self.untyped_pointer(StorageClass::Image);
            self.module.op(Op::UntypedImageTexelPointerEXT, ty, &operands)
        } else {
            self.module.op(Op::ImageTexelPointer, ty, &operands[1..])
        };
        self.mark_non_uniform(pointer, Marks::of(&self.program.exprs[call.argument]).non_uniform);
        let operands: Values =
            [pointer].into_iter().chain(call.all(Role::Data)).chain(call.all(Role::Semantics)).collect();
        self.atomic(atomic, call.argument, texel, &operands)
    }

    fn fragment_fetch(&mut self, call: &ImageCall<'_>) -> Id {
        let fixed = [self.bare_image(call), self.coordinate(call)];
        let op = if call.form.access == Access::Fragment { Op::FragmentFetchAMD } else { Op::FragmentMaskFetchAMD };
        let ty = self.ty(call.expr.ty);
        self.module.op(op, ty, &fixed.into_iter().chain(call.get(Role::Sample)).collect::<Values>())
    }
}
