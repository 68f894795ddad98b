// Writes and searches the buffers of passes. surface.rs fills in `job`, and declares the constants in capitals.
// A buffer holds the bits of its floats, with the bottom row first.

struct Job {
    // The part of the target that is drawn.
    corner: vec2u,
    size: vec2u,
    // What is added to a place in the target to find it in `earlier`.
    shift: vec2i,
    // For `store`, from one sample's tile to the next. For `halve`, the size of a face in the level above.
    source_size: vec2u,
    // How many columns and rows of faces there are.
    grid: vec2u,
    samples: u32,
    flags: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var outputs: texture_2d<u32>;
@group(0) @binding(2) var statuses: texture_2d<u32>;
@group(0) @binding(3) var earlier: texture_2d<u32>;

fn has(flag: u32) -> bool {
    return (job.flags & flag) != 0u;
}

fn earlier_texel(at: vec2u) -> vec4u {
    let shifted = vec2u(vec2i(at) + job.shift);
    if has(HAS_EARLIER) && all(shifted < textureDimensions(earlier)) {
        return textureLoad(earlier, shifted, 0);
    }
    return vec4u(0u);
}

// An earlier buffer, as far as it fits.
@fragment fn fit(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return earlier_texel(vec2u(position.xy));
}

// What a shader wrote: the mean of the samples that it kept, or else what lay beneath.
@fragment fn store(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let within = vec2u(position.xy) - job.corner;
    let pixel = vec2u(within.x, select(job.size.y - 1u - within.y, within.y, has(BOTTOM_UP)));
    var bits = vec4u(0u);
    var sum = vec4f(0.0);
    var kept = 0u;
    for (var sample = 0u; sample < job.samples; sample++) {
        let at = pixel + vec2u(sample & 1u, sample >> 1u) * job.source_size;
        if (textureLoad(statuses, at, 0).x & DISCARDED) == 0u {
            bits = textureLoad(outputs, at, 0);
            if has(SIGNED) {
                bits = bitcast<vec4u>(vec4f(bitcast<vec4i>(bits)));
            } else if has(UNSIGNED) {
                bits = bitcast<vec4u>(vec4f(bits));
            }
            sum += bitcast<vec4f>(bits);
            kept++;
        }
    }
    if kept == 0u {
        return earlier_texel(vec2u(position.xy));
    }
    // One sample goes through no arithmetic, because programs pack integers into the bits of floats.
    if kept == 1u {
        return bits;
    }
    return bitcast<vec4u>(sum / f32(kept));
}

fn blend(first: vec4f, second: vec4f, weight: f32) -> vec4f {
    return select(first + (second - first) * weight, first, weight == 0.0);
}

fn above(at: vec2u) -> vec4f {
    return bitcast<vec4f>(earlier_texel(at));
}

// The next level: a linear lookup of the level above, at the centre of each texel.
@fragment fn halve(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let size = job.size / job.grid;
    let face = vec2u(position.xy) / size;
    let numerator = (2u * (vec2u(position.xy) % size) + 1u) * job.source_size - size;
    let lowest = face * job.source_size + numerator / (2u * size);
    let weights = vec2f(numerator % (2u * size)) / vec2f(2u * size);
    let lower = blend(above(lowest), above(lowest + vec2u(1u, 0u)), weights.x);
    let upper = blend(above(lowest + vec2u(0u, 1u)), above(lowest + vec2u(1u, 1u)), weights.x);
    return bitcast<vec4u>(blend(lower, upper, weights.y));
}

// For each block, the first of its pixels that holds a NaN, counted in reading order from the top left.
@fragment fn first_nan(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let size = textureDimensions(earlier);
    let corner = vec2u(position.xy) * BLOCK;
    let end = min(corner + BLOCK, size);
    var first = NO_PIXEL;
    for (var y = corner.y; y < end.y; y++) {
        for (var x = corner.x; x < end.x; x++) {
            if any((textureLoad(earlier, vec2u(x, y), 0) & vec4u(0x7fffffffu)) > vec4u(0x7f800000u)) {
                first = min(first, (size.y - 1u - y) * size.x + x);
            }
        }
    }
    return vec4u(first);
}
