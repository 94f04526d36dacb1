// The one thing that changes from frame to frame between generations.

layout(std140) uniform Clock {
    float later;  // Seconds since the layers were given.
};
