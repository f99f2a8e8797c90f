import { BLOCKED, circle } from 'gridstrike';
import 'gridstrike/editor';
import { readLevel, writeLevel, type LevelInput } from 'gridstrike/formats';

const STORAGE_KEY = 'example-studio:outpost';
const FIRST_DRAFT: LevelInput = {
  name: 'Outpost',
  width: 24,
  height: 16,
  entities: [
    { type: 'spawn', name: 'Gate', x: 2.5, y: 8.5, properties: { health: 20 } },
    { type: 'goal', name: 'Camp', x: 21.5, y: 8.5 },
  ],
};

const editor = document.querySelector('gridstrike-editor')!;
const status = document.querySelector('output')!;
const onClick = (id: string, listener: () => void) =>
  document.getElementById(id)!.addEventListener('click', listener);

// The element stores nothing. Every edit, the user's or this page's, comes back as one event.
editor.addEventListener('change', (event) => {
  try {
    localStorage.setItem(STORAGE_KEY, writeLevel(editor.level));
    status.value = `Saved: ${event.detail.label}`;
  } catch (error) {
    editor.notify(`The level was not saved. ${(error as Error).message}`, 'error');
  }
});

onClick('border', () =>
  editor.edit(({ width, height, costs }) => {
    costs.fill(BLOCKED, 0, width).fill(BLOCKED, -width);
    for (let y = 0; y < height; y++) costs[y * width] = costs[(y + 1) * width - 1] = BLOCKED;
  }, 'Wall in the map'),
);
onClick('tower', () =>
  editor.edit(({ entities, width }) => {
    const at = { x: ((3 * entities.length) % width) + 0.5, y: 6.5, forward: { x: 1, y: 0 } };
    entities.push({
      type: 'tower',
      name: '',
      ...at,
      shape: circle({ radius: 3 }),
      properties: { damage: 5 },
    });
  }, 'Add a tower'),
);
onClick('undo', () => editor.undo());
// Going back to this page, a browser ticks the box as it was left, with no event of the box's own.
const lock = document.querySelector<HTMLInputElement>('#lock')!;
const followLock = () => (editor.readonly = lock.checked);
lock.addEventListener('change', followLock);
addEventListener('pageshow', followLock);
followLock();

const stored = localStorage.getItem(STORAGE_KEY);
editor.level = stored ? await readLevel(stored) : FIRST_DRAFT;
document.querySelector('fieldset')!.disabled = false;
