const { app, BrowserWindow, ipcMain, utilityProcess } = require("electron");
const fs = require("node:fs");
const path = require("node:path");
const { Channels } = require("./channels");
const licence = require("./licence");

let mainWindow;

function createWindow() {
  mainWindow = new BrowserWindow({
    webPreferences: { preload: path.join(__dirname, "preload.js"), contextIsolation: true, sandbox: false },
  });
  mainWindow.loadFile(path.join(__dirname, "ui", "index.html"));
  utilityProcess.fork(path.join(__dirname, "indexer.js"));
}

ipcMain.handle(Channels.activate, async (event, key) => licence.activate(key.trim()));

ipcMain.on(Channels.save, (event, name, text) => {
  fs.writeFileSync(path.join(app.getPath("userData"), name + ".txt"), text);
  event.sender.send(Channels.saved, name);
});

app.whenReady().then(createWindow);
