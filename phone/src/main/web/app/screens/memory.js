import { useState } from "preact/hooks";
import { call, resultOf } from "../core/api.js";
import { state } from "../core/state.js";
import { Action, download, Empty, Field, Form, Page, Sheet, useFetched } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { day, dayOf, t } from "../words/words.js";

/** @typedef {{ id: string, kind: string, text: string, source: string, local_only: boolean, untrusted: boolean, at: string }} Remembered */

const save = async () => download("steward-memory.md", (await call("memory.export")).text, "text/markdown");

/** @param {{ memory: Remembered, close: () => void }} props */
const MemoryEditor = ({ memory: { id, text, local_only }, close }) => html`
  <${Sheet} title=${t("edit")} close=${close}>
    <${Form}
      work=${(/** @type {Record<string, string>} */ fields) => call("memory.edit", { id, text: fields.text, local_only: "local" in fields })}
      then=${close}
      submit=${t("save")}
    >
      <${Field} label=${t("memory")}><textarea name="text" required rows="4" maxlength="500" defaultValue=${text} /><//>
      <label class="choice">
        <input type="checkbox" name="local" defaultChecked=${local_only} />
        <span>
          ${t("local_only")}
          <small>${t("local_only.hint")}</small>
        </span>
      </label>
    <//>
    <${Action} class="danger wide" work=${() => call("memory.forget", { id })} then=${close}>${t("forget")}<//>
  <//>
`;

export function Memory() {
  const [found] = useFetched(async () => resultOf(await call("memory.search")), [state.revision]);
  const [edited, setEdited] = useState(/** @type {Remembered | undefined} */ (undefined));
  /** @type {Remembered[]} */
  const memories = found?.memories ?? [];

  /** @param {Remembered} memory */
  function row(memory) {
    const details = [
      t(`source.${memory.source}`),
      day(dayOf(memory.at)),
      memory.local_only && t("local_only"),
      memory.untrusted && t("untrusted"),
    ];
    return html`
      <button key=${memory.id} class="row" onClick=${() => setEdited(memory)}>
        <span class="grow">
          <bdi>${memory.text}</bdi>
          <small>${details.filter(Boolean).join(" · ")}</small>
        </span>
      </button>
    `;
  }

  return html`
    <${Page} title=${t("memory")} back="#settings">
      ${
        found &&
        !memories.length &&
        html`
          <${Empty} icon="education" title=${t("memory.none")}><p>${t("memory.none.hint")}</p><//>
        `
      }
      ${["correction", "fact", "episode"]
        .filter((kind) => memories.some((memory) => memory.kind === kind))
        .map(
          (kind) => html`
            <h2 class="section">${t(`memory.${kind}`)}</h2>
            <div class="list">${memories.filter((memory) => memory.kind === kind).map(row)}</div>
          `,
        )}
      ${
        memories.length > 0 &&
        html`
          <${Action} class="wide" work=${save}>${t("memory.export")}<//>
        `
      }
      ${
        edited &&
        html`
          <${MemoryEditor} memory=${edited} close=${() => setEdited(undefined)} />
        `
      }
    <//>
  `;
}
