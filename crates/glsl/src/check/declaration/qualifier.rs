//! Reads the qualifiers of a declaration into one value.

use super::layout_id::StageLayout;
use super::precision::precision_of;
use crate::builtins::{ALWAYS, Api, Availability, NEVER, Stages, extension, since};
use crate::check::Checker;
use crate::config::Stage::{self, *};
use crate::extension::Extension::*;
use crate::hir::Features;
use crate::rules::Offence;
use crate::syntax::{self as ast, QualifierKind, QualifierWord as Word};
use crate::tokens::Span;
use crate::types::{Flags, Precision, Qualifiers, Storage};

/// What a list of qualifiers stands before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Global,
    Local,
    Member,
    Parameter,
}

#[derive(Default)]
pub(super) struct Written {
    pub qualifiers: Qualifiers,
    /// The layouts that are about the whole stage.
    pub stage_layouts: Vec<(StageLayout, Span)>,
    /// Whether the last word is neither a storage nor a precision.
    pub ends_in_flag: bool,
    /// Whether it holds a `spirv_execution_mode`, which is a whole declaration.
    pub is_execution_mode: bool,
    pub span: Span,
}

enum Meaning {
    Storage(Storage),
    Flag(Flags),
    Precision(Precision),
}

const ANY_ORDER: Availability = since(310, 420).or(310, 0, &[ARB_shading_language_420pack]);
const SCOPES: Availability = extension(0, 0, &[KHR_memory_scope_semantics]);
const OLD_INTERFACE: Availability = ALWAYS.in_core_until(300, 420);

const fn only(stages: &[Stage]) -> Availability {
    ALWAYS.only(Stages::of(stages))
}

fn meaning(word: Word, site: Site, stage: Stage) -> (Meaning, Availability) {
    use {Meaning::Flag, Storage as S};
    let storage = Meaning::Storage;
    match word {
        Word::Const => (storage(S::Const), ALWAYS),
        Word::In if site == Site::Parameter => (storage(S::InParameter), ALWAYS),
        Word::Out if site == Site::Parameter => (storage(S::OutParameter), ALWAYS),
        Word::InOut => (storage(S::InOutParameter), ALWAYS),
        Word::In => (storage(S::In), since(300, 130)),
        Word::Out => (storage(S::Out), since(300, 130)),
        Word::Attribute => (storage(S::In), OLD_INTERFACE.only(Stages::VERTEX)),
        Word::Varying => (storage(if stage == Vertex { S::Out } else { S::In }), OLD_INTERFACE),
        Word::Uniform => (storage(S::Uniform), ALWAYS),
        Word::ResourceHeap | Word::SamplerHeap => (storage(S::Uniform), ALWAYS.api(Api::Vulkan)),
        Word::Buffer => (storage(S::Buffer), ALWAYS),
        Word::Shared => {
            (storage(S::Shared), since(310, 430).or(310, 0, &[ARB_compute_shader]).only(Stages::WORK_GROUP))
        }
        Word::RayPayload => (storage(S::Payload), only(&[RayGen, ClosestHit, AnyHit, Miss])),
        Word::RayPayloadIn => (storage(S::IncomingPayload), only(&[ClosestHit, AnyHit, Miss])),
        Word::HitAttribute => (storage(S::HitAttribute), only(&[Intersection, ClosestHit, AnyHit])),
        Word::CallableData => (storage(S::CallableData), only(&[RayGen, ClosestHit, Miss, Callable])),
        Word::CallableDataIn => (storage(S::IncomingCallableData), only(&[Callable])),
        Word::HitObjectAttributeNv => (storage(S::HitObjectAttributeNv), only(&[RayGen, ClosestHit, Miss])),
        Word::HitObjectAttributeExt => (storage(S::HitObjectAttributeExt), only(&[RayGen, ClosestHit, Miss])),
        Word::TaskPayloadShared => (storage(S::TaskPayload), ALWAYS.only(Stages::MESH_AND_TASK)),
        Word::Centroid => (Flag(Flags::CENTROID), ALWAYS),
        Word::Patch => (Flag(Flags::PATCH), ALWAYS.only(Stages::TESSELLATION)),
        Word::Sample => (Flag(Flags::SAMPLE), ALWAYS),
        Word::Flat => (Flag(Flags::FLAT), ALWAYS),
        Word::Smooth => (Flag(Flags::SMOOTH), ALWAYS),
        Word::NoPerspective => (Flag(Flags::NO_PERSPECTIVE), ALWAYS),
        Word::ExplicitInterp => (Flag(Flags::EXPLICIT_INTERPOLATION), ALWAYS),
        Word::PerVertex => (Flag(Flags::PER_VERTEX), extension(0, 0, &[EXT_fragment_shader_barycentric])),
        Word::PerVertexNv => (Flag(Flags::PER_VERTEX | Flags::NV_SPELLING), ALWAYS),
        Word::PerPrimitive => (Flag(Flags::PER_PRIMITIVE), only(&[Fragment, Mesh])),
        Word::PerView => (Flag(Flags::PER_VIEW), only(&[Mesh])),
        Word::PerTask => (Flag(Flags::PER_TASK), only(&[Task, Mesh])),
        Word::TileImage => (storage(S::TileImage), only(&[Fragment])),
        Word::Invariant => (Flag(Flags::INVARIANT), ALWAYS),
        Word::Precise => (Flag(Flags::PRECISE), ALWAYS),
        Word::NonUniform => (Flag(Flags::NON_UNIFORM), ALWAYS),
        Word::Coherent => (Flag(Flags::COHERENT), ALWAYS),
        Word::DeviceCoherent => (Flag(Flags::DEVICE_COHERENT), SCOPES),
        Word::QueueFamilyCoherent => (Flag(Flags::QUEUE_FAMILY_COHERENT), SCOPES),
        Word::WorkgroupCoherent => (Flag(Flags::WORKGROUP_COHERENT), SCOPES),
        Word::SubgroupCoherent => (Flag(Flags::SUBGROUP_COHERENT), SCOPES),
        Word::ShaderCallCoherent => (Flag(Flags::SHADER_CALL_COHERENT), extension(0, 0, &[EXT_ray_tracing])),
        Word::NonPrivate => (Flag(Flags::NON_PRIVATE), SCOPES),
        Word::Volatile => (Flag(Flags::VOLATILE), ALWAYS),
        Word::NonTemporal => (Flag(Flags::NON_TEMPORAL), ALWAYS),
        Word::Restrict => (Flag(Flags::RESTRICT), ALWAYS),
        Word::ReadOnly => (Flag(Flags::READ_ONLY), ALWAYS),
        Word::WriteOnly => (Flag(Flags::WRITE_ONLY), ALWAYS),
        Word::Spirv(_) => (Flag(Flags::empty()), ALWAYS),
        Word::LowP | Word::MediumP | Word::HighP => {
            (Meaning::Precision(precision_of(word).unwrap_or_default()), ALWAYS)
        }
    }
}

impl Meaning {
    /// Its place in the order that old versions insist on.
    fn rank(&self) -> Option<u8> {
        match *self {
            Meaning::Flag(Flags::PRECISE) => Some(0),
            Meaning::Flag(Flags::INVARIANT) => Some(1),
            Meaning::Flag(flag) if Flags::INTERPOLATION.contains(flag) => Some(2),
            Meaning::Flag(flag) => Flags::AUXILIARY.contains(flag).then_some(3),
            Meaning::Storage(Storage::Const) => Some(4),
            Meaning::Storage(_) => Some(5),
            Meaning::Precision(_) => Some(6),
        }
    }
}

impl Checker<'_> {
    /// Where a declaration that is a statement or an item now stands.
    pub(super) fn site(&self) -> Site {
        if self.scopes.is_global() { Site::Global } else { Site::Local }
    }

    pub(super) fn qualifiers(&mut self, list: ast::List<ast::Qualifier>, site: Site) -> Written {
        let mut written = Written::default();
        let (mut rank, mut has_layout) = (0, false);
        for (index, &ast::Qualifier { kind, span }) in self.tree[list].iter().enumerate() {
            written.span = if index == 0 { span } else { written.span.to(span) };
            match kind {
                QualifierKind::Word(word) => {
                    let (meaning, availability) = meaning(word, site, self.config.stage);
                    if !self.allows(&availability, span) {
                        let feature = format!("'{}'", self.tokens.list[span.start as usize].text(self.names));
                        self.require(&availability, &feature, span);
                    }
                    let is_ignored = matches!(meaning, Meaning::Precision(_)) && !self.defaults.obeys_precision;
                    let own_rank = meaning.rank().filter(|_| !is_ignored).unwrap_or(rank);
                    if own_rank < rank {
                        self.require(&ANY_ORDER, "this order of qualifiers", span);
                    }
                    rank = rank.max(own_rank);
                    written.ends_in_flag = matches!(meaning, Meaning::Flag(_));
                    self.add_word(&mut written.qualifiers, meaning, span);
                    written.qualifiers.flags |= match word {
                        Word::ResourceHeap => Flags::RESOURCE_HEAP,
                        Word::SamplerHeap => Flags::SAMPLER_HEAP,
                        _ => Flags::empty(),
                    };
                }
                QualifierKind::Layout(ids) => {
                    if std::mem::replace(&mut has_layout, true) && !self.tolerates(Offence::RepeatedLayout) {
                        self.require(&ANY_ORDER, "more than one 'layout'", span);
                    }
                    self.tree[ids].iter().for_each(|&id| self.layout_id(id, &mut written));
                }
                QualifierKind::Spirv(word, list) => self.spirv_qualifier(word, list, site, &mut written, span),
                QualifierKind::Subroutine(_) => _ = self.error(span, "SPIR-V has no subroutines"),
            }
        }
        self.fit_storage_to_site(&mut written, site);

        written
    }

    fn add_word(&mut self, qualifiers: &mut Qualifiers, meaning: Meaning, span: Span) {
        use Storage::*;
        match meaning {
            Meaning::Storage(storage) => {
                qualifiers.storage = match (qualifiers.storage, storage) {
                    (Local, _) => storage,
                    (InParameter, OutParameter) | (OutParameter, InParameter) => {
                        if self.is_for_webgl() {
                            self.offence(Offence::InAndOutApart, span, "write 'inout' as one word");
                        }
                        InOutParameter
                    }
                    (InParameter, Const) | (Const, InParameter) => ReadOnly,
                    (first, _) => {
                        self.error(span, format!("'{}' cannot go with '{}'", storage.keyword(), first.keyword()));
                        first
                    }
                }
            }
            Meaning::Precision(precision) => {
                self.error_if(
                    qualifiers.precision != Precision::None,
                    span,
                    "there can be only one precision qualifier",
                );
                qualifiers.precision = precision;
            }
            Meaning::Flag(flag) => {
                self.written_flags |= flag;
                let clashes = |group: Flags| group.contains(flag) && qualifiers.has(group);
                let message = match () {
                    _ if qualifiers.has(flag) => "this qualifier is repeated",
                    _ if clashes(Flags::INTERPOLATION) => "there can be only one interpolation qualifier",
                    _ if clashes(Flags::AUXILIARY) => "there can be only one of 'centroid', 'sample' and 'patch'",
                    _ if clashes(Flags::ANY_COHERENT) => "there can be only one kind of 'coherent'",
                    _ => "",
                };
                self.error_if(!message.is_empty(), span, message);
                qualifiers.flags |= flag;
            }
        }
    }

    fn fit_storage_to_site(&mut self, written: &mut Written, site: Site) {
        use Storage::*;
        let (span, qualifiers) = (written.span, &mut written.qualifiers);
        let keyword = qualifiers.storage.keyword();
        let (storage, fault) = match (site, qualifiers.storage) {
            (Site::Global, Local) => (Global, None),
            (Site::Global | Site::Member, InOutParameter) => (In, Some("is only for parameters")),
            (Site::Global | Site::Member, storage) | (Site::Local, storage @ (Local | Const | Spirv)) => {
                (storage, None)
            }
            (Site::Local, _) => (Local, Some("cannot be used inside a function")),
            (Site::Parameter, Local) => (InParameter, None),
            (Site::Parameter, Const) => (ReadOnly, None),
            (Site::Parameter, storage @ (InParameter | OutParameter | InOutParameter | ReadOnly)) => (storage, None),
            (Site::Parameter, _) => (InParameter, Some("cannot be used on a parameter")),
        };
        qualifiers.storage = storage;
        if let Some(fault) = fault {
            self.error(span, format!("'{keyword}' {fault}"));
        }
        if site == Site::Local {
            let is_interface = qualifiers.has(Flags::INTERPOLATION | Flags::AUXILIARY | Flags::INVARIANT | Flags::MESH);
            self.error_if(
                is_interface && fault.is_none(),
                span,
                "a qualifier of inputs and outputs cannot be used inside a function",
            );
        }
        if storage == Out && self.modes.features.contains(Features::INVARIANT_ALL) {
            qualifiers.flags |= Flags::INVARIANT;
        }
        if qualifiers.has(Flags::NON_UNIFORM) && site != Site::Parameter && !matches!(storage, Local | Global | In) {
            self.error(span, format!("'nonuniformEXT' cannot go with '{keyword}'"));
        }
        if site == Site::Global && storage != Global {
            self.check_invariant(qualifiers, span);
        }
    }

    pub(super) fn check_invariant(&mut self, qualifiers: &Qualifiers, span: Span) {
        let inputs_too = !self.version.at_least(420, 300) && self.config.stage != Vertex;
        let fits = qualifiers.storage == Storage::Out || qualifiers.storage == Storage::In && inputs_too;
        self.error_if(qualifiers.has(Flags::INVARIANT) && !fits, span, "only an output can be 'invariant'");
    }

    /// For a function, a parameter or a block.
    pub(super) fn forbid_stage_layouts_but_redeclaring(&mut self, written: &mut Written) {
        for (_, span) in written.stage_layouts.extract_if(.., |(layout, _)| layout.redeclares().is_some()) {
            self.ignore_redeclaring_layout(span);
        }
        self.forbid_stage_layouts(written);
    }

    pub(super) fn ignore_redeclaring_layout(&mut self, span: Span) {
        self.offence(Offence::LayoutOutsideRedeclaration, span, "this layout is ignored outside a redeclaration");
    }

    pub(super) fn forbid_stage_layouts(&mut self, written: &Written) {
        self.error_if(written.is_execution_mode, written.span, "an execution mode stands alone, before a ';'");
        for &(layout, span) in &written.stage_layouts {
            let place = match layout.redeclares() {
                Some(variable) => format!("a redeclaration of '{variable}'"),
                None => format!("'layout(…) {};' alone", layout.storage().keyword()),
            };
            let name = self.tokens.list[span.start as usize].text(self.names);
            self.error(span, format!("'{name}' is about the whole stage, and belongs in {place}"));
        }
    }
}

/// Versions that no ESSL reaches are written often enough here to have a name.
pub(super) const fn desktop(version: u16) -> Availability {
    since(NEVER, version)
}
