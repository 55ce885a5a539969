// Following a view. EventSource cannot send the token in a header, so this reads the events itself.

import { byId } from "./dom.js";

const SILENCE = 12000; // ms; the server sends something every five seconds
const RETRY = 1000;

/** Show each view until the server refuses the headers. A hidden tab lets go: browsers allow few connections. */
export async function follow(path, show, headers = () => ({})) {
  for (let failures = 0; ; failures += 1) {
    await visible();
    const control = new AbortController();
    const leave = () => control.abort();
    let watchdog = setTimeout(leave, SILENCE);
    document.addEventListener("visibilitychange", leave);
    try {
      const sent = await headers();
      const response = await fetch(path, { headers: sent, signal: control.signal });
      if (response.status === 401 && sent.authorization === (await headers()).authorization) return;
      for await (const event of response.ok ? events(response.body) : []) {
        clearTimeout(watchdog);
        watchdog = setTimeout(leave, SILENCE);
        failures = 0;
        byId("offline").hidden = true;
        if (event.startsWith("data: ")) show(JSON.parse(event.slice("data: ".length)));
      }
    } catch (error) {
      if (!control.signal.aborted && !failures) console.warn(error);
    } finally {
      clearTimeout(watchdog);
      document.removeEventListener("visibilitychange", leave);
      leave();
    }
    if (failures && !document.hidden) {
      byId("offline").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}

async function* events(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    rest = parts.pop();
    yield* parts;
  }
}

async function visible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}
