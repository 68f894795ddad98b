//! What to write in place of a word from HLSL, from older GLSL, or from the other API.

use crate::report::Report;

/// The words, and their replacement.
const REPLACEMENTS: [(&str, &str); 21] = [
    ("float2 half2", "'vec2'"),
    ("float3 half3", "'vec3'"),
    ("float4 half4", "'vec4'"),
    ("float2x2", "'mat2'"),
    ("float3x3", "'mat3'"),
    ("float4x4", "'mat4'"),
    ("lerp", "'mix'"),
    ("frac", "'fract'"),
    ("fmod", "'mod', whose result has the sign of the divisor"),
    ("atan2", "'atan(y, x)'"),
    ("rsqrt", "'inversesqrt'"),
    ("saturate", "'clamp(x, 0.0, 1.0)'"),
    ("mul", "'*'"),
    ("ddx ddy", "'dFdx' or 'dFdy'"),
    ("tex2D texture1D texture2D texture3D textureCube texture2DRect shadow2D", "'texture'"),
    ("texture2DLod texture2DLodEXT texture3DLod textureCubeLod textureCubeLodEXT", "'textureLod'"),
    ("texture2DProj", "'textureProj'"),
    ("attribute varying", "'in' or 'out'"),
    ("gl_FragColor gl_FragData", "an output of your own, such as 'out vec4 color;'"),
    ("gl_VertexID gl_InstanceID", "'gl_VertexIndex' or 'gl_InstanceIndex' in Vulkan"),
    ("gl_VertexIndex gl_InstanceIndex", "'gl_VertexID' or 'gl_InstanceID' in OpenGL"),
];

impl Report {
    /// Gives whether there is advice for the word.
    pub(crate) fn advise(&mut self, word: &str) -> bool {
        let row = REPLACEMENTS.iter().find(|row| row.0.split(' ').any(|known| known == word));
        row.map(|row| self.note(format!("in its place, use {}", row.1))).is_some()
    }
}
