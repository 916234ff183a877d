/** A vault's search beside ripgrep, and the other domains' work on large inputs. */

import assert from "node:assert";
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { day, once, shown, table, time } from "./measure.js";
import { Steward } from "./steward.js";

const PAGES = 10_000;

let seed = 1;
const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;

/** A few words are very common and most are rare, as in any language. */
const rank = () => Math.floor(50_000 ** (random(1e6) / 1e6));
const latin = (rank) => ((rank * 2_654_435_761) % 26 ** 6).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
const chinese = (rank) => String.fromCodePoint(0x4e00 + (rank % 3001), 0x4e00 + ((rank * 7) % 2999));

function fill(vault) {
  for (let page = 0; page < PAGES; page++) {
    const [word, space] = page % 2 ? [latin, " "] : [chinese, ""];
    const line = () => Array.from({ length: 14 }, () => word(rank())).join(space);
    const lines = [...Array.from({ length: 5 + random(60) }, line), `[[page ${random(PAGES)}]]`];
    mkdirSync(`${vault}/topic ${page % 100}`, { recursive: true });
    writeFileSync(`${vault}/topic ${page % 100}/page ${page}.md`, lines.join("\n"));
  }
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@localhost", "-c", "gc.auto=0"];
  for (const step of [["init"], ["add", "."], ["commit", "-m", "pages"]])
    execFileSync("git", [...identity, ...step, ...(step[0] === "add" ? [] : ["-q"])], { cwd: vault });
}

/** A gigabyte: ten years of steps from a phone and a watch, and of heartbeats. */
function exportOfHealth(file) {
  const device = "&lt;&lt;HKDevice: 0x281d2c0f0&gt;, name:Apple Watch, manufacturer:Apple Inc., model:Watch&gt;";
  const kinds = [
    ["StepCount", "phone", "count"],
    ["StepCount", "watch", "count"],
    ["HeartRate", "watch", "count/min"],
  ];
  writeFileSync(file, "<HealthData>\n");
  for (let ago = 0; statSync(file).size < 2 ** 30; ago++) {
    const records = Array.from({ length: 288 }, (_, n) => {
      const at = `${day(ago)} ${new Date(n * 300_000).toISOString().slice(11, 19)} +0000`;
      return kinds.map(
        ([type, source, unit]) =>
          `<Record type="HKQuantityTypeIdentifier${type}" sourceName="${source}" sourceVersion="11.2" device="${device}" unit="${unit}" creationDate="${at}" startDate="${at}" endDate="${at}" value="${50 + random(50)}"/>\n`,
      );
    });
    appendFileSync(file, records.flat().join(""));
  }
  appendFileSync(file, "</HealthData>");
}

export async function life() {
  const vault = mkdtempSync(`${tmpdir()}/steward-vault-`);
  fill(vault);
  const steward = await new Steward({ STEWARD_VAULT: vault, STEWARD_JAVA_OPTIONS: "-Xmx256m" }).start();
  steward.host = (await steward.send("/v1/tokens", { name: "notes", scopes: ["notes.read"] })).result.token;
  const row = table("Work, in ms", "Steward", "ripgrep");
  const search = (query) => () => steward.mcp("notes_search", { query });
  row("Search 10,000 pages at once after a start, MCP", shown(await once(search(latin(2)))), "");
  const queries = {
    "A rare word": latin(20_000),
    "A common word": latin(2),
    "A rare Chinese word": chinese(20_000),
    "A word that no page has": "zebra",
  };
  for (const [name, query] of Object.entries(queries)) {
    // It ends with 1 when it finds nothing.
    const ripgrep = () =>
      assert([0, 1].includes(spawnSync("rg", ["-inF", query, vault], { maxBuffer: 2 ** 30 }).status));
    row(`${name}, MCP`, shown((await time(search(query), 100)).median), shown((await time(ripgrep, 20)).median));
  }
  const say = async (name, text, calls) =>
    row(`${name}, device`, shown((await time(() => steward.say(text), calls)).median), "");
  await say("Capture a note", "note: buy seeds", 10);
  await say("Record a contact", "called Mum", 10);
  await say("Lint the vault", "lint notes", 2);
  await say("Write in the journal", "journal: a good day", 100);
  await say("Log a run", "run 5k", 100);
  exportOfHealth(`${steward.home}/export.xml`);
  row(
    "Import 1 GB of Apple Health in a 256 MB heap, command",
    shown(await once(() => steward.run("import-health", `${steward.home}/export.xml`))),
    "",
  );
  await say("Health trends after that", "health", 50);
  await steward.remove();
  rmSync(vault, { recursive: true });
}
