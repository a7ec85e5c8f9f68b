// Calls to the server, which passes them to the catalog's tools.

const TOKEN = 'rea-token';

/** Moves a token from the link into this origin's storage, so that other tabs and copied links work without it. Says whether it is new. */
export function adoptToken() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has('token')) return false;
  const fresh = localStorage.getItem(TOKEN) !== fragment.get('token');
  localStorage.setItem(TOKEN, fragment.get('token'));
  fragment.delete('token');
  history.replaceState(history.state, '', `#${fragment}`);
  return fresh;
}

class Refusal extends Error {
  constructor(message, advice) {
    super(message);
    this.advice = advice;
  }
}

async function post(endpoint, body) {
  let response;
  try {
    response = await fetch(`/api/${endpoint}`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${localStorage.getItem(TOKEN)}` },
      body: JSON.stringify(body),
    });
  } catch {
    throw new Refusal('the server has ended', 'Run rea view again, and open the link that it prints.');
  }
  const reply = await response.json();
  if (!response.ok) throw new Refusal(reply.error.message, reply.error.remediation?.action);
  return reply;
}

/** Gives the files on the command line, and whether Evidence came with them. */
export const start = () => post('start', {});

/** Reads the bundles and workspaces again, for what an agent has added since. */
export const reread = () => post('reread', {});

/** Says whether a path is a program, a container, both or neither. */
export const open = (path) => post('open', { path });

/** Runs a tool on the file at path, and gives its result and limitations. */
export const run = (name, path, args) => post(`tools/${name}`, { path, arguments: args });

/** Runs a tool for its result alone. */
export const ask = async (name, path, args) => (await run(name, path, args)).result;
