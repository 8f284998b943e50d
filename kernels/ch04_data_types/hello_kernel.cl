// A char16 is sixteen chars that are stored with one assignment.
kernel void hello_kernel(global char16* message) {
    *message =
        (char16)('H', 'e', 'l', 'l', 'o', ' ', 'k', 'e', 'r', 'n', 'e', 'l', '!', '!', '!', '\0');
}
