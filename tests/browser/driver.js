// Works an editor as a user does, through its controls, the pointer and the keyboard.
import 'gridstrike/editor';
import { expect, onTestFinished } from 'vitest';
import { commands } from 'vitest/browser';

export const frames = async (count = 2) => {
  while (count-- > 0) await new Promise(requestAnimationFrame);
};

export const nextEvent = (target, type) =>
  new Promise((done) => target.addEventListener(type, done, { once: true }));

export const eventually = (read) => expect.poll(read, { timeout: 15_000, interval: 20 });

/** A level from rows in which `#` is a wall and a digit is a cost. */
export const levelOf = (rows, entities = []) => ({
  width: rows[0].length,
  height: rows.length,
  costs: [...rows.join('')].map((cell) => (cell === '#' ? -1 : Number(cell) || 1)),
  entities,
});

export const at = (type, x, y, rest = {}) => ({ type, x: x + 0.5, y: y + 0.5, ...rest });

/** A position within an element, by default its middle, in the browser's window. Any frame may be scaled. */
function inWindow(element, position) {
  const { left, top, width, height } = element.getBoundingClientRect();
  let [x, y] = [left + (position?.x ?? width / 2), top + (position?.y ?? height / 2)];
  for (let view = element.ownerDocument.defaultView; view.frameElement; view = view.parent) {
    const frame = view.frameElement.getBoundingClientRect();
    const scale = frame.width / view.innerWidth;
    [x, y] = [frame.left + x * scale, frame.top + y * scale];
  }
  return { x, y };
}

/** The browser's own devices, which also focus, scroll and capture as made-up events do not. */
export const real = {
  click: (element, position, count = 1) =>
    commands.click(inWindow(element, position), count).then(() => frames()),
  wheel: (element, deltaY) => commands.wheel(inWindow(element), deltaY).then(() => frames()),
  touch: (element, positions = [undefined]) =>
    commands.touch(positions.map((position) => inWindow(element, position))).then(() => frames()),
};

class Driver {
  constructor(editor) {
    this.editor = editor;
    this.root = editor.shadowRoot;
    this.map = this.root.querySelector('.map');
  }

  get rows() {
    const { costs, width } = this.editor.level;
    const cells = Array.from(costs, (cost) => (cost === -1 ? '#' : cost === 1 ? '.' : cost)).join('');
    return cells.match(new RegExp(`.{${width}}`, 'g'));
  }

  text(selector) {
    const parts = Array.from(this.root.querySelectorAll(selector), (element) => element.innerText);
    return parts.join(' ').replace(/\s+/g, ' ').trim();
  }

  /** The button or the field with this name. */
  control(name) {
    const nameOf = (control) =>
      control.ariaLabel ??
      (control.labels?.[0] ?? control).querySelector('span')?.textContent ??
      control.textContent;
    return [...this.root.querySelectorAll('button, input, select')].find(
      (control) => nameOf(control).trim() === name,
    );
  }

  async click(name) {
    await this.editor.updateComplete;
    this.control(name).click();
    await frames();
  }

  async enter(name, value) {
    await this.editor.updateComplete;
    const field = this.control(name);
    field.value = value;
    field.dispatchEvent(new Event('change', { bubbles: true }));
    await frames();
  }

  /** Where a point of the level is on the canvas while the whole map is in view, in CSS pixels. */
  place([x, y]) {
    const { width, height } = this.editor.level;
    const [across, down] = [this.map.clientWidth, this.map.clientHeight];
    const margin = across < 600 ? 10 : 40;
    const zoom = Math.min(80, (across - margin) / width, (down - margin) / height);
    return {
      x: (across - width * zoom) / 2 + (x + 0.5) * zoom,
      y: (down - height * zoom) / 2 + (y + 0.5) * zoom,
    };
  }

  /** Positions are cells, and name their centres. */
  pointer(type, cell, options = {}) {
    const { left, top } = this.map.getBoundingClientRect();
    const { x, y } = this.place(cell);
    const { PointerEvent } = this.map.ownerDocument.defaultView;
    const event = { pointerId: 1, clientX: left + x, clientY: top + y, bubbles: true, ...options };
    this.map.dispatchEvent(new PointerEvent(`pointer${type}`, event));
  }

  async drag(cells, options) {
    cells.forEach((cell, index) => this.pointer(index === 0 ? 'down' : 'move', cell, options));
    this.pointer('up', cells.at(-1), options);
    await frames();
  }

  async hover(cell) {
    this.pointer('move', cell);
    await frames();
  }

  /** The colour at a cell on the `ground` or the `scene` canvas, as [r, g, b, a]. */
  pixel(layer, cell) {
    const canvas = this.root.querySelector(`canvas.${layer}`);
    const { x, y } = this.place(cell);
    const ratio = canvas.width / this.map.clientWidth;
    return [...canvas.getContext('2d').getImageData(x * ratio, y * ratio, 1, 1).data];
  }

  picture(layer) {
    return this.root.querySelector(`canvas.${layer}`).toDataURL();
  }

  /** Runs ticks one by one, so that no test waits for the clock. */
  async ticks(count) {
    while (count-- > 0) this.editor.step();
    await frames();
  }
}

/** An editor that is ready, and that leaves when the test ends. `events` lists what it fires. */
export async function mount(level, { style = 'width: 1000px; height: 640px', ...properties } = {}) {
  const editor = Object.assign(
    document.createElement('gridstrike-editor'),
    { theme: 'light', style },
    properties,
  );
  if (level) editor.level = level;
  const events = [];
  for (const type of ['load', 'change', 'error'])
    editor.addEventListener(type, (event) => events.push(event));
  onTestFinished(() => editor.remove());
  await nextEvent(document.body.appendChild(editor), 'ready');
  await frames();
  return Object.assign(new Driver(editor), { events });
}

/** Opens one of the repository's pages in a frame, until the test ends. */
export async function visit(path) {
  const frame = Object.assign(document.createElement('iframe'), {
    style: 'width: 1100px; height: 760px; border: 0',
  });
  frame.src = path;
  onTestFinished(() => frame.remove());
  await nextEvent(document.body.appendChild(frame), 'load');
  return frame.contentWindow;
}

export async function driverIn(page) {
  await eventually(
    () => page.document.querySelector('gridstrike-editor')?.shadowRoot?.querySelector('canvas')?.width,
  ).toBeGreaterThan(300);
  return new Driver(page.document.querySelector('gridstrike-editor'));
}
