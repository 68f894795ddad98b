//! Values as text.

use std::fmt::Write;

use triptych_ir::Id;
use triptych_ir::reflect::Type;
use triptych_spirv::Scalar;

use crate::Shader;
use crate::code::{BUFFER, TEXEL, Variable};
use crate::shape::{Label, Shape};

/// The most scalars of a value that are kept, and the most that stand beside a row.
pub const MAX_SHOWN: usize = 256;
const MAX_BRIEF: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Value {
    /// Rounded, to stand beside a row. `?` is a scalar that was never set.
    pub brief: String,
    /// With the fewest digits that tell each number from its neighbours.
    pub exact: String,
    pub is_finite: bool,
    /// The first numbers in it, each with its bits unless it was never set. An image or a pointer has none.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub numbers: Vec<(Scalar, Option<u64>)>,
}

/// Four significant digits, and all before the point of a number of ordinary size.
pub fn rounded(scalar: Scalar, bits: u64) -> String {
    let number = scalar.to_f64(bits);
    if !scalar.kind.is_any_float() || !number.is_finite() {
        return scalar.format(bits);
    }
    let text = if (1e3..1e9).contains(&number.abs()) { format!("{number:.0}") } else { format!("{number:.3e}") };
    format!("{:?}", text.parse().unwrap_or(number))
}

pub struct Printer<'a> {
    pub shader: &'a Shader,
    /// By address.
    variables: Vec<&'a Variable>,
}

/// A value being written.
pub struct Text<'a> {
    scalars: &'a [Option<u64>],
    pub value: Value,
    written: usize,
}

impl<'a> Text<'a> {
    pub fn new(scalars: &'a [Option<u64>]) -> Text<'a> {
        Text { scalars, value: Value { is_finite: true, ..Value::default() }, written: 0 }
    }

    /// Each part has a name, which may be empty.
    pub fn push_parts<'n, P>(
        &mut self,
        [open, close]: [&str; 2],
        parts: impl Iterator<Item = (&'n str, P)>,
        write: impl Fn(P, &mut Self),
    ) {
        let is_brief = self.written < MAX_BRIEF;
        self.push(open, open);
        for (index, (name, part)) in parts.enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            if self.written >= self.scalars.len() {
                self.value.exact.extend([separator, "…"]);
                break;
            }
            self.push(separator, separator);
            if !name.is_empty() {
                let label = format!("{name}: ");
                self.push(&label, &label);
            }
            write(part, self);
        }
        self.value.exact += close;
        if is_brief {
            let is_cut = self.written > MAX_BRIEF && !self.value.brief.contains('…');
            self.value.brief.extend([if is_cut { ", …" } else { "" }, close]);
        }
    }

    /// Takes the next scalar for a number of this type.
    pub fn push_number(&mut self, scalar: Scalar) {
        let bits = self.scalars.get(self.written).copied().flatten();
        self.value.numbers.push((scalar, bits));
        let Some(bits) = bits else { return self.push_leaf("?", "?") };
        self.value.is_finite &= scalar.to_f64(bits).is_finite();
        self.push_leaf(&rounded(scalar, bits), &scalar.format(bits));
    }

    fn push(&mut self, brief: &str, exact: &str) {
        self.value.exact += exact;
        if self.written < MAX_BRIEF {
            self.value.brief += brief;
        }
    }

    fn push_leaf(&mut self, brief: &str, exact: &str) {
        self.push(brief, exact);
        self.written += 1;
    }
}

impl<'a> Printer<'a> {
    pub fn new(shader: &'a Shader) -> Printer<'a> {
        let locals = shader.code.functions.iter().flat_map(|function| &function.locals);
        let mut variables: Vec<&Variable> = locals.chain(&shader.code.globals).collect();
        variables.sort_by_key(|variable| variable.address);
        Printer { shader, variables }
    }

    /// The name of the outermost place at an address that has at most `len` scalars: `lights[1].color`.
    pub fn place(&self, address: u64, len: u64) -> String {
        let reflection = &self.shader.reflection;
        let before = &self.variables[..self.variables.partition_point(|each| each.address <= address)];
        let Some(variable) = before.last().filter(|each| address - each.address < each.len.into()) else {
            return if address >= TEXEL { "texel" } else { "nothing" }.into();
        };
        let mut name = variable.name.clone();
        let mut shape = Shape::Typed(variable.ty);
        let mut offset = address - variable.address;
        if name.is_empty() && variable.address < BUFFER {
            name = format!("%{}", variable.id);
        }
        while offset > 0 || shape.len(reflection) > len {
            let Some(part) = shape.parts(reflection).take_while(|part| part.offset <= offset).last() else { break };
            _ = write!(name, "{}", part.label);
            shape = part.shape;
            offset -= part.offset;
        }
        name.trim_start_matches('.').into()
    }

    /// `scalars` may be only the first of a large value. Nothing that is `void` has one.
    pub fn value(&self, ty: Id, scalars: &[Option<u64>]) -> Option<Value> {
        let mut text = Text::new(scalars);
        if scalars.is_empty() || *self.shader.reflection.ty(ty) == Type::Void {
            return None;
        }
        self.write(Shape::Typed(ty), &mut text);
        Some(text.value)
    }

    fn write(&self, shape: Shape, text: &mut Text<'_>) {
        let reflection = &self.shader.reflection;
        let mut parts = shape.parts(reflection).peekable();
        let brackets = match parts.peek().map(|part| (part.label, part.shape)) {
            None => return self.write_leaf(shape, text),
            Some((Label::Member(..), _)) => ["{", "}"],
            Some((_, Shape::Typed(_))) => ["[", "]"],
            Some(_) => ["(", ")"],
        };
        let named = parts.map(|part| (if let Label::Member(name, _) = part.label { name } else { "" }, part.shape));
        text.push_parts(brackets, named, |part, text| self.write(part, text));
    }

    fn write_leaf(&self, shape: Shape, text: &mut Text<'_>) {
        let (reflection, bits) = (&self.shader.reflection, text.scalars[text.written]);
        if let Some((scalar, _)) = shape.numbers(reflection) {
            return text.push_number(scalar);
        }
        let name = match (bits, shape) {
            (None, _) => "?".into(),
            (Some(bits), Shape::Typed(ty)) => match *reflection.ty(ty) {
                Type::Pointer { pointee, .. } if let Some(place) = self.place_in_region(bits, pointee) => {
                    format!("&{place}")
                }
                Type::Pointer { pointee, .. } => {
                    format!("&{}", self.place(bits, Shape::Typed(pointee).len(reflection)))
                }
                Type::Image(_) | Type::SampledImage(_)
                    if let Some(slot) = self.shader.plan.textures().get(bits as usize) =>
                {
                    format!("{} {}×{}", slot.path, slot.texture.size[0], slot.texture.size[1])
                }
                _ => reflection.type_name(ty),
            },
            _ => String::new(),
        };
        text.push_leaf(&name, &name);
    }
}
