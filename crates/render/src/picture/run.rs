//! Draws the passes of one frame.

use std::rc::Rc;

use futures_util::future::try_join_all;
use triptych_backend::Findings;
use triptych_frame::{Written, shape};
use triptych_inputs::Frame;
use triptych_scene::{Buffer, View};

use super::Picture;
use crate::error::{Error, Result};
use crate::shading::Start;
use crate::stage::Stage;
use crate::surface::Surface;

impl Picture {
    /// Runs the passes and waits for them. The view's moment, pass, output, range and alpha apply.
    pub async fn draw(&mut self, size: [u32; 2], view: &View) -> Result<Findings> {
        self.start(size, view).await?;
        self.finish().await?;
        Ok(self.findings())
    }

    /// As [`Self::draw`], but ends as soon as the frame can be presented. It waits if too many frames are under way.
    pub async fn start(&mut self, size: [u32; 2], view: &View) -> Result<()> {
        if size != self.layout.picture {
            self.layout.picture = size;
            self.stand_ins.clear();
        }
        self.view = view.clone();
        self.checks.is_frame_finished = false;
        self.buffers.begin_frame(self.layout).map_err(Error::Inputs)?;
        let mut next_pass = 0;
        for stage in self.running() {
            let pass = self.stages[stage].pass;
            self.run_kernels(next_pass..pass).await?;
            self.start_stage(stage).await?;
            next_pass = pass;
        }
        self.run_kernels(next_pass..usize::MAX).await?;
        self.buffers.end_frame();
        Ok(())
    }

    /// Ends when the GPU has done the last frame. It does not borrow the picture, so newer frames need not wait for it.
    pub fn arrival(&self) -> impl Future<Output = Result<()>> + use<> {
        let faces = self.stages.iter().flat_map(|stage| &stage.faces);
        let arrivals = try_join_all(faces.map(|face| face.arrival()));
        async move { arrivals.await.map(drop) }
    }

    /// Waits for the last frame. If a larger budget may mend it, it is drawn again, and the result is `true`.
    pub async fn finish(&mut self) -> Result<bool> {
        let is_present = self.buffers.is_whole();
        let mut is_redrawn = false;
        for index in self.running() {
            if is_redrawn && is_present {
                self.start_stage(index).await?;
            }
            let stage = &mut self.stages[index];
            // Once a frame has been advanced past, its buffers are state.
            let may_redraw = is_present || !stage.has_surface();
            let mut has_changed = false;
            for face in &mut stage.faces {
                has_changed |= face.finish(may_redraw, &*self.is_superseded).await?;
            }
            if has_changed {
                self.store(index).await?;
                is_redrawn = true;
            }
        }
        // A kernel may have read what has now been mended.
        if is_redrawn && is_present && self.kernels.is_some() {
            self.start(self.layout.picture, &self.view.clone()).await?;
        }
        self.checks.is_frame_finished = is_present;
        Ok(is_redrawn)
    }

    /// The indices of the stages that the view needs.
    pub(super) fn running(&self) -> Vec<usize> {
        let shown = self.buffers.shown(&self.view);
        let runs = |stage: &Stage| {
            if stage.purpose.is_aside { shown == Some(stage.pass) } else { self.buffers.runs(stage.pass, &self.view) }
        };
        (0..self.stages.len()).filter(|index| runs(&self.stages[*index])).collect()
    }

    pub(super) async fn start_stage(&mut self, index: usize) -> Result<()> {
        let stage = &mut self.stages[index];
        let blanks = self.buffers.blanks(stage.inputs(), self.layout);
        stage.set_blanks(&self.gpu, blanks).await?;
        let (pass, wanted) = (stage.pass, Vec::from_iter(stage.faces[0].bound.buffers().cloned()));
        let mut read = Vec::new();
        for blank in &wanted {
            read.push(self.surface_read(pass, blank).await?);
        }

        let stage = &mut self.stages[index];
        let kind = stage.purpose.kind;
        let frame = Frame { size: self.layout.face(kind), moment: self.layout.moment(kind, self.view.moment) };
        // A buffer is always its pass's first output.
        let is_kept = stage.has_surface() && !stage.purpose.is_aside;
        let view = View { output: self.view.output.clone().filter(|_| !is_kept), ..self.view.clone() };
        for face in &mut stage.faces {
            let start = face.start(frame, &view, read.clone(), &*self.is_superseded).await?;
            self.checks.is_state_spoilt |= is_kept && start == Start::Mended && self.checks.has_advanced_unfinished;
        }
        self.store(index).await
    }

    /// What a pass sees in a texture of that name, shape and size.
    pub(crate) async fn surface_read(&mut self, reader: usize, blank: &Buffer) -> Result<Rc<Surface>> {
        let writer = self.buffers.index_of(&blank.pass);
        let written = writer.and_then(|writer| self.buffers.read(reader, writer)).map(|written| &written.texels);
        let written = written.filter(|surface| surface.shape == blank.shape);
        if let Some(surface) = written.filter(|surface| surface.size == blank.size) {
            return Ok(surface.clone());
        }
        if let Some((_, surface)) = self.stand_ins.iter().find(|(made_for, _)| made_for == blank) {
            return Ok(surface.clone());
        }
        // The last frame itself stays as it is, so a pane that shrinks and grows again loses nothing.
        let surface = Rc::new(Surface::new(&self.gpu, blank.shape, blank.size).await?);
        if let Some((earlier, stage)) = written.zip(writer.and_then(|writer| self.stage_of(writer))) {
            surface.fit(&self.gpu, earlier, stage.origin());
        }
        self.stand_ins.push((blank.clone(), surface.clone()));
        Ok(surface)
    }

    /// Puts what a stage has drawn into its surface, if it has one.
    async fn store(&mut self, index: usize) -> Result<()> {
        let stage = &mut self.stages[index];
        if !stage.has_surface() {
            return Ok(());
        }
        let (pass, kind, is_kept) = (stage.pass, stage.purpose.kind, !stage.purpose.is_aside);
        let size = self.layout.face(kind);
        let room = if is_kept { self.buffers.recycle(pass) } else { stage.surface.take() };
        let surface = match room.filter(|room| room.size == size) {
            Some(room) => room,
            None => Rc::new(Surface::new(&self.gpu, shape(kind), size).await?),
        };
        let is_cleared = !is_kept || stage.shader.program.vertex.is_some();
        let beneath = self.buffers.beneath(pass).filter(|_| !is_cleared).map(Rc::as_ref);
        for (face, drawn) in (0..).zip(stage.faces.iter().filter_map(|face| face.drawn())) {
            surface.store(&self.gpu, face, drawn, beneath);
        }
        if is_kept {
            self.buffers.write(pass, Written { frame: self.view.moment.frame, texels: surface.clone() });
        }
        stage.surface = Some(surface);
        Ok(())
    }
}
