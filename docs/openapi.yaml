openapi: 3.1.0
info:
  title: rtp serve
  version: "1"
  description: >-
    Safe, never-repeated landing spots in a Minecraft Java world. Each parameter may come in the query or in
    the body, but not in both. Later releases may add keys to an answer.
  license: { name: MIT OR Apache-2.0, identifier: MIT OR Apache-2.0 }
servers:
  - url: http://127.0.0.1:8765
security:
  - token: []
paths:
  /v1/spots:
    post:
      operationId: takeSpots
      summary: Take spots, whose chunks are never given out again
      parameters:
        - $ref: "#/components/parameters/area"
        - { name: count, in: query, schema: { $ref: "#/components/schemas/Count" } }
      requestBody:
        content:
          application/json: { schema: { $ref: "#/components/schemas/SpotsRequest" } }
          application/x-www-form-urlencoded: { schema: { $ref: "#/components/schemas/SpotsRequest" } }
      responses:
        "200":
          description: The spots. There are fewer than asked for if the area runs out or four seconds find no more.
          content:
            application/json:
              schema:
                type: object
                required: [spots]
                properties:
                  spots: { type: array, minItems: 1, items: { $ref: "#/components/schemas/Spot" } }
        "400": { $ref: "#/components/responses/Error", description: A parameter is wrong. }
        "401": { $ref: "#/components/responses/Error", description: The token is missing or wrong. }
        "404": { $ref: "#/components/responses/Error", description: There is no such area. }
        "409": { $ref: "#/components/responses/Error", description: The area has no spot left. }
        "503": { $ref: "#/components/responses/Error", description: "The record cannot be reached, or no spot was found yet." }
        default: { $ref: "#/components/responses/Error" }
  /v1/teleport:
    post:
      operationId: teleport
      summary: Teleport a player to a fresh spot, over RCON
      description: "`player` is required, in the query or in the body."
      parameters:
        - { name: player, in: query, schema: { $ref: "#/components/schemas/Player" } }
        - $ref: "#/components/parameters/area"
      requestBody:
        content:
          application/json: { schema: { $ref: "#/components/schemas/TeleportRequest" } }
          application/x-www-form-urlencoded: { schema: { $ref: "#/components/schemas/TeleportRequest" } }
      responses:
        "200":
          description: The game has teleported the player.
          content:
            application/json:
              schema:
                type: object
                required: [player, spot]
                properties:
                  player: { $ref: "#/components/schemas/Player" }
                  spot: { $ref: "#/components/schemas/Spot" }
        "400": { $ref: "#/components/responses/Error", description: A parameter is wrong. }
        "401": { $ref: "#/components/responses/Error", description: The token is missing or wrong. }
        "404": { $ref: "#/components/responses/Error", description: "There is no such area, or the player is not online." }
        "409": { $ref: "#/components/responses/Error", description: "The area has no spot left, or no command can send the player there." }
        "503": { $ref: "#/components/responses/Error", description: The record or the game cannot be reached. }
        default: { $ref: "#/components/responses/Error" }
  /v1/status:
    get:
      operationId: status
      summary: What has been given out, and whether the record and the game can be reached
      responses:
        "200":
          description: The status. If the record cannot be reached, it has the last known numbers.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Status" } }
        "401": { $ref: "#/components/responses/Error", description: The token is missing or wrong. }
        default: { $ref: "#/components/responses/Error" }
  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus
      responses:
        "200":
          description: The metrics, among them `rtp_spots_given_total`.
          content:
            application/openmetrics-text: { schema: { type: string } }
        "401": { $ref: "#/components/responses/Error", description: The token is missing or wrong. }
        default: { $ref: "#/components/responses/Error" }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    area: { name: area, in: query, schema: { $ref: "#/components/schemas/Area" } }
  responses:
    Error:
      description: The request was not met.
      content:
        application/json:
          schema:
            type: object
            required: [error, code]
            properties:
              error: { type: string, description: A sentence for people. }
              code:
                type: string
                enum: [bad_request, unauthorized, no_route, no_area, no_player, wrong_method, too_slow, no_spot,
                  other_dimension, too_large, record_unavailable, game_unavailable, busy]
  schemas:
    Area: { type: string, description: An area of the config file. The status names the default. }
    Count: { type: integer, minimum: 1, maximum: 1000, default: 1 }
    Player:
      type: string
      description: A name or a UUID.
      pattern: "^([.A-Za-z0-9_][A-Za-z0-9_]{1,15}|[A-Za-z0-9_]|[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})$"
    SpotsRequest:
      type: object
      additionalProperties: false
      properties:
        area: { $ref: "#/components/schemas/Area" }
        count: { $ref: "#/components/schemas/Count" }
    TeleportRequest:
      type: object
      additionalProperties: false
      properties:
        player: { $ref: "#/components/schemas/Player" }
        area: { $ref: "#/components/schemas/Area" }
    Spot:
      type: object
      description: The block that holds the feet. Teleport to x + 0.5, y, z + 0.5.
      required: [x, "y", z, biome, ground, dimension]
      properties:
        x: { type: integer }
        "y": { type: integer }
        z: { type: integer }
        biome: { type: string, examples: ["minecraft:plains"] }
        ground: { type: string, description: The block under the feet. }
        dimension: { type: string, examples: ["minecraft:overworld"] }
    Status:
      type: object
      required: [given, record_up, game_up, default_area, areas]
      properties:
        given: { type: integer, description: "The chunks given out in the served dimensions, by all who share the record." }
        record_up: { type: boolean }
        game_up: { type: [boolean, "null"], description: It is null without RCON. }
        default_area: { type: string }
        areas:
          type: array
          items:
            type: object
            required: [name, dimension, served, ready, exhausted, stock]
            properties:
              name: { type: string }
              dimension: { type: string }
              served: { type: integer, description: The spots that this process has given out. }
              ready: { type: integer, description: The spots that are judged and wait. }
              exhausted: { type: boolean, description: No spot is left until something changes. }
              stock: { type: integer, description: The spots in the datapack's stock. }
