//! The instructions that read, write or ask about an image.

use triptych_ir::image::{Access, Action};
use triptych_ir::{Id, Image, Instruction, Result, Type};
use triptych_spirv::{Capability, Dim, ImageFormat, Op, OpClass, StorageClass};

use super::image_operands;
use crate::subject::Subject;
use crate::ty::Ty;
use crate::want::*;

const IMAGE: Want = Want::OneOf(&[Op::TypeImage]);
const SAMPLED_IMAGE: Want = Want::OneOf(&[Op::TypeSampledImage]);
const FOUR_NUMBERS: Want = Want::Numbers(Class::Number, Width::Any, Size::Exactly(4));

/// An access, with the image that it is to.
pub struct Lookup<'a> {
    pub subject: &'a Subject<'a>,
    pub instruction: &'a Instruction,
    pub access: Access,
    pub image: Image,
    ty: Ty<'a>,
}

pub fn check(subject: &Subject<'_>, instruction: &Instruction) -> Option<Result<()>> {
    match instruction.op {
        Op::SampledImage | Op::Image => Some(check_combination(subject, instruction)),
        Op::FragmentMaskFetchAMD | Op::FragmentFetchAMD => None,
        _ => Access::decode(instruction).transpose().map(|access| check_access(subject, instruction, access?)),
    }
}

/// A sampled image is put together just where it is used.
pub fn check_uses(subject: &Subject<'_>, user: &Instruction) -> Result<()> {
    let place = subject.place(user);
    for made in user.operand_ids().filter_map(|id| subject.definition(id)).filter(|it| it.op == Op::SampledImage) {
        let id = made.result_id()?;
        ensure!(
            user,
            subject.place(made).block == place.block,
            "id {id} is a SampledImage, which must be used in its own block"
        );
        let takes_one = matches!(user.op.class(), OpClass::Image | OpClass::Reserved | OpClass::Extension)
            || matches!(user.op, Op::CopyObject | Op::Store);
        ensure!(user, takes_one, "id {id} is a SampledImage, which this {} cannot take", user.op.name());
    }
    Ok(())
}

fn check_combination(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    if instruction.op == Op::Image {
        let image = subject.expect_operand(instruction, 0, SAMPLED_IMAGE)?.operand(0);
        return image.map_or(Ok(()), |image| subject.expect_result_type(instruction, image));
    }
    let result = subject.expect_result(instruction, SAMPLED_IMAGE)?;
    let image = subject.expect_operand(instruction, 0, IMAGE)?;
    subject.expect_operand(instruction, 1, Want::OneOf(&[Op::TypeSampler]))?;
    // Only the Depth, which is the third operand, may differ.
    let is_alike = |wanted: Ty<'_>| {
        let pairs = wanted.declaration.operands.iter().zip(&image.declaration.operands);
        pairs.enumerate().all(|(index, (wanted, given))| index == 2 || wanted == given)
    };
    ensure!(instruction, result.operand(0).is_some_and(is_alike), "{result} is not made of {image}");
    Ok(())
}

fn check_access(subject: &Subject<'_>, instruction: &Instruction, access: Access) -> Result<()> {
    let ty = match access.action {
        Action::Sample { .. } | Action::Gather { .. } | Action::QueryLod { .. } => {
            subject.expect_operand(instruction, 0, SAMPLED_IMAGE)?.operand(0)
        }
        Action::TexelPointer { .. } => subject.expect_operand(instruction, 0, Want::PointerTo(&IMAGE))?.pointee(),
        _ => Some(subject.expect_operand(instruction, 0, IMAGE)?),
    };
    // An image that is declared wrongly has its own fault.
    let Some((ty, Type::Image(image))) = ty.map(|ty| (ty, subject.module.ty(ty.id))) else { return Ok(()) };
    let lookup = Lookup { subject, instruction, access, image, ty };
    match access.action {
        Action::Sample { at, .. } => lookup.check_sample(at)?,
        Action::Gather { at, component } => lookup.check_gather(at, component)?,
        Action::Fetch { at } if matches!(instruction.op, Op::ImageFetch | Op::ImageSparseFetch) => {
            lookup.check_fetch(at)?
        }
        Action::Fetch { at } => lookup.check_read(at)?,
        Action::Write { at, texel } => lookup.check_write(at, texel)?,
        Action::TexelPointer { at } => return lookup.check_texel_pointer(at),
        _ => return lookup.check_query(),
    }
    image_operands::check(&lookup)
}

impl Lookup<'_> {
    /// Blames the instruction for the kind of its image.
    pub fn refuse(&self, is_wrong: bool, kind: &str) -> Result<()> {
        ensure!(self.instruction, !is_wrong, "this {} cannot take an image that is {kind}", self.instruction.op.name());
        Ok(())
    }

    fn allow_dims(&self, dims: &[Dim]) -> Result<()> {
        let names = || alternative_names(dims).replace("Dim", "");
        ensure!(
            self.instruction,
            dims.contains(&self.image.dim),
            "the image of this {} must be {}",
            self.instruction.op.name(),
            names()
        );
        Ok(())
    }

    /// Whether it can have levels of detail.
    pub fn allow_levels(&self) -> Result<()> {
        self.allow_dims(&[Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::DimCube])?;
        self.refuse(self.image.multisampled, "multisampled")
    }

    /// The coordinates of a place, with its layer.
    fn coordinates(&self) -> u32 {
        self.image.axes() + u32::from(self.image.arrayed)
    }

    fn check_coordinate(&self, at: Id, class: Class, least: u32) -> Result<()> {
        let ty = self.subject.expect_named(
            self.instruction,
            "Coordinate",
            at,
            Want::Numbers(class, Width::Any, Size::Any),
        )?;
        ensure!(
            self.instruction,
            ty.size().is_none_or(|size| size >= least),
            "the Coordinate needs {least} components, but id {at} is {ty}"
        );
        ensure!(
            self.instruction,
            ty.width() == Some(32),
            "the Coordinate must have components of 32 bits, but id {at} is {ty}"
        );
        Ok(())
    }

    fn check_texel(&self, texel: Ty<'_>, want: Want) -> Result<()> {
        ensure!(self.instruction, want.admits(texel, self.instruction), "the texel must be {want}, but it is {texel}");
        if let Some(sampled) = self.ty.operand(0) {
            ensure!(
                self.instruction,
                texel.component() == Some(sampled),
                "each component of this image is {sampled}, but the texel is {texel}"
            );
        }
        Ok(())
    }

    fn check_result(&self, want: Want) -> Result<()> {
        let mut texel = self.subject.result_type(self.instruction)?;
        if self.access.sparse {
            texel = match Vec::from_iter(texel.members())[..] {
                [(_, code), (_, texel)] if code.is(Op::TypeInt) => texel,
                _ => return Err(self.instruction.error("the result must be a struct of an integer and the texel")),
            };
        }
        self.check_texel(texel, want)
    }

    fn check_reference(&self) -> Result<()> {
        let Some(reference) = self.access.reference else { return Ok(()) };
        self.subject.expect_named(self.instruction, "depth reference", reference, F32)?;
        self.refuse(self.subject.is_vulkan() && self.image.dim == Dim::Dim3D, "3D")
    }

    fn check_sample(&self, at: Id) -> Result<()> {
        self.check_result(if self.access.reference.is_some() { NUMBER } else { FOUR_NUMBERS })?;
        self.refuse(self.image.multisampled, "multisampled")?;
        if self.access.projective {
            self.allow_dims(&[Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::DimRect])?;
            self.refuse(self.image.arrayed, "arrayed")?;
        }
        self.check_coordinate(at, Class::Float, self.coordinates() + u32::from(self.access.projective))?;
        self.check_reference()
    }

    fn check_gather(&self, at: Id, component: Option<Id>) -> Result<()> {
        self.check_result(FOUR_NUMBERS)?;
        self.refuse(self.image.multisampled, "multisampled")?;
        self.allow_dims(&[Dim::Dim2D, Dim::DimCube, Dim::DimRect])?;
        self.check_coordinate(at, Class::Float, self.coordinates())?;
        if let Some(component) = component {
            let want = if self.subject.is_vulkan() { Want::Constant(&I32) } else { I32 };
            self.subject.expect_named(self.instruction, "Component", component, want)?;
        }
        self.check_reference()
    }

    fn check_fetch(&self, at: Id) -> Result<()> {
        self.check_result(FOUR_NUMBERS)?;
        self.refuse(self.image.dim == Dim::DimCube, "a cube")?;
        self.refuse(self.ty.literal(5) != Some(1), "not for sampling")?;
        self.check_coordinate(at, Class::Integer, self.coordinates())
    }

    /// A cube's face and layer share one coordinate.
    fn storage_coordinates(&self) -> u32 {
        self.coordinates().min(3)
    }

    fn check_storage(&self, at: Id, without_format: Capability) -> Result<()> {
        let Image { dim, arrayed, multisampled, format, .. } = self.image;
        self.refuse(self.ty.literal(5) == Some(1), "only for sampling")?;
        self.refuse(dim == Dim::DimTileImageDataEXT, "a tile")?;
        let needs = [
            (dim == Dim::Dim1D, Capability::Image1D),
            (dim == Dim::DimRect, Capability::ImageRect),
            (dim == Dim::DimBuffer, Capability::ImageBuffer),
            (dim == Dim::DimCube && arrayed, Capability::ImageCubeArray),
            (multisampled && arrayed, Capability::ImageMSArray),
            (format == ImageFormat::Unknown && dim != Dim::DimSubpassData && self.subject.is_vulkan(), without_format),
        ];
        if let Some((_, lacking)) = needs.into_iter().find(|(applies, it)| *applies && !self.subject.has(*it)) {
            return Err(self.instruction.error(format!("this access needs the capability {lacking:?}")));
        }
        self.check_coordinate(at, Class::Integer, self.storage_coordinates())
    }

    fn check_read(&self, at: Id) -> Result<()> {
        self.check_result(if self.subject.is_vulkan() { FOUR_NUMBERS } else { NUMBERS })?;
        self.refuse(self.access.sparse && self.image.dim == Dim::DimSubpassData, "an attachment")?;
        let is_origin = self.subject.module.constant_components(at).is_some_and(|at| at.iter().all(|bits| *bits == 0));
        let is_attachment = self.subject.is_vulkan() && self.image.dim == Dim::DimSubpassData;
        ensure!(self.instruction, is_origin || !is_attachment, "an input attachment is read at the constant (0, 0)");
        self.check_storage(at, Capability::StorageImageReadWithoutFormat)
    }

    fn check_write(&self, at: Id, texel: Id) -> Result<()> {
        self.check_texel(self.subject.value_type(self.instruction, texel)?, NUMBERS)?;
        self.refuse(self.image.dim == Dim::DimSubpassData, "an attachment")?;
        self.check_storage(at, Capability::StorageImageWriteWithoutFormat)
    }

    fn check_texel_pointer(&self, at: Id) -> Result<()> {
        use ImageFormat::*;
        let Lookup { subject, instruction, image, .. } = *self;
        let pointee = subject.expect_result(instruction, Want::PointerInto(&[StorageClass::Image]))?.pointee();
        if subject.has(Capability::AtomicFloat16VectorNV) && pointee.is_some_and(Ty::is_vector) {
            return Ok(());
        }
        pointee.map_or(Ok(()), |texel| self.check_texel(texel, NUMBER))?;
        self.refuse(matches!(image.dim, Dim::DimSubpassData | Dim::DimTileImageDataEXT), "an attachment")?;
        let size = Size::Exactly(self.storage_coordinates());
        subject.expect_named(instruction, "Coordinate", at, Want::Numbers(Class::Integer, Width::Any, size))?;
        subject.expect_operand(instruction, 2, INTEGER)?;
        ensure!(
            instruction,
            image.multisampled || subject.integer(instruction.id(2)?) == Some(0),
            "the Sample must be the constant 0, as the image is not multisampled"
        );
        self.refuse(
            subject.is_vulkan() && !matches!(image.format, R64i | R64ui | R32f | R32i | R32ui),
            "not of one component with 32 or 64 bits",
        )
    }

    fn check_query(&self) -> Result<()> {
        let Lookup { subject, instruction, image, access, .. } = *self;
        let is_only_storage = subject.is_vulkan() && image.storage;
        match access.action {
            Action::QueryLod { at } => {
                subject.expect_result(instruction, Want::Numbers(Class::Float, Width::Any, Size::Exactly(2)))?;
                self.allow_dims(&[Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::DimCube])?;
                self.check_coordinate(at, Class::Float, image.axes())
            }
            Action::QuerySize => {
                let axes = if image.dim == Dim::DimCube { 2 } else { image.axes() };
                let size = Size::Exactly(axes + u32::from(image.arrayed));
                subject.expect_result(instruction, Want::Numbers(Class::Integer, Width::Any, size))?;
                let Some(lod) = access.options.lod else {
                    let has_levels = self.allow_levels().is_ok() && self.ty.literal(5) == Some(1);
                    self.refuse(matches!(image.dim, Dim::DimSubpassData | Dim::DimTileImageDataEXT), "an attachment")?;
                    return self.refuse(has_levels, "sampled with levels of detail");
                };
                subject.expect_named(instruction, "level of detail", lod, I32)?;
                self.refuse(is_only_storage, "not for sampling")?;
                self.allow_levels()
            }
            Action::QueryLevels => {
                subject.expect_result(instruction, INTEGER)?;
                self.refuse(is_only_storage, "not for sampling")?;
                self.allow_dims(&[Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::DimCube])
            }
            _ => {
                subject.expect_result(instruction, INTEGER)?;
                self.allow_dims(&[Dim::Dim2D])?;
                self.refuse(!image.multisampled, "not multisampled")
            }
        }
    }
}
