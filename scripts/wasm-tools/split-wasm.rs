//! Usage: split-wasm WASM STEM FOLDER
//!
//! Moves what is reached only through `on_first_use!` out of a wasm file. It writes these to the folder:
//! - `main.wasm`, with what is left, for wasm-bindgen;
//! - `STEM.PART.wasm` for each part, and `STEM.PART.PART….wasm` for the code that just those parts share;
//! - `parts.js`, which loads them.

use std::error::Error;
use std::fs;
use std::path::Path;
use wasm_split_cli_support::{Options, transform};

const LOADER: &str = "./parts.js";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, stem, folder] = &arguments[..] else { return Err("usage: split-wasm WASM STEM FOLDER".into()) };
    let wasm = fs::read(wasm)?;
    let folder = Path::new(folder);
    let main_path = folder.join("main.wasm");
    let bindings = format!("./{stem}.js");

    let mut options = Options::new(&wasm);
    options.output_dir = folder;
    options.main_out_path = &main_path;
    options.link_name = LOADER;
    options.main_module = &bindings;
    let split = transform(options)?;

    // The library numbers its files. Ours are named for the parts that need them, so the service worker can choose.
    let mut loader = fs::read_to_string(folder.join(LOADER))?;
    for path in &split.split_modules {
        let numbered = path.file_stem().and_then(|name| name.to_str()).ok_or("a file has no name")?;
        let needers = split.prefetch_map.iter().filter(|(_, files)| files.iter().any(|file| file == numbered));
        let mut parts: Vec<&str> = needers.map(|(part, _)| part.as_str()).collect();
        parts.sort_unstable();
        let name = format!("{stem}.{}.wasm", parts.join("."));
        loader = loader.replace(&format!("./{numbered}.wasm"), &format!("./{name}"));
        fs::rename(path, folder.join(name))?;
    }
    Ok(fs::write(folder.join(LOADER), loader)?)
}
