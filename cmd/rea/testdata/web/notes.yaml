openapi: 3.1.0
info: {title: Notes, version: "2.0"}
servers:
  - url: https://notes.example/api
security:
  - bearer: []
paths:
  /login:
    post:
      operationId: signIn
      summary: Se connecter à l'API
      security: []
      requestBody:
        content:
          application/json:
            schema:
              required: [user, password]
              properties: {user: {type: string}, password: {type: string}}
      responses:
        200: {description: A token}
  /notes/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get: &read
      operationId: readNote
      responses:
        200:
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Note"}
    put:
      <<: *read
      operationId: renameNote
      deprecated: true
  /export:
    $ref: export.yaml
components:
  parameters:
    id: {name: id, in: path, required: true, schema: {type: integer}}
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  schemas:
    Note:
      required: [id]
      properties:
        id: {type: integer}
        replies: {type: array, items: {$ref: "#/components/schemas/Note"}}
