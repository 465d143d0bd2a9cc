// The two side panels fold away, so that the text has room in a narrow window.

import { button, fill, find } from "./dom.js";
import { currentRoute } from "./route.js";

const NARROW = matchMedia("(max-width: 1200px)");
/** What the user has asked for. @type {{ files?: boolean, details?: boolean }} */
const chosen = {};

export function showPanels() {
  const isOpen = {
    files: chosen.files ?? !(NARROW.matches && currentRoute().path),
    details: chosen.details ?? true,
  };
  const toggle = (/** @type {"files" | "details"} */ name) => {
    document.body.classList.toggle(`without-${name}`, !isOpen[name]);
    const label = name === "files" ? "Files" : "Details";
    const element = button(label, () => setPanel(name, !isOpen[name]), { className: "quiet repeats" });
    return Object.assign(element, { ariaExpanded: String(isOpen[name]) });
  };
  fill(find("#panels"), toggle("files"), toggle("details"));
}

/** With no choice, the window's width decides. @param {"files" | "details"} name @param {boolean | undefined} isOpen */
export function setPanel(name, isOpen) {
  chosen[name] = isOpen;
  showPanels();
}

NARROW.addEventListener("change", showPanels);
