struct Varyings {
  @builtin(position) position: vec4f,
$MEMBERS}

@group($ATTRIBUTE_GROUP) @binding(0) var attribute_table: texture_2d<u32>;

fn attribute_slot(at: u32) -> vec4u {
  return textureLoad(attribute_table, vec2u(at % $TABLE_WIDTHu, at / $TABLE_WIDTHu), 0);
}

fn attribute_value(port: u32, numbers: vec2u) -> vec4u {
  let stream = attribute_slot(1u + port);
  return attribute_slot(stream.x + numbers.x * stream.y + numbers.y * stream.z);
}

fn run_vertex(numbers: vec2u, corner: vec2f) -> Varyings {
  $numbers = numbers;
  $corner = corner;
$FETCHES  $ENTRY();
  return Varyings($position, $VARYINGS);
}

@vertex
fn main(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
  // A point is two triangles. The bits of these masks say which of their six corners are on the right, and at the top.
  let is_point = attribute_slot(0u).x != 0u;
  let sides = (vec2u(0x16u, 0x34u) >> vec2u(index % 6u)) & vec2u(1u);
  let corner = select(vec2f(0.0), vec2f(sides) * 2.0 - 1.0, is_point);
  return run_vertex(vec2u(select(index, index / 6u, is_point), instance), corner);
}

// A vertex whose loops were cut short lands in the middle of the target, and any other outside it.
@vertex
fn check(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
  run_vertex(vec2u(index, instance), vec2f(0.0));
  return select(vec4f(4.0, 4.0, -1.0, 1.0), vec4f(0.0, 0.0, 0.5, 1.0), $status != 0u);
}
