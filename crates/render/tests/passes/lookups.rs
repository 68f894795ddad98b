//! Reading a buffer: filters, wraps, levels, cubes, and the other dialects.

use super::*;

/// Red and green count the texels, so a filtered lookup gives the place that was looked at. Blue is not linear.
const RAMP: &str = "c = vec4(p, (p.x * 7 + p.y * p.y * 3) % 5, -1);";

fn ramp([x, y]: [u32; 2]) -> [f32; 4] {
    [x as f32, y as f32, ((x * 7 + y * y * 3) % 5) as f32, -1.0]
}

fn reading(size: [u32; 2], filter: Filter, wrap: Wrap, statements: &str) -> Rig {
    let mut rig = Rig::new(size, &[("A", RAMP, &[]), ("B", statements, &[])]);
    rig.bind("B", "iChannel0", showing("A", filter, wrap));
    rig.load().draw();
    rig
}

fn weighted(texels: impl IntoIterator<Item = ([f32; 4], f32)>) -> [f32; 4] {
    texels.into_iter().fold([0.0; 4], |sum, (texel, weight)| std::array::from_fn(|at| sum[at] + texel[at] * weight))
}

#[test]
fn each_filter_and_wrap_gives_the_texels_that_opengl_would() {
    let lookup = "c = textureLodOffset(iChannel0, (at * 3.0 - vec2(7.75, 5.25)) / iResolution.xy, 0.0, ivec2(1, -2));";
    type Inside = fn(i32, i32) -> i32;
    let wraps: [(Wrap, Inside); 3] = [
        (Wrap::Repeat, |at, side| at.rem_euclid(side)),
        (Wrap::Clamp, |at, side| at.clamp(0, side - 1)),
        (
            Wrap::Mirror,
            |at, side| if at.div_euclid(side) % 2 == 0 { at.rem_euclid(side) } else { side - 1 - at.rem_euclid(side) },
        ),
    ];
    for (wrap, inside) in wraps {
        let texel = |x: i32, y: i32| ramp([inside(x + 1, 5) as u32, inside(y - 2, 6) as u32]);
        let lowest = |[x, y]: [u32; 2]| [3 * x as i32 - 7, 3 * y as i32 - 5];
        reading([5, 6], Filter::Nearest, wrap, lookup).expect("B", |at| texel(lowest(at)[0], lowest(at)[1] + 1));
        reading([5, 6], Filter::Linear, wrap, lookup).expect("B", |at| {
            let [x, y] = lowest(at);
            let corners = [(0, 0, 0.75 * 0.25), (1, 0, 0.25 * 0.25), (0, 1, 0.75 * 0.75), (1, 1, 0.25 * 0.75)];
            weighted(corners.map(|(dx, dy, weight)| (texel(x + dx, y + dy), weight)))
        });
    }
}

#[test]
fn a_lookup_is_exact_near_a_texels_centre_and_smooth_elsewhere() {
    let lookup = "c = vec4(1000.0 * texture(iChannel0, (0.5 + vec2(0.001, 0.1)) / iResolution.xy).xy, 0, 0);";
    reading([2, 2], Filter::Linear, Wrap::Clamp, &format!("{lookup} c = round(c * 10.0);"))
        .expect("B", |_| [0.0, 1000.0, 0.0, 0.0]);
}

#[test]
fn levels_are_the_means_of_this_frames_texels() {
    let mean = |[left, bottom]: [u32; 2], [width, height]: [u32; 2]| {
        weighted(places([width, height]).map(|[x, y]| (ramp([left + x, bottom + y]), 1.0 / (width * height) as f32)))
    };
    let with_levels = |statements| reading([8, 4], Filter::Mipmap, Wrap::Repeat, statements);
    with_levels("c = texture(iChannel0, at / iResolution.xy);").expect("B", ramp);
    with_levels("c = textureLod(iChannel0, at, 20.0);").expect("B", |_| mean([0, 0], [8, 4]));
    with_levels("c = texelFetch(iChannel0, p / 4, 2);").expect("B", |[x, _]| mean([x / 4 * 4, 0], [4, 4]));
    let halved = |[x, y]: [u32; 2]| mean([x * 2 % 8, y * 2 % 4], [2, 2]);
    with_levels("c = texture(iChannel0, 2.0 * at / iResolution.xy);").expect("B", halved);
    with_levels("c = texture(iChannel0, vec2(0.125, 0.25) + (at - 0.5) / vec2(4, 2), 9.0);")
        .expect("B", |_| mean([0, 0], [8, 4]));
    let between = weighted([(mean([0, 0], [4, 4]), 0.75), (mean([0, 0], [8, 4]), 0.25)]);
    with_levels("c = textureLod(iChannel0, vec2(0.25, 0.5), 2.25);").expect("B", |_| between);

    // Sides of odd length keep their last row and column.
    let mut rig =
        Rig::new([7, 5], &[("A", "c = vec4(p, iFrame, 0);", &[]), ("B", "c = textureLod(iChannel0, at, 9.0);", &[])]);
    rig.bind("B", "iChannel0", showing("A", Filter::Mipmap, Wrap::Clamp));
    rig.load().draw().play(3).expect("B", |_| [3.0, 2.0, 3.0, 0.0]);
}

#[test]
fn a_channel_has_the_size_of_its_buffer_and_an_empty_one_is_black() {
    let sizes = "c = vec4(textureSize(iChannel0, 0), iChannelResolution[1].xy);";
    let empty = "c = iChannelResolution[0].xyzx + texture(iChannel0, at) + 10.0 * texture(iChannel1, at) + texelFetch(iChannel2, ivec2(-1, 9), 0);";
    let mut rig = Rig::new([6, 3], &[("A", sizes, &["A", "B"]), ("B", empty, &["A", "Absent", "A"])]);
    rig.bind("B", "iChannel0", Texture { source: TextureSource::Nothing, ..Texture::default() });
    rig.load().draw().expect("A", |_| [6.0, 3.0, 6.0, 3.0]);
    rig.expect("B", |_| [0.0, 0.0, 0.0, 1.0]);
    rig.size = [2, 5];
    rig.draw().expect("A", |_| [2.0, 5.0, 2.0, 5.0]);
}

#[test]
fn one_function_reads_a_buffer_or_an_image() {
    let mut rig = Rig::new([3, 3], &[("A", RAMP, &[]), ("B", "", &["A"])]);
    let look = "vec4 look(sampler2D from, vec2 at) { return texture(from, at / iResolution.xy); }";
    rig.edit("B", format!("{look}\n{}", shadertoy("c = look(iChannel0, at) + look(iChannel1, at);")));
    rig.bind("B", "iChannel1", Texture { source: TextureSource::White, ..Texture::default() });
    rig.load().draw().expect("B", |at| ramp(at).map(|channel| channel + 1.0));
}

#[test]
fn a_buffer_is_upright_in_any_dialect_unless_it_is_flipped() {
    let vulkan = "#version 450
        layout(binding = 0) uniform sampler2D first; layout(binding = 1) uniform sampler2D own; layout(location = 0) out vec4 c;
        void main() {
            ivec2 p = ivec2(gl_FragCoord.xy);
            c = vec4(texelFetch(first, p, 0).g, texture(first, gl_FragCoord.xy / vec2(2, 4)).g, p.y, texelFetch(own, p, 0).a + 1.0);
        }";
    let mut rig = Rig::new([2, 4], &[("A", RAMP, &[]), ("B", "", &[])]);
    rig.edit("B", vulkan.into());
    rig.bind("B", "first", showing("A", Filter::Mipmap, Wrap::Clamp));
    rig.bind("B", "own", showing("B", Filter::Nearest, Wrap::Clamp));
    rig.load().draw().expect("B", |[_, y]| [y as f32, y as f32, 3.0 - y as f32, 1.0]);
    rig.bind("B", "first", Texture { flipped: true, ..showing("A", Filter::Linear, Wrap::Clamp) });
    rig.load().play(1).expect("B", |[_, y]| [3.0 - y as f32, 3.0 - y as f32, 3.0 - y as f32, 2.0]);

    // Its origin is at the top, so that is the corner that a resize keeps.
    rig.size = [2, 6];
    rig.play(1);
    assert_eq!([0, 1, 2, 5].map(|y| rig.texel("B", [0, y])[3]), [1.0, 1.0, 3.0, 3.0]);
}

#[test]
fn a_cube_gives_back_what_was_drawn_in_each_direction() {
    const DIRECTIONS: [[f32; 3]; 6] =
        [[4., 1., -3.], [-4., 3., 1.], [1., 4., 3.], [-3., -4., 1.], [3., -1., 4.], [-1., -3., -4.]];
    let listed = DIRECTIONS.map(|[x, y, z]| format!("vec3({x}, {y}, {z})")).join(", ");
    let mut rig = Rig::new([6, 5], &[]);
    let cube = "void mainCubemap(out vec4 c, vec2 at, vec3 origin, vec3 way) {
        c = vec4(way / max(abs(way.x), max(abs(way.y), abs(way.z))) * 4.0, texture(iChannel0, way).a + iResolution.x); }";
    rig.scene.add_pass("Cube", PassKind::Cube, cube);
    rig.bind("Cube", "iChannel0", showing("Cube", Filter::Nearest, Wrap::Clamp));
    rig.scene.add_pass("B", PassKind::Buffer, "");
    rig.bind("B", "iChannel0", showing("Cube", Filter::Mipmap, Wrap::Clamp));
    // The rows look at a texel's centre, between texels, across an edge, at the smallest level, and by derivatives.
    let look = format!(
        "vec3 way = vec3[]({listed})[p.x]; vec4 far = texture(iChannel0, vec3(9, at - 3.0));
        c = p.y == 0 ? textureLod(iChannel0, way, 0.0) : p.y == 1 ? textureLod(iChannel0, vec3(4, 0.5, p.x - 2), 0.0)
          : p.y == 2 ? textureLod(iChannel0, vec3(4, 1, 4), 0.0) : p.y == 3 ? textureLod(iChannel0, trunc(way / 4.0), 2.0) : far;"
    );
    rig.edit("B", shadertoy(&look));
    rig.load().draw().play(2);
    for (x, [dx, dy, dz]) in (0..).zip(DIRECTIONS) {
        let centre = [dx, dy, dz].map(|along| if along.abs() == 4.0 { along } else { 0.0 });
        let expected = [[dx, dy, dz], [4.0, 0.5, x as f32 - 2.0], [3.5, 1.0, 3.5], centre];
        for (y, [r, g, b]) in (0..).zip(expected) {
            assert!(is_close(rig.texel("B", [x, y]), [r, g, b, 8.0]), "{x}, {y}: {:?}", rig.texel("B", [x, y]));
        }
    }

    let lookup = rig.trace("B", [4, 4]).lookups.pop().unwrap();
    assert_eq!((lookup.pass.as_str(), lookup.frame), ("Cube", Some(1)));
    let written = &rig.trace("Cube", lookup.pixel).outputs[0].numbers;
    assert!(is_close([0, 1, 2, 3].map(|at| written[at] as f32), [3.0, -1.0, 4.0, 12.0]), "{written:?}");
    rig.scene.view.pass = Some("Cube".into());
    assert_eq!(rig.draw().cpu.picture().rgba.len(), 12 * 8 * 4);
}

#[test]
fn other_kinds_of_image_and_of_output_work_as_floats() {
    let counts = "#version 450
        layout(location = 0) out ivec2 c; void main() { c = ivec2(gl_FragCoord.x, -3); }";
    let samples = "#version 450
        layout(binding = 0) uniform sampler2DRect rect; layout(binding = 1) uniform isampler2D integers;
        layout(binding = 2, input_attachment_index = 0) uniform subpassInput own; layout(location = 0) out vec4 c;
        void main() {
            if (gl_SampleID == 3) discard;
            c = vec4(texture(rect, vec2(2.0, 0.5)).r, subpassLoad(own).g, texelFetch(integers, ivec2(1, 0), 0).r, gl_SampleID);
        }";
    let mut rig = Rig::new([3, 2], &[("A", "", &[]), ("B", "", &[])]);
    rig.edit("A", counts.into());
    rig.edit("B", samples.into());
    for path in ["rect", "integers", "own"] {
        rig.bind("B", path, showing("A", Filter::Mipmap, Wrap::Clamp));
    }
    rig.load().draw().expect("A", |[x, _]| [x as f32, -3.0, 0.0, 1.0]);
    rig.expect("B", |_| [1.5, -3.0, 0.0, 1.0]);

    let pass = rig.compiled(1);
    let module = triptych_ir::Module::read(&pass.program.words).unwrap();
    let reflection = triptych_ir::Reflection::specialized(&module, &|_| None).unwrap();
    let misfits = triptych_inputs::misfits(&reflection, &pass.inputs);
    assert_eq!(Vec::from_iter(misfits.iter().map(|misfit| misfit.name.as_str())), ["integers"]);
}
