//! `rtp serve`.

mod areas;

use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tess_rtp::config::{ServeOptions, read_secret};
use tess_rtp::game::Rcon;
use tess_rtp::service::{Notice, Service, Token};

use crate::args::Session;
use crate::exit::{stdout_failed, usage};
use crate::interrupt::StopSignals;
use crate::output::terminal;

/// A game that takes longer than this counts as down, so that the request is refused before it times out.
const RCON_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) fn run(signals: StopSignals, mut session: Session) -> Result<()> {
    let options = session.options.serve.clone();
    let (token, made) = token(&options)?;
    let rcon = rcon(&options)?;
    let address = options.listen;
    let listener = TcpListener::bind(address)
        .map_err(|cause| anyhow!("cannot listen on {address}: {cause}; choose another --listen"))?;

    let service = Service::builder(token).on_notice(|notice| match notice {
        Notice::Warning(message) => terminal::warning(message),
        Notice::Recovered(message) => terminal::note(message),
        _ => {}
    });
    let service = areas::add_all(service, &mut session, rcon.is_some())?;
    let service = service.stock_size(options.stock.into());
    let service = rcon.into_iter().fold(service, |service, rcon| service.game(rcon));
    let service = service.start(listener)?;

    announce(service.address(), made.as_deref())?;
    let stopper = service.stopper();
    signals.on_first(move || stopper.stop())?;
    Ok(service.wait()?)
}

/// The token, and its text if it was made here.
fn token(options: &ServeOptions) -> Result<(Token, Option<String>)> {
    if let Some(file) = &options.token_file {
        let token = Token::new(&read_secret(file)?).with_context(|| file.display().to_string())?;
        return Ok((token, None));
    }
    if !options.listen.ip().to_canonical().is_loopback() {
        let address = options.listen;
        return Err(usage(format_args!(
            "other machines can reach {address}, so it needs --token-file"
        )));
    }
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| {
        anyhow!("the system gives no random numbers: {cause}; pass --token-file")
    })?;
    let text = format!("{:032x}", u128::from_be_bytes(bytes));
    Ok((Token::new(&text)?, Some(text)))
}

fn rcon(options: &ServeOptions) -> Result<Option<Rcon>> {
    match (&options.rcon, &options.rcon_password_file) {
        (Some(server), Some(file)) => {
            Ok(Some(Rcon::new(server, read_secret(file)?).timeout(RCON_TIMEOUT)))
        }
        (None, None) => Ok(None),
        _ => Err(usage("--rcon and --rcon-password-file need each other")),
    }
}

/// In one write, since whoever waits for the first line may close the pipe after it.
fn announce(address: SocketAddr, token: Option<&str>) -> Result<()> {
    let mut text = format!("listening on http://{address}\n");
    if let Some(token) = token {
        text += &format!("token: {token}\n");
        text += &format!(
            "try: curl -X POST -H 'Authorization: Bearer {token}' http://{address}/v1/spots\n"
        );
    }
    std::io::stdout().write_all(text.as_bytes()).map_err(stdout_failed)
}
