//! NVIDIA's footprints and QCOM's filters.

use spirv::{Capability, Decoration, ImageOperands as Operands, Op};
use triptych_glsl::hir::{ExprId, ExprKind};

use super::Call;
use super::image::Extras;
use crate::builder::Id;
use crate::emit::Emitter;
use crate::emit::expression::Values;
use crate::emit::place::Place;

impl Emitter<'_> {
    /// The instruction gives a struct, whose first member is the result and whose others go to the `out` argument.
    pub(super) fn footprint(&mut self, given: Operands, ty: Id, operands: &[Id]) -> Id {
        let (mut extras, mut rest) = (Extras::default(), &operands[2..]);
        extras.add(Operands::BIAS, given.contains(Operands::BIAS).then(|| operands[operands.len() - 1]));
        for (operand, count) in [(Operands::LOD, 1), (Operands::GRAD, 2), (Operands::MIN_LOD, 1)] {
            let ids = rest.split_off(..if given.contains(operand) { count } else { 0 }).unwrap_or_default();
            extras.add(operand, ids.iter().copied());
        }
        if given.contains(Operands::MIN_LOD) {
            self.module.require(Capability::MinLod);
        }
        let &[granularity, is_coarse, output, ..] = rest else { return 0 };
        let members: Values = [ty].iter().chain(self.module.operands(self.module.pointee(output))).copied().collect();
        let whole = self.module.struct_type(&members);
        self.module.name(whole, "ResType");
        let operands = extras.after(&[operands[0], operands[1], granularity, is_coarse]);
        let result = self.module.image_op(Op::ImageSampleFootprintNV, whole, &operands);
        for index in 1..members.len() as u32 {
            let mut member = Place::pointer(output);
            member.indices.push(self.module.int(index - 1));
            let (value, pointer) = (self.module.extract(result, &[index]), self.pointer(&mut member));
            self.module.store(pointer, value);
        }
        self.module.extract(result, &[0])
    }

    pub(super) fn filter(&mut self, op: Op, ty: Id, call: &Call<'_>) -> Id {
        match op {
            Op::ImageBoxFilterQCOM => {}
            Op::ImageSampleWeightedQCOM => self.dedicate(call.arguments[2], 0, Decoration::WeightTextureQCOM),
            _ => {
                for image in [call.arguments[0], call.arguments[2]] {
                    self.dedicate(image, 0, Decoration::BlockMatchTextureQCOM);
                    if matches!(op, Op::ImageBlockMatchWindowSADQCOM | Op::ImageBlockMatchWindowSSDQCOM) {
                        self.dedicate(image, 1, Decoration::BlockMatchSamplerQCOM);
                    }
                }
            }
        }
        self.module.op(op, ty, &call.operands)
    }

    /// Decorates the variable of a combined image, or of one of the two parts that it is made from.
    fn dedicate(&mut self, image: ExprId, part: usize, decoration: Decoration) {
        let image = match self.program.exprs[image].kind {
            ExprKind::Construct(parts) => self.program.expr_lists[parts].get(part).copied().unwrap_or(image),
            _ => image,
        };
        if let Some(variable) = self.program.root(image) {
            let id = self.variable(variable);
            self.module.decorate(id, decoration);
        }
    }
}
