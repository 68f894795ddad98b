// Macros with the names that a wrapper would use.
#define main foo
#define color 3.
#define outColor 4
#define vec4 vec3
#define fragColor O
#undef vec4
#define gl vec2
#define x y
#define R iResolution
void mainImage(out vec4 fragColor, gl u){ O = vec4(u/R.xy, u.x/color/48., 0); }
