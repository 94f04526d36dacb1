// What the two shaders of an overlay are told.

layout(std140) uniform Layer {
    vec4 box, ink;
    vec2 screen;
    float fading;
};
