// Physically based shading of a textured surface, with soft shadows.
struct Material_0 {
    vec3 albedo;
    float roughness;
    float metallic;
};

struct Light_0 {
    vec3 position;
    vec3 radiance;
    float range;
};

const float PI_0 = 3.14159265;
const int LIGHTS_0 = 4;

float distribution_0(float n_dot_h, float roughness) {
    float a2 = pow(roughness, 4.0);
    float d = n_dot_h * n_dot_h * (a2 - 1.0) + 1.0;
    return a2 / max(PI_0 * d * d, 1e-5);
}

float visibility_0(float n_dot_v, float n_dot_l, float roughness) {
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    vec2 g = vec2(n_dot_v, n_dot_l);
    g /= g * (1.0 - k) + k;
    return g.x * g.y;
}

vec3 fresnel_0(float cosine, vec3 f0) {
    return f0 + (1.0 - f0) * pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0);
}

Light_0 light_0(int index) {
    float angle = frame.time + float(index) * (2.0 * PI_0 / float(LIGHTS_0));
    vec3 tint = 0.5 + 0.5 * cos(angle + vec3(0.0, 2.1, 4.2));
    return Light_0(vec3(cos(angle), 1.5, sin(angle)) * 3.0, tint * 20.0, 12.0);
}

float shadow_0(vec3 position) {
    vec4 clip = frame.view * vec4(position, 1.0);
    vec3 at = clip.xyz / clip.w * 0.5 + 0.5;
    if (at.z > 1.0 || any(lessThan(at.xy, vec2(0.0)))) {
        return 1.0;
    }
    float lit = 0.0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            vec2 offset = vec2(x, y) * frame.resolution.zw;
            float depth = textureLod(sampler2D(second_image, linear_filter), at.xy + offset, 0.0).r;
            lit += at.z - 0.002 > depth ? 0.0 : 1.0;
        }
    }
    return lit / 9.0;
}

vec3 reflected_0(Material_0 material, vec3 n, vec3 v, vec3 l) {
    vec3 h = normalize(v + l);
    float n_dot_v = max(dot(n, v), 0.0), n_dot_l = max(dot(n, l), 0.0);
    vec3 f = fresnel_0(dot(h, v), mix(vec3(0.04), material.albedo, material.metallic));
    float d = distribution_0(max(dot(n, h), 0.0), material.roughness);
    vec3 specular = d * visibility_0(n_dot_v, n_dot_l, material.roughness) * f / (4.0 * n_dot_v * n_dot_l + 1e-4);
    vec3 diffuse = (1.0 - f) * (1.0 - material.metallic) * material.albedo / PI_0;
    return (diffuse + specular) * n_dot_l;
}

vec4 shade_0(vec2 at) {
    vec4 texel = texture(sampler2D(first_image, linear_filter), at);
    Material_0 material;
    material.albedo = pow(texel.rgb, vec3(2.2));
    material.roughness = mix(0.1, 0.9, texel.a);
    material.metallic = step(0.5, fract(at.x * 4.0));
    vec3 position = vec3(at.x, 0.1 * texel.g, at.y) * 4.0 - 2.0;
    vec3 n = normalize(cross(dFdx(position), dFdy(position)));
    vec3 v = normalize(frame.eye - position);
    vec3 total = 0.03 * material.albedo;
    for (int i = 0; i < LIGHTS_0; i++) {
        Light_0 light = light_0(i);
        vec3 to_light = light.position - position;
        float range = length(to_light);
        if (range > light.range) continue;
        total += reflected_0(material, n, v, to_light / range) * light.radiance / (range * range) * shadow_0(position);
    }
    return vec4(pow(total / (total + 1.0), vec3(1.0 / 2.2)), 1.0);
}
