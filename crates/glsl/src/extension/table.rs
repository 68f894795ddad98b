//! One row for each extension that glslang or WebGL knows, sorted by name.

use crate::version::NEVER;

pub(super) struct Row {
    pub name: &'static str,
    pub supported: bool,
    /// The desktop and ESSL versions from which its macro is predefined.
    pub macro_from: (u16, u16),
}

const YES: bool = true;
const NOT_YET: bool = false;

const DESKTOP: (u16, u16) = (0, NEVER);
const ES: (u16, u16) = (NEVER, 0);
const BOTH: (u16, u16) = (0, 0);
const NO_MACRO: (u16, u16) = (NEVER, NEVER);

macro_rules! extensions {
    ($($name:ident $supported:ident $macro_from:expr;)*) => {
        /// An extension, named without its `GL_`. The order is that of the names.
        #[expect(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Extension { $($name),* }

        impl Extension {
            pub const ALL: &[Extension] = &[$(Extension::$name),*];
        }

        pub(super) static ROWS: &[Row] =
            &[$(Row { name: concat!("GL_", stringify!($name)), supported: $supported, macro_from: $macro_from }),*];
    };
}

extensions! {
    AMD_gcn_shader                                  YES     DESKTOP;
    AMD_gpu_shader_half_float                       YES     DESKTOP;
    AMD_gpu_shader_half_float_fetch                 YES     DESKTOP;
    AMD_gpu_shader_int16                            YES     DESKTOP;
    AMD_shader_ballot                               YES     DESKTOP;
    AMD_shader_early_and_late_fragment_tests        YES     NO_MACRO;
    AMD_shader_explicit_vertex_parameter            YES     DESKTOP;
    AMD_shader_fragment_mask                        YES     DESKTOP;
    AMD_shader_image_load_store_lod                 YES     DESKTOP;
    AMD_shader_trinary_minmax                       YES     DESKTOP;
    AMD_texture_gather_bias_lod                     YES     DESKTOP;
    ANDROID_extension_pack_es31a                    YES     ES;
    ANGLE_clip_cull_distance                        YES     NO_MACRO;
    ANGLE_multi_draw                                YES     NO_MACRO;
    ARB_bindless_texture                            NOT_YET NO_MACRO;
    ARB_compute_shader                              YES     DESKTOP;
    ARB_conservative_depth                          YES     DESKTOP;
    ARB_derivative_control                          YES     DESKTOP;
    ARB_draw_instanced                              YES     DESKTOP;
    ARB_enhanced_layouts                            YES     DESKTOP;
    ARB_explicit_attrib_location                    YES     DESKTOP;
    ARB_explicit_uniform_location                   YES     DESKTOP;
    ARB_fragment_coord_conventions                  YES     DESKTOP;
    ARB_fragment_shader_interlock                   YES     DESKTOP;
    ARB_gpu_shader5                                 YES     DESKTOP;
    ARB_gpu_shader_fp64                             YES     DESKTOP;
    ARB_gpu_shader_int64                            YES     DESKTOP;
    ARB_post_depth_coverage                         YES     DESKTOP;
    ARB_sample_shading                              YES     DESKTOP;
    ARB_separate_shader_objects                     YES     DESKTOP;
    ARB_shader_atomic_counter_ops                   YES     NO_MACRO;
    ARB_shader_atomic_counters                      YES     DESKTOP;
    ARB_shader_ballot                               YES     DESKTOP;
    ARB_shader_bit_encoding                         YES     DESKTOP;
    ARB_shader_clock                                YES     NO_MACRO;
    ARB_shader_draw_parameters                      YES     DESKTOP;
    ARB_shader_group_vote                           YES     DESKTOP;
    ARB_shader_image_load_store                     YES     DESKTOP;
    ARB_shader_image_size                           YES     DESKTOP;
    ARB_shader_stencil_export                       YES     DESKTOP;
    ARB_shader_storage_buffer_object                YES     DESKTOP;
    ARB_shader_texture_image_samples                YES     DESKTOP;
    ARB_shader_texture_lod                          YES     DESKTOP;
    ARB_shader_viewport_layer_array                 YES     NO_MACRO;
    ARB_shading_language_420pack                    YES     DESKTOP;
    ARB_shading_language_include                    YES     NO_MACRO;
    ARB_shading_language_packing                    YES     DESKTOP;
    ARB_sparse_texture2                             YES     DESKTOP;
    ARB_sparse_texture_clamp                        YES     DESKTOP;
    ARB_tessellation_shader                         YES     DESKTOP;
    ARB_texture_cube_map_array                      YES     DESKTOP;
    ARB_texture_gather                              YES     DESKTOP;
    ARB_texture_multisample                         YES     DESKTOP;
    ARB_texture_query_lod                           YES     DESKTOP;
    ARB_texture_rectangle                           YES     DESKTOP;
    ARB_uniform_buffer_object                       YES     DESKTOP;
    ARB_vertex_attrib_64bit                         YES     DESKTOP;
    ARB_viewport_array                              YES     DESKTOP;
    ARM_shader_core_builtins                        YES     NO_MACRO;
    ARM_tensors                                     YES     (460, NEVER);
    ARM_tensors_bfloat16                            YES     (460, NEVER);
    ARM_tensors_float_e4m3                          YES     (460, NEVER);
    ARM_tensors_float_e5m2                          YES     (460, NEVER);
    EXT_YUV_target                                  NOT_YET ES;
    EXT_abort                                       YES     DESKTOP;
    EXT_bfloat16                                    YES     DESKTOP;
    EXT_blend_func_extended                         YES     ES;
    EXT_buffer_reference                            YES     DESKTOP;
    EXT_buffer_reference2                           YES     DESKTOP;
    EXT_buffer_reference_uvec2                      YES     DESKTOP;
    EXT_conservative_depth                          YES     ES;
    EXT_control_flow_attributes                     YES     DESKTOP;
    EXT_control_flow_attributes2                    YES     DESKTOP;
    EXT_cooperative_matrix_maintenance1             NOT_YET DESKTOP;
    EXT_debug_printf                                YES     DESKTOP;
    EXT_demote_to_helper_invocation                 YES     DESKTOP;
    EXT_descriptor_heap                             NOT_YET BOTH;
    EXT_device_group                                YES     BOTH;
    EXT_draw_buffers                                YES     NO_MACRO;
    EXT_draw_instanced                              YES     NO_MACRO;
    EXT_expect_assume                               YES     NO_MACRO;
    EXT_float_e2m1                                  NOT_YET DESKTOP;
    EXT_float_e2m3                                  NOT_YET DESKTOP;
    EXT_float_e3m2                                  NOT_YET DESKTOP;
    EXT_float_e4m3                                  YES     DESKTOP;
    EXT_float_e5m2                                  YES     DESKTOP;
    EXT_float_mxint8                                NOT_YET DESKTOP;
    EXT_float_ue8m0                                 NOT_YET DESKTOP;
    EXT_frag_depth                                  YES     ES;
    EXT_fragment_invocation_density                 YES     DESKTOP;
    EXT_fragment_shader_barycentric                 YES     DESKTOP;
    EXT_fragment_shading_rate                       YES     BOTH;
    EXT_function_control_attributes                 YES     DESKTOP;
    EXT_geometry_point_size                         YES     ES;
    EXT_geometry_shader                             YES     ES;
    EXT_gpu_shader5                                 YES     ES;
    EXT_integer_dot_product                         YES     DESKTOP;
    EXT_long_vector                                 NOT_YET NO_MACRO;
    EXT_maximal_reconvergence                       YES     BOTH;
    EXT_mesh_shader                                 YES     DESKTOP;
    EXT_multiview                                   YES     BOTH;
    EXT_nontemporal_keyword                         YES     (460, 320);
    EXT_nonuniform_qualifier                        YES     DESKTOP;
    EXT_null_initializer                            YES     BOTH;
    EXT_opacity_micromap                            YES     NO_MACRO;
    EXT_opacity_micromap_ray_query_mode             NOT_YET NO_MACRO;
    EXT_optional_input_attachment_index             YES     BOTH;
    EXT_post_depth_coverage                         YES     DESKTOP;
    EXT_primitive_bounding_box                      YES     ES;
    EXT_ray_cull_mask                               YES     DESKTOP;
    EXT_ray_flags_primitive_culling                 YES     DESKTOP;
    EXT_ray_query                                   YES     DESKTOP;
    EXT_ray_tracing                                 YES     DESKTOP;
    EXT_ray_tracing_position_fetch                  YES     DESKTOP;
    EXT_samplerless_texture_functions               YES     DESKTOP;
    EXT_scalar_block_layout                         YES     DESKTOP;
    EXT_shader_16bit_storage                        YES     DESKTOP;
    EXT_shader_64bit_indexing                       NOT_YET DESKTOP;
    EXT_shader_8bit_storage                         YES     DESKTOP;
    EXT_shader_atomic_float                         YES     DESKTOP;
    EXT_shader_atomic_float2                        YES     DESKTOP;
    EXT_shader_atomic_int64                         YES     DESKTOP;
    EXT_shader_explicit_arithmetic_types            YES     DESKTOP;
    EXT_shader_explicit_arithmetic_types_float16    YES     DESKTOP;
    EXT_shader_explicit_arithmetic_types_float32    YES     DESKTOP;
    EXT_shader_explicit_arithmetic_types_float64    YES     DESKTOP;
    EXT_shader_explicit_arithmetic_types_int16      YES     DESKTOP;
    EXT_shader_explicit_arithmetic_types_int32      YES     DESKTOP;
    EXT_shader_explicit_arithmetic_types_int64      YES     DESKTOP;
    EXT_shader_explicit_arithmetic_types_int8       YES     DESKTOP;
    EXT_shader_image_int64                          YES     DESKTOP;
    EXT_shader_image_load_formatted                 YES     DESKTOP;
    EXT_shader_implicit_conversions                 YES     ES;
    EXT_shader_integer_mix                          YES     BOTH;
    EXT_shader_invocation_reorder                   YES     DESKTOP;
    EXT_shader_io_blocks                            YES     ES;
    EXT_shader_non_constant_global_initializers     YES     BOTH;
    EXT_shader_quad_control                         YES     DESKTOP;
    EXT_shader_realtime_clock                       YES     DESKTOP;
    EXT_shader_subgroup_extended_types_float16      YES     DESKTOP;
    EXT_shader_subgroup_extended_types_int16        YES     DESKTOP;
    EXT_shader_subgroup_extended_types_int64        YES     DESKTOP;
    EXT_shader_subgroup_extended_types_int8         YES     DESKTOP;
    EXT_shader_texture_lod                          YES     ES;
    EXT_shader_tile_image                           NOT_YET NO_MACRO;
    EXT_shadow_samplers                             YES     ES;
    EXT_shared_memory_block                         YES     DESKTOP;
    EXT_spec_constant_composites                    YES     DESKTOP;
    EXT_spirv_intrinsics                            YES     DESKTOP;
    EXT_split_barrier                               YES     BOTH;
    EXT_structured_descriptor_heap                  NOT_YET BOTH;
    EXT_subgroup_uniform_control_flow               YES     BOTH;
    EXT_terminate_invocation                        YES     BOTH;
    EXT_tessellation_point_size                     YES     ES;
    EXT_tessellation_shader                         YES     ES;
    EXT_texture_array                               YES     DESKTOP;
    EXT_texture_buffer                              YES     ES;
    EXT_texture_cube_map_array                      YES     ES;
    EXT_texture_offset_non_const                    YES     BOTH;
    EXT_texture_shadow_lod                          YES     NO_MACRO;
    EXT_uniform_buffer_unsized_array                YES     DESKTOP;
    GOOGLE_cpp_style_line_directive                 YES     BOTH;
    GOOGLE_include_directive                        YES     BOTH;
    INTEL_shader_integer_functions2                 NOT_YET DESKTOP;
    KHR_blend_equation_advanced                     YES     BOTH;
    KHR_compute_shader_derivatives                  YES     DESKTOP;
    KHR_cooperative_matrix                          YES     DESKTOP;
    KHR_memory_scope_semantics                      YES     NO_MACRO;
    KHR_shader_subgroup_arithmetic                  YES     DESKTOP;
    KHR_shader_subgroup_ballot                      YES     DESKTOP;
    KHR_shader_subgroup_basic                       YES     DESKTOP;
    KHR_shader_subgroup_clustered                   YES     DESKTOP;
    KHR_shader_subgroup_quad                        YES     DESKTOP;
    KHR_shader_subgroup_rotate                      YES     NO_MACRO;
    KHR_shader_subgroup_shuffle                     YES     DESKTOP;
    KHR_shader_subgroup_shuffle_relative            YES     DESKTOP;
    KHR_shader_subgroup_vote                        YES     DESKTOP;
    NVX_multiview_per_view_attributes               NOT_YET NO_MACRO;
    NV_cluster_acceleration_structure               YES     NO_MACRO;
    NV_compute_shader_derivatives                   YES     DESKTOP;
    NV_conservative_raster_underestimation          YES     DESKTOP;
    NV_cooperative_matrix                           NOT_YET DESKTOP;
    NV_cooperative_matrix2                          YES     DESKTOP;
    NV_cooperative_matrix_decode_vector             YES     DESKTOP;
    NV_cooperative_vector                           NOT_YET NO_MACRO;
    NV_desktop_lowp_mediump                         NOT_YET DESKTOP;
    NV_displacement_micromap                        YES     NO_MACRO;
    NV_explicit_typecast                            NOT_YET DESKTOP;
    NV_fragment_shader_barycentric                  YES     DESKTOP;
    NV_geometry_shader_passthrough                  NOT_YET DESKTOP;
    NV_gpu_shader5                                  NOT_YET DESKTOP;
    NV_integer_cooperative_matrix                   NOT_YET DESKTOP;
    NV_linear_swept_spheres                         YES     NO_MACRO;
    NV_mesh_shader                                  NOT_YET DESKTOP;
    NV_push_constant_bank                           NOT_YET NO_MACRO;
    NV_ray_tracing                                  YES     DESKTOP;
    NV_ray_tracing_motion_blur                      YES     DESKTOP;
    NV_sample_mask_override_coverage                NOT_YET DESKTOP;
    NV_shader_atomic_fp16_vector                    NOT_YET NO_MACRO;
    NV_shader_atomic_int64                          YES     DESKTOP;
    NV_shader_invocation_reorder                    YES     DESKTOP;
    NV_shader_noperspective_interpolation           YES     ES;
    NV_shader_sm_builtins                           YES     BOTH;
    NV_shader_subgroup_partitioned                  YES     DESKTOP;
    NV_shader_texture_footprint                     NOT_YET DESKTOP;
    NV_shading_rate_image                           YES     DESKTOP;
    NV_stereo_view_rendering                        NOT_YET NO_MACRO;
    NV_viewport_array2                              NOT_YET DESKTOP;
    OES_EGL_image_external                          YES     ES;
    OES_EGL_image_external_essl3                    YES     ES;
    OES_geometry_point_size                         YES     ES;
    OES_geometry_shader                             YES     ES;
    OES_gpu_shader5                                 YES     ES;
    OES_primitive_bounding_box                      YES     ES;
    OES_sample_variables                            YES     ES;
    OES_shader_image_atomic                         YES     ES;
    OES_shader_io_blocks                            YES     ES;
    OES_shader_multisample_interpolation            YES     ES;
    OES_standard_derivatives                        YES     ES;
    OES_tessellation_point_size                     YES     ES;
    OES_tessellation_shader                         YES     ES;
    OES_texture_3D                                  YES     ES;
    OES_texture_buffer                              YES     ES;
    OES_texture_cube_map_array                      YES     ES;
    OES_texture_storage_multisample_2d_array        YES     ES;
    OVR_multiview                                   YES     (330, 300);
    OVR_multiview2                                  YES     (330, 300);
    QCOM_cooperative_matrix_conversion              NOT_YET BOTH;
    QCOM_image_processing                           NOT_YET BOTH;
    QCOM_image_processing2                          NOT_YET BOTH;
    QCOM_image_processing3                          NOT_YET BOTH;
    QCOM_multiple_wait_queues                       NOT_YET BOTH;
    QCOM_tile_shading                               NOT_YET BOTH;
}
