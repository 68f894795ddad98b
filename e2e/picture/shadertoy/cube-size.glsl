// A channel that is measured before it turns out to be a cube.
void mainImage(out vec4 o, vec2 u){ float n=float(textureSize(iChannel1,0).x); o=textureLod(iChannel1,vec3(u/16.-2.,1),0.)*n/128.; }
