//! What the recorder knows, as values to show.

use triptych_ir::Id;
use triptych_ir::reflect::{Class, Type};
use triptych_spirv::StorageClass;

use super::recorder::Recorder;
use super::value::{MAX_SHOWN, Printer, Value};
use super::{Executed, Scope, Snapshot};
use crate::code::{BUFFER, Variable};
use crate::machine::Machine;
use crate::shape::Shape;

/// The groups in which global variables are shown.
const GLOBAL_SCOPES: [(&str, &[Class]); 4] = [
    ("Globals", &[Class::Private]),
    ("Outputs", &[Class::Output]),
    ("Inputs", &[Class::Input]),
    (
        "Uniforms",
        &[Class::Uniform, Class::UniformBlock, Class::PushConstant, Class::StorageBuffer, Class::AtomicCounter],
    ),
];

/// glslang's name for the copy of an argument.
const ARGUMENT_COPY: &str = "param";

struct Reader<'a> {
    recorder: &'a Recorder<'a>,
    machine: &'a Machine<'a>,
    printer: Printer<'a>,
}

impl Recorder<'_> {
    pub fn snapshot(&self, machine: &Machine<'_>) -> Snapshot {
        let reader = Reader { recorder: self, machine, printer: Printer::new(self.shader) };
        Snapshot { executed: reader.executed(), scopes: reader.functions().chain(reader.globals()).collect() }
    }
}

impl Reader<'_> {
    /// `None` if no part of it was ever set.
    fn read(&self, address: u64, ty: Id) -> Option<Value> {
        let Recorder { shader, lane, unset, .. } = self.recorder;
        let scalar = |at: u64| (at >= BUFFER || unset.is_set(at as usize)).then(|| self.machine.load(at, *lane));
        let len = Shape::Typed(ty).len(&shader.reflection);
        let mut scalars = (0..len).map(|at| scalar(address.wrapping_add(at)));
        let first: Vec<_> = scalars.by_ref().take(MAX_SHOWN).collect();
        let is_set = first.iter().copied().chain(scalars.take(1 << 16)).any(|scalar| scalar.is_some());
        is_set.then(|| self.printer.value(ty, &first))?
    }

    /// A parameter that is a pointer stands for what it points to.
    fn variable(&self, variable: &Variable) -> Option<Value> {
        match *self.recorder.shader.reflection.ty(variable.ty) {
            Type::Pointer { pointee, storage } if storage != StorageClass::PhysicalStorageBuffer => {
                self.read(self.machine.load(variable.address, self.recorder.lane), pointee)
            }
            _ => self.read(variable.address, variable.ty),
        }
    }

    fn executed(&self) -> Vec<Executed> {
        let code = &self.recorder.shader.code;
        let mut executed = Vec::new();
        for (site, record) in code.sites.iter().zip(&self.recorder.records) {
            let value = site.shown.and_then(|(_, ty)| self.printer.value(ty, &record.latest));
            match executed.last_mut() {
                // A call has two sites, and the second has its value.
                Some(Executed { instruction, value: result, .. }) if *instruction == site.instruction => {
                    *result = value
                }
                _ if record.times > 0 => {
                    executed.push(Executed { instruction: site.instruction, times: record.times, value })
                }
                _ => {}
            }
        }
        executed.extend(code.globals.iter().map(|global| Executed {
            instruction: global.instruction,
            times: 1,
            value: None,
        }));
        for function in &code.functions {
            let label = code.operations[code.blocks[function.entry as usize].operations.start].completes;
            let times = label.map_or(0, |site| self.recorder.records[site as usize].times);
            executed.extend(function.bounds.into_iter().filter(|_| times > 0).map(|instruction| Executed {
                instruction,
                times,
                value: None,
            }));
        }
        executed.sort_by_key(|each| each.instruction);
        for variable in code.functions.iter().flat_map(|function| &function.locals).chain(&code.globals) {
            if let Ok(at) = executed.binary_search_by_key(&variable.instruction, |each| each.instruction) {
                executed[at].value = self.variable(variable);
            }
        }
        executed
    }

    fn functions(&self) -> impl Iterator<Item = Scope> {
        let mut stack = [&self.recorder.callers[..], &[self.recorder.function]].concat();
        // The step of a call is still in the caller.
        stack.dedup();
        stack.into_iter().rev().map(|index| {
            let function = &self.recorder.shader.code.functions[index as usize];
            let locals = function.locals.iter().filter(|local| local.name != ARGUMENT_COPY);
            let is_stripped = function.locals.iter().all(|local| local.name.is_empty());
            let locals = locals.filter(|local| is_stripped || !local.name.is_empty());
            let name = function.name.split('(').next().filter(|name| !name.is_empty()).unwrap_or("function");
            let name = match self.machine.tile.sample.filter(|_| index == 0) {
                Some(sample) => format!("{name}(), sample {sample}"),
                None => format!("{name}()"),
            };
            Scope {
                name,
                variables: locals.filter_map(|local| Some((name_of(local), self.variable(local)?))).collect(),
            }
        })
    }

    fn globals(&self) -> impl Iterator<Item = Scope> {
        let shader = self.recorder.shader;
        let scope = |(name, classes): (&str, &[Class])| {
            let declared = shader.reflection.variables.iter().filter(|variable| classes.contains(&variable.class));
            let globals = declared.filter_map(|variable| shader.code.global(variable.id));
            Scope { name: name.into(), variables: globals.flat_map(|global| self.members(global)).collect() }
        };
        GLOBAL_SCOPES.into_iter().map(scope).filter(|scope| !scope.variables.is_empty())
    }

    /// A block's members, or any other variable whole.
    fn members(&self, variable: &Variable) -> Vec<(String, Value)> {
        let reflection = &self.recorder.shader.reflection;
        let Type::Struct { block: true, members, .. } = reflection.ty(variable.ty) else {
            return self.variable(variable).map(|value| (name_of(variable), value)).into_iter().collect();
        };
        let parts = Shape::Typed(variable.ty).parts(reflection).zip(members).filter_map(|(part, member)| {
            let name = format!("{}{}", variable.name, part.label).trim_start_matches('.').into();
            Some((name, self.read(variable.address.wrapping_add(part.offset), member.ty)?))
        });
        parts.collect()
    }
}

fn name_of(variable: &Variable) -> String {
    if variable.name.is_empty() { format!("%{}", variable.id) } else { variable.name.clone() }
}
