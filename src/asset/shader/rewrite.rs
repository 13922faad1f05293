//! Makes a shader safe to hand to a driver. It bounds the work for a pixel, takes out the uniforms, and renames what
//! the shader declares, so that nothing clashes with the program around it. Each token stays on its line.

use super::tokens::Token;
use super::{MAX_IMAGES, MAX_STEPS, MAX_VALUES, PREFIX, ShaderError, Uniform, UniformKind};
use glam::Vec4;
use std::collections::{BTreeMap, BTreeSet};

const LOOP_FORM: &str = "a loop needs fixed bounds and braces, as in `for (int i = 0; i < 8; i++) { … }`";
const STEPS_TO_SAMPLE: u64 = 20;

pub struct Rewritten {
    pub code: String,
    pub uniforms: Vec<Uniform>,
    /// The tokens that `shade` runs through, at most.
    pub steps: u64,
}

#[derive(Default)]
struct Rewriter<'a> {
    code: String,
    line: u32,
    uniforms: Vec<Uniform>,
    globals: BTreeSet<&'a str>,
    steps_by_function: BTreeMap<&'a str, u64>,
    /// The one that is being read.
    function: Option<&'a str>,
    steps: u64,
    /// How often each open block runs.
    blocks: Vec<u64>,
    open_parentheses: i32,
}

pub fn rewrite(tokens: &[Token]) -> Result<Rewritten, ShaderError> {
    let mut rewriter = Rewriter { line: 1, ..Rewriter::default() };
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        rewriter.move_to(token);
        at += match token.text {
            "uniform" if rewriter.is_at_top() => rewriter.uniform(&tokens[at..])?,
            "for" => rewriter.for_loop(&tokens[at..])?,
            _ => {
                let previous = at.checked_sub(1).map(|before| &tokens[before]);
                rewriter.other(previous, token, tokens.get(at + 1).map_or("", |next| next.text))?;
                1
            }
        };
    }
    let missing =
        || ShaderError { line: rewriter.line, message: "expected a function `vec4 shade(vec4 color, vec2 uv)`".into() };
    let steps = *rewriter.steps_by_function.get("shade").ok_or_else(missing)?;
    Ok(Rewritten { code: rewriter.code, uniforms: rewriter.uniforms, steps })
}

impl<'a> Rewriter<'a> {
    fn is_at_top(&self) -> bool {
        self.blocks.is_empty() && self.open_parentheses == 0
    }

    fn repeats(&self) -> u64 {
        self.blocks.last().copied().unwrap_or(1)
    }

    fn move_to(&mut self, token: &Token) {
        self.code.extend((self.line..token.line).map(|_| '\n'));
        self.line = token.line;
        if token.is_spaced {
            self.code.push(' ');
        }
    }

    fn renamed(&self, name: &str) -> String {
        if self.globals.contains(name) { format!("{PREFIX}{name}") } else { name.into() }
    }

    /// Returns how many tokens it has.
    fn uniform(&mut self, tokens: &[Token<'a>]) -> Result<usize, ShaderError> {
        let bad = || {
            tokens[0].error("expected `uniform TYPE NAME;` or `uniform TYPE NAME = NUMBERS;` with a float, vec2, vec3, vec4 or sampler2D")
        };
        let end = tokens.iter().position(|token| token.text == ";").ok_or_else(bad)?;
        let [_, kind, name, rest @ ..] = &tokens[..end] else { return Err(bad()) };
        let kind = UniformKind::ALL.into_iter().find(|known| known.name() == kind.text).ok_or_else(bad)?;
        let default = match rest {
            [] => Vec4::ZERO,
            [equals, value @ ..] if equals.text == "=" => literal(kind, value).ok_or_else(bad)?,
            _ => return Err(bad()),
        };
        if !name.is_name() || !self.globals.insert(name.text) {
            return Err(name.error(format!("`{}` is no new name", name.text)));
        }
        self.uniforms.push(Uniform { name: name.text.into(), kind, default });
        let images = self.uniforms.iter().filter(|uniform| uniform.kind == UniformKind::Image).count();
        if images > MAX_IMAGES || self.uniforms.len() - images > MAX_VALUES {
            return Err(name.error(format!("past the limit of {MAX_IMAGES} images and {MAX_VALUES} other uniforms")));
        }
        Ok(end + 1)
    }

    /// Returns how many tokens there are up to the loop's body. That gets a copy of the counter, so it cannot keep the
    /// loop going.
    fn for_loop(&mut self, tokens: &[Token]) -> Result<usize, ShaderError> {
        let bad = || tokens[0].error(LOOP_FORM);
        let end = tokens.iter().position(|token| token.text == "{").ok_or_else(bad)?;
        let header: Vec<&str> = tokens[..end].iter().map(|token| token.text).collect();
        let ["for", "(", "int", counter, clauses @ .., ")"] = &header[..] else { return Err(bad()) };
        let (first, end_value) = bounds(counter, &clauses.concat()).ok_or_else(bad)?;
        let turns = (i64::from(end_value) - i64::from(first)).max(1) as u64;
        self.blocks.push(self.repeats().saturating_mul(turns));
        let turn = format!("{PREFIX}0turn");
        self.code += &format!(
            "for (int {turn} = {first}; {turn} < {end_value}; {turn}++) {{ int {} = {turn};",
            self.renamed(counter)
        );
        Ok(end + 1)
    }

    fn other(&mut self, previous: Option<&Token>, token: &Token<'a>, next: &str) -> Result<(), ShaderError> {
        let text = token.text;
        refuse_if_unsafe(token, self.is_at_top())?;
        let is_field = previous.is_some_and(|previous| previous.text == ".");
        let follows_a_type = previous.is_some_and(|previous| previous.is_name() || previous.text == ",");
        if self.is_at_top() && token.is_name() && follows_a_type && ["(", "=", ";", ","].contains(&next) {
            self.globals.insert(text);
            if next == "(" {
                self.function = Some(text);
                self.steps = 0;
            }
        } else if next == "(" && self.function == Some(text) {
            return Err(token.error("a function cannot call itself, or another of its name"));
        }

        let steps = match self.steps_by_function.get(text) {
            Some(&steps) if !self.is_at_top() => steps,
            _ if text.starts_with("tex") || text.starts_with("source") => STEPS_TO_SAMPLE,
            _ => 1,
        };
        self.steps = self.steps.saturating_add(steps.saturating_mul(self.repeats()));
        if self.steps > MAX_STEPS {
            return Err(
                token.error(format!("past the limit of {MAX_STEPS} steps for a pixel (use fewer turns or calls)"))
            );
        }

        match text {
            "(" => self.open_parentheses += 1,
            ")" => self.open_parentheses -= 1,
            "{" => self.blocks.push(self.repeats()),
            "}" => self.close_block(),
            ";" if self.is_at_top() && self.function.is_some() => {
                return Err(token.error("a function needs its body here, before any call of it"));
            }
            _ => {}
        }
        let written = if is_field { text.into() } else { self.renamed(text) };
        self.code += &written;
        Ok(())
    }

    fn close_block(&mut self) {
        self.blocks.pop();
        if self.blocks.is_empty()
            && let Some(function) = self.function.take()
        {
            // Functions of one name count as the longest of them.
            let steps = self.steps_by_function.entry(function).or_default();
            *steps = self.steps.max(*steps);
            self.steps = 0;
        }
    }
}

fn refuse_if_unsafe(token: &Token, is_at_top: bool) -> Result<(), ShaderError> {
    let text = token.text;
    let cause = match text {
        "while" | "do" => LOOP_FORM.into(),
        "#" | "\\" => "a shader has no preprocessor (use `const`)".into(),
        "[" | "struct" => "a shader has no arrays or structs".into(),
        "in" | "out" | "layout" | "buffer" | "shared" if is_at_top => "a shader's only inputs are its uniforms".into(),
        _ if text.starts_with("gl_") || text.starts_with(PREFIX) => format!("`{text}` is reserved"),
        _ => return Ok(()),
    };
    Err(token.error(cause))
}

/// The counter's first value and the one after its last, from `=0;i<8;i++`.
fn bounds(counter: &str, clauses: &str) -> Option<(i32, i32)> {
    let [start, condition, step] = clauses.split(';').collect::<Vec<_>>()[..] else { return None };
    let limit = condition.strip_prefix(counter)?.strip_prefix('<')?;
    let end = match limit.strip_prefix('=') {
        Some(last) => last.parse::<i32>().ok()?.checked_add(1)?,
        None => limit.parse().ok()?,
    };
    let counts_up = step.strip_suffix("++").or(step.strip_prefix("++")) == Some(counter);
    counts_up.then_some((start.strip_prefix('=')?.parse().ok()?, end))
}

/// The value of `0.5`, `vec3(0.5)` or `vec2(1, 2)`.
fn literal(kind: UniformKind, tokens: &[Token]) -> Option<Vec4> {
    let text: String = tokens.iter().map(|token| token.text).collect();
    let list = match kind {
        UniformKind::Float => &text,
        _ => text.strip_prefix(kind.name())?.strip_prefix('(')?.strip_suffix(')')?,
    };
    let numbers: Vec<f32> = list.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let fits = kind != UniformKind::Image && (numbers.len() == 1 || numbers.len() == kind.components().len());
    fits.then(|| Vec4::from_array(std::array::from_fn(|index| numbers[index % numbers.len()])))
}
