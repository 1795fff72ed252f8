// A shape is { box: [x, y, width, height], outline: [[x, y], ...], is_whole }, in fractions of the picture.

export const WHOLE = { box: [0, 0, 1, 1], outline: [], is_whole: true };

export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);

export function boxAround(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { box: [x, y, Math.max(...xs) - x, Math.max(...ys) - y], outline: [], is_whole: false };
}

export const polygon = (outline) => ({ ...boxAround(outline), outline });

export function corners({ box: [x, y, width, height], outline }) {
  return outline.length ? outline : [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
}

export const centre = ({ box: [x, y, width, height] }) => [x + width / 2, y + height / 2];

export const extent = ({ box }) => box[2] * box[3];

export function contains(shape, [x, y]) {
  const ring = corners(shape);
  const crossed = ring.filter(([x1, y1], index) => {
    const [x2, y2] = ring.at(index - 1);
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  });
  return crossed.length % 2 === 1;
}

function fitted(shape, box) {
  const place = (value, axis) => box[axis] + ((value - shape.box[axis]) * box[axis + 2]) / shape.box[axis + 2];
  return { ...shape, box, outline: shape.outline.map((point) => point.map(place)) };
}

export function moved(shape, [across, down]) {
  const [x, y, width, height] = shape.box;
  return fitted(shape, [clamp(x + across, 0, 1 - width), clamp(y + down, 0, 1 - height), width, height]);
}

export function resized(shape, [across, down]) {
  const [x, y, width, height] = shape.box;
  const side = (length, change, room) => (length + change > 0.001 ? Math.min(length + change, room) : length);
  return fitted(shape, [x, y, side(width, across, 1 - x), side(height, down, 1 - y)]);
}

// The points by which a shape can be dragged, each with the shape that dragging it somewhere gives.
export function handles(shape) {
  if (shape.is_whole) return [];
  const middle = centre(shape);
  const mover = { at: middle, drag: ([x, y]) => moved(shape, [x - middle[0], y - middle[1]]) };
  const isSimple = shape.outline.length > 0 && shape.outline.length <= 24;
  const ring = corners(isSimple ? shape : { ...shape, outline: [] });
  const reshaped = (index, point) =>
    isSimple ? polygon(ring.with(index, point)) : fitted(shape, boxAround([point, ring.at(index - 2)]).box);
  return [...ring.map((at, index) => ({ at, drag: (point) => reshaped(index, point) })), mover];
}
