//! The build script of each crate whose wasm is split. The splitter needs to know what refers to what.

fn main() {
    println!("cargo::rerun-if-changed=../parts/link.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=--emit-relocs");
    }
}
