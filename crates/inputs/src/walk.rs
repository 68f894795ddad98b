//! Visits the scalars, vectors, matrices and images inside a variable, each under the path that a scene knows it by.

use crate::defaults::Words;
use std::fmt::Write;
use triptych_ir::reflect::{Class, Type, Variable};
use triptych_ir::{Id, Image, Reflection};
use triptych_spirv::Scalar;

pub(crate) const RUNTIME_LENGTH: u32 = 256;

/// The length that a runtime array of `element` is given: few where each element is a binding of its own.
pub fn runtime_length(reflection: &Reflection, element: Id) -> u32 {
    match reflection.ty(reflection.innermost(element)) {
        Type::Image(_) | Type::Sampler | Type::SampledImage(_) | Type::Struct { block: true, .. } => 4,
        _ => RUNTIME_LENGTH,
    }
}

/// As [`Reflection::scalar_count`], with runtime arrays at their [`runtime_length`].
pub fn scalar_count(reflection: &Reflection, ty: Id) -> u64 {
    match reflection.ty(ty) {
        &Type::Array { element, length, .. } => {
            let length = length.unwrap_or_else(|| runtime_length(reflection, element));
            scalar_count(reflection, element).saturating_mul(length.into())
        }
        // Only a block has runtime arrays, and following every struct could take exponential time.
        Type::Struct { members, block: true, .. } if reflection.scalar_count(ty) < 1 << 24 => {
            members.iter().map(|member| scalar_count(reflection, member.ty)).fold(0, u64::saturating_add).max(1)
        }
        _ => reflection.scalar_count(ty),
    }
}

/// Whether the variable gets its value from a scene.
pub(crate) fn is_input(variable: &Variable) -> bool {
    !matches!(variable.class, Class::Output | Class::Private | Class::Other) && variable.decorations.built_in.is_none()
}

pub enum Kind {
    Numbers { scalar: Scalar, columns: usize, rows: usize },
    Image(Image),
}

pub struct Leaf<'a> {
    pub variable: &'a Variable,
    /// `lights[1].color`.
    pub path: &'a str,
    /// `color`.
    pub name: &'a str,
    pub words: &'a Words,
    pub ty: Id,
    pub kind: Kind,
    /// How many of the variable's scalars come before it.
    pub offset: usize,
    /// The innermost array around it: the length of its path, the offset where it starts, and the leaf's index in it.
    pub array: Option<(usize, usize, u32)>,
    /// Whether that array is a runtime array.
    pub in_runtime_array: bool,
    pub flat: bool,
}

#[derive(Clone, Copy)]
struct Context<'a> {
    name: &'a str,
    words: &'a Words,
    array: Option<(usize, usize, u32)>,
    in_runtime_array: bool,
    flat: bool,
    /// Whether this is the variable itself or an element of it.
    outermost: bool,
    /// Whether a runtime array here has its full length, as in [`scalar_count`].
    expands: bool,
}

struct Walk<'a> {
    reflection: &'a Reflection,
    variable: &'a Variable,
    path: String,
    offset: usize,
    visit: &'a mut dyn FnMut(&Leaf<'_>),
}

/// The caller has checked the variable's [`scalar_count`].
pub(crate) fn leaves(reflection: &Reflection, variable: &Variable, visit: &mut dyn FnMut(&Leaf<'_>)) {
    let has_named_members = matches!(reflection.ty(variable.ty),
        Type::Struct { members, .. } if members.iter().all(|member| !member.name.is_empty()));
    let path = if variable.name.is_empty() && !has_named_members {
        unnamed(variable.id.number())
    } else {
        variable.name.clone()
    };
    let (name, flat) = (&variable.name, variable.decorations.flat);
    let context = Context {
        name,
        words: &Words::new(name),
        array: None,
        in_runtime_array: false,
        flat,
        outermost: true,
        expands: true,
    };
    Walk { reflection, variable, path, offset: 0, visit }.walk(variable.ty, context);
}

/// What stands for the name of something in a stripped module.
pub(crate) fn unnamed(number: u32) -> String {
    format!("_{number}")
}

impl Walk<'_> {
    fn walk(&mut self, ty: Id, context: Context<'_>) {
        let (length, start) = (self.path.len(), self.offset);
        let numbers = |scalar, columns, rows| Kind::Numbers { scalar, columns: columns as usize, rows: rows as usize };
        let kind = match self.reflection.ty(ty) {
            &Type::Scalar(scalar) => numbers(scalar, 1, 1),
            &Type::Vector { scalar, size } => numbers(scalar, 1, size),
            &Type::Matrix { scalar, columns, rows } => numbers(scalar, columns, rows),
            &(Type::Image(image) | Type::SampledImage(image)) => Kind::Image(image),
            &Type::Array { element, length: count, .. } => {
                let runtime = if context.expands { runtime_length(self.reflection, element) } else { 1 };
                for index in 0..count.unwrap_or(runtime) {
                    let _ = write!(self.path, "[{index}]");
                    let array = Some((length, start, index));
                    self.walk(element, Context { array, in_runtime_array: count.is_none(), ..context });
                    self.path.truncate(length);
                }
                return;
            }
            Type::Struct { members, block, .. } if !members.is_empty() => {
                for (index, member) in (0..).zip(members) {
                    if context.outermost && member.decorations.built_in.is_some() {
                        self.offset += scalar_count(self.reflection, member.ty) as usize;
                        continue;
                    }
                    let name = if member.name.is_empty() { &unnamed(index) } else { &member.name };
                    self.path.extend([if length == 0 { "" } else { "." }, name]);
                    let (words, flat) = (&Words::new(name), context.flat || member.decorations.flat);
                    let expands = context.expands && *block;
                    self.walk(member.ty, Context { name, words, flat, outermost: false, expands, ..context });
                    self.path.truncate(length);
                }
                return;
            }
            _ => return self.offset += 1,
        };
        let Context { name, words, array, in_runtime_array, flat, .. } = context;
        (self.visit)(&Leaf {
            variable: self.variable,
            path: &self.path,
            name,
            words,
            ty,
            kind,
            offset: start,
            array,
            in_runtime_array,
            flat,
        });
        self.offset += self.reflection.scalar_count(ty) as usize;
    }
}
