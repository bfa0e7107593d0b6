//! The modules of one crate, and the names that each defines, imports and mentions.
//!
//! It reads tokens and not syntax, so it sees inside macro calls too.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The segments of a path such as `crate::a::B`.
pub(super) type Segments = Vec<String>;

#[derive(Default)]
pub(super) struct Module {
    pub(super) file: PathBuf,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<(String, usize)>,
    pub(super) defined: BTreeSet<String>,
    /// What each `use` binds, under its name here. The name of a glob is `*`.
    pub(super) bound: Vec<(String, Segments)>,
    /// Every path in the code, but for those of `pub use`.
    pub(super) mentioned: BTreeSet<Segments>,
}

/// The modules of the crate with this root file, which comes first. Unit tests are left out.
pub(super) fn load(root: &Path) -> Result<Vec<Module>> {
    let mut modules = Vec::new();
    add_file(&mut modules, None, root, root.parent().unwrap_or(root))?;
    Ok(modules)
}

fn add_file(
    modules: &mut Vec<Module>,
    parent: Option<usize>,
    file: &Path,
    folder: &Path,
) -> Result<()> {
    let source = fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let tokens = source.parse().map_err(|error| anyhow!("{}: {error}", file.display()))?;
    modules.push(Module { file: file.to_owned(), parent, ..Module::default() });
    let module = modules.len() - 1;
    Walk { modules, module, folder }.block(tokens, true)
}

struct Walk<'a> {
    modules: &'a mut Vec<Module>,
    module: usize,
    /// Where the files of its child modules are.
    folder: &'a Path,
}

impl Walk<'_> {
    /// Walks a module's items if `top` is set, and else the inside of some brackets.
    fn block(&mut self, tokens: TokenStream, top: bool) -> Result<()> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut rest, mut public, mut attributes) = (&tokens[..], false, Vec::new());
        while let [first, tail @ ..] = rest {
            let here = std::mem::replace(&mut rest, tail);
            match (word(first).as_str(), tail) {
                ("#", [TokenTree::Group(attribute), tail @ ..]) => {
                    attributes.push(attribute.stream().to_string().replace(' ', ""));
                    rest = tail;
                    continue;
                }
                ("pub", _) => {
                    public = true;
                    rest = &tail[usize::from(inside(tail, Delimiter::Parenthesis).is_some())..];
                    continue;
                }
                _ if top && attributes.iter().any(|attribute| attribute == "cfg(test)") => {
                    let ends = |t| word(t) == ";" || inside([t], Delimiter::Brace).is_some();
                    rest = &tail[tail.iter().position(ends).map_or(0, |end| end + 1)..];
                }
                ("mod", [name, body, tail @ ..]) if top => {
                    self.child(&word(name), body, &attributes)?;
                    rest = tail;
                }
                ("use", _) => rest = self.use_tree(tail, Vec::new(), public),
                ("struct" | "enum" | "trait" | "type" | "fn" | "const" | "static", [name, ..]) => {
                    self.here().defined.extend(top.then(|| word(name)));
                    rest = &tail[usize::from(matches!(name, TokenTree::Ident(_)))..];
                }
                // The second dot of a range is no field access.
                (".", [next, tail @ ..]) if !matches!(next, TokenTree::Group(_)) => rest = tail,
                _ => match first {
                    TokenTree::Group(group) => self.block(group.stream(), false)?,
                    TokenTree::Ident(_) => {
                        let (path, tail) = path(here);
                        self.here().mentioned.insert(path);
                        rest = tail;
                    }
                    _ => {}
                },
            }
            public = false;
            attributes.clear();
        }
        Ok(())
    }

    fn child(&mut self, name: &str, body: &TokenTree, attributes: &[String]) -> Result<()> {
        let (index, parent, file) =
            (self.modules.len(), Some(self.module), self.here().file.clone());
        self.here().children.push((name.to_owned(), index));
        let folder = &self.folder.join(name);
        if let Some(items) = inside([body], Delimiter::Brace) {
            self.modules.push(Module { file, parent, ..Module::default() });
            return Walk { modules: self.modules, module: index, folder }.block(items, true);
        }
        if let Some(stated) = attributes.iter().find_map(|it| it.strip_prefix("path=")) {
            let file = file.with_file_name(stated.trim_matches('"'));
            return add_file(self.modules, parent, &file, file.parent().unwrap_or(folder));
        }
        let beside = folder.with_extension("rs");
        let file = if beside.exists() { beside } else { folder.join("mod.rs") };
        add_file(self.modules, parent, &file, folder)
    }

    /// Reads one tree of a `use`, and returns what follows it.
    fn use_tree<'t>(
        &mut self,
        tokens: &'t [TokenTree],
        mut prefix: Segments,
        public: bool,
    ) -> &'t [TokenTree] {
        let (segments, mut rest) = path(tokens);
        prefix.extend(segments);
        if let Some(list) = inside(rest, Delimiter::Brace) {
            let list: Vec<_> = list.into_iter().collect();
            for tree in list.split(|token| word(token) == ",").filter(|tree| !tree.is_empty()) {
                self.use_tree(tree, prefix.clone(), public);
            }
            return &rest[1..];
        }
        prefix.pop_if(|last| last == "self");
        let mut name = prefix.last().cloned().unwrap_or_default();
        match rest {
            [star, tail @ ..] if word(star) == "*" => (name, rest) = (word(star), tail),
            [keyword, alias, tail @ ..] if word(keyword) == "as" => {
                (name, rest) = (word(alias), tail);
            }
            _ => {}
        }
        self.here().mentioned.extend((!public).then(|| prefix.clone()));
        self.here().bound.push((name, prefix));
        rest
    }

    fn here(&mut self) -> &mut Module {
        &mut self.modules[self.module]
    }
}

/// Splits off the leading `a::b::c`, with any `::` that follows it.
fn path(mut tokens: &[TokenTree]) -> (Segments, &[TokenTree]) {
    let mut segments = Vec::new();
    while let [TokenTree::Ident(segment), tail @ ..] = tokens {
        segments.push(segment.to_string());
        match tail {
            [a, b, tail @ ..] if word(a) == ":" && word(b) == ":" => tokens = tail,
            _ => return (segments, tail),
        }
    }
    (segments, tokens)
}

/// What the first token encloses, if it is a pair of such brackets.
fn inside<'t>(
    tokens: impl IntoIterator<Item = &'t TokenTree>,
    brackets: Delimiter,
) -> Option<TokenStream> {
    match tokens.into_iter().next()? {
        TokenTree::Group(group) if group.delimiter() == brackets => Some(group.stream()),
        _ => None,
    }
}

/// The text of a name or a punctuation mark, and nothing for any other token.
fn word(token: &TokenTree) -> String {
    match token {
        TokenTree::Ident(_) | TokenTree::Punct(_) => token.to_string(),
        TokenTree::Group(_) | TokenTree::Literal(_) => String::new(),
    }
}
