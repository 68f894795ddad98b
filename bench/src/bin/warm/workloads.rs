//! The shaders that are timed. Paths are from the repository's root.

use std::error::Error;
use std::fs;

use triptych_compiler::{Dialect, Stage, Target};

pub struct Shader {
    pub text: String,
    pub stage: Stage,
    pub dialect: Dialect,
    pub target: Target,
    pub relaxed: bool,
}

pub type Workload = (&'static str, Vec<Shader>);

const FRAME: &str = include_str!("../../../shaders/frame.glsl");
const PARTS: [&str; 3] = [
    include_str!("../../../shaders/lighting.glsl"),
    include_str!("../../../shaders/marcher.glsl"),
    include_str!("../../../shaders/macros.glsl"),
];

pub fn all() -> Result<Vec<Workload>, Box<dyn Error>> {
    let sized = |copies| (0..PARTS.len()).map(|part| repeated(part, copies)).collect();
    let mut workloads = vec![
        ("gl-transitions", transitions()?),
        ("100 lines", sized(1)),
        ("1,000 lines", sized(12)),
        ("10,000 lines", sized(118)),
    ];
    match fs::read_to_string("../shared/conformance/cases.tsv") {
        Ok(table) => workloads.insert(0, ("`core` tier", core_tier(&table)?)),
        Err(error) => eprintln!("The `core` tier is left out: ../shared/conformance/cases.tsv: {error}"),
    }
    Ok(workloads)
}

fn vulkan(text: String, stage: Stage) -> Shader {
    Shader { text, stage, dialect: Dialect::Vulkan, target: Target::default(), relaxed: false }
}

/// A part's global names end in `_0`. Each copy has its own number, and `main` calls them all.
fn repeated(part: usize, copies: usize) -> Shader {
    let parts: String = (0..copies).map(|copy| PARTS[part].replace("_0", &format!("_{copy}"))).collect();
    let calls: String = (0..copies).map(|copy| format!("    color += shade_{copy}(uv + {copy}.0);\n")).collect();
    vulkan(format!("{FRAME}{parts}void main() {{\n    color = vec4(0.0);\n{calls}}}\n"), Stage::Fragment)
}

/// Each in Vulkan's form, which all the peers take: its uniforms move into a block.
fn transitions() -> Result<Vec<Shader>, Box<dyn Error>> {
    const HOST: &str = "#version 450
layout(location = 0) in vec2 host_place;
layout(location = 0) out vec4 host_color;
layout(set = 0, binding = 0) uniform Host { float progress; float ratio; };
layout(set = 0, binding = 1) uniform sampler linear_filter;
layout(set = 0, binding = 2) uniform texture2D first_image;
layout(set = 0, binding = 3) uniform texture2D second_image;
#define texture2D texture
vec4 getFromColor(vec2 at) { return texture(sampler2D(first_image, linear_filter), at); }
vec4 getToColor(vec2 at) { return texture(sampler2D(second_image, linear_filter), at); }
";
    let list: Vec<serde_json::Value> =
        serde_json::from_slice(&fs::read("node_modules/gl-transitions/gl-transitions.json")?)?;
    let sources = list.iter().filter_map(|transition| transition["glsl"].as_str());
    let shaders = sources.map(|source| {
        let lines = source.lines().enumerate().map(|(index, line)| {
            let layout = format!("layout(set = 1, binding = {index}) uniform");
            match line.strip_prefix("uniform ").and_then(|rest| rest.split_once(';')) {
                Some((sampler, _)) if sampler.starts_with("sampler") => format!("{layout} {sampler};\n"),
                Some((member, _)) => format!("{layout} Parameter{index} {{ {member}; }};\n"),
                None => format!("{line}\n"),
            }
        });
        let text = lines.collect::<String>();
        vulkan(format!("{HOST}{text}void main() {{ host_color = transition(host_place); }}\n"), Stage::Fragment)
    });
    Ok(shaders.collect())
}

fn core_tier(table: &str) -> Result<Vec<Shader>, Box<dyn Error>> {
    let mut shaders = Vec::new();
    for row in table.lines() {
        let [name, "core", flags, _] = row.split('\t').collect::<Vec<_>>()[..] else { continue };
        let stage = name.rsplit('.').find_map(Stage::from_suffix).ok_or(format!("{name} has no stage"))?;
        let bytes = fs::read(format!("../shared/conformance/shaders/{name}"))?;
        let mut shader = vulkan(String::from_utf8_lossy(&bytes).into(), stage);
        for flag in flags.split(' ') {
            match flag.as_bytes() {
                b"-G" => shader.dialect = Dialect::OpenGl,
                b"-R" => shader.relaxed = true,
                [name @ .., minor] if name == b"vulkan1." => shader.target = Target::vulkan(minor - b'0'),
                [name @ .., minor] if name == b"spirv1." => shader.target.spirv = minor - b'0',
                _ => {}
            }
        }
        shaders.push(shader);
    }
    Ok(shaders)
}
