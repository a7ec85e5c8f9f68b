const server = require("express")();
server.get("/search/:term", function search(request, response) {
  response.json([request.params.term]);
});
