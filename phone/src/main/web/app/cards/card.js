import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";

/** @param {{ tone: string, icon: string, heading: string, children?: Children }} props */
export const Card = ({ tone, icon, heading, children }) => html`
  <div class="card ${tone}">
    <p class="heading">
      <${Icon} name=${icon} />
      ${heading}
    </p>
    ${children}
  </div>
`;
