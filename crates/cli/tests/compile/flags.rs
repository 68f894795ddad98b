//! The flags that builds use, each held against glslang.

use std::process::Command;

use crate::{EMPTY, Folder};

const RESOURCES: &str = "#version 450
layout(location = 0) out vec4 color;
uniform sampler separate;
uniform texture2D map;
layout(set = 1, binding = 2) uniform sampler2D combined;
layout(rgba8) uniform image2D picture;
uniform Light { float gain; vec3 tint; vec2 pairs[2]; float after; } light;
buffer Counts { uint count; };
vec4 spare() { return vec4(1); }
void main() {
    color = texture(sampler2D(map, separate), vec2(0)) + texture(combined, vec2(0)) + imageLoad(picture, ivec2(0));
    color = clamp(color, light.gain, max(light.after, count)) + gl_MaxDrawBuffers;
    if (color.a < 0.5) discard;
}
";

const LOOSE: &str = "#version 450
layout(binding = 0) uniform atomic_uint counter;
layout(binding = 1) uniform Block { vec4 tint; };
uniform float first, second[3], third;
out vec4 color;
void main() { color = tint + first + second[1] + third + atomicCounterIncrement(counter); }
";

const VERTEX: &str = "#version 450
layout(location = 0) in vec4 place;
layout(location = 0) out vec4 used;
layout(location = 1) out vec4 unused;
void main() {
    used = unused = place;
    gl_Position = place * 2.0;
}
";

fn folder(name: &str) -> Folder {
    let files = [
        ("resources.frag", RESOURCES),
        ("loose.frag", LOOSE),
        ("a.vert", VERTEX),
        (
            "a.frag",
            "#version 450\nlayout(location = 0) in vec4 used;\nlayout(location = 0) out vec4 o;\nvoid main() { o = used; }",
        ),
        (
            "unfed.frag",
            "#version 450\nlayout(location = 5) in vec4 v;\nlayout(location = 0) out vec4 o;\nvoid main() { o = v; }",
        ),
        (
            "precise.vert",
            "#version 450\nlayout(location = 0) in vec4 p;\nprecise gl_Position;\nvoid main() { gl_Position = p * p; gl_Position = vec4(p.x * p.y); }",
        ),
        (
            "composite.comp",
            "#version 450\nlayout(constant_id = 0) const int n = 2;\nvoid main() { int a[2] = int[](n, 1); }",
        ),
        ("library.frag", "#version 140\nvoid paint() { gl_FragColor = vec4(1); }\n"),
        ("library.comp", "#version 450\nfloat twice(float x) { return 2.0 * x; }\n"),
        ("lax.frag", "#version 310 es\nout vec4 o;\nvoid main() { o = vec4(gl_SampleID); }\n"),
        ("old.frag", "void main() { float f = 1.0; }\n"),
        ("loop.frag", "#version 450\nvoid main() { while (false) {} }\n"),
        ("bad.frag", "#version 450\nint a =   b;\n"),
    ];
    let folder = Folder::new(name, &files);
    let limits =
        folder.succeeds("-c").replace("MaxDrawBuffers 32", "MaxDrawBuffers 5").replace("whileLoops 1", "whileLoops 0");
    folder.write("small.conf", limits.as_bytes());
    folder
}

#[test]
fn each_changes_the_module_as_in_glslang() {
    let folder = folder("changes");
    for (base, flags) in [
        ("-V --amb resources.frag", "--ssb 10 --stb frag 20 --sib vert 30 --sub 40 0 50 1 --sbb 60 --scsb 70 1 -g"),
        ("-V --amb resources.frag", "--rsb 3 --bindings-per-resource-type"),
        ("-V --amb resources.frag", "--shift-UBO-bindings 70000 --relax-set-binding-limits"),
        (
            "--target-env vulkan1.3 --amb resources.frag",
            "--nan-clamp --keep-uncalled --discard-is-terminate --nsf -r -g",
        ),
        ("-V --amb resources.frag", "--hlsl-offsets --auto-sampled-textures"),
        ("-V --amb resources.frag", "small.conf"),
        ("-V --amb resources.frag", "-gVS"),
        ("-V --amb resources.frag", "-Os"),
        ("-G --aml loose.frag", "-usecond:20 --uniform-base 5"),
        ("-V -R --aml --amb loose.frag", "--sdub Loose 2 3 --sacb Counters 4 --set-block-storage Block buffer"),
        ("-V a.vert", "--invert-y"),
        ("-V a.vert a.frag", "--lto --validate-io"),
        ("-V precise.vert", "--invert-y"),
        ("-V library.comp", "--no-link"),
        ("-V --aml library.frag", "--no-link"),
        ("-V composite.comp", "-r"),
        ("-V --aml lax.frag", "-r"),
    ] {
        let words = |program: &str, flags: &str| {
            let run = folder.run_program(program, &format!("{base} {flags}"));
            let stage =
                base.split(' ').find_map(|word| word.rsplit_once('.').filter(|parts| parts.1.len() == 4)).unwrap().1;
            (run.status == 0).then(|| folder.read(&format!("{stage}.spv"))[12..].to_vec())
        };
        let [plain, ours] = ["-C", flags].map(|flags| words(env!("CARGO_BIN_EXE_triptych"), flags));
        assert!(ours.is_some() && ours != plain, "{flags} changes nothing");
        assert!(ours == words("glslang", flags), "{base} {flags}");
    }
}

#[test]
fn each_changes_the_verdict_as_in_glslang() {
    let folder = folder("verdicts of flags");
    for (arguments, status) in [
        ("old.frag", 2),
        ("-d old.frag", 0),
        ("-V small.conf loop.frag", 2),
        ("-V a.vert unfed.frag", 0),
        ("-V a.vert unfed.frag --validate-io", 3),
        ("-V --amb resources.frag --stb 70000", 3),
    ] {
        let statuses = [folder.run(arguments), folder.run_program("glslang", arguments)].map(|run| run.status);
        assert_eq!(statuses, [status; 2], "{arguments}");
    }
    assert_eq!(folder.succeeds("-c"), folder.run_program("glslang", "-c").stdout);
}

#[test]
fn a_message_can_have_its_column_and_its_whole_path() {
    let folder = folder("places");
    let start = |text: String| text.lines().nth(1).unwrap().split('\'').next().unwrap().to_owned();
    let arguments = "-V --error-column --absolute-path --enhanced-msgs bad.frag";
    assert_eq!(start(folder.run(arguments).stderr), start(folder.run_program("glslang", arguments).stderr));
}

#[test]
fn reflection_is_glslangs() {
    let vertex = "#version 460
struct Part { float a; vec2 b[2]; };
layout(binding = 1) uniform Open { float pad; Part parts[2]; layout(row_major) mat2x3 turn; int dead; } open;
layout(binding = 2, std140) uniform Unnamed { float weights[3]; };
layout(binding = 3) buffer Store { uint count; Part rest[]; } stores[2];
uniform Part loose[2];
uniform samplerCube skies[2];
in vec4 place;
out Varyings { vec4 color; Part part; } varyings;
void main() {
    varyings.color = place + open.parts[1].a + open.turn[0].x + weights[1] + stores[1].rest[gl_VertexID].a;
    varyings.part = loose[gl_VertexID];
    skies[1];
}";
    let folder = Folder::new(
        "reflection",
        &[("a.vert", vertex), ("a.frag", LOOSE.replace("binding = 1", "binding = 4").as_str())],
    );
    for arguments in [
        "-l -q a.vert a.frag",
        "-G --aml --amb -q a.vert --reflect-intermediate-io --reflect-separate-buffers --reflect-basic-array-suffix",
        "-l -q a.vert --reflect-all-block-variables --reflect-strict-array-suffix --reflect-intermediate-io --reflect-unwrap-io-blocks",
    ] {
        assert_eq!(folder.succeeds(arguments), folder.run_program("glslang", arguments).stdout, "{arguments}");
    }
}

#[test]
fn the_validator_speaks_and_a_missing_tool_is_explained() {
    let invalid = "#version 450\nlayout(location = 0) out vec4 o;\nlayout(location = 0, component = 0) in float f;
#extension GL_EXT_spirv_intrinsics : require\nspirv_instruction(id = 128) float add(float a, float b);
void main() { o = vec4(add(f, f)); }";
    let folder = Folder::new("tools", &[("a.vert", EMPTY), ("invalid.frag", invalid)]);
    assert_eq!(folder.run("-V --quiet --spirv-val a.vert").stderr, "");
    assert!(folder.run("-V --quiet --spirv-val invalid.frag").stderr.contains("IAdd"));
    for flag in ["-Os", "--spirv-val"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_triptych"));
        let output =
            command.args(["-V", "a.vert", flag]).env("PATH", &folder.0).current_dir(&folder.0).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("install the Vulkan SDK"), "{said}");
    }
}
