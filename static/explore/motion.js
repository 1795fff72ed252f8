const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const mayAnimate = () => !stillness.matches;
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** How much is left, from 1 down to 0, of a change that began at some time. */
export const remainder = (began, duration, now) => (mayAnimate() ? clamp(1 - (now - began) / duration, 0, 1) ** 3 : 0);
