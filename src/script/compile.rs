//! From Lua source to bytecode.

use super::Replaced;
use super::bytecode::FunctionCode;
use super::clock::delegate;
use super::constants::without_constant_tables;
use super::outline::{Outline, Touch};
use super::rewrite::rewrite;
use super::survey::survey;
use super::vm::Value;
use crate::fault::SyntaxError;
use crate::file::File;
use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, TokenType};
use mlua::chunk::Compiler;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

pub const MAX_SOURCE: usize = 4 << 20;
/// In bytes. Making an outline cannot be stopped, and takes seconds and gigabytes for the longest texts.
const LONGEST_OUTLINED_IN_PLAY: usize = 256 << 10;

/// Machine code rounds the first two otherwise than the interpreter does, and the last would add a key unseen.
const CALLED_IN_FULL: [&str; 3] = ["math.lerp", "vector.lerp", "rawset"];
/// On other processors than x86-64, machine code would not turn a number from 2^63 up into 0, as `vm/portable.h` does.
const CALLED_IN_FULL_ELSEWHERE: &str = "bit32.arshift bit32.band bit32.bnot bit32.bor bit32.btest bit32.bxor \
    bit32.byteswap bit32.countlz bit32.countrz bit32.extract bit32.lrotate bit32.lshift bit32.replace bit32.rrotate \
    bit32.rshift";

/// Parsers recurse as deep as the source nests, so they get threads with room for Luau's limit of 1,000 levels.
pub static PARSERS: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
    super::flags::set();
    rayon::ThreadPoolBuilder::new().stack_size(128 << 20).build().expect("threads can be started")
});

/// A text that is free of syntax errors.
pub struct Source {
    pub(super) text: String,
    /// None for the rare text that only Luau's own parser takes, and for a long one given to `load`.
    pub(super) outline: Option<Outline>,
}

/// What a script's bytecode depends on, besides its text.
#[derive(Clone, Default, PartialEq)]
pub struct Options {
    pub replaced: Arc<Replaced>,
    /// File-level locals that stay variables, although the script never assigns them.
    pub pinned: BTreeSet<String>,
}

pub struct Compiled {
    pub(super) bytecode: Vec<u8>,
    /// Of the bytecode.
    pub(super) hash: u64,
    /// None for the kernel and for what scripts give to `load`.
    pub(super) source: Option<Arc<Source>>,
    pub(super) options: Options,
    /// By id. It is filled in when the bytecode is first loaded.
    pub(super) functions: OnceLock<Vec<FunctionCode>>,
}

/// A file of Lua, with the bytecode that was last made from it.
pub struct Script {
    source: Arc<Source>,
    latest: Mutex<Option<Arc<Compiled>>>,
}

fn compiler(replaced: &Replaced) -> Compiler {
    let elsewhere = if cfg!(target_arch = "x86_64") { "" } else { CALLED_IN_FULL_ELSEWHERE };
    let disabled = CALLED_IN_FULL
        .into_iter()
        .chain(elsewhere.split_whitespace())
        .chain(replaced.fields.iter().map(String::as_str));
    Compiler::new()
        .set_optimization_level(2)
        .set_debug_level(2)
        .set_type_info_level(1)
        .set_vector_ctor("vec")
        .set_mutable_globals(&replaced.globals)
        .set_disabled_builtins(disabled)
}

impl Source {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        Self::parse_outlining(text, MAX_SOURCE)
    }

    /// For what a script gives to `load`.
    pub fn parse_in_play(text: &str) -> Result<Self, SyntaxError> {
        Self::parse_outlining(text, LONGEST_OUTLINED_IN_PLAY)
    }

    fn parse_outlining(text: &str, longest_outlined: usize) -> Result<Self, SyntaxError> {
        if text.len() > MAX_SOURCE {
            return Err(SyntaxError::at(1, format!("past the limit of {} MB for a script", MAX_SOURCE >> 20)));
        }
        let text = if text.starts_with("#!") { format!("--{text}") } else { text.into() };
        delegate(&PARSERS, || {
            let checker = Compiler::new().set_optimization_level(0).set_debug_level(0);
            checker.compile(&text).map_err(|error| explain(&text, error))?;
            if text.len() > longest_outlined {
                return Ok(Self { text, outline: None });
            }
            let outline = full_moon::parse(&without_constant_tables(&text)).ok().map(|ast| survey(&text, &ast));
            Ok(Self { text, outline })
        })
    }

    /// Adds the built-ins that it may replace, and returns whether there are any.
    pub fn add_replaced(&self, replaced: &mut Replaced, builtins: Value) -> bool {
        replaced.add(self.outline.as_ref(), builtins)
    }

    /// The globals that it may assign or change.
    pub fn changed_globals(&self) -> impl Iterator<Item = &str> {
        self.outline.iter().flat_map(|outline| &outline.touches).filter_map(|touch| match touch {
            Touch::Assigns(name) | Touch::AssignsField(name, _) | Touch::Exposes(name) => Some(name.as_str()),
            Touch::Inspects(_) => None,
        })
    }

    /// For a text that is not a file, and so is never reloaded.
    pub fn compile_text(&self, replaced: Arc<Replaced>) -> Result<Arc<Compiled>, SyntaxError> {
        let bytecode =
            delegate(&PARSERS, || compiler(&replaced).compile(&self.text).map_err(|error| explain(&self.text, error)))?;
        Ok(Compiled::new(bytecode, None, Options { replaced, pinned: BTreeSet::new() }))
    }
}

impl Compiled {
    fn new(bytecode: Vec<u8>, source: Option<Arc<Source>>, options: Options) -> Arc<Self> {
        let hash = xxhash_rust::xxh3::xxh3_64(&bytecode);
        Arc::new(Self { bytecode, hash, source, options, functions: OnceLock::new() })
    }

    /// Without inlining, which would spoil the levels that `error` and `getfenv` count.
    pub fn of_kernel(text: &str) -> Arc<Self> {
        let compiler = compiler(&Replaced::default()).set_optimization_level(1).set_debug_level(1);
        Self::new(compiler.compile(text).expect("the kernel compiles"), None, Options::default())
    }

    pub(super) fn outline(&self) -> Option<&Outline> {
        self.source.as_ref()?.outline.as_ref()
    }

    pub(super) fn text(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.text)
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || self.hash == other.hash && self.options == other.options && self.text() == other.text()
    }

    /// The keys of its file-level locals that are not constants.
    pub(super) fn assigned_variables(&self) -> impl Iterator<Item = &str> {
        let variables = self.outline().into_iter().flat_map(|outline| &outline.variables);
        let assigned = variables.filter(|variable| variable.is_assigned).map(|variable| &variable.key);
        assigned.chain(&self.options.pinned).map(String::as_str)
    }
}

impl Script {
    /// A file is parsed once.
    pub fn of(file: &File) -> Result<&Self, SyntaxError> {
        let parse = || Ok(Self { source: Source::parse(&file.text()?)?.into(), latest: Mutex::default() });
        file.parsed::<Result<Self, SyntaxError>>(parse).as_ref().map_err(Clone::clone)
    }

    /// Parses on all cores what is not parsed yet. Returns whether all are free of syntax errors.
    pub fn parse_all(files: &[&File]) -> bool {
        let waiting: Vec<&File> = files.iter().copied().filter(|file| !file.is_parsed()).collect();
        if waiting.len() > 1 {
            PARSERS.install(|| waiting.into_par_iter().for_each(|file| _ = Self::of(file)));
        }
        files.iter().all(|file| Self::of(file).is_ok())
    }

    /// Whether the two differ only in comments and layout.
    pub fn means_the_same(&self, other: &Self) -> bool {
        fn tokens(text: &str) -> impl Iterator<Item = Option<TokenType>> {
            let mut lexer = Lexer::new(text, LuaVersion::luau());
            std::iter::from_fn(move || match lexer.consume()? {
                LexerResult::Ok(token) => Some(Some(token.token_type().clone())),
                _ => Some(None),
            })
        }
        let is_understood = self.source.outline.is_some() && other.source.outline.is_some();
        is_understood && tokens(&self.source.text).eq(tokens(&other.source.text))
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The keys of its file-level locals that it never assigns, and for which `is_wanted` holds.
    pub fn constants(&self, is_wanted: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let variables = self.source.outline.iter().flat_map(|outline| &outline.variables);
        let constants = variables.filter(|variable| !variable.is_assigned && !variable.is_const);
        constants.filter(|variable| is_wanted(&variable.key)).map(|variable| variable.key.clone()).collect()
    }

    fn latest(&self) -> std::sync::MutexGuard<'_, Option<Arc<Compiled>>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Compiles on all cores what is not compiled yet.
    pub fn compile_all(mut scripts: Vec<(&Self, Options)>) {
        scripts.retain(|(script, options)| script.latest().as_ref().is_none_or(|latest| latest.options != *options));
        if !scripts.is_empty() {
            PARSERS.install(|| scripts.into_par_iter().for_each(|(script, options)| _ = script.compile(options)));
        }
    }

    pub fn compile(&self, options: Options) -> Result<Arc<Compiled>, SyntaxError> {
        if let Some(compiled) = self.latest().as_ref().filter(|compiled| compiled.options == options) {
            return Ok(compiled.clone());
        }
        let Source { text, outline } = &*self.source;
        let bytecode = PARSERS.install(|| {
            let compiler = compiler(&options.replaced);
            let rewritten = outline.as_ref().map(|outline| compiler.compile(rewrite(text, outline, &options.pinned)));
            // A function at Luau's limit of registers has no room for what the rewriter adds.
            rewritten
                .and_then(Result::ok)
                .map_or_else(|| compiler.compile(text).map_err(|error| explain(text, error)), Ok)
        })?;
        let compiled = Compiled::new(bytecode, Some(self.source.clone()), options);
        *self.latest() = Some(compiled.clone());
        Ok(compiled)
    }
}

fn explain(source: &str, error: mlua::Error) -> SyntaxError {
    let text = if let mlua::Error::SyntaxError { message, .. } = error { message } else { error.to_string() };
    let (line, cause) = text.trim_start_matches(':').split_once(": ").unwrap_or(("1", &text));
    let line = line.parse().unwrap_or(1);
    let code = source.lines().nth((line as usize).saturating_sub(1)).unwrap_or_default();
    let code = code.split("--").next().unwrap_or_default();
    let hint = if code.contains("<const>") || code.contains("<close>") {
        "there are no attributes here: write a plain `local`"
    } else if code.split(|c: char| !c.is_alphanumeric()).any(|word| word == "goto") || cause.contains("'::'") {
        "there is no `goto` here: use `continue`, `break` or `return`"
    } else if cause.contains("did you mean") {
        return SyntaxError::at(line, cause.into());
    } else if ["'&'", "'|'", "'~'"].iter().any(|op| cause.contains(op)) || code.contains("<<") || code.contains(">>") {
        "there are no bitwise operators here: use bit32.band, bor, bxor, bnot, lshift or rshift"
    } else {
        return SyntaxError::at(line, cause.into());
    };
    SyntaxError::at(line, format!("{cause} ({hint})"))
}
