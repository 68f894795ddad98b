//! Writes WGSL for a module that has been through the passes. Each instruction becomes one statement.

mod control;
mod expression;
mod operations;
mod statement;
mod tables;
mod texture;
mod types;

use rustc_hash::FxHashMap;
use triptych_spirv::{Id, Op, StorageClass};

use crate::error::{Error, Result};
use crate::ir::{Function, Module, Type};

/// SPIR-V leaves a derivative in non-uniform control flow undefined, where WGSL would refuse the shader.
const DIRECTIVES: &str = "diagnostic(off, derivative_uniformity);\n";

struct Writer<'m> {
    module: &'m Module,
    /// Structs, constants and helper functions.
    declarations: String,
    /// The name of each of those, by its text.
    declared: FxHashMap<String, String>,
    /// The text of each type, constant and pointer.
    texts: FxHashMap<Id, String>,
    /// The current function's variables that are written as the constants that they hold.
    tables: FxHashMap<Id, Id>,
    code: String,
    indent: usize,
}

pub fn write(module: &Module) -> Result<String> {
    let (declarations, declared, texts, tables, code) = Default::default();
    let mut writer = Writer { module, declarations, declared, texts, tables, code, indent: 0 };
    let variables = module.find_globals(&|global| global.op == Op::Variable);
    variables.iter().for_each(|variable| writer.global_variable(*variable));
    module.functions.iter().try_for_each(|function| writer.function(function))?;
    writer.entry_point(&variables);
    Ok([DIRECTIVES, &writer.declarations, &writer.code].join("\n"))
}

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

    /// The name of `keyword NAME rest`, which is declared unless it has been.
    fn declare(&mut self, keyword: &str, stem: &str, rest: String) -> String {
        let name = format!("{stem}{}x", self.declared.len());
        self.declared
            .entry(rest)
            .or_insert_with_key(|rest| {
                self.declarations += &format!("{keyword} {name}{rest}\n");
                name
            })
            .clone()
    }

    /// The user's name, as far as WGSL allows it. Ending in the id keeps it apart from all others and from keywords.
    fn name(&self, id: Id) -> String {
        let given = self.module.names.get(&id).map_or("", |name| name.trim_start_matches(|c: char| !c.is_alphabetic()));
        let stem: String = given.chars().take(40).take_while(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
        format!("{}_{id}", if stem.is_empty() { "v" } else { stem.trim_end_matches('_') })
    }

    fn global_variable(&mut self, id: Id) {
        let Some((class, pointee)) = self.module.pointer(id) else { return };
        let (name, binding) = (self.name(id), self.module.bindings.get(&id).copied().unwrap_or(0));
        let is_runtime_sized =
            matches!(self.module.ty(self.module.part_type(pointee, 0)), Type::Array { length: None, .. });
        let space = match class {
            StorageClass::UniformConstant => return self.texture_variable(id, binding),
            StorageClass::Uniform => "uniform",
            StorageClass::StorageBuffer if is_runtime_sized => "storage, read_write",
            StorageClass::StorageBuffer => "storage",
            _ => "private",
        };
        let attributes = if space == "private" { String::new() } else { format!("@group(0) @binding({binding}) ") };
        let ty = self.ty(pointee);
        self.line(&format!("{attributes}var<{space}> {name}: {ty};"));
    }

    fn function(&mut self, function: &Function) -> Result<()> {
        let mut parameters = Vec::new();
        for parameter in &function.parameters {
            let name = self.name(parameter.id);
            parameters.push(format!("{name}: {}", self.ty(parameter.ty)));
            if self.module.pointer(parameter.id).is_some() {
                self.texts.insert(parameter.id, format!("(*{name})"));
            }
        }
        let result = (self.module.ty(function.result) != Type::Void).then(|| self.ty(function.result));
        let arrow = result.as_ref().map_or(String::new(), |ty| format!(" -> {ty}"));
        self.line("");
        self.open(&format!("fn {}({}){arrow}", self.name(function.id), parameters.join(", ")));
        self.tables = tables::find(self.module, function);
        for variable in &function.variables {
            if let Some(&constant) = self.tables.get(&variable.id) {
                let text = self.value(constant);
                self.texts.insert(variable.id, text);
                continue;
            }
            let ty = self.ty(self.module.pointee(variable.id));
            self.line(&format!("var {}: {ty};", self.name(variable.id)));
        }
        self.blocks(function)?;
        // SPIR-V may call the end of a function unreachable, but WGSL must see that it is.
        let has_returned = self.code.lines().next_back().is_some_and(|line| line.starts_with("  return"));
        if let Some(ty) = result.filter(|_| !has_returned) {
            self.line(&format!("return {ty}();"));
        }
        self.close();
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        if self.code.len() + self.declarations.len() > 1 << 25 {
            return Err(Error::lacks("room for a shader of this size"));
        }
        Ok(())
    }

    /// The passes leave one input, the position, and two outputs.
    fn entry_point(&mut self, variables: &[Id]) {
        let of_class = |class| {
            Vec::from_iter(variables.iter().copied().filter(|id| self.module.global(*id).arg(0) == class as u32))
        };
        let [inputs, outputs] = [StorageClass::Input, StorageClass::Output].map(of_class);
        let mut members = String::new();
        for output in &outputs {
            let (location, ty) =
                (self.module.bindings.get(output).unwrap_or(&0), self.ty(self.module.pointee(*output)));
            members += &format!("@location({location}) m{location}: {ty}, ");
        }
        let result = self.declare("struct", "Outputs", format!(" {{ {members}}}"));
        self.line("");
        self.open(&format!("@fragment fn main(@builtin(position) position: vec4f) -> {result}"));
        inputs.iter().for_each(|input| self.line(&format!("{} = position;", self.name(*input))));
        self.line(&format!("{}();", self.name(self.module.entry)));
        let outputs: Vec<String> = outputs.iter().map(|output| self.name(*output)).collect();
        self.line(&format!("return {result}({});", outputs.join(", ")));
        self.close();
    }
}
