//! `triptych inspect`.

use super::backend::{self, Backend};
use super::choices::live_frames;
use super::frames::{FrameArgs, Timeline};
use super::input::{SceneArgs, Wanted};
use super::kernel::{Checked, Thoroughness};
use super::opened::{Opened, Pixel};
use serde_json::{Map, Value as Json, json};
use std::fmt::Write as _;
use std::io::{ErrorKind, Write as _};
use triptych_frame::Layout;
use triptych_inputs::kernel::triple;
use triptych_interp::{Covering, Finding, FindingKind, Lookup, Output, Snapshot, Trace, is_kernel};
use triptych_scene::{Buffer, Mesh, parse_triple};
use triptych_spirv::listing::Listing;
use triptych_spirv::{Module, Op, Scalar, ScalarKind};

/// Where values start, unless the row is longer.
const VALUE_COLUMN: usize = 64;
/// How many lookups of passes the summary lists.
const LISTED_LOOKUPS: usize = 16;

/// Print the listing with the value that each instruction has at one pixel
#[derive(clap::Args)]
pub struct Inspect {
    /// The pixel, counted from 0,0 at the top left. A link may bring its own
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel)]
    pixel: Option<[u32; 2]>,
    /// A vertex of the mesh, counted from 0, in place of a pixel
    #[arg(long, value_name = "N", conflicts_with = "pixel")]
    vertex: Option<u32>,
    /// The instance that the vertex is of
    #[arg(long, value_name = "N", requires = "vertex")]
    instance: Option<u32>,
    /// An invocation of a kernel, as gl_GlobalInvocationID, in place of a pixel
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_invocation, conflicts_with_all = ["pixel", "vertex"])]
    invocation: Option<[u32; 3]>,
    /// Print the outputs, the values and the findings as JSON
    #[arg(long)]
    json: bool,
    /// What draws the buffers that the pixel reads. Without this it is as for `render`
    #[arg(long)]
    backend: Option<Backend>,
    #[command(flatten)]
    frames: FrameArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn parse_pixel(text: &str) -> Result<[u32; 2], &'static str> {
    let parse = |(x, y): (&str, &str)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]);
    text.split_once(',').and_then(parse).ok_or("expected a pixel such as 10,20")
}

fn parse_invocation(text: &str) -> Result<[u32; 3], &'static str> {
    parse_triple(text, 0).ok_or("expected an invocation such as 10,0,0")
}

pub(super) fn print(text: &str) -> Result<(), String> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.to_string()),
        _ => Ok(()),
    }
}

impl Inspect {
    pub fn run(self) -> Result<(), String> {
        let opened = self.scene.open(if self.vertex.is_some() { Wanted::Vertex } else { Wanted::Picture })?;
        if self.invocation.is_some() || is_kernel(&opened.shown().pass.program.words) {
            return self.run_invocation(&opened);
        }
        let stored =
            opened.scene.view.vertex.filter(|_| self.pixel.is_none() && opened.shown().pass.inputs.mesh.is_some());
        if let Some(vertex) = self.vertex.map(|vertex| [vertex, self.instance.unwrap_or(0)]).or(stored) {
            return self.run_vertex(opened, vertex);
        }
        let [x, y] = self.pixel.or(opened.scene.view.pixel).ok_or("say which pixel with --pixel X,Y")?;
        let [width, height] = opened.sheet();
        if x >= width || y >= height {
            let whole = if opened.sheet() == opened.size { "picture, whose --size" } else { "pass, whose size" };
            return Err(format!("pixel {x},{y} is outside the {whole} is {width}x{height}"));
        }
        let Pixel { shader, frame, at } = self.prepare(&opened, [x, y])?;
        let (trace, end) = shader.trace(&frame, at);
        let why = trace.is_uncovered.then(|| shader.why_nothing_lands(&frame)).flatten();
        self.print(&opened, trace, end, &format!("Pixel {x},{y}"), why)
    }

    fn run_vertex(&self, mut opened: Opened, [vertex, instance]: [u32; 2]) -> Result<(), String> {
        let Pixel { shader, frame, .. } = self.prepare(&opened, [0; 2])?;
        let vertex_shader = shader.vertex_shader().ok_or("the pass has no vertex shader")?;
        let setup = &vertex_shader.setup;
        // A count that nobody chose is only a guess.
        let is_guessed = matches!(setup.mesh, Mesh::Vertices(_))
            && opened.scene.passes[opened.scene.shown_pass()].draw.mesh.is_none();
        if vertex >= setup.vertex_count && !is_guessed {
            return Err(format!("there is no vertex {vertex}: the mesh has {}, counted from 0", setup.vertex_count));
        }
        if instance >= setup.instances {
            return Err(format!("there is no instance {instance}: --instances is {}", setup.instances));
        }
        let (trace, end) = vertex_shader.trace(&frame, [vertex, instance]);
        let rows = if trace.cut_short.is_none() { vertex..vertex.saturating_add(1) } else { 0..0 };
        let place = vertex_shader.table(&frame, rows, instance).rows.pop().map(|row| match row.place {
            Ok([x, y]) => format!("It lands on pixel {x},{y}."),
            Err(fate) => format!("It is {fate}."),
        });
        opened.turn_to_vertex_shader();
        self.print(&opened, trace, end, &format!("Vertex {vertex}"), place)
    }

    fn print(
        &self,
        opened: &Opened,
        trace: Trace,
        end: Snapshot,
        subject: &str,
        note: Option<String>,
    ) -> Result<(), String> {
        let module = Module::split(&opened.shown().pass.program.words).map_err(|error| error.to_string())?;
        let report = Report { opened, module, trace, end, note };
        let text = if self.json { format!("{}\n", report.json()) } else { report.listing() + &report.summary(subject) };
        print(&text)
    }

    /// The hazards are those of the whole dispatch.
    fn run_invocation(&self, opened: &Opened) -> Result<(), String> {
        let stored = opened.scene.view.invocation.filter(|_| self.pixel.is_none());
        let invocation =
            self.invocation.or(stored).ok_or("this is a kernel, so say which invocation with --invocation X,Y,Z")?;
        let mut checked = Checked::alone(opened, self.backend, &self.frames.timeline(&opened.scene, self.scene.time))?;
        let (mut trace, end) = checked.kernel.trace(invocation).map_err(|error| checked.describe(error))?;
        checked.run(if self.backend == Some(Backend::Cpu) { Thoroughness::Whole } else { Thoroughness::Brief });
        let module = Module::split(&opened.shown().pass.program.words).map_err(|error| error.to_string())?;
        let mut report = Report { opened, module, trace: trace.clone(), end, note: None };
        let listing = if self.json { String::new() } else { report.listing() };
        trace.findings.retain(|finding| !checked.has_told(finding));
        report.trace = trace;
        if self.json {
            let mut json = report.json();
            json["findings"].as_array_mut().into_iter().for_each(|findings| findings.extend(checked.hazards_json()));
            return print(&format!("{json}\n"));
        }
        let hazards = String::from_iter(checked.hazard_lines().into_iter().map(|line| line + "\n"));
        print(&format!(
            "{listing}\nInvocation {}: {} steps\n{hazards}{}",
            triple(invocation),
            report.trace.steps.len(),
            report.remarks()
        ))
    }

    fn prepare(&self, opened: &Opened, pixel: [u32; 2]) -> Result<Pixel, String> {
        let timeline = self.frames.timeline(&opened.scene, self.scene.time);
        let view = timeline.view(timeline.last());
        let buffers = self.buffers_read(opened, &timeline)?;
        let mut pass = opened.shown().pass.clone();
        pass.inputs.refresh(&live_frames(&opened.scene, &view));
        let pixel = Pixel::new(&pass, buffers, Layout::new(opened.size), view.moment, pixel);
        pixel.map_err(|error| opened.locate(&pass.name, error.instruction, &error.message))
    }

    /// The very texels that the shown pass read in the last frame.
    fn buffers_read(&self, opened: &Opened, timeline: &Timeline) -> Result<Vec<Buffer>, String> {
        let pass = &opened.shown().pass;
        if pass.inputs.textures.values().all(|texture| texture.source.pass().is_none()) {
            return Ok(Vec::new());
        }
        backend::run(opened, self.backend, &|runner| {
            let mut read =
                timeline.play(runner, opened.size, timeline.last(), |runner| runner.buffers_read_by(&pass.name));
            read.next().unwrap_or(Ok(Vec::new()))
        })
    }
}

struct Report<'a> {
    opened: &'a Opened,
    module: Module<'a>,
    trace: Trace,
    end: Snapshot,
    /// Where a vertex lands, or why nothing does.
    note: Option<String>,
}

/// JSON has no NaN or infinity, so they are the strings that JavaScript and Python read them from.
pub(super) fn number(scalar: Scalar, bits: u64) -> Json {
    match scalar.to_f64(bits) {
        _ if scalar.kind == ScalarKind::Bool => json!(bits != 0),
        f64::INFINITY => json!("Infinity"),
        f64::NEG_INFINITY => json!("-Infinity"),
        _ => scalar.format(bits).parse().unwrap_or_else(|_| json!("NaN")),
    }
}

fn bits(output: &Output) -> impl Iterator<Item = u64> {
    output.numbers.iter().map(|number| output.scalar.from_f64(*number))
}

fn outputs_json(outputs: &[Output]) -> Json {
    outputs
        .iter()
        .map(|output| (&output.name, Json::from_iter(bits(output).map(|bits| number(output.scalar, bits)))))
        .collect()
}

impl Report<'_> {
    fn json(&self) -> Json {
        let value = |executed: &triptych_interp::Executed| {
            let (id, value) =
                (self.module.instruction(executed.instruction as usize)?.result()?, executed.value.as_ref()?);
            let mut numbers: Vec<Json> =
                value.numbers.iter().map(|&(scalar, bits)| json!(bits.map(|bits| number(scalar, bits)))).collect();
            let value = match numbers.len() {
                0 => json!(value.exact),
                1 => numbers.remove(0),
                _ => json!(numbers),
            };
            Some((id.to_string(), value))
        };
        let id = |instruction: u32| self.module.instruction(instruction as usize)?.result();
        let place = |instruction: u32| self.opened.place(&self.opened.shown().pass.name, instruction);
        let lookup = |Lookup { instruction, path, pass, frame, pixel, value, .. }: &Lookup| {
            json!({
                "id": id(*instruction),
                "place": place(*instruction),
                "texture": path,
                "pass": pass,
                "frame": frame,
                "pixel": pixel,
                "value": value.map(|channel| number(Scalar::F32, channel.to_bits().into())),
            })
        };
        let finding = |&Finding { kind, instruction, ref message, .. }: &Finding| json!({ "kind": kind.name(), "message": message, "id": id(instruction), "place": place(instruction) });
        let primitive = |Covering { primitive, instance, vertices, is_front, depth, .. }: &Covering| {
            let (vertices, weights): (Vec<u32>, Vec<f32>) = vertices.iter().copied().unzip();
            json!({ "index": primitive, "instance": instance, "vertices": vertices, "weights": weights, "front": is_front, "depth": depth })
        };
        json!({
            "primitive": self.trace.covering.as_ref().map(primitive),
            "note": self.note,
            "discarded": self.trace.discarded,
            "outputs": outputs_json(&self.trace.outputs),
            "samples": Json::from_iter(self.trace.samples.iter().map(|outputs| outputs_json(outputs))),
            "values": Map::from_iter(self.end.executed.iter().filter_map(value)),
            "findings": Json::from_iter(self.trace.findings.iter().map(finding)),
            "lookups": Json::from_iter(self.trace.lookups.iter().map(lookup)),
            "cut_short": self.trace.cut_short,
        })
    }

    /// Each row of code starts with how often it ran, or a dash, and ends in its latest value.
    fn listing(&self) -> String {
        let listing = Listing::numbered(&self.module);
        let code = self.module.instructions().take_while(|instruction| !instruction.is(Op::Function)).count() as u32;
        let mut text = String::new();
        for rows in listing.rows.chunk_by(|row, next| row.instruction == next.instruction) {
            let executed = rows[0].instruction.and_then(|instruction| self.end.of(instruction));
            let times = executed.map_or("-".into(), |executed| executed.times.to_string());
            let times = if rows[0].instruction >= Some(code) { &times } else { "" };
            let mut lines: Vec<String> =
                rows.iter().map(|row| format!("{times:>7} {}", listing.row_text(*row))).collect();
            if let Some((last, value)) = lines.last_mut().zip(executed.and_then(|executed| executed.value.as_ref())) {
                *last = format!(
                    "{last:<VALUE_COLUMN$} = {}",
                    if value.numbers.len() > 16 { &value.brief } else { &value.exact }
                );
            }
            let faults = self.trace.findings.iter().filter(|finding| finding.kind != FindingKind::Printed);
            let faults = faults.filter(|finding| Some(finding.instruction) == rows[0].instruction);
            lines.extend(faults.map(|finding| format!("{:VALUE_COLUMN$} ^ {}", "", finding.message)));
            text.extend(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
        }
        text
    }

    fn locate(&self, instruction: u32, message: &str) -> String {
        self.opened.locate(&self.opened.shown().pass.name, Some(instruction), message)
    }

    /// Where the texels of passes came from. Those with a NaN or an infinity are listed first.
    fn lookups(&self) -> String {
        let mut lookups = Vec::from_iter(&self.trace.lookups);
        lookups.sort_by_key(|lookup| lookup.value.iter().all(|channel| channel.is_finite()));
        let mut text = String::new();
        for Lookup { instruction, path, pass, frame, pixel: [x, y], value, .. } in lookups.iter().take(LISTED_LOOKUPS) {
            let value = value.map(|channel| Scalar::F32.format(channel.to_bits().into())).join(", ");
            let when = frame.map_or("before its first frame".into(), |frame| format!("in frame {frame}"));
            let message = format!("read: `{path}` gives ({value}), from pixel {x},{y} of {pass} {when}");
            _ = writeln!(text, "{}", self.locate(*instruction, &message));
        }
        if lookups.len() > LISTED_LOOKUPS {
            _ = writeln!(text, "note: --json lists {} more lookups", lookups.len() - LISTED_LOOKUPS);
        }
        text
    }

    fn summary(&self, subject: &str) -> String {
        let describe = |outputs: &[Output]| {
            let one = |output: &Output| {
                let numbers: Vec<String> = bits(output).map(|bits| output.scalar.format(bits)).collect();
                format!("{} = ({})", output.name, numbers.join(", "))
            };
            outputs.iter().map(one).reduce(|all, next| all + ", " + &next)
        };
        let nothing = match self.trace.discarded {
            true if self.trace.is_uncovered => "the mesh has no fragment here",
            true => "discarded",
            false => "the shader has no output",
        };
        let mut text = format!("\n{subject}: {}\n", describe(&self.trace.outputs).as_deref().unwrap_or(nothing));
        if let Some(Covering { noun, primitive, instance, vertices, .. }) = &self.trace.covering {
            let vertices = Vec::from_iter(vertices.iter().map(|(vertex, _)| format!("--vertex {vertex}"))).join(", ");
            _ = writeln!(text, "  It is of {noun} {primitive} of instance {instance}: {vertices}");
        }
        text.extend(self.note.iter().flat_map(|note| ["  ", note, "\n"]));
        for (sample, outputs) in self.trace.samples.iter().enumerate() {
            _ = writeln!(text, "  sample {sample}: {}", describe(outputs).as_deref().unwrap_or("discarded"));
        }
        text + &self.remarks()
    }

    fn remarks(&self) -> String {
        let mut text = String::new();
        for Finding { kind, instruction, message, .. } in &self.trace.findings {
            let message = format!("{}: {message}", kind.name());
            _ = writeln!(text, "{}", self.locate(*instruction, &message));
        }
        text += &self.lookups();
        text.extend(self.trace.cut_short.iter().flat_map(|reason| ["warning: ", reason, "\n"]));
        text
    }
}
