exports.endpoint = "https://shop.example/api";
exports.mostItems = 99;
