//! Shadertoy's interface: its uniforms, and a `main` around the function that a pass defines.
//! No text is added, so no macro can break it.

mod channels;
mod coordinate;
mod header;
mod wrapper;

pub(super) use channels::Channels;

use super::Checker;
use super::scope::Symbol;
use crate::config::{CHANNELS, ChannelKind, Dialect};
use crate::hir::{Variable, VariableId};
use crate::name::Name;
use crate::syntax::Function;
use crate::tokens::Span;
use crate::types::{ArraySize, Dim, Image, ImageClass, Precision, Qualifiers, Scalar, Slot, Storage, Ty};

const fn sampler(kind: ChannelKind) -> Ty {
    let dim = match kind {
        ChannelKind::Flat => Dim::D2,
        ChannelKind::Cube => Dim::Cube,
        ChannelKind::Volume => Dim::D3,
    };
    let (class, scalar) = (ImageClass::Combined, Scalar::F32);
    Ty::Image(Image { class, scalar, dim, arrayed: false, multisampled: false, shadow: false })
}

const VEC3: Ty = Ty::vector(Scalar::F32, 3);
const VEC4: Ty = Ty::vector(Scalar::F32, 4);

/// Each with whether there is one for each channel.
const UNIFORMS: [(&str, Ty, bool); 15] = [
    ("iResolution", VEC3, false),
    ("iTime", Ty::FLOAT, false),
    ("iGlobalTime", Ty::FLOAT, false),
    ("iTimeDelta", Ty::FLOAT, false),
    ("iFrame", Ty::INT, false),
    ("iFrameRate", Ty::FLOAT, false),
    ("iMouse", VEC4, false),
    ("iDate", VEC4, false),
    ("iSampleRate", Ty::FLOAT, false),
    ("iChannelResolution", VEC3, true),
    ("iChannelTime", Ty::FLOAT, true),
    ("iChannel0", sampler(ChannelKind::Flat), false),
    ("iChannel1", sampler(ChannelKind::Flat), false),
    ("iChannel2", sampler(ChannelKind::Flat), false),
    ("iChannel3", sampler(ChannelKind::Flat), false),
];

impl Checker<'_> {
    pub(super) fn shadertoy_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        UNIFORMS.iter().map(|row| row.0).take(if self.config.dialect == Dialect::Shadertoy { usize::MAX } else { 0 })
    }

    pub(super) fn shadertoy_variable(&mut self, name: Name, span: Span) -> Option<VariableId> {
        // The Shader Toy extension of VS Code lets a shader have a `main` of its own, which writes this.
        if self.config.dialect == Dialect::Shadertoy && self.text(name) == "gl_FragColor" {
            let has_main = self.tree.all::<Function>().iter().any(|function| function.name.name == self.entry_point);
            return has_main.then(|| self.add_shadertoy_output(name, span));
        }
        let (_, ty, per_channel) = UNIFORMS[self.shadertoy_names().position(|known| known == self.text(name))?];
        let ty = channels::channel_number(self.text(name)).map_or(ty, |channel| self.channels.ty(channel));
        let ty = if per_channel { self.program.types.array(ty, ArraySize::Fixed(CHANNELS as u32)) } else { ty };
        Some(self.add_shadertoy_global(name, ty, Storage::Uniform, span))
    }

    fn add_shadertoy_output(&mut self, name: Name, span: Span) -> VariableId {
        let output = self.add_shadertoy_global(name, VEC4, Storage::Out, span);
        self.program.variables[output].qualifiers.layout.set(Slot::Location, 0);
        output
    }

    fn add_shadertoy_global(&mut self, name: Name, ty: Ty, storage: Storage, span: Span) -> VariableId {
        let qualifiers = Qualifiers { precision: Precision::High, ..Qualifiers::new(storage) };
        let variable = self.program.variables.alloc(Variable::new(Some(name), ty, qualifiers, span, self.unit));
        self.program.globals.push(variable);
        variable
    }
}
