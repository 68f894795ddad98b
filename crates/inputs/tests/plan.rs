use std::io::Write;
use std::process::{Command, Stdio};
use triptych_inputs::{Frame, Group, Level, LevelTexels, Plan, Texture, controls, misfits, parameters, spec_value};
use triptych_ir::{Id, Module, Reflection};
use triptych_scene::{Filter, Image, Inputs, Live, Moment, Pointer, Texels, TextureSource, parse_numbers};
use triptych_spirv::{Scalar, words_from_bytes};

struct Shader {
    reflection: Reflection,
    inputs: Inputs,
    frame: Frame,
}

/// `api` is `-V` or `-G`.
fn shader(api: &str, declarations: &str) -> Shader {
    with_values(api, declarations, &[])
}

fn with_values(api: &str, declarations: &str, values: &[(&str, &[f64])]) -> Shader {
    let path =
        format!("{}/inputs-{:?}-{}.spv", env!("CARGO_TARGET_TMPDIR"), std::thread::current().id(), std::process::id());
    let mut glslang = Command::new("glslang")
        .args([api, "--aml", "--amb", "--quiet", "--stdin", "-S", "frag", "-o", &path])
        .stdin(Stdio::piped())
        .spawn()
        .expect("scripts/test puts glslang on the PATH");
    let main = if declarations.contains("main()") { "" } else { "void main() {}" };
    writeln!(glslang.stdin.take().unwrap(), "#version 450\n{declarations}\n{main}").unwrap();
    assert!(glslang.wait().unwrap().success());
    let words = words_from_bytes(&std::fs::read(&path).unwrap()).unwrap();
    std::fs::remove_file(path).unwrap();

    let values = values
        .iter()
        .map(|(name, numbers)| (name.to_string(), numbers.iter().map(|n| (*n).into()).collect()))
        .collect();
    let inputs = Inputs { values, ..Inputs::default() };
    let module = Module::read(&words).unwrap();
    let reflection = Reflection::specialized(&module, &|constant| spec_value(&inputs, constant)).unwrap();
    Shader { reflection, inputs, frame: Frame { size: [200, 100], moment: Moment::at(2.0) } }
}

impl Shader {
    fn plan(&self) -> Plan {
        Plan::new(&self.reflection, &self.inputs).unwrap()
    }

    fn id(&self, name: &str) -> Id {
        self.reflection.variables.iter().find(|variable| variable.name == name).unwrap().id
    }

    fn bits(&self, name: &str) -> Vec<u64> {
        self.plan().values(self.id(name), &self.frame)
    }

    fn floats(&self, name: &str) -> Vec<f32> {
        self.bits(name).into_iter().map(|bits| f32::from_bits(bits as u32)).collect()
    }

    fn varying(&self, name: &str, u: f32, v: f32) -> Vec<f32> {
        let varyings = self.plan().varyings(self.id(name));
        varyings.iter().map(|varying| f32::from_bits(varying.at(Scalar::F32, u, v) as u32)).collect()
    }

    fn texture(&self, name: &str) -> Texture {
        self.plan().texture(self.id(name), 0).unwrap().clone()
    }

    fn set(&mut self, name: &str, numbers: &str) {
        self.inputs.values.insert(name.into(), parse_numbers(numbers, |word| word.parse().ok()).unwrap());
    }

    fn complaints(&self) -> Vec<String> {
        misfits(&self.reflection, &self.inputs).into_iter().map(|misfit| misfit.message).collect()
    }

    fn show(&mut self, name: &str, size: [u32; 2], rgba: Vec<u8>) {
        let image = Image::new("own", Vec::new());
        self.inputs.texels = vec![Texels::new(image.id.clone(), size, rgba)];
        self.choose(name, TextureSource::Image(image));
    }

    fn choose(&mut self, name: &str, source: TextureSource) {
        self.inputs.textures.insert(name.into(), triptych_scene::Texture { source, ..Default::default() });
    }
}

fn bytes(level: &Level) -> &[[u8; 4]] {
    let LevelTexels::Bytes(texels) = &level.texels else { panic!("the level holds floats") };
    texels
}

#[test]
fn plain_uniforms_are_ones_and_identities() {
    let shader = shader("-G", "uniform vec2 a; uniform mat2x3 m; uniform int n; uniform bool b;");
    assert_eq!(shader.floats("a"), [1.0, 1.0]);
    assert_eq!(shader.floats("m"), [1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!([shader.bits("n"), shader.bits("b")], [[1], [1]]);
}

#[test]
fn a_choice_beats_an_initialiser_which_beats_a_parameter_which_beats_a_name() {
    let source = "uniform float aTime = 3.0, bTime = 3.0, cTime, dTime;";
    let mut shader = with_values("-G", source, &[("aTime", &[7.0])]);
    let pragma = |name| format!("parameter {name} \"A \"label\"\" -4.0 -5 5 0.5");
    shader.inputs.parameters =
        parameters(&[pragma("aTime"), pragma("bTime"), "optimize(on)".into(), pragma("cTime")], |word| {
            word.parse().ok()
        });
    assert_eq!(["aTime", "bTime", "cTime", "dTime"].map(|name| shader.floats(name)[0]), [7.0, 3.0, -4.0, 2.0]);

    let control = &controls(&shader.reflection, &shader.inputs, &shader.frame).values[2];
    assert_eq!((control.label.as_deref(), control.range, control.step), (Some("A \"label\""), [-5.0, 5.0], 0.5));
}

#[test]
fn the_uniforms_of_web_hosts_are_fed() {
    let mut shader = shader(
        "-G",
        "uniform vec3 iResolution, iChannelResolution[2]; uniform float iTime, iTimeDelta, iFrameRate, iChannelTime[2],
         iSampleRate, u_time, time; uniform int iFrame; uniform vec4 iDate; uniform samplerCube iChannel1;
         uniform vec2 u_resolution, u_mouse, resolution, mouse, u_tex0Resolution; uniform sampler2D u_tex0;",
    );
    shader.frame.moment.pointer.hover = Some([50.0, 25.0]);
    let expected: [(&str, &[f32]); 15] = [
        ("iResolution", &[200.0, 100.0, 1.0]),
        ("iChannelResolution", &[256.0, 256.0, 1.0, 128.0, 128.0, 1.0]),
        ("iTime", &[2.0]),
        ("iTimeDelta", &[1.0 / 60.0]),
        ("iFrameRate", &[60.0]),
        ("iChannelTime", &[2.0, 2.0]),
        ("iSampleRate", &[44100.0]),
        ("iDate", &[2000.0, 0.0, 1.0, 2.0]),
        ("u_time", &[2.0]),
        ("time", &[2.0]),
        ("u_resolution", &[200.0, 100.0]),
        ("resolution", &[200.0, 100.0]),
        ("u_mouse", &[50.0, 75.0]),
        ("mouse", &[0.25, 0.75]),
        ("u_tex0Resolution", &[256.0, 256.0]),
    ];
    for (name, numbers) in expected {
        assert_eq!(shader.floats(name), numbers, "{name}");
    }
    assert_eq!(shader.bits("iFrame"), [120]);
}

#[test]
fn a_size_that_is_named_after_a_sampler_is_that_of_its_texture() {
    let shader = shader("-G", "uniform sampler2D Source; uniform vec4 SourceSize, OriginalSize, OutputSize;");
    let of_texture = [256.0, 256.0, 1.0 / 256.0, 1.0 / 256.0];
    let sizes = ["SourceSize", "OriginalSize", "OutputSize"].map(|name| shader.floats(name));
    assert_eq!(sizes, [of_texture, of_texture, [200.0, 100.0, 0.005, 0.01]]);
}

#[test]
fn the_signs_of_imouse_tell_a_click_from_a_drag() {
    let mut shader = shader("-G", "uniform vec4 iMouse;");
    assert_eq!(shader.bits("iMouse"), [0; 4]);
    for (down, pressed, z, w) in [(true, true, 10.0, 80.0), (true, false, 10.0, -80.0), (false, false, -10.0, -80.0)] {
        let (drag, click) = (Some([30.0, 40.0]), Some([10.0, 20.0]));
        shader.frame.moment.pointer =
            Pointer { drag, click, down, pressed, hover: Some([1.0, 1.0]), ..Pointer::default() };
        assert_eq!(shader.floats("iMouse"), [30.0, 60.0, z, w]);
    }
}

#[test]
fn names_suggest_by_whole_words() {
    let shader = shader("-V", "layout(push_constant) uniform P { vec4 SourceSize; float LOD_BIAS, lifetime; } p;");
    assert_eq!(shader.floats("p"), [200.0, 100.0, 0.005, 0.01, 0.0, 1.0]);
}

#[test]
fn nested_values_are_set_by_path() {
    let shader = with_values(
        "-V",
        "struct L { vec2 c; float w; }; uniform A { L l[2]; float gain; float k[3]; mat2 m; } a; uniform B { vec3 v; };",
        &[
            ("a.l[1].c", &[5.0]),
            ("gain", &[6.0]),
            ("a.k", &[7.0, 8.0]),
            ("a.m", &[2.0]),
            ("v", &[3.0, 4.0]),
            ("typo", &[1.0]),
        ],
    );
    assert_eq!(shader.floats("a"), [1.0, 1.0, 1.0, 5.0, 5.0, 1.0, 6.0, 7.0, 8.0, 1.0, 2.0, 0.0, 0.0, 2.0]);
    assert_eq!(shader.floats(""), [3.0, 4.0, 1.0]);
    assert_eq!(shader.complaints(), ["the shader has no input named `typo`"]);
}

#[test]
fn array_lengths_follow_specialisation_and_runtime_arrays_are_filled() {
    let source =
        "layout(constant_id = 3) const int N = 2; uniform A { float k[N]; } a; buffer B { int n; vec2 d[]; } b;";
    let shader = with_values("-V", source, &[("N", &[5.0])]);
    assert_eq!((shader.bits("a").len(), shader.bits("b").len()), (5, 1 + 2 * 256));
    assert_eq!(shader.floats("b").last(), Some(&1.0));

    let controls = controls(&shader.reflection, &shader.inputs, &shader.frame);
    let constant = controls.values.last().unwrap();
    assert_eq!((constant.group, constant.path.as_str()), (Group::SpecConstant, "N"));
    assert_eq!(constant.default, [2.0]);
    assert_eq!(controls.omitted, 240);
}

#[test]
fn stage_inputs_are_gradients_unless_flat_or_set() {
    let source =
        "in vec2 uv; in vec3 vNormal; flat in vec2 same; in vec2 given; in Block { float f; flat float g; } block;";
    let shader = with_values("-V", source, &[("given", &[3.0, 4.0])]);
    assert_eq!(shader.varying("uv", 0.25, 0.75), [0.25, 0.75]);
    assert_eq!(shader.varying("vNormal", 0.25, 0.75), [-0.5, 0.5, 1.0]);
    assert_eq!(shader.varying("same", 0.25, 0.75), [1.0, 1.0]);
    assert_eq!(shader.varying("given", 0.25, 0.75), [3.0, 4.0]);
    assert_eq!(shader.varying("block", 0.25, 0.75), [0.25, 1.0]);
}

#[test]
fn a_huge_input_is_refused_only_if_it_is_used() {
    let block = "uniform A { vec4 k[10000000]; } a; out vec4 c;";
    assert!(shader("-V", block).bits("a").is_empty());
    let used = shader("-V", &format!("{block} void main() {{ c = a.k[1]; }}"));
    assert!(Plan::new(&used.reflection, &used.inputs).unwrap_err().to_string().starts_with("`a` is too large"));
}

#[test]
fn every_kind_of_texture_has_all_its_texels() {
    let shader = shader(
        "-V",
        "uniform sampler1D a; uniform sampler3D b; uniform samplerCubeArray c; uniform isampler2DMSArray d;",
    );
    for (name, slices, level_count) in [("a", 1, 9), ("b", 1, 6), ("c", 24, 7), ("d", 16, 1)] {
        let levels = shader.texture(name).levels();
        assert_eq!(levels.len(), level_count, "{name}");
        for level in levels {
            assert_eq!(bytes(&level).len() as u32, level.size.iter().product::<u32>() * slices, "{name}");
        }
    }
    let integer = shader.texture("d");
    assert_eq!(integer.filter, Filter::Nearest);
    let level = &integer.levels()[0];
    assert_ne!(level.texel(integer.slice(1, 0, 0), [2, 3, 0]), level.texel(integer.slice(1, 0, 1), [2, 3, 0]));
}

#[test]
fn an_image_is_upright_under_either_origin_and_is_averaged_into_levels() {
    let (top, bottom) = ([200, 0, 0, 255], [0, 100, 0, 55]);
    for (api, expected) in [("-V", [top, bottom]), ("-G", [bottom, top])] {
        let mut shader = shader(api, "uniform sampler2D s;");
        shader.show("s", [1, 2], [top, bottom].concat());
        let levels = shader.texture("s").levels();
        assert_eq!(bytes(&levels[0]), expected);
        assert_eq!(bytes(&levels[1]), [[100, 50, 0, 155]]);
    }
}

#[test]
fn a_level_rounds_halves_to_even_and_spans_the_whole_of_an_odd_side() {
    let next_level = |reds: &[u8]| {
        let mut shader = shader("-G", "uniform sampler2D s;");
        shader.show("s", [reds.len() as u32, 1], reds.iter().flat_map(|red| [*red, 0, 0, 255]).collect());
        Vec::from_iter(bytes(&shader.texture("s").levels()[1]).iter().map(|texel| texel[0]))
    };
    assert_eq!(next_level(&[0, 1, 1, 2, 254, 255]), [0, 2, 254]);
    assert_eq!(next_level(&[0, 40, 80, 120, 160]), [30, 130]);
    assert_eq!(next_level(&[0, 70, 200]), [70]);
}

#[test]
fn noise_is_even_and_has_the_offset_that_shadertoy_shaders_rely_on() {
    let mut shader = shader("-G", "uniform sampler2D s;");
    shader.choose("s", TextureSource::Noise);
    let levels = shader.texture("s").levels();
    let texel = |x: u32, y: u32| levels[0].texel(0, [x % 256, y % 256, 0]).unwrap();
    assert!((0..256).all(|n| texel(n, n * 7)[0] == texel(n + 37, n * 7 + 17)[1]));
    assert!((0..=255).all(|byte| bytes(&levels[0]).iter().any(|texel| texel[0] == byte)));
    assert!(bytes(&levels[8])[0].iter().all(|mean| (125..132).contains(mean)));
}

const TYPES: &str = "#extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(constant_id = 0) const int N = 1; layout(constant_id = 1) const bool b = true;
    uniform U { float f; int i; uint u; vec2 v; float16_t h; int64_t l; uint64_t ul; int k[2]; } a;
    buffer B { vec2 data[]; };";

#[test]
fn a_value_is_taken_whole_or_gets_its_cause() {
    let mut shader = shader("-V", TYPES);
    let (full, long) = (["7"; 512].join(","), ["7"; 513].join(","));
    let cases = [
        ("f", "0,5", Some("`f` takes 1 number, not 2; a decimal point is written as in 0.5")),
        ("f", "0.1", None),
        ("f", "1e39", Some("for `f`, 1e39 is too large for a float of 32 bits")),
        ("f", "1e-50", Some("for `f`, 1e-50 is too small for a float of 32 bits")),
        ("h", "70000", Some("for `h`, 70000 is too large for a float of 16 bits")),
        ("i", "1.7", Some("for `i`, 1.7 is not a whole number")),
        ("i", "-2147483648", None),
        ("i", "2e3", None),
        ("i", "2147483648", Some("for `i`, 2147483648 is not between -2147483648 and 2147483647")),
        ("u", "-1", Some("for `u`, -1 is not between 0 and 4294967295")),
        ("u", "0xffffffff", None),
        ("b", "2", Some("for `b`, 2 is not true, false, 1 or 0")),
        ("v", "1,2,3", Some("`v` takes 2 numbers, not 3")),
        ("k", "1,2.5", Some("for `k`, 2.5 is not a whole number")),
        ("N", "0.5", Some("for `N`, 0.5 is not a whole number")),
        (
            "l",
            "9007199254740993.0",
            Some("for `l`, 9.007199254740992e15 may have been rounded: write it in digits alone"),
        ),
        (
            "ul",
            "18446744073709551616",
            Some("for `ul`, 1.8446744073709552e19 is not between 0 and 18446744073709551615"),
        ),
        ("data", &full, None),
        ("data", &long, Some("`data` takes 512 numbers, not 513, because a runtime array has 256 elements")),
    ];
    for (name, numbers, complaint) in cases {
        shader.inputs.values.clear();
        shader.set(name, numbers);
        assert_eq!(shader.complaints(), Vec::from_iter(complaint), "{name}");
    }
}

#[test]
fn integers_of_64_bits_keep_their_low_bits() {
    let source = "#extension GL_ARB_gpu_shader_int64 : require
        uniform int64_t l; uniform uint64_t given, initial = 0xFFFFFFFFFFFFFFF1ul;";
    let mut shader = shader("-G", source);
    shader.set("l", "-9007199254740993");
    shader.set("given", "18446744073709551614");
    let expected = [[-9_007_199_254_740_993i64 as u64], [u64::MAX - 1], [u64::MAX - 14]];
    assert_eq!(["l", "given", "initial"].map(|name| shader.bits(name)), expected);
}

#[test]
fn the_components_that_are_left_off_a_fed_vector_are_still_fed() {
    assert_eq!(
        with_values("-G", "uniform vec4 iMouse;", &[("iMouse", &[3.0, 4.0])]).floats("iMouse"),
        [3.0, 4.0, 0.0, 0.0]
    );
}

#[test]
fn a_control_shows_a_value_that_was_set_under_another_name() {
    let shader = with_values("-V", "uniform A { float gain, k[2]; } a;", &[("gain", &[2.0]), ("k", &[3.0, 4.0])]);
    let controls = controls(&shader.reflection, &shader.inputs, &shader.frame).values;
    assert_eq!(Vec::from_iter(controls.iter().map(|control| control.chosen(&shader.inputs))), [[2.0], [3.0], [4.0]]);
    assert_eq!(shader.floats("a"), [2.0, 3.0, 4.0]);
}

#[test]
fn a_wide_table_keeps_every_texel_in_each_sampler_that_has_its_shape() {
    let table: Vec<[u8; 4]> = (0..4099u32).map(u32::to_le_bytes).collect();
    for sampler in
        ["sampler1D", "samplerBuffer", "sampler2D", "sampler2DRect", "sampler3D", "sampler2DArray", "sampler2DMS"]
    {
        let mut shader = shader("-G", &format!("uniform {sampler} s;"));
        shader.show("s", [4099, 1], table.concat());
        let level = &shader.texture("s").levels()[0];
        assert_eq!(level.size, [4099, 1, 1], "{sampler}");
        assert!(bytes(level).chunks(4099).all(|slice| slice == table), "{sampler}");
    }
}

#[test]
fn an_image_counts_against_the_limit_once_for_each_face_and_layer() {
    let mut shader = shader("-G", "uniform sampler2D flats[8]; uniform samplerCube cube;");
    shader.show("flats", [4096, 4096], Vec::new());
    assert_eq!(shader.texture("flats").size, [4096, 4096, 1]);
    shader.show("cube", [4096, 4096], Vec::new());
    assert!(Plan::new(&shader.reflection, &shader.inputs).unwrap_err().to_string().contains("`cube` is too large"));
}

#[test]
fn a_channel_has_the_time_of_its_file_and_the_size_of_its_texels() {
    let mut shader = shader("-G", "uniform float iChannelTime[4]; uniform vec3 iChannelResolution[4];");
    shader.choose("iChannel0", TextureSource::Live(Live::Video));
    shader.choose("iChannel1", TextureSource::Live(Live::Music));
    shader.choose("iChannel2", TextureSource::Live(Live::Keyboard));
    let video = Texels { loop_ms: 1500, ..Live::Video.texels([4, 3], vec![0; 48]) };
    shader.inputs.texels = vec![video, Live::Music.texels([512, 2], vec![0; 4096])];
    assert_eq!(shader.floats("iChannelTime"), [0.5, 2.0, 0.0, 2.0]);
    assert_eq!(shader.floats("iChannelResolution")[..6], [4.0, 3.0, 1.0, 512.0, 2.0, 1.0]);
}

#[test]
fn an_iuniform_line_gives_the_default_and_the_control() {
    let mut shader = shader("-G", "uniform float gain, bare; uniform vec3 ink; uniform vec2 place;");
    let lines = [
        "iUniform float gain = -1.5 in { -2.0, 5. } step .25",
        "iUniform float bare in {3, 4}",
        "iUniform color3 ink=color3(1.0, 0.5, 0)",
        "iUniform vec2 place = vec2(2e1)",
    ];
    shader.inputs.parameters = parameters(&lines.map(String::from), |word| word.parse().ok());
    let values = ["gain", "bare", "ink", "place"].map(|name| shader.floats(name)).concat();
    assert_eq!(values, [-1.5, 3.0, 1.0, 0.5, 0.0, 20.0, 20.0]);
    let controls = controls(&shader.reflection, &shader.inputs, &shader.frame).values;
    let control = |name: &str| controls.iter().find(|control| control.path == name).unwrap();
    assert_eq!((control("gain").range, control("gain").step), ([-2.0, 5.0], 0.25));
    assert!(control("ink").is_colour);
}
