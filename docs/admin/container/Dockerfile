# Copy `rtp` from the Linux archive into this folder. It is static, so the image needs nothing else.
FROM scratch
COPY rtp /rtp
# The user and the folder of itzg's image.
USER 1000:1000
WORKDIR /data
ENTRYPOINT ["/rtp"]
