//! The numbers of a glTF accessor. The `gltf` crate's own readers panic on some damaged files, and take fewer types.

use crate::Result;
use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Index, Root};
use std::borrow::Cow;

pub struct Document<'a> {
    pub root: Root,
    pub buffers: Vec<Cow<'a, [u8]>>,
}

/// How a run of elements is stored.
#[derive(Clone, Copy)]
struct Run {
    view: Index<View>,
    offset: USize64,
    count: u64,
    component: ComponentType,
    width: usize,
    is_normalised: bool,
}

pub fn damaged(what: &str) -> String {
    format!("is damaged: {what}")
}

fn valid<T>(checked: Checked<T>) -> Result<T> {
    match checked {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(damaged("an accessor has a type that glTF lacks")),
    }
}

impl Document<'_> {
    pub fn accessor(&self, index: Index<Accessor>) -> Result<&Accessor> {
        self.root.get(index).ok_or_else(|| damaged("a mesh names an accessor that is not there"))
    }

    /// A missing component is 1, as a colour's alpha is. The caller has checked the accessor's count.
    pub fn elements<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f64; N]>> {
        let accessor = self.accessor(index)?;
        let (component, width) = (valid(accessor.component_type)?.0, valid(accessor.type_)?.multiplicity());
        let run =
            |view, offset, count| Run { view, offset, count, component, width, is_normalised: accessor.normalized };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.read(run(view, accessor.byte_offset.unwrap_or_default(), accessor.count.0))?,
            None => vec![[0.0; N]; accessor.count.0 as usize],
        };
        if let Some(sparse) = &accessor.sparse {
            let values = run(sparse.values.buffer_view, sparse.values.byte_offset, sparse.count.0);
            let places = run(sparse.indices.buffer_view, sparse.indices.byte_offset, sparse.count.0);
            let places =
                Run { component: valid(sparse.indices.component_type)?.0, width: 1, is_normalised: false, ..places };
            for ([place], value) in self.read(places)?.into_iter().zip(self.read(values)?) {
                *elements.get_mut(place as usize).ok_or_else(|| damaged("a sparse index is out of range"))? = value;
            }
        }
        Ok(elements)
    }

    fn read<const N: usize>(&self, run: Run) -> Result<Vec<[f64; N]>> {
        let view =
            self.root.get(run.view).ok_or_else(|| damaged("an accessor names a buffer view that is not there"))?;
        let size = run.component.size();
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(size * run.width);
        let bytes = || {
            let start = usize::try_from(view.byte_offset.unwrap_or_default().0).ok()?;
            let in_view =
                self.buffers.get(view.buffer.value())?.get(start..)?.get(..view.byte_length.0.try_into().ok()?)?;
            in_view.get(usize::try_from(run.offset.0).ok()?..)
        };
        let whole = bytes().unwrap_or_default().chunks(stride).filter_map(|chunk| chunk.get(..size * run.width));
        let element =
            |bytes: &[u8]| std::array::from_fn(|at| bytes.chunks(size).nth(at).map_or(1.0, |bytes| run.number(bytes)));
        let elements = Vec::from_iter(whole.take(run.count.try_into().unwrap_or(usize::MAX)).map(element));
        if (elements.len() as u64) < run.count {
            return Err(damaged("an accessor reaches past the end of its buffer"));
        }
        Ok(elements)
    }
}

impl Run {
    fn number(self, bytes: &[u8]) -> f64 {
        let bits = bytes.iter().rev().fold(0, |bits, byte| bits << 8 | u32::from(*byte));
        let (number, most): (f64, f64) = match self.component {
            ComponentType::I8 => ((bits as i8).into(), i8::MAX.into()),
            ComponentType::U8 => (bits.into(), u8::MAX.into()),
            ComponentType::I16 => ((bits as i16).into(), i16::MAX.into()),
            ComponentType::U16 => (bits.into(), u16::MAX.into()),
            ComponentType::U32 => (bits.into(), u32::MAX.into()),
            ComponentType::F32 => return f32::from_bits(bits).into(),
        };
        if self.is_normalised { (number / most).max(-1.0) } else { number }
    }
}
