// A convolution, with fetches, offsets and a sampler as a parameter.
float grey(sampler2D image, ivec2 p) { return dot(texelFetch(image, p & textureSize(image, 0) - 1, 0).rgb, vec3(.3, .6, .1)); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    mat3 kernel = mat3(1, 2, 1, 0, 0, 0, -1, -2, -1), seen;
    for (int i = 0; i < 9; i++) seen[i / 3][i % 3] = grey(iChannel0, ivec2(fragCoord) + ivec2(i / 3, i % 3) - 1);
    mat3 x = matrixCompMult(kernel, seen), y = matrixCompMult(transpose(kernel), seen);
    vec2 slope = vec2(dot(x * vec3(1), vec3(1)), dot(vec3(1) * y, vec3(1)));
    fragColor = vec4(.5 + slope, textureOffset(iChannel0, fragCoord / iChannelResolution[0].xy, ivec2(3, -5)).b, 1);
}
