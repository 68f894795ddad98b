//! Image instructions. Projection and implicit gradients become ordinary operations, which leaves few kinds of access.

use triptych_ir::image::{self, Access};
use triptych_ir::{Id, Image, Instruction, Type};
use triptych_spirv::{Op, Scalar};

use super::builder::{ADDRESS, NOWHERE};
use super::instruction::Outcome;
use super::{Decoded, Decoder, Fault};
use crate::code::{Axis, Grain, ImageAccess, ImageAction, Operand, Span};

/// AMD's fragment mask when fragment n is sample n, for four samples.
const IDENTITY_FRAGMENT_MASK: u64 = 0x3210;

impl Decoder<'_> {
    pub(super) fn image(&mut self, instruction: &Instruction, access: &Access) -> Decoded<Outcome> {
        let texel_type = match access.action {
            image::Action::Write { texel, .. } => self.type_of(texel)?,
            _ if access.sparse => self.module.part_type(instruction.result_type()?, 1).ok_or(Fault::Malformed)?,
            _ => instruction.result_type()?,
        };
        let scalar = self.scalar(texel_type);
        let mut operands = Vec::new();
        let (kind, coordinate) = match access.action {
            image::Action::FragmentMask { .. } => {
                return Ok(Outcome::moved(self.out.constant(Scalar::U32, IDENTITY_FRAGMENT_MASK)));
            }
            image::Action::Sample { at, .. } => (ImageAction::Sample, Some(at)),
            image::Action::Gather { at, component } => {
                let channel = self.optional_argument(component, &mut operands)?;
                (ImageAction::Gather { channel }, Some(at))
            }
            image::Action::Fetch { at } => (ImageAction::Fetch, Some(at)),
            image::Action::Write { at, texel } => (ImageAction::Write { texel: self.value(texel)?.span }, Some(at)),
            image::Action::TexelPointer { at } => (ImageAction::TexelPointer, Some(at)),
            image::Action::QueryLod { at } => (ImageAction::Lod, Some(at)),
            image::Action::QuerySize => (ImageAction::Size, None),
            image::Action::QueryLevels => (ImageAction::Levels, None),
            image::Action::QuerySamples => (ImageAction::Samples, None),
        };
        let mut decoded = self.image_options(kind, scalar, access, &mut operands)?;
        if let Some(coordinate) = coordinate {
            self.locate(&mut decoded, coordinate, access, &mut operands)?;
        }

        let action = self.image_action(decoded);
        if instruction.result.is_none() {
            self.out.emit(action, NOWHERE);
            return Ok(Outcome { operands, ..Outcome::NONE });
        }
        let len = self.size(texel_type).min(4) as u32;
        let mut value = self.out.compute(action, scalar, len);
        // Every texel is resident, so a sparse access is a plain one after a code of zero.
        if access.sparse {
            let code = self.out.constant(Scalar::U32, 0);
            value = self.out.join(&[code, value]);
        }
        Ok(Outcome::computed(value, operands))
    }

    /// The handle of an image, or of the one that a pointer points to, with its type.
    fn handle(&mut self, id: Id) -> Decoded<(Span, Image)> {
        let mut handle = self.value(id)?;
        let mut ty = self.module.value_type(id);
        if let Type::Pointer { pointee, .. } = ty {
            handle = self.out.load(handle, ADDRESS, 1);
            ty = self.module.ty(pointee);
        }
        match ty {
            Type::Image(image) | Type::SampledImage(image) => Ok((handle.span, image)),
            _ => Err(Fault::Malformed),
        }
    }

    /// An argument in 32 bits. It is added to the `operands` that the instruction computes with.
    fn argument(&mut self, id: Id, operands: &mut Vec<Operand>) -> Decoded<Operand> {
        let operand = self.number(id)?;
        operands.push(operand);
        Ok(self.out.resize(operand, 32))
    }

    fn optional_argument(&mut self, id: Option<Id>, operands: &mut Vec<Operand>) -> Decoded<Option<Span>> {
        id.map(|id| Ok(self.argument(id, operands)?.span)).transpose()
    }

    /// The access, but for its coordinate and its reference.
    fn image_options(
        &mut self,
        kind: ImageAction,
        scalar: Scalar,
        Access { image, options, .. }: &Access,
        operands: &mut Vec<Operand>,
    ) -> Decoded<ImageAccess> {
        let (handle, image) = self.handle(*image)?;
        let gradients = match options.gradients {
            Some([x, y]) => Some([self.argument(x, operands)?.span, self.argument(y, operands)?.span]),
            None => None,
        };
        Ok(ImageAccess {
            kind,
            image,
            scalar,
            handle,
            coordinate: None,
            reference: None,
            gradients,
            lod: self.optional_argument(options.lod.or(options.bias), operands)?,
            min_lod: self.optional_argument(options.min_lod, operands)?,
            offset: self.optional_argument(options.offset.or(options.offsets), operands)?,
            sample: self.optional_argument(options.sample, operands)?,
        })
    }

    /// Sets the coordinate and the reference, and the gradients that follow from the coordinate.
    fn locate(&mut self, to: &mut ImageAccess, at: Id, access: &Access, operands: &mut Vec<Operand>) -> Decoded<()> {
        let mut coordinate = self.argument(at, operands)?;
        let mut reference = access.reference.map(|id| self.argument(id, operands)).transpose()?;
        let axes = to.image.axes();
        if access.projective {
            let divisor = coordinate.component(axes);
            coordinate = self.out.op(Op::FDiv, &[coordinate.part(0, axes), divisor]);
            reference = reference.map(|reference| self.out.op(Op::FDiv, &[reference, divisor]));
        }
        if matches!(access.action, image::Action::Sample { implicit_lod: true, .. } | image::Action::QueryLod { .. }) {
            let place = coordinate.part(0, axes);
            to.gradients = Some([Axis::X, Axis::Y].map(|axis| self.out.derivative(place, axis, Grain::Coarse).span));
        }
        to.coordinate = Some(coordinate.span);
        to.reference = reference.map(|reference| reference.span);
        Ok(())
    }
}
