//! `triptych glslc` beside the real glslc.

use std::collections::BTreeMap;

use crate::{EMPTY, Folder, Run};

const FILES: [(&str, &str); 12] = [
    (
        "a.frag",
        "#version 450\n#include \"x.h\"\n#include <y.h>\nout vec4 o;\nuniform sampler2D s;\nvoid main() {\n o = min(texture(s, vec2(X + Y)), gl_MaxDrawBuffers); }\n",
    ),
    ("x.h", "#define X N\n#include \"sub/z.h\"\n"),
    ("sub/z.h", "float z() { return 1.; }\n"),
    ("lib/y.h", "#define Y 2\n"),
    ("sub/b.vert", EMPTY),
    ("plain.glsl", "void main() {}\n"),
    ("unstaged.glsl", EMPTY),
    ("pragma.glsl", "#version 450\n#pragma shader_stage(compute)\nvoid main() {}\n"),
    ("two.glsl", "#version 450\n#pragma shader_stage(compute)\n#pragma shader_stage(vertex)\nvoid main() {}\n"),
    ("warned.vert", "#version 450\n#extension GL_none : enable\nvoid main() {}\n"),
    ("bad.vert", "#version 450\n#extension GL_none : enable\nvoid main() { a;\nb; }\n"),
    ("advised.vert", "#version 450\nlayout(binding = 0) uniform U { layout(offset = 4) vec4 v; };\nvoid main() {}\n"),
];

/// The run, and each file that it wrote.
fn outcome(name: &str, program: &str, arguments: &str) -> (Run, BTreeMap<String, Vec<u8>>) {
    let folder = Folder::new(name, &FILES);
    let run = folder.run_program(program, arguments);
    let entries = std::fs::read_dir(&folder.0).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file());
    let names = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .filter(|name| FILES.iter().all(|file| file.0 != name));
    let files = names.map(|name| (name.clone(), comparable(folder.read(&name)))).collect();
    (run, files)
}

/// Without the generator, and with a rule's files sorted, since glslc lists them in no order.
fn comparable(mut bytes: Vec<u8>) -> Vec<u8> {
    if triptych_spirv::is_binary(&bytes) {
        bytes[8..12].fill(0);
        return bytes;
    }
    let text = String::from_utf8(bytes).unwrap().replace("0x000d000b", "0x00000000");
    let sorted = |line: &str| {
        let mut words: Vec<&str> = line.split(' ').collect();
        if words[0].ends_with(':') {
            words[1..].sort_unstable();
        }
        words.join(" ")
    };
    text.split('\n').filter(|line| !line.starts_with("; Generator")).map(sorted).collect::<Vec<_>>().join("\n").into()
}

/// The place and the severity of each message, and the count that ends them.
fn outline(stderr: &str) -> Vec<String> {
    let lines = stderr.lines().filter(|line| !line.contains(": note: "));
    lines.map(|line| line.split(": ").take(2).collect::<Vec<_>>().join(": ")).collect()
}

#[test]
fn it_writes_prints_and_exits_as_glslc_does() {
    let a = "a.frag -Ilib -DN=1 -DN=3 -fauto-bind-uniforms -fauto-map-locations";
    for arguments in [
        format!("{a} -MD"),
        format!("{a} -c sub/b.vert pragma.glsl"),
        format!("{a} -S -g -fnan-clamp --target-env=vulkan1.1 --target-spv=spv1.4 -MD -MF rule -MT target"),
        format!("{a} -O -o fast.spv -MD"),
        format!("{a} -Os -g --target-env=opengl -flimit=MaxDrawBuffers\t3"),
        format!("{a} -O -O0 -mfmt=c -o -"),
        format!("{a} -E"),
        format!("{a} -M sub/b.vert"),
        "-mfmt=num -c -std=450 -fshader-stage=fragment plain.glsl".into(),
        "-fshader-stage=vert - -o piped.spv".into(),
        "-E pragma.glsl".into(),
        "--show-limits".into(),
        "advised.vert -Werror".into(),
        "warned.vert -w -Werror".into(),
        "warned.vert -Werror".into(),
        "-c bad.vert warned.vert".into(),
        "two.glsl".into(),
        "unstaged.glsl".into(),
        "none.vert".into(),
        "sub/b.vert warned.vert".into(),
        "sub/b.vert -Wall".into(),
    ] {
        let (theirs, their_files) = outcome("glslc", "glslc", &arguments);
        let (ours, our_files) = outcome("glslc", env!("CARGO_BIN_EXE_triptych"), &format!("glslc {arguments}"));
        assert_eq!(ours.status, theirs.status, "{arguments}: {}", ours.stderr);
        let [our_text, their_text] =
            [ours.stdout, theirs.stdout].map(|text| String::from_utf8(comparable(text.into())));
        assert_eq!(our_text, their_text, "{arguments}");
        assert!(our_files == their_files, "{arguments}: {:?} and {:?}", our_files.keys(), their_files.keys());
        // glslc does not count the faults of `#pragma shader_stage`.
        let length = if arguments == "two.glsl" { 1 } else { usize::MAX };
        assert!(outline(&ours.stderr).iter().take(length).eq(&outline(&theirs.stderr)), "{arguments}: {}", ours.stderr);
    }
}

#[test]
fn a_warning_that_only_we_give_is_kept_for_glslangs_flags() {
    assert!(Folder::new("advice", &FILES).run("-V advised.vert").stderr.contains("WARNING"));
}
