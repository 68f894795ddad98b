//! The graph of calls: the entry point, missing bodies, recursion, and what is never reached.

use rustc_hash::FxHashMap;

use super::Linker;
use crate::config::Switches;
use crate::hir::{FunctionId, Unit};
use crate::tokens::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    Open,
    Done,
}

type Call = (FunctionId, Span, Unit);

impl Linker<'_> {
    pub(super) fn resolve_calls(&mut self, entry_point: &str) {
        if self.config.has(Switches::NO_LINK) {
            for &(unit, initializer) in &self.program.initializers {
                let mut computes = false;
                self.program.visit_exprs(initializer, false, &mut |_| computes = true);
                if !computes {
                    continue;
                }
                let message = "with '--no-link' there is no entry point to initialise this global";
                self.diagnostics[usize::from(unit.0)].error(self.program.stmts[initializer].span, message);
            }
            return self.follow_functions(&self.program.definitions.clone(), true, &mut FxHashMap::default());
        }
        let program = &*self.program;
        let main = program
            .definitions
            .iter()
            .copied()
            .find(|&function| self.names.text(program.functions[function].name) == entry_point);
        self.program.entry_point = main;
        let Some(main) = main else {
            let guard = ["FRAGMENT", "VERTEX"].into_iter().find(|guard| self.names.get(guard).is_some());
            let report = self.error(format_args!("there is no entry point: it needs 'void {entry_point}() {{ … }}'"));
            guard.map(|guard| report.note(format!("if that is behind an '#if', it may need '#define {guard}'")));
            return;
        };
        let mut visits = FxHashMap::default();
        for call in self.program.global_calls.clone() {
            self.follow_calls(call, true, &mut visits);
        }
        self.follow_functions(&[main], true, &mut visits);
        let (reached, unreached): (Vec<_>, Vec<_>) =
            self.program.definitions.iter().partition(|function| visits.contains_key(function));
        let keeps_all = self.config.has(Switches::KEEP_UNCALLED);
        if !keeps_all {
            self.program.definitions = reached;
        }
        // Recursion is an error even where nothing calls it.
        self.follow_functions(&unreached, keeps_all, &mut visits);
    }

    fn follow_functions(
        &mut self,
        roots: &[FunctionId],
        needs_bodies: bool,
        visits: &mut FxHashMap<FunctionId, Visit>,
    ) {
        for &root in roots {
            let function = &self.program.functions[root];
            self.follow_calls((root, function.span, function.unit), needs_bodies, visits);
        }
    }

    /// Depth first, with a stack of its own, since a chain of calls can be as long as the source.
    fn follow_calls(&mut self, root: Call, needs_bodies: bool, visits: &mut FxHashMap<FunctionId, Visit>) {
        let mut open: Vec<(FunctionId, usize)> = Vec::new();
        let mut next = Some(root);
        loop {
            if let Some((callee, span, unit)) = next {
                let callee = self.program.merged_function(callee);
                let function = &self.program.functions[callee];
                let (name, diagnostics) = (self.names.text(function.name), &mut self.diagnostics[usize::from(unit.0)]);
                match visits.get(&callee) {
                    Some(Visit::Open) => {
                        _ = diagnostics
                            .error(span, format!("this call of '{name}' is recursive, which GLSL does not allow"))
                    }
                    Some(Visit::Done) => {}
                    None => {
                        if function.body.is_none() && needs_bodies {
                            diagnostics.error(span, format!("'{name}' is called, and has no body"));
                        }
                        visits.insert(callee, Visit::Open);
                        open.push((callee, 0));
                    }
                }
            }
            let Some((caller, position)) = open.last_mut() else { return };
            let function = &self.program.functions[*caller];
            next = function.calls.get(*position).map(|&(callee, span)| (callee, span, function.unit));
            *position += 1;
            if next.is_none() {
                visits.insert(*caller, Visit::Done);
                open.pop();
            }
        }
    }
}
