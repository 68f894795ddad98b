//! What users have stored. The files in `frozen/` are never edited or made again; a new format adds its own.

use triptych_scene::*;

const TWO_TEXELS: [u8; 8] = [255, 0, 0, 255, 0, 128, 255, 64];

fn rgba_of(image: &Image) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(&image.file.as_ref().unwrap()[..])).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgba).unwrap();
    rgba
}

/// Every field of format 1, away from its default.
fn everything() -> Scene {
    let image = Image::from_rgba("two.png", 2, &TWO_TEXELS).unwrap();
    let mut textures: Vec<_> = TextureSource::GENERATED[..9]
        .iter()
        .map(|(name, source)| (name.to_string(), Texture { source: source.clone(), ..Texture::default() }))
        .collect();
    textures.extend([
        (
            "own".into(),
            Texture {
                source: TextureSource::Image(image),
                filter: Filter::Nearest,
                wrap: Wrap::Mirror,
                flipped: false,
            },
        ),
        (
            "edge".into(),
            Texture { source: TextureSource::Auto, filter: Filter::Linear, wrap: Wrap::Clamp, flipped: false },
        ),
    ]);
    let pointer = Pointer {
        hover: Some([1.0, 2.0]),
        drag: Some([3.0, 4.0]),
        click: Some([5.0, 6.0]),
        down: true,
        pressed: true,
        orbit: Orbit::default(),
    };
    Scene {
        files: vec![
            File::new(Role::Shader, "a.frag", "// π <b>\r\n#include \"b.glsl\"\n"),
            File::new(Role::Common, COMMON, "int n;"),
            File::new(Role::Include, "b.glsl", ""),
        ],
        passes: vec![Pass {
            name: "Image".into(),
            kind: PassKind::Image,
            shaders: vec![Shader { file: 0, stage: Some(Stage::Fragment) }],
            options: Options {
                dialect: Some(Dialect::Vulkan),
                target: Some(Target { vulkan: 1, spirv: 4 }),
                relaxed: true,
                entry_point: Some("start".into()),
                defines: vec!["FAST".into(), "N=3".into()],
                ..Options::default()
            },
            textures: textures.into_iter().collect(),
            kernel: Default::default(),
            draw: Default::default(),
        }],
        values: [("lights[1].color".into(), [0.1, -2.0, 3e20].map(Number::from).into())].into(),
        credit: Credit::default(),
        view: View {
            size: Some([64, 48]),
            moment: Moment { time: 1.5, delta: 0.02, frame: 75, date: Some([2026.0, 11.0, 25.0, 60.0]), pointer },
            keys: Keys::default(),
            paused: true,
            alpha: true,
            pass: None,
            output: Some("albedo".into()),
            drawn_id: Some(17),
            range: Some([-1.0, 4.0]),
            pixel: Some([10, 20]),
            vertex: None,
            invocation: None,
            step: Some(7),
            highlights: vec![Lines { file: 1, first: 2, last: 3 }],
            file: 2,
            tab: Some("wgsl".into()),
        },
        pinned: Some(Box::new(Scene::from_module("b.spv", vec![3, 2, 35, 7]))),
        release: "0.1.0".into(),
    }
}

#[test]
fn format_1_opens_whole() {
    assert_eq!(link::open(include_str!("frozen/1-everything.link")), Ok(everything()));
    assert_eq!(Scene::from_json(include_bytes!("frozen/1-everything.json")), Ok(everything()));
    assert_eq!(everything().images().map(rgba_of).collect::<Vec<_>>(), [TWO_TEXELS]);
}

#[test]
fn a_large_image_of_format_1_and_its_copies_in_a_pin_become_one_file() {
    let scene = Scene::from_json(include_bytes!("frozen/1-pinned-image.json")).unwrap();
    assert_eq!(link::open(include_str!("frozen/1-pinned-image.link")).as_ref(), Ok(&scene));
    assert_eq!(scene.values["count"], [1.7, -1.0, 1e19]);
    assert_eq!(scene.passes[0].textures["iChannel1"].filter, Filter::Nearest);
    let images: Vec<_> = scene.images().collect();
    assert_eq!((images[0].name.as_str(), &images[..]), ("photo.jpg", &[images[0]; 4][..]));
    let texel = |at: u32| [(at % 2048 / 8) as u8, (at / 2048 / 8) as u8, 50, if at < 2048 { 0 } else { 255 }];
    assert!(rgba_of(images[0]).into_iter().eq((0..2048 * 2048).flat_map(texel)));
}

#[test]
fn format_2_opens_whole() {
    let mut expected = everything();
    let own = Image::new("own.gif", b"GIF89a".into());
    expected.passes[0].textures.get_mut("own").unwrap().source = TextureSource::Image(own.clone());
    let left_out = Image { name: "large.jpg".into(), id: ImageId("0123".into()), file: None };
    let textures = [("same", own), ("absent", left_out)]
        .map(|(path, image)| (path.into(), Texture { source: TextureSource::Image(image), ..Texture::default() }));
    expected.pinned.as_mut().unwrap().passes[0].textures = textures.into();
    expected.values.insert("wide".into(), vec![u64::MAX.into(), (i64::MIN + 1).into()]);
    let others = [("Buffer A", PassKind::Buffer), ("Cube A", PassKind::Cube), ("Sound", PassKind::Sound)];
    for (index, (name, kind)) in (0..).zip(others) {
        expected.files.push(File::new(Role::Shader, format!("{name}.glsl"), format!("// {kind}")));
        expected.passes.insert(index as usize, Pass::new(name, kind, 3 + index));
    }
    expected.passes[0].textures = [
        ("iChannel0".into(), Texture { source: TextureSource::Pass("Cube A".into()), ..Texture::default() }),
        ("iChannel1".into(), Texture { source: TextureSource::Nothing, flipped: true, ..Texture::default() }),
    ]
    .into();
    expected.view.pass = Some("Buffer A".into());
    expected.credit = Credit { title: "Title".into(), author: "Author".into(), address: "https://example.org/".into() };
    assert_eq!(Scene::from_json(include_bytes!("frozen/2-everything.json")).as_ref(), Ok(&expected));
    assert_eq!(link::open(include_str!("frozen/2-everything.link")), Ok(expected));
}

#[test]
fn a_draft_of_format_1_opens_whole() {
    let draft = Draft(include_str!("frozen/1-everything.draft").into());
    assert_eq!((draft.saved(), draft.open()), (1_798_200_000_000, Ok(everything())));
}

#[test]
fn format_1_keeps_its_defaults() {
    let scene = link::open(include_str!("frozen/1-plain.link")).unwrap();
    assert_eq!(scene, Scene { release: "0.1.0".into(), ..Scene::new("shader", "void main() {}\n") });
    assert!(!scene.view.paused && !scene.view.alpha && scene.view.size.is_none());
    assert_eq!(
        Texture::default(),
        Texture { source: TextureSource::Auto, filter: Filter::Mipmap, wrap: Wrap::Repeat, flipped: false }
    );
}

#[test]
fn whatever_format_1_opened_still_opens() {
    let open = |scene: &str| Scene::from_json(format!(r#"{{"triptych":1,"scene":{scene}}}"#).as_bytes()).unwrap();
    assert_eq!(open(r#"{"view":{"file":7,"highlights":[{"file":3}]}}"#), Scene::new("", ""));
    assert_eq!(open(r#"{"program":{"options":{"dialect":"auto","stage":"pixel"}}}"#), Scene::new("", ""));
    let files = open(r#"{"program":{"files":[{"name":"Common"},{"name":"Common"},{"name":"Common"}]}}"#).files;
    assert!(files.iter().map(|file| file.role).eq([Role::Shader, Role::Common, Role::Include]));
}
