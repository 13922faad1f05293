//! From Lua source to bytecode.

use super::rewrite::rewrite;
use crate::fault::SyntaxError;
use crate::file::{Bytecode, File};
use mlua::chunk::Compiler;
use rayon::prelude::*;
use std::sync::LazyLock;

pub const MAX_SOURCE: usize = 4 << 20;

/// Luau's own versions of these go through the platform's maths library, or round `rawset` past the kernel.
const REPLACED: &str = "math.sin math.cos math.tan math.asin math.acos math.atan math.atan2 math.sinh math.cosh \
    math.tanh math.exp math.log math.log10 math.pow math.lerp vector.lerp rawset";

/// Parsers recurse as deep as the source nests, so they get threads with room for Luau's limit of 1,000 levels.
pub static PARSERS: LazyLock<rayon::ThreadPool> =
    LazyLock::new(|| rayon::ThreadPoolBuilder::new().stack_size(128 << 20).build().expect("threads can be started"));

pub fn compiler() -> Compiler {
    Compiler::new()
        .set_optimization_level(2)
        .set_debug_level(2)
        .set_type_info_level(1)
        .set_vector_ctor("vec")
        .set_disabled_builtins(REPLACED.split_ascii_whitespace())
}

/// Compiles on all cores what is not compiled yet.
pub fn precompile<'a>(files: impl Iterator<Item = &'a File>) {
    let waiting: Vec<&File> = files.filter(|file| file.bytecode.get().is_none()).collect();
    if !waiting.is_empty() {
        PARSERS.install(|| waiting.into_par_iter().for_each(|file| _ = compile_file(file)));
    }
}

pub fn compile_file(file: &File) -> &Result<Bytecode, SyntaxError> {
    file.bytecode.get_or_init(|| compile(&file.text()?, true))
}

/// A file's top-level locals survive reloads; those of text given to `load` are ordinary.
pub fn compile(source: &str, is_file: bool) -> Result<Bytecode, SyntaxError> {
    if source.len() > MAX_SOURCE {
        return Err(SyntaxError::at(1, format!("past the limit of {} MB for a script", MAX_SOURCE >> 20)));
    }
    let source = if source.starts_with("#!") { &format!("--{source}") } else { source };
    PARSERS.install(|| {
        let explain = |error| explain(source, error);
        Compiler::new().set_optimization_level(0).set_debug_level(0).compile(source).map_err(explain)?;
        let ast = full_moon::parse(source).map_err(|errors| match errors.first() {
            Some(error) => SyntaxError::at(error.range().0.line() as u32, error.error_message().into()),
            None => SyntaxError::at(1, "cannot be parsed".into()),
        })?;
        let rewritten = rewrite(source, &ast, is_file);
        let code = compiler().compile(&rewritten.source).map_err(explain)?;
        let yields = source.contains("coroutine") || source.contains("timer.wait");
        Ok(Bytecode { code, touched: rewritten.touched, yields })
    })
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

/// Each file keeps its bytecode, so a load that follows does not compile it again.
pub fn all_compile(scripts: &[&File]) -> bool {
    precompile(scripts.iter().copied());
    scripts.iter().all(|script| compile_file(script).is_ok())
}
