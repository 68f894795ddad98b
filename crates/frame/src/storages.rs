//! What the kernels of a frame hand on: to later kernels, and to the next frame.

use triptych_scene::Storage;

use crate::Pass;

/// `T` holds the bytes of one buffer or image, on the GPU or on the CPU.
pub struct Storages<T> {
    /// The kernels that have run in the present frame.
    runs: Vec<Run<T>>,
    /// What the last frame left.
    kept: Vec<Storage<T>>,
}

struct Run<T> {
    pass: String,
    keeps_state: bool,
    before: Vec<Storage<T>>,
    after: Vec<Storage<T>>,
}

impl<T> Default for Storages<T> {
    fn default() -> Storages<T> {
        Storages { runs: Vec::new(), kept: Vec::new() }
    }
}

impl<T: Clone> Storages<T> {
    /// Takes a new list of passes. What was kept goes once no kernel keeps state.
    pub fn arrange<'a, P: 'a>(&mut self, passes: impl IntoIterator<Item = &'a Pass<P>>) {
        if !passes.into_iter().any(|pass| pass.inputs.kernel.keeps_state) {
            self.kept.clear();
        }
    }

    /// Comes before a frame is drawn, for the first time or again.
    pub fn begin_frame(&mut self) {
        self.runs.clear();
    }

    /// What the next kernel may start from. Of several with one name, the first is the latest.
    pub fn carried(&self) -> impl Iterator<Item = &Storage<T>> {
        self.runs.iter().rev().flat_map(|run| &run.after).chain(&self.kept)
    }

    pub fn write<P>(&mut self, pass: &Pass<P>, before: Vec<Storage<T>>, after: Vec<Storage<T>>) {
        self.runs.push(Run { pass: pass.name.clone(), keeps_state: pass.inputs.kernel.keeps_state, before, after });
    }

    /// What a kernel started from in the present frame, and what it left.
    pub fn of(&self, pass: &str) -> Option<[&[Storage<T>]; 2]> {
        self.runs.iter().find(|run| run.pass == pass).map(|run| [&run.before[..], &run.after[..]])
    }

    /// Keeps the latest of each buffer and image that belongs to a kernel with state.
    pub fn advance(&mut self) {
        let own = self.runs.iter().filter(|run| run.keeps_state).flat_map(|run| &run.after);
        self.kept =
            own.filter_map(|storage| self.carried().find(|latest| latest.name == storage.name)).cloned().collect();
        self.runs.clear();
    }
}
