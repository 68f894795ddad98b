mod common;

use common::glslang;
use triptych_spirv::reflect::{Class, Origin, Type};
use triptych_spirv::{BuiltIn, Module, Op, Reflection, Scalar, bytes_from_words, words_from_bytes};

fn varied() -> Vec<u32> {
    glslang("-V --target-env vulkan1.2", include_str!("shaders/varied.frag")).0
}

#[test]
fn every_truncation_is_an_error() {
    let words = varied();
    let module = Module::parse(&words).unwrap();
    let entry_point = module.instructions().find(|instruction| instruction.is(Op::EntryPoint)).unwrap();
    for length in entry_point.offset + 1..words.len() {
        assert!(Module::parse(&words[..length]).is_err_and(|error| error.word <= length), "at {length}");
    }
}

#[test]
fn errors_name_the_word() {
    let words = varied();
    let load = Module::parse(&words).unwrap().instructions().find(|i| i.is(Op::Load)).unwrap().offset;
    let error = |at: usize, word: u32| {
        let mut words = words.clone();
        words[at] = word;
        let error = Module::parse(&words).unwrap_err();
        assert_eq!(error.word, at);
        error.message
    };
    assert!(error(0, 1).contains("magic number"));
    assert!(error(3, u32::MAX).contains("above the limit"));
    assert!(error(load, Op::Load as u32).contains("0 words long"));
    assert!(error(load + 2, 1).contains("defined a second time"));
    assert!(error(load + 3, 9999).contains("not an id"));
}

#[test]
fn bytes_come_in_either_order() {
    let words = varied();
    let swapped: Vec<u32> = words.iter().map(|word| word.swap_bytes()).collect();
    assert_eq!(words_from_bytes(&bytes_from_words(&swapped)).unwrap(), words);
    assert_eq!(words_from_bytes(&bytes_from_words(&words)[..42]).unwrap_err().word, 10);
}

#[test]
fn reflects_blocks_textures_and_the_interface() {
    let words = varied();
    let module = Module::parse(&words).unwrap();
    let reflection = Reflection::new(&module).unwrap();
    let named = |name: &str| reflection.variables.iter().find(|variable| variable.name == name).unwrap();

    let frame = named("frame");
    assert_eq!(
        (frame.class, frame.decorations.set, frame.decorations.binding),
        (Class::UniformBlock, Some(1), Some(2))
    );
    let Type::Struct { members, .. } = reflection.ty(frame.ty) else { panic!("a block is a struct") };
    assert!(members[0].decorations.row_major && members[0].decorations.matrix_stride == Some(16));
    assert_eq!(reflection.type_name(members[0].ty), "mat2x3");
    assert_eq!((reflection.type_name(members[1].ty).as_str(), members[1].decorations.offset), ("Light[4]", Some(48)));
    assert_eq!(reflection.scalar_count(frame.ty), 6 + 4 * 4);

    assert_eq!(reflection.type_name(named("shadows").ty), "sampler2DArrayShadow[]");
    assert_eq!(reflection.type_name(named("ids").ty), "uimage2DMS");
    assert_eq!(named("gl_FragCoord").decorations.built_in, Some(BuiltIn::FragCoord));
    assert_eq!(
        reflection.variables_of(Class::StorageBuffer).chain(reflection.variables_of(Class::PushConstant)).count(),
        2
    );
    assert!(reflection.per_sample());

    let taps = &reflection.spec_constants[0];
    assert_eq!((taps.name.as_str(), taps.spec_id, taps.scalar, taps.default), ("taps", 7, Scalar::I32, 3));
    assert_eq!(Reflection::specialized(&module, &|_| Some(9)).unwrap().type_name(members[1].ty), "Light[10]");
}

#[test]
fn reflects_loose_uniforms_and_their_initialisers() {
    let source = "#version 450\nuniform vec2 a[2] = vec2[](vec2(1, 2), vec2(3, 4)); uniform bool idle; out vec4 c;
        void main() { c = a[1].xyxy; }";
    let (words, _) = glslang("-G", source);
    let reflection = Reflection::new(&Module::parse(&words).unwrap()).unwrap();
    let uniforms: Vec<_> = reflection.variables_of(Class::Uniform).collect();
    let values: Vec<f64> = uniforms[0].initializer.iter().flatten().map(|bits| Scalar::F32.to_f64(*bits)).collect();
    assert_eq!(values, [1.0, 2.0, 3.0, 4.0]);
    assert_eq!((uniforms[0].used, uniforms[1].used), (true, false));
    assert_eq!(reflection.entry_point.origin, Origin::LowerLeft);
}
