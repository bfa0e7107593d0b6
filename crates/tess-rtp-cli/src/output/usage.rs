//! Prints clap's errors, which repeat the arguments as they were typed.

use std::error::Error as _;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use tess_rtp::config::flag_for;
use tess_rtp::setup::words::printable;

use super::terminal;

/// Also prints the help and the version, which clap reports as errors.
pub(crate) fn report(mut error: Error) -> ExitCode {
    let is_plain = |text: &str| printable(text) == text;
    let cause = error.source().map(ToString::to_string).filter(|cause| !is_plain(cause));
    if let (Some(cause), Some(flag)) = (cause, error.get(ContextKind::InvalidArg)) {
        // The cause of clap's error cannot be replaced.
        terminal::error(format_args!("invalid value for '{flag}': {cause}"));
        return ExitCode::from(2);
    }
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(ContextValue::String(typed)) = error.get(ContextKind::InvalidArg)
        && let Some(flag) = flag_for(typed).filter(|_| typed.starts_with("--"))
    {
        // By its letters, `--max-radius` is nearest to its opposite.
        error.insert(ContextKind::SuggestedArg, ContextValue::String(flag.into()));
        error.remove(ContextKind::Usage);
    }
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(typed)) =
            error.get(kind).filter(|it| !is_plain(&it.to_string()))
        {
            error.insert(kind, ContextValue::String(printable(typed).into()));
            // These tips hold the argument among clap's own colours.
            error.remove(ContextKind::Suggested);
        }
    }
    // With the stream closed there is nobody left to tell.
    let _ = error.print();
    ExitCode::from(if error.use_stderr() { 2 } else { 0 })
}
