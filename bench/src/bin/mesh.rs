//! Inspecting one pixel of a large mesh, beside the GPU's driver drawing it. Usage: `mesh TRIPTYCH VERTEX FRAGMENT FOLDER`.

use std::error::Error;
use std::f32::consts::TAU;
use std::process::{Command, Stdio};

use triptych_bench::{process_seconds, time};

/// Around the ring and around its tube. Each cell is two triangles.
const CELLS: [u32; 2] = [250, 200];
const ROUNDS: usize = 3;

fn torus() -> String {
    let [around, across] = CELLS;
    let cells = (0..around).flat_map(|a| (0..across).map(move |b| (a, b)));
    let vertex = |(a, b): (u32, u32)| {
        let (ring, tube) = (a as f32 / around as f32 * TAU, b as f32 / across as f32 * TAU);
        let radius = 1.0 + 0.9 * tube.cos();
        format!("v {} {} {}\n", radius * ring.cos(), 0.9 * tube.sin(), radius * ring.sin())
    };
    let number = |a: u32, b: u32| a % around * across + b % across + 1;
    let face =
        |(a, b)| format!("f {} {} {} {}\n", number(a, b), number(a, b + 1), number(a + 1, b + 1), number(a + 1, b));
    cells.clone().map(vertex).chain(cells.map(face)).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, triptych, vertex, fragment, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: mesh TRIPTYCH VERTEX FRAGMENT FOLDER".into());
    };
    let (mesh, picture) = (format!("{folder}/torus.obj"), format!("{folder}/torus.png"));
    std::fs::write(&mesh, torus())?;
    let command = |words: &[&str]| {
        let mut command = Command::new(triptych);
        command.args(words).args([vertex, fragment]).args(["--mesh", &mesh, "--size", "800x600"]);
        command
    };
    let least = |words: &[&str]| {
        (0..ROUNDS).try_fold(f64::INFINITY, |least, _| -> Result<f64, Box<dyn Error>> {
            Ok(least.min(process_seconds(command(words).stdout(Stdio::null()))?))
        })
    };
    let inspect = ["inspect", "--pixel", "400,350", "--json"];
    let report: serde_json::Value = serde_json::from_slice(&command(&inspect).output()?.stdout)?;
    if report["primitive"].is_null() {
        return Err("the inspected pixel is not on the mesh".into());
    }
    let (inspecting, peer) = (least(&inspect)?, least(&["render", "--backend", "gpu", "-o", &picture])?);

    println!("| {} triangles at 800×600 | CPU time |\n|---|---|", 2 * CELLS[0] * CELLS[1]);
    println!("| Inspecting a pixel | {} |\n| Drawing in the Vulkan driver | {} |", time(inspecting), time(peer));
    println!("\nInspecting takes {:.2}× the driver's time.", inspecting / peer);
    Ok(())
}
