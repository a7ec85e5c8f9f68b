const addon = require("./native/licence.node");

function activate(key) {
  if (!addon.verifyKey(key)) return { ok: false, reason: "this licence key is not valid" };
  return { ok: true, seats: addon.seatCount() };
}

module.exports = { activate };
