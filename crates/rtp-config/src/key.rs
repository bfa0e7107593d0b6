//! A setting, as a key of the file and as a flag.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::Result;

use crate::options::Options;

/// The commands that take settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say all")]
pub enum Command {
    Pick,
    Scan,
    Check,
    Map,
    Datapack,
    Status,
    Serve,
    Reset,
    History,
}

/// Settings that belong together, under one heading of the help and in one section of the file.
#[derive(Debug)]
pub struct Topic {
    pub(crate) heading: &'static str,
    pub(crate) section: Option<&'static str>,
    pub(crate) commands: &'static [Command],
    /// Whether a named area can have these keys.
    pub(crate) per_area: bool,
    /// A layer's values are applied in this order, whatever theirs is.
    pub(crate) keys: &'static [Key],
    /// Runs after a layer that set any of the keys, and checks that they fit each other.
    pub(crate) finish: fn(&mut Options) -> Result<()>,
}

impl Topic {
    /// What the other fields of a topic are, unless it says otherwise.
    pub(crate) const PLAIN: Self = Self {
        heading: "Options",
        section: None,
        commands: &[],
        per_area: false,
        keys: &[],
        finish: |_| Ok(()),
    };

    /// Its heading in the help.
    pub fn heading(&self) -> &'static str {
        self.heading
    }

    /// Its keys that are flags of a wanted command.
    pub fn flags_of(
        &'static self,
        is_wanted: impl Fn(Command) -> bool,
    ) -> impl Iterator<Item = &'static Key> {
        let has =
            move |key: &&Key| key.commands.unwrap_or(self.commands).iter().any(|&it| is_wanted(it));
        self.keys.iter().filter(has)
    }
}

/// What a [`Key`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `true` or `false`.
    Switch,
    /// A number, a name or other text.
    Text,
    /// A path, which in a file is relative to that file.
    Path,
    /// A table of names and values. A flag has them as `NAME=VALUE`.
    Table,
}

/// Checks a value, and puts it in its place.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Setter {
    Switch(fn(&mut Options, bool)),
    Text(fn(&mut Options, &str) -> Result<()>),
    Path(fn(&mut Options, PathBuf) -> Result<()>),
    Table(fn(&mut Options, &str, &str) -> Result<()>),
}

/// One setting: its key, its flag, its help, its default and its check.
#[derive(Debug)]
pub struct Key {
    pub(crate) name: &'static str,
    flag: Option<&'static str>,
    short: Option<char>,
    alias: Option<&'static str>,
    negation: Option<&'static str>,
    value_name: &'static str,
    pub(crate) help: &'static str,
    /// In place of the topic's.
    commands: Option<&'static [Command]>,
    pub(crate) setter: Setter,
    /// Drops what a weaker layer set and this key makes obsolete, before any value is applied.
    pub(crate) replaces: fn(&mut Options),
    pub(crate) is_list: bool,
    delimiter: Option<char>,
    /// Whether `false` in a file stands for the text `off`.
    pub(crate) can_be_off: bool,
    choices: &'static [&'static str],
    conflicts: &'static [&'static str],
    pub(crate) default: Option<fn(&Options) -> String>,
    /// What happens without it, where that is no value.
    pub(crate) unset: Option<&'static str>,
    /// TOML: a value, or for a table its lines.
    pub(crate) example: Option<&'static str>,
}

impl Key {
    const fn new(
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
        setter: Setter,
    ) -> Self {
        Self {
            name,
            flag: None,
            short: None,
            alias: None,
            negation: None,
            value_name,
            help,
            commands: None,
            setter,
            replaces: |_| {},
            is_list: false,
            delimiter: None,
            can_be_off: false,
            choices: &[],
            conflicts: &[],
            default: None,
            unset: None,
            example: None,
        }
    }

    /// A switch, which is off by default.
    pub(crate) const fn switch(
        name: &'static str,
        help: &'static str,
        set: fn(&mut Options, bool),
    ) -> Self {
        Self::new(name, "", help, Setter::Switch(set))
    }

    pub(crate) const fn text(
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
        set: fn(&mut Options, &str) -> Result<()>,
    ) -> Self {
        Self::new(name, value_name, help, Setter::Text(set))
    }

    pub(crate) const fn path(
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
        set: fn(&mut Options, PathBuf) -> Result<()>,
    ) -> Self {
        Self::new(name, value_name, help, Setter::Path(set))
    }

    pub(crate) const fn table(
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
        set: fn(&mut Options, &str, &str) -> Result<()>,
    ) -> Self {
        Self::new(name, value_name, help, Setter::Table(set))
    }

    /// Names the flag, which otherwise is the key with dashes.
    pub(crate) const fn flag(self, flag: &'static str) -> Self {
        Self { flag: Some(flag), ..self }
    }

    pub(crate) const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    pub(crate) const fn alias(self, flag: &'static str) -> Self {
        Self { alias: Some(flag), ..self }
    }

    /// Names the flag that turns off a switch whose own name starts with `no`.
    pub(crate) const fn negation(self, flag: &'static str) -> Self {
        Self { negation: Some(flag), ..self }
    }

    /// Makes it a flag of these commands alone. With none, only the file has it.
    pub(crate) const fn only(self, commands: &'static [Command]) -> Self {
        Self { commands: Some(commands), ..self }
    }

    pub(crate) const fn replaces(self, replaces: fn(&mut Options)) -> Self {
        Self { replaces, ..self }
    }

    /// The setter is called for each item of a list, and for each use of the flag.
    pub(crate) const fn list(self) -> Self {
        Self { is_list: true, ..self }
    }

    /// The same, and the flag takes several with commas between them.
    pub(crate) const fn comma_list(self) -> Self {
        Self { is_list: true, delimiter: Some(','), ..self }
    }

    pub(crate) const fn can_be_off(self) -> Self {
        Self { can_be_off: true, ..self }
    }

    pub(crate) const fn choices(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }

    /// Names the flags that cannot be given beside this one.
    pub(crate) const fn conflicts(self, conflicts: &'static [&'static str]) -> Self {
        Self { conflicts, ..self }
    }

    /// Reads the default out of the default options, as it would be typed.
    pub(crate) const fn default(self, read: fn(&Options) -> String) -> Self {
        Self { default: Some(read), ..self }
    }

    pub(crate) const fn unset(self, words: &'static str) -> Self {
        Self { unset: Some(words), ..self }
    }

    pub(crate) const fn example(self, toml: &'static str) -> Self {
        Self { example: Some(toml), ..self }
    }
}

impl Key {
    /// Its flag, without the dashes before it.
    pub fn long(&self) -> Cow<'static, str> {
        self.flag.map_or_else(|| self.name.replace('_', "-").into(), Cow::Borrowed)
    }

    /// Its flag of one letter.
    pub fn letter(&self) -> Option<char> {
        self.short
    }

    /// Another spelling of its flag.
    pub fn other_spelling(&self) -> Option<&'static str> {
        self.alias
    }

    /// For a switch, the flag that turns it back off.
    pub fn opposite(&self) -> Option<String> {
        let long = self.long();
        let plain = self.kind() == Kind::Switch && !long.starts_with("no-");
        self.negation.map(str::to_owned).or_else(|| plain.then(|| format!("no-{long}")))
    }

    /// What it holds.
    pub fn kind(&self) -> Kind {
        match self.setter {
            Setter::Switch(_) => Kind::Switch,
            Setter::Text(_) => Kind::Text,
            Setter::Path(_) => Kind::Path,
            Setter::Table(_) => Kind::Table,
        }
    }

    /// What the help calls its value.
    pub fn value_name(&self) -> &'static str {
        self.value_name
    }

    /// Whether its flag may be repeated.
    pub fn repeats(&self) -> bool {
        self.is_list || self.kind() == Kind::Table
    }

    /// What stands between several values of one flag.
    pub fn delimiter(&self) -> Option<char> {
        self.delimiter
    }

    /// Its values, if they are few.
    pub fn possible_values(&self) -> &'static [&'static str] {
        self.choices
    }

    /// The flags that cannot be given beside its own.
    pub fn excluded_flags(&self) -> &'static [&'static str] {
        self.conflicts
    }

    /// What it does, with its default.
    pub fn help(&self) -> String {
        match self.default_words() {
            Some(default) => format!("{} [default: {default}]", self.help),
            None => self.help.to_owned(),
        }
    }

    pub(crate) fn default_words(&self) -> Option<String> {
        self.default.map(|read| read(&Options::default())).or(self.unset.map(str::to_owned))
    }
}
