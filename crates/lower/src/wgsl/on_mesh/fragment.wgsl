struct Varyings {
  @builtin(position) position: vec4f,
  @builtin(front_facing) is_front: bool,
$MEMBERS}

struct Shaded {
  @location(0) drawn: vec4u,
  @location(1) status: u32,
$DEPTH_MEMBER}

struct Blended {
  @location(0) colour: vec4f,
  @location(1) cut: vec4f,
$DEPTH_MEMBER}

fn run_fragment(varyings: Varyings) {
  $target_position = varyings.position;
  $is_front = varyings.is_front;
$COPIES  $ENTRY();
  // A fragment whose loops were cut short stays, so that it is found.
  if $status == $DISCARDEDu {
    discard;
  }
}

@fragment
fn main(varyings: Varyings) -> Shaded {
  run_fragment(varyings);
  return Shaded($drawn, $status, $DEPTH_VALUE);
}

// Under each kind of blending, `cut` leaves its target as it was unless a loop was cut short.
@fragment
fn blended(varyings: Varyings) -> Blended {
  run_fragment(varyings);
  return Blended(saturate(bitcast<vec4f>($drawn)), vec4f(f32($status != 0u)), $DEPTH_VALUE);
}
