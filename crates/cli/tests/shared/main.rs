//! The listing, the model and the interpreter, held against the public shaders in `../shared`. `.ci/run` runs these:
//!
//!     cargo test --workspace --test shared -- --ignored --nocapture
//!
//! The modules come from our compiler, or from the one that `COMPILER` names.
//! With `UPDATE_EXPECT=1`, the files in `snapshots/` are written anew.

#![cfg(feature = "scenes")]

mod agreement;
mod faults;
mod kernels;
mod listings;
mod model;
mod reference;
mod vertices;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

const TRIPTYCH: &str = env!("CARGO_BIN_EXE_triptych");

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

/// A valid shader of the conformance suite.
struct Case {
    name: String,
    is_core: bool,
    spv: PathBuf,
    words: Vec<u32>,
    /// What the compiler printed for `-H`.
    log: String,
}

fn read_words(path: &Path) -> Vec<u32> {
    triptych_spirv::words_from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

/// A row of `cases.tsv` whose shader glslang accepts.
struct Valid {
    name: String,
    tier: String,
    flags: String,
}

fn valid_shaders() -> Vec<Valid> {
    let valid = |row: &str| match row.split('\t').collect::<Vec<_>>()[..] {
        [name, tier @ ("core" | "khronos" | "vendor"), flags, _] => {
            Some(Valid { name: name.into(), tier: tier.into(), flags: flags.into() })
        }
        _ => None,
    };
    std::fs::read_to_string(shared("conformance/cases.tsv")).unwrap().lines().filter_map(valid).collect()
}

impl Valid {
    /// `None` if the compiler refuses it. The module is written to a file whose name ends in `suffix`.
    fn compile(&self, compiler: &str, suffix: &str) -> Option<Case> {
        let source = shared("conformance/shaders").join(&self.name);
        let spv = Path::new(env!("CARGO_TARGET_TMPDIR")).join(self.name.replace('/', "-") + suffix);
        let mut command = Command::new(compiler);
        command.args(self.flags.split(' ')).arg("-H").arg(source.file_name().unwrap()).arg("-o").arg(&spv);
        let output = command.current_dir(source.parent().unwrap()).output().unwrap();
        output.status.success().then(|| Case {
            name: self.name.clone(),
            is_core: self.tier == "core",
            words: read_words(&spv),
            log: String::from_utf8_lossy(&output.stdout).into(),
            spv,
        })
    }
}

/// Those of the `core` tier, and the fragment shaders of `khronos`.
fn cases() -> &'static [Case] {
    static CASES: OnceLock<Vec<Case>> = OnceLock::new();
    let compiler = std::env::var("COMPILER").unwrap_or(TRIPTYCH.into());
    let is_wanted =
        |shader: &&Valid| shader.tier == "core" || shader.tier == "khronos" && shader.name.ends_with(".frag");
    let compile = |shader: &Valid| {
        shader.compile(&compiler, ".spv").unwrap_or_else(|| panic!("{} does not compile", shader.name))
    };
    CASES.get_or_init(|| valid_shaders().iter().filter(is_wanted).map(compile).collect())
}

/// Fails unless the shaders that were found at fault are just those whose cause is known.
#[track_caller]
fn assert_known(found: &[(&str, String)], known: &[(&str, &str)]) {
    let is_known = |name: &str| known.iter().any(|each| each.0 == name);
    let unexplained: Vec<_> = found.iter().filter(|each| !is_known(each.0)).collect();
    let mended: Vec<_> = known.iter().filter(|each| !found.iter().any(|fault| fault.0 == each.0)).collect();
    assert!(
        unexplained.is_empty() && mended.is_empty(),
        "unexplained: {unexplained:#?}\nno longer at fault: {mended:#?}"
    );
}
