//! How many groups run, and how large each region is.

use triptych_ir::Image;
use triptych_scene::Inputs;
use triptych_spirv::Dim;

use super::given::Given;
use super::{Interface, MAX_BYTES, MAX_INVOCATIONS, Region, RegionKind, SUBGROUP_SIZES, TEXEL_BYTES, triple};
use crate::walk::RUNTIME_LENGTH;
use crate::{Plan, Texture};

/// The subgroup size of the CPU, unless one is chosen.
const USUAL_SUBGROUP_SIZE: u32 = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Dispatch {
    pub groups: [u32; 3],
    /// One for each region.
    pub extents: Vec<Extent>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// In bytes.
    pub size: u32,
    /// An image's width, its height, and how many slices, layers, faces and samples it has in all.
    pub sides: [u32; 3],
}

impl Interface {
    /// The chosen size, or else the CPU's. Cooperative matrices need every subgroup to be full.
    pub fn subgroup_size(&self, inputs: &Inputs) -> Result<u32, String> {
        let invocations = self.invocations_in_group();
        let fullest = if self.usage.has_cooperative_matrices { 1 << invocations.trailing_zeros() } else { u32::MAX };
        match inputs.kernel.subgroup_size.unwrap_or(USUAL_SUBGROUP_SIZE.min(fullest)) {
            size if !SUBGROUP_SIZES.contains(&size) => {
                Err(format!("a subgroup has 1, 2, 4 and so on to 128 invocations, not {size}"))
            }
            size if size > fullest => Err(format!(
                "cooperative matrices need full subgroups, and {invocations} invocations do not fill those of {size}"
            )),
            size => Ok(size),
        }
    }

    /// Whether a name gives data to a buffer or an image. Only a member, or a part of one, takes `numbers`.
    pub fn takes(&self, name: &str, numbers: bool) -> bool {
        self.stored().flat_map(|(_, region)| &region.members).any(|member| match numbers {
            true => member.own_names().contains(&name) || member.selector(name).is_some(),
            false => member.names().any(|each| each == name),
        })
    }
}

impl Dispatch {
    /// `carried` gives the size of what an earlier kernel or frame has left under a name.
    pub fn new(
        interface: &Interface,
        plan: &Plan,
        inputs: &Inputs,
        picture: [u32; 2],
        carried: &dyn Fn(&str) -> Option<u32>,
    ) -> Result<Dispatch, String> {
        interface.subgroup_size(inputs)?;
        let sides_of = |region: &Region| match region.kind {
            RegionKind::Image(image, variable, offset) => {
                plan.texture(variable, offset).map(|it| sides(image, it, picture))
            }
            _ => None,
        };
        let sides: Vec<Option<[u32; 3]>> = interface.regions.iter().map(sides_of).collect();
        let groups = inputs.kernel.groups.unwrap_or_else(|| {
            let covered = interface.picture(None).and_then(|region| sides[region]).unwrap_or([1; 3]);
            std::array::from_fn(|axis| covered[axis].div_ceil(interface.usage.group_size[axis]))
        });
        let invocations = count_invocations(interface, groups)?;

        let mut given = Vec::new();
        for region in &interface.regions {
            let is_buffer = region.kind == RegionKind::Buffer;
            given.push(if is_buffer { given_size(region, inputs)? } else { None });
        }
        let longest = given.iter().flatten().map(|(_, length)| *length).max().unwrap_or(0);
        let usual_length = longest.max(invocations).max(RUNTIME_LENGTH.into());
        let mut extents = Vec::new();
        let mut total = 0_u64;
        for ((region, sides), given) in interface.regions.iter().zip(sides).zip(given) {
            let size = match (sides, given) {
                (Some(sides), _) => sides.map(u64::from).into_iter().product::<u64>() * u64::from(TEXEL_BYTES),
                (None, Some((size, _))) => size,
                (None, None) => usual_size(region, usual_length, carried(&region.name)),
            };
            total = total.saturating_add(size);
            if total > MAX_BYTES {
                let (name, most) = (&region.name, MAX_BYTES >> 20);
                return Err(format!(
                    "with `{name}`, the buffers and images have {total} bytes, and the most is {most} MiB"
                ));
            }
            extents.push(Extent { size: size as u32, sides: sides.unwrap_or_default() });
        }
        Ok(Dispatch { groups, extents })
    }

    pub fn group_count(&self) -> u32 {
        self.groups.into_iter().product()
    }
}

fn count_invocations(interface: &Interface, groups: [u32; 3]) -> Result<u64, String> {
    let count = groups.map(u128::from).into_iter().product::<u128>() * u128::from(interface.invocations_in_group());
    if !(1..=MAX_INVOCATIONS.into()).contains(&count) {
        return Err(format!("{} groups have {count} invocations, and not 1 to {MAX_INVOCATIONS}", triple(groups)));
    }
    Ok(count as u64)
}

/// A plain image has the picture's size, unless it starts from the user's own.
fn sides(image: Image, texture: &Texture, [width, height]: [u32; 2]) -> [u32; 3] {
    let slices = texture.size[2] * texture.layers * texture.faces * texture.samples;
    if matches!(image.dim, Dim::Dim2D | Dim::DimRect) && slices == 1 && !texture.is_image() {
        return [width.max(1), height.max(1), 1];
    }
    [texture.size[0], texture.size[1], slices]
}

/// The size that a buffer's data gives it, and the length of its runtime array.
fn given_size(region: &Region, inputs: &Inputs) -> Result<Option<(u64, u64)>, String> {
    let mut largest = None;
    for member in &region.members {
        let Some((_, stride)) = member.layout.runtime_array() else { continue };
        if let Some(length) = Given::to(member, region, inputs)?.and_then(|given| given.length(member)) {
            let size = member.offset.saturating_add(length.saturating_mul(stride));
            largest = largest.max(Some((size.max(region.fixed_size()), length)));
        }
    }
    Ok(largest)
}

fn usual_size(region: &Region, length: u64, carried: Option<u32>) -> u64 {
    let arrays = region.members.iter().filter_map(|it| Some(it.offset + it.layout.runtime_array()?.1 * length));
    let size = arrays.max().map(|usual| carried.map_or(usual, u64::from));
    size.unwrap_or(0).max(region.fixed_size())
}
