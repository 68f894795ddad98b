//! Binaries and listings.

use std::io::Write;
use std::process::{Command, Stdio};

use triptych_reduce::{Fact, line_count};
use triptych_scene::Scene;
use triptych_spirv::{Module, bytes_from_words, listing};

use crate::{holds, reduce, text, vulkan};

const CODE: &str = "layout(binding = 0) uniform U { int n; float u; };
    float root(float x) { return x > 9.0 && cos(x) > 0.0 ? 1.0 : sqrt(x); }
    float other(float x) { switch (n) { case 1: return x; default: return sin(x); } }
    void main() {
        color = vec4(0);
        for (int i = 0; i < 4; i++) {
            if (i == n + 4) break;
            color.x += other(u) + root(1.5 - float(i));
        }
    }";

fn words(scene: &Scene) -> Vec<u32> {
    triptych_pipeline::build(&scene.program(0)).words.unwrap()
}

fn assert_valid(scene: &Scene) {
    let mut validator =
        Command::new("spirv-val").args(["--target-env", "vulkan1.0", "-"]).stdin(Stdio::piped()).spawn().unwrap();
    validator.stdin.take().unwrap().write_all(&bytes_from_words(&words(scene))).unwrap();
    assert!(validator.wait().unwrap().success(), "{}", listing::text(&words(scene)).unwrap());
}

#[test]
fn a_binary_loses_its_functions_and_branches_and_stays_valid() {
    for fact in [Fact::Lists("Sqrt".into()), Fact::Lists("OpLoopMerge".into()), Fact::Finding("sqrt of".into())] {
        let original = Scene::from_module("a.spv", bytes_from_words(&words(&vulkan(CODE))));
        let reduced = reduce(original.clone(), fact.clone());
        let listed = listing::text(&words(&reduced)).unwrap();
        assert!(line_count(&reduced) * 3 < line_count(&original) && holds(&reduced, &fact), "{listed}");
        assert!(!listed.contains("Switch") && !listed.contains("SelectionMerge"), "{listed}");
        assert_valid(&reduced);
    }
}

#[test]
fn a_listing_keeps_its_syntax() {
    let words = words(&vulkan(CODE));
    for (list, mark) in [(listing::text as fn(&[u32]) -> _, " MemoryModel"), (listing::assembly_text, " OpMemoryModel")]
    {
        let reduced = reduce(Scene::new("a.txt", list(&words).unwrap()), Fact::Lists("Cos".into()));
        assert!(text(&reduced).contains(mark) && text(&reduced).contains("Cos") && !text(&reduced).contains("Sqrt"));
        assert_valid(&reduced);
    }
}

#[test]
fn an_invalid_binary_keeps_its_fault_and_gains_no_other() {
    let build = |scene: &Scene| triptych_pipeline::build(&scene.program(0));
    let mut words = words(&vulkan(CODE));
    // The last store is made to store its own pointer.
    let module = Module::split(&words).unwrap();
    let store = module.instructions().rfind(|instruction| instruction.name().ends_with("Store")).unwrap().offset;
    words[store + 2] = words[store + 1];
    let original = Scene::from_module("a.spv", bytes_from_words(&words));
    let message = build(&original).problems[0].message.split_once(": ").unwrap().1.to_owned();

    let reduced = reduce(original.clone(), Fact::Message(message.clone()));
    let problems = build(&reduced).problems;
    assert!(problems.len() == 1 && problems[0].message.ends_with(&message), "{problems:?}");
    assert!(line_count(&reduced) * 3 < line_count(&original), "{} lines", line_count(&reduced));
}
