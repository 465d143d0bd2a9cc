// Shows the view that the address names, and hands it the keys.

import { clearWarning, messageOf, showStatus } from "./api.js";
import { compare } from "./compare.js";
import { conditions } from "./conditions.js";
import { discourse } from "./discourse.js";
import { fill, find, h, placeholder } from "./dom.js";
import { explore } from "./explore.js";
import { fileKeys, listing, loadFiles, showFiles } from "./files.js";
import { listenToKeys } from "./keys.js";
import { address, currentRoute } from "./route.js";

/** @type {Record<string, (route: Route) => Promise<View>>} */
const VIEWS = { discourse, compare, conditions, explore };

/** @type {View | undefined} */
let view;
/** The place last visited in each view. @type {Record<string, Route>} */
const places = {};

async function show() {
  const [route, hash] = [currentRoute(), location.hash];
  const name = route.view && Object.hasOwn(VIEWS, route.view) ? route.view : "discourse";
  places[name] = route;
  const tab = (/** @type {string} */ own) =>
    h("a", { href: address({ ...places[own], view: own }), ariaCurrent: own === name ? "page" : null }, own);
  fill(find("#views"), Object.keys(VIEWS).map(tab));
  view = undefined;
  clearWarning();
  showStatus("");
  const open = async () => {
    if (listing) showFiles();
    else await loadFiles();
    document.title = `${route.path ?? listing.folder} · treeform`;
    return VIEWS[name]({ ...route, view: name });
  };
  const opened = await open().catch((error) => ({ element: placeholder("This cannot be opened", messageOf(error)) }));
  if (location.hash !== hash) return;
  view = opened;
  fill(find("main"), view.element);
  /** @type {HTMLElement | null} */ (view.element.querySelector("[autofocus]"))?.focus();
  view.element.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
}

listenToKeys(() => ({ ...fileKeys, ...view?.keys?.() }));
addEventListener("hashchange", show);
show();
