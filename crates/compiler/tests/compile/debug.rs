//! `-gV` and `-gVS`.

use triptych_compiler::{Dialect, Options, Source, Stage, Target, compile};
use triptych_spirv::{bytes_from_words, listing};

use crate::{pipe, words_of};

#[track_caller]
fn agrees(flag: &str, stage: Stage, text: &str) {
    let mut options = Options::default();
    options.read_flags(flag).unwrap();
    (options.dialect, options.target) = (Some(Dialect::Vulkan), Some(Target::vulkan(2)));
    options.command_line =
        format!("--stdin -S {} {flag} --target-env vulkan1.2 --aml --amb --quiet -H -o /dev/null", stage.suffix());
    options.working_directory = std::env::current_dir().unwrap().display().to_string();
    let output = compile(&[Source::new("stdin", text).with_stage(stage)], &options, &mut |_| None);
    let ours = listing::text(words_of(&output)).unwrap();
    let theirs = pipe("glslang", &options.command_line.split(' ').collect::<Vec<_>>(), text.as_bytes());
    let [ours, theirs] = [&ours, &theirs].map(|text| text.trim_end().lines().skip(3).collect::<Vec<_>>());
    ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "ours is left"));
    assert_eq!(ours.len(), theirs.len());
}

#[test]
fn scopes_and_local_variables() {
    let text = "#version 450
        out float o;
        in float v;
        float start = v;
        void empty() {}
        float later(float, const int k, const float row[2]);
        void main() {
            empty();
            { }
            { int unused; }
            { ; o = 0.0; }
            { { o = start; } }
            { float a, b[1] = float[](v); }
            { struct Local { int a; }; o = 1.0; }
            if (v > 2.0) o = later(v, 1, float[](v, v)); else if (v > 3.0) { o = 3.0; }
            while (bool goes_on = o < 2.0) { float step = 1.0; o += step; }
            do { o++; { continue; }
            } while (o < 6.0);
            for (int i = 0, j;
                 i < 1;
                 i++) ;
            switch (int(v)) { case 0: const float c = 1.0; break; case 1: { o = 2.0; } default: discard; }
        }
        float later(float, const int k,
                    const float row[2]) {
            if (v > 0.0) { return row[k]; } else { return 2.0; }
        }";
    agrees("-gVS", Stage::Fragment, text);
}

#[test]
fn types_and_globals() {
    let text = "#version 460
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_EXT_buffer_reference : require
        #extension GL_EXT_ray_query : require
        layout(local_size_x_id = 3) in;
        layout(constant_id = 1) const int N = 2;
        const vec2 fixedPair = vec2(1, 2);
        layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Node { Node next; int8_t small; float16_t half_; double wide; };
        struct Flags { bool one; bvec2 two; mat3 turn; };
        buffer Store { Node first; Flags flags; bool many[2]; float rest[]; };
        uniform texture2DArray layers;
        uniform sampler plain;
        uniform samplerShadow comparing;
        layout(r32i) uniform iimage3D volume;
        uniform accelerationStructureEXT world;
        shared float sums[N + 1];
        void main() {
            Flags copy = flags;
            rayQueryEXT query, unused;
            rayQueryProceedEXT(query);
            Node second = first.next;
            sums[gl_LocalInvocationID.x] = texture(sampler2DArray(layers, plain), vec3(0)).x + gl_WorkGroupSize.x;
        }";
    agrees("-gV", Stage::Compute, text);
}

#[test]
fn a_dialect_that_glslang_lacks_gives_a_valid_module() {
    let text = "float wave(out float x) { for (int i; i < 2; i++) { x += iTime; } return x; }
        void mainImage(out vec4 color, vec2 place) { float x; color = vec4(wave(x)); }";
    let mut options = Options::default();
    options.read_flags("-gVS").unwrap();
    let output = compile(&[Source::new("toy", text)], &options, &mut |_| None);
    pipe("spirv-val", &["-"], &bytes_from_words(words_of(&output)));
    assert!(listing::text(words_of(&output)).unwrap().contains("DebugLexicalBlock"));
}
