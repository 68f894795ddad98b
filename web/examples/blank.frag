void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    colour = vec4(uv, 0.6, 1.0);
}
