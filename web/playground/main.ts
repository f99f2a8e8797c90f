import 'gridstrike/editor';
import type { Level } from 'gridstrike/formats';
import { Autosave, readSetting, writeSetting } from './autosave.js';
import { pack, unpack } from './pack.js';
import { SCENES, type Scene } from './scenes/index.js';

const THEME_KEY = 'gridstrike:theme';
/** Browsers refuse longer addresses. */
const MAX_LINK_LENGTH = 500_000;

const editor = document.querySelector('gridstrike-editor')!;
const picker = document.querySelector<HTMLSelectElement>('#scene')!;
const [revert, share, theme] = ['#revert', '#share', '#theme'].map((id) =>
  document.querySelector<HTMLElement>(id)!,
);
const autosave = new Autosave();
const report = (error: unknown) => editor.notify((error as Error).message, 'error');

/** What is open: where its edits are saved, and how it was before them. */
let current: { slot: string; original: Level } | undefined;
/** Opening, saving and reverting happen in the order asked for. */
let queue = Promise.resolve();
let queued = 0;

function enqueue(work: () => unknown): void {
  queued++;
  queue = queue
    .then(work)
    .catch(report)
    .then(() => void queued--);
}

/** A shared level as a scene. Its slot comes from gzip's closing checksum and length. */
async function sharedScene(packed: string): Promise<Scene> {
  const level = await unpack(packed, 'The link');
  return {
    id: `link-${packed.slice(-12)}`,
    title: level.name || 'Shared level',
    plays: true,
    build: () => level,
  };
}

async function openAddress(): Promise<void> {
  const address = new URLSearchParams(location.hash.slice(1));
  const packed = address.get('level');
  const shared = packed === null ? undefined : await sharedScene(packed).catch(report);
  if (packed !== null && !shared && current) return;
  const scene = shared ?? SCENES.find(({ id }) => id === address.get('scene')) ?? SCENES[0];
  const original = scene.build();
  const saved = await autosave.load(scene.id).catch((error) => {
    editor.notify(
      `${error.message} It is kept, and new edits are not saved until you press Revert.`,
      'error',
    );
    return null;
  });
  current = { slot: scene.id, original };
  editor.reset();
  editor.level = saved ?? original;
  editor.show({ panel: 'objects', overlay: 'none', ...scene.view });
  if (scene.plays) editor.play();
  const listed = shared ? [...SCENES, shared] : SCENES;
  picker.replaceChildren(...listed.map(({ id, title }) => new Option(title, id, false, id === scene.id)));
  revert.hidden = saved === undefined;
  if (saved) editor.notify('Your edits to this level are back. Revert brings back the original.');
}

let edited = false;
async function save(): Promise<void> {
  if (!edited || !current) return;
  edited = false;
  revert.hidden = false;
  if (autosave.save(current.slot, await pack(await editor.write()))) return;
  editor.notify(
    'This browser could not store the autosave. Your level is still here: use Save to keep it.',
    'error',
  );
}

async function copyLink(): Promise<void> {
  const link = new URL(`#level=${await pack(await editor.write())}`, location.href).href;
  if (link.length > MAX_LINK_LENGTH)
    throw new Error('This level is too large for a link. Use Save, and send the file.');
  try {
    await navigator.clipboard.writeText(link);
    editor.notify('A link to this level is on the clipboard.');
  } catch {
    location.assign(link);
    editor.notify('The link to this level is now in the address bar. Copy it from there.');
  }
}

function showTheme(chosen: string | undefined): void {
  if (chosen === 'light' || chosen === 'dark') document.documentElement.dataset.theme = editor.theme = chosen;
  theme.ariaPressed = String(
    editor.theme ? editor.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches,
  );
}

editor.addEventListener('change', (event) => {
  if (event.target !== editor) return;
  edited = true;
  enqueue(save);
});
picker.addEventListener('change', () => (location.hash = `scene=${picker.value}`));
share.addEventListener('click', () => void copyLink().catch(report));
revert.addEventListener('click', () =>
  enqueue(() => {
    const { slot, original } = current!;
    editor.edit(() => original, 'Revert');
    edited = false;
    autosave.clear(slot);
    revert.hidden = true;
    editor.focus();
  }),
);
theme.addEventListener('click', () => {
  showTheme(theme.ariaPressed === 'true' ? 'light' : 'dark');
  writeSetting(THEME_KEY, editor.theme!);
});
addEventListener('hashchange', () => enqueue(openAddress));
addEventListener('beforeunload', (event) => {
  if (queued > 0 || autosave.hasUnsaved) event.preventDefault();
});
editor.addEventListener('ready', () => editor.focus({ focusVisible: false } as FocusOptions), { once: true });

showTheme(readSetting(THEME_KEY));
enqueue(openAddress);
