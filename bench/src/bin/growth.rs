//! How time and memory grow when a shader has ten times as much of one thing.
//!
//! Each compile has a process of its own. In a shared one the allocator keeps the pages of a small compile for the next
//! and returns those of a large one, so only the large one would pay for fresh memory.

use std::error::Error;
use std::process::{Command, Stdio};

use peak_alloc::PeakAlloc;
use triptych_bench::{cpu_seconds, time};
use triptych_compiler::{Dialect, Options, Source, Stage, Target};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const ROUNDS: usize = 9;

/// A name, the smaller count, and what each item adds before `main` and inside it. `@` is the item's number.
const SHAPES: [(&str, usize, &str, &str); 7] = [
    ("Functions", 1000, "float f@(float x) { return x * x + sin(x); }\n", "o += f@(i);\n"),
    ("Statements in one function", 1000, "", "float v@ = o * i; if (v@ > i) { o += v@; } else { o -= 1.0; }\n"),
    ("Constants", 1000, "const vec2 c@ = vec2(@.5, @.25) * 2.0;\n", "o += dot(c@, vec2(i));\n"),
    ("Types", 1000, "struct S@ { float a[@ + 1]; vec2 b; };\n", "S@ s@; s@.b.x = i; o += s@.a[0];\n"),
    ("Macros", 1000, "#define M@(x) ((x) * (x) + @.0)\n", "o += M@(i);\n"),
    ("Errors, all reported", 90, "float known@;\n", "o += unknown@;\n"),
    ("Errors, past the limit", 1000, "float known@;\n", "o += unknown@;\n"),
];

fn shader(count: usize, global: &str, statement: &str) -> String {
    let repeat = |text: &str| (0..count).map(|index| text.replace('@', &index.to_string())).collect::<String>();
    let interface = "layout(location = 0) in float i;\nlayout(location = 0) out float o;";
    format!("#version 450\n{interface}\n{}void main() {{\n{}}}\n", repeat(global), repeat(statement))
}

/// Prints the CPU seconds and the peak heap bytes of one compile.
fn measure(shape: usize, count: usize) {
    let (name, _, global, statement) = SHAPES[shape];
    let mut options = Options::default();
    (options.dialect, options.target) = (Some(Dialect::Vulkan), Some(Target::default()));
    let compile = |text: &str| {
        let output = triptych_compiler::compile(
            &[Source::new("shader", text).with_stage(Stage::Fragment)],
            &options,
            &mut |_| None,
        );
        assert_eq!(output.modules.is_err(), name.starts_with("Errors"), "{name}");
    };
    // This loads the code, which would otherwise flatter the ratio.
    compile(&shader(2, global, statement));
    let text = shader(count, global, statement);
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let seconds = cpu_seconds(1, || compile(&text));
    println!("{seconds} {}", HEAP.peak_usage() - before);
}

fn measure_apart(shape: usize, count: usize) -> Result<[f64; 2], Box<dyn Error>> {
    let mut command = Command::new(std::env::current_exe()?);
    let output = command.args([shape.to_string(), count.to_string()]).stderr(Stdio::inherit()).output()?;
    let printed = String::from_utf8(output.stdout)?;
    let (seconds, bytes) = printed.trim().split_once(' ').ok_or("the compile failed")?;
    Ok([seconds.parse()?, bytes.parse()?])
}

fn main() -> Result<(), Box<dyn Error>> {
    if let [_, shape, count] = &std::env::args().collect::<Vec<_>>()[..] {
        measure(shape.parse()?, count.parse()?);
        return Ok(());
    }
    println!("| Ten times the | From | Time | Peak heap |\n|---|---|---|---|");
    for (shape, (name, count, ..)) in SHAPES.into_iter().enumerate() {
        let mut best = [[f64::MAX; 2]; 2];
        for _ in 0..ROUNDS {
            for (best, count) in best.iter_mut().zip([count, 10 * count]) {
                let [seconds, bytes] = measure_apart(shape, count)?;
                *best = [best[0].min(seconds), bytes];
            }
        }
        let [slower, larger] = [0, 1].map(|measure| best[1][measure] / best[0][measure]);
        println!("| {name} | {count} in {} | {slower:.1}× | {larger:.1}× |", time(best[0][0]));
    }
    Ok(())
}
