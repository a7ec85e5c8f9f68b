const { contextBridge, ipcRenderer } = require("electron");
const { Channels } = require("./channels");

contextBridge.exposeInMainWorld("notes", {
  activate: (key) => ipcRenderer.invoke(Channels.activate, key),
  send: (channel, ...rest) => ipcRenderer.send(channel, ...rest),
  onSaved: (listener) => ipcRenderer.on(Channels.saved, listener),
});
