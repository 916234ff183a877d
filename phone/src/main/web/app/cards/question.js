import { useState } from "preact/hooks";
import { state } from "../core/state.js";
import { attempt, send } from "../core/sync.js";
import { guardComposition } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { t } from "../words/words.js";
import { Card } from "./card.js";

/** @param {Question} question */
const isBeingAnswered = (question) => state.outbox.some((queued) => queued.reply_to === question.id);

/** @param {{ question?: Question }} outcome */
export const isOpen = ({ question }) =>
  !!question &&
  !isBeingAnswered(question) &&
  !!state.standing?.inbox.drafts.some(
    (draft) => draft.question.id === question.id && draft.question.text === question.text,
  );

/** @param {{ question: Question, dismiss?: boolean }} props */
export function Options({ question, dismiss }) {
  const [tapped, setTapped] = useState(false);
  const { id, options } = question;

  /** @param {string} text */
  function answer(text) {
    setTapped(true);
    attempt(() => send({ text, reply_to: id })).then(() => setTapped(false));
  }

  /** The label reads better in the timeline, and the server takes it too. */
  const wording = (/** @type {Option} */ option) =>
    options.filter(({ label }) => label === option.label).length === 1 ? option.label : option.value;
  return html`
    <div class="actions">
      ${options.map(
        (option) => html`
          <button
            class=${option.value === "yes" ? "primary" : ""}
            disabled=${tapped}
            onClick=${() => answer(wording(option))}
          >
            ${option.label}
          </button>
        `,
      )}
      ${
        dismiss &&
        !options.some(({ value }) => value === "no") &&
        html`
          <button class="plain" disabled=${tapped} onClick=${() => answer(t("no"))}>${t("dismiss")}</button>
        `
      }
    </div>
  `;
}

/** @param {{ question: Question }} props */
function TypedAnswer({ question }) {
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  function submit(event) {
    event.preventDefault();
    const text = `${new FormData(event.currentTarget).get("answer")}`;
    attempt(() => send({ text, reply_to: question.id }));
  }
  return html`
    <form class="inline" onSubmit=${submit} onKeyDown=${guardComposition}>
      <input
        name="answer"
        required
        autocomplete="off"
        aria-label=${question.text}
        inputmode=${question.field.endsWith("amount") ? "decimal" : "text"}
      />
      <button class="primary">${t("answer")}</button>
    </form>
  `;
}

/**
 * The newest question is answered in the input below it. Any other has a field of its own.
 * @param {{ question: Question, open: boolean, newest?: boolean, about?: string }} props
 */
export const QuestionCard = ({ question, open, newest, about }) => html`
  <${Card} tone=${open ? "asking" : "settled"} icon="question" heading=${t(open ? "question" : "question.closed")}>
    ${
      about &&
      html`
        <p class="note">
          “
          <bdi>${about}</bdi>
          ”
        </p>
      `
    }
    <p>${question.text}</p>
    ${
      open &&
      !newest &&
      (question.options.length === 0 || /amount|date/.test(question.field)) &&
      html`
        <${TypedAnswer} question=${question} />
      `
    }
    ${
      open &&
      html`
        <${Options} question=${question} dismiss />
      `
    }
  <//>
`;
