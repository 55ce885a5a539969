// What can be said at this table, to search.

import { byId, draw, html } from "./dom.js";

const search = byId("phrase-search");
let known = [];

export function showPhrases(phrases) {
  known = phrases;
  const words = search.value.toLowerCase().split(/\s+/);
  const matches = ({ help, sentences }) => words.every((word) => `${help} ${sentences}`.toLowerCase().includes(word));
  draw(byId("phrase-list"), phrases.filter(matches), (found) =>
    found.length
      ? found.map(({ help, sentences }) => html("div", {}, html("dt", {}, help), sentences.map((it) => html("dd", {}, it))))
      : html("div", {}, html("dt", {}, "No phrase has those words.")),
  );
}

search.addEventListener("input", () => showPhrases(known));
