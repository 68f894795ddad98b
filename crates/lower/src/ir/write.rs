//! Back to words, so that tests can give each pass's output to `spirv-val`.

use rustc_hash::FxHashSet;
use triptych_spirv::{
    BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, Id, MAGIC_NUMBER, Op, StorageClass, push_string,
};

use super::{Instruction, Module};

const CAPABILITIES: &[Capability] = {
    use Capability::*;
    &[
        Shader,
        Float16,
        Int16,
        Int8,
        AtomicStorage,
        ImageGatherExtended,
        ImageCubeArray,
        SampleRateShading,
        ImageRect,
        InputAttachment,
        MinLod,
        Image1D,
        ImageBuffer,
        ImageMSArray,
        StorageImageMultisample,
        StorageImageExtendedFormats,
        StorageImageReadWithoutFormat,
        StorageImageWriteWithoutFormat,
        ImageQuery,
        DerivativeControl,
        InterpolationFunction,
        DemoteToHelperInvocation,
        FragmentMaskAMD,
    ]
};

const EXTENSIONS: [&str; 2] = ["SPV_AMD_shader_fragment_mask", "SPV_EXT_demote_to_helper_invocation"];

fn push(words: &mut Vec<u32>, op: Op, ty: Id, id: Id, args: &[u32]) {
    let operands: Vec<u32> = [ty, id].into_iter().filter(|id| *id != 0).chain(args.iter().copied()).collect();
    words.push((operands.len() as u32 + 1) << 16 | op as u32);
    words.extend(operands);
}

fn string(text: &str) -> Vec<u32> {
    let mut words = Vec::new();
    push_string(&mut words, text);
    words
}

impl Module {
    pub fn to_words(&self) -> Vec<u32> {
        self.clone().into_words()
    }

    fn into_words(mut self) -> Vec<u32> {
        let mut code = Vec::new();
        for function in self.functions.clone() {
            let signature: Vec<Id> =
                [function.result].into_iter().chain(function.parameters.iter().map(|p| p.ty)).collect();
            let signature = self.intern(Op::TypeFunction, 0, &signature);
            push(&mut code, Op::Function, function.result, function.id, &[0, signature]);
            let add = |code: &mut Vec<u32>, all: &[Instruction]| {
                all.iter().for_each(|i| push(code, i.op, i.ty, i.id, &i.args))
            };
            add(&mut code, &function.parameters);
            for (index, block) in function.blocks.iter().enumerate() {
                push(&mut code, Op::Label, 0, block.label, &[]);
                add(&mut code, if index == 0 { &function.variables } else { &[] });
                add(&mut code, &block.instructions);
            }
            push(&mut code, Op::FunctionEnd, 0, 0, &[]);
        }

        let mut words = vec![MAGIC_NUMBER, 0x0001_0500, 0, self.value_types.len() as u32, 0];
        CAPABILITIES.iter().for_each(|capability| push(&mut words, Op::Capability, 0, 0, &[*capability as u32]));
        EXTENSIONS.iter().for_each(|extension| push(&mut words, Op::Extension, 0, 0, &string(extension)));
        push(&mut words, Op::ExtInstImport, 0, self.glsl, &string("GLSL.std.450"));
        push(&mut words, Op::MemoryModel, 0, 0, &[0, 1]);
        let variables = self.find_globals(&|global| global.op == Op::Variable);
        let entry = [&[ExecutionModel::Fragment as u32, self.entry], &string("main")[..], &variables].concat();
        push(&mut words, Op::EntryPoint, 0, 0, &entry);
        push(&mut words, Op::ExecutionMode, 0, 0, &[self.entry, ExecutionMode::OriginUpperLeft as u32]);
        for (variable, binding) in variables.iter().filter_map(|id| Some((*id, *self.bindings.get(id)?))) {
            let decoration = match self.pointer(variable) {
                Some((StorageClass::Input, _)) => [Decoration::BuiltIn as u32, BuiltIn::FragCoord as u32],
                Some((StorageClass::Output, _)) => [Decoration::Location as u32, binding],
                _ => [Decoration::Binding as u32, binding],
            };
            push(&mut words, Op::Decorate, 0, 0, &[variable, decoration[0], decoration[1]]);
        }
        let mut written = FxHashSet::default();
        for id in self.find_globals(&|global| global.op != Op::String) {
            self.write_global(id, &mut written, &mut words);
        }
        [words, code].concat()
    }

    fn write_global(&self, id: Id, written: &mut FxHashSet<Id>, words: &mut Vec<u32>) {
        let global = self.global(id);
        if global.op != Op::Nop && written.insert(id) {
            global.ids().chain([global.ty]).for_each(|part| self.write_global(part, written, words));
            push(words, global.op, global.ty, id, &global.args);
        }
    }
}
