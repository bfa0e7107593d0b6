//! `rtp serve`.

mod areas;
mod reload;

use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tess_rtp::config::{ServeOptions, read_secret};
use tess_rtp::game::Rcon;
use tess_rtp::service::{Error, Service, ServiceBuilder, Token};
use tess_rtp::setup::Setup;

use self::reload::{ConfigWatch, Event};
use crate::args::ServeInput;
use crate::exit::{stdout_failed, usage};
use crate::interrupt::ServiceSignals;

/// A game that takes longer than this counts as down, so that the request is refused before it times out.
const RCON_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) fn run(signals: ServiceSignals, input: &ServeInput) -> Result<()> {
    let mut session = input.open()?;
    let watch = ConfigWatch::new(input, &session)?;
    let options = session.options.serve.clone();
    let (token, made) = token(&options)?;
    let rcon = console(&options, &session.setup)?;
    let address = options.listen;
    let listener = TcpListener::bind(address)
        .map_err(|cause| anyhow!("cannot listen on {address}: {cause}; choose another --listen"))?;

    let has_game = rcon.is_some();
    let served = areas::all(&mut session, has_game)?;
    let mut service = served.areas.into_iter().fold(Service::builder(token), ServiceBuilder::area);
    service = service.default_area(served.default).stock_size(options.stock.into());
    if let Some(rcon) = rcon {
        service = service.game(rcon);
    }
    if options.generate && has_game {
        service = service.generate(options.generate_limit);
    }
    if let Some(state) =
        served.dimension.state_folder()?.filter(|_| !session.setup.settings().dry_run)
    {
        service = service.state(state);
    }
    if let Some(server) = session.setup.world().server()? {
        service = service.server(server.folder());
    }
    let service = service.start(listener).map_err(|error| match error {
        // Its kind decides the exit code.
        Error::Setup(error) => anyhow::Error::from(error),
        other => other.into(),
    })?;

    announce(service.address(), made.as_deref())?;
    let (stopper, reloader, (events, inbox)) =
        (service.stopper(), service.reloader(), mpsc::channel());
    let hangups = events.clone();
    signals.handle(move || _ = hangups.send(Event::Hangup), move || stopper.stop())?;
    thread::scope(|scope| {
        let session = &mut session;
        let watch = move || watch.run(session, has_game, &reloader, &inbox);
        thread::Builder::new().name("config".into()).spawn_scoped(scope, watch)?;
        let ended = service.wait();
        let _ = events.send(Event::Stopped);
        Ok(ended?)
    })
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

fn console(options: &ServeOptions, setup: &Setup) -> Result<Option<Rcon>> {
    let rcon = match (&options.rcon, &options.rcon_password_file) {
        _ if options.no_rcon => None,
        (Some(server), Some(file)) => Some(Rcon::new(server, read_secret(file)?)),
        (None, None) => setup.console().context("pass --no-rcon to go on without the game")?,
        _ => return Err(usage("--rcon and --rcon-password-file need each other")),
    };
    if options.generate && setup.settings().dry_run {
        return Err(usage("--generate changes the world, so it does not go with --dry-run"));
    }
    if options.generate && !options.no_rcon && rcon.is_none() {
        return Err(usage(
            "--generate needs the game's console: set enable-rcon=true and rcon.password in \
             server.properties, or pass --rcon",
        ));
    }
    Ok(rcon.map(|rcon| rcon.timeout(RCON_TIMEOUT)))
}

/// In one write, since whoever waits for the first line may close the pipe after it.
fn announce(address: SocketAddr, token: Option<&str>) -> Result<()> {
    let mut text = format!("listening on http://{address}\n");
    if let Some(token) = token {
        text += &format!("token: {token}\n");
        text += &format!(
            "try: curl -X POST -H 'Authorization: Bearer {token}' http://{address}/v1/spots\n"
        );
        // A browser sends nothing of what follows the `#`, and the page takes it out of the address.
        text += &format!("page: http://{address}/#token={token}\n");
    }
    std::io::stdout().write_all(text.as_bytes()).map_err(stdout_failed)
}
