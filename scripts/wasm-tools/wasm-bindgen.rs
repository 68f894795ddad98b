//! Runs wasm-bindgen's own library, with the flags that Trunk and scripts/site/parts.sh pass.

use lexopt::prelude::*;
use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut bindgen = Bindgen::new();
    bindgen.omit_default_module_path(false);
    let mut out_dir = None;

    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("version") => {
                println!("wasm-bindgen {}", env!("CARGO_PKG_VERSION"));
                return Ok(());
            }
            Long("target") => {
                if arguments.value()? != "web" {
                    return Err("only `--target web` is supported".into());
                }
                bindgen.web(true)?;
            }
            Long("no-typescript") => {
                bindgen.typescript(false);
            }
            Long("keep-lld-exports") => {
                bindgen.keep_lld_exports(true);
            }
            Long("out-name") => {
                bindgen.out_name(&arguments.value()?.string()?);
            }
            Long("out-dir") => out_dir = Some(arguments.value()?),
            Value(wasm) => {
                bindgen.input_path(wasm);
            }
            _ => return Err(argument.unexpected().into()),
        }
    }
    Ok(bindgen.generate(out_dir.ok_or("`--out-dir` is missing")?)?)
}
