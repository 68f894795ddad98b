//! What joins two shaders, and what keeps them apart.

use crate::{Folder, numbers};

const COVER: &str = "gl_Position = vec4(position, 0, 1);";

fn colour(folder: &Folder, inputs: &str) -> [u8; 4] {
    folder.picture(&format!("{inputs} --size 2x2 --backend cpu")).get_pixel(0, 0).0
}

#[test]
fn opengl_matches_by_name_and_vulkan_by_location() {
    let opengl = Folder::of(
        &format!(
            "#version 330 core\nin vec2 position; out float a; out B {{ float b; }} v;\nvoid main() {{ {COVER} a = 0.2; v.b = 0.4; }}"
        ),
        "#version 330 core\nin B { float b; } f; in float unused; in float a; out vec4 c;\nvoid main() { c = vec4(a, f.b, 0, 1); }",
    );
    assert_eq!(colour(&opengl, "a.vert a.frag"), [51, 102, 0, 255]);
    assert_eq!(colour(&opengl, "a.frag a.vert"), [51, 102, 0, 255]);

    let vulkan = Folder::of(
        &format!(
            "#version 450\nlayout(location = 0) in vec2 position; layout(location = 1) out float a; layout(location = 0) out vec3 b;
             layout(binding = 0) uniform U {{ float one; }} u;\nvoid main() {{ {COVER} a = 0.2; b = vec3(0.4, 0.6, 0) * u.one; }}"
        ),
        "#version 450\nlayout(location = 0) in vec2 a; layout(location = 1) in float other; layout(location = 0) out vec4 c;
         layout(binding = 1) uniform U { vec2 two; } u;\nvoid main() { c = vec4(other, a * u.two, 1); }",
    );
    assert_eq!(colour(&vulkan, "a.vert a.frag"), [51, 102, 153, 255]);
    assert_eq!(colour(&vulkan, "a.vert a.frag --set u.one=0.5 --set two=0"), [51, 0, 0, 255]);
    vulkan.run("-V a.vert -o one.spv").unwrap();
    vulkan.run("-V -g0 a.frag -o other.spv").unwrap();
    assert_eq!(colour(&vulkan, "other.spv one.spv"), [51, 102, 153, 255]);
}

#[test]
fn interface_errors_are_at_their_lines() {
    let cases = [
        (
            "#version 300 es",
            "out vec3 v;",
            "in highp vec2 v;",
            "a.frag:3:15: error: 'v' is vec2 here, but vec3 in the vertex shader",
        ),
        (
            "#version 330",
            "out vec3 w;",
            "in vec3 v;",
            "a.frag:3:9: error: 'v' is read here, but the vertex shader has no output",
        ),
        ("#version 330", "uniform vec3 v;", "uniform vec2 v;", "a.frag:3:14: error: 'v' is vec2 here, but vec3"),
        (
            "#version 450",
            "layout(location = 0) out vec2 v;",
            "layout(location = 1) in vec2 v;",
            "'v' is at location 1, where",
        ),
        (
            "#version 450",
            "layout(location = 0) out ivec2 w;",
            "layout(location = 0) in vec2 v;",
            "gives ivec2 at location 0",
        ),
        ("#version 450", "float x = y;", "vec2 v;", "a.vert:2:11: error:"),
    ];
    for (version, output, input, message) in cases {
        let folder = Folder::of(
            &format!("{version}\n{output}\nvoid main() {{ gl_Position = vec4(0); }}"),
            &format!("{version}\nlayout(location = 0) out highp vec4 c;\n{input}\nvoid main() {{ c = v.xxxx; }}"),
        );
        let errors = folder.run("render a.vert a.frag -o o.png").unwrap_err();
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn a_pair_without_uniforms_is_upright_as_in_its_own_interface() {
    let up = |version, qualifier| {
        let folder = Folder::of(
            &format!(
                "{version}\nlayout(location = 0) in vec2 position; {qualifier} out float y;\nvoid main() {{ {COVER} y = position.y; }}"
            ),
            &format!(
                "{version}\n{qualifier} in float y; layout(location = 0) out vec4 c;\nvoid main() {{ c = vec4(y > 0.0); }}"
            ),
        );
        colour(&folder, "a.vert a.frag")[0] == 255
    };
    assert!(up("#version 330 core", ""));
    assert!(up("#version 460 core", ""));
    assert!(!up("#version 450", "layout(location = 0)"));
}

#[test]
fn sections_are_a_pair_and_a_link_holds_it() {
    let text = "#version 450\r\nlayout(binding = 0) uniform U { mat4 MVP; } global;\r\n#pragma stage vertex\r
        layout(location = 0) in vec4 Position; layout(location = 1) in vec2 TexCoord; layout(location = 0) out vec2 uv;\r
        void main() { gl_Position = global.MVP * Position; uv = TexCoord; }\r\n#pragma stage fragment\r
        layout(location = 0) in vec2 uv; layout(location = 0) out vec4 c; layout(binding = 2) uniform sampler2D Source;\r
        void main() { c = vec4(uv, texture(Source, uv).b, 1); }\r\n";
    let folder =
        Folder::of("", "").with("crt.slang", text).with("bad.slang", text.replace("uv, texture", "vu, texture"));
    assert_eq!(colour(&folder, "crt.slang --texture Source=white"), [64, 64, 255, 255]);
    let [link, _] = folder.run("link crt.slang --texture Source=white").unwrap();
    assert_eq!(colour(&folder, &link), [64, 64, 255, 255]);
    assert!(folder.run("render bad.slang -o o.png").unwrap_err().starts_with("bad.slang:8:"));
}

#[test]
fn attributes_go_by_name_then_location_and_can_be_rebound() {
    let vertex = "#version 330\nlayout(location = 0) in vec3 a; layout(location = 1) in vec3 b; layout(location = 2) in vec3 vertexNormal;
        out vec3 x, y;\nvoid main() { gl_Position = vec4(a, 1); x = b; y = vertexNormal; }";
    let folder = Folder::of(vertex, "#version 330\nout vec4 c;\nvoid main() { c = vec4(1); }");
    let outputs = |options: &str| {
        let json = folder.inspect(&format!("a.vert a.frag --vertex 3 {options}"));
        ["gl_Position", "x", "y"].map(|name| numbers(&json["outputs"][name])[..3].to_vec())
    };
    assert_eq!(outputs(""), [[1.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, 1.0]]);
    assert_eq!(outputs("--attribute b=tangent --set vertexNormal=4,5,6")[1..], [[1.0, 0.0, 0.0], [4.0, 5.0, 6.0]]);
    assert!(
        folder.run("inspect a.vert a.frag --vertex 0 --attribute z=uv").unwrap_err().contains("no input named `z`")
    );
}

#[test]
fn a_written_vertex_shader_keeps_clear_of_the_names_of_its_fragment_shader() {
    let shader = |normal: &str, position: &str, uv: &str, uniform: &str| {
        let head = format!("in vec3 {normal}, {position}; in vec2 {uv}; uniform vec4 {uniform} = vec4(1);");
        format!(
            "#version 330\n{head}\nout vec4 c; void main() {{ c = vec4({normal}.z, {position}.y, {uv}.x, {uniform}.w); }}"
        )
    };
    let folder = Folder::of("", &shader("vNormal", "vPosition", "vUv", "one"))
        .with("b.frag", shader("normal", "position", "aUv", "cameraPosition"));
    let picture = |name| folder.picture(&format!("{name} --dialect opengl --mesh cube --size 32x32 --backend cpu"));
    assert_eq!(picture("b.frag").get_pixel(13, 18)[0], 255);
    assert!(picture("b.frag") == picture("a.frag"));
}
