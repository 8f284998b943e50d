// The theme adds its copy button once the whole of a block is in view, which a long file never is.
// These stand in for it; the theme still does the copying.
"use strict";

document.querySelectorAll("pre > code").forEach((code, number) => {
    code.id = `code-${number}`;
    const button = document.createElement("button");
    button.className = "copy md-clipboard md-icon";
    button.title = "Copy to clipboard";
    button.dataset.clipboardTarget = `#${code.id}`;
    code.before(button);
});
