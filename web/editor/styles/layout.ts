import { css } from 'lit';

/** The bars around the map and what floats over it. A narrow editor stacks them. */
export const layoutStyles = css`
  .editor {
    position: relative;
    display: grid;
    grid-template:
      'top top top' auto 'rail stage side' minmax(0, 1fr)
      'status status status' auto / auto minmax(0, 1fr) auto;
    height: 100%;
    overflow: hidden;
    border-radius: inherit;
  }
  .top {
    grid-area: top;
    display: flex;
    gap: 4px 12px;
    align-items: center;
    padding: 7px 8px;
    border-bottom: 1px solid var(--border);
  }
  .group {
    display: flex;
    gap: 2px;
    align-items: center;
  }
  .transport {
    position: relative;
    gap: 4px;
    margin-inline: auto;
  }
  .transport select {
    width: auto;
    padding: 0 4px;
  }
  .rail {
    grid-area: rail;
    display: flex;
    flex-direction: column;
    gap: 3px;
    padding: 8px;
    overflow: auto;
    border-right: 1px solid var(--border);
  }
  .divider {
    flex: none;
    min-width: 1px;
    min-height: 1px;
    margin: 4px;
    background: var(--border);
  }
  .stage {
    grid-area: stage;
    position: relative;
    overflow: hidden;
    background: var(--backdrop);
  }
  .map,
  canvas,
  .hud,
  .drop {
    position: absolute;
    inset: 0;
  }
  .map {
    isolation: isolate;
    touch-action: none;
    user-select: none;
    -webkit-user-select: none;
    cursor: crosshair;
  }
  .map.pan {
    cursor: grab;
  }
  .map.select {
    cursor: default;
  }
  .map.grabbing {
    cursor: move;
  }
  .map:focus-visible::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 2px solid var(--accent);
  }
  canvas {
    width: 100%;
    height: 100%;
  }
  .ground {
    z-index: -1;
  }
  .hud {
    display: grid;
    grid-template: 1fr auto / minmax(0, 1fr) auto;
    gap: 8px;
    align-items: end;
    padding: 10px;
    pointer-events: none;
  }
  .hud-top {
    grid-column: 1 / -1;
    align-self: start;
  }
  .hud-top,
  .messages {
    display: grid;
    gap: 8px;
    justify-items: center;
  }
  .card {
    border: 1px solid var(--border);
    border-radius: calc(var(--radius) + 2px);
    background: var(--surface);
    box-shadow: 0 2px 6px #0002;
    pointer-events: auto;
  }
  .zoom {
    grid-area: 2 / 2;
    display: flex;
    padding: 2px;
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 20px;
    justify-self: start;
    padding: 9px 12px;
    font-size: 12px;
    pointer-events: none;
  }
  .legend-row,
  .legend-row span {
    display: flex;
    gap: 2px 12px;
    align-items: center;
  }
  .legend-row {
    flex-wrap: wrap;
  }
  .legend-row span {
    gap: 5px;
    color: var(--muted);
  }
  .brush,
  .brush .field {
    display: flex;
    gap: 8px;
    align-items: center;
  }
  .brush {
    padding: 4px;
  }
  .brush .field input {
    width: 58px;
    padding-right: 2px;
  }
  .segments {
    display: flex;
  }
  .segments label {
    position: relative;
    height: 30px;
    padding: 0 10px;
    border-radius: var(--radius);
    white-space: nowrap;
  }
  .segments input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }
  .segments label:has(:checked) {
    color: var(--accent);
    background: var(--chosen);
  }
  .message {
    display: flex;
    gap: 10px;
    align-items: center;
    max-width: 560px;
    min-height: 38px;
    padding: 3px 3px 3px 12px;
    overflow-wrap: anywhere;
  }
  .message span {
    max-height: 9em;
    padding-block: 5px;
    overflow: hidden;
  }
  .message progress {
    width: 90px;
    margin-right: 9px;
  }
  .message.error {
    border-color: var(--danger);
  }
  .cut-off {
    padding-right: 12px;
    pointer-events: none;
  }
  .message > .icon {
    color: var(--danger);
  }
  .drop {
    display: grid;
    place-items: center;
    margin: 10px;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    font-size: 18px;
    background: color-mix(in srgb, var(--surface) 85%, transparent);
  }
  .status {
    grid-area: status;
    display: flex;
    gap: 18px;
    padding: 5px 12px;
    border-top: 1px solid var(--border);
    font-size: 12px;
    white-space: nowrap;
    color: var(--muted);
  }
  .status b {
    color: var(--text);
  }
  .hint {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  @container (width < 760px) {
    .editor {
      grid-template:
        'top' auto 'stage' minmax(0, 3fr) 'status' auto 'rail' auto 'side' minmax(0, 2fr)
        / minmax(0, 1fr);
    }
    .top {
      flex-wrap: wrap;
    }
    .file,
    .transport {
      order: 1;
    }
    .transport {
      margin-inline: auto 0;
    }
    .rail {
      flex-direction: row;
      gap: 0;
      padding: 4px;
      border: solid var(--border);
      border-width: 1px 0;
    }
    .rail .square {
      flex: 1 0 26px;
    }
    .divider {
      margin: 6px 1px;
    }
    .status {
      justify-content: space-between;
      gap: 8px;
    }
    .hint,
    .cell {
      display: none;
    }
    .status:not(:has(b)) .hint {
      display: block;
    }
    .hud {
      padding: 6px;
    }
    .legend {
      gap: 2px 14px;
      padding: 4px 8px;
      font-size: 11px;
    }
    .legend-row {
      column-gap: 8px;
    }
    .zoom > :not(:nth-child(3)) {
      @media (pointer: coarse) {
        display: none;
      }
    }
  }
`;
