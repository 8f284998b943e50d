#version 330 core
// Tips the north pole towards the viewer. The kernel has done the turning.

layout(location = 0) in vec4 position;
uniform float tilt;

void main() {
    gl_Position = vec4(position.x, position.y * cos(tilt) - position.z * sin(tilt), 0.0, 1.0);
}
