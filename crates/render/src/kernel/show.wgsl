// Scales the first slice of a storage image to a surface. show.rs fills in `job`, and declares the constants in capitals.

struct Job {
  size: vec2u,
  // Zero if there is no image.
  sides: vec2u,
  first_texel: u32,
  kind: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> texels: array<vec4u>;

@fragment fn main(@builtin(position) position: vec4f) -> @location(0) vec4u {
  if job.sides.x == 0u {
    return vec4u(0u);
  }
  // A surface has its bottom row first, and an image its top row.
  let pixel = vec2u(u32(position.x), job.size.y - 1u - u32(position.y));
  let at = (2u * pixel + 1u) * job.sides / (2u * job.size);
  let bits = texels[job.first_texel + at.y * job.sides.x + at.x];
  if job.kind == SIGNED {
    return bitcast<vec4u>(vec4f(bitcast<vec4i>(bits)));
  }
  if job.kind == UNSIGNED {
    return bitcast<vec4u>(vec4f(bits));
  }
  return bits;
}
