// Commands that give browser tests the browser's own mouse, wheel and touch screen. Points are in the window's pixels.
import { setTimeout } from 'node:timers/promises';

const REST_MS = 150;

/** Playwright has only taps, so in Chromium a finger goes by the browser's own protocol. */
async function fingerOf({ page, finger }) {
  if (finger) return finger;
  const session = await page.context().newCDPSession(page);
  return (type, point) =>
    session.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints: point ? [point] : [] });
}

// Playwright and Puppeteer differ in how they take a count of clicks and a turn of the wheel.
export const devices = {
  click: ({ page }, { x, y }, count) => page.mouse.click(x, y, { count, clickCount: count }),

  async wheel({ page, provider }, { x, y }, deltaY) {
    await page.mouse.move(x, y);
    await (provider.name === 'playwright' ? page.mouse.wheel(0, deltaY) : page.mouse.wheel({ deltaY }));
  },

  async touch(context, [first, ...rest]) {
    const finger = await fingerOf(context);
    await finger('Start', first);
    for (const point of rest) await finger('Move', point);
    // A finger that lifts in motion starts a fling, and Chromium spends the next tap on stopping that.
    if (rest.length > 0) await setTimeout(REST_MS);
    await finger('End');
  },
};
