//! A value has been computed on every way to its use.

use triptych_ir::flow::{Dominators, Graph};
use triptych_ir::{Function, Id, Instruction, Result};
use triptych_spirv::Op;

use crate::Report;
use crate::subject::Subject;

struct Walk<'a> {
    subject: &'a Subject<'a>,
    index: usize,
    function: &'a Function,
    graph: &'a Graph,
    dominators: &'a Dominators,
}

/// `index` is the function's.
pub fn check(subject: &Subject<'_>, index: usize, graph: &Graph, dominators: &Dominators, report: &mut Report) {
    let walk = Walk { subject, index, function: &subject.module.functions[index], graph, dominators };
    for (index, block) in walk.function.blocks.iter().enumerate() {
        for user in &block.instructions {
            report.note(match user.op {
                Op::Phi => walk.check_phi(user, index),
                _ => user.operand_ids().try_for_each(|id| walk.check_use(user, id, index)),
            });
        }
    }
}

impl Walk<'_> {
    fn check_use(&self, user: &Instruction, id: Id, block: usize) -> Result<()> {
        let definition = self.subject.definition(id).filter(|it| !matches!(it.op, Op::Function | Op::Label));
        let place = definition.map(|definition| self.subject.place(definition)).unwrap_or_default();
        ensure!(
            user,
            place.function.is_none_or(|function| function == self.index),
            "id {id} belongs to another function"
        );
        if let Some(home) = place.block.filter(|_| self.dominators.is_reachable(block)) {
            let [home_label, label] = [home, block].map(|index| self.function.blocks[index].label);
            ensure!(
                user,
                self.dominators.dominates(home, block),
                "id {id} is computed in block {home_label}, but there is a way to block {label} that does not pass through it"
            );
        }
        Ok(())
    }

    fn check_phi(&self, phi: &Instruction, block: usize) -> Result<()> {
        let mut predecessors = self.graph.predecessors(block).to_vec();
        let mut named = Vec::new();
        for (value, label) in phi.incoming() {
            let from = self
                .graph
                .index_of(label)
                .ok_or_else(|| phi.error(format!("id {label} is no block of this function")))?;
            self.check_use(phi, value, from)?;
            named.push(from);
        }
        predecessors.sort_unstable();
        named.sort_unstable();
        let labels = || {
            Vec::from_iter(predecessors.iter().map(|index| self.function.blocks[*index].label.to_string())).join(", ")
        };
        ensure!(
            phi,
            named == predecessors,
            "a Phi needs one value for each block that leads here, and those are {}",
            labels()
        );
        Ok(())
    }
}
