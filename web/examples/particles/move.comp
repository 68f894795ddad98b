#version 450
// One invocation for each particle. They start as noise, and each frame starts from what the last one left: see Inputs.
layout(local_size_x = 64) in;

struct Particle {
    vec2 place;
    float age;
};

layout(binding = 0) buffer Swarm { Particle particles[]; };
layout(binding = 1, r32ui) uniform uimage2D trails;
layout(push_constant) uniform Clock { float time; };

// The curl of a few waves, so that the particles swirl without bunching up.
vec2 wind(vec2 place) {
    vec2 sum = vec2(0.0);
    vec2 wave = vec2(7.0, 2.0);
    for (int octave = 1; octave <= 4; octave++) {
        sum += vec2(wave.y, -wave.x) / dot(wave, wave) * cos(dot(place, wave) + 0.3 * time * float(octave));
        wave = mat2(0.4, 1.3, -1.3, 0.4) * wave;
    }
    return sum;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= particles.length()) return;

    Particle own = particles[index];
    own.place = fract(own.place + 0.012 * wind(own.place));
    own.age += 0.004;
    if (own.age > 1.0) {
        own = Particle(fract(own.place * 97.0 + time), 0.0);
    }
    particles[index] = own;

    // Several particles may be on one texel, so a plain store would be a race.
    vec2 size = vec2(imageSize(trails));
    float glow = sin(3.1415 * own.age) * size.x * size.y / 400.0;
    imageAtomicAdd(trails, min(ivec2(own.place * size), ivec2(size) - 1), uint(glow));
}
