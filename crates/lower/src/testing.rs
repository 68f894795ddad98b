//! Shaders for tests. glslang compiles them, `spirv-val` checks what each pass makes of them, and naga the WGSL.

use std::process::Command;

use triptych_ir::{Block, Id, Instruction, Module, Operand};
use triptych_scene::Inputs;
use triptych_spirv::{Op, bytes_from_words, words_from_bytes};

use crate::passes::{self, Lowering};
use crate::{Options, Program, lower};

pub struct Fixture {
    pub words: Vec<u32>,
    /// After the passes that have run.
    module: Module,
    /// The first pass whose result must be valid.
    valid_from: &'static str,
}

pub fn validate_wgsl(wgsl: &str) {
    let module = naga::front::wgsl::parse_str(wgsl).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    let mut validator = naga::valid::Validator::new(Default::default(), Default::default());
    validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
}

/// The passes leave two chores to whoever wants words: the names of ids that are gone, and the list of variables.
fn words_of(module: &Module) -> Vec<u32> {
    let mut module = module.clone();
    let variables = module.globals().filter(|global| global.op == Op::Variable).filter_map(|global| global.result);
    let variables: Vec<Operand> = variables.map(Operand::Id).collect();
    module.preamble.entry_points[0].operands.extend(variables);
    module.drop_dangling_references();
    module.to_words().unwrap()
}

/// Runs a command that reads `input`, and gives the file `out.spv` if it writes one.
fn tool(command: &str, input: &str, bytes: &[u8]) -> Result<Vec<u32>, String> {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join(input), bytes).unwrap();
    let mut words = command.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).arg(input).current_dir(&directory).output();
    let output = output.unwrap_or_else(|error| panic!("{command}: {error}; scripts/test installs it"));
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into());
    }
    Ok(std::fs::read(directory.path().join("out.spv")).map_or(Vec::new(), |bytes| words_from_bytes(&bytes).unwrap()))
}

impl Fixture {
    /// For OpenGL, with an input `uv` and an output `color`.
    pub fn glsl(source: &str) -> Fixture {
        Fixture::compile("-G", source)
    }

    /// The WGSL of a function of two floats, `a` and `b`, without the numbers in its names.
    pub fn lines_of_function(body: &str) -> Vec<String> {
        let source = format!("float f(float a, float b) {{ {body} }} void main() {{ color.x = f(uv.x, uv.y); }}");
        let wgsl = Fixture::glsl(&source).lowered().wgsl;
        let lines = wgsl.lines().skip_while(|line| !line.starts_with("fn f_")).skip(1).take_while(|line| *line != "}");
        let without_numbers = |line: &str| {
            String::from_iter(
                line.trim().split('_').map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit())),
            )
        };
        lines.map(without_numbers).collect()
    }

    pub fn vulkan(source: &str) -> Fixture {
        Fixture::compile("--target-env vulkan1.2", source)
    }

    fn compile(flags: &str, source: &str) -> Fixture {
        let source =
            format!("#version 460\nlayout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;\n{source}\n");
        let command = format!("glslang {flags} --aml --amb -o out.spv");
        Fixture::new(tool(&command, "in.frag", source.as_bytes()).unwrap())
    }

    pub fn new(words: Vec<u32>) -> Fixture {
        Fixture { module: Module::read(&words).unwrap(), words, valid_from: passes::ALL[0].0 }
    }

    /// For a module that is not valid until this pass has mended it.
    pub fn valid_from(self, pass: &'static str) -> Fixture {
        Fixture { valid_from: pass, ..self }
    }

    pub fn optimised(self) -> Fixture {
        Fixture::new(tool("spirv-opt -O -o out.spv", "in.spv", &bytes_from_words(&self.words)).unwrap())
    }

    fn run_passes(&self, options: &Options, last: &str) -> Module {
        let inputs = Inputs::default();
        let mut lowering = Lowering::new(&self.words, options.show.and_then(Id::new), &inputs).unwrap();
        let mut must_be_valid = false;
        let mut validated = Vec::new();
        for (name, pass) in passes::ALL {
            pass(&mut lowering).unwrap();
            must_be_valid |= *name == self.valid_from;
            let words = words_of(&lowering.module);
            if must_be_valid && words != validated {
                tool("spirv-val", "in.spv", &bytes_from_words(&words))
                    .unwrap_or_else(|error| panic!("after {name}: {error}"));
                validated = words;
            }
            if *name == last {
                break;
            }
        }
        lowering.module
    }

    /// Runs the passes up to and including this one.
    pub fn after(self, pass: &str) -> Fixture {
        assert!(passes::ALL.iter().any(|row| row.0 == pass));
        Fixture { module: self.run_passes(&Options::default(), pass), ..self }
    }

    pub fn lowered(&self) -> Program {
        self.lowered_with(&Options::default())
    }

    pub fn lowered_with(&self, options: &Options) -> Program {
        self.run_passes(options, "");
        let program = lower(&self.words, options).unwrap();
        validate_wgsl(&program.wgsl);
        program
    }

    /// The message, and the instruction that is blamed.
    pub fn error(&self) -> (String, Op) {
        let error = lower(&self.words, &Options::default()).unwrap_err();
        let module = triptych_spirv::Module::parse(&self.words).unwrap();
        (error.message, module.instruction(error.instruction.unwrap()).unwrap().op().unwrap())
    }

    pub fn all(&self, op: Op) -> Vec<&Instruction> {
        self.module.globals().chain(self.module.code()).filter(|instruction| instruction.op == op).collect()
    }

    /// Of the first function.
    pub fn blocks(&self) -> &[Block] {
        &self.module.functions[0].blocks
    }

    pub fn count(&self, op: Op) -> usize {
        self.all(op).len()
    }
}

/// Takes every module in a directory tree through the same checks:
/// `TRIPTYCH_MODULES=DIRECTORY cargo test -p triptych-lower -- --ignored --nocapture`.
#[test]
#[ignore = "needs a directory of .spv files"]
fn every_module_in_a_directory_is_lowered_or_refused() {
    let mut pending = vec![std::path::PathBuf::from(std::env::var("TRIPTYCH_MODULES").unwrap())];
    let mut faulty = Vec::new();
    while let Some(path) = pending.pop() {
        if let Ok(entries) = std::fs::read_dir(&path) {
            pending.extend(entries.map(|entry| entry.unwrap().path()));
        } else if let Ok(words) = words_from_bytes(&std::fs::read(&path).unwrap()) {
            match lower(&words, &Options::default()) {
                Err(error) if error.kind == crate::ErrorKind::NotFragment => {}
                Err(error) => println!("{}: {error}", path.display()),
                Ok(_) if std::panic::catch_unwind(|| Fixture::new(words).lowered()).is_ok() => {}
                Ok(_) => {
                    println!("{}: FAULTY", path.display());
                    faulty.push(path);
                }
            }
        }
    }
    assert!(faulty.is_empty(), "{faulty:#?}");
}
