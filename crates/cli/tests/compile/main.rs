//! The compile command, run as a build system would run it.

mod builds;
mod flags;
mod glslc;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const EMPTY: &str = "#version 450\nvoid main() {}\n";

struct Folder(PathBuf);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new(name: &str, files: &[(&str, &str)]) -> Folder {
        let folder = Folder(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("compile").join(name));
        _ = std::fs::remove_dir_all(&folder.0);
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn run_program(&self, program: &str, arguments: &str) -> Run {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&self.0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(EMPTY.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }

    fn run(&self, arguments: &str) -> Run {
        self.run_program(env!("CARGO_BIN_EXE_triptych"), arguments)
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments}: {}", run.stderr);
        run.stdout
    }
}

#[test]
fn each_flag_gives_the_module_that_glslang_gives() {
    let shader = "#version 450
#extension GL_GOOGLE_include_directive : enable
#include \"scale.h\"
#ifndef N
#define N 1
#endif
layout(location = 0) out vec4 color;
void other() { color = vec4(0); }
void main() {
    color = vec4(N) * scale();
}
";
    let files = [
        ("a.frag.glsl", shader),
        ("lib/scale.h", "float scale() {\n    return 2.;\n}\n"),
        ("windows.txt", &shader.replace("scale.h", "lib\\scale.h")),
        ("loose.frag", "#version 450\nuniform float u;\nout float o;\nvoid main() { o = u; }\n"),
        ("body.vert", "#version 450\nfloat f() { return 1.; }\n"),
        ("user.vert", "#version 450\nfloat f();\nvoid main() { gl_PointSize = f(); }\n"),
    ];
    let folder = Folder::new("flags", &files);
    for arguments in [
        "-V100 -Ilib -DN=3 a.frag.glsl",
        "--client opengl100 -Ilib --define-macro N=3 -UN a.frag.glsl",
        "--target-env vulkan1.1 --target-env spirv1.4 -Ilib a.frag.glsl",
        "-V -Ilib -g0 --glsl-version 460 a.frag.glsl",
        "-V -Ilib -g -DN=2 --aml --amb a.frag.glsl",
        "--target-env vulkan1.2 -Ilib -g -DN=2 -UM -e start a.frag.glsl",
        "-G -Ilib -g a.frag.glsl",
        "-V -Ilib -e start --source-entrypoint main a.frag.glsl",
        "-V -Ilib/ -g -w -e start a.frag.glsl",
        "-V -Ilib -e start --sep other a.frag.glsl",
        "--target-env vulkan1.4 -I./lib -g -w -C --P int --P spare; a.frag.glsl",
        "-V -G --target-env spirv1.3 -I. -Ilib -g0 -g a.frag.glsl",
        "-V -Ilib -S frag --spirv-dis -g windows.txt",
        "-V -R --aml --amb loose.frag",
        "-G --auto-map-locations loose.frag",
        "-V user.vert body.vert",
        "-V --stdin -S comp",
    ] {
        let theirs = folder.run_program("glslang", &format!("{arguments} -H -o theirs.spv"));
        assert_eq!(theirs.status, 0, "{arguments}: {}", theirs.stderr);
        let listing = folder.succeeds(&format!("{arguments} -H -o ours.spv"));
        let body =
            |listing: &str| listing.lines().filter(|line| !line.contains("Generat")).collect::<Vec<_>>().join("\n");
        assert_eq!(body(&listing), body(&theirs.stdout), "{arguments}");
        assert_eq!(folder.read("ours.spv")[12..], folder.read("theirs.spv")[12..], "{arguments}");
    }
}

#[test]
fn modules_are_named_for_their_stages_and_listed_in_the_depfile() {
    let including = "#version 450\n#extension GL_GOOGLE_include_directive : enable\n#include <a b.h>\nvoid main() {}";
    let files = [("a.frag", including), ("b.vert", EMPTY), ("lib/a b.h", "#include \"c.h\"\n"), ("lib/c.h", "")];
    let folder = Folder::new("names", &files);
    folder.succeeds("-V -Ilib a.frag b.vert --depfile rules");
    let inputs = "a.frag b.vert lib/a\\ b.h lib/c.h";
    assert_eq!(folder.text("rules"), format!("vert.spv: {inputs}\nfrag.spv: {inputs}\n"));
    assert_ne!(folder.read("vert.spv"), folder.read("frag.spv"));
}

#[test]
fn words_can_be_written_as_c() {
    let folder = Folder::new("hexadecimal", &[("a.vert", EMPTY)]);
    for flags in ["-x", "--vn shader"] {
        folder.succeeds(&format!("-V a.vert {flags} -o ours.h"));
        folder.run_program("glslang", &format!("-V a.vert {flags} -o theirs.h"));
        let body = |name| folder.text(name).split_once('\n').unwrap().1.replace("0x0008000b", "0x00000000");
        assert_eq!(body("ours.h"), body("theirs.h"));
    }
}

#[test]
fn the_status_says_what_failed() {
    let files = [
        ("ok.vert", EMPTY),
        ("ok.txt", EMPTY),
        ("bad.vert", "#version 450\nint a = b;"),
        ("part.vert", "#version 450\nint a;"),
    ];
    let folder = Folder::new("status", &files);
    for (arguments, status, message) in [
        ("-V bad.vert", 2, "\nERROR: bad.vert:2: "),
        ("-V ok.vert -e start -o other.spv", 0, "-e renames nothing"),
        ("-V part.vert", 3, "main"),
        ("-l part.vert", 3, "main"),
        ("part.vert ok.vert", 0, ""),
        ("-V none.vert", 1, "cannot read none.vert"),
        ("-V ok.txt", 1, "-S"),
        ("-V", 1, "no file"),
        ("ok.vert -o out.spv", 1, "-V, -G or --dialect"),
        ("-V ok.vert -o none/out.spv", 1, "cannot write none/out.spv"),
        ("-V ok.vert --hlsl-iomap", 1, "--hlsl-iomap is a glslang flag for HLSL"),
        ("-V ok.vert -i", 1, "-i is a glslang flag"),
        ("-V ok.vert --stb", 1, "--stb must be followed by a number"),
        ("-V ok.vert --no-link", 2, "no entry point"),
        ("ok.vert -q", 1, "add -l"),
        ("-V ok.vert -D", 1, "HLSL"),
        ("-V ok.vert --wrong", 1, "no flag --wrong"),
        ("-V ok.vert -o", 1, "-o must be followed"),
    ] {
        let run = folder.run(arguments);
        assert!(run.status == status && run.stderr.contains(message), "{arguments}: {} {}", run.status, run.stderr);
    }
    let checked = folder.run("bad.vert");
    assert!(checked.status == 2 && checked.stdout.starts_with("ERROR: bad.vert:2: "), "{}", checked.stdout);
    assert!(!folder.0.join("vert.spv").exists());
}

#[test]
fn a_check_without_a_client_has_glslangs_verdict() {
    let shaders = [
        ("old.frag", "#version 330\nuniform sampler2D s; void main() { gl_FragColor = texture2D(s, vec2(0)); }", true),
        ("core.frag", "#version 450\nuniform sampler2D s; void main() { texture2D(s, vec2(0)); }", false),
        ("fixed.vert", "#version 330 compatibility\nvoid main() { gl_Position = ftransform(); }", true),
        ("unfixed.vert", "#version 330\nvoid main() { gl_Position = gl_Vertex; }", false),
        ("packed.frag", "#version 330\nlayout(packed) uniform U { vec4 v; };", true),
        ("vulkan.vert", "#version 450\nvoid main() { gl_VertexIndex; }", false),
        ("constant.vert", "#version 450\nlayout(constant_id = 0) const int N = 1;", false),
        ("offset.vert", "#version 430\nuniform U { layout(offset = 16) vec4 v; };", false),
        ("rays.rgen", "#version 460\n#extension GL_EXT_ray_tracing : require", false),
        ("imprecise.frag", "#version 300 es\nfloat f;", false),
        ("toy.frag", "void mainImage(out vec4 o, vec2 p) { o = vec4(iTime); }", false),
    ];
    let folder = Folder::new("verdicts", &shaders.map(|(name, text, _)| (name, text)));
    for (name, _, is_accepted) in shaders {
        let statuses = [folder.run(name), folder.run_program("glslang", name)].map(|run| run.status);
        assert_eq!(statuses, [if is_accepted { 0 } else { 2 }; 2], "{name}");
    }
}

#[test]
fn build_scripts_find_glslangs_version() {
    let folder = Folder::new("version", &[("a.vert", EMPTY)]);
    let third_field = |text: String| text.lines().next().unwrap().split(':').nth(2).unwrap().to_owned();
    assert_eq!(third_field(folder.succeeds("--version")), third_field(folder.run_program("glslang", "-v").stdout));
    assert_eq!(folder.succeeds("-dumpversion"), folder.run_program("glslang", "-dumpversion").stdout);
}

#[test]
fn messages_can_be_turned_down() {
    let folder = Folder::new("quiet", &[("a.vert", "#version 450\n#extension GL_none : enable\nvoid main() {}")]);
    assert!(folder.run("-V a.vert").stderr.starts_with("a.vert\nWARNING: a.vert:2: "));
    assert_eq!(folder.run("-V -w a.vert").stderr, "a.vert\n");
    assert_eq!(folder.run("-V -w --quiet a.vert").stderr, "");
}

#[test]
fn the_encoding_makes_no_difference() {
    let folder = Folder::new("encodings", &[("clean.vert", EMPTY)]);
    let clean = folder.succeeds("-H clean.vert");
    let marked = format!("\u{feff}{}", EMPTY.replace('\n', "\r\n"));
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [EMPTY.as_bytes(), b"// caf\xe9\n/* \xa9 */"].concat(),
    ] {
        folder.write("other.vert", &bytes);
        assert_eq!(folder.succeeds("-H other.vert"), clean);
    }
}

#[test]
fn preprocessing_prints_what_glslang_prints() {
    let shader =
        "#version 450\n#extension GL_GOOGLE_include_directive : enable\n#include \"b.h\"\n  int a[2]=F(VULKAN) ;\n";
    let folder = Folder::new("preprocess", &[("a.vert", shader), ("b.h", "#define F(x) g(x, N)\nint b;")]);
    assert_eq!(folder.succeeds("-E a.vert"), folder.run_program("glslang", "-E a.vert").stdout);
    assert!(folder.succeeds("-E -V -DN=2 a.vert").contains("g(100, 2)"));
}

#[test]
fn a_dialect_needs_no_stage_or_locations() {
    let folder = Folder::new("dialect", &[("toy.txt", "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }")]);
    assert!(folder.succeeds("--dialect auto -H toy.txt").contains("EntryPoint Fragment"));
}
