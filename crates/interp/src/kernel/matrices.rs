//! Cooperative matrices: a subgroup loads, multiplies and stores them together.

use triptych_spirv::{Scalar, ScalarKind};

use super::checker::Kind;
use super::code::{MatrixAccess, MatrixProduct, MatrixShape};
use super::group::Group;
use super::subgroup::Subgroup;
use crate::code::{LANES, Span};

/// Which of whose scalars an element is: the component, and the wave's lane.
fn holder(element: u32, subgroup: Subgroup) -> (usize, usize) {
    ((element / subgroup.size) as usize, subgroup.first + (element % subgroup.size) as usize)
}

fn integer(scalar: Scalar, bits: u64) -> i128 {
    if scalar.kind == ScalarKind::Int { scalar.to_i64(bits).into() } else { bits.into() }
}

impl Group<'_> {
    fn element_pointer(&self, access: &MatrixAccess, element: u32, subgroup: Subgroup) -> u64 {
        let leader = subgroup.first + subgroup.running.trailing_zeros() as usize;
        let (row, column) = (element / access.shape.columns, element % access.shape.columns);
        let (major, minor) = if access.is_column_major { (column, row) } else { (row, column) };
        let stride = self.lanes.get(access.stride, 0, leader).wrapping_mul(access.stride_unit);
        let offset =
            stride.wrapping_mul(major.into()).wrapping_add(u64::from(minor * u32::from(access.scalar.width / 8)));
        self.lanes.get(access.pointer, 0, leader).wrapping_add(offset)
    }

    pub(super) fn load_matrix(&mut self, access: &MatrixAccess, result: Span, subgroup: Subgroup) {
        let size = access.scalar.width / 8;
        for element in 0..access.shape.rows * access.shape.columns {
            let (component, lane) = holder(element, subgroup);
            let place = self.reach(self.element_pointer(access, element, subgroup), size, Kind::Read, lane);
            self.lanes.set(result, component, lane, place.map_or(0, |place| self.regions.get(place, size)));
        }
    }

    pub(super) fn store_matrix(&mut self, access: &MatrixAccess, value: Span, subgroup: Subgroup) {
        let size = access.scalar.width / 8;
        for element in 0..access.shape.rows * access.shape.columns {
            let (component, lane) = holder(element, subgroup);
            if let Some(place) = self.reach(self.element_pointer(access, element, subgroup), size, Kind::Write, lane) {
                self.regions.set(place, size, self.lanes.get(value, component, lane));
            }
        }
    }

    /// Floats are added up in 64 bits and rounded once. The order and the precision are each GPU's own.
    pub(super) fn multiply(&mut self, product: &MatrixProduct, result: Span, subgroup: Subgroup) {
        let [a, b, c] = product.operands.map(|(operand, shape)| {
            let holders = (0..shape.rows * shape.columns).map(|element| holder(element, subgroup));
            Vec::from_iter(holders.map(|(component, lane)| self.lanes.get(operand.span, component, lane)))
        });
        let [of_a, of_b, of_c] = product.operands.map(|(operand, _)| operand.scalar);
        let MatrixShape { rows, columns } = product.operands[2].1;
        let inner = product.operands[0].1.columns;
        self.spent += u64::from(rows * columns * inner) / LANES as u64;
        for element in 0..rows * columns {
            let (row, column) = (element / columns, element % columns);
            let pairs = (0..inner).map(|at| (a[(row * inner + at) as usize], b[(at * columns + column) as usize]));
            let to = product.result;
            let bits = if matches!(to.kind, ScalarKind::Int | ScalarKind::Uint) {
                let products = pairs.map(|(a, b)| integer(of_a, a).wrapping_mul(integer(of_b, b)));
                let sum = products.fold(integer(of_c, c[element as usize]), i128::wrapping_add);
                let most = i128::from(if to.kind == ScalarKind::Int { to.mask() >> 1 } else { to.mask() });
                let least = if to.kind == ScalarKind::Int { -most - 1 } else { 0 };
                (if product.saturates { sum.clamp(least, most) } else { sum }) as u64 & to.mask()
            } else {
                to.from_f64(
                    pairs.map(|(a, b)| of_a.to_f64(a) * of_b.to_f64(b)).sum::<f64>() + of_c.to_f64(c[element as usize]),
                )
            };
            let (component, lane) = holder(element, subgroup);
            self.lanes.set(result, component, lane, bits);
        }
    }
}
