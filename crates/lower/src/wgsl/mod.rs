//! Writes WGSL for a module that has been through the passes. A value that is used once is written where it is used.
//!
//! The name of an id ends in `_` and its number. No other name does, so none can clash with a user's.

mod brackets;
mod buffer;
mod constants;
mod control;
mod expression;
mod helpers;
mod kernel;
mod loops;
mod narrow;
mod nesting;
mod on_mesh;
mod operations;
mod statement;
mod switch;
mod texture;
mod types;

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_inputs::Reading;
use triptych_ir::{Annotations, Function, Id, Instruction, Module, Type};
use triptych_spirv::{Decoration, Op, Scalar, StorageClass};

use crate::error::{Error, Result};
use crate::{Shape, Unit};

/// SPIR-V leaves a derivative in non-uniform control flow undefined, where WGSL would refuse the shader.
const DIRECTIVES: &str = "diagnostic(off, derivative_uniformity);\n\n";
const MAX_BYTES: usize = 1 << 25;
const MAX_NAME_LENGTH: usize = 40;

struct Writer<'m> {
    module: &'m Module,
    units: &'m [Unit],
    /// The textures that show a pass, by name.
    buffers: FxHashMap<String, (Shape, Reading)>,
    annotations: Annotations<'m>,
    library: helpers::Library,
    /// The helpers that have been declared.
    helpers: FxHashSet<String>,
    /// The name of each other declaration, by its text.
    declared: FxHashMap<String, String>,
    /// The values of the present function that get no name.
    nested: FxHashSet<Id>,
    counters: loops::Counters,
    /// The text of each nested value, and of each type, constant and pointer.
    texts: FxHashMap<Id, String>,
    /// The constants whose text is no constant expression.
    computed_constants: FxHashSet<Id>,
    /// Structs, constants and helpers.
    declarations: String,
    code: String,
    indent: usize,
}

/// Writes the entry point, around the function that the passes have left and the variables that are used.
#[derive(Clone, Copy)]
pub struct Wrapper(fn(&mut Writer<'_>, Id, &[&Instruction]) -> Result<()>);

impl Wrapper {
    /// For a fragment shader that covers its target.
    pub const COVER: Wrapper = Wrapper(|writer, entry, variables| writer.entry_point(entry, variables));
}

pub fn write(module: &Module, entry: Id, units: &[Unit], wrapper: Wrapper) -> Result<String> {
    let mut writer = Writer {
        module,
        units,
        buffers: FxHashMap::default(),
        annotations: Annotations::new(module),
        library: helpers::Library::new(),
        helpers: FxHashSet::default(),
        declared: FxHashMap::default(),
        nested: FxHashSet::default(),
        counters: loops::Counters::default(),
        texts: FxHashMap::default(),
        computed_constants: FxHashSet::default(),
        declarations: String::new(),
        code: String::new(),
        indent: 0,
    };
    let mentioned: FxHashSet<Id> = module.code().flat_map(Instruction::operand_ids).collect();
    let is_used = |global: &&Instruction| global.result.is_some_and(|id| mentioned.contains(&id));
    let variables: Vec<&Instruction> = module.globals().filter(|it| it.op == Op::Variable).filter(is_used).collect();
    for variable in &variables {
        writer.global_variable(variable)?;
    }
    for function in &module.functions {
        writer.function(function)?;
    }
    wrapper.0(&mut writer, entry, &variables)?;
    Ok([DIRECTIVES, &writer.declarations, &writer.code].concat())
}

/// Text.
impl Writer<'_> {
    fn line(&mut self, text: &str) {
        self.code.extend(std::iter::repeat_n("  ", self.indent));
        self.code += text;
        self.code.push('\n');
    }

    fn open(&mut self, text: &str) {
        self.line(&format!("{text} {{"));
        self.indent += 1;
    }

    fn close(&mut self) {
        self.indent -= 1;
        self.line("}");
    }

    fn check_size(&self) -> Result<()> {
        if self.code.len() + self.declarations.len() > MAX_BYTES {
            return Err(Error::lacks("room for a shader of this size"));
        }
        Ok(())
    }

    /// The name of `keyword NAME rest`, which is declared unless it has been.
    fn declare(&mut self, keyword: &str, stem: &str, rest: String) -> String {
        let number = self.declared.len();
        let name = self.declared.entry(rest).or_insert_with_key(|rest| {
            self.declarations += &format!("{keyword} {stem}{number}{rest}\n\n");
            format!("{stem}{number}")
        });
        name.clone()
    }

    /// The user's name, as far as WGSL allows it.
    fn name(&self, id: Id) -> String {
        let given = self.annotations.name(id);
        let from_letter = given.chars().skip_while(|character| !character.is_alphabetic());
        let allowed = from_letter.take_while(|character| character.is_ascii_alphanumeric() || *character == '_');
        let stem: String = allowed.take(MAX_NAME_LENGTH).collect();
        format!("{}_{id}", if stem.is_empty() { "v" } else { stem.trim_end_matches('_') })
    }
}

/// Types that a valid module is sure to have.
impl Writer<'_> {
    fn type_of(&self, value: Id) -> Result<Id> {
        self.module.type_of(value).ok_or_else(|| Error::invalid(format_args!("id {value} is not a value")))
    }

    fn shape(&self, ty: Id) -> Result<(Scalar, u32)> {
        self.module.numeric(ty).ok_or_else(|| Error::invalid(format_args!("id {ty} is not a scalar or vector type")))
    }

    fn shape_of(&self, value: Id) -> Result<(Scalar, u32)> {
        self.shape(self.type_of(value)?)
    }

    fn pointer(&self, value: Id) -> Result<(StorageClass, Id)> {
        self.module.pointer(value).ok_or_else(|| Error::invalid(format_args!("id {value} is not a pointer")))
    }

    fn part(&self, ty: Id, index: u32) -> Result<Id> {
        self.module.part_type(ty, index).ok_or_else(|| Error::invalid("an index goes past the end of its type"))
    }
}

/// Declarations.
impl Writer<'_> {
    fn global_variable(&mut self, variable: &Instruction) -> Result<()> {
        let id = variable.result_id()?;
        // The passes leave an initialiser only on a table, which is never written.
        if let Ok(table) = variable.id(1) {
            let text = self.value(table);
            self.texts.insert(id, text);
            return Ok(());
        }
        let (storage, pointee) = self.pointer(id)?;
        let name = self.name(id);
        // The passes leave one array of words for all of a kernel's shared memory.
        if let Some(words) = self.module.part_count(pointee).filter(|_| storage == StorageClass::Workgroup) {
            self.line(&format!("var<workgroup> {name}: array<atomic<u32>, {words}>;"));
            return Ok(());
        }
        let Some(binding) = self.annotations.literal(id, Decoration::Binding) else {
            let ty = self.ty(pointee);
            self.line(&format!("var<private> {name}: {ty};"));
            return Ok(());
        };
        let space = match storage {
            StorageClass::UniformConstant => return self.texture_variable(id, binding),
            StorageClass::StorageBuffer if self.module.part_count(self.part(pointee, 0)?).is_some() => "storage",
            StorageClass::StorageBuffer => "storage, read_write",
            _ => "uniform",
        };
        let ty = self.ty(pointee);
        self.line(&format!("@group(0) @binding({binding}) var<{space}> {name}: {ty};"));
        Ok(())
    }

    fn function(&mut self, function: &Function) -> Result<()> {
        let mut parameters = Vec::new();
        for parameter in &function.parameters {
            let id = parameter.result_id()?;
            let name = self.name(id);
            parameters.push(format!("{name}: {}", self.ty(parameter.result_type()?)));
            if self.module.pointer(id).is_some() {
                self.texts.insert(id, format!("(*{name})"));
            }
        }
        let has_result = self.module.ty(function.result_type) != Type::Void;
        let result = has_result.then(|| self.ty(function.result_type));
        let arrow = result.as_ref().map_or(String::new(), |ty| format!(" -> {ty}"));
        self.line("");
        self.open(&format!("fn {}({}){arrow}", self.name(function.id), parameters.join(", ")));
        self.nested = nesting::nested_values(self.module, function);
        self.counters = self.find_counters(function);
        self.blocks(function)?;
        // SPIR-V may call the end of a function unreachable, but WGSL must see that it is.
        let has_returned = self.code.lines().next_back().is_some_and(|line| line.starts_with("  return"));
        if let Some(ty) = result.filter(|_| !has_returned) {
            self.line(&format!("return {ty}();"));
        }
        self.close();
        self.check_size()
    }

    /// The passes leave one input, the position, and two outputs. Here they are private variables.
    fn entry_point(&mut self, entry: Id, variables: &[&Instruction]) -> Result<()> {
        let mut copies = Vec::new();
        let mut members = String::new();
        let mut outputs = Vec::new();
        for variable in variables {
            let id = variable.result_id()?;
            if self.annotations.has(id, Decoration::BuiltIn) {
                copies.push(format!("{} = position;", self.name(id)));
            } else if let Some(location) = self.annotations.literal(id, Decoration::Location) {
                let (_, pointee) = self.pointer(id)?;
                members += &format!("  @location({location}) m{location}: {},\n", self.ty(pointee));
                outputs.push(self.name(id));
            }
        }
        let result = self.declare("struct", "Outputs", format!(" {{\n{members}}}"));
        self.line("");
        self.line("@fragment");
        self.open(&format!("fn main(@builtin(position) position: vec4f) -> {result}"));
        for copy in copies {
            self.line(&copy);
        }
        self.line(&format!("{}();", self.name(entry)));
        self.line(&format!("return {result}({});", outputs.join(", ")));
        self.close();
        Ok(())
    }
}
