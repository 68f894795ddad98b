//! Optimises a module without changing a defined result. It knows no GLSL and no GPU.
//!
//! Functions are taken callees first. Each has its calls inlined, and then goes through [`passes::simplify`].

mod context;
mod effect;
mod evaluate;
mod locals;
mod module;
mod passes;
mod shape;
mod substitution;

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Function, Id, Module, Result};
use triptych_spirv::Capability;
use triptych_validate::Environment;

pub use triptych_ir::Error;

use context::Context;

pub struct Optimised {
    pub words: Vec<u32>,
    /// For each instruction, the index of the one in the input that it is or stands for.
    pub origins: Vec<Option<u32>>,
}

/// Fails unless the module is a shader that keeps the rules of SPIR-V. Those of its client do not matter here.
pub fn optimise(words: &[u32]) -> Result<Optimised> {
    let mut context = Context::new(read(words)?);
    optimise_functions(&mut context)?;
    let mut module = context.finish();
    module::unused::remove(&mut module);
    Ok(Optimised { words: module.to_words()?, origins: module.origins() })
}

/// As [`optimise`], but it also keeps what the interpreter does where SPIR-V leaves the result open: a variable starts
/// from zero at each call, and a loop that has no effect may still never end. Every global stays.
pub fn optimise_for_interpreter(words: &[u32], entry_point: Id) -> Result<Module> {
    let mut context = Context::new(read(words)?);
    context.keeps_loops = true;
    module::zero::zero_variables(&mut context, entry_point);
    optimise_functions(&mut context)?;
    Ok(context.finish())
}

fn read(words: &[u32]) -> Result<Module> {
    let report = triptych_validate::validate(words, Some(Environment::Spirv { spirv: 6 }));
    if let Some(fault) = report.faults.into_iter().next() {
        return Err(Error {
            origin: fault.instruction,
            message: format!("the module is not valid: {}", fault.message),
        });
    }
    let mut module = Module::read(words)?;
    if module.preamble.capabilities.iter().any(|declared| declared.enumerant(0) == Ok(Capability::Kernel)) {
        return Err(Error::new("only a shader can be optimised, and this is an OpenCL kernel"));
    }
    module::debug::drop_debug_information(&mut module);
    Ok(module)
}

fn optimise_functions(context: &mut Context) -> Result<()> {
    let entry_points: FxHashSet<Id> =
        context.module.preamble.entry_points.iter().filter_map(|each| each.id(1).ok()).collect();
    let listed = Vec::from_iter(context.module.functions.iter().map(|function| function.id));
    let order = module::calls::callees_first(&context.module);
    let mut waiting: FxHashMap<Id, Function> = context.module.functions.drain(..).map(|it| (it.id, it)).collect();

    let mut finished = FxHashMap::default();
    for mut function in order.iter().filter_map(|id| waiting.remove(id)) {
        module::debug::spread_lines(&mut function);
        if passes::can_handle(&function)? {
            passes::prune::run(&mut function)?;
            let is_entry_point = entry_points.contains(&function.id);
            if !is_entry_point {
                passes::returns::run(context, &mut function)?;
            }
            passes::inline::run(context, &mut function, &finished)?;
            if is_entry_point {
                passes::localise::run(context, &mut function, &listed);
            }
            passes::simplify(context, &mut function)?;
        }
        finished.insert(function.id, function);
    }

    context.module.functions =
        listed.iter().filter_map(|id| finished.remove(id).or_else(|| waiting.remove(id))).collect();
    context.module.functions.iter_mut().for_each(module::debug::gather_lines);
    Ok(())
}
