//! The profiler's counts.

use triptych_compiler::{Options, Source, Stage, compile};
use triptych_interp::Spirv;
use triptych_interp::profile::{Profile, Profiler};
use triptych_scene::Inputs;

use crate::{FRAME, Fixture};

fn profiler(words: &[u32], size: [u32; 2]) -> Profiler {
    Profiler::new(&Spirv { words: words.to_vec(), zeroed_globals: false }, &Inputs::default(), FRAME(size)).unwrap()
}

fn counted(words: &[u32], size: [u32; 2]) -> (Profile, Vec<u32>) {
    let mut profiler = profiler(words, size);
    profiler.finish();
    (profiler.profile(), profiler.costs(size))
}

/// Each loop's runs, iterations and most iterations.
fn loops(profile: &Profile) -> Vec<[u64; 3]> {
    profile.loops.iter().map(|each| [each.runs, each.iterations, each.most]).collect()
}

/// The pixel in column x goes round x times. Each comment names the instructions of its line.
const BY_HAND: &str = "#version 450
layout(location = 0) out float color;
float half_of(float a) {                 // Label, FunctionParameter
    return a * 0.5;                      // Load, FMul, ReturnValue
}
void main() {                            // Label, and a Variable for n, i and the argument
    int n = int(gl_FragCoord.x);         // AccessChain, Load, ConvertFToS, Store
    color = 8.0;                         // Store
    for (int i = 0; i < n; i++)          // before: Store, Branch
        color = half_of(color);          // Label, Load, Store, FunctionCall, Store, Branch
}                                        // Label, Return
// Each test: Label, LoopMerge, Branch, Label, Load, Load, SLessThan, BranchConditional
// Each step: Label, Load, IAdd, Store, Branch
";

#[test]
fn counts_are_those_worked_out_by_hand() {
    let output = compile(&[Source::new("a", BY_HAND).with_stage(Stage::Fragment)], &Options::default(), &mut |_| None);
    let module = output.modules.unwrap().remove(0);
    let (profile, costs) = counted(&module.words, [3, 1]);

    // Once: 4 + 4 + 1 + 2 + 2, and a last test of 8. Each round: a test of 8, a body of 6, a call of 5 and a step of 5.
    assert_eq!(costs, [21, 21 + 24, 21 + 48]);
    assert_eq!((profile.pixels, profile.total, profile.range), (3, 135, [21, 69]));
    let functions = profile.functions.iter().map(|each| (&*each.name, each.calls, each.own, each.with_callees));
    assert_eq!(Vec::from_iter(functions), [("main", 3, 120, 135), ("half_of", 3, 15, 15)]);
    assert_eq!(loops(&profile), [[3, 3, 2]]);
    assert_eq!(profile.loops[0].mean(), 1.0);

    let line_of = |at: u32| Some(BY_HAND[..module.source_map[at as usize]?.start as usize].matches('\n').count() + 1);
    let lines = profile.by_line(line_of);
    assert_eq!(lines.values().sum::<u64>(), 135);
    assert_eq!(lines[&8], 3);
    assert_eq!(lines.range(3..=5).map(|line| line.1).sum::<u64>(), 15);
}

#[test]
fn an_iteration_is_a_start_of_the_body_whatever_the_loop() {
    let body = "
        color = vec4(0);
        for (int i = 0; i < 3 && color.x + f1 < 9.0; i++) for (int j = 0; j <= i; j++) color.y++;
        for (int i = 0; i < 9; i++) { if (i == 1) continue; if (i == 4) break; }
        for (int i = 0; i < 2; i++) { int j = 0; do j++; while (j < 4); }
        for (;;) if (++color.z > 5.5) break;
        while (f1 < 0.0) color.w++;";
    let (profile, _) = counted(&Fixture::new("", body).words, [1, 1]);
    assert_eq!(loops(&profile), [[1, 3, 3], [3, 6, 3], [1, 5, 5], [1, 2, 2], [2, 8, 4], [1, 6, 6], [1, 0, 0]]);
}

#[test]
fn each_pixel_has_the_count_of_its_trace_however_the_work_is_cut() {
    let declarations = "float leaf(float x) { if (x > 14.0) discard; return x * x; }
        float twice(float x) { return leaf(x) + leaf(x + 1.0); }";
    let body = "color = vec4(dFdx(gl_FragCoord.y) + leaf(1.0));
        for (float x = gl_FragCoord.y; x < gl_FragCoord.x; x += 2.0) color.x += twice(x);";
    let fixture = Fixture::new(declarations, body);
    let size = [19, 5];
    let (profile, costs) = counted(&fixture.words, size);
    for (index, cost) in (0..).zip(&costs) {
        let (_, end) = fixture.shader.trace(&FRAME(size), [index % size[0], index / size[0]]);
        let first =
            end.executed.iter().position(|each| fixture.opcode(each.instruction).ends_with("Function")).unwrap();
        let is_bound = |name: &str| name.ends_with("Function") || name.ends_with("FunctionEnd");
        let ran = end.executed[first..].iter().filter(|each| !is_bound(fixture.opcode(each.instruction)));
        assert_eq!(ran.map(|each| each.times).sum::<u32>(), *cost, "pixel {index}");
    }
    let named = |name: &str| profile.functions.iter().find(|each| each.name == name).unwrap();
    assert_eq!(named("main").with_callees, profile.total);
    let leaf_from_main = 95 * counted(&fixture.words, [1, 1]).0.functions[1].own;
    assert_eq!(named("twice").with_callees, named("twice").own + named("leaf").own - leaf_from_main);

    let mut stepped = profiler(&fixture.words, size);
    let mut steps = 0;
    while !stepped.step(|| true) {
        steps += 1;
        assert!(stepped.costs(size).iter().all(|cost| *cost > 0), "the first tile stands for all");
    }
    assert_eq!(steps, 8);
    assert_eq!((stepped.profile(), stepped.costs(size)), (profile, costs));
}
