//! Pairs of shaders on meshes, through the command. The expected values are worked out here, from the specifications.

#![cfg(feature = "scenes")]

mod engines;
mod files;
mod linking;
mod raster;

use image::RgbaImage;
use serde_json::Value;
use std::process::Command;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    /// Holds `a.vert` and `a.frag`.
    fn of(vertex: &str, fragment: &str) -> Folder {
        Folder(TempDir::new().unwrap()).with("a.vert", vertex).with("a.frag", fragment)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Folder {
        std::fs::write(self.0.path().join(name), content).unwrap();
        self
    }

    /// What the command prints and its warnings, or else its errors.
    fn run(&self, arguments: &str) -> Result<[String; 2], String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_triptych"));
        command.args(arguments.split_whitespace()).env("NODEVICE_SELECT", "1").current_dir(&self.0);
        let output = command.output().unwrap();
        let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() { Ok([printed, errors]) } else { Err(errors) }
    }

    fn picture(&self, arguments: &str) -> RgbaImage {
        self.run(&format!("render {arguments} -o o.png")).unwrap_or_else(|errors| panic!("{arguments}: {errors}"));
        image::open(self.0.path().join("o.png")).unwrap().into_rgba8()
    }

    /// The pair as the CPU draws it and as the GPU does.
    fn pictures(&self, options: &str) -> [RgbaImage; 2] {
        ["cpu", "gpu"].map(|backend| self.picture(&format!("a.vert a.frag {options} --backend {backend}")))
    }

    /// The CPU's picture, from which the GPU's differs in at most a share of its pixels.
    #[track_caller]
    fn agreed(&self, options: &str, share: f64) -> RgbaImage {
        let [on_cpu, on_gpu] = self.pictures(options);
        let differing = on_cpu.pixels().zip(on_gpu.pixels()).filter(|(a, b)| !is_near(a.0, b.0, 3)).count();
        assert!(differing as f64 <= share * on_cpu.pixels().len() as f64, "{options}: {differing} pixels differ");
        on_cpu
    }

    /// Both pictures have the colour that `expected` gives at each pixel for which it gives one.
    #[track_caller]
    fn check(&self, options: &str, expected: impl Fn([u32; 2]) -> Option<[f64; 3]>) {
        for (picture, backend) in self.pictures(options).iter().zip(["CPU", "GPU"]) {
            for (x, y, pixel) in picture.enumerate_pixels() {
                let Some([r, g, b]) = expected([x, y]) else { continue };
                let wanted = [r, g, b, 1.0].map(|channel| (channel * 255.0).round() as u8);
                assert!(is_near(pixel.0, wanted, 2), "{options}, {backend}, at {x},{y}: {:?}, not {wanted:?}", pixel.0);
            }
        }
    }

    fn inspect(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("inspect {arguments} --json")).unwrap()[0]).unwrap()
    }
}

fn is_near(one: [u8; 4], other: [u8; 4], tolerance: u8) -> bool {
    one.into_iter().zip(other).all(|(one, other)| one.abs_diff(other) <= tolerance)
}

fn numbers(json: &Value) -> Vec<f64> {
    json.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Api {
    OpenGl,
    Vulkan,
}

impl Api {
    const BOTH: [Api; 2] = [Api::OpenGl, Api::Vulkan];

    /// A pair without attributes. `V` is the number of the vertex, and `P` a table of positions.
    fn pair(self, positions: &[[f64; 4]], varyings: &[&str], vertex: &str, fragment: &str) -> Folder {
        let (head, index, instance) = match self {
            Api::OpenGl => ("#version 430 core", "gl_VertexID", "gl_InstanceID"),
            Api::Vulkan => ("#version 450", "gl_VertexIndex", "gl_InstanceIndex"),
        };
        let declare = |direction: &str| -> String {
            let one = |(at, varying): (usize, &&str)| {
                format!("layout(location = {at}) {};\n", varying.replace('@', direction))
            };
            varyings.iter().enumerate().map(one).collect()
        };
        let table =
            Vec::from_iter(positions.iter().map(|[x, y, z, w]| format!("vec4({x:?}, {y:?}, {z:?}, {w:?})"))).join(", ");
        Folder::of(
            &format!(
                "{head}\n#define V {index}\n#define I {instance}\n{}const vec4 P[] = vec4[]({table});
                 void main() {{ gl_Position = P[V]; {vertex} }}",
                declare("out")
            ),
            &format!("{head}\n{}layout(location = 0) out vec4 c;\nvoid main() {{ {fragment} }}", declare("in")),
        )
    }

    /// The clip coordinates, over w, of the centre of a pixel that is counted from the top left.
    fn place(self, [x, y]: [u32; 2], side: u32) -> [f64; 2] {
        let [across, down] = [x, y].map(|at| (f64::from(at) + 0.5) / f64::from(side) * 2.0 - 1.0);
        [across, if self == Api::Vulkan { down } else { -down }]
    }
}
