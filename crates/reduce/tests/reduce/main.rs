//! Reductions, from the scene to what is left of it.

mod modules;
mod planted;

use triptych_reduce::{Decoded, Fact, Reduction, Step, Trial, line_count};
use triptych_scene::{File, Moment, PassKind, Role, Scene, TextureSource};

/// `test` answers what only the caller can.
fn reduce_with(scene: Scene, fact: Fact, test: &mut dyn FnMut(&Trial) -> bool) -> Result<Reduction, String> {
    let mut reduction = Reduction::new(scene, fact, Decoded::default());
    loop {
        match reduction.step()? {
            Step::Ask(trial) => _ = reduction.answer(test(&trial))?,
            Step::Done => return Ok(reduction),
            Step::Kept | Step::Refused => {}
        }
    }
}

fn reduce(scene: Scene, fact: Fact) -> Scene {
    reduce_with(scene, fact, &mut |_| unreachable!()).unwrap().best().clone()
}

fn holds(scene: &Scene, fact: &Fact) -> bool {
    Reduction::new(scene.clone(), fact.clone(), Decoded::default()).step().is_ok()
}

fn vulkan(code: &str) -> Scene {
    let mut scene = Scene::new("a.frag", format!("#version 450\nlayout(location = 0) out vec4 color;\n{code}"));
    scene.view.size = Some([8, 8]);
    scene
}

fn text(scene: &Scene) -> &str {
    &scene.main_file().text
}

#[test]
fn ten_planted_faults_reduce_to_fifteen_lines() {
    for planted::Planted { name, scene, fact } in planted::all() {
        assert!((300..=1000).contains(&line_count(&scene)), "{name}: {}", line_count(&scene));
        let reduced = reduce(scene, fact.clone());
        assert!(line_count(&reduced) <= 15, "{name}:\n{}", text(&reduced));
        assert!(holds(&reduced, &fact), "{name}:\n{}", text(&reduced));
    }
}

#[test]
fn functions_parameters_and_members_go_and_the_rest_is_tidy() {
    let code = "struct S{int a;float b,c;};layout(binding=0)uniform U{int n;float u;mat4 m;};
        float inner(int unused,S s){for(int i=0;i<n;i++){if(i>2)return tanh(s.b*2.);}return s.c;}
        float outer(float x){S s=S(1,x,2.);return inner(3,s)+1.;}
        void main(){color=vec4(outer(u),m[0].xy,1);}";
    let reduced = reduce(vulkan(code), Fact::Lists("Tanh".into()));
    assert!(line_count(&reduced) <= 9 && text(&reduced).contains("\nvoid main() {\n    "), "{}", text(&reduced));
    assert!(
        ["inner", "outer", "mat4", "for ("].iter().all(|gone| !text(&reduced).contains(gone)),
        "{}",
        text(&reduced)
    );
}

#[test]
fn a_fact_that_does_not_hold_is_refused_with_the_reason() {
    let refusal = |code: &str, fact| reduce_with(vulkan(code), fact, &mut |_| false).err().unwrap();
    let sound = "void main() { color = vec4(1); }";
    assert_eq!(refusal(sound, Fact::Message("x".into())), "no error or warning contains \"x\"");
    assert_eq!(refusal(sound, Fact::Lists("FDiv".into())), "the listing does not contain \"FDiv\"");
    assert_eq!(refusal(sound, Fact::Finding("NaN".into())), "no finding at any pixel that was tried contains \"NaN\"");
    assert_eq!(refusal(sound, Fact::Tested), "the test does not pass");
    assert_eq!(refusal("void main() { x; }", Fact::Differs), "the source has errors, so there is no pixel to run");
}

#[test]
fn a_pixel_with_the_finding_is_searched_for() {
    let code = "void main() { color = vec4(sqrt(distance(gl_FragCoord.xy, vec2(7.5, 1.5)) - 0.5)); }";
    assert_eq!(reduce(vulkan(code), Fact::Finding("sqrt of a negative".into())).view.pixel, Some([7, 1]));
}

#[test]
fn no_undefined_behaviour_is_let_in() {
    let code = "void main() {
        float table[4] = float[](1.0, 2.0, 3.0, 4.0);
        int index = int(gl_FragCoord.x) + 9;
        index %= 4;
        float sum;
        sum = 2.0;
        for (int i = 0; i < 3; i++) sum += table[index];
        color = vec4(sqrt(abs(1.0 - sum)));
    }";
    // This stands for a driver that gets those two expressions wrong.
    let mut asked = Vec::new();
    let mut is_wrong = |trial: &Trial| {
        asked.push(trial.scene.clone());
        text(&trial.scene).contains("sqrt(") && text(&trial.scene).contains("table[index]")
    };
    let mut scene = vulkan(code);
    scene.view.pixel = Some([4, 4]);
    let reduction = reduce_with(scene.clone(), Fact::Differs, &mut is_wrong).unwrap();
    assert!(line_count(reduction.best()) < line_count(&scene) && asked.len() > 10);
    for scene in asked {
        assert!(!holds(&scene, &Fact::Finding(String::new())), "{}", text(&scene));
    }
}

#[test]
fn no_other_error_takes_the_place_of_the_first() {
    let reduced = reduce(vulkan("float a; void main() { color.x = a + b; }"), Fact::Message("declared".into()));
    assert_eq!(text(&reduced), "#version 450\n\nvoid main() {\n    b;\n}\n");
}

#[test]
fn macros_and_includes_are_written_out_unless_the_fact_needs_them() {
    let with_include = |included: &str| {
        let code = "#extension GL_GOOGLE_include_directive : require\n#include \"lib/a.glsl\"
            void main() { color = TWICE(gl_FragCoord); }";
        let mut scene = vulkan(code);
        scene.add_file(File::new(Role::Include, "lib/a.glsl", included));
        scene.passes[0].options.defines.push("F=sinh".into());
        scene
    };
    let expanded = reduce(with_include("#define TWICE(x) F(F(x))\n"), Fact::Lists("Sinh".into()));
    assert_eq!((expanded.files.len(), expanded.passes[0].options.defines.len()), (1, 0));
    assert_eq!(text(&expanded), "#version 450\n\nvoid main() {\n    sinh(gl_FragCoord);\n}\n");

    let stopping = "#define TWICE(x) x\n#ifdef F\n#error no way\n#endif\n";
    let kept = reduce(with_include(stopping), Fact::Message("no way".into()));
    assert_eq!((kept.files.len(), text(&kept)), (1, "#version 450\n#error no way\n\nvoid main() {}\n"));
}

#[test]
fn passes_that_the_fact_does_not_need_go() {
    let pass = |colour: &str| format!("void mainImage(out vec4 c, vec2 p) {{ c = vec4({colour}); }}");
    let last = "texelFetch(iChannel0, ivec2(p), 0).x";
    let mut scene = Scene::new("image", pass(&format!("log({last} + 0.5), texture(iChannel1, p).yzw")));
    scene.set_common("float fall(float x) { return x - 0.4; }".into());
    scene.add_pass("A", PassKind::Buffer, pass(&format!("fall({last})")));
    scene.add_pass("B", PassKind::Buffer, pass("p, 0, 1"));
    for (reader, channel, read) in [(0, "iChannel0", "A"), (2, "iChannel0", "A"), (2, "iChannel1", "B")] {
        scene.passes[reader].bind(channel, TextureSource::Pass(read.into()));
    }
    scene.view.size = Some([4, 4]);
    scene.view.pixel = Some([1, 1]);
    let fact = Fact::Finding("logarithm".into());
    assert!(!holds(&scene, &fact), "it takes two frames to fall that far");
    scene.view.moment = Moment::at(0.1);
    let reduced = reduce(scene, fact.clone());
    assert_eq!((reduced.passes.len(), reduced.files.len()), (1, 1));
    assert!(holds(&reduced, &fact));
}

#[test]
fn a_stopped_reduction_goes_on_from_its_best_scene() {
    let planted::Planted { scene, fact, .. } = planted::all().remove(0);
    let mut stopped = Reduction::new(scene.clone(), fact.clone(), Decoded::default());
    while line_count(stopped.best()) > 100 {
        stopped.step().unwrap();
    }
    assert!(line_count(stopped.best()) > 15 && holds(stopped.best(), &fact));
    assert!(line_count(&reduce(stopped.best().clone(), fact)) <= 15);
}

#[test]
fn a_pair_keeps_the_shaders_that_the_fact_needs() {
    let vertex = "layout(location = 0) in vec3 position; layout(location = 0) out float shade;
        void main() { float unused = cosh(position.y); shade = sinh(position.x) - 9.0; gl_Position = vec4(position, 1); }";
    let fragment = "layout(location = 0) in float shade; layout(location = 0) out vec4 color;
        void main() { color = vec4(sqrt(shade), tanh(shade), 0, 1); }";
    let file = |name, code| File::new(Role::Shader, name, format!("#version 450\n{code}"));
    let mut pair = Scene::of_pair(file("a.vert", vertex), file("a.frag", fragment));
    pair.view.size = Some([8, 8]);
    for (fact, name) in [(Fact::Lists("Sinh".into()), "a.vert"), (Fact::Lists("Tanh".into()), "a.frag")] {
        assert!(matches!(&reduce(pair.clone(), fact).files[..], [only] if only.name == name));
    }
    let fact = Fact::Finding("sqrt of".into());
    let reduced = reduce(pair, fact.clone());
    assert!(
        holds(&reduced, &fact) && reduced.files.iter().all(|file| !file.text.contains("h(")),
        "{:?}",
        reduced.files
    );

    let sections = format!("#version 450\n#pragma stage vertex\n{vertex}\n#pragma stage fragment\n{fragment}");
    let mut one_file = Scene::new("a.slang", sections);
    one_file.follow_sections();
    let fact = Fact::Lists("Sinh".into());
    let reduced = reduce(one_file, fact.clone());
    assert!(
        holds(&reduced, &fact) && line_count(&reduced) <= 12 && !text(&reduced).contains("tanh"),
        "{}",
        text(&reduced)
    );
}
