// Talks to the server. Every failure is an Error whose message can be shown.

// Without any name and password that the page's own address has, which fetch refuses.
export const address = (path, query = {}) =>
  `${new URL(path, location.origin + location.pathname)}?${new URLSearchParams(query)}`;

export const UNREACHABLE = "The server cannot be reached. Is foible still running?";

function unreachable(error) {
  throw error.name === "AbortError" ? error : new Error(UNREACHABLE);
}

export async function request(path, query, options) {
  const response = await fetch(address(path, query), options).catch(unreachable);
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new Error(body?.error?.message ?? `The server failed (${response.status}). See its terminal.`);
}

const sending = (body, type = "application/json") => ({ method: "POST", headers: { "Content-Type": type }, body });

export const get = async (path, query) => (await request(path, query)).json();

export const post = async (path, body = {}, query = {}) =>
  (await request(path, query, sending(JSON.stringify(body)))).json();

export const upload = async (path, file) =>
  (await request(path, { name: file.name }, sending(file, "application/octet-stream"))).json();

/** Posts `body`, and yields each event of the answer as `[name, data]`. */
export async function* stream(path, body, signal) {
  const response = await request(path, {}, { ...sending(JSON.stringify(body)), signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece; !(piece = await reader.read().catch(unreachable)).done; ) {
    const events = (unread + piece.value).split("\n\n");
    unread = events.pop();
    for (const event of events) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(event) ?? [];
      if (name === "error") throw new Error(JSON.parse(data).error.message);
      if (name) yield [name, JSON.parse(data)];
    }
  }
}

/** Wraps `load` so that calls never overlap, and those made during one run share the next. */
export function inTurn(load) {
  let last = Promise.resolve();
  let next = null;
  return () => {
    next ??= last.then(() => {
      next = null;
      return load();
    });
    last = next.catch(() => {});
    return next;
  };
}
