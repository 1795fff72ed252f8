const stillness = matchMedia("(prefers-reduced-motion: reduce)");
// Asking the browser for each work in each frame would be slow.
let isStill = stillness.matches;
stillness.addEventListener("change", () => (isStill = stillness.matches));

export const mayAnimate = () => !isStill;
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** How much is left, from 1 down to 0, of a change that takes so long. */
export const remainder = (elapsed, duration) => (isStill || elapsed >= duration ? 0 : (1 - elapsed / duration) ** 3);
