//! What vendors add to images: tile images, footprints and filters.

use spirv::{Capability as Cap, ImageOperands as Operands};

use super::*;
use crate::builtins::{Special, Stages, extension};
use crate::extension::Extension::*;

const TILE_IMAGE: &Availability = &extension(310, 460, &[EXT_shader_tile_image]).only(Stages::FRAGMENT);
const FOOTPRINT: &Availability = &extension(320, 450, &[NV_shader_texture_footprint]);
const PROCESSING: &Availability = &extension(310, 140, &[QCOM_image_processing]);
const PROCESSING_2: &Availability = &extension(310, 140, &[QCOM_image_processing2]);

const DEPTH: &[Need] = &[Need::Capability(Cap::TileImageDepthReadAccessEXT), Need::TILE_IMAGE];
const STENCIL: &[Need] = &[Need::Capability(Cap::TileImageStencilReadAccessEXT), Need::TILE_IMAGE];
const FILTERS: Need = Need::Extension("SPV_QCOM_image_processing");
const WEIGHTED: &[Need] = &[Need::Capability(Cap::TextureSampleWeightedQCOM), FILTERS];
const BOX: &[Need] = &[Need::Capability(Cap::TextureBoxFilterQCOM), FILTERS];
const MATCH: &[Need] = &[Need::Capability(Cap::TextureBlockMatchQCOM), FILTERS];
const MATCH_2: &[Need] =
    &[MATCH[0], FILTERS, Need::Capability(Cap::TextureBlockMatch2QCOM), Need::Extension("SPV_QCOM_image_processing2")];

const fn footprint(name: &'static str, signature: &str, operands: Operands) -> Builtin {
    const NEEDS: &[Need] = &[Need::Capability(Cap::ImageFootprintNV), Need::Extension("SPV_NV_shader_image_footprint")];
    row(name, signature, NONE, Instruction::Special(Special::Footprint(operands))).at(FOOTPRINT).needs(NEEDS)
}

const fn filter(name: &'static str, signature: &str, op: Op) -> Builtin {
    row(name, signature, NONE, Instruction::Special(Special::Filter(op))).at(PROCESSING)
}

const fn block_match(name: &'static str, op: Op) -> Builtin {
    filter(name, "f.4(sampler2D, u.2, sampler2D, u.2, u.2)", op).needs(MATCH)
}

#[rustfmt::skip]
pub const ROWS: &[Builtin] = &[
    row("colorAttachmentReadEXT", "T.4(attachment)", WORDS, op(Op::ColorAttachmentReadEXT)).at(TILE_IMAGE).precision_of(1),
    row("colorAttachmentReadEXT", "T.4(attachment, i)", WORDS, op(Op::ColorAttachmentReadEXT)).at(TILE_IMAGE).precision_of(1),
    row("depthAttachmentReadEXT", "highp f()", NONE, op(Op::DepthAttachmentReadEXT)).at(TILE_IMAGE).needs(DEPTH).precision_of(0),
    row("depthAttachmentReadEXT", "highp f(i)", NONE, op(Op::DepthAttachmentReadEXT)).at(TILE_IMAGE).needs(DEPTH).precision_of(0),
    row("stencilAttachmentReadEXT", "lowp u()", NONE, op(Op::StencilAttachmentReadEXT)).at(TILE_IMAGE).needs(STENCIL).precision_of(0),
    row("stencilAttachmentReadEXT", "lowp u(i)", NONE, op(Op::StencilAttachmentReadEXT)).at(TILE_IMAGE).needs(STENCIL).precision_of(0),
    footprint("textureFootprintNV", "b(sampler2D, f.2, i, b, out footprint.2)", Operands::empty()),
    footprint("textureFootprintNV", "b(sampler3D, f.3, i, b, out footprint.3)", Operands::empty()),
    footprint("textureFootprintNV", "b(sampler2D, f.2, i, b, out footprint.2, f)", Operands::BIAS),
    footprint("textureFootprintNV", "b(sampler3D, f.3, i, b, out footprint.3, f)", Operands::BIAS),
    footprint("textureFootprintClampNV", "b(sampler2D, f.2, f, i, b, out footprint.2)", Operands::MIN_LOD),
    footprint("textureFootprintClampNV", "b(sampler3D, f.3, f, i, b, out footprint.3)", Operands::MIN_LOD),
    footprint("textureFootprintClampNV", "b(sampler2D, f.2, f, i, b, out footprint.2, f)", Operands::MIN_LOD.union(Operands::BIAS)),
    footprint("textureFootprintClampNV", "b(sampler3D, f.3, f, i, b, out footprint.3, f)", Operands::MIN_LOD.union(Operands::BIAS)),
    footprint("textureFootprintLodNV", "b(sampler2D, f.2, f, i, b, out footprint.2)", Operands::LOD),
    footprint("textureFootprintLodNV", "b(sampler3D, f.3, f, i, b, out footprint.3)", Operands::LOD),
    footprint("textureFootprintGradNV", "b(sampler2D, f.2, f.2, f.2, i, b, out footprint.2)", Operands::GRAD),
    footprint("textureFootprintGradClampNV", "b(sampler2D, f.2, f.2, f.2, f, i, b, out footprint.2)", Operands::GRAD.union(Operands::MIN_LOD)),
    filter("textureWeightedQCOM", "f.4(sampler2D, f.2, sampler2DArray)", Op::ImageSampleWeightedQCOM).needs(WEIGHTED),
    filter("textureWeightedQCOM", "f.4(sampler2D, f.2, sampler1DArray)", Op::ImageSampleWeightedQCOM).needs(WEIGHTED),
    filter("textureBoxFilterQCOM", "f.4(sampler2D, f.2, f.2)", Op::ImageBoxFilterQCOM).needs(BOX),
    block_match("textureBlockMatchSADQCOM", Op::ImageBlockMatchSADQCOM),
    block_match("textureBlockMatchSSDQCOM", Op::ImageBlockMatchSSDQCOM),
    block_match("textureBlockMatchWindowSADQCOM", Op::ImageBlockMatchWindowSADQCOM).at(PROCESSING_2).needs(MATCH_2),
    block_match("textureBlockMatchWindowSSDQCOM", Op::ImageBlockMatchWindowSSDQCOM).at(PROCESSING_2).needs(MATCH_2),
    block_match("textureBlockMatchGatherSADQCOM", Op::ImageBlockMatchGatherSADQCOM).at(PROCESSING_2).needs(MATCH_2),
    block_match("textureBlockMatchGatherSSDQCOM", Op::ImageBlockMatchGatherSSDQCOM).at(PROCESSING_2).needs(MATCH_2),
];
