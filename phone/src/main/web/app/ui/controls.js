import { useEffect, useRef, useState } from "preact/hooks";
import { state, update } from "../core/state.js";
import { attempt } from "../core/sync.js";
import { t } from "../words/words.js";
import { html } from "./html.js";
import { Icon } from "./icons.js";

/**
 * A button that talks to the server, and takes no second tap until that is over.
 * @param {{ work: () => Promise<any>, then?: (result: any) => void, children?: Children, class?: string }} props
 */
export function Action({ work, then, children, ...rest }) {
  const [busy, setBusy] = useState(false);
  async function run() {
    setBusy(true);
    const result = await attempt(work);
    setBusy(false);
    if (result !== undefined) then?.(result);
  }
  return html`
    <button type="button" disabled=${busy} onClick=${run} ...${rest}>${children}</button>
  `;
}

/**
 * A form that talks to the server.
 * @param {{ work: (fields: Record<string, string>) => Promise<any>, then: (result: any) => void, submit: string, children?: Children }} props
 */
export function Form({ work, then, submit, children }) {
  const [busy, setBusy] = useState(false);
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  async function run(event) {
    event.preventDefault();
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(event.currentTarget)));
    setBusy(true);
    const result = await attempt(() => work(fields));
    setBusy(false);
    if (result !== undefined) then(result);
  }
  return html`
    <form class="form" onSubmit=${run} onKeyDown=${guardComposition}>
      ${children}
      <button class="primary" disabled=${busy}>${submit}</button>
    </form>
  `;
}

/**
 * Keeps the Enter that ends a pinyin composition from sending a form. Safari ends the composition before that key
 * arrives, and marks it only by its code.
 * @param {KeyboardEvent} event
 */
export function guardComposition(event) {
  if (event.key === "Enter" && !event.isComposing && event.keyCode === 229) event.preventDefault();
}

/** @param {{ label: string, children?: Children }} props */
export const Field = ({ label, children }) => html`
  <label class="field">
    <span>${label}</span>
    ${children}
  </label>
`;

/** @param {{ label: string, hint?: string, on: boolean, set: (on: boolean) => Promise<any>, then?: (result: any) => void }} props */
export const Switch = ({ label, hint, on, set, then }) => html`
  <${Action} class="row" role="switch" aria-checked=${on} work=${() => set(!on)} then=${then}>
    <span class="grow">
      ${label}${
        hint &&
        html`
          <small>${hint}</small>
        `
      }
    </span>
    <span class="switch" />
  <//>
`;

/** @param {{ title: string, close: () => void, children?: Children }} props */
export function Sheet({ title, close, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useEffect(() => dialog.current?.showModal(), []);
  return html`
    <dialog
      ref=${dialog}
      aria-label=${title}
      onClose=${close}
      onClick=${(/** @type {Event} */ event) => event.target === dialog.current && close()}
    >
      <div class="sheet">
        <header>
          <h2>${title}</h2>
          <button class="round" aria-label=${t("close")} onClick=${close}><${Icon} name="close" /></button>
        </header>
        ${children}
        <${Toast} />
      </div>
    </dialog>
  `;
}

export function Toast() {
  const { toast } = state;
  useEffect(() => {
    const timer = setTimeout(() => update({ toast: undefined }), 6_000);
    return () => clearTimeout(timer);
  }, [toast]);
  return html`
    <div class="toast" role="alert">
      ${
        toast &&
        html`
          <p>${toast.text}</p>
        `
      }
    </div>
  `;
}

/** @param {{ title: string, back?: string, action?: Children, children?: Children }} props */
export const Page = ({ title, back, action, children }) => html`
  <div class="page" tabindex="-1">
    <header>
      ${
        back &&
        html`
          <a class="round" href=${back} aria-label=${t("back")}><${Icon} name="back" /></a>
        `
      }
      <h1 class="grow">${title}</h1>
      ${action}
    </header>
    ${children}
  </div>
`;

/** @param {{ icon: string, title: string, children?: Children }} props */
export const Empty = ({ icon, title, children }) => html`
  <div class="empty">
    <span class="badge"><${Icon} name=${icon} /></span>
    <h2>${title}</h2>
    ${children}
  </div>
`;

/** @param {{ text: string }} props */
export function Copyable({ text }) {
  const [copied, setCopied] = useState(false);
  return html`
    <div class="copyable">
      <code>${text}</code>
      <button type="button" onClick=${() => navigator.clipboard.writeText(text).then(() => setCopied(true))}>
        ${t(copied ? "copied" : "copy")}
      </button>
    </div>
  `;
}

/**
 * Asks the server whenever `inputs` change or it comes back into reach. The last answer stays until the next has come.
 * @template T
 * @param {() => Promise<T>} fetch
 * @param {unknown[]} inputs
 * @returns {[T | undefined, () => void]}
 */
export function useFetched(fetch, inputs = []) {
  const [value, setValue] = useState(/** @type {T | undefined} */ (undefined));
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    fetch().then(
      (fetched) => wanted && setValue(fetched),
      (error) => wanted && error.message && update({ toast: { text: error.message } }),
    );
    return () => (wanted = false);
  }, [...inputs, round, state.online]);
  return [value, () => setRound(round + 1)];
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
export function download(name, text, type) {
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text], { type })),
    download: name,
  }).click();
}
