//! Ten long shaders, each with a fault planted in it. They are made of the benchmarks' shaders.

use triptych_reduce::Fact;
use triptych_scene::Scene;

const COURTYARD: &str = include_str!("../../../../bench/shaders/courtyard.frag");
const FRAME: &str = include_str!("../../../../bench/shaders/frame.glsl");
const LIGHTING: &str = include_str!("../../../../bench/shaders/lighting.glsl");
const MACROS: &str = include_str!("../../../../bench/shaders/macros.glsl");
const MARCHER: &str = include_str!("../../../../bench/shaders/marcher.glsl");

pub struct Planted {
    pub name: &'static str,
    pub scene: Scene,
    pub fact: Fact,
}

/// A part's global names end in `_0`. Each copy has its own number, and `main` calls them all.
fn assemble(parts: &[&str]) -> String {
    let code: String = parts.iter().enumerate().map(|(copy, part)| part.replace("_0", &format!("_{copy}"))).collect();
    let calls: String = (0..parts.len()).map(|copy| format!("    color += shade_{copy}(uv);\n")).collect();
    format!("{FRAME}{code}void main() {{\n    color = vec4(0.0);\n{calls}}}\n")
}

/// Puts `wrong` in place of the first `right`.
fn plant(name: &'static str, text: &str, [right, wrong]: [&str; 2], fact: Fact) -> Planted {
    assert!(text.contains(right), "{name}");
    let mut scene = Scene::new("planted.frag", text.replacen(right, wrong, 1));
    scene.view.size = Some([64, 64]);
    scene.view.pixel = Some([20, 44]);
    Planted { name, scene, fact }
}

pub fn all() -> Vec<Planted> {
    let short = assemble(&[LIGHTING, MACROS, MARCHER, LIGHTING]);
    let long = assemble(&[&[MACROS, LIGHTING].repeat(5)[..], &[MARCHER]].concat());
    let message = |text: &str| Fact::Message(text.into());
    let lists = |text: &str| Fact::Lists(text.into());
    let finding = |text: &str| Fact::Finding(text.into());
    vec![
        plant("A misspelt member", COURTYARD, ["roughness * surface", "roughnes * surface"], message("roughnes'")),
        plant("No overload", &long, ["box_10(p, vec3", "box_10(p.xy, vec3"], message("box_10")),
        plant("A wrong type in a macro", &short, ["dot((c).rgb", "dot((c).rg"], message("dot")),
        plant("A missing semicolon", &long, ["(1.0 - k) + k;", "(1.0 - k) + k"], message("expected ';'")),
        plant("A stray instruction", COURTYARD, ["t.y);", "tanh(t.y));"], lists("Tanh")),
        plant("A stray double", &long, ["12.0 * d / t", "float(12.0lf * d) / t"], lists("FConvert")),
        plant(
            "A negative root",
            COURTYARD,
            ["length(p) - radius;", "sqrt(length(p) - 9.0 * radius);"],
            finding("sqrt"),
        ),
        plant("An index out of range", COURTYARD, ["slope[axis] =", "slope[axis + 1] ="], finding("out of range")),
        plant("An unset variable", &long, ["float weight = 1.0;", "float weight;"], finding("weight is read before")),
        plant("A shift too far", &short, ["673u >> 8", "673u >> uint(32.0 + abs(p.x))"], finding("a shift by")),
    ]
}
