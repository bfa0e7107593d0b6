//! Why a map could not be drawn.

/// Why a map could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An allocation failed. A smaller size or area needs less.
    #[error("the map is too large for the memory at hand")]
    OutOfMemory,
    /// The PNG encoder refused the picture, for this reason.
    #[error("cannot encode the map: {0}")]
    Encoding(String),
    /// The regions cannot be listed, or the stored verdicts cannot be read. The text names the file.
    #[error("{0}")]
    Reading(String),
}

impl Error {
    pub(crate) fn encoding(cause: impl ToString) -> Self {
        Self::Encoding(cause.to_string())
    }
}

/// Like `vec![value; len]`, which would abort where this fails.
pub(crate) fn try_vec<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    values.resize(len, value);
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allocation_that_fails_is_an_error() {
        assert_eq!(try_vec(0_u8, isize::MAX as usize), Err(Error::OutOfMemory));
    }
}
