//! What each pass does, and what it must leave. `crates/sweep` checks that results stay the same.

use triptych_compiler::{Options, Source, Stage};
use triptych_optimise::optimise;
use triptych_spirv::{Module, Op};

const HEAD: &str = "#version 450
#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_KHR_shader_subgroup_ballot : enable
#extension GL_EXT_nonuniform_qualifier : enable
layout(location = 0) in float x;
layout(location = 1) flat in int n;
layout(location = 0) out float y;
";

fn compile(text: &str) -> Vec<u32> {
    let mut options = Options::default();
    options.target = Some(triptych_compiler::Target::vulkan(2));
    let text = format!("{HEAD}{text}");
    let output =
        triptych_compiler::compile(&[Source::new("a", &text).with_stage(Stage::Fragment)], &options, &mut |_| None);
    output.modules.unwrap_or_else(|_| panic!("{:?}", output.diagnostics)).swap_remove(0).words
}

/// The opcodes that are left in functions, without those that only frame them.
fn left(text: &str) -> String {
    let words = optimise(&compile(text)).unwrap().words;
    assert_eq!(triptych_validate::validate(&words, None).faults, []);
    let module = Module::parse(&words).unwrap();
    let code = module.instructions().skip_while(|each| !each.is(Op::Function)).map(|each| each.name());
    Vec::from_iter(code.filter(|name| !["Function", "FunctionEnd", "Label", "Return", "Branch"].contains(name)))
        .join(" ")
}

fn in_main(body: &str) -> String {
    left(&format!("void main() {{ {body} }}"))
}

#[test]
fn calls_aggregates_and_variables_go() {
    let text = "struct S { float a[2]; }; float g; float f(S s) { if (s.a[0] > 0.0) return s.a[1]; return g; }
        void main() { S s; s.a[0] = 1.0; s.a[1] = x; g = 2.0; y = f(s); }";
    assert_eq!(left(text), "Load Store");
}

#[test]
fn constants_fold_and_dead_code_goes() {
    assert_eq!(
        in_main("float a = 3.0, b = sqrt(a + 1.0); for (int i = 0; i < n; i++) a += x; y = b > 1.0 ? b : x;"),
        "Store"
    );
}

#[test]
fn expressions_are_shared() {
    assert_eq!(in_main("y = sin(x) * sin(x);"), "Load ExtInst FMul Store");
}

#[test]
fn short_loops_unroll_and_long_ones_lose_what_is_steady() {
    assert_eq!(in_main("float a = x; for (int i = 0; i < 3; i++) a *= a; y = a;"), "Load FMul FMul FMul Store");
    let long = in_main("float a = 0.0; for (int i = 0; i < 500; i++) a += sin(x); y = a;");
    assert!(long.starts_with("Load ExtInst Phi"), "{long}");
}

#[test]
fn a_small_branch_becomes_a_selection() {
    assert_eq!(in_main("float a = x; if (a > 1.0) a = -a; y = a;"), "Load FOrdGreaterThan FNegate Select Store");
}

#[test]
fn floats_keep_their_zeros_their_nans_and_their_order() {
    assert_eq!(in_main("y = x + 0.0;"), "Load FAdd Store");
    assert_eq!(in_main("y = x * 0.0;"), "Load FMul Store");
    assert_eq!(in_main("y = x - x;"), "Load FSub Store");
    assert_eq!(in_main("y = (x + 1.0) + 2.0;"), "Load FAdd FAdd Store");
    assert_eq!(in_main("y = x * 1.0;"), "Load Store");
}

#[test]
fn precise_is_not_shared_with_what_may_be_fused() {
    assert_eq!(in_main("float a = x * x; precise float b = x * x; y = max(a, b);"), "Load FMul FMul ExtInst Store");
}

#[test]
fn what_depends_on_other_invocations_stays_in_its_block() {
    for value in ["dFdx(x)", "subgroupAdd(x)"] {
        let left = in_main(&format!("float a = {value}; if (n > 0) a += {value}; y = a;"));
        assert!(
            left.matches("DPdx").count() + left.matches("GroupNonUniformFAdd").count() == 2 && left.contains("Phi"),
            "{left}"
        );
    }
}

#[test]
fn memory_that_can_change_is_read_again_and_volatile_always() {
    let with = |qualifier: &str, body: &str| {
        left(&format!("layout(binding = 0) {qualifier} B {{ float v; }}; void main() {{ {body} }}"))
            .matches("Load")
            .count()
    };
    assert_eq!(with("uniform", "y = v + v;"), 1);
    assert_eq!(with("buffer", "float a = v; v = 1.0; y = a + v;"), 2);
    assert_eq!(with("buffer", "float a = v;"), 0);
    assert_eq!(with("volatile buffer", "float a = v;"), 1);
}

#[test]
fn a_division_that_may_be_by_zero_stays_behind_its_test() {
    assert!(in_main("int a = 0; if (n != 0) a = 7 / n; y = float(a);").contains("BranchConditional SDiv"));
}

#[test]
fn specialisation_constants_and_non_uniform_stay() {
    assert!(left("layout(constant_id = 0) const bool ON = true; void main() { if (ON) discard; }").contains("Kill"));
    let text = "layout(binding = 0) uniform sampler2D t[]; void main() { int i = n; y = texture(t[nonuniformEXT(i)], vec2(x)).x; }";
    assert!(left(text).contains("CopyObject"));
}

#[test]
fn each_instruction_keeps_its_origin() {
    let words = compile("float f(float a) { return a * a; } void main() { y = f(x) + f(x + 1.0); }");
    let optimised = optimise(&words).unwrap();
    let (before, after) = (Module::parse(&words).unwrap(), Module::parse(&optimised.words).unwrap());
    let product = before.instructions().find(|each| each.is(Op::FMul)).unwrap().index as u32;
    let origins = after.instructions().filter(|each| each.is(Op::FMul)).map(|each| optimised.origins[each.index]);
    assert_eq!(Vec::from_iter(origins), [Some(product); 2]);
}

#[test]
fn calls_that_multiply_at_each_level_stop_being_inlined() {
    let function =
        |level| format!("float f{level}(float a) {{ {} return a; }}", format!("a = f{}(a);", level - 1).repeat(16));
    let text = format!(
        "float f0(float a) {{ return sin(a); }} {} void main() {{ y = f4(x); }}",
        String::from_iter((1..5).map(function))
    );
    assert!(left(&text).contains("FunctionCall"));
}
