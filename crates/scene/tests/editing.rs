//! Adding, renaming and removing files and passes, and what is derived for a pass.

use proptest::prelude::*;
use triptych_scene::*;

fn pass(name: &str) -> TextureSource {
    TextureSource::Pass(name.into())
}

/// Buffer A feeds itself and Buffer B, which feeds the image. Each shader's text is the name of its pass.
fn chain() -> Scene {
    let mut scene = Scene::new("Image.glsl", "Image");
    for name in ["Buffer B", "Buffer A"] {
        scene.add_pass(name, PassKind::Buffer, name).unwrap();
    }
    scene.set_common("common".into());
    scene.passes[0].bind("iChannel0", pass("Buffer A"));
    scene.passes[1].bind("iChannel0", pass("Buffer A"));
    scene.passes[2].bind("iChannel1", pass("Buffer B"));
    scene
}

fn names(scene: &Scene) -> Vec<&str> {
    scene.passes.iter().map(|pass| pass.name.as_str()).collect()
}

#[test]
fn new_passes_get_shadertoys_names_and_order() {
    let mut scene = Scene::new("a.frag", "");
    for kind in [PassKind::Sound, PassKind::Buffer, PassKind::Cube, PassKind::Buffer] {
        scene.add_pass(&scene.next_pass_name(kind).unwrap(), kind, "").unwrap();
    }
    assert_eq!(names(&scene), ["Buffer A", "Buffer B", "Cube A", "Sound", "Image"]);
    assert_eq!((scene.next_pass_name(PassKind::Sound), scene.next_pass_name(PassKind::Image)), (None, None));
    assert_eq!((scene.final_pass(), scene.main_file().name.as_str()), (4, "a.frag"));
}

#[test]
fn a_program_has_no_other_shader_and_keeps_the_indices() {
    let mut scene = chain();
    let before = [0, 1, 2].map(|pass| scene.program(pass));
    let files: Vec<_> = before[0].indexed_files().map(|(index, file)| (index, file.text.as_str())).collect();
    assert_eq!(files, [(2, "Buffer A"), (3, "common")]);

    scene.files[1].text += " edited";
    scene.add_pass("Sound", PassKind::Sound, "");
    assert_eq!([scene.program(0), scene.program(3)], [before[0].clone(), before[2].clone()]);
    assert_ne!(scene.program(1), before[1]);
}

#[test]
fn a_binding_gives_its_channel_a_shape() {
    let mut scene = chain();
    scene.add_pass("Cube A", PassKind::Cube, "");
    scene.passes[0].bind("iChannel2", pass("Cube A"));
    scene.passes[0].bind("iChannel3", TextureSource::Noise);
    assert_eq!(scene.program(0).channels, [Some(Shape::Flat), None, Some(Shape::Cube), None]);
}

#[test]
fn a_renamed_pass_keeps_its_readers_and_its_place_in_the_view() {
    let mut scene = chain();
    scene.show_pass(Some(0));
    assert!(!scene.rename_pass(0, "Buffer B"));
    assert!(scene.rename_pass(0, "State"));
    let reads: Vec<_> = scene.passes.iter().flat_map(Pass::reads).map(|(_, name)| name).collect();
    assert_eq!(reads, ["State", "State", "Buffer B"]);
    assert_eq!((scene.shown_pass(), scene.program(0).main().name.as_str()), (0, "State.glsl"));
}

#[test]
fn a_removed_pass_leaves_its_readers_unbound_and_comes_back_whole() {
    let mut scene = chain();
    scene.view.highlights = vec![Lines { file: 3, first: 1, last: 1 }, Lines { file: 1, first: 2, last: 2 }];
    let before = scene.clone();
    let removed = scene.remove_pass(1).unwrap();
    assert_eq!(names(&scene), ["Buffer A", "Image"]);
    assert_eq!(scene.passes[1].textures["iChannel1"].source, TextureSource::Nothing);
    assert_eq!(scene.program(0).main().text, "Buffer A");
    assert_eq!(scene.view.highlights, [Lines { file: 2, first: 1, last: 1 }]);
    assert_eq!(scene.restore_pass(removed), Some(1));
    assert_eq!(scene, before);
}

#[test]
fn the_only_pass_and_a_shader_in_use_stay() {
    let mut scene = Scene::new("a.frag", "");
    assert!(scene.remove_pass(0).is_none() && scene.remove_file(0).is_none());
    assert_eq!(scene, Scene::new("a.frag", ""));
}

#[test]
fn a_file_that_two_passes_share_goes_with_the_last_of_them() {
    let mut scene = chain();
    scene.passes.insert(1, Pass::new("Again", PassKind::Buffer, 2));
    let first = scene.remove_pass(0).unwrap();
    assert_eq!(scene.files.len(), 4);
    scene.remove_pass(0);
    assert_eq!(scene.files.len(), 3);
    scene.restore_pass(first);
    assert_eq!(scene.program(0).main().text, "Buffer A");
}

#[test]
fn a_name_states_a_stage() {
    let stages = ["a.vert", "a.comp.glsl", "a.vert.frag", "mesh.glsl", "frag"].map(Stage::of_file_name);
    assert_eq!(stages, [Some(Stage::Vertex), Some(Stage::Compute), Some(Stage::Fragment), None, None]);
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    /// Each shader's text is the kind of its pass, which shows whether an index has slipped.
    #[test]
    fn no_run_of_edits_leaves_anything_to_refuse_or_mend(steps in prop::collection::vec((0..10, 0..5usize, 0..5usize), 0..40)) {
        let mut scene = Scene::new("a", "image");
        let (mut passes, mut files) = (Vec::new(), Vec::new());
        for (action, one, other) in steps {
            let (name, kind) = (format!("P{other}"), PassKind::ALL[one % PassKind::ALL.len()]);
            match action {
                0 => _ = scene.add_pass(&name, kind, kind.word()),
                1 => passes.extend(scene.remove_pass(one)),
                2 => _ = passes.pop().map(|removed| scene.restore_pass(removed)),
                3 => _ = scene.rename_pass(one, &name),
                4 => scene.view.file = scene.set_common(String::new()),
                5 => files.extend(scene.remove_file(one as u32)),
                6 => _ = files.pop().map(|removed| scene.restore_file(removed)),
                7 => scene.move_pass(one, other),
                8 => scene.show_pass(Some(one)),
                _ if one < scene.passes.len() && scene.shape_of(&pass(&name)).is_some() => {
                    scene.passes[one].bind("t", pass(&name));
                }
                _ => {}
            }
            let mut checked = scene.clone();
            prop_assert_eq!(checked.check(), Ok(()));
            prop_assert_eq!(&checked, &scene);
            for (index, pass) in scene.passes.iter().enumerate() {
                let program = scene.program(index);
                prop_assert_eq!(&program.main().text, pass.kind.word());
            }
        }
    }
}

#[test]
fn sections_make_a_pair_whose_programs_keep_every_place() {
    let text = "shared\r\n#pragma stage vertex\r\nπ\r\n  #  pragma stage fragment // last\r\nown";
    let mut scene = Scene::new("a.slang", text);
    scene.follow_sections();
    let fragment = scene.program(0);
    let vertex = fragment.vertex.as_deref().unwrap();
    let words = |program: &Program| program.main().text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(vertex), "shared #pragma stage vertex π");
    assert_eq!(words(&fragment), "shared # pragma stage fragment // last own");
    assert_eq!(fragment.main().text.find("own"), text.find("own"));

    scene.files[0].text = "void main() {}".into();
    assert!(!scene.follows_sections());
    scene.follow_sections();
    assert_eq!(scene, Scene::new("a.slang", "void main() {}"));
}
