// What the passes of a slanted layer are told. relief.py packs it, in this order.

layout(std140) uniform View {
    vec4 first_view[4], view_drift[4];  // See View in paint/depth/view.py.
    vec4 colors[PALETTE_STOPS];  // Of the palette, in linear light, from its lightest end.
    float pitch, solid_corner, aperture, bevel;
    float solid_method, solid_reach, is_frame, is_bead;
    vec2 tower_corner;
    float tower_side, tower_generation, tower_phase, tower_speed, tower_height, tower_light;
};

vec4 view_row(int row) {
    return first_view[row] + later * view_drift[row];
}

vec3 linear(vec3 color) {
    return pow(max(color, 0.0) / 255.0, vec3(2.2));
}

vec4 projected(vec3 point) {
    vec4 eye = view_row(0), ahead = view_row(3);
    vec3 from_eye = point - eye.xyz;
    float depth = dot(from_eye, ahead.xyz);
    vec2 pixel = (area.xy + 0.5 * area.zw) * depth;
    pixel += ahead.w * vec2(dot(from_eye, view_row(1).xyz), -dot(from_eye, view_row(2).xyz));
    return vec4((2.0 * pixel / screen - depth) * vec2(1, -1), 0.9999 * depth - 0.15 * eye.w, depth);
}

// The color of the distance. On a dark background, that itself is added only after the tone curve.
vec3 haze() {
    return is_light > 0.0 ? linear(background) : (0.0015 * colors[PALETTE_STOPS - 2].rgb + vec3(0.0001, 0.0002, 0.0007)) * view_row(2).w;
}

// A point's light, as it reaches the lens, and how far it is out of focus there, from -1 in front to 1 behind.
vec4 seen(vec3 light, vec3 point) {
    vec4 eye = view_row(0);
    float depth = dot(point - eye.xyz, view_row(3).xyz);
    float clear = 1.0 - smoothstep(0.95, FARTHEST, depth / eye.w);
    float blur = 2.0 * (1.0 - view_row(1).w / depth);
    return vec4(mix(haze(), light, clear * mix(clear, 1.0, 0.35)), clamp(sign(blur) * max(abs(blur) - 0.14, 0.0), -1.0, 1.0));
}
