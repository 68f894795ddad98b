use super::{RemovedFile, free_name};
use crate::{File, MAX_PASSES, Pass, PassKind, Role, Scene, TextureSource};

#[derive(Clone, Debug, PartialEq)]
pub struct RemovedPass {
    pub pass: Pass,
    index: usize,
    /// The file of each of its shaders, in the order of their removal.
    files: Vec<ShaderFile>,
    /// The textures that showed it, each as the name of a pass and a path.
    readers: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq)]
enum ShaderFile {
    Removed(RemovedFile),
    /// Another pass has it too, so it stayed.
    Shared(File),
}

impl Scene {
    /// The name that Shadertoy would give to another pass of a kind: `Buffer B`. `None` if there cannot be another.
    pub fn next_pass_name(&self, kind: PassKind) -> Option<String> {
        let lettered = |stem| ('A'..='Z').map(|letter| format!("{stem} {letter}")).collect();
        let names: Vec<String> = match kind {
            PassKind::Compute => lettered("Kernel"),
            PassKind::Buffer => lettered("Buffer"),
            PassKind::Cube => lettered("Cube"),
            PassKind::Sound | PassKind::Image if self.passes.iter().any(|pass| pass.kind == kind) => Vec::new(),
            PassKind::Sound => vec!["Sound".into()],
            PassKind::Image => vec!["Image".into()],
        };
        names.into_iter().find(|name| self.pass_named(name).is_none()).filter(|_| self.passes.len() < MAX_PASSES)
    }

    /// Adds a pass with a file of its own, where Shadertoy would run it: by kind, and then by name. Returns its index,
    /// or `None` if the name is taken or the scene is full.
    pub fn add_pass(&mut self, name: &str, kind: PassKind, text: impl Into<String>) -> Option<usize> {
        if self.pass_named(name).is_some() || self.passes.len() >= MAX_PASSES {
            return None;
        }
        let file_name = free_name(&file_name_of(name), |name| self.file_named(name).is_some());
        let file = self.add_file(File::new(Role::Shader, file_name, text));
        let earlier = self.passes.iter().rposition(|pass| (pass.kind, pass.name.as_str()) < (kind, name));
        let index = earlier.map_or(0, |earlier| earlier + 1);
        self.passes.insert(index, Pass::new(name, kind, file));
        Some(index)
    }

    /// A file that was named after the pass follows it. Does nothing, and returns false, if the name is taken.
    pub fn rename_pass(&mut self, index: usize, name: &str) -> bool {
        let is_free = self.pass_named(name).is_none_or(|other| other == index);
        let Some(pass) = self.passes.get_mut(index).filter(|_| is_free) else { return false };
        let old = std::mem::replace(&mut pass.name, name.into());
        let file = pass.shader().file;
        if self.file_named(&file_name_of(&old)) == Some(file) {
            self.rename_file(file, &file_name_of(name));
        }
        if self.view.pass.as_ref() == Some(&old) {
            self.view.pass = Some(name.into());
        }
        self.passes.iter_mut().for_each(|pass| _ = rebind(pass, &old, TextureSource::Pass(name.into())));
        true
    }

    /// Makes a pass run at another place in the frame.
    pub fn move_pass(&mut self, from: usize, to: usize) {
        if from.max(to) < self.passes.len() {
            let pass = self.passes.remove(from);
            self.passes.insert(to, pass);
        }
    }

    /// Its files go with it, and the textures that showed it are bound to nothing. The only pass stays.
    pub fn remove_pass(&mut self, index: usize) -> Option<RemovedPass> {
        if index >= self.passes.len() || self.passes.len() == 1 {
            return None;
        }
        if index == self.shown_pass() {
            self.show_pass(None);
        }
        let name = self.passes[index].name.clone();
        let mut files = Vec::new();
        // They leave one by one, so that the index of each is kept right until its turn.
        let shaders = self.passes[index].shaders.clone();
        while let Some(shader) = self.passes[index].shaders.pop() {
            let shared = self.files.get(shader.file as usize).cloned().unwrap_or_default();
            files.push(self.remove_file(shader.file).map_or(ShaderFile::Shared(shared), ShaderFile::Removed));
        }
        let pass = Pass { shaders, ..self.passes.remove(index) };
        let mut readers = Vec::new();
        for reader in &mut self.passes {
            let paths = rebind(reader, &name, TextureSource::Nothing);
            readers.extend(paths.into_iter().map(|path| (reader.name.clone(), path)));
        }
        Some(RemovedPass { pass, index, files, readers })
    }

    /// Returns its index, or `None` if the scene is full. Textures that are still bound to nothing show it again.
    pub fn restore_pass(&mut self, RemovedPass { mut pass, index, files, readers }: RemovedPass) -> Option<usize> {
        if self.passes.len() >= MAX_PASSES {
            return None;
        }
        let name = free_name(&pass.name, |name| self.pass_named(name).is_some());
        let old = std::mem::replace(&mut pass.name, name.clone());
        rebind(&mut pass, &old, TextureSource::Pass(name.clone()));
        let shaders = std::mem::take(&mut pass.shaders);
        let index = index.min(self.passes.len());
        self.passes.insert(index, pass);
        for (mut shader, file) in shaders.into_iter().zip(files.into_iter().rev()) {
            shader.file = self.restore_shader_file(file);
            self.passes[index].shaders.push(shader);
        }
        self.unbind_unreadable(index);
        for (reader, path) in readers {
            let texture = self.pass_named(&reader).and_then(|reader| self.passes[reader].textures.get_mut(&path));
            if let Some(texture) = texture.filter(|texture| texture.source == TextureSource::Nothing) {
                texture.source = TextureSource::Pass(name.clone());
            }
        }
        Some(index)
    }

    /// `None` shows the final image. What the view says of one pass's module and values does not carry over.
    pub fn show_pass(&mut self, pass: Option<usize>) {
        let before = self.shown_pass();
        let other = pass.filter(|pass| *pass != self.final_pass()).and_then(|pass| self.passes.get(pass));
        self.view.pass = other.map(|pass| pass.name.clone());
        if pass.is_none() || self.shown_pass() != before {
            self.view.output = None;
            self.view.drawn_id = None;
            self.view.range = None;
            self.view.vertex = None;
            self.view.step = None;
        }
    }

    fn restore_shader_file(&mut self, file: ShaderFile) -> u32 {
        match file {
            ShaderFile::Removed(removed) => self.restore_file(removed),
            ShaderFile::Shared(mut file) => {
                let same = self.file_named(&file.name).filter(|same| self.files[*same as usize].role == Role::Shader);
                same.unwrap_or_else(|| {
                    file.name = free_name(&file.name, |name| self.file_named(name).is_some());
                    self.add_file(file)
                })
            }
        }
    }

    /// The passes that it read may have been removed since.
    fn unbind_unreadable(&mut self, index: usize) {
        let reads: Vec<String> = self.passes[index].reads().map(|(_, name)| name.into()).collect();
        for name in reads {
            if self.shape_of(&TextureSource::Pass(name.clone())).is_none() {
                rebind(&mut self.passes[index], &name, TextureSource::Nothing);
            }
        }
    }
}

fn file_name_of(pass: &str) -> String {
    format!("{pass}.glsl")
}

/// Gives another source to the textures of `reader` that show the pass `name`. Returns their paths.
fn rebind(reader: &mut Pass, name: &str, source: TextureSource) -> Vec<String> {
    let paths: Vec<String> = reader.reads().filter(|(_, read)| *read == name).map(|(path, _)| path.into()).collect();
    paths.iter().for_each(|path| reader.bind(path, source.clone()));
    paths
}
