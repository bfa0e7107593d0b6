//! Reused buffers that stay within the size limit.

use crate::Damage;
use crate::limits::MAX_BYTES;

/// A buffer that one giant chunk has grown past this is given back.
const KEPT_SIZE: usize = 4 << 20;

/// Makes a buffer at least this long. Running out of memory costs the chunk, not the process.
pub(crate) fn grow(buffer: &mut Vec<u8>, len: usize) -> Result<(), Damage> {
    if len > MAX_BYTES {
        return Err(Damage::TooLarge);
    }
    if len > buffer.len() {
        buffer.try_reserve(len - buffer.len()).map_err(|error| Damage::io(error.into()))?;
        buffer.resize(len, 0);
    }
    Ok(())
}

/// Frees a buffer that is unusually large.
pub(crate) fn release(buffer: &mut Vec<u8>) {
    if buffer.capacity() > KEPT_SIZE {
        *buffer = Vec::new();
    }
}
