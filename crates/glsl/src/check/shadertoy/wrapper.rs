//! The `main` around the function that a pass defines. docs/language.md gives each as GLSL.

use super::{VEC3, VEC4};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::config::{Dialect, ShadertoyPass};
use crate::fold::Value;
use crate::hir::{BinaryOp, ExprId, StmtId, StmtKind, VariableId};
use crate::name::Name;
use crate::tokens::Span;
use crate::types::{Precision, Qualifiers, Scalar, Storage, Ty};

/// How many samples of a Sound pass make one row of its target.
const SAMPLES_IN_A_ROW: i64 = 512;

fn signature(pass: ShadertoyPass) -> &'static str {
    match pass {
        ShadertoyPass::Image | ShadertoyPass::Buffer => "void mainImage(out vec4 fragColor, in vec2 fragCoord)",
        ShadertoyPass::Cube => {
            "void mainCubemap(out vec4 fragColor, in vec2 fragCoord, in vec3 rayOri, in vec3 rayDir)"
        }
        ShadertoyPass::Sound => "vec2 mainSound(int samp, float time)",
    }
}

/// The pass's own function, and what `main` gives it. All of `main` is placed at that function's name.
#[derive(Clone, Copy)]
struct Entry {
    name: Name,
    span: Span,
    frag_coord: VariableId,
    color: VariableId,
}

impl Checker<'_> {
    pub(in crate::check) fn add_shadertoy_main(&mut self) {
        if self.config.dialect != Dialect::Shadertoy || self.overloads.contains_key(&self.entry_point) {
            return;
        }
        let pass = self.config.shadertoy_pass;
        let name = self.names.intern(pass.function());
        let Some(found) = self.scopes.get(name).copied().filter(|found| matches!(found.symbol, Symbol::Function))
        else {
            if self.tree.skipped_names.binary_search(&name).is_err() {
                self.diagnostics.error_without_place(format!("a Shadertoy shader needs '{}'", signature(pass)));
            }
            return;
        };
        let span = found.span;
        let Some(frag_coord) = self.named_built_in("gl_FragCoord", span) else { return };
        let main = self.add_void_function(self.entry_point, Vec::new(), span);
        self.body.function = Some(main);
        let output_name = self.names.intern("outColor");
        let output = self.add_shadertoy_output(output_name, span);
        let entry = Entry { name, span, frag_coord, color: self.main_local("color", VEC4, span) };

        let call = match pass {
            ShadertoyPass::Image | ShadertoyPass::Buffer => self.call_with_color(entry, &[]),
            ShadertoyPass::Cube => self.cube_steps(entry),
            ShadertoyPass::Sound => self.sound_steps(entry),
        };
        let mut result = self.variable(entry.color, span);
        if pass == ShadertoyPass::Image {
            let parts = [self.swizzle(result, (0..3).collect(), span), self.float(1.0, span)];
            result = self.construct(VEC4, &parts, span);
        }
        let store = self.store(output, result, span);
        let (reset, paint) = self.assertion_steps(entry.color, span);
        let steps = reset.into_iter().chain(call).chain(paint).chain([store]);
        let statements: Vec<StmtId> = steps.map(|expr| self.add_statement(StmtKind::Expr(expr), span)).collect();
        self.program.functions[main].body = self.sequence(&statements, span);
        self.program.definitions.push(main);
    }

    fn cube_steps(&mut self, entry: Entry) -> Vec<ExprId> {
        let span = entry.span;
        let position = self.frag_coord(entry, 0..2);
        let resolution = self.provided_uniform("iResolution", span);
        let resolution = self.swizzle(resolution, (0..2).collect(), span);
        let (two, one) = (self.float(2.0, span), self.float(1.0, span));
        let on_face = self.operate(position, BinaryOp::Divide, resolution, span);
        let on_face = self.operate(on_face, BinaryOp::Multiply, two, span);
        let on_face = self.operate(on_face, BinaryOp::Subtract, one, span);
        let parts = [on_face, self.float(1.0, span)];
        let on_face = self.construct(VEC3, &parts, span);

        let basis = self.private_uniform("iFaceBasis", Ty::matrix(Scalar::F32, 3, 3), span);
        let direction = self.operate(basis, BinaryOp::Multiply, on_face, span);
        let normalize = self.names.intern("normalize");
        let direction = self.call_function(normalize, &mut [direction], span, span);
        let origin = self.zero(VEC3, span);
        self.call_with_color(entry, &[origin, direction])
    }

    fn sound_steps(&mut self, entry: Entry) -> Vec<ExprId> {
        let span = entry.span;
        let [column, row] = [0..1, 1..2].map(|axis| {
            let coordinate = self.frag_coord(entry, axis);
            self.construct(Ty::INT, &[coordinate], span)
        });
        let width = self.integer(SAMPLES_IN_A_ROW, Ty::INT, span);
        let offset = self.private_uniform("iSampleOffset", Ty::INT, span);
        let index = self.operate(row, BinaryOp::Multiply, width, span);
        let index = self.operate(offset, BinaryOp::Add, index, span);
        let index = self.operate(index, BinaryOp::Add, column, span);
        let sample = self.main_local("samp", Ty::INT, span);
        let count = self.store(sample, index, span);

        let [index, counted] = [sample; 2].map(|sample| self.variable(sample, span));
        let counted = self.construct(Ty::FLOAT, &[counted], span);
        let rate = self.provided_uniform("iSampleRate", span);
        let time = self.operate(counted, BinaryOp::Divide, rate, span);
        // Older programs take the time alone.
        let mut overloads = self.overloads.get(&entry.name).into_iter().flatten();
        let takes_index = overloads.any(|&function| self.program.functions[function].parameters.len() != 1);
        let arguments: &mut [ExprId] = if takes_index { &mut [index, time] } else { &mut [time] };
        let mut stereo = self.call_function(entry.name, arguments, span, span);
        if ![Ty::vector(Scalar::F32, 2), Ty::Error].contains(&self.program.ty(stereo)) {
            self.error(span, "'mainSound' must return a 'vec2'");
            stereo = self.poison(span);
        }
        let parts = [stereo, self.float(0.0, span), self.float(1.0, span)];
        let color = self.construct(VEC4, &parts, span);
        vec![count, self.store(entry.color, color, span)]
    }

    /// `color = vec4(0); f(color, gl_FragCoord.xy, …);`
    fn call_with_color(&mut self, entry: Entry, further: &[ExprId]) -> Vec<ExprId> {
        let Entry { name, span, color, .. } = entry;
        let zero = self.zero(VEC4, span);
        let clear = self.store(color, zero, span);
        let mut arguments = vec![self.variable(color, span), self.frag_coord(entry, 0..2)];
        arguments.extend(further);
        vec![clear, self.call_function(name, &mut arguments, span, span)]
    }

    fn frag_coord(&mut self, entry: Entry, components: std::ops::Range<u8>) -> ExprId {
        let whole = self.variable(entry.frag_coord, entry.span);
        self.swizzle(whole, components.collect(), entry.span)
    }

    /// One of Shadertoy's own, even if the source has given its name to something else.
    fn provided_uniform(&mut self, name: &str, span: Span) -> ExprId {
        match self.named_built_in(name, span) {
            Some(uniform) => self.variable(uniform, span),
            None => self.poison(span),
        }
    }

    /// A uniform that only `main` sees.
    fn private_uniform(&mut self, name: &str, ty: Ty, span: Span) -> ExprId {
        let name = self.names.intern(name);
        let uniform = self.add_shadertoy_global(name, ty, Storage::Uniform, span);
        self.variable(uniform, span)
    }

    fn main_local(&mut self, name: &str, ty: Ty, span: Span) -> VariableId {
        self.temporary(name, ty, Qualifiers { precision: Precision::High, ..Qualifiers::default() }, span)
    }

    fn float(&mut self, value: f64, span: Span) -> ExprId {
        self.constant(&[Value::Float(value)], Ty::FLOAT, span)
    }

    fn operate(&mut self, left: ExprId, op: BinaryOp, right: ExprId, span: Span) -> ExprId {
        self.binary(op, left, right, span, span.start)
    }

    fn store(&mut self, variable: VariableId, value: ExprId, span: Span) -> ExprId {
        let target = self.variable(variable, span);
        self.assign(None, target, value, span, span.start)
    }
}
