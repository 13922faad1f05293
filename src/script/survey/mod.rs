//! Reads a syntax tree into an outline.

mod scopes;
mod streams;
mod touches;
mod waits;

use super::outline::{Addition, Function, Outline, Variable};
use full_moon::ast::*;
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;
use rustc_hash::{FxHashMap, FxHashSet};
use scopes::{Binding, Scopes};
use streams::Streams;
use touches::Touches;

pub fn survey(text: &str, ast: &Ast) -> Outline {
    let waiting = waits::waiting_names(text, ast);
    let mut surveyor = Surveyor { text, waiting, open: vec![OpenFunction::default()], ..Surveyor::default() };
    surveyor.visit_ast(ast);
    surveyor.close_function(0..text.len());
    surveyor.outline.touches = surveyor.touches.found;
    surveyor.outline
}

fn start(node: &impl Node) -> usize {
    node.start_position().map_or(0, |position| position.bytes())
}

/// full_moon places the end of `t[k]` at the end of `k`, so this looks for the last token itself.
fn end(node: &impl Node) -> usize {
    node.tokens().map(|token| token.token().end_position().bytes()).max().unwrap_or_default()
}

fn spelling<'a>(text: &'a str, token: &TokenReference) -> &'a str {
    &text[token.token().start_position().bytes()..token.token().end_position().bytes()]
}

fn is_loop(statement: &Stmt) -> bool {
    matches!(statement, Stmt::While(_) | Stmt::Repeat(_) | Stmt::NumericFor(_) | Stmt::GenericFor(_))
}

/// Whether it is a call of `error` with a level, or of `traceback`.
fn counts_levels(text: &str, call: &FunctionCall) -> bool {
    match (waits::callees(text, call).next(), call.suffixes().next()) {
        (Some("error"), Some(Suffix::Call(Call::AnonymousCall(arguments)))) => {
            matches!(&**arguments, FunctionArgs::Parentheses { arguments, .. } if arguments.len() > 1)
        }
        (name, _) => name == Some("traceback"),
    }
}

#[derive(Default)]
struct OpenFunction {
    label: String,
    line: u32,
    children: Vec<usize>,
    /// How many loops are open in it.
    loops: u32,
    /// Whether the statement being read has made a call that may wait.
    is_waiting: bool,
    /// Whether it asks for its caller, as `error(message, 2)` does.
    counts_levels: bool,
}

#[derive(Default)]
struct Surveyor<'a> {
    text: &'a str,
    outline: Outline,
    scopes: Scopes<'a>,
    streams: Streams,
    touches: Touches,
    /// The names of the functions that may wait.
    waiting: FxHashSet<&'a str>,
    /// The functions being read, from the main one.
    open: Vec<OpenFunction>,
    /// The label of the last function that was read, if that counts levels.
    counter_of_levels: Option<String>,
    /// The label and line of the function that is about to begin.
    next_function: Option<(String, u32)>,
    /// Where the label of a function without a name would begin.
    label_start: usize,
    occurrences: FxHashMap<&'a str, u32>,
    /// Luau does not compile what is inside a type.
    depth_in_types: u32,
}

impl<'a> Surveyor<'a> {
    fn name(&self, token: &TokenReference) -> &'a str {
        spelling(self.text, token)
    }

    fn innermost(&mut self) -> &mut OpenFunction {
        self.open.last_mut().expect("the main function is open")
    }

    /// Only code outside all functions and loops runs exactly once.
    fn is_at_file_level(&self) -> bool {
        matches!(&self.open[..], [main] if main.loops == 0)
    }

    fn declare(&mut self, name: &'a str, alias_of: Option<String>, is_const: bool) {
        let mut variable = None;
        if self.is_at_file_level() {
            let count = self.occurrences.entry(name).and_modify(|count| *count += 1).or_insert(1);
            let key = if *count == 1 { name.into() } else { format!("{name}#{count}") };
            variable = Some(self.outline.variables.len());
            self.outline.variables.push(Variable { name: name.into(), key, is_assigned: false, is_const });
        }
        self.scopes.declare(name, Binding { variable, alias_of, depth: self.open.len(), is_counter: false, is_const });
    }

    fn declare_all<'t>(
        &mut self,
        names: impl Iterator<Item = &'t TokenReference>,
        values: impl Iterator<Item = &'t Expression>,
        is_const: bool,
    ) {
        let aliases: Vec<_> = values.map(|value| self.touches.global_of(self.text, &self.scopes, value)).collect();
        for (place, name) in names.enumerate() {
            self.declare(self.name(name), aliases.get(place).cloned().flatten(), is_const);
        }
    }

    fn note_assignment(&mut self, name: &str) {
        if let Some(place) = self.scopes.find(name).and_then(|binding| binding.variable) {
            self.outline.variables[place].is_assigned = true;
        }
    }

    fn assign(&mut self, target: &Var) {
        if let Var::Name(name) = target {
            self.note_assignment(self.name(name));
        }
        self.touches.assign(self.text, &self.scopes, target);
    }

    /// After a statement that has declared these.
    fn finish_declaration<'t>(&mut self, names: impl Iterator<Item = &'t TokenReference>, end: impl Fn() -> usize) {
        let names: Vec<&str> = names.map(|name| self.name(name)).collect();
        let mut known_end = None;
        let mut after = || *known_end.get_or_insert_with(&end);
        if self.is_at_file_level() {
            for variable in self.outline.variables.len() - names.len()..self.outline.variables.len() {
                self.outline.additions.push(Addition::Keeper { after: after(), variable });
                self.outline.functions.push(Function::default());
            }
        }
        for name in names
            .into_iter()
            .filter(|name| !self.scopes.find(name).is_some_and(|local| local.is_const))
            .collect::<Vec<_>>()
        {
            if self.waiting.contains(name) || self.counter_of_levels.as_deref() == Some(name) {
                self.note_assignment(name);
                self.outline.additions.push(Addition::NotInlined { after: after(), name: name.into() });
            }
        }
    }

    fn announce_function(&mut self, label: String, keyword: &TokenReference) {
        self.next_function = Some((label, keyword.token().start_position().line() as u32));
    }

    /// The text that leads up to a function, without what an edit is likely to change.
    fn label_before(&self, at: usize) -> String {
        const MOST_LETTERS: usize = 80;
        let lead = self.text[self.label_start.min(at)..at].trim();
        let lead = lead.strip_suffix('=').map_or(lead, |target| target.strip_prefix("local ").unwrap_or(target));
        let mut letters: Vec<char> =
            lead.chars().rev().filter(|letter| !letter.is_whitespace()).take(MOST_LETTERS).collect();
        letters.reverse();
        let words = letters.split_inclusive(|letter| !letter.is_alphanumeric() && *letter != '_' && *letter != '.');
        words.flat_map(|word| if word[0].is_ascii_digit() { &word[word.len() - 1..] } else { word }).collect()
    }

    fn close_function(&mut self, body: std::ops::Range<usize>) {
        let OpenFunction { label, line, children, counts_levels, .. } = self.open.pop().expect("a function is open");
        self.counter_of_levels = counts_levels.then(|| label.clone());
        if self.depth_in_types > 0 {
            return;
        }
        let id = self.outline.functions.len();
        for child in children {
            self.outline.functions[child].parent = Some(id);
        }
        self.label_start = body.end;
        self.outline.functions.push(Function { parent: None, label, line, body });
        if let Some(parent) = self.open.last_mut() {
            parent.children.push(id);
        }
    }

    fn await_names<'t>(&mut self, block: &Block, names: impl Iterator<Item = &'t TokenReference>, is_counter: bool) {
        for name in names.map(|name| spelling(self.text, name)).filter(|name| *name != "...") {
            let binding = Binding { depth: self.open.len(), is_counter, ..Binding::default() };
            self.scopes.declare_in(block, name, binding);
        }
    }

    fn note_wait(&mut self, statement: &Stmt) {
        let is_simple = matches!(statement, Stmt::FunctionCall(_) | Stmt::LocalAssignment(_) | Stmt::Assignment(_));
        if std::mem::take(&mut self.innermost().is_waiting) && is_simple && self.open.len() > 1 {
            let own = || self.scopes.visible().filter(|(_, binding)| binding.depth == self.open.len());
            let locals = own().map(|(name, _)| name.into()).collect();
            let counters = own().filter(|(_, binding)| binding.is_counter).map(|(name, _)| name.into()).collect();
            self.outline.additions.push(Addition::Wait { after: end(statement), locals, counters });
        }
    }
}

impl Visitor for Surveyor<'_> {
    fn visit_block(&mut self, block: &Block) {
        self.scopes.open(block);
    }

    fn visit_block_end(&mut self, block: &Block) {
        self.scopes.close(block);
    }

    fn visit_repeat(&mut self, repeat: &Repeat) {
        self.scopes.begin_repeat(repeat.block());
    }

    fn visit_repeat_end(&mut self, _: &Repeat) {
        self.scopes.end_repeat();
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        self.label_start = start(statement);
        if self.is_at_file_level() {
            self.outline.additions.extend(self.streams.begin_statement(self.text, statement));
        }
        self.innermost().loops += u32::from(is_loop(statement));
        match statement {
            Stmt::Assignment(assignment) => assignment.variables().iter().for_each(|target| self.assign(target)),
            Stmt::CompoundAssignment(assignment) => self.assign(assignment.lhs()),
            Stmt::LocalAssignment(local) => self.touches.allow_aliases(local.expressions().iter()),
            _ => {}
        }
    }

    fn visit_stmt_end(&mut self, statement: &Stmt) {
        self.innermost().loops -= u32::from(is_loop(statement));
        if self.is_at_file_level() {
            self.outline.additions.extend(self.streams.end_statement());
        }
        self.note_wait(statement);
    }

    fn visit_last_stmt(&mut self, statement: &LastStmt) {
        self.label_start = start(statement);
    }

    fn visit_last_stmt_end(&mut self, _: &LastStmt) {
        self.innermost().is_waiting = false;
        if self.is_at_file_level() {
            self.outline.additions.extend(self.streams.end_statement());
        }
    }

    fn visit_local_assignment_end(&mut self, local: &LocalAssignment) {
        self.declare_all(local.names().iter(), local.expressions().iter(), false);
        self.finish_declaration(local.names().iter(), || end(local));
    }

    fn visit_const_assignment_end(&mut self, constant: &luau::ConstAssignment) {
        self.declare_all(constant.names().iter(), constant.expressions().iter(), true);
        self.finish_declaration(constant.names().iter(), || end(constant));
    }

    fn visit_local_function(&mut self, local: &LocalFunction) {
        self.declare(self.name(local.name()), None, false);
        self.announce_function(self.name(local.name()).into(), local.function_token());
    }

    fn visit_local_function_end(&mut self, local: &LocalFunction) {
        self.finish_declaration([local.name()].into_iter(), || end(local.body().end_token()));
    }

    fn visit_const_function(&mut self, constant: &luau::ConstFunction) {
        self.declare(self.name(constant.name()), None, true);
        self.announce_function(self.name(constant.name()).into(), constant.function_token());
    }

    fn visit_const_function_end(&mut self, constant: &luau::ConstFunction) {
        self.finish_declaration([constant.name()].into_iter(), || end(constant.body().end_token()));
    }

    fn visit_function_declaration(&mut self, function: &FunctionDeclaration) {
        let method = function.name().method_name();
        let path: Vec<&str> = function.name().names().iter().chain(method).map(|name| self.name(name)).collect();
        if let [name] = path[..] {
            self.note_assignment(name);
        }
        self.touches.assign_path(&self.scopes, &path);
        if method.is_some() {
            let receiver = Binding { depth: self.open.len() + 1, ..Binding::default() };
            self.scopes.declare_in(function.body().block(), "self", receiver);
        }
        self.announce_function(path.join("."), function.function_token());
    }

    fn visit_anonymous_function(&mut self, function: &AnonymousFunction) {
        self.announce_function(self.label_before(start(function.function_token())), function.function_token());
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        let (label, line) = self.next_function.take().unwrap_or_default();
        self.open.push(OpenFunction { label, line, ..OpenFunction::default() });
        self.await_names(body.block(), body.parameters().iter().flat_map(Node::tokens), false);
    }

    fn visit_function_body_end(&mut self, body: &FunctionBody) {
        self.close_function(start(body.parameters_parentheses().tokens().0)..end(body.end_token()));
    }

    fn visit_numeric_for(&mut self, numeric: &NumericFor) {
        self.await_names(numeric.block(), [numeric.index_variable()].into_iter(), true);
    }

    fn visit_generic_for(&mut self, generic: &GenericFor) {
        self.await_names(generic.block(), generic.names().iter(), false);
    }

    fn visit_expression(&mut self, expression: &Expression) {
        self.touches.read(self.text, &self.scopes, expression);
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.touches.start_from(&self.scopes, spelling(self.text, name));
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        self.touches.call(self.text, &self.scopes, call);
        self.streams.note_call();
        self.innermost().counts_levels |= counts_levels(self.text, call);
        if waits::callees(self.text, call).any(|name| waits::sounds_like_a_wait(name) || self.waiting.contains(name)) {
            self.innermost().is_waiting = true;
        }
    }

    fn visit_field(&mut self, field: &Field) {
        self.label_start = start(field);
        if let Field::NameKey { key, value, .. } = field {
            if self.name(key) == "__index" {
                self.touches.allow_inspection(value);
            }
            if self.is_at_file_level() {
                self.streams.begin_field(self.name(key), value);
            }
        }
    }

    fn visit_field_end(&mut self, field: &Field) {
        if matches!(field, Field::NameKey { .. }) && self.is_at_file_level() {
            self.streams.end_field();
        }
    }

    fn visit_type_info(&mut self, _: &luau::TypeInfo) {
        self.depth_in_types += 1;
    }

    fn visit_type_info_end(&mut self, _: &luau::TypeInfo) {
        self.depth_in_types -= 1;
    }

    fn visit_type_function(&mut self, _: &luau::TypeFunction) {
        self.depth_in_types += 1;
    }

    fn visit_type_function_end(&mut self, _: &luau::TypeFunction) {
        self.depth_in_types -= 1;
    }
}
