//! `debugPrintfEXT` and `abortEXT`, which take a format string and then anything.

use spirv::{Capability, Decoration, Op};
use triptych_glsl::hir::{Expr, ExprId, ExprKind};
use triptych_glsl::types::layout::round_up;
use triptych_glsl::types::{Packing, Scalar, Ty};

use crate::builder::{Id, string_words};
use crate::emit::Emitter;
use crate::emit::expression::Values;

// These are newer than the `spirv` crate.
const ABORT_CAPABILITY: u32 = 5120;
const OP_ABORT: u32 = 5121;
const UTF_ENCODED: u32 = 5145;
const CONSTANT_DATA_CAPABILITY: u32 = 5146;
const OP_CONSTANT_DATA: u32 = 5147;

const DEBUG_PRINTF: u32 = 1;

impl Emitter<'_> {
    pub(super) fn debug_printf(&mut self, call: &Expr, arguments: &[ExprId]) -> Id {
        let operands: Values = arguments.iter().map(|&argument| self.builtin_argument(call, argument)).collect();
        let void = self.module.void_type();
        self.module.extend("SPV_KHR_non_semantic_info");
        let set = self.module.instruction_set("NonSemantic.DebugPrintf");
        self.module.extended(set, DEBUG_PRINTF, void, &operands)
    }

    /// The message is a struct of the text and the values, and a second struct gives its layout.
    pub(super) fn abort(&mut self, arguments: &[ExprId]) -> Id {
        [ABORT_CAPABILITY, CONSTANT_DATA_CAPABILITY].into_iter().for_each(|number| self.module.require_number(number));
        ["SPV_KHR_abort", "SPV_KHR_constant_data"].into_iter().for_each(|extension| self.module.extend(extension));
        self.module.require(Capability::Int8);
        let (text, arguments) =
            match arguments.split_first().map(|(&first, rest)| (self.program.exprs[first].kind, rest)) {
                Some((ExprKind::String(index), rest)) => (self.program.strings[index as usize].as_str(), rest),
                _ => ("", arguments),
            };
        let words: Vec<u32> = string_words(text).collect();
        let bytes = 4 * words.len() as u32;
        let array = [self.ty(Ty::scalar(Scalar::I8)), self.module.uint(bytes)];
        let (plain, laid_out) =
            (self.module.share(Op::TypeArray, 0, &array), self.module.declare(Op::TypeArray, 0, &array));
        self.module.describe_type(laid_out);
        self.module.decorate_with(laid_out, Decoration::ArrayStride, 1);
        [plain, laid_out].into_iter().for_each(|ty| self.module.annotate(ty, None, UTF_ENCODED, None));

        let mut parts = Values::from_slice(&[self.module.declare_opcode(OP_CONSTANT_DATA, plain, &words)]);
        parts.extend(self.values(arguments));
        let mut members: Values = parts.iter().map(|&part| self.module.type_of(part)).collect();
        let message = self.module.declare(Op::TypeStruct, 0, &members);
        self.module.name(message, "abortMessageValueType");
        members[0] = laid_out;
        let layout = self.module.declare(Op::TypeStruct, 0, &members);
        self.module.name(layout, "abortMessageLoadType");
        self.module.annotate(layout, Some(0), Decoration::Offset as u32, Some(0));
        let mut end = bytes;
        for (member, &argument) in (1..).zip(arguments) {
            let extent = self.program.types.extent(self.program.ty(argument), Packing::Scalar, None);
            let offset = round_up(end, extent.alignment);
            self.module.annotate(layout, Some(member), Decoration::Offset as u32, Some(offset));
            end = offset.saturating_add(extent.size);
        }
        let message = self.module.construct(message, &parts);
        self.leave(OP_ABORT, &[layout, message]);
        0
    }
}
