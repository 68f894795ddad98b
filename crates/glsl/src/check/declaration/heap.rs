//! Descriptor heaps: the arrays and blocks that lie over one, and the types of buffers in such a block.

use crate::check::Checker;
use crate::hir::{ExprId, ExprKind};
use crate::syntax as ast;
use crate::tokens::Span;
use crate::types::{Contents, Flags, ImageClass, Qualifiers, Slot, Storage, Ty};

impl Checker<'_> {
    /// Gives the index of its expression, which need not be constant.
    pub(super) fn heap_offset(&mut self, value: ast::ExprId) -> Option<u32> {
        let value = self.value(value);
        let (program, ty, span) = (&*self.program, self.program.ty(value), self.program.exprs[value].span);
        let is_fixed = |part: ExprId| match program.exprs[part].kind {
            ExprKind::Index(_, index) => program.is_constant(index),
            ExprKind::Variable(variable) => {
                let qualifiers = &program.variables[variable].qualifiers;
                qualifiers.storage == Storage::Uniform || program.memory_flags(value).contains(Flags::READ_ONLY)
            }
            kind => matches!(kind, ExprKind::Member(..)),
        };
        let fits = matches!(ty, Ty::INT | Ty::UINT)
            && (program.is_constant(value) || program.access_path(value).all(is_fixed));
        self.error_if(!fits && ty != Ty::Error, span, "'heap_offset' must be an integer that is constant or read-only");
        fits.then(|| value.into_raw().into_u32())
    }

    /// The rules for a variable or the instance of a block.
    pub(super) fn check_heap(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let (types, is_array) = (&self.program.types, qualifiers.has(Flags::DESCRIPTOR_HEAP));
        let (base, is_block) = (types.base(ty), qualifiers.has(Flags::HEAP_BLOCK));
        let is_combined = base.image().is_some_and(|image| image.class == ImageClass::Combined);
        let faults = [
            (
                is_array && !(ty.is_array() && qualifiers.storage.is_resource()),
                "'descriptor_heap' is for arrays of uniforms and buffers",
            ),
            (is_array && !base.is_opaque() && !types.is_block(ty), "'descriptor_heap' is for blocks and opaque types"),
            (is_array && is_combined && qualifiers.is_in_heap(), "a heap holds textures and samplers apart"),
            (is_block && (ty.is_array() || !types.is_block(ty)), "a heap is declared as a single block"),
            (is_block && !qualifiers.is_in_heap(), "a heap has no 'set' or 'binding'"),
            (!is_array && qualifiers.layout.has(Slot::DescriptorSize), "'descriptor_stride' needs 'descriptor_heap'"),
            (
                !is_array && !is_block && qualifiers.layout.has(Slot::HeapOffset),
                "'heap_offset' is for what lies in a heap",
            ),
            (
                !is_block && types.contains(ty, Contents::BUFFER_TYPE),
                "a 'buffer_type' can only be that of a heap's member",
            ),
        ];
        self.error_if_any(&faults, span);
        if let Some(slot) = self.program.types.open_slot(ty).filter(|_| is_array) {
            slot.runtime = true;
        }
    }

    /// `layout(buffer_reference) buffer { … } member;`
    pub(super) fn inline_reference(
        &mut self,
        mut qualifiers: Qualifiers,
        members: ast::List<ast::Variables>,
        span: Span,
    ) -> Ty {
        self.require_extension(
            &[crate::extension::Extension::EXT_structured_descriptor_heap],
            "a block without a name",
            span,
        );
        self.check_layout_storage(&qualifiers, span);
        let mut members = self.members(members);
        self.lay_out_block(&mut qualifiers, &mut members, span, span);
        let id = self.program.types.add_struct(None, members, span);
        self.program.types.structs[id].block = Some(qualifiers);
        Ty::Reference(id)
    }
}
