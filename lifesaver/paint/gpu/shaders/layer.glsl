// What every pass of one layer of cells is told. `layer_block` in cells.py packs it, in this order.

#include "clock.glsl"

layout(std140) uniform Layer {
    float now, stepped, beat, turning, ease, trail, paleness, dimming, ember_size, highlight, front, body;  // Shading
    vec4 first_place, drift, area;
    vec3 background;  // Colors run from 0 to 255.
    float is_light;
    vec2 screen;
    float first_opacity, fading;
    float method, first_reach, corner, first_wall, hollow, cell_area, fill, sets;
    float glow_gain, is_transparent, planes;
    vec4 glow_weights[4];
};

float opacity() {
    return clamp(first_opacity + fading * later, 0.0, 1.0);
}
