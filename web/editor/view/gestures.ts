import type { Point } from 'gridstrike';
import type { Viewport } from './viewport.js';

/** What follows a press, until it is let go. Positions are in cells. */
export interface Drag {
  move(to: Point): void;
  end(): void;
  cancel(): void;
}

export interface Press {
  erase: boolean;
  touch: boolean;
}

export interface GestureTarget {
  /** Starts a drag, or returns nothing to let the press pan the view or become a `tap`. */
  press(at: Point, press: Press): Drag | undefined;
  tap(at: Point): void;
  hover(at: Point | undefined): void;
}

/** How far a press may wander, in CSS pixels, and still be a tap. */
const TAP_SLOP = 5;
const WHEEL_GESTURE_MS = 200;

/** Turns a mouse, a trackpad, a pen or fingers on `surface` into pans, zooms and the target's drags. */
export function watchGestures(
  surface: HTMLElement,
  viewport: Viewport,
  target: GestureTarget,
  signal: AbortSignal,
): void {
  const pointers = new Map<number, Point>();
  let drag: Drag | undefined;
  let tapAt: Point | undefined;
  let wheel = { pans: false, time: -Infinity };

  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => surface.addEventListener(type, listener, { signal, passive: false });

  function positionOf(event: MouseEvent): Point {
    // The ratio undoes any CSS transform that a host has put on the editor.
    const { left, top, width } = surface.getBoundingClientRect();
    const ratio = viewport.width / width;
    return { x: (event.clientX - left) * ratio, y: (event.clientY - top) * ratio };
  }

  function release(event: PointerEvent) {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === 'pointerup') {
      surface.focus({ preventScroll: true });
      drag?.end();
      if (tapAt) target.tap(viewport.toCell(tapAt));
    } else drag?.cancel();
    drag = tapAt = undefined;
  }

  on('pointerdown', (event) => {
    // Until the editor has the focus a finger scrolls the page, so it takes the focus only when it is lifted.
    if (event.pointerType !== 'touch') surface.focus({ preventScroll: true });
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    const at = positionOf(event);
    pointers.set(event.pointerId, at);
    // A second finger means a pinch, so what the first began is taken back.
    drag?.cancel();
    drag = tapAt = undefined;
    if (event.button === 1) event.preventDefault();
    if (pointers.size > 1 || event.button === 1) return;
    target.hover(viewport.toCell(at));
    drag = target.press(viewport.toCell(at), {
      erase: event.button === 2,
      touch: event.pointerType === 'touch',
    });
    if (!drag && event.button === 0) tapAt = at;
  });

  on('pointermove', (event) => {
    const at = positionOf(event);
    const last = pointers.get(event.pointerId);
    if (!last) return target.hover(viewport.toCell(at));
    if (tapAt && Math.hypot(at.x - tapAt.x, at.y - tapAt.y) < TAP_SLOP) return;
    tapAt = undefined;
    pointers.set(event.pointerId, at);
    if (drag) {
      target.hover(viewport.toCell(at));
      return drag.move(viewport.toCell(at));
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return viewport.pan(at.x - last.x, at.y - last.y);
    const span = (from: Point) => Math.max(1, Math.hypot(from.x - other.x, from.y - other.y));
    viewport.pan((at.x - last.x) / 2, (at.y - last.y) / 2);
    viewport.zoomBy(span(at) / span(last), { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 });
  });

  on('pointerup', release);
  on('pointercancel', release);
  on('pointerleave', () => target.hover(undefined));
  on('contextmenu', (event) => event.preventDefault());

  on('wheel', (event) => {
    // Until the editor has the focus, the wheel scrolls the page that holds it.
    const { host, activeElement } = surface.getRootNode() as ShadowRoot;
    if (!activeElement && !host.matches(':focus-within')) return;
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const deltaY = inPixels ? event.deltaY : event.deltaY * 33;
    // Browsers don't name the device. A trackpad starts gently or sideways, and its pinch comes with ctrlKey.
    const continues = event.timeStamp - wheel.time < WHEEL_GESTURE_MS;
    const pans = continues ? wheel.pans : inPixels && (event.deltaX !== 0 || Math.abs(deltaY) < 40);
    wheel = { pans, time: event.timeStamp };
    if (pans && !event.ctrlKey) viewport.pan(-event.deltaX, -deltaY);
    else viewport.zoomBy(Math.exp(-Math.max(-25, Math.min(25, deltaY)) / 110), positionOf(event));
  });
}
