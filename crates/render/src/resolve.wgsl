// Reads what a shader wrote. resolve.rs fills in `look`, and declares the constants in capitals.

struct Look {
    size: vec2u,
    // From one sample's tile to the next.
    tile: vec2u,
    // The pixel that `values` reads.
    pixel: vec2u,
    // The value that is black, and the distance from there to white.
    range: vec2f,
    samples: u32,
    flags: u32,
    // The size that `colours` scales to.
    drawn: vec2u,
}

@group(0) @binding(0) var<uniform> look: Look;
@group(0) @binding(1) var outputs: texture_2d<u32>;
@group(0) @binding(2) var statuses: texture_2d<u32>;

fn has(flag: u32) -> bool {
    return (look.flags & flag) != 0u;
}

// Where a sample of a pixel, counted from the picture's top left, lies in the targets.
fn place(pixel: vec2u, sample: u32) -> vec2u {
    let row = select(pixel.y, look.size.y - 1u - pixel.y, has(BOTTOM_UP));
    return vec2u(pixel.x, row) + vec2u(sample & 1u, sample >> 1u) * look.tile;
}

fn status_at(at: vec2u) -> u32 {
    return select(textureLoad(statuses, at, 0).x, 0u, has(NO_STATUSES));
}

fn sample_colour(bits: vec4u) -> vec4f {
    let black = vec4f(vec3f(look.range.x), 0.0);
    var value = vec4f(bits);
    if has(SIGNED) {
        value = vec4f(bitcast<vec4i>(bits));
    } else if !has(UNSIGNED) {
        // A GPU may assume that floats are finite, so the test for NaN is on the bits.
        let is_nan = (bits & vec4u(0x7fffffffu)) > vec4u(0x7f800000u);
        value = select(clamp(bitcast<vec4f>(bits), vec4f(-1e30), vec4f(1e30)), black, is_nan);
    }
    let alpha = value.a / select(1.0, 255.0, has(SIGNED | UNSIGNED));
    return vec4f((value - black).rgb / look.range.y, select(1.0, alpha, has(HAS_ALPHA)));
}

struct Resolved {
    colour: vec4f,
    // How many of its samples were not discarded, and how many were cut short.
    counts: vec2u,
}

fn resolve_sample(pixel: vec2u, sample: u32) -> Resolved {
    let at = place(pixel, sample);
    let status = status_at(at);
    let counts = vec2u(u32((status & DISCARDED) == 0u), u32((status & OUT_OF_BUDGET) != 0u));
    return Resolved(sample_colour(textureLoad(outputs, at, 0)) * f32(counts.x), counts);
}

fn resolve(pixel: vec2u) -> Resolved {
    var sum = resolve_sample(pixel, 0u);
    for (var sample = 1u; sample < look.samples; sample++) {
        let next = resolve_sample(pixel, sample);
        sum = Resolved(sum.colour + next.colour, sum.counts + next.counts);
    }
    let mean = saturate(sum.colour / f32(look.samples));
    return Resolved(vec4f(mean.rgb, select(1.0, mean.a, has(KEEPS_ALPHA))), sum.counts);
}

@fragment fn colours(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let colour = resolve(vec2u(position.xy) * look.size / look.drawn).colour;
    return vec4f(colour.rgb * select(1.0, colour.a, has(PREMULTIPLIED)), colour.a);
}

// For each block of pixels: the least and the greatest of its colours as words, the sums of its two counts, and a
// pixel that was cut short. The last two are pairs of 16 bits.
@fragment fn survey(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let first = vec2u(position.xy) * BLOCK;
    let end = min(first + BLOCK, look.size);
    var least = 0xffffffffu;
    var greatest = 0u;
    var counts = vec2u(0u);
    var cut_pixel = vec2u(0u);
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            let pixel = resolve(vec2u(x, y));
            let bytes = vec4u(pixel.colour * 255.0 + 0.5) << vec4u(0u, 8u, 16u, 24u);
            let word = bytes.r | bytes.g | bytes.b | bytes.a;
            least = min(least, word);
            greatest = max(greatest, word);
            counts += pixel.counts;
            cut_pixel = select(cut_pixel, vec2u(x, y), pixel.counts.y > 0u);
        }
    }
    return vec4u(least, greatest, counts.x | (counts.y << 16u), cut_pixel.x | (cut_pixel.y << 16u));
}

// A row for each sample of one pixel: its output's bits, and then its status.
@fragment fn values(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let at = place(look.pixel, u32(position.y));
    if position.x < 1.0 {
        return textureLoad(outputs, at, 0);
    }
    return vec4u(status_at(at));
}
