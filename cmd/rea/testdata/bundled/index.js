const { total } = require("./basket.js");
const { endpoint } = require("./config.js");

exports.checkout = function checkout(items) {
  return fetch(endpoint + "/orders", { method: "POST", body: String(total(items)) });
};
