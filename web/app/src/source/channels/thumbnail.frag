// The thumbnail of CHANNEL, whose binding chooses among these.
vec4 look(sampler2D flatTexture, vec2 at) { return texture(flatTexture, at); }
vec4 look(samplerCube cube, vec2 at) { return texture(cube, vec3(at * 4.0 - 2.0, 1.0)); }
vec4 look(sampler3D volume, vec2 at) { return texture(volume, vec3(at, 0.5)); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = look(CHANNEL, fragCoord / iResolution.xy);
}
