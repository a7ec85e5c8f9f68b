const $ = selector => document.querySelector(selector);
const headers = () => ({Authorization: "Bearer " + localStorage.grant, "X-CSRF-Token": $("meta").content});

async function signIn(event) {
  event.preventDefault();
  const body = JSON.stringify({user: $("#user").value, password: $("#word").value});
  const session = await (await fetch("/api/login", {method: "POST", body})).json();
  localStorage.grant = session.access_token;
  localStorage.theme = "dark";
  sessionStorage.profile = JSON.stringify({user: "ada", refreshToken: session.refresh_token});
  console.log("signed in with", session.access_token);
  await showNotes();
  const socket = new WebSocket(`ws://${location.host}/live?ticket=SECRET-ticket-5521`);
  socket.onopen = () => socket.send(JSON.stringify({subscribe: "notes", token: session.access_token}));
}

async function showNotes() {
  const list = await (await fetch("/api/notes?limit=10&api_key=SECRET-key-77aa", {headers: headers()})).json();
  for (const {id} of list.items) {
    const note = await (await fetch(`/api/notes/${id}`, {headers: headers()})).json();
    $("#notes").append(Object.assign(document.createElement("li"), {textContent: note.title}));
  }
}

async function renameNote() {
  if (!confirm("Rename it?")) return;
  await fetch(`/api/notes/${1}`, {method: "PUT", headers: headers(), body: new URLSearchParams({title: "Renamed"})});
  await (await fetch("/api/notes/1", {headers: headers()})).json();
  $("h1").textContent = "Renamed";
}

function exportNotes() {
  return fetch("/api/export", {method: "POST"});
}

$("#login").addEventListener("submit", signIn);
$("#rename").addEventListener("click", renameNote);
$("#order").addEventListener("change", event => console.log("order is " + event.target.value));
document.modelContext?.registerTool({
  name: "export_notes",
  description: "Export every note",
  inputSchema: {type: "object", properties: {format: {type: "string"}}},
  execute: exportNotes,
});

if (location.hash === "#poll") {
  setInterval(function poll() {
    debugger;
    fetch("/api/status").then(reply => reply.json());
  }, 450);
}
//# sourceMappingURL=app.js.map
