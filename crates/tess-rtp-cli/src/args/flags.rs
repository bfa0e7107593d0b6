//! The table of settings, as clap's arguments.

use std::ffi::{OsStr, OsString};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches, ValueHint};
use tess_rtp::config::{Flags, Key, Kind, TOPICS, Topic};

/// The flags of the settings that a command takes. `COMMAND` is its `config::Command` as a number.
#[derive(Clone, Debug)]
pub(super) struct FlagsOf<const COMMAND: u8>(pub(super) Flags);

impl<const COMMAND: u8> FlagsOf<COMMAND> {
    fn keys() -> impl Iterator<Item = (&'static Topic, &'static Key)> {
        TOPICS.iter().flat_map(|&topic| {
            topic.flags_of(|command| command as u8 == COMMAND).map(move |key| (topic, key))
        })
    }
}

impl<const COMMAND: u8> Args for FlagsOf<COMMAND> {
    fn augment_args(mut command: Command) -> Command {
        for (topic, key) in Self::keys() {
            let heading = Some(topic.heading()).filter(|&heading| heading != "Options");
            command = command.arg(argument(key).help_heading(heading));
            if let Some(opposite) = key.opposite() {
                let off = Arg::new(&opposite).long(&opposite).action(ArgAction::SetTrue);
                command = command.arg(off.overrides_with(key.long().into_owned()).hide(true));
            }
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn argument(key: &'static Key) -> Arg {
    let long = key.long().into_owned();
    let argument = Arg::new(&long)
        .long(&long)
        .short(key.letter())
        .aliases(key.other_spelling())
        .conflicts_with_all(key.excluded_flags())
        .help(key.help());
    if key.kind() == Kind::Switch {
        return argument.action(ArgAction::SetTrue);
    }
    argument
        .action(if key.repeats() { ArgAction::Append } else { ArgAction::Set })
        .value_name(key.value_name())
        .value_delimiter(key.delimiter())
        .value_parser(Unchecked(key))
        .value_hint(if key.kind() == Kind::Path { ValueHint::AnyPath } else { ValueHint::Other })
        .allow_negative_numbers(true)
        .allow_hyphen_values(key.value_name().contains("X,Z"))
}

impl<const COMMAND: u8> FromArgMatches for FlagsOf<COMMAND> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut flags = Flags::default();
        for (_, key) in Self::keys() {
            if key.kind() != Kind::Switch {
                let values = matches.get_many::<OsString>(&key.long()).into_iter().flatten();
                values.for_each(|value| flags.value(key, value));
            } else if matches.get_flag(&key.long()) {
                flags.switch(key, true);
            } else if key.opposite().is_some_and(|opposite| matches.get_flag(&opposite)) {
                flags.switch(key, false);
            }
        }
        Ok(Self(flags))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

/// Passes a value on to the check that it shares with its key, and tells the help its choices.
#[derive(Clone)]
struct Unchecked(&'static Key);

impl TypedValueParser for Unchecked {
    type Value = OsString;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, value: &OsStr) -> Result<OsString, Error> {
        Ok(value.to_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let values = self.0.possible_values();
        (!values.is_empty()).then(|| Box::new(values.iter().map(PossibleValue::new)) as _)
    }
}
