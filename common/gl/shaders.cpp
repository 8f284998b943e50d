// Builds a shader program from files.

#include "ocia_gl.h"

static GLuint compile_shader(GLenum stage, const char* file) {
    // The text begins with a #line directive, and GLSL allows nothing before its #version.
    std::string source = read_kernel_source(file);
    source.erase(0, source.find('\n') + 1);
    const char* text = source.c_str();

    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);

    GLint compiled = GL_FALSE, log_size = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return shader;
    glGetShaderiv(shader, GL_INFO_LOG_LENGTH, &log_size);
    std::string log(log_size, '\0');
    glGetShaderInfoLog(shader, log_size, nullptr, log.data());
    fail("%s/%s does not compile:\n%s", kernel_folder().c_str(), file, log.c_str());
}

GLuint build_shaders(const char* vertex_file, const char* fragment_file) {
    const GLuint program = glCreateProgram();
    for (const GLuint shader : {compile_shader(GL_VERTEX_SHADER, vertex_file),
                                compile_shader(GL_FRAGMENT_SHADER, fragment_file)}) {
        glAttachShader(program, shader);
        glDeleteShader(shader);  // it lasts as long as the program
    }
    glLinkProgram(program);

    GLint linked = GL_FALSE, log_size = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    glGetProgramiv(program, GL_INFO_LOG_LENGTH, &log_size);
    std::string log(log_size, '\0');
    glGetProgramInfoLog(program, log_size, nullptr, log.data());
    fail("%s and %s do not link:\n%s", vertex_file, fragment_file, log.c_str());
}
