use crate::check;

#[test]
fn jumps_and_labels_need_their_statements() {
    check(
        "vert",
        "int f() { return; } // error: must return a 'int'
        void main() {
            break; // error: in a loop or a 'switch'
            discard; // error: is for fragment shaders
            switch (1) {
                case 1: continue; // error: in a loop
                case 1: break; // error: already has this label
                case 1.0: break; // error: must be an integer
            }
            for (int i = 0; i; i++) {} // error: must be a 'bool'
            for (int i = 0;;) { int i; } // error: already declared
            return 1; // error: cannot return a value
        }",
    );
}

#[test]
fn attributes_need_their_extension_and_their_place() {
    check("frag", "void main() { [[unroll]] while (false) {} } // error: GL_EXT_control_flow_attributes");
    check(
        "frag",
        "+EXT_control_flow_attributes
        +EXT_function_control_attributes
        [[inline, noinline]] void f() {} // error: both
        void main() {
            [[unroll]] if (true) {} // warning: does not apply
            [[dependency_length(0)]] for (;;) {} // error: positive
        }",
    );
}

#[test]
fn attributes_that_conflict_are_settled() {
    use triptych_glsl::hir::StmtKind;
    let linked = check(
        "frag",
        "+EXT_control_flow_attributes
        void main() {
            [[flatten, branch]] if (gl_FrontFacing);
            [[dependency_length(2), dependency_infinite]] for (;;);
        }",
    );
    let controls = linked.program().stmts.values().filter_map(|statement| match &statement.kind {
        StmtKind::If { control, .. } | StmtKind::Loop { control, .. } => Some((control.mask, control.operands.len())),
        _ => None,
    });
    assert_eq!(Vec::from_iter(controls), [(1, 0), (4, 0)]);
}
