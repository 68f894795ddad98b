use triptych_glsl::hir::ExprKind;

use crate::check;

#[test]
fn essl_100_has_its_own_words() {
    check(
        "frag webgl",
        "+OES_standard_derivatives
        precision mediump float;
        varying vec2 place; uniform sampler2D texture;
        float round(float x) { return floor(x + 0.5); }
        void main() { float sample = dFdx(place.x), uint; gl_FragColor = texture2D(texture, place) * round(sample); }",
    );
    check("frag webgl", "void main() { int a = 5 % 2; } // error: needs #version 300 es");
}

#[test]
fn what_browsers_allow_is_a_warning() {
    check(
        "frag webgl",
        "precision highp float;
        uniform float time;
        float phase = time * 2.0; // warning: must be constant
        float sin(float x) { return x; } // warning: cannot be redefined
        void main() { gl_FragColor = vec4(1, 2, 3, 4, 5); } // warning: too many arguments",
    );
}

#[test]
fn locals_and_out_parameters_start_at_zero_only_on_the_web() {
    let assignments = |options| {
        let linked = check(options, "#version 310 es\nvoid f(out int a, inout int b) { int c, d[2]; } void main() {}");
        linked.program().exprs.values().filter(|expr| matches!(expr.kind, ExprKind::Assign(..))).count()
    };
    assert_eq!((assignments("vert webgl"), assignments("vert opengl")), (3, 0));
}

#[test]
fn a_channel_is_what_its_first_use_makes_it() {
    let linked = check(
        "frag shadertoy",
        "#define vec4 vec4
        void mainImage(out vec4 color, vec2 place) {
            place /= vec2(textureSize(iChannel1, 0));
            color = texture2D(iChannel0, place) + texture(iChannel1, iResolution) + texture(iChannel2, iResolution * iTime);
        }",
    );
    assert_eq!(
        ["iChannel0", "iChannel1", "iChannel2"].map(|name| linked.ty(name)),
        ["sampler2D", "samplerCube", "sampler3D"]
    );
}
