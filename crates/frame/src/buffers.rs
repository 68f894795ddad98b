//! What the passes have drawn, and which of it each may read.

use triptych_scene::{Buffer, Inputs, PassKind, View};

use crate::{Layout, Pass, is_from_last_frame};

/// The most texels that the buffers of one frame may have, which is 1 GiB. A small link could otherwise ask for 16.
const MAX_TEXELS: u64 = 1 << 26;

/// The buffers of a list of passes. `T` holds the texels of one, on the GPU or on the CPU.
pub struct Buffers<T> {
    passes: Vec<Outputs<T>>,
    /// Whether every pass of the present frame has been drawn.
    is_whole: bool,
}

/// One frame's output of a pass.
pub struct Written<T> {
    pub frame: u32,
    pub texels: T,
}

/// An output that is `None` has never been drawn, and reads as zero.
struct Outputs<T> {
    name: String,
    kind: PassKind,
    present: Option<Written<T>>,
    last: Option<Written<T>>,
    before_last: Option<Written<T>>,
    /// Only a pass that may discard needs the frame before the last.
    keeps_before_last: bool,
    /// Room that no frame needs any more.
    spare: Option<T>,
}

impl<T> Outputs<T> {
    fn new(name: String, kind: PassKind) -> Outputs<T> {
        Outputs { name, kind, present: None, last: None, before_last: None, keeps_before_last: true, spare: None }
    }

    fn advance(&mut self, may_discard: bool) {
        let Some(present) = self.present.take() else { return };
        let last = self.last.replace(present);
        let before_last = self.before_last.take();
        let (kept, retired) = if may_discard { (last, before_last) } else { (None, last) };
        self.before_last = kept;
        self.keeps_before_last = may_discard;
        self.spare = retired.map(|written| written.texels);
    }
}

impl<T> Default for Buffers<T> {
    fn default() -> Buffers<T> {
        Buffers { passes: Vec::new(), is_whole: false }
    }
}

impl<T> Buffers<T> {
    /// Takes a new list of passes. Each keeps the outputs of the one that had its name and kind, or that was renamed to it.
    pub fn arrange<'a, P: 'a>(&mut self, passes: impl IntoIterator<Item = &'a Pass<P>>) {
        let passes = Vec::from_iter(passes);
        let mut earlier = std::mem::take(&mut self.passes);
        if earlier.len() == passes.len() {
            let mut changed = earlier.iter_mut().zip(&passes).filter(|(outputs, pass)| outputs.name != pass.name);
            if let (Some((outputs, renamed)), None) = (changed.next(), changed.next()) {
                outputs.name.clone_from(&renamed.name);
            }
        }
        for Pass { name, kind, .. } in passes {
            let same = earlier.iter().position(|outputs| outputs.name == *name && outputs.kind == *kind);
            self.passes.push(same.map_or_else(|| Outputs::new(name.clone(), *kind), |at| earlier.swap_remove(at)));
        }
    }

    /// Those of the passes, in their order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.passes.iter().map(|outputs| outputs.name.as_str())
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.passes.iter().position(|outputs| outputs.name == name)
    }

    /// The pass that a view shows, by the rule of [`triptych_scene::Scene::shown_pass`].
    pub fn shown(&self, view: &View) -> Option<usize> {
        let named = view.pass.as_deref().and_then(|name| self.index_of(name));
        let image = || self.passes.iter().rposition(|outputs| outputs.kind == PassKind::Image);
        named.or_else(image).or(self.passes.len().checked_sub(1))
    }

    /// Every pass that can be read runs in every frame. Any other runs only while it is shown.
    pub fn runs(&self, pass: usize, view: &View) -> bool {
        self.passes[pass].kind.output().is_some() || self.shown(view) == Some(pass)
    }

    /// The buffers that these inputs show, at their sizes and with no texels.
    pub fn blanks(&self, inputs: &Inputs, layout: Layout) -> Vec<Buffer> {
        let is_read = |name: &str| inputs.textures.values().any(|texture| texture.source.pass() == Some(name));
        let blank =
            |Outputs { name, kind, .. }: &Outputs<T>| Some(Buffer::blank(name, kind.output()?, layout.face(*kind)));
        self.passes.iter().filter(|outputs| is_read(&outputs.name)).filter_map(blank).collect()
    }

    /// What the pass at `reader` sees of the one at `writer`. After a resize, it is still of its old size.
    pub fn read(&self, reader: usize, writer: usize) -> Option<&Written<T>> {
        if is_from_last_frame(reader, writer) { self.passes[writer].last.as_ref() } else { self.latest(writer) }
    }

    pub fn latest(&self, pass: usize) -> Option<&Written<T>> {
        let Outputs { present, last, .. } = &self.passes[pass];
        present.as_ref().or(last.as_ref())
    }

    /// What stays where the pass discards a pixel. Shadertoy draws into two textures in turn and clears neither, so that
    /// is the frame before the last.
    pub fn beneath(&self, pass: usize) -> Option<&T> {
        let Outputs { last, before_last, keeps_before_last, .. } = &self.passes[pass];
        let beneath = if *keeps_before_last { before_last } else { last };
        beneath.as_ref().map(|written| &written.texels)
    }

    /// Comes before a frame is drawn, for the first time or again.
    pub fn begin_frame(&mut self, layout: Layout) -> Result<(), String> {
        self.is_whole = false;
        let kept = self.passes.iter().filter(|outputs| outputs.kind.output().is_some());
        let texels: u64 = kept.map(|outputs| layout.sheet(outputs.kind).map(u64::from).iter().product::<u64>()).sum();
        if texels > MAX_TEXELS {
            return Err(format!("At this size the buffers would have {texels} texels, and the most is {MAX_TEXELS}"));
        }
        Ok(())
    }

    /// Room that the pass may draw into, because no pass reads it before then.
    pub fn recycle(&mut self, pass: usize) -> Option<T> {
        let Outputs { present, spare, .. } = &mut self.passes[pass];
        present.take().map(|written| written.texels).or(spare.take())
    }

    pub fn write(&mut self, pass: usize, written: Written<T>) {
        self.passes[pass].present = Some(written);
    }

    pub fn end_frame(&mut self) {
        self.is_whole = true;
    }

    /// Whether a frame has been drawn, and has not been advanced past.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Makes the present frame the last, if it is whole. This and [`Self::clear`] alone change what later frames see.
    pub fn advance(&mut self, may_discard: impl Fn(usize) -> bool) {
        if std::mem::take(&mut self.is_whole) {
            self.passes.iter_mut().enumerate().for_each(|(pass, outputs)| outputs.advance(may_discard(pass)));
        }
    }

    pub fn clear(&mut self) {
        self.is_whole = false;
        for outputs in &mut self.passes {
            *outputs = Outputs::new(std::mem::take(&mut outputs.name), outputs.kind);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(names: &[&str]) -> Vec<Pass<()>> {
        names.iter().map(|name| Pass::new(*name, PassKind::Buffer, (), Inputs::default())).collect()
    }

    /// Each pass writes the frame's number, into room that it is given back or else into new room.
    fn draw(buffers: &mut Buffers<u32>, frame: u32, rooms: &mut u32) {
        buffers.begin_frame(Layout::new([1, 1])).unwrap();
        for pass in 0..buffers.passes.len() {
            *rooms += u32::from(buffers.recycle(pass).is_none());
            buffers.write(pass, Written { frame, texels: frame });
        }
        buffers.end_frame();
    }

    fn played(names: &[&str], frames: u32, may_discard: bool) -> (Buffers<u32>, u32) {
        let (mut buffers, mut rooms) = (Buffers::default(), 0);
        buffers.arrange(&of(names));
        for frame in 0..frames {
            buffers.advance(|_| may_discard);
            draw(&mut buffers, frame, &mut rooms);
        }
        (buffers, rooms)
    }

    fn seen(buffers: &Buffers<u32>, reader: usize) -> Vec<Option<u32>> {
        (0..buffers.passes.len()).map(|writer| buffers.read(reader, writer).map(|written| written.texels)).collect()
    }

    #[test]
    fn a_pass_sees_this_frame_of_earlier_passes_and_the_last_of_the_rest() {
        assert_eq!(seen(&played(&["A", "B", "C"], 1, false).0, 1), [Some(0), None, None]);
        let (mut buffers, _) = played(&["A", "B", "C"], 5, false);
        assert_eq!(seen(&buffers, 1), [Some(4), Some(3), Some(3)]);
        draw(&mut buffers, 9, &mut 0);
        assert_eq!(seen(&buffers, 1), [Some(9), Some(3), Some(3)]);
    }

    #[test]
    fn only_a_whole_frame_is_advanced_past_and_only_once() {
        let (mut buffers, _) = played(&["A"], 3, true);
        buffers.begin_frame(Layout::new([1, 1])).unwrap();
        buffers.advance(|_| true);
        assert_eq!(seen(&buffers, 0), [Some(1)]);
        buffers.end_frame();
        buffers.advance(|_| true);
        buffers.advance(|_| true);
        assert_eq!((seen(&buffers, 0), buffers.beneath(0)), (vec![Some(2)], Some(&1)));
    }

    #[test]
    fn a_buffer_takes_room_for_two_frames_or_with_discards_three() {
        assert_eq!([false, true].map(|may_discard| played(&["A"], 10_000, may_discard).1), [2, 3]);
    }

    #[test]
    fn outputs_follow_their_names_until_they_are_cleared() {
        let (mut buffers, _) = played(&["A", "B"], 2, false);
        buffers.arrange(&of(&["New", "A", "B"]));
        assert_eq!(seen(&buffers, 0), [None, Some(0), Some(0)]);
        buffers.arrange(&of(&["New", "Renamed", "B"]));
        assert_eq!(seen(&buffers, 0), [None, Some(0), Some(0)]);
        buffers.arrange(&of(&["B", "Other", "New"]));
        assert_eq!(seen(&buffers, 0), [Some(0), None, None]);
        buffers.clear();
        assert_eq!(seen(&buffers, 0), [None; 3]);
    }

    #[test]
    fn buffers_that_would_fill_the_memory_are_refused() {
        let (mut buffers, _) = played(&["A", "B", "C", "D"], 0, false);
        assert!(buffers.begin_frame(Layout::new([3840, 2160])).is_ok());
        assert!(buffers.begin_frame(Layout::new([8192, 8192])).is_err());
    }
}
