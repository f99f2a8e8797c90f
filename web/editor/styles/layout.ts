import { css } from 'lit';

/** The bars around the map. A narrow editor stacks them. */
export const layoutStyles = css`
  .editor {
    position: relative;
    display: grid;
    grid-template:
      'top top top' auto 'rail above side' auto 'rail stage side' minmax(0, 1fr) 'rail below side' auto
      'status status status' auto / auto minmax(0, 1fr) auto;
    height: 100%;
    overflow: hidden;
    border-radius: inherit;
    outline: none;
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
  .rail .square {
    flex-shrink: 1;
    min-height: 24px;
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
    user-select: none;
    -webkit-user-select: none;
    cursor: crosshair;
  }
  /* Until the editor has the focus, a swipe scrolls the page that holds it. */
  .editor:focus-within .map {
    touch-action: none;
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
  .cell {
    flex: 1;
    min-height: 1lh;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  @container (width < 760px) {
    .editor {
      grid-template:
        'top' auto 'above' auto 'stage' minmax(0, 3fr) 'below' auto 'status' auto 'rail' auto 'side' minmax(
          0,
          2fr
        )
        / minmax(0, 1fr);
    }
    .top {
      flex-wrap: wrap;
      column-gap: 4px;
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
      flex: 1 0 24px;
    }
    .divider {
      margin: 6px 1px;
    }
    .status {
      justify-content: space-between;
      gap: 8px;
    }
    .status:has(b, .refusal) .cell {
      display: none;
    }
    .top .square {
      width: 34px;
    }
    .top .primary {
      width: 42px;
    }
  }
`;
