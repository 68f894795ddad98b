//! Pairs in the styles of engines and tutorials show a lit object with no setting touched.

use crate::{Folder, numbers};
use image::RgbaImage;

/// The sphere is whole and in the middle, and the light comes from above and to the right.
#[track_caller]
fn assert_lit(picture: &RgbaImage, name: &str) {
    let brightness = |x, y| picture.get_pixel(x, y).0[..3].iter().map(|channel| u32::from(*channel)).sum::<u32>();
    let (lit, shaded) = (brightness(30, 17), brightness(15, 33));
    assert!(lit > 250 && lit > shaded + 80, "{name}: {lit} in the light, and {shaded} in the shade");
    assert_eq!([brightness(2, 24), brightness(45, 24), brightness(24, 2), brightness(24, 45)], [0; 4], "{name}");
}

const TUTORIAL: [&str; 2] = [
    "#version 330 core
    layout (location = 0) in vec3 aPos; layout (location = 1) in vec3 aNormal;
    out vec3 FragPos; out vec3 Normal;
    uniform mat4 model; uniform mat4 view; uniform mat4 projection;
    void main() {
        FragPos = vec3(model * vec4(aPos, 1.0));
        Normal = mat3(transpose(inverse(model))) * aNormal;
        gl_Position = projection * view * vec4(FragPos, 1.0);
    }",
    "#version 330 core
    struct Light { vec3 direction, ambient, diffuse, specular; };
    struct Material { vec3 diffuse, specular; float shininess; };
    in vec3 Normal; in vec3 FragPos; out vec4 FragColor;
    uniform vec3 viewPos; uniform Light light; uniform Material material;
    void main() {
        vec3 n = normalize(Normal), l = normalize(-light.direction);
        float shine = pow(max(dot(normalize(viewPos - FragPos), reflect(-l, n)), 0.0), material.shininess);
        FragColor = vec4((light.ambient + light.diffuse * max(dot(n, l), 0.0)) * material.diffuse + light.specular * material.specular * shine, 1);
    }",
];

const WEB: [&str; 2] = [
    "uniform mat4 modelViewMatrix, projectionMatrix; uniform mat3 normalMatrix;
    attribute vec3 position, normal; varying vec3 vNormal;
    void main() { vNormal = normalMatrix * normal; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
    "precision mediump float; uniform vec3 uLightDirection; uniform vec3 diffuse; varying vec3 vNormal;
    void main() { gl_FragColor = vec4(diffuse * (0.1 + max(dot(normalize(vNormal), uLightDirection), 0.0)), 1.0); }",
];

const VULKAN: [&str; 2] = [
    "#version 450
    layout(location = 0) in vec3 inPos; layout(location = 1) in vec3 inNormal;
    layout(binding = 0) uniform UBO { mat4 projection; vec4 lightPos; } ubo;
    layout(push_constant) uniform Push { mat4 model; } primitive;
    layout(location = 0) out vec3 outNormal; layout(location = 1) out vec3 outLightVec;
    out gl_PerVertex { vec4 gl_Position; };
    void main() {
        vec4 pos = primitive.model * vec4(inPos, 1.0);
        outNormal = mat3(primitive.model) * inNormal; outLightVec = ubo.lightPos.xyz - pos.xyz;
        gl_Position = ubo.projection * pos;
    }",
    "#version 450
    layout(location = 0) in vec3 inNormal; layout(location = 1) in vec3 inLightVec; layout(location = 0) out vec4 outColor;
    layout(push_constant) uniform Push { layout(offset = 64) vec4 baseColorFactor; } material;
    void main() { outColor = material.baseColorFactor * max(dot(normalize(inNormal), normalize(inLightVec)), 0.1); }",
];

const FIXED_FUNCTION: [&str; 2] = [
    "void main() {
        vec3 towards = gl_LightSource[0].position.xyz - (gl_ModelViewMatrix * gl_Vertex).xyz;
        gl_FrontColor = gl_LightSource[0].diffuse * max(dot(gl_NormalMatrix * gl_Normal, normalize(towards)), 0.0);
        gl_Position = ftransform();
    }",
    "void main() { gl_FragColor = gl_Color; }",
];

const SKINNED: [&str; 2] = [
    "#version 300 es
    in vec4 a_position; in vec3 a_normal; in vec4 a_weights; in uvec4 a_joints;
    uniform mat4 u_matrix, u_bones[8]; out vec3 v_normal, v_position;
    void main() {
        mat4 skin = u_bones[a_joints.x] * a_weights.x + u_bones[a_joints.y] * a_weights.y;
        v_normal = mat3(skin) * a_normal; v_position = a_position.xyz; gl_Position = u_matrix * skin * a_position;
    }",
    "#version 300 es
    precision highp float; in vec3 v_normal, v_position; out vec4 c;
    uniform vec3 lightPositions[2], lightColors[2], albedo; uniform float metallic; uniform sampler2D aoMap;
    void main() {
        vec3 sum = vec3(0);
        for (int i = 0; i < 2; i++) {
            vec3 l = lightPositions[i] - v_position;
            sum += lightColors[i] / dot(l, l) * albedo * (1.0 - metallic) / 3.14159 * max(dot(normalize(v_normal), normalize(l)), 0.0);
        }
        c = vec4(sqrt(sum * texture(aoMap, v_position.xy).r), 1);
    }",
];

#[test]
fn each_style_shows_a_lit_sphere() {
    let styles =
        [("tutorial", TUTORIAL), ("web", WEB), ("vulkan", VULKAN), ("fixed", FIXED_FUNCTION), ("skinned", SKINNED)];
    for (name, [vertex, fragment]) in styles {
        let [vertex, fragment] =
            [vertex, fragment].map(|text| if name == "fixed" { format!("#version 120\n{text}") } else { text.into() });
        assert_lit(&Folder::of(&vertex, &fragment).agreed("--size 48x48", 0.005), name);
    }
}

#[test]
fn a_fragment_shader_alone_gets_a_vertex_shader() {
    for (name, fragment) in [("tutorial", TUTORIAL[1]), ("web", WEB[1]), ("vulkan", VULKAN[1])] {
        assert_lit(&Folder::of("", fragment).picture("a.frag --mesh sphere --size 48x48 --backend cpu"), name);
    }
    let shadertoy = Folder::of("", "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }");
    let picture = shadertoy.picture("a.frag --mesh cube --size 9x9 --backend cpu");
    assert_eq!([picture.get_pixel(4, 4).0[0], picture.get_pixel(0, 0).0[0]], [255, 0]);
}

#[test]
fn every_solid_has_its_fronts_outside_in_both_interfaces() {
    for [vertex, fragment] in [TUTORIAL, VULKAN] {
        let folder = Folder::of(vertex, fragment);
        for solid in ["quad", "cube", "torus", "plane"] {
            let draw = |cull| {
                folder.picture(&format!("a.vert a.frag --size 16x16 --backend cpu --mesh {solid} --cull {cull}"))
            };
            let whole = draw("none");
            assert!(whole.pixels().any(|pixel| pixel.0[0] > 0) && draw("back") == whole, "{solid}");
        }
    }
}

#[test]
fn the_names_of_matrices_agree_with_one_another() {
    let products = [
        ("uMVP", "uPMatrix * mView * worldMatrix"),
        ("worldViewProj", "viewProjection * objectToWorld"),
        ("clip_from_view", "u_proj"),
        ("invViewProj", "inverse(u_proj * uVMatrix)"),
        ("viewToWorld", "inverse(mView)"),
        ("modelViewIT", "transpose(inverse(u_modelview))"),
        ("lightSpaceMatrix", "mat4(1)"),
    ];
    let names = "uMVP, uPMatrix, mView, worldMatrix, worldViewProj, viewProjection, objectToWorld, clip_from_view, u_proj, \
        invViewProj, uVMatrix, viewToWorld, modelViewIT, u_modelview, lightSpaceMatrix";
    let lines = String::from_iter(
        products.iter().enumerate().map(|(at, (one, other))| format!("d[{at}] = ({one} - {other}) * p;")),
    );
    let vertex = format!(
        "#version 330\nin vec4 p; uniform mat4 {names}; uniform vec3 eyePosition; out vec4 d[7], eye;
         void main() {{ gl_Position = uMVP * p; eye = mView * vec4(eyePosition, 1); {lines} }}"
    );
    let folder = Folder::of(&vertex, "#version 330\nout vec4 c;\nvoid main() { c = vec4(1); }");
    let outputs = &folder.inspect("a.vert a.frag --mesh cube --vertex 3")["outputs"];
    for (at, (name, _)) in products.iter().enumerate() {
        assert!(
            numbers(&outputs[format!("d[{at}]")]).iter().all(|difference| difference.abs() < 1e-3),
            "{name}: {outputs}"
        );
    }
    assert!(numbers(&outputs["eye"])[..3].iter().all(|along| along.abs() < 1e-5));
    assert!((2.2..4.2).contains(&numbers(&outputs["gl_Position"])[3]));
}

#[test]
fn the_examples_are_the_same_on_both_back_ends() {
    let example = |name: &str| {
        std::fs::read_to_string(format!("{}/../../web/examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    Folder::of(&example("lit.vert"), &example("lit.frag")).agreed("--size 64x40 --mesh torus", 0.005);
    Folder::of(&example("waves.vert"), &example("waves.frag")).agreed("--size 64x40 --mesh plane --time 1", 0.005);
    Folder::of(TUTORIAL[0], TUTORIAL[1]).agreed("--size 64x64 --mesh cube --wireframe", 0.01);
}
