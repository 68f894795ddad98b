//! OBJ and glTF files, as programs save them and as they break.

use crate::{Folder, numbers};
use serde_json::{Value, json};

const OBJ: &str =
    "o square\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 1 0.25\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

fn folder() -> Folder {
    let vertex = "#version 330\nin vec3 position, normal; in vec2 uv; out vec3 n; out vec2 t;
        void main() { gl_Position = vec4(position, 1); n = normal; t = uv; }";
    Folder::of(vertex, "#version 330\nout vec4 c;\nvoid main() { c = vec4(1); }")
}

/// The position, the normal and the texture coordinates of the third vertex.
fn third(folder: &Folder, file: &str) -> Vec<f64> {
    let json = folder.inspect(&format!("a.vert a.frag --mesh {file} --vertex 2"));
    ["gl_Position", "n", "t"].iter().flat_map(|name| numbers(&json["outputs"][name])).collect()
}

const THIRD: [f64; 9] = [2.0, 2.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.25];

fn buffer() -> Vec<u8> {
    let numbers: [f32; 15] = [0.0, 0.0, 0.0, 0.0, 1.0, 0.5, 0.0, 0.0, 1.0, 1.0, 0.5, 1.0, 0.0, 1.0, 0.75];
    numbers.iter().flat_map(|number| number.to_le_bytes()).chain([0, 1, 2, 0]).collect()
}

/// One interleaved triangle, which a node scales and its parent moves.
fn gltf(uri: Option<&str>) -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "translation": [1, 0, 0], "children": [1] }, { "scale": [2, 2, 2], "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC2" },
            { "bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 60, "byteStride": 20 }, { "buffer": 0, "byteOffset": 60, "byteLength": 3 }],
        "buffers": [{ "byteLength": 64, "uri": uri }],
    })
}

fn glb(json: &Value) -> Vec<u8> {
    let text = json.to_string();
    let text = format!("{text:<0$}", text.len().next_multiple_of(4));
    let word = |number: usize| (number as u32).to_le_bytes();
    let head = [*b"glTF", word(2), word(28 + text.len() + 64), word(text.len()), *b"JSON"];
    [head.as_flattened(), text.as_bytes(), &word(64), b"BIN\0", &buffer()].concat()
}

#[test]
fn each_form_gives_the_same_vertex() {
    let untidy = format!("\u{FEFF}mtllib absent.mtl\nusemtl\n{OBJ}")
        .replace("v 2 0 0", "v\t2  0 0 # é")
        .replace(" 3/3", " \\\n-2/-2");
    let folder = folder()
        .with("a.obj", OBJ)
        .with("b.obj", untidy.replace('\n', "\r\n"))
        .with("c.gltf", gltf(Some("my%20data.bin")).to_string())
        .with("my data.bin", buffer())
        .with("d.glb", glb(&gltf(None)));
    for file in ["a.obj", "b.obj", "c.gltf", "d.glb"] {
        assert_eq!(third(&folder, file), THIRD, "{file}");
    }
    folder.check("--mesh a.obj --size 2x2", |pixel| Some([f64::from(pixel == [1, 0]); 3]));

    let [link, _] = folder.run("link a.vert a.frag --mesh c.gltf").unwrap();
    let elsewhere = Folder::of("", "");
    assert_eq!(numbers(&elsewhere.inspect(&format!("{link} --vertex 2"))["outputs"]["gl_Position"]), THIRD[..4]);
}

#[test]
fn a_broken_file_gets_its_cause() {
    let edited = |pointer: &str, value: Value| {
        let mut json = gltf(None);
        *json.pointer_mut(pointer).unwrap() = value;
        glb(&json)
    };
    let cases: [(Vec<u8>, &str); 11] = [
        (OBJ.replace("v 2 2 0", "v 2 x 0").into(), "has a vertex that cannot be read, on line 4"),
        (OBJ.replace("4/4", "9/4").into(), "has a face with a vertex that it does not define"),
        (OBJ.replace("v 2 2 0", "v 2 nan 0").into(), "not a finite number"),
        ("v 0 0 0".into(), "has no triangles"),
        (vec![0x89, b'P', b'N', b'G'], "is neither glTF nor an OBJ file"),
        (gltf(Some("gone.bin")).to_string().into(), "needs the file gone.bin"),
        (glb(&gltf(None))[..100].into(), "cut short"),
        (edited("/accessors/0/count", json!(4)), "past the end of its buffer"),
        (edited("/accessors/0/count", json!(4_000_000_000u32)), "more than 4194304 vertices"),
        (edited("/meshes/0/primitives/0/attributes/POSITION", json!(7)), "an accessor that is not there"),
        (edited("/nodes/0/children", json!([0])), "inside itself"),
    ];
    for (content, cause) in cases {
        let errors = folder().with("m", content).run("render a.vert a.frag --mesh m -o o.png").unwrap_err();
        assert!(errors.starts_with("error: m ") && errors.contains(cause), "{cause}: {errors}");
    }
}

#[test]
fn a_draw_beyond_the_limits_is_refused() {
    let cases = [
        ("--vertices 4194305", "4194305 vertices, and the most is 4194304"),
        ("--instances 4000000000", "the most is 1048576"),
        ("--mesh plane --instances 1000", "32768000 triangles, and the most is 16777216"),
        ("--mesh teapot", "quad, cube, sphere, torus, plane"),
    ];
    for (options, message) in cases {
        let errors = folder().run(&format!("render a.vert a.frag -o o.png {options}")).unwrap_err();
        assert!(errors.contains(message), "{errors}");
    }
}
