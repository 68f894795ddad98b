//! Clipping, interpolation, depth, culling and blending, on both back ends.

use crate::{Api, Folder, numbers};

const BLACK: [f64; 3] = [0.0; 3];
const COVER: [[f64; 4]; 3] = [[-1.0, -1.0, 0.5, 1.0], [3.0, -1.0, 0.5, 1.0], [-1.0, 3.0, 0.5, 1.0]];

/// Where the ray through a place meets the triangle's plane: the share of each vertex, and the depth and w there.
fn meet(api: Api, corners: [[f64; 4]; 3], [x, y]: [f64; 2]) -> ([f64; 3], f64, f64) {
    let [a, b] = [(0, x), (1, y)].map(|(axis, at)| corners.map(|corner| corner[axis] - at * corner[3]));
    let shares = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    let shares = shares.map(|share| share / shares.iter().sum::<f64>());
    let [z, w] = [2, 3].map(|axis| (0..3).map(|at| shares[at] * corners[at][axis]).sum::<f64>());
    (shares, if api == Api::OpenGl { (z / w + 1.0) / 2.0 } else { z / w }, w)
}

/// `colour` of what [`meet`] gives inside the clipped triangle, black outside it, and nothing near its edges.
fn shaded(
    api: Api,
    corners: [[f64; 4]; 3],
    pixel: [u32; 2],
    colour: impl Fn([f64; 3], f64, f64) -> [f64; 3],
) -> Option<[f64; 3]> {
    let (shares, depth, w) = meet(api, corners, api.place(pixel, 48));
    let margin = shares.into_iter().chain([depth, 1.0 - depth, w]).fold(f64::MAX, f64::min);
    (margin.abs() > 0.004).then(|| if margin > 0.0 { colour(shares, depth, w) } else { BLACK })
}

#[test]
fn a_triangle_through_the_near_plane_and_behind_the_eye_is_interpolated_in_perspective() {
    let corners = [[-0.8, -0.9, 0.6, 1.0], [2.4, -1.2, 3.4, 3.0], [0.1, 0.9, -1.3, -0.3]];
    for api in Api::BOTH {
        let vertex = "share = vec2(V == 0, V == 1);";
        let folder = api.pair(&corners, &["@ vec2 share"], vertex, "c = vec4(share, gl_FragCoord.z, 1);");
        folder.check("--size 48x48", |pixel| {
            shaded(api, corners, pixel, |shares, depth, _| [shares[0], shares[1], depth])
        });
    }
}

#[test]
fn noperspective_flat_and_w_are_the_real_ones() {
    let corners = [[-0.9, -0.9, 0.5, 1.0], [3.6, -3.2, 2.0, 4.0], [0.0, 1.8, 1.0, 2.0]];
    for (api, provoking) in [(Api::OpenGl, 2.0), (Api::Vulkan, 0.0)] {
        let varyings = ["noperspective @ float linear", "flat @ int first"];
        let fragment = "c = vec4(linear, float(first) / 4.0, gl_FragCoord.w, 1);";
        let folder = api.pair(&corners, &varyings, "linear = float(V == 1); first = V + 1;", fragment);
        let colour = |shares: [f64; 3], _, w| [shares[1] * 4.0 / w, (provoking + 1.0) / 4.0, 1.0 / w];
        folder.check("--size 48x48", |pixel| shaded(api, corners, pixel, colour));
    }
}

#[test]
fn a_front_goes_anticlockwise_in_the_picture() {
    for (api, is_front) in [(Api::OpenGl, true), (Api::Vulkan, false)] {
        let folder = api.pair(&COVER, &[], "", "c = vec4(gl_FrontFacing, 1, 0, 1);");
        let drawn = [f64::from(is_front), 1.0, 0.0];
        folder.check("--size 3x3 --cull back", |_| Some(if is_front { drawn } else { BLACK }));
        folder.check("--size 3x3 --cull front", |_| Some(if is_front { BLACK } else { drawn }));
    }
}

#[test]
fn depth_discard_and_blending_go_by_the_order_of_instances() {
    // Red is in the middle, green nearest but discarded on the left, and blue farthest.
    let vertex = "gl_Position.z = float[](0.5, 0.2, 0.8)[I]; tint = vec3(I == 0, I == 1, I == 2);";
    let fragment = "if (tint.g > 0.5 && gl_FragCoord.x < 1.0) discard; c = vec4(tint, 0.5);";
    let folder = Api::Vulkan.pair(&COVER, &["@ vec3 tint"], vertex, fragment);
    let check = |options, sides: [[f64; 3]; 2]| {
        folder.check(&format!("--size 2x1 --instances 3 {options}"), |[x, _]| Some(sides[x as usize]))
    };
    check("", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    check("--depth greater", [[0.0, 0.0, 1.0]; 2]);
    check("--depth off --blend alpha", [[0.25, 0.0, 0.5], [0.125, 0.25, 0.5]]);
    check("--blend add", [[0.5, 0.0, 0.0], [0.5, 0.5, 0.0]]);

    let winner = |x| {
        folder.inspect(&format!("a.vert a.frag --size 2x1 --instances 3 --pixel {x},0"))["primitive"]["instance"]
            .clone()
    };
    assert_eq!([winner(0), winner(1)], [0, 1]);

    let folder =
        Api::Vulkan.pair(&COVER, &["@ vec3 tint"], vertex, "gl_FragDepth = 1.0 - gl_FragCoord.z; c = vec4(tint, 1);");
    folder.check("--size 2x1 --instances 3", |_| Some([0.0, 0.0, 1.0]));
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_once() {
    let vertex = "#version 300 es\nin vec3 position;\nvoid main() { gl_Position = vec4(position.xz * 1.7 + 0.3 * position.zx, 0, 1); }";
    let folder = Folder::of(vertex, "#version 300 es\nout lowp vec4 c;\nvoid main() { c = vec4(0.2, 0.2, 0.2, 1); }");
    folder.check("--mesh plane --size 32x32 --depth off --blend add", |_| Some([0.2; 3]));
}

#[test]
fn points_have_their_size_and_coordinates_and_lines_their_pixels() {
    for api in Api::BOTH {
        let folder = api.pair(
            &[[0.0, 0.0, 0.5, 2.0]],
            &[],
            "gl_PointSize = 4.0;",
            "c = vec4(gl_PointCoord, gl_FrontFacing, 1);",
        );
        let within = |at: u32| (2..6).contains(&at).then(|| (f64::from(at) - 1.5) / 4.0);
        let colour = |[x, y]: [u32; 2]| Some(within(x).zip(within(y)).map_or(BLACK, |(s, t)| [s, t, 1.0]));
        folder.check("--vertices 1 --primitive points --cull back --size 8x8", colour);
    }
    let folder = Api::Vulkan.pair(
        &[[-1.0, 0.1, 0.5, 1.0], [1.0, 0.1, 0.5, 1.0]],
        &["@ float along"],
        "along = float(V);",
        "c = vec4(along, 1, 0, 1);",
    );
    let colour = |[x, y]: [u32; 2]| Some(if y == 4 { [(f64::from(x) + 0.5) / 8.0, 1.0, 0.0] } else { BLACK });
    folder.check("--vertices 2 --primitive lines --size 8x8", colour);
}

#[test]
fn what_the_gpu_lacks_is_drawn_on_the_cpu() {
    let fragment = "c = vec4(interpolateAtOffset(across, vec2(0.25, 0)), gl_PrimitiveID, 1, 1);";
    let vertex = "gl_ClipDistance[0] = P[V].x; across = P[V].x;";
    let picture = Api::Vulkan.pair(&COVER, &["@ float across"], vertex, fragment).picture("a.vert a.frag --size 2x1");
    assert_eq!(picture.into_raw(), [0, 0, 0, 255, 191, 0, 255, 255]);
}

#[test]
fn a_long_loop_in_a_vertex_shader_runs_to_its_end() {
    let vertex = "float sum = 0.0; for (int i = 0; i < 5000 + V; i++) sum += 1.0; grey = sum / 10000.0;";
    let folder = Api::Vulkan.pair(&COVER, &["flat @ float grey"], vertex, "c = vec4(vec3(grey), 1);");
    folder.check("--size 20x20", |_| Some([0.5; 3]));
}

#[test]
fn a_pixel_leads_to_its_vertices() {
    let corners = [[-1.0, -1.0, 0.5, 1.0], [6.0, -2.0, 1.0, 2.0], [-1.0, 3.0, 0.5, 1.0]];
    let folder = Api::Vulkan.pair(&corners, &["@ float root"], "root = sqrt(float(1 - V));", "c = vec4(1);");
    let primitive = &folder.inspect("a.vert a.frag --size 4x4 --pixel 2,1")["primitive"];
    assert_eq!(numbers(&primitive["vertices"]), [0.0, 1.0, 2.0]);
    let (shares, ..) = meet(Api::Vulkan, corners, Api::Vulkan.place([2, 1], 4));
    assert!(numbers(&primitive["weights"]).iter().zip(shares).all(|(ours, share)| (ours - share).abs() < 1e-6));

    let vertex = folder.inspect("a.vert a.frag --vertex 2");
    assert_eq!(numbers(&vertex["outputs"]["gl_Position"]), corners[2]);
    assert!(vertex["findings"][0]["place"].as_str().unwrap().starts_with("a.vert:6:"), "{vertex}");
    assert_eq!(vertex["note"], "It is below the picture.");
    assert_eq!(numbers(&folder.inspect("a.vert --vertex 1")["outputs"]["gl_Position"]), corners[1]);
    assert!(folder.run("inspect a.vert a.frag --vertices 3 --vertex 3").unwrap_err().contains("there is no vertex 3"));
}

#[test]
fn an_empty_picture_says_why() {
    let cases = [
        ("gl_Position.z = -0.5;", "", "before the near plane. In Vulkan the z of gl_Position must be between 0 and w."),
        ("gl_Position.w = -1.0;", "", "behind the eye"),
        ("gl_Position = gl_Position.xyww;", "", "A sky needs less-or-equal."),
        ("gl_Position.y -= 5.0;", "", "the triangle is above the picture"),
        ("", "--cull back", "culled"),
        ("", "--vertices 2", "too few vertices"),
    ];
    for (index, (vertex, options, why)) in cases.into_iter().enumerate() {
        let folder = Api::Vulkan.pair(&COVER, &[], vertex, "c = vec4(1);");
        let backend = if index % 3 == 0 { "gpu" } else { "cpu" };
        let [_, notes] =
            folder.run(&format!("render a.vert a.frag -o o.png --size 4x4 --backend {backend} {options}")).unwrap();
        assert!(notes.contains(why), "{vertex} {options}: {notes}");
    }
}
