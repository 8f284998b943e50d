#version 330 core
// Runs once for each pixel of a triangle. Its input is a blend of the three corners' outputs.

in vec3 colour;
out vec4 pixel;

void main() {
    pixel = vec4(colour + 0.25, 1.0);
}
