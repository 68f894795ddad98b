//! Writes the shader that a lone vertex or fragment shader needs in order to be drawn on a mesh.

use super::version_of;
use std::collections::HashSet;
use std::fmt::Write;
use std::iter::once;
use triptych_inputs::Words;
use triptych_ir::reflect::{Class, Origin, Type, Variable};
use triptych_ir::{Module, Reflection};
use triptych_mesh::{Port, ports};
use triptych_scene::{Dialect, File, Program, Role};
use triptych_spirv::{ExecutionModel, ScalarKind};

/// The words in the name of a fragment shader's input, and what it is given. The first match wins.
const VALUES: [(&str, &str); 9] = [
    ("bitangent binormal", "$bitangent"),
    ("tangent", "$tangent"),
    ("normal norm nrm n", "$normal"),
    ("color colour col tint", "$aColour.rgb"),
    ("uv texcoord tex st coord coords", "vec3($aUv, 0.0)"),
    ("light l", "vec3(2.2, 2.2, 1.4) - $position"),
    ("view eye camera", "$cameraPosition - $position"),
    ("position pos world dir direction", "$position"),
    ("alpha opacity", "vec3(1.0)"),
];

const ATTRIBUTES: [&str; 5] = ["vec3 $aPosition", "vec3 $aNormal", "vec2 $aUv", "vec4 $aTangent", "vec4 $aColour"];
const UNIFORMS: [&str; 4] = ["mat4 $modelMatrix", "mat4 $viewMatrix", "mat4 $projectionMatrix", "vec3 $cameraPosition"];

const PROLOGUE: &str = "
void main() {
    vec3 $position = ($modelMatrix * vec4($aPosition, 1.0)).xyz;
    vec3 $normal = normalize(($modelMatrix * vec4($aNormal, 0.0)).xyz);
    vec3 $tangent = normalize(($modelMatrix * vec4($aTangent.xyz, 0.0)).xyz);
    vec3 $bitangent = cross($normal, $tangent) * $aTangent.w;
    gl_Position = $projectionMatrix * $viewMatrix * vec4($position, 1.0);
";

/// In its text, `$` marks a name of its own choosing.
struct Writer<'a> {
    reflection: &'a Reflection,
    text: String,
    is_vulkan: bool,
    /// Whether it has `attribute` and `varying`.
    is_old: bool,
}

/// The missing shader, in the dialect and the version of the one that is there. Fails with a sentence.
pub fn companion(program: &Program) -> Result<File, String> {
    let built = crate::build(program);
    let name = &program.main().name;
    let words = built.words.as_ref().ok_or_else(|| format!("{name} has errors, so what it needs is not known"))?;
    let reflection = Module::read(words).and_then(|module| Reflection::new(&module)).map_err(|error| error.message)?;
    let dialect = built.resolved.map(|resolved| resolved.dialect);
    let version = match dialect {
        None | Some(Dialect::Vulkan) => "450",
        Some(Dialect::Shadertoy) => "300 es",
        Some(_) => version_of(&program.main().text).unwrap_or("100"),
    };
    let mut writer = Writer {
        reflection: &reflection,
        text: format!("#version {version}\n\n"),
        is_vulkan: dialect.map_or(reflection.entry_point.origin == Origin::UpperLeft, |it| it == Dialect::Vulkan),
        is_old: version < "130",
    };
    let suffix = match reflection.entry_point.model {
        ExecutionModel::Fragment => writer.vertex_shader(),
        ExecutionModel::Vertex => writer.fragment_shader(version == "100" || version.ends_with("es")),
        _ => return Err(format!("{name} is neither a vertex nor a fragment shader, so it cannot be put on a mesh")),
    };
    let stem = name.split('.').find(|part| !part.is_empty()).unwrap_or("shader");
    Ok(File::new(Role::Shader, format!("{stem}.{suffix}"), with_free_names(&writer.text, &reflection)))
}

/// A marked name that the other shader has would hide an output, or clash with a uniform. So it gets a number.
fn with_free_names(text: &str, other: &Reflection) -> String {
    let mut taken = HashSet::new();
    for variable in &other.variables {
        // A uniform that both declare alike is one uniform.
        let declared = format!("{} ${}", other.type_name(variable.ty), variable.name);
        if variable.class != Class::Uniform || !UNIFORMS.contains(&declared.as_str()) {
            taken.insert(variable.name.as_str());
        }
        if let Type::Struct { name, members, .. } = other.ty(variable.ty) {
            taken.insert(name);
            taken.extend(members.iter().filter(|_| variable.name.is_empty()).map(|member| member.name.as_str()));
        }
    }
    let mut pieces = text.split('$');
    let mut named = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(piece.len()));
        let mut candidates = once(name.to_string()).chain((0..).map(|number| format!("{name}{number}")));
        named.extend(candidates.find(|candidate| !taken.contains(candidate.as_str())));
        named += rest;
    }
    named
}

/// Each of the two that write a shader gives its suffix.
impl Writer<'_> {
    fn vertex_shader(&mut self) -> &'static str {
        for (location, attribute) in (0..).zip(ATTRIBUTES) {
            let storage = if self.is_old { "attribute" } else { "in" };
            _ = writeln!(self.text, "{}{storage} {attribute};", self.layout(Some(location)));
        }
        self.text += if self.is_vulkan { "\nlayout(set = 1, binding = 0) uniform $Camera {\n" } else { "\n" };
        for uniform in UNIFORMS {
            _ = writeln!(self.text, "{} {uniform};", if self.is_vulkan { "   " } else { "uniform" });
        }
        self.text += if self.is_vulkan { "};\n\n" } else { "\n" };
        let is_wanted = |input: &&Variable| input.used && input.decorations.built_in.is_none();
        let reflection = self.reflection;
        let wanted = Vec::from_iter(reflection.variables_of(Class::Input).filter(is_wanted));
        for input in wanted.iter().filter(|input| !input.name.starts_with("gl_")) {
            self.declare(input, "out");
        }
        self.text += PROLOGUE;
        for port in ports(self.reflection, Class::Input) {
            if wanted.iter().any(|input| input.id == port.variable) && port.built_in.is_none() {
                let name = port.name.replace("gl_Color", "gl_FrontColor").replace("gl_Secondary", "gl_FrontSecondary");
                _ = writeln!(self.text, "    {name} = {};", value_of(&port));
            }
        }
        self.text += "}\n";
        "vert"
    }

    fn fragment_shader(&mut self, is_es: bool) -> &'static str {
        if is_es {
            self.text += "precision highp float;\n\n";
        }
        let reflection = self.reflection;
        let size_of = |output: &Variable| match *reflection.ty(output.ty) {
            Type::Vector { scalar, size } if scalar == triptych_spirv::Scalar::F32 => Some(size),
            _ => None,
        };
        let own = reflection.variables_of(Class::Output).filter(|it| it.used && !it.name.is_empty());
        let shown = own.filter(|it| !it.name.starts_with("gl_")).filter_map(|it| Some((it, size_of(it)?)));
        let shown = shown.min_by_key(|(output, _)| !Words::new(&output.name).name_a_colour());
        let colour = match shown {
            Some((output, 2)) => format!("{}, 0.5", output.name),
            Some((output, _)) => format!("abs({}.rgb)", output.name),
            None => "0.85, 0.55, 0.35".into(),
        };
        shown.inspect(|(output, _)| self.declare(output, "in"));
        let target = if self.is_old { "gl_FragColor" } else { "$shownColour" };
        if !self.is_old {
            _ = writeln!(self.text, "{}out vec4 {target};", self.layout(Some(0)));
        }
        _ = write!(self.text, "\nvoid main() {{\n    {target} = vec4({colour}, 1.0);\n}}\n");
        "frag"
    }

    fn layout(&self, location: Option<u32>) -> String {
        location.filter(|_| self.is_vulkan).map(|at| format!("layout(location = {at}) ")).unwrap_or_default()
    }

    /// Declares the other end of a variable.
    fn declare(&mut self, variable: &Variable, direction: &str) {
        let reflection = self.reflection;
        let flat = |is_flat| if is_flat { "flat " } else { "" };
        let storage = if self.is_old { "varying" } else { direction };
        let head =
            format!("{}{}{storage}", self.layout(variable.decorations.location), flat(variable.decorations.flat));
        let declaration = match reflection.ty(variable.ty) {
            Type::Struct { name, members, block } => {
                let members = members.iter().map(|member| {
                    let qualifiers = self.layout(member.decorations.location) + flat(member.decorations.flat);
                    let qualifiers = if *block { &qualifiers } else { "" };
                    format!("    {qualifiers}{};\n", declarator(&reflection.type_name(member.ty), &member.name))
                });
                let keyword = if *block { "" } else { "struct " };
                format!("{keyword}{name} {{\n{}}} {}", String::from_iter(members), variable.name)
            }
            _ => declarator(&reflection.type_name(variable.ty), &variable.name),
        };
        _ = writeln!(self.text, "{head} {};", declaration.trim_end());
    }
}

/// An array's lengths go after its name, as every version allows.
fn declarator(type_name: &str, name: &str) -> String {
    let (element, lengths) = type_name.split_at(type_name.find('[').unwrap_or(type_name.len()));
    format!("{element} {name}{lengths}")
}

fn value_of(port: &Port) -> String {
    let (scalar_name, prefix) = port.scalar.names();
    let ty = if port.components == 1 { scalar_name } else { format!("{prefix}vec{}", port.components) };
    let words = Words::new(port.name.rsplit('.').next().unwrap_or_default());
    let named = VALUES.iter().find(|row| words.include(row.0)).map_or("vec3($aUv, 0.0)", |row| row.1);
    // The only matrix that is commonly handed on is that of the tangent space.
    let value =
        port.column.map_or(named, |column| ["$tangent", "$bitangent", "$normal", "$position"][column as usize % 4]);
    match (port.scalar.kind, port.components) {
        (ScalarKind::Float, 4) => format!("{ty}({value}, 1.0)"),
        (ScalarKind::Float, _) if ty == "vec3" => value.into(),
        (ScalarKind::Float, _) if ty == "vec2" && value.contains("aUv") => "$aUv".into(),
        (ScalarKind::Float, _) => format!("{ty}({value})"),
        _ => format!("{ty}(0)"),
    }
}
