// A box is [x, y, width, height], in fractions of the canvas. Whatever is done to one, it stays inside.

const SMALLEST_SIDE = 0.02;
const SIDESTEP = 0.03;
const PLACES_TRIED = 40;

const within = (value, least, most) => Math.min(Math.max(value, least), most);
const rounded = (value) => Math.round(1000 * value) / 1000;

export function fitted([x, y, ...sides]) {
  const [width, height] = sides.map((side) => rounded(within(side, SMALLEST_SIDE, 1)));
  return [rounded(within(x, 0, 1 - width)), rounded(within(y, 0, 1 - height)), width, height];
}

export const middleOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];
export const centredOn = ([, , width, height], [x, y]) => fitted([x - width / 2, y - height / 2, width, height]);
export const moved = ([x, y, width, height], [across, down]) => fitted([x + across, y + down, width, height]);

/** Moves one corner, given as [0, 0] for the upper left up to [1, 1], and leaves the opposite one where it is. */
export function stretched(box, corner, shift) {
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const ends = [box[axis], box[axis] + box[axis + 2]];
    const reach = corner[axis] ? [ends[0] + SMALLEST_SIDE, 1] : [0, ends[1] - SMALLEST_SIDE];
    ends[corner[axis]] = within(ends[corner[axis]] + shift[axis], ...reach);
    return [ends[0], ends[1] - ends[0]];
  });
  return fitted([x, y, width, height]);
}

/** The box, or one like it further along, so that it does not lie exactly on another. */
export function clearOf(others, box) {
  const coincides = (other) => other.every((value, side) => Math.abs(value - box[side]) < 2 * SIDESTEP);
  for (let tries = 0; tries < PLACES_TRIED && others.some(coincides); tries++) {
    const [x, y, width, height] = box;
    const [right, below] = [x + width + SIDESTEP, y + height + SIDESTEP];
    box = fitted(right + width <= 1 ? [right, y, width, height] : [0, below + height <= 1 ? below : 0, width, height]);
  }
  return box;
}
