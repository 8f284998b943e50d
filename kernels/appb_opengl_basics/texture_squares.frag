#version 330 core
// texture() is OpenGL's read_imagef(), with coordinates from 0 to 1.

in vec2 place;
uniform sampler2D pattern;  // reads texture unit 0 unless the host names another
out vec4 pixel;

void main() {
    pixel = texture(pattern, place);
}
