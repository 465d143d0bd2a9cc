// The view and the file are in the address, so that reloading and going back work.

/** @returns {Route} */
export const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Route} route */
export const address = (route) => `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;

/** The view is told at once, so that the next key cannot reach the old one. @param {Route} route */
export function go(route) {
  history.pushState(null, "", address(route));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
