//! An `OpSampledImage` must be in the block that uses it, so it is repeated if another argument branched meanwhile.

use spirv::Op;

use super::{BlockId, Builder, Home, Id};

#[derive(Default)]
pub(super) struct SampledImages {
    /// Those not yet used, each with its image and sampler.
    pending: Vec<(Id, [Id; 2])>,
    /// Where in its block each repeat starts. Repeats get their ids last of all.
    repeats: Vec<(BlockId, u32)>,
}

impl Builder {
    pub fn sampled_image(&mut self, ty: Id, parts: [Id; 2]) -> Id {
        if self.op_of(ty) != Op::TypeSampledImage {
            return parts[0];
        }
        let id = self.op(Op::SampledImage, ty, &parts);
        self.sampled_images.pending.push((id, parts));
        id
    }

    /// An instruction whose first operand is an image, with or without a sampler.
    pub fn image_op(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        if let Some((id, parts)) = self.sampled_images.pending.pop_if(|pending| pending.0 == operands[0])
            && !matches!(self.definitions[id as usize].home, Home::Block(block) if block == self.block)
        {
            self.write(Op::SampledImage, &[self.type_of(id), id], &parts);
            let end = self.code.mark().word - self.blocks[self.block.0 as usize].code.start.word;
            self.sampled_images.repeats.push((self.block, end - REPEAT_WORDS));
        }
        self.op_with(op, ty, operands, operands.len().min(2))
    }

    pub(super) fn number_repeated_images(&mut self) {
        for (block, offset) in std::mem::take(&mut self.sampled_images.repeats) {
            let (id, start) = (self.fresh_id(), self.blocks[block.0 as usize].code.start.word + offset);
            // The repeat's result, and the first operand of the instruction after it.
            for word in [start + 2, start + REPEAT_WORDS + 3] {
                self.code.words[word as usize] = id;
            }
        }
    }
}

const REPEAT_WORDS: u32 = 5;
