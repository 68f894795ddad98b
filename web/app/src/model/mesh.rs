//! The changes to a pass on a mesh, and the rule by which the listing and the inspector follow the tab of a stage.

use super::{Loss, Panel, State};
use triptych_scene::{Draw, File, Orbit, Role};

impl State {
    /// A file with sections has a tab for each stage, and Common and includes leave the listing as it was.
    pub(super) fn list_open_stage(&mut self) {
        let (pass, open) = (&self.scene.passes[self.pass], self.scene.view.file);
        self.lists_vertex = match pass.vertex_shader().map(|vertex| [vertex.file == open, pass.shader().file == open]) {
            None | Some([false, true]) => false,
            Some([true, false]) => true,
            Some(_) => self.lists_vertex,
        };
        if !self.lists_vertex && self.scene.view.vertex.is_some() {
            self.scene().view.vertex = None;
        }
    }

    /// For a scene that has just been opened.
    pub(super) fn list_inspected_stage(&mut self) {
        if self.scene.view.vertex.is_some() {
            self.open_vertex_shader(self.scene.shown_pass());
            self.list_open_pass();
        }
        self.list_open_stage();
    }

    pub fn open_vertex_shader(&mut self, index: usize) {
        if let Some(vertex) = self.scene.passes.get(index).and_then(|pass| pass.vertex_shader()) {
            self.open_pass(index);
            self.show_file(vertex.file);
            self.lists_vertex = true;
        }
    }

    pub(super) fn open_fragment_shader(&mut self) {
        if self.lists_vertex {
            self.open_pass(self.pass);
        }
    }

    /// The pixel that led to it stays, as the way back.
    pub fn inspect_vertex(&mut self, vertex: [u32; 2]) {
        self.pause();
        self.open_vertex_shader(self.scene.shown_pass());
        self.panel = Panel::Inspector;
        self.show_values();
        let view = &mut self.scene().view;
        view.vertex = Some(vertex);
        view.step = None;
    }

    /// Of the listed pass.
    pub fn change_draw(&mut self, change: impl FnOnce(&mut Draw)) {
        let index = self.pass;
        let pass = &self.scene.passes[index];
        let mut draw = pass.draw.clone();
        change(&mut draw);
        if let Some(file) = pass.draw.file().filter(|old| old.file.is_some() && draw.file() != Some(old)) {
            self.lose(Loss::Mesh { pass: pass.name.clone(), file: file.clone() });
        }
        let scene = self.scene();
        scene.passes[index].draw = draw;
        scene.view.step = None;
    }

    pub fn change_orbit(&mut self, change: impl FnOnce(&mut Orbit)) {
        let orbit = &mut self.scene().view.moment.pointer.orbit;
        change(orbit);
        *orbit = orbit.limited();
    }

    /// Gives the listed pass the shader that it lacks, and opens that.
    pub fn add_companion(&mut self, file: File) {
        let pass = self.pass;
        if !self.scene.passes[pass].is_on_mesh() {
            let added = self.edited_scene().add_companion(pass, file);
            self.show_file(added);
        }
    }

    /// The vertex shader stays in the scene as a plain file, so nothing is lost.
    pub fn take_off_mesh(&mut self) {
        let index = self.pass;
        let scene = self.edited_scene();
        let Some(vertex) = scene.passes[index].vertex_shader() else { return };
        scene.passes[index].shaders.remove(0);
        if scene.pass_of_file(vertex.file).is_none() {
            scene.files[vertex.file as usize].role = Role::Include;
        }
        self.open_pass(index);
    }
}
