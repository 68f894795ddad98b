//! A shader for each line of `glslang --dump-builtin-symbols`, which shows whether our table has the same row.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::{Command, Stdio};

use fastrand::Rng;
use triptych_compiler::{Dialect, Stage, Target};
use triptych_glsl::extension::Extension;

use crate::case::Case;

#[derive(Clone, Copy)]
struct Place {
    version: u16,
    stage: Stage,
    dialect: Dialect,
    /// The minor version of Vulkan.
    vulkan: u8,
}

const VERSIONS: [u16; 12] = [460, 320, 310, 140, 150, 330, 400, 410, 420, 430, 440, 450];

/// A part of a type's name, and the extension that the type needs.
const TYPE_EXTENSIONS: [(&str, Extension); 3] = [
    ("_t ", Extension::EXT_shader_explicit_arithmetic_types),
    ("64image", Extension::EXT_shader_image_int64),
    (" f16", Extension::AMD_gpu_shader_half_float_fetch),
];

/// These change what the rest of a shader means, so only their own built-ins are tried with them.
const ALONE: [Extension; 7] = {
    use Extension::*;
    [
        NV_ray_tracing,
        NV_mesh_shader,
        NV_compute_shader_derivatives,
        NV_gpu_shader5,
        EXT_spirv_intrinsics,
        EXT_shader_tile_image,
        EXT_opacity_micromap_ray_query_mode,
    ]
};

/// What glslang declares by accident: no specification has these.
const STRAYS: &str = "halhBits texelGrad TexelGrad texelProj";

fn places(versions: &[u16]) -> impl Iterator<Item = Place> {
    let exists = |place: &Place| match place.stage {
        _ if place.dialect == Dialect::OpenGl && (place.version < 310 || place.stage > Stage::Compute) => false,
        Stage::Vertex | Stage::Fragment => true,
        Stage::Geometry | Stage::TessControl | Stage::TessEvaluation => place.version >= 400 || place.version == 320,
        Stage::Compute => place.version >= 430 || matches!(place.version, 310 | 320),
        _ => place.version == 460,
    };
    let in_version = |&version| {
        Stage::ALL.into_iter().flat_map(move |stage| {
            [Dialect::Vulkan, Dialect::OpenGl].map(|dialect| Place { version, stage, dialect, vulkan: 2 })
        })
    };
    versions.iter().flat_map(in_version).filter(exists)
}

impl Place {
    fn case(self, extensions: &[Extension], declarations: &str, body: &str) -> Case {
        let es = matches!(self.version, 310 | 320);
        let needed = match self.stage {
            Stage::Task | Stage::Mesh => Some(Extension::EXT_mesh_shader),
            stage => (stage > Stage::Compute).then_some(Extension::EXT_ray_tracing),
        };
        let target = if self.dialect == Dialect::Vulkan { Target::vulkan(self.vulkan) } else { Target::default() };
        let usable = |extension: &Extension| {
            let suits = match extension {
                Extension::EXT_mesh_shader if extensions.contains(&Extension::NV_mesh_shader) => false,
                Extension::EXT_mesh_shader | Extension::NV_mesh_shader => self.version >= 450 || self.version == 320,

                Extension::KHR_compute_shader_derivatives => self.stage == Stage::Compute && self.version >= 450,
                _ => true,
            };
            suits
                && *extension != Extension::ARB_bindless_texture
                && extension.suits(self.stage)
                && extension.minimum_spirv() <= target.spirv
        };
        let extensions = extensions.iter().copied().chain(needed).filter(usable);
        let extensions: String =
            extensions.map(|extension| format!("#extension {} : enable\n", extension.name())).collect();
        let modes = match self.stage {
            Stage::Geometry => "layout(triangles) in;\nlayout(points, max_vertices = 1) out;\n",
            Stage::TessControl => "layout(vertices = 3) out;\n",
            Stage::TessEvaluation => "layout(triangles) in;\n",
            Stage::Mesh => {
                "layout(local_size_x = 1) in;\nlayout(triangles, max_vertices = 3, max_primitives = 1) out;\n"
            }
            Stage::Compute if extensions.contains("shader_derivatives") => {
                "layout(local_size_x = 2, local_size_y = 2) in;\nlayout(derivative_group_quadsKHR) in;\n"
            }
            Stage::Compute | Stage::Task => "layout(local_size_x = 2, local_size_y = 2) in;\n",
            _ => "",
        };
        let (profile, precision) = if es { (" es", "precision mediump float;\n") } else { ("", "") };
        let text = format!(
            "#version {}{profile}\n{extensions}{precision}{modes}{declarations}void main() {{\n{body}}}\n",
            self.version
        );
        Case { dialect: self.dialect, target, ..Case::new(text, self.stage) }
    }

    fn for_any_target(self, rng: &mut Rng) -> Place {
        Place { vulkan: rng.u8(if self.stage > Stage::Compute { 2 } else { 0 }..=3), ..self }
    }

    fn dump(self) -> io::Result<String> {
        let client = if self.dialect == Dialect::Vulkan { "vulkan1.2" } else { "opengl" };
        let mut child = Command::new("glslang")
            .args([
                "--stdin",
                "-S",
                self.stage.suffix(),
                "--target-env",
                client,
                "--dump-builtin-symbols",
                "-o",
                "/dev/null",
            ])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        child.stdin.take().expect("it is piped").write_all(self.case(&[], "", "").text.as_bytes())?;
        Ok(String::from_utf8_lossy(&child.wait_with_output()?.stderr).into_owned())
    }
}

/// Each symbol whose name contains `wanted` is tried where glslang declares it, with all the extensions that we support.
/// `elsewhere` takes places at random, or only the extensions that the symbol and its types name.
pub fn uses(wanted: &str, elsewhere: bool, seed: u64) -> io::Result<impl Iterator<Item = (String, Case)> + use<>> {
    let mut symbols = BTreeMap::<String, BTreeMap<String, Vec<Place>>>::new();
    for place in places(&VERSIONS[..4]) {
        for (name, rest) in place.dump()?.lines().filter_map(|line| line.split_once(":  ")) {
            if name.contains(wanted) && !STRAYS.split(' ').any(|part| name.contains(part)) {
                symbols.entry(name.into()).or_default().entry(rest.into()).or_default().push(place);
            }
        }
    }
    let anywhere: Vec<Place> = places(&VERSIONS).collect();
    let overloads = symbols.into_iter().flat_map(|(name, overloads)| {
        let repeats = (12 / overloads.len()).max(1);
        overloads.into_iter().flat_map(move |overload| vec![(name.clone(), overload); repeats])
    });
    let mut rng = Rng::with_seed(seed);
    Ok(overloads.flat_map(move |(name, (line, homes))| {
        let (signature, named) = line.split_once(" <").unwrap_or((&line, ""));
        let for_types = TYPE_EXTENSIONS.iter().filter(|row| signature.contains(row.0)).map(|row| row.1);
        let for_types: Vec<_> = for_types.collect();
        let named: Vec<_> = named.split(',').filter_map(Extension::from_name).chain(for_types.clone()).collect();
        let is_newest = |place: &&Place| (place.version, place.dialect) == (homes[0].version, homes[0].dialect);
        let newest: Vec<Place> = homes.iter().filter(is_newest).copied().collect();
        let most: Vec<_> =
            Extension::ALL.iter().copied().filter(|other| !ALONE.contains(other) || named.contains(other)).collect();
        let trials = match elsewhere {
            false => vec![(&newest, &most[..])],
            true => vec![(&homes, &named[..]), (&anywhere, &most), (&anywhere, &for_types)],
        };
        let cases = trials.into_iter().filter_map(|(places, extensions)| {
            let (declarations, body) = match signature.split_once(&format!(" {name}(")) {
                Some((result, parameters)) => call(&name, result, parameters, &mut rng)?,
                None => (String::new(), access(&name, signature, &mut rng)),
            };
            Some((name.clone(), rng.choice(places)?.for_any_target(&mut rng).case(extensions, &declarations, &body)))
        });
        cases.collect::<Vec<_>>()
    }))
}

/// Reads or writes a variable, or one of its members.
fn access(name: &str, ty: &str, rng: &mut Rng) -> String {
    let (outer, members) = ty.split_once('{').unwrap_or((ty, ""));
    let element = |ty: &str| if ty.contains("array of") { "[0]" } else { "" };
    let member = rng.choice(members.trim_end_matches('}').split(',').collect::<Vec<_>>()).unwrap_or_default();
    let path = match member.rsplit_once(' ') {
        Some((ty, member)) => format!("{name}{}.{member}{}", element(outer), element(ty)),
        None => format!("{name}{}", element(outer)),
    };
    match rng.u8(..4) {
        0 => format!("{path} = {path};\n"),
        1 if outer.contains("3-component") => format!("float value = float({path}.y) + float({path}.z);\n"),
        _ => format!("float value = float({path});\n"),
    }
}

/// The global declarations and the statements for one call.
fn call(name: &str, result: &str, parameters: &str, rng: &mut Rng) -> Option<(String, String)> {
    let (mut globals, mut body, mut arguments) = (String::new(), String::new(), Vec::new());
    let constants = rng.u8(..8) > 0;
    let parameters = parameters.trim_end_matches(')').split(',').filter(|parameter| !parameter.trim().is_empty());
    for (index, parameter) in parameters.enumerate() {
        let (ty, variable) = (type_name(parameter)?, format!("a{index}"));
        let has = |words: &[&str]| words.iter().any(|word| ty.contains(word));
        if has(&["sampler", "texture", "image", "subpass", "atomic_uint", "acceleration"]) {
            let formats = [
                ("image", "r32f"),
                ("iimage", "r32i"),
                ("uimage", "r32ui"),
                ("i64image", "r64i"),
                ("u64image", "r64ui"),
                ("f16image", "rgba16f"),
            ];
            let format = formats.into_iter().find(|row| ty.starts_with(row.0)).map(|row| row.1);
            let layout = format.or(has(&["subpass"]).then_some("input_attachment_index = 0"));
            let layout = layout.map(|layout| format!("layout({layout}) ")).unwrap_or_default();
            let precision = if has(&["acceleration"]) { "" } else { ["highp", "mediump"][rng.usize(..2)] };
            globals += &format!("{layout}uniform {precision} {ty} {variable};\n");
        } else if has(&["attachment"]) {
            globals += &format!("layout(location = 0) tileImageEXT highp {ty} {variable};\n");
        } else if index == 0 && name.starts_with("atomic") {
            globals += &format!("buffer Block {{ {ty} {variable}; }};\n");
        } else if index == 0 && name.starts_with("interpolate") {
            globals += &format!("in {ty} {variable};\n");
        } else if index > 0 && constants && has(&["int", "ivec", "uvec", "bool"]) && !parameter.contains("out ") {
            // Offsets, scopes and the like must be constants.
            let one = format!("{}({})", ty.trim_end_matches("[4]"), u8::from(name.starts_with("subgroup")));
            arguments.push(if ty.ends_with("[4]") { format!("{ty}({one}, {one}, {one}, {one})") } else { one });
            continue;
        } else {
            body += &format!("{ty} {variable};\n");
        }
        arguments.push(variable);
    }
    let result = Some(type_name(result)?).filter(|ty| ty != "void").map(|ty| ty + " result = ").unwrap_or_default();
    Some((globals, format!("{body}{result}{name}({});\n", arguments.join(", "))))
}

/// `in 2-component vector of int x` is `ivec2`. The dump does not say enough of structs and parametric types to name them.
fn type_name(prose: &str) -> Option<String> {
    const QUALIFIERS: &str = "global temp const in out inout lowp mediump highp coherent volatile nontemporal readonly \
                              writeonly (read only) of vector matrix array";
    const PREFIXES: &str = "float: double:d int:i uint:u bool:b float16_t:f16 int8_t:i8 uint8_t:u8 int16_t:i16 \
                            uint16_t:u16 int64_t:i64 uint64_t:u64 bfloat16_t:bf16 floate5m2_t:fe5m2 floate4m3_t:fe4m3 \
        floate2m1_t:fe2m1 floate2m3_t:fe2m3 floate3m2_t:fe3m2 floatue8m0_t:fue8m0 floatmxint8_t:fmxint8";
    let (mut shape, mut brackets) = (None, String::new());
    for word in prose.split_whitespace().filter(|&word| !QUALIFIERS.split_whitespace().any(|known| known == word)) {
        match word.as_bytes() {
            [length, b'-', b'e', ..] => brackets = format!("[{}]", char::from(*length)),
            [size, b'-', b'c', ..] => shape = Some(format!("vec{}", char::from(*size))),
            [_, b'X', _] => shape = Some(format!("mat{}", word.to_lowercase())),
            _ => {
                let prefix = PREFIXES.split_whitespace().find_map(|row| row.strip_prefix(word)?.strip_prefix(':'));
                let opaque = [
                    "void",
                    "sampler",
                    "texture",
                    "image",
                    "subpass",
                    "atomic_uint",
                    "acceleration",
                    "rayQuery",
                    "hitObject",
                    "attachment",
                ];
                let base = match shape {
                    Some(shape) => format!("{}{shape}", prefix?),
                    None if prefix.is_some() || opaque.iter().any(|part| word.contains(part)) => {
                        word.replace("StructureNV", "StructureEXT")
                    }
                    None => return None,
                };
                return Some(base + &brackets);
            }
        }
    }
    None
}
