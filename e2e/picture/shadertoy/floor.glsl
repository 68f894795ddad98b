// A texture in perspective, which takes every mip level.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (fragCoord - vec2(.5, 1.1) * iResolution.xy) / iResolution.y;
    vec2 uv = vec2(p.x, 1) / -p.y * .3;
    fragColor = p.x < 0. ? textureGrad(iChannel0, uv, vec2(.02, 0), vec2(0, .02)) : textureLod(iChannel0, uv, 3. + 3. * p.y);
}
