//! The bytes of a kernel's regions, and reads and writes of them. Out of bounds, a read is zero and a write is dropped.

use triptych_scene::Bytes;
use triptych_spirv::ScalarKind;

use super::checker::Kind;
use super::code::{Cells, STRAY, locate};
use super::group::Group;
use super::wave::{WaveMask, lanes_of};
use crate::code::{Atomic, Operand, Span};

/// A region is copied when it is first written.
#[derive(Clone)]
pub struct Regions(Vec<(Bytes, Option<Vec<u8>>)>);

impl Regions {
    pub fn new(starts: &[Bytes]) -> Regions {
        Regions(starts.iter().map(|bytes| (bytes.clone(), None)).collect())
    }

    pub fn bytes(&self, region: usize) -> &[u8] {
        self.0.get(region).map_or(&[], |(start, own)| own.as_deref().unwrap_or(start))
    }

    pub fn bytes_mut(&mut self, region: usize) -> &mut [u8] {
        self.0.get_mut(region).map_or(&mut [], |(start, own)| own.get_or_insert_with(|| start.to_vec()))
    }

    pub fn shared_bytes(&self, region: usize) -> Bytes {
        let (start, own) = &self.0[region];
        own.clone().map_or(start.clone(), Bytes::from)
    }

    /// How many elements lie between a pointer and the end of its region.
    pub fn length(&self, array: u64, stride: u64) -> u64 {
        locate(array).map_or(0, |(region, offset)| (self.bytes(region).len() as u64).saturating_sub(offset) / stride)
    }

    /// The region and the offset, if so many bytes are there.
    pub fn find(&self, pointer: u64, size: u8) -> Option<(usize, usize)> {
        let (region, offset) = locate(pointer)?;
        (offset + u64::from(size) <= self.bytes(region).len() as u64).then_some((region, offset as usize))
    }

    pub fn get(&self, (region, offset): (usize, usize), size: u8) -> u64 {
        match self.bytes(region)[offset..offset + usize::from(size)] {
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
            ref bytes => bytes.iter().rev().fold(0, |bits, byte| bits << 8 | u64::from(*byte)),
        }
    }

    pub fn set(&mut self, (region, offset): (usize, usize), size: u8, bits: u64) {
        let size = usize::from(size);
        self.bytes_mut(region)[offset..offset + size].copy_from_slice(&bits.to_le_bytes()[..size]);
    }
}

impl Group<'_> {
    /// Where an access goes, unless it is out of bounds. The checker hears of it either way.
    pub(super) fn reach(&mut self, pointer: u64, size: u8, kind: Kind, lane: usize) -> Option<(usize, usize)> {
        let place = self.regions.find(pointer, size);
        if self.checker.is_some() {
            match place {
                Some(place) => self.check_access(place, size, kind, lane),
                None => self.report_stray(pointer, kind, lane),
            }
        }
        place
    }

    pub(super) fn element(&mut self, array: u64, index: Operand, stride: u64, length: Option<u32>, lane: usize) -> u64 {
        let bits = self.lanes.get(index.span, 0, lane);
        let at = if index.scalar.kind == ScalarKind::Int { index.scalar.to_i64(bits) as u64 } else { bits };
        let length = length.map_or_else(|| self.regions.length(array, stride), u64::from);
        match locate(array) {
            None => array,
            Some(_) if at < length => array.wrapping_add(at.wrapping_mul(stride)),
            Some((region, offset)) => {
                let interface = self.interface;
                let first = || interface.regions.get(region).map(|region| region.place(offset, stride));
                self.report_index(first, index.scalar.format(bits), length, lane);
                array | STRAY
            }
        }
    }

    pub(super) fn load(&mut self, pointer: Span, cells: &Cells, result: Span, is_atomic: bool, mask: WaveMask) {
        let kind = if is_atomic { Kind::AtomicRead } else { Kind::Read };
        for lane in lanes_of(mask) {
            let start = self.lanes.get(pointer, 0, lane);
            for (component, &(offset, size)) in cells.iter().enumerate() {
                let place = self.reach(start.wrapping_add(offset.into()), size, kind, lane);
                self.lanes.set(result, component, lane, place.map_or(0, |place| self.regions.get(place, size)));
            }
        }
    }

    pub(super) fn store(&mut self, pointer: Span, cells: &Cells, value: Span, is_atomic: bool, mask: WaveMask) {
        let kind = if is_atomic { Kind::AtomicWrite } else { Kind::Write };
        for lane in lanes_of(mask) {
            let start = self.lanes.get(pointer, 0, lane);
            for (component, &(offset, size)) in cells.iter().enumerate() {
                if let Some(place) = self.reach(start.wrapping_add(offset.into()), size, kind, lane) {
                    self.regions.set(place, size, self.lanes.get(value, component, lane));
                }
            }
        }
    }

    /// One lane after another, so that each sees what those before it left.
    pub(super) fn update_atomically(&mut self, atomic: &Atomic, result: Span, mask: WaveMask) {
        let size = atomic.types.to.width / 8;
        for lane in lanes_of(mask) {
            for component in 0..result.len as usize {
                let pointer = self.lanes.get(atomic.pointer, 0, lane).wrapping_add(component as u64 * u64::from(size));
                let mut old = 0;
                if let Some(place) = self.reach(pointer, size, Kind::AtomicUpdate, lane) {
                    old = self.regions.get(place, size);
                    let [value, comparator] = atomic.operands.map(|operand| self.lanes.get(operand, component, lane));
                    self.regions.set(place, size, (atomic.update)(atomic.types, [old, value, comparator, 0]));
                }
                self.lanes.set(result, component, lane, old);
            }
        }
    }
}
