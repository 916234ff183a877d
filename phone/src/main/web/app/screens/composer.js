import { useEffect, useRef, useState } from "preact/hooks";
import { request } from "../core/api.js";
import { record, shrink } from "../core/capture.js";
import { state, update } from "../core/state.js";
import { attempt, now, send } from "../core/sync.js";
import { guardComposition } from "../ui/controls.js";
import { EntryLine } from "../ui/entry.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { money, t } from "../words/words.js";

const TYPING_PAUSE = 120;

/** What was half typed outlasts a look at another tab. */
let unsent = "";

/**
 * How the server would read `text`, which it does by code and with no effect.
 * @param {string} text
 */
function usePreview(text) {
  const [preview, setPreview] = useState(/** @type {Outcome | undefined} */ (undefined));
  useEffect(() => {
    if (!text.trim()) return setPreview(undefined);
    let wanted = true;
    const timer = setTimeout(async () => {
      const outcome = await request("POST", "/v1/messages", { body: { text, sent_at: now(), preview: true } }).catch(
        () => undefined,
      );
      if (wanted) setPreview(outcome);
    }, TYPING_PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text]);
  return preview;
}

/** @param {{ outcome: Outcome }} props */
function Preview({ outcome: { status, text, entries = [] } }) {
  // A change or a removal also has entries, and only its words tell which it is.
  const adds = status === "preview" && !!entries[0]?.amount && /^(Record|记录) /.test(text);
  return html`
    <div class="preview">
      <p class="note">${t("preview")}</p>
      ${
        adds
          ? entries.slice(0, 3).map(
              (entry) => html`
                <${EntryLine} entry=${entry} />
              `,
            )
          : html`
              <p class="line">${text.split("\n")[0]}</p>
            `
      }
      ${
        adds &&
        entries.length > 3 &&
        html`
          <p class="note">${t("more_entries", entries.length - 3)}</p>
        `
      }
    </div>
  `;
}

/** @param {{ heard: (words: string) => void }} props */
function Microphone({ heard }) {
  const [taping, setTaping] = useState(/** @type {{ stop: () => void } | undefined} */ (undefined));
  const stop = taping?.stop;
  useEffect(() => stop, [stop]);
  const listen = () =>
    attempt(async () => {
      const started = await record();
      setTaping(started);
      const body = await started.recording.finally(() => setTaping(undefined));
      const outcome = await request("POST", "/v1/transcriptions", { body });
      if (outcome.status === "answered") heard(outcome.text);
      return outcome;
    });
  return html`
    <button
      type="button"
      class=${stop ? "round danger" : "round"}
      aria-label=${t(stop ? "record.stop" : "record")}
      onClick=${stop ?? listen}
    >
      <${Icon} name=${stop ? "stop" : "mic"} />
    </button>
  `;
}

function Camera() {
  /** @param {Event & { currentTarget: HTMLInputElement }} event */
  function chosen({ currentTarget: input }) {
    const photo = input.files?.[0];
    input.value = "";
    if (photo)
      shrink(photo).then(
        (picture) => send({ text: "", picture }),
        () => update({ toast: { text: t("error.photo") } }),
      );
  }
  return html`
    <label class="button round">
      <${Icon} name="camera" />
      <input class="unseen" type="file" accept="image/*" aria-label=${t("photo.add")} onChange=${chosen} />
    </label>
  `;
}

export function Composer() {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const composing = useRef(false);
  const [text, setText] = useState(unsent);
  const preview = usePreview(text);
  const models = state.standing?.models;
  const { frequent } = state.suggestions;
  useEffect(() => input.current?.focus(), []);

  function type(/** @type {string} */ typed) {
    setText((unsent = typed));
  }

  function offer(/** @type {string} */ start) {
    type(start);
    input.current?.focus();
  }

  /** If it cannot be stored, it goes back into the input. */
  function submit(/** @type {SubmitEvent} */ event) {
    event.preventDefault();
    const typed = unsent.trim();
    if (!typed || composing.current) return;
    type("");
    send({ text: typed }).catch(() => {
      type(typed);
      update({ toast: { text: t("error.no_key") } });
    });
  }

  // A chip names its currency, since on a trip a bare amount would be in another.
  const examples = state.items.length + frequent.length === 0 ? t("examples").split("|") : [];
  const keepKeyboard = (/** @type {Event} */ event) => event.preventDefault();
  return html`
    <div class="composer">
      ${
        text &&
        preview?.error?.code !== "not_understood" &&
        preview &&
        html`
          <${Preview} outcome=${preview} />
        `
      }
      ${
        !text &&
        html`
          <div class="chips" role="group" aria-label=${t("frequent")}>
            ${examples.map(
              (example) => html`
                <button onClick=${() => offer(example)}>${example}</button>
              `,
            )}
            ${frequent.map(
              ({ name, amount }) => html`
                <button
                  onMouseDown=${keepKeyboard}
                  onClick=${() => (amount ? send({ text: `${name} ${amount.replace(/\.0+$/, "")} ${state.standing?.region.currency}` }) : offer(`${name} `))}
                >
                  <bdi>${name}</bdi>
                  ${
                    amount
                      ? html`
                          <b>${money(amount).replace(/\.0+$/, "")}</b>
                        `
                      : "…"
                  }
                </button>
              `,
            )}
          </div>
        `
      }
      <form onSubmit=${submit}>
        ${
          models?.vision &&
          html`
            <${Camera} />
          `
        }
        <input
          ref=${input}
          value=${text}
          aria-label=${t("message")}
          placeholder=${t("message.hint")}
          enterkeyhint="send"
          autocomplete="off"
          autocapitalize="none"
          maxlength="2000"
          onInput=${(/** @type {FieldEvent} */ event) => type(event.currentTarget.value)}
          onKeyDown=${guardComposition}
          oncompositionstart=${() => (composing.current = true)}
          oncompositionend=${() => (composing.current = false)}
        />
        ${
          models?.speech && !text
            ? html`
                <${Microphone} heard=${offer} />
              `
            : html`
                <button
                  class="round primary"
                  aria-label=${t("send")}
                  disabled=${!text.trim()}
                  onMouseDown=${keepKeyboard}
                  onClick=${() => (composing.current = false)}
                >
                  <${Icon} name="send" />
                </button>
              `
        }
      </form>
    </div>
  `;
}
