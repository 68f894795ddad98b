@group(1) @binding($STATUS) var<storage, read_write> status: atomic<u32>;
var<workgroup> was_any_cut: u32;

@compute @workgroup_size($SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  // Once one loop has been cut, the dispatch is of no use. So an endless loop is not paid for in every group.
  if (local == 0u) {
    was_any_cut = atomicLoad(&status);
  }
  if (workgroupUniformLoad(&was_any_cut) != 0u) {
    return;
  }
  if ($entry(group.x, local)) {
    atomicStore(&status, 1u);
  }
}
