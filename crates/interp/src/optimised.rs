//! The code that pictures are painted with. It gives what the listed code gives, in fewer steps.

use triptych_ir::Reflection;
use triptych_ir::reflect::Class;

use crate::code::Code;
use crate::{Error, Shader, chains, decode};

impl Shader {
    /// It is the listed code if the optimiser refuses the module, or if inlining makes it too large.
    pub(crate) fn painting_code(&self) -> &Code {
        self.optimised.get_or_init(|| self.optimise().ok()).as_ref().unwrap_or(&self.code)
    }

    fn optimise(&self) -> Result<Code, Error> {
        let module = triptych_optimise::optimise_for_interpreter(&self.words, self.reflection.entry_point.function)?;
        let (mut reflection, constants) =
            Reflection::with_constants(&module, &|constant| self.constants.bits(constant.id)?.first().copied())?;
        // So every input and output is where the listed code has it.
        for (variable, listed) in reflection.variables.iter_mut().zip(&self.reflection.variables) {
            variable.used |= listed.used && listed.class != Class::Private;
        }
        let code = decode::decode_untraced(&module, &reflection, &constants)?;
        Ok(chains::link(code, !self.pixels_communicate))
    }
}
