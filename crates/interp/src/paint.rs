//! Pictures.

use std::array::from_fn;
use std::num::NonZero;
use std::ops::Range;
use std::sync::Mutex;

use triptych_inputs::Frame;
use triptych_ir::Id;
use triptych_scene::View;
use triptych_spirv::{Scalar, ScalarKind};

use crate::code::{LANES, Mask, Row, lanes};
use crate::fragment::{Tile, orient};
use crate::mesh::blend;
use crate::probe::Probe;
use crate::sweep::{Progress, Sweep};
use crate::{Error, Shader};

/// It is not worth starting a thread for fewer rows.
const ROWS_PER_THREAD: u32 = 16;

/// Whole rows of a picture, from the top.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Band {
    pub rgba: Vec<u8>,
    /// In place of `rgba`, when a buffer is painted. `None` is a discarded pixel.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub values: Vec<Option<[f32; 4]>>,
    /// Whether a pixel was stopped before its end.
    pub budget_hit: bool,
    /// How many instructions of the optimised module ran, over all pixels.
    pub steps: u64,
}

impl Band {
    pub fn extend(&mut self, below: Band) {
        self.rgba.extend(below.rgba);
        self.values.extend(below.values);
        self.budget_hit |= below.budget_hit;
        self.steps += below.steps;
    }
}

fn usual_range(scalar: Scalar) -> [f64; 2] {
    [0.0, if matches!(scalar.kind, ScalarKind::Int | ScalarKind::Uint) { 255.0 } else { 1.0 }]
}

/// Which of a band's two forms a painter gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Yield {
    Colours,
    Values,
}

/// Paints one frame, a strip at a time.
pub struct Painter<'a> {
    sweep: Sweep<'a>,
    probe: Probe,
    /// The values that are drawn as black and as full intensity.
    range: [f64; 2],
    keeps_alpha: bool,
    is_grey: bool,
    yields: Yield,
}

impl Shader {
    fn probe(&self, view: &View) -> Result<Probe, Error> {
        let refuse = |id| {
            Error::of_module(format!("id {id} is not a scalar or a vector that the shader uses, so it cannot be drawn"))
        };
        match view.drawn_id {
            Some(id) => Id::new(id).and_then(|id| Probe::of_id(self, id)).ok_or_else(|| refuse(id)),
            None => Ok(Probe::of_output(self, view.output.as_deref())),
        }
    }

    /// The values that a view draws as black and as full intensity.
    pub(crate) fn range(&self, view: &View) -> [f64; 2] {
        view.range.unwrap_or_else(|| usual_range(self.probe(view).map_or(Scalar::F32, |probe| probe.scalar)))
    }

    pub fn painter(&self, frame: &Frame, view: &View) -> Result<Painter<'_>, Error> {
        self.painter_of(frame, view, Yield::Colours)
    }

    pub(crate) fn painter_of(&self, frame: &Frame, view: &View, yields: Yield) -> Result<Painter<'_>, Error> {
        let probe = self.probe(view)?;
        // The optimiser does away with most ids.
        let code = if view.drawn_id.is_some() { &self.code } else { self.painting_code() };
        Ok(Painter {
            sweep: Sweep::new(self, code, frame),
            range: view.range.unwrap_or(usual_range(probe.scalar)),
            keeps_alpha: view.alpha,
            is_grey: view.drawn_id.is_some() && probe.taken.len() == 1,
            probe,
            yields,
        })
    }

    /// The whole picture. It is painted on all cores, unless its pixels must run in order.
    pub fn paint(&self, frame: &Frame, view: &View) -> Result<Band, Error> {
        self.paint_all(frame, view, Yield::Colours)
    }

    pub(crate) fn paint_all(&self, frame: &Frame, view: &View, yields: Yield) -> Result<Band, Error> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let useful = if self.pixels_communicate { 1 } else { frame.size[1].div_ceil(ROWS_PER_THREAD).max(1) };
        let painters = (0..cores.min(useful as usize)).map(|_| self.painter_of(frame, view, yields));
        let painters = painters.collect::<Result<Vec<_>, _>>()?;

        let mut strips: Vec<(u32, Band)> = Vec::new();
        let mut row = 0;
        while row < frame.size[1] {
            strips.push((row, Band::default()));
            row = painters[0].strip_rows(row).end;
        }
        let waiting = Mutex::new(strips.iter_mut());
        let next = || waiting.lock().ok()?.next();
        std::thread::scope(|scope| {
            for mut painter in painters {
                scope.spawn(move || {
                    while let Some((row, band)) = next() {
                        *band = painter.strip(*row);
                    }
                });
            }
        });

        let mut picture = Band::default();
        for (_, strip) in strips {
            picture.extend(strip);
        }
        Ok(picture)
    }
}

impl Painter<'_> {
    pub fn pause(self) -> Progress {
        self.sweep.pause()
    }

    /// Without this, a painter may have to run all the rows above the first that it is asked for.
    pub fn resume(&mut self, progress: Progress) {
        self.sweep.resume(progress);
    }

    /// Turns a row that is counted from the top into one of `gl_FragCoord`, or back.
    fn oriented(&self, row: u32) -> u32 {
        orient(self.sweep.machine.shader.reflection.entry_point.origin, self.sweep.frame.size[1], row)
    }

    /// A row, and the next too if it is of the same quads.
    pub fn strip_rows(&self, first: u32) -> Range<u32> {
        let rows = (first..self.sweep.frame.size[1]).take(2);
        let count = rows.filter(|row| self.oriented(*row) / 2 == self.oriented(first) / 2).count();
        first..first + count as u32
    }

    /// Paints the [`Self::strip_rows`], of which there are none below the picture.
    pub fn strip(&mut self, first_row: u32) -> Band {
        let mut band = Band::default();
        let is_on_mesh = self.sweep.machine.shader.mesh.is_some();
        match self.yields {
            Yield::Colours if is_on_mesh => {
                band.rgba = self.strip_of(first_row, &mut band, Self::mesh_colours).into_flattened()
            }
            // What a mesh does not cover is cleared.
            Yield::Values if is_on_mesh => {
                band.values =
                    self.strip_of(first_row, &mut band, |it, tile, band| it.mesh_values(tile, band).map(Some));
            }
            Yield::Colours => band.rgba = self.strip_of(first_row, &mut band, Self::colours).into_flattened(),
            Yield::Values => band.values = self.strip_of(first_row, &mut band, Self::values),
        }
        band
    }

    /// `paint` gives each pixel of a tile, and adds its cost to the band.
    fn strip_of<T: Copy + Default>(
        &mut self,
        first_row: u32,
        band: &mut Band,
        paint: impl Fn(&mut Self, Tile, &mut Band) -> [T; LANES],
    ) -> Vec<T> {
        let rows = self.strip_rows(first_row);
        let picture = self.sweep.frame.size;
        let width = picture[0] as usize;
        let mut pixels = vec![T::default(); rows.len() * width];
        if rows.is_empty() {
            return pixels;
        }
        for left in (0..picture[0]).step_by(Tile::SIZE[0] as usize) {
            let (tile, _) = Tile::around(picture, [left, self.oriented(first_row)]);
            let painted = paint(self, tile, band);
            for lane in lanes(tile.inside()) {
                let [x, y] = tile.pixel(lane);
                if let Some(row) = self.oriented(y).checked_sub(first_row) {
                    pixels[row as usize * width + x as usize] = painted[lane];
                }
            }
        }
        pixels
    }

    /// Runs each sample of a tile, and calls `keep` with the lanes that were not discarded.
    fn run_samples(&mut self, tile: Tile, band: &mut Band, mut keep: impl FnMut(&Self, Mask)) {
        self.sweep.advance_to(tile);
        let shown = tile.inside();
        for index in 0..self.sweep.samples.len() {
            let tile = Tile { sample: self.sweep.samples[index], ..tile };
            let budget = self.sweep.budget();
            self.probe.run(&mut self.sweep.machine, tile, shown, budget);
            band.budget_hit |= self.sweep.settle();
            band.steps += self.sweep.machine.spent.iter().sum::<u64>();
            keep(self, shown & !self.sweep.machine.discarded);
        }
    }

    /// The mean of the samples that were kept. One sample goes through no arithmetic, so it keeps every bit.
    fn values(&mut self, tile: Tile, band: &mut Band) -> [Option<[f32; 4]>; LANES] {
        let mut sums = [([0.0; 4], 0_u8); LANES];
        self.run_samples(tile, band, |painter, mask| {
            for lane in lanes(mask) {
                let (sum, kept) = &mut sums[lane];
                for (channel, sum) in sum.iter_mut().enumerate() {
                    let value = painter.value(channel, lane);
                    *sum = if *kept == 0 { value } else { *sum + value };
                }
                *kept += 1;
            }
        });
        sums.map(|(sum, kept)| match kept {
            0 => None,
            1 => Some(sum),
            _ => Some(sum.map(|sum: f32| sum / f32::from(kept))),
        })
    }

    /// What the fragments of a mesh leave in each pixel of a tile.
    fn mesh_values(&mut self, tile: Tile, band: &mut Band) -> [[f32; 4]; LANES] {
        self.sweep.advance_to(tile);
        let mut values = [[0.0; 4]; LANES];
        let Some(mut layers) = self.sweep.layers(tile) else { return values };
        band.budget_hit |= layers.is_any_vertex_cut();
        let is_integer = matches!(self.probe.scalar.kind, ScalarKind::Int | ScalarKind::Uint);
        while let Some(mask) = layers.begin_next(&mut self.sweep.machine) {
            let budget = self.sweep.budget();
            self.probe.run(&mut self.sweep.machine, tile, mask, budget);
            band.budget_hit |= self.sweep.settle();
            band.steps += self.sweep.machine.spent.iter().sum::<u64>();
            for lane in lanes(layers.end(&self.sweep.machine)) {
                let value = from_fn(|channel| self.value(channel, lane));
                values[lane] = if is_integer { value } else { blend(layers.blend, value, values[lane]) };
            }
        }
        values
    }

    fn mesh_colours(&mut self, tile: Tile, band: &mut Band) -> [[u8; 4]; LANES] {
        let byte = |value: f32, [low, high]: [f64; 2]| ((f64::from(value) - low) / (high - low) * 255.0).round() as u8;
        let opaque = if self.component(3).is_some() { usual_range(self.probe.scalar) } else { [0.0, 1.0] };
        self.mesh_values(tile, band).map(|value| {
            let [r, g, b] = [0, 1, 2].map(|at| if value == [0.0; 4] { 0 } else { byte(value[at], self.range) });
            [r, g, b, if self.keeps_alpha { byte(value[3], opaque) } else { 255 }]
        })
    }

    fn component(&self, channel: usize) -> Option<&Row> {
        self.probe.taken.get(if self.is_grey && channel < 3 { 0 } else { channel })
    }

    fn value(&self, channel: usize, lane: usize) -> f32 {
        match self.component(channel) {
            Some(row) if self.probe.scalar == Scalar::F32 => f32::from_bits(row[lane] as u32),
            Some(row) => self.probe.scalar.to_f64(row[lane]) as f32,
            None => (channel == 3).into(),
        }
    }

    fn colours(&mut self, tile: Tile, band: &mut Band) -> [[u8; 4]; LANES] {
        let channels = if self.keeps_alpha { 4 } else { 3 };
        let mut sums = [[0.0; LANES]; 4];
        self.run_samples(tile, band, |painter, kept| {
            for (channel, sums) in sums.iter_mut().enumerate().take(channels) {
                for (lane, intensity) in painter.intensities(channel).into_iter().enumerate() {
                    sums[lane] += if kept >> lane & 1 == 1 { intensity } else { 0.0 };
                }
            }
        });
        let sample_count = self.sweep.samples.len() as f64;
        let mut colours = [[255; 4]; LANES];
        for (channel, sums) in sums.iter().enumerate().take(channels) {
            for (colour, sum) in colours.iter_mut().zip(sums) {
                colour[channel] = (sum / sample_count * 255.0 + 0.5) as u8;
            }
        }
        colours
    }

    fn intensities(&self, channel: usize) -> [f64; LANES] {
        let [low, high] = if channel < 3 { self.range } else { usual_range(self.probe.scalar) };
        let numbers: [f64; LANES] = match self.component(channel) {
            Some(row) if self.probe.scalar == Scalar::F32 => from_fn(|lane| f32::from_bits(row[lane] as u32).into()),
            Some(row) => from_fn(|lane| self.probe.scalar.to_f64(row[lane])),
            None => return [(channel == 3).into(); LANES],
        };
        from_fn(|lane| (numbers[lane] - low) / (high - low))
    }
}
