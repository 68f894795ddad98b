/** A Vulkan fragment shader whose `main` has this body. The body starts on line 4, less the declarations' lines. */
export function vulkan(body: string, declarations = ""): string {
  const head = ["#version 450", declarations, "layout(location = 0) out vec4 colour;"].filter(Boolean).join("\n");
  return `${head}\nvoid main() {\n${body}\n}\n`;
}

export const RED = vulkan("colour = vec4(1.0, 0.0, 0.0, 1.0);");

/** It has a call, a branch and a uniform. */
export const BRANCHING = `#version 450
layout(binding = 0) uniform Light { vec3 tint; float gain; };
layout(location = 0) out vec4 colour;
float halve(float x) {
    return x * 0.5;
}
void main() {
    float level = sin(gain) + halve(gain);
    if (level > 1.0)
        level = 0.25;
    colour = vec4(tint * level, 1.0);
}
`;
