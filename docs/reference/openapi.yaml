openapi: 3.1.0
info:
  title: rtp serve
  version: "1"
  description: >-
    Safe, never-repeated landing spots in a Minecraft Java world. A parameter of a POST may come in the query
    or in the body, but not in both. Later releases may add keys to an answer.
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
        "409": { $ref: "#/components/responses/Error", description: "The area has no spot left, the player is dead or a spectator, or no command can send them there." }
        "503": { $ref: "#/components/responses/Error", description: "The record or the game cannot be reached. Nobody was teleported, or will be." }
        "504": { $ref: "#/components/responses/Error", description: "The game has the command, and has not confirmed it." }
        default: { $ref: "#/components/responses/Error" }
  /v1/history:
    get:
      operationId: history
      summary: Who was sent where, and when
      parameters:
        - { name: player, in: query, description: In any letter case., schema: { type: string } }
        - { name: area, in: query, description: "Without it, all areas.", schema: { type: string } }
        - { name: near, in: query, schema: { type: string, examples: ["1200,-344"] } }
        - { name: radius, in: query, description: It needs `near`., schema: { type: integer, minimum: 0, default: 128 } }
        - { name: since, in: query, description: An age or a date., schema: { type: string, examples: [7d] } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
      responses:
        "200":
          description: The entries, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [history]
                properties:
                  history:
                    type: array
                    items:
                      allOf: [$ref: "#/components/schemas/Spot"]
                      required: [time, player, area]
                      properties:
                        time: { type: string, format: date-time }
                        player: { type: [string, "null"] }
                        area: { type: string }
        "400": { $ref: "#/components/responses/Error", description: A parameter is wrong. }
        "401": { $ref: "#/components/responses/Error", description: The token is missing or wrong. }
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
  /v1/check:
    get:
      operationId: check
      summary: Why a column and its chunk are safe, or are not
      parameters:
        - { name: x, in: query, required: true, schema: { $ref: "#/components/schemas/Coordinate" } }
        - { name: z, in: query, required: true, schema: { $ref: "#/components/schemas/Coordinate" } }
        - $ref: "#/components/parameters/area"
      responses:
        "200":
          description: What `rtp check --format json` prints, with the lines for people.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Check" } }
        "400": { $ref: "#/components/responses/Error", description: "A parameter is wrong." }
        "401": { $ref: "#/components/responses/Error", description: "The token is missing or wrong." }
        "404": { $ref: "#/components/responses/Error", description: "There is no such area." }
        "500": { $ref: "#/components/responses/Error", description: "The chunk is damaged." }
        "503": { $ref: "#/components/responses/Error", description: "The queue is full." }
        default: { $ref: "#/components/responses/Error" }
  /v1/land:
    get:
      operationId: land
      summary: An area's chunks by kind, and the spots that it has left
      parameters:
        - $ref: "#/components/parameters/area"
      responses:
        "200":
          description: The count. While `regions_left` is above 0, each request refines it.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Land" } }
        "400": { $ref: "#/components/responses/Error", description: "A parameter is wrong." }
        "401": { $ref: "#/components/responses/Error", description: "The token is missing or wrong." }
        "404": { $ref: "#/components/responses/Error", description: "There is no such area." }
        "503": { $ref: "#/components/responses/Error", description: "The queue is full." }
        default: { $ref: "#/components/responses/Error" }
  /v1/marks:
    get:
      operationId: marks
      summary: The claims and the waiting spots in a box
      parameters:
        - { name: min_x, in: query, required: true, schema: { $ref: "#/components/schemas/Coordinate" } }
        - { name: min_z, in: query, required: true, schema: { $ref: "#/components/schemas/Coordinate" } }
        - { name: max_x, in: query, required: true, schema: { $ref: "#/components/schemas/Coordinate" } }
        - { name: max_z, in: query, required: true, schema: { $ref: "#/components/schemas/Coordinate" } }
        - $ref: "#/components/parameters/area"
      responses:
        "200":
          description: The marks.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Marks" } }
        "400": { $ref: "#/components/responses/Error", description: "A parameter is wrong." }
        "401": { $ref: "#/components/responses/Error", description: "The token is missing or wrong." }
        "404": { $ref: "#/components/responses/Error", description: "There is no such area." }
        "503": { $ref: "#/components/responses/Error", description: "The queue is full." }
        default: { $ref: "#/components/responses/Error" }
  /v1/tiles/{area}/{layer}/{zoom}/{x}/{z}.png:
    get:
      operationId: tile
      summary: A picture of 512×512 pixels, which is clear where there is nothing to show
      parameters:
        - { name: area, in: path, required: true, schema: { $ref: "#/components/schemas/Area" } }
        - { name: layer, in: path, required: true, schema: { enum: [terrain, verdicts, claims, borders, area] } }
        - name: zoom
          in: path
          required: true
          description: A pixel is 2^zoom blocks wide. Terrain begins at 0, and claims end at 9.
          schema: { type: integer, minimum: -4, maximum: 16 }
        - { name: x, in: path, required: true, description: In tiles from the block 0., schema: { type: integer } }
        - { name: z, in: path, required: true, description: In tiles from the block 0., schema: { type: integer } }
        - { name: If-None-Match, in: header, description: The `ETag` of an earlier answer., schema: { type: string } }
      responses:
        "200": { $ref: "#/components/responses/Tile" }
        "202": { $ref: "#/components/responses/Tile", description: Some regions are not drawn yet. Ask again. }
        "304": { description: The picture is the same. `Regions-Left` says whether it is whole. }
        "400": { $ref: "#/components/responses/Error", description: "A parameter is wrong." }
        "401": { $ref: "#/components/responses/Error", description: "The token is missing or wrong." }
        "404": { $ref: "#/components/responses/Error", description: "There is no such area or layer, or the tile is out of range." }
        "503": { $ref: "#/components/responses/Error", description: "The queue is full." }
        default: { $ref: "#/components/responses/Error" }
  /:
    get:
      operationId: page
      summary: The live map. It loads its files from /page/, and its data from the routes above.
      security: []
      responses:
        "200":
          description: The page.
          content:
            text/html: { schema: { type: string } }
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
    Tile:
      description: The tile.
      headers:
        ETag: { schema: { type: string } }
        Regions-Left: { description: The regions that are not drawn yet., schema: { type: integer } }
      content:
        image/png: {}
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
                enum: [bad_request, unauthorized, no_route, no_area, no_tile, no_player, wrong_method, too_slow, no_spot,
                  other_dimension, player_dead, player_spectator, too_large, unreadable, record_unavailable,
                  game_unavailable, busy, outcome_unknown]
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
      required: [given, record_up, game_up, default_area, areas, game, faults]
      properties:
        given: { type: integer, description: "The chunks given out in the served dimensions, by all who share the record." }
        record_up: { type: boolean }
        game_up: { type: [boolean, "null"], description: It is null without RCON. }
        default_area: { type: string }
        areas:
          type: array
          items:
            type: object
            required: [name, dimension, served, ready, exhausted, stock, last_day]
            properties:
              name: { type: string }
              dimension: { type: string }
              served: { type: integer, description: The spots that this process has given out. }
              ready: { type: integer, description: The spots that are judged and wait. }
              exhausted: { type: boolean, description: No spot is left until something changes. }
              stock: { type: integer, description: The spots in the datapack's stock. }
              last_day: { type: integer, description: The spots of the last 24 hours. }
        game:
          type: [object, "null"]
          required: [up, fault, generating]
          properties:
            up: { type: boolean }
            fault: { type: [string, "null"] }
            generating:
              type: [object, "null"]
              required: [state, reason, bytes, limit, islands]
              properties:
                state: { enum: [idle, working, waiting, stopped] }
                reason: { type: [string, "null"] }
                bytes: { type: integer, description: What the new land takes on disk. }
                limit: { type: integer }
                islands:
                  type: array
                  description: The land that is forced, or not saved yet.
                  items:
                    allOf: [$ref: "#/components/schemas/Box"]
                    properties: { area: { type: string }, dimension: { type: string } }
        faults:
          type: array
          description: What is wrong now.
          items:
            type: object
            required: [message, remedy]
            properties: { message: { type: string }, remedy: { type: [string, "null"] } }
    Coordinate: { type: number, minimum: -30000000, exclusiveMaximum: 30000000 }
    Column:
      type: object
      required: [x, z]
      properties: { x: { type: integer }, z: { type: integer } }
    Box:
      type: object
      description: Blocks, with both corners inside.
      required: [min_x, min_z, max_x, max_z]
      properties: { min_x: { type: integer }, min_z: { type: integer }, max_x: { type: integer }, max_z: { type: integer } }
    Statement:
      type: object
      required: [safe, words]
      properties:
        safe: { type: boolean }
        cause: { type: [string, "null"], examples: [lava, claimed] }
        words: { type: array, items: { type: string }, description: "Lines for people. Of a refusal, the first is the cause." }
    Check:
      type: object
      required: [dimension, column, by_blocks, chunk]
      properties:
        dimension: { type: string }
        column: { allOf: [$ref: "#/components/schemas/Statement", $ref: "#/components/schemas/Column"] }
        by_blocks:
          description: What the column's blocks alone would say, if a border, an edge or a claim decides.
          oneOf: [$ref: "#/components/schemas/Statement", type: "null"]
        chunk:
          allOf: [$ref: "#/components/schemas/Statement", $ref: "#/components/schemas/Column"]
          properties: { given_out: { type: boolean } }
    Land:
      type: object
      required: [left, is_estimate, regions_left, kinds, generated_share, area, land, spawn, claim_warnings]
      properties:
        left: { type: integer, description: The spots left in the land that exists. }
        is_estimate: { type: boolean }
        regions_left: { type: integer, description: The regions that are not counted yet. }
        kinds:
          type: array
          items:
            type: object
            required: [label, chunks, pattern]
            properties:
              label: { type: string }
              chunks: { type: integer }
              pattern: { type: array, items: { type: integer }, description: "Its 8×8 pixels in the layer `verdicts`, as RGBA." }
        generated_share: { type: [number, "null"], description: The part of the area that is generated and open to landings. }
        area: { oneOf: [$ref: "#/components/schemas/Box", type: "null"] }
        land: { oneOf: [$ref: "#/components/schemas/Box", type: "null"] }
        spawn: { oneOf: [$ref: "#/components/schemas/Column", type: "null"] }
        claim_warnings: { type: array, maxItems: 5, items: { type: string }, description: Files of claims that are in doubt. }
    Marks:
      type: object
      required: [claims, more_claims, waiting]
      properties:
        claims:
          type: array
          maxItems: 300
          items:
            allOf: [$ref: "#/components/schemas/Box"]
            required: [kind, source, name]
            properties:
              kind: { enum: [claim, home, exclusion] }
              source: { type: string, examples: [WorldGuard] }
              name: { type: string, description: "Players choose it, so escape it." }
        more_claims: { type: boolean }
        waiting: { type: array, maxItems: 2000, items: { $ref: "#/components/schemas/Column" } }
