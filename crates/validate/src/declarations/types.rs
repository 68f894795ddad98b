//! Declarations of types.

use triptych_ir::{Instruction, Result};
use triptych_spirv::{Capability, Decoration, Dim, ImageFormat, Op, StorageClass};

use crate::subject::Subject;
use crate::ty::{Thing, Ty};
use crate::want::{BOOL, I32, INTEGER, Want, alternative_names};

const MOST_MEMBERS: usize = 16383;
const MOST_PARAMETERS: usize = 255;

pub fn check(subject: &Subject<'_>, declaration: &Instruction) -> Result<()> {
    if declaration.op == Op::TypeForwardPointer {
        return check_forward_pointer(subject, declaration);
    }
    let ty = subject.ty(declaration.result_id()?).ok_or_else(|| declaration.malformed())?;
    let may_repeat =
        ty.is_array() || ty.is_pointer() || matches!(ty.op(), Op::TypeStruct | Op::TypeNodePayloadArrayAMDX);
    if let Some(first) = subject.first_like(declaration).filter(|first| *first != ty.id && !may_repeat) {
        return Err(declaration.error(format!("type {first} is the same type, which may be declared only once")));
    }
    let holds_function = declaration.operand_ids().any(|id| subject.is(id, Op::TypeFunction)) && !ty.is_pointer();
    ensure!(declaration, !holds_function, "a function's type cannot be part of another type");
    let part = || subject.type_operand(declaration, 0);
    match ty.op() {
        Op::TypeInt | Op::TypeFloat => check_number(ty),
        Op::TypeVector => {
            let (component, size) = (part()?, declaration.literal(1)?);
            ensure!(declaration, component.is_scalar(), "a vector's component must be a scalar, not {component}");
            let is_allowed = (2..=4).contains(&size)
                || matches!(size, 8 | 16) && subject.has(Capability::Vector16)
                || size > 0 && subject.has(Capability::LongVectorEXT);
            ensure!(declaration, is_allowed, "a vector has 2, 3 or 4 components, not {size}");
            Ok(())
        }
        Op::TypeMatrix => {
            let (column, columns) = (part()?, declaration.literal(1)?);
            let is_floats = column.is(Op::TypeVector) && column.component().is_some_and(|it| it.is(Op::TypeFloat));
            ensure!(declaration, is_floats, "a matrix's column must be a vector of floats, not {column}");
            ensure!(declaration, (2..=4).contains(&columns), "a matrix has 2, 3 or 4 columns, not {columns}");
            Ok(())
        }
        Op::TypeArray | Op::TypeRuntimeArray => check_array(ty),
        Op::TypeStruct => check_struct(ty),
        Op::TypePointer => subject.type_operand(declaration, 1).and_then(|_| check_storage(ty)),
        Op::TypeUntypedPointerKHR => check_storage(ty),
        Op::TypeFunction => check_function(ty),
        Op::TypeImage => check_image(ty),
        Op::TypeSampledImage => {
            let image = part()?;
            ensure!(declaration, image.is(Op::TypeImage), "a sampled image is made of an image, not of {image}");
            ensure!(declaration, image.literal(5) != Some(2), "a storage image cannot be sampled");
            let is_buffer = image.declaration.enumerant(1) == Ok(Dim::DimBuffer);
            ensure!(
                declaration,
                !is_buffer || subject.version() < 6,
                "since SPIR-V 1.6, a Buffer image cannot be sampled"
            );
            Ok(())
        }
        Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV => {
            let component = part()?;
            let is_allowed = component.is_scalar() && (ty.is_vector() || !component.is(Op::TypeBool));
            ensure!(declaration, is_allowed, "the component must be a number, not {component}");
            expect_constants(ty, 1, INTEGER)
        }
        Op::TypeTensorLayoutNV => expect_constants(ty, 0, I32),
        Op::TypeTensorViewNV => {
            subject.expect_operand(declaration, 0, Want::Constant(&I32))?;
            subject.expect_operand(declaration, 1, Want::Constant(&BOOL))?;
            expect_constants(ty, 2, I32)
        }
        Op::TypeTensorARM => {
            let element = part()?;
            ensure!(declaration, element.is_scalar(), "a tensor's element must be a scalar, not {element}");
            expect_constants(ty, 1, Want::Anything)
        }
        _ => Ok(()),
    }
}

fn expect_constants(Ty { subject, declaration, .. }: Ty<'_>, first: usize, want: Want) -> Result<()> {
    for index in first..declaration.operands.len() {
        subject.expect_operand(declaration, index, want)?;
        subject.expect_operand(declaration, index, Want::Constant(&Want::Anything))?;
    }
    Ok(())
}

fn check_number(Ty { subject, declaration, .. }: Ty<'_>) -> Result<()> {
    use Capability::*;
    let width = declaration.literal(0)?;
    let is_encoded = declaration.op == Op::TypeFloat && declaration.operands.len() > 1;
    let (any_of, extension): (&[Capability], _) = match (declaration.op, width) {
        // The encoding has its own capability.
        (_, 4 | 6 | 8 | 16) if is_encoded => (&[], ""),
        (_, 32) if !is_encoded => (&[], ""),
        (Op::TypeInt, 8) => {
            (&[Int8, StorageBuffer8BitAccess, StoragePushConstant8, WorkgroupMemoryExplicitLayout8BitAccessKHR], "")
        }
        (Op::TypeInt, 16) => (
            &[
                Int16,
                StorageBuffer16BitAccess,
                StoragePushConstant16,
                StorageInputOutput16,
                WorkgroupMemoryExplicitLayout16BitAccessKHR,
            ],
            "SPV_AMD_gpu_shader_int16",
        ),
        (Op::TypeFloat, 16) => (
            &[
                Float16,
                Float16Buffer,
                StorageBuffer16BitAccess,
                StoragePushConstant16,
                StorageInputOutput16,
                WorkgroupMemoryExplicitLayout16BitAccessKHR,
            ],
            "SPV_AMD_gpu_shader_half_float",
        ),
        (Op::TypeInt, 64) => (&[Int64], ""),
        (Op::TypeFloat, 64) if !is_encoded => (&[Float64], ""),
        _ => return Err(declaration.error(format!("this {} cannot have {width} bits", declaration.op.name()))),
    };
    let is_met = any_of.is_empty() || any_of.iter().any(|each| subject.has(*each)) || subject.has_extension(extension);
    ensure!(declaration, is_met, "a type of {width} bits needs the capability {}", alternative_names(any_of));
    if declaration.op == Op::TypeInt && width == 32 {
        ensure!(declaration, declaration.literal(1)? <= 1, "an integer's signedness is 0 or 1");
    }
    Ok(())
}

fn check_array(ty @ Ty { subject, declaration, .. }: Ty<'_>) -> Result<()> {
    let element = subject.type_operand(declaration, 0)?;
    ensure!(declaration, !element.is(Op::TypeVoid), "an array's element cannot be void");
    let is_unsized = subject.is_vulkan() && element.is(Op::TypeRuntimeArray);
    ensure!(declaration, !is_unsized, "in Vulkan, an array's element cannot be a runtime array");
    let has_stride = ty.has(Decoration::ArrayStride);
    ensure!(declaration, !(has_stride && element.is_block()), "an array of blocks cannot have an ArrayStride");
    if ty.is(Op::TypeArray) {
        subject.expect_operand(declaration, 1, Want::Constant(&INTEGER))?;
        let length = subject.definition(declaration.id(1)?).ok_or_else(|| declaration.malformed())?;
        let scalar = length.ty.and_then(|ty| subject.module.numeric(ty));
        if let Some((bits, (scalar, _))) = subject.module.scalar_bits(length).zip(scalar) {
            ensure!(
                declaration,
                scalar.to_f64(bits) >= 1.0,
                "an array's length must be at least 1, not {}",
                scalar.format(bits)
            );
        }
    }
    Ok(())
}

fn check_struct(ty @ Ty { subject, declaration, .. }: Ty<'_>) -> Result<()> {
    let count = declaration.operands.len();
    ensure!(declaration, count <= MOST_MEMBERS, "a struct has at most {MOST_MEMBERS} members");
    for index in 0..count {
        let member = subject.type_operand(declaration, index)?;
        ensure!(declaration, !member.is(Op::TypeVoid), "member {index} cannot be void");
        let is_built_in = member.is(Op::TypeStruct) && member.holds(Thing::BuiltIn);
        ensure!(declaration, !is_built_in, "member {index} is a struct of built-ins, which cannot be inside another");
        let is_nested = ty.is_block() && member.holds(Thing::Block);
        ensure!(declaration, !is_nested, "member {index} holds a block, which cannot be inside another");
        if subject.is_vulkan() && member.is(Op::TypeRuntimeArray) {
            ensure!(declaration, index + 1 == count, "only the last member can be a runtime array");
            ensure!(declaration, ty.is_block(), "a struct with a runtime array must be a Block or a BufferBlock");
        }
    }
    let built_ins = ty.members().filter(|(member, _)| subject.annotations.has(*member, Decoration::BuiltIn)).count();
    ensure!(declaration, built_ins == 0 || built_ins == count, "if one member is a built-in, all must be");
    let has_handles = subject.has(Capability::BindlessTextureNV) || subject.has(Capability::DescriptorHeapEXT);
    let is_opaque = subject.is_vulkan() && !has_handles && ty.holds(Thing::Opaque);
    ensure!(declaration, !is_opaque, "in Vulkan, a struct cannot hold an opaque type such as an image");
    Ok(())
}

fn check_storage(ty @ Ty { subject, declaration, .. }: Ty<'_>) -> Result<()> {
    use StorageClass::*;
    let Some(storage) = ty.storage().filter(|_| subject.is_vulkan()) else { return Ok(()) };
    ensure!(
        declaration,
        !matches!(storage, CrossWorkgroup | Generic | AtomicCounter),
        "Vulkan has no {storage:?} storage"
    );
    Ok(())
}

fn check_forward_pointer(subject: &Subject<'_>, declaration: &Instruction) -> Result<()> {
    let (pointer, storage) = (subject.type_operand(declaration, 0)?, declaration.enumerant::<StorageClass>(1)?);
    ensure!(
        declaration,
        pointer.storage() == Some(storage),
        "this announces a pointer into {storage:?}, not {pointer}"
    );
    let is_to_struct = pointer.pointee().is_none_or(|pointee| pointee.is(Op::TypeStruct));
    ensure!(declaration, is_to_struct, "only a pointer to a struct can be announced");
    let is_allowed = !subject.is_vulkan() || storage == StorageClass::PhysicalStorageBuffer;
    ensure!(declaration, is_allowed, "in Vulkan, only a pointer into PhysicalStorageBuffer can be announced");
    Ok(())
}

fn check_function(Ty { subject, declaration, .. }: Ty<'_>) -> Result<()> {
    subject.type_operand(declaration, 0)?;
    ensure!(
        declaration,
        declaration.operands.len() <= MOST_PARAMETERS + 1,
        "a function has at most {MOST_PARAMETERS} parameters"
    );
    for index in 1..declaration.operands.len() {
        ensure!(declaration, !subject.type_operand(declaration, index)?.is(Op::TypeVoid), "a parameter cannot be void");
    }
    Ok(())
}

fn check_image(Ty { subject, declaration, .. }: Ty<'_>) -> Result<()> {
    let texel = subject.type_operand(declaration, 0)?;
    let (dim, format) = (declaration.enumerant::<Dim>(1)?, declaration.enumerant::<ImageFormat>(6)?);
    let [depth, arrayed, multisampled, sampled] = [2, 3, 4, 5].map(|index| declaration.literal(index).unwrap_or(0));
    let is_number = matches!(texel.op(), Op::TypeInt | Op::TypeFloat);
    ensure!(declaration, is_number || texel.is(Op::TypeVoid), "an image's sampled type must be a number, not {texel}");
    ensure!(declaration, depth <= 2 && sampled <= 2, "an image's Depth and Sampled are 0, 1 or 2");
    ensure!(declaration, arrayed <= 1 && multisampled <= 1, "an image's Arrayed and MS are 0 or 1");
    let is_wide = texel.is(Op::TypeInt) && texel.width() == Some(64);
    ensure!(
        declaration,
        !is_wide || subject.has(Capability::Int64ImageEXT),
        "an image of 64-bit integers needs the capability Int64ImageEXT"
    );
    if matches!(dim, Dim::DimSubpassData | Dim::DimTileImageDataEXT) {
        ensure!(
            declaration,
            sampled == 2 && format == ImageFormat::Unknown,
            "an attachment must have Sampled 2 and the format Unknown"
        );
        let may_be_arrayed = dim == Dim::DimSubpassData && !subject.is_vulkan();
        ensure!(declaration, arrayed == 0 || may_be_arrayed, "an attachment cannot be arrayed");
    } else if multisampled == 1 && sampled == 2 {
        let is_met = subject.has(Capability::StorageImageMultisample);
        ensure!(declaration, is_met, "a multisampled storage image needs the capability StorageImageMultisample");
    }
    if subject.is_vulkan() {
        let is_allowed = is_wide || is_number && texel.width() == Some(32);
        ensure!(
            declaration,
            is_allowed,
            "in Vulkan, an image's sampled type has 32 bits or is a 64-bit integer, and is not {texel}"
        );
        ensure!(declaration, sampled != 0, "in Vulkan, an image's Sampled is 1 or 2");
        ensure!(declaration, dim != Dim::DimRect, "Vulkan has no Rect images");
        ensure!(
            declaration,
            fits_format(texel, format),
            "the format {format:?} does not hold texels that are each {texel}"
        );
    }
    Ok(())
}

fn fits_format(texel: Ty<'_>, format: ImageFormat) -> bool {
    match format {
        ImageFormat::Unknown => true,
        ImageFormat::R64ui | ImageFormat::R64i => texel.width() == Some(64),
        // The formats of integers come after those of floats.
        _ => texel.width() == Some(32) && texel.is(Op::TypeInt) == (format as u32 >= ImageFormat::Rgba32i as u32),
    }
}
