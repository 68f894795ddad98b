// For shaders that check themselves. They are green, or else their red is the line of the first check that failed.

layout(location = 0) out vec4 color;
// Each is 1, which neither the compiler nor the driver can know.
layout(binding = 0) uniform Unknown { float f1; int i1; uint u1; };

int failed = 0;
#define CHECK(condition) if (!(condition) && failed == 0) failed = __LINE__
#define NEAR(a, b) CHECK(distance(a, b) < 0.002)
#define SAME_TEXEL(a, b) CHECK(distance(vec4(a), vec4(b)) < 0.012)

void checks();

void main() {
    checks();
    color = vec4(failed, failed == 0 ? 255 : 0, 0, 255) / 255.0;
}
