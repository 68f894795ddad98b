// What a pass on a mesh needs beside its shaders. pipelines.rs declares the constants in capitals.

struct Shaded {
    @location(0) drawn: vec4u,
    @location(1) status: u32,
}

struct Blended {
    @location(0) colour: vec4f,
    @location(1) cut: vec4f,
}

// These two mark the pixel on which a vertex lands if its loops were cut short.
@fragment fn mark() -> Shaded {
    return Shaded(vec4u(0u), OUT_OF_BUDGET);
}

@fragment fn mark_blended() -> Blended {
    return Blended(vec4f(0.0), vec4f(1.0));
}

@group(0) @binding(0) var colours: texture_2d<f32>;
@group(0) @binding(1) var cuts: texture_2d<f32>;

// From the targets that were blended into to those of any shader.
@fragment fn copy(@builtin(position) position: vec4f) -> Shaded {
    let colour = textureLoad(colours, vec2u(position.xy), 0);
    let is_cut = textureLoad(cuts, vec2u(position.xy), 0).x > 0.0;
    let status = select(0u, DISCARDED, all(colour == vec4f(0.0))) | select(0u, OUT_OF_BUDGET, is_cut);
    return Shaded(bitcast<vec4u>(colour), status);
}
