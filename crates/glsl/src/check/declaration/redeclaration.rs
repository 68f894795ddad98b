//! Redeclarations of built-in variables and blocks, which size them, qualify them, or leave members out.

use super::qualifier::Written;
use crate::builtins::constants::MICROMAP_SWITCH;
use crate::builtins::{ALWAYS, Availability, NEVER, extension, since};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::extension::Extension::*;
use crate::hir::{Variable, VariableId};
use crate::name::Name;
use crate::syntax::{Declarator, Ident};
use crate::tokens::Span;
use crate::types::{Flags, Member, Qualifiers, Slot, Storage, Ty};

const REDECLARATION: Availability = since(320, 130).or(310, 130, &[EXT_shader_io_blocks, OES_shader_io_blocks]);
const SEPARATE: Availability = extension(NEVER, 0, &[ARB_separate_shader_objects]).until(NEVER, 150);

const PLACING: Flags = Flags::VIEWPORT_RELATIVE.union(Flags::OVERRIDE_COVERAGE);

const REDECLARABLE: [(&str, Availability); 22] = [
    (
        "gl_FragDepth",
        since(320, 420).or(300, 420, &[EXT_conservative_depth, EXT_shader_io_blocks, OES_shader_io_blocks]),
    ),
    (
        "gl_FragCoord",
        since(320, 140).or(310, 0, &[ARB_fragment_coord_conventions, EXT_shader_io_blocks, OES_shader_io_blocks]),
    ),
    ("gl_ClipDistance", REDECLARATION),
    ("gl_CullDistance", REDECLARATION),
    ("gl_ShadingRateEXT", REDECLARATION),
    ("gl_PrimitiveShadingRateEXT", REDECLARATION),
    ("gl_FragStencilRefARB", REDECLARATION),
    ("gl_PrimitivePointIndicesEXT", REDECLARATION),
    ("gl_PrimitiveLineIndicesEXT", REDECLARATION),
    ("gl_PrimitiveTriangleIndicesEXT", REDECLARATION),
    ("gl_PrimitiveIndicesNV", REDECLARATION),
    ("gl_Layer", extension(0, 0, &[NV_viewport_array2, NV_stereo_view_rendering])),
    ("gl_SampleMask", extension(0, 0, &[NV_sample_mask_override_coverage])),
    ("gl_Color", REDECLARATION),
    ("gl_SecondaryColor", REDECLARATION),
    ("gl_FrontColor", REDECLARATION),
    ("gl_BackColor", REDECLARATION),
    ("gl_FrontSecondaryColor", REDECLARATION),
    ("gl_BackSecondaryColor", REDECLARATION),
    ("gl_TexCoord", ALWAYS),
    ("gl_Position", SEPARATE),
    ("gl_PointSize", SEPARATE),
];

/// The arrays that a shader sizes, each with the constant that bounds it.
const BOUNDED_ARRAYS: [(&str, &str); 3] = [
    ("gl_ClipDistance", "gl_MaxClipDistances"),
    ("gl_CullDistance", "gl_MaxCullDistances"),
    ("gl_TexCoord", "gl_MaxTextureCoords"),
];

impl Checker<'_> {
    /// Gives whether the declaration is that of a built-in that can be redeclared.
    pub(super) fn redeclare_built_in(&mut self, declarator: &Declarator, ty: Ty, written: &Written) -> bool {
        let (name, span) = (declarator.name.name, declarator.name.span());
        let spelling = self.text(name);
        if let Some(switch) = self.program.micromap_switch.filter(|_| spelling == MICROMAP_SWITCH) {
            self.choose_micromaps(switch, declarator, ty, written.qualifiers);
            return true;
        }
        let Some(&(text, ref availability)) = REDECLARABLE.iter().find(|row| row.0 == spelling) else {
            return false;
        };
        if !self.allows(availability, span) {
            return false;
        }
        let (variable, known, own) = match self.built_in(name, span) {
            Some(Symbol::Variable(variable)) => {
                (variable, self.program.variables[variable].ty, self.program.variables[variable].qualifiers)
            }
            Some(Symbol::Member(block, index)) => {
                let member = &self.program.types.members(self.program.variables[block].ty)[index as usize];
                (block, member.ty, member.qualifiers)
            }
            _ => return false,
        };
        self.keep_built_in(variable);
        let (new, is_first) = (&written.qualifiers, !self.claims.redeclared.contains_key(&name));
        let must_precede_use = match text {
            "gl_FragCoord" => is_first,
            "gl_FragDepth" => !self.version.is_es() && !self.has(&[ARB_conservative_depth], span),
            _ => text == "gl_FragStencilRefARB",
        };
        let faults = [
            (new.storage != own.storage, "a redeclaration cannot change a built-in's storage"),
            (
                new.has(Flags::MEMORY | Flags::AUXILIARY)
                    || !text.ends_with("Color") && new.has(Flags::INTERPOLATION - Flags::SMOOTH - own.flags),
                "a redeclaration cannot add these qualifiers",
            ),
            (declarator.initializer.is_some(), "a built-in cannot have an initialiser"),
            (
                matches!(text, "gl_Layer" | "gl_SampleMask")
                    && !new.has(PLACING)
                    && !new.layout.has(Slot::SecondaryViewOffset),
                "this built-in can be redeclared only to give it a layout of its extension",
            ),
            (
                must_precede_use && self.program.variables[variable].is_used,
                "this built-in must be redeclared before it is used",
            ),
        ];
        self.error_if_any(&faults, span);
        let qualifiers = &mut self.program.variables[variable].qualifiers;
        qualifiers.flags |= new.flags & PLACING;
        new.layout
            .get(Slot::SecondaryViewOffset)
            .inspect(|&offset| qualifiers.layout.set(Slot::SecondaryViewOffset, offset));
        self.redeclare_type(name, known, ty, span);
        self.check_array_bound(name, self.program.types.length(ty).unwrap_or(0), span);
        if self.arrayed_io.contains(&variable) {
            self.size_arrayed_io(variable, span);
        }
        let mut others = Written::default();
        for &(layout, at) in &written.stage_layouts {
            match layout.redeclares() == Some(text) {
                true => self.apply_stage_layout(layout, at),
                false => others.stage_layouts.push((layout, at)),
            }
        }
        self.forbid_stage_layouts(&others);
        let said = written.stage_layouts.len();
        let said_before = *self.claims.redeclared.entry(name).or_insert(said);
        self.error_if(
            said != said_before && text == "gl_FragCoord",
            span,
            "this disagrees with an earlier redeclaration",
        );
        true
    }

    fn choose_micromaps(
        &mut self,
        switch: VariableId,
        declarator: &Declarator,
        mut ty: Ty,
        mut qualifiers: Qualifiers,
    ) {
        let value = self.initial_value(declarator, &mut ty, &mut qualifiers);
        let value = value.filter(|&value| self.program.is_folded(value) && self.program.ty(value) == Ty::BOOL);
        let fits = value.is_some() && ty == Ty::BOOL && qualifiers == Qualifiers::new(Storage::Const);
        if !self.error_if(
            !fits,
            declarator.name.span(),
            "this can be redeclared only as a plain 'const bool' with a value",
        ) {
            self.program.variables[switch].value = value;
        }
    }

    fn redeclare_type(&mut self, name: Name, known: Ty, ty: Ty, span: Span) {
        if ty == Ty::Error {
            return;
        }
        if known.is_array() {
            self.resize(known, ty, span);
        } else if known != ty {
            self.error(
                span,
                format!("'{}' is a '{}', and cannot become '{}'", self.text(name), self.spell(known), self.spell(ty)),
            );
        }
    }

    pub(in crate::check) fn check_array_bound(&mut self, name: Name, size: u32, span: Span) {
        let name = self.text(name);
        if let Some((name, bound)) =
            BOUNDED_ARRAYS.into_iter().find(|row| row.0 == name && size > self.resources.limit(row.1))
        {
            self.error(
                span,
                format!("'{name}' can have at most '{bound}' elements, which is {}", self.resources.limit(bound)),
            );
        }
    }

    pub(super) fn redeclare_block(
        &mut self,
        name: Ident,
        mut qualifiers: Qualifiers,
        mut members: Vec<Member>,
        instance: Option<Declarator>,
    ) {
        let span = name.span();
        let instance_name = instance.map(|instance| self.text(instance.name.name));
        let matches = |block: &&crate::builtins::variables::BuiltinBlock| {
            block.name == self.text(name.name)
                && block.instance == instance_name
                && (block.storage == qualifiers.storage || qualifiers.has(Flags::PASSTHROUGH))
        };
        let Some(block) = self.built_in_blocks().find(matches) else {
            self.error(span, "this stage has no built-in block with this name, storage and instance name");
            return;
        };
        let availability = since(310, 410).or(310, 0, &[ARB_separate_shader_objects]);
        self.require(&availability, "redeclaring a built-in block", span);
        let key = instance.map_or(Name::EMPTY, |instance| instance.name.name);
        if self.error_if(
            self.built_ins.contains_key(&key),
            span,
            "a built-in block can be redeclared only once, before any use of it",
        ) {
            return;
        }
        let variable = self.built_in_block(block, span);
        self.untouched_io.pop();
        self.keep_built_in(variable);
        let Variable { ty, qualifiers: own, .. } = self.program.variables[variable];
        let Ty::Struct(id) = self.program.types.base(ty) else { return };
        if let Some(instance) = instance {
            let redeclared = self.declared_type(Ty::Struct(id), instance.sizes);
            self.on_line_of(name.token, |this| this.redeclare_type(key, ty, redeclared, instance.name.span()));
            self.size_arrayed_io(variable, span);
        }
        self.check_layout_storage(&qualifiers, span);
        if let Some(defaults) = self.defaults.layout(qualifiers.storage) {
            qualifiers.layout.inherit(defaults);
        }
        let is_captured = qualifiers.layout.has(Slot::XfbOffset)
            || members.iter().any(|member| member.qualifiers.layout.has(Slot::XfbOffset));

        members.iter_mut().for_each(|member| member.qualifiers.layout.inherit(&qualifiers.layout));
        self.place_captures(&mut qualifiers, &mut members, span);
        let mut kept = std::mem::take(&mut self.program.types.structs[id].members);
        for member in &members {
            match kept.iter_mut().find(|known| known.name == member.name) {
                Some(known) => {
                    self.redeclare_member(known, member, &qualifiers);
                    let size = self.program.types.length(member.ty).unwrap_or(0);
                    self.on_line_of(name.token, |this| this.check_array_bound(member.name, size, member.span));
                }
                None => {
                    _ = self
                        .error(member.span, format!("'{}' has no member '{}'", block.name, self.text(member.name)))
                        .on_line_of(name.token)
                }
            }
        }
        kept.retain(|known| members.iter().any(|member| member.name == known.name));
        let mut own = own;
        if qualifiers.has(Flags::PASSTHROUGH) {
            own = Qualifiers { flags: Flags::PASSTHROUGH, ..Qualifiers::new(qualifiers.storage) };
        }
        qualifiers.layout.get(Slot::Stream).inspect(|&stream| own.layout.set(Slot::Stream, stream));
        if let Some(buffer) = qualifiers.layout.get(Slot::XfbBuffer).filter(|_| is_captured) {
            own.layout.set(Slot::XfbBuffer, buffer);
        }
        self.program.types.set_members(id, kept);
        self.program.types.structs[id].block = Some(own);
        self.program.variables[variable].qualifiers = own;
    }

    fn redeclare_member(&mut self, known: &mut Member, member: &Member, block: &Qualifiers) {
        let (new, span) = (&member.qualifiers, member.span);
        self.size_views(Some(member.ty), new, span);
        let types = &self.program.types;
        let [known_ty, ty] = [known.ty, member.ty].map(|ty| types.in_one_view(ty, &known.qualifiers));
        self.redeclare_type(member.name, known_ty, ty, span);
        let differs = |slot| new.layout.has(slot) && new.layout.get(slot) != block.layout.get(slot);
        let mut others = new.layout;
        [Slot::XfbBuffer, Slot::XfbOffset, Slot::XfbStride, Slot::Stream]
            .into_iter()
            .for_each(|slot| others.clear(slot));
        let faults = [
            (
                new.has(Flags::MEMORY | Flags::PATCH) || !others.is_empty(),
                "a redeclaration cannot add these qualifiers",
            ),
            (
                differs(Slot::XfbBuffer) || differs(Slot::Stream),
                "a member cannot have another 'xfb_buffer' or 'stream' than its block",
            ),
            (
                known.qualifiers.flags & Flags::MESH != (new.flags | block.flags) & Flags::MESH,
                "a redeclaration cannot add or drop 'perprimitiveEXT' or 'perviewNV'",
            ),
        ];
        if !self.error_if_any(&faults, span) {
            let redeclared = Qualifiers { storage: block.storage, ..*new };
            self.check_invariant(&redeclared, span);
            self.check_layout_storage(&redeclared, span);
        }
        known.span = span;
        known.qualifiers.flags |=
            new.flags & (Flags::INTERPOLATION | Flags::CENTROID | Flags::SAMPLE | Flags::INVARIANT | Flags::PRECISE);
        known.qualifiers.layout = new.layout;
    }
}
