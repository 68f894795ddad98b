//! What another crate needs in order to give inputs defaults of its own.

use crate::feed::Frame;
use crate::plan::{chosen, input_variables};
use crate::walk::{Kind, Leaf, leaves};
use std::fmt;
use std::sync::Arc;
use triptych_ir::Reflection;
use triptych_scene::{Inputs, Number};

type Compute = dyn Fn(&Frame) -> Vec<f64> + Send + Sync;

/// The numbers of a scalar, a vector or a matrix in each frame.
#[derive(Clone)]
pub struct Computed(Arc<Compute>);

impl Computed {
    pub fn new(compute: impl Fn(&Frame) -> Vec<f64> + Send + Sync + 'static) -> Computed {
        Computed(Arc::new(compute))
    }

    pub fn at(&self, frame: &Frame) -> Vec<f64> {
        self.0(frame)
    }
}

impl fmt::Debug for Computed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Computed")
    }
}

/// Visits the scalars, vectors, matrices and images of every variable that takes a value.
pub fn input_leaves(reflection: &Reflection, visit: &mut dyn FnMut(&Leaf<'_>)) {
    for variable in input_variables(reflection).unwrap_or_default() {
        leaves(reflection, variable, visit);
    }
}

impl Leaf<'_> {
    /// The numbers that the user has set, which may be fewer than it has.
    pub fn chosen(&self, inputs: &Inputs) -> Vec<Number> {
        match self.kind {
            Kind::Numbers { columns, rows, .. } => chosen(inputs, self.names(), columns, rows),
            Kind::Image(_) => Vec::new(),
        }
    }

    pub fn has_chosen_texture(&self, inputs: &Inputs) -> bool {
        self.names().any(|(name, _)| inputs.textures.get(name).is_some_and(|it| it.source != Default::default()))
    }

    /// Whether the source gives it a default, by an initialiser or a `#pragma parameter`.
    pub fn has_own_default(&self, inputs: &Inputs) -> bool {
        self.variable.initializer.is_some() || self.parameter(inputs).is_some()
    }
}
