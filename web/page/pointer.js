// The second half of a double click would hit whatever the first has moved under the pointer, so it is ignored.

/** Where it selects a word, or repeats on a control that stays in place. */
const EXEMPT = ".prose, .results article, input, textarea, .repeats";

export function ignoreDoubleClicks() {
  /** @type {Element | null} */
  let first = null;
  const guard = (/** @type {MouseEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail < 2) first = target.closest(EXEMPT);
    else if (!first || !target.closest(EXEMPT)) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  for (const name of /** @type {const} */ (["mousedown", "mouseup", "click"])) addEventListener(name, guard, true);
}
