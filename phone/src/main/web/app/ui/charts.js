/** Floats only size the bars. Every figure that is shown is the server's own string. */

import { money } from "../words/words.js";
import { Badge } from "./entry.js";
import { html } from "./html.js";

/** @typedef {{ key: string, label: string, total: string, short?: string, note?: string, figure?: string }} Bar */

/** @param {Bar[]} bars */
function scale(bars) {
  const largest = Math.max(...bars.map((bar) => Math.abs(Number(bar.total)))) || 1;
  return (/** @type {Bar} */ bar) => Number(bar.total) / largest;
}

const percent = (/** @type {number} */ share) => `${100 * Math.min(1, Math.max(0, share))}%`;

/** @param {{ bars: Bar[], icons?: boolean, chosen?: string, choose?: (key: string) => void }} props */
export function Bars({ bars, icons, chosen, choose }) {
  const share = scale(bars);
  return bars.map(
    (bar) => html`
      <${Meter}
        of=${bar.key}
        icon=${icons && (bar.key === "uncategorised" ? "question" : bar.key)}
        label=${bar.label}
        figure=${money(bar.total)}
        note=${bar.note}
        share=${share(bar)}
        chosen=${choose && bar.key === chosen}
        choose=${choose && (() => choose(bar.key))}
      />
    `,
  );
}

/** @param {{ of?: string, icon?: string, label: string, figure: string, note?: string, share: number, warns?: boolean, chosen?: boolean, choose?: () => void }} props */
export const Meter = ({ icon, of = icon, label, figure, note, share, warns, chosen, choose }) => html`
  <${choose ? "button" : "div"}
    class=${warns ? "bar over" : "bar"}
    data-of=${of}
    aria-pressed=${chosen}
    onClick=${choose}
  >
    ${
      icon &&
      html`
        <${Badge} name=${icon} />
      `
    }
    <span class="grow">
      <span class="spread">
        <bdi>${label}</bdi>
        <span class="amount">${figure}</span>
      </span>
      <span class="track"><span style=${{ width: percent(share) }} /></span>
      ${
        note &&
        html`
          <small>${note}</small>
        `
      }
    </span>
  <//>
`;

/** @param {{ bars: Bar[], chosen: string, choose?: (key: string) => void }} props */
export function Columns({ bars, chosen, choose }) {
  const share = scale(bars);
  return html`
    <div class="columns">
      ${bars.map(
        (bar) => html`
          <button
            aria-pressed=${bar.key === chosen}
            aria-label=${`${bar.label}, ${bar.figure ?? money(bar.total)}`}
            disabled=${!choose}
            onClick=${() => choose?.(bar.key)}
          >
            <span class="track"><span style=${{ height: percent(share(bar)) }} /></span>
            <small>${bar.short}</small>
          </button>
        `,
      )}
    </div>
  `;
}
