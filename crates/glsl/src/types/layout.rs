//! How much room a type takes: in a block, in locations, and in a transform feedback buffer.

use super::{MatrixOrder, Member, Packing, Slot, Ty, Types};

const VEC4_ALIGNMENT: u32 = 16;

/// A type's place in memory, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub size: u32,
    pub alignment: u32,
    /// Between the elements of an array, or the vectors of a matrix.
    pub stride: u32,
}

pub fn round_up(value: u32, alignment: u32) -> u32 {
    value.checked_next_multiple_of(alignment).unwrap_or(value)
}

impl Types {
    pub fn extent(&self, ty: Ty, packing: Packing, matrix: Option<MatrixOrder>) -> Extent {
        let aggregate =
            |alignment: u32| if packing == Packing::Std140 { alignment.max(VEC4_ALIGNMENT) } else { alignment };
        let repeat = |element: Extent, count: u32| {
            let alignment = aggregate(element.alignment);
            let stride = round_up(element.size, alignment);
            let last = if packing == Packing::Scalar { element.size } else { stride };
            Extent { size: stride.saturating_mul(count.saturating_sub(1)).saturating_add(last), alignment, stride }
        };
        match ty {
            Ty::Numeric(numeric) if numeric.is_matrix() => {
                let (count, length) = match matrix {
                    Some(MatrixOrder::RowMajor) => (numeric.rows, numeric.columns),
                    _ => (numeric.columns, numeric.rows),
                };
                repeat(self.extent(Ty::vector(numeric.scalar, length), packing, matrix), count.into())
            }
            _ if let Some(shape) = self.shape(ty) => {
                let bytes = shape.scalar.bits() / 8;
                let rows = self.long_vector(ty).map_or(shape.rows.into(), |vector| vector.default_size);
                let alignment =
                    if packing == Packing::Scalar { bytes } else { bytes * rows.min(4).next_power_of_two() };
                Extent { size: bytes.saturating_mul(rows), alignment, stride: 0 }
            }
            Ty::Array(id) => {
                repeat(self.extent(self.arrays[id].element, packing, matrix), self.length(ty).unwrap_or(1))
            }
            Ty::Struct(id) => {
                let (mut size, mut alignment) = (0, aggregate(1));
                for member in &self.structs[id].members {
                    let extent = self.member_extent(member, packing, matrix);
                    size = round_up(size, extent.alignment).saturating_add(extent.size);
                    alignment = alignment.max(extent.alignment);
                }
                Extent {
                    size: if packing == Packing::Scalar { size } else { round_up(size, alignment) },
                    alignment,
                    stride: 0,
                }
            }
            Ty::Reference(_) | Ty::Image(_) | Ty::Sampler { .. } => Extent { size: 8, alignment: 8, stride: 0 },
            _ => Extent { size: 4, alignment: 4, stride: 0 },
        }
    }

    pub fn member_extent(&self, member: &Member, packing: Packing, matrix: Option<MatrixOrder>) -> Extent {
        self.extent(member.ty, packing, member.qualifiers.layout.matrix.or(matrix))
    }

    /// The offset and extent of each member of a struct or block.
    pub fn member_offsets(
        &self,
        ty: Ty,
        packing: Packing,
        matrix: Option<MatrixOrder>,
    ) -> impl Iterator<Item = (u32, Extent)> {
        self.members(ty).iter().scan(0, move |end: &mut u32, member| {
            let extent = self.member_extent(member, packing, matrix);
            let offset = round_up(member.qualifiers.layout.get(Slot::Offset).unwrap_or(*end), extent.alignment);
            *end = offset.saturating_add(extent.size);
            Some((offset, extent))
        })
    }

    /// As [`Self::member_offsets`], by HLSL's rules: a vector is aligned as its components are unless it would straddle
    /// 16 bytes, and in a uniform block the last element of an array or column of a matrix has no padding.
    pub fn hlsl_offsets(&self, ty: Ty, packing: Packing, matrix: Option<MatrixOrder>) -> Vec<u32> {
        let mut end = 0;
        let place = |member: &Member| {
            let Extent { mut size, mut alignment, .. } = self.member_extent(member, packing, matrix);
            let numeric = self.base(member.ty).numeric();
            if let Some(vector) = numeric.filter(|numeric| member.ty.is_vector() && numeric.scalar.bits() <= 32) {
                alignment = vector.scalar.bits() / 8;
            }
            if let Some(numeric) = numeric.filter(|numeric| packing == Packing::Std140 && numeric.scalar.bits() >= 32)
                && (member.ty.is_array() || numeric.is_matrix())
            {
                let is_by_rows = member.qualifiers.layout.matrix.or(matrix) == Some(MatrixOrder::RowMajor);
                let last = if numeric.is_matrix() && is_by_rows { numeric.columns } else { numeric.rows };
                let used = u32::from(last) * numeric.scalar.bits() / 8;
                size -= round_up(used, VEC4_ALIGNMENT) - used;
            }
            let mut offset = round_up(member.qualifiers.layout.get(Slot::Offset).unwrap_or(end), alignment);
            let straddles = !offset.is_multiple_of(VEC4_ALIGNMENT) && offset % VEC4_ALIGNMENT + size > VEC4_ALIGNMENT;
            if member.ty.is_vector() && packing != Packing::Scalar && straddles {
                offset = round_up(offset, VEC4_ALIGNMENT);
            }
            end = offset.saturating_add(size);
            offset
        };
        self.members(ty).iter().map(place).collect()
    }

    /// The alignment that a reference promises.
    pub fn reference_alignment(&self, ty: Ty) -> u32 {
        let Ty::Reference(id) = ty else { return 0 };
        self.structs[id].block.and_then(|block| block.layout.get(Slot::ReferenceAlign)).unwrap_or(VEC4_ALIGNMENT)
    }

    /// The step of arithmetic on a reference: its block's size, rounded up to its alignment.
    pub fn reference_stride(&self, ty: Ty) -> u32 {
        let Ty::Reference(id) = ty else { return 0 };
        let layout = self.structs[id].block.unwrap_or_default().layout;
        let last = self.member_offsets(ty, layout.packing.unwrap_or(Packing::Std430), layout.matrix).last();
        round_up(last.map_or(0, |(offset, extent)| offset.saturating_add(extent.size)), self.reference_alignment(ty))
    }

    /// The locations that an input or output takes. A wide `dvec` takes two, except as a vertex attribute.
    pub fn locations(&self, ty: Ty, is_attribute: bool) -> u32 {
        self.count_leaves(ty, &|leaf| match leaf {
            Ty::Numeric(numeric) => {
                let wide = numeric.scalar == super::Scalar::F64 && numeric.rows > 2 && !is_attribute;
                u32::from(numeric.columns) << u32::from(wide)
            }
            _ => 1,
        })
    }

    /// The type without the dimension that runs over the views of a mesh, which takes no locations.
    pub fn in_one_view(&self, ty: Ty, qualifiers: &super::Qualifiers) -> Ty {
        self.as_array(ty).filter(|_| qualifiers.has(super::Flags::PER_VIEW)).map_or(ty, |array| array.element)
    }

    /// The locations that a loose uniform takes.
    pub fn uniform_locations(&self, ty: Ty) -> u32 {
        self.count_leaves(ty, &|_| 1)
    }

    fn count_leaves(&self, ty: Ty, weigh: &dyn Fn(Ty) -> u32) -> u32 {
        match ty {
            Ty::Array(id) => {
                self.count_leaves(self.arrays[id].element, weigh).saturating_mul(self.length(ty).unwrap_or(1))
            }
            Ty::Struct(_) => self.members(ty).iter().fold(0, |sum, member| {
                sum.saturating_add(self.count_leaves(self.in_one_view(member.ty, &member.qualifiers), weigh))
            }),
            _ => weigh(ty),
        }
    }

    /// Captured values are packed tightly, each aligned to its widest component.
    pub fn capture_extent(&self, ty: Ty) -> Extent {
        match ty {
            Ty::Array(id) => {
                let element = self.capture_extent(self.arrays[id].element);
                Extent { size: element.size.saturating_mul(self.length(ty).unwrap_or(1)), ..element }
            }
            _ => {
                let extent = self.extent(ty, Packing::Scalar, None);
                Extent { size: round_up(extent.size, extent.alignment), ..extent }
            }
        }
    }
}
