//! The interpreter's memory for a kernel of up to a million invocations, beside the size of the kernel's buffers.

use std::error::Error;

use peak_alloc::PeakAlloc;
use triptych_compiler::{Options, Source, Stage, compile};
use triptych_interp::{Frame, Kernel};
use triptych_scene::{Inputs, Moment};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const GROUP_SIZE: u32 = 256;
/// It has one word of each buffer for each invocation, which is the least that a kernel is likely to have.
const SOURCE: &str = "#version 450
layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer In { uint given[]; };
layout(binding = 1) writeonly buffer Out { uint sums[]; };
shared uint tile[256];
void main() {
    uint own = gl_LocalInvocationIndex;
    tile[own] = given[gl_GlobalInvocationID.x];
    barrier();
    sums[gl_GlobalInvocationID.x] = tile[own] + tile[255u - own];
}";

fn main() -> Result<(), Box<dyn Error>> {
    let source = Source::new("kernel", SOURCE).with_stage(Stage::Compute);
    let compiled = compile(&[source], &Options::default(), &mut |_| None);
    let words = compiled.modules.map_err(|_| "the kernel does not compile")?.remove(0).words;

    println!("| Invocations | Buffers | Peak heap | Ratio |\n|---|---|---|---|");
    for invocations in [1 << 16, 1 << 18, 1 << 20] {
        let mut inputs = Inputs::default();
        inputs.kernel.groups = Some([invocations / GROUP_SIZE, 1, 1]);
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let mut kernel = Kernel::new(&words, &inputs, &Frame { size: [1, 1], moment: Moment::default() })?;
        let has_ended = kernel.run(|_| false);
        let peak = HEAP.peak_usage() - before;

        let storage = kernel.storage();
        let last_sum = 2 * invocations - GROUP_SIZE - 1;
        let is_right = storage.iter().any(|storage| storage.bytes.ends_with(&last_sum.to_le_bytes()));
        if !has_ended || !is_right || !kernel.hazards().is_empty() {
            return Err("the kernel gave a wrong result".into());
        }
        let buffers: usize = storage.iter().map(|storage| storage.bytes.len()).sum();
        let [buffers, peak] = [buffers, peak].map(|bytes| bytes as f64 / f64::from(1 << 20));
        println!("| {invocations} | {buffers:.1} MiB | {peak:.1} MiB | {:.1}× |", peak / buffers);
    }
    Ok(())
}
