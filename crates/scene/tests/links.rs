use proptest::collection::{btree_map, vec};
use proptest::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
use proptest::option::of as maybe;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use triptych_scene::*;

fn number() -> impl Strategy<Value = f64> {
    POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO
}

fn text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..40).prop_map(String::from_iter)
}

prop_compose! {
    fn program()(
        files in vec((text(), text()).prop_map(|(name, text)| File { name, text }), 1..4),
        module in maybe(vec(any::<u8>(), 0..64).prop_map(Bytes::from)),
        (stage, dialect, target, entry_point) in (maybe(text()), maybe(text()), maybe(text()), maybe(text())),
        relaxed in any::<bool>(),
        defines in vec(text(), 0..3),
    ) -> Program {
        Program { files, module, options: Options { stage, dialect, target, relaxed, entry_point, defines } }
    }
}

prop_compose! {
    fn texture()(
        generated in select(TextureSource::GENERATED.to_vec()),
        image in maybe((text(), vec(any::<u8>(), 24))),
        filter in select(vec![Filter::Nearest, Filter::Linear, Filter::Mipmap]),
        wrap in select(vec![Wrap::Repeat, Wrap::Clamp, Wrap::Mirror]),
    ) -> Texture {
        let image = image.map(|(name, rgba)| TextureSource::Image(Image::new(name, 3, 2, rgba).unwrap()));
        Texture { source: image.unwrap_or(generated.1), filter, wrap }
    }
}

prop_compose! {
    fn moment()(
        (time, delta, frame) in (number(), number(), any::<u32>()),
        date in maybe([number(), number(), number(), number()]),
        (hover, drag, click) in (maybe([number(), number()]), maybe([number(), number()]), maybe([number(), number()])),
        (down, pressed) in any::<(bool, bool)>(),
    ) -> Moment {
        Moment { time, delta, frame, date, pointer: Pointer { hover, drag, click, down, pressed } }
    }
}

prop_compose! {
    fn view()(
        size in maybe([1..=MAX_SIZE, 1..=MAX_SIZE]),
        moment in moment(),
        (paused, alpha, drawn_id, pixel, step, file) in any::<(bool, bool, Option<u32>, Option<[u32; 2]>, Option<u32>, u32)>(),
        (output, tab, range) in (maybe(text()), maybe(text()), maybe([number(), number()])),
        highlights in vec(any::<[u32; 3]>().prop_map(|[file, first, last]| Lines { file, first, last }), 0..3),
    ) -> View {
        View { size, moment, paused, alpha, output, drawn_id, range, pixel, step, highlights, file, tab }
    }
}

prop_compose! {
    fn unpinned()(
        program in program(),
        values in btree_map(text(), vec(number(), 0..5), 0..4),
        textures in btree_map(text(), texture(), 0..3),
        view in view(),
    ) -> Scene {
        let inputs = Inputs { values, textures, ..Inputs::default() };
        Scene { program, inputs, view, pinned: None, release: RELEASE.into() }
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
        let digits = url.strip_prefix("https://example.org/play/?x#v1.").unwrap();
        prop_assert!(digits.bytes().all(|digit| digit.is_ascii_alphanumeric()));
        prop_assert_eq!(&link::open(&url).unwrap(), &scene);
        prop_assert_eq!(Scene::from_json(scene.to_json().as_bytes()).unwrap(), scene);
    }

    #[test]
    fn scenes_survive_a_format_without_names(scene in scene()) {
        prop_assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&scene).unwrap()), Ok(scene));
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
    fn images_keep_their_texels(rgba in vec(any::<u8>(), 48)) {
        prop_assert_eq!(Image::new("", 4, 3, rgba.clone()).unwrap().rgba(), Some(rgba));
    }
}

#[test]
fn a_link_survives_wrapping_and_the_punctuation_after_it() {
    let link = link::fragment(&Scene::new("a.frag", "void main() {}"));
    let mailed = format!("#{}\r\n  {}%20{}).", &link[..20], &link[20..40], &link[40..]);
    assert_eq!(link::open(&mailed).unwrap().program.main().text, "void main() {}");
}

#[test]
fn a_link_of_over_70_000_characters_opens() {
    let text: String = (0..20_000u32).map(|n| format!("{}.,", n.wrapping_mul(2_654_435_761))).collect();
    let link = link::fragment(&Scene::new("a.frag", &text));
    assert!(link.len() > 70_000);
    assert_eq!(link::open(&link).unwrap().program.main().text, text);
}

#[test]
fn each_kind_of_bad_link_is_named() {
    assert_eq!(link::open("https://example.org/#heading"), Err(OpenError::NotAScene));
    assert_eq!(link::open("#v2.anything"), Err(OpenError::TooNew { format: 2 }));
    let huge = Scene::new("", " ".repeat(MAX_BYTES));
    assert_eq!(link::url("", &huge), Err(OpenError::Oversized));
    assert_eq!(link::open(&link::fragment(&huge)), Err(OpenError::Oversized));
}

#[test]
fn each_kind_of_bad_file_is_named() {
    let open = |json: &str| Scene::from_json(json.as_bytes()).unwrap_err().to_string();
    assert!(open("void main() {}").contains("not a Triptych"));
    assert!(open(r#"{"triptych":2,"scene":"anything"}"#).contains("newer release"));
    assert!(open(r#"{"triptych":1,"scene":{"program":"#).contains("damaged"));
    assert!(open(r#"{"triptych":1,"scene":{"view":{"size":[0,9]}}}"#).contains("pixels a side"));
    let image = r#"{"source":{"image":{"name":"","width":9,"height":9,"data":""}}}"#;
    assert!(open(&format!(r#"{{"triptych":1,"scene":{{"inputs":{{"textures":{{"t":{image}}}}}}}}}"#)).contains("`t`"));
}

#[test]
fn fields_of_a_later_release_are_passed_over() {
    let scene = Scene::from_json(br#"{"triptych":1,"scene":{"view":{"paused":true,"zoom":2},"notes":[]}}"#).unwrap();
    assert!(scene.view.paused);
    assert_eq!(scene.program.files.len(), 1);
}
