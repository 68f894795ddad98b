//! One kernel of a picture, frame after frame.

use std::rc::Rc;
use std::time::Duration;

use triptych_frame::{Pass, Storages, Written};
use triptych_inputs::Frame;
use triptych_inputs::kernel::{Dispatch, RegionKind, TEXEL_BYTES};
use triptych_lower::kernel::Job;
use triptych_lower::{Descriptor, FrameHeader, ImageId, Program};
use triptych_scene::{Buffer, Filter, Inputs, Shape, Storage, Texels};

use super::memory::{Held, Workspace};
use super::pipeline::Pipeline;
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::picture::Picture;
use crate::resolve::Look;
use crate::shader::Bound;
use crate::slots::Values;
use crate::surface::Surface;
use crate::{budget, pace};

const FIRST_BUDGET: u32 = 1 << 10;
/// The invocations of the first submission. Later ones follow from how long it takes.
const FIRST_INVOCATIONS: u32 = 1 << 16;
const MOST_GROUPS_AT_ONCE: u32 = 65_535;
/// How long a frame goes on although a newer one is wanted.
const GRACE: Duration = Duration::from_secs(1);

pub struct KernelStage {
    pub pass: Pass<Program>,
    /// That of its pass.
    pub index: usize,
    pub pipeline: Rc<Pipeline>,
    /// The image that the view asks for.
    pub shown: Option<(Rc<Surface>, Look)>,
    arranged: Option<Arranged>,
    budget: u32,
    /// `None` until the driver has run it once.
    groups_at_once: Option<u32>,
}

/// What decides the sizes of its regions, besides its inputs.
#[derive(PartialEq)]
struct Surroundings {
    size: [u32; 2],
    blanks: Vec<Buffer>,
    /// For each region.
    carried: Vec<Option<u32>>,
}

struct Arranged {
    surroundings: Surroundings,
    dispatch: Dispatch,
    bound: Bound,
    workspace: Workspace,
    /// The user's data for each region, once it has been needed.
    starts: Vec<Option<Rc<Held>>>,
}

impl KernelStage {
    pub fn new(pass: Pass<Program>, pipeline: Rc<Pipeline>) -> KernelStage {
        KernelStage {
            pass,
            index: 0,
            pipeline,
            shown: None,
            arranged: None,
            budget: FIRST_BUDGET,
            groups_at_once: None,
        }
    }

    pub fn refresh(&mut self, gpu: &Gpu, frames: &[Texels]) {
        self.pass.inputs.refresh(frames);
        self.arranged.iter().for_each(|arranged| arranged.bound.refresh(gpu, frames));
    }

    pub async fn run(&mut self, picture: &mut Picture, storages: &mut Storages<Rc<Held>>) -> Result<()> {
        let (gpu, pipeline) = (picture.gpu.clone(), self.pipeline.clone());
        let carried = |name: &str| storages.carried().find(|storage| storage.name == name);
        let surroundings = Surroundings {
            size: picture.layout.picture,
            blanks: picture.buffers.blanks(&self.pass.inputs, picture.layout),
            carried: pipeline.interface.regions.iter().map(|region| Some(carried(&region.name)?.size)).collect(),
        };
        let mut arranged = match self.arranged.take().filter(|arranged| arranged.surroundings == surroundings) {
            Some(arranged) => arranged,
            None => gpu.checked(|| self.arrange(&gpu, surroundings)).await??,
        };

        let mut before = Vec::new();
        for (index, region) in pipeline.interface.stored() {
            let extent = arranged.dispatch.extents[index];
            let bytes =
                match (carried(&region.name).filter(|left| left.size == extent.size), &mut arranged.starts[index]) {
                    (Some(left), _) => left.bytes.clone(),
                    (None, Some(start)) => start.clone(),
                    (None, start) => {
                        let bytes = region
                            .start(extent, &arranged.bound.values.plan, &self.pass.inputs)
                            .map_err(Error::Inputs)?;
                        start.insert(Rc::new(gpu.checked(|| Held::of(&gpu, bytes)).await?)).clone()
                    }
                };
            before.push(Storage { name: region.name.clone(), size: extent.size, bytes });
        }
        let mut surfaces = Vec::new();
        for blank in arranged.bound.buffers() {
            surfaces.push(picture.surface_read(self.index, blank).await?);
        }
        while !self.dispatch(picture, &arranged, &before, &surfaces).await? {}

        let mut after = before.clone();
        let copy_out = || {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            for ((index, _), left) in pipeline.interface.stored().zip(&mut after).filter(|((_, it), _)| it.is_written) {
                left.bytes = arranged.workspace.copy_out(&gpu, &mut encoder, index);
            }
            gpu.queue.submit([encoder.finish()]);
        };
        gpu.checked(copy_out).await?;
        storages.write(&self.pass, before, after);
        self.show(picture, &arranged).await?;
        self.arranged = Some(arranged);
        Ok(())
    }

    fn arrange(&self, gpu: &Gpu, surroundings: Surroundings) -> Result<Arranged> {
        let Pipeline { shader, interface, .. } = &*self.pipeline;
        let inputs = Inputs { buffers: surroundings.blanks.clone(), ..self.pass.inputs.clone() };
        let mut values = Values::new(&shader.program, &inputs)?;
        let carried = |name: &str| surroundings.carried[interface.regions.iter().position(|it| it.name == name)?];
        let dispatch =
            Dispatch::new(interface, &values.plan, &inputs, surroundings.size, &carried).map_err(Error::Inputs)?;
        let workspace = Workspace::new(gpu, interface, &dispatch)?;
        for (index, region) in interface.stored() {
            let RegionKind::Image(_, variable, offset) = region.kind else { continue };
            let Some(texture) = values.plan.texture(variable, offset) else { continue };
            let [width, height, _] = dispatch.extents[index].sides;
            let size = [width, height, texture.size[2] * texture.layers];
            let place = workspace.places[index][0] / TEXEL_BYTES;
            values.describe(
                ImageId { variable, offset: offset as u32 },
                Descriptor { size, levels: 1, filter: Filter::Nearest, place },
            );
        }
        let mut bound = shader.bind_values(gpu, values)?;
        bound.storage = Some(workspace.images.0.clone());
        Ok(Arranged { surroundings, dispatch, bound, workspace, starts: vec![None; interface.regions.len()] })
    }

    /// Runs all groups, some at a time. Gives `false` if a loop was cut, and it is to run again with a larger budget.
    async fn dispatch(
        &mut self,
        picture: &Picture,
        Arranged { dispatch, bound, workspace, .. }: &Arranged,
        before: &[Storage<Rc<Held>>],
        surfaces: &[Rc<Surface>],
    ) -> Result<bool> {
        let (gpu, pipeline) = (&*picture.gpu, &*self.pipeline);
        let frame = Frame { size: picture.layout.picture, moment: picture.view.moment };
        let begin = || {
            let header = FrameHeader { size: frame.size, stride: [1; 2], tile: frame.size, budget: 0, output: 0 };
            pipeline.shader.begin_frame(gpu, bound, &frame, header);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            for ((region, _), start) in pipeline.interface.stored().zip(before) {
                workspace.fill(&mut encoder, region, &start.bytes);
            }
            gpu.queue.submit([encoder.finish()]);
            pipeline.shader.group(gpu, bound, surfaces)
        };
        let resources = (&gpu.checked(begin).await?, &workspace.buffers);
        let mut job = Job { groups: dispatch.groups, first_group: 0, budget: self.budget, regions: &workspace.places };
        if self.groups_at_once.is_none() {
            pipeline.submit(gpu, resources, &job, 1, true).await?;
        }
        let at_once = self.groups_at_once.get_or_insert(FIRST_INVOCATIONS / pipeline.interface.invocations_in_group());
        let mut spent = Duration::ZERO;
        while job.first_group < dispatch.group_count() {
            if spent > GRACE && (picture.is_superseded)() {
                return Err(Error::Abandoned);
            }
            let count = (dispatch.group_count() - job.first_group).min(*at_once).min(MOST_GROUPS_AT_ONCE);
            let outcome = pipeline.submit(gpu, resources, &job, count, false).await?;
            let growth = pace::growth(outcome.took);
            if outcome.is_cut {
                // Fewer groups at once leave each more time.
                let growth = growth.or((count > 1).then_some(2)).filter(|_| self.budget < budget::most(gpu));
                let growth = growth.ok_or_else(|| gpu.lacks("the time for a loop of this length"))?;
                self.budget = self.budget.saturating_mul(growth).min(budget::most(gpu));
                *at_once = (count / pace::MOST_GROWTH).max(1);
                return Ok(false);
            }
            *at_once = growth.map_or(count.div_ceil(2), |growth| (count * growth).max(*at_once));
            job.first_group += count;
            spent += outcome.took;
        }
        Ok(true)
    }

    /// Other passes get its first image, and the view the one that it names.
    async fn show(&mut self, picture: &mut Picture, arranged: &Arranged) -> Result<()> {
        let Pipeline { interface, show, shader, .. } = &*self.pipeline;
        let (gpu, size) = (picture.gpu.clone(), picture.layout.picture);
        let draw = async |room: Option<Rc<Surface>>, image: Option<usize>| -> Result<Rc<Surface>> {
            let surface = match room.filter(|room| room.size == size) {
                Some(room) => room,
                None => Rc::new(Surface::new(&gpu, Shape::Flat, size).await?),
            };
            let image = image
                .map(|at| (&interface.regions[at], arranged.dispatch.extents[at], arranged.workspace.places[at][0]));
            gpu.checked(|| show.draw(&gpu, &arranged.workspace.images, image, &surface)).await?;
            Ok(surface)
        };
        let name = picture.view.output.as_deref().filter(|_| picture.buffers.shown(&picture.view) == Some(self.index));
        let (first, named) = (interface.picture(None), interface.picture(name));
        let output =
            named.and_then(|at| shader.program.outputs.iter().find(|output| output.name == interface.regions[at].name));
        let look = Look::new(&shader.program.reflection, output, &picture.view);

        let is_kept = self.pass.kind.output().is_some();
        let room = self.shown.take().map(|(surface, _)| surface).filter(|surface| Rc::strong_count(surface) == 1);
        let mut kept = None;
        if is_kept {
            let texels = draw(picture.buffers.recycle(self.index), first).await?;
            picture.buffers.write(self.index, Written { frame: picture.view.moment.frame, texels: texels.clone() });
            kept = Some(texels).filter(|_| named == first);
        }
        let surface = match kept {
            Some(kept) => kept,
            None => draw(room, named).await?,
        };
        self.shown = Some((surface, look));
        Ok(())
    }
}
