//! Compute shaders.

#[path = "../kernels/classics.rs"]
mod classics;

use triptych_compiler::{Options, Source, Stage, Target, compile};
use triptych_frame::Pass;
use triptych_interp::{FindingKind, Kernel, Player, Spirv};
use triptych_scene::{Data, Fill, Inputs, Moment, PassKind, View};

use crate::{FRAME, variable};

fn words(source: &str) -> Vec<u32> {
    let mut options = Options::default();
    options.target = Some(Target::vulkan(3));
    let output = compile(&[Source::new("kernel", source).with_stage(Stage::Compute)], &options, &mut |_| None);
    output.modules.unwrap_or_else(|_| panic!("{:#?}", output.diagnostics)).remove(0).words
}

fn inputs(groups: [u32; 3], values: &[(&str, Vec<f64>)]) -> Inputs {
    let values = values.iter().map(|(name, numbers)| (name.to_string(), numbers.iter().map(|n| (*n).into()).collect()));
    let mut inputs = Inputs { values: values.collect(), ..Inputs::default() };
    inputs.kernel.groups = Some(groups);
    inputs
}

fn run(source: &str, inputs: &Inputs) -> Kernel {
    let mut kernel = Kernel::new(&words(source), inputs, &FRAME(classics::SIZE)).unwrap();
    kernel.set_step_budget(20_000);
    assert!(kernel.run(|_| false));
    kernel
}

/// `i` is the invocation's index in the dispatch, and `o` is a buffer of floats.
fn source(size: u32, declarations: &str, body: &str) -> String {
    format!(
        "#version 460\n{declarations}\nlayout(local_size_x = {size}) in;
        layout(binding = 0) buffer Out {{ float o[]; }};
        void main() {{ uint i = gl_GlobalInvocationID.x; {body} }}"
    )
}

fn numbers(kernel: &Kernel, path: &str) -> Vec<f64> {
    let mut numbers = Vec::new();
    for ((_, region), storage) in kernel.interface().stored().zip(kernel.storage()) {
        for member in region.members.iter().filter(|member| member.path == path) {
            member.contents(&storage.bytes).visit(|scalar, bits| numbers.push(scalar.to_f64(bits)));
        }
    }
    numbers
}

fn messages(kernel: &Kernel) -> Vec<&str> {
    kernel.hazards().iter().map(|hazard| hazard.message.as_str()).collect()
}

#[test]
fn classic_kernels_give_their_results_and_no_finding() {
    for classic in classics::all() {
        let kernel = run(classic.source, &inputs(classic.groups, &classic.inputs));
        assert_eq!(numbers(&kernel, classic.output), classic.expected, "{}", classic.output);
        assert_eq!(messages(&kernel), [""; 0]);
    }
}

#[test]
fn each_barrier_of_a_classic_kernel_is_missed() {
    for classic in classics::all() {
        for (at, barrier) in classic.source.match_indices("barrier();") {
            let source = [&classic.source[..at], &classic.source[at + barrier.len()..]].concat();
            let kernel = run(&source, &inputs(classic.groups, &classic.inputs));
            let race = kernel.hazards().iter().find(|hazard| hazard.kind == FindingKind::Race);
            let [first, second] = &race.unwrap_or_else(|| panic!("no race in {source}")).accesses[..] else { panic!() };
            assert!(first.invocation != second.invocation && (first.is_write || second.is_write));
        }
    }
}

#[test]
fn each_hazard_names_its_place_and_its_invocations() {
    let subgroups = "#extension GL_KHR_shader_subgroup_basic : require\nshared float s[64];";
    let found = |declarations: &str, body: &str| {
        messages(&run(&source(64, declarations, body), &inputs([2, 1, 1], &[]))).join("\n")
    };
    for (declarations, body, message) in [
        (
            "",
            "o[i % 64] = 1;",
            "data race on `o[0]`: invocation 0,0,0 writes it and invocation 64,0,0 writes it, in different groups, which run in any order",
        ),
        (
            "shared float s[64];",
            "s[i % 64] = 1; memoryBarrierShared(); o[i] = s[(i % 64) ^ 1];",
            "data race on `s[1]`: invocation 1,0,0 writes it and invocation 0,0,0 reads it, with no barrier between",
        ),
        (
            "",
            "if (i >= 100) return; barrier();",
            "only some invocations reach this barrier, 36 of 64: invocation 64,0,0 does, and invocation 100,0,0 does not",
        ),
        (
            "shared vec2 s[64];",
            "s[i % 64].x = 1; o[i] = s[i % 64].y;",
            "shared memory is read before it is written: invocation 0,0,0 reads `s[0].y`",
        ),
        (
            "shared float s;",
            "if (i == 0) s = 1; barrier(); o[i] = s;",
            "shared memory is read before it is written: invocation 64,0,0 reads `s`",
        ),
        ("", "o[int(i) - 1] = 1;", "out of bounds: invocation 0,0,0 uses index -1 of `o`, whose length is 256"),
        (
            "",
            "float own[3] = {1, 2, 3}; o[i] = own[i];",
            "out of bounds: invocation 3,0,0 uses index 3 of `own`, whose length is 3",
        ),
        (
            "layout(binding = 1, rgba8) uniform image2D p;",
            "imageStore(p, ivec2(i, 0), vec4(1));",
            "out of bounds: invocation 8,0,0 uses texel 8,0 of `p`, whose size is 8x4",
        ),
        (
            "layout(binding = 1) buffer C { uint n; };",
            "atomicAdd(n, 1); if (i == 127) o[0] = n;",
            "data race on `n`: invocation 0,0,0 changes it atomically and invocation 127,0,0 reads it, in different groups, which run in any order",
        ),
        (subgroups, "s[i % 64] = 1; subgroupBarrier(); o[i] = s[(i % 64) ^ 1];", ""),
        (
            "layout(binding = 1) coherent buffer C { uint n; };",
            "o[i] = 1; memoryBarrierBuffer(); barrier(); if (i % 64 == 0 && atomicAdd(n, 1) == 1) o[200] = o[0];",
            "",
        ),
    ] {
        assert_eq!(found(declarations, body), message, "{body}");
    }
    assert!(found(subgroups, "s[i % 64] = 1; subgroupBarrier(); o[i] = s[(i % 64) ^ 32];").contains("data race"));
}

#[test]
fn subgroups_have_the_chosen_size() {
    let extensions = ["arithmetic", "ballot", "shuffle", "clustered", "vote"]
        .map(|name| format!("#extension GL_KHR_shader_subgroup_{name} : require\n"));
    type Expected = fn(u32, u32) -> u32;
    let cases: [(&str, Expected); 7] = [
        ("subgroupAdd(i)", |i, size| (i - i % size..i - i % size + size).sum()),
        ("subgroupExclusiveAdd(2u)", |i, size| 2 * (i % size)),
        ("subgroupShuffleXor(i, 3u)", |i, _| i ^ 3),
        ("subgroupClusteredMax(i, 4)", |i, _| i | 3),
        ("subgroupBallotBitCount(subgroupBallot(i % 2 == 0)) + subgroupBallotFindMSB(gl_SubgroupLeMask)", |i, size| {
            size / 2 + i % size
        }),
        ("gl_SubgroupID * 1000 + gl_NumSubgroups + uint(subgroupAll(i > 0))", |i, size| {
            i / size * 1000 + 128 / size + u32::from(i >= size)
        }),
        ("i % 2 == 1 ? subgroupBroadcastFirst(i) + uint(subgroupElect()) : 0", |i, size| {
            i % 2 * (i - i % size + 1 + u32::from(i % size == 1))
        }),
    ];
    for size in [4, 16, 32, 128] {
        for (value, expected) in cases {
            let mut inputs = inputs([1; 3], &[]);
            inputs.kernel.subgroup_size = Some(size);
            let kernel = run(&source(128, &extensions.concat(), &format!("o[i] = {value};")), &inputs);
            let expected = Vec::from_iter((0..128).map(|i| f64::from(expected(i, size))));
            assert_eq!(numbers(&kernel, "o")[..128], expected, "{value} in subgroups of {size}");
        }
    }
}

#[test]
fn buffers_are_bytes_in_their_own_layout() {
    let declarations = "#extension GL_EXT_shader_explicit_arithmetic_types : require
        struct Item { vec3 place; uint8_t kind; };
        layout(binding = 1) buffer Items { layout(row_major) mat2 turn; Item items[]; } own;
        layout(binding = 1) buffer Words { float words[]; };";
    let body = "o[0] = own.items.length(); o[1] = words[1]; o[2] = words[9]; own.items[1].kind += uint8_t(250); o[3] = own.turn[0][1];";
    let values =
        [("turn", vec![1.0, 2.0, 3.0, 4.0]), ("own.items", vec![0.0; 8]), ("items[1]", vec![5.0, 6.0, 7.0, 8.0])];
    let kernel = run(&source(1, declarations, body), &inputs([1; 3], &values));
    assert_eq!(numbers(&kernel, "o")[..4], [2.0, 3.0, 6.0, 2.0]);
    assert_eq!(numbers(&kernel, "own.items"), [0.0, 0.0, 0.0, 0.0, 5.0, 6.0, 7.0, 2.0]);
}

#[test]
fn each_buffer_reference_has_a_buffer() {
    let declarations = "#extension GL_EXT_buffer_reference2 : require
        #extension GL_ARB_gpu_shader_int64 : require
        layout(buffer_reference) buffer Floats { float at[]; };
        layout(buffer_reference, buffer_reference_align = 4) buffer One { float value; };
        layout(push_constant) uniform Given { Floats from; uint64_t address; } given;";
    let body = "One first = One(given.from); Floats(given.address).at[i] = first[i + 1].value + given.from.at[0];";
    let kernel = run(&source(3, declarations, body), &inputs([1; 3], &[("given.from.at", vec![10.0, 1.0, 2.0])]));
    assert_eq!(numbers(&kernel, "given.address.at")[..3], [11.0, 12.0, 10.0]);
    assert_eq!(messages(&kernel), ["out of bounds: invocation 2,0,0 reads beyond the ends of `given.from`"]);
}

#[test]
fn cooperative_matrices_multiply() {
    let declarations = "#extension GL_KHR_cooperative_matrix : require
        #extension GL_KHR_memory_scope_semantics : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(binding = 1) readonly buffer In { float16_t v[]; };
        layout(constant_id = 0) const int N = 8;";
    let body = "coopmat<float16_t, gl_ScopeSubgroup, N, 4, gl_MatrixUseA> a;
        coopmat<float16_t, gl_ScopeSubgroup, 4, N, gl_MatrixUseB> b;
        coopMatLoad(a, v, 0, 4, gl_CooperativeMatrixLayoutRowMajor);
        coopMatLoad(b, v, 1, 5, gl_CooperativeMatrixLayoutColumnMajor);
        coopmat<float, gl_ScopeSubgroup, N, N, gl_MatrixUseAccumulator> c = coopmat<float, gl_ScopeSubgroup, N, N, gl_MatrixUseAccumulator>(1.0);
        c = coopMatMulAdd(a, b, c) * 2.0;
        for (int at = 0; at < c.length(); at++) c[at] += 0.5;
        coopMatStore(c, o, 0, N, gl_CooperativeMatrixLayoutRowMajor);";
    let element =
        |at: u32| f64::from((0..4).map(|k| (at / 8 * 4 + k) * (1 + at % 8 * 5 + k)).sum::<u32>() + 1) * 2.0 + 0.5;
    for size in [2, 32] {
        let kernel = run(&source(size, declarations, body), &inputs([1; 3], &[]));
        assert_eq!(numbers(&kernel, "o")[..64], Vec::from_iter((0..64).map(element)));
        assert_eq!(messages(&kernel), [""; 0]);
    }
}

const SMALL_FLOATS: &str = "#extension GL_EXT_bfloat16 : require
    #extension GL_EXT_float_e4m3 : require
    #extension GL_EXT_float_e5m2 : require
    #extension GL_KHR_cooperative_matrix : require
    #extension GL_KHR_memory_scope_semantics : require
    #extension GL_EXT_shader_explicit_arithmetic_types : require";

#[test]
fn small_floats_round_overflow_and_saturate() {
    let declarations = format!(
        "{SMALL_FLOATS}
        layout(binding = 1) buffer Small {{ float x[4]; bfloat16_t b[4]; floate4m3_t e4[4]; floate5m2_t e5[4]; floate4m3_t held[4]; }};"
    );
    let body = "b[i] = bfloat16_t(x[i]); e4[i] = floate4m3_t(x[i]); e5[i] = floate5m2_t(x[i]);
        floate4m3_t own; saturatedConvertEXT(own, x[i]); held[i] = own;
        o[i] = float(dot(bf16vec2(b[i], 1.5), bf16vec2(2, 0)));
        o[4 + i] = float(floate4m3BitsToUintEXT(own));";
    let mut kernel = run(&source(4, &declarations, body), &inputs([1; 3], &[("x", vec![0.3, -19.0, 257.0, -70000.0])]));
    assert_eq!(numbers(&kernel, "b"), [0.30078125, -19.0, 256.0, -70144.0]);
    assert_eq!(format!("{:?}", numbers(&kernel, "e4")), "[0.3125, -20.0, 256.0, NaN]");
    assert_eq!(numbers(&kernel, "e5"), [0.3125, -20.0, 256.0, f64::NEG_INFINITY]);
    assert_eq!(numbers(&kernel, "held"), [0.3125, -20.0, 256.0, -448.0]);
    assert_eq!(numbers(&kernel, "o")[..8], [0.6015625, -38.0, 512.0, -140288.0, 42.0, 218.0, 120.0, 254.0]);
    assert_eq!(variable(&kernel.snapshot([1, 0, 0], u32::MAX).unwrap(), "own").unwrap().exact, "-20.0");
}

#[test]
fn matrices_of_small_floats_multiply() {
    for ty in ["bfloat16_t", "floate4m3_t", "floate5m2_t"] {
        let declarations = format!("{SMALL_FLOATS}\nlayout(binding = 1) readonly buffer In {{ {ty} v[]; }};");
        let body = format!(
            "coopmat<{ty}, gl_ScopeSubgroup, 2, 2, gl_MatrixUseA> a;
            coopmat<{ty}, gl_ScopeSubgroup, 2, 2, gl_MatrixUseB> b;
            coopMatLoad(a, v, 0, 2, gl_CooperativeMatrixLayoutRowMajor);
            coopMatLoad(b, v, 0, 2, gl_CooperativeMatrixLayoutRowMajor);
            coopMatStore(coopMatMulAdd(a, b, coopmat<float, gl_ScopeSubgroup, 2, 2, gl_MatrixUseAccumulator>(0.0)), o, 0, 2, 0);"
        );
        let kernel = run(&source(32, &declarations, &body), &inputs([1; 3], &[("v", vec![0.5, -2.0, 3.0, 7.0])]));
        assert_eq!(numbers(&kernel, "o")[..4], [-5.75, -15.0, 22.5, 43.0], "{ty}");
    }
}

#[test]
fn a_cell_leads_to_the_step_that_wrote_it() {
    let body = "for (int n = 1; n < 4; n++) { s[i % 40] = n; barrier(); o[79 - i] = s[0] * i; barrier(); }";
    let mut kernel = run(&source(40, "shared float s[40];", body), &inputs([2, 1, 1], &[]));
    let region = kernel.interface().stored().next().unwrap().0;
    let write = kernel.last_write(region, 4 * 2).unwrap();
    assert_eq!((write.invocation, kernel.last_write(region, 4 * 80)), ([77, 0, 0], None));
    let step = kernel.step_of(&write).unwrap();
    let (before, after) = (kernel.snapshot([77, 0, 0], step - 1).unwrap(), kernel.snapshot([77, 0, 0], step).unwrap());
    assert_eq!(variable(&after, "n").unwrap().exact, "3");
    let third = |snapshot| variable(snapshot, "o").unwrap().exact.split(", ").nth(2).unwrap().to_string();
    assert_eq!([third(&before), third(&after)], ["154.0", "231.0"]);
    assert!(after.executed.iter().any(|each| each.value.as_ref().is_some_and(|value| value.exact == "&o[2]")));
    assert!(kernel.trace([80, 0, 0]).unwrap_err().message.contains("outside the dispatch"));
}

#[test]
fn an_endless_kernel_is_stopped() {
    for body in ["while (o[0] == 0.0) {}", "for (;;) barrier();"] {
        let mut kernel = run(&source(64, "", body), &inputs([1000, 1, 1], &[]));
        assert!(kernel.is_cut() && kernel.groups_run() == 1);
        assert!(kernel.trace([0; 3]).unwrap().0.cut_short.unwrap().contains("may never end"));
    }
}

#[test]
fn what_does_not_fit_is_refused_with_its_cause() {
    let refusal = |size, declarations, inputs: Inputs| {
        Kernel::new(&words(&source(size, declarations, "o[i] = 1;")), &inputs, &FRAME([1, 1])).err().unwrap().message
    };
    let pairs = "layout(binding = 1) buffer In { uint n; ivec2 pairs[]; };";
    let mut long = inputs([1; 3], &[]);
    long.kernel.data.insert("o".into(), Data { length: Some(u32::MAX), ..Data::default() });
    assert_eq!(
        refusal(1, "", long),
        "with `Out`, the buffers and images have 17179869180 bytes, and the most is 256 MiB"
    );
    assert_eq!(
        refusal(1, "", inputs([65536; 3], &[])),
        "65536,65536,65536 groups have 281474976710656 invocations, and not 1 to 268435456"
    );
    assert_eq!(
        refusal(1, pairs, inputs([1; 3], &[("pairs", vec![1.0; 3])])),
        "`pairs` takes 2 numbers for each element, and has 3"
    );
    assert_eq!(refusal(1, pairs, inputs([1; 3], &[("n", vec![0.5])])), "for `n`, 0.5 is not a whole number");
}

#[test]
fn noise_follows_its_seed() {
    let noise = |seed| {
        let mut inputs = inputs([1; 3], &[]);
        inputs.kernel.data.insert("Out".into(), Data { fill: Fill::Noise, seed, length: Some(500), file: None });
        numbers(&run(&source(1, "", ""), &inputs), "o")
    };
    assert!(noise(1) == noise(1) && noise(1) != noise(2) && noise(1).len() == 500);
    assert!(
        noise(1).iter().all(|value| (0.0..1.0).contains(value)) && (noise(1).iter().sum::<f64>() - 250.0).abs() < 25.0
    );
}

#[test]
fn kernels_share_buffers_by_name_and_keep_them_only_by_advancing() {
    let pass = |name: &str, kind, source: String, keeps_state| {
        let mut inputs = inputs([1; 3], &[]);
        inputs.kernel.keeps_state = keeps_state;
        Pass::new(name, kind, Spirv { words: words(&source), zeroed_globals: false }, inputs)
    };
    let paint =
        source(1, "layout(binding = 1, rgba8) uniform image2D p;", "imageStore(p, ivec2(0), vec4(o[0] / 255.0));");
    let mut player = Player::default();
    let count = pass("Count", PassKind::Compute, source(1, "", "o[0] += 10;"), true);
    player.set_passes(vec![count, pass("Image", PassKind::Image, paint, false)]).unwrap();
    let mut reds = Vec::new();
    for frame in [0, 1, 1, 2] {
        if reds.len() != 2 {
            player.advance();
        }
        player.draw([1, 1], &View { moment: Moment { frame, ..Moment::default() }, ..View::default() }).unwrap();
        reds.push(player.picture().rgba[0]);
    }
    assert_eq!(reds, [10, 20, 20, 30]);
}
