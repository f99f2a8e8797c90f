import { GridstrikeEditor } from './element.js';

export type { OverlayName } from './analysis/overlays.js';
export type { FrameStats } from './view/meter.js';
export type { PanelName } from './workbench.js';
export type { EditorEvents } from './element.js';
export { GridstrikeEditor };

declare global {
  interface HTMLElementTagNameMap {
    'gridstrike-editor': GridstrikeEditor;
  }
}

// A server has no page to define it on, and a page may hold two copies of this package.
if (typeof document !== 'undefined' && !customElements.get('gridstrike-editor')) {
  customElements.define('gridstrike-editor', GridstrikeEditor);
}
