//! Keeps what is drawn: an output, or the last value of an id.

use std::ops::ControlFlow;

use triptych_ir::Id;
use triptych_ir::reflect::Type;
use triptych_spirv::Scalar;

use crate::Shader;
use crate::code::{LANES, Mask, Operation, Role, Row, Site, Span, lanes};
use crate::fragment::Tile;
use crate::machine::{Machine, Observer};
use crate::shape::Shape;

#[derive(Clone, Copy)]
enum Source {
    /// What was taken at the start is right for every pixel.
    Fixed,
    Value(Span),
    /// What the pointer in these registers points to.
    Pointee(Span),
}

pub struct Probe {
    source: Source,
    /// The site at which the value is taken. `None` takes it when the pixel has ended.
    site: Option<u32>,
    pub scalar: Scalar,
    /// One for each component.
    pub taken: Vec<Row>,
}

impl Probe {
    fn new(source: Source, scalar: Scalar, components: u32) -> Probe {
        Probe { source, site: None, scalar, taken: vec![[0; LANES]; components as usize] }
    }

    /// The output with this name, or else the first.
    pub fn of_output(shader: &Shader, name: Option<&str>) -> Probe {
        let drawn = || shader.targets.iter().filter(|target| target.output.is_drawn);
        match drawn().find(|target| Some(&*target.output.name) == name).or_else(|| drawn().next()) {
            Some(target) => Probe::new(Source::Value(target.span), target.output.scalar, target.span.len),
            None => Probe::new(Source::Fixed, Scalar::F32, 0),
        }
    }

    /// A pointer shows what it points to: as it is made, or for a variable as its life ends.
    pub fn of_id(shader: &Shader, id: Id) -> Option<Probe> {
        let Shader { code, reflection, constants, .. } = shader;
        if let Some(constant) = constants.get(id) {
            let (scalar, _) = Shape::Typed(constant.ty).numbers(reflection)?;
            let taken = constant.bits.iter().map(|bits| [*bits; LANES]).collect();
            return Some(Probe { source: Source::Fixed, site: None, scalar, taken });
        }
        let &(span, ty) = code.values.get(&id)?;
        let (source, ty) = match *reflection.ty(ty) {
            Type::Pointer { pointee, .. } => (Source::Pointee(span), pointee),
            _ => (Source::Value(span), ty),
        };
        let (scalar, components) = Shape::Typed(ty).numbers(reflection)?;
        let mut probe = Probe::new(source, scalar, components);

        let mut locals = code.functions.iter().flat_map(|function| &function.locals);
        let is_variable = matches!(source, Source::Pointee(_)) && locals.any(|local| local.id == id);
        if !is_variable {
            let defines = |site: &Site| site.result == Some(id) && !matches!(site.role, Role::Call);
            probe.site = code.sites.iter().position(defines).map(|site| site as u32);
        }
        Some(probe)
    }

    /// Runs some lanes of a tile, and takes their values. A value that is never computed is zero.
    pub fn run(&mut self, machine: &mut Machine<'_>, tile: Tile, mask: Mask, budget: u64) {
        if self.site.is_some() {
            self.taken.fill([0; LANES]);
            _ = machine.run(tile, mask, budget, self);
            return;
        }
        if let Source::Pointee(pointer) = self.source {
            machine.clear_pointee(pointer, self.taken.len());
        }
        _ = machine.run(tile, mask, budget, &mut ());
        match self.source {
            Source::Value(span) if mask == Mask::MAX => {
                for (component, row) in self.taken.iter_mut().enumerate() {
                    *row = machine.registers.row(span.at(component));
                }
            }
            _ => self.take(machine, mask),
        }
    }

    fn take(&mut self, machine: &Machine<'_>, mask: Mask) {
        for (component, row) in self.taken.iter_mut().enumerate() {
            for lane in lanes(mask) {
                row[lane] = match self.source {
                    Source::Fixed => row[lane],
                    Source::Value(span) => machine.registers.get(span.at(component), lane),
                    Source::Pointee(pointer) => {
                        machine.load(machine.registers.get(pointer.at(0), lane).wrapping_add(component as u64), lane)
                    }
                };
            }
        }
    }
}

impl Observer for Probe {
    fn after(&mut self, machine: &Machine<'_>, operation: &Operation, mask: Mask) -> ControlFlow<()> {
        if operation.completes == self.site {
            self.take(machine, mask);
        }
        ControlFlow::Continue(())
    }
}
