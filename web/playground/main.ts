import 'gridstrike/editor';
import { addressOf, Desk } from './desk.js';
import { pack } from './pack.js';
import { SCENES } from './scenes/index.js';
import { readStored, writeStored } from './storage.js';

const THEME_KEY = 'gridstrike:theme';
/** Browsers refuse longer addresses. */
const MAX_LINK_LENGTH = 500_000;

const find = <Type extends HTMLElement>(id: string) => document.getElementById(id) as Type;
const editor = document.querySelector('gridstrike-editor')!;
const picker = find<HTMLSelectElement>('scene');
const [revert, remove, share, theme] = ['revert', 'delete', 'share', 'theme'].map(find);
const desk = new Desk(editor, showList);

async function showList(): Promise<void> {
  const uses = new Map<string, number>();
  const mine = (await desk.shelf.list()).map((entry) => {
    const name = entry.name || 'Untitled';
    const count = uses.set(name, (uses.get(name) ?? 0) + 1).get(name)!;
    return new Option(count > 1 ? `${name} (${count})` : name, `mine=${entry.id}`);
  });
  const scenes = SCENES.map(({ id, title }) => new Option(title, id));
  const groups = Object.entries({ 'Your levels': mine, Scenes: scenes }).filter(
    ([, options]) => options.length > 0,
  );
  picker.replaceChildren(
    ...groups.map(([label, options]) => {
      const group = Object.assign(document.createElement('optgroup'), { label });
      group.append(...options);
      return group;
    }),
  );
  const { entry, scene } = desk.sheet;
  picker.value = entry ? `mine=${entry.id}` : (scene?.id ?? '');
  revert.hidden = !entry?.latest;
  remove.hidden = !entry;
}

/** Does something that discards work, once the user has read what. */
function askFirst(text: string, verb: string, act: () => void): void {
  const dialog = find<HTMLDialogElement>('question');
  find('loss').textContent = text;
  find('yes').textContent = verb;
  dialog.returnValue = '';
  dialog.onclose = () => {
    editor.focus();
    if (dialog.returnValue === 'yes') act();
  };
  dialog.showModal();
}

async function copyLink(): Promise<void> {
  const link = new URL(`#level=${await pack(await editor.write())}`, location.href).href;
  if (link.length > MAX_LINK_LENGTH)
    return editor.notify('This level is too large for a link. Use Save, and send the file.', 'error');
  try {
    await navigator.clipboard.writeText(link);
    editor.notify('A link to this level is on the clipboard.');
  } catch {
    const field = Object.assign(find<HTMLInputElement>('link'), { value: link });
    find<HTMLDialogElement>('sharing').showModal();
    field.select();
  }
}

function showTheme(chosen: string | undefined): void {
  if (chosen === 'light' || chosen === 'dark') document.documentElement.dataset.theme = editor.theme = chosen;
  theme.ariaPressed = String(
    editor.theme ? editor.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches,
  );
}

const title = () => `“${picker.selectedOptions[0]?.text ?? editor.level.name}”`;
const openAddress = () => desk.open(location.hash, history.state === 'template');

picker.addEventListener('change', () => {
  const scene = SCENES.find(({ id }) => id === picker.value);
  history.pushState('template', '', scene ? addressOf({ scene }) : `#${picker.value}`);
  openAddress();
});
share.addEventListener(
  'click',
  () => void copyLink().catch((error) => editor.notify(error.message, 'error')),
);
revert.addEventListener('click', () =>
  askFirst(`This discards every edit to ${title()} since it was made or opened.`, 'Revert', () =>
    desk.revert(),
  ),
);
remove.addEventListener('click', () =>
  askFirst(`This deletes ${title()} and its original from this browser, for good.`, 'Delete', () =>
    desk.remove(),
  ),
);
theme.addEventListener('click', () => {
  showTheme(theme.ariaPressed === 'true' ? 'light' : 'dark');
  writeStored(THEME_KEY, editor.theme!);
});
addEventListener('hashchange', openAddress);
addEventListener('storage', showList);
addEventListener('beforeunload', (event) => desk.hasUnsaved && event.preventDefault());
editor.addEventListener('ready', () => editor.focus({ focusVisible: false } as FocusOptions), { once: true });

showTheme(readStored(THEME_KEY));
openAddress();
