import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { OutcomeCard } from "../cards/outcome.js";
import { state } from "../core/state.js";
import { amend, discard, isStuck, loadOlder } from "../core/sync.js";
import { Empty } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { day, dayOf, t } from "../words/words.js";
import { Composer } from "./composer.js";

/** The same for a message and for the server's copy that replaces it, so that a sheet opened from its card stays open. */
const keyOf = (/** @type {Item} */ item) => (item.sent_at ? Date.parse(item.sent_at) + `${item.text}` : item.id);

/** For a stretch that has never been drawn. */
const GUESSED_HEIGHT = 180;

/** @typedef {{ item: Item, opensDay: boolean }} Row */

/**
 * Cuts the items into stretches of about sixteen, oldest first. A cut depends on one item's id alone, so news at one end
 * and older pages at the other leave the stretches between them as they were.
 * @param {Item[]} items
 */
function stretchesOf(items) {
  /** @type {Row[][]} */
  const stretches = [];
  let lastDay = "";
  for (const item of items.toReversed()) {
    if (!stretches.length || (item.id.endsWith("0") && !item.local)) stretches.push([]);
    const itsDay = dayOf(item.at);
    stretches[stretches.length - 1].push({ item, opensDay: itsDay !== lastDay });
    lastDay = itsDay;
  }
  return stretches;
}

/**
 * Tells whether an element is within two screens of sight.
 * @param {import("preact").RefObject<HTMLElement | null>} element
 * @param {boolean} initially
 * @param {(height: number) => void} [leaving]
 */
function useNearness(element, initially, leaving) {
  const [near, setNear] = useState(initially);
  useEffect(() => {
    const target = /** @type {HTMLElement} */ (element.current);
    const observer = new IntersectionObserver(
      (changes) => {
        const { isIntersecting, boundingClientRect } = changes[changes.length - 1];
        if (!isIntersecting) leaving?.(boundingClientRect.height);
        setNear(isIntersecting);
      },
      { root: target.closest(".scroller"), rootMargin: "200% 0px" },
    );
    observer.observe(target);
    return () => observer.disconnect();
  }, []);
  return near;
}

/** @param {{ text: string, from?: string, children?: Children }} props */
const Bubble = ({ text, from, children }) => html`
  <div class="said">
    ${
      from &&
      html`
        <small>${t("from", from)}</small>
      `
    }
    <p class="bubble">
      ${
        text
          ? html`
              <bdi>${text}</bdi>
            `
          : html`
              <${Icon} name="camera" />
              ${t("photo")}
            `
      }
    </p>
    ${children}
  </div>
`;

/**
 * Far from sight it is an empty box of its own height, which is what keeps a long timeline light.
 * @param {{ rows: Row[], last: boolean }} props
 */
function Stretch({ rows, last }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const height = useRef(rows.length * GUESSED_HEIGHT);
  const near = useNearness(box, last, (measured) => (height.current = measured));
  const drawn = near || last;
  return html`
    <div ref=${box} style=${{ height: drawn ? "" : `${height.current}px` }}>
      ${
        drawn &&
        rows.map(
          ({ item, opensDay }) => html`
            <article key=${keyOf(item)} aria-live=${item === state.items[0] ? "polite" : undefined}>
              ${
                opensDay &&
                html`
                  <h2 class="day">${day(dayOf(item.at))}</h2>
                `
              }
              ${
                item.text === undefined
                  ? item.from &&
                    html`
                      <small class="from">${t("from", item.from)}</small>
                    `
                  : html`
                      <${Bubble} text=${item.text} from=${item.from} />
                    `
              }
              <${OutcomeCard} item=${item} newest=${item === state.items[0]} />
            </article>
          `,
        )
      }
    </div>
  `;
}

/** @param {{ queued: Queued }} props */
function Unsent({ queued }) {
  const status = isStuck(queued) ? t("stuck") : state.online ? (queued.progress ?? t("sending")) : t("queued");
  return html`
    <article class="queued">
      <${Bubble} text=${queued.text}>
        <small role="status">
          <${Icon} name="clock" />
          ${status}
        </small>
        ${
          isStuck(queued) &&
          html`
            <div class="actions">
              <button onClick=${() => amend(queued.key, { faults: 1 })}>${t("retry")}</button>
              <button onClick=${() => discard(queued)}>${t("dismiss")}</button>
            </div>
          `
        }
      <//>
    </article>
  `;
}

function Older() {
  const edge = useRef(/** @type {HTMLElement | null} */ (null));
  const near = useNearness(edge, false);
  useEffect(() => {
    if (near && state.online) loadOlder().catch(() => {});
  }, [near, state.online]);
  return html`
    <p ref=${edge} class="day">${t(state.online ? "loading" : "older.offline")}</p>
  `;
}

export function Timeline() {
  const { items, outbox, older } = state;
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  const stretches = useMemo(() => stretchesOf(items), [items]);
  useLayoutEffect(() => {
    if (outbox.length) scroller.current?.scrollTo(0, 0);
  }, [outbox.length]);
  // A message whose reply was lost may be in the timeline already.
  const queued = outbox.filter(
    (each) =>
      each.faults || !items.slice(0, 100).some((item) => Date.parse(item.sent_at ?? "") === Date.parse(each.sent_at)),
  );
  return html`
    <h1 class="unseen">${t("tab.log")}</h1>
    <section class="scroller" ref=${scroller} tabindex="0" aria-label=${t("timeline")}>
      ${
        items.length + outbox.length === 0
          ? html`
              <${Empty} icon="log" title=${t("timeline.empty")}><p>${t("timeline.empty.hint")}</p><//>
            `
          : html`
              <div class="timeline">
                ${
                  older &&
                  html`
                    <${Older} key=${older} />
                  `
                }
                ${stretches.map(
                  (rows, index) => html`
                    <${Stretch} key=${keyOf(rows[0].item)} rows=${rows} last=${index >= stretches.length - 2} />
                  `,
                )}
                ${queued.map(
                  (each) => html`
                    <${Unsent} key=${each.key} queued=${each} />
                  `,
                )}
              </div>
            `
      }
    </section>
    <${Composer} />
  `;
}
