// Not every GPU filters 32-bit floats, so a pass's buffer is a texture of their bits, which these functions filter.
// An area is the corner and the size of one level. A mode is the wrap, and whether the rows are turned over.

// GPUs work to a 256th of a texel, so what is that near to a texel's centre or edge is taken to be on it.
fn buffer_snap(place: f32) -> f32 {
  let nearest = floor(place * 2.0 + 0.5) / 2.0;
  return select(place, nearest, abs(place - nearest) <= 1.0 / 512.0);
}

fn buffer_place(area: vec4u, at: vec2f) -> vec2f {
  let place = clamp(at * vec2f(area.zw) - 0.5, vec2f(-1e9), vec2f(1e9));
  return vec2f(buffer_snap(place.x), buffer_snap(place.y));
}

// A texel that has no weight does not pass on its NaN.
fn buffer_mix(first: vec4f, second: vec4f, weight: f32) -> vec4f {
  return select(first + (second - first) * weight, first, weight == 0.0);
}

// The smaller levels lie side by side in a texture of their own.
fn buffer_area(sheet: texture_2d<u32>, grid: vec2u, level: u32) -> vec4u {
  let whole = textureDimensions(sheet);
  let above = max(level, 1u) - 1u;
  return vec4u(whole.x - (whole.x >> above) + above, 0u, max((whole / grid) >> vec2u(level), vec2u(1u)));
}

// WebGL 2 has no `firstLeadingBit`.
fn buffer_last_level(size: vec2u) -> f32 {
  return floor(log2(f32(max(size.x, size.y)) + 0.5));
}

// The level of detail, within the levels that there are.
fn buffer_level(area: vec4u, lod: f32) -> f32 {
  let last = buffer_last_level(area.zw);
  return buffer_snap(min(max(lod, 0.0), last));
}

fn buffer_lod(area: vec4u, along_x: vec2f, along_y: vec2f) -> f32 {
  let x = along_x * vec2f(area.zw);
  let y = along_y * vec2f(area.zw);
  return 0.5 * log2(max(max(dot(x, x), dot(y, y)), 1e-30));
}

// Wrap 0 repeats, 1 clamps, and 2 mirrors.
fn flat_texel(sheet: texture_2d<u32>, area: vec4u, at: vec2i, mode: vec2u) -> vec4f {
  let last = area.zw - 1u;
  let folded = vec2u(max(at, -1 - at));
  var inside = min(vec2u(max(at, vec2i(0))), last);
  if mode.x == 0u {
    let rest = folded % area.zw;
    inside = vec2u(select(rest.x, last.x - rest.x, at.x < 0), select(rest.y, last.y - rest.y, at.y < 0));
  } else if mode.x == 2u {
    let rest = folded % (2u * area.zw);
    inside = min(rest, 2u * last + 1u - rest);
  }
  let row = select(inside.y, last.y - inside.y, mode.y != 0u);
  return bitcast<vec4f>(textureLoad(sheet, area.xy + vec2u(inside.x, row), 0));
}

fn flat_fetch(sheet: texture_2d<u32>, at: vec2i, level: i32, mode: vec2u) -> vec4f {
  return select(vec4f(0.0), flat_texel(sheet, buffer_area(sheet, vec2u(1u), 0u), at, mode), level == 0);
}

fn flat_fetch_level(sheet: texture_2d<u32>, levels: texture_2d<u32>, at: vec2i, level: i32, mode: vec2u) -> vec4f {
  if level > 0 && f32(level) <= buffer_last_level(textureDimensions(sheet)) {
    return flat_texel(levels, buffer_area(sheet, vec2u(1u), u32(level)), at, mode);
  }
  return flat_fetch(sheet, at, level, mode);
}

fn flat_nearest(sheet: texture_2d<u32>, area: vec4u, at: vec2f, offset: vec2i, mode: vec2u) -> vec4f {
  return flat_texel(sheet, area, vec2i(floor(buffer_place(area, at) + 0.5)) + offset, mode);
}

// Most lookups of a buffer are at a texel's centre. Those take one load, and no arithmetic changes their bits.
fn flat_linear(sheet: texture_2d<u32>, area: vec4u, at: vec2f, offset: vec2i, mode: vec2u) -> vec4f {
  let place = buffer_place(area, at);
  let weights = place - floor(place);
  let lowest = vec2i(floor(place)) + offset;
  let lower_left = flat_texel(sheet, area, lowest, mode);
  if weights.x + weights.y == 0.0 {
    return lower_left;
  }
  let lower_right = flat_texel(sheet, area, lowest + vec2i(1, 0), mode);
  let upper_left = flat_texel(sheet, area, lowest + vec2i(0, 1), mode);
  let upper_right = flat_texel(sheet, area, lowest + vec2i(1, 1), mode);
  let lower = buffer_mix(lower_left, lower_right, weights.x);
  return buffer_mix(lower, buffer_mix(upper_left, upper_right, weights.x), weights.y);
}

fn flat_mipmap(sheet: texture_2d<u32>, levels: texture_2d<u32>, lod: f32, at: vec2f, offset: vec2i, mode: vec2u) -> vec4f {
  let level = buffer_level(buffer_area(sheet, vec2u(1u), 0u), lod);
  let larger = u32(level);
  var value: vec4f;
  if larger == 0u {
    value = flat_linear(sheet, buffer_area(sheet, vec2u(1u), 0u), at, offset, mode);
  } else {
    value = flat_linear(levels, buffer_area(sheet, vec2u(1u), larger), at, offset, mode);
  }
  if fract(level) > 0.0 {
    let smaller = flat_linear(levels, buffer_area(sheet, vec2u(1u), larger + 1u), at, offset, mode);
    value = buffer_mix(value, smaller, fract(level));
  }
  return value;
}

fn cube_face(direction: vec3f) -> u32 {
  let size = abs(direction);
  if size.z >= size.x && size.z >= size.y {
    return 4u + u32(direction.z < 0.0);
  }
  return select(u32(direction.x < 0.0), 2u + u32(direction.y < 0.0), size.y >= size.x);
}

// The directions of a face's x, of its y, and of its centre.
fn cube_basis(face: u32) -> mat3x3f {
  let way = 1.0 - 2.0 * f32(face & 1u);
  if face < 2u {
    return mat3x3f(0.0, 0.0, -way, 0.0, -1.0, 0.0, way, 0.0, 0.0);
  }
  if face < 4u {
    return mat3x3f(1.0, 0.0, 0.0, 0.0, 0.0, way, 0.0, way, 0.0);
  }
  return mat3x3f(way, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, way);
}

// Where a direction meets a face, from 0 to 1.
fn cube_place(face: u32, direction: vec3f) -> vec2f {
  let turned = direction * cube_basis(face);
  return 0.5 * turned.xy / turned.z + 0.5;
}

fn cube_lod(area: vec4u, direction: vec3f, along_x: vec3f, along_y: vec3f) -> f32 {
  let basis = cube_basis(cube_face(direction));
  let at = direction * basis;
  let x = along_x * basis;
  let y = along_y * basis;
  let scale = 0.5 / (at.z * at.z);
  return buffer_lod(area, scale * (x.xy * at.z - at.xy * x.z), scale * (y.xy * at.z - at.xy * y.z));
}

// A texel beyond the edge of its face is one of the next face. The faces lie in two rows of three.
fn cube_texel(sheet: texture_2d<u32>, area: vec4u, face: u32, at: vec2f) -> vec4f {
  let side = f32(area.z);
  let direction = cube_basis(face) * vec3f((at + 0.5) / side * 2.0 - 1.0, 1.0);
  let met = cube_face(direction);
  let inside = min(vec2u(max(cube_place(met, direction) * side, vec2f(0.0))), area.zw - 1u);
  return bitcast<vec4f>(textureLoad(sheet, area.xy + vec2u(met % 3u, met / 3u) * area.zw + inside, 0));
}

fn cube_nearest(sheet: texture_2d<u32>, area: vec4u, direction: vec3f) -> vec4f {
  let face = cube_face(direction);
  return cube_texel(sheet, area, face, floor(buffer_place(area, cube_place(face, direction)) + 0.5));
}

fn cube_linear(sheet: texture_2d<u32>, area: vec4u, direction: vec3f) -> vec4f {
  let face = cube_face(direction);
  let place = buffer_place(area, cube_place(face, direction));
  let lowest = floor(place);
  let weights = place - lowest;
  let lower_left = cube_texel(sheet, area, face, lowest);
  let lower_right = cube_texel(sheet, area, face, lowest + vec2f(1.0, 0.0));
  let upper_left = cube_texel(sheet, area, face, lowest + vec2f(0.0, 1.0));
  let upper_right = cube_texel(sheet, area, face, lowest + vec2f(1.0, 1.0));
  let lower = buffer_mix(lower_left, lower_right, weights.x);
  return buffer_mix(lower, buffer_mix(upper_left, upper_right, weights.x), weights.y);
}

fn cube_mipmap(sheet: texture_2d<u32>, levels: texture_2d<u32>, lod: f32, direction: vec3f) -> vec4f {
  let grid = vec2u(3u, 2u);
  let level = buffer_level(buffer_area(sheet, grid, 0u), lod);
  let larger = u32(level);
  var value: vec4f;
  if larger == 0u {
    value = cube_linear(sheet, buffer_area(sheet, grid, 0u), direction);
  } else {
    value = cube_linear(levels, buffer_area(sheet, grid, larger), direction);
  }
  if fract(level) > 0.0 {
    value = buffer_mix(value, cube_linear(levels, buffer_area(sheet, grid, larger + 1u), direction), fract(level));
  }
  return value;
}
