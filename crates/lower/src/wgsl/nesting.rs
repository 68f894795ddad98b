//! Which values are written where they are used, as part of a larger expression, and so get no name.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Block, Function, Id, Instruction, Module, Type};
use triptych_spirv::{Op, OpClass};

/// How many operations may stand inside one another. More would be hard to read.
const MAX_DEPTH: u32 = 4;
/// A variable's name is worth writing out even there.
const MAX_DEPTH_OF_LOAD: u32 = MAX_DEPTH + 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Its value follows from its operands alone.
    Pure,
    Load,
    /// An access chain, which is always written where it is used.
    Place,
    Call,
    /// A store, a return or a branch.
    Statement,
    /// It may write memory, or name an operand twice.
    Other,
}

/// Where a value is computed: the index of a statement in its block, and how deep within that.
#[derive(Clone, Copy)]
struct Site {
    statement: usize,
    depth: u32,
}

pub fn nested_values(module: &Module, function: &Function) -> FxHashSet<Id> {
    let mut finder =
        Finder { module, uses: FxHashMap::default(), tables: FxHashSet::default(), nested: FxHashSet::default() };
    for instruction in function.instructions() {
        let repeated = usize::from(is_swizzle(instruction));
        for id in instruction.operand_ids().skip(repeated) {
            *finder.uses.entry(id).or_default() += 1;
        }
        if module.base_pointer(instruction).is_some_and(|base| finder.is_constant(base)) {
            finder.tables.extend(instruction.result);
        }
    }
    for block in &function.blocks {
        finder.search(block);
    }
    finder.nested
}

fn is_swizzle(instruction: &Instruction) -> bool {
    instruction.op == Op::VectorShuffle && instruction.ids().is_ok_and(|[first, second]| first == second)
}

struct Finder<'m> {
    module: &'m Module,
    uses: FxHashMap<Id, u32>,
    /// The pointers into constants.
    tables: FxHashSet<Id>,
    nested: FxHashSet<Id>,
}

impl Finder<'_> {
    /// Goes backwards, so that each value is met after its user.
    fn search(&mut self, block: &Block) {
        let mut sites: FxHashMap<Id, Site> = FxHashMap::default();
        let mut next_write = usize::MAX;
        for (index, instruction) in block.instructions.iter().enumerate().rev() {
            let kind = self.kind(instruction);
            let used_once = instruction.result.filter(|id| self.uses.get(id) == Some(&1));
            let site = used_once.and_then(|id| sites.get(&id).copied()).filter(|site| match kind {
                Kind::Pure => site.depth <= MAX_DEPTH && !self.has_only_constants(instruction),
                Kind::Load => {
                    site.depth <= MAX_DEPTH_OF_LOAD
                        && site.statement <= next_write
                        && !self.has_only_constants(instruction)
                }
                Kind::Place => true,
                Kind::Call => {
                    site.statement == index + 1
                        && matches!(block.instructions[index + 1].op, Op::Store | Op::ReturnValue)
                }
                Kind::Statement | Kind::Other => false,
            });
            self.nested.extend(instruction.result.filter(|_| site.is_some()));

            let own = Site { statement: index, depth: 0 };
            let site = match kind {
                Kind::Place => site,
                Kind::Other => None,
                Kind::Call => Some(own),
                Kind::Pure | Kind::Load | Kind::Statement => site.or(Some(own)),
            };
            if let Some(site) = site {
                sites.extend(instruction.operand_ids().map(|id| (id, Site { depth: site.depth + 1, ..site })));
            }
            if matches!(kind, Kind::Call | Kind::Other) || instruction.op == Op::Store {
                next_write = index;
            }
        }
    }

    fn kind(&self, instruction: &Instruction) -> Kind {
        let result = instruction.ty.map(|ty| self.module.ty(ty));
        let gives_numbers = matches!(result, Some(Type::Scalar(_) | Type::Vector { .. } | Type::Matrix { .. }));
        let is_pure = match instruction.op {
            _ if self.module.base_pointer(instruction).is_some() => return Kind::Place,
            Op::Load => return Kind::Load,
            Op::FunctionCall => return Kind::Call,
            Op::Store | Op::ReturnValue | Op::BranchConditional | Op::SelectionMerge => return Kind::Statement,
            Op::CompositeExtract | Op::VectorExtractDynamic | Op::CopyObject => true,
            Op::VectorShuffle => is_swizzle(instruction),
            Op::CompositeConstruct | Op::Transpose => gives_numbers,
            Op::Select => instruction.ty.is_some_and(|ty| self.module.numeric(ty).is_some()),
            Op::ExtInst => gives_numbers && instruction.operand_ids().all(|id| self.module.pointer(id).is_none()),
            Op::OuterProduct => false,
            op => {
                use OpClass::*;
                gives_numbers && matches!(op.class(), Arithmetic | Bit | Conversion | Derivative | RelationalAndLogical)
            }
        };
        if is_pure { Kind::Pure } else { Kind::Other }
    }

    /// WGSL would work out the expression around it at compile time, and refuse one that overflows. A `let` stops that.
    fn has_only_constants(&self, instruction: &Instruction) -> bool {
        instruction.operand_ids().all(|id| self.is_constant(id))
    }

    /// The passes leave an initialiser only on a table.
    fn is_constant(&self, id: Id) -> bool {
        let is_table = |global: &Instruction| global.op == Op::Variable && global.id(1).is_ok();
        self.module.is_constant(id) || self.tables.contains(&id) || self.module.global(id).is_some_and(is_table)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;

    #[test]
    fn an_expression_stays_one() {
        assert_eq!(
            Fixture::lines_of_function("return -sin(a + b) * (a - 2.0);"),
            ["return (-sin((*a) + (*b))) * ((*a) - 2.0f);"]
        );
    }

    #[test]
    fn a_load_does_not_pass_a_store() {
        assert_eq!(
            Fixture::lines_of_function("return a + (a = b);"),
            ["let v = *a;", "let v = *b;", "(*a) = v;", "return v + v;"]
        );
    }
}
