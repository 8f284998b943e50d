// The two sources of an OpenGL context. Each fills in the canvas's context and display.
#pragma once

#include "ocia_gl.h"

void open_headless_context(Canvas* canvas);
void close_headless_context(Canvas* canvas);

void open_window(Canvas* canvas, const char* title);
// Shows what was drawn and handles the user's input. Returns false if the window is to close.
bool show_in_window(Canvas* canvas);
// Directs drawing to the window, at the size that it has now.
void draw_to_window(const Canvas& canvas);
void close_window(Canvas* canvas);
