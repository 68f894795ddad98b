//! The door through which every stored scene comes, a stranger's too.

use crate::{MAX_PASSES, MAX_SIZE, OpenError, Pass, Role, Scene};

impl Scene {
    /// Refuses a scene whose frames are not defined, and mends a view that points at nothing.
    pub fn check(&mut self) -> Result<(), OpenError> {
        self.check_files().map_err(OpenError::Damaged)?;
        self.check_passes().map_err(OpenError::Damaged)?;
        if self.view.size.is_some_and(|size| !size.iter().all(|side| (1..=MAX_SIZE).contains(side))) {
            return Err(OpenError::Damaged(format!("its picture is not 1 to {MAX_SIZE} pixels a side")));
        }
        self.mend();
        self.pinned.as_mut().map_or(Ok(()), |pinned| pinned.check())
    }

    fn check_files(&self) -> Result<(), String> {
        if self.files.iter().filter(|file| file.role == Role::Common).count() > 1 {
            return Err("more than one of its files is Common".into());
        }
        match self.files.iter().find(|file| file.module.is_some() && file.role != Role::Shader) {
            Some(file) => Err(format!("`{}` is a module, but not a shader", file.name)),
            None => Ok(()),
        }
    }

    fn check_passes(&self) -> Result<(), String> {
        if !(1..=MAX_PASSES).contains(&self.passes.len()) {
            return Err(format!("it has {} passes, and not 1 to {MAX_PASSES}", self.passes.len()));
        }
        for (index, pass) in self.passes.iter().enumerate() {
            if self.pass_named(&pass.name) != Some(index) {
                return Err(format!("two of its passes are named `{}`", pass.name));
            }
            self.check_pass(pass)?;
        }
        Ok(())
    }

    fn check_pass(&self, pass: &Pass) -> Result<(), String> {
        let name = &pass.name;
        if pass.shaders.is_empty() {
            return Err(format!("the pass `{name}` has no shader"));
        }
        if pass.shaders.len() > 2 {
            return Err(format!("the pass `{name}` has more than a vertex and a fragment shader"));
        }
        for file in pass.shaders.iter().map(|shader| shader.file) {
            if self.files.get(file as usize).is_none_or(|file| file.role != Role::Shader) {
                return Err(format!("the pass `{name}` names file {file}, and there is no such shader"));
            }
        }
        for (path, read) in pass.reads() {
            match self.pass_named(read).map(|read| self.passes[read].kind) {
                None => return Err(format!("`{path}` of `{name}` shows `{read}`, and there is no such pass")),
                Some(kind) if kind.output().is_none() => {
                    return Err(format!("`{path}` of `{name}` shows `{read}`, whose output cannot be read"));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn mend(&mut self) {
        let count = self.files.len() as u32;
        for index in 0..count {
            if self.files[index as usize].role == Role::Shader && self.pass_of_file(index).is_none() {
                self.files[index as usize].role = Role::Include;
            }
        }
        self.follow_sections();
        self.view.file = self.view.file.min(count - 1);
        self.view.highlights.retain(|lines| lines.file < count);
        if self.view.pass.as_deref().is_some_and(|name| self.pass_named(name).is_none()) {
            self.show_pass(None);
        }
    }
}
