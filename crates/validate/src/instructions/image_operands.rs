//! The optional operands of an access to an image.

use triptych_ir::image::{Access, Action};
use triptych_ir::{Id, Instruction, Operand, Result};
use triptych_spirv::{Capability, Dim, ImageOperands, Op};

use super::image::Lookup;
use crate::want::*;

fn flags(instruction: &Instruction) -> ImageOperands {
    instruction.operands.iter().find_map(Operand::enumerant).unwrap_or(ImageOperands::NONE)
}

pub fn has_offset_outside_gather(instruction: &Instruction) -> bool {
    let is_gather = |access: Access| matches!(access.action, Action::Gather { .. });
    flags(instruction).contains(ImageOperands::OFFSET)
        && Access::decode(instruction).ok().flatten().is_some_and(|it| !is_gather(it))
}

pub fn check(lookup: &Lookup<'_>) -> Result<()> {
    check_levels(lookup)?;
    check_offsets(lookup)?;

    let Lookup { subject, instruction, access, image, .. } = *lookup;
    ensure!(
        instruction,
        access.options.sample.is_some() == image.multisampled,
        "an access has a Sample if, and only if, its image is multisampled"
    );
    expect(lookup, "Sample", access.options.sample, I32)?;

    let flags = flags(instruction);
    let writes = instruction.op == Op::ImageWrite;
    let wrong_way = if writes { ImageOperands::MAKE_TEXEL_VISIBLE } else { ImageOperands::MAKE_TEXEL_AVAILABLE };
    ensure!(
        instruction,
        !flags.intersects(wrong_way),
        "only a write can make a texel available, and only a read visible"
    );
    if flags.intersects(ImageOperands::MAKE_TEXEL_VISIBLE | ImageOperands::MAKE_TEXEL_AVAILABLE) {
        ensure!(
            instruction,
            flags.contains(ImageOperands::NON_PRIVATE_TEXEL),
            "making a texel available or visible needs NonPrivateTexel"
        );
        if let Some(scope) = instruction.operand_ids().last().filter(|_| !flags.contains(ImageOperands::OFFSETS)) {
            super::scopes::check_memory_scope(subject, instruction, scope)?;
        }
    }
    Ok(())
}

fn expect(lookup: &Lookup<'_>, name: &str, value: Option<Id>, want: Want) -> Result<()> {
    value.map_or(Ok(()), |value| lookup.subject.expect_named(lookup.instruction, name, value, want).map(drop))
}

fn check_levels(lookup: &Lookup<'_>) -> Result<()> {
    let Lookup { subject, instruction, access: Access { action, options, .. }, image, .. } = *lookup;
    let name = instruction.op.name();
    let is_implicit = matches!(action, Action::Sample { implicit_lod: true, .. });
    let is_explicit = matches!(action, Action::Sample { implicit_lod: false, .. });
    let is_amds_gather = matches!(action, Action::Gather { .. }) && subject.has(Capability::ImageGatherBiasLodAMD);
    let takes_whole_level = matches!(instruction.op, Op::ImageFetch | Op::ImageSparseFetch)
        || matches!(action, Action::Fetch { .. } | Action::Write { .. })
            && subject.has(Capability::ImageReadWriteLodAMD);

    ensure!(instruction, options.bias.is_none() || is_implicit || is_amds_gather, "this {name} cannot have a Bias");
    ensure!(
        instruction,
        options.lod.is_none() || is_explicit || is_amds_gather || takes_whole_level,
        "this {name} cannot have a Lod"
    );
    ensure!(instruction, options.gradients.is_none() || is_explicit, "this {name} cannot have a Grad");
    ensure!(
        instruction,
        options.min_lod.is_none() || is_implicit || options.gradients.is_some(),
        "this {name} cannot have a MinLod"
    );
    ensure!(
        instruction,
        !is_explicit || options.lod.is_some() != options.gradients.is_some(),
        "this {name} needs either a Lod or a Grad"
    );

    expect(lookup, "Bias", options.bias, F32)?;
    expect(lookup, "MinLod", options.min_lod, F32)?;
    expect(lookup, "Lod", options.lod, if takes_whole_level { I32 } else { F32 })?;
    for gradient in options.gradients.into_iter().flatten() {
        expect(
            lookup,
            "Grad",
            Some(gradient),
            Want::Numbers(Class::Float, Width::Bits(&[32]), Size::Exactly(image.axes())),
        )?;
    }
    if options.bias.or(options.lod).or(options.min_lod).is_some() {
        lookup.allow_levels()?;
    }
    Ok(())
}

fn check_offsets(lookup: &Lookup<'_>) -> Result<()> {
    let Lookup { instruction, access: Access { action, options, .. }, image, .. } = *lookup;
    let constant = ImageOperands::CONST_OFFSET | ImageOperands::CONST_OFFSETS;
    let given = flags(instruction) & (constant | ImageOperands::OFFSET | ImageOperands::OFFSETS);
    if given.is_empty() {
        return Ok(());
    }
    ensure!(instruction, given.bits().count_ones() == 1, "an access has at most one kind of offset");
    ensure!(instruction, image.dim != Dim::DimCube, "an access to a cube cannot have an offset");
    ensure!(
        instruction,
        options.offsets.is_none() || matches!(action, Action::Gather { .. }),
        "only a gather can have four offsets"
    );
    expect(
        lookup,
        "offset",
        options.offset,
        Want::Numbers(Class::Integer, Width::Bits(&[32]), Size::Exactly(image.axes())),
    )?;
    expect(lookup, "offsets", options.offsets, Want::ArrayOf(Some(4), &IVEC2))?;
    if given.intersects(constant) {
        expect(lookup, "offset", options.offset.or(options.offsets), Want::Constant(&Want::Anything))?;
    }
    Ok(())
}
