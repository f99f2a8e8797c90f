import { css } from 'lit';

/** The side panels and the help. */
export const panelStyles = css`
  .side {
    grid-area: side;
    display: flex;
    flex-direction: column;
    width: 272px;
    min-height: 0;
    border-left: 1px solid var(--border);
  }
  .tabs {
    display: flex;
    padding: 0 6px;
    border-bottom: 1px solid var(--border);
  }
  .tabs button {
    flex: auto;
    height: 38px;
    border-radius: 0;
    font-weight: 500;
    color: var(--muted);
  }
  .tabs [aria-selected='true'] {
    color: var(--text);
    box-shadow: inset 0 -2px var(--accent);
  }
  .panel {
    position: relative;
    flex: 1;
    overflow: hidden auto;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 12px 14px 14px;
    border: 0;
  }
  fieldset + fieldset {
    border-top: 1px solid var(--border);
  }
  legend {
    float: left;
    width: 100%;
    margin-bottom: 8px;
    padding: 0;
    font-size: 11px;
    font-weight: 600;
    letter-spacing: 0.05em;
    text-transform: uppercase;
    color: var(--muted);
  }
  .fields {
    display: grid;
    clear: both;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px;
    overflow-wrap: anywhere;
  }
  .fields > .check + .check {
    margin-top: -6px;
  }
  .wide {
    grid-column: 1 / -1;
  }
  .note {
    font-size: 12px;
    color: var(--muted);
  }
  .heading {
    display: flex;
    gap: 8px;
    align-items: center;
    height: 44px;
    padding: 0 8px 0 14px;
    background: var(--chosen);
  }
  .heading b,
  .row span {
    flex: 1;
    overflow: hidden;
    text-align: start;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .rows {
    margin: 0 -8px;
  }
  .row {
    display: flex;
    gap: 8px;
    align-items: center;
    width: 100%;
    height: 30px;
    padding: 0 8px;
  }
  .row .icon {
    width: 18px;
    height: 18px;
    color: var(--muted);
  }
  .row small {
    min-width: 40px;
    font-size: 12px;
    text-align: end;
    color: var(--muted);
  }
  .dot {
    width: 8px;
    height: 8px;
    border: 2px solid;
    border-radius: 50%;
  }
  .dot.swatch-attack {
    background: currentColor;
  }
  .facts {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 4px 12px;
  }
  .facts dt {
    color: var(--muted);
  }
  .facts dd {
    text-align: end;
  }
  .warning {
    display: flex;
    gap: 8px;
  }
  .warning .icon {
    width: 18px;
    color: var(--danger);
  }
  .report {
    padding: 8px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 12px;
  }
  th,
  td {
    padding: 1px 0;
    font-weight: 400;
    text-align: end;
  }
  th {
    color: var(--muted);
  }
  th:first-child {
    text-align: start;
  }
  thead th:first-child {
    font-size: 13px;
    font-weight: 600;
    color: var(--text);
  }

  dialog {
    width: min(680px, 94vw);
    padding: 12px 20px 20px;
    border: 1px solid var(--border);
    border-radius: 12px;
    color: inherit;
    background: var(--surface);
  }
  dialog::backdrop {
    background: #0008;
  }
  .dialog-title {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-bottom: 10px;
    font-size: 15px;
  }
  .shortcuts {
    display: flex;
    flex-wrap: wrap;
    gap: 16px 32px;
    align-items: start;
  }
  .shortcuts dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 6px 12px;
  }
  .shortcuts dl:first-child {
    flex: 1 300px;
  }
  kbd {
    display: inline-block;
    min-width: 20px;
    margin-right: 3px;
    padding: 1px 5px;
    border: 1px solid var(--border);
    border-radius: 4px;
    font: inherit;
    font-size: 11px;
    text-align: center;
    background: var(--hover);
  }

  @container (width < 760px) {
    .side {
      width: auto;
      border: 0;
    }
  }
`;
