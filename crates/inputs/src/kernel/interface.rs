//! The regions of memory that a kernel has, whatever their sizes come to.

use std::collections::BTreeMap;
use std::sync::Arc;

use triptych_ir::reflect::{Class, Type, Variable};
use triptych_ir::{Id, Image, Module, Reflection};
use triptych_scene::Inputs;
use triptych_spirv::{Dim, ExecutionModel, Scalar, StorageClass};

use super::layout::{Form, Layout, Layouts};
use super::{MAX_BYTES, MAX_GROUP_SIZE, MAX_REGIONS, MAX_SHARED_BYTES, TEXEL_BYTES, Usage, triple};
use crate::plan::input_variables;
use crate::walk::{Kind, leaves, unnamed};
use crate::{TexelFormat, runtime_length, spec_value};

/// An array of more references than this is left null.
const MAX_REFERENCES_IN_ARRAY: u32 = 16;
/// A block of more numbers than this is not searched for references.
const MAX_CELLS_AROUND_REFERENCES: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Interface {
    pub usage: Usage,
    pub regions: Vec<Region>,
    /// The region of each variable. The blocks of an array have one each, from that one on.
    pub starts: BTreeMap<Id, usize>,
    /// The buffer references that start by pointing to a region.
    pub links: Vec<Link>,
}

/// A buffer, a storage image or a shared variable.
#[derive(Clone, Debug)]
pub struct Region {
    /// A block's own name, or else the path of the image, the variable or the reference.
    pub name: String,
    pub kind: RegionKind,
    pub is_written: bool,
    /// Blocks of one binding are one region, so their members overlap.
    pub members: Vec<Member>,
    /// The bytes of the narrowest number that it may be taken for.
    pub grain: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RegionKind {
    Buffer,
    /// With its variable, and its place among the scalars of that.
    Image(Image, Id, usize),
    Shared,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub path: String,
    /// Its name without the block's instance name.
    pub name: String,
    /// The names of its block.
    pub(super) block: [String; 2],
    pub type_name: String,
    pub offset: u64,
    pub layout: Arc<Layout>,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub holder: Holder,
    pub target: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    /// A uniform block or the push constants, and the place among its scalars.
    Uniform(Id, u64),
    /// A region, and the offset in it.
    Region(usize, u64),
}

impl Region {
    /// The bytes before its runtime array, or else all of them.
    pub fn fixed_size(&self) -> u64 {
        self.members.iter().map(|member| member.offset.saturating_add(member.layout.size)).max().unwrap_or(0)
    }

    /// The name of the outermost place at an offset that has at most `size` bytes: `particles[3].velocity`.
    pub fn place(&self, offset: u64, size: u64) -> String {
        let before = self.members.iter().rev().filter(|member| member.offset <= offset);
        match before.max_by_key(|member| member.offset) {
            Some(member) => member.path.clone() + &member.layout.selector(offset - member.offset, size),
            None => self.name.clone(),
        }
    }
}

impl Interface {
    pub fn new(reflection: &Reflection, usage: Usage) -> Result<Interface, String> {
        let invocations = usage.group_size.map(u128::from).into_iter().product::<u128>();
        if !(1..=MAX_GROUP_SIZE.into()).contains(&invocations) {
            let size = triple(usage.group_size);
            return Err(format!("a group of {size} has {invocations} invocations, and not 1 to {MAX_GROUP_SIZE}"));
        }
        let interface = Interface { usage, regions: Vec::new(), starts: BTreeMap::new(), links: Vec::new() };
        let mut builder = Builder { reflection, layouts: Layouts::new(reflection), interface, followed: Vec::new() };
        for variable in &reflection.variables {
            builder.add_variable(variable)?;
        }
        builder.add_images()?;
        let interface = builder.interface;
        match interface.shared_bytes() {
            ..=MAX_SHARED_BYTES => Ok(interface),
            bytes => Err(format!("the shared memory has {bytes} bytes, and the most is {MAX_SHARED_BYTES}")),
        }
    }

    /// That of a module, with its reflection.
    pub fn read(words: &[u32], inputs: &Inputs) -> Result<(Reflection, Interface), String> {
        let module = Module::read(words).map_err(|error| error.message)?;
        let reflected = Reflection::with_constants(&module, &|constant| spec_value(inputs, constant));
        let (reflection, constants) = reflected.map_err(|error| error.message)?;
        if reflection.entry_point.model != ExecutionModel::GLCompute {
            return Err("only a compute shader has groups and buffers to run, and this is another stage".into());
        }
        let interface = Interface::new(&reflection, Usage::new(&module, &reflection, &constants))?;
        Ok((reflection, interface))
    }

    /// Each variable takes whole words.
    pub fn shared_bytes(&self) -> u64 {
        let shared = self.regions.iter().filter(|region| region.kind == RegionKind::Shared);
        shared.map(|region| region.fixed_size().next_multiple_of(4)).sum()
    }

    pub fn invocations_in_group(&self) -> u32 {
        self.usage.group_size.into_iter().product()
    }

    /// The regions that last beyond a group, each with its index.
    pub fn stored(&self) -> impl Iterator<Item = (usize, &Region)> {
        self.regions.iter().enumerate().filter(|(_, region)| region.kind != RegionKind::Shared)
    }

    /// The images that it writes.
    pub fn pictures(&self) -> impl Iterator<Item = (usize, &Region)> {
        self.stored().filter(|(_, region)| region.is_written && matches!(region.kind, RegionKind::Image(..)))
    }

    /// The written image of this name, or else the first.
    pub fn picture(&self, name: Option<&str>) -> Option<usize> {
        let named = self.pictures().find(|(_, region)| Some(region.name.as_str()) == name);
        named.or_else(|| self.pictures().next()).map(|(index, _)| index)
    }
}

struct Builder<'a> {
    reflection: &'a Reflection,
    layouts: Layouts<'a>,
    interface: Interface,
    /// The types of the references that lead to the block in hand. A list is not followed round and round.
    followed: Vec<Id>,
}

impl Builder<'_> {
    fn add_variable(&mut self, variable: &Variable) -> Result<(), String> {
        let kind = match variable.class {
            Class::UniformBlock | Class::PushConstant if variable.used => return self.follow_uniform(variable),
            Class::StorageBuffer | Class::AtomicCounter => RegionKind::Buffer,
            _ if variable.storage == StorageClass::Workgroup && variable.used => RegionKind::Shared,
            _ => return Ok(()),
        };
        let inner = self.reflection.innermost(variable.ty);
        let is_block = matches!(self.reflection.ty(inner), Type::Struct { block: true, .. });
        let ty = if is_block { inner } else { variable.ty };
        let is_written = self.interface.usage.written.contains(&variable.id);
        let alias = self.alias_of(variable).filter(|_| is_block && inner == variable.ty);
        self.interface.starts.insert(variable.id, alias.unwrap_or(self.interface.regions.len()));
        let mut added = Vec::new();
        for index in if is_block { self.indices(variable.ty) } else { vec![String::new()] } {
            let is_nameless = variable.name.is_empty() && !(is_block && self.has_named_members(ty));
            let path = if is_nameless { unnamed(variable.id.number()) } else { variable.name.clone() } + &index;
            let own_name = if is_block && !is_nameless { self.reflection.type_name(ty) + &index } else { path.clone() };
            let members = self.members(ty, is_block, &path, &own_name);
            let region = match alias {
                Some(region) => region,
                None => self.add_region(own_name, kind)?,
            };
            self.extend(region, members, is_written)?;
            added.push((region, path));
        }
        for (region, path) in added.into_iter().filter(|_| kind == RegionKind::Buffer) {
            let layout = self.layouts.of(ty);
            self.follow(&layout, &path, Holder::Region(region, 0))?;
        }
        Ok(())
    }

    fn has_named_members(&self, ty: Id) -> bool {
        matches!(self.reflection.ty(ty), Type::Struct { members, .. } if members.iter().all(|it| !it.name.is_empty()))
    }

    /// The region of an earlier block of the same binding. All shared blocks lie at the start of shared memory.
    fn alias_of(&self, variable: &Variable) -> Option<usize> {
        let place = |each: &Variable| (each.class, each.decorations.set, each.decorations.binding);
        let is_placed = variable.decorations.binding.is_some() || variable.storage == StorageClass::Workgroup;
        let is_block = |each: &Variable| matches!(self.reflection.ty(each.ty), Type::Struct { block: true, .. });
        let same = self.reflection.variables.iter().filter(|other| place(other) == place(variable) && is_block(other));
        same.filter(|_| is_placed).find_map(|other| self.interface.starts.get(&other.id).copied())
    }

    /// `[0]`, `[1]` and so on for an array of blocks, as far as there can be regions.
    fn indices(&self, ty: Id) -> Vec<String> {
        let &Type::Array { element, length, .. } = self.reflection.ty(ty) else { return vec![String::new()] };
        let inner = self.indices(element);
        let outer = 0..length.unwrap_or_else(|| runtime_length(self.reflection, element));
        let all = outer.flat_map(|index| inner.iter().map(move |rest| format!("[{index}]{rest}")));
        all.take(MAX_REGIONS + 1).collect()
    }

    fn members(&mut self, ty: Id, is_block: bool, path: &str, own_name: &str) -> Vec<Member> {
        let layout = self.layouts.of(ty);
        let member = |path: String, name: &str, ty: Id, offset: u64, layout: &Arc<Layout>, instance: &str| Member {
            path,
            name: name.into(),
            block: [own_name.into(), instance.into()],
            type_name: self.reflection.type_name(ty),
            offset,
            layout: layout.clone(),
        };
        match (&layout.form, self.reflection.ty(ty)) {
            (Form::Struct(laid), Type::Struct { members, .. }) if is_block => (laid.iter().zip(members))
                .map(|((name, offset, layout), it)| member(joined(path, name), name, it.ty, *offset, layout, path))
                .collect(),
            _ => vec![member(path.into(), path, ty, 0, &layout, path)],
        }
    }

    fn add_region(&mut self, mut name: String, kind: RegionKind) -> Result<usize, String> {
        let regions = &mut self.interface.regions;
        if regions.len() == MAX_REGIONS {
            return Err(format!("the kernel has more than {MAX_REGIONS} buffers, images and shared variables"));
        }
        while regions.iter().any(|region| region.name == name) {
            name.push('_');
        }
        regions.push(Region { name, kind, is_written: false, members: Vec::new(), grain: TEXEL_BYTES });
        Ok(regions.len() - 1)
    }

    fn extend(&mut self, region: usize, members: Vec<Member>, is_written: bool) -> Result<(), String> {
        let region = &mut self.interface.regions[region];
        region.is_written |= is_written;
        for member in members {
            let largest = member.layout.runtime_array().map_or(&member.layout, |(element, _)| element);
            if member.offset.saturating_add(largest.size).max(largest.cells) > MAX_BYTES {
                return Err(format!("`{}` is too large to run: the most is {} MiB", member.path, MAX_BYTES >> 20));
            }
            if !matches!(region.kind, RegionKind::Image(..)) {
                region.grain = region.grain.min(member.layout.grain).min(4);
            }
            region.members.push(member);
        }
        Ok(())
    }

    fn add_images(&mut self) -> Result<(), String> {
        let mut found = Vec::new();
        for variable in input_variables(self.reflection).map_err(|error| error.to_string())? {
            leaves(self.reflection, variable, &mut |leaf| match leaf.kind {
                Kind::Image(image) if image.storage && image.dim != Dim::DimSubpassData && variable.used => {
                    found.push((leaf.path.to_string(), leaf.ty, image, variable.id, leaf.offset));
                }
                _ => {}
            });
        }
        for (path, ty, image, variable, offset) in found {
            let region = self.add_region(path.clone(), RegionKind::Image(image, variable, offset))?;
            let layout = Layout::row(texel(image), TEXEL_BYTES.into(), None, false);
            let block = [path.clone(), path.clone()];
            let type_name = self.reflection.type_name(ty);
            let member = Member { name: path.clone(), path, block, type_name, offset: 0, layout };
            self.extend(region, vec![member], self.interface.usage.written.contains(&variable))?;
        }
        Ok(())
    }
}

/// Buffer references. Each that the kernel is given points to a buffer of its own.
impl Builder<'_> {
    fn follow_uniform(&mut self, variable: &Variable) -> Result<(), String> {
        let layout = self.layouts.of(variable.ty);
        self.follow(&layout, &variable.name, Holder::Uniform(variable.id, 0))?;
        let Form::Struct(members) = &layout.form else { return Ok(()) };
        for (block, index, pointee) in self.interface.usage.addresses.clone() {
            let Some((name, _, member)) = members.get(index as usize).filter(|_| block == variable.id) else {
                continue;
            };
            let holder = Holder::Uniform(block, members[..index as usize].iter().map(|each| each.2.cells).sum());
            if member.cells == 1 && self.interface.links.iter().all(|link| link.holder != holder) {
                self.add_pointee(pointee, &joined(&variable.name, name), holder)?;
            }
        }
        Ok(())
    }

    fn follow(&mut self, layout: &Layout, path: &str, holder: Holder) -> Result<(), String> {
        let further = |cells: u64, bytes: u64| match holder {
            Holder::Uniform(variable, before) => Holder::Uniform(variable, before.saturating_add(cells)),
            Holder::Region(region, before) => Holder::Region(region, before.saturating_add(bytes)),
        };
        match &layout.form {
            _ if !layout.has_references || layout.cells > MAX_CELLS_AROUND_REFERENCES => {}
            Form::Reference(pointee) if !self.followed.contains(pointee) => self.add_pointee(*pointee, path, holder)?,
            &Form::Row { ref element, stride, length: Some(length @ ..=MAX_REFERENCES_IN_ARRAY), is_vector: false } => {
                for index in 0..u64::from(length) {
                    self.follow(element, &format!("{path}[{index}]"), further(index * element.cells, index * stride))?;
                }
            }
            Form::Struct(members) => {
                let mut cells = 0;
                for (name, offset, member) in members {
                    self.follow(member, &joined(path, name), further(cells, *offset))?;
                    cells += member.cells;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_pointee(&mut self, ty: Id, path: &str, holder: Holder) -> Result<(), String> {
        let target = self.add_region(path.into(), RegionKind::Buffer)?;
        let is_read_only = matches!(self.reflection.ty(ty),
            Type::Struct { members, .. } if members.iter().all(|member| member.decorations.non_writable));
        let members = self.members(ty, true, path, path);
        self.extend(target, members, !is_read_only)?;
        // A reference can be cast to any other.
        let widths =
            self.reflection.types().filter_map(|(_, ty)| if let Type::Scalar(it) = ty { Some(it) } else { None });
        self.interface.regions[target].grain = widths.map(|scalar| u32::from(scalar.width / 8)).fold(4, u32::min);
        self.interface.links.push(Link { holder, target });

        let layout = self.layouts.of(ty);
        self.followed.push(ty);
        self.follow(&layout, path, Holder::Region(target, 0))?;
        self.followed.pop();
        Ok(())
    }
}

fn joined(path: &str, name: &str) -> String {
    if path.is_empty() { name.into() } else { format!("{path}.{name}") }
}

/// The channels that the image's format has.
fn texel(image: Image) -> Arc<Layout> {
    let scalar = Scalar { width: image.texel.width.max(32), ..image.texel };
    let all = if scalar.width == 64 { 1 } else { 4 };
    match TexelFormat::of(image.format).map_or(all, |format| all.min(format.widths.len() as u32)) {
        1 => Layout::number(scalar),
        channels => Layout::vector(scalar, channels),
    }
}
