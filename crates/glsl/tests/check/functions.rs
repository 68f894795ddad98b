use crate::check;

#[test]
fn declarations_of_one_function_agree() {
    check(
        "frag",
        "int f(int); int f(int x) { return x; } int f(float x) { return 1; }
        float f(int); // error: another result
        int f(out int x); // error: 'in', 'out' or 'const'
        int f(int y) { return y; } // error: already has a body
        int none() {} // error: has no 'return'
        void twice(int a) { int a; } // error: already declared
        void gives(out sampler2D image); // error: cannot be 'out'
        void open(int a[]); // error: needs a size
        int main() { return 0; } // error: must return 'void'",
    );
}

#[test]
fn the_best_overload_is_chosen_or_the_candidates_are_listed() {
    check(
        "frag",
        "void f(float a, double b) {} void f(double a, float b) {}
        void g(out int a) {}
        void main() {
            f(1.0, 1.0lf);
            f(1, 1); // error: more than one overload
            f(true); // error: candidate: void f(float, double)
            float wider; g(wider);
            g(1); // error: cannot pass as 'out'
            dot(vec2(1), vec3(1)); // error: candidate: float dot(vec2, vec2)
        }",
    );
}

#[test]
fn built_ins_can_be_redefined_only_in_opengl() {
    let text = "mat2 inverse(mat2 m) { return m; }";
    check("frag opengl", text);
    check("frag", &format!("{text} // error: redefined"));
    check("vert opengl", &format!("#version 310 es\n{text} // error: name of a built-in"));
}

#[test]
fn an_image_keeps_its_promises_in_a_call() {
    check(
        "comp",
        "layout(r32f) coherent uniform image2D image;
        uniform texture2D pixels; uniform sampler filtering;
        void store(coherent writeonly image2D target) {} void forget(writeonly image2D target) {}
        void read(sampler2D source) {}
        void main() {
            store(image);
            forget(image); // error: lacks a memory qualifier
            read(sampler2D(pixels, filtering)); // error: only be combined
        }",
    );
}

#[test]
fn overloads_are_bounded() {
    let overloads: String = (1..=256).map(|size| format!("void f(int a[{size}]);\n")).collect();
    check("frag", &format!("{overloads}void f(); // error: more than 256 overloads"));
}

#[test]
fn a_sampler_cannot_be_returned() {
    check("frag", "uniform sampler2D map;\nsampler2D f() { return map; } // error: cannot return a sampler");
}

#[test]
fn layouts_of_the_stage_do_not_belong_on_a_function() {
    check(
        "frag",
        "layout(early_fragment_tests) void f() {} // error: about the whole stage
        void g(layout(depth_any) float depth) {} // warning: ignored",
    );
}
