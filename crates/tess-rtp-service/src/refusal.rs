//! Why a request is not met.

use std::fmt::{self, Display};

use hyper::StatusCode;

/// Its name in snake case is the `code` of the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    BadRequest,
    Unauthorized,
    NoRoute,
    NoArea,
    NoTile,
    NoPlayer,
    WrongMethod,
    TooSlow,
    NoSpot,
    OtherDimension,
    PlayerDead,
    PlayerSpectator,
    TooLarge,
    Unreadable,
    RecordUnavailable,
    GameUnavailable,
    Busy,
    OutcomeUnknown,
}

impl Reason {
    pub(crate) fn status(self) -> StatusCode {
        match self {
            Self::BadRequest => StatusCode::BAD_REQUEST,
            Self::Unauthorized => StatusCode::UNAUTHORIZED,
            Self::NoRoute | Self::NoArea | Self::NoTile | Self::NoPlayer => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::NoSpot | Self::OtherDimension | Self::PlayerDead | Self::PlayerSpectator => {
                StatusCode::CONFLICT
            }
            Self::OutcomeUnknown => StatusCode::GATEWAY_TIMEOUT,
            Self::Unreadable => StatusCode::INTERNAL_SERVER_ERROR,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::RecordUnavailable | Self::GameUnavailable | Self::Busy => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        }
    }

    pub(crate) fn because(self, message: impl Display) -> Refusal {
        Refusal { error: message.to_string(), code: self }
    }
}

/// It is also the body of the answer.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Refusal {
    error: String,
    pub(crate) code: Reason,
}

impl Refusal {
    pub(crate) fn no_area(name: &str) -> Self {
        Reason::NoArea.because(format_args!("there is no area `{name:.60}`; /v1/status lists them"))
    }

    /// For a request whose thread has ended.
    pub(crate) fn stopping() -> Self {
        Reason::Busy.because("the service is stopping")
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.error)
    }
}
