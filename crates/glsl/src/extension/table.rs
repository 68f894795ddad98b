//! One row for each extension that glslang or WebGL knows, sorted by name.

use crate::version::NEVER;

pub(super) struct Row {
    pub name: &'static str,

    /// The desktop and ESSL versions from which its macro is predefined.
    pub macro_from: (u16, u16),
}

const DESKTOP: (u16, u16) = (0, NEVER);
const ES: (u16, u16) = (NEVER, 0);
const BOTH: (u16, u16) = (0, 0);
const NO_MACRO: (u16, u16) = (NEVER, NEVER);

macro_rules! extensions {
    ($($name:ident $macro_from:expr;)*) => {
        /// An extension, named without its `GL_`. The order is that of the names.
        #[expect(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Extension { $($name),* }

        impl Extension {
            pub const ALL: &[Extension] = &[$(Extension::$name),*];
        }

        pub(super) static ROWS: &[Row] =
            &[$(Row { name: concat!("GL_", stringify!($name)), macro_from: $macro_from }),*];
    };
}

extensions! {
    AMD_gcn_shader                                  DESKTOP;
    AMD_gpu_shader_half_float                       DESKTOP;
    AMD_gpu_shader_half_float_fetch                 DESKTOP;
    AMD_gpu_shader_int16                            DESKTOP;
    AMD_shader_ballot                               DESKTOP;
    AMD_shader_early_and_late_fragment_tests        NO_MACRO;
    AMD_shader_explicit_vertex_parameter            DESKTOP;
    AMD_shader_fragment_mask                        DESKTOP;
    AMD_shader_image_load_store_lod                 DESKTOP;
    AMD_shader_trinary_minmax                       DESKTOP;
    AMD_texture_gather_bias_lod                     DESKTOP;
    ANDROID_extension_pack_es31a                    ES;
    ANGLE_clip_cull_distance                        NO_MACRO;
    ANGLE_multi_draw                                NO_MACRO;
    ARB_bindless_texture                            NO_MACRO;
    ARB_compute_shader                              DESKTOP;
    ARB_conservative_depth                          DESKTOP;
    ARB_derivative_control                          DESKTOP;
    ARB_draw_instanced                              DESKTOP;
    ARB_enhanced_layouts                            DESKTOP;
    ARB_explicit_attrib_location                    DESKTOP;
    ARB_explicit_uniform_location                   DESKTOP;
    ARB_fragment_coord_conventions                  DESKTOP;
    ARB_fragment_shader_interlock                   DESKTOP;
    ARB_gpu_shader5                                 DESKTOP;
    ARB_gpu_shader_fp64                             DESKTOP;
    ARB_gpu_shader_int64                            DESKTOP;
    ARB_post_depth_coverage                         DESKTOP;
    ARB_sample_shading                              DESKTOP;
    ARB_separate_shader_objects                     DESKTOP;
    ARB_shader_atomic_counter_ops                   NO_MACRO;
    ARB_shader_atomic_counters                      DESKTOP;
    ARB_shader_ballot                               DESKTOP;
    ARB_shader_bit_encoding                         DESKTOP;
    ARB_shader_clock                                NO_MACRO;
    ARB_shader_draw_parameters                      DESKTOP;
    ARB_shader_group_vote                           DESKTOP;
    ARB_shader_image_load_store                     DESKTOP;
    ARB_shader_image_size                           DESKTOP;
    ARB_shader_stencil_export                       DESKTOP;
    ARB_shader_storage_buffer_object                DESKTOP;
    ARB_shader_texture_image_samples                DESKTOP;
    ARB_shader_texture_lod                          DESKTOP;
    ARB_shader_viewport_layer_array                 NO_MACRO;
    ARB_shading_language_420pack                    DESKTOP;
    ARB_shading_language_include                    NO_MACRO;
    ARB_shading_language_packing                    DESKTOP;
    ARB_sparse_texture2                             DESKTOP;
    ARB_sparse_texture_clamp                        DESKTOP;
    ARB_tessellation_shader                         DESKTOP;
    ARB_texture_cube_map_array                      DESKTOP;
    ARB_texture_gather                              DESKTOP;
    ARB_texture_multisample                         DESKTOP;
    ARB_texture_query_lod                           DESKTOP;
    ARB_texture_rectangle                           DESKTOP;
    ARB_uniform_buffer_object                       DESKTOP;
    ARB_vertex_attrib_64bit                         DESKTOP;
    ARB_viewport_array                              DESKTOP;
    ARM_shader_core_builtins                        NO_MACRO;
    ARM_tensors                                     (460, NEVER);
    ARM_tensors_bfloat16                            (460, NEVER);
    ARM_tensors_float_e4m3                          (460, NEVER);
    ARM_tensors_float_e5m2                          (460, NEVER);
    EXT_YUV_target                                  ES;
    EXT_abort                                       DESKTOP;
    EXT_bfloat16                                    DESKTOP;
    EXT_blend_func_extended                         ES;
    EXT_buffer_reference                            DESKTOP;
    EXT_buffer_reference2                           DESKTOP;
    EXT_buffer_reference_uvec2                      DESKTOP;
    EXT_conservative_depth                          ES;
    EXT_control_flow_attributes                     DESKTOP;
    EXT_control_flow_attributes2                    DESKTOP;
    EXT_cooperative_matrix_maintenance1             DESKTOP;
    EXT_debug_printf                                DESKTOP;
    EXT_demote_to_helper_invocation                 DESKTOP;
    EXT_descriptor_heap                             BOTH;
    EXT_device_group                                BOTH;
    EXT_draw_buffers                                NO_MACRO;
    EXT_draw_instanced                              NO_MACRO;
    EXT_expect_assume                               NO_MACRO;
    EXT_float_e2m1                                  DESKTOP;
    EXT_float_e2m3                                  DESKTOP;
    EXT_float_e3m2                                  DESKTOP;
    EXT_float_e4m3                                  DESKTOP;
    EXT_float_e5m2                                  DESKTOP;
    EXT_float_mxint8                                DESKTOP;
    EXT_float_ue8m0                                 DESKTOP;
    EXT_frag_depth                                  ES;
    EXT_fragment_invocation_density                 DESKTOP;
    EXT_fragment_shader_barycentric                 DESKTOP;
    EXT_fragment_shading_rate                       BOTH;
    EXT_function_control_attributes                 DESKTOP;
    EXT_geometry_point_size                         ES;
    EXT_geometry_shader                             ES;
    EXT_gpu_shader5                                 ES;
    EXT_integer_dot_product                         DESKTOP;
    EXT_long_vector                                 NO_MACRO;
    EXT_maximal_reconvergence                       BOTH;
    EXT_mesh_shader                                 DESKTOP;
    EXT_multiview                                   BOTH;
    EXT_nontemporal_keyword                         (460, 320);
    EXT_nonuniform_qualifier                        DESKTOP;
    EXT_null_initializer                            BOTH;
    EXT_opacity_micromap                            NO_MACRO;
    EXT_opacity_micromap_ray_query_mode             NO_MACRO;
    EXT_optional_input_attachment_index             BOTH;
    EXT_post_depth_coverage                         DESKTOP;
    EXT_primitive_bounding_box                      ES;
    EXT_ray_cull_mask                               DESKTOP;
    EXT_ray_flags_primitive_culling                 DESKTOP;
    EXT_ray_query                                   DESKTOP;
    EXT_ray_tracing                                 DESKTOP;
    EXT_ray_tracing_position_fetch                  DESKTOP;
    EXT_samplerless_texture_functions               DESKTOP;
    EXT_scalar_block_layout                         DESKTOP;
    EXT_shader_16bit_storage                        DESKTOP;
    EXT_shader_64bit_indexing                       DESKTOP;
    EXT_shader_8bit_storage                         DESKTOP;
    EXT_shader_atomic_float                         DESKTOP;
    EXT_shader_atomic_float2                        DESKTOP;
    EXT_shader_atomic_int64                         DESKTOP;
    EXT_shader_explicit_arithmetic_types            DESKTOP;
    EXT_shader_explicit_arithmetic_types_float16    DESKTOP;
    EXT_shader_explicit_arithmetic_types_float32    DESKTOP;
    EXT_shader_explicit_arithmetic_types_float64    DESKTOP;
    EXT_shader_explicit_arithmetic_types_int16      DESKTOP;
    EXT_shader_explicit_arithmetic_types_int32      DESKTOP;
    EXT_shader_explicit_arithmetic_types_int64      DESKTOP;
    EXT_shader_explicit_arithmetic_types_int8       DESKTOP;
    EXT_shader_image_int64                          DESKTOP;
    EXT_shader_image_load_formatted                 DESKTOP;
    EXT_shader_implicit_conversions                 ES;
    EXT_shader_integer_mix                          BOTH;
    EXT_shader_invocation_reorder                   DESKTOP;
    EXT_shader_io_blocks                            ES;
    EXT_shader_non_constant_global_initializers     BOTH;
    EXT_shader_quad_control                         DESKTOP;
    EXT_shader_realtime_clock                       DESKTOP;
    EXT_shader_subgroup_extended_types_float16      DESKTOP;
    EXT_shader_subgroup_extended_types_int16        DESKTOP;
    EXT_shader_subgroup_extended_types_int64        DESKTOP;
    EXT_shader_subgroup_extended_types_int8         DESKTOP;
    EXT_shader_texture_lod                          ES;
    EXT_shader_tile_image                           NO_MACRO;
    EXT_shadow_samplers                             ES;
    EXT_shared_memory_block                         DESKTOP;
    EXT_spec_constant_composites                    DESKTOP;
    EXT_spirv_intrinsics                            DESKTOP;
    EXT_split_barrier                               BOTH;
    EXT_structured_descriptor_heap                  BOTH;
    EXT_subgroup_uniform_control_flow               BOTH;
    EXT_terminate_invocation                        BOTH;
    EXT_tessellation_point_size                     ES;
    EXT_tessellation_shader                         ES;
    EXT_texture_array                               DESKTOP;
    EXT_texture_buffer                              ES;
    EXT_texture_cube_map_array                      ES;
    EXT_texture_offset_non_const                    BOTH;
    EXT_texture_shadow_lod                          NO_MACRO;
    EXT_uniform_buffer_unsized_array                DESKTOP;
    GOOGLE_cpp_style_line_directive                 BOTH;
    GOOGLE_include_directive                        BOTH;
    INTEL_shader_integer_functions2                 DESKTOP;
    KHR_blend_equation_advanced                     BOTH;
    KHR_compute_shader_derivatives                  DESKTOP;
    KHR_cooperative_matrix                          DESKTOP;
    KHR_memory_scope_semantics                      NO_MACRO;
    KHR_shader_subgroup_arithmetic                  DESKTOP;
    KHR_shader_subgroup_ballot                      DESKTOP;
    KHR_shader_subgroup_basic                       DESKTOP;
    KHR_shader_subgroup_clustered                   DESKTOP;
    KHR_shader_subgroup_quad                        DESKTOP;
    KHR_shader_subgroup_rotate                      NO_MACRO;
    KHR_shader_subgroup_shuffle                     DESKTOP;
    KHR_shader_subgroup_shuffle_relative            DESKTOP;
    KHR_shader_subgroup_vote                        DESKTOP;
    NVX_multiview_per_view_attributes               NO_MACRO;
    NV_cluster_acceleration_structure               NO_MACRO;
    NV_compute_shader_derivatives                   DESKTOP;
    NV_conservative_raster_underestimation          DESKTOP;
    NV_cooperative_matrix                           DESKTOP;
    NV_cooperative_matrix2                          DESKTOP;
    NV_cooperative_matrix_decode_vector             DESKTOP;
    NV_cooperative_vector                           NO_MACRO;
    NV_desktop_lowp_mediump                         DESKTOP;
    NV_displacement_micromap                        NO_MACRO;
    NV_explicit_typecast                            DESKTOP;
    NV_fragment_shader_barycentric                  DESKTOP;
    NV_geometry_shader_passthrough                  DESKTOP;
    NV_gpu_shader5                                  DESKTOP;
    NV_integer_cooperative_matrix                   DESKTOP;
    NV_linear_swept_spheres                         NO_MACRO;
    NV_mesh_shader                                  DESKTOP;
    NV_push_constant_bank                           NO_MACRO;
    NV_ray_tracing                                  DESKTOP;
    NV_ray_tracing_motion_blur                      DESKTOP;
    NV_sample_mask_override_coverage                DESKTOP;
    NV_shader_atomic_fp16_vector                    NO_MACRO;
    NV_shader_atomic_int64                          DESKTOP;
    NV_shader_invocation_reorder                    DESKTOP;
    NV_shader_noperspective_interpolation           ES;
    NV_shader_sm_builtins                           BOTH;
    NV_shader_subgroup_partitioned                  DESKTOP;
    NV_shader_texture_footprint                     DESKTOP;
    NV_shading_rate_image                           DESKTOP;
    NV_stereo_view_rendering                        NO_MACRO;
    NV_viewport_array2                              DESKTOP;
    OES_EGL_image_external                          ES;
    OES_EGL_image_external_essl3                    ES;
    OES_geometry_point_size                         ES;
    OES_geometry_shader                             ES;
    OES_gpu_shader5                                 ES;
    OES_primitive_bounding_box                      ES;
    OES_sample_variables                            ES;
    OES_shader_image_atomic                         ES;
    OES_shader_io_blocks                            ES;
    OES_shader_multisample_interpolation            ES;
    OES_standard_derivatives                        ES;
    OES_tessellation_point_size                     ES;
    OES_tessellation_shader                         ES;
    OES_texture_3D                                  ES;
    OES_texture_buffer                              ES;
    OES_texture_cube_map_array                      ES;
    OES_texture_storage_multisample_2d_array        ES;
    OVR_multiview                                   (330, 300);
    OVR_multiview2                                  (330, 300);
    QCOM_cooperative_matrix_conversion              BOTH;
    QCOM_image_processing                           BOTH;
    QCOM_image_processing2                          BOTH;
    QCOM_image_processing3                          BOTH;
    QCOM_multiple_wait_queues                       BOTH;
    QCOM_tile_shading                               BOTH;
}
