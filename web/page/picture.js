// A drawing from the server.

import { h } from "./dom.js";

/** The library has escaped the text in its SVG. @param {Drawing} drawing @param {string} [caption] */
export function picture(drawing, caption) {
  const content =
    "svg" in drawing
      ? new DOMParser().parseFromString(drawing.svg, "image/svg+xml").documentElement
      : h("p", "muted", drawing.error);
  return h("figure", "", caption && h("figcaption", "", caption), h("div", "picture", content));
}
