import { driverIn, eventually, visit } from './driver.js';

/** The playground in a frame, which stands for a tab. */
export async function openPlayground(hash = '') {
  const window = await visit(`/playground/index.html${hash}`);
  const page = await driverIn(window);
  const find = (selector) => window.document.querySelector(selector);
  const picker = find('#scene');
  await eventually(() => picker.length).toBeGreaterThan(0);
  const isSaving = () => !window.dispatchEvent(new Event('beforeunload', { cancelable: true }));
  const saved = () => eventually(isSaving).toBe(false);
  await saved();
  return Object.assign(page, {
    window,
    find,
    saved,
    isSaving,
    mine: () => Array.from(picker.querySelectorAll('[label="Your levels"] option'), ({ text }) => text),
    /** Opens files, given as their texts by name. */
    open: (texts) =>
      page.editor.open(Object.entries(texts).map(([name, text]) => new window.File([text], name))),
    wall: (cell) => page.editor.edit(({ costs }) => (costs[cell] = -1)),
    /** Chooses a scene by its id, or one of the user's levels by its name. */
    async choose(wanted) {
      const { value } = [...picker.options].find(({ value, text }) => value === wanted || text === wanted);
      const before = picker.firstChild;
      Object.assign(picker, { value }).dispatchEvent(new Event('change', { bubbles: true }));
      await eventually(() => picker.firstChild !== before && picker.value).toBe(value);
    },
    async reload() {
      await saved();
      return openPlayground(window.location.hash);
    },
  });
}
