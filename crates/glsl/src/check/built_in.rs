//! Declares each built-in variable, block and constant when the source first names it.

use spirv::BuiltIn;

use super::Checker;
use super::declaration::Defaults;
use super::scope::Symbol;
use crate::builtins::Stages;
use crate::builtins::constants::{Constant, MESH_VIEWS, MICROMAP_SWITCH};
use crate::builtins::variables::{BLOCKS, BuiltinBlock, BuiltinVariable, BuiltinVariableId, IN_BLOCKS, Members};
use crate::config::{Dialect, Stage};
use crate::extension::Extension::{
    EXT_opacity_micromap, EXT_opacity_micromap_ray_query_mode, NV_shader_texture_footprint,
};
use crate::fold::{Value, Values};
use crate::hir::{Features, Variable, VariableId};
use crate::name::Name;
use crate::tokens::Span;
use crate::types::{ArraySize, Flags, Member, Precision, Qualifiers, Scalar, Slot, Storage, Ty};

const RELAXED_NAMES: [(&str, &str); 2] = [("gl_VertexID", "gl_VertexIndex"), ("gl_InstanceID", "gl_InstanceIndex")];

impl Checker<'_> {
    pub(super) fn built_in(&mut self, name: Name, span: Span) -> Option<Symbol> {
        if let Some(&symbol) = self.built_ins.get(&name) {
            return Some(symbol);
        }
        let text = self.names.text(name);
        if let Some((_, renamed)) = RELAXED_NAMES
            .into_iter()
            .find(|row| row.0 == text && self.is_relaxed() && self.config.stage == Stage::Vertex)
        {
            let renamed = self.names.intern(renamed);
            return self.built_in(renamed, span);
        }
        let row = BuiltinVariableId::named(text).find(|id| id.row().availability.is_known(self.config, self.version));
        let symbol = if let Some(block) = self.built_in_blocks().find(|block| block.instance == Some(text)) {
            Symbol::Variable(self.built_in_block(block, span))
        } else if let Some(constant) =
            Constant::named(text).filter(|row| row.availability.is_known(self.config, self.version))
        {
            Symbol::Variable(self.built_in_constant(name, constant, span))
        } else if let Some(row) =
            row.filter(|id| id.row().member_of.is_empty() || !IN_BLOCKS.core.reached_by(self.version))
        {
            Symbol::Variable(self.built_in_variable(name, row, span))
        } else if row.is_some() {
            let block = self.built_in_blocks().find(|block| block.instance.is_none())?;
            let variable = self.built_in_block(block, span);
            let members = self.program.types.members(self.program.variables[variable].ty);
            Symbol::Member(variable, members.iter().position(|member| member.name == name)? as u32)
        } else {
            let provided = self.shadertoy_variable(name, span).or_else(|| self.depth_range(name, span));
            Symbol::Variable(provided.or_else(|| self.fixed_function_state(name, span))?)
        };
        self.built_ins.insert(name, symbol);
        Some(symbol)
    }

    pub(super) fn built_in_blocks(&self) -> impl Iterator<Item = &'static BuiltinBlock> + use<> {
        let stage = self.config.stage;
        BLOCKS.iter().filter(move |block| block.stages.contains(stage))
    }

    fn built_in_declaration(&mut self, id: BuiltinVariableId, storage: Storage) -> (Ty, Qualifiers) {
        let (row, stage) = (id.row(), self.config.stage);
        let ty = match row.array {
            None => row.ty,
            Some(size) => {
                let size = if size == 0 { self.program.types.open_size() } else { ArraySize::Fixed(size) };
                self.program.types.array(row.ty, size)
            }
        };
        let ty = match row.flags.contains(Flags::PER_VIEW) {
            true => self.program.types.array(ty, ArraySize::Fixed(MESH_VIEWS)),
            false => ty,
        };
        let mut qualifiers = Qualifiers { flags: row.flags, built_in: Some(id), ..Qualifiers::new(storage) };
        if row.ty.component().is_some_and(Scalar::has_precision)
            && (self.version.is_es() || row.always_precise && self.defaults.obeys_precision)
        {
            qualifiers.precision = row.precision;
        }
        if stage != Stage::Fragment {
            qualifiers.flags -= Flags::FLAT;
        }
        if stage == Stage::AnyHit || !Stages::RAY_TRACING.contains(stage) {
            qualifiers.flags -= Flags::VOLATILE;
        }
        if storage == Storage::Out {
            qualifiers.layout = Defaults::new(self.config, self.version).output;
        }
        if let Some(location) = row.location {
            qualifiers.layout.set(Slot::Location, location);
        }
        if storage == Storage::Out && self.modes.features.contains(Features::INVARIANT_ALL) {
            qualifiers.flags |= Flags::INVARIANT;
        }
        (ty, qualifiers)
    }

    fn add_built_in(&mut self, name: Option<Name>, ty: Ty, qualifiers: Qualifiers, span: Span) -> VariableId {
        let variable = self
            .program
            .variables
            .alloc(Variable { is_built_in: true, ..Variable::new(name, ty, qualifiers, span, self.unit) });
        // What the shader sizes is its own declaration, so it is kept even if only dead code names it.
        let types = &self.program.types;
        if types.is_unsized(ty) || !ty.is_array() && types.contains_unsized(ty) {
            self.program.globals.push(variable);
        }
        self.track_arrayed_io(variable);
        variable
    }

    fn built_in_variable(&mut self, name: Name, id: BuiltinVariableId, span: Span) -> VariableId {
        let (ty, qualifiers) = self.built_in_declaration(id, id.row().storage);
        let variable = self.add_built_in(Some(name), ty, qualifiers, span);
        if id.row().decoration == Some(BuiltIn::WorkgroupSize) {
            self.update_work_group_size(variable);
        }
        variable
    }

    fn built_in_constant(&mut self, name: Name, constant: &Constant, span: Span) -> VariableId {
        if constant.availability.extensions.contains(&EXT_opacity_micromap) {
            self.modes.features |= Features::OPACITY_MICROMAP;
        }
        let ty = Ty::vector(constant.scalar, constant.values.len() as u8);
        let precision = if self.version.is_es() { constant.precision } else { Precision::None };
        let variable =
            self.add_built_in(Some(name), ty, Qualifiers { precision, ..Qualifiers::new(Storage::Const) }, span);
        let value = |component| {
            Value::Int(self.resources.constant(constant, component).into()).convert(Scalar::I32, constant.scalar)
        };
        let values: Values = (0..constant.values.len()).map(value).collect();
        self.program.variables[variable].value = Some(self.constant(&values, ty, span));
        variable
    }

    pub(super) fn built_in_block(&mut self, block: &BuiltinBlock, span: Span) -> VariableId {
        // No identifier is empty, so that name is free for the block without an instance name.
        let key = self.names.intern(block.instance.unwrap_or(""));
        if let Some(&Symbol::Variable(variable)) = self.built_ins.get(&key) {
            return variable;
        }
        let mut members = Vec::new();
        for id in BuiltinVariableId::all() {
            let BuiltinVariable { member_of, availability, .. } = id.row();
            if member_of.intersects(block.members)
                && availability.is_known(self.config, self.version)
                && (!member_of.intersects(Members::VIEWS)
                    || self.tokens.requested.contains_any(availability.extensions))
            {
                let (ty, qualifiers) = self.built_in_declaration(id, block.storage);
                members.push(Member { name: self.names.intern(id.row().name), ty, qualifiers, span });
            }
        }
        let mut qualifiers = Qualifiers::new(block.storage);
        qualifiers.flags.set(Flags::PER_PRIMITIVE, block.members.contains(Members::PRIMITIVE));
        if block.storage == Storage::Out {
            qualifiers.layout = Defaults::new(self.config, self.version).output;
        }
        let types = &mut self.program.types;
        let id = types.add_struct(Some(self.names.intern(block.name)), members, span);
        types.structs[id].block = Some(qualifiers);
        let mut ty = Ty::Struct(id);
        if block.instance.is_some() {
            let is_patch = block.storage == Storage::In && self.config.stage != Stage::Geometry;
            let size = if is_patch {
                ArraySize::Fixed(self.resources.limit("gl_MaxPatchVertices"))
            } else {
                types.open_size()
            };
            ty = types.array(ty, size);
        }
        let variable = self.add_built_in(block.instance.map(|_| key), ty, qualifiers, span);
        self.untouched_io.push(variable);
        self.built_ins.insert(key, Symbol::Variable(variable));
        variable
    }

    /// Makes a built-in part of the stage's interface, whether or not it is used.
    pub(super) fn keep_built_in(&mut self, variable: VariableId) {
        if !self.program.globals.contains(&variable) {
            self.program.globals.push(variable);
        }
    }

    pub(super) fn named_built_in(&mut self, name: &str, span: Span) -> Option<VariableId> {
        let name = self.names.intern(name);
        match self.built_in(name, span)? {
            Symbol::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub(super) fn update_work_group_size(&mut self, variable: VariableId) {
        let Variable { ty, span, .. } = self.program.variables[variable];
        let value = self.constant(&self.modes.local_size().map(|size| Value::Int(size.into())), ty, span);
        let variable = &mut self.program.variables[variable];
        variable.value = Some(value);
        variable.qualifiers.flags.set(Flags::SPECIALIZED, self.modes.has_local_size_ids());
    }

    /// Declares what an extension brings before anything names it.
    pub(super) fn declare_for_extensions(&mut self) {
        if self.tokens.requested.contains(EXT_opacity_micromap_ray_query_mode) {
            self.program.micromap_switch = self.named_built_in(MICROMAP_SWITCH, Span::default());
        }
        if self.tokens.requested.contains(NV_shader_texture_footprint) {
            self.program.types.footprints = [("gl_TextureFootprint2DNV", 2), ("gl_TextureFootprint3DNV", 3)]
                .map(|(name, size)| Some(self.declare_footprint(name, size)));
        }
    }

    fn declare_footprint(&mut self, name: &str, size: u8) -> Ty {
        let (name, span) = (self.names.intern(name), Span::default());
        let members =
            [("anchor", size), ("offset", size), ("mask", 2), ("lod", 1), ("granularity", 1)].map(|(name, size)| {
                Member {
                    name: self.names.intern(name),
                    ty: Ty::vector(Scalar::U32, size),
                    qualifiers: Qualifiers::default(),
                    span,
                }
            });
        let ty = Ty::Struct(self.program.types.add_struct(Some(name), members.into(), span));
        self.scopes.insert(name, Symbol::Type(ty), span);
        ty
    }

    /// A vertex shader that is written for OpenGL has these two inputs whether it uses them or not.
    pub(super) fn declare_implicit_inputs(&mut self) {
        if (self.config.dialect != Dialect::Vulkan || self.config.relaxed) && self.config.stage == Stage::Vertex {
            for name in ["gl_VertexID", "gl_InstanceID"] {
                if let Some(variable) = self.named_built_in(name, Span::default()) {
                    self.keep_built_in(variable);
                }
            }
        }
    }
}
