//! Which line and file an `OpLine` names under `-g`.

use triptych_compiler::Stage::Fragment;

use crate::agrees_in;

#[test]
fn statements_that_span_lines() {
    agrees_in(
        false,
        &[0],
        Fragment,
        "
        uniform samplerCube s;
        in vec3 v;
        out vec4 o;
        float first(vec3 p) {
            return
                p.x;
        }
        void main() {
            vec4 sum
                = vec4(
                    v.x +
                    first(v)
                );
            vec2 pair
                = { v.x,
                    v.y };
            o = vec4(length(
                pair
            ));
            o += textureGrad(s,
                v,
                v,
                v);
            do o += sum;
            while
                ((o.x < 1.0));
        }",
    );
}

#[test]
fn files_that_line_directives_name_or_only_number() {
    agrees_in(
        false,
        &[0],
        Fragment,
        r#"
        #extension GL_GOOGLE_cpp_style_line_directive : require
        out vec4 o;
        #line 1 "globals.h"
        float k = o.y;
        #line 10 "f.h"
        float f() { return o.x; }
        #line 20 4
        float g() { return o.z; }
        #line 5 "main.h"
        void main() {
            o.x = f() + g();
        #line 7 0
            o.y = k;
        }"#,
    );
}

#[test]
fn calls_that_take_a_format() {
    agrees_in(
        false,
        &[2],
        Fragment,
        r#"
        #extension GL_EXT_abort : require
        #extension GL_EXT_debug_printf : require
        in float v;
        void main() {
            debugPrintfEXT("start"
            );
            if (v > 1.0)
                abortEXT("too far");
        }"#,
    );
}
