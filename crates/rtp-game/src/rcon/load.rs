//! How hard the game is working.

use std::time::Duration;

use super::client::Rcon;
use super::error::RconError;

/// Mojang's from 1.20.3, Forge's, and that of Bukkit servers and Folia.
const QUERIES: [&str; 3] = ["tick query", "forge tps", "tps"];

#[allow(clippy::missing_errors_doc, reason = "each fails as `run` does")]
impl Rcon {
    /// The time that a tick takes, if the server tells. One that gives only its rate tells once it lags.
    pub fn tick_time(&mut self) -> Result<Option<Duration>, RconError> {
        for query in QUERIES {
            if let Some(answer) = self.attempt_as_written(query, query)? {
                return Ok(tick_time(&answer));
            }
        }
        Ok(None)
    }

    /// Ends the pause in which an empty vanilla server saves nothing. A game that an admin has frozen, or that
    /// sprints, is left alone.
    pub fn wake(&mut self) -> Result<(), RconError> {
        let state = self.attempt_as_written(QUERIES[0], QUERIES[0])?;
        if state.is_some_and(|state| state.starts_with("The game is running")) {
            self.attempt_as_written("tick sprint", "tick sprint 1")?;
        }
        Ok(())
    }
}

fn tick_time(answer: &str) -> Option<Duration> {
    // Paper's decimals follow the locale, and Spigot marks a rate above 20 with a star.
    let after = |label: &str| {
        let rest = answer.rsplit_once(label)?.1.trim_start_matches([' ', '*']);
        let number = rest.split(|c: char| !matches!(c, '0'..='9' | '.' | ',')).next()?;
        number.trim_end_matches([',', '.']).replace(',', ".").parse::<f64>().ok()
    };
    let rate = || after("Lowest Region TPS:").or_else(|| after("15m:")).filter(|rate| *rate < 19.5);
    let time = after("time per tick:").or_else(|| after("Mean tick time:"));
    let milliseconds = time.or_else(|| rate().map(|rate| 1000.0 / rate))?;
    Some(Duration::from_micros((milliseconds.min(60_000.0) * 1000.0) as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_servers_figure_is_read() {
        for (answer, micros) in [
            ("…20.0 per second.\nAverage time per tick: 3.5ms (Target: 50.0ms)", Some(3_500)),
            (
                "Dim 0: Mean tick time: 1.000 ms.Overall: Mean tick time: 70.250 ms. Mean",
                Some(70_250),
            ),
            ("TPS from last 1m, 5m, 15m: 12,5, 20,0, 20,0", Some(80_000)),
            ("TPS from last 1m, 5m, 15m: *20.0, 19.0, 20.0", None),
            ("Utilisation: 3%\nLowest Region TPS: 10.00\nMedian", Some(100_000)),
            ("Lowest Region TPS: 0.00", Some(60_000_000)),
            ("", None),
        ] {
            assert_eq!(tick_time(answer), micros.map(Duration::from_micros), "{answer}");
        }
    }
}
