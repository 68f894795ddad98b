//! What the recorder knows, as values to show.

use rustc_hash::FxHashMap;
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
    /// The site of each instruction.
    sites: FxHashMap<u32, usize>,
}

impl Recorder<'_> {
    pub fn snapshot(&self, machine: &Machine<'_>) -> Snapshot {
        let sites = self.shader.code.sites.iter().enumerate().map(|(index, site)| (site.instruction, index)).collect();
        let reader = Reader { recorder: self, machine, printer: Printer::new(self.shader), sites };
        Snapshot {
            executed: reader.executed(),
            scopes: reader.functions().chain(reader.globals()).collect(),
            instruction: self.shader.code.sites.get(self.latest_site).map(|site| site.instruction),
        }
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

    /// The sites at which the running functions stand, the outermost first.
    fn stack(&self) -> Vec<usize> {
        let Recorder { calls, latest_site, shader, .. } = self.recorder;
        let latest = Some(*latest_site).filter(|site| *site < shader.code.sites.len() && calls.last() != Some(site));
        calls.iter().copied().chain(latest).collect()
    }

    /// Whether a site's latest value is not left over from an earlier call of a function that is running again.
    fn is_current(&self, site: usize) -> bool {
        let Recorder { calls, records, shader, .. } = self.recorder;
        let function = shader.code.sites[site].function;
        // The site after a call's is that of its result.
        let awaits_result = calls.iter().any(|call| call + 1 == site);
        let mut entered = calls.iter().zip(self.stack().into_iter().skip(1));
        let call = entered.find(|(_, inside)| shader.code.sites[*inside].function == function);
        !awaits_result && call.is_none_or(|(call, _)| records[site].finished_at > records[*call].finished_at)
    }

    /// A variable holds what an earlier call left there until its declaration has run again.
    fn is_declared(&self, variable: &Variable) -> bool {
        self.sites.get(&variable.instruction).is_none_or(|site| self.is_current(*site))
    }

    fn executed(&self) -> Vec<Executed> {
        let code = &self.recorder.shader.code;
        let mut executed = Vec::new();
        for (index, (site, record)) in code.sites.iter().zip(&self.recorder.records).enumerate() {
            let shown = site.shown.filter(|_| self.is_current(index));
            let value = shown.and_then(|(_, ty)| self.printer.value(ty, &record.latest));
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
                executed[at].value = self.variable(variable).filter(|_| self.is_declared(variable));
            }
        }
        executed
    }

    fn functions(&self) -> impl Iterator<Item = Scope> {
        self.stack().into_iter().rev().map(|site| {
            let site = &self.recorder.shader.code.sites[site];
            let index = site.function;
            let function = &self.recorder.shader.code.functions[index as usize];
            let locals = function.locals.iter().filter(|local| local.name != ARGUMENT_COPY);
            let is_stripped = function.locals.iter().all(|local| local.name.is_empty());
            let locals = locals.filter(|local| is_stripped || !local.name.is_empty());
            let name = function.name.split('(').next().filter(|name| !name.is_empty()).unwrap_or("function");
            let name = match self.machine.tile.sample.filter(|_| index == 0) {
                Some(sample) => format!("{name}(), sample {sample}"),
                None => format!("{name}()"),
            };
            let set = locals.filter(|local| self.is_declared(local));
            let set = set.filter_map(|local| Some((local.instruction, (name_of(local), self.variable(local)?))));
            let (declarations, variables) = set.unzip();
            Scope { name, variables, declarations, instruction: Some(site.instruction) }
        })
    }

    fn globals(&self) -> impl Iterator<Item = Scope> {
        let shader = self.recorder.shader;
        let scope = |(name, classes): (&str, &[Class])| {
            let declared = shader.reflection.variables.iter().filter(|variable| classes.contains(&variable.class));
            let globals = declared.filter_map(|variable| shader.code.global(variable.id));
            Scope {
                name: name.into(),
                variables: globals.flat_map(|global| self.members(global)).collect(),
                ..Scope::default()
            }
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
