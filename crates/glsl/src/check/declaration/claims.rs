//! The locations, offsets and ids that declarations have taken, which no other may take again.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::Checker;
use crate::config::Stage;
use crate::hir::VariableId;
use crate::name::Name;
use crate::tokens::Span;
use crate::types::{Flags, Qualifiers, Scalar, Slot, Storage, Ty};

#[derive(Default)]
pub(in crate::check) struct Claims {
    locations: Vec<Locations>,
    /// By buffer.
    captures: Vec<(u32, Range<u32>)>,
    /// By binding.
    counters: Vec<(u32, Range<u32>)>,
    /// Where the next atomic counter of each binding goes.
    next_counter: FxHashMap<u32, u32>,
    constant_ids: FxHashSet<u32>,
    pub block_names: FxHashSet<(Name, Storage)>,
    /// The members of blocks without an instance name that have been used.
    pub used_members: FxHashSet<(VariableId, u32)>,
    /// The blocks that `-R` has made, by their names.
    pub gathering_blocks: FxHashMap<Name, VariableId>,
    /// The built-in variables that have been redeclared, each with the number of its layouts.
    pub redeclared: FxHashMap<Name, usize>,
}

struct Locations {
    storage: Storage,
    index: u32,
    locations: Range<u32>,
    components: Range<u32>,
    /// What all that share a location must agree on.
    kind: (Option<Scalar>, Flags),
    span: Span,
}

fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}

fn range(start: u32, length: u32) -> Range<u32> {
    start..start.saturating_add(length)
}

impl Checker<'_> {
    pub(super) fn claim_constant_id(&mut self, id: u32, span: Span) {
        if !self.claims.constant_ids.insert(id) {
            self.error(span, format!("another specialisation constant has the id {id}"));
        }
    }

    pub(super) fn claim_locations(&mut self, ty: Ty, qualifiers: &Qualifiers, is_member: bool, span: Span) {
        let (layout, types, stage) = (&qualifiers.layout, &self.program.types, self.config.stage);
        let Some(first) = layout.get(Slot::Location) else { return };
        let storage = match qualifiers.storage {
            Storage::IncomingPayload => Storage::Payload,
            Storage::IncomingCallableData => Storage::CallableData,
            storage => storage,
        };
        let is_attribute = stage == Stage::Vertex && storage == Storage::In;
        // Desktop OpenGL lets attributes alias.
        if is_attribute && !self.version.is_es() && !self.config.dialect.is_vulkan() {
            return;
        }
        let ty =
            types.element(ty).filter(|_| !is_member && ty.is_array() && qualifiers.is_arrayed_io(stage)).unwrap_or(ty);
        let ty = types.in_one_view(ty, qualifiers);
        let count = match storage {
            Storage::In | Storage::Out => types.locations(ty, is_attribute),
            Storage::Uniform | Storage::TileImage => {
                types.dimensions(ty).filter_map(|size| types.known_size(size)).fold(1, u32::saturating_mul)
            }
            _ => 1,
        };
        let base = types.base(ty);
        let width = base
            .numeric()
            .filter(|numeric| !numeric.is_matrix())
            .map_or(4, |numeric| u32::from(numeric.rows) * numeric.scalar.bits().div_ceil(32));
        let (index, component) = (layout.get(Slot::Index).unwrap_or(0), layout.get(Slot::Component).unwrap_or(0));
        let scalar = base
            .component()
            .or(base.image().map(|image| image.scalar))
            .map(|scalar| if scalar.is_integer() { Scalar::integer(scalar.bits(), true) } else { scalar });
        let kind = (scalar, qualifiers.flags & ((Flags::INTERPOLATION - Flags::SMOOTH) | Flags::AUXILIARY));
        let claim = |locations, components| Locations { storage, index, locations, components, kind, span };
        // A 'dvec3' leaves half of its second location free.
        let claims = match width {
            6 if count == 2 => vec![claim(range(first, 1), 0..4), claim(range(first + 1, 1), 0..2)],
            _ => vec![claim(range(first, count), range(component, width.min(4)))],
        };
        for claim in claims {
            let shares = |other: &&Locations| {
                (other.storage, other.index) == (storage, index) && overlap(&other.locations, &claim.locations)
            };
            // A tile image is the attachment that the output at its location writes.
            let is_other_view = |other: &&Locations| {
                matches!(
                    (other.storage, storage),
                    (Storage::Out, Storage::TileImage) | (Storage::TileImage, Storage::Out)
                ) && overlap(&other.locations, &claim.locations)
            };
            let mut taken = self.claims.locations.iter();
            let clash = taken
                .clone()
                .filter(shares)
                .find(|other| overlap(&other.components, &claim.components) || other.kind != kind);
            let clash = clash.or_else(|| taken.find(|other| is_other_view(other) && other.kind != kind));
            let Some(other) = clash else {
                self.claims.locations.push(claim);
                continue;
            };
            let (location, earlier) = (other.locations.start.max(claim.locations.start), other.span);
            let message = match other.storage == storage && overlap(&other.components, &claim.components) {
                true => format!("location {location} is already in use"),
                false => format!(
                    "all that share location {location} need the same type of component and the same interpolation"
                ),
            };
            self.error(span, message).note_at(earlier, "it is used here");
            return;
        }
    }

    pub(super) fn claim_xfb_stride(&mut self, buffer: u32, stride: u32, span: Span) {
        let Some(known) = self.modes.xfb_strides.get_mut(buffer as usize) else { return };
        let known = *known.get_or_insert(stride);
        if known != stride {
            self.error(span, format!("transform feedback buffer {buffer} already has the stride {known}"));
        }
    }

    pub(super) fn claim_capture(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let layout = &qualifiers.layout;
        let Some(buffer) = layout.get(Slot::XfbBuffer) else { return };
        if let Some(stride) = layout.get(Slot::XfbStride) {
            self.claim_xfb_stride(buffer, stride, span);
        }
        let Some(offset) = layout.get(Slot::XfbOffset) else { return };
        let extent = self.program.types.capture_extent(ty);
        let bytes = range(offset, extent.size);
        if self.program.types.is_unsized(ty) {
            self.error(span, "an array that is captured needs a size");
        } else if offset % extent.alignment != 0 {
            self.error(span, format!("the 'xfb_offset' of this type must be a multiple of {}", extent.alignment));
        } else if self.claims.captures.iter().any(|(other, taken)| *other == buffer && overlap(taken, &bytes)) {
            self.error(span, format!("this overlaps another output in transform feedback buffer {buffer}"));
        } else {
            self.claims.captures.push((buffer, bytes));
        }
    }

    /// Gives an atomic counter its offset. Without a name, the declaration only says where the next one goes.
    pub(super) fn claim_counter(&mut self, ty: Ty, qualifiers: &mut Qualifiers, is_named: bool, span: Span) {
        let Some(binding) = qualifiers.layout.get(Slot::Binding) else { return };
        let next = self.claims.next_counter.entry(binding).or_default();
        let offset = qualifiers.layout.get(Slot::Offset).unwrap_or(*next);
        let bytes = range(offset, if is_named { self.program.types.components(ty).saturating_mul(4) } else { 0 });
        *next = bytes.end;
        qualifiers.layout.set(Slot::Offset, offset);
        let bindings = self.resources.limit("gl_MaxAtomicCounterBindings");
        if binding >= bindings {
            self.error(
                span,
                format!(
                    "an atomic counter's binding must be less than 'gl_MaxAtomicCounterBindings', which is {bindings}"
                ),
            );
        } else if !offset.is_multiple_of(4) {
            self.error(span, "an atomic counter's offset must be a multiple of 4");
        } else if self.claims.counters.iter().any(|(other, taken)| *other == binding && overlap(taken, &bytes)) {
            self.error(span, format!("another atomic counter has the offset {offset}"));
        } else if is_named {
            self.claims.counters.push((binding, bytes));
        }
    }
}
