//! Uniforms and the members of blocks, down to their leaves: what is neither a struct nor an array of more than numbers.

use triptych_glsl::hir::{ExprId, ExprKind, Variable, VariableId};
use triptych_glsl::types::{MatrixOrder, Packing, Slot, Storage, Ty};

use super::gl_types::gl_type;
use super::{Entry, Reflector, Section};

/// More elements than this are not listed, so that no array's size can exhaust the memory.
pub(super) const MOST_ELEMENTS: u32 = 1 << 12;

/// What all parts of one variable share.
#[derive(Clone, Copy)]
struct Whole {
    /// Its block's index, or -1.
    block: i64,
    is_buffer: bool,
    packing: Packing,
    binding: Option<u32>,
    is_active: bool,
}

/// A part of a variable, on the way down to its leaves.
#[derive(Clone)]
struct Part {
    name: String,
    ty: Ty,
    /// Only a block's members have one.
    offset: Option<u32>,
    matrix: Option<MatrixOrder>,
    /// That of the outermost array around it, or zero.
    top_level_stride: u32,
    /// Whether it is a direct member of its block.
    is_top_level: bool,
}

impl Reflector<'_> {
    pub(super) fn is_leaf(&self, ty: Ty) -> bool {
        let types = &self.program.types;
        !types.base(ty).is_struct() && types.dimensions(ty).nth(1).is_none()
    }

    /// `steps` are the members and elements that an expression takes of the variable, in order.
    pub(super) fn uniform(&mut self, id: VariableId, steps: &[ExprId]) {
        let (types, variable) = (&self.program.types, &self.program.variables[id]);
        let is_block = types.is_block(variable.ty);
        // Nothing behind a reference is a member of the block.
        let is_within = |&&step: &&ExprId| !self.program.ty(self.program.operands(step)[0]).is_reference();
        let steps: Vec<ExprId> = steps.iter().take_while(is_within).copied().collect();
        if !variable.storage().is_resource() || is_block && steps.is_empty() {
            return;
        }
        let (whole, part) = self.start(variable, true);
        if is_block && self.choices.all_block_variables {
            self.spread(Whole { is_active: false, ..whole }, part.clone());
        }
        let indices = if is_block { types.dimensions(variable.ty).count() } else { 0 };
        self.follow(whole, part, steps.get(indices..).unwrap_or_default());
    }

    /// With `--reflect-shared-std140-ubo`, a block whose layout is the same in every program counts as used, whole.
    pub(super) fn unused_block(&mut self, id: VariableId) {
        let variable = &self.program.variables[id];
        let is_wanted = match variable.storage() {
            Storage::Uniform => self.choices.shared_std140_uniforms,
            Storage::Buffer => self.choices.shared_std140_buffers,
            _ => false,
        };
        if is_wanted && variable.qualifiers.layout.packing == Some(Packing::Std140) {
            let (whole, part) = self.start(variable, false);
            self.spread(whole, part);
        }
    }

    /// Enters a block, and gives what its members start from.
    fn start(&mut self, variable: &Variable, is_used: bool) -> (Whole, Part) {
        let (types, layout) = (&self.program.types, &variable.qualifiers.layout);
        // glslang reflects a packing that GLSL leaves open as `std430`.
        let packing = layout.packing.filter(|_| !layout.is_open).unwrap_or(Packing::Std430);
        let (is_buffer, binding) = (variable.storage() == Storage::Buffer, layout.get(Slot::Binding));
        let mut whole = Whole { block: -1, is_buffer, packing, binding, is_active: true };
        if types.base(variable.ty).is_struct() {
            whole.binding = None;
        }
        let name = variable.name.map_or("", |name| self.names.text(name)).into();
        let mut part = Part {
            name,
            ty: variable.ty,
            offset: None,
            matrix: layout.matrix,
            top_level_stride: 0,
            is_top_level: false,
        };
        let Some(block) = types.as_struct(types.base(variable.ty)).filter(|found| found.block.is_some()) else {
            return (whole, part);
        };
        let block_name = self.names.text(block.name.unwrap_or_default());
        part.name = if variable.name.is_some() { block_name.into() } else { String::new() };
        part.ty = types.base(variable.ty);
        part.offset = Some(0);
        // An array of blocks that has no size has no entry, and its members name the first block.
        whole.block = 0;

        let last = types.member_offsets(part.ty, packing, layout.matrix).last();
        let size = last.map_or(0, |(offset, extent)| offset.saturating_add(extent.size));
        let members = Some(self.count_leaves(part.ty, is_buffer));
        let section =
            if is_buffer && self.choices.separate_buffers { Section::BufferBlocks } else { Section::UniformBlocks };
        let mut names = vec![block_name.to_owned()];
        for length in types.dimensions(variable.ty).map(|size| types.known_size(size).unwrap_or(0)) {
            let elements = names.iter().flat_map(|name| (0..length).map(move |index| format!("{name}[{index}]")));
            names = elements.take(MOST_ELEMENTS as usize).collect();
        }
        let bit = if is_used { self.stage_bit() } else { 0 };
        for (element, name) in names.into_iter().enumerate() {
            let (index, entry) =
                self.enter(section, Entry { offset: -1, binding, members, ..Entry::new(name, u32::MAX, size) });
            entry.index = index as i64;
            entry.stages |= bit;
            if element == 0 {
                whole.block = index as i64;
            }
        }
        (whole, part)
    }

    fn count_leaves(&self, ty: Ty, is_buffer: bool) -> u32 {
        let types = &self.program.types;
        let count = |ty: Ty| {
            if !types.base(ty).is_struct() {
                return 1;
            }
            let is_listed_once = is_buffer && self.choices.strict_array_suffix;
            let sizes =
                types.dimensions(ty).map(|size| types.known_size(size).filter(|_| !is_listed_once).unwrap_or(1));
            sizes.fold(self.count_leaves(types.base(ty), false), u32::saturating_mul)
        };
        types.members(ty).iter().map(|member| count(member.ty)).fold(0, u32::saturating_add)
    }

    fn stride(&self, whole: Whole, part: &Part) -> u32 {
        let types = &self.program.types;
        // glslang counts a sampler or an image as four bytes.
        if types.base(part.ty).is_opaque() {
            let inner = types.dimensions(part.ty).skip(1).filter_map(|size| types.known_size(size));
            return inner.fold(4, u32::saturating_mul);
        }
        types.extent(part.ty, whole.packing, part.matrix).stride
    }

    fn member(&self, whole: Whole, part: &Part, index: usize) -> Part {
        let types = &self.program.types;
        let member = &types.members(part.ty)[index];
        let own = types.member_offsets(part.ty, whole.packing, part.matrix).nth(index).map_or(0, |place| place.0);
        Part {
            name: [part.name.as_str(), if part.name.is_empty() { "" } else { "." }, self.names.text(member.name)]
                .concat(),
            ty: member.ty,
            offset: part.offset.map(|offset| offset.saturating_add(own)),
            matrix: member.qualifiers.layout.matrix.or(part.matrix),
            top_level_stride: part.top_level_stride,
            is_top_level: types.is_block(part.ty),
        }
    }

    /// Without an index, the element has the array's name and offset.
    fn element(&self, whole: Whole, part: &Part, index: Option<u32>) -> Part {
        let before = index.unwrap_or(0).saturating_mul(self.stride(whole, part));
        Part {
            name: index.map_or(part.name.clone(), |index| format!("{}[{index}]", part.name)),
            ty: self.program.types.element(part.ty).unwrap_or(Ty::Error),
            offset: part.offset.map(|offset| offset.saturating_add(before)),
            is_top_level: false,
            ..*part
        }
    }

    /// How many elements of an array are listed. Strictly, an array at the top of a buffer lists only its first.
    fn listed(&self, whole: Whole, part: &Part) -> u32 {
        let is_listed_once = whole.is_buffer && part.is_top_level && self.choices.strict_array_suffix;
        self.program.types.length(part.ty).filter(|_| !is_listed_once).unwrap_or(1).min(MOST_ELEMENTS)
    }

    /// Takes the steps of an expression. A variable index stands for every element.
    fn follow(&mut self, whole: Whole, mut part: Part, steps: &[ExprId]) {
        let Some((&step, rest)) = steps.split_first() else {
            // Where members are told apart, the use of a whole struct does not count for its members.
            let is_counted = whole.block < 0 || !self.choices.all_block_variables || self.is_leaf(part.ty);
            return self.spread(Whole { is_active: is_counted, ..whole }, part);
        };
        let index = match self.program.exprs[step].kind {
            ExprKind::Member(_, index) => return self.follow(whole, self.member(whole, &part, index as usize), rest),
            ExprKind::Index(_, index) => self.program.constant_integer(index).map(|index| index as u32),
            _ => None,
        };
        if self.is_leaf(part.ty) {
            let size = index.filter(|_| part.ty.is_array()).map(|index| index.saturating_add(1));
            return self.leaf(whole, part, size);
        }
        if part.top_level_stride == 0 {
            part.top_level_stride = self.stride(whole, &part);
        }
        let count = self.listed(whole, &part);
        let is_first_only = whole.is_buffer && part.is_top_level;
        let shows_index = whole.block < 0 || self.choices.strict_array_suffix;
        for index in index.map_or(0..count, |index| index..index.saturating_add(1)) {
            let shown = shows_index.then_some(if is_first_only { 0 } else { index });
            self.follow(whole, self.element(whole, &part, shown), rest);
        }
    }

    /// Enters every leaf of a part.
    fn spread(&mut self, whole: Whole, part: Part) {
        if self.is_leaf(part.ty) {
            return self.leaf(whole, part, None);
        }
        if part.ty.is_array() {
            return (0..self.listed(whole, &part))
                .for_each(|index| self.spread(whole, self.element(whole, &part, Some(index))));
        }
        for index in 0..self.program.types.members(part.ty).len() {
            let mut member = self.member(whole, &part, index);
            if whole.block >= 0 && member.top_level_stride == 0 && member.ty.is_array() {
                member.top_level_stride = self.stride(whole, &member);
            }
            self.spread(whole, member);
        }
    }

    /// `used` is how much of an array is known to be used.
    fn leaf(&mut self, whole: Whole, part: Part, used: Option<u32>) {
        let (types, is_array) = (&self.program.types, part.ty.is_array());
        let size = used.unwrap_or(if is_array { types.length(part.ty).unwrap_or(0) } else { 1 });
        let array_stride = if is_array { self.stride(whole, &part) } else { 0 };
        let name = if is_array && self.choices.basic_array_suffix { part.name + "[0]" } else { part.name };
        let entry = Entry {
            offset: part.offset.map_or(-1, i64::from),
            index: whole.block,
            binding: whole.binding,
            array_stride,
            top_level_stride: if part.top_level_stride == 0 { array_stride } else { part.top_level_stride },
            ..Entry::new(name, gl_type(types.base(part.ty)), size)
        };
        let section =
            if whole.is_buffer && self.choices.separate_buffers { Section::BufferVariables } else { Section::Uniforms };
        let bit = if whole.is_active { self.stage_bit() } else { 0 };
        let (_, entry) = self.enter(section, entry);
        entry.size = entry.size.max(size);
        entry.stages |= bit;
    }
}
