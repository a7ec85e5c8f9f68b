const base = "https://notes.example/v1";

export function request(route, options) {
  return fetch(base + route, options);
}
