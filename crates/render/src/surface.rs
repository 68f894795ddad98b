//! One frame of a pass's buffer, on the GPU.
//!
//! It holds the bits of its floats as integers, which every device can draw into and which lose no NaN. The shaders that
//! read it do their own filtering.

use std::cell::{Cell, OnceCell};

use triptych_ir::reflect::Origin;
use triptych_lower::{Output, status};
use triptych_scene::Shape;
use triptych_spirv::ScalarKind;
use wgpu::TextureView;

use crate::error::Result;
use crate::gpu::{self, Area, Gpu};
use crate::resolve::Shaded;
use crate::target::Target;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
/// The side of the square of pixels that one texel of a search covers.
const BLOCK: u32 = 16;
const NO_PIXEL: u32 = u32::MAX;

const BOTTOM_UP: u32 = 1;
const SIGNED: u32 = 2;
const UNSIGNED: u32 = 4;
const HAS_EARLIER: u32 = 8;

/// What surface.wgsl shares with this file.
const CONSTANTS: [(&str, u32); 7] = [
    ("BLOCK", BLOCK),
    ("NO_PIXEL", NO_PIXEL),
    ("BOTTOM_UP", BOTTOM_UP),
    ("SIGNED", SIGNED),
    ("UNSIGNED", UNSIGNED),
    ("HAS_EARLIER", HAS_EARLIER),
    ("DISCARDED", status::DISCARDED),
];

/// The entry points of surface.wgsl.
#[derive(Clone, Copy)]
enum Step {
    Fit,
    Store,
    Halve,
    FirstNan,
}

/// surface.wgsl says what each field is.
#[derive(Default)]
struct Job<'a> {
    area: Area,
    shaded: Option<&'a Shaded>,
    earlier: Option<&'a TextureView>,
    shift: [i32; 2],
    source_size: [u32; 2],
    grid: [u32; 2],
    flags: u32,
}

/// The pipelines that all of a device's surfaces share.
pub struct Steps {
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    job: wgpu::Buffer,
    /// Fills a binding that a job does not read.
    unused: Target,
    pipelines: [OnceCell<wgpu::RenderPipeline>; 4],
}

impl Steps {
    pub fn new(gpu: &Gpu) -> Steps {
        Steps {
            module: gpu::module_with(&gpu.device, &CONSTANTS, include_str!("surface.wgsl")),
            layout: gpu.layout_of_integer_textures(3),
            job: gpu.buffer(48, wgpu::BufferUsages::UNIFORM),
            unused: Target::new(gpu, [1, 1], FORMAT),
            pipelines: Default::default(),
        }
    }

    fn run(&self, gpu: &Gpu, step: Step, job: Job<'_>, into: &Target) {
        let Job { area, shaded, earlier, shift, source_size, grid, flags } = job;
        let flags = if earlier.is_some() { flags | HAS_EARLIER } else { flags };
        let samples = shaded.map_or(0, |shaded| shaded.source.samples);
        let words = [area.corner, area.size, shift.map(i32::cast_unsigned), source_size, grid, [samples, flags]];
        gpu.queue.write_buffer(&self.job, 0, bytemuck::cast_slice(&words));

        let unused = &self.unused.view;
        let [outputs, statuses] = shaded.map_or([unused; 2], Shaded::views);
        let views = [outputs, statuses, earlier.unwrap_or(unused)].map(wgpu::BindingResource::TextureView);
        let group = gpu.bind(&self.layout, (0..).zip([self.job.as_entire_binding()].into_iter().chain(views)));
        let name = match step {
            Step::Fit => "fit",
            Step::Store => "store",
            Step::Halve => "halve",
            Step::FirstNan => "first_nan",
        };
        let build = || gpu.pipeline((&self.module, name), &self.layout, &[FORMAT]);
        gpu.run(self.pipelines[step as usize].get_or_init(build), &group, &[&into.view], area);
    }
}

pub struct Surface {
    pub shape: Shape,
    /// That of one face.
    pub size: [u32; 2],
    pub sheet: Target,
    /// Made when a shader first reads it with mipmaps.
    levels: OnceCell<Levels>,
    are_levels_stale: Cell<bool>,
}

struct Levels {
    /// The smaller levels side by side, as `buffer_area` in the lowering's buffers.wgsl finds them.
    all: Target,
    /// No texture can be read while it is drawn into, so each level is drawn here first.
    next: Target,
}

impl Surface {
    /// It starts as zero.
    pub async fn new(gpu: &Gpu, shape: Shape, size: [u32; 2]) -> Result<Surface> {
        let largest = gpu.limits.max_texture_dimension_2d;
        if shape.sheet(size).iter().any(|side| !(1..=largest).contains(side)) {
            return Err(gpu.lacks(format!("room for a buffer of more than {largest} texels a side")));
        }
        let sheet = gpu.checked(|| Target::new(gpu, shape.sheet(size), FORMAT)).await?;
        Ok(Surface { shape, size, sheet, levels: OnceCell::new(), are_levels_stale: Cell::new(true) })
    }

    /// A resize keeps the corner at which the pass has its origin.
    fn shift_to(&self, earlier: &Surface, origin: Origin) -> [i32; 2] {
        let taller = earlier.size[1].cast_signed() - self.size[1].cast_signed();
        [0, if origin == Origin::LowerLeft { 0 } else { taller }]
    }

    pub fn fit(&self, gpu: &Gpu, earlier: &Surface, origin: Origin) {
        let job = Job {
            area: Area::whole(self.sheet.size()),
            earlier: Some(&earlier.sheet.view),
            shift: self.shift_to(earlier, origin),
            ..Job::default()
        };
        gpu.surface_steps().run(gpu, Step::Fit, job, &self.sheet);
        self.are_levels_stale.set(true);
    }

    /// Makes one face of what a shader wrote to `output`. The faces must come in their order.
    pub fn store(&self, gpu: &Gpu, face: u32, drawn: Drawn<'_>, beneath: Option<&Surface>) {
        let Drawn { shaded, output, origin } = drawn;
        let kind = match output.map(|output| output.scalar.kind) {
            Some(ScalarKind::Int) => SIGNED,
            Some(ScalarKind::Uint) => UNSIGNED,
            _ => 0,
        };
        let job = Job {
            area: Area { corner: self.shape.corner(self.size, face), size: self.size },
            shaded: Some(shaded),
            earlier: beneath.map(|beneath| &beneath.sheet.view),
            shift: beneath.map_or([0; 2], |beneath| self.shift_to(beneath, origin)),
            source_size: shaded.source.tile,
            flags: if origin == Origin::LowerLeft { kind | BOTTOM_UP } else { kind },
            ..Job::default()
        };
        gpu.surface_steps().run(gpu, Step::Store, job, &self.sheet);
        self.are_levels_stale.set(true);
    }

    /// For whatever else draws into its sheet.
    pub fn note_change(&self) {
        self.are_levels_stale.set(true);
    }

    fn level_count(&self) -> u32 {
        self.size[0].max(self.size[1]).ilog2() + 1
    }

    fn level_size(&self, level: u32) -> [u32; 2] {
        self.size.map(|side| (side >> level).max(1))
    }

    /// Where a level above 0 begins among the smaller levels.
    fn level_left(&self, level: u32) -> u32 {
        let [width, _] = self.sheet.size();
        width - (width >> (level - 1)) + (level - 1)
    }

    /// The smaller levels, which are drawn now if the sheet has changed.
    pub fn levels(&self, gpu: &Gpu) -> &TextureView {
        let levels = self.levels.get_or_init(|| {
            let largest = self.shape.sheet(self.level_size(1));
            let all = [self.sheet.size()[0] + self.level_count(), largest[1]];
            Levels { all: Target::new(gpu, all, FORMAT), next: Target::new(gpu, largest, FORMAT) }
        });
        if self.are_levels_stale.replace(false) {
            (1..self.level_count()).for_each(|level| self.draw_level(gpu, levels, level));
        }
        &levels.all.view
    }

    fn draw_level(&self, gpu: &Gpu, levels: &Levels, level: u32) {
        let (above, left) = if level == 1 { (&self.sheet, 0) } else { (&levels.all, self.level_left(level - 1)) };
        let size = self.shape.sheet(self.level_size(level));
        let job = Job {
            area: Area::whole(size),
            earlier: Some(&above.view),
            shift: [left.cast_signed(), 0],
            source_size: self.level_size(level - 1),
            grid: self.shape.grid(),
            ..Job::default()
        };
        gpu.surface_steps().run(gpu, Step::Halve, job, &levels.next);
        levels.next.copy_to(gpu, &levels.all, Area { corner: [self.level_left(level), 0], size });
    }

    /// The sheet, as [`triptych_scene::Buffer`] holds it.
    pub async fn bytes(&self, gpu: &Gpu) -> Result<Vec<u8>> {
        Ok(self.sheet.read::<[u8; 16]>(gpu, || ()).await?.into_flattened())
    }

    /// The first pixel in reading order, from the top left.
    pub async fn first_nan(&self, gpu: &Gpu) -> Result<Option<[u32; 2]>> {
        let [width, height] = self.sheet.size();
        let blocks = [width, height].map(|side| side.div_ceil(BLOCK));
        let found = gpu.checked(|| Target::new(gpu, blocks, FORMAT)).await?;
        let job = Job { area: Area::whole(blocks), earlier: Some(&self.sheet.view), ..Job::default() };
        let firsts: Vec<[u32; 4]> =
            found.read(gpu, || gpu.surface_steps().run(gpu, Step::FirstNan, job, &found)).await?;
        let first = firsts.into_iter().map(|[first, ..]| first).min().filter(|first| *first != NO_PIXEL);
        Ok(first.map(|index| [index % width, index / width]))
    }
}

/// What a shader has written, and how to read it.
pub struct Drawn<'a> {
    pub shaded: &'a Shaded,
    pub output: Option<&'a Output>,
    pub origin: Origin,
}
