//! The secret that every request must show.

use std::fmt;

use subtle::ConstantTimeEq;

use crate::error::Error;

const MAX_BYTES: usize = 1024;

/// The secret that every request shows as `Authorization: Bearer TOKEN`. It is never printed.
///
/// ```
/// let token = tess_rtp_service::Token::new("hunter2")?;
/// assert_eq!(format!("{token:?}"), "Token(..)");
/// # Ok::<(), tess_rtp_service::Error>(())
/// ```
#[derive(Clone)]
pub struct Token(Box<[u8]>);

impl Token {
    /// Takes the text without the space around it.
    ///
    /// # Errors
    /// Unless it is 1 to 1,024 printable ASCII characters.
    pub fn new(text: &str) -> Result<Self, Error> {
        let bytes = text.trim().as_bytes();
        let fits = (1..=MAX_BYTES).contains(&bytes.len())
            && bytes.iter().all(|byte| (b' '..=b'~').contains(byte));
        fits.then(|| Self(bytes.into())).ok_or(Error::Token)
    }

    /// Whether this is the value of an `Authorization` header with the token. The time that it takes does not
    /// depend on which bytes are right.
    pub(crate) fn is_in(&self, header: &[u8]) -> bool {
        header.split_at_checked("Bearer ".len()).is_some_and(|(scheme, shown)| {
            scheme.eq_ignore_ascii_case(b"Bearer ") && shown.trim_ascii().ct_eq(&self.0).into()
        })
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}
