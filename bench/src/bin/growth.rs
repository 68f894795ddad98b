//! How time and memory grow when a shader has ten times as much of one thing.

use peak_alloc::PeakAlloc;
use triptych_bench::{cpu_seconds, time};
use triptych_compiler::{Dialect, Options, Source, Stage, Target};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const ROUNDS: usize = 15;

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

fn main() {
    let mut options = Options::default();
    (options.dialect, options.target) = (Some(Dialect::Vulkan), Some(Target::default()));
    println!("| Ten times the | From | Time | Peak heap |\n|---|---|---|---|");
    for (name, count, global, statement) in SHAPES {
        let texts = [count, 10 * count].map(|count| shader(count, global, statement));
        let (mut seconds, mut bytes) = ([f64::MAX; 2], [0.0; 2]);
        for _ in 0..ROUNDS {
            for (size, text) in texts.iter().enumerate() {
                let units = [Source::new("shader", text).with_stage(Stage::Fragment)];
                let compile = || {
                    let output = triptych_compiler::compile(&units, &options, &mut |_| None);
                    assert_eq!(output.modules.is_err(), name.starts_with("Errors"), "{name}");
                };
                let before = HEAP.current_usage();
                HEAP.reset_peak_usage();
                seconds[size] = seconds[size].min(cpu_seconds([10, 1][size], compile));
                bytes[size] = (HEAP.peak_usage() - before) as f64;
            }
        }
        let (slower, larger) = (seconds[1] / seconds[0], bytes[1] / bytes[0]);
        println!("| {name} | {count} in {} | {slower:.1}× | {larger:.1}× |", time(seconds[0]));
    }
}
