import { request } from "./api.js";

export async function onActivate() {
  const typed = document.querySelector("#key").value;
  const answer = await window.notes.activate(typed);
  if (answer.ok) await request(`/seats/${answer.seats}`, { method: "PUT" });
}

export function onSave(text) {
  window.notes.send("note:save", "draft", text);
  window.notes.send("note:print");
}
