//! The state and functions of OpenGL's fixed pipeline. SPIR-V has none of them, so the state becomes plain uniforms.

use super::Checker;
use crate::builtins::{Api, Availability, NEVER, since};
use crate::config::Stage;
use crate::fold::Value;
use crate::hir::{BinaryOp, ExprId, Variable, VariableId};
use crate::name::Name;
use crate::rules::Rule;
use crate::syntax::Ident;
use crate::tokens::Span;
use crate::types::{ArraySize, Member, Precision, Qualifiers, Scalar, Storage, Ty};

const AVAILABILITY: Availability = since(NEVER, 110).api(Api::FixedFunction);

const FLOAT: Ty = Ty::FLOAT;
const VEC3: Ty = Ty::vector(Scalar::F32, 3);
const VEC4: Ty = Ty::vector(Scalar::F32, 4);

#[derive(Clone, Copy)]
enum Shape {
    Plain(Ty),
    /// Its name, and runs of members of one type.
    Struct(&'static str, &'static [(Ty, &'static str)]),
}

const MATRIX: Shape = Shape::Plain(Ty::matrix(Scalar::F32, 4, 4));
const DEPTH_RANGE: Shape = Shape::Struct("gl_DepthRangeParameters", &[(FLOAT, "near far diff")]);
const POINT: Shape = Shape::Struct(
    "gl_PointParameters",
    &[
        (FLOAT, "size sizeMin sizeMax fadeThresholdSize"),
        (FLOAT, "distanceConstantAttenuation distanceLinearAttenuation distanceQuadraticAttenuation"),
    ],
);
const MATERIAL: Shape =
    Shape::Struct("gl_MaterialParameters", &[(VEC4, "emission ambient diffuse specular"), (FLOAT, "shininess")]);
const LIGHT: Shape = Shape::Struct(
    "gl_LightSourceParameters",
    &[
        (VEC4, "ambient diffuse specular position halfVector"),
        (VEC3, "spotDirection"),
        (FLOAT, "spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation"),
    ],
);
const LIGHT_MODEL: Shape = Shape::Struct("gl_LightModelParameters", &[(VEC4, "ambient")]);
const MODEL_PRODUCTS: Shape = Shape::Struct("gl_LightModelProducts", &[(VEC4, "sceneColor")]);
const LIGHT_PRODUCTS: Shape = Shape::Struct("gl_LightProducts", &[(VEC4, "ambient diffuse specular")]);
const FOG: Shape = Shape::Struct("gl_FogParameters", &[(VEC4, "color"), (FLOAT, "density start end scale")]);

/// Names, their shape, and for arrays the constant that gives the length.
#[rustfmt::skip]
const STATE: [(&str, Shape, Option<&str>); 15] = [
    ("gl_ModelViewMatrix gl_ProjectionMatrix gl_ModelViewProjectionMatrix", MATRIX, None),
    ("gl_TextureMatrix", MATRIX, Some("gl_MaxTextureCoords")),
    ("gl_NormalMatrix", Shape::Plain(Ty::matrix(Scalar::F32, 3, 3)), None),
    ("gl_NormalScale", Shape::Plain(FLOAT), None),
    ("gl_ClipPlane", Shape::Plain(VEC4), Some("gl_MaxClipPlanes")),
    ("gl_TextureEnvColor", Shape::Plain(VEC4), Some("gl_MaxTextureUnits")),
    ("gl_EyePlaneS gl_EyePlaneT gl_EyePlaneR gl_EyePlaneQ", Shape::Plain(VEC4), Some("gl_MaxTextureCoords")),
    ("gl_ObjectPlaneS gl_ObjectPlaneT gl_ObjectPlaneR gl_ObjectPlaneQ", Shape::Plain(VEC4), Some("gl_MaxTextureCoords")),
    ("gl_Point", POINT, None),
    ("gl_FrontMaterial gl_BackMaterial", MATERIAL, None),
    ("gl_LightSource", LIGHT, Some("gl_MaxLights")),
    ("gl_LightModel", LIGHT_MODEL, None),
    ("gl_FrontLightModelProduct gl_BackLightModelProduct", MODEL_PRODUCTS, None),
    ("gl_FrontLightProduct gl_BackLightProduct", LIGHT_PRODUCTS, Some("gl_MaxLights")),
    ("gl_Fog", FOG, None),
];

/// Each 4 by 4 matrix also comes with these after its name.
const MATRIX_FORMS: [&str; 3] = ["Inverse", "Transpose", "InverseTranspose"];

fn find_state(name: &str) -> Option<(Shape, Option<&'static str>)> {
    let is_named = |names: &str, shape: Shape| {
        let is_matrix = matches!(shape, Shape::Plain(ty) if ty == Ty::matrix(Scalar::F32, 4, 4));
        let mut endings = names.split(' ').filter_map(|known| name.strip_prefix(known));
        endings.any(|ending| ending.is_empty() || is_matrix && MATRIX_FORMS.contains(&ending))
    };
    STATE.iter().find(|row| is_named(row.0, row.1)).map(|row| (row.1, row.2))
}

impl Checker<'_> {
    fn shape_type(&mut self, shape: Shape, precision: Precision, span: Span) -> Ty {
        let (name, runs) = match shape {
            Shape::Plain(ty) => return ty,
            Shape::Struct(name, runs) => (self.names.intern(name), runs),
        };
        let qualifiers = Qualifiers { precision, ..Qualifiers::default() };
        let mut members = Vec::new();
        for &(ty, names) in runs {
            members.extend(names.split(' ').map(|name| Member { name: self.names.intern(name), ty, qualifiers, span }));
        }
        Ty::Struct(self.program.types.add_struct(Some(name), members, span))
    }

    pub(super) fn fixed_function_state(&mut self, name: Name, span: Span) -> Option<VariableId> {
        if !self.allows(&AVAILABILITY, span) {
            return None;
        }
        let (shape, length) = find_state(self.text(name))?;
        let mut ty = self.shape_type(shape, Precision::None, span);
        if let Some(length) = length {
            ty = self.program.types.array(ty, ArraySize::Fixed(self.resources.limit(length)));
        }
        let uniform = Variable::new(Some(name), ty, Qualifiers::new(Storage::Uniform), span, self.unit);
        let uniform = self.program.variables.alloc(uniform);
        self.program.globals.push(uniform);
        Some(uniform)
    }

    /// `gl_DepthRange`, which every profile has. Nothing here can change the range, so it is a constant.
    pub(super) fn depth_range(&mut self, name: Name, span: Span) -> Option<VariableId> {
        if !self.follows(Rule::LegacyOpenGl) || self.text(name) != "gl_DepthRange" {
            return None;
        }
        let ty = self.shape_type(DEPTH_RANGE, Precision::High, span);
        let value = Some(self.constant(&[0.0, 1.0, 1.0].map(Value::Float), ty, span));
        let variable = Variable::new(Some(name), ty, Qualifiers::new(Storage::Const), span, self.unit);
        Some(self.program.variables.alloc(Variable { value, ..variable }))
    }

    /// `ftransform()`, and the noise functions, which the specification defines as zero.
    pub(super) fn fixed_function_call(&mut self, callee: Ident, arguments: &[ExprId], span: Span) -> Option<ExprId> {
        match (self.text(callee.name), arguments) {
            ("ftransform", []) if self.config.stage == Stage::Vertex && self.allows(&AVAILABILITY, span) => {
                let matrix = self.named_built_in("gl_ModelViewProjectionMatrix", span)?;
                let vertex = self.named_built_in("gl_Vertex", span)?;
                let [matrix, vertex] = [matrix, vertex].map(|variable| self.variable(variable, span));
                Some(self.binary(BinaryOp::Multiply, matrix, vertex, span, span.last()))
            }
            (name @ ("noise1" | "noise2" | "noise3" | "noise4"), &[seed]) if !self.version.is_es() => {
                let size = name.as_bytes()[5] - b'0';
                let zero = self.zero(Ty::vector(Scalar::F32, size), span);
                Some(self.comma(&[seed, zero], span, span.last()))
            }
            _ => None,
        }
    }

    /// The old shadow functions give their result as a grey, which is OpenGL's default for a depth texture.
    pub(super) fn as_luminance(&mut self, result: ExprId, span: Span) -> ExprId {
        let grey = self.construct(VEC3, &[result], span);
        let alpha = self.constant(&[Value::Float(1.0)], FLOAT, span);
        self.construct(VEC4, &[grey, alpha], span)
    }
}
