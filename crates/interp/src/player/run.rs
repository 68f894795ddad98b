//! Draws the passes of one frame, all at once or a little at a time.

use std::collections::VecDeque;
use std::ops::Range;

use triptych_frame::{Fault, Written, face_count, face_inputs, needs_aside, shape};
use triptych_inputs::Frame;
use triptych_scene::{Buffer, View};

use super::{Player, fault, sheet};
use crate::paint::Yield;
use crate::{Band, Error, Progress};

/// One face of a pass to paint.
#[derive(Clone, Copy)]
pub struct Task {
    pass: usize,
    face: u32,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// The pass's buffer.
    Keep,
    /// What the view asks of a pass that has a buffer, where that is something else.
    Aside,
    /// The picture of a pass that has no buffer.
    Show,
}

/// How far the first task has come.
#[derive(Default)]
pub struct Partial {
    /// The next to paint, from the top.
    row: u32,
    /// Where to stop, if that is above the bottom.
    end: Option<u32>,
    progress: Option<Progress>,
    /// The faces of its pass so far, as [`Buffer::texels`] holds them.
    sheet: Vec<[u8; Buffer::TEXEL_BYTES]>,
}

impl Player {
    /// Draws a frame on all cores. The view's moment, pass, output, drawn id, range and alpha apply.
    pub fn draw(&mut self, size: [u32; 2], view: &View) -> Result<(), Fault<Error>> {
        self.start(size, view);
        while let Some(task) = self.next_task()? {
            if self.step_kernel(task, &|| false)? {
                continue;
            }
            let (frame, view) = self.frame_of(task);
            let band = self.shaders[task.pass].paint_all(&frame, &view, task.yields());
            let band = band.map_err(|error| fault(&self.passes[task.pass], error))?;
            self.take(task, frame.size[1], band);
        }
        Ok(())
    }

    /// Begins a frame, which [`Self::step`] then draws.
    pub fn start(&mut self, size: [u32; 2], view: &View) {
        self.layout.picture = size;
        self.view = view.clone();
        self.partial = Partial::default();
        self.launch = None;
        self.storages.begin_frame();
        self.picture = Band::default();
        self.tasks = self.buffers.begin_frame(self.layout).map(|()| self.all_tasks()).map_err(Error::of_module);
    }

    /// Has [`Self::step`] paint only these rows of the frame just begun, and the next if it is of the same quads. The
    /// frame must be of one pass that keeps no buffer.
    pub fn limit_to(&mut self, rows: Range<u32>) {
        self.partial.row = rows.start;
        self.partial.end = Some(rows.end);
    }

    /// Paints one strip, and more until the time is up. Gives whether the frame is done.
    pub fn step(&mut self, is_time_up: impl Fn() -> bool) -> Result<bool, Fault<Error>> {
        while let Some(task) = self.next_task()? {
            if self.step_kernel(task, &is_time_up)? {
                if is_time_up() {
                    break;
                }
                continue;
            }
            let (frame, view) = self.frame_of(task);
            let painter = self.shaders[task.pass].painter_of(&frame, &view, task.yields());
            let mut painter = painter.map_err(|error| fault(&self.passes[task.pass], error))?;
            if let Some(progress) = self.partial.progress.take() {
                painter.resume(progress);
            }
            let mut band = Band::default();
            let mut row = self.partial.row;
            let end = self.partial.end.unwrap_or(u32::MAX).min(frame.size[1]);
            while row < end && (row == self.partial.row || !is_time_up()) {
                band.extend(painter.strip(row));
                row = painter.strip_rows(row).end;
            }
            self.partial.progress = Some(painter.pause());
            self.take(task, row, band);
            if is_time_up() {
                break;
            }
        }
        Ok(self.tasks.as_ref().is_ok_and(VecDeque::is_empty))
    }

    /// Works on the task if it is a kernel's, and says whether it is.
    fn step_kernel(&mut self, task: Task, is_time_up: &dyn Fn() -> bool) -> Result<bool, Fault<Error>> {
        if self.shaders[task.pass].interface.is_none() {
            return Ok(false);
        }
        let (frame, view) = self.frame_of(task);
        if let Some(band) = self.dispatch(task.pass, (frame, view), task.yields(), is_time_up)? {
            self.take(task, frame.size[1], band);
        }
        Ok(true)
    }

    fn all_tasks(&self) -> VecDeque<Task> {
        let shown = self.buffers.shown(&self.view);
        let mut tasks = VecDeque::new();
        for pass in (0..self.passes.len()).filter(|pass| self.buffers.runs(*pass, &self.view)) {
            let kind = self.passes[pass].kind;
            let own = if kind.output().is_some() { Purpose::Keep } else { Purpose::Show };
            let aside = (shown == Some(pass) && needs_aside(kind, &self.view)).then_some(Purpose::Aside);
            for purpose in [own].into_iter().chain(aside) {
                tasks.extend((0..face_count(kind)).map(|face| Task { pass, face, purpose }));
            }
        }
        tasks
    }

    /// The first task, whose shader is given its inputs if it has not begun.
    fn next_task(&mut self) -> Result<Option<Task>, Fault<Error>> {
        let tasks = self.tasks.as_ref().map_err(|error| Fault { pass: String::new(), error: error.clone() })?;
        let Some(&task) = tasks.front() else { return Ok(None) };
        if self.partial.progress.is_none() && self.launch.as_ref().is_none_or(|(pass, _)| *pass != task.pass) {
            let pass = &self.passes[task.pass];
            let mut inputs = face_inputs(pass.kind, &pass.inputs, task.face);
            inputs.buffers = self.read_by(task.pass);
            self.shaders[task.pass].feed(&inputs).map_err(|error| fault(pass, error))?;
        }
        Ok(Some(task))
    }

    fn frame_of(&self, task: Task) -> (Frame, View) {
        let kind = self.passes[task.pass].kind;
        let frame = Frame { size: self.layout.face(kind), moment: self.layout.moment(kind, self.view.moment) };
        // A buffer is always its pass's first output.
        (frame, if task.purpose == Purpose::Keep { View::default() } else { self.view.clone() })
    }

    /// Takes in the rows of the first task up to `end`.
    fn take(&mut self, task: Task, end: u32, mut band: Band) {
        let values = std::mem::take(&mut band.values);
        self.picture.extend(band);
        let kind = self.passes[task.pass].kind;
        if task.purpose != Purpose::Show {
            self.write_rows(task, values);
        }
        self.partial.row = end;
        if end < self.partial.end.unwrap_or(u32::MAX).min(self.layout.face(kind)[1]) {
            return;
        }
        self.partial.row = 0;
        self.partial.progress = None;
        if task.purpose != Purpose::Show && task.face + 1 == face_count(kind) {
            self.end_sheet(task);
        }
        if let Ok(tasks) = &mut self.tasks {
            tasks.pop_front();
            if tasks.is_empty() {
                self.buffers.end_frame();
            }
        }
    }

    fn write_rows(&mut self, task: Task, values: Vec<Option<[f32; 4]>>) {
        let kind = self.passes[task.pass].kind;
        let [width, height] = self.layout.face(kind);
        let [sheet_width, sheet_height] = self.layout.sheet(kind).map(|side| side as usize);
        let [left, bottom] = shape(kind).corner([width, height], task.face);
        let origin = self.shaders[task.pass].reflection.entry_point.origin;
        let beneath = self.buffers.beneath(task.pass).filter(|_| task.purpose == Purpose::Keep);
        self.partial.sheet.resize(sheet_width * sheet_height, [0; Buffer::TEXEL_BYTES]);
        for (index, value) in (0..).zip(values) {
            let [x, y] = [left + index % width, bottom + height - 1 - self.partial.row - index / width];
            let value = value.or_else(|| Some(sheet::fitted_texel(beneath?, height, origin, [x, y])));
            self.partial.sheet[y as usize * sheet_width + x as usize] = sheet::to_bytes(value.unwrap_or_default());
        }
    }

    fn end_sheet(&mut self, task: Task) {
        let pass = &self.passes[task.pass];
        let frame = self.view.moment.frame;
        let texels = std::mem::take(&mut self.partial.sheet).into_flattened().into();
        let blank = Buffer::blank(&pass.name, shape(pass.kind), self.layout.face(pass.kind));
        let buffer = Buffer { frame: Some(frame), texels, ..blank };
        let shown_purpose = if needs_aside(pass.kind, &self.view) { Purpose::Aside } else { Purpose::Keep };
        if self.buffers.shown(&self.view) == Some(task.pass) && task.purpose == shown_purpose {
            let range = self.shaders[task.pass].range(&self.view);
            self.picture.rgba = sheet::colours(&buffer, buffer.sheet(), range, self.view.alpha).into_flattened();
        }
        if task.purpose == Purpose::Keep {
            self.buffers.recycle(task.pass);
            self.buffers.write(task.pass, Written { frame, texels: buffer });
        }
    }
}

impl Task {
    fn yields(self) -> Yield {
        if self.purpose == Purpose::Show { Yield::Colours } else { Yield::Values }
    }
}
