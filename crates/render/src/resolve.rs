//! From what a shader wrote to colours, to a survey of the whole picture, and to the value of one pixel.

use std::cell::OnceCell;
use std::time::Duration;

use triptych_backend::Findings;
use triptych_inputs::SAMPLE_POSITIONS;
use triptych_ir::reflect::{Origin, Reflection};
use triptych_lower::{Output, status};
use triptych_scene::View;
use triptych_spirv::ScalarKind;
use wgpu::TextureFormat;

use crate::error::Result;
use crate::gpu::{self, Area, Gpu};
use crate::readback::Readback;
use crate::target::Target;

/// The format of a finished picture. Colours are written as the shader gave them, with no sRGB conversion.
pub const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The targets of a lowered shader: the bits of its output, and its status.
pub const SHADED_FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba32Uint, TextureFormat::R8Uint];

/// The side of the square of pixels that one texel of a survey sums up.
const BLOCK: u32 = 16;

const BOTTOM_UP: u32 = 1;
const SIGNED: u32 = 2;
const UNSIGNED: u32 = 4;
const HAS_ALPHA: u32 = 8;
const KEEPS_ALPHA: u32 = 16;
const PREMULTIPLIED: u32 = 32;
const NO_STATUSES: u32 = 64;

/// What resolve.wgsl shares with this file.
const CONSTANTS: [(&str, u32); 10] = [
    ("BLOCK", BLOCK),
    ("BOTTOM_UP", BOTTOM_UP),
    ("SIGNED", SIGNED),
    ("UNSIGNED", UNSIGNED),
    ("HAS_ALPHA", HAS_ALPHA),
    ("KEEPS_ALPHA", KEEPS_ALPHA),
    ("PREMULTIPLIED", PREMULTIPLIED),
    ("NO_STATUSES", NO_STATUSES),
    ("DISCARDED", status::DISCARDED),
    ("OUT_OF_BUDGET", status::OUT_OF_BUDGET),
];

/// The entry points of resolve.wgsl.
#[derive(Clone, Copy)]
enum Step {
    Colours,
    Survey,
    Values,
}

pub struct Resolver {
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    look: wgpu::Buffer,
    pipelines: [OnceCell<wgpu::RenderPipeline>; 3],
}

impl Resolver {
    pub fn new(gpu: &Gpu) -> Resolver {
        Resolver {
            module: gpu::module_with(&gpu.device, &CONSTANTS, include_str!("resolve.wgsl")),
            layout: gpu.layout_of_integer_textures(2),
            look: gpu.buffer(48, wgpu::BufferUsages::UNIFORM),
            pipelines: Default::default(),
        }
    }

    fn pipeline(&self, gpu: &Gpu, step: Step) -> &wgpu::RenderPipeline {
        let (name, format) = match step {
            Step::Colours => ("colours", COLOUR_FORMAT),
            Step::Survey => ("survey", TextureFormat::Rgba32Uint),
            Step::Values => ("values", TextureFormat::Rgba32Uint),
        };
        self.pipelines[step as usize].get_or_init(|| gpu.pipeline((&self.module, name), &self.layout, &[format]))
    }
}

/// How an output's values become colours.
#[derive(Clone, Copy, Default)]
pub struct Look {
    range: [f32; 2],
    flags: u32,
    pixel: [u32; 2],
}

impl Look {
    pub fn new(reflection: &Reflection, output: Option<&Output>, view: &View) -> Look {
        let kind = output.map_or(ScalarKind::Float, |output| output.scalar.kind);
        let [black, white] = view.range.unwrap_or([0.0, if kind == ScalarKind::Float { 1.0 } else { 255.0 }]);
        let flags = [
            (BOTTOM_UP, reflection.entry_point.origin == Origin::LowerLeft),
            (SIGNED, kind == ScalarKind::Int),
            (UNSIGNED, kind == ScalarKind::Uint),
            (HAS_ALPHA, output.is_none_or(|output| output.components == 4)),
            (KEEPS_ALPHA, view.alpha),
        ];
        let flags = flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0).sum();
        // An empty range is a threshold.
        let span = if white == black { 1e-6 } else { (white - black) as f32 };
        Look { range: [black as f32, span], flags, pixel: [0; 2] }
    }

    /// The same range and alpha, for the sheet of a buffer.
    pub fn of_sheet(self) -> Look {
        Look { flags: self.flags & KEEPS_ALPHA | BOTTOM_UP | HAS_ALPHA | NO_STATUSES, ..self }
    }

    /// As a browser's canvas takes colours.
    pub fn premultiplied(self) -> Look {
        Look { flags: self.flags | PREMULTIPLIED, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    pub findings: Findings,
    /// How many samples ran out of budget.
    pub cut: u32,
    pub took: Duration,
}

impl Survey {
    /// Sums up the blocks that `survey` in resolve.wgsl wrote.
    pub async fn wait(gpu: &Gpu, readback: Readback) -> Result<Survey> {
        let (blocks, took) = readback.wait::<[u32; 4]>(gpu).await?;
        let halves = |word: u32| [word & 0xffff, word >> 16];
        let (mut least, mut greatest) = (u32::MAX, 0);
        let (mut kept, mut cut) = (0, 0);
        let mut cut_pixels = Vec::new();
        for [least_here, greatest_here, counts, cut_pixel] in blocks {
            let [kept_here, cut_here] = halves(counts);
            least = least.min(least_here);
            greatest = greatest.max(greatest_here);
            kept += kept_here;
            cut += cut_here;
            cut_pixels.extend((cut_here > 0).then(|| halves(cut_pixel)));
        }
        let findings = Findings {
            single_colour: (least == greatest).then(|| least.to_le_bytes()),
            all_discarded: kept == 0,
            cut: cut_pixels.get(cut_pixels.len() / 2).copied(),
        };
        Ok(Survey { findings, cut, took })
    }
}

/// Textures that can be resolved: the targets of a shader, or the sheet of a buffer.
#[derive(Clone)]
pub struct Source {
    pub size: [u32; 2],
    /// The size of each sample's part of the textures. A shader's is even, so that no derivative reaches into the next.
    pub tile: [u32; 2],
    pub samples: u32,
    group: wgpu::BindGroup,
}

impl Source {
    fn group(gpu: &Gpu, textures: [&Target; 2]) -> wgpu::BindGroup {
        let Resolver { layout, look, .. } = gpu.resolver();
        let views = textures.map(|target| wgpu::BindingResource::TextureView(&target.view));
        gpu.bind(layout, (0..).zip([look.as_entire_binding()].into_iter().chain(views)))
    }

    /// It goes with [`Look::of_sheet`].
    pub fn of_sheet(gpu: &Gpu, sheet: &Target) -> Source {
        Source { size: sheet.size(), tile: sheet.size(), samples: 1, group: Source::group(gpu, [sheet; 2]) }
    }

    fn run(&self, gpu: &Gpu, step: Step, look: Look, into: &wgpu::TextureView) {
        let drawn = [into.texture().width(), into.texture().height()];
        let words = [self.size, self.tile, look.pixel, look.range.map(f32::to_bits), [self.samples, look.flags], drawn];
        gpu.queue.write_buffer(&gpu.resolver().look, 0, bytemuck::cast_slice(&words));
        gpu.run(gpu.resolver().pipeline(gpu, step), &self.group, &[into], Area::whole(drawn));
    }

    /// Scales to the size of `into`.
    pub fn colours(&self, gpu: &Gpu, look: Look, into: &wgpu::TextureView) {
        self.run(gpu, Step::Colours, look, into);
    }

    /// The bits of the output at each sample of a pixel, or `None` for a sample that was discarded.
    pub async fn values(&self, gpu: &Gpu, look: Look, pixel: [u32; 2]) -> Result<Vec<Option<[u32; 4]>>> {
        let target = gpu.checked(|| Target::new(gpu, [2, self.samples], TextureFormat::Rgba32Uint)).await?;
        let draw = || self.run(gpu, Step::Values, Look { pixel, ..look }, &target.view);
        let texels: Vec<[u32; 4]> = target.read(gpu, draw).await?;
        let kept = |[bits, status]: &[[u32; 4]; 2]| (status[0] & status::DISCARDED == 0).then_some(*bits);
        Ok(texels.as_chunks().0.iter().map(kept).collect())
    }
}

/// The targets of a shader, at one size.
pub struct Shaded {
    pub source: Source,
    targets: [Target; 2],
    survey: Target,
}

impl Shaded {
    pub async fn new(gpu: &Gpu, size: [u32; 2], per_sample: bool) -> Result<Shaded> {
        let (samples, tiles) = if per_sample { (SAMPLE_POSITIONS.len() as u32, 2) } else { (1, 1) };
        let largest = gpu.limits.max_texture_dimension_2d / tiles;
        if size.iter().any(|side| !(1..=largest).contains(side)) {
            return Err(gpu.lacks(format!("room for a picture of more than {largest} pixels a side")));
        }
        let tile = size.map(|side| side.next_multiple_of(2));
        let make = || {
            let targets = SHADED_FORMATS.map(|format| Target::new(gpu, tile.map(|side| side * tiles), format));
            let survey = Target::new(gpu, size.map(|side| side.div_ceil(BLOCK)), TextureFormat::Rgba32Uint);
            let source = Source { size, tile, samples, group: Source::group(gpu, targets.each_ref()) };
            Shaded { source, targets, survey }
        };
        gpu.checked(make).await
    }

    /// The size of the targets, with the tiles of all samples.
    pub fn extent(&self) -> [u32; 2] {
        self.targets[0].size()
    }

    pub fn views(&self) -> [&wgpu::TextureView; 2] {
        self.targets.each_ref().map(|target| &target.view)
    }

    /// Does `shade`, and starts a [`Survey`] of what the targets then hold.
    pub async fn survey(&self, gpu: &Gpu, look: Look, shade: impl FnOnce()) -> Result<Readback> {
        let draw = || {
            shade();
            self.source.run(gpu, Step::Survey, look, &self.survey.view);
        };
        Readback::after(gpu, self.survey.view.texture(), draw).await
    }
}
