//! Image instructions. Projection and implicit gradients become ordinary operations, which leaves few kinds of access.

use triptych_spirv::reflect::{Image, Type};
use triptych_spirv::{Id, ImageOperands, Op, Scalar};

use super::builder::{ADDRESS, NOWHERE};
use super::instruction::{Outcome, Request};
use super::{Decoded, Decoder, Fault};
use crate::code::{Action, ImageAccess, ImageAction, Operand};
use crate::texture::axes;

/// AMD's fragment mask when fragment n is sample n, for four samples.
const IDENTITY_FRAGMENT_MASK: u64 = 0x3210;

/// Takes an instruction's arguments in order.
struct Arguments<'a> {
    rest: std::slice::Iter<'a, u32>,
    taken: Vec<Operand>,
}

impl Decoder<'_> {
    /// The next argument, in 32 bits.
    fn take(&mut self, arguments: &mut Arguments<'_>) -> Decoded<Operand> {
        let operand = self.numbers(&[*arguments.rest.next().ok_or(Fault::Malformed)?])?[0];
        arguments.taken.push(operand);
        Ok(self.out.resize(operand, 32))
    }

    fn image_type(&self, id: Id) -> Decoded<Image> {
        match self.reflection.ty(self.pointee(id).or_else(|_| self.type_of(id))?) {
            Type::Image(image) | Type::SampledImage(image) => Ok(*image),
            _ => Err(Fault::Unsupported),
        }
    }

    pub(super) fn image(&mut self, request: Request<'_>, name: &str) -> Decoded<Outcome> {
        let mut handle = self.value(request.argument(0))?;
        match request.op {
            Op::Image => return Ok(Outcome::moved(handle)),
            Op::ImageSparseTexelsResident => return Ok(Outcome::moved(self.out.constant(Scalar::BOOL, 1))),
            Op::FragmentMaskFetchAMD => {
                return Ok(Outcome::moved(self.out.constant(Scalar::U32, IDENTITY_FRAGMENT_MASK)));
            }
            Op::ImageTexelPointer => handle = self.out.load(handle, ADDRESS, 1),
            _ => {}
        }
        // Every texel is resident, so a sparse access is a plain one after a code of zero.
        let (sparse, texel_type) = match self.reflection.ty(request.ty) {
            Type::Struct { members, .. } => (true, members.last().ok_or(Fault::Malformed)?.ty),
            _ => (false, request.ty),
        };
        let mut access = ImageAccess {
            kind: ImageAction::Sample,
            image: self.image_type(request.argument(0))?,
            scalar: self.scalar(texel_type),
            handle: handle.span,
            coordinate: None,
            reference: None,
            lod: None,
            min_lod: None,
            gradients: None,
            offset: None,
            sample: None,
        };
        let mut arguments = Arguments { rest: request.from(1).iter(), taken: Vec::new() };
        access.kind = match request.op {
            Op::ImageQueryLevels => ImageAction::Levels,
            Op::ImageQuerySamples => ImageAction::Samples,
            Op::ImageQuerySize => ImageAction::Size,
            Op::ImageQuerySizeLod => {
                access.lod = Some(self.take(&mut arguments)?.span);
                ImageAction::Size
            }
            op => self.located_access(op, name, &mut access, &mut arguments)?,
        };
        self.image_operands(&mut access, &mut arguments)?;

        let (scalar, len) = (access.scalar, self.size(texel_type).min(4) as u32);
        if request.op == Op::ImageWrite {
            self.out.emit(Action::Image(Box::new(access)), NOWHERE);
            return Ok(Outcome { operands: arguments.taken, ..Outcome::NONE });
        }
        let mut value = self.out.compute(Action::Image(Box::new(access)), scalar, len);
        if sparse {
            let code = self.out.constant(Scalar::U32, 0);
            value = self.out.join(&[code, value]);
        }
        Ok(Outcome::computed(value, arguments.taken))
    }

    /// The instructions that take a coordinate. Those that sample say in their names what else they take.
    fn located_access(
        &mut self,
        op: Op,
        name: &str,
        access: &mut ImageAccess,
        arguments: &mut Arguments<'_>,
    ) -> Decoded<ImageAction> {
        let mut coordinate = self.take(arguments)?;
        let mut reference = name.contains("Dref").then(|| self.take(arguments)).transpose()?;
        let axes = axes(access.image.dim) as u32;
        if name.contains("Proj") {
            let divisor = coordinate.component(axes);
            coordinate = self.out.op(Op::FDiv, &[coordinate.part(0, axes), divisor]);
            reference = reference.map(|reference| self.out.op(Op::FDiv, &[reference, divisor]));
        }
        if name.ends_with("ImplicitLod") || op == Op::ImageQueryLod {
            access.gradients =
                Some([false, true].map(|vertical| self.out.derivative(coordinate.part(0, axes), vertical, true).span));
        }
        (access.coordinate, access.reference) = (Some(coordinate.span), reference.map(|reference| reference.span));
        Ok(match op {
            Op::ImageQueryLod => ImageAction::Lod,
            Op::ImageFetch | Op::ImageRead | Op::ImageSparseFetch | Op::ImageSparseRead => ImageAction::Fetch,
            Op::ImageGather | Op::ImageSparseGather => ImageAction::Gather { channel: self.take(arguments)?.span },
            Op::ImageDrefGather | Op::ImageSparseDrefGather => {
                ImageAction::Gather { channel: self.out.constant(Scalar::U32, 0).span }
            }
            Op::FragmentFetchAMD | Op::ImageTexelPointer => {
                access.sample = Some(self.take(arguments)?.span);
                if op == Op::FragmentFetchAMD { ImageAction::Fetch } else { ImageAction::TexelPointer }
            }
            Op::ImageWrite => {
                let texel = self.value(*arguments.rest.next().ok_or(Fault::Malformed)?)?;
                access.scalar = texel.scalar;
                ImageAction::Write { texel: texel.span }
            }
            _ if name.ends_with("plicitLod") => ImageAction::Sample,
            _ => return Err(Fault::Unsupported),
        })
    }

    fn image_operands(&mut self, access: &mut ImageAccess, arguments: &mut Arguments<'_>) -> Decoded<()> {
        let mask = ImageOperands::from_bits_truncate(arguments.rest.next().copied().unwrap_or(0));
        for flag in mask.iter() {
            let field = match flag {
                ImageOperands::GRAD => {
                    access.gradients = Some([self.take(arguments)?.span, self.take(arguments)?.span]);
                    continue;
                }
                ImageOperands::MAKE_TEXEL_AVAILABLE | ImageOperands::MAKE_TEXEL_VISIBLE => &mut None,
                ImageOperands::BIAS | ImageOperands::LOD => &mut access.lod,
                ImageOperands::CONST_OFFSET
                | ImageOperands::OFFSET
                | ImageOperands::CONST_OFFSETS
                | ImageOperands::OFFSETS => &mut access.offset,
                ImageOperands::SAMPLE => &mut access.sample,
                ImageOperands::MIN_LOD => &mut access.min_lod,
                _ => continue,
            };
            *field = Some(self.take(arguments)?.span);
        }
        Ok(())
    }
}
