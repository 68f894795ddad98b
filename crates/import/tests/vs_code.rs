use triptych_import::Imported;
use triptych_import::vs_code::{Folder, import};
use triptych_scene::{Filter, Image, Live, MAX_PASSES, PassKind, Scene, Texture, TextureSource, Wrap};

struct Files<F>(F);

impl<F: Fn(&str) -> Option<String>> Folder for Files<F> {
    fn text(&mut self, path: &str) -> Option<String> {
        self.0(path)
    }

    fn bytes(&mut self, path: &str) -> Option<Vec<u8>> {
        self.0(path).map(String::into_bytes)
    }
}

fn open_with(main: &str, files: impl Fn(&str) -> Option<String>) -> Imported {
    let mut imported = import(Scene::new("main.glsl", main), &mut Files(files));
    imported.scene.check().unwrap();
    assert_eq!(imported.scene.main_file().text, main);
    imported
}

fn open(main: &str, files: &[(&str, &str)]) -> Imported {
    open_with(main, |path| files.iter().find(|file| file.0 == path).map(|file| file.1.into()))
}

#[test]
fn a_shader_without_such_lines_is_left_alone() {
    let text = "// #iChannel0 \"self\"\n/* é\n#iChannel1 \"self\"\n*/ #include \"it's\n#iChannels \"self\" /* open";
    assert_eq!(open(text, &[]).scene, Scene::new("main.glsl", text));
}

#[test]
fn an_image_is_bound_with_its_settings() {
    let main = "#iChannel0::WrapMode \"Mirror\"\r\n  #iChannel0 \"file://./art/a.PNG\" // art\r\n#iChannel0::MinFilter 'LinearMipMapLinear'";
    let Imported { scene, warnings } = open(main, &[("art/a.PNG", "bytes")]);
    let source = TextureSource::Image(Image::new("a.PNG", b"bytes".into()));
    assert_eq!(
        scene.passes[0].textures["iChannel0"],
        Texture { source, filter: Filter::Mipmap, wrap: Wrap::Mirror, flipped: false }
    );
    assert!(warnings.is_empty());
}

#[test]
fn shaders_become_buffers_that_run_before_their_readers() {
    let files = [
        ("a/blur.glsl", "#iChannel0 \"file://../b/blur.glsl\"\n#iChannel1 \"self\""),
        ("b/blur.glsl", "#iChannel0 \"file://../a/blur.glsl\""),
    ];
    let scene = open("#iChannel2 \"file://a/blur.glsl\"", &files).scene;
    let passes: Vec<_> =
        scene.passes.iter().map(|pass| (&*pass.name, pass.kind, Vec::from_iter(pass.reads()))).collect();
    let expected = [
        ("blur 2", PassKind::Buffer, vec![("iChannel0", "blur")]),
        ("blur", PassKind::Buffer, vec![("iChannel0", "blur 2"), ("iChannel1", "blur")]),
        ("Image", PassKind::Image, vec![("iChannel2", "blur")]),
    ];
    assert_eq!(passes, expected);
}

#[test]
fn a_shader_that_reads_itself_is_a_buffer_and_is_still_the_picture() {
    let scene = open("#iChannel0 \"self\"\n#iChannel1 \"file://a.glsl\"", &[("a.glsl", "")]).scene;
    let shown = &scene.passes[scene.final_pass()];
    assert_eq!((shown.kind, shown.reads().next()), (PassKind::Buffer, Some(("iChannel0", "Image"))));
}

#[test]
fn what_is_not_at_hand_is_named() {
    let main = "#iChannel0 \"https://example.org/a.png\"\n#iChannel1 \"file://b.glsl\"\n#iChannel2 \"file://c.mp3\"";
    let Imported { scene, warnings } = open(main, &[]);
    assert_eq!(
        warnings[0],
        "iChannel0 of main.glsl has a stand-in, because \"https://example.org/a.png\" is not fetched"
    );
    assert_eq!(warnings[1], "iChannel1 of main.glsl has a stand-in, because \"file://b.glsl\" was not found");
    assert_eq!((scene.live_sources(), warnings.len()), (vec![Live::Music], 3));
}

#[test]
fn an_endless_chain_of_shaders_stops() {
    let line = "#iChannel0 \"file://in/a.glsl\"";
    let Imported { scene, warnings } = open_with(line, |_| Some(line.into()));
    assert_eq!((scene.passes.len(), warnings.len()), (MAX_PASSES, 1));
}
