//! `rtp serve`.

mod areas;
mod follow;

use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tess_rtp::game::Rcon;
use tess_rtp::service::{Notice, Service, Token};

use super::demo::WorldFolder;
use crate::args::{Serve, ServeOptions};
use crate::config::Config;
use crate::exit::{stdout_failed, usage};
use crate::input::secret;
use crate::interrupt::StopSignals;
use crate::output::terminal;

/// A game that takes longer than this counts as down, so that the request is refused before it times out.
const RCON_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) fn run(args: Serve) -> Result<()> {
    let signals = StopSignals::catch()?;
    let config = args.common.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    let options = args.options.clone().over(config.commands.serve.clone());
    let (token, made) = token(&options)?;
    let rcon = rcon(&options)?;
    let address = options.listen();
    let listener = TcpListener::bind(address)
        .map_err(|cause| anyhow!("cannot listen on {address}: {cause}; choose another --listen"))?;

    let world = WorldFolder::new(&args.input, args.common.run.threads)?;
    let stock = options.stock.map(usize::from);
    let service = Service::builder(token).on_notice(|notice| match notice {
        Notice::Warning(message) => terminal::warning(message),
        Notice::Recovered(message) => terminal::note(message),
        _ => {}
    });
    let service = areas::add_all(service, world.path(), &args, &config, rcon.is_some())?;
    let service = stock.into_iter().fold(service, |service, spots| service.stock_size(spots));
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
        let token = Token::new(&secret::read(file)?).with_context(|| file.display().to_string())?;
        return Ok((token, None));
    }
    if !options.listen().ip().to_canonical().is_loopback() {
        let address = options.listen();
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
            Ok(Some(Rcon::new(server, secret::read(file)?).timeout(RCON_TIMEOUT)))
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
