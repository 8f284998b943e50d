// Encodes a PNG in memory, so that the file can be replaced in one step.

#include <png.h>

#include "ocia_files.h"
#include "ocia_png.h"

struct Output {
    const char* path;
    std::vector<png_byte> bytes;
};

// libpng requires that this does not return. Ending the program here spares a setjmp.
[[noreturn]] static void on_error(png_structp png, const char* message) {
    fail("%s: cannot encode: %s", static_cast<Output*>(png_get_error_ptr(png))->path, message);
}

static void on_write(png_structp png, png_bytep bytes, size_t count) {
    Output* output = static_cast<Output*>(png_get_io_ptr(png));
    output->bytes.insert(output->bytes.end(), bytes, bytes + count);
}

static void on_flush(png_structp) {}

static void write_header(png_structp png, png_infop info, const Picture& picture) {
    const PngFormat& format = picture.format;
    const int type = (format.colour ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_GRAY) |
                     (format.alpha ? PNG_COLOR_MASK_ALPHA : 0);
    png_set_IHDR(png, info, png_uint_32(picture.width), png_uint_32(picture.height), format.bits,
                 type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (const PngChunk& chunk : format.colour_space) {
        const png_const_bytep name = reinterpret_cast<png_const_bytep>(chunk.name.c_str());
        png_write_chunk(png, name, chunk.data.data(), chunk.data.size());
    }
}

static void append_value(cl_ushort value, int bits, std::vector<png_byte>* row) {
    if (bits == 16) {
        row->push_back(png_byte(value >> 8));
        row->push_back(png_byte(value & 0xFF));
    } else {
        row->push_back(png_byte((value + 128) / 257));  // the nearest 8-bit value
    }
}

static void write_pixels(png_structp png, const Picture& picture) {
    const PngFormat& format = picture.format;
    const int colours = format.colour ? 3 : 1;
    std::vector<png_byte> row;
    for (size_t y = 0; y < picture.height; y++) {
        row.clear();
        for (size_t x = 0; x < picture.width; x++) {
            const cl_ushort* pixel = &picture.rgba[4 * (y * picture.width + x)];
            for (int c = 0; c < colours; c++) append_value(pixel[c], format.bits, &row);
            if (format.alpha) append_value(pixel[3], format.bits, &row);
        }
        png_write_row(png, row.data());
    }
}

void write_png(const std::string& path, const Picture& picture) {
    Output output = {path.c_str(), {}};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &output, on_error, nullptr);
    png_infop info = png_create_info_struct(png);
    if (!info) fail("libpng could not start");
    png_set_write_fn(png, &output, on_write, on_flush);

    write_header(png, info, picture);
    write_pixels(png, picture);
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);

    write_file(path, output.bytes.data(), output.bytes.size());
}
