//! Every compute shader of `core` and `khronos`, run by the interpreter and held against the GPU.
//!
//! Each shader's outcome is a row of `snapshots/kernels.tsv`, so that one which drops out of the comparison shows in a diff.

use std::rc::Rc;

use expect_test::expect_file;
use triptych_frame::Pass;
use triptych_interp::{FindingKind, Frame, Kernel};
use triptych_render::{Gpu, Picture};
use triptych_scene::{Data, Fill, Inputs, Moment, PassKind, Storage, View};
use triptych_spirv::ScalarKind;

use crate::{Case, TRIPTYCH, assert_known, valid_shaders};

const SIZE: [u32; 2] = [32, 32];
/// Absolute, or relative to the value.
const TOLERANCE: f64 = 2.0 / 255.0;

/// The shaders whose result on the GPU may rightly differ from the interpreter's.
const GPU_DIFFERS: &[(&str, &str)] = &[];

enum Outcome {
    Agrees,
    NotRun(String),
    Undefined(String),
    NotOnGpu(String),
    Differs(String),
}

/// One group, with noise in every buffer, so that a result of zeros agrees with nothing.
fn inputs(case: &Case) -> Inputs {
    let mut inputs = Inputs::default();
    inputs.kernel.groups = Some([1; 3]);
    if let Ok((_, interface)) = triptych_inputs::kernel::Interface::read(&case.words, &inputs) {
        for member in interface.stored().flat_map(|(_, region)| &region.members) {
            inputs.kernel.data.insert(member.path.clone(), Data { fill: Fill::Noise, ..Data::default() });
        }
    }
    inputs
}

/// Why a GPU may give anything. An access out of bounds is no such cause, because the lowering defines it too.
fn undefined(kernel: &mut Kernel) -> Option<String> {
    if kernel.is_cut() {
        return Some("endless".into());
    }
    let hazard = kernel.hazards().iter().map(|hazard| hazard.kind).find(|kind| *kind != FindingKind::OutOfBounds);
    let findings = kernel.trace([0; 3]).unwrap().0.findings;
    let own = findings
        .iter()
        .map(|finding| finding.kind)
        .find(|kind| matches!(kind, FindingKind::NotFinite | FindingKind::Undefined));
    hazard.or(own).map(|kind| format!("{kind:?}"))
}

async fn on_gpu(gpu: &Rc<Gpu>, case: &Case, inputs: Inputs) -> Result<Vec<Storage>, String> {
    let program = triptych_lower::kernel::lower(&case.words, &inputs).map_err(|error| error.message)?;
    let mut picture = Picture::empty(gpu.clone());
    picture.enable_kernels();
    let built = picture.set_passes(vec![Pass::new("Image", PassKind::Image, program, inputs)]).await;
    built.map_err(|fault| format!("{:?}", fault.error))?;
    picture.draw(SIZE, &View::default()).await.map_err(|error| error.to_string())?;
    let [_, after] = picture.storage("Image").await.unwrap().unwrap();
    Ok(after)
}

fn difference(kernel: &Kernel, theirs: &[Storage]) -> Option<String> {
    let regions = kernel.interface().stored().zip(kernel.storage().into_iter().zip(theirs));
    for ((_, region), (ours, theirs)) in regions {
        for member in &region.members {
            let (ours, theirs) = (member.contents(&ours.bytes), member.contents(&theirs.bytes));
            for ((offset, scalar, a), (.., b)) in
                (0..ours.cell_count()).filter_map(|at| ours.cell(at).zip(theirs.cell(at)))
            {
                let [x, y] = [a, b].map(|bits| scalar.to_f64(bits));
                if a != b
                    && !(scalar.kind == ScalarKind::Float && (x - y).abs() <= TOLERANCE * x.abs().min(y.abs()).max(1.0))
                {
                    return Some(format!("{}: {x} against {y}", region.place(offset, 0)));
                }
            }
        }
    }
    None
}

fn compare(gpu: &Rc<Gpu>, case: &Case) -> Outcome {
    let inputs = inputs(case);
    let mut kernel = match Kernel::new(&case.words, &inputs, &Frame { size: SIZE, moment: Moment::default() }) {
        Ok(kernel) => kernel,
        Err(error) => return Outcome::NotRun(error.message),
    };
    // Some of these shaders loop for ever.
    kernel.set_step_budget(200_000);
    kernel.run(|_| false);
    if let Some(cause) = undefined(&mut kernel) {
        return Outcome::Undefined(cause);
    }
    match pollster::block_on(on_gpu(gpu, case, inputs)) {
        Ok(theirs) => difference(&kernel, &theirs).map_or(Outcome::Agrees, Outcome::Differs),
        Err(cause) => Outcome::NotOnGpu(cause),
    }
}

#[test]
#[ignore = "reads ../shared"]
fn kernels_run_and_the_gpu_agrees() {
    let gpu = Rc::new(pollster::block_on(Gpu::headless()).unwrap());
    let shaders =
        valid_shaders().into_iter().filter(|shader| shader.tier != "vendor" && shader.name.ends_with(".comp"));
    let cases = Vec::from_iter(shaders.filter_map(|shader| shader.compile(TRIPTYCH, ".kernel.spv")));
    let (mut rows, mut faults) = (String::new(), Vec::new());
    for case in &cases {
        let summary = match compare(&gpu, case) {
            Outcome::Agrees => "agrees".into(),
            Outcome::NotRun(cause) => {
                faults.extend(case.is_core.then(|| (case.name.as_str(), cause.clone())));
                format!("not run\t{cause}")
            }
            Outcome::Undefined(cause) => format!("undefined\t{cause}"),
            Outcome::NotOnGpu(cause) => format!("on the CPU alone\t{cause}"),
            Outcome::Differs(difference) => {
                faults.push((case.name.as_str(), difference));
                "differs".into()
            }
        };
        rows += &format!("{}\t{}\t{summary}\n", case.name, if case.is_core { "core" } else { "khronos" });
    }
    expect_file!["snapshots/kernels.tsv"].assert_eq(&rows);
    assert_known(&faults, GPU_DIFFERS);
}
