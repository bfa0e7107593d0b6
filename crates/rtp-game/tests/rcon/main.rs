//! The RCON client.

mod connect;
mod packets;
mod queries;
mod teleports;
