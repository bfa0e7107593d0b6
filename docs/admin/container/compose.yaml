# rtp beside itzg's image. With `rtp` from the Linux archive in this folder:
#
#   openssl rand -hex 16 > rcon-password
#   openssl rand -hex 16 > rtp-token          # user 1000 must be able to read both
#   echo EULA=true > .env                     # if you accept Minecraft's EULA
#   docker compose up -d --wait minecraft
#   docker compose run --rm rtp setup --yes
#   docker compose restart minecraft
#   docker compose up -d
services:
  minecraft:
    image: itzg/minecraft-server
    environment:
      # Leave REMOVE_OLD_DATAPACKS off: it would delete the pack.
      EULA: ${EULA:?accept the EULA of Minecraft in .env}
      TYPE: PAPER
      RCON_PASSWORD_FILE: /run/secrets/rcon-password
    ports: ["25565:25565"]
    volumes: ["./data:/data"]
    secrets: [rcon-password]
    restart: unless-stopped

  rtp:
    build: .
    command:
      - serve
      - --rcon=minecraft:25575
      - --rcon-password-file=/run/secrets/rcon-password
      - --listen=0.0.0.0:8765
      - --token-file=/run/secrets/rtp-token
    ports: ["127.0.0.1:8765:8765"]
    volumes: ["./data:/data"]
    secrets: [rcon-password, rtp-token]
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    cap_drop: [ALL]
    depends_on:
      minecraft: { condition: service_healthy }
    restart: unless-stopped

secrets:
  rcon-password: { file: rcon-password }
  rtp-token: { file: rtp-token }
