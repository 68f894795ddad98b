//! Structured control flow: constructs nest, and are entered and left only in the ways that the specification lists.
//!
//! Dominance here is structural, so a header also has edges to its merge block and its continue target. Then the
//! innermost construct of a block follows from that of its immediate dominator.

use triptych_ir::flow::{Dominators, Graph};
use triptych_ir::{Function, Id, Instruction, Result};
use triptych_spirv::Op;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Selection,
    Switch,
    /// Of the switch whose header the construct names. It starts at this block.
    Case(usize),
    Loop,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Construct {
    pub kind: Kind,
    pub header: usize,
}

/// What surrounds a block.
#[derive(Clone, Copy, Default)]
struct Nest {
    innermost: Option<Construct>,
    /// The innermost loop or continue construct.
    looping: Option<Construct>,
    /// The header of the innermost switch, unless a loop is further in.
    switch: Option<usize>,
    is_in_continue: bool,
}

impl Nest {
    fn enter(self, kind: Kind, header: usize) -> Nest {
        let innermost = Some(Construct { kind, header });
        match kind {
            Kind::Selection => Nest { innermost, ..self },
            Kind::Switch | Kind::Case(_) => Nest { innermost, switch: Some(header), ..self },
            Kind::Loop => Nest { innermost, looping: innermost, switch: None, ..self },
            Kind::Continue => Nest { innermost, looping: innermost, switch: None, is_in_continue: true },
        }
    }
}

pub struct Structure<'a> {
    pub function: &'a Function,
    pub graph: Graph,
    pub dominators: Dominators,
    /// A header is outside its own construct here.
    nests: Vec<Nest>,
}

pub fn check(function: &Function) -> Result<()> {
    let graph = Graph::structured(function)?;
    let dominators = Dominators::new(&graph);
    let mut structure = Structure { function, dominators, nests: vec![Nest::default(); graph.block_count()], graph };
    structure.check_headers()?;
    structure.check_back_edges()?;
    structure.find_nests();
    for &block in structure.graph.order() {
        structure.check_exits(block)?;
    }
    super::switches::check(&structure)
}

impl Structure<'_> {
    pub fn label(&self, block: usize) -> Id {
        self.function.blocks[block].label
    }

    pub fn merge(&self, header: usize) -> Option<usize> {
        self.graph.index_of(self.function.blocks[header].merge_target()?)
    }

    fn continue_target(&self, header: usize) -> Option<usize> {
        self.graph.index_of(self.function.blocks[header].continue_target()?)
    }

    pub fn targets(&self, block: usize) -> impl Iterator<Item = usize> {
        self.function.blocks[block].branch_targets().filter_map(|label| self.graph.index_of(label))
    }

    pub fn terminator(&self, block: usize) -> Option<&Instruction> {
        self.function.blocks[block].terminator()
    }

    /// The innermost construct that the block's branch leaves from.
    pub fn construct(&self, block: usize) -> Option<Construct> {
        self.inside(block).innermost
    }

    fn check_headers(&self) -> Result<()> {
        let mut headers = vec![None; self.graph.block_count()];
        for (header, block) in self.function.blocks.iter().enumerate() {
            let Some((instruction, merge)) = block.merge().zip(self.merge(header)) else { continue };
            if let Some(other) = headers[merge].replace(block.label) {
                return Err(instruction
                    .error(format!("block {} is already the merge block of block {other}", self.label(merge))));
            }
            for end in [Some(merge), self.continue_target(header)].into_iter().flatten() {
                let is_inside = !self.dominators.is_reachable(header) || self.dominators.dominates(header, end);
                ensure!(
                    instruction,
                    is_inside,
                    "block {} belongs to this construct, but can be reached without passing through its header",
                    self.label(end)
                );
            }
        }
        Ok(())
    }

    fn check_back_edges(&self) -> Result<()> {
        let mut ranks = vec![0; self.graph.block_count()];
        for (rank, &block) in self.graph.order().iter().enumerate() {
            ranks[block] = rank;
        }
        let mut sources = vec![None; self.graph.block_count()];
        for &block in self.graph.order() {
            let Some(branch) = self.terminator(block) else { continue };
            for header in self.targets(block).filter(|target| ranks[*target] <= ranks[block]) {
                let label = self.label(header);
                let start = self.continue_target(header).ok_or_else(|| {
                    branch.error(format!("this branches back to block {label}, which has no LoopMerge"))
                })?;
                ensure!(
                    branch,
                    self.dominators.dominates(start, block),
                    "this branches back to block {label} without passing through its continue target"
                );
                ensure!(
                    branch,
                    start != header || block == header,
                    "a loop of several blocks cannot be its own continue target"
                );
                ensure!(
                    branch,
                    sources[header].replace(block).is_none_or(|other| other == block),
                    "a second block branches back to block {label}"
                );
            }
        }
        for &header in self.graph.order() {
            if let Some(merge) = self.function.blocks[header].merge().filter(|merge| merge.op == Op::LoopMerge) {
                ensure!(merge, sources[header].is_some(), "nothing branches back to this loop's header");
            }
        }
        Ok(())
    }

    /// With the construct that the block heads, if any.
    fn inside(&self, block: usize) -> Nest {
        let kind = match (self.function.blocks[block].merge().map(|merge| merge.op), self.terminator(block)) {
            (None, _) => return self.nests[block],
            (Some(Op::LoopMerge), _) => Kind::Loop,
            (_, Some(terminator)) if terminator.op == Op::Switch => Kind::Switch,
            _ => Kind::Selection,
        };
        self.nests[block].enter(kind, block)
    }

    fn find_nests(&mut self) {
        for &block in self.graph.order() {
            let Some(parent) = self.dominators.immediate(block) else { continue };
            let is_switch = self.construct(parent) == Some(Construct { kind: Kind::Switch, header: parent });
            self.nests[block] = if self.merge(parent) == Some(block) {
                self.nests[parent]
            } else if self.continue_target(parent) == Some(block) {
                self.nests[parent].enter(Kind::Continue, parent)
            } else if is_switch && self.graph.predecessors(block).contains(&parent) {
                self.nests[parent].enter(Kind::Case(block), parent)
            } else {
                self.inside(parent)
            };
        }
    }

    fn check_exits(&self, block: usize) -> Result<()> {
        let Some(branch) = self.terminator(block) else { return Ok(()) };
        let nest = self.inside(block);
        let ends = branch.branch_targets().next().is_none();
        ensure!(branch, !(ends && nest.is_in_continue), "a continue construct must lead back to its loop's header");
        let is_header = self.merge(block).is_some();
        ensure!(branch, is_header || branch.op != Op::Switch, "a Switch needs a SelectionMerge before it");

        let mut onward = None;
        for target in self.targets(block) {
            if self.is_exit(block, nest, target) {
                continue;
            }
            let reached = self.nests[target].innermost;
            let is_to_case = nest.innermost.zip(reached).is_some_and(|(from, to)| {
                from.header == to.header
                    && to.kind == Kind::Case(target)
                    && matches!(from.kind, Kind::Switch | Kind::Case(_))
            });
            ensure!(
                branch,
                reached == nest.innermost || is_to_case,
                "this branch to block {} leaves its construct, and is no break and no continue",
                self.label(target)
            );
            let parts = onward.replace(target).is_some_and(|other| other != target);
            let may_part = nest
                .innermost
                .is_some_and(|own| own.header == block && matches!(own.kind, Kind::Selection | Kind::Switch));
            ensure!(branch, !parts || may_part, "this branch needs a SelectionMerge before it");
        }
        Ok(())
    }

    /// Whether the branch is to the end of its construct, or is a break, a continue or a back edge.
    fn is_exit(&self, block: usize, nest: Nest, target: usize) -> bool {
        let is_merge_of = |header: usize| self.merge(header) == Some(target);
        let ends_selection = nest.innermost.is_some_and(|it| it.kind == Kind::Selection && is_merge_of(it.header));
        let leaves_loop = nest.looping.is_some_and(|Construct { kind, header }| match kind {
            Kind::Continue => {
                let is_last = nest.innermost == nest.looping && self.targets(block).any(|each| each == header);
                is_last && (target == header || is_merge_of(header))
            }
            _ => is_merge_of(header) || self.continue_target(header) == Some(target),
        });
        ends_selection || leaves_loop || nest.switch.is_some_and(is_merge_of)
    }
}
