//! Extensions, and sets of them.

mod table;

pub use table::Extension;

use crate::config::{Dialect, Stage};
use crate::rules::Rule;
use crate::version::Version;
use Extension::*;
use table::ROWS;

impl Extension {
    /// The full name: `GL_EXT_ray_query`.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    pub fn from_name(name: &str) -> Option<Extension> {
        ROWS.binary_search_by(|row| row.name.cmp(name)).ok().map(|index| Self::ALL[index])
    }

    /// Whether `#extension` knows the name in this dialect.
    pub fn is_known(self, dialect: Dialect) -> bool {
        dialect.follows(Rule::WebGlExtensions)
            || !matches!(self, EXT_draw_buffers | ANGLE_clip_cull_distance | ANGLE_multi_draw)
    }

    /// Whether a macro of its name is predefined.
    pub fn has_macro(self, version: Version, dialect: Dialect) -> bool {
        if dialect.follows(Rule::WebGlExtensions) && version.is_es() && version.number <= 300 {
            // These are WebGL 1's extensions. WebGL 2 has them built in, and defines no macro for them.
            let webgl = [EXT_draw_buffers, EXT_frag_depth, EXT_shader_texture_lod, OES_standard_derivatives];
            return version.number == 100 && webgl.contains(&self);
        }
        let (desktop, es) = ROWS[self as usize].macro_from;
        version.at_least(desktop, es)
    }

    /// The extensions that a directive for this one also applies to, as if each had its own.
    pub fn implies(self) -> &'static [Extension] {
        match self {
            ANDROID_extension_pack_es31a => &[
                KHR_blend_equation_advanced,
                OES_sample_variables,
                OES_shader_image_atomic,
                OES_shader_multisample_interpolation,
                OES_texture_storage_multisample_2d_array,
                EXT_geometry_shader,
                EXT_gpu_shader5,
                EXT_primitive_bounding_box,
                EXT_shader_io_blocks,
                EXT_tessellation_shader,
                EXT_texture_buffer,
                EXT_texture_cube_map_array,
            ],
            EXT_geometry_shader | EXT_tessellation_shader => &[EXT_shader_io_blocks],
            OES_geometry_shader | OES_tessellation_shader => &[OES_shader_io_blocks],
            GOOGLE_include_directive | ARB_shading_language_include => &[GOOGLE_cpp_style_line_directive],
            KHR_shader_subgroup_arithmetic
            | KHR_shader_subgroup_ballot
            | KHR_shader_subgroup_clustered
            | KHR_shader_subgroup_quad
            | KHR_shader_subgroup_shuffle
            | KHR_shader_subgroup_shuffle_relative
            | KHR_shader_subgroup_vote
            | NV_shader_subgroup_partitioned => &[KHR_shader_subgroup_basic],
            NV_cooperative_matrix2 => &[KHR_cooperative_matrix],
            NV_integer_cooperative_matrix => &[NV_cooperative_matrix],
            EXT_buffer_reference2 | EXT_buffer_reference_uvec2 => &[EXT_buffer_reference],
            EXT_shader_subgroup_extended_types_int8 => &[EXT_shader_explicit_arithmetic_types_int8],
            EXT_shader_subgroup_extended_types_int16 => &[EXT_shader_explicit_arithmetic_types_int16],
            EXT_shader_subgroup_extended_types_int64 => &[EXT_shader_explicit_arithmetic_types_int64],
            EXT_shader_subgroup_extended_types_float16 => &[EXT_shader_explicit_arithmetic_types_float16],
            _ => &[],
        }
    }

    /// The extensions whose features this one has. They count as enabled, but the module does not list them.
    pub fn parts(self) -> &'static [Extension] {
        match self {
            NV_gpu_shader5 => &[ARB_gpu_shader5, ARB_gpu_shader_int64],
            EXT_shader_explicit_arithmetic_types => &[
                EXT_shader_explicit_arithmetic_types_int8,
                EXT_shader_explicit_arithmetic_types_int16,
                EXT_shader_explicit_arithmetic_types_int32,
                EXT_shader_explicit_arithmetic_types_int64,
                EXT_shader_explicit_arithmetic_types_float16,
                EXT_shader_explicit_arithmetic_types_float32,
                EXT_shader_explicit_arithmetic_types_float64,
            ],
            _ => &[],
        }
    }

    /// The minor version of SPIR-V that its directive needs.
    pub fn minimum_spirv(self) -> u8 {
        match self {
            EXT_ray_tracing | EXT_mesh_shader | NV_ray_tracing_motion_blur => 4,
            EXT_cooperative_matrix_maintenance1 => 3,
            NV_cooperative_matrix2 | NV_cooperative_matrix_decode_vector => 6,
            _ => 0,
        }
    }

    /// Whether its directive may stand in a shader of this stage.
    pub fn suits(self, stage: Stage) -> bool {
        !matches!(self, EXT_mesh_shader | NV_mesh_shader)
            || matches!(stage, Stage::Task | Stage::Mesh | Stage::Fragment)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtensionSet([u64; 4]);

impl ExtensionSet {
    pub const EMPTY: ExtensionSet = ExtensionSet([0; 4]);

    pub const fn of(extensions: &[Extension]) -> ExtensionSet {
        let mut set = ExtensionSet::EMPTY;
        let mut index = 0;
        while index < extensions.len() {
            set.set(extensions[index], true);
            index += 1;
        }
        set
    }

    pub const fn set(&mut self, extension: Extension, present: bool) {
        let (word, bit) = (extension as usize / 64, extension as usize % 64);
        self.0[word] = self.0[word] & !(1 << bit) | (present as u64) << bit;
    }

    pub const fn contains(&self, extension: Extension) -> bool {
        self.0[extension as usize / 64] >> (extension as usize % 64) & 1 != 0
    }

    pub fn contains_any(&self, extensions: &[Extension]) -> bool {
        extensions.iter().any(|&extension| self.contains(extension))
    }

    pub fn intersects(&self, other: &ExtensionSet) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    pub fn union(self, other: ExtensionSet) -> ExtensionSet {
        ExtensionSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The members in the order of their names, which is that of `OpSourceExtension`.
    pub fn iter(self) -> impl Iterator<Item = Extension> {
        let mut words = self.0;
        std::iter::from_fn(move || {
            let word = words.iter().position(|&bits| bits != 0)?;
            let bit = words[word].trailing_zeros() as usize;
            words[word] &= words[word] - 1;
            Some(Extension::ALL[word * 64 + bit])
        })
    }
}

/// What the `#extension` lines have said so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtensionState {
    /// Those set to `require`, `enable` or `warn`.
    pub enabled: ExtensionSet,
    /// Those set to `warn`.
    pub warned: ExtensionSet,
}
