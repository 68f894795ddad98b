//! Entry points: their modes, the variables that they take and give, and what their stages allow.

mod built_ins;
mod locations;
mod modes;
mod stages;

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Function, Instruction, Result};
use triptych_spirv::{AddressingModel, Capability, ExecutionMode, ExecutionModel, MemoryModel, Op, StorageClass};

use crate::Report;
use crate::declarations::variables::{self, is_variable};
use crate::subject::Subject;

/// The model, the function and the name come before the variables.
const FIRST_VARIABLE: usize = 3;

pub struct EntryPoint<'a> {
    subject: &'a Subject<'a>,
    instruction: &'a Instruction,
    model: ExecutionModel,
    /// Its own function, and all that it can call.
    functions: Vec<&'a Function>,
    modes: Vec<(ExecutionMode, &'a Instruction)>,
    /// The variables that it lists.
    listed: Vec<&'a Instruction>,
    /// The global variables that its functions name.
    used: Vec<&'a Instruction>,
}

pub fn check(subject: &Subject<'_>, report: &mut Report) {
    let preamble = &subject.module.preamble;
    if preamble.entry_points.is_empty() && !subject.has(Capability::Linkage) && !subject.has(Capability::GraphARM) {
        report.add(None, "the module has no EntryPoint");
    }
    for model in preamble.memory_model.iter().filter(|each| each.op == Op::MemoryModel) {
        report.note(check_memory_model(subject, model));
    }
    modes::check_targets(subject, report);
    built_ins::check_types(subject, report);
    locations::check_components(subject, report);

    let mut names = FxHashSet::default();
    for instruction in &preamble.entry_points {
        if !names.insert((instruction.operands.first(), instruction.operands.get(2))) {
            report.add(instruction.origin, "another entry point has the same stage and name");
        }
        match EntryPoint::new(subject, instruction) {
            Ok(entry_point) => entry_point.check(report),
            Err(error) => report.note(Err(error)),
        }
    }
}

fn check_memory_model(subject: &Subject<'_>, instruction: &Instruction) -> Result<()> {
    let is_vulkans = instruction.enumerant(1) == Ok(MemoryModel::Vulkan);
    ensure!(
        instruction,
        is_vulkans || !subject.has(Capability::VulkanMemoryModel),
        "the capability VulkanMemoryModel needs the memory model Vulkan"
    );
    let is_allowed =
        matches!(instruction.enumerant(0)?, AddressingModel::Logical | AddressingModel::PhysicalStorageBuffer64);
    ensure!(
        instruction,
        is_allowed || !subject.is_vulkan(),
        "Vulkan has the addressing models Logical and PhysicalStorageBuffer64"
    );
    Ok(())
}

impl<'a> EntryPoint<'a> {
    fn new(subject: &'a Subject<'a>, instruction: &'a Instruction) -> Result<EntryPoint<'a>> {
        let id = instruction.id(1)?;
        let function = subject.function(id).ok_or_else(|| instruction.error(format!("id {id} is no function")))?;
        let is_plain = subject.is(function.result_type, Op::TypeVoid) && function.parameters.is_empty();
        ensure!(
            instruction,
            is_plain || subject.has(Capability::Kernel),
            "an entry point takes no parameters and returns nothing"
        );

        let mut listed = Vec::new();
        for id in instruction.ids_from(FIRST_VARIABLE)? {
            let variable = subject.definition(id).filter(|it| is_variable(it) && subject.place(it).function.is_none());
            listed.push(
                variable.ok_or_else(|| instruction.error(format!("id {id} is listed, and is no global variable")))?,
            );
        }
        let functions = called(subject, function)?;
        let mut met = FxHashSet::default();
        let named = functions.iter().flat_map(|function| function.instructions()).flat_map(Instruction::operand_ids);
        let globals = named.filter_map(|id| subject.module.global(id)).filter(|global| is_variable(global));
        let used = globals.filter(|variable| met.insert(variable.result)).collect();
        let own_modes = subject.module.preamble.execution_modes.iter().filter(|mode| mode.id(0) == Ok(id));
        let modes = own_modes.filter_map(|mode| Some((mode.enumerant(1).ok()?, mode))).collect();
        Ok(EntryPoint { subject, instruction, model: instruction.enumerant(0)?, functions, modes, listed, used })
    }

    fn check(&self, report: &mut Report) {
        report.note(self.check_list());
        modes::check(self, report);
        stages::check(self, report);
        if self.subject.is_vulkan() {
            report.note(self.check_singles());
            locations::check(self, report);
            built_ins::check(self, report);
        }
    }

    fn has_mode(&self, mode: ExecutionMode) -> bool {
        self.modes.iter().any(|each| each.0 == mode)
    }

    fn check_list(&self) -> Result<()> {
        let lists_all = self.subject.version() >= 4;
        let belongs = |variable: &Instruction| {
            lists_all || matches!(storage(variable), Some(StorageClass::Input | StorageClass::Output))
        };
        let mut listed = FxHashSet::default();
        for variable in &self.listed {
            let id = variable.result_id()?;
            ensure!(
                self.instruction,
                belongs(variable),
                "before SPIR-V 1.4 only inputs and outputs are listed, and id {id} is neither"
            );
            ensure!(self.instruction, listed.insert(id) || !lists_all, "id {id} is listed twice");
        }
        for variable in self.used.iter().filter(|variable| belongs(variable)) {
            let id = variable.result_id()?;
            ensure!(
                self.instruction,
                listed.contains(&id),
                "this entry point uses the variable {id}, and must list it"
            );
        }
        Ok(())
    }

    /// The storage classes of which an entry point has at most one variable.
    fn check_singles(&self) -> Result<()> {
        use StorageClass::*;
        let variables = if self.subject.version() >= 4 { &self.listed } else { &self.used };
        for class in
            [PushConstant, IncomingRayPayloadKHR, HitAttributeKHR, IncomingCallableDataKHR, TaskPayloadWorkgroupEXT]
        {
            let count = variables.iter().filter(|variable| storage(variable) == Some(class)).count();
            let may_repeat = class == PushConstant && self.subject.has(Capability::PushConstantBanksNV);
            ensure!(self.instruction, count <= 1 || may_repeat, "an entry point has at most one variable in {class:?}");
        }
        Ok(())
    }

    /// The inputs and outputs that it lists, each once.
    fn stage_variables(&self) -> impl Iterator<Item = (&'a Instruction, StorageClass, crate::ty::Ty<'a>)> {
        let mut met = FxHashSet::default();
        let distinct = self.listed.iter().filter(move |variable| met.insert(variable.result));
        distinct.filter_map(|variable| {
            let (storage, ty) = variables::contents(self.subject, variable)?;
            matches!(storage, StorageClass::Input | StorageClass::Output).then_some((*variable, storage, ty))
        })
    }
}

fn storage(variable: &Instruction) -> Option<StorageClass> {
    variable.operands.first()?.enumerant()
}

/// The function and all that it can call. Fails at a recursive call.
fn called<'a>(subject: &'a Subject<'a>, root: &'a Function) -> Result<Vec<&'a Function>> {
    let mut functions = vec![root];
    let mut has_returned = FxHashMap::from_iter([(root.id, false)]);
    let mut open = vec![(root.id, root.instructions())];
    while let Some((caller, instructions)) = open.last_mut() {
        let Some((call, callee)) = instructions.find_map(|each| Some((each, subject.function(each.callee()?)?))) else {
            has_returned.insert(*caller, true);
            open.pop();
            continue;
        };
        match has_returned.get(&callee.id) {
            Some(has_returned) => {
                ensure!(call, *has_returned || !subject.is_vulkan(), "this call is recursive");
            }
            None => {
                has_returned.insert(callee.id, false);
                functions.push(callee);
                open.push((callee.id, callee.instructions()));
            }
        }
    }
    Ok(functions)
}
