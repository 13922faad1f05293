//! Which local each name stands for, as a syntax tree is read.

use full_moon::ast::Block;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Binding {
    /// For a file-level local, its place among those.
    pub variable: Option<usize>,
    /// The global that it was declared as, as in `local math = math`.
    pub alias_of: Option<String>,
    /// How many functions it is in, with the main one.
    pub depth: usize,
    /// Whether it is the variable of a numeric `for`.
    pub is_counter: bool,
    pub is_const: bool,
}

#[derive(Default)]
pub struct Scopes<'a> {
    /// Innermost last.
    bindings: FxHashMap<&'a str, Vec<Binding>>,
    declared: Vec<&'a str>,
    /// For each open block, the length of `declared` before it.
    starts: Vec<usize>,
    /// Names that come into scope with a block.
    awaited: Vec<(*const Block, &'a str, Binding)>,
    /// Blocks of `repeat`, whose scope lasts through `until`.
    repeats: Vec<*const Block>,
}

impl<'a> Scopes<'a> {
    pub fn find(&self, name: &str) -> Option<&Binding> {
        self.bindings.get(name)?.last()
    }

    /// In the order of their declarations. A name that hides another comes twice.
    pub fn visible(&self) -> impl Iterator<Item = (&'a str, &Binding)> {
        self.declared.iter().filter_map(|name| Some((*name, self.find(name)?)))
    }

    pub fn declare(&mut self, name: &'a str, binding: Binding) {
        self.bindings.entry(name).or_default().push(binding);
        self.declared.push(name);
    }

    /// Once that block opens.
    pub fn declare_in(&mut self, block: &Block, name: &'a str, binding: Binding) {
        self.awaited.push((block, name, binding));
    }

    pub fn open(&mut self, block: &Block) {
        self.starts.push(self.declared.len());
        while let Some((_, name, binding)) = self.awaited.pop_if(|(awaited, ..)| std::ptr::eq(*awaited, block)) {
            self.declare(name, binding);
        }
    }

    pub fn close(&mut self, block: &Block) {
        if !self.repeats.last().is_some_and(|repeat| std::ptr::eq(*repeat, block)) {
            self.close_innermost();
        }
    }

    pub fn begin_repeat(&mut self, block: &Block) {
        self.repeats.push(block);
    }

    pub fn end_repeat(&mut self) {
        self.repeats.pop();
        self.close_innermost();
    }

    fn close_innermost(&mut self) {
        for name in self.declared.drain(self.starts.pop().unwrap_or_default()..) {
            self.bindings.get_mut(name).and_then(Vec::pop);
        }
    }
}
