import { css } from 'lit';

/** The bars above and below the map. Their height is fixed, so that the map never moves under the pointer. */
export const barStyles = css`
  .bar,
  .options,
  .options .field {
    display: flex;
    gap: 8px;
    align-items: center;
  }
  .bar {
    height: 40px;
    padding: 0 4px 0 10px;
    font-size: 12px;
    line-height: 1.25;
  }
  .above {
    grid-area: above;
    gap: 16px;
    border-bottom: 1px solid var(--border);
  }
  .below {
    grid-area: below;
    border-top: 1px solid var(--border);
  }
  .hint {
    flex: 1;
    max-height: 2.5em;
    overflow: hidden;
    color: var(--muted);
  }
  .options {
    overflow-x: auto;
  }
  .options .field {
    flex: none;
  }
  .options .field input {
    width: 58px;
    padding-right: 2px;
  }
  .options .field [type='text'] {
    width: 90px;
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
  .legend {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 0 20px;
    max-height: 100%;
    overflow: auto;
    white-space: nowrap;
  }
  .legend-row,
  .legend-row span {
    display: flex;
    gap: 2px 12px;
    align-items: center;
  }
  .legend-row span {
    gap: 5px;
    color: var(--muted);
  }
  .cut-off {
    align-items: center;
    color: var(--danger);
  }
  .cut-off:not(:has(b)) {
    position: absolute;
  }

  @container (width < 760px) {
    .bar {
      padding-left: 6px;
      font-size: 11px;
      line-height: 1.15;
    }
    .options + .hint {
      display: none;
    }
    .options,
    .options .field {
      gap: 4px;
    }
    .options .field input {
      width: 42px;
      padding-left: 4px;
    }
    .options .field [type='text'] {
      width: 56px;
    }
    .segments label {
      padding: 0 6px;
    }
    .legend,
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
