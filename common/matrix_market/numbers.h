// Converts between numbers and text, in the same way under every locale.
#pragma once

#include <stdint.h>

#include <string>
#include <string_view>

// Digits, with or without a plus sign. A number too large for 64 bits gives UINT64_MAX.
bool parse_whole_number(std::string_view word, uint64_t* number);

// Returns nullptr, or what is wrong with the word, such as "is not a number".
const char* parse_real(std::string_view word, double* value);

// Appends text that parse_real() turns back into the same value.
void append_real(double value, std::string* text);
