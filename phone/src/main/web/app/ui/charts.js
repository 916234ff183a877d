/** Floats only size the bars. Every figure that is shown is the server's own string. */

import { money } from "../words/words.js";
import { Badge } from "./entry.js";
import { html } from "./html.js";

/** @typedef {{ key: string, label: string, total: string, short?: string }} Bar */

/** @param {Bar[]} bars */
function scale(bars) {
  const largest = Math.max(...bars.map((bar) => Math.abs(Number(bar.total)))) || 1;
  return (/** @type {Bar} */ bar) => `${(100 * Math.max(0, Number(bar.total))) / largest}%`;
}

/** @param {{ bars: Bar[], icons?: boolean, chosen?: string, choose?: (key: string) => void }} props */
export function Bars({ bars, icons, chosen, choose }) {
  const size = scale(bars);
  return bars.map(
    (bar) => html`
      <${choose ? "button" : "div"}
        class="bar"
        data-of=${bar.key}
        aria-pressed=${choose && bar.key === chosen}
        onClick=${choose && (() => choose(bar.key))}
      >
        ${
          icons &&
          html`
            <${Badge} name=${bar.key === "uncategorised" ? "question" : bar.key} />
          `
        }
        <span class="grow">
          <span class="spread">
            <bdi>${bar.label}</bdi>
            <span class="amount">${money(bar.total)}</span>
          </span>
          <span class="track"><span style=${{ width: size(bar) }} /></span>
        </span>
      <//>
    `,
  );
}

/** @param {{ bars: Bar[], chosen: string, choose: (key: string) => void }} props */
export function Columns({ bars, chosen, choose }) {
  const size = scale(bars);
  return html`
    <div class="columns">
      ${bars.map(
        (bar) => html`
          <button
            aria-pressed=${bar.key === chosen}
            aria-label=${`${bar.label}, ${money(bar.total)}`}
            onClick=${() => choose(bar.key)}
          >
            <span class="track"><span style=${{ height: size(bar) }} /></span>
            <small>${bar.short}</small>
          </button>
        `,
      )}
    </div>
  `;
}
