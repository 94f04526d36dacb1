// A cell's light at this moment, from its record. paint/shading.py says the same.

uniform usampler2DArray records;

struct Lit {
    vec3 color;
    float size;
    bool is_hollow;
    float flame;  // From 0 for an ember to 1 for a cell that is fully alive.
    float youth;
};

vec4 unpacked(uint texel) {
    return vec4(uvec4(texel >> 16, texel >> 8, texel, texel >> SIZE_SHIFT) & uvec4(255, 255, 255, FULL_SIZE));
}

float unit(float value) {
    return clamp(value, 0.0, 1.0);
}

Lit lit_cell(ivec2 cell) {
    uint timing = texelFetch(records, ivec3(cell, 0), 0).r;
    if (planes == 1.0)
        return Lit(unpacked(timing).rgb, unpacked(timing).a / FULL_SIZE, false, 1.0, 0.0);
    uint texel = texelFetch(records, ivec3(cell, 1), 0).r;
    float time = now + 1000.0 * later;
    vec4 before = unpacked(texelFetch(records, ivec3(cell, planes - 1.0), 0).r);
    vec4 full = mix(before, unpacked(texel), unit((time - stepped + 1.0) / turning));

    bool alive = timing >> STATE_SHIFT != 0u;
    float elapsed = time + 1.0 - float(timing & uint(SINCE));
    float dark = alive ? 1.0 - unit(elapsed / ease) : unit(elapsed / ease);
    float flame = 1.0 - dark * dark;
    float ember = alive ? 0.5 : 1.0 - unit((elapsed - ease) / trail);
    float generations = float(timing >> AGE_SHIFT & 255u) + (alive ? unit((time - stepped) / beat) : 0.0);
    float youth = max(1.0 - generations / PALE_GENERATIONS, 0.0);
    float newness = max(1.0 - generations / FRONT_GENERATIONS, 0.0);
    float exposure = mix(body, front, newness * newness * flame);
    float settled = unit((generations - 3.0) / (OLDEST - 3.0));
    float ember_light = EMBER_BRIGHTNESS * ember * (0.35 + 0.65 * ember);
    float brightness = mix(ember_light, 1.0, flame) * (1.0 - dimming * settled) * exposure;

    vec3 color = full.rgb - full.rgb * (255.0 - full.rgb) * unit(0.5 * (1.0 - flame) + DEEPENING * (1.0 - exposure)) / 255.0;
    color = mix(color, vec3(highlight), paleness * youth * youth * flame * exposure);
    float size = mix(ember_size * ember * (2.0 - ember), 1.0, flame) * full.a / FULL_SIZE;
    return Lit(mix(background, color, brightness), size, alive && texel >> HOLLOW_SHIFT != 0u, flame, youth);
}
