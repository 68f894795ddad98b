//! `GL_EXT_spirv_intrinsics`.

use triptych_compiler::Stage::Compute;

use crate::{agrees, refuses, requiring};

#[test]
fn instructions_modes_and_decorations_are_written_as_given() {
    let text = r#"
        layout(constant_id = 0) const int SIZE = 3;
        spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4464], 4459, 32);
        spirv_execution_mode_id(39, 7, SIZE, 2u);
        spirv_instruction(set = "GLSL.std.450", id = 4) float magnitude(float x);
        spirv_instruction(id = 61) float load(spirv_by_reference float x, spirv_literal int access);
        spirv_instruction(id = 62) void store(spirv_by_reference float x, float value);
        spirv_instruction(extensions = ["SPV_KHR_unused"], id = 127) float unused(float x);
        spirv_storage_class(4) float total;
        spirv_decorate(0) spirv_decorate_id(5634, total) spirv_decorate_string(5635, "meaning") float marked;
        layout(binding = 0) buffer Out { spirv_decorate(24) spirv_decorate_string(5635, "member") float result; };
        void main() {
            float a = magnitude(total);
            a = load(marked, 1);
            store(result, 3);
        }"#;
    agrees(Compute, &requiring("EXT_spirv_intrinsics", text));
}

#[test]
fn types_take_literals_ids_and_types() {
    let text = "
        const int FIVE = 5;
        #define ODD spirv_type(id = 21, 24, 1)
        void take(ODD odd) {}
        void main() {
            ODD a, b = a;
            take(b);
            spirv_type(id = 28, float, FIVE) list;
            list;
        }";
    agrees(Compute, &requiring("EXT_spirv_intrinsics", text));
}

#[test]
fn malformed_qualifiers_are_refused() {
    let lines = [
        (r#"spirv_instruction(set = "GLSL.std.450") void f();"#, "needs 'id = …'"),
        ("spirv_instruction(id = 1) void f() {}", "has no body"),
        ("spirv_instruction(capabilities = 5, id = 1) void f();", "expected 'extensions"),
        ("spirv_literal int x;", "cannot be used here"),
        ("spirv_decorate_string(5635, 1) int x;", "must be a string"),
        ("spirv_type(21) x;", "needs 'id = …'"),
        ("spirv_instruction(id = 1) void f(spirv_literal int a); void g(int a) { f(a); }", "must be a constant scalar"),
    ];
    refuses(&requiring("EXT_spirv_intrinsics", "@\nvoid main() {}"), &lines);
}
