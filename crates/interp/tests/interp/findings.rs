use triptych_interp::FindingKind::{self, NotFinite, Printed, Undefined};

use crate::Fixture;

/// Each finding of a kind, after the opcode that it blames.
fn found(kind: FindingKind, fixture: &Fixture) -> Vec<String> {
    let (trace, _) = fixture.run();
    let findings = trace.findings.iter().filter(|finding| finding.kind == kind);
    let findings = findings.inspect(|finding| assert_eq!(trace.steps[finding.step as usize], finding.instruction));
    findings.map(|finding| format!("{}: {}", fixture.opcode(finding.instruction), finding.message)).collect()
}

#[test]
fn undefined_behaviour_is_marked_where_it_happens() {
    let cases = [
        ("float x; color = vec4(x + 1.0);", "Load: `x` is read before it is set"),
        ("vec2 v[2]; v[1].x = 1.0; vec2 w = v[i1]; color = w.xyxy;", "Load: `v[1].y` is read before it is set"),
        ("float x; if (f1 > 2.0) x = 1.0; color = vec4(twice(x));", "Load: `x` is read before it is set"),
        ("color.rgb = vec3(1);", "Return: the output `color` is only partly set"),
        ("", "Return: the output `color` is never set"),
        ("vec2 v = vec2(1); color = vec4(v[i1 + 1]);", "AccessChain: index 2 is out of range for a length of 2"),
        ("color = vec4(vec2(f1)[-i1]);", "VectorExtractDynamic: index -1 is out of range for a length of 2"),
        ("color = vec4(7 / (i1 - 1));", "SDiv: integer division by zero: 7, 0"),
        ("color = vec4(7u % (u1 - 1u));", "UMod: integer division by zero: 7, 0"),
        ("color = vec4(-7 % (i1 + 1));", "SMod: `%` of a negative number: -7, 2"),
        ("color = pow(vec4(1, -f1, 1, 1), vec4(2));", "ExtInst: `pow` of a negative base: -1.0, 2.0"),
        (
            "color = vec4(1 << 32 * i1);",
            "ShiftLeftLogical: a shift by a negative amount, or by the width or more: 1, 32",
        ),
        ("color = vec4(uint(-f1));", "ConvertFToU: the number does not fit the integer type: -1.0"),
        ("color = texelFetch(map, ivec2(256), 0);", "ImageFetch: the texel is outside the image"),
        (
            "color = vec4(0); if (gl_FragCoord.x > 3.0) color.x = dFdx(f1);",
            "DPdx: a derivative needs the next pixel, which does not come here",
        ),
    ];
    let declarations = "layout(binding = 1) uniform sampler2D map; float twice(float y) { return 2.0 * y; }";
    for (body, expected) in cases {
        assert_eq!(found(Undefined, &Fixture::new(declarations, body)), [expected], "{body}");
    }
}

#[test]
fn moving_an_unset_value_is_no_fault() {
    let declarations = "struct Hit { float t, unused; }; void maybe(inout float y, out float never) { y = 1.0; }";
    let body = "Hit hit; hit.t = f1; Hit copy = hit; float x, z; maybe(x, z); vec4 v; v.xy = vec2(x); color = v.xyxy * copy.t;";
    assert_eq!(found(Undefined, &Fixture::new(declarations, body)), [""; 0]);
}

#[test]
fn a_local_is_unset_again_in_each_call() {
    let declarations = "float stale(bool set) { float x; if (set) x = 1.0; return x; }";
    let fixture = Fixture::new(declarations, "color = vec4(stale(true) + stale(false));");
    assert_eq!(found(Undefined, &fixture), ["Load: `x` is read before it is set"]);
}

#[test]
fn webgl_starts_globals_at_zero() {
    let mut fixture = Fixture::new("float sum;", "float x; sum += f1; color.x = sum + x;");
    assert_eq!(found(Undefined, &fixture).len(), 3);
    fixture.shader.zeroed_globals = true;
    assert_eq!(found(Undefined, &fixture), ["Load: `x` is read before it is set"]);
}

#[test]
fn a_nan_is_told_where_it_is_made_and_not_where_it_spreads() {
    let body = "float big = 1.0 / (f1 - 1.0); float bad = 2.0 * big - big; color = vec4(bad + 1.0) + normalize(vec4(f1 - 1.0));";
    let expected = ["FDiv: infinity appears here", "FSub: NaN appears here", "ExtInst: NaN appears here"];
    assert_eq!(found(NotFinite, &Fixture::new("", body)), expected);
}

#[test]
fn each_print_is_kept() {
    let body = r#"for (int i = 0; i < 2; i++) debugPrintfEXT("%d at %1.1v2f", i, gl_FragCoord.xy);"#;
    let fixture = Fixture::new("#extension GL_EXT_debug_printf : require", body);
    assert_eq!(found(Printed, &fixture), ["ExtInst: 0 at 3.5, 5.5", "ExtInst: 1 at 3.5, 5.5"]);
}

#[test]
fn the_first_nan_is_the_one_that_reaches_the_output() {
    let culprit = |body: &str| {
        let fixture = Fixture::new("float root(float x) { return sqrt(x); }", body);
        let step = fixture.run().0.first_nan?;
        Some(fixture.opcode(fixture.at(step as usize).instruction?))
    };
    let harmless = "float zero = f1 - 1.0; float far = min(1.0 / zero, 9.0);";
    assert_eq!(culprit(&format!("{harmless} color = vec4(far);")), None);
    assert_eq!(culprit(&format!("{harmless} color = vec4(far, root(-f1) * 2.0, 0, 1);")), Some("ExtInst"));
    assert_eq!(culprit(&format!("{harmless} float lost = root(-f1); color = vec4(zero / zero + far);")), Some("FDiv"));
    let long = "float sum = 0.0; for (int i = 0; i < 90000; i++) sum += f1; color = vec4(root(-sum));";
    assert_eq!(culprit(long), Some("ExtInst"));
}
