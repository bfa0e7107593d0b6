//! The RCON client.

mod connect;
mod packets;
mod teleports;
