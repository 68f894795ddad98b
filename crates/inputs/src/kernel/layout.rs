//! Where the numbers of a value lie among the bytes of a buffer.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use triptych_ir::reflect::{Decorations, Type};
use triptych_ir::{Id, Reflection};
use triptych_spirv::{Scalar, ScalarKind};

use crate::walk::unnamed;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub form: Form,
    /// In bytes. A runtime array counts as empty.
    pub size: u64,
    /// How many numbers it holds.
    pub cells: u64,
    /// The bytes of its narrowest number.
    pub grain: u32,
    pub(super) has_references: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Number(Scalar),
    /// A buffer reference, with the type that it points to.
    Reference(Id),
    /// An array, a matrix or a vector. Only a runtime array has no length.
    Row {
        element: Arc<Layout>,
        stride: u64,
        length: Option<u32>,
        is_vector: bool,
    },
    /// Each member's name and offset.
    Struct(Vec<(String, u64, Arc<Layout>)>),
}

const ADDRESS: Scalar = Scalar { kind: ScalarKind::Uint, width: 64 };

impl Layout {
    fn leaf(form: Form, scalar: Scalar) -> Arc<Layout> {
        let bytes = u32::from(scalar.width / 8);
        let has_references = matches!(form, Form::Reference(_));
        Arc::new(Layout { form, size: bytes.into(), cells: 1, grain: bytes, has_references })
    }

    pub(super) fn number(scalar: Scalar) -> Arc<Layout> {
        Layout::leaf(Form::Number(scalar), scalar)
    }

    pub(super) fn row(element: Arc<Layout>, stride: u64, length: Option<u32>, is_vector: bool) -> Arc<Layout> {
        let count = u64::from(length.unwrap_or(0));
        let stride = stride.max(1);
        let size = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(element.size));
        let cells = element.cells.saturating_mul(count);
        let Layout { grain, has_references, .. } = *element;
        Arc::new(Layout { form: Form::Row { element, stride, length, is_vector }, size, cells, grain, has_references })
    }

    pub(super) fn vector(scalar: Scalar, size: u32) -> Arc<Layout> {
        Layout::row(Layout::number(scalar), u64::from(scalar.width / 8), Some(size), true)
    }

    /// The element and the stride of a runtime array.
    pub fn runtime_array(&self) -> Option<(&Arc<Layout>, u64)> {
        match &self.form {
            Form::Row { element, stride, length: None, .. } => Some((element, *stride)),
            _ => None,
        }
    }

    /// A runtime array with as many elements as these bytes hold. Anything else stays as it is.
    pub fn within(self: &Arc<Self>, bytes: u64) -> Arc<Layout> {
        match self.runtime_array() {
            Some((element, stride)) => Layout::row(element.clone(), stride, Some((bytes / stride) as u32), false),
            None => self.clone(),
        }
    }

    /// Gives each number in order, with its offset after `start`. A reference is a number of 64 bits.
    pub fn visit(&self, start: u64, each: &mut impl FnMut(u64, Scalar)) {
        match &self.form {
            Form::Number(scalar) => each(start, *scalar),
            Form::Reference(_) => each(start, ADDRESS),
            Form::Row { element, stride, length, .. } if element.cells > 0 => {
                (0..u64::from(length.unwrap_or(0))).for_each(|index| element.visit(start + index * stride, each));
            }
            Form::Row { .. } => {}
            Form::Struct(members) => members.iter().for_each(|(_, offset, member)| member.visit(start + offset, each)),
        }
    }

    /// The offset and the type of one number.
    pub fn cell(&self, mut index: u64) -> Option<(u64, Scalar)> {
        let inside = |part: &Layout, start: u64, index| part.cell(index).map(|(at, scalar)| (start + at, scalar));
        match &self.form {
            _ if index >= self.cells => None,
            Form::Number(scalar) => Some((0, *scalar)),
            Form::Reference(_) => Some((0, ADDRESS)),
            Form::Row { element, stride, .. } => inside(element, index / element.cells * stride, index % element.cells),
            Form::Struct(members) => members.iter().find_map(|(_, offset, member)| {
                let found = inside(member, *offset, index);
                index = index.saturating_sub(member.cells);
                found
            }),
        }
    }

    /// What selects the outermost part at an offset that has at most `size` bytes: `[3].velocity.x`.
    pub fn selector(&self, mut offset: u64, size: u64) -> String {
        let mut text = String::new();
        let mut part = self;
        while offset > 0 || part.size > size || part.runtime_array().is_some() {
            match &part.form {
                Form::Row { element, stride, is_vector, .. } => {
                    // The columns of a row-major matrix lie between each other.
                    let index =
                        if *stride < element.size { offset % element.stride() / stride } else { offset / stride };
                    match ["x", "y", "z", "w"].get(index as usize).filter(|_| *is_vector) {
                        Some(letter) => _ = write!(text, ".{letter}"),
                        None => _ = write!(text, "[{index}]"),
                    }
                    offset -= index * stride;
                    part = element;
                }
                Form::Struct(members) => {
                    let before = members.iter().filter(|(_, start, _)| *start <= offset);
                    let Some((name, start, member)) = before.max_by_key(|(_, start, _)| *start) else { break };
                    _ = write!(text, ".{name}");
                    offset -= start;
                    part = member;
                }
                Form::Number(_) | Form::Reference(_) => break,
            }
        }
        text
    }

    fn stride(&self) -> u64 {
        if let Form::Row { stride, .. } = self.form { stride } else { self.size.max(1) }
    }

    /// The offset and the layout of the part that `[3].velocity` selects.
    pub(super) fn select(&self, selector: &str) -> Option<(u64, &Layout)> {
        let Some(step) = selector.strip_prefix(['.', '[']) else { return selector.is_empty().then_some((0, self)) };
        let (step, rest) = step.split_at(step.find(['.', '[']).unwrap_or(step.len()));
        let (start, part) = match &self.form {
            Form::Row { element, stride, length, .. } => {
                let index: u32 = step.strip_suffix(']')?.parse().ok().filter(|index| Some(*index) < *length)?;
                (u64::from(index) * stride, element)
            }
            Form::Struct(members) => members.iter().find(|member| member.0 == step).map(|it| (it.1, &it.2))?,
            Form::Number(_) | Form::Reference(_) => return None,
        };
        part.select(rest).map(|(offset, part)| (start + offset, part))
    }
}

/// The stride of a member's matrices, and whether they are row-major.
type Matrices = (Option<u32>, bool);

/// Makes each layout once. Where a module gives no offsets, as for shared memory, the numbers follow one another.
pub struct Layouts<'a> {
    reflection: &'a Reflection,
    known: BTreeMap<(Id, Matrices), Arc<Layout>>,
}

impl<'a> Layouts<'a> {
    pub fn new(reflection: &'a Reflection) -> Layouts<'a> {
        Layouts { reflection, known: BTreeMap::new() }
    }

    pub fn of(&mut self, ty: Id) -> Arc<Layout> {
        self.with(ty, (None, false))
    }

    fn with(&mut self, ty: Id, matrices: Matrices) -> Arc<Layout> {
        if let Some(known) = self.known.get(&(ty, matrices)) {
            return known.clone();
        }
        let layout = match *self.reflection.ty(ty) {
            Type::Scalar(scalar) => Layout::number(scalar),
            Type::Vector { scalar, size } => Layout::vector(scalar, size),
            Type::Matrix { scalar, columns, rows } => matrix(scalar, columns, rows, matrices),
            Type::Array { element, length, stride } => {
                let element = self.with(element, matrices);
                let stride = stride.map_or(aligned(element.size, &element), u64::from);
                Layout::row(element, stride, length, false)
            }
            Type::Struct { ref members, .. } => self.structure(members),
            Type::Pointer { pointee, .. } => Layout::leaf(Form::Reference(pointee), ADDRESS),
            _ => Layout::number(Scalar::U32),
        };
        self.known.insert((ty, matrices), layout.clone());
        layout
    }

    fn structure(&mut self, declared: &[triptych_ir::reflect::Member]) -> Arc<Layout> {
        let mut whole = Layout { form: Form::Struct(Vec::new()), size: 0, cells: 0, grain: 4, has_references: false };
        let mut members = Vec::new();
        for (index, member) in (0..).zip(declared) {
            let Decorations { offset, matrix_stride, row_major, .. } = member.decorations;
            let layout = self.with(member.ty, (matrix_stride, row_major));
            let offset = offset.map_or(aligned(whole.size, &layout), u64::from);
            whole.size = whole.size.max(offset.saturating_add(layout.size));
            whole.cells = whole.cells.saturating_add(layout.cells);
            whole.grain = whole.grain.min(layout.grain);
            whole.has_references |= layout.has_references;
            members.push((if member.name.is_empty() { unnamed(index) } else { member.name.clone() }, offset, layout));
        }
        Arc::new(Layout { form: Form::Struct(members), ..whole })
    }
}

/// The first offset from here at which no number of the value lies across two words.
fn aligned(offset: u64, value: &Layout) -> u64 {
    let alignment = if matches!(value.form, Form::Number(_)) { value.grain.min(4) } else { 4 };
    offset.checked_next_multiple_of(alignment.into()).unwrap_or(u64::MAX)
}

fn matrix(scalar: Scalar, columns: u32, rows: u32, (stride, is_row_major): Matrices) -> Arc<Layout> {
    let bytes = u64::from(scalar.width / 8);
    let stride = stride.map_or(bytes * u64::from(rows), u64::from);
    let (between_rows, between_columns) = if is_row_major { (stride, bytes) } else { (bytes, stride) };
    let column = Layout::row(Layout::number(scalar), between_rows, Some(rows), true);
    Layout::row(column, between_columns, Some(columns), false)
}
