//! `-R`: OpenGL's loose uniforms and atomic counters, rewritten to what Vulkan has.
//!
//! A block can hold no sampler. So each one in a struct becomes a variable whose name is its path, such as
//! `light.maps[2]`, and an `int` named `/*maps*/` keeps its place.

use smallvec::SmallVec;

use super::Checker;
use super::scope::Symbol;
use crate::hir::{BinaryOp, ExprId, ExprKind, Variable, VariableId};
use crate::limits;
use crate::name::Name;
use crate::resources::Backing;
use crate::syntax::Ident;
use crate::tokens::Span;
use crate::types::{Contents, Flags, MatrixOrder, Member, Packing, Precision, Qualifiers, Slot, Storage, Ty};

/// The functions of atomic counters, each with the one that does the same to a `uint`.
const COUNTER_FUNCTIONS: [(&str, &str); 9] = [
    ("atomicCounterAdd", "atomicAdd"),
    ("atomicCounterMin", "atomicMin"),
    ("atomicCounterMax", "atomicMax"),
    ("atomicCounterAnd", "atomicAnd"),
    ("atomicCounterOr", "atomicOr"),
    ("atomicCounterXor", "atomicXor"),
    ("atomicCounterExchange", "atomicExchange"),
    ("atomicCounterCompSwap", "atomicCompSwap"),
    ("memoryBarrierAtomicCounter", "memoryBarrierBuffer"),
];

/// Gives a block the backing that `--set-block-storage` asks for.
fn back_with(backing: Option<Backing>, block: &mut Qualifiers) {
    let Some(backing) = backing else { return };
    block.storage = if backing == Backing::Buffer { Storage::Buffer } else { Storage::Uniform };
    block.flags.set(Flags::PUSH_CONSTANT, backing == Backing::PushConstant);
    match backing {
        Backing::Uniform if block.layout.packing == Some(Packing::Std430) => {
            block.layout.packing = Some(Packing::Std140);
        }
        Backing::PushConstant => {
            block.layout.clear(Slot::Set);
            block.layout.clear(Slot::Binding);
        }
        _ => {}
    }
}

impl Checker<'_> {
    pub(super) fn override_backing(&self, name: Name, block: &mut Qualifiers) {
        if self.is_relaxed() && block.storage.is_resource() {
            back_with(self.resources.backing(self.text(name)), block);
        }
    }

    pub(super) fn is_relaxed(&self) -> bool {
        self.config.relaxed && self.config.dialect.is_vulkan()
    }

    /// Makes a uniform a member of a block, if Vulkan needs that. Gives whether it did.
    pub(super) fn gather_uniform(&mut self, name: Ident, ty: Ty, written: &Qualifiers) -> bool {
        let (span, base) = (name.span(), self.program.types.base(ty));
        self.require_sizes(ty, true, span);
        if base.is_opaque() && base != Ty::AtomicCounter || base == Ty::Error {
            return false;
        }
        let mut qualifiers = Qualifiers { precision: written.precision, ..Qualifiers::new(Storage::Uniform) };
        let (block, member_ty) = if base == Ty::AtomicCounter {
            (qualifiers.storage, qualifiers.flags) = (Storage::Buffer, Flags::VOLATILE | Flags::COHERENT);
            (
                self.gathering_block(Some(written.layout.get(Slot::Binding).unwrap_or(0)), span),
                self.program.types.with_base(ty, Ty::UINT),
            )
        } else {
            self.error_if(
                written.layout.has(Slot::Binding),
                span,
                "'binding' is for blocks, samplers, images and atomic counters",
            );
            (self.gathering_block(None, span), self.without_opaque_members(ty))
        };
        let Ty::Struct(id) = self.program.variables[block].ty else { return false };
        if !self.require_tractable(Ty::Struct(id), span) {
            return true;
        }
        let mut members = std::mem::take(&mut self.program.types.structs[id].members);
        let earlier = members.iter().find(|member| member.name == name.name).map(|member| member.ty);
        // The same uniform may be declared again.
        if !earlier.is_some_and(|earlier| self.program.same_type(earlier, member_ty))
            && self.declare(name, Symbol::Member(block, members.len() as u32))
        {
            qualifiers.layout.inherit(&self.program.variables[block].qualifiers.layout);
            qualifiers.storage = self.program.variables[block].storage();
            members.push(Member { name: name.name, ty: member_ty, qualifiers, span });
            for variable in self.split_opaque_members(name.name, ty, Storage::Uniform, span) {
                self.program.globals.push(variable);
                let Variable { ty, qualifiers, .. } = self.program.variables[variable];
                self.require_numbering(ty, &qualifiers, span);
                self.scopes.insert(
                    self.program.variables[variable].name.unwrap_or_default(),
                    Symbol::Variable(variable),
                    span,
                );
            }
        }
        self.program.types.set_members(id, members);
        true
    }

    /// The block for the atomic counters of a binding, or the one for other uniforms.
    fn gathering_block(&mut self, binding: Option<u32>, span: Span) -> VariableId {
        let (given, usual_name, storage, packing) = match binding {
            Some(_) => (&self.resources.counter_blocks, "gl_AtomicCounterBlock", Storage::Buffer, Packing::Std430),
            None => (&self.resources.default_block, "gl_DefaultUniformBlock", Storage::Uniform, Packing::Std140),
        };
        let stem = given.as_ref().map_or(usual_name, |given| &given.name);
        let name = self.names.intern(&binding.map_or(stem.into(), |binding| format!("{stem}_{binding}")));
        if let Some(&block) = self.claims.gathering_blocks.get(&name) {
            return block;
        }
        let mut qualifiers = Qualifiers { flags: Flags::GATHERED, ..Qualifiers::new(storage) };
        (qualifiers.layout.packing, qualifiers.layout.matrix) = (Some(packing), Some(MatrixOrder::ColumnMajor));
        if let Some(given) = given {
            qualifiers.layout.set(Slot::Set, given.set);
        }
        let own_binding = binding.filter(|_| !self.config.auto_map_bindings);
        if let Some(binding) = own_binding.or(given.as_ref().and_then(|given| given.binding)) {
            qualifiers.layout.set(Slot::Binding, binding);
        }
        back_with(self.resources.backing(stem), &mut qualifiers);
        let id = self.program.types.add_struct(Some(name), Vec::new(), span);
        self.program.types.structs[id].block = Some(qualifiers);
        let block = self.program.variables.alloc(Variable::new(None, Ty::Struct(id), qualifiers, span, self.unit));
        self.program.globals.push(block);
        self.claims.gathering_blocks.insert(name, block);
        self.require_numbering(Ty::Struct(id), &qualifiers, span);
        block
    }

    pub(super) fn without_opaque_members(&mut self, ty: Ty) -> Ty {
        let types = &self.program.types;
        let Ty::Struct(original) = types.base(ty) else { return ty };
        if !types.contains(ty, Contents::OPAQUE) {
            return ty;
        }
        let known = types.structs.iter().find(|(_, found)| found.stands_for == Some(original)).map(|(id, _)| id);
        let id = known.unwrap_or_else(|| {
            let mut copy = self.program.types.structs[original].clone();
            for member in &mut copy.members {
                if self.program.types.base(member.ty).is_opaque() {
                    member.name = self.names.intern(&format!("/*{}*/", self.text(member.name)));
                    (member.ty, member.qualifiers.precision) =
                        (self.program.types.with_base(member.ty, Ty::INT), Precision::None);
                }
                member.ty = self.without_opaque_members(member.ty);
            }
            let id = self.program.types.add_struct(copy.name, copy.members, copy.span);
            self.program.types.structs[id].stands_for = Some(original);
            id
        });
        self.program.types.with_base(ty, Ty::Struct(id))
    }

    /// The path, type and precision of each opaque value within a struct, or an array of structs.
    fn opaque_parts(&mut self, path: &str, ty: Ty, span: Span) -> Vec<(Name, Ty, Precision)> {
        let (mut parts, mut pending) = (Vec::new(), Vec::new());
        if self.program.types.base(ty).is_struct() {
            pending.push((path.to_owned(), ty, Precision::None));
        }
        while let Some((path, ty, precision)) = pending.pop() {
            let types = &self.program.types;
            let length = types.length(ty).unwrap_or(1);
            match ty {
                _ if !types.contains(ty, Contents::OPAQUE) => {}
                _ if parts.len() + pending.len() + length as usize > limits::SPLIT_SAMPLERS => {
                    self.error(span, format!("this holds more than {} samplers", limits::SPLIT_SAMPLERS));
                    break;
                }
                Ty::Array(_) => pending.extend(
                    (0..length)
                        .rev()
                        .filter_map(|index| Some((format!("{path}[{index}]"), types.element(ty)?, precision))),
                ),
                Ty::Struct(_) => {
                    let members = types.members(ty).iter().rev();
                    pending.extend(members.map(|member| {
                        (format!("{path}.{}", self.names.text(member.name)), member.ty, member.qualifiers.precision)
                    }));
                }
                _ => parts.push((self.names.intern(&path), ty, precision)),
            }
        }
        parts
    }

    pub(super) fn split_opaque_members(&mut self, name: Name, ty: Ty, storage: Storage, span: Span) -> Vec<VariableId> {
        let path = self.text(name).to_owned();
        let parts = self.opaque_parts(&path, ty, span).into_iter();
        let variable = |(path, ty, precision)| {
            Variable::new(Some(path), ty, Qualifiers { precision, ..Qualifiers::new(storage) }, span, self.unit)
        };
        parts.map(variable).map(|variable| self.program.variables.alloc(variable)).collect()
    }

    /// How a part of a variable is written, if all its indices are constant.
    fn path(&self, expr: ExprId) -> Option<String> {
        let mut path = String::new();
        for part in self.program.access_path(expr) {
            let step = match self.program.exprs[part].kind {
                ExprKind::Variable(variable) => {
                    self.text(self.program.variables[variable].name.unwrap_or_default()).to_owned()
                }
                ExprKind::Member(base, index) => format!(
                    ".{}",
                    self.text(self.program.types.members(self.program.ty(base))[index as usize].name)
                        .trim_matches(['/', '*'])
                ),
                ExprKind::Index(_, index) => format!("[{}]", self.program.constant_integer(index)?),
                _ => return None,
            };
            path.insert_str(0, &step);
        }
        Some(path.trim_start_matches('.').to_owned())
    }

    fn split_variable(&mut self, path: Option<Name>, span: Span) -> ExprId {
        if let Some(Symbol::Variable(variable)) = path.and_then(|path| self.scopes.get(path)).map(|entry| entry.symbol)
        {
            return self.variable(variable, span);
        }
        self.error(
            span,
            "with '-R', a sampler in a struct must be reached from a uniform or a parameter, by constant indices",
        );
        self.poison(span)
    }

    /// The sampler whose place an expression keeps, or else the expression.
    pub(super) fn redirect_to_opaque(&mut self, expr: ExprId) -> ExprId {
        let program = &*self.program;
        let member = program.access_path(expr).find_map(|part| match program.exprs[part].kind {
            ExprKind::Member(base, index) => Some(&program.types.members(program.ty(base))[index as usize]),
            _ => None,
        });
        if program.ty(expr) != Ty::INT || !member.is_some_and(|member| self.text(member.name).starts_with('/')) {
            return expr;
        }
        self.split_variable(self.path(expr).and_then(|path| self.names.get(&path)), program.exprs[expr].span)
    }

    /// A call as Vulkan has it: with the samplers of its structs as further arguments, and counters as plain numbers.
    pub(super) fn relaxed_call(&mut self, callee: Ident, given: &[ExprId], span: Span) -> ExprId {
        let mut arguments: SmallVec<[ExprId; 6]> = SmallVec::new();
        for &argument in given {
            arguments.push(argument);
            let (ty, at) = (self.program.ty(argument), self.program.exprs[argument].span);
            let Some(original) =
                self.program.types.as_struct(self.program.types.base(ty)).and_then(|found| found.stands_for)
            else {
                continue;
            };
            let (path, ty) =
                (self.path(argument).unwrap_or_default(), self.program.types.with_base(ty, Ty::Struct(original)));
            for (path, ..) in self.opaque_parts(&path, ty, at) {
                arguments.push(self.split_variable(Some(path), at));
            }
        }
        let name = self.text(callee.name).to_owned();
        let (name, step) = match (name.as_str(), given) {
            ("atomicCounter", &[counter]) => return counter,
            ("atomicCounterIncrement", [_]) => ("atomicAdd", Some(1)),
            ("atomicCounterDecrement", [_]) => ("atomicAdd", Some(u32::MAX)),
            (name, _) => (COUNTER_FUNCTIONS.iter().find(|row| row.0 == name).map_or(name, |row| row.1), None),
        };
        arguments.extend(step.map(|step| self.integer(step.into(), Ty::UINT, span)));
        let name = self.names.intern(name);
        let call = self.call_function(name, &mut arguments, callee.span(), span);
        if step != Some(u32::MAX) {
            return call;
        }
        // Decrementing gives the new value, where adding gives the old.
        let one = self.integer(1, Ty::UINT, span);
        self.binary(BinaryOp::Subtract, call, one, span, span.last())
    }
}
