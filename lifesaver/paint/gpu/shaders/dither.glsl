// From 0 to 1, without a visible pattern: the R2 sequence.

float dither() {
    return mix(0.005, 0.995, fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))));
}
