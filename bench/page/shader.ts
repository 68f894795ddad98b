const HEADERS = {
  vulkan: `#version 450
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int seed;
layout(location = 0) out vec4 colour;`,
  webgl: `#version 300 es
#define uv (gl_FragCoord.xy / 200.0)
precision highp float; uniform int seed;
out vec4 colour;`,
};

/**
 * A shader of about so many lines, each of which gives some ten rows of listing. It ends in `seed))); }`, where
 * every `~` that is typed before `seed` makes one more instruction.
 */
export function shader(lines: number, dialect: keyof typeof HEADERS = "vulkan"): string {
  const layer = (at: number) => `vec2 layer${at}(vec2 p) {
    float wave = sin(p.x * ${at + 1}.5 + p.y) * cos(p.y - 0.25);
    vec2 q = p.yx * wave + vec2(0.3, wave) * length(p);
    if (dot(q, p) > wave * wave)
        q = mix(q, p, clamp(wave * q.x, 0.0, 1.0)) - fract(q.yx);
    q += smoothstep(p.x, p.y + 2.0, wave) * abs(p - q);
    wave = max(wave, distance(p, q)) / (1.0 + q.x * q.x);
    return fract(q * wave + p);
}`;
  const each = Array.from({ length: Math.round(lines / 10) }, (_, at) => at);
  return `${HEADERS[dialect]}
${each.map(layer).join("\n")}
void main() {
    vec2 p = uv;
${each.map((at) => `    p = layer${at}(p);`).join("\n")}
    colour = vec4(p, 0.5, abs(float(seed))); }`;
}
