import htm from "htm";
import { h } from "preact";

/** Values become text or properties, and never markup. */
export const html = htm.bind(h);
