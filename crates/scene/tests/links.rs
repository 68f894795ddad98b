use proptest::collection::{btree_map, vec};
use proptest::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
use proptest::option::of as maybe;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::collections::BTreeSet;
use triptych_scene::link::MAX_BYTES;
use triptych_scene::*;

fn number() -> impl Strategy<Value = f64> {
    POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO
}

fn value() -> impl Strategy<Value = Number> {
    prop_oneof![
        number().prop_map(Number::from),
        any::<i64>().prop_map(Number::from),
        any::<u64>().prop_map(Number::from)
    ]
}

fn text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..40).prop_map(String::from_iter)
}

prop_compose! {
    fn options()(
        dialect in maybe(select(Dialect::ALL)),
        target in maybe((0..=4u8, 0..=6u8).prop_map(|(vulkan, spirv)| Target { vulkan, spirv })),
        (relaxed, entry_point, defines) in (any::<bool>(), maybe(text()), vec(text(), 0..3)),
        (debug_info, flags) in (maybe(select(triptych_scene::DebugInfo::ALL)), text()),
    ) -> Options {
        Options { dialect, target, relaxed, entry_point, defines, debug_info, flags }
    }
}

prop_compose! {
    /// With the file that will be its shader.
    fn pass()(
        (name, kind, stage, options) in (text(), select(PassKind::ALL), maybe(select(Stage::ALL)), options()),
        textures in btree_map(text(), texture(), 0..3),
        (kernel, draw) in (kernel(), draw()),
        (file_name, text, module) in (text(), text(), maybe(vec(any::<u8>(), 0..64).prop_map(Bytes::from))),
    ) -> (Pass, File) {
        let pass = Pass { name, kind, shaders: vec![Shader { file: 0, stage }], options, textures, kernel, draw };
        (pass, File { name: file_name, role: Role::Shader, text, module })
    }
}

fn mesh() -> impl Strategy<Value = Mesh> {
    prop_oneof![
        select(Solid::ALL).prop_map(Mesh::Solid),
        any::<u32>().prop_map(Mesh::Vertices),
        (text(), vec(any::<u8>(), 24)).prop_map(|(name, file)| Mesh::File(Image::new(name, file))),
    ]
}

prop_compose! {
    fn draw()(
        (mesh, primitive) in (maybe(mesh()), maybe(select(Primitive::ALL))),
        (instances, wireframe) in any::<(Option<u32>, bool)>(),
        attributes in btree_map(text(), select(Attribute::ALL), 0..3),
        (depth, cull, blend) in (select(Depth::ALL), select(Cull::ALL), select(Blend::ALL)),
    ) -> Draw {
        Draw { mesh, instances, primitive, attributes, depth, cull, blend, wireframe }
    }
}

prop_compose! {
    fn data()(
        (fill, seed, length) in (select(Fill::ALL), any::<u32>(), any::<Option<u32>>()),
        file in maybe((text(), vec(any::<u8>(), 24))),
    ) -> Data {
        Data { fill, seed, length, file: file.map(|(name, file)| Image::new(name, file)) }
    }
}

prop_compose! {
    fn kernel()(
        (groups, subgroup_size, keeps_state) in any::<(Option<[u32; 3]>, Option<u32>, bool)>(),
        data in btree_map(text(), data(), 0..2),
    ) -> Kernel {
        Kernel { groups, subgroup_size, keeps_state, data }
    }
}

prop_compose! {
    fn texture()(
        generated in select(Vec::from_iter(TextureSource::GENERATED.into_iter().map(|row| row.1).chain(TextureSource::media()))),
        image in maybe((text(), vec(any::<u8>(), 24))),
        filter in select(vec![Filter::Nearest, Filter::Linear, Filter::Mipmap]),
        wrap in select(vec![Wrap::Repeat, Wrap::Clamp, Wrap::Mirror]),
        flipped in any::<bool>(),
    ) -> Texture {
        let image = image.map(|(name, file)| TextureSource::Image(Image::new(name, file)));
        Texture { source: image.unwrap_or(generated), filter, wrap, flipped }
    }
}

prop_compose! {
    fn moment()(
        (time, delta, frame) in (number(), number(), any::<u32>()),
        date in maybe([number(), number(), number(), number()]),
        (hover, drag, click) in (maybe([number(), number()]), maybe([number(), number()]), maybe([number(), number()])),
        (down, pressed) in any::<(bool, bool)>(),
        orbit in [number(), number(), number()].prop_map(|[yaw, pitch, zoom]| Orbit { yaw, pitch, zoom }),
    ) -> Moment {
        Moment { time, delta, frame, date, pointer: Pointer { hover, drag, click, down, pressed, orbit } }
    }
}

prop_compose! {
    fn view()(
        size in maybe([1..=MAX_SIZE, 1..=MAX_SIZE]),
        moment in moment(),
        keys in any::<[BTreeSet<u8>; 3]>().prop_map(|[down, pressed, toggled]| Keys { down, pressed, toggled }),
        (paused, alpha, drawn_id, pixel, step) in any::<(bool, bool, Option<u32>, Option<[u32; 2]>, Option<u32>)>(),
        (output, tab, range) in (maybe(text()), maybe(text()), maybe([number(), number()])),
        (file, vertex, invocation) in (0..2u32, any::<Option<[u32; 2]>>(), any::<Option<[u32; 3]>>()),
        highlights in vec((0..2u32, any::<[u32; 2]>()).prop_map(|(file, [first, last])| Lines { file, first, last }), 0..3),
    ) -> View {
        View { size, moment, keys, paused, alpha, pass: None, output, drawn_id, range, pixel, vertex, invocation, step, highlights, file, tab }
    }
}

prop_compose! {
    fn unpinned()(
        passes in vec(pass(), 1..4),
        (role, name, source) in (select(vec![Role::Common, Role::Include]), text(), text()),
        values in btree_map(text(), vec(value(), 0..5), 0..4),
        view in view(),
        credit in (text(), text(), text()).prop_map(|(title, author, address)| Credit { title, author, address }),
    ) -> Scene {
        let files = vec![File::new(role, name, source)];
        let mut scene = Scene { files, values, view, credit, release: RELEASE.into(), ..Scene::default() };
        for (mut pass, file) in passes {
            pass.shaders[0].file = scene.add_file(file);
            pass.name.insert_str(0, &scene.passes.len().to_string());
            if pass.kind.output().is_some() {
                pass.bind("feedback", TextureSource::Pass(pass.name.clone()));
                scene.view.pass = Some(pass.name.clone());
            }
            scene.passes.push(pass);
        }
        scene
    }
}

fn scene() -> impl Strategy<Value = Scene> {
    (unpinned(), maybe(unpinned())).prop_map(|(scene, pinned)| Scene { pinned: pinned.map(Box::new), ..scene })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn scenes_survive_links_and_files(scene in scene()) {
        let url = link::url("https://example.org/play/?x#old", &scene).unwrap();
        let digits = url.strip_prefix("https://example.org/play/?x#v2.").unwrap();
        prop_assert!(digits.bytes().all(|digit| digit.is_ascii_alphanumeric()));
        prop_assert_eq!(&link::open(&url).unwrap(), &scene);
        prop_assert_eq!(Scene::from_json(scene.to_json().as_bytes()).unwrap(), scene);
    }

    #[test]
    fn scenes_survive_a_format_without_names_but_for_the_files_of_images(mut scene in scene()) {
        let bytes = postcard::to_allocvec(&scene).unwrap();
        scene.for_each_image(&mut |image| image.file = None);
        prop_assert_eq!(postcard::from_bytes(&bytes), Ok(scene));
    }

    #[test]
    fn a_cut_link_says_so(scene in unpinned(), at in any::<Index>()) {
        let link = link::fragment(&scene);
        let kept = 3 + at.index(link.len() - 3);
        let missing = (kept >= 14).then_some((link.len() - kept) as u64);
        prop_assert_eq!(link::open(&link[..kept]), Err(OpenError::Truncated { missing }));
    }

    #[test]
    fn a_changed_link_says_so(scene in unpinned(), at in any::<Index>(), digit in proptest::char::range('0', 'z')) {
        let mut link = link::fragment(&scene);
        let at = 14 + at.index(link.len() - 15);
        prop_assume!(!link[at..].starts_with(digit));
        link.replace_range(at..=at, &digit.to_string());
        let opened = link::open(&link);
        prop_assert!(matches!(opened, Err(OpenError::Damaged(_))), "{:?}", opened);
    }

    #[test]
    fn numbers_are_read_as_they_are_written(number in value()) {
        prop_assert_eq!(Number::parse(&number.to_string(), |word| word.parse().ok()), Ok(number));
    }
}

#[test]
fn a_link_survives_wrapping_and_the_punctuation_after_it() {
    let link = link::fragment(&Scene::new("a.frag", "void main() {}"));
    let mailed = format!("#{}\r\n  {}%20{}).", &link[..20], &link[20..40], &link[40..]);
    assert_eq!(link::open(&mailed).unwrap().main_file().text, "void main() {}");
}

#[test]
fn a_link_of_over_70_000_characters_opens() {
    let text: String = (0..20_000u32).map(|n| format!("{}.,", n.wrapping_mul(2_654_435_761))).collect();
    let link = link::fragment(&Scene::new("a.frag", &text));
    assert!(link.len() > 70_000);
    assert_eq!(link::open(&link).unwrap().main_file().text, text);
}

#[test]
fn each_kind_of_bad_link_is_named() {
    assert_eq!(link::open("https://example.org/#heading"), Err(OpenError::NotAScene));
    assert_eq!(link::open("#v3.anything"), Err(OpenError::TooNew { format: 3 }));
    let huge = Scene::new("", " ".repeat(MAX_BYTES));
    assert_eq!(link::url("", &huge), Err(OpenError::Oversized));
    assert_eq!(link::open(&link::fragment(&huge)), Err(OpenError::Oversized));
}

#[test]
fn each_kind_of_bad_file_is_named() {
    let open = |json: &str| Scene::from_json(json.as_bytes()).unwrap_err().to_string();
    assert!(open("void main() {}").contains("not a Triptych"));
    assert!(open(r#"{"triptych":3,"scene":"anything"}"#).contains("newer release"));
    assert!(open(r#"{"triptych":2,"needs":["passes"],"scene":{}}"#).contains("newer release: it needs passes"));
    assert!(open(r#"{"triptych":1,"scene":{"program":"#).contains("damaged"));
    assert!(open(r#"{"triptych":1,"scene":{"view":{"size":[0,9]}}}"#).contains("pixels a side"));
    let image = r#"{"source":{"image":{"name":"","width":9,"height":9,"data":""}}}"#;
    assert!(open(&format!(r#"{{"triptych":1,"scene":{{"inputs":{{"textures":{{"t":{image}}}}}}}}}"#)).contains("`t`"));
}

#[test]
fn a_scene_whose_frames_are_not_defined_is_refused_with_the_cause() {
    let cases = [
        (r#""files":[{}]"#, "it has 0 passes"),
        (r#""files":[{}],"passes":[{"name":"A"}]"#, "the pass `A` has no shader"),
        (r#""files":[{}],"passes":[{"name":"A","shaders":[{"file":1}]}]"#, "the pass `A` names file 1"),
        (r#""files":[{"role":"common"}],"passes":[{"name":"A","shaders":[{}]}]"#, "the pass `A` names file 0"),
        (r#""files":[{}],"passes":[{"name":"A","shaders":[{}]},{"name":"A","shaders":[{}]}]"#, "two of its passes"),
        (r#""files":[{"role":"common"},{"role":"common"}]"#, "more than one of its files is Common"),
        (r#""files":[{"name":"m","role":"include","module":""}]"#, "`m` is a module"),
        (r#""passes":[{"shaders":[{"stage":"pixel"}]}]"#, "`pixel`"),
        (r#""passes":[{"options":{"target":"vulkan1.9"}}]"#, "`vulkan1.9` is not a target"),
        (
            r#""files":[{}],"passes":[{"name":"A","shaders":[{}],"textures":{"t":{"source":{"pass":"B"}}}}]"#,
            "`t` of `A` shows `B`, and there is no such pass",
        ),
        (
            r#""files":[{}],"passes":[{"name":"A","shaders":[{}],"textures":{"t":{"source":{"pass":"A"}}}}]"#,
            "whose output cannot be read",
        ),
    ];
    for (fields, cause) in cases {
        let json = format!(r#"{{"triptych":2,"scene":{{{fields}}}}}"#);
        let message = Scene::from_json(json.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_view_of_what_is_not_there_is_mended() {
    let json = br#"{"triptych":2,"scene":{"files":[{},{}],"passes":[{"shaders":[{}]}],
        "view":{"file":9,"pass":"Gone","drawn_id":4,"highlights":[{"file":2}]}}}"#;
    let scene = Scene::from_json(json).unwrap();
    assert_eq!((scene.view, scene.files[1].role), (View { file: 1, ..View::default() }, Role::Include));
}

#[test]
fn fields_of_a_later_release_are_passed_over() {
    let scene = Scene::from_json(br#"{"triptych":1,"scene":{"view":{"paused":true,"zoom":2},"notes":[]}}"#).unwrap();
    assert!(scene.view.paused);
    assert_eq!(scene.files.len(), 1);
}

#[test]
fn integers_of_64_bits_keep_every_digit() {
    let numbers =
        parse_numbers("18446744073709551615, -9223372036854775807,0xFFFFFFFFFFFFFFFE,9007199254740993", |_| None);
    let integers: Vec<_> = numbers.unwrap().into_iter().map(|number| number.to_integer().unwrap()).collect();
    assert_eq!(integers, [(1 << 64) - 1, 1 - (1 << 63), (1 << 64) - 2, (1 << 53) + 1]);
}

/// A scene with a file of `length` bytes that do not compress, in two textures and in both of its pin's.
fn with_image(length: usize) -> Scene {
    let ids = (0u32..).map(|n| u128::from_str_radix(&ImageId::of(&n.to_le_bytes()).0, 16).unwrap());
    let image = Image::new("photo.jpg", ids.flat_map(u128::to_le_bytes).take(length).collect());
    let texture = Texture { source: TextureSource::Image(image), ..Texture::default() };
    let mut scene = Scene { release: RELEASE.into(), ..Scene::new("a.frag", "") };
    scene.passes[0].textures = [("a".into(), texture.clone()), ("b".into(), texture)].into();
    scene.pin();
    scene
}

#[test]
fn an_image_is_stored_once_and_held_once() {
    let json = with_image(30_000).to_json();
    assert!((40_000..41_000).contains(&json.len()), "{}", json.len());
    let scene = Scene::from_json(json.as_bytes()).unwrap();
    let addresses: Vec<_> = scene.images().map(|image| image.file.as_ref().unwrap().as_ptr()).collect();
    assert_eq!(addresses, [addresses[0]; 4]);
}

#[test]
fn a_link_names_the_images_that_it_leaves_out() {
    let through_link = |scene: &Scene| link::open(&link::url_for_browsers("", scene).unwrap()).unwrap();
    let fitting = with_image(40_000);
    assert_eq!(through_link(&fitting), fitting);
    assert_eq!(through_link(&fitting.without_large_images()).left_out(), ["photo.jpg"]);
    assert_eq!(through_link(&with_image(800_000)).left_out(), ["photo.jpg"]);
}

#[test]
fn an_id_is_that_of_the_file_whatever_the_scene_says() {
    let json = r#"{"triptych":2,"scene":{"files":[{}],
        "passes":[{"shaders":[{}],"textures":{"t":{"source":{"image":{"name":"","id":"k"}}}}}]},
        "images":{"k":"YWJj"}}"#;
    let scene = Scene::from_json(json.as_bytes()).unwrap();
    assert_eq!(scene.images().next().unwrap().id.0, "ba7816bf8f01cfea414140de5dae2223");
}
