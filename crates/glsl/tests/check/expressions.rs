use crate::check;

#[test]
fn operators_need_fitting_operands() {
    check(
        "frag",
        "void main() {
            vec2 v; mat3x2 m; int i; int row[2];
            v = m * vec3(v * m); row == row; ivec2(1) << 2u; v *= i;
            v + vec3(1); // error: 'vec2' and 'vec3'
            v % v; // error: use 'mod(x, y)'
            i += 1.0; // error: '+='
            !i; // error: '!'
            row + row; // error: 'int[2]'
            i ? 1 : 2; // error: must be a 'bool'
            true ? v : i; // error: two sides
        }",
    );
}

#[test]
fn only_places_are_written() {
    check(
        "frag",
        "in float given; const int fixed_size = 1; buffer B { readonly int r; writeonly int w; };
        void main() {
            vec2 v; v.yx = v; w = r;
            given = 1.0; // error: an input
            fixed_size++; // error: a constant
            v.xx = v; // error: repeats
            -v = v; // error: result of an expression
            r = 1; // error: 'readonly'
            int x = w; // error: 'writeonly'
        }",
    );
}

#[test]
fn parts_must_exist() {
    check(
        "frag",
        "struct S { int weight; };
        void main() {
            vec2 v; S s; int row[2];
            v.z; // error: no 'z'
            v.xg; // error: mixes
            row[2]; // error: outside 'int[2]'
            row[1.0]; // error: must be an integer
            s.wieght; // error: did you mean 'weight'?
            s.length(); // error: no method
        }",
    );
}

#[test]
fn constructors_count_their_arguments() {
    check(
        "frag",
        "struct S { int a; float b; };
        void main() {
            vec3(vec4(1)); mat2(mat4(1)); vec4(1, vec2(2), true); S(1, 2);
            vec3(1, 2); // error: the arguments have 2
            vec2(1, 2, 3); // error: too many
            mat2(mat2(1), 1); // error: only argument
            S(1); // error: 2 members
            S(1.0, 2); // error: must be 'int'
        }",
    );
}

#[test]
fn essl_converts_nothing_implicitly() {
    check("vert", "#version 310 es\nfloat a = 1; // error: convert it with 'float(…)'");
    check("vert", "#version 310 es\n+EXT_shader_implicit_conversions\nfloat a = 1;");
}

#[test]
fn a_converted_specialisation_constant_is_no_constant() {
    check(
        "comp",
        "layout(constant_id = 0) const int count = 1;
        void main() {
            const uint same_kind = count;
            const float computed = float(count);
            const float implicit = count; // error: of another type
        }",
    );
}

#[test]
fn only_an_array_that_is_sized_when_run_takes_any_unsigned_index() {
    check(
        "comp",
        "int open[]; buffer B { int last[]; };
        void main() {
            last[0xffffffffu];
            last[-1]; // error: outside
            open[0xffffffffu]; // error: outside
        }",
    );
}
