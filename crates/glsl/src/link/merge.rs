//! Makes one program of the units of a stage: what they declare alike becomes one thing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Linker;
use super::interface::{Key, difference, key};
use crate::hir::{Choice, Features, FunctionId, Modes, VariableId};
use crate::name::Name;
use crate::types::{Slot, Ty};

impl Linker<'_> {
    pub(super) fn merge_units(&mut self) {
        for (_, version, modes) in self.program.units.clone() {
            if Some(version.is_es()) != self.program.version.map(|version| version.is_es()) {
                self.error("ESSL and desktop GLSL cannot be linked together");
            }
            self.merge_modes(&modes);
        }
        if self.program.units.len() > 1 {
            if self.program.version.is_some_and(|version| version.is_es()) {
                self.error("in ESSL a stage has only one source");
            }
            self.merge_variables();
            self.merge_functions();
        }
    }

    fn merge_modes(&mut self, unit: &Modes) {
        fn merge<T: Copy + PartialEq>(all: &mut [Option<T>], unit: &[Option<T>]) -> bool {
            let conflicts = all
                .iter_mut()
                .zip(unit)
                .filter_map(|(all, unit)| unit.filter(|&unit| *all.get_or_insert(unit) != unit));
            conflicts.count() == 0
        }
        let all = &mut self.program.modes;
        all.features |= unit.features;
        let has_two_depths = all.features.contains(Features::ANY_DEPTH)
            && all.choice(Choice::Depth).or(unit.choice(Choice::Depth)).is_some();
        if has_two_depths
            || !(merge(&mut all.choices, &unit.choices)
                & merge(&mut all.counts, &unit.counts)
                & merge(&mut all.xfb_strides, &unit.xfb_strides))
        {
            self.error("its sources have layouts that contradict one another");
        }
    }

    fn merge_variables(&mut self) {
        let globals: FxHashSet<VariableId> = self.program.globals.iter().copied().collect();
        let shared =
            self.program.variables.iter().filter(|(id, variable)| variable.is_built_in || globals.contains(id));
        let mut first: FxHashMap<Key, VariableId> = FxHashMap::default();
        for variable in shared.map(|(id, _)| id).collect::<Vec<_>>() {
            let earlier = *first.entry(key(self.program, variable)).or_insert(variable);
            if earlier != variable {
                self.merge_variable(earlier, variable);
            }
        }
        let (program, mut seen) = (&mut *self.program, FxHashSet::default());
        program.globals = program
            .globals
            .iter()
            .map(|&global| program.merged_variable(global))
            .filter(|&global| seen.insert(global))
            .collect();
    }

    fn merge_variable(&mut self, earlier: VariableId, later: VariableId) {
        self.merge_sizes(self.program.variables[earlier].ty, self.program.variables[later].ty);
        let repeated = self.program.variables[later].clone();
        self.program.variables[later].merged_into = Some(earlier);
        let kept = &mut self.program.variables[earlier];
        kept.is_used |= repeated.is_used;
        kept.value = kept.value.or(repeated.value);
        for slot in [Slot::Binding, Slot::Location] {
            if let (None, Some(number)) = (kept.qualifiers.layout.get(slot), repeated.qualifiers.layout.get(slot)) {
                kept.qualifiers.layout.set(slot, number);
            }
        }
        if let Some(what) =
            difference((self.program, earlier), (self.program, later), None).filter(|_| !repeated.is_built_in)
        {
            let name = self.names.text(key(self.program, later).0);
            self.error_at(later, format!("another source declares '{name}' with {what}"));
        }
    }

    /// An array without a size in one unit takes it from the other, or the larger index of the two.
    fn merge_sizes(&mut self, a: Ty, b: Ty) {
        let types = &mut self.program.types;
        let size = types.length(a).or(types.length(b));
        let used = [a, b].map(|ty| types.open_slot(ty).map_or(0, |slot| slot.used)).into_iter().max().unwrap_or(0);
        for ty in [a, b] {
            if let Some(slot) = types.open_slot(ty) {
                (slot.size, slot.used) = (slot.size.or(size.map(|size| size.max(used))), used);
            }
        }
        if types.is_block(a) && types.is_block(b) {
            let (a, b) = (types.members(types.base(a)), types.members(types.base(b)));
            let pairs: Vec<(Ty, Ty)> =
                a.iter().filter_map(|a| Some((a.ty, b.iter().find(|b| b.name == a.name)?.ty))).collect();
            pairs.into_iter().for_each(|(a, b)| self.merge_sizes(a, b));
        }
    }

    fn merge_functions(&mut self) {
        let mut defined: FxHashMap<Name, Vec<FunctionId>> = FxHashMap::default();
        for &function in &self.program.definitions {
            defined.entry(self.program.functions[function].name).or_default().push(function);
        }
        for id in self.program.functions.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            let (program, function) = (&*self.program, &self.program.functions[id]);
            let takes_the_same = |&other: &FunctionId| {
                let others = &program.functions[other].parameters;
                others.len() == function.parameters.len()
                    && others
                        .iter()
                        .zip(&function.parameters)
                        .all(|(&a, &b)| program.same_type(program.variables[a].ty, program.variables[b].ty))
            };
            let definition =
                defined.get(&function.name).and_then(|overloads| overloads.iter().copied().find(takes_the_same));
            let Some(definition) = definition.filter(|&definition| definition != id) else { continue };
            let modes = |function: &crate::hir::Function| {
                function
                    .parameters
                    .iter()
                    .map(|&parameter| program.variables[parameter].storage().copies_out())
                    .collect::<Vec<_>>()
            };
            let other = &program.functions[definition];
            let fault = match () {
                _ if function.body.is_some() => Some("also has a body in"),
                _ if !program.same_type(function.result, other.result) || modes(function) != modes(other) => {
                    Some("has another result or other qualifiers in")
                }
                _ => None,
            };
            if let Some(fault) = fault {
                let message = format!("'{}' {fault} another source", self.names.text(function.name));
                self.diagnostics[usize::from(function.unit.0)].error(function.span, message);
            }
            self.program.functions[id].merged_into = Some(definition);
        }
    }
}
