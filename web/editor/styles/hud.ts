import { css } from 'lit';

/** What floats over the map. */
export const hudStyles = css`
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

  @container (width < 760px) {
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
    .brush {
      flex-wrap: wrap;
      justify-content: center;
      gap: 4px 6px;
      padding: 2px;
      font-size: 12px;
    }
    .brush .field {
      gap: 4px;
    }
    .brush .field input {
      width: 44px;
    }
    .segments label {
      padding: 0 7px;
    }
  }
`;
