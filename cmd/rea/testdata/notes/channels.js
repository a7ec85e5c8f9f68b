exports.Channels = Object.freeze({ activate: "licence:activate", save: "note:save", saved: "note:saved" });
