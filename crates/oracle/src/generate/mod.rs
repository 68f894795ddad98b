//! Random well-typed shaders. A seed always gives the same one.

mod declaration;
mod expression;
mod feature;
mod form;
mod statement;
mod ty;

use std::rc::Rc;

use fastrand::Rng;
use triptych_compiler::{Dialect, Stage, Target};

use crate::case::Case;
use ty::{BOOL, DOUBLE, FLOAT, INT, SIZED, Scalar, Ty, UINT};

/// From the most constant to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    Constant,
    Specialization,
    Read,
    Write,
    /// In a buffer, or shared.
    Memory,
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Ty,
    access: Access,
}

#[derive(Clone)]
struct Function {
    name: String,
    result: Option<Ty>,
    /// Each with whether the function writes it.
    parameters: Vec<(Ty, bool)>,
}

struct Generator {
    rng: Rng,
    stage: Stage,
    version: u16,
    es: bool,
    vulkan: bool,
    scalars: Vec<Scalar>,
    precisions: bool,
    specializes: bool,
    attributes: bool,
    scalar_layout: bool,
    target: Target,
    /// Whether locations and bindings are written out.
    explicit: bool,
    forms: Vec<form::Form>,

    /// `#version` and `#extension` lines.
    directives: String,
    /// Declarations that come before all others.
    header: String,
    text: String,
    /// How many names have been made.
    names: usize,
    /// The next free location of inputs, of outputs and of uniforms.
    locations: [usize; 3],
    /// Functions that are defined after `main`.
    late: String,
    structs: Vec<Ty>,
    variables: Vec<Variable>,
    functions: Vec<Function>,
    /// The result of the function being written.
    result: Option<Ty>,
    /// The least constant variable that the expression being written may use.
    most_access: Access,
}

pub fn shader(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    let common = [Stage::Fragment, Stage::Fragment, Stage::Vertex, Stage::Compute];
    let stage =
        if rng.u8(..4) > 0 { common[rng.usize(..common.len())] } else { Stage::ALL[rng.usize(..Stage::ALL.len())] };
    let versions: &[u16] = match stage {
        Stage::Vertex | Stage::Fragment => &[310, 320, 330, 400, 420, 430, 450, 450, 450, 450, 460, 460],
        Stage::Compute => &[310, 320, 430, 450, 450, 460],
        _ if stage < Stage::Compute => &[320, 420, 450, 460],
        _ => &[460],
    };
    let version = versions[rng.usize(..versions.len())];
    let es = version < 330;
    let vulkan = stage > Stage::Compute || rng.u8(..5) > 0;
    let oldest = if stage > Stage::Compute { 2 } else { 0 };
    let target = Target::vulkan(if vulkan && rng.bool() { rng.u8(oldest..=4) } else { oldest });
    let mut directives = format!("#version {version}{}\n", if es { " es" } else { "" });
    let mut extension = |name: &str| {
        let enabled = version >= 450 && rng.u8(..4) == 0;
        if enabled {
            directives += &format!("#extension GL_EXT_{name} : enable\n");
        }
        enabled
    };
    let [sized, attributes, scalar_layout] =
        ["shader_explicit_arithmetic_types", "control_flow_attributes", "scalar_block_layout"].map(&mut extension);
    let mut scalars = vec![FLOAT, FLOAT, FLOAT, INT, INT, UINT, BOOL];
    scalars.extend((version >= 400 && rng.u8(..3) == 0).then_some(DOUBLE));
    scalars.extend(SIZED.into_iter().filter(|_| sized && rng.bool()));
    let defaults =
        ["precision mediump float;\n", "precision highp float;\n", "precision highp float;\nprecision highp int;\n"];
    let header = if es || rng.u8(..12) == 0 { defaults[rng.usize(..defaults.len())] } else { "" }.into();
    let mut generator = Generator {
        precisions: es || rng.u8(..6) == 0,
        specializes: rng.u8(..3) == 0,
        explicit: (es || version >= 430) && rng.u8(..3) > 0,
        rng,
        stage,
        version,
        es,
        vulkan,
        scalars,
        attributes,
        scalar_layout,
        target,
        forms: Vec::new(),
        directives,
        header,
        text: String::new(),
        names: 0,
        locations: [0; 3],
        late: String::new(),
        structs: Vec::new(),
        variables: Vec::new(),
        functions: Vec::new(),
        result: None,
        most_access: Access::Write,
    };
    generator.unit();
    let dialect = if vulkan { Dialect::Vulkan } else { Dialect::OpenGl };
    let mapped = !generator.explicit || generator.rng.bool();
    let text = [generator.directives, generator.header, generator.text, generator.late].concat();
    Case { dialect, target, mapped, ..Case::new(text, stage) }
}

impl Generator {
    fn unit(&mut self) {
        self.choose_features();
        for _ in 0..self.rng.usize(3..12) {
            self.global_declaration();
        }
        for _ in 0..self.rng.usize(..3) {
            self.function(false);
        }
        self.function(true);
    }

    fn line(&mut self, text: String) {
        self.text += text.trim_start();
        self.text.push('\n');
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    /// One of `words`, where `_` stands for nothing.
    fn pick(&mut self, words: &'static str) -> &'static str {
        self.rng.choice(words.split(' ').collect::<Vec<_>>()).filter(|&word| word != "_").unwrap_or("")
    }

    fn list(&mut self, count: usize, mut item: impl FnMut(&mut Self, usize) -> String) -> String {
        (0..count).map(|index| item(self, index)).collect::<Vec<_>>().join(", ")
    }

    fn has_storage(&self) -> bool {
        self.es || self.version >= 430
    }

    fn scalar(&mut self) -> Scalar {
        self.scalars[self.rng.usize(..self.scalars.len())]
    }

    fn matrix(&mut self) -> Ty {
        let scalar = Some(self.scalar()).filter(|scalar| scalar.is_float()).unwrap_or(FLOAT);
        let rows = self.rng.usize(2..=4);
        Ty::Numeric(scalar, if self.rng.bool() { rows } else { self.rng.usize(2..=4) }, rows)
    }

    fn any_type(&mut self) -> Ty {
        match self.rng.u8(..16) {
            0 | 1 => self.matrix(),
            2 | 3 => match self.any_type() {
                array @ Ty::Array(..) if !self.has_storage() => array,
                // Given a single array of matrices, glslang's constructor folds to uninitialised memory.
                array @ Ty::Array(..) if matches!(array.split().0, Ty::Numeric(_, 2.., _)) => {
                    Ty::Array(Rc::new(array), self.rng.usize(2..=3))
                }
                element => Ty::Array(Rc::new(element), self.rng.usize(1..=3)),
            },
            4 | 5 if !self.structs.is_empty() => self.structs[self.rng.usize(..self.structs.len())].clone(),
            ..=9 => Ty::vector(self.scalar(), 1),
            _ => Ty::vector(self.scalar(), self.rng.usize(2..=4)),
        }
    }
}
