import type { Point } from 'gridstrike';

/** In CSS pixels: how far a press may wander and still be a click, and how far a click may miss. */
const WANDER = 8;
const SLACK = { mouse: 3, finger: 8 };

interface Gestures {
  click(point: Point, slack: number, shift: boolean): void;
  box(from: Point, to: Point): void;
}

/** Turns a mouse or a finger on a square canvas into gestures, in cells. It gives a way to ask for the box under way. */
export function watchPointer(
  canvas: HTMLCanvasElement,
  cells: number,
  on: Gestures,
): () => [Point, Point] | undefined {
  let start: Point | undefined;
  let box: [Point, Point] | undefined;
  const pixel = () => cells / canvas.clientWidth;
  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    const inside = (at: number) => Math.max(0, Math.min(cells - 0.01, at * pixel()));
    return { x: inside(clientX - left), y: inside(clientY - top) };
  };

  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointerdown', (event) => event.isPrimary && (start = pointOf(event)));
  // On the window, so that a drag may leave the canvas.
  addEventListener('pointermove', (event) => {
    if (!start || !event.isPrimary) return;
    const point = pointOf(event);
    if (box || Math.hypot(point.x - start.x, point.y - start.y) > WANDER * pixel()) box = [start, point];
  });
  addEventListener('pointerup', (event) => {
    if (!start || !event.isPrimary) return;
    if (box) on.box(...box);
    else on.click(start, SLACK[event.pointerType === 'touch' ? 'finger' : 'mouse'] * pixel(), event.shiftKey);
    start = box = undefined;
  });
  addEventListener('pointercancel', () => (start = box = undefined));
  return () => box;
}
