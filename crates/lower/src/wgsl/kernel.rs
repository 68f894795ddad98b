//! The entry point of a kernel.

use triptych_ir::{Id, Instruction};
use triptych_spirv::{ExecutionMode, Op};

use super::{Wrapper, Writer};
use crate::error::{Error, Result};
use crate::kernel::binding;

const ENTRY_POINT: &str = include_str!("kernel.wgsl");

impl Wrapper {
    pub const KERNEL: Wrapper = Wrapper(|writer, entry, _| writer.kernel_entry_point(entry));
}

impl Writer<'_> {
    fn kernel_entry_point(&mut self, entry: Id) -> Result<()> {
        let is_size =
            |mode: &&Instruction| mode.op == Op::ExecutionMode && mode.enumerant(1) == Ok(ExecutionMode::LocalSize);
        let size = self.module.preamble.execution_modes.iter().find(is_size);
        let size = size.ok_or_else(|| Error::invalid("its groups have no size"))?.literal(2)?;
        for own in [binding::JOB, binding::BUFFERS] {
            self.code = self.code.replace(&format!("@group(0) @binding({own})"), &format!("@group(1) @binding({own})"));
        }
        let text = ENTRY_POINT.replace("$STATUS", &binding::STATUS.to_string()).replace("$SIZE", &size.to_string());
        self.line("");
        self.code += &text.replace("$entry", &self.name(entry));
        Ok(())
    }
}
