//! Imported programs and their channels, through the command, on the GPU and on the CPU.

#![cfg(feature = "scenes")]

use serde_json::json;
use std::path::PathBuf;
use std::process::Command;
use triptych_scene::{Keys, Live, Scene, Stock, TextureSource};

struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Folder {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("shadertoy").join(name);
        std::fs::create_dir_all(&path).unwrap();
        Folder(path)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Folder {
        std::fs::write(self.0.join(name), content).unwrap();
        self
    }

    /// What the command prints and its warnings, or else its errors.
    fn run(&self, arguments: &str) -> Result<[String; 2], String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_triptych"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() { Ok([printed, errors]) } else { Err(errors) }
    }

    /// The red, green and blue of a picture of one pixel, which both back ends must agree on.
    fn colour(&self, arguments: &str) -> [u8; 3] {
        let [on_cpu, on_gpu] = ["cpu", "gpu"].map(|backend| {
            self.run(&format!("render {arguments} --size 1x1 --backend {backend} -o {backend}.png")).unwrap();
            let file = std::fs::read(self.0.join(format!("{backend}.png"))).unwrap();
            *triptych_images::decode(&file, 1).unwrap().rgba.first_chunk().unwrap()
        });
        assert_eq!(on_cpu, on_gpu);
        on_cpu
    }
}

fn shader(colour: &str) -> String {
    format!("void mainImage(out vec4 color, in vec2 at) {{ color = vec4({colour}); }}")
}

/// A program whose first channel is one of Shadertoy's by its id.
fn program(colour: &str, kind: &str, id: u32, vflip: &str) -> String {
    let sampler = json!({ "filter": "nearest", "wrap": "repeat", "vflip": vflip });
    let inputs = [json!({ "channel": 0, "ctype": kind, "id": id, "sampler": sampler })];
    let info = json!({ "id": "0aB1cD", "name": "Tide", "username": "someone" });
    json!({ "Shader": { "info": info, "renderpass": [{ "type": "image", "code": shader(colour), "inputs": inputs }] } })
        .to_string()
}

fn texel(stock: Stock, index: usize) -> [u8; 3] {
    *triptych_media::stand_in(stock)[index].first_chunk().unwrap()
}

#[test]
fn a_stock_texture_is_upright_only_with_vflip() {
    let folder = Folder::new("vflip");
    for (vflip, row) in [("true", 62), ("false", 1)] {
        folder.write("a.json", program("texelFetch(iChannel0, ivec2(3, 1), 0)", "texture", 16, vflip));
        assert_eq!(folder.colour("a.json"), texel(Stock::RgbaNoiseSmall, row * 64 + 3));
    }
}

#[test]
fn a_volume_and_a_cube_keep_their_slices_and_faces() {
    let folder = Folder::new("shapes");
    folder.write("volume.json", program("texelFetch(iChannel0, ivec3(1, 2, 3), 0)", "volume", 40, "true"));
    assert_eq!(folder.colour("volume.json"), texel(Stock::RgbaNoise3d, (3 * 32 + 2) * 32 + 1));
    for (vflip, up) in [("false", "1."), ("true", "-1.")] {
        folder.write("cube.json", program(&format!("texture(iChannel0, vec3(.51, {up}, .01))"), "cubemap", 23, vflip));
        assert_eq!(folder.colour("cube.json"), texel(Stock::GalleryBlurred, (2 * 64 + 32) * 64 + 48));
    }
}

#[test]
fn music_follows_the_time_with_its_spectrum_in_the_first_row() {
    let rows = "texelFetch(iChannel0, ivec2(9, 0), 0).x, texelFetch(iChannel0, ivec2(9, 1), 0).x";
    let colour = format!("{rows}, (iChannelTime[0] * 2. + iSampleRate / 441. + iChannelResolution[0].y) / 255., 1");
    let folder = Folder::new("music");
    folder.write("a.json", program(&colour, "musicstream", 0, "true"));
    let texels = triptych_media::moving::music(1.5);
    assert_eq!(folder.colour("a.json --time 1.5"), [texels[9][0], texels[512 + 9][0], 105]);
}

#[test]
fn the_keyboard_has_a_row_each_for_down_pressed_and_toggled() {
    let mut scene = Scene::new(
        "a.glsl",
        shader(
            "texelFetch(iChannel0, ivec2(65, 0), 0).x, texelFetch(iChannel0, ivec2(65, 1), 0).x, texelFetch(iChannel0, ivec2(65, 2), 0).x, 1",
        ),
    );
    scene.passes[0].bind("iChannel0", TextureSource::Live(Live::Keyboard));
    let folder = Folder::new("keyboard");
    for (keys, colour) in [
        (Keys { down: [65].into(), ..Keys::default() }, [255, 0, 0]),
        (Keys { down: [66].into(), toggled: [65].into(), ..Keys::default() }, [0, 0, 255]),
    ] {
        scene.view.keys = keys;
        assert_eq!(folder.write("a.json", scene.to_json()).colour("a.json"), colour);
    }
}

#[test]
fn an_hdr_image_is_filtered_beyond_one() {
    let header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n";
    let folder = Folder::new("hdr");
    // (200, 100, 0) and (100, 0, 50).
    folder.write("a.hdr", [&header[..], &[200, 100, 0, 136], &[200, 0, 100, 135]].concat());
    for level in ["0.", "1."] {
        folder.write("a.glsl", shader(&format!("textureLod(iChannel0, vec2(.5), {level}) / 255.")));
        assert_eq!(folder.colour("a.glsl --texture iChannel0=a.hdr"), [150, 50, 25]);
    }
}

#[test]
fn a_link_keeps_the_credit_and_messages_name_their_cause() {
    let folder = Folder::new("messages");
    let json = program("texture(iChannel0, at)", "buffer", 258, "true");
    let [link, warnings] = folder.write("a.json", &json).run("link a.json").unwrap();
    assert_eq!(triptych_scene::link::open(link.trim()).unwrap().credit.author, "someone");
    assert!(warnings.contains("warning: iChannel0 of Image shows Buffer B, and there is no such pass"), "{warnings}");
    let error = folder.write("cut.json", &json[..90]).run("inspect cut.json --pixel 0,0").unwrap_err();
    assert!(error.contains("cut.json: its JSON is cut short"), "{error}");
}

#[test]
fn a_shader_of_the_vs_code_extension_runs_as_it_is() {
    let source = "#iChannel0 \"file://dot.hdr\"
#iUniform float gain = 2.0 in { 0.0, 5.0 } // A slider.
#iUniform color3 ink = color3(1.0, 2.0, 3.0)
void mainImage(out vec4 color, vec2 at) { color = vec4(texture2D(iChannel0, vec2(0)).rgb * ink * gain / 255. + iTime, 1); }";
    let folder = Folder::new("vs_code");
    folder
        .write("a.glsl", source)
        .write("dot.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\xA0\xA0\xA0\x84");
    assert_eq!(folder.colour("a.glsl"), [20, 40, 60]);
    assert_eq!(folder.colour("a.glsl --set gain=3"), [30, 60, 90]);
    let error = folder.run("render a.glsl --dialect webgl -o a.png").unwrap_err();
    assert!(error.contains("a.glsl:2:2: error: '#iUniform' needs the shadertoy dialect"), "{error}");
}

#[test]
fn shaders_of_the_vs_code_extension_may_have_their_own_main() {
    let folder = Folder::new("vs_code_main");
    folder
        .write(
            "a.glsl",
            "#iChannel0 \"file://b.glsl\"\nvoid main() { gl_FragColor = texture2D(iChannel0, vec2(0.5)); }",
        )
        .write("b.glsl", "void main() { gl_FragColor = vec4(0.2, 0.4, iResolution.z, 1); }");
    assert_eq!(folder.colour("a.glsl"), [51, 102, 255]);
}
