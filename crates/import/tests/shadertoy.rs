use serde_json::{Value, json};
use triptych_import::Imported;
use triptych_import::shadertoy::{Error, import};
use triptych_scene::{Credit, Filter, Live, PassKind, Scene, Stock, Texture, TextureSource, Wrap};

fn input(channel: u32, kind: &str, id: u32, src: &str, sampler: [&str; 3]) -> Value {
    let [filter, wrap, vflip] = sampler;
    json!({ "channel": channel, "ctype": kind, "id": id, "src": src, "sampler": { "filter": filter, "wrap": wrap, "vflip": vflip } })
}

fn pass(kind: &str, name: &str, output: u32, inputs: &[Value]) -> Value {
    json!({ "type": kind, "name": name, "code": format!("// {name}"), "outputs": [{ "id": output }], "inputs": inputs })
}

fn program(passes: &[Value]) -> Value {
    json!({ "info": { "id": "0aB1cD", "name": "Tide <b>", "username": "someone" }, "renderpass": passes })
}

fn open(passes: &[Value]) -> Imported {
    let mut imported = import(&json!({ "Shader": program(passes) }).to_string()).unwrap();
    imported.scene.check().unwrap();
    imported
}

fn texture(input: Value) -> Texture {
    open(&[pass("image", "Image", 37, &[input])]).scene.passes[0].textures["iChannel0"].clone()
}

const PLAIN: [&str; 3] = ["linear", "clamp", "true"];

#[test]
fn passes_run_in_shadertoys_order_and_are_named_by_their_outputs() {
    let cube = input(3, "cubemap", 41, "/media/a//media/previz/cubemap00.png", PLAIN);
    let Imported { scene, warnings } = open(&[
        pass("buffer", "none", 259, &[input(1, "buffer", 259, "", PLAIN)]),
        pass("sound", "Sound", 38, &[]),
        pass("common", "Common", 0, &[]),
        pass("image", "", 37, &[input(0, "buffer", 257, "", PLAIN), cube]),
        pass("cubemap", "Cube A", 257, &[]),
        pass("buffer", "Buf A", 257, &[]),
    ]);
    let passes: Vec<_> = scene.passes.iter().map(|pass| (pass.name.as_str(), pass.kind)).collect();
    use PassKind::*;
    assert_eq!(
        passes,
        [("Buffer A", Buffer), ("Buffer C", Buffer), ("Cube A", Cube), ("Sound", Sound), ("Image", Image)]
    );
    assert_eq!(Vec::from_iter(scene.passes[4].reads()), [("iChannel0", "Buffer A"), ("iChannel3", "Cube A")]);
    assert_eq!(Vec::from_iter(scene.passes[1].reads()), [("iChannel1", "Buffer C")]);
    assert_eq!(scene.passes[4].textures["iChannel1"].source, TextureSource::Nothing);
    assert!(!scene.passes[4].textures.values().any(|texture| texture.flipped));
    assert_eq!(scene.program(1).main().text, "// none");
    assert_eq!(scene.program(1).common().unwrap().text, "// Common");
    assert_eq!(scene.pass_of_file(scene.view.file), Some(4));
    assert!(warnings.is_empty());
}

#[test]
fn every_wrapping_gives_the_same_scene_with_its_credit() {
    let bare = program(&[pass("image", "Image", 37, &[])]);
    let expected = import(&bare.to_string()).unwrap().scene;
    let address = "https://www.shadertoy.com/view/0aB1cD".into();
    assert_eq!(expected.credit, Credit { title: "Tide <b>".into(), author: "someone".into(), address });
    for wrapped in [json!({ "Shader": bare }), json!([bare]), json!({ "userName": "triptych", "shaders": [bare] })] {
        let text = format!("\u{FEFF}\r\n{wrapped:#}");
        assert!(Scene::is_foreign_json(&text));
        assert_eq!(import(&text).unwrap().scene, expected);
    }
    assert!(!Scene::is_foreign_json(&expected.to_json()));
    assert!(!Scene::is_foreign_json("[[maximally_reconverges]] void main() {}"));
    let warnings = import(&json!([bare, bare]).to_string()).unwrap().warnings;
    assert_eq!(warnings, ["The file holds 2 programs, and only the first was opened"]);
}

#[test]
fn the_export_has_other_field_names_and_ids() {
    let inputs = json!([
        { "channel": 0, "type": "buffer", "id": "XsXGR8", "filepath": "/media/previz/buffer01.png" },
        { "channel": "1", "type": "texture", "id": "4dXGzr", "filepath": "/media/a/08b42b43ae9d.png", "sampler": { "vflip": true } },
    ]);
    let Imported { scene, warnings } = open(&[
        json!({ "type": "image", "code": "", "name": null, "inputs": inputs }),
        json!({ "type": "buffer", "code": "", "outputs": [{ "id": "XsXGR8" }] }),
    ]);
    assert_eq!(Vec::from_iter(scene.passes[1].reads()), [("iChannel0", "Buffer B")]);
    let font = Texture { source: TextureSource::Stock(Stock::Font), ..Texture::default() };
    assert_eq!((&scene.passes[1].textures["iChannel1"], warnings.len()), (&font, 0));
}

#[test]
fn a_channel_keeps_its_sampler() {
    let noise = texture(input(0, "texture", 30, "/presets/tex16.png", ["nearest", "clamp", "false"]));
    let source = TextureSource::Stock(Stock::RgbaNoiseMedium);
    assert_eq!(noise, Texture { source, filter: Filter::Nearest, wrap: Wrap::Clamp, flipped: true });
    let cube = |vflip| texture(input(0, "cubemap", 26, "/media/a/94284d43be.png", ["mipmap", "clamp", vflip]));
    assert_eq!([cube("false").flipped, cube("true").flipped], [false, true]);
    use Live::*;
    let kinds =
        [("keyboard", Keyboard), ("musicstream", Music), ("mic", Microphone), ("video", Video), ("webcam", Camera)];
    for (kind, live) in kinds {
        assert_eq!(texture(input(0, kind, 0, "https://example.org/", PLAIN)).source, TextureSource::Live(live));
    }
}

#[test]
fn a_channel_that_cannot_be_shown_is_named() {
    let inputs = [
        input(0, "buffer", 260, "", PLAIN),
        input(1, "cubemap", 41, "", PLAIN),
        input(2, "texture", 30, "https://example.org/a.png", PLAIN),
        input(7, "keyboard", 33, "", PLAIN),
    ];
    let expected = [
        "iChannel0 of Image shows Buffer D, and there is no such pass, so it is black",
        "iChannel1 of Image shows Cube A, and there is no such pass, so it is black",
        "iChannel2 of Image shows \"https://example.org/a.png\", which is not fetched, so a placeholder stands in",
        "iChannel7 of Image is not one of Shadertoy's four channels, and was left out",
    ];
    assert_eq!(open(&[pass("image", "Image", 37, &inputs)]).warnings, expected);
}

#[test]
fn bad_json_is_refused_with_its_reason() {
    let reason = |json: &str| import(json).unwrap_err().to_string();
    let image = pass("image", "Image", 37, &[]);
    let whole = program(std::slice::from_ref(&image)).to_string();
    for length in 1..whole.len() {
        assert_eq!(import(&whole[..length]).unwrap_err(), Error::CutShort);
    }
    assert_eq!(reason("{\n  \"Shader\" 1}"), "its JSON is damaged: expected `:` at line 2 column 12");
    assert!(reason(r#"{"renderpass": [{"type": "image"}]}"#).contains("missing field `code`"));
    assert_eq!(
        reason(r#"{"Error": "Shader not found"}"#),
        "it holds no program, only Shadertoy's error \"Shader not found\""
    );
    assert_eq!(reason(r#"{"name": "a package"}"#), "it is JSON, but neither a scene file nor a Shadertoy program");
    assert_eq!(reason(&program(&[]).to_string()), "its program has no pass");
    assert_eq!(reason(&program(&[image.clone(), image]).to_string()), "it has more than one Image");
    assert_eq!(reason(&program(&[pass("mesh", "", 0, &[])]).to_string()), "it has a pass of the unknown type \"mesh\"");
}

#[test]
fn a_programs_own_uniforms_are_zero_and_its_own_samplers_show_the_first_channel() {
    let mut common = pass("common", "Common", 0, &[]);
    common["code"] = "uniform highp sampler2D fake; // uniform float gone;\nuniform sampler2D iChannel1;".into();
    let mut image = pass("image", "Image", 37, &[input(0, "keyboard", 33, "", PLAIN)]);
    image["code"] =
        "#ifdef ELSEWHERE\nuniform float iTime;\n#endif\nuniform vec2 mouse, trail[LENGTH];\nfloat time;".into();
    let scene = open(&[common, image]).scene;
    let textures = &scene.passes[0].textures;
    assert_eq!((textures.len(), &textures["fake"]), (5, &textures["iChannel0"]));
    assert_eq!(textures["iChannel1"].source, TextureSource::Nothing);
    assert_eq!(Vec::from_iter(scene.values.keys()), ["mouse", "trail"]);
    assert!(scene.values.values().all(|numbers| *numbers == [0.0]));
}
