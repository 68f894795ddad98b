use super::free_name;
use crate::{COMMON, File, Lines, Role, Scene, Stage};

#[derive(Clone, Debug, PartialEq)]
pub struct RemovedFile {
    pub file: File,
    index: u32,
    highlights: Vec<Lines>,
}

impl Scene {
    /// Returns its index.
    pub fn add_file(&mut self, file: File) -> u32 {
        self.files.push(file);
        self.files.len() as u32 - 1
    }

    /// Gives Common this text, and adds it if there is none. Returns its index.
    pub fn set_common(&mut self, text: String) -> u32 {
        let index = self.common().unwrap_or_else(|| {
            let name = free_name(COMMON, |name| self.file_named(name).is_some());
            self.add_file(File::new(Role::Common, name, ""))
        });
        self.files[index as usize].text = text;
        index
    }

    /// Does nothing, and returns false, if another file has the name.
    pub fn rename_file(&mut self, index: u32, name: &str) -> bool {
        let is_free = self.file_named(name).is_none_or(|other| other == index);
        let Some(file) = self.files.get_mut(index as usize).filter(|_| is_free) else { return false };
        file.name = name.into();
        true
    }

    /// Gives a pass another file in place of its last shader. The old one becomes an include, unless a pass still has it.
    pub fn make_shader(&mut self, pass: usize, index: u32) {
        let Some(file) = self.files.get_mut(index as usize) else { return };
        let Some(shader) = self.passes.get_mut(pass).and_then(|pass| pass.shaders.last_mut()) else { return };
        file.role = Role::Shader;
        let (old, stage) = (shader.file, Stage::of_file_name(&file.name));
        shader.file = index;
        if self.passes[pass].shaders.len() == 1 {
            self.passes[pass].set_stage(stage);
        }
        if self.pass_of_file(old).is_none() {
            self.files[old as usize].role = Role::Include;
        }
    }

    /// A pass's shader stays for as long as the pass does.
    pub fn remove_file(&mut self, index: u32) -> Option<RemovedFile> {
        if index as usize >= self.files.len() || self.pass_of_file(index).is_some() {
            return None;
        }
        let highlights = self.view.highlights.extract_if(.., |lines| lines.file == index).collect();
        if self.view.file == index {
            self.view.file = index.saturating_sub(1);
        }
        self.for_each_file_index(|file| *file -= u32::from(*file > index));
        Some(RemovedFile { file: self.files.remove(index as usize), index, highlights })
    }

    /// Returns its index. If its name or its role as Common has been taken meanwhile, it gets another.
    pub fn restore_file(&mut self, RemovedFile { mut file, index, highlights }: RemovedFile) -> u32 {
        file.name = free_name(&file.name, |name| self.file_named(name).is_some());
        if file.role == Role::Common && self.common().is_some() {
            file.role = Role::Include;
        }
        let index = index.min(self.files.len() as u32);
        self.files.insert(index as usize, file);
        self.for_each_file_index(|file| *file += u32::from(*file >= index));
        self.view.highlights.extend(highlights.into_iter().map(|lines| Lines { file: index, ..lines }));
        index
    }

    fn for_each_file_index(&mut self, change: impl Fn(&mut u32)) {
        change(&mut self.view.file);
        self.view.highlights.iter_mut().for_each(|lines| change(&mut lines.file));
        self.passes.iter_mut().flat_map(|pass| &mut pass.shaders).for_each(|shader| change(&mut shader.file));
    }
}
