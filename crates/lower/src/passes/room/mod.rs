//! Keeps within the room that WGSL promises: 8,192 bytes for the private variables, and as many for the variables of
//! each function. WebKit refuses a shader that takes more.
//!
//! The largest variables of a crowded function become private. Private variables that are too large are cut into
//! pieces. Those that then do not fit live in functions around the entry point, which hand pointers to them down.

mod frames;
mod split;

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Id, Module, Type};
use triptych_spirv::{Op, StorageClass};

use super::pointers::{follow_base, global_variables, initializer, redeclare};
use super::{Lowering, block_local};
use crate::error::{Error, Result};
use crate::wgsl;

/// Less than WGSL's limit, because this pass and the writer add a few variables.
const ROOM: u64 = 7168;
/// Beyond this many bytes in all, the pieces would be more than a function can take as parameters. Such a shader is
/// left as it is, and the CPU draws it if the driver refuses.
const MAX_BYTES: u64 = 1 << 18;

pub fn run(lowering: &mut Lowering<'_>) -> Result<()> {
    let Lowering { module, entry, program, wrapper, .. } = lowering;
    let mut sizes = Sizes::default();
    let mut taken = vec![sizes.of_variables(module, private_variables(module))];
    for function in &module.functions {
        taken.push(sizes.of_variables(module, function.variables().filter_map(|variable| variable.result)));
    }
    if taken.iter().all(|bytes| *bytes <= ROOM) || taken.iter().sum::<u64>() > MAX_BYTES {
        return Ok(());
    }
    program.wgsl_for_webgl = Some(wgsl::write(module, *entry, &program.units, *wrapper)?);

    let pinned = find_pinned(module);
    relieve_functions(module, &mut sizes, &pinned)?;
    split::run(module, &mut sizes, &pinned)?;
    let excess = sizes.excess(module, private_variables(module), &pinned);
    frames::run(module, entry, &mut sizes, &excess)?;
    block_local::run(lowering)
}

/// One with an initialiser is a table, which is written as a constant.
fn private_variables(module: &Module) -> Vec<Id> {
    let private = global_variables(module).into_iter().filter(|&(_, storage, _)| storage == StorageClass::Private);
    private.map(|(id, ..)| id).filter(|id| initializer(module, *id).is_none()).collect()
}

/// The variables that stay as they are, because a pointer into them is used for more than loading and storing.
fn find_pinned(module: &Module) -> FxHashSet<Id> {
    let mut roots: FxHashMap<Id, Id> = FxHashMap::default();
    let mut pinned = FxHashSet::default();
    for instruction in module.code().filter(|each| !matches!(each.op, Op::Load | Op::Store)) {
        let root = |pointer: Id| roots.get(&pointer).copied().unwrap_or(pointer);
        match module.base_pointer(instruction).zip(instruction.result) {
            Some((base, part)) => _ = roots.insert(part, root(base)),
            None => pinned.extend(instruction.operand_ids().filter(|id| module.pointer(*id).is_some()).map(root)),
        }
    }
    pinned
}

/// Makes private the variables for which their function has no room. No function calls itself, so one copy will do.
fn relieve_functions(module: &mut Module, sizes: &mut Sizes, pinned: &FxHashSet<Id>) -> Result<()> {
    module.rebuild::<Error>(&mut |builder, blocks| {
        let locals = builder.variables.iter().filter_map(|variable| variable.result).collect();
        let excess = sizes.excess(builder, locals, pinned);
        builder.variables.retain(|variable| variable.result.is_none_or(|id| !excess.contains(&id)));
        builder.keep_after(blocks, &mut |builder| {
            for &variable in &excess {
                let ty = builder.pointee(variable);
                redeclare(builder, variable, StorageClass::Private, ty);
                let zero = builder.zero(ty);
                builder.store(variable, zero);
            }
        });
        Ok(())
    })?;
    module.rewrite(&mut |builder, mut instruction| {
        follow_base(builder, &mut instruction);
        builder.keep(instruction);
        Ok(())
    })
}

/// How WGSL lays out a type, in bytes.
#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    alignment: u64,
}

impl Extent {
    fn vector(components: u32) -> Extent {
        let size = 4 * u64::from(components);
        Extent { size, alignment: size.next_power_of_two() }
    }

    fn stride(self) -> u64 {
        self.size.next_multiple_of(self.alignment)
    }

    fn repeated(self, count: u32) -> Extent {
        Extent { size: self.stride() * u64::from(count), ..self }
    }

    fn followed_by(self, next: Extent) -> Extent {
        let size = self.size.next_multiple_of(next.alignment) + next.size;
        Extent { size, alignment: self.alignment.max(next.alignment) }
    }
}

#[derive(Default)]
struct Sizes(FxHashMap<Id, Extent>);

impl Sizes {
    /// `support` has bounded the size and the depth of every type.
    fn of_type(&mut self, module: &Module, ty: Id) -> Extent {
        if let Some(known) = self.0.get(&ty) {
            return *known;
        }
        let extent = match module.ty(ty) {
            Type::Vector { size, .. } => Extent::vector(size),
            Type::Matrix { columns, rows, .. } => Extent::vector(rows).repeated(columns),
            Type::Array { element, .. } => self.of_type(module, element).repeated(module.part_count(ty).unwrap_or(1)),
            Type::Struct(members) => {
                let members = members.iter().map(|member| self.of_type(module, member));
                let whole = members.reduce(Extent::followed_by).unwrap_or(Extent::vector(1));
                whole.repeated(1)
            }
            _ => Extent::vector(1),
        };
        self.0.insert(ty, extent);
        extent
    }

    fn of_variable(&mut self, module: &Module, variable: Id) -> u64 {
        module.pointer(variable).map_or(0, |(_, ty)| self.of_type(module, ty).stride())
    }

    fn of_variables(&mut self, module: &Module, variables: impl IntoIterator<Item = Id>) -> u64 {
        variables.into_iter().map(|variable| self.of_variable(module, variable)).sum()
    }

    /// The largest of the variables, as many as must go for the rest to fit.
    fn excess(&mut self, module: &Module, variables: Vec<Id>, pinned: &FxHashSet<Id>) -> Vec<Id> {
        let mut sized: Vec<(u64, Id)> = variables.into_iter().map(|id| (self.of_variable(module, id), id)).collect();
        let mut bytes: u64 = sized.iter().map(|(size, _)| size).sum();
        sized.retain(|(_, id)| !pinned.contains(id));
        sized.sort_unstable();
        let mut excess = Vec::new();
        while let Some((size, variable)) = sized.pop().filter(|_| bytes > ROOM) {
            bytes -= size;
            excess.push(variable);
        }
        excess
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;

    /// As naga counts them: the bytes of the private variables, and of the function whose variables take the most.
    fn bytes_taken(source: &str) -> [u32; 2] {
        let module = naga::front::wgsl::parse_str(&Fixture::glsl(source).lowered().wgsl).unwrap();
        let size = |ty| module.types[ty].inner.size(module.to_ctx());
        let private = module.global_variables.iter().filter(|(_, global)| global.space == naga::AddressSpace::Private);
        let of_function =
            |function: &naga::Function| function.local_variables.iter().map(|(_, it)| size(it.ty)).sum::<u32>();
        let most = module.functions.iter().map(|(_, function)| of_function(function)).max();
        [private.map(|(_, global)| size(global.ty)).sum(), most.unwrap()]
    }

    #[test]
    fn variables_stay_within_the_limits_of_wgsl() {
        for source in [
            "vec4 a[600]; void main() { a[int(uv.x)] = vec4(1); color = a[int(uv.y)] + a[599]; }",
            "vec3 a[300], b[300]; float at(int i) { return a[i].x + b[i].y; } void main() { color.x = at(int(uv.x)); }",
            "void main() { mat4 a[2][200]; a[int(uv.y)][int(uv.x)][1].z = 1.0; color = a[1][int(uv.y)][1]; }",
            "struct S { int n; vec4 a[600]; } s, t; void main() { s.a[s.n].x = 1.0; t = s; color = t.a[int(uv.x)]; }",
        ] {
            let taken = bytes_taken(source);
            assert!(taken.iter().all(|bytes| *bytes <= 8192), "{taken:?} for {source}");
        }
    }

    #[test]
    fn what_fits_is_left_alone() {
        let [private, _] = bytes_taken("vec4 a[400]; void main() { a[int(uv.x)] = vec4(1); color = a[int(uv.y)]; }");
        assert!(private > 6400);
    }

    #[test]
    fn webgl_gets_the_variables_whole() {
        let for_webgl = |length: u32| {
            let source = format!("vec4 a[{length}]; void main() {{ a[int(uv.x)] = vec4(1); color = a[int(uv.y)]; }}");
            Fixture::glsl(&source).lowered().wgsl_for_webgl
        };
        assert_eq!(for_webgl(400), None);
        assert!(for_webgl(600).unwrap().contains("array<vec4f, 600>"));
    }
}
