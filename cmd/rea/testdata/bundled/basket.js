const config = require("./config.js");

exports.total = function total(items) {
  if (items.length > config.mostItems) throw new RangeError("the basket holds too many items");
  const subtotal = items.reduce((running, item) => running + item.price * item.quantity, 0);
  return Math.round(subtotal);
};
