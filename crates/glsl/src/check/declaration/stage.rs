//! Qualifiers that stand alone: layouts of the whole stage, defaults, and the sizes that they give to arrays.

use spirv::{BuiltIn, ExecutionMode as Mode};

use super::layout_id::StageLayout;
use super::qualifier::{Site, Written};
use crate::builtins::constants::{Constant, MESH_VIEWS, MICROMAP_SWITCH};
use crate::builtins::{Availability, since};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::config::Stage;
use crate::extension::Extension::*;
use crate::hir::{Choice, Count, Features, LOCAL_SIZE, LOCAL_SIZE_ID, Variable, VariableId};
use crate::rules::Rule;
use crate::syntax::{self as ast, Ident};
use crate::tokens::Span;
use crate::types::{Flags, Precision, Qualifiers, Slot, Storage, Ty};

impl Checker<'_> {
    pub(super) fn lone_qualifiers(&mut self, list: ast::List<ast::Qualifier>, names: ast::List<Ident>) {
        let written = self
            .qualifiers(list, if self.scopes.is_global() || !names.is_empty() { Site::Global } else { Site::Local });
        if names.is_empty() && written.is_execution_mode {
            return;
        }
        if names.is_empty() {
            return self.set_defaults(&written);
        }
        self.forbid_stage_layouts(&written);
        for &name in &self.tree[names] {
            match written.qualifiers.has(Flags::BUFFER_REFERENCE) {
                true => _ = self.reference_type(name, written.qualifiers),
                false => self.requalify(name, &written),
            }
        }
    }

    /// `invariant a;` and `precise a;`
    fn requalify(&mut self, name: Ident, written: &Written) {
        let (span, mut added) = (name.span(), written.qualifiers);
        if let Some(id) = added.layout.get(Slot::ConstantId)
            && let Some(constant) = self.built_in_scalar_constant(name)
        {
            let qualifiers = &mut self.program.variables[constant].qualifiers;
            qualifiers.flags |= Flags::SPECIALIZED;
            return qualifiers.layout.set(Slot::ConstantId, id);
        }
        // A vector cannot be specialised, so a built-in one stays the constant that it is.
        if Constant::named(self.text(name.name)).is_some() {
            added.layout.clear(Slot::ConstantId);
        }
        let is_requalification = added.storage == Storage::Global
            && added.precision == Precision::None
            && added.layout.is_empty()
            && (Flags::INVARIANT | Flags::PRECISE).contains(added.flags);
        // Naming a built-in block here does not put it in the interface.
        let globals = self.program.globals.len();
        let symbol = self.look_up(name.name, span);
        self.program.globals.truncate(globals);
        let (variable, member) = match symbol {
            Some(Symbol::Variable(variable)) => (variable, None),
            Some(Symbol::Member(variable, index)) => (variable, Some(index)),
            Some(_) => {
                self.error(span, format!("'{}' is not a variable", self.text(name.name)));
                return;
            }
            None => {
                self.undeclared(name.name, span);
                return;
            }
        };
        if self.error_if(
            !is_requalification,
            span,
            "only 'invariant' and 'precise' can be added to a variable that is already declared",
        ) {
            return;
        }
        let Variable { ty, is_used, .. } = self.program.variables[variable];
        let is_used = member.map_or(is_used, |index| self.claims.used_members.contains(&(variable, index)));
        let qualifiers = match (member, ty) {
            (Some(index), Ty::Struct(id)) => &mut self.program.types.structs[id].members[index as usize].qualifiers,
            _ => &mut self.program.variables[variable].qualifiers,
        };
        qualifiers.flags |= added.flags;
        let qualifiers = *qualifiers;
        self.error_if(
            is_used && qualifiers.storage.is_varying(),
            span,
            "an input or output cannot gain a qualifier after it is used",
        );
        if added.has(Flags::INVARIANT)
            && !self.error_if(!self.scopes.is_global(), span, "'invariant' cannot be used inside a function")
        {
            self.check_invariant(&qualifiers, span);
        }
    }

    fn built_in_scalar_constant(&mut self, name: Ident) -> Option<VariableId> {
        let text = self.text(name.name);
        if let Some(switch) = self.program.micromap_switch.filter(|_| text == MICROMAP_SWITCH) {
            return Some(switch);
        }
        Constant::named(text).filter(|constant| constant.values.len() == 1)?;
        match self.look_up(name.name, name.span())? {
            Symbol::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    fn set_defaults(&mut self, written: &Written) {
        let Written { qualifiers, span, .. } = *written;
        for &(layout, at) in &written.stage_layouts {
            self.lone_stage_layout(layout, qualifiers.storage, at);
        }
        let layout = qualifiers.layout;
        let is_culling = matches!(written.stage_layouts[..], [(StageLayout::Feature(Features::PRIMITIVE_CULLING), _)]);
        let has_defaults = qualifiers.storage.is_varying() || self.defaults.layout(qualifiers.storage).is_some();
        self.error_if(
            !has_defaults && !is_culling,
            span,
            "qualifiers that stand alone need 'uniform', 'buffer', 'shared', 'in' or 'out'",
        );
        let needs_object = [
            Slot::Location,
            Slot::Component,
            Slot::Index,
            Slot::Binding,
            Slot::Offset,
            Slot::Align,
            Slot::XfbOffset,
            Slot::ConstantId,
        ];
        let has_others = !(qualifiers.flags - Flags::INVARIANT - Flags::DESCRIPTOR_HEAP).is_empty()
            || qualifiers.precision != Precision::None;
        self.error_if(
            has_others || layout.has_any(&needs_object),
            span,
            "these qualifiers need something to declare, and cannot be defaults",
        );
        self.check_layout_storage(&qualifiers, span);
        let is_shared = qualifiers.storage == Storage::Shared;
        self.error_if(is_shared && self.config.target.spirv < 4, span, "a 'shared' layout needs SPIR-V 1.4");
        let Some(defaults) = self.defaults.layout(qualifiers.storage) else { return };
        let mut updated = crate::types::Layout::default();
        updated.inherit(&layout);
        updated.inherit(defaults);
        updated.clear(Slot::Align);
        *defaults = updated;
        if let (Some(buffer), Some(stride)) = (updated.get(Slot::XfbBuffer), layout.get(Slot::XfbStride)) {
            self.claim_xfb_stride(buffer, stride, span);
        }
    }

    fn lone_stage_layout(&mut self, layout: StageLayout, storage: Storage, span: Span) {
        let layout = match (layout, storage) {
            (StageLayout::Primitive { input: Some(mode), .. }, Storage::In) => {
                StageLayout::Choice(Choice::InputPrimitive, mode)
            }
            (StageLayout::Primitive { output: Some(mode), .. }, Storage::Out) => {
                StageLayout::Choice(Choice::OutputPrimitive, mode)
            }
            (StageLayout::Feature(Features::PRIMITIVE_CULLING), Storage::Global) => layout,
            _ if layout.redeclares().is_some() => {
                return self.ignore_redeclaring_layout(span);
            }
            _ if layout.storage() == storage => layout,
            _ => {
                return self
                    .forbid_stage_layouts(&Written { stage_layouts: vec![(layout, span)], ..Written::default() });
            }
        };
        self.apply_stage_layout(layout, span);
        for variable in self.arrayed_io.clone() {
            self.size_arrayed_io(variable, span);
        }
    }

    pub(super) fn apply_stage_layout(&mut self, layout: StageLayout, span: Span) {
        let agrees = match layout {
            StageLayout::Choice(Choice::Depth, _) if self.modes.features.contains(Features::ANY_DEPTH) => false,
            StageLayout::Feature(Features::ANY_DEPTH) if self.modes.choice(Choice::Depth).is_some() => false,
            StageLayout::Choice(choice, mode) => self.modes.choose(choice, mode),
            StageLayout::Count(count, value) => self.modes.set_count(count, value),
            StageLayout::Feature(feature) => {
                self.modes.features |= feature;
                true
            }
            StageLayout::Primitive { .. } => true,
        };
        self.error_if(!agrees, span, "this disagrees with an earlier layout");
        match layout {
            StageLayout::Choice(Choice::PostDepthCoverage, _) if self.has(&[ARB_post_depth_coverage], span) => {
                self.modes.choose(Choice::EarlyTests, Mode::EarlyFragmentTests);
            }
            StageLayout::Count(count, ..) if LOCAL_SIZE.contains(&count) || LOCAL_SIZE_ID.contains(&count) => {
                if let Some(variable) = self.named_built_in("gl_WorkGroupSize", span) {
                    self.keep_built_in(variable);
                    self.update_work_group_size(variable);
                }
            }
            _ => {}
        }
    }

    /// Sizes an array over the vertices or primitives of the stage, now or when a layout says how many there are.
    pub(in crate::check) fn track_arrayed_io(&mut self, variable: VariableId) {
        let Variable { ty, qualifiers, span, .. } = self.program.variables[variable];
        if ty.is_array() && qualifiers.is_arrayed_io(self.config.stage) {
            self.arrayed_io.push(variable);
            self.size_arrayed_io(variable, span);
        }
    }

    /// Sizes what is `perviewNV`, given its type for one vertex or primitive.
    pub(super) fn size_views(&mut self, ty: Option<Ty>, qualifiers: &Qualifiers, span: Span) {
        let Some(ty) = ty.filter(|_| qualifiers.has(Flags::PER_VIEW)) else { return };
        if let Some(slot) = self.program.types.open_slot(ty) {
            slot.size = Some(MESH_VIEWS);
        }
        let fits = self.program.types.length(ty) == Some(MESH_VIEWS);
        self.error_if(!fits, span, "what is 'perviewNV' needs a dimension of 'gl_MaxMeshViewCountNV' elements");
    }

    pub(in crate::check) fn shrink_untouched_io(&mut self) {
        if !self.follows(Rule::UnindexedVertexArraysShrink) {
            return;
        }
        for &variable in &self.untouched_io {
            if let Some(slot) = self.program.types.open_slot(self.program.variables[variable].ty) {
                slot.size = Some(1);
            }
        }
    }

    pub(super) fn size_arrayed_io(&mut self, variable: VariableId, span: Span) {
        let Variable { name, ty, qualifiers, .. } = self.program.variables[variable];
        let is_indices = qualifiers.built_in.and_then(|id| id.row().decoration).is_some_and(|decoration| {
            use BuiltIn::*;
            matches!(decoration, PrimitivePointIndicesEXT | PrimitiveLineIndicesEXT | PrimitiveTriangleIndicesEXT)
        });
        let (wanted, source) = match (self.config.stage, qualifiers.storage) {
            (Stage::Geometry, _) => (self.modes.input_vertices(), "the input primitive"),
            (Stage::Fragment, _) => (Some(3), "a triangle"),
            (_, Storage::In) => (Some(self.resources.limit("gl_MaxPatchVertices")), "'gl_MaxPatchVertices'"),
            _ if qualifiers.built_in.is_some_and(|id| id.row().decoration == Some(BuiltIn::PrimitiveIndicesNV)) => {
                let factors = self.modes.count(Count::Primitives).zip(self.modes.output_vertices());
                (factors.map(|(primitives, vertices)| primitives.saturating_mul(vertices)), "the layout of the stage")
            }
            _ if is_indices || qualifiers.has(Flags::PER_PRIMITIVE) => {
                (self.modes.count(Count::Primitives), "'max_primitives'")
            }
            _ => (self.modes.count(Count::Vertices), "the layout of the stage"),
        };
        let Some(wanted) = wanted.filter(|&wanted| wanted > 0) else { return };
        let size = match self.program.types.open_slot(ty) {
            Some(slot) => (*slot.size.get_or_insert(wanted)).max(slot.used),
            None => self.program.types.length(ty).unwrap_or(wanted),
        };
        if size > wanted || size < wanted && self.config.stage != Stage::Fragment {
            let name = self.text(name.unwrap_or_default());
            self.error(span, format!("'{name}' has {size} elements, and {source} gives it {wanted}"));
            self.arrayed_io.retain(|&other| other != variable);
        }
    }

    /// Some stages exist only through an extension, which may be asked for anywhere in the unit.
    pub(in crate::check) fn require_stage(&mut self) {
        let availability: Availability = match self.config.stage {
            Stage::Geometry => since(320, 150).or(310, 150, &[EXT_geometry_shader, OES_geometry_shader]),
            Stage::TessControl | Stage::TessEvaluation => since(320, 400).or(
                310,
                150,
                &[EXT_tessellation_shader, OES_tessellation_shader, ARB_tessellation_shader],
            ),
            Stage::Compute => since(310, 430).or(310, 420, &[ARB_compute_shader]),
            Stage::Task | Stage::Mesh => crate::builtins::extension(0, 0, &[EXT_mesh_shader, NV_mesh_shader]),
            _ => return,
        };
        let end = Span::token(self.tokens.list.len() as u32 - 1);
        if self.config.stage == Stage::Compute && self.has(&[KHR_compute_shader_derivatives], end) {
            let message =
                "GL_KHR_compute_shader_derivatives needs 'derivative_group_quadsKHR' or 'derivative_group_linearKHR'";
            self.error_if(self.modes.choice(Choice::DerivativeGroup).is_none(), end, message);
        }
        if availability.is_known(self.config, self.version) && !self.tokens.abandoned {
            self.require(&availability, &format!("a {} shader", self.config.stage.name()), end);
        }
    }
}
