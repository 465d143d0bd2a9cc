// Shows the view that the address names, and hands it the keys.

import { messageOf } from "./api.js";
import { compare } from "./compare.js";
import { conditions } from "./conditions.js";
import { discourse } from "./discourse.js";
import { button, fill, find, h, placeholder } from "./dom.js";
import { explore } from "./explore.js";
import { fileKeys, showFiles } from "./files.js";
import { listing, loadFiles, watchFolder } from "./folder.js";
import { listenToKeys } from "./keys.js";
import { showPanels } from "./panels.js";
import { ignoreDoubleClicks } from "./pointer.js";
import { address, currentRoute } from "./route.js";
import { clearWarning, during, say, work } from "./status.js";

/** @type {Record<string, (route: Route) => Promise<View>>} */
const VIEWS = { discourse, compare, conditions, explore };

/** @type {View | undefined} */
let view;
/** The place last visited in each view. @type {Record<string, Route>} */
const places = {};

/** @param {unknown} error @returns {View} */
function failure(error) {
  work.dispatchEvent(new Event("upset"));
  const element = placeholder("This cannot be opened", messageOf(error));
  element.append(h("p", "", "If the file is at fault, mend that place in a text editor."), button("Try again", show));
  return { element };
}

function show() {
  const [route, hash] = [currentRoute(), location.hash];
  const name = route.view && Object.hasOwn(VIEWS, route.view) ? route.view : "discourse";
  places[name] = route;
  const tab = (/** @type {string} */ own) =>
    h("a", { href: address({ ...places[own], view: own }), ariaCurrent: own === name ? "page" : null }, own);
  fill(find("#views"), Object.keys(VIEWS).map(tab));
  view = undefined;
  clearWarning();
  say("");
  showPanels();
  const open = async () => {
    if (!listing) await loadFiles();
    showFiles();
    document.title = `${route.path ?? listing.folder} · treeform`;
    return VIEWS[name]({ ...route, view: name });
  };
  during("", async () => {
    const opened = await open().catch(failure);
    if (location.hash !== hash) return;
    view = opened;
    fill(find("main"), view.element);
    /** @type {HTMLElement | null} */ (view.element.querySelector("[autofocus]"))?.focus();
    view.element.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
  });
}

listenToKeys(() => ({ ...fileKeys, ...view?.keys?.() }));
ignoreDoubleClicks();
addEventListener("hashchange", show);
show();
watchFolder();
