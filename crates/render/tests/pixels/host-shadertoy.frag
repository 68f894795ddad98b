// expect: 0 255 0 255
// Shadertoy's whole interface, at the first frame. The alpha that it writes is ignored.

void mainImage(out vec4 colour, in vec2 at) {
    bool sizes = iResolution == vec3(16, 16, 1) && at == gl_FragCoord.xy && dFdy(at.y) == 1.0;
    bool clocks = iTime == 0.0 && iGlobalTime == 0.0 && iChannelTime[3] == 0.0 && iFrame == 0 && iDate.x >= 2000.0;
    bool rates = abs(iTimeDelta * iFrameRate - 1.0) < 0.001 && iSampleRate == 44100.0 && HW_PERFORMANCE == 1;
    float alphas = texture2D(iChannel0, at).a * texture(iChannel1, at.xyx).a;
    bool channels = alphas == 1.0 && texture(iChannel2, at.xyx / 32.0) != texture(iChannel3, at)
        && ivec2(iChannelResolution[0]) == textureSize(iChannel0, 0)
        && ivec3(iChannelResolution[2]) == textureSize(iChannel2, 0);
    colour = vec4(!sizes || !clocks, iMouse == vec4(0), !rates || !channels, 0);
}
