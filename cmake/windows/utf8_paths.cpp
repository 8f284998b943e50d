// Before GCC 12.3, MinGW's std::filesystem::path gives out UTF-8 but reads a string with mbrtowc(),
// which takes each byte for a letter. Utf8.cmake has the linker send those calls here.

#include <stddef.h>

// Reads one UTF-16 unit from valid UTF-8, and returns the number of bytes that it used.
size_t read_unit(wchar_t* unit, const char* text, size_t size) __asm__("__wrap_mbrtowc");

size_t read_unit(wchar_t* unit, const char* text, size_t size) {
    const size_t INCOMPLETE = size_t(-2);
    if (size == 0) return INCOMPLETE;
    const unsigned lead = static_cast<unsigned char>(text[0]);
    const size_t needed = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : 3;
    if (size < needed) return INCOMPLETE;
    const unsigned second = needed > 1 ? text[1] & 0x3F : 0;
    const unsigned third = needed > 2 ? text[2] & 0x3F : 0;

    unsigned code = lead;
    size_t used = needed;
    if (lead >= 0xF0) {  // four bytes make a surrogate pair, and each half uses two of them
        code = 0xD800 + ((lead & 0x07) << 8 | second << 2 | third >> 4) - 0x40;
        used = 2;
    } else if (lead >= 0xE0) {
        code = (lead & 0x0F) << 12 | second << 6 | third;
    } else if (lead >= 0xC0) {
        code = (lead & 0x1F) << 6 | second;
    } else if (lead >= 0x80) {  // the second half
        code = 0xDC00 | (lead & 0x0F) << 6 | second;
    }
    if (unit) *unit = wchar_t(code);
    return code == 0 ? 0 : used;
}
