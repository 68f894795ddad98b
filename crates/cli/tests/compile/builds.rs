//! A Makefile and a CMake project, with us on the PATH under the name of each tool.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::Folder;

const SHADER: &str = "#version 450
#extension GL_GOOGLE_include_directive : require
#include \"light.h\"
layout(location = 0) out vec4 color;
void main() { color = vec4(GAIN); }
";

const MAKEFILE: &str = "all: by-glslang.spv by-glslc.spv
by-glslang.spv: sky.frag
\tglslang -V --quiet -Ilib --depfile $@.d -o $@ $<
by-glslc.spv: sky.frag
\tglslc -Ilib -MD -o $@ $<
-include $(wildcard *.d)
";

/// CMake's own `FindVulkan` looks for the tools by these names too.
const CMAKE_LISTS: &str = "cmake_minimum_required(VERSION 3.21)
project(Shaders NONE)
find_program(GLSLANG glslangValidator REQUIRED)
find_program(GLSLC glslc REQUIRED)
set(shader ${CMAKE_SOURCE_DIR}/sky.frag)
add_custom_command(OUTPUT by-glslang.spv DEPENDS ${shader} DEPFILE by-glslang.d VERBATIM
    COMMAND ${GLSLANG} -V -gVS -I${CMAKE_SOURCE_DIR}/lib --depfile by-glslang.d -o by-glslang.spv ${shader})
add_custom_command(OUTPUT by-glslc.spv DEPENDS ${shader} DEPFILE by-glslc.d VERBATIM
    COMMAND ${GLSLC} -O -I ${CMAKE_SOURCE_DIR}/lib -MD -MF by-glslc.d -o by-glslc.spv ${shader})
add_custom_target(shaders ALL DEPENDS by-glslang.spv by-glslc.spv)
";

fn run(folder: &Folder, command: &str) {
    let path = format!("{}:{}", folder.0.join("tools").display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh").args(["-c", command]).env("PATH", path).current_dir(&folder.0).output().unwrap();
    assert!(
        output.status.success(),
        "{command}: {}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
}

/// Builds, builds again with nothing to do, and builds again after a change two includes deep.
fn rebuilds(name: &str, prepare: &str, build: &str, products: &str) {
    let files = [
        ("Makefile", MAKEFILE),
        ("CMakeLists.txt", CMAKE_LISTS),
        ("sky.frag", SHADER),
        ("lib/light.h", "#include \"gain.h\"\n"),
        ("lib/gain.h", "#define GAIN 1.5\n"),
    ];
    let folder = Folder::new(name, &files);
    std::fs::create_dir(folder.0.join("tools")).unwrap();
    for tool in ["glslang", "glslangValidator", "glslc"] {
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_triptych"), folder.0.join("tools").join(tool)).unwrap();
    }
    let modules = ["by-glslang.spv", "by-glslc.spv"].map(|name| folder.0.join(products).join(name));
    let is_ours_with = |module: &Path, gain: f32| {
        let words = triptych_spirv::words_from_bytes(&std::fs::read(module).unwrap()).unwrap();
        words[2] == 0 && words.contains(&gain.to_bits())
    };
    let times = || modules.each_ref().map(|module| module.metadata().unwrap().modified().unwrap());

    run(&folder, prepare);
    run(&folder, build);
    assert!(modules.iter().all(|module| is_ours_with(module, 1.5)));
    let built = times();
    run(&folder, build);
    assert_eq!(times(), built);

    // Some file systems keep only whole seconds.
    std::thread::sleep(std::time::Duration::from_millis(1100));
    folder.write("lib/gain.h", b"#define GAIN 2.5\n");
    run(&folder, build);
    assert!(modules.iter().all(|module| is_ours_with(module, 2.5)));
}

#[test]
fn a_makefile_rebuilds_after_an_include_changes() {
    rebuilds("make", "true", "make", ".");
}

#[test]
fn a_cmake_project_rebuilds_after_an_include_changes() {
    rebuilds("with cmake", "cmake -S . -B out", "cmake --build out", "out");
}
