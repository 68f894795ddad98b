use triptych_glsl::types::Slot;

use crate::{check, check_all};

#[test]
fn loose_uniforms_and_counters_are_gathered() {
    let linked = check(
        "vert relaxed",
        "uniform float a; uniform sampler2D image; uniform vec2 b; uniform float a;
        layout(binding = 2) uniform atomic_uint first, second;
        void main() { atomicCounterSubtract(second, atomicCounterDecrement(first) + gl_VertexID); }",
    );
    assert_eq!(linked.members("gl_DefaultUniformBlock"), "a b");
    assert_eq!(linked.members("gl_AtomicCounterBlock_2"), "first second");
    assert!(linked.variable("gl_VertexIndex").is_used);
}

#[test]
fn samplers_leave_their_structs() {
    let text = "struct Light { float power; sampler2D maps[2]; }; uniform Light light;
        vec4 shade(Light given) { return texture(given.maps[1], vec2(given.power)); }";
    let linked = check("frag relaxed", &format!("{text} void main() {{ shade(light); }}"));
    assert_eq!(linked.numbers(Slot::Binding, "gl_DefaultUniformBlock light.maps[0] light.maps[1]"), "0 1 2");
    assert!(linked.variable("given.maps[1]").is_used);
    check("frag relaxed", &format!("{text} void main() {{ int i; light.maps[i]; }} // error: constant indices"));
}

#[test]
fn all_stages_share_one_block() {
    let vertex = ("vert relaxed", "uniform float a, b; void main() {}");
    let linked = check_all(&[vertex, ("frag relaxed", "uniform float c, a; void main() { a; }")]);
    assert_eq!(linked.members("gl_DefaultUniformBlock"), "a b c");
    check_all(&[vertex, ("frag relaxed", "uniform int b; void main() {} // error: another type")]);
}

#[test]
fn a_vertex_shader_has_its_indices_whether_it_uses_them_or_not() {
    let linked = check("vert relaxed", "");
    let globals = linked.program().globals.iter().filter_map(|&global| linked.program().variables[global].name);
    assert!(globals.map(|name| linked.names.text(name)).eq(["gl_VertexIndex", "gl_InstanceIndex"]));
}

#[test]
fn a_gathered_uniform_takes_no_memory_qualifier() {
    check(
        "vert relaxed",
        "coherent uniform vec2 named; // error: memory qualifiers\ncoherent uniform vec2; // error: memory qualifiers",
    );
}
