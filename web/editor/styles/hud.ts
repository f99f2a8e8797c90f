import { css } from 'lit';

/** What floats over the map. */
export const hudStyles = css`
  .hud {
    padding: 8px;
    pointer-events: none;
  }
  .hud button {
    pointer-events: auto;
  }
  .messages {
    display: grid;
    gap: 8px;
    justify-items: center;
  }
  .message {
    border: 1px solid var(--border);
    border-radius: calc(var(--radius) + 2px);
    background: var(--surface);
    box-shadow: 0 2px 6px #0002;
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
`;
