//! Rewrites nothing, but refuses recursion, and a shader that is too large once its calls are inlined. Drivers inline
//! everything, so forty functions that each call the one before twice would hang one with no loop to cut short.

use rustc_hash::FxHashMap;
use triptych_spirv::{Id, Op};

use crate::error::{Error, Result};
use crate::ir::{Function, Instruction, Module};

const MAX_INLINED_INSTRUCTIONS: u64 = 1 << 23;
const MAX_DEPTH: usize = 256;

pub fn run(module: &Module) -> Result<()> {
    let functions = module.functions.iter().map(|function| (function.id, function)).collect();
    let mut inliner = Inliner { functions, sizes: FxHashMap::default(), callers: Vec::new() };
    module.functions.iter().try_for_each(|function| inliner.size(function).map(drop))
}

struct Inliner<'m> {
    functions: FxHashMap<Id, &'m Function>,
    sizes: FxHashMap<Id, u64>,
    callers: Vec<Id>,
}

impl Inliner<'_> {
    fn size(&mut self, function: &Function) -> Result<u64> {
        if let Some(size) = self.sizes.get(&function.id) {
            return Ok(*size);
        }
        self.callers.push(function.id);
        let mut size = 0;
        for instruction in function.instructions() {
            size += if instruction.op == Op::FunctionCall { self.size_of_call(instruction)? } else { 1 };
            if size > MAX_INLINED_INSTRUCTIONS {
                return Err(Error::lacks("room for this shader once its calls are inlined").at(instruction));
            }
        }
        self.callers.pop();
        self.sizes.insert(function.id, size);
        Ok(size)
    }

    fn size_of_call(&mut self, call: &Instruction) -> Result<u64> {
        let error = match self.functions.get(&call.arg(0)) {
            None => Error::invalid("it calls what is not a function"),
            Some(callee) if self.callers.contains(&callee.id) => Error::invalid("a function calls itself"),
            Some(_) if self.callers.len() > MAX_DEPTH => Error::lacks("room for calls that are nested this deeply"),
            Some(callee) => return self.size(callee),
        };
        Err(error.at(call))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;

    #[test]
    fn calls_that_double_at_each_level_are_refused_where_they_grow_too_large() {
        let doubling = |levels: u32| {
            let level = |n| format!("float f{}(float x) {{ return f{n}(f{n}(x)); }}\n", n + 1);
            let levels_text: String = (0..levels).map(level).collect();
            let main = format!("void main() {{ color.x = f{levels}(uv.x); }}");
            Fixture::glsl(&format!("float f0(float x) {{ return sin(x); }}\n{levels_text}{main}"))
        };
        doubling(10).lowered();
        let message = "WebGPU lacks room for this shader once its calls are inlined.";
        assert_eq!(doubling(40).error(), (message.into(), "FunctionCall"));
    }
}
