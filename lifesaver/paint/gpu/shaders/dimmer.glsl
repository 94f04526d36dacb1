// Black, laid over the whole picture.

#include "ink.glsl"

out vec4 color;

void main() {
    color = ink;
}
