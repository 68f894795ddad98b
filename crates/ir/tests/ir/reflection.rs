use triptych_compiler::DebugInfo;
use triptych_ir::reflect::{Class, Origin, Type};
use triptych_ir::{Module, Reflection};
use triptych_spirv::{BuiltIn, Scalar};

use crate::{VARIED, compiled, glsl};

#[test]
fn reflects_blocks_textures_and_the_interface() {
    let module = glsl(VARIED);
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
    let reflection = Reflection::new(&glsl(source)).unwrap();
    let uniforms: Vec<_> = reflection.variables_of(Class::Uniform).collect();
    let values: Vec<f64> = uniforms[0].initializer.iter().flatten().map(|bits| Scalar::F32.to_f64(*bits)).collect();
    assert_eq!(values, [1.0, 2.0, 3.0, 4.0]);
    assert_eq!((uniforms[0].used, uniforms[1].used), (true, false));
    assert_eq!(reflection.entry_point.origin, Origin::LowerLeft);
}

#[test]
fn constants_are_worked_out_by_the_scalar_semantics() {
    let module = glsl(
        "#version 450
        layout(constant_id = 0) const int D = 0;
        float sized[6 / D + 1];
        void main() {}",
    );
    let name = |chosen| {
        let reflection = Reflection::specialized(&module, &|_| chosen).unwrap();
        reflection.type_name(reflection.variables[0].ty)
    };
    assert_eq!(name(None), "float[7]");
    assert_eq!(name(Some(2)), "float[4]");
}

#[test]
fn outputs_are_listed_by_location_with_the_built_ins_last() {
    let module = glsl(
        "#version 450
        layout(location = 3) out uvec2 ids;
        layout(location = 1) out vec3 pair[2];
        void main() { gl_FragDepth = 0.5; gl_SampleMask[0] = 1; ids = uvec2(1); pair[1] = vec3(1); }",
    );
    let outputs = Reflection::new(&module).unwrap().outputs();
    let listed: Vec<_> = outputs.iter().map(|output| (output.name.as_str(), output.offset, output.is_drawn)).collect();
    let expected = [
        ("pair[0]", 0, true),
        ("pair[1]", 3, true),
        ("ids", 0, true),
        ("gl_FragDepth", 0, true),
        ("gl_SampleMask[0]", 0, false),
    ];
    assert_eq!(listed, expected);
    assert_eq!(outputs[1].path, [1]);
    assert_eq!((outputs[2].scalar, outputs[2].components), (Scalar::U32, 2));
}

#[test]
fn words_alone_give_the_same_reflection() {
    // One of the cases' literals is the id of the variable that is never used.
    let cases = String::from_iter((0..99).map(|case| format!("case {case}: ")));
    let confusing =
        format!("#version 450\nuniform bool idle; out vec4 c; void main() {{ switch (int(c.x)) {{ {cases} c++; }} }}");
    for source in [VARIED, &confusing] {
        let words = compiled(source, DebugInfo::Names);
        let whole = Reflection::specialized(&Module::read(&words).unwrap(), &|_| Some(9));
        assert_eq!(Reflection::of_words(&triptych_spirv::Module::split(&words).unwrap(), &|_| Some(9)), whole);
    }
}
